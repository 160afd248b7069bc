//! `draw`: a position, or the solved game graph.

use super::classify::Classify;
use super::session::{Job, Session};
use super::solve::Solve;
use super::{Assumed, Format, Input, Loaded, Options, Problem, Valuation, write_whole};
use crate::base::budget::Budget;
use crate::base::error::{Result, refuse};
use crate::base::limits;
use crate::base::players::Player;
use crate::io::node_link;
use crate::play::Notation;
use crate::play::Turn;
use crate::render::{Figure, GameGraph, GameState, NEUTRAL, Scene, player_colour};
use crate::solve::search::Memo;
use std::collections::HashMap;
use std::path::Path;

/// A picture that can be written in several formats.
#[derive(Clone, Debug)]
pub struct Picture {
    content: Content,
    warnings: Vec<String>,
}

#[derive(Clone, Debug)]
enum Content {
    Graph(Figure),
    Heaps(Scene),
    Game(GameGraph),
}

impl Picture {
    pub(super) fn of_figure(figure: Figure, warnings: Vec<String>) -> Self {
        Self { content: Content::Graph(figure), warnings }
    }

    /// What the user should know about how the input was read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The picture as SVG, PNG, TikZ or DOT; a graph position also as node-link JSON.
    pub fn render(&self, format: Format) -> Result<Vec<u8>> {
        let scene = || match &self.content {
            Content::Graph(figure) => figure.scene(),
            Content::Heaps(scene) => scene.clone(),
            Content::Game(game) => game.scene(),
        };
        let text = match (format, &self.content) {
            (Format::Png, _) => return scene().png(),
            (Format::Svg, _) => scene().svg(),
            (Format::Tex, _) => scene().tikz(),
            (Format::Dot, Content::Graph(figure)) => figure.dot(),
            (Format::Dot, Content::Game(game)) => game.dot(),
            (Format::Json, Content::Graph(figure)) => {
                node_link::write(&figure.graph.induced(&figure.present)).to_string()
            }
            (Format::Dot, _) => refuse!("heaps are not a graph; add --depth to draw the game graph as DOT"),
            _ => refuse!("a picture can be saved as .svg, .png, .tex (TikZ) or .dot"),
        };
        Ok(text.into_bytes())
    }

    /// Writes the picture to a file in the format that its extension names.
    pub fn save(&self, path: &Path) -> Result<()> {
        let bytes = self.render(Format::of_path(path)?)?;
        write_whole(path, |out| Ok(out.write_all(&bytes)?))
    }
}

/// Draws a position with its best moves marked, or with a `depth` its solved game graph that many moves deep.
///
/// With no time limit in the budget, a position that takes over five seconds to solve is drawn unmarked.
pub fn draw(
    game: &Input,
    position: &Input,
    depth: Option<usize>,
    options: &Options,
    budget: &Budget,
) -> Result<Picture> {
    let game = Loaded::new(game, options)?;
    let problem = Problem::read(&game, position, options)?;
    let content = problem.run(
        Draw { assumed: problem.assumed(""), depth, classify: options.classify },
        &Memo::new(budget),
        budget,
    );
    Ok(Picture {
        content: content.map_err(|error| error.knowing(problem.assumed("none")))?,
        warnings: problem.warnings,
    })
}

struct Draw {
    assumed: Assumed,
    depth: Option<usize>,
    classify: bool,
}

impl Job for Draw {
    type Output = Content;

    fn run<R: Notation>(self, session: Session<R>) -> Result<Content> {
        let mut caption = vec![self.assumed.to_string()];
        if let Some(depth) = self.depth {
            caption.push("Thick lines are best moves.".into());
            return Ok(Content::Game(GameGraph { caption, ..game_graph(&session, depth)? }));
        }
        let figure = session.backing.figure(&session.state.position, &session.history)?;
        let brief = session.engine.budget.or_time_limit(5.0)?;
        let solved = match self.classify {
            true => {
                let assumed = self.assumed.asking("classification");
                caption = vec![assumed.to_string()];
                Classify { assumed, explain: false }.within(&session, &brief).map(|found| (found.verdict(), Vec::new()))
            }
            false => session.analysis(&session.setup.question, &brief).and_then(|mut analysis| {
                let solution = Solve { assumed: self.assumed, all_moves: false }.with(&session, &mut analysis)?;
                let names = crate::base::words::joined(solution.best_moves.iter().map(|best| &best.name), "; ");
                let best =
                    solution.best_moves.first().map(|best| format!("; best for player {}: {names}", best.player));
                Ok((format!("With best play {}{}", solution.valuation, best.unwrap_or_default()), solution.best_moves))
            }),
        };
        let (verdict, best_moves) = match solved {
            Err(error) if error.is_unknown() => {
                session.engine.budget.check().map(|()| (format!("Not solved: {error}."), Vec::new()))?
            }
            solved => solved?,
        };
        caption.push(verdict);
        let Some(mut figure) = figure else {
            return Ok(Content::Heaps(Figure::of_heaps(&session.backing.numbers(&session.state.position), &caption)));
        };
        for best in &best_moves {
            let moves = session.rules.moves(&session.state.position, Player::new(best.player)?)?;
            if let Some(vertex) = moves
                .iter()
                .find(|choice| session.rules.move_name(choice) == best.name)
                .and_then(|choice| session.backing.vertex(choice))
            {
                *figure.marks[vertex].get_or_insert_with(|| "best".into()) +=
                    &best.name[figure.graph.names[vertex].len()..];
            }
        }
        Ok(Content::Graph(Figure { caption, ..figure }))
    }
}

fn game_graph<R: Notation>(session: &Session<R>, most_depth: usize) -> Result<GameGraph> {
    let (question, turns) = (&session.setup.question, session.setup.turns);
    let mut analysis = session.analysis(question, session.engine.budget)?;
    let (mut graph, mut numbers) = (GameGraph::default(), HashMap::new());
    let mut found = vec![(session.state.clone(), Vec::new())];
    while let Some((mut state, history)) = found.get(graph.states.len()).cloned() {
        let (turn, value) = (turns.settle(session.rules, &mut state)?, analysis.value(&state)?);
        let valuation = Valuation::new(question, &value, session.state.mover);
        let winner = valuation.winner.or(valuation.wins.filter(|&wins| wins).map(usize::from));
        let (from, status) = (
            graph.states.len(),
            if let Turn::Won(_) = turn { "over".into() } else { format!("{} to move", state.mover) },
        );
        graph.states.push(GameState {
            depth: history.len(),
            lines: [session.name_after(&state.position, &history), format!("{status}; {valuation}")],
            colour: winner.map_or(NEUTRAL, |winner| player_colour(Player::at(winner - 1))),
        });
        let Turn::Moves(moves) = turn else { continue };
        for ply in if history.len() < most_depth { analysis.all_options(&state, &moves)? } else { Vec::new() } {
            let (after, history) = (
                turns.after(session.rules, &state, &ply.choice),
                [&history[..], std::slice::from_ref(&ply.choice)].concat(),
            );
            let place = (history.len(), session.name_after(&after.position, &history), after.mover, after.left.clone());
            let to = *numbers.entry(place).or_insert_with(|| {
                found.push((after, history));
                found.len() - 1
            });
            limits::DRAWN_STATES.check(found.len()).map_err(|error| error.noting("choose a smaller --depth"))?;
            graph.moves.push((from, to, session.rules.move_name(&ply.choice), ply.value == value));
        }
    }
    Ok(graph)
}
