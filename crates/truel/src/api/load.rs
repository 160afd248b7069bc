//! From inputs to a checked game and position.

use super::options::Setup;
use super::{Assumed, Input, Options};
use crate::base::error::{Error, ErrorKind, Result, printable, quoted, refuse, suggestion};
use crate::base::limits;
use crate::base::words::{counted, joined};
use crate::game::board::GraphGame;
use crate::game::catalogue::{CATALOGUE, Definition, Entry};
use crate::game::graph::Graph;
use crate::game::heaps::{HeapGame, Heaps};
use crate::io::{self, numbers};
use crate::lang::{Parameters, Rules};
use crate::play::Ending;
use dashu_int::UBig;
use std::borrow::Cow;

pub(crate) enum Kind {
    Graph(&'static dyn GraphGame),
    Rules(Rules),
    Heaps(Box<dyn HeapGame>),
}

/// A game with its parameters set.
pub(crate) struct Loaded {
    pub name: String,
    pub kind: Kind,
    pub parameters: Parameters,
}

pub(crate) fn entry(name: &str) -> Result<&'static Entry> {
    match CATALOGUE.iter().find(|entry| entry.name == name) {
        Some(entry) => Ok(entry),
        None => refuse!(
            "there is no game {} (`truel games` lists them; a rule file's name ends in .rules){}",
            quoted(name),
            suggestion(name, CATALOGUE.iter().map(|entry| entry.name))
        ),
    }
}

impl Loaded {
    pub fn new(game: &Input, options: &Options) -> Result<Self> {
        Self::all([game], options).map(|[loaded]| loaded)
    }

    /// Each setting goes to every game that has the parameter, and at least one must.
    pub fn all<const N: usize>(games: [&Input; N], options: &Options) -> Result<[Self; N]> {
        let settings = numbers::settings(&options.set)?;
        let loaded: Vec<Self> = games.iter().map(|game| Self::with_settings(game, &settings)).collect::<Result<_>>()?;
        let known: Vec<&str> = loaded.iter().flat_map(|game| game.parameters.keys()).map(String::as_str).collect();
        if let Some(stray) = settings.keys().find(|name| !known.contains(&name.as_str())) {
            let has = if known.is_empty() { "none".into() } else { known.join(", ") };
            refuse!(
                "--set: there is no parameter {} (this game has: {has}){}",
                quoted(stray),
                suggestion(stray, known)
            );
        }
        Ok(loaded.try_into().unwrap_or_else(|_| unreachable!("one for each game")))
    }

    fn with_settings(game: &Input, settings: &Parameters) -> Result<Self> {
        let from_rules = |name: &str, rules: Rules| Self {
            name: printable(name),
            parameters: rules.parameters.clone(),
            kind: Kind::Rules(rules),
        };
        let entry = match game {
            Input::File { name, .. } => return Ok(from_rules(name, game.parse(|text| Rules::parse(text, settings))?)),
            Input::Text(name) => entry(name)?,
        };
        let mut parameters = Parameters::new();
        let kind = match entry.definition {
            Definition::Rules(text) => {
                return Ok(from_rules(
                    entry.name,
                    Rules::parse(text, settings).map_err(|error| error.within(entry.name))?,
                ));
            }
            Definition::Graph(game) => Kind::Graph(game),
            Definition::Heaps(None, make) => Kind::Heaps(make(0)),
            Definition::Heaps(Some(default), make) => {
                match settings.get("k").map_or(&[default as i128][..], Vec::as_slice) {
                    &[k] if k >= 1 => {
                        parameters.insert("k".into(), vec![k]);
                        Kind::Heaps(make(k as usize))
                    }
                    _ => refuse!("--set: in {}, k is one number, at least 1", entry.name),
                }
            }
        };
        Ok(Self { name: entry.name.into(), kind, parameters })
    }

    pub fn assumed(&self, setup: &Setup, method: &str) -> Assumed {
        let parameters = self.parameters.iter().map(|(name, values)| (name.clone(), joined(values, ","))).collect();
        Assumed { parameters, ..setup.assumed(&self.name, method) }
    }

    /// The game on this many heaps, and its rules in the rule language if it has any.
    pub fn on_heaps(&self, count: usize) -> Result<(&dyn HeapGame, Option<Cow<'_, Rules>>)> {
        match &self.kind {
            Kind::Graph(_) => {
                refuse!("{} is played on graphs, but this needs a game on heaps, such as wythoff", self.name)
            }
            Kind::Rules(rules) if rules.heaps.len() != count => {
                refuse!(
                    "{} has {} ({}), not {count}",
                    self.name,
                    counted(rules.heaps.len(), "heap"),
                    rules.heaps.join(", ")
                )
            }
            Kind::Rules(rules) => Ok((rules, Some(Cow::Borrowed(rules)))),
            Kind::Heaps(game) => {
                // Rules for many heaps grow quadratically, and such tables are out of reach anyway.
                let text = (count <= 40).then(|| game.rule_text(count)).flatten();
                Ok((&**game, text.map(|text| Rules::parse(&text, &Parameters::new())).transpose()?.map(Cow::Owned)))
            }
        }
    }

    /// How many heaps a proof is about.
    pub fn heap_count(&self, options: &Options) -> Result<usize> {
        match (&self.kind, options.heaps) {
            (Kind::Heaps(_), None | Some(0)) => {
                refuse!("{} takes any number of heaps; say how many with --heaps", self.name)
            }
            (Kind::Rules(rules), None) => Ok(rules.heaps.len()),
            (_, count) => limits::PROOF_HEAPS.check(count.unwrap_or(0)).map(|()| count.unwrap_or(0)),
        }
    }
}

#[derive(Clone)]
pub(crate) enum Start {
    Graph(Graph),
    Heaps(Vec<UBig>),
}

/// The heaps as machine words, if they fit with room to spare.
pub(crate) fn small_heaps(heaps: &[UBig]) -> Result<Heaps> {
    let small = heaps.iter().map(|heap| u64::try_from(heap).ok().filter(|heap| heap >> 60 == 0)).collect::<Option<_>>();
    small.ok_or_else(|| Error::new(ErrorKind::Undecided, "these heaps are too large to search or tabulate"))
}

/// A game, a position and a question that fit each other.
pub(crate) struct Problem<'a> {
    pub game: &'a Loaded,
    pub start: Start,
    pub setup: Setup,
    pub after: &'a [String],
    pub warnings: Vec<String>,
}

impl<'a> Problem<'a> {
    pub fn read(game: &'a Loaded, position: &Input, options: &'a Options) -> Result<Self> {
        if !matches!(game.kind, Kind::Graph(_)) {
            if options.labels.is_some() || options.label_attr.is_some() {
                refuse!("{} is played on heaps, which take no labels", game.name);
            }
            return Self::new(game, Start::Heaps(position.parse(numbers::heaps)?), options);
        }
        let attribute = options.label_attr.as_deref().unwrap_or("players");
        let (graph, warnings) = position.parse(|text| {
            let mut draft = match position {
                Input::File { name, .. } => io::read_graph(name, text, attribute)?,
                Input::Text(_) => io::read_typed(text).map_err(|error| error.within("the position"))?,
            };
            let warnings = std::mem::take(&mut draft.warnings);
            Ok((draft.finish(options.labels.as_deref(), attribute)?, warnings))
        })?;
        Ok(Self { warnings, ..Self::new(game, Start::Graph(graph), options)? })
    }

    pub fn new(game: &'a Loaded, start: Start, options: &'a Options) -> Result<Self> {
        let setup = match (&game.kind, &start) {
            (Kind::Graph(rules), Start::Graph(graph)) => {
                let highest = graph.highest_player();
                let setup = options.set_up(highest.max(if rules.colours() { 3 } else { 2 }), Ending::Elimination)?;
                if highest > setup.turns.players {
                    refuse!(
                        "the position has a label with player {highest}, but there are only {} players",
                        setup.turns.players
                    );
                }
                if setup.by_shape {
                    refuse!("--random-over shapes is for games on heaps; on a graph every vertex counts");
                }
                setup
            }
            (_, Start::Graph(_)) => refuse!("{} is played on heaps, not on graphs", game.name),
            (_, Start::Heaps(heaps)) => {
                let (rules, _) = game.on_heaps(heaps.len())?;
                if let Some(reason) = small_heaps(heaps).ok().and_then(|heaps| rules.misfit(&heaps)) {
                    refuse!("{} is no position: {reason}", joined(heaps, ","));
                }
                options.set_up(3, Ending::Misere)?
            }
        };
        Ok(Self { game, start, setup, after: &options.after, warnings: Vec::new() })
    }

    pub fn assumed(&self, method: &str) -> Assumed {
        let graph = if let Start::Graph(graph) = &self.start { Some(graph) } else { None };
        Assumed {
            vertices: graph.map(Graph::len),
            edges: graph.map(|graph| graph.edges().count()),
            after: self.after.to_vec(),
            warnings: self.warnings.clone(),
            ..self.game.assumed(&self.setup, method)
        }
    }
}
