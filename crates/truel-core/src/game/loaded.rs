//! A game with its parameters set.

use super::board::GraphGame;
use super::catalogue::{Definition, Entry};
use super::heaps::{HeapGame, WithPasses};
use super::stones::StoneGame;
use crate::base::error::{Result, printable, refuse};
use crate::base::fingerprint::Fingerprint;
use crate::base::limits;
use crate::base::setting::Setting;
use crate::base::words::counted;
use crate::lang::{Expr, Parameters, Rules};
use crate::play::Ending;
use std::sync::Arc;

/// The rules for a fixed number of heaps grow quadratically, and tables of more heaps than this are out of reach anyway.
const MOST_WRITTEN_HEAPS: usize = 40;
/// The one parameter that a game of the catalogue can have without a rule file.
const PARAMETER: &str = "k";

/// What a game is played on, with its moves.
#[derive(Clone)]
pub enum Kind {
    /// A game in which pieces are removed from a graph.
    Graph(&'static dyn GraphGame),
    /// A game in which stones move on a graph.
    Stones(&'static dyn StoneGame),
    /// A game on heaps, from a rule file.
    Rules(Arc<Rules>),
    /// Any other game on heaps.
    Heaps(Arc<dyn HeapGame>),
}

#[derive(Clone)]
pub struct Game {
    pub name: String,
    pub kind: Kind,
    pub parameters: Parameters,
    /// Stands for the rules and the parameters, so that two files of one name are two games.
    pub identity: Fingerprint,
    /// How many passes the players share at the start. If there are any, each position ends with the number that is left.
    pub passes: u64,
}

/// A game on a fixed number of heaps, for a fixed number of players.
#[derive(Clone)]
pub struct OnHeaps {
    pub game: Arc<dyn HeapGame>,
    /// The same game in the rule language, with each heap in its place, which opens it to fast tables and the prover.
    pub rules: Option<Arc<Rules>>,
}

impl OnHeaps {
    /// The rules for a proof about `count` heaps, and the condition that some heaps are a position.
    pub fn for_proof(&self, count: usize, players: usize) -> Result<Option<(Arc<Rules>, Expr)>> {
        limits::PROOF_HEAPS.check(count)?;
        if let Some(rules) = &self.rules {
            return Ok(Some((rules.clone(), Expr::TRUE)));
        }
        let written = self.game.written(count, players)?;
        Ok(written.map(|(rules, domain)| (Arc::new(rules), domain)))
    }

    /// The game with one more heap, the last, which counts the passes that are left.
    pub fn with_passes(&self) -> Self {
        // An unordered game drops and reorders its heaps in play, which a table planned from its rules could not follow.
        let tabulated_rules = if self.game.is_unordered() { None } else { self.rules.as_ref() };
        Self {
            game: Arc::new(WithPasses { game: self.game.clone(), rules: self.rules.clone() }),
            rules: tabulated_rules.map(|rules| Arc::new(rules.with_passes())),
        }
    }
}

impl Game {
    /// The game of a rule file. Those of `settings` that name one of its parameters replace their values.
    pub fn from_rules(name: &str, text: &str, settings: &Parameters) -> Result<Self> {
        let rules = Rules::parse(text, settings)?;
        Ok(Self {
            name: printable(name),
            identity: Fingerprint::of(&(text, &rules.parameters)),
            parameters: rules.parameters.clone(),
            kind: Kind::Rules(Arc::new(rules)),
            passes: 0,
        })
    }

    /// A game of the catalogue, with `settings` as in [`from_rules`](Self::from_rules).
    pub fn from_catalogue(entry: &Entry, settings: &Parameters) -> Result<Self> {
        let mut parameters = Parameters::new();
        let kind = match entry.definition {
            Definition::Rules(text) => {
                return Self::from_rules(entry.name, text, settings).map_err(|error| error.within(entry.name));
            }
            Definition::Graph(game) => Kind::Graph(game),
            Definition::Stones(game) => Kind::Stones(game),
            Definition::Heaps(make) => Kind::Heaps(make()),
            Definition::HeapsWithParameter { default, make } => {
                let value = match settings.get(PARAMETER).map(Vec::as_slice) {
                    None => default as i128,
                    Some(&[value]) if value >= 1 => value,
                    Some(_) => {
                        refuse!([Setting::Set, format!(": in {}, {PARAMETER} is one number, at least 1", entry.name)])
                    }
                };
                parameters.insert(PARAMETER.into(), vec![value]);
                Kind::Heaps(make(usize::try_from(value).unwrap_or(usize::MAX)))
            }
        };
        let identity = Fingerprint::of(&(entry.name, &parameters));
        Ok(Self { name: entry.name.into(), kind, parameters, identity, passes: 0 })
    }

    /// The game in which the players share this many passes. None may be used where there is no other move.
    pub fn with_passes(self, passes: u64) -> Result<Self> {
        if self.is_on_graphs() {
            refuse!([Setting::Passes, format!(" is for games on heaps, but {} is played on graphs", self.name)]);
        }
        limits::PASSES.check(passes)?;
        if passes == 0 {
            return Ok(self);
        }
        // The stock is part of the position, so games that start with different stocks can share what is known.
        Ok(Self { identity: Fingerprint::of(&(self.identity, "passes")), passes, ..self })
    }

    /// What the user should know about how the game's rules were read.
    pub fn warnings(&self) -> &[String] {
        match &self.kind {
            Kind::Rules(rules) => &rules.warnings,
            _ => &[],
        }
    }

    pub fn is_on_graphs(&self) -> bool {
        matches!(self.kind, Kind::Graph(_) | Kind::Stones(_))
    }

    /// Whether a move colours a free vertex.
    pub fn colours_vertices(&self) -> bool {
        matches!(self.kind, Kind::Graph(rules) if rules.colours())
    }

    /// The number of heaps, if the game fixes it. The stock of passes is not one of them.
    pub fn heaps(&self) -> Option<usize> {
        match &self.kind {
            Kind::Rules(rules) if !rules.is_each_heap => Some(rules.heaps.len()),
            _ => None,
        }
    }

    /// The ending that the game is played with unless the user names another.
    pub fn default_ending(&self) -> Ending {
        match &self.kind {
            Kind::Graph(_) | Kind::Stones(_) => Ending::Elimination,
            Kind::Rules(rules) => rules.default_ending(),
            Kind::Heaps(game) => game.default_ending(),
        }
    }

    /// The game on positions of `count` numbers. If the game has passes, the last of those is their stock.
    pub fn on_heaps(&self, count: usize, players: usize) -> Result<OnHeaps> {
        if self.passes > 0 {
            return Ok(self.without_passes_on(count - 1, players)?.with_passes());
        }
        self.without_passes_on(count, players)
    }

    fn without_passes_on(&self, count: usize, players: usize) -> Result<OnHeaps> {
        match &self.kind {
            Kind::Graph(_) | Kind::Stones(_) => {
                refuse!("{} is played on graphs, but this needs a game on heaps, such as wythoff", self.name)
            }
            Kind::Rules(rules) if rules.is_each_heap => {
                let game = rules.for_players(players);
                let is_small = count <= MOST_WRITTEN_HEAPS && limits::MOVE_RULES.allows(count * game.moves.len());
                let rules = if is_small && !game.splits() { Some(Arc::new(game.on_fixed_heaps(count))) } else { None };
                Ok(OnHeaps { game: Arc::new(game), rules })
            }
            Kind::Rules(rules) if rules.heaps.len() != count => {
                let heaps = counted(rules.heaps.len(), "heap");
                refuse!("{} has {heaps} ({}), not {count}", self.name, rules.heaps.join(", "))
            }
            Kind::Rules(rules) => {
                let rules = Arc::new(rules.for_players(players));
                Ok(OnHeaps { game: rules.clone(), rules: Some(rules) })
            }
            Kind::Heaps(game) => {
                let is_written = count <= MOST_WRITTEN_HEAPS && game.is_tabulated_from_text(count);
                let written = if is_written { game.written(count, players)? } else { None };
                Ok(OnHeaps { game: game.clone(), rules: written.map(|(rules, _)| Arc::new(rules)) })
            }
        }
    }
}
