//! The lines of a results file: a header, results in order, and a summary, each one object of JSON.

use super::SurveySummary;
use super::totals::Totals;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(super) const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Versioned<T> {
    pub version: u32,
    #[serde(flatten)]
    pub line: T,
}

#[derive(Serialize, Deserialize, PartialEq)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Line {
    Survey {
        survey: Value,
        shard: (u64, u64),
    },
    Result(Record),
    /// Everything before the position `next` is done.
    Progress {
        next: u64,
        totals: Totals,
    },
    Summary(Totals),
}

/// One result. Fields that the question does not give are left out.
#[derive(Serialize, Deserialize, Default, PartialEq)]
#[serde(default)]
pub(super) struct Record {
    pub index: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub graph: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub labels: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
    pub players: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub set: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alliances: Option<String>,
    #[serde(flatten)]
    pub answer: serde_json::Map<String, Value>,
}

impl Record {
    /// What this result adds to the summary, if it is kept.
    pub fn totals(&self) -> Totals {
        let is = |field: &str, wanted: Value| u64::from(self.answer.get(field) == Some(&wanted));
        let by_player = |field: &str| {
            (1..=self.players)
                .filter(|_| self.answer.contains_key(field))
                .map(|player| is(field, player.into()))
                .collect()
        };
        Totals::of(
            self.players,
            SurveySummary {
                positions: 1,
                forced_wins: by_player("forced_winner"),
                queer: is("queer", true.into()),
                wins: by_player("winner"),
                coalition_wins: is("wins", true.into()),
                same: is("same", true.into()),
                unknown: u64::from(self.answer.contains_key("reason")),
                kept: 1,
                by_players: Vec::new(),
            },
        )
    }
}

impl Line {
    pub fn text(&self) -> String {
        serde_json::to_string(&Versioned { version: VERSION, line: self }).expect("a line is plain data") + "\n"
    }
}
