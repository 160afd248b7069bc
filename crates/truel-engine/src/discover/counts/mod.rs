//! Finds theorems about any number of heaps, as statements in counts of heaps.
//!
//! Small positions are chosen (`selection`), solved (`instance`) and kept (`table`). A few numbers that fix their values
//! are chosen (`terms`), lines in those are fitted (`candidates`, `cover`, `fitting`), and moves that reach the values are
//! picked (`tactics`). The checker runs the induction, and a position at which it fails joins the table for the next
//! guess (`values`).

mod candidates;
mod census;
mod counterexamples;
mod cover;
mod fitting;
mod gauge;
mod instance;
mod play;
mod selection;
mod settling;
mod table;
mod tactics;
mod terms;
mod values;

pub use gauge::value_on_any_heaps;
pub use play::CountedPlay;
pub(super) use settling::settle;
