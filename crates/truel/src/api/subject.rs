//! From text to a checked game and position.

use super::arguments::Arguments;
use super::framing::Framing;
use super::report::Assumed;
use crate::base::budget::Budget;
use crate::base::error::{Result, quoted, refuse, suggestion};
use crate::base::setting::Setting;
use crate::game::catalogue::entry;
use crate::game::{Game, Kind};
use crate::io::{self, Input, numbers};
use crate::play::Ending;
use crate::session::{Job, Problem, Session, Setup, Start};

pub(super) const OPERANDS: &[Setting] = &[Setting::Game, Setting::Position];
pub(super) const PLACING: &[Setting] = &[Setting::Labels, Setting::LabelAttr, Setting::After];

pub(super) fn load(game: &Input, framing: &Framing) -> Result<Game> {
    load_all([game], framing).map(|[game]| game)
}

/// Each parameter's value goes to every game that has it, and at least one must.
pub(super) fn load_all<const N: usize>(games: [&Input; N], framing: &Framing) -> Result<[Game; N]> {
    let settings = numbers::settings(&framing.set)?;
    let one = |game: &&Input| match game {
        Input::File { name, .. } => game.parse(|text| Game::from_rules(name, text, &settings)),
        Input::Text(name) => Game::from_catalogue(entry(name)?, &settings),
    };
    let loaded: Vec<Game> = games.iter().map(one).collect::<Result<_>>()?;
    let known: Vec<&str> = loaded.iter().flat_map(|game| game.parameters.keys()).map(String::as_str).collect();
    if let Some(stray) = settings.keys().find(|name| !known.contains(&name.as_str())) {
        let has = if known.is_empty() { "none".into() } else { known.join(", ") };
        let hint = suggestion(stray, known);
        refuse!([Setting::Set, format!(": there is no parameter {} (this game has: {has}){hint}", quoted(stray))]);
    }
    Ok(loaded.try_into().unwrap_or_else(|_| unreachable!("one for each game")))
}

/// The setup with the game's defaults. `highest` is the highest player in a label.
pub(super) fn set_up(game: &Game, highest: usize, framing: &Framing) -> Result<Setup> {
    match game.kind {
        Kind::Graph(rules) => framing.set_up(highest.max(if rules.colours() { 3 } else { 2 }), Ending::Elimination),
        _ => framing.set_up(3, Ending::Misere),
    }
}

/// How a position is read, and the moves that are played from it.
#[derive(Clone, Default)]
pub(super) struct Placing {
    pub labels: Option<String>,
    pub label_attr: Option<String>,
    pub after: Vec<String>,
}

impl Placing {
    pub fn read(arguments: &Arguments) -> Result<Self> {
        let (labels, label_attr) = (arguments.get(Setting::Labels)?, arguments.get(Setting::LabelAttr)?);
        Ok(Self { labels, label_attr, after: arguments.or_default(Setting::After)? })
    }

    /// The position, and what the user should know about how it was read.
    pub fn start(&self, game: &Game, position: &Input) -> Result<(Start, Vec<String>)> {
        if !matches!(game.kind, Kind::Graph(_)) {
            if self.labels.is_some() || self.label_attr.is_some() {
                refuse!("{} is played on heaps, which take no labels", game.name);
            }
            return Ok((Start::Heaps(position.parse(numbers::heaps)?), Vec::new()));
        }
        let attribute = self.label_attr.as_deref().unwrap_or("players");
        position.parse(|text| {
            let mut draft = match position {
                Input::File { name, .. } => io::read_graph(name, text, attribute)?,
                Input::Text(_) => io::read_typed(text).map_err(|error| error.within("the position"))?,
            };
            let warnings = std::mem::take(&mut draft.warnings);
            Ok((Start::Graph(draft.finish(self.labels.as_deref(), attribute)?), warnings))
        })
    }

    pub fn problem<'a>(&'a self, game: &'a Game, start: Start, framing: &Framing) -> Result<Problem<'a>> {
        let highest = if let Start::Graph(graph) = &start { graph.highest_player() } else { 0 };
        Problem::new(game, start, set_up(game, highest, framing)?, &self.after)
    }
}

/// What a verb about one position is given.
pub(super) struct Subject {
    pub game: Input,
    pub position: Input,
    pub placing: Placing,
    pub framing: Framing,
}

impl Subject {
    pub fn read(arguments: &Arguments) -> Result<Self> {
        Ok(Self {
            game: arguments.needed(Setting::Game)?,
            position: arguments.needed(Setting::Position)?,
            placing: Placing::read(arguments)?,
            framing: Framing::read(arguments)?,
        })
    }

    /// Gives `work` the checked problem and what it assumes, which an unknown answer then repeats.
    pub fn with_problem<T>(&self, work: impl FnOnce(&Problem, &Assumed) -> Result<T>) -> Result<T> {
        let game = load(&self.game, &self.framing)?;
        let (start, warnings) = self.placing.start(&game, &self.position)?;
        let problem = self.placing.problem(&game, start, &self.framing)?;
        let assumed = Assumed { warnings, ..Assumed::of_problem(&problem) };
        work(&problem, &assumed).map_err(|error| error.knowing(&assumed))
    }

    pub fn run<J: Job>(&self, budget: &Budget, job: impl FnOnce(Assumed) -> J) -> Result<J::Output> {
        self.with_problem(|problem, assumed| Session::new(budget).run(problem, &mut job(assumed.clone()), budget))
    }
}
