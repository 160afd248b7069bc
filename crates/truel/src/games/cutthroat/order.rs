//! Which of Cutthroat's moves to try first. It changes only the speed.
//!
//! Each vertex has a worth, and a move is as promising as the change in their sum. The weights minimise the
//! nodes searched on seeded graphs, trees and stars; they were found by coordinate descent, on smaller
//! positions than the benchmarks use. A lopsided game does best in nearly plain vertex order, in which the
//! stronger side's replies lead to the same positions again and again.

use crate::board::{Bits, Board, Sides};

struct Weights {
    /// For our vertices and for theirs: by rival neighbours, up to four; then for each further one; then
    /// for touching an ally's vertex.
    worth: [[i32; 7]; 2],
    /// For taking the last vertex rather than the first.
    lateness: i32,
    /// For each of the mover's own vertices that goes.
    own_loss: i32,
}

#[rustfmt::skip]
const TWO_PLAYERS: Weights = Weights { worth: [[26, -6, 5, 19, 30, -11, 0], [-21, -22, -33, -48, -72, -31, 0]], lateness: 18, own_loss: 0 };
#[rustfmt::skip]
const EVEN_TEAMS: Weights = Weights { worth: [[-9, -32, -24, -16, -16, -18, 24], [-36, -42, -52, -69, -87, -9, 6]], lateness: 24, own_loss: -9 };
#[rustfmt::skip]
const MAJORITY: Weights = Weights { worth: [[22, 22, 22, 16, 31, -8, 4], [-10, -7, -7, -7, -13, 0, -8]], lateness: -284, own_loss: -5 };
#[rustfmt::skip]
const MINORITY: Weights = Weights { worth: [[-14, -2, -8, -8, -8, 0, -6], [-8, -8, -4, -8, -8, 0, 0]], lateness: -12, own_loss: -12 };

pub(super) fn promise<S: Bits>(board: &Board<S>, before: &S, taken: usize, after: &S, sides: &Sides<S>) -> i32 {
    let weights = match (sides.members, board.players - sides.members) {
        (1, 1) => &TWO_PLAYERS,
        (ours, theirs) if ours >= 2 * theirs => &MAJORITY,
        (ours, theirs) if theirs >= 2 * ours => &MINORITY,
        _ => &EVEN_TEAMS,
    };
    let (removed, mut change) = (before.minus(after), 0);
    for vertex in board.around(&removed).and(before).with(taken).members() {
        let is_ours = sides.ours.contains(vertex);
        let (worth, unlike) =
            (&weights.worth[usize::from(!is_ours)], board.neighbours(vertex).minus(board.alike(vertex)));
        let rivals = unlike.and(if is_ours { &sides.theirs } else { &sides.ours });
        let allies = unlike.minus(&rivals);
        let among = |alive: &S| {
            let count = rivals.count_common(alive);
            worth[count.min(4)] + worth[5] * count.saturating_sub(4) as i32 + worth[6] * i32::from(allies.meets(alive))
        };
        change += among(after) * i32::from(after.contains(vertex)) - among(before);
    }
    change += weights.own_loss * removed.count_common(board.alike(taken)) as i32;
    change.saturating_mul(board.pieces.len() as i32).saturating_add(weights.lateness * taken as i32)
}
