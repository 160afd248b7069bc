//! Cutthroat: remove an own vertex; then every component whose labels are all equal goes too.

mod deadlines;
mod duel;
mod order;
mod reserve;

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

    fn promise(&self, board: &Board<S>, before: &S, vertex: usize, after: &S, sides: &Sides<S>) -> i32 {
        order::promise(board, before, vertex, after, sides)
    }

    fn simplify(
        &self,
        board: &Board<S>,
        alive: &S,
        mover: Player,
        only_last_move_counts: bool,
    ) -> Option<(S, Fingerprint)> {
        deadlines::simplify(board, alive, mover, only_last_move_counts)
    }

    fn forces_last_move(&self, board: &Board<S>, alive: &S, mover: Player, sides: &Sides<S>) -> Option<bool> {
        duel::winner(board, alive, sides).or_else(|| reserve::winner(board, alive, mover, sides))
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
