//! Writes values as an author would: a few lines, each true by itself, and a best move for each region.
//!
//! Lines are learnt from samples and put to a teacher, whose counterexamples are the next samples. Nothing here is
//! trusted: the checker decides the finished statement again.

mod cheapest;
mod column;
mod cover;
mod examples;
mod features;
mod from_automata;
mod from_table;
mod growth;
mod learner;
mod moves;
mod parts;
mod patience;
mod referee;
mod results;
mod sample;
mod sampler;
mod slopes;
mod strategy;
mod unbounded_terms;
mod vocabulary;

pub use from_table::{Wording, fit};
pub use parts::{simplified, statement, strategy_in_parts};
pub use patience::Effort;
pub use sample::Sample;
pub use vocabulary::Vocabulary;
