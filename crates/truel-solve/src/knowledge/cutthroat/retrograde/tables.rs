//! One turn of the game, and what is worked out once for all the words of its layer.
//!
//! The later layer has a *row* for each set that the mover can have left. A row has a bit for each choice of the
//! others' sets. The last of their axes, the *inner* one, runs along the bits of a word, and the *outer* ones from word
//! to word.

use super::words::{VertexSet, WORD_BITS, around, members, reach};
use foldhash::HashMap;
use truel_core::play::Outcome;

/// One turn of the game.
pub(super) struct Step<'a> {
    pub neighbours: &'a [VertexSet],
    /// The sets that the mover can have before the turn, ascending.
    pub sets_before: &'a [VertexSet],
    /// Those that they can have after it, ascending.
    pub sets_after: &'a [VertexSet],
    /// The sets of each other seat, in the order of the axes.
    pub other_axes: &'a [Vec<VertexSet>],
    /// All outcomes, the mover's first choice first.
    pub preferences: Vec<Outcome>,
    /// The outcome of a position in which the game ended with the turn before.
    pub outcome_if_over: Outcome,
}

/// Taking one vertex from one set. It is a real move only where the vertex's patch is held.
#[derive(Clone, Copy)]
pub(super) struct Take {
    /// The row of the set that is left. If that is outside the mover's repertoire, it is one past the last row.
    pub row: u32,
    /// The index of the patch in [`Tables::patches`].
    pub patch: u32,
}

/// One choice of a set from each of the other axes but the inner one. It is the same for all bits of a word.
#[derive(Clone, Copy, Default)]
pub(super) struct OuterChoice {
    pub vertices: VertexSet,
    /// The vertices that touch one of those of another label.
    pub held: VertexSet,
}

pub(super) struct Tables<'a> {
    pub step: &'a Step<'a>,
    pub mover_vertices: VertexSet,
    /// Every patch that occurs in one of the mover's sets, once.
    pub patches: Vec<VertexSet>,
    /// For each of the mover's sets in turn, the taking of each of its `set_size` vertices.
    pub takes: Vec<Take>,
    pub set_size: usize,
    /// For each set, the row that throwing out a vertex leads to. A stuck player's vertices are all dead, so any will
    /// do that has a row.
    pub rows_if_stuck: Vec<u32>,
    /// A row has a run of `inner_words` words for each of these.
    pub outer: Vec<OuterChoice>,
    pub inner_sets: usize,
    pub inner_words: usize,
    /// For each vertex and each word of the inner axis, the bits of the sets that touch the vertex.
    pub touched_by_inner: Vec<u64>,
}

impl<'a> Tables<'a> {
    pub fn new(step: &'a Step<'a>) -> Self {
        let row_of = |set: VertexSet| step.sets_after.binary_search(&set).unwrap_or(step.sets_after.len()) as u32;
        let mut patches = Vec::new();
        let mut patch_indices = HashMap::default();
        let mut takes = Vec::new();
        let mut rows_if_stuck = Vec::new();
        for &set in step.sets_before {
            let first_take = takes.len();
            for taken in members(set).map(|vertex| 1 << vertex) {
                let patch = *patch_indices.entry(reach(step.neighbours, taken, set)).or_insert_with_key(|&patch| {
                    patches.push(patch);
                    patches.len() as u32 - 1
                });
                takes.push(Take { row: row_of(set & !taken), patch });
            }
            // With no vertex left there is nothing to throw out, and only one row.
            rows_if_stuck.push(takes[first_take..].iter().map(|take| take.row).min().unwrap_or(0));
        }
        let (inner, outer_axes) = step.other_axes.split_last().expect("there are two seats");
        let mut touched_by_inner = Vec::new();
        for &neighbours in step.neighbours {
            for sets in inner.chunks(WORD_BITS) {
                touched_by_inner.push(sets.iter().rfold(0, |word, set| (word << 1) | u64::from(set & neighbours != 0)));
            }
        }
        Self {
            step,
            mover_vertices: union_of(step.sets_before),
            patches,
            takes,
            set_size: step.sets_before[0].count_ones() as usize,
            rows_if_stuck,
            outer: step.outer_choices(outer_axes),
            inner_sets: inner.len(),
            inner_words: inner.len().div_ceil(WORD_BITS),
            touched_by_inner,
        }
    }

    /// The words in a row of the later layer.
    #[inline(always)]
    pub fn row_words(&self) -> usize {
        self.outer.len() * self.inner_words
    }

    /// The words that the mover's axis takes in the earlier layer, where it is the last.
    #[inline(always)]
    pub fn mover_words(&self) -> usize {
        self.step.sets_before.len().div_ceil(WORD_BITS)
    }

    /// Where, in a plane of the earlier layer, the results for this word of the rows start. They end where those of the
    /// next word start.
    #[inline(always)]
    pub fn destination(&self, word: usize) -> usize {
        let outer_choice = word / self.inner_words;
        let first_inner_set = word % self.inner_words * WORD_BITS;
        (outer_choice * self.inner_sets + first_inner_set) * self.mover_words()
    }
}

impl Step<'_> {
    /// Every choice of a set from each of these axes, with the last axis changing fastest.
    fn outer_choices(&self, axes: &[Vec<VertexSet>]) -> Vec<OuterChoice> {
        let mut choices = vec![OuterChoice::default()];
        for axis in axes {
            let label = union_of(axis);
            let alone =
                |&vertices: &VertexSet| OuterChoice { vertices, held: around(self.neighbours, vertices) & !label };
            let additions = Vec::from_iter(axis.iter().map(alone));
            let mut longer = Vec::with_capacity(choices.len() * additions.len());
            for choice in &choices {
                for added in &additions {
                    longer.push(OuterChoice {
                        vertices: choice.vertices | added.vertices,
                        held: choice.held | added.held,
                    });
                }
            }
            choices = longer;
        }
        choices
    }
}

fn union_of(sets: &[VertexSet]) -> VertexSet {
    sets.iter().fold(0, |union, set| union | set)
}
