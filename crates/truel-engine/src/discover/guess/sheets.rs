//! The tables that guesses come from.

use truel_check::automata::NONE;
use truel_check::theorem::{Scope, Subject};
use truel_core::base::budget::{Budget, Ticker, filled};
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::game::heaps::{HeapGame, Heaps, cells_up_to, positions_up_to};
use truel_core::lang::Expr;
use truel_core::play::{Goal, Seating};
use truel_solve::table::{LazyTable, Tabulation};

/// The mark of a cell that is no position.
pub const OUTSIDE: u16 = u16::MAX;

/// The most cells in all layers, by what a cell costs: a few instructions, a few look-ups, or a list of its moves.
const MOST_CONSTANT_CELLS: u64 = 90 << 20;
const MOST_LAZY_CELLS: u64 = 1 << 23;
const MOST_ENUMERATED_CELLS: u64 = 1 << 21;
/// The most moves that are listed for a table. A lazy table stops at a best move, and gets several times as many.
const MOST_MOVES: u64 = 1 << 28;
const LAZY_ALLOWANCE: u64 = 4;
const LONGEST_SIDE: usize = 1 << 21;
/// A cell is held in the solver and again here, and a table may take a part of the memory only.
const CELL_BYTES: usize = 4;
const MEMORY_FOR_A_CELL: u64 = 8;

/// The side of the first table, and the factor from each side to the next.
struct Growth {
    first: usize,
    factor: usize,
}

impl Growth {
    /// `None` without a free axis, where one cell is the whole table.
    fn with_axes(free_axes: usize) -> Option<Self> {
        // An eighth more than a power of two holds more places of the other numerations.
        let roomy = |power: usize| power + power / 8;
        match free_axes {
            0 => None,
            1 => Some(Self { first: roomy(256), factor: 4 }),
            2 => Some(Self { first: roomy(32), factor: 2 }),
            3 | 4 => Some(Self { first: 8, factor: 2 }),
            _ => Some(Self { first: 4, factor: 2 }),
        }
    }
}

/// A cube of game values, with the last axis running fastest.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub axes: usize,
    pub side: usize,
    pub cells: &'a [u16],
}

impl Sheet<'_> {
    pub fn point(&self, index: usize) -> Vec<i128> {
        (0..self.axes).rev().map(|power| (index / self.side.pow(power as u32) % self.side) as i128).collect()
    }

    pub fn index(&self, point: &[u64]) -> usize {
        point.iter().fold(0, |index, &number| index * self.side + number as usize)
    }

    /// A cell as the output of an automaton.
    pub fn output(cell: u16) -> u32 {
        if cell == OUTSIDE { NONE } else { cell.into() }
    }
}

/// The values of each layer. Each choice of values for the bounded axes has a sheet, on the free axes.
pub struct Sheets {
    pub axes: usize,
    pub side: usize,
    pub layers: Vec<Vec<u16>>,
}

impl Sheets {
    /// The sheets of a layer, in the lexicographic order of the bounded axes' values.
    pub fn of(&self, layer: usize) -> impl Iterator<Item = Sheet<'_>> {
        let cells = self.layers[layer].chunks(self.side.pow(self.axes as u32));
        cells.map(|cells| Sheet { axes: self.axes, side: self.side, cells })
    }
}

/// Fills the tables of a scope's subject for one goal.
#[derive(Clone)]
pub struct Tabulator<'a> {
    subject: &'a Subject,
    /// A family's counters, if they can be filled in one sweep, which is quicker than through their rules.
    swept: Option<&'a dyn HeapGame>,
    goal: &'a Goal,
    seatings: Vec<Seating>,
    budget: &'a Budget,
    /// The greatest value of each axis that has one.
    pub bounds: Vec<Option<u64>>,
    /// Which cells are positions.
    pub domain: Expr,
}

impl<'a> Tabulator<'a> {
    pub fn new(scope: &'a Scope, goal: &'a Goal, budget: &'a Budget) -> Result<Self> {
        let subject = scope.subject()?;
        let counters = scope.counter_game();
        Ok(Self {
            swept: counters.filter(|counters| counters.shrinks_in_place()).map(|counters| counters as _),
            seatings: subject.seatings(goal)?,
            bounds: vec![None; subject.axes()],
            domain: subject.domain.clone(),
            subject,
            goal,
            budget,
        })
    }

    pub fn free_axes(&self) -> Vec<usize> {
        (0..self.bounds.len()).filter(|&axis| self.bounds[axis].is_none()).collect()
    }

    fn tabulation(&self) -> Tabulation<'a> {
        let rules = &*self.subject.rules;
        Tabulation { game: rules, rules: Some(rules), turns: self.subject.turns, goal: self.goal, budget: self.budget }
    }

    fn corner(&self, side: usize) -> Heaps {
        self.bounds.iter().map(|bound| bound.unwrap_or(side as u64 - 1)).collect()
    }

    /// The sides of the tables that are worth filling, in ascending order. There is at least one.
    pub fn sides(&self) -> Vec<usize> {
        /// Whether a cell takes constant work is asked of a table of this side.
        const TRIAL_SIDE: usize = 32;
        let job = self.tabulation();
        let is_constant = job.fits_rows() && job.plan(&self.corner(TRIAL_SIDE)).is_ok_and(|plan| plan.is_constant());
        let rules = self.subject.rules.quick_moves_of(Player::at(0));
        let variables = rules.iter().map(|rule| rule.variables.len() as u32).max().unwrap_or(0);
        let is_affordable = |&side: &usize| {
            let cells = cells_up_to(&self.corner(side)).saturating_mul(self.seatings.len() as u64);
            let moves = cells.saturating_mul((side as u64 / 2).saturating_pow(variables));
            let fits_memory = cells <= self.budget.memory() as u64 / MEMORY_FOR_A_CELL;
            if self.swept.is_some() {
                cells <= MOST_CONSTANT_CELLS / 2 && fits_memory
            } else if is_constant {
                cells <= MOST_CONSTANT_CELLS && side <= LONGEST_SIDE && fits_memory
            } else if job.fits_rows() {
                cells <= MOST_ENUMERATED_CELLS && moves <= MOST_MOVES
            } else {
                cells <= MOST_LAZY_CELLS && moves <= LAZY_ALLOWANCE * MOST_MOVES
            }
        };
        let Some(Growth { first, factor }) = Growth::with_axes(self.free_axes().len()) else { return vec![1] };
        let larger = std::iter::successors(Some(first * factor), |side| Some(side * factor));
        std::iter::once(first).chain(larger.take_while(is_affordable)).collect()
    }

    /// How far apart the cells of neighbouring positions are along each axis. The bounded axes change slowest.
    fn strides(&self, corner: &[u64]) -> Vec<usize> {
        let mut order: Vec<usize> = (0..corner.len()).collect();
        order.sort_by_key(|&axis| self.bounds[axis].is_none());
        let mut strides = vec![0; corner.len()];
        let mut stride = 1;
        for axis in order.into_iter().rev() {
            strides[axis] = stride;
            stride *= corner[axis] as usize + 1;
        }
        strides
    }

    /// The game values with every free axis below `side`.
    pub fn fill(&self, side: usize) -> Result<Sheets> {
        let corner = self.corner(side);
        let last = corner.len() - 1;
        let width = corner[last] as usize + 1;
        let cells = usize::try_from(cells_up_to(&corner)).unwrap_or(usize::MAX);
        self.budget.afford(cells.saturating_mul(CELL_BYTES * self.seatings.len()), "the table")?;
        let mut layers =
            self.seatings.iter().map(|_| filled(0, cells, "the table")).collect::<Result<Vec<Vec<u16>>>>()?;
        let strides = self.strides(&corner);
        let job = self.tabulation();
        let swept = self.swept.map(|game| Tabulation { game, ..job }.dense(&self.seatings, &corner)).transpose()?;
        let mut kernel = job.fits_rows().then(|| job.kernel::<u16>(&corner, self.seatings[0].0, false)).transpose()?;
        let mut lazy = LazyTable::new(job);
        let mut ticker = Ticker::new(self.budget);
        for (row_number, mut heaps) in positions_up_to(&corner[..last]).enumerate() {
            let start: usize = heaps.iter().zip(&strides).map(|(&heap, stride)| heap as usize * stride).sum();
            heaps.push(0);
            if let Some(kernel) = &mut kernel {
                kernel.advance()?;
            }
            for (index, (mover, left)) in self.seatings.iter().enumerate() {
                let row = layers[index][start..].iter_mut().step_by(strides[last]).take(width).enumerate();
                if let Some(swept) = &swept {
                    row.for_each(|(column, cell)| *cell = swept[index][row_number * width + column]);
                    continue;
                }
                let outcomes = 0..self.goal.outcomes() as u16;
                let values: Vec<u16> = outcomes.map(|outcome| self.goal.game_value(outcome, *mover) as u16).collect();
                if let Some(kernel) = &kernel
                    && self.domain == Expr::TRUE
                {
                    row.for_each(|(column, cell)| *cell = values[usize::from(kernel.outcome(column, *mover))]);
                    continue;
                }
                let mut slots: Vec<i128> = heaps.iter().map(|&heap| heap.into()).collect();
                for (column, cell) in row {
                    heaps[last] = column as u64;
                    slots[last] = column as i128;
                    *cell = match &kernel {
                        _ if self.domain.value(&slots) != Ok(1) => OUTSIDE,
                        Some(kernel) => values[usize::from(kernel.outcome(column, *mover))],
                        None => lazy.game_value(&heaps, *mover, left)? as u16,
                    };
                }
            }
            ticker.tick(width * self.seatings.len())?;
            self.budget.report(((row_number + 1) * width) as u64, cells as u64);
        }
        Ok(Sheets { axes: self.free_axes().len(), side, layers })
    }
}
