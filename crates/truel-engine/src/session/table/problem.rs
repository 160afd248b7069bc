//! A table that is asked for, with the method that the planner chose for it.

use super::row::fit_bytes;
use crate::session::family::Members;
use crate::session::grundy::rules_for_period;
use crate::session::planner::{self, Quantity, TableMethod};
use crate::session::problem::Setup;
use std::sync::Arc;
use truel_core::base::budget::Budget;
use truel_core::base::error::{Result, refuse};
use truel_core::base::limits;
use truel_core::base::setting::Setting;
use truel_core::base::words::counted;
use truel_core::game::heaps::{Heaps, cells_up_to};
use truel_core::game::{Game, OnHeaps};
use truel_core::lang::{Rules, heap_names};
use truel_core::play::Reading;
use truel_solve::table::{ChanceTable, Tabulation};

/// A game, a question, and the greatest position of a table.
pub struct TableProblem {
    pub(super) positions: Positions,
    pub to: Heaps,
    pub setup: Setup,
    pub quantity: Quantity,
    pub(super) budget: Budget,
}

/// What the cells stand for.
pub(super) enum Positions {
    Heaps {
        on_heaps: OnHeaps,
        method: TableMethod,
        rules_for_period: Option<Arc<Rules>>,
    },
    Members(Box<Members>),
    /// The cells of this table, whose last heap is the passes, at which all the passes are left.
    WithPasses(Box<TableProblem>),
}

impl Quantity {
    /// What the setup's question puts into the cells.
    fn of_question(setup: &Setup, is_partizan: bool) -> Self {
        setup.reading(is_partizan).map_or(Self::Chances, Self::Reading)
    }

    /// How many values a cell can have, or `None` with random players.
    pub fn values(&self) -> Option<usize> {
        match self {
            Self::Reading(reading) => Some(reading.values()),
            Self::GrundyValues => Some(limits::NIMBER.most as usize + 1),
            Self::Chances => None,
        }
    }
}

impl TableProblem {
    /// A table of a game on heaps. It holds `quantity`, or with `None` the answers to the setup's question.
    pub fn of_heaps(game: &Game, to: Heaps, setup: Setup, quantity: Option<Quantity>, budget: &Budget) -> Result<Self> {
        if game.passes == 0 {
            return Self::of_positions(game, to, setup, quantity, budget);
        }
        let mut corner = to.clone();
        corner.push(game.passes);
        limits::TABLE_CELLS.check(cells_up_to(&corner)).map_err(|error| error.noting("each pass adds a table"))?;
        let whole = Self::of_positions(game, corner, setup.clone(), quantity, budget)?;
        let quantity = whole.quantity.clone();
        Ok(Self { positions: Positions::WithPasses(Box::new(whole)), to, setup, quantity, budget: budget.clone() })
    }

    /// The same, where `to` is a whole position of the game, with its passes if it has any.
    fn of_positions(game: &Game, to: Heaps, setup: Setup, quantity: Option<Quantity>, budget: &Budget) -> Result<Self> {
        let on_heaps = game.on_heaps(to.len(), setup.turns.players)?;
        let quantity = quantity.unwrap_or_else(|| Quantity::of_question(&setup, on_heaps.game.is_partizan()));
        if matches!(quantity, Quantity::GrundyValues) && on_heaps.game.is_partizan() {
            return refuse_partizan();
        }
        let method = planner::table_method(&on_heaps, &to, &setup, &quantity, budget)?;
        let positions = Positions::Heaps { on_heaps, method, rules_for_period: rules_for_period(game) };
        Ok(Self { positions, to, setup, quantity, budget: budget.clone() })
    }

    /// The same for the members of a family, with a number in `to` for each of its letters.
    pub fn of_family(members: Members, to: Heaps, quantity: Option<Quantity>, budget: &Budget) -> Result<Self> {
        if to.len() != members.letters.len() {
            let letters = members.names().join(", ");
            refuse!([
                Setting::To,
                format!(" needs a number for each of the family's letters ({letters}), but has {}", to.len())
            ]);
        }
        let setup = members.setup.clone();
        let quantity = quantity.unwrap_or_else(|| Quantity::of_question(&setup, true));
        Ok(Self { positions: Positions::Members(Box::new(members)), to, setup, quantity, budget: budget.clone() })
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// How many cells a row has.
    pub fn width(&self) -> usize {
        self.to[self.to.len() - 1] as usize + 1
    }

    /// Whether the rows hold bytes. If not, they hold words or chances.
    pub fn has_byte_rows(&self) -> bool {
        self.quantity.values().is_some_and(fit_bytes)
    }

    /// The names of the table's axes.
    pub fn heap_names(&self) -> Vec<String> {
        match &self.positions {
            Positions::Members(members) => members.names(),
            Positions::WithPasses(whole) => whole.heap_names()[..self.to.len()].to_vec(),
            Positions::Heaps { on_heaps, .. } => match &on_heaps.rules {
                Some(rules) => rules.heaps.clone(),
                None => heap_names(self.to.len() - usize::from(on_heaps.game.has_passes())),
            },
        }
    }

    /// The name of the method, and lines that say how it works and why it was chosen.
    pub fn plan(&self) -> Result<(&'static str, Vec<String>)> {
        const BY_GRUNDY_VALUES: &str = "the least value that no option has, adding up independent parts";
        const BY_NIM_SUMS: &str =
            "the Nim sum of the Grundy values of single heaps, from their period if one is proved";
        let one_line = |method, line: &str| Ok((method, vec![line.into()]));
        match &self.positions {
            Positions::WithPasses(whole) => whole.plan(),
            Positions::Members(_) if matches!(self.quantity, Quantity::GrundyValues) => {
                one_line("grundy-values", BY_GRUNDY_VALUES)
            }
            Positions::Members(members) => match &members.counters {
                Some(counters) => {
                    one_line("counters", &format!("as a game on {}", counted(counters.start.len(), "counter")))
                }
                None => one_line(
                    "search",
                    "each member is searched, with one memo for all, since it is not played on counters",
                ),
            },
            Positions::Heaps { on_heaps, method, .. } => match method {
                TableMethod::Kernel | TableMethod::Readings => {
                    Tabulation::new(on_heaps, self.setup.turns, &self.reading().goals()[0], &self.budget)
                        .description(&self.to)
                }
                TableMethod::NimSums(_) => one_line("grundy-values", BY_NIM_SUMS),
                TableMethod::Forms => one_line("grundy-values", BY_GRUNDY_VALUES),
                TableMethod::ChancesAlongRays => {
                    one_line(ChanceTable::METHOD, "constant work, as sums and best options along rays")
                }
                TableMethod::ChancesByDefinition => {
                    one_line("exhaustive", "plain enumeration, because random players need every move")
                }
            },
        }
    }

    pub(super) fn reading(&self) -> &Reading {
        match &self.quantity {
            Quantity::Reading(reading) => reading,
            _ => unreachable!("the method is for game values"),
        }
    }
}

pub(super) fn refuse_partizan<T>() -> Result<T> {
    refuse!([Setting::Grundy, " is for impartial games, in which both players have the same moves"])
}
