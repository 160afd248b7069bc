//! `play`: a game in the terminal. One solver lasts the whole game, so what it learns serves every move.

use crate::api::arguments::Arguments;
use crate::api::framing::{CHANCE, SEATING, SOLVER, SURE_QUESTION};
use crate::api::report::{Assumed, Valuation};
use crate::api::subject::{OPERANDS, PLACING, Subject};
use crate::api::verb::{Caller, Console, Reply, Verb};
use crate::base::error::{Result, refuse};
use crate::base::message::{Part, Vocabulary};
use crate::base::players::PlayerSet;
use crate::base::setting::Setting;
use crate::base::words::joined;
use crate::play::{Ending, Notation, Ruleset, State, Turn};
use crate::session::{Job, Study};
use crate::solve::Analysis;

const HELP: &str = "Type a move, or one of: moves, hint, undo, quit.";

pub(super) const VERB: Verb = Verb {
    name: "play",
    about: Some("Play against the perfect player in the terminal"),
    examples: &["truel play cutthroat 1-2-3-1-2-3 --human 1,3"],
    operands: OPERANDS,
    options: &[&[Setting::Human], SEATING, SURE_QUESTION, CHANCE, PLACING, SOLVER],
    is_interactive: true,
    run,
    ..Verb::USUAL
};

fn run(arguments: &Arguments, caller: &mut Caller) -> Result<Reply> {
    let Some(console) = caller.console.take() else {
        refuse!([
            Part::Verb("play"),
            " is for people; programs can use ",
            Part::Verb("solve"),
            " with ",
            Setting::After
        ]);
    };
    let (humans, vocabulary) = (arguments.get(Setting::Human)?.unwrap_or(vec![1]), caller.vocabulary);
    let subject = Subject::read(arguments)?;

    subject.run(caller.budget, |assumed| Play { assumed, humans, console, vocabulary }).map(|()| Reply::default())
}

struct Play<'a> {
    assumed: Assumed,
    humans: Vec<usize>,
    console: Console<'a>,
    vocabulary: &'a dyn Vocabulary,
}

/// A state, and the moves since the start of play.
type Stage<R> = (State<<R as Ruleset>::Position>, Vec<<R as Ruleset>::Move>);

enum Wish<M> {
    Move(M),
    Undo,
    Quit,
}

impl Job for Play<'_> {
    type Output = ();

    fn run<R: Notation>(&mut self, study: &Study<R>) -> Result<()> {
        let turns = study.setup.turns;
        let humans = PlayerSet::among(&self.humans, turns.players).map_err(|error| error.within(Setting::Human))?;
        let mut analysis = study.own_analysis()?;
        writeln!(self.console.1, "{}\n{HELP}", self.assumed)?;
        let (mut stage, mut undo_points): (Stage<R>, Vec<Stage<R>>) = ((study.state.clone(), Vec::new()), Vec::new());
        loop {
            study.budget().restart_clock();
            let unsettled = stage.0.clone();
            let turn = turns.settle(study.rules, &mut stage.0)?;
            for player in stage.0.left_since(&unsettled, turns.players) {
                writeln!(self.console.1, "Player {player} is eliminated.")?;
            }
            let (mover, position) = (stage.0.mover, study.name_after(&stage.0.position, &stage.1));
            let moves = match turn {
                Turn::Won(player) => {
                    let fate = if turns.ending == Ending::LastLoses { "loses" } else { "wins" };
                    return Ok(writeln!(self.console.1, "Position: {position}\nPlayer {player} {fate}.")?);
                }
                Turn::Moves(moves) => moves,
            };
            let choice = if humans.contains(mover) {
                writeln!(self.console.1, "Position: {position}")?;
                match self.ask(study, &mut analysis, &stage, &moves, !undo_points.is_empty())? {
                    Wish::Quit => return Ok(()),
                    Wish::Undo => {
                        stage = undo_points.pop().expect("a move to take back");
                        continue;
                    }
                    Wish::Move(choice) => {
                        undo_points.push(stage.clone());
                        choice
                    }
                }
            } else {
                let choice = match analysis.question.is_random(mover) {
                    true => moves[fastrand::usize(..moves.len())].clone(),
                    false => best(&mut analysis, &stage.0, &moves)?.0,
                };
                writeln!(self.console.1, "Player {mover} plays {}.", study.rules.move_name(&choice))?;
                choice
            };
            stage.0 = turns.after(study.rules, &stage.0, &choice);
            stage.1.push(choice);
        }
    }
}

/// A best move, and who then wins.
fn best<R: Notation>(
    analysis: &mut Analysis<R>,
    state: &State<R::Position>,
    moves: &[R::Move],
) -> Result<(R::Move, Valuation)> {
    let value = analysis.value(state)?;
    let (index, value) = analysis.best_move(state, moves, &value)?;
    Ok((moves[index].clone(), Valuation::new(analysis.question, &value, state.mover)))
}

impl Play<'_> {
    /// Lists the vertices of a position on a graph, with a star on those that the mover can take.
    fn show_vertices<R: Notation>(
        &mut self,
        study: &Study<R>,
        (state, played): &Stage<R>,
        moves: &[R::Move],
    ) -> Result<()> {
        let Some(layout) = study.backing.layout(&state.position, &[&study.history[..], played].concat()) else {
            return Ok(());
        };
        let (graph, playable) =
            (&layout.graph, Vec::from_iter(moves.iter().map(|choice| study.backing.vertex(choice))));
        for vertex in (0..graph.len()).filter(|&vertex| layout.present[vertex]) {
            let around = joined(
                graph.around(vertex).filter(|&other| layout.present[other]).map(|other| &graph.names[other]),
                " ",
            );
            let (mark, owners) =
                (if playable.contains(&Some(vertex)) { '*' } else { ' ' }, graph.labels[vertex].numbers());
            writeln!(self.console.1, " {mark} {} {owners:?} next to: {around}", graph.names[vertex])?;
        }
        Ok(())
    }

    /// Asks until the person moves, takes a move back or stops.
    fn ask<R: Notation>(
        &mut self,
        study: &Study<R>,
        analysis: &mut Analysis<R>,
        stage: &Stage<R>,
        moves: &[R::Move],
        can_undo: bool,
    ) -> Result<Wish<R::Move>> {
        self.show_vertices(study, stage, moves)?;
        let (state, mover) = (&stage.0, stage.0.mover);
        loop {
            write!(self.console.1, "Player {mover}> ").and_then(|()| self.console.1.flush())?;
            let mut line = String::new();
            if self.console.0.read_line(&mut line)? == 0 {
                return Ok(Wish::Quit);
            }
            study.budget().restart_clock();
            let reply = match (study.find_move(state, moves, line.trim()), line.trim()) {
                (Ok(choice), _) => return Ok(Wish::Move(choice)),
                (_, "quit") => return Ok(Wish::Quit),
                (_, "undo") if can_undo => return Ok(Wish::Undo),
                (_, "undo") => "There is no move of yours to take back.".into(),
                (_, "" | "help" | "?") => HELP.into(),
                (_, "moves") => {
                    let names = joined(moves.iter().map(|choice| study.rules.move_name(choice)), "; ");
                    names + if study.backing.lists_every_move() { "" } else { "; ..." }
                }
                (_, "hint") => match best(analysis, state, moves) {
                    Ok((choice, valuation)) => format!("Try {}: then {valuation}.", study.rules.move_name(&choice)),
                    Err(error) => format!("No hint: {error}."),
                },
                (Err(error), _) => error.worded(self.vocabulary),
            };
            writeln!(self.console.1, "{reply}")?;
        }
    }
}
