//! `view`: a game in progress, for those who show it and play it.

use super::draw::figure;
use crate::api::options::Options;
use crate::api::position::{GAME_AND_POSITION, POSITION_OPTIONS, run_job};
use crate::api::reply::Reply;
use crate::api::report::Assumed;
use crate::api::setup::{CHANCE, SEATING, SURE_QUESTION};
use crate::api::verb::Verb;
use crate::io::Input;
use crate::render::{Arrangement, Figure, Frame, player_colour};
use serde::Serialize;
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::base::setting::Setting;
use truel_core::game::board::Way;
use truel_core::game::graph::Look;
use truel_core::play::{Ending, Notation, Turn};
use truel_engine::session::{Instance, Job, MoveLocation, Needs};

pub(super) const VERB: Verb = Verb {
    name: "view",
    operands: GAME_AND_POSITION,
    options: &[SEATING, SURE_QUESTION, CHANCE, POSITION_OPTIONS, &[Setting::Layout]],
    for_programs: &[Setting::Format],
    run: |arguments, caller| {
        let detail = if arguments.has(Setting::Format) { Detail::WithPicture } else { Detail::Data };
        Reply::large(&view_in(detail, arguments.game()?, arguments.position()?, &arguments.options, caller.budget)?)
    },
    ..Verb::USUAL
};

/// Plays the moves in [`Options::after`] and shows where the game stands, without solving it.
///
/// ```
/// let view = truel::view(&"nim".into(), &"2".into(), &Default::default(), &Default::default())?;
/// assert_eq!(view.moves, ["0", "1"]);
/// # Ok::<(), truel::Error>(())
/// ```
pub fn view(game: &Input, position: &Input, options: &Options, budget: &Budget) -> Result<View> {
    view_in(Detail::Data, game, position, options, budget)
}

fn view_in(detail: Detail, game: &Input, position: &Input, options: &Options, budget: &Budget) -> Result<View> {
    let options = VERB.admit(options)?;
    let arrangement = options.layout.unwrap_or(Arrangement::Auto);
    run_job(game, position, &options, budget, |assumed| Show { assumed: assumed.by("rules"), arrangement, detail })
}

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

/// The answer of [`view`](crate::view).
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
    /// Who has lost, if it is over under [`Ending::LastLoses`], which has no winner.
    pub loser: Option<usize>,
    /// Who has been eliminated.
    pub left: Vec<usize>,
    /// The names of the mover's moves.
    pub moves: Vec<String>,
    /// Whether those are all. On heaps too large to list them, there is only a best one.
    pub moves_complete: bool,
    /// For a game on a graph, its vertices.
    pub nodes: Vec<Vertex>,
    /// Its edges, as indices into `nodes`.
    pub links: Vec<(u32, u32)>,
    /// Each player's colour, like `#0072b2`.
    pub colours: Vec<String>,
    /// The position as `draw` shows it, for the explorer.
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<ClickablePicture>,
}

/// A picture, and the places in it that can be clicked.
#[derive(Clone, Debug, Serialize)]
struct ClickablePicture {
    svg: String,
    /// The left, top, width and height.
    frame: [f32; 4],
    /// One for each move.
    spots: Vec<Spot>,
}

/// Where a move is shown.
#[derive(Clone, Debug, Serialize)]
struct Spot {
    at: [f32; 2],
    kind: SpotKind,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
enum SpotKind {
    /// The move is shown on the piece that it takes.
    Vertex,
    Stalk,
    /// The move is shown beside its piece, on the side to which that falls or steps.
    Left,
    Right,
    Step,
}

impl Spot {
    fn new(figure: &Figure, MoveLocation { vertex, way, target }: MoveLocation) -> Self {
        let kind = match way {
            _ if target.is_some() => SpotKind::Step,
            Way::Left => SpotKind::Left,
            Way::Right => SpotKind::Right,
            Way::Only if figure.look == Look::Stalks => SpotKind::Stalk,
            Way::Only => SpotKind::Vertex,
        };
        Self { at: figure.spot(vertex, way, target).into(), kind }
    }
}

impl ClickablePicture {
    fn new(figure: &Figure, moves: impl Iterator<Item = MoveLocation>, budget: &Budget) -> Result<Self> {
        let scene = figure.scene(budget)?;
        let Frame { left, top, width, height } = scene.frame();
        Ok(Self {
            svg: scene.svg()?,
            frame: [left, top, width, height],
            spots: moves.map(|location| Spot::new(figure, location)).collect(),
        })
    }
}

/// How much a view shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Data,
    WithPicture,
}

/// The job of making a view.
struct Show {
    assumed: Assumed,
    arrangement: Arrangement,
    detail: Detail,
}

impl Job for Show {
    type Output = View;

    fn needs(&self) -> Needs {
        Needs::Moves
    }

    fn run<R: Notation>(&mut self, instance: &Instance<R>) -> Result<View> {
        let turns = instance.setup.turns;
        let mut state = instance.state.clone();
        let turn = turns.settle(instance.rules, &mut state)?;
        let mut view = View {
            assumed: self.assumed.clone(),
            position: instance.name_after(&state.position, &[]),
            mover: None,
            winner: None,
            loser: None,
            left: state.left.numbers(),
            moves: Vec::new(),
            moves_complete: instance.support.lists_every_move(),
            nodes: Vec::new(),
            links: Vec::new(),
            colours: Player::all(turns.players).map(|player| player_colour(player).to_string()).collect(),
            picture: None,
        };
        let mut moves = Vec::new();
        match turn {
            // Under this ending the one player whom the rules single out is the loser.
            Turn::Won(player) if turns.ending == Ending::LastLoses => view.loser = Some(player.number()),
            Turn::Won(player) => view.winner = Some(player.number()),
            Turn::Moves(listed) => {
                view.mover = Some(state.mover.number());
                moves = listed;
            }
        }
        view.moves = moves.iter().map(|choice| instance.rules.move_name(choice)).collect();

        let Some(figure) = figure(instance, &state.position, &[], self.arrangement)? else { return Ok(view) };
        view.links = figure.graph.edges().collect();
        for vertex in 0..figure.graph.len() {
            view.nodes.push(Vertex {
                name: figure.graph.names[vertex].clone(),
                players: figure.graph.labels[vertex].numbers(),
                present: figure.present[vertex],
                at: figure.points[vertex].into(),
                moves: Vec::new(),
            });
        }
        for (choice, name) in moves.iter().zip(&view.moves) {
            if let Some(location) = instance.support.location(choice) {
                view.nodes[location.vertex].moves.push(name.clone());
            }
        }
        if self.detail == Detail::WithPicture {
            let locations = moves.iter().filter_map(|choice| instance.support.location(choice));
            view.picture = Some(ClickablePicture::new(&figure, locations, instance.budget())?);
        }
        Ok(view)
    }
}
