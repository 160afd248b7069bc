//! From a family of positions as it is written to its members.

use super::options::Options;
use super::position::LABEL_ATTRIBUTE;
use super::report::Assumed;
use crate::io::{Draft, inline, labels};
use truel_core::base::budget::Budget;
use truel_core::base::error::{Result, quoted, refuse};
use truel_core::base::setting::Setting;
use truel_core::game::Game;
use truel_core::game::family::Family;
use truel_engine::session::Setup;
use truel_engine::session::family::{LabelSource, Labeller, Members};

impl Options {
    /// The family that a table or a theorem is about, or `None` if it is about heaps.
    pub(super) fn family_text(&self) -> Result<Option<&str>> {
        if self.family.is_none() && self.labels.is_some() {
            refuse!([Setting::Labels, " is for a family of positions on graphs; heaps take none"]);
        }
        Ok(self.family.as_deref())
    }
}

/// A family that fits its game and its players.
pub(super) struct CheckedFamily {
    pub family: Family,
    pub setup: Setup,
    /// What an answer about its members assumes.
    pub assumed: Assumed,
}

/// Reads the family `text`, and says what an answer about its members assumes.
pub(super) fn read_members(game: Game, text: &str, options: &Options, budget: &Budget) -> Result<(Members, Assumed)> {
    let checked = read_family(&game, text, options)?;
    Ok((checked.members(game, budget)?, checked.assumed))
}

pub(super) fn read_family(game: &Game, text: &str, options: &Options) -> Result<CheckedFamily> {
    if !game.is_on_graphs() {
        refuse!("{} is played on heaps, so it takes no family of graphs", game.name);
    }
    options.check_digits_are_apart(text)?;
    let family = inline::read_family(text).map_err(|error| error.within("the family"))?;
    if family.letters().is_empty() {
        refuse!("{} is one position; a family has a letter for a count, like 1(a*2, b*3) or path:a", quoted(text));
    }

    let highest_label = match &options.labels {
        Some(pattern) => labels::highest_in_pattern(pattern).map_err(|error| error.within(Setting::Labels))?,
        None => family.highest_player(),
    };
    let setup = options.set_up(game, highest_label)?;
    let players = setup.turns.players;
    if highest_label > players {
        refuse!("the family has a label with player {highest_label}, but there are only {players} players");
    }

    let pattern = options.labels.clone();
    let mut assumed = Assumed { family: Some(text.into()), labels: pattern.clone(), ..Assumed::of_game(game, &setup) };
    assumed.warnings.extend(pattern.as_deref().and_then(labels::pattern_warning));
    Ok(CheckedFamily { family, setup, assumed })
}

impl CheckedFamily {
    /// Its members, for the solvers.
    pub fn members(&self, game: Game, budget: &Budget) -> Result<Members> {
        let pattern = self.assumed.labels.clone();
        let source = if pattern.is_some() { LabelSource::Pattern } else { LabelSource::Family };
        let labeller: Labeller =
            Box::new(move |member, game| Draft::of(member)?.for_game(game).finish(pattern.as_deref(), LABEL_ATTRIBUTE));
        Members::new(game, self.family.clone(), self.setup.clone(), source, labeller, budget)
    }
}
