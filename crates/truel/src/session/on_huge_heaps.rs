//! Runs a job on heaps of any size, by theorems that are proved on the spot.

use super::study::named_heaps;
use super::{Backing, Job, Problem, Study};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::players::Player;
use crate::base::words::joined;
use crate::play::{Goal, Notation, Ruleset, State, Turns, Value};
use crate::prove::{Position, Theorem};
use crate::solve::Oracle;
use crate::solve::search::Engine;
use dashu_int::UBig;
use std::sync::Arc;

/// The decimal digits of all positions in a line of play, past which it is cut off.
const LINE_DIGITS: usize = 1 << 20;

type Theorems<'a> = &'a dyn Fn(&Goal) -> Result<Arc<Theorem>>;

pub(super) fn run<J: Job>(
    leading: Arc<Theorem>,
    theorems: Theorems,
    heaps: &[UBig],
    problem: &Problem,
    job: &mut J,
    engine: Engine,
) -> Result<J::Output> {
    let digits: usize = heaps.iter().map(|heap| 20 * heap.as_words().len()).sum();
    // A move is held as its name and its position, and again in the printed answer.
    let longest_line =
        (LINE_DIGITS.min(engine.budget.memory() / 16) / digits.max(1)).clamp(1, limits::LINE_MOVES.most as usize);
    let play = HugePlay { leading: &leading, budget: engine.budget };
    let backing = ByTheorems { play: &play, theorems, longest_line };
    job.run(&Study::new(&play, &backing, heaps.to_vec(), problem.after, &problem.setup, engine)?)
}

/// The game with only one move listed in each position: a best one by the leading theorem.
struct HugePlay<'a> {
    leading: &'a Theorem,
    budget: &'a Budget,
}

impl Ruleset for HugePlay<'_> {
    type Position = Position;
    type Move = Position;

    fn moves(&self, heaps: &Position, mover: Player) -> Result<Vec<Position>> {
        self.budget.check()?;
        Ok(self.leading.best_move(heaps, mover).into_iter().collect())
    }

    fn play(&self, _: &Position, _: Player, result: &Position) -> Position {
        result.clone()
    }
}

impl Notation for HugePlay<'_> {
    fn move_name(&self, result: &Position) -> String {
        joined(result, ",")
    }

    fn position_name(&self, heaps: &Position, _: &[Position]) -> String {
        joined(heaps, ",")
    }
}

struct ByTheorems<'a> {
    play: &'a HugePlay<'a>,
    theorems: Theorems<'a>,
    longest_line: usize,
}

impl<'p> Backing<HugePlay<'p>> for ByTheorems<'_> {
    fn oracle<'a>(
        &'a self,
        _: &'a HugePlay<'p>,
        _: &Position,
        _: Turns,
        goal: &'a Goal,
        _: Engine<'a>,
    ) -> Result<Box<dyn Oracle<Position> + 'a>> {
        Ok(Box::new(TheoremOracle { theorem: (self.theorems)(goal)?, goal }))
    }

    fn lists_every_move(&self) -> bool {
        false
    }

    fn other_move(&self, heaps: &Position, _: Player, _: &[Position], name: &str) -> Result<Option<Position>> {
        Ok(named_heaps(name).filter(|result| self.play.leading.allows(heaps, result)))
    }

    fn longest_line(&self) -> usize {
        self.longest_line
    }

    fn formula(&self) -> Option<String> {
        Some(self.play.leading.text.clone())
    }

    fn heaps(&self, heaps: &Position) -> Vec<String> {
        heaps.iter().map(UBig::to_string).collect()
    }
}

struct TheoremOracle<'a> {
    theorem: Arc<Theorem>,
    goal: &'a Goal,
}

impl Oracle<Position> for TheoremOracle<'_> {
    fn value(&mut self, state: &State<Position>) -> Result<Value> {
        let value = self.theorem.formula.value(&state.position, state.mover);
        Ok(Value::Sure(self.goal.outcome_of_value(value, state.mover)))
    }

    fn method(&self) -> &'static str {
        "proved-formula"
    }
}
