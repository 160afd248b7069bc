//! What everything else uses: errors, limits, budgets, players and words.

pub(crate) mod budget;
pub(crate) mod error;
pub(crate) mod fingerprint;
pub(crate) mod limits;
pub(crate) mod message;
pub(crate) mod players;
pub(crate) mod setting;
pub(crate) mod surd;
pub(crate) mod tex;
pub(crate) mod words;
