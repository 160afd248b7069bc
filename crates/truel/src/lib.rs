//! An exact solver for combinatorial games with any number of players.
//!
//! Each verb of the `truel` command is a function here. It takes [`Input`]s, [`Options`] and a [`Budget`],
//! and gives an answer that prints for people with `Display` and serialises as the command's JSON.
//!
//! ```
//! use truel::{Budget, Options};
//!
//! let (options, budget) = (Options::default(), Budget::default());
//! let solution = truel::solve(&"wythoff".into(), &"3,5".into(), &options, &budget)?;
//! assert_eq!(solution.valuation.winner, Some(2));
//!
//! let path = truel::classify(&"cutthroat".into(), &"1-2-3-1".into(), &options, &budget)?;
//! assert!(path.queer);
//! # Ok::<(), truel::Error>(())
//! ```
//!
//! To solve a game of your own, implement [`Ruleset`] and [`Notation`] and see [`custom`].

mod board;
mod budget;
mod certificate;
mod draw;
mod error;
mod fingerprint;
mod formats;
mod games;
mod graph;
mod heaps;
mod limits;
mod play;
mod players;
mod prove;
mod qbf;
mod request;
mod rules;
mod ruleset;
mod search;
mod solver;
mod survey;
mod table;
#[cfg(test)]
mod tests;
mod tex;
mod words;

pub use budget::{Budget, Progress};
pub use error::{Error, ErrorKind, Result};
pub use fingerprint::Fingerprint;
pub use play::Ending;
pub use players::Player;
pub use request::*;
pub use ruleset::{Notation, Ruleset};
pub use survey::{Keep, Survey, SurveySummary, SurveyWins, merge_surveys, survey};

/// Truel's version, which every answer repeats.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
