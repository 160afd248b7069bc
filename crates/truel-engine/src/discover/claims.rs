//! Decides a claim about the values, and finds its least counterexample.
//!
//! Each step is bounded by the work that it does and not by the clock, so the answer is the same on any machine.

use super::discovery::Discovery;
use super::observe::Observer;
use super::values::usual_arena;
use crate::automata::{self, Walks};
use dashu_int::UBig;
use truel_check::automata::{Automaton, Compiler, MEMBER, NONE};
use truel_check::theorem::{
    Arena, Attempt, Claim, Counterexample, Induction, Judge, ProvedGoal, ProvedValues, Scope, decidable,
};
use truel_core::base::budget::Budget;
use truel_core::base::error::{Error, Result};
use truel_core::base::players::PlayerSet;
use truel_core::lang::{Arith, Expr, Relation};
use truel_core::play::Reading;

/// The edges for an induction on the claim itself. A false claim can make it far larger than that on the truth.
const DIRECT_EDGES: usize = 500_000;
/// The edges for comparing a claim with the truth: before counterexamples are sought by trial, and after.
const BRIEF_EDGES: usize = 200_000;
const FULL_EDGES: usize = 4_000_000;
/// How many positions, of up to how many digits, are tried against a claim that is too large to decide.
const TRIALS: Walks = Walks { count: 4000, steps: 40 };
/// A claim with a greater factor or divisor than this has large automata, so it is first put to the trials.
const LARGE_FACTOR: i128 = 100;

pub enum Verdict {
    True(Box<Discovery>),
    False(Counterexample),
    /// It holds at every position with heaps up to `most`, and no more is known, for this reason.
    Observed {
        most: u64,
        reason: String,
    },
}

pub fn decide(observer: Observer, formula: &Expr) -> Result<Verdict> {
    let Observer { scope, budget, .. } = observer;
    let claim = Claim::about(scope, formula.clone());
    let arena = decidable(usual_arena(scope, &[formula], budget))?;
    let mut known = None;
    if let Ok(arena) = &arena
        && !has_large_factor(formula)
    {
        match decidable(by_induction(scope, &arena.with_edge_limit(DIRECT_EDGES), &claim))? {
            Ok(Some(Verdict::False(found))) if !found.is_least => known = Some(found),
            Ok(Some(verdict)) => return Ok(verdict),
            _ => {}
        }
    }
    let [small, _] = observer.looks()?;
    match observer.table(small)?.counterexample(&claim, None)? {
        Some(found) if found.is_least => return Ok(Verdict::False(found)),
        found => known = found.or(known),
    }
    let decided = arena.and_then(|arena| by_discovery(observer, &arena, &claim, &mut known));
    match decided {
        Err(why) if why.is_out_of_reach() => by_tables(observer, &claim, known, &why),
        other => other,
    }
}

/// Proves the values, and compares the claim with them. `known` keeps a counterexample that is met on the way.
fn by_discovery(
    observer: Observer,
    arena: &Arena,
    claim: &Claim,
    known: &mut Option<Counterexample>,
) -> Result<Verdict> {
    let Observer { scope, budget, .. } = observer;
    let discovery = Discovery::new(scope, arena, &[&claim.formula])?;
    let mut found = discovery.counterexample(scope, claim, BRIEF_EDGES, budget);
    if found.as_ref().is_err_and(Error::is_out_of_reach) {
        *known = known.take().or(by_trials(scope, &discovery, claim, budget)?);
        // A table then finds the least counterexample with less work than the full comparison.
        let is_within_tables = |known: &Counterexample| {
            observer.sides().is_ok_and(|sides| sides.last().is_some_and(|&side| sum(known) < side))
        };
        if !known.as_ref().is_some_and(is_within_tables) {
            found = discovery.counterexample(scope, claim, FULL_EDGES, budget);
        }
    }
    Ok(found?.map_or(Verdict::True(Box::new(discovery)), Verdict::False))
}

fn has_large_factor(formula: &Expr) -> bool {
    let products =
        formula.parts().filter(|part| matches!(part, Expr::Arith(Arith::Mul | Arith::Div | Arith::Ratio, _)));
    products.flat_map(Expr::children).filter_map(Expr::constant).any(|factor| factor.abs() > LARGE_FACTOR)
}

fn sum(found: &Counterexample) -> usize {
    usize::try_from(found.position.iter().sum::<UBig>()).unwrap_or(usize::MAX)
}

/// The claim as the value at all positions, if it says that much.
pub fn as_values(claim: &Claim, reading: &Reading, scope: &Scope) -> Option<Expr> {
    match (reading, claim.value) {
        (Reading::Value(_), None) => Some(claim.formula.clone()),
        (Reading::Value(_), Some(value)) if scope.value_count() == Some(2) => {
            let [wanted, other] = [value as i128, 1 - value as i128].map(Expr::Number);
            Some(Expr::Cases(vec![(claim.formula.clone(), wanted)], Box::new(other)))
        }
        _ => None,
    }
}

/// Runs the induction on the claim itself, which needs no guess. `None` if that does not settle it.
fn by_induction(scope: &Scope, arena: &Arena, claim: &Claim) -> Result<Option<Verdict>> {
    let logic = arena.logic();
    let subject = arena.subject();
    if subject.players_leave() || scope.family().is_some() {
        return Ok(None);
    }
    let Some(formula) = as_values(claim, &subject.reading, scope) else { return Ok(None) };
    let goal = &subject.reading.goals()[0];
    let seatings = subject.seatings(goal)?;
    if seatings.len() == 1 && formula.names_mover() {
        return Ok(None);
    }
    let compiler = Compiler::new(logic, subject.axes());
    let mut layers = Vec::new();
    for (mover, _) in &seatings {
        let own = scope.resolved(&formula, *mover);
        if !logic.within(&compiler.faults(&own)?, arena.positions())?.is_empty() {
            return Ok(None);
        }
        layers.push(logic.within(&compiler.small_number(&own, goal.outcomes())?, arena.positions())?);
    }
    if let Attempt::Proved(proved) = ProvedGoal::attempt(arena, 0, &layers)? {
        return Ok(Some(Verdict::True(Box::new(Discovery::of_formula(ProvedValues::new(vec![proved])?, &formula)))));
    }
    // Outside the scope's condition the claim need not be true, and a break there refutes nothing.
    if *scope.condition() != Expr::TRUE {
        return Ok(None);
    }
    Ok(earliest_break(arena, &layers)?.map(Verdict::False))
}

/// The break of the recurrence that comes first in the order in which play ends. The layers are right at all that can
/// follow it, so the recurrence gives the true value there.
fn earliest_break(arena: &Arena, layers: &[Automaton]) -> Result<Option<Counterexample>> {
    let logic = arena.logic();
    let subject = arena.subject();
    let axes = subject.axes();
    let induction = Induction::new(arena, &subject.reading.goals()[0], layers)?;
    // With a measure, one more variable holds it, and the order is by that.
    let is_measure = |measure: &Expr| {
        Compiler::new(logic, axes + 1).set(&measure.clone().compare(Relation::Equal, Expr::Slot(axes)), true)
    };
    let measure = subject.rules.measure().map(is_measure).transpose()?;
    let mut found = Vec::new();
    for ((mover, _), layer) in induction.seatings().iter().zip(layers) {
        let values = induction.recurrence(&(*mover, PlayerSet::default()))?;
        let breaks = logic.meet(&values, layer, |actual, claimed| if actual == claimed { NONE } else { MEMBER })?;
        let least = match &measure {
            Some(measure) => logic.least(&logic.within(&breaks, measure)?, axes..axes + 1, axes + 1)?,
            None => logic.least(&breaks, 0..subject.heaps(), axes)?,
        };
        if let Some(position) = least {
            let actual = logic.at(&values, &position[..axes])?.expect("a position has a value");
            found.push(Counterexample { position, mover: *mover, actual, is_least: measure.is_none() });
        }
    }
    if measure.is_none() {
        return Ok(Counterexample::least(found, subject.heaps()));
    }
    let mut earliest = found.into_iter().min_by_key(|own| own.position[axes].clone());
    earliest.iter_mut().for_each(|own| own.position.truncate(axes));
    Ok(earliest)
}

/// A counterexample among random positions, of many sizes and of every value.
fn by_trials(scope: &Scope, discovery: &Discovery, claim: &Claim, budget: &Budget) -> Result<Option<Counterexample>> {
    let Some(values) = discovery.automata() else { return Ok(None) };
    let logic = values.logic(budget);
    let everywhere = scope.for_all_values(Expr::TRUE);
    let judge = Judge::new(&everywhere, values, &logic)?;
    let mut found = Vec::new();
    for mover in judge.movers(claim.formula.names_mover() || scope.condition().names_mover()) {
        let condition = scope.resolved(scope.condition(), mover);
        let formula = scope.resolved(&claim.formula, mover);
        let mut random = fastrand::Rng::with_seed(0);
        let trials = automata::samples(&logic, judge.in_scope(mover), scope.variables().len(), TRIALS, &mut random)?;
        for (position, actual) in trials {
            let Some(slots) = position.iter().map(|number| number.try_into().ok()).collect::<Option<Vec<i128>>>()
            else {
                continue;
            };
            let is_false = formula.value(&slots).is_ok_and(|claimed| claimed != claim.expected(actual) as i128);
            if is_false && condition.value(&slots) == Ok(1) {
                found.push(Counterexample { position, mover, actual, is_least: false });
            }
        }
    }
    Ok(Counterexample::least(found, scope.heaps()))
}

/// What larger tables show of a claim that was not decided. It holds in the first table, or `known` refutes it.
fn by_tables(observer: Observer, claim: &Claim, mut known: Option<Counterexample>, why: &Error) -> Result<Verdict> {
    let [mut seen, thorough] = observer.looks()?;
    let mut sides = observer.sides()?;
    sides.retain(|&side| side >= thorough);
    // A cube holds every position up to a sum only if its side is greater than that sum.
    let side_for = |found: &Counterexample| sum(found).saturating_add(1);
    if let Some(needed) = known.as_ref().map(side_for).filter(|needed| sides.last().is_some_and(|last| needed <= last))
    {
        sides = vec![needed];
    }
    for side in sides {
        let side = known.as_ref().map_or(side, side_for).min(side);
        match observer.table(side).and_then(|table| table.counterexample(claim, known.as_ref().map(sum))) {
            Ok(found) => known = found.or(known),
            Err(error) if error.is_out_of_reach() => break,
            Err(error) => return Err(error),
        }
        seen = side;
        if known.as_ref().is_none_or(|found| found.is_least || sum(found) < side) {
            break;
        }
    }
    Ok(known.map_or(Verdict::Observed { most: seen as u64 - 1, reason: why.to_string() }, Verdict::False))
}
