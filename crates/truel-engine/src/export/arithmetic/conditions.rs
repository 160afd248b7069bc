//! Conditions that several proofs state, each in the shape to which its Lean definition unfolds.

use truel_core::lang::{Expr, Relation};

pub fn is_natural(number: Expr) -> Expr {
    Expr::Number(0).compare(Relation::AtMost, number)
}

pub fn no_heap_is_negative(heaps: &[Expr]) -> Expr {
    Expr::all(heaps.iter().cloned().map(is_natural).collect())
}

/// A disjunction that ends in `False`, as one that Lean builds by recursion over a list does.
pub fn one_of(alternatives: impl IntoIterator<Item = Expr>) -> Expr {
    Expr::Any(alternatives.into_iter().chain([Expr::FALSE]).collect())
}

/// Where some option must attain the value: either that is not the value of being stuck, or a rule gives a move.
pub fn needs_a_move(value: Expr, stuck: Expr, can_move: impl Iterator<Item = Expr>) -> Expr {
    let is_not_stuck = value.compare(Relation::Unequal, stuck);
    one_of([is_not_stuck].into_iter().chain(can_move))
}
