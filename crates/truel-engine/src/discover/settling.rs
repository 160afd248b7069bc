//! Settles a scope: finds its theorem, or decides a claim about it.

use super::claims::{Verdict, decide};
use super::counts;
use super::discovery::Discovery;
use super::distances::theorem_by_distances;
use super::general::settle_unbounded;
use super::observe::{MemberValues, Observer};
use super::octal::octal_period;
use super::outcome::Outcome;
use super::special_cases::Prover;
use super::values::{usual_arena, usual_numeration};
use truel_check::automata::{Compiler, Logic, undecided};
use truel_check::theorem::{Quantity, Scope, Statement, Theorem, decidable, refuse_faults};
use truel_core::base::budget::Budget;
use truel_core::base::error::{Result, refuse};
use truel_core::base::players::Player;
use truel_core::base::setting::Setting;
use truel_core::game::Kind;
use truel_core::lang::Expr;

/// Finds the scope's theorem, or decides `claim`. A budget that runs out is an outcome, and no error.
pub fn settle(
    scope: &Scope,
    claim: Option<&Expr>,
    members: Option<&dyn MemberValues>,
    budget: &Budget,
) -> Result<Outcome> {
    match try_settle(Observer { scope, members, budget }, claim) {
        Err(reason) if reason.is_unknown() => Ok(Outcome::Unknown { reason }),
        other => other,
    }
}

/// The same, with an error for an answer that is unknown.
fn try_settle(observer: Observer, claim: Option<&Expr>) -> Result<Outcome> {
    let Observer { scope, budget, .. } = observer;
    let prover = |scope: &Scope, claim: &Expr| try_settle(Observer { scope, members: None, budget }, Some(claim));
    match claim {
        _ if scope.has_any_heaps() => counts::settle(scope, claim, &prover, budget),
        _ if scope.value_count().is_none() => unbounded(observer, claim, &prover),
        Some(claim) => check_condition(observer).and_then(|()| claimed(observer, claim)),
        None => check_condition(observer).and_then(|()| found(observer)),
    }
}

/// The Grundy values of single heaps are first tried as those of an octal game, whose moves may split a heap.
fn unbounded(observer: Observer, claim: Option<&Expr>, prover: Prover) -> Result<Outcome> {
    let Observer { scope, budget, .. } = observer;
    let is_whole = claim.is_none() && scope.value().is_none() && *scope.condition() == Expr::TRUE;
    if *scope.quantity() == Quantity::Grundy && scope.variables().len() == 1 && is_whole {
        match decidable(grundy_period(scope, budget))? {
            Ok(outcome) => return Ok(outcome),
            Err(why) if scope.subject().is_err() => return Err(why),
            Err(_) => {}
        }
    }
    scope.subject()?;
    check_condition(observer)?;
    settle_unbounded(scope, claim, prover, budget)
}

fn grundy_period(scope: &Scope, budget: &Budget) -> Result<Outcome> {
    let Kind::Rules(rules) = &scope.game().kind else { return Err(undecided("the game is not octal")) };
    Ok(Outcome::proved(Theorem::of_grundy_period(scope.clone(), octal_period(rules, budget)?)?, None))
}

fn claimed(observer: Observer, claim: &Expr) -> Result<Outcome> {
    if let Some(theorem) = theorem_by_distances(observer, Some(claim))? {
        return Ok(Outcome::proved(theorem, None));
    }
    Ok(match decide(observer, claim)? {
        Verdict::True(discovery) => {
            Outcome::proved(discovery.theorem(observer.scope, Some(claim), observer.budget)?, Some(*discovery))
        }
        Verdict::False(counterexample) => Outcome::Refuted(counterexample),
        Verdict::Observed { most, reason } => {
            Outcome::Observed { statement: Statement::Formula(claim.clone()), most, reason, proved_for: Vec::new() }
        }
    })
}

fn found(observer: Observer) -> Result<Outcome> {
    if let Some(theorem) = theorem_by_distances(observer, None)? {
        return Ok(Outcome::proved(theorem, None));
    }
    let Observer { scope, budget, .. } = observer;
    match decidable(usual_arena(scope, &[], budget))? {
        Ok(arena) => {
            let discovery = Discovery::new(scope, &arena, &[])?;
            Ok(Outcome::proved(discovery.theorem(scope, None, budget)?, Some(discovery)))
        }
        // A pattern is reported only where the rules cannot be decided. Elsewhere one that was not proved is likely false.
        Err(why) => match observer.observed_statement()? {
            Some((statement, most)) => {
                Ok(Outcome::Observed { statement, most, reason: why.to_string(), proved_for: Vec::new() })
            }
            None => Err(why),
        },
    }
}

/// Refuses, before any work, a condition that faults or that no position meets.
///
/// The checker decides both again for a theorem. Where automata cannot, a small table must at least show a position.
fn check_condition(observer: Observer) -> Result<()> {
    let Observer { scope, budget, .. } = observer;
    if *scope.condition() == Expr::TRUE {
        return Ok(());
    }
    let numeration = usual_numeration(scope, &[]).unwrap_or(truel_check::automata::Numeration::BINARY);
    let logic = Logic::new(numeration, budget);
    let compiler = Compiler::new(&logic, scope.variables().len());
    let is_met = || -> Result<bool> {
        let domain = compiler.set(scope.domain(), true)?;
        let mut is_met = false;
        for mover in Player::representatives(scope.turns().players, scope.condition().names_mover()) {
            let condition = scope.resolved(scope.condition(), mover);
            refuse_faults(&compiler, &condition, &domain, Setting::Where, scope)?;
            is_met |= !logic.within(&domain, &compiler.set(&condition, true)?)?.is_empty();
        }
        Ok(is_met)
    };
    match decidable(is_met())? {
        Ok(true) => Ok(()),
        Ok(false) => refuse!([Setting::Where, ": no position meets this condition"]),
        // A grid of unbounded values fails by itself if it has no such position.
        Err(_) if scope.value_count().is_none() => Ok(()),
        Err(_) if observer.table(observer.looks()?[0])?.samples()?.is_empty() => {
            Err(undecided("no position was found that meets the condition, which is beyond the decision procedure"))
        }
        Err(_) => Ok(()),
    }
}
