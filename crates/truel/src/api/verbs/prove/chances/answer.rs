//! The answer of `prove --random`, as programs get it.

use super::lines;
use crate::api::report::Assumed;
use crate::api::verbs::prove::answer::{Proof, Settled};
use crate::api::verbs::prove::chance_report::{ChanceReport, chance_words};
use crate::api::verbs::prove::lines::Cases;
use crate::api::verbs::prove::status::Status;
use crate::theorem::Medium;
use std::sync::Arc;
use truel_check::theorem::chances::{ChanceCases, ChanceLine, ChanceScope, ChanceStatement};
use truel_check::theorem::{self, Line};
use truel_core::base::players::Player;
use truel_core::lang::Expr;
use truel_engine::discover::ChanceOutcome;

pub(super) fn proof(assumed: Assumed, report: &Arc<ChanceReport>) -> Proof {
    let scope = &report.scope;
    let mut proof = Proof::of_scope(assumed, scope.base(), Settled::Chances(report.clone()));
    proof.chance = scope.player().map(Player::number);
    if let Some(statement) = report.statement() {
        add_statement(&mut proof, &statement, scope);
    }
    add_outcome(&mut proof, report);
    proof
}

fn add_statement(proof: &mut Proof, statement: &ChanceStatement, scope: &ChanceScope) {
    let base = scope.base();
    let (cases, formula) = match statement {
        ChanceStatement::Claim(claim) => {
            (Cases::written(&theorem::Cases::of_formula(claim, base), base), Some(claim.clone()))
        }
        ChanceStatement::Cases(cases) => (lines::written(cases, scope), one_formula(cases, scope)),
    };
    proof.cases = Some(cases);
    proof.formula = formula.map(|formula| formula.text(base.variables()));
    let displays = chance_words(scope, Medium::Latex).displays(statement);
    proof.latex = Some(format!("\\begin{{array}}{{l}} {} \\end{{array}}", displays.join(" \\\\ ")));
}

/// One player's lines as one expression. They leave no position out, so the last needs no condition.
fn one_formula(cases: &ChanceCases, scope: &ChanceScope) -> Option<Expr> {
    scope.player()?;
    let (last, others) = cases.lines.split_last()?;
    let line = |line: &ChanceLine| Line { when: line.when.clone(), value: line.chances[0].clone() };
    let lines = others.iter().map(line).collect();
    let single = theorem::Cases { sorted: cases.sorted, lines, otherwise: Some(last.chances[0].clone()) };
    Some(single.formula(scope.base().heaps()))
}

fn add_outcome(proof: &mut Proof, report: &ChanceReport) {
    let base = report.scope.base();
    match &report.outcome {
        ChanceOutcome::Proved(theorem) => {
            proof.status = Status::Proved;
            if report.is_explained {
                proof.proof = Some(chance_words(&report.scope, Medium::Terminal).proof(theorem));
            }
        }
        ChanceOutcome::Refuted(found) => {
            let mut numbers: Vec<String> = found.position.iter().map(ToString::to_string).collect();
            let parameters = numbers.split_off(base.heaps());
            proof.status = Status::Refuted;
            proof.counterexample = Some(numbers);
            proof.counterexample_set = base.variables()[base.heaps()..].iter().cloned().zip(parameters).collect();
            proof.counterexample_mover = Some(found.mover.number());
            proof.claimed_chance = Some(found.claimed.to_string());
            proof.true_chance = Some(found.actual.to_string());
        }
        ChanceOutcome::Observed { most, reason, .. } => {
            proof.status = Status::Observed;
            proof.observed_to = Some(*most);
            proof.reason = Some(reason.clone());
            proof.assumed.method = "table".into();
        }
        ChanceOutcome::Unknown { reason } => proof.reason = Some(reason.to_string()),
    }
}
