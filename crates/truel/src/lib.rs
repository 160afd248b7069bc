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

mod api;
mod automata;
mod base;
mod game;
mod io;
mod lang;
mod play;
mod proof;
mod prove;
mod render;
mod session;
mod solve;
#[cfg(test)]
mod tests;

mod values;

pub use api::*;
pub use base::budget::{Budget, Progress};
pub use base::error::{Error, ErrorKind, Result};
pub use base::fingerprint::Fingerprint;
pub use base::players::Player;
pub use base::setting::Setting;
pub use io::{Format, Input};
pub use play::{Ending, Notation, Ruleset};
pub use session::Method;

/// Truel's version, which every answer repeats.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
