//! A game in progress, for those who show it and play it.

use super::session::{Job, Session};
use super::{Assumed, Input, Loaded, Options, Problem};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::players::Player;
use crate::play::Notation;
use crate::play::Turn;
use crate::render::player_colour;
use crate::solve::search::Memo;
use serde::Serialize;

/// A vertex of a [`View`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Vertex {
    /// Its name.
    pub name: String,
    /// Its label; empty if it is free.
    pub players: Vec<usize>,
    /// Whether it is still in play.
    pub present: bool,
    /// Where to draw it, in units of about an edge's length, with y downwards.
    pub at: [f32; 2],
    /// The names of the mover's moves on it.
    pub moves: Vec<String>,
}

/// The answer of [`view`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct View {
    /// What it assumed.
    #[serde(flatten)]
    pub assumed: Assumed,
    /// The position now.
    pub position: String,
    /// Who is to move, unless the game is over.
    pub mover: Option<usize>,
    /// Who has won, if it is.
    pub winner: Option<usize>,
    /// Who has been eliminated.
    pub left: Vec<usize>,
    /// The names of the mover's moves.
    pub moves: Vec<String>,
    /// For a game on a graph, its vertices.
    pub nodes: Vec<Vertex>,
    /// Its edges, as indices into `nodes`.
    pub links: Vec<(u32, u32)>,
    /// Each player's colour, like `#0072b2`.
    pub colours: Vec<String>,
}

/// Plays the moves in [`Options::after`] and shows where the game stands, without solving it.
pub fn view(game: &Input, position: &Input, options: &Options, budget: &Budget) -> Result<View> {
    let game = Loaded::new(game, options)?;
    let problem = Problem::read(&game, position, options)?;
    problem.run(Look(problem.assumed("rules")), &Memo::new(budget), budget)
}

struct Look(Assumed);

impl Job for Look {
    type Output = View;

    fn run<R: Notation>(self, session: Session<R>) -> Result<View> {
        let mut state = session.state.clone();
        let (winner, moves) = match session.setup.turns.settle(session.rules, &mut state)? {
            Turn::Won(winner) => (Some(winner.number()), Vec::new()),
            Turn::Moves(moves) => (None, moves),
        };
        let (mut nodes, mut links) = (Vec::new(), Vec::new());
        if let Some(figure) = session.backing.figure(&state.position, &session.history)? {
            links.extend(figure.graph.edges());
            nodes.extend((0..figure.graph.len()).map(|vertex| Vertex {
                name: figure.graph.names[vertex].clone(),
                players: figure.graph.labels[vertex].numbers(),
                present: figure.present[vertex],
                at: figure.points[vertex].into(),
                moves: Vec::new(),
            }));
        }
        for (vertex, choice) in moves.iter().filter_map(|choice| Some((session.backing.vertex(choice)?, choice))) {
            nodes[vertex].moves.push(session.rules.move_name(choice));
        }
        Ok(View {
            position: session.name_after(&state.position, &[]),
            mover: winner.is_none().then(|| state.mover.number()),
            left: state.left.numbers(),
            moves: moves.iter().map(|choice| session.rules.move_name(choice)).collect(),
            colours: Player::all(self.0.players).map(|player| player_colour(player).to_string()).collect(),
            assumed: self.0,
            winner,
            nodes,
            links,
        })
    }
}
