//! The file format of a certificate: one JSON object, which ends with the steps.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use truel_core::base::budget::Budget;
use truel_core::base::error::{Error, Result, refuse};
use truel_core::base::players::Player;
use truel_core::play::{Ending, Turns};

/// The value of a certificate's field `format`.
pub const FORMAT: &str = "truel-certificate";
/// The version that is written. Every earlier one is still read.
pub(super) const VERSION: u64 = 2;

/// A game as a certificate stores it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected the name of a game, or a rule file as its `name` and `text`")]
pub enum StoredGame {
    /// A name from the catalogue.
    Name(String),
    RuleFile {
        name: String,
        text: String,
    },
}

/// A certificate. Its fields are its own, so that new options cannot change the format.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate<'a> {
    format: String,
    pub(super) version: u64,
    pub game: StoredGame,
    /// The game's parameters, each like `k=3`.
    pub set: Vec<String>,
    /// How many passes the players share at the start, if any. The position of each step then ends with those left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passes: Option<u64>,
    /// Heaps as text, or a graph as node-link JSON.
    pub position: serde_json::Value,
    pub players: usize,
    pub first: usize,
    pub ending: Ending,
    pub alliances: Option<String>,
    pub coalition: Option<Vec<usize>>,
    /// The names of the moves that are played before the question is asked.
    pub after: Vec<String>,
    /// The outcome that it claims, as a step writes a value.
    pub(super) claim: usize,
    /// They come last, so that they can be written as they are found. Each is parsed only when the check reaches it.
    #[serde(borrow)]
    pub(super) steps: Vec<&'a RawValue>,
}

impl<'a> Certificate<'a> {
    /// The beginning of a certificate for a position, with no parameters, question or steps yet.
    pub fn about(game: StoredGame, position: serde_json::Value, turns: Turns, first: Player) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            game,
            set: Vec::new(),
            passes: None,
            position,
            players: turns.players,
            first: first.number(),
            ending: turns.ending,
            alliances: None,
            coalition: None,
            after: Vec::new(),
            claim: 0,
            steps: Vec::new(),
        }
    }

    /// Refuses a version that this Truel does not know, which is no flaw of the certificate.
    pub fn check_version(version: u64) -> Result<()> {
        if !(1..=VERSION).contains(&version) {
            refuse!("this certificate has version {version}, but this Truel reads versions 1 to {VERSION}");
        }
        Ok(())
    }

    /// Reads a certificate, without checking its steps. A field that is missing, repeated or unknown is an error.
    pub fn read(text: &'a str, budget: &Budget) -> Result<Self> {
        // The list of where each step lies takes about as much again as the text.
        budget.afford(2 * text.len(), "the certificate")?;
        let certificate: Self = serde_json::from_str(text).map_err(|error| Error::input(error.to_string()))?;
        Self::check_version(certificate.version)?;
        if certificate.alliances.is_none() == certificate.coalition.is_none() {
            refuse!("the certificate must name either alliances or a coalition");
        }
        Ok(certificate)
    }
}
