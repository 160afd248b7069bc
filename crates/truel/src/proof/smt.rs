//! Writes the proof obligation in SMT-LIB 2, straight from the rules and the formula, so that an outside
//! solver can confirm a proof without trusting Truel's automata.

use crate::base::error::Result;
use crate::base::limits;
use crate::base::players::Player;
use crate::base::words::joined;
use crate::lang::{Arith, Expr, MoveRule, Relation, Rules};
use crate::play::{Goal, Turns};

const PRELUDE: &str = "\
; Written by Truel. `unsat` means: every move shrinks, nothing divides by zero, the formula satisfies the
; recurrence at every position for every mover, and any claim agrees with it. So it holds by induction.
(set-logic ALL)
(define-fun least ((a Int) (b Int)) Int (ite (<= a b) a b))
(define-fun greatest ((a Int) (b Int)) Int (ite (>= a b) a b))
";

fn apply(head: &str, arguments: impl IntoIterator<Item = String>) -> String {
    format!("({head} {})", joined(arguments, " "))
}

fn all(parts: impl IntoIterator<Item = String>) -> String {
    apply("and true true", parts)
}

fn any(parts: impl IntoIterator<Item = String>) -> String {
    apply("or false false", parts)
}

/// Slots are written s0, s1, ..., so that no user's name can clash with a reserved word.
fn term(expr: &Expr) -> String {
    let parts = || expr.children().into_iter().map(term);
    match expr {
        Expr::Number(number) if *number < 0 => format!("(- {})", number.unsigned_abs()),
        Expr::Number(number) => number.to_string(),
        Expr::Slot(slot) => format!("s{slot}"),
        Expr::Symbol(_) | Expr::NimSum(_) | Expr::Floor(_) | Expr::Root { .. } | Expr::Phi => "(not linear)".into(),
        Expr::Arith(op @ (Arith::Div | Arith::Mod), pair) => {
            // SMT-LIB's remainder is never negative, which is floor division only for a positive divisor.
            let (head, sign) = if *op == Arith::Div { ("div", "+ 0") } else { ("mod", "-") };
            match pair[1].constant().filter(|&divisor| divisor > 0) {
                Some(divisor) => format!("({head} {} {divisor})", term(&pair[0])),
                None => format!(
                    "(let ((a {}) (b {})) (ite (> b 0) ({head} a b) ({sign} ({head} (- a) (- b)))))",
                    term(&pair[0]),
                    term(&pair[1])
                ),
            }
        }
        Expr::Arith(op, _) => apply(["+", "-", "*", "", "", "least", "greatest"][*op as usize], parts()),
        Expr::Abs(_) => apply("abs", parts()),
        Expr::Compare(Relation::Equal, _) => apply("=", parts()),
        Expr::Compare(Relation::Unequal, _) => apply("distinct", parts()),
        Expr::Compare(relation, _) => apply(Relation::SYMBOLS[*relation as usize].0, parts()),
        Expr::In(item, set) => any(set.iter().map(|member| format!("(= {} {})", term(item), term(member)))),
        Expr::Not(_) => apply("not", parts()),
        Expr::All(_) => all(parts()),
        Expr::Any(_) => any(parts()),
        Expr::Cases(cases, otherwise) => {
            let opened: String =
                cases.iter().map(|(condition, result)| format!("(ite {} {} ", term(condition), term(result))).collect();
            opened + &term(otherwise) + &")".repeat(cases.len())
        }
    }
}

fn number(expr: &Expr) -> String {
    if expr.is_condition() { format!("(ite {} 1 0)", term(expr)) } else { term(expr) }
}

fn may_fault(expr: &Expr) -> bool {
    let divides = matches!(expr, Expr::Arith(Arith::Div | Arith::Mod, pair) if pair[1].constant().is_none_or(|divisor| divisor == 0));
    divides || expr.children().into_iter().any(may_fault)
}

/// The condition that evaluating `expr`, with its short circuits, divides by zero.
fn fault(expr: &Expr) -> String {
    let step = |condition: &Expr, then: String, otherwise: String| {
        format!("(or {} (ite {} {then} {otherwise}))", fault(condition), term(condition))
    };
    let no = || "false".to_string();
    match expr {
        _ if !may_fault(expr) => no(),
        Expr::All(list) => list.iter().rfold(no(), |rest, condition| step(condition, rest, no())),
        Expr::Any(list) => list.iter().rfold(no(), |rest, condition| step(condition, no(), rest)),
        Expr::Cases(cases, otherwise) => {
            cases.iter().rfold(fault(otherwise), |rest, (condition, result)| step(condition, fault(result), rest))
        }
        Expr::Arith(Arith::Div | Arith::Mod, pair) => {
            any([fault(&pair[0]), fault(&pair[1]), format!("(= {} 0)", term(&pair[1]))])
        }
        _ => any(expr.children().into_iter().map(fault)),
    }
}

/// "Some values of the rule's variables, in their range, satisfy `body`."
fn some_candidate(rule: &MoveRule, body: String) -> String {
    let heaps = rule.results.len();
    let variables = heaps..heaps + rule.variables.len();
    if variables.is_empty() {
        return body;
    }
    let largest = (1..heaps).fold("s0".to_string(), |largest, heap| format!("(greatest {largest} s{heap})"));
    let ranges = variables.clone().map(|slot| format!("(<= 1 s{slot} {largest})"));
    format!("(exists ({}) {})", joined(variables.map(|slot| format!("(s{slot} Int)")), " "), all(ranges.chain([body])))
}

fn fits(rule: &MoveRule) -> String {
    all(rule.results.iter().map(|result| format!("(>= {} 0)", term(result))))
}

fn some_move(rule: &MoveRule, condition: String) -> String {
    some_candidate(rule, all([fits(rule), term(&rule.guard), condition]))
}

/// The obligation for `formula`, and for a claim about the positions within a scope.
pub(crate) fn obligation(
    rules: &Rules,
    turns: Turns,
    goal: &Goal,
    formula: &Expr,
    claim: Option<(&Expr, &Expr)>,
) -> Result<String> {
    let heaps = rules.heaps.len();
    let slots = |count: usize| (0..count).map(|slot| format!("s{slot}"));
    let parameters = joined(slots(heaps + 1).map(|slot| format!("({slot} Int)")), " ");
    let mut text = format!("{PRELUDE}(define-fun formula ({parameters}) Int\n  {})\n", number(formula));
    for (slot, name) in slots(heaps).zip(&rules.heaps) {
        text += &format!("(declare-const {slot} Int) (assert (>= {slot} 0)) ; the heap {name}\n");
    }
    let mut failures = Vec::new();
    for rule in &rules.moves {
        let against = |relation: &'static str| {
            rule.results.iter().zip(slots(heaps)).map(move |(result, slot)| apply(relation, [term(result), slot]))
        };
        failures.push(some_move(rule, any([any(against(">")), all(against("="))])));
        failures.push(some_candidate(
            rule,
            any(rule.results.iter().map(fault).chain([all([fits(rule), fault(&rule.guard)])])),
        ));
    }
    let named = [Some(formula), claim.map(|claim| claim.0), claim.map(|claim| claim.1)]
        .into_iter()
        .flatten()
        .any(|expr| expr.uses(&|slot| slot == heaps));
    let movers = if goal.is_uniform() && !named { 1 } else { turns.players };
    limits::OBLIGATION_CASES.check(movers * goal.outcomes() * rules.moves.len())?;
    for mover in Player::all(movers) {
        let next = mover.next(turns.players);
        let value = apply("formula", slots(heaps).chain([mover.to_string()]));
        let after = |rule: &MoveRule| apply("formula", rule.results.iter().map(term).chain([next.to_string()]));
        let reaches = |outcome| {
            any(rules
                .moves
                .iter()
                .map(|rule| some_move(rule, format!("(= {} {})", after(rule), goal.game_value(outcome, next)))))
        };
        let is = |outcome| format!("(= {value} {})", goal.game_value(outcome, mover));
        // The formula must name the mover's first choice among the outcomes that some move reaches.
        let stuck = is(goal.outcome(turns.winner_when_all_stuck(mover)));
        let choices = (0..goal.outcomes()).map(|rank| goal.choice(mover, rank));
        let opened: String =
            choices.map(|outcome| format!("(ite {}\n    {} ", reaches(outcome), is(outcome))).collect();
        let right = opened + &stuck + &")".repeat(goal.outcomes());
        let disagrees = claim.map(|(claim, scope)| {
            any([
                fault(scope),
                all([term(scope), any([fault(claim), format!("(distinct {} {value})", number(claim))])]),
            ])
        });
        failures.push(format!("(not {right})"));
        failures.push(format!("(let ((s{heaps} {mover})) {})", any(disagrees.into_iter().chain([fault(formula)]))));
    }
    Ok(text + &format!("(assert (or\n  {}))\n(check-sat)\n", failures.join("\n  ")))
}
