//! What a thread has seen lately. It changes only the speed.
//!
//! There are two running averages. One is the history heuristic (Schaeffer, 1989): a piece whose taking has caused
//! cutoffs elsewhere in the tree is tried earlier. The other is the work that a position at each depth takes.

/// What a piece's bonus tends to if taking it always causes a cutoff. If it never does, it tends to the opposite.
const GREATEST_BONUS: i32 = 1024;
/// About how many of the latest trials count in a bonus.
const TRIALS_AVERAGED: i32 = 64;
/// About how many of the latest positions at a depth count in the usual work.
const POSITIONS_AVERAGED: u64 = 16;
/// The nodes that a position is taken to need before any has been searched.
const FIRST_GUESS_OF_WORK: u64 = 16;
/// The pieces of larger boards, and the depths of longer games, share slots.
const SLOTS: usize = 1 << u8::BITS;

/// Adds a trial to a bonus, which is a running average.
#[inline]
pub(super) fn move_towards(bonus: &mut i32, aim: i32) {
    *bonus += (aim - *bonus) / TRIALS_AVERAGED;
}

pub(super) struct History {
    bonus: [i32; SLOTS],
    /// For each depth, the nodes that `POSITIONS_AVERAGED` positions take.
    work: [u64; SLOTS],
}

impl Default for History {
    fn default() -> Self {
        Self { bonus: [0; SLOTS], work: [FIRST_GUESS_OF_WORK * POSITIONS_AVERAGED; SLOTS] }
    }
}

impl History {
    /// What is added to the promise of a move that takes this piece.
    #[inline]
    pub fn bonus(&self, piece: u8) -> i32 {
        self.bonus[usize::from(piece)]
    }

    /// Takes note of the pieces that a mover tried, in order. The last caused a cutoff, and the others did not.
    #[inline]
    pub fn record_cutoff(&mut self, mut tried: impl DoubleEndedIterator<Item = u8>) {
        if let Some(last) = tried.next_back() {
            move_towards(&mut self.bonus[usize::from(last)], GREATEST_BONUS);
        }
        for piece in tried.rev() {
            move_towards(&mut self.bonus[usize::from(piece)], -GREATEST_BONUS);
        }
    }

    /// The nodes that a position at this depth has lately taken.
    #[inline]
    pub fn usual_work(&self, depth: usize) -> u64 {
        self.work[depth % SLOTS] / POSITIONS_AVERAGED
    }

    /// Takes note that a position at this depth took so many nodes. It replaces one position of the usual cost.
    #[inline]
    pub fn record_work(&mut self, depth: usize, nodes: u64) {
        let usual = self.usual_work(depth);
        let work = &mut self.work[depth % SLOTS];
        *work = *work - usual + nodes;
    }
}
