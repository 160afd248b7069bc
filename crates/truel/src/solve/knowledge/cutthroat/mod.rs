//! What the search knows about Cutthroat.

mod belief;
mod blind;
mod contacts;
mod deadlines;
mod duel;
mod order;

use super::{Choice, Knowledge, Mover, Plans, Sides};
use crate::base::fingerprint::Fingerprint;
use crate::base::players::Player;
use crate::game::board::{Bits, Board};
use crate::game::catalogue::cutthroat::sweep;
use contacts::Contacts;
use order::Judge;

pub(super) struct CutthroatKnowledge {
    /// See [`order::drift`].
    drift: i32,
}

impl CutthroatKnowledge {
    pub fn new<S>(board: &Board<S>) -> Self {
        Self { drift: order::drift(board.pieces, board.players) }
    }
}

impl<S: Bits> Knowledge<S> for CutthroatKnowledge {
    fn choices(&self, board: &Board<S>, alive: &S, own: S, mover: &Mover<S>, out: &mut Vec<Choice<S>>) {
        board.counting(
            #[inline(always)]
            || {
                let contacts = Contacts::new(board, alive, &mover.sides.ours);
                let judge = Judge::new(board, alive, &contacts, mover, self.drift);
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
