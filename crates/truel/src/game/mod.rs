//! Games and their positions, with nothing of questions or solvers.

pub(crate) mod board;
pub(crate) mod catalogue;
pub(crate) mod family;
pub(crate) mod graph;
pub(crate) mod heaps;
mod loaded;
pub(crate) mod notation;
pub(crate) mod qbf;
pub(crate) mod stones;

pub(crate) use loaded::{Game, Kind, OnHeaps};
