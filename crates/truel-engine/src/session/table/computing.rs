//! Computes a table's rows by its method.

use super::by_cells::{CellSolver, RowsByCells};
use super::problem::{Positions, TableProblem, refuse_partizan};
use super::row::Rows;
use crate::session::family::{CellValue, Members};
use crate::session::forms::FindNimber;
use crate::session::grundy::{GrundyValues, outcome_by_nimber};
use crate::session::planner::{self, GrundyPlan, Quantity, TableMethod};
use crate::session::runner::Session;
use std::sync::Arc;
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;
use truel_core::base::limits;
use truel_core::game::OnHeaps;
use truel_core::game::heaps::{HeapGame, HeapPlay, Heaps};
use truel_core::lang::Rules;
use truel_core::play::{State, Value};
use truel_solve::table::{Readings, Tabulation};
use truel_solve::{Exhaustive, Oracle, Valuer};

/// What a row takes for each player's chance in one cell.
const BYTES_FOR_A_CHANCE: usize = 64;
/// What a row takes for one game value, with room for its vector to grow.
const BYTES_FOR_A_VALUE: usize = 6;

/// What the reader of the rows looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowDetail {
    /// The cells.
    Values,
    /// Only the counts at the end, so that a method may leave the cells out.
    Counts,
}

/// Is lent the rows, and takes them one at a time.
type Reader<'a> = &'a mut dyn FnMut(&mut dyn Rows) -> Result<()>;

impl TableProblem {
    /// Sets up the solvers, and lends `read` the rows that they compute.
    pub fn with_rows(&self, detail: RowDetail, read: Reader) -> Result<()> {
        let (on_heaps, method, rules_for_period) = match &self.positions {
            Positions::Members(members) => return self.read_members(members, read),
            Positions::WithPasses(whole) => return self.read_with_all_passes(whole, read),
            Positions::Heaps { on_heaps, method, rules_for_period } => (on_heaps, *method, rules_for_period.as_ref()),
        };
        match method {
            TableMethod::Kernel | TableMethod::Readings => {
                let share = self.budget_for_a_goal();
                let job = Tabulation::new(on_heaps, self.setup.turns, &self.reading().goals()[0], &share);
                let first = self.setup.first;
                let with_values = detail == RowDetail::Values;
                match (method, self.has_byte_rows()) {
                    (TableMethod::Kernel, true) => read(&mut job.kernel::<u8>(&self.to, first, with_values)?),
                    (TableMethod::Kernel, false) => read(&mut job.kernel::<u16>(&self.to, first, with_values)?),
                    (_, true) => read(&mut Readings::<u8>::new(job, self.reading(), &self.to, first)?),
                    (_, false) => read(&mut Readings::<u16>::new(job, self.reading(), &self.to, first)?),
                }
            }
            TableMethod::NimSums(plan) => self.read_nim_sums(&*on_heaps.game, rules_for_period, plan, read),
            TableMethod::Forms => self.read_forms(&*on_heaps.game, read),
            TableMethod::ChancesAlongRays | TableMethod::ChancesByDefinition => self.read_chances(on_heaps, read),
        }
    }

    /// How many cells differ from those of a table with the same question and size, and the first position that does.
    pub fn differences(&self, other: &Self) -> Result<(u64, Option<Vec<u64>>)> {
        let mut differences = 0;
        let mut first_difference = None;
        self.with_rows(RowDetail::Values, &mut |our_rows| {
            other.with_rows(RowDetail::Values, &mut |their_rows| {
                while let (Some((leading, ours)), Some((_, theirs))) = (our_rows.next_row()?, their_rows.next_row()?) {
                    let (count, first_column) = ours.differences(&theirs);
                    differences += count;
                    if let (Some(column), None) = (first_column, &first_difference) {
                        first_difference = Some([leading, &[column as u64]].concat());
                    }
                }
                Ok(())
            })
        })?;
        Ok((differences, first_difference))
    }

    /// Each goal has a table of its own, and they share the memory.
    fn budget_for_a_goal(&self) -> Budget {
        let goals = match &self.quantity {
            Quantity::Reading(reading) => reading.goals().len(),
            _ => 1,
        };
        self.budget.clone().with_memory(self.budget.memory() / goals)
    }

    fn read_cells(&self, solver: CellSolver, read: Reader) -> Result<()> {
        let cell_bytes = match self.quantity {
            Quantity::Chances => BYTES_FOR_A_CHANCE * self.setup.turns.players,
            _ => BYTES_FOR_A_VALUE,
        };
        self.budget.afford(self.width().saturating_mul(cell_bytes), "a row of the table")?;
        read(&mut RowsByCells::new(solver, &self.to, self.quantity.values(), &self.budget))
    }

    /// Each row of the `whole` table is one position with every number of passes, and its last cell is the one wanted.
    fn read_with_all_passes(&self, whole: &Self, read: Reader) -> Result<()> {
        let last_column = whole.width() - 1;
        whole.with_rows(RowDetail::Values, &mut |rows| {
            let mut next_cell = |_: &[u64]| {
                let (_, row) = rows.next_row()?.expect("there is a row for each cell");
                let chances = row.chances(last_column).cloned().map(CellValue::Chances);
                Ok(row.value(last_column).map(CellValue::Sure).or(chances))
            };
            self.read_cells(&mut next_cell, read)
        })
    }

    fn read_members(&self, members: &Members, read: Reader) -> Result<()> {
        let reading = match &self.quantity {
            Quantity::Reading(reading) => Some(reading),
            Quantity::Chances => None,
            Quantity::GrundyValues => {
                let session = Session::new(&self.budget);
                let mut solve = |counts: &[u64]| match members.run(counts, &session, &mut FindNimber, &self.budget)? {
                    Some(nimber) => nimber_cell(nimber),
                    None => Ok(None),
                };
                return self.read_cells(&mut solve, read);
            }
        };
        let share = self.budget_for_a_goal();
        let mut solver = members.solver(reading, &self.to, &share)?;
        self.read_cells(&mut |counts| solver.cell(counts, self.setup.first), read)
    }

    fn read_nim_sums(
        &self,
        game: &dyn HeapGame,
        rules: Option<&Arc<Rules>>,
        plan: GrundyPlan,
        read: Reader,
    ) -> Result<()> {
        let greatest = self.to.iter().copied().max().unwrap_or(0);
        let values = GrundyValues::find(game, rules, &greatest.into(), plan, &self.budget)?;
        let mut solve = |heaps: &[u64]| {
            let nimber = values.nim_sum(heaps);
            let Quantity::Reading(reading) = &self.quantity else { return nimber_cell(Some(nimber)) };
            let value = reading.try_of(self.setup.first, |(goal, mover)| {
                let goal = &reading.goals()[goal];
                Ok(goal.game_value(outcome_by_nimber(nimber, mover, goal), mover))
            })?;
            Ok(Some(CellValue::Sure(value)))
        };
        self.read_cells(&mut solve, read)
    }

    fn read_forms(&self, game: &dyn HeapGame, read: Reader) -> Result<()> {
        let play = HeapPlay::new(game, &self.budget);
        let mut valuer = Valuer::new(&play, &self.budget);
        let mut solve = |heaps: &[u64]| {
            let Some(position) = position_at(game, heaps) else { return Ok(None) };
            let form = valuer.form(&position)?;
            nimber_cell(valuer.forms.nimber(form))
        };
        self.read_cells(&mut solve, read)
    }

    fn read_chances(&self, on_heaps: &OnHeaps, read: Reader) -> Result<()> {
        let Self { setup, to, budget, .. } = self;
        let question = setup.question().expect("players are random");
        let mut play = HeapPlay::new(&*on_heaps.game, budget);
        if setup.by_shape {
            play = play.by_shape(to.len())?;
        }
        let mut oracle: Box<dyn Oracle<Heaps>> = match planner::chance_table(on_heaps, to, setup, question, budget)? {
            Some(table) => Box::new(table),
            None => Box::new(Exhaustive::merging(&play, setup.turns, question.clone(), budget)),
        };
        let mut solve = |heaps: &[u64]| {
            let Some(position) = position_at(&*on_heaps.game, heaps) else { return Ok(None) };
            match oracle.value(&State::new(position, setup.first))? {
                Value::Chances(chances) => Ok(Some(CellValue::Chances(chances))),
                Value::Sure(_) => unreachable!("random players give chances"),
            }
        };
        self.read_cells(&mut solve, read)
    }
}

/// The position that a cell stands for, as the game's moves write it, or `None` if the cell is no position.
fn position_at(game: &dyn HeapGame, heaps: &[u64]) -> Option<Heaps> {
    if game.why_no_position(heaps).is_some() {
        return None;
    }
    Some(game.arranged(heaps))
}

/// The cell for a position that is this nimber. `None` stands for a position that is no nimber, which is refused.
fn nimber_cell(nimber: Option<u32>) -> Result<Option<CellValue>> {
    let Some(nimber) = nimber else { return refuse_partizan() };
    limits::NIMBER.check(nimber)?;
    Ok(Some(CellValue::Sure(nimber as usize)))
}
