//! Runs a job on heaps that are small enough to tabulate or search.

use super::planner::{self, HeapSolver};
use super::{Backing, Job, Problem, Study};
use crate::base::error::{Error, ErrorKind, Result};
use crate::game::OnHeaps;
use crate::game::heaps::{HeapPlay, Heaps, small_heaps};
use crate::play::{Goal, Turns};
use crate::solve::Oracle;
use crate::solve::search::{Engine, plain_search};
use crate::solve::table::{TableOracle, Tabulation};
use dashu_int::UBig;

pub(super) fn run<J: Job>(
    on_heaps: &OnHeaps,
    heaps: &[UBig],
    problem: &Problem,
    job: &mut J,
    engine: Engine,
) -> Result<J::Output> {
    let play = HeapPlay::new(&*on_heaps.game, engine.budget);
    let play = if problem.setup.by_shape { play.by_shape(heaps.len())? } else { play };
    let too_large = || Error::new(ErrorKind::Undecided, "these heaps are too large to search or tabulate");
    job.run(&Study::new(
        &play,
        on_heaps,
        small_heaps(heaps).ok_or_else(too_large)?,
        problem.after,
        &problem.setup,
        engine,
    )?)
}

impl<'p> Backing<HeapPlay<'p>> for OnHeaps {
    fn oracle<'a>(
        &'a self,
        play: &'a HeapPlay<'p>,
        start: &Heaps,
        turns: Turns,
        goal: &'a Goal,
        engine: Engine<'a>,
    ) -> Result<Box<dyn Oracle<Heaps> + 'a>> {
        let job = Tabulation { game: &*self.game, rules: self.rules.as_deref(), turns, goal, budget: engine.budget };
        Ok(match planner::heap_solver(self, start) {
            HeapSolver::Table => Box::new(TableOracle::new(job, start)?),
            HeapSolver::Search => plain_search(play, turns, goal.clone(), engine),
        })
    }

    fn numbers(&self, heaps: &Heaps) -> Vec<u64> {
        heaps.to_vec()
    }

    fn heaps(&self, heaps: &Heaps) -> Vec<String> {
        heaps.iter().map(u64::to_string).collect()
    }
}
