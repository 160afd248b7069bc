//! A table that is planned but not yet computed, and the ways of going through its rows.

use super::summary::TableSummary;
use crate::api::load::load_pair_for_tables;
use crate::api::members::read_members;
use crate::api::options::Options;
use crate::api::report::{Assumed, Cells, QuestionKind};
use crate::io::{Input, numbers};
use crate::render::{Colour, NEUTRAL, player_colour};
use truel_core::base::budget::{Budget, reserved};
use truel_core::base::error::{Result, refuse};
use truel_core::base::limits;
use truel_core::base::players::Player;
use truel_core::base::setting::Setting;
use truel_core::game::Game;
use truel_core::game::heaps::{Heaps, cells_up_to, small_heaps};
use truel_core::play::Chances;
use truel_engine::session::table::{KeptCells, KeptTable, Quantity, Row, RowDetail, Rows, TableProblem};

/// What one heap of a listed position takes, since the list is held again as JSON and as text.
const BYTES_FOR_A_LISTED_HEAP: usize = 256;

/// A checked request for a table. Nothing is computed until a method asks, and rows stream to the output.
///
/// ```
/// let table = truel::Table::new(&"wythoff".into(), "9,9", &Default::default(), &Default::default())?;
/// assert_eq!(table.summary()?.counts, Some(vec![42, 56, 2]));
/// # Ok::<(), truel::Error>(())
/// ```
pub struct Table {
    pub(super) problem: TableProblem,
    pub(super) assumed: Assumed,
    pub(super) heap_names: Vec<String>,
    pub(super) plan: Vec<String>,
    /// The one value whose positions are listed.
    pub(super) listed: Option<usize>,
    /// The options, for those that say how a picture looks.
    pub(super) options: Options,
    /// The cells, if the caller had them already.
    kept: Option<KeptTable>,
}

/// Reads a corner of a table, which the setting gives.
pub(in crate::api::verbs) fn read_corner(text: &str, setting: Setting) -> Result<Heaps> {
    let heaps = numbers::heaps(text).map_err(|error| error.within(setting))?;
    let corner = small_heaps(&heaps).ok_or_else(|| limits::TABLE_CELLS.exceeded())?;
    limits::TABLE_CELLS.check(cells_up_to(&corner))?;
    Ok(corner)
}

impl Table {
    /// Plans the table of a game on heaps, or of the family in the options.
    pub(in crate::api::verbs) fn of(game: Game, to: &str, options: &Options, budget: &Budget) -> Result<Self> {
        let options = &if options.grundy { options.for_values(&game)? } else { options.clone() };
        let to = read_corner(to, Setting::To)?;
        let quantity = if options.grundy { Some(Quantity::GrundyValues) } else { None };
        let (problem, mut assumed) = match options.family_text()? {
            Some(family) => {
                let (members, assumed) = read_members(game, family, options, budget)?;
                (TableProblem::of_family(members, to, quantity, budget)?, assumed)
            }
            None => {
                let setup = options.set_up(&game, 0)?;
                let assumed = Assumed::of_game(&game, &setup);
                (TableProblem::of_heaps(&game, to, setup, quantity, budget)?, assumed)
            }
        };
        if options.grundy {
            assumed = assumed.about_values(QuestionKind::Grundy);
        }
        let listed = options.one_value(&problem.setup)?;
        let (method, plan) = problem.plan().map_err(|error| error.knowing(&assumed))?;
        Ok(Self {
            assumed: assumed.by(method),
            heap_names: problem.heap_names(),
            problem,
            plan,
            listed,
            options: options.clone(),
            kept: None,
        })
    }

    /// Two games' tables for the same question, each with half of the memory.
    pub(in crate::api::verbs) fn pair(
        games: [&Input; 2],
        to: &str,
        options: &Options,
        budget: &Budget,
    ) -> Result<[Self; 2]> {
        let half = budget.clone().with_memory(budget.memory() / 2);
        let [ours, theirs] = load_pair_for_tables(games, options)?;
        Ok([Self::of(ours, to, options, &half)?, Self::of(theirs, to, options, &half)?])
    }

    /// Takes the cells from the caller, so that they are not computed again.
    pub(super) fn keep(&mut self, cells: Cells) -> Result<()> {
        let read_chances = |texts: Vec<String>| -> Option<Chances> {
            if texts.is_empty() { None } else { texts.iter().map(|chance| chance.parse().ok()).collect() }
        };
        let cells = match cells {
            Cells::Bytes(cells) => KeptCells::Bytes(cells),
            Cells::Words(cells) => KeptCells::Words(cells),
            Cells::Probabilities(cells) => KeptCells::Chances(cells.into_iter().map(read_chances).collect()),
        };
        self.kept = Some(KeptTable::new(cells, self.to(), self.problem.quantity.values())?);
        Ok(())
    }

    /// The greatest size of each heap.
    pub fn to(&self) -> &[u64] {
        &self.problem.to
    }

    pub(in crate::api::verbs) fn assumed(&self) -> Assumed {
        self.assumed.clone()
    }

    /// How many cells a row has.
    pub(in crate::api::verbs) fn width(&self) -> usize {
        self.problem.width()
    }

    pub(super) fn budget(&self) -> &Budget {
        self.problem.budget()
    }

    pub(super) fn has_chances(&self) -> bool {
        matches!(self.problem.quantity, Quantity::Chances)
    }

    /// A value has the colour of the player who wins. Grundy values from 1 on go through the players' colours.
    pub(super) fn colour(&self, value: usize) -> Colour {
        let setup = &self.problem.setup;
        match self.assumed.question {
            QuestionKind::Grundy | QuestionKind::Coalition if value == 0 => NEUTRAL,
            QuestionKind::Grundy => player_colour(Player::at((value - 1) % limits::PLAYERS.most as usize)),
            QuestionKind::Coalition => player_colour(Player::at(0)),
            // The position is queer.
            QuestionKind::Classification if value == setup.turns.players => NEUTRAL,
            _ => player_colour(setup.first.plus(value, setup.turns.players)),
        }
    }

    /// How many cells differ from those of the other table of a pair, and the first position that does.
    pub(in crate::api::verbs) fn differences(&self, other: &Self) -> Result<(u64, Option<Vec<u64>>)> {
        self.problem.differences(&other.problem)
    }

    /// Counts the values, keeping no table.
    pub fn summary(&self) -> Result<TableSummary> {
        if self.has_chances() {
            refuse!([Setting::Summary, " counts game values, which a table with random players does not have"]);
        }
        let detail = if self.listed.is_some() { RowDetail::Values } else { RowDetail::Counts };
        self.compute(detail, self.listed, &mut |_, _| Ok(()))
    }

    /// Computes the table, handing over each row with its leading heaps.
    pub(super) fn each_row(&self, mut visit: impl FnMut(&[u64], Row) -> Result<()>) -> Result<TableSummary> {
        self.compute(RowDetail::Values, self.listed, &mut visit)
    }

    /// Computes the table for a picture, with the same row of the other table of a pair if there is one.
    ///
    /// A picture shows where the listed value is, so the summary has no list of those positions.
    pub(in crate::api::verbs) fn each_row_beside(
        &self,
        other: Option<&Self>,
        mut visit: impl FnMut(&[u64], Row, Option<Row>) -> Result<()>,
    ) -> Result<TableSummary> {
        let Some(other) = other else {
            return self.compute(RowDetail::Values, None, &mut |leading, row| visit(leading, row, None));
        };
        let mut summary = None;
        other.problem.with_rows(RowDetail::Values, &mut |other_rows| {
            summary = Some(self.compute(RowDetail::Values, None, &mut |leading, row| {
                let other_row = other_rows.next_row()?.map(|(_, other_row)| other_row);
                visit(leading, row, other_row)
            })?);
            Ok(())
        })?;
        Ok(summary.expect("the rows were read"))
    }

    /// Visits the rows, and sums them up with a list of the positions that have the value `listed`.
    fn compute(
        &self,
        detail: RowDetail,
        listed: Option<usize>,
        visit: &mut dyn FnMut(&[u64], Row) -> Result<()>,
    ) -> Result<TableSummary> {
        let mut positions = Vec::new();
        let mut counts = None;
        let mut read = |rows: &mut dyn Rows| {
            while let Some((leading, row)) = rows.next_row()? {
                if let Some(listed) = listed {
                    self.list_positions(listed, leading, row, &mut positions)?;
                }
                visit(leading, row)?;
            }
            counts = rows.counts();
            Ok(())
        };
        let outcome = match &self.kept {
            Some(kept) => read(&mut kept.rows()),
            None => self.problem.with_rows(detail, &mut read),
        };
        outcome.map_err(|error| error.knowing(&self.assumed))?;

        let mut greatest_value = None;
        if let Some(counts) = &mut counts {
            greatest_value = counts.iter().rposition(|&count| count > 0);
            // Nothing but the table itself bounds a Grundy value.
            if self.assumed.question == QuestionKind::Grundy {
                counts.truncate(greatest_value.unwrap_or(0) + 1);
            }
        }
        Ok(TableSummary {
            assumed: self.assumed(),
            heaps: self.heap_names.clone(),
            to: self.to().to_vec(),
            counts,
            greatest_value,
            value: self.listed,
            positions: if listed.is_some() { Some(positions) } else { None },
            plan: self.plan.clone(),
        })
    }

    /// Adds the positions of a row that have the listed value.
    fn list_positions(&self, listed: usize, leading: &[u64], row: Row, positions: &mut Vec<Vec<u64>>) -> Result<()> {
        for column in 0..self.width() {
            if row.value(column) == Some(listed) {
                positions.push([leading, &[column as u64]].concat());
                let bytes = positions.len() * self.to().len() * BYTES_FOR_A_LISTED_HEAP;
                self.budget().afford(bytes, "the list of positions")?;
            }
        }
        Ok(())
    }

    /// Computes the whole table in memory.
    pub fn cells(&self) -> Result<(Cells, TableSummary)> {
        let mut cells = if self.has_chances() {
            Cells::Probabilities(self.room_for_all()?)
        } else if self.problem.has_byte_rows() {
            Cells::Bytes(self.room_for_all()?)
        } else {
            Cells::Words(self.room_for_all()?)
        };
        let as_texts = |cell: &Option<Chances>| match cell {
            Some(chances) => chances.iter().map(ToString::to_string).collect(),
            None => Vec::new(),
        };
        let summary = self.each_row(|_, row| {
            match (&mut cells, row) {
                (Cells::Bytes(all), Row::Bytes(row)) => all.extend_from_slice(row),
                (Cells::Words(all), Row::Words(row)) => all.extend_from_slice(row),
                (Cells::Probabilities(all), Row::Chances(row)) => all.extend(row.iter().map(as_texts)),
                _ => unreachable!("one question gives one kind of row"),
            }
            Ok(())
        })?;
        Ok((cells, summary))
    }

    /// An empty vector that can hold every cell.
    fn room_for_all<T>(&self) -> Result<Vec<T>> {
        const WHAT: &str = "the whole table";
        let total = cells_up_to(self.to()) as usize;
        let afforded = self.budget().afford(total.saturating_mul(size_of::<T>()), WHAT);
        afforded.map_err(|error| error.knowing(&self.assumed))?;
        reserved(total, WHAT)
    }
}
