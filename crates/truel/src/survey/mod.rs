//! Surveys: many solves in a fixed order, written one to a line, resumable and divisible into shards.

mod items;
mod log;
mod run;

pub use log::merge_surveys;
pub use run::survey;

use crate::request::Input;
use crate::words::joined;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::PathBuf;

/// Which results a survey writes. All count in its summary, and unknown ones are always written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Keep {
    /// Every result.
    #[default]
    All,
    /// Positions with no forced winner.
    Queer,
    /// Positions with a forced winner.
    Forced,
    /// Tables that equal the other game's.
    Same,
    /// Tables that differ from the other game's.
    Different,
}

/// What a survey sweeps. Give one of `graphs`, `positions` and `to`, starting from `Survey::default()`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Survey {
    /// A file of graph6 or sparse6 lines, or `-`. Unless the options give labels, each graph is tried with
    /// every way of giving each vertex to one player.
    pub graphs: Option<PathBuf>,
    /// Single positions.
    pub positions: Vec<Input>,
    /// Tables up to these heaps.
    pub to: Option<String>,
    /// A game to compare each table with.
    pub compare: Option<Input>,
    /// Ranges such as `players=3..6` and `k=1..5`, inclusive.
    pub sweep: Vec<String>,
    /// Whether to sweep every alliance matrix.
    pub all_alliances: bool,
    /// Which results to write.
    pub keep: Keep,
    /// `(i, k)` takes every k-th position, from the i-th; i counts from 1.
    pub shard: Option<(u64, u64)>,
    /// Seconds after which one position is recorded as unknown.
    pub position_time_limit: Option<f64>,
}

/// The totals of a survey.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SurveySummary {
    /// How many positions or tables were tried.
    pub positions: u64,
    /// Of those classified, how many each player can force a win in.
    pub forced_wins: Vec<u64>,
    /// How many are queer.
    pub queer: u64,
    /// Of those solved under alliances, how many each player wins.
    pub wins: Vec<u64>,
    /// Of those solved for a coalition, how many it wins.
    pub coalition_wins: u64,
    /// Of the tables compared, how many equal the other game's.
    pub same: u64,
    /// How many ran out of budget.
    pub unknown: u64,
    /// How many results were written.
    pub kept: u64,
}

impl SurveySummary {
    fn add(&mut self, other: &Self) {
        for (own, theirs) in [(&mut self.forced_wins, &other.forced_wins), (&mut self.wins, &other.wins)] {
            own.resize(own.len().max(theirs.len()), 0);
            own.iter_mut().zip(theirs).for_each(|(own, theirs)| *own += theirs);
        }
        self.positions += other.positions;
        self.queer += other.queer;
        self.coalition_wins += other.coalition_wins;
        self.same += other.same;
        self.unknown += other.unknown;
        self.kept += other.kept;
    }
}

impl fmt::Display for SurveySummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tried {}, kept {}", self.positions, self.kept)?;
        for (title, counts) in [("Forced wins", &self.forced_wins), ("Wins", &self.wins)]
            .into_iter()
            .filter(|(_, counts)| !counts.is_empty())
        {
            write!(f, "\n{title} by player: {}", joined(counts, ", "))?;
        }
        let totals = [
            ("Queer", self.queer),
            ("Won by the coalition", self.coalition_wins),
            ("Same table", self.same),
            ("Unknown", self.unknown),
        ];
        totals.iter().filter(|(_, count)| *count > 0).try_for_each(|(title, count)| write!(f, "\n{title}: {count}"))
    }
}
