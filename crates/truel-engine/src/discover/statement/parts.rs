//! Statements and strategies for values that come in several parts, each for some of the parameters.

use super::from_automata::learnt;
use super::patience::Effort;
use super::strategy::strategy;
use crate::discover::hints::Hints;
use truel_check::theorem::{BestMove, Cases, Judge, Line, Statement};
use truel_core::base::error::Result;
use truel_core::lang::Expr;

/// The shortest statement that is found for the judges' scope.
pub fn statement(judges: &[Judge], hints: &Hints, effort: Effort) -> Result<Statement> {
    match learnt(judges, hints, None, effort)? {
        Statement::Automata { .. } if judges.len() > 1 => part_by_part(judges, hints, effort),
        whole => Ok(whole),
    }
}

/// Lines for each part of the parameters by itself, each opening with the part's condition. They share one `otherwise`.
fn part_by_part(judges: &[Judge], hints: &Hints, effort: Effort) -> Result<Statement> {
    const DEFAULT: usize = 0;
    let mut all = Cases::default();
    for judge in judges {
        let Statement::Cases(own) = learnt(std::slice::from_ref(judge), hints, Some(DEFAULT), effort)? else {
            return Ok(Statement::automata_alone());
        };
        for Line { when, value } in own.lines {
            all.lines.extend(in_part(judge, &when).map(|when| Line { when, value }));
        }
        all.otherwise = own.otherwise;
    }
    Ok(Statement::Cases(all))
}

/// A strategy for each judge's part of the parameters. If there are several, each line opens with its part's condition.
pub fn strategy_in_parts(judges: &[Judge], hints: &Hints, sorted: bool) -> Result<Option<Vec<BestMove>>> {
    let mut all = Vec::new();
    for judge in judges {
        let arena = judge.values().arena(judge.logic().budget)?;
        let Some(lines) = strategy(judge, &arena, hints, sorted)? else { return Ok(None) };
        for BestMove { when, to } in lines {
            let when = if judges.len() > 1 { in_part(judge, &when) } else { simplified(&when) };
            all.extend(when.map(|when| BestMove { when, to }));
        }
    }
    Ok(Some(all))
}

/// The condition of a line that was learnt in a judge's part, after the condition of that part.
fn in_part(judge: &Judge, when: &Expr) -> Option<Expr> {
    let part = judge.values().extent().covered.conjuncts();
    simplified(&Expr::All(part.into_iter().chain(when.conjuncts()).cloned().collect()))
}

/// A conjunction without its comparisons of constants, or `None` if one of those is false.
pub fn simplified(conjunction: &Expr) -> Option<Expr> {
    let (constant, others): (Vec<&Expr>, Vec<&Expr>) =
        conjunction.conjuncts().into_iter().partition(|part| part.constant().is_some());
    if constant.iter().any(|part| part.constant() == Some(0)) {
        return None;
    }
    Some(if others.is_empty() { Line::everywhere() } else { Expr::all(others.into_iter().cloned().collect()) })
}
