//! Steers a player's moves towards the positions from which they have won elsewhere in the search. It changes only the
//! speed.
//!
//! A proof has to answer every choice of the losers, but only one of the winners. It is small if the winners' own pieces
//! are the same in many of its positions, since lines then transpose. So for each number of pieces that a player has left,
//! a running average says how often each piece was gone after a cutoff. Moves that take such pieces are tried earlier.

use crate::search::history::move_towards;
use std::ops::Range;
use truel_core::base::players::Player;
use truel_core::game::board::{Bits, Board};

/// What a piece's bonus tends to if it is always gone.
const GREATEST_BONUS: i32 = 4096;
/// The table grows with the square of the board, and larger boards are not solved by search.
const MOST_PIECES: usize = 256;

pub(super) struct Consensus {
    pieces: usize,
    /// A row for each number of pieces that the mover has, with the bonus of each piece. It is empty if unused.
    bonuses: Vec<i32>,
}

impl Consensus {
    pub fn new<S: Bits>(board: &Board<S>, is_used: bool) -> Self {
        let pieces = board.pieces.len();
        if !is_used || pieces > MOST_PIECES {
            return Self { pieces, bonuses: Vec::new() };
        }
        let most_owned = Player::all(board.players).map(|player| board.owned_by(player).count()).max().unwrap_or(0);
        Self { pieces, bonuses: vec![0; (most_owned + 1) * pieces] }
    }

    #[inline]
    fn row(&self, pieces_left: usize) -> Range<usize> {
        pieces_left * self.pieces..(pieces_left + 1) * self.pieces
    }

    /// The bonus of each piece in a position, where the mover owns the pieces `owned`.
    #[inline]
    pub fn bonuses<S: Bits>(&self, alive: &S, owned: &S) -> Option<&[i32]> {
        self.bonuses.get(self.row(alive.count_common(owned)))
    }

    /// Takes note that a move to this position caused a cutoff. It counts for positions with one more of the mover's pieces.
    #[inline]
    pub fn record_cutoff<S: Bits>(&mut self, after: &S, owned: &S) {
        let row = self.row(after.count_common(owned) + 1);
        let Some(bonuses) = self.bonuses.get_mut(row) else { return };
        for piece in owned.members() {
            let aim = if after.contains(piece) { 0 } else { GREATEST_BONUS };
            move_towards(&mut bonuses[piece], aim);
        }
    }
}
