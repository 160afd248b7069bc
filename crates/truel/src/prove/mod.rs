//! Finds formulas for heap games and proves them for all positions.
//!
//! With linear rules, "the formula satisfies the recurrence everywhere" is a sentence of Presburger
//! arithmetic, which automata on binary digits decide. Moves shrink heaps, so it gives the formula by
//! induction. Conjectures come from tables, but nothing is called proved on a table's word.

mod atoms;
mod automaton;
mod cases;
mod compile;
mod induction;
mod shape;

mod theorems;
mod witness;

pub(crate) use induction::{Formula, Position};

pub(crate) use theorems::{Counterexample, Prover, Theorem, Verdict};

#[cfg(test)]
pub(crate) use compile::Compiler;
