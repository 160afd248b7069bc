//! A position with its value, from which lines are learnt.

use super::vocabulary::Vocabulary;
use fixedbitset::FixedBitSet;
use foldhash::HashSet;
use truel_core::base::players::Player;
use truel_core::lang::{Expr, Symbol};

/// A set of samples, by their numbers.
pub type Samples = FixedBitSet;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sample {
    /// The variables, and then the mover's number.
    pub slots: Vec<i128>,
    pub value: usize,
}

impl Sample {
    pub fn new(mut point: Vec<i128>, mover: Player, value: usize) -> Self {
        point.push(mover.number() as i128);
        Self { slots: point, value }
    }

    pub fn point(&self) -> &[i128] {
        &self.slots[..self.slots.len() - 1]
    }

    pub fn mover(&self) -> Player {
        Player::at(self.slots[self.slots.len() - 1] as usize - 1)
    }

    /// Whether there are several heaps, and each sample is there with the same value in every order of them.
    pub fn are_symmetric(samples: &[Self], heaps: usize) -> bool {
        let known: HashSet<&Self> = samples.iter().collect();
        let has_twin = |sample: &Self, turn: fn(&mut [i128])| {
            let mut twin = sample.clone();
            turn(&mut twin.slots[..heaps]);
            known.contains(&twin)
        };
        let has_twins =
            |sample| has_twin(sample, |heaps| heaps.swap(0, 1)) && has_twin(sample, |heaps| heaps.rotate_left(1));
        heaps > 1 && samples.iter().all(has_twins)
    }
}

/// An expression of a statement, in arithmetic on the slots of a sample.
pub fn on_slots(expr: &Expr, vocabulary: &Vocabulary) -> Expr {
    expr.on_heaps(vocabulary.heaps).with_symbol_as(Symbol::Mover, &Expr::Slot(vocabulary.variables))
}
