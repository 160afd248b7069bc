//! Reads a theorem file of version 1 as one of the present version.

use super::{Part, Stock, StoredHeaps, TheoremFile};
use crate::io::Input;
use serde::Deserialize;
use std::collections::BTreeMap;
use truel_check::automata::{Numeration, Stored};
use truel_core::play::Ending;

/// Version 1 has one part, at most one free parameter, and no statement but a formula.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Version1 {
    format: String,
    version: u64,
    game: Input,
    family: Option<String>,
    set: Vec<String>,
    heaps: usize,
    for_all: Option<String>,
    players: usize,
    ending: Ending,
    alliances: Option<String>,
    coalition: Option<Vec<usize>>,
    #[serde(rename = "where")]
    condition: Option<String>,
    value: Option<usize>,
    formula: Option<String>,
    numeration: Numeration,
    covered: Option<String>,
    period: Option<String>,
    automata: Vec<Vec<Stored>>,
}

impl From<Version1> for TheoremFile {
    fn from(old: Version1) -> Self {
        Self {
            format: old.format,
            version: old.version,
            game: old.game,
            positions: None,
            family: old.family,
            set: old.set,
            heaps: StoredHeaps::Exactly(old.heaps),
            passes: Stock::Exactly(0),
            grundy: false,
            for_all: old.for_all.into_iter().collect(),
            players: old.players,
            ending: old.ending,
            alliances: old.alliances,
            coalition: old.coalition,
            condition: old.condition,
            value: old.value,
            formula: old.formula,
            cases: None,
            simple_cases: None,
            conditions: BTreeMap::new(),
            strategy: None,
            threshold: None,
            numeration: Some(old.numeration),
            counts: None,
            parts: vec![Part { covered: old.covered, period: old.period, automata: old.automata }],
        }
    }
}
