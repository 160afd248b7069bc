//! Settles a scope about any number of heaps: finds its theorem, decides a claim, or says what was only observed.

use super::counterexamples::{confirmed, counterexample, in_general_terms};
use super::fitting::{Target, fit};
use super::selection::{COMPLETE_TOTAL, choices_of_variables};
use super::table::{Cell, Table};
use super::values::{Lemma, learn_from, nothing_fits, prove_values, region};
use crate::discover::claims::as_values;
use crate::discover::outcome::Outcome;
use crate::discover::special_cases::{Prover, SpecialCases};
use std::collections::BTreeSet;
use truel_check::automata::undecided;
use truel_check::theorem::counts::{CountedGame, CountedValues, Flaw};
use truel_check::theorem::{Cases, Claim, Evidence, Line, Scope, Statement, Theorem, decidable};
use truel_core::base::budget::Budget;
use truel_core::base::error::{Error, Result};
use truel_core::base::players::Player;
use truel_core::lang::{Expr, Relation, Symbol};
use truel_core::play::Reading;

/// How often a statement is fitted again after the proved values have shown it wrong.
const ROUNDS: usize = 6;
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
