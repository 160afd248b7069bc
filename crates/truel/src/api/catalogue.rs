//! `games`: the catalogue.

use super::Options;
use super::load::{Loaded, entry};
use crate::base::error::Result;
use crate::base::words::joined;
use crate::game::catalogue::{CATALOGUE, Definition};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;

/// A game of the catalogue. It prints as its rule file, if it has one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameInfo {
    /// The name that the verbs take.
    pub name: &'static str,
    /// `graph` or `heaps`.
    pub played_on: &'static str,
    /// The move, in a sentence.
    pub summary: &'static str,
    /// A position to try.
    pub example: &'static str,
    /// The parameters and their defaults.
    pub parameters: BTreeMap<String, String>,
    /// The rule file, if the game is one.
    pub rules: Option<&'static str>,
}

/// One game of the catalogue.
pub fn game(name: &str) -> Result<GameInfo> {
    let (entry, loaded) = (entry(name)?, Loaded::new(&name.into(), &Options::default())?);
    Ok(GameInfo {
        name: entry.name,
        played_on: if matches!(entry.definition, Definition::Graph(_)) { "graph" } else { "heaps" },
        summary: entry.summary(),
        example: entry.example,
        parameters: loaded.parameters.into_iter().map(|(name, values)| (name, joined(values, ","))).collect(),
        rules: if let Definition::Rules(text) = entry.definition { Some(text) } else { None },
    })
}

/// Every game of the catalogue.
pub fn games() -> Vec<GameInfo> {
    CATALOGUE.iter().map(|entry| game(entry.name).expect("the shipped rules are valid")).collect()
}

impl fmt::Display for GameInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(rules) = self.rules {
            return f.write_str(rules.trim_end());
        }
        let parameters: String =
            self.parameters.iter().map(|(name, value)| format!("\nParameter: {name} = {value}")).collect();
        write!(f, "{}: {}{parameters}\nTry: truel solve {} \"{}\"", self.name, self.summary, self.name, self.example)
    }
}
