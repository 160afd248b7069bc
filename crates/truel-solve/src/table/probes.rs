//! Moves along a line, under a guard that ties the amount to the position.
//!
//! Each line has a linked list of its cells for each score. Only a cell that beats what the other moves offer can
//! matter, so the guard is tested on those alone, and there are usually few. The guard cannot fail, so skipping the rest
//! hides no error.

use super::grid::{Grid, Offset};
use super::lanes::Lane;
use truel_core::base::budget::{Ticker, filled, reserved};
use truel_core::base::error::Result;
use truel_core::lang::{Expr, Trend};

/// The end of a list.
const NO_CELL: u32 = u32::MAX;

pub(super) struct Probe<'a> {
    guard: &'a Expr,
    step: Offset,
    /// What the guard is evaluated on: the heaps, and last the amount.
    slots: Vec<i128>,
    layers: usize,
    scores: usize,
    /// The head of each list: for each open line, layer and score, the latest cell.
    latest: Vec<u32>,
    /// The links: for each cell and layer, the cell before it on its line with the same score.
    /// They grow with the table, since filling them all at the start can take seconds that nothing could interrupt.
    earlier: Vec<u32>,
    /// The present cell, and where its line starts in `latest`. A line comes round again after one step.
    cell: usize,
    line: usize,
}

impl<'a> Probe<'a> {
    /// Whether the cells of a table are few enough for the links.
    pub fn can_number(grid: &Grid) -> bool {
        grid.cells() < NO_CELL as usize
    }

    pub fn bytes(step: &[u64], grid: &Grid, scores: usize) -> usize {
        let heads = grid.cells_back(step).saturating_mul(scores);
        heads.saturating_add(grid.cells()).saturating_mul(grid.layers * size_of::<u32>())
    }

    pub fn new(guard: &'a Expr, step: Vec<u64>, grid: &Grid, scores: usize) -> Result<Self> {
        Ok(Self {
            latest: filled(NO_CELL, grid.cells_back(&step) * grid.layers * scores, "the table")?,
            earlier: reserved(grid.cells() * grid.layers, "the table")?,
            slots: vec![0; step.len() + 1],
            step: Offset::new(step, grid),
            layers: grid.layers,
            cell: 0,
            line: 0,
            guard,
            scores,
        })
    }

    pub fn start_row(&mut self, row: &[u64]) {
        self.step.start_row(row);
        for (slot, &heap) in self.slots.iter_mut().zip(row) {
            *slot = heap.into();
        }
    }

    /// Every cell must be started, in order.
    #[inline]
    pub fn start_cell(&mut self, cell: usize, column: usize) {
        let last_heap = self.slots.len() - 2;
        self.slots[last_heap] = column as i128;
        self.cell = cell;
        let lists = self.layers * self.scores;
        self.line = if self.line + lists == self.latest.len() { 0 } else { self.line + lists };
        if !self.step.fits(column) {
            // A new line begins here.
            self.latest[self.line..][..lists].fill(NO_CELL);
        }
    }

    /// The lesser of `best` and what the move offers the present cell.
    #[inline]
    pub fn lower<T: Lane>(&mut self, layer: usize, best: T, ticker: &mut Ticker) -> Result<T> {
        for score in 0..self.scores.min(best.into()) {
            if self.reaches(layer, score, ticker)? {
                return Ok(T::of(score));
            }
        }
        Ok(best)
    }

    /// Whether the guard allows a move to some cell with this score. The nearest are tried first.
    #[inline]
    fn reaches(&mut self, layer: usize, score: usize, ticker: &mut Ticker) -> Result<bool> {
        let amount_slot = self.slots.len() - 1;
        let cell = self.cell as u32;
        let step = self.step.cells as u32;
        let mut target = self.latest[self.line + layer * self.scores + score];
        while target != NO_CELL {
            let amount = (cell - target) / step;
            self.slots[amount_slot] = amount.into();
            let amounts_left = u64::from(target / step) + 1;
            let mut trend = Trend::new(&self.slots, amount_slot, 1, amounts_left);
            if trend.holds(self.guard).expect("the planner accepts only guards that cannot fail") {
                return Ok(true);
            }
            // The guard stays false for `trend.steps` amounts, so the cells that they lead to are passed over.
            let Some(next_open) = u64::from(target).checked_sub(trend.steps * u64::from(step)) else { break };
            while target != NO_CELL && u64::from(target) > next_open {
                target = self.earlier[target as usize * self.layers + layer];
                ticker.tick(1)?;
            }
        }
        Ok(false)
    }

    /// Puts the present cell at the head of the list for its score. Every cell and layer must be recorded, in order.
    #[inline]
    pub fn record(&mut self, layer: usize, score: usize) {
        let latest = &mut self.latest[self.line + layer * self.scores + score];
        debug_assert_eq!(self.earlier.len(), self.cell * self.layers + layer);
        self.earlier.push(*latest);
        *latest = self.cell as u32;
    }
}
