//! The value of every position up to given heaps, or of every member of a family, one row at a time.
//!
//! A row holds the positions that differ only in the last heap.

mod by_cells;
mod computing;
mod kept;
mod problem;
mod row;

pub use super::planner::Quantity;
pub use computing::RowDetail;
pub use kept::{KeptCells, KeptTable};
pub use problem::TableProblem;
pub use row::{Row, Rows};
