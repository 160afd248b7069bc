//! The rule language: heap games in a few lines, and the expressions that formulas share with it.
//!
//! Text becomes tokens (`lexer`, `tokens`), then expressions (`parser`, with `names` and `functions`), and a whole
//! file becomes [`Rules`] (`file`). `eval` and `exact` say what an expression means, and `moves` what a move line
//! means. The other files turn rules into equivalent rules.

pub mod analysis;
mod bands;
mod each_heap;
mod eval;
mod exact;
mod expr;
mod file;
mod functions;
mod lexer;
mod moves;
mod names;
mod parameter;
mod parser;
mod passes;
mod print;
mod rules;
mod run;
mod slips;
mod statistics;
mod tokens;

pub use eval::{BY_ZERO, Trend};
pub use expr::{Arith, Expr, Relation, Statistic, Symbol};
pub(crate) use moves::Order;
pub use moves::{MoveRule, Termination};
pub use names::{Parameters, heap_names};
pub use parser::Sort;
pub use rules::Rules;
pub(crate) use run::{HEAP_BOUND, PerHeap};
pub use run::{Heaps, Run, Visit, VisitRun};
