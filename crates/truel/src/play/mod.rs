//! Endings and questions: whose turn it is, who has won, and what each player wants.

mod alliances;
mod goal;
mod question;
mod reading;
mod ruleset;
mod turns;

pub(crate) use alliances::Alliances;
pub(crate) use goal::{Goal, Outcome};
pub(crate) use question::{Chances, Question, Value};
pub(crate) use reading::Reading;
pub use ruleset::{Notation, Ruleset};
pub use turns::Ending;
pub(crate) use turns::{Roster, Seating, Standing, State, Turn, Turns};
