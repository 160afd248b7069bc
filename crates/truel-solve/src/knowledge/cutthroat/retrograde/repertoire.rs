//! A repertoire: the few sets of vertices to which a player agrees to keep.
//!
//! A side that wins seldom needs all its moves. If its players keep to their repertoires, their axes are short, and the
//! analysis is cheaper by the product of the savings. A player who has no move within the repertoire resigns, and the
//! rivals keep all their moves. So the side is only handicapped, and where it still wins, it wins the real game. A loss
//! shows nothing.

use super::words::{VertexSet, members};

/// How much it counts against a set that it still has the vertex which its owner would like to take first.
const FIRST_URGENCY: u32 = 1 << 20;
/// Each later vertex counts this fraction of the one before.
const URGENCY_DECAY: (u32, u32) = (7, 10);

/// For each vertex, how much its owner would like to have taken it.
#[derive(Clone)]
pub(super) struct Urgencies(Vec<u32>);

impl Urgencies {
    /// `ranks` says for each vertex how many others its owner would like to take before it.
    pub fn new(ranks: impl Iterator<Item = usize>) -> Self {
        let (numerator, denominator) = URGENCY_DECAY;
        let urgency = |rank: usize| (0..rank).fold(FIRST_URGENCY, |urgency, _| urgency * numerator / denominator);
        Self(ranks.map(urgency).collect())
    }

    fn left_in(&self, set: VertexSet) -> u32 {
        members(set).map(|vertex| self.0[vertex]).sum()
    }
}

/// How many of a player's sets a repertoire has.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub percent: usize,
}

impl Share {
    pub fn of(self, sets: usize) -> usize {
        (sets * self.percent).div_ceil(100)
    }
}

#[derive(Clone)]
pub(super) struct Repertoire {
    pub urgencies: Urgencies,
    /// It has at most this many sets of each size.
    pub most_sets: usize,
}

impl Repertoire {
    /// Keeps the sets that have least urgency left. They have one size, and come and go in ascending order.
    pub fn select(&self, sets: &mut Vec<VertexSet>) {
        sets.sort_by_cached_key(|&set| self.urgencies.left_in(set));
        sets.truncate(self.most_sets);
        sets.sort_unstable();
    }
}
