//! Heaps too large to tabulate, answered from a formula that is proved on the spot.

use super::load::small_heaps;
use super::prove::DEFAULT_SECONDS;
use super::{Method, Move, Problem, Solution, Start, Valuation};
use crate::base::budget::Budget;
use crate::base::error::{Error, ErrorKind, Result, refuse};
use crate::base::limits;
use crate::base::players::Player;
use crate::base::words::joined;
use crate::game::heaps::{HeapGame, cells_up_to};
use crate::lang::Rules;
use crate::play::{Ending, Goal, Outcome, Value};
use crate::prove::Prover;
use crate::solve::table::Tabulation;
use dashu_int::UBig;

/// Tables of more cells than this take long enough that a proof is tried first.
const QUICK_CELLS: u64 = 1 << 31;
const QUICK_ENUMERATED_CELLS: u64 = 1 << 20;
const QUICK_SIDE: u64 = 1 << 28;

pub(super) struct Huge<'a> {
    problem: &'a Problem<'a>,
    heaps: &'a [UBig],
    game: &'a dyn HeapGame,
    rules: &'a Rules,
    budget: &'a Budget,
}

/// Answers by a formula if the heaps are large and one can be proved, and otherwise directly.
pub(super) fn or_directly<T>(
    problem: &Problem,
    budget: &Budget,
    by_formula: impl FnOnce(Huge) -> Result<T>,
    directly: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let (Start::Heaps(heaps), Some(goal)) = (&problem.start, problem.setup.question.goal()) else { return directly() };
    let (game, Some(rules)) = problem.game.on_heaps(heaps.len())? else { return directly() };
    let small = small_heaps(heaps).ok().filter(|heaps| limits::TABLE_CELLS.allows(cells_up_to(heaps)));
    let job = Tabulation { game, rules: Some(&rules), turns: problem.setup.turns, goal, budget };
    let is_quick = small.as_ref().is_some_and(|heaps| {
        let most =
            if job.plan(heaps).is_ok_and(|plan| plan.is_constant()) { QUICK_CELLS } else { QUICK_ENUMERATED_CELLS };
        cells_up_to(heaps) <= most && heaps.iter().all(|&heap| heap <= QUICK_SIDE)
    });
    if is_quick
        || problem.setup.method != Method::Auto
        || !problem.after.is_empty()
        || !limits::PROOF_HEAPS.allows(heaps.len())
    {
        return directly();
    }
    let short =
        if small.is_some() { budget.clone().with_time_limit(2.0)? } else { budget.or_time_limit(DEFAULT_SECONDS)? };
    match by_formula(Huge { problem, heaps, game, rules: &rules, budget: &short }) {
        // The proof was only a short cut, so even a fault that it finds at larger heaps is no matter.
        Err(_) if small.is_some() => budget.check().and_then(|()| directly()),
        Err(error) if error.is_unknown() && error.kind() != ErrorKind::Cancelled => Err(Error::new(
            error.kind(),
            format!("these heaps are too large to tabulate, and no formula was proved: {error}"),
        )),
        answer => answer,
    }
}

impl Huge<'_> {
    fn prover<'b>(&'b self, goal: &'b Goal) -> Result<Prover<'b>> {
        let turns = self.problem.setup.turns;
        Prover::new(
            Tabulation { game: self.game, rules: Some(self.rules), turns, goal, budget: self.budget },
            self.rules,
        )
    }

    pub fn outcome(&self, goal: &Goal) -> Result<Outcome> {
        let first = self.problem.setup.first;
        Ok(goal.outcome_of_value(self.prover(goal)?.proved_formula()?.value(self.heaps, first), first))
    }

    pub fn solve(&self, all_moves: bool) -> Result<Solution> {
        if all_moves {
            refuse!("--all-moves does not fit heaps this large; they have too many moves to list");
        }
        let setup = &self.problem.setup;
        let (goal, players) = (setup.question.goal().expect("only sure questions have formulas"), setup.turns.players);
        let prover = self.prover(goal)?;
        let formula = prover.proved_formula()?;
        let outcome = goal.outcome_of_value(formula.value(self.heaps, setup.first), setup.first);
        let valuation = Valuation::new(&setup.question, &Value::Sure(outcome), setup.first);
        let (mut best_move, mut line) = (prover.best_moves(&formula)?, Vec::<Move>::new());
        let (mut heaps, mut mover, mut eliminated) = (self.heaps.to_vec(), setup.first, Vec::new());
        let digits: usize = self.heaps.iter().map(|heap| 20 * heap.as_words().len()).sum();
        let line_truncated = loop {
            // A move is held as its name and its position, and again in the printed answer.
            if !line.is_empty() && self.budget.afford(16 * digits * (line.len() + 1), "").is_err() {
                break true;
            }
            let Some(next) = best_move(&heaps, mover)? else { break false };
            if !limits::LINE_MOVES.allows(line.len() + 1) || !line.is_empty() && self.budget.check().is_err() {
                break true;
            }
            let name = joined(&next, ",");
            line.push(Move {
                player: mover.number(),
                position: name.clone(),
                name,
                eliminated: Vec::new(),
                valuation: valuation.clone(),
            });
            (heaps, mover) = (next, mover.next(players));
        };
        if setup.turns.ending == Ending::Elimination && !line_truncated {
            let leavers = (0..players - 1).map(|offset| mover.plus(offset, players)).map(Player::number);
            line.last_mut().map_or(&mut eliminated, |last| &mut last.eliminated).extend(leavers);
        }
        Ok(Solution {
            assumed: self.problem.assumed("proved-formula"),
            position: joined(self.heaps, ","),
            best_moves: line.iter().take(1).cloned().collect(),
            best_moves_complete: line.is_empty(),
            moves: None,
            formula: Some(formula.expr.text(&self.rules.formula_slots())),
            valuation,
            eliminated,
            line,
            line_truncated,
        })
    }
}
