//! What one step of the induction says.

use truel_core::base::players::Player;
use truel_core::lang::Expr;

/// The positions of one case that have one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Region {
    /// The place of the line. `otherwise` comes after the last.
    pub case: usize,
    pub value: usize,
}

/// A set of positions, as far as a proof speaks of it.
#[derive(Clone)]
pub enum Positions {
    None,
    /// All of them, each as its heaps.
    Few(Vec<Vec<Expr>>),
    Many,
}

/// Which of a region's positions with a move are meant.
#[derive(Clone)]
pub enum Share {
    All,
    /// These, each as its heaps.
    Listed(Vec<Vec<Expr>>),
    /// Those that meet one of these conditions.
    Meeting(Vec<Expr>),
    /// Those that no earlier advice serves.
    Rest,
}

/// A best move from some of a region's positions.
#[derive(Clone)]
pub struct Advice {
    pub from: Share,
    pub to: Vec<Expr>,
    /// Regions that between them hold every result.
    pub reaches: Vec<Region>,
}

/// Why the positions of a region have its value, given the values of their options.
#[derive(Clone)]
pub struct Step {
    pub region: Region,
    /// Present where the mover matters.
    pub mover: Option<Player>,
    /// The positions that have no move.
    pub stuck: Positions,
    /// Between them these cover every position with a move.
    pub advice: Vec<Advice>,
    /// The options' values that the mover would prefer, in that order. No option has one.
    pub preferred: Vec<usize>,
    /// All the positions that have those values with the next player to move.
    pub better: Positions,
    /// Regions that between them hold every option. Empty where the value is the mover's first choice.
    pub options: Vec<Region>,
}
