//! The answer of `solve`: how it is put together from a solver's explanation, and its words.

use crate::api::reply::Reply;
use crate::api::report::{Assumed, Valuation, decimal, digits_as_numbers};
use serde::Serialize;
use std::fmt;
use truel_core::base::error::{ErrorKind, Result};
use truel_core::base::players::Player;
use truel_core::base::words::joined;
use truel_core::play::{Notation, Question, Turn};
use truel_engine::session::{Instance, Job, Needs};
use truel_solve::{Analysis, Ply};

/// The words name at most this many best moves.
const BEST_MOVES_SHOWN: usize = 12;
/// The words name at most this many players who leave at once, and count more.
const LEAVERS_SHOWN: usize = 8;

/// A move, and who wins after it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// Who makes it.
    pub player: usize,
    /// The vertex taken, or the resulting heaps. [`Options::after`](crate::Options::after) takes these names.
    #[serde(rename = "move")]
    pub name: String,
    /// The position after it.
    pub position: String,
    /// On a graph, the name of the vertex that is taken, coloured or left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vertex: Option<String>,
    /// The vertex that a stone moves onto.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The way that a domino falls: `left` or `right`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<String>,
    /// In a game on heaps, the heaps after it, in decimal.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "digits_as_numbers")]
    pub heaps: Option<Vec<String>>,
    /// Who leaves the game before the next move, in order.
    pub eliminated: Vec<usize>,
    /// Who wins after it.
    #[serde(flatten)]
    pub valuation: Valuation,
}

/// The answer of [`solve`](crate::solve).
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
    /// With [`Options::all_moves`](crate::Options::all_moves), every move.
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

/// The job of solving a position and explaining the answer.
pub(in crate::api) struct Solve {
    pub assumed: Assumed,
    pub all_moves: bool,
}

impl Job for Solve {
    type Output = Solution;

    fn needs(&self) -> Needs {
        if self.all_moves { Needs::ValueOfEveryMove } else { Needs::Winner }
    }

    fn run<R: Notation>(&mut self, instance: &Instance<R>) -> Result<Solution> {
        self.with(instance, &mut instance.own_analysis()?)
    }
}

impl Solve {
    /// Does the job with a solver that may already know much of the answer.
    pub fn with<R: Notation>(&self, instance: &Instance<R>, analysis: &mut Analysis<R>) -> Result<Solution> {
        let question = analysis.question;
        let turns = analysis.turns;
        let mut state = instance.state.clone();
        let winner = match turns.settle(instance.rules, &mut state) {
            Ok(Turn::Won(winner)) => Some(winner),
            Ok(Turn::Moves(_)) => None,
            // Moves too many to list are still moves, and a table needs no list.
            Err(error) if error.kind() == ErrorKind::OutOfMemory => None,
            Err(error) => return Err(error),
        };
        let value = match winner {
            Some(winner) => question.won_by(winner),
            None => analysis.oracle.value(&state)?,
        };
        let mut solution = Solution {
            assumed: self.assumed.by(analysis.oracle.method()),
            valuation: Valuation::new(question, &value, instance.state.mover),
            position: instance.name_after(&state.position, &[]),
            eliminated: state.left_since(&instance.state, turns.players).into_iter().map(Player::number).collect(),
            best_moves: Vec::new(),
            best_moves_complete: true,
            moves: if self.all_moves { Some(Vec::new()) } else { None },
            line: Vec::new(),
            line_truncated: false,
            formula: instance.support.formula(),
        };
        if winner.is_some() {
            return Ok(solution);
        }

        let explanation = analysis.explain(&state, &value, self.all_moves)?;
        let mut played = Vec::new();
        for ply in &explanation.line {
            played.push(ply.choice.clone());
            solution.line.push(self.describe(instance, question, ply, &played));
        }
        solution.line_truncated = explanation.line_truncated;

        // A random mover's value is an average, so the best moves are those as good as the line's first.
        let best_value = explanation.line.first().map_or(&value, |ply| &ply.value);
        let first_move = |ply: &Ply<R>| self.describe(instance, question, ply, std::slice::from_ref(&ply.choice));
        let best_options = explanation.options.iter().filter(|ply| ply.value == *best_value);
        solution.best_moves = best_options.map(first_move).collect();
        if let Some(shown) = solution.line.first()
            && solution.best_moves.iter().all(|best| best.name != shown.name)
        {
            solution.best_moves.insert(0, shown.clone());
        }
        solution.best_moves_complete = explanation.options_complete && instance.support.lists_every_move();
        if self.all_moves {
            solution.moves = Some(explanation.options.iter().map(first_move).collect());
        }
        Ok(solution)
    }

    /// A move as the answer shows it. `played` is all moves from the instance's position, ending with this one.
    fn describe<R: Notation>(
        &self,
        instance: &Instance<R>,
        question: &Question,
        ply: &Ply<R>,
        played: &[R::Move],
    ) -> Move {
        let mut described = Move {
            player: ply.mover.number(),
            name: instance.rules.move_name(&ply.choice),
            position: instance.name_after(&ply.after.position, played),
            vertex: None,
            target: None,
            direction: None,
            heaps: None,
            eliminated: ply.eliminated.iter().map(|player| player.number()).collect(),
            valuation: Valuation::new(question, &ply.value, instance.state.mover),
        };
        if let (Some(location), Some(graph)) = (instance.support.location(&ply.choice), instance.support.graph()) {
            described.vertex = Some(graph.names[location.vertex].clone());
            described.target = location.target.map(|target| graph.names[target].clone());
            described.direction = location.way.direction().map(Into::into);
        }
        // A position on a graph can be played on counters, which are not the user's heaps.
        let is_on_graph = self.assumed.vertices.is_some();
        let heaps = instance.support.heaps(&ply.after.position);
        if !is_on_graph && !heaps.is_empty() {
            described.heaps = Some(heaps);
        }
        described
    }
}

impl Solution {
    /// The answer in a line, for a picture.
    pub(super) fn verdict(&self) -> String {
        let mut verdict = format!("With best play {}", self.valuation);
        if let Some(first) = self.best_moves.first() {
            let names = joined(self.best_moves.iter().map(|best| &best.name), "; ");
            verdict += &format!("; best for player {}: {names}", first.player);
        }
        verdict
    }

    pub(in crate::api) fn reply(&self) -> Reply {
        Reply::of(self).attaching("verdict", self.verdict())
    }

    fn is_random(&self, player: usize) -> bool {
        self.assumed.random.as_ref().is_some_and(|random| random.contains(&player))
    }

    fn write_winner(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.valuation {
            Valuation { winner: Some(winner), value: Some(value), .. } => {
                write!(f, "Player {winner} wins (game value {value}).")
            }
            Valuation { wins: Some(true), .. } => write!(f, "The coalition wins."),
            Valuation { wins: Some(false), .. } => write!(f, "The coalition loses."),
            Valuation { probabilities, .. } => {
                write!(f, "Chances of winning:")?;
                for (chance, player) in probabilities.iter().flatten().zip(1..) {
                    write!(f, "\n  player {player}: {chance} ({})", decimal(chance))?;
                }
                Ok(())
            }
        }
    }

    fn write_best_moves(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(first) = self.best_moves.first() else { return Ok(()) };
        let title = if self.is_random(first.player) { "Luckiest" } else { "Best" };
        let names = joined(self.best_moves.iter().take(BEST_MOVES_SHOWN).map(|best| &best.name), "; ");
        write!(f, "\n{title} moves for player {}: {names}", first.player)?;
        if self.best_moves.len() > BEST_MOVES_SHOWN {
            write!(f, "; ...")?;
        } else if !self.best_moves_complete {
            write!(f, " (there may be others)")?;
        }
        Ok(())
    }

    fn write_line(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.line.is_empty() {
            write!(f, "\nA line of best play:")?;
        }
        for (step, number) in self.line.iter().zip(1..) {
            let how = if self.is_random(step.player) { " (by chance)" } else { "" };
            write!(f, "\n  {number}. player {}{how}: {step}{}", step.player, leaving(&step.eliminated))?;
        }
        if self.line_truncated {
            write!(f, "\n  ... the line is cut off here")?;
        }
        Ok(())
    }
}

/// A remark on the players who leave the game, or nothing if none does.
fn leaving(players: &[usize]) -> String {
    match players {
        [] => String::new(),
        [player] => format!("  (player {player} is eliminated)"),
        _ if players.len() > LEAVERS_SHOWN => format!("  ({} players are eliminated)", players.len()),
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
        writeln!(f, "{}\nPosition: {}{}", self.assumed, self.position, leaving(&self.eliminated))?;
        self.write_winner(f)?;
        if let Some(formula) = &self.formula {
            write!(f, "\nFrom this formula, just proved for all positions:\n  {formula}")?;
        }
        self.write_best_moves(f)?;
        let all_moves = self.moves.as_deref().unwrap_or_default();
        if !all_moves.is_empty() {
            write!(f, "\nAll moves:")?;
        }
        for option in all_moves {
            write!(f, "\n  {option}: {}", option.valuation)?;
        }
        self.write_line(f)
    }
}
