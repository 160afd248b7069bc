//! `draw`: a position, or the solved game graph.

use super::classify::Classify;
use super::formulas;
use super::solve::Solve;
use crate::api::arguments::Arguments;
use crate::api::framing::{CHANCE, SEATING, SOLVER, SURE_QUESTION};
use crate::api::picture::{Content, Picture};
use crate::api::report::{Assumed, Valuation};
use crate::api::subject::{OPERANDS, PLACING, Subject};
use crate::api::verb::{Document, Reply, Verb};
use crate::base::budget::Budget;
use crate::base::error::{Result, refuse};
use crate::base::limits;
use crate::base::message::message;
use crate::base::players::Player;
use crate::base::setting::Setting;
use crate::io::Format;
use crate::play::{Notation, Turn};
use crate::render::{Figure, GameGraph, GameState, NEUTRAL, player_colour};
use crate::session::{Job, Layout, Session, Study, Wants};
use serde_json::json;
use std::collections::HashMap;

pub(in crate::api) const VERB: Verb = Verb {
    name: "draw",
    about: Some("A picture of a position or of its solved game graph: SVG, PNG, TikZ (.tex) or DOT"),
    examples: &[
        "truel draw cutthroat \"1(2,{2,3}) + 3-1\" -o stars.svg",
        "truel draw cutthroat 1-2-3-1 --depth 2 -o game.png",
    ],
    operands: OPERANDS,
    options: &[SEATING, SURE_QUESTION, CHANCE, PLACING, SOLVER, &[Setting::Classify, Setting::Depth]],
    for_programs: &[Setting::Formula, Setting::AsPublished, Setting::Format],
    makes_file: |_| true,
    run: |arguments, caller| reply(&answer(arguments, caller.budget)?, arguments),

    ..Verb::USUAL
};

pub(in crate::api) fn reply(picture: &Picture, arguments: &Arguments) -> Result<Reply> {
    let format = arguments.get::<String>(Setting::Format)?.map_or(Ok(Format::Svg), |name| name.parse())?;

    if let Some(path) = arguments.path(Setting::Output) {
        picture.save(path)?;
        return Ok(Reply::plain(
            json!({"file": path.display().to_string(), "warnings": picture.warnings}),
            format!("Wrote {}", path.display()),
        ));
    }
    let bytes = picture.render(format)?;
    let svg = (format == Format::Svg).then(|| String::from_utf8_lossy(&bytes));
    let reply = Reply::plain(json!({"svg": svg, "warnings": picture.warnings}), String::new());
    Ok(Reply { document: Some(Document::new(format, bytes)), ..reply })
}

pub(in crate::api) fn answer(arguments: &Arguments, budget: &Budget) -> Result<Picture> {
    if arguments.has(Setting::Formula) {
        return formulas::picture(arguments, budget);
    }
    let (subject, depth) = (Subject::read(arguments)?, arguments.get(Setting::Depth)?);
    if depth.is_some() && subject.framing.classify {
        refuse!([Setting::Depth, " marks best moves, which ", Setting::Classify, " does not have"]);
    }
    subject.with_problem(|problem, assumed| {
        let content = Session::new(budget).run(problem, &mut Draw { assumed: assumed.clone(), depth }, budget)?;
        Ok(Picture { content, warnings: assumed.warnings.clone() })
    })
}

/// For a game on a graph, the position laid out.
pub(super) fn figure<R: Notation>(study: &Study<R>) -> Result<Option<Figure>> {
    let Some(Layout { graph, present, grounded }) = study.backing.layout(&study.state.position, &study.history) else {
        return Ok(None);
    };
    limits::DRAWN_VERTICES.check(graph.len()).map(|()| Some(Figure::new(graph, present, grounded)))
}

pub(in crate::api) struct Draw {
    pub assumed: Assumed,
    pub depth: Option<usize>,
}

impl Job for Draw {
    type Output = Content;

    fn wants(&self) -> Wants {
        if self.depth.is_some() { Wants::EveryMove } else { Wants::Value }
    }

    fn run<R: Notation>(&mut self, study: &Study<R>) -> Result<Content> {
        let (mut caption, assumed) = (vec![self.assumed.to_string()], self.assumed.clone());
        if let Some(depth) = self.depth {
            caption.push("Thick lines are best moves.".into());
            return Ok(Content::Game(GameGraph { caption, ..game_graph(study, depth)? }));
        }
        let (figure, brief) = (figure(study)?, study.budget().or_time_limit(5.0)?);
        let solved = match study.setup.question() {
            None => Classify { assumed, explain: false, every_first: false }
                .within(study, &brief)
                .map(|found| (found.verdict(), Vec::new())),
            Some(question) => study.analysis(question, &brief).and_then(|mut analysis| {
                let solution = Solve { assumed, all_moves: false }.with(study, &mut analysis)?;
                let names = crate::base::words::joined(solution.best_moves.iter().map(|best| &best.name), "; ");
                let best =
                    solution.best_moves.first().map(|best| format!("; best for player {}: {names}", best.player));
                Ok((format!("With best play {}{}", solution.valuation, best.unwrap_or_default()), solution.best_moves))
            }),
        };
        let (verdict, best_moves) = match solved {
            Err(error) if error.is_unknown() => {
                study.budget().check().map(|()| (format!("Not solved: {error}."), Vec::new()))?
            }
            solved => solved?,
        };
        caption.push(verdict);
        let Some(mut figure) = figure else {
            return Ok(Content::Heaps(Figure::of_heaps(&study.backing.heaps(&study.state.position), &caption)));
        };
        for best in &best_moves {
            let moves = study.rules.moves(&study.state.position, Player::new(best.player)?)?;
            if let Some(vertex) = moves
                .iter()
                .find(|choice| study.rules.move_name(choice) == best.name)
                .and_then(|choice| study.backing.vertex(choice))
            {
                *figure.marks[vertex].get_or_insert_with(|| "best".into()) +=
                    &best.name[figure.graph.names[vertex].len()..];
            }
        }
        Ok(Content::Graph(Figure { caption, ..figure }))
    }
}

fn game_graph<R: Notation>(study: &Study<R>, most_depth: usize) -> Result<GameGraph> {
    let mut analysis = study.own_analysis()?;
    let (question, turns) = (analysis.question, analysis.turns);
    let (mut graph, mut numbers) = (GameGraph::default(), HashMap::new());
    let mut found = vec![(study.state.clone(), Vec::new())];
    while let Some((mut state, history)) = found.get(graph.states.len()).cloned() {
        let (turn, value) = (turns.settle(study.rules, &mut state)?, analysis.value(&state)?);
        let valuation = Valuation::new(question, &value, study.state.mover);
        let winner = valuation.winner.or(valuation.wins.filter(|&wins| wins).map(usize::from));
        let (from, status) = (
            graph.states.len(),
            if let Turn::Won(_) = turn { "over".into() } else { format!("{} to move", state.mover) },
        );
        graph.states.push(GameState {
            depth: history.len(),
            lines: [study.name_after(&state.position, &history), format!("{status}; {valuation}")],
            colour: winner.map_or(NEUTRAL, |winner| player_colour(Player::at(winner - 1))),
        });
        let Turn::Moves(moves) = turn else { continue };
        for ply in if history.len() < most_depth { analysis.all_options(&state, &moves)? } else { Vec::new() } {
            let (after, history) = (
                turns.after(study.rules, &state, &ply.choice),
                [&history[..], std::slice::from_ref(&ply.choice)].concat(),
            );
            let place = (history.len(), study.name_after(&after.position, &history), after.mover, after.left.clone());
            let to = *numbers.entry(place).or_insert_with(|| {
                found.push((after, history));
                found.len() - 1
            });
            limits::DRAWN_STATES
                .check(found.len())
                .map_err(|error| error.noting(message!["choose a smaller ", Setting::Depth]))?;
            graph.moves.push((from, to, study.rules.move_name(&ply.choice), ply.value == value));
        }
    }
    Ok(graph)
}
