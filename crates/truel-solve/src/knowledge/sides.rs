//! The players, parted into a mover's side and the rest.

use truel_core::base::players::Player;
use truel_core::game::board::{Bits, Board};
use truel_core::play::{Goal, Outcome};

/// The players whom a mover counts as their own side, and the pieces that each side can take.
#[derive(Clone)]
pub struct Sides<S> {
    /// For each player, whether they are on the mover's side.
    pub is_ours: Vec<bool>,
    /// How many players are.
    pub members: usize,
    /// The pieces that one of those players owns.
    pub ours: S,
    /// The pieces that one of the others owns. A piece with several owners can be in both sets.
    pub theirs: S,
}

impl<S: Bits> Sides<S> {
    pub fn new(board: &Board<S>, is_ours: Vec<bool>) -> Self {
        let mut sides = Self { is_ours, members: 0, ours: board.none(), theirs: board.none() };
        for player in Player::all(board.players) {
            if sides.is_ours[player.index()] {
                sides.members += 1;
                sides.ours.add(board.owned_by(player));
            } else {
                sides.theirs.add(board.owned_by(player));
            }
        }
        sides
    }

    /// The players whose win is this outcome, against the rest.
    pub fn for_outcome(board: &Board<S>, goal: &Goal, outcome: Outcome) -> Self {
        Self::new(board, Player::all(board.players).map(|player| goal.outcome(player) == outcome).collect())
    }
}
