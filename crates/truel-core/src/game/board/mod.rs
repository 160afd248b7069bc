//! What all games on graphs share. Each is played by removing pieces from a fixed board, so a position
//! is a bit set of the pieces that remain.

mod canonical;
mod game;
mod layout;
mod pieces;
mod play;
mod sets;
mod small_graph;

pub use canonical::Shapes;
pub use game::{GraphGame, Moves, Way};
pub use layout::Board;
pub use pieces::Pieces;
pub use play::{GraphPlay, Take};
pub use sets::{Bits, Narrow, Wide};
