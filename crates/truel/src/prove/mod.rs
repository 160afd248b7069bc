//! Finds theorems about heap games and proves them for all positions.
//!
//! The game value is guessed from a table, as an automaton that reads the heaps' digits. That it satisfies the game's
//! recurrence everywhere is a sentence which automata decide, and since play ends, induction does the rest. A formula
//! or a claim is then compared with the proved automaton. Nothing is called proved on a table's word.

mod claims;
mod comparison;
mod discover;
mod formula;
mod guess;
mod induction;
mod moves;
mod observe;
mod octal;
mod periods;
mod sheets;
mod strategy;
mod subject;
mod thresholds;
mod truth;

pub(crate) use claims::{Counterexample, Statement, Verdict, check};
pub(crate) use comparison::compare;
pub(crate) use discover::discover;
pub(crate) use formula::{Effort, Formula, formula_for};
pub(crate) use guess::eventual_period;
pub(crate) use induction::Induction;
pub(crate) use observe::observed_formula;
pub(crate) use octal::octal_period;
pub(crate) use periods::periodicity;
pub(crate) use strategy::Strategy;
pub(crate) use subject::{Embedding, Family, Seating, Subject};
pub(crate) use truth::Truth;

use crate::base::error::{Error, ErrorKind, Result};

/// Heaps of any size.
pub(crate) type Position = Vec<dashu_int::UBig>;

/// Separates "this cannot be decided" from other errors.
pub(crate) fn decidable<T>(result: Result<T>) -> Result<std::result::Result<T, Error>> {
    match result {
        Err(error) if error.kind() != ErrorKind::Undecided => Err(error),
        other => Ok(other),
    }
}
