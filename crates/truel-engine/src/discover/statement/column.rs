//! One feature's readings at all the samples.

use super::features::{Feature, Nature};
use super::sample::{Sample, Samples, on_slots};
use super::vocabulary::Vocabulary;
use foldhash::HashSet;
use truel_core::lang::{Expr, Relation};

/// One feature's readings. All sizes past the feature's bound, on one side, read alike.
pub struct Column {
    pub feature: Feature,
    /// Whether the feature is a residue of several variables, or of one and the mover.
    pub is_sum: bool,
    /// The feature in arithmetic on a sample's slots.
    pub number: Expr,
    pub readings: Vec<i64>,
    /// The distinct readings, in ascending order.
    pub levels: Vec<i64>,
    /// Each sample's place among the levels.
    pub places: Vec<u32>,
}

impl Column {
    pub fn new(feature: Feature, vocabulary: &Vocabulary) -> Self {
        let named = (0..vocabulary.variables).filter(|&own| feature.left.uses(&|slot| slot == own));
        let is_of_several = named.count() > 1 || feature.left.names_mover();
        Self {
            is_sum: feature.nature == Nature::Residue && is_of_several,
            number: on_slots(&feature.number(), vocabulary),
            feature,
            readings: Vec::new(),
            levels: Vec::new(),
            places: Vec::new(),
        }
    }

    pub fn add(&mut self, samples: &[Sample]) {
        let beyond = self.feature.bound + 1;
        let read =
            |sample: &Sample| self.number.value(&sample.slots).map_or(beyond, |own| own.clamp(-beyond, beyond)) as i64;
        self.readings.extend(samples.iter().map(read));
        self.levels = HashSet::from_iter(self.readings.iter().copied()).into_iter().collect();
        self.levels.sort_unstable();
        self.places =
            self.readings.iter().map(|reading| self.levels.partition_point(|level| level < reading) as u32).collect();
    }

    /// The samples whose readings stand in a relation to a constant.
    pub fn passing(&self, relation: Relation, constant: i64) -> Samples {
        // With the relation chosen outside it, each loop has no branch.
        match relation {
            Relation::Less => members(&self.readings, |reading| reading < constant),
            Relation::AtMost => members(&self.readings, |reading| reading <= constant),
            Relation::Equal => members(&self.readings, |reading| reading == constant),
            Relation::Unequal => members(&self.readings, |reading| reading != constant),
            Relation::AtLeast => members(&self.readings, |reading| reading >= constant),
            Relation::Greater => members(&self.readings, |reading| reading > constant),
        }
    }

    /// Whether a level stands for one reading, and so can be named.
    pub fn is_exact(&self, level: i64) -> bool {
        i128::from(level).abs() <= self.feature.bound
    }

    /// Whether it makes sense to ask if the feature is greater or less than something.
    pub fn is_ordered(&self) -> bool {
        self.feature.nature != Nature::NimSum
    }
}

/// The samples whose readings pass a test.
fn members(readings: &[i64], is_member: impl Fn(i64) -> bool) -> Samples {
    let block = |chunk: &[i64]| chunk.iter().rfold(0, |block, &reading| block << 1 | usize::from(is_member(reading)));
    Samples::with_capacity_and_blocks(readings.len(), readings.chunks(usize::BITS as usize).map(block))
}
