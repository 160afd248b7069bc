//! `solve`: who wins, and why.

use super::report::decimal;
use super::session::{Job, Session};
use super::{Assumed, Input, Loaded, Options, Problem, Valuation, huge};
use crate::base::budget::Budget;
use crate::base::error::{ErrorKind, Result};
use crate::base::players::Player;
use crate::base::words::joined;
use crate::play::Notation;
use crate::play::{Turn, Value};
use crate::solve::search::Memo;
use crate::solve::{Analysis, Ply};
use serde::Serialize;
use std::fmt;

/// A move, and who wins after it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// Who makes it.
    pub player: usize,
    /// The vertex taken, or the resulting heaps. [`Options::after`] takes these names.
    #[serde(rename = "move")]
    pub name: String,
    /// The position after it.
    pub position: String,
    /// Who leaves the game before the next move, in order.
    pub eliminated: Vec<usize>,
    /// Who wins after it.
    #[serde(flatten)]
    pub valuation: Valuation,
}

/// The answer of [`solve`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// What it assumed.
    #[serde(flatten)]
    pub assumed: Assumed,
    /// Who wins.
    #[serde(flatten)]
    pub valuation: Valuation,
    /// The position in which play starts.
    pub position: String,
    /// Who leaves the game before the first move.
    pub eliminated: Vec<usize>,
    /// Moves that are best for the mover. For a random mover, those they would like best.
    pub best_moves: Vec<Move>,
    /// Whether there is no other best move. Finding them all is skipped where it would be slow.
    pub best_moves_complete: bool,
    /// With [`Options::all_moves`], every move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<Move>>,
    /// One line of best play.
    pub line: Vec<Move>,
    /// Whether the line stops before the game does.
    pub line_truncated: bool,
    /// The formula that was proved to answer for heaps too large to tabulate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formula: Option<String>,
}

/// Says who wins a position, with a best move and a line of best play.
pub fn solve(game: &Input, position: &Input, options: &Options, budget: &Budget) -> Result<Solution> {
    let game = Loaded::new(game, options)?;
    let problem = Problem::read(&game, position, options)?;
    let job = Solve { assumed: problem.assumed(""), all_moves: options.all_moves };
    huge::or_directly(
        &problem,
        budget,
        |huge| huge.solve(options.all_moves),
        || problem.run(job, &Memo::new(budget), budget),
    )
    .map_err(|error| error.knowing(problem.assumed("none")))
}

/// Who wins, with no explanation.
pub(crate) fn value_loaded(problem: &Problem, memo: &Memo, budget: &Budget) -> Result<Valuation> {
    struct Bare;
    impl Job for Bare {
        type Output = Valuation;
        fn run<R: Notation>(self, session: Session<R>) -> Result<Valuation> {
            let question = &session.setup.question;
            let value = session.analysis(question, session.engine.budget)?.value(&session.state)?;
            Ok(Valuation::new(question, &value, session.state.mover))
        }
    }
    problem.run(Bare, memo, budget)
}

pub(super) struct Solve {
    pub assumed: Assumed,
    pub all_moves: bool,
}

impl Job for Solve {
    type Output = Solution;

    fn run<R: Notation>(self, session: Session<R>) -> Result<Solution> {
        self.with(&session, &mut session.analysis(&session.setup.question, session.engine.budget)?)
    }
}

impl Solve {
    pub fn with<R: Notation>(self, session: &Session<R>, analysis: &mut Analysis<R>) -> Result<Solution> {
        let (question, turns, mut state) = (analysis.question, analysis.turns, session.state.clone());
        let winner = match turns.settle(session.rules, &mut state) {
            Ok(Turn::Won(winner)) => Some(winner),
            // Moves too many to list are still moves, and a table needs no list.
            Err(error) if error.kind() != ErrorKind::OutOfMemory => return Err(error),
            _ => None,
        };
        let value = winner.map_or_else(|| analysis.oracle.value(&state), |winner| Ok(question.won_by(winner)))?;
        let valuation = |value: &Value| Valuation::new(question, value, session.state.mover);
        let mut solution = Solution {
            assumed: Assumed { method: analysis.oracle.method().into(), ..self.assumed },
            valuation: valuation(&value),
            position: session.name_after(&state.position, &[]),
            eliminated: state.left_since(&session.state, turns.players).into_iter().map(Player::number).collect(),
            best_moves: Vec::new(),
            best_moves_complete: true,
            moves: self.all_moves.then(Vec::new),
            line: Vec::new(),
            line_truncated: false,
            formula: None,
        };
        if winner.is_some() {
            return Ok(solution);
        }
        let found = analysis.explain(&state, &value, self.all_moves)?;
        let described = |ply: &Ply<R>, moves: &[R::Move]| Move {
            player: ply.mover.number(),
            name: session.rules.move_name(&ply.choice),
            position: session.name_after(&ply.after.position, moves),
            eliminated: ply.eliminated.iter().map(|player| player.number()).collect(),
            valuation: valuation(&ply.value),
        };
        let first_move = |ply: &Ply<R>| described(ply, std::slice::from_ref(&ply.choice));
        let choices: Vec<R::Move> = found.line.iter().map(|ply| ply.choice.clone()).collect();
        solution.line = found.line.iter().enumerate().map(|(index, ply)| described(ply, &choices[..=index])).collect();
        let best = found.line.first().map_or(&value, |ply| &ply.value);
        solution.best_moves = found.options.iter().filter(|ply| ply.value == *best).map(first_move).collect();
        if let Some(shown) =
            solution.line.first().filter(|shown| solution.best_moves.iter().all(|best| best.name != shown.name))
        {
            solution.best_moves.insert(0, shown.clone());
        }
        solution.moves = self.all_moves.then(|| found.options.iter().map(first_move).collect());
        Ok(Solution { best_moves_complete: found.options_complete, line_truncated: found.line_truncated, ..solution })
    }
}

fn leaving(players: &[usize]) -> String {
    match players {
        [] => String::new(),
        [player] => format!("  (player {player} is eliminated)"),
        _ if players.len() > 8 => format!("  ({} players are eliminated)", players.len()),
        _ => format!("  (players {} are eliminated)", joined(players, ", ")),
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.name == self.position {
            write!(f, "to {}", self.name)
        } else {
            write!(f, "{}, leaving {}", self.name, self.position)
        }
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const BEST_SHOWN: usize = 12;
        writeln!(f, "{}\nPosition: {}{}", self.assumed, self.position, leaving(&self.eliminated))?;
        match &self.valuation {
            Valuation { winner: Some(winner), value: Some(value), .. } => {
                write!(f, "Player {winner} wins (game value {value}).")?
            }
            Valuation { wins: Some(wins), .. } => write!(f, "The coalition {}.", if *wins { "wins" } else { "loses" })?,
            Valuation { probabilities, .. } => {
                let chances = probabilities.iter().flatten().zip(1..);
                let rows = chances.map(|(chance, player)| format!("  player {player}: {chance} ({})", decimal(chance)));
                write!(f, "Chances of winning:\n{}", joined(rows, "\n"))?;
            }
        }
        if let Some(formula) = &self.formula {
            write!(f, "\nFrom this formula, just proved for all positions:\n  {formula}")?;
        }
        let is_random = |player: usize| self.assumed.random.as_ref().is_some_and(|random| random.contains(&player));
        if let Some(first) = self.best_moves.first() {
            let names = joined(self.best_moves.iter().take(BEST_SHOWN).map(|best| &best.name), "; ");
            let more = if self.best_moves.len() > BEST_SHOWN {
                "; ..."
            } else if self.best_moves_complete {
                ""
            } else {
                " (there may be others)"
            };
            write!(
                f,
                "\n{} moves for player {}: {names}{more}",
                if is_random(first.player) { "Luckiest" } else { "Best" },
                first.player
            )?;
        }
        for (index, option) in self.moves.iter().flatten().enumerate() {
            write!(f, "{}\n  {option}: {}", if index == 0 { "\nAll moves:" } else { "" }, option.valuation)?;
        }
        for (index, step) in self.line.iter().enumerate() {
            let (title, how) = (
                if index == 0 { "\nA line of best play:" } else { "" },
                if is_random(step.player) { " (by chance)" } else { "" },
            );
            write!(f, "{title}\n  {}. player {}{how}: {step}{}", index + 1, step.player, leaving(&step.eliminated))?;
        }
        if self.line_truncated { write!(f, "\n  ... the line is cut off here") } else { Ok(()) }
    }
}
