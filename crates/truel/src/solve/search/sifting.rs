//! What is done to a mover's options before any is searched: finished games and known outcomes are taken out,
//! and the rest are put in order.

use super::line::NO_RANK;
use super::worker::Worker;
use super::{Arena, Child, Task, Technique};
use crate::base::players::Player;
use crate::play::Ending;
use std::cmp::Reverse;

impl<A: Arena> Worker<A> {
    /// Of the options from `start`, keeps those that need a search, best first, and gives the best rank of the rest.
    #[inline]
    pub(super) fn sift(&mut self, task: &Task, mover: Player, start: usize) -> usize {
        let (players, next) = (task.turns.players, task.turns.seat_after(mover, &self.line.leavers));
        let skips_stuck = task.turns.ending == Ending::Elimination && !task.tracks_leavers;
        let (options, mut kept, mut best_rank) = (&mut self.line.pending[start..], 0, NO_RANK);
        let key = |option: &Child<A::Node>| task.key(option, self.line.leavers.key);
        for index in 0..options.len() {
            let mut seats = (0..if skips_stuck { players } else { 1 }).map(|offset| next.plus(offset, players));
            if let Some(seat) =
                seats.find(|&seat| task.tracks_leavers || !self.arena.surely_stuck(&options[index].node, seat))
            {
                options[index].seat = seat;
                self.buckets.prefetch(key(&options[index]));
                if kept != index {
                    options.swap(kept, index);
                }
                kept += 1;
            } else {
                best_rank = task.goal.rank(mover, task.goal.outcome(task.turns.winner_when_all_stuck(next)));
            }
        }
        if best_rank != 0 && task.engine.techniques.uses(Technique::Lookahead) {
            for index in 0..std::mem::take(&mut kept) {
                match task.read(self.buckets.get(key(&options[index])), options[index].seat) {
                    Some(outcome) => best_rank = best_rank.min(task.goal.rank(mover, outcome)),
                    None => {
                        options.swap(kept, index);
                        kept += 1;
                    }
                }
                if best_rank == 0 {
                    break;
                }
            }
        }
        if best_rank != 0 && kept > 1 && task.engine.techniques.uses(Technique::Ordering) {
            for option in &mut options[..kept] {
                option.promise = option.promise.saturating_add(self.history.bonus(option.piece));
            }
            options[..kept].sort_by_key(|option| Reverse(option.promise));
        }
        self.line.pending.truncate(start + kept);
        best_rank
    }
}
