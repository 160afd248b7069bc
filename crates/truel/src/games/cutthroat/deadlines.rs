//! Stars with a deadline.
//!
//! If a star's centre belongs to one player, who has no other vertex, then that player removes it on
//! their next turn unless the star has gone by then. A leaf whose owners get no turn before that can never
//! be taken. Such leaves add no move; they only hold the star in play. So positions that differ only in
//! which such leaves a star has, given that it has one, have the same game tree.

use crate::board::{Bits, Board};
use crate::fingerprint::Fingerprint;
use crate::players::Player;

/// Stands for the leaves that hold a star in play.
const HELD: u128 = 1;

pub(super) fn key_change<S: Bits>(
    board: &Board<S>,
    alive: &S,
    mover: Player,
    of_component: &mut dyn FnMut(&S) -> Fingerprint,
) -> Fingerprint {
    let mut change = Fingerprint::default();
    let mut within_reach = board.none();
    for player in (0..board.players).map(|offset| mover.plus(offset, board.players)) {
        let own = board.owned_by(player).and(alive);
        if let Some(centre) = own.only().filter(|&centre| board.pieces.owners[centre].len() == 1) {
            let leaves = board.neighbours(centre).and(alive);
            let is_star = || leaves.members().all(|leaf| board.neighbours(leaf).and(alive).only().is_some());
            // Each end of a lone edge can be its centre; only the earlier one passes the first test.
            if !leaves.is_within(&within_reach) && is_star() {
                let start = board.colour(centre) + Fingerprint::from_bits(HELD).sealed();
                let kept =
                    leaves.and(&within_reach).members().fold(start, |sum, leaf| sum + board.colour(leaf).sealed());
                change += kept.sealed() - of_component(&leaves.with(centre));
            }
        }
        within_reach.add(&own);
    }
    change
}
