//! Finds theorems about heap games. Everything here may be wrong: only the checker makes a theorem.
//!
//! The game value is guessed from a table, as an automaton that reads the heaps' digits (`guess`, `attempts`), until the
//! induction confirms a guess. The proved automaton then teaches a statement and a strategy (`statement`).

mod attempts;
mod chances;
mod claims;
mod comparison;
mod counts;
mod discovery;
mod distances;
mod explanation;
mod extras;
mod faults;
mod general;
mod guess;
mod heap_words;
mod hints;
mod observe;
mod octal;
mod outcome;
mod perfect_play;
mod quotients;
mod reader;
mod relations;
mod settling;
mod special_cases;
mod statement;
mod thresholds;
mod unbounded;
mod values;

pub(crate) use chances::ChancePlay;
pub use chances::{ChanceOutcome, Refutation, settle_chances};
pub use comparison::compare;
pub use counts::{CountedPlay, value_on_any_heaps};
pub use explanation::{Advice, Positions, Region, Share, Step, explain};
pub use guess::eventual_period;
pub use observe::MemberValues;
pub use octal::octal_period;
pub use outcome::{Finding, Instance, Outcome};
pub use perfect_play::PerfectPlay;
pub use settling::settle;
