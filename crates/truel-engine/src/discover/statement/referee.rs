//! Judges a move at a sample, by the checker's automata of the best moves.

use super::sample::Sample;
use crate::discover::reader::Reader;
use crate::discover::relations::keeps_the_rest;
use truel_check::theorem::{Arena, StrategyJudge};

/// Tells whether a move is a best one.
pub struct Referee<'a> {
    pub arena: &'a Arena<'a>,
    pub reader: Reader<'a>,
    pub judge: &'a StrategyJudge<'a>,
}

impl Referee<'_> {
    /// A sample's number on each axis. That of an unbounded value is 0.
    pub fn point(&self, sample: &Sample) -> Vec<u64> {
        let mut point: Vec<u64> = sample.point().iter().map(|&number| number as u64).collect();
        point.resize(self.arena.subject().axes(), 0);
        point
    }

    fn is_best_as_written(&self, sample: &Sample, from: &[u64], to: &[u64]) -> bool {
        let pair = [from, to].concat();
        self.judge
            .best_moves(sample.mover())
            .iter()
            .any(|relation| keeps_the_rest(relation, from, to) && self.reader.at(&relation.pairs, &pair).is_some())
    }

    pub fn can_move(&self, sample: &Sample, point: &[u64]) -> bool {
        self.reader.at(&self.arena.moves(sample.mover()).can_move, point).is_some()
    }

    /// `to` has the parameters too. An order of the heaps in which there is no move needs none.
    pub fn is_best(&self, sample: &Sample, to: &[u64]) -> bool {
        let is_good =
            |from: &[u64], to: &[u64]| !self.can_move(sample, from) || self.is_best_as_written(sample, from, to);
        let from = self.point(sample);
        let is_also_swapped = self.judge.needs_both_orders() && from[0] != from[1];
        is_good(&from, to) && (!is_also_swapped || is_good(&swapped(&from), &swapped(to)))
    }
}

pub fn swapped(point: &[u64]) -> Vec<u64> {
    let mut swapped = point.to_vec();
    swapped.swap(0, 1);
    swapped
}
