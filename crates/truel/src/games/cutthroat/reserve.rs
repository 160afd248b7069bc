//! A bound on who can still move last.
//!
//! Vertices that only one side can take, and that hold each other in play, are a reserve that the other
//! side cannot touch. Let the side follow a fixed plan within its reserve. The other side's moves can only
//! remove more of the rest, so each of its vertices is gone no later than if it never moved, which bounds
//! the turns that each of its players can fill. If those run out while some reserve is left, every later
//! move belongs to the side, and there is one.

use super::sweep;
use crate::board::{Bits, Board, Sides};
use crate::players::Player;
use smallvec::{SmallVec, smallvec};

pub(super) fn winner<S: Bits>(board: &Board<S>, alive: &S, mover: Player, sides: &Sides<S>) -> Option<bool> {
    // With very many players a round is too long to play out at each node.
    if board.players > 32 {
        return None;
    }
    [true, false].into_iter().find(|&side| outlasts(board, alive, mover, sides, side))
}

fn outlasts<S: Bits>(board: &Board<S>, alive: &S, mover: Player, sides: &Sides<S>, side: bool) -> bool {
    let theirs = if side { &sides.theirs } else { &sides.ours };
    let private = alive.minus(theirs);
    let linked = private
        .and(&sides.allied)
        .members()
        .any(|vertex| board.neighbours(vertex).minus(board.alike(vertex)).meets(&private));
    if !linked {
        return false;
    }
    let mut reserve = sweep(board, private.clone(), private);
    let rivals = || Player::all(board.players).filter(|player| sides.is_ours[player.index()] != side);
    // For each rival: the turns that they have filled with vertices that the plan has not yet swept away.
    let mut debts: SmallVec<[usize; 8]> = smallvec![0; board.players];
    let (mut most_alive, mut player) = (alive.clone(), mover);
    while !reserve.is_empty() {
        let can_move = |rival: Player| board.owned_by(rival).count_common(&most_alive) > debts[rival.index()];
        if !rivals().any(can_move) {
            return true;
        }
        if sides.is_ours[player.index()] != side {
            debts[player.index()] += usize::from(can_move(player));
        } else if let Some(vertex) = board
            .owned_by(player)
            .and(&reserve)
            .members()
            .min_by_key(|&vertex| cost(board, &reserve, &most_alive, theirs, vertex))
        {
            reserve = sweep(board, reserve.without(vertex), board.neighbours(vertex).and(&reserve));
            let after = sweep(board, most_alive.without(vertex), board.neighbours(vertex).and(&most_alive));
            let swept = std::mem::replace(&mut most_alive, after).minus(&most_alive);
            rivals().for_each(|rival| {
                debts[rival.index()] = debts[rival.index()].saturating_sub(board.owned_by(rival).count_common(&swept))
            });
        }
        player = player.next(board.players);
    }
    false
}

/// The plan gives up loosely attached vertices first, and those whose going brings rivals' nearer their end.
#[inline]
fn cost<S: Bits>(board: &Board<S>, reserve: &S, alive: &S, theirs: &S, vertex: usize) -> i32 {
    let (near, rivals) = (board.neighbours(vertex).and(reserve), board.neighbours(vertex).and(alive).and(theirs));
    let support = near.members().map(|other| if board.degree(other, reserve) == 1 { 120 } else { 96 });
    let harm = rivals.members().map(|other| [0, 12, 6, 4, 3][board.degree(other, alive).min(4)]);
    support.sum::<i32>() - harm.sum::<i32>()
}
