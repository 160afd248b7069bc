//! The rule language: heap games in a few lines, and the expressions that formulas share with it.

mod eval;
mod expr;
mod file;
mod lexer;
mod moves;
mod parser;
mod print;

pub(crate) use eval::Trend;
pub(crate) use expr::{Arith, Expr, Relation};
pub(crate) use file::{MoveRule, Parameters, Rules, one_heap_moves};
pub(crate) use moves::{Heaps, Visit};
