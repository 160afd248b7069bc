//! Work on the checker's automata that no proof rests on: it serves guessing, play and writing files.

mod completion;
mod periodic;
mod sampling;
mod storing;

pub(crate) use completion::completion;
pub(crate) use periodic::eventually_periodic;
pub(crate) use sampling::{Walks, samples};
pub use storing::stored;
