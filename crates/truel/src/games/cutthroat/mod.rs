//! Cutthroat: remove an own vertex; then every component whose labels are all equal goes too.

mod deadlines;
mod last_move;
mod order;

use crate::board::{Bits, Board, GraphGame, Moves, Sides};
use crate::fingerprint::Fingerprint;
use crate::players::Player;

pub(crate) struct Cutthroat;

impl GraphGame for Cutthroat {
    fn stuck_stays_stuck(&self) -> bool {
        true
    }
}

impl<S: Bits> Moves<S> for Cutthroat {
    fn opening(&self, board: &Board<S>) -> S {
        sweep(board, board.all.clone(), board.all.clone())
    }

    fn take(&self, board: &Board<S>, alive: &S, vertex: usize, _: usize) -> S {
        sweep(board, alive.without(vertex), board.neighbours(vertex).and(alive))
    }

    fn promise(&self, board: &Board<S>, before: &S, after: &S, sides: &Sides<S>) -> i32 {
        order::promise(board, before, after, sides)
    }

    fn key_change(
        &self,
        board: &Board<S>,
        alive: &S,
        mover: Player,
        of: &mut dyn FnMut(&S) -> Fingerprint,
    ) -> Fingerprint {
        deadlines::key_change(board, alive, mover, of)
    }

    fn forces_last_move(&self, board: &Board<S>, alive: &S, mover: Player, sides: &Sides<S>) -> Option<bool> {
        last_move::forced(board, alive, mover, sides)
    }
}

/// Removes each component of one label that holds one of `seeds`.
#[inline]
fn sweep<S: Bits>(board: &Board<S>, mut alive: S, mut seeds: S) -> S {
    while let Some(seed) = seeds.first() {
        let (alike, others) = (alive.and(board.alike(seed)), alive.minus(board.alike(seed)));
        seeds.remove(seed);
        if !board.neighbours(seed).meets(&others) {
            let patch = board.component(seed, &alike);
            if !board.around(&patch).meets(&others) {
                alive.subtract(&patch);
            }
            seeds.subtract(&patch);
        }
    }
    alive
}
