//! Moves that subtract any positive amounts in several directions at once, as in Moore's Nim.
//!
//! The results fill a cone. Each cell keeps the least score in the cone of which it is the tip. That cone is the cell
//! itself and the cones of the cells one step back in each direction, so it costs constant work.

use super::grid::{Grid, Offset};
use super::lanes::Lane;
use truel_core::base::budget::reserved;
use truel_core::base::error::Result;

/// The move subtracts `base`, and any multiple of each step.
pub(super) struct ConeShape {
    pub base: Vec<u64>,
    pub steps: Vec<Vec<u64>>,
}

pub(super) struct Cone<T> {
    base: Offset,
    steps: Vec<Offset>,
    layers: usize,
    /// For each cell so far and layer, the least score in its cone. Every offset leads to an earlier cell.
    least: Vec<T>,
}

impl<T: Lane> Cone<T> {
    pub fn bytes(grid: &Grid) -> usize {
        grid.cells().saturating_mul(grid.layers * size_of::<T>())
    }

    pub fn new(shape: ConeShape, grid: &Grid) -> Result<Self> {
        Ok(Self {
            base: Offset::new(shape.base, grid),
            steps: shape.steps.into_iter().map(|step| Offset::new(step, grid)).collect(),
            layers: grid.layers,
            least: reserved(grid.cells() * grid.layers, "the table")?,
        })
    }

    pub fn start_row(&mut self, row: &[u64]) {
        self.base.start_row(row);
        for step in &mut self.steps {
            step.start_row(row);
        }
    }

    /// The least score in the cone whose tip is an offset away from a cell, if that is in the table.
    #[inline]
    fn least_from(&self, offset: &Offset, cell: usize, column: usize, layer: usize) -> T {
        if offset.fits(column) { self.least[(cell - offset.cells) * self.layers + layer] } else { T::NONE }
    }

    /// What the move offers a cell, which has this number in the table and this column in the present row.
    #[inline]
    pub fn offer(&self, cell: usize, column: usize, layer: usize) -> T {
        self.least_from(&self.base, cell, column, layer)
    }

    /// Takes a cell's score. Every cell and layer must be recorded, in order.
    #[inline]
    pub fn record(&mut self, cell: usize, column: usize, layer: usize, score: T) {
        let one_step_back = self.steps.iter().map(|step| self.least_from(step, cell, column, layer));
        let least = one_step_back.fold(score, T::min);
        debug_assert_eq!(self.least.len(), cell * self.layers + layer);
        self.least.push(least);
    }
}
