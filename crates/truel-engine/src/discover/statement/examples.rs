//! The samples that lines are learnt from, with each feature's reading at each of them.

use super::column::Column;
use super::features::{COMPARISON, Cost, Feature, Nature};
use super::sample::{Sample, Samples};
use super::vocabulary::Vocabulary;
use foldhash::HashSet;
use std::cell::Cell;
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;
use truel_core::lang::{Expr, Relation, Symbol};

/// A residue may tell apart a bounded set of positions only if there are this many. Fewer are listed.
pub const MANY: usize = 6;
/// The memory for one reading of one feature.
const READING_BYTES: usize = 16;

/// A comparison of one column with a constant. The relation is not strict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Test {
    pub column: usize,
    pub relation: Relation,
    pub constant: i64,
}

impl Test {
    pub fn passes(self, reading: i64) -> bool {
        self.relation.holds(reading.cmp(&self.constant))
    }
}

pub struct Examples {
    pub vocabulary: Vocabulary,
    pub samples: Vec<Sample>,
    pub columns: Vec<Column>,
    /// The columns that tell some samples apart, and do so otherwise than a more readable one.
    pub useful: Vec<usize>,
    /// For each sample in turn, its level in each useful column. All their levels are numbered through.
    rows: Vec<u32>,
    /// The samples with a number past the vocabulary's bound. A line that holds at one has no end.
    pub far: Samples,
    known: HashSet<Sample>,
    /// How often a sample has been read. This measures the work of a search, whatever the machine and its load.
    readings: Cell<u64>,
}

impl Examples {
    /// Takes only the features that `is_allowed`.
    pub fn new(vocabulary: Vocabulary, is_allowed: &dyn Fn(&Expr) -> bool) -> Self {
        let features = vocabulary.features().into_iter().filter(|feature| is_allowed(&feature.number()));
        let columns = features.map(|feature| Column::new(feature, &vocabulary)).collect();
        Self {
            vocabulary,
            samples: Vec::new(),
            columns,
            useful: Vec::new(),
            rows: Vec::new(),
            far: Samples::new(),
            known: HashSet::default(),
            readings: Cell::new(0),
        }
    }

    /// Adds the samples that are new, and tells whether there were any.
    pub fn add(&mut self, mut new: Vec<Sample>, budget: &Budget) -> Result<bool> {
        new.retain(|sample| self.known.insert(sample.clone()));
        budget.afford(READING_BYTES * self.columns.len() * self.known.len(), "writing a statement")?;
        for column in &mut self.columns {
            budget.check()?;
            column.add(&new);
        }
        let has_new = !new.is_empty();
        self.samples.extend(new);
        self.far = self.set(|sample| self.samples[sample].point().iter().any(|&number| number > self.vocabulary.bound));
        let mut seen = HashSet::default();
        let is_useful =
            |&index: &usize| self.columns[index].levels.len() > 1 && seen.insert(&self.columns[index].places);
        self.useful = (0..self.columns.len()).filter(is_useful).collect();
        self.rows = self.levels_by_sample();
        Ok(has_new)
    }

    fn levels_by_sample(&self) -> Vec<u32> {
        let mut rows = Vec::with_capacity(self.samples.len() * self.useful.len());
        for sample in 0..self.samples.len() {
            let mut first_level = 0;
            for column in self.useful.iter().map(|&index| &self.columns[index]) {
                rows.push(first_level + column.places[sample]);
                first_level += column.levels.len() as u32;
            }
        }
        rows
    }

    /// For each level of each useful column in turn, how many of some samples read it.
    ///
    /// It goes sample by sample. Within one column, each addition would wait for the last to the same level.
    pub fn histograms(&self, samples: &[u32]) -> Vec<u32> {
        let width = self.useful.len();
        let levels = self.useful.iter().map(|&index| self.columns[index].levels.len()).sum();
        let mut counts = vec![0; levels];
        for &sample in samples {
            let row = &self.rows[sample as usize * width..][..width];
            row.iter().for_each(|&level| counts[level as usize] += 1);
        }
        counts
    }

    /// The set of the samples whose numbers pass a test.
    pub fn set(&self, is_member: impl Fn(usize) -> bool) -> Samples {
        let count = self.samples.len();
        let block = |first: usize| {
            let members = first..count.min(first + usize::BITS as usize);
            members.fold(0, |block, sample| block | usize::from(is_member(sample)) << (sample - first))
        };
        Samples::with_capacity_and_blocks(count, (0..count).step_by(usize::BITS as usize).map(block))
    }

    pub fn reading(&self, column: usize, sample: usize) -> i64 {
        self.columns[column].readings[sample]
    }

    pub fn count_readings(&self, readings: usize) {
        self.readings.set(self.readings.get() + readings as u64);
    }

    pub fn readings_so_far(&self) -> u64 {
        self.readings.get()
    }

    /// The samples that pass every test.
    pub fn passing(&self, tests: &[Test]) -> Samples {
        self.count_readings(self.samples.len());
        let mut passing = Samples::with_capacity(self.samples.len());
        passing.insert_range(..);
        for test in tests {
            passing.intersect_with(&self.columns[test.column].passing(test.relation, test.constant));
        }
        passing
    }

    /// The variables that an expression names.
    pub fn slots_of(&self, expr: &Expr) -> Vec<usize> {
        (0..self.vocabulary.variables).filter(|&own| expr.uses(&|slot| slot == own)).collect()
    }

    /// How many values a variable takes at some samples, up to [`MANY`].
    pub fn distinct(&self, slot: usize, samples: &Samples) -> usize {
        let mut seen = Vec::new();
        for value in samples.ones().map(|sample| self.samples[sample].slots[slot]) {
            if !seen.contains(&value) {
                seen.push(value);
            }
            if seen.len() == MANY {
                break;
            }
        }
        seen.len()
    }

    /// Whether two of a term's variables, or its only one, take many values at some samples, or as many as anywhere.
    pub fn follows_widely(&self, term: &Expr, samples: &Samples) -> bool {
        let slots = self.slots_of(term);
        let all = self.set(|_| true);
        let is_wide = |slot: &&usize| self.distinct(**slot, samples) == self.distinct(**slot, &all);
        slots.iter().filter(is_wide).count() >= slots.len().min(2)
    }

    /// Whether the tests give every heap a value and say nothing else. Such a line is read as one position.
    fn names_a_position(&self, tests: &[Test]) -> bool {
        let heaps = self.vocabulary.heaps;
        let fixes = |heap| {
            let is_heap = |feature: &Feature| feature.left == Expr::Slot(heap) && feature.right.is_none();
            tests.iter().any(|test| test.relation == Relation::Equal && is_heap(&self.columns[test.column].feature))
        };
        tests.len() == heaps && (0..heaps).all(fixes)
    }

    /// The tests that name the heaps of a sample, if they are small enough to be named.
    pub fn position_of(&self, sample: usize) -> Option<Vec<Test>> {
        let test = |heap| {
            let is_heap = |column: &Column| column.feature.left == Expr::Slot(heap) && column.feature.right.is_none();
            let column = self.columns.iter().position(is_heap)?;
            let constant = self.reading(column, sample);
            self.columns[column].is_exact(constant).then_some(Test { column, relation: Relation::Equal, constant })
        };
        (0..self.vocabulary.heaps).map(test).collect()
    }

    pub fn cost_of(&self, test: Test) -> Cost {
        let feature = &self.columns[test.column].feature;
        // An equation reads best. A residue is seldom compared by size.
        let awkwardness = match (test.relation, feature.nature) {
            (Relation::Equal, _) => 0,
            (Relation::Unequal, _) | (_, Nature::Residue) => 1,
            _ => 0,
        };
        feature.cost + awkwardness
    }

    pub fn cost_of_all(&self, tests: &[Test]) -> Cost {
        if self.names_a_position(tests) {
            return COMPARISON - 1;
        }
        tests.iter().map(|&test| self.cost_of(test)).sum()
    }

    /// The tests as a condition, each in its plainest form. The mover and the parameters come before the heaps.
    pub fn condition(&self, tests: &[Test]) -> Expr {
        let mut tests = tests.to_vec();
        let order = |test: &Test| {
            let feature = &self.columns[test.column].feature;
            let is_about_heaps = self.columns[test.column].number.uses(&|slot| slot < self.vocabulary.heaps);
            (feature.left != Expr::Symbol(Symbol::Mover), is_about_heaps, test.column, test.constant)
        };
        tests.sort_by_key(order);
        Expr::all(tests.into_iter().map(|test| self.comparison(test)).collect())
    }

    fn comparison(&self, test: Test) -> Expr {
        let feature = &self.columns[test.column].feature;
        let constant = i128::from(test.constant);
        let is_difference = feature.right.is_some();
        let is_heap = |side: &Expr| matches!(side, Expr::Slot(slot) if *slot < self.vocabulary.heaps);
        let is_sorted_gap =
            self.vocabulary.sorted && is_heap(&feature.left) && feature.right.as_ref().is_some_and(is_heap);
        let least = if feature.left == Expr::Symbol(Symbol::Mover) { 1 } else { 0 };
        let has_least = !is_difference || is_sorted_gap;
        let is_residue = feature.nature == Nature::Residue;
        let (relation, constant) = match test.relation {
            Relation::AtMost if has_least && constant == least => (Relation::Equal, constant),
            Relation::AtLeast if is_residue && constant == feature.bound - 1 => (Relation::Equal, constant),
            Relation::AtLeast if is_residue && constant == 1 => (Relation::Unequal, 0),
            Relation::Unequal if is_residue && feature.bound == 2 => (Relation::Equal, 1 - constant),
            Relation::Unequal if has_least && constant == least && feature.nature == Nature::Plain => {
                (Relation::AtLeast, least + 1)
            }
            relation => (relation, constant),
        };
        feature.compared(relation, constant)
    }
}
