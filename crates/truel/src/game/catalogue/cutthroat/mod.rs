//! Cutthroat: remove an own vertex; then every component whose labels are all equal goes too.

mod blind;
mod contacts;
mod deadlines;
mod duel;
mod knowledge;
mod order;

use crate::base::fingerprint::Fingerprint;
use crate::base::players::Player;
use crate::game::board::{Bits, Board, Choice, GraphGame, Mover, Moves, Plans, Sides};
use contacts::Contacts;
use order::Judge;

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

    fn choices(&self, board: &Board<S>, alive: &S, own: S, mover: &Mover<S>, out: &mut Vec<Choice<S>>) {
        board.counting(
            #[inline(always)]
            || {
                let contacts = Contacts::new(board, alive, &mover.sides.ours);
                let judge = Judge::new(board, alive, &contacts, mover);
                for vertex in own.members() {
                    let rest = contacts.take(board, alive, vertex);
                    out.push(Choice { promise: judge.promise(vertex, &rest), piece: vertex as u16, rest });
                }
            },
        )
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
        board
            .counting(
                #[inline(always)]
                || duel::winner(board, alive, sides),
            )
            .or_else(|| blind::winner(board, alive, mover, sides))
    }

    fn bound_cost(&self, board: &Board<S>) -> Option<u32> {
        Some(if board.players == 2 { 30 } else { 300 })
    }

    fn plans<'a>(
        &self,
        board: &'a Board<S>,
        alive: &S,
        mover: Player,
        sides: &'a Sides<S>,
        round: u32,
    ) -> Option<Plans<'a, S, bool>> {
        blind::plans(board, alive, mover, sides, round)
    }
}

/// How often a shortcut may go through all of `alive`, so that it ends in a moment even on the largest boards.
fn affordable_passes<S: Bits>(alive: &S) -> usize {
    (1 << 23) / (alive.count() * alive.words().len()).max(1)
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
