//! Surveys: many solves in a fixed order, written one to a line, resumable and divisible into shards.

mod items;
mod lines;
mod log;
mod merge;
mod reader;
mod run;
mod totals;

pub use merge::merge_surveys;
pub use run::survey;
pub use totals::{SurveySummary, SurveyWins};

use crate::api::Input;
use serde::{Deserialize, Serialize};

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
