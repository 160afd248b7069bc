//! Settles a scope about any number of heaps: finds its theorem, decides a claim, or says what was only observed.

use super::census::{Census, Gauge};
use super::fitting::{Target, fit};
use super::table::{COMPLETE_TOTAL, Cell, Table, choices_of_variables};
use super::values::{Lemma, learn_from, nothing_fits, prove_values, region};
use crate::discover::claims::as_values;
use crate::discover::faults::fault_at;
use crate::discover::outcome::Outcome;
use crate::discover::special_cases::{Prover, SpecialCases};
use dashu_int::{IBig, UBig};
use std::collections::BTreeSet;
use truel_check::automata::undecided;
use truel_check::theorem::counts::{CountedGame, CountedValues, Flaw};
use truel_check::theorem::{Cases, Claim, Counterexample, Evidence, Line, Scope, Statement, Theorem, decidable};
use truel_core::base::budget::Budget;
use truel_core::base::error::{Error, Result};
use truel_core::base::players::Player;
use truel_core::base::setting::Setting;
use truel_core::lang::{Expr, Relation, Statistic, Symbol};
use truel_core::play::Reading;

/// How often a statement is fitted again after the proved values have shown it wrong.
const ROUNDS: usize = 6;
/// A counterexample with more heaps than this is not listed.
const MOST_LISTED_HEAPS: u64 = 100_000;
/// An observed statement is proved for this many numbers of players, or else for up to this many heaps.
const PROVED_NUMBERS_OF_PLAYERS: usize = 3;
const PROVED_HEAPS: usize = 4;
/// The induction on counts builds no automaton.
const NO_EDGES: usize = 0;

const NIM_SUM_IS_BEYOND: &str = "a Nim sum of any number of heaps is beyond the decision procedure";

pub(in crate::discover) fn settle(
    scope: &Scope,
    claim: Option<&Expr>,
    prover: Prover,
    budget: &Budget,
) -> Result<Outcome> {
    let game = CountedGame::of(scope)?;
    // A condition that cannot be decided is left to the table.
    let _ = decidable(game.refuse_empty(scope.condition(), budget))?;
    let mut table = Table::new(scope, &game, budget)?;
    match claim {
        Some(formula) => decide(&mut table, formula, prover),
        None => find(&mut table, prover),
    }
}

fn proved(table: &Table, statement: Statement, values: CountedValues) -> Result<Outcome> {
    // What was found in time is checked and reported even if the time is now up.
    let budget = table.budget.without_time_limit();
    let evidence = Evidence::Counts(Box::new(values));
    Ok(Outcome::proved(Theorem::check(table.scope.clone(), statement.into(), evidence, NO_EDGES, &budget)?, None))
}

fn find(table: &mut Table, prover: Prover) -> Result<Outcome> {
    // This refuses a condition that faults, before the real work.
    counterexample(table, &Claim { when: Expr::TRUE.negated(), formula: Expr::Number(0), value: None })?;
    let covered = region(table.game, table.scope.condition(), table.budget)?;
    let why = match decidable(prove_values(table, &covered, None))? {
        Ok(lemma) => {
            let cases = statement(table, &lemma)?;
            return proved(table, Statement::Cases(cases), lemma.values);
        }
        Err(why) => why,
    };
    let pattern = match fit_statement(table)? {
        Some(cases) => Some(cases),
        None => by_nim_sum(table)?,
    };
    let Some(cases) = pattern else {
        return Err(undecided(format!("{why}; a theorem about a fixed number of heaps may be within reach")));
    };
    let why = if cases.formula(0).lists_heaps() { undecided(NIM_SUM_IS_BEYOND) } else { why };
    observed(table, Statement::Cases(cases), &why, prover)
}

fn fit_statement(table: &Table) -> Result<Option<Cases>> {
    let quantity = |cell: &Cell, mover: Player| cell.reading(&table.game.reading, mover);
    fit(table, Target { region: table.scope.condition(), quantity: &quantity, value: table.scope.value() })
}

/// Lines for the scope that follow from the proved values. They are the lemma's own, unless shorter ones are found.
fn statement(table: &mut Table, lemma: &Lemma) -> Result<Cases> {
    let scope = table.scope;
    let says_all = scope.value().is_none() && matches!(table.game.reading, Reading::Value(_));
    if says_all && lemma.values.guess().covered.conjuncts() == scope.condition().conjuncts() {
        return Ok(lemma.cases[0].clone());
    }
    let mut fitted = || {
        for _ in 0..ROUNDS {
            let cases = fit_statement(table)?.ok_or_else(nothing_fits)?;
            let claims: Vec<Claim> = cases.claims(0, scope.value()).collect();
            let flaw_in = |claim: &Claim| lemma.values.flaw_in(scope, claim, table.budget).transpose();
            let first = claims.iter().find_map(flaw_in).transpose()?;
            match first {
                Some(flaw) => learn_from(&flaw, table)?,
                None => return Ok(cases),
            }
        }
        Err(nothing_fits())
    };
    match (decidable(fitted())?, &table.game.reading, scope.value()) {
        (Ok(cases), ..) => Ok(cases),
        (Err(_), Reading::Value(_), None) => Ok(lemma.cases[0].clone()),
        (Err(_), Reading::Value(_), Some(value)) => Ok(where_value_is(&lemma.cases[0], value, scope)),
        (Err(why), ..) => Err(why),
    }
}

/// The lines on which whole cases give one value.
fn where_value_is(cases: &Cases, value: usize, scope: &Scope) -> Cases {
    let gives_it = |own: &Expr| own.clone().compare(Relation::Equal, Expr::Number(value as i128));
    let by_line = cases.lines.iter().map(|line| Expr::All(vec![line.when.clone(), gives_it(&line.value)]));
    let by_default = cases.otherwise.iter().map(|own| Expr::All(vec![cases.some_line().negated(), gives_it(own)]));
    Cases::of_formula(&Expr::Any(by_line.chain(by_default).collect()), scope)
}

/// A statement that fits the table and says that one value is found exactly where a Nim sum of all heaps is 0.
fn by_nim_sum(table: &Table) -> Result<Option<Cases>> {
    let scope = table.scope;
    let players = table.game.turns.players as i128;
    let alternatives: Vec<(usize, Option<usize>)> = match (scope.value(), scope.value_count()) {
        (Some(value), _) => vec![(value, None)],
        (None, Some(2)) => vec![(0, Some(1)), (1, Some(0))],
        _ => Vec::new(),
    };
    let number = |value: usize| Expr::Number(value as i128);
    for (value, otherwise) in alternatives {
        for modulus in [table.game.players(), Expr::Number(2), Expr::Number(players + 1)] {
            let when = Expr::NimSum(vec![modulus, Expr::Symbol(Symbol::Heaps)]).compare(Relation::Equal, number(0));
            let lines = vec![Line { when, value: number(value) }];
            let cases = Cases { sorted: false, lines, otherwise: otherwise.map(number) };
            if counterexample(table, &Claim::about(scope, cases.formula(0)))?.is_none() {
                return Ok(Some(cases));
            }
        }
    }
    Ok(None)
}

fn decide(table: &mut Table, formula: &Expr, prover: Prover) -> Result<Outcome> {
    let claim = Claim::about(table.scope, formula.clone());
    if let Some(found) = counterexample(table, &claim)? {
        return Ok(Outcome::Refuted(found));
    }
    let statement = Statement::Formula(formula.clone());
    if formula.lists_heaps() {
        return observed(table, statement, &undecided(NIM_SUM_IS_BEYOND), prover);
    }
    let why = match decidable(compared_with_values(table, &claim))? {
        Ok((values, None)) => return proved(table, statement, values),
        Ok((values, Some(flaw))) => match confirmed(table, &values, &claim, &flaw)? {
            Some(found) => return Ok(Outcome::Refuted(found)),
            None => undecided("the claim was not shown to agree with the proved values"),
        },
        Err(why) => why,
    };
    // The table has grown by the positions at which proofs failed.
    match counterexample(table, &claim)? {
        Some(found) => Ok(Outcome::Refuted(found)),
        None => observed(table, statement, &why, prover),
    }
}

/// Proves the values, from the claim itself if it says enough, and looks for a place where the claim differs.
fn compared_with_values(table: &mut Table, claim: &Claim) -> Result<(CountedValues, Option<Flaw>)> {
    let scope = table.scope;
    let covered = region(table.game, scope.condition(), table.budget)?;
    let suggestion = as_values(claim, &table.game.reading, scope);
    let has_suggestion = suggestion.is_some();
    let lemma = match decidable(prove_values(table, &covered, suggestion))? {
        Err(why) if has_suggestion => decidable(prove_values(table, &covered, None))?.map_err(|_| why)?,
        other => other?,
    };
    let flaw = lemma.values.flaw_in(scope, claim, table.budget)?;
    Ok((lemma.values, flaw))
}

/// The heaps in ascending order, and then the variables. A position without counters is written as one empty heap.
fn listed(census: &Census, variables: &[IBig]) -> Vec<UBig> {
    let none = if census.sizes.is_empty() { Some(&IBig::ZERO) } else { None };
    census.heaps().chain(none).chain(variables).map(|number| number.clone().into_parts().1).collect()
}

/// The example of a flaw as a counterexample, if the proved values show that it is one.
fn confirmed(table: &Table, values: &CountedValues, claim: &Claim, flaw: &Flaw) -> Result<Option<Counterexample>> {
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
fn counterexample(table: &Table, claim: &Claim) -> Result<Option<Counterexample>> {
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

/// The outcome for a statement that is true in the table, with the special cases of it that can be proved.
fn observed(table: &Table, statement: Statement, why: &Error, prover: Prover) -> Result<Outcome> {
    let scope = table.scope;
    let condition = table.gauge(scope.condition());
    let movers = table.movers(&[scope.condition()]);
    if !table.cells.iter().any(|cell| movers.iter().any(|&mover| cell.meets(&condition, mover))) {
        return Err(undecided(format!("{why}, and no small position meets the condition")));
    }
    let text = statement.formula(scope).expect("it is a formula or cases").text(scope.variables());
    let specialise = |special: &Scope| special.read(&text, None);
    let mut special = SpecialCases::new(scope, &specialise, prover, table.budget);
    special.for_first_players(numbers_of_players(table).into_iter().take(PROVED_NUMBERS_OF_PLAYERS))?;
    if special.proved.is_empty() {
        special.for_first_heaps(PROVED_HEAPS)?;
    }
    let reason = special.reason(why);
    match (special.refutation, &statement) {
        (None, _) => Ok(Outcome::Observed { statement, most: COMPLETE_TOTAL, reason, proved_for: special.proved }),
        (Some(found), Statement::Formula(_)) => Ok(Outcome::Refuted(in_general_terms(found, scope))),
        (Some(_), _) => Err(undecided("the statement that fits the small positions fails at a larger one")),
    }
}

/// The numbers of players in the table, if the scope is about every number.
fn numbers_of_players(table: &Table) -> BTreeSet<usize> {
    let Some(slot) = table.scope.players_slot() else { return BTreeSet::new() };
    choices_of_variables(table.scope, table.game).iter().map(|choice| choice[slot] as usize).collect()
}

/// The counterexample to a special case, with its heaps listed as those of any number are.
fn in_general_terms(found: Counterexample, scope: &Scope) -> Counterexample {
    let (heaps, variables) = found.position.split_at(scope.heaps_in(&found.position));
    let variables: Vec<IBig> = variables.iter().cloned().map(IBig::from).collect();
    Counterexample { position: listed(&Census::of(heaps.iter().cloned()), &variables), ..found }
}
