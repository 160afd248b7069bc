//! Warnings about rules that are valid, but likely mean something else than their author thinks.

use super::analysis::linear;
use super::expr::Expr;
use super::moves::{MoveRule, Termination};
use super::rules::Rules;

/// A warning for each likely slip in a move of these rules.
pub(super) fn likely_slips(rule: &MoveRule, rules: &Rules) -> impl Iterator<Item = String> {
    wrong_case(rule, rules).into_iter().chain(cut_off_amount(rule))
}

/// Nothing declares a variable, so a letter in the wrong case makes a new one. That is valid, but likely a slip.
fn wrong_case(rule: &MoveRule, rules: &Rules) -> Option<String> {
    let heaps = rules.heaps.iter().map(|name| ("heap", name));
    let parameters = rules.parameters.keys().map(|name| ("parameter", name));
    let mut earlier_names: Vec<(&str, &String)> = heaps.chain(parameters).collect();
    for variable in &rule.variables {
        let lower_case = variable.to_lowercase();
        let is_alike = |name: &str| name.chars().flat_map(char::to_lowercase).eq(lower_case.chars());
        if let Some((kind, name)) = earlier_names.iter().find(|(_, name)| is_alike(name)) {
            return Some(format!(
                "line {}: `{variable}` is read as a variable of its own, which takes every value from 1, and not as \
                 the {kind} `{name}`; names that differ in case are different",
                rule.line
            ));
        }
        earlier_names.push(("variable", variable));
    }
    None
}

/// A variable stops at the largest heap. That is plain for an amount that is taken, but not for one that is only added.
fn cut_off_amount(rule: &MoveRule) -> Option<String> {
    if !matches!(rule.termination, Termination::Measure(_)) {
        return None;
    }
    let slots = rule.variable_slots().end;
    let is_only_added = |variable: usize| {
        let is_not_taken = |result: &Expr| {
            !result.uses(&|slot| slot == variable)
                || linear(result, slots).is_some_and(|(slopes, _)| slopes[variable] >= 0)
        };
        rule.results.iter().all(is_not_taken)
    };
    // An author who compares it with a heap, or with another amount, has given it a range of their own.
    let has_own_range = |variable: usize| {
        let mut comparisons = rule.guard.parts().filter(|part| matches!(part, Expr::Compare(..)));
        comparisons.any(|part| part.uses(&|slot| slot == variable) && part.uses(&|slot| slot != variable))
    };
    let mut variables = rule.variable_slots().zip(&rule.variables);
    let (_, name) = variables.find(|&(variable, _)| is_only_added(variable) && !has_own_range(variable))?;
    Some(format!(
        "line {}: `{name}` stops at the largest heap, although the move only adds it; to add more, write a line for each amount",
        rule.line
    ))
}
