//! `games`: the catalogue.

use crate::api::arguments::Arguments;
use crate::api::reply::Reply;
use crate::api::verb::{Caller, Verb};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use truel_core::base::error::Result;
use truel_core::base::setting::Setting;
use truel_core::base::words::joined;
use truel_core::game::catalogue::{CATALOGUE, Definition, entry};
use truel_core::game::{Game, Kind};

pub(super) const VERB: Verb = Verb {
    name: "games",
    about: Some("List the games, or print one's rules"),
    examples: &["truel games wythoff-bounded > mine.rules"],
    operands: &[Setting::Name],
    required: 0,
    has_budget: false,
    run,
    ..Verb::USUAL
};

fn run(arguments: &Arguments, _: &mut Caller) -> Result<Reply> {
    if let Some(name) = &arguments.name {
        return Ok(Reply::of(&game(name)?));
    }
    let games = games();
    let lines = joined(games.iter().map(|game| format!("{:24}{}", game.name, game.summary)), "\n");
    Ok(Reply::plain(serde_json::json!({"games": games}), lines))
}

/// What the positions of a game are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PlayedOn {
    /// A graph with labelled vertices.
    Graph,
    /// Heaps of counters.
    Heaps,
}

/// A game of the catalogue. It prints as its rule file, if it has one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameInfo {
    /// The name that the verbs take.
    pub name: &'static str,
    /// What its positions are.
    pub played_on: PlayedOn,
    /// The number of heaps, if the rules fix it.
    pub heaps: Option<usize>,
    /// Whether a move can split a heap.
    pub splits: bool,
    /// Whether a move colours a free vertex, where other games on graphs take a piece that the mover owns.
    pub colours: bool,
    /// The move, in a sentence.
    pub summary: &'static str,
    /// A position to try.
    pub example: &'static str,
    /// The parameters and their defaults.
    pub parameters: BTreeMap<String, String>,
    /// The rule file, if the game is one.
    pub rules: Option<&'static str>,
}

/// One game of the catalogue. An unknown name is an input error.
///
/// ```
/// assert_eq!(truel::game("wythoff-bounded")?.parameters["k"], "3");
/// # Ok::<(), truel::Error>(())
/// ```
pub fn game(name: &str) -> Result<GameInfo> {
    let entry = entry(name)?;
    let loaded = Game::from_catalogue(entry, &BTreeMap::new())?;
    Ok(GameInfo {
        name: entry.name,
        played_on: if loaded.is_on_graphs() { PlayedOn::Graph } else { PlayedOn::Heaps },
        heaps: loaded.heaps(),
        splits: matches!(&loaded.kind, Kind::Rules(rules) if rules.is_each_heap && rules.splits()),
        colours: loaded.colours_vertices(),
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
        write!(f, "{}: {}", self.name, self.summary)?;
        for (name, value) in &self.parameters {
            write!(f, "\nParameter: {name} = {value}")?;
        }
        write!(f, "\nTry: truel solve {} \"{}\"", self.name, self.example)
    }
}
