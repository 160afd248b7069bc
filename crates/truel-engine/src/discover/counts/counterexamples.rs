//! Counterexamples to a claim about any number of heaps: from the table, from a failed proof, or from a special case.

use super::census::Census;
use super::gauge::Gauge;
use super::selection::COMPLETE_TOTAL;
use super::table::Table;
use crate::discover::faults::fault_at;
use dashu_int::{IBig, UBig};
use truel_check::automata::undecided;
use truel_check::theorem::counts::{CountedValues, Flaw};
use truel_check::theorem::{Claim, Counterexample, Scope};
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::base::setting::Setting;
use truel_core::lang::{Expr, Statistic};

/// A counterexample with more heaps than this is not listed.
const MOST_LISTED_HEAPS: u64 = 100_000;

/// The heaps in ascending order, and then the variables. A position without counters is written as one empty heap.
fn listed(census: &Census, variables: &[IBig]) -> Vec<UBig> {
    let none = if census.sizes.is_empty() { Some(&IBig::ZERO) } else { None };
    census.heaps().chain(none).chain(variables).map(|number| number.clone().into_parts().1).collect()
}

/// The example of a flaw as a counterexample, if the proved values show that it is one.
pub(super) fn confirmed(
    table: &Table,
    values: &CountedValues,
    claim: &Claim,
    flaw: &Flaw,
) -> Result<Option<Counterexample>> {
    let Some(example) = &flaw.example else { return Ok(None) };
    let mut census = Census::default();
    example.sizes.iter().for_each(|&(size, copies)| census.add(size.into(), copies));
    let variables: Vec<IBig> = example.variables.iter().map(|&variable| variable.into()).collect();
    let read = |expr: &Expr, mover: Player| table.gauge(expr).at(&census, &variables, mover).ok();
    let mover = flaw.mover;
    let is_large_enough = example.variables.iter().zip(&table.game.least).all(|(&own, &least)| own >= least as u64);
    let holds = |condition: &Expr| read(condition, mover).is_some_and(|truth| !truth.is_zero());
    if !is_large_enough || !holds(table.scope.condition()) || !holds(&values.guess().covered) {
        return Ok(None);
    }
    let source = |(goal, seat): (usize, Player)| usize::try_from(read(&values.guess().values[goal], seat)?).ok();
    let sources: Option<Vec<usize>> = table.game.reading.sources(mover).into_iter().map(source).collect();
    let Some(actual) = sources.map(|sources| table.game.reading.of(sources.into_iter())) else { return Ok(None) };
    if read(&claim.formula, mover).is_none_or(|claimed| claimed == claim.expected(actual).into()) {
        return Ok(None);
    }
    let heaps = census.statistic(Statistic::Count);
    if heaps > MOST_LISTED_HEAPS.into() {
        return Err(undecided(format!("the claim is false at a position of {heaps} heaps, which is too long to list")));
    }
    Ok(Some(Counterexample { position: listed(&census, &variables), mover, actual, is_least: false }))
}

/// The least counterexample in the table. A claim or a condition that has no value at a cell is refused.
pub(super) fn counterexample(table: &Table, claim: &Claim) -> Result<Option<Counterexample>> {
    let scope = table.scope;
    let [condition, when, formula] = [scope.condition(), &claim.when, &claim.formula].map(|expr| table.gauge(expr));
    let movers = table.movers(&[scope.condition(), &claim.formula]);
    let mut least: Option<(IBig, Vec<UBig>, Player, usize)> = None;
    for cell in &table.cells {
        table.budget.check()?;
        for &mover in &movers {
            let read = |gauge: &Gauge, setting: Setting| {
                let value = gauge.at(&cell.census, &cell.variables, mover);
                value.map_err(|fault| fault_at(&listed(&cell.census, &[]), fault, setting))
            };
            if read(&condition, Setting::Where)?.is_zero() || read(&when, Setting::Claim)?.is_zero() {
                continue;
            }
            let actual = cell.reading(&table.game.reading, mover);
            if read(&formula, Setting::Claim)? != claim.expected(actual).into() {
                let total = cell.census.statistic(Statistic::Total);
                let found = (total, listed(&cell.census, &cell.variables), mover, actual);
                least = least.into_iter().chain([found]).min();
            }
        }
    }
    Ok(least.map(|(total, position, mover, actual)| {
        let is_least = scope.variables().is_empty() && total <= COMPLETE_TOTAL.into();
        Counterexample { position, mover, actual, is_least }
    }))
}

/// The counterexample to a special case, with its heaps listed as those of any number are.
pub(super) fn in_general_terms(found: Counterexample, scope: &Scope) -> Counterexample {
    let (heaps, variables) = found.position.split_at(scope.heaps_in(&found.position));
    let variables: Vec<IBig> = variables.iter().cloned().map(IBig::from).collect();
    Counterexample { position: listed(&Census::of(heaps.iter().cloned()), &variables), ..found }
}
