//! An expression as it is within one extent, where the extent settles its tests of the parameters.
//!
//! A statement in several parts has lines such as `k % 3 == 0 and x % (k + 2) == 0`. Its remainder is linear only in the
//! part that has that period, so the line must drop out of the other parts before it is compiled.

use super::arena::Extent;
use super::subject::Subject;
use crate::automata::{Automaton, Compiler, Logic, may_fault};
use truel_core::base::error::Result;
use truel_core::lang::{Expr, Relation};

/// An expression with the same value, and the same faults, at every position of the extent.
pub fn specialised(expr: &Expr, subject: &Subject, extent: &Extent, logic: &Logic) -> Result<Expr> {
    if subject.parameters == 0 || extent.covered == Expr::TRUE {
        return Ok(expr.clone());
    }
    let is_of_parameters = |part: &Expr| !part.uses(&|slot| slot < subject.heaps()) && !may_fault(part);
    let known: Vec<Expr> =
        extent.covered.conjuncts().into_iter().filter(|part| is_of_parameters(part)).cloned().collect();
    let compiler = Compiler::new(logic, subject.axes());
    let parameters = compiler.set(&Expr::All(known.clone()), true)?;

    let with_numbers = expr.replaced(&|part| known.iter().find_map(|test| fixed_value(test, part))).folded();
    let mut settled = Vec::new();
    for test in with_numbers.parts().filter(|part| matches!(part, Expr::Compare(..)) && is_of_parameters(part)) {
        settled.extend(truth_on(&parameters, test, &compiler).map(|holds| (test, holds)));
    }
    let with_truths =
        with_numbers.replaced(&|part| settled.iter().find(|(test, _)| *test == part).map(|&(_, holds)| truth(holds)));
    Ok(pruned(&with_truths))
}

/// The number that a test such as `k == 2` gives to a variable.
fn fixed_value(test: &Expr, variable: &Expr) -> Option<Expr> {
    let Expr::Compare(Relation::Equal, pair) = test else { return None };
    let is_fixed = matches!(variable, Expr::Slot(_)) && pair[0] == *variable && matches!(pair[1], Expr::Number(_));
    is_fixed.then(|| pair[1].clone())
}

/// Whether a test holds on a set, if that is shown to be the same at all its members.
fn truth_on(set: &Automaton, test: &Expr, compiler: &Compiler) -> Option<bool> {
    let never_is = |value: bool| {
        let members = compiler.set(test, value).and_then(|own| compiler.logic.within(set, &own));
        members.is_ok_and(|members| members.is_empty())
    };
    [true, false].into_iter().find(|&holds| never_is(!holds))
}

fn truth(holds: bool) -> Expr {
    if holds { Expr::TRUE } else { Expr::FALSE }
}

/// The expression without the parts that evaluation skips because of a constant truth.
fn pruned(expr: &Expr) -> Expr {
    expr.replaced(&|part| match part {
        Expr::All(parts) => Some(up_to_the_deciding(parts, false, Expr::All)),
        Expr::Any(parts) => Some(up_to_the_deciding(parts, true, Expr::Any)),
        Expr::Not(inner) => {
            let inner = pruned(inner);
            let constant = [true, false].into_iter().find(|&holds| inner == truth(holds));
            Some(constant.map_or(inner.negated(), |holds| truth(!holds)))
        }
        Expr::Cases(branches, otherwise) => Some(reachable(branches, otherwise)),
        _ => None,
    })
}

/// A conjunction or a disjunction, which ends at a part whose truth is `deciding`.
fn up_to_the_deciding(parts: &[Expr], deciding: bool, joined: fn(Vec<Expr>) -> Expr) -> Expr {
    let mut kept = Vec::new();
    for part in parts.iter().map(pruned) {
        if part == truth(deciding) {
            // The parts before it matter only if they can fault.
            if !kept.iter().any(may_fault) {
                return part;
            }
            kept.push(part);
            break;
        }
        if part != truth(!deciding) {
            kept.push(part);
        }
    }
    joined(kept)
}

fn reachable<'e>(branches: &'e [(Expr, Expr)], mut otherwise: &'e Expr) -> Expr {
    let mut kept = Vec::new();
    for (test, value) in branches {
        let test = pruned(test);
        if test == truth(true) {
            otherwise = value;
            break;
        }
        if test != truth(false) {
            kept.push((test, pruned(value)));
        }
    }
    if kept.is_empty() { pruned(otherwise) } else { Expr::Cases(kept, Box::new(pruned(otherwise))) }
}
