//! Fits a statement to a table. It is only a guess: the table is the teacher, and knows nothing beyond its edge.

use super::learner::{Learner, Lesson, Teacher};
use super::patience::{Effort, Patience};
use super::sample::{Sample, on_slots};
use super::vocabulary::Vocabulary;
use fastrand::Rng;
use std::collections::BTreeMap;
use truel_check::theorem::{Cases, Claim, Statement};
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;
use truel_core::lang::Expr;

/// The first samples: this many of the smallest positions, and as many at random.
const FIRST_SAMPLES: usize = 300;
/// Unbounded values often have one exception in each long period, which fewer samples would seldom meet.
const SAMPLES_OF_PERIODS: usize = 1000;
const COUNTEREXAMPLES: usize = 30;

struct TableTeacher<'a> {
    vocabulary: &'a Vocabulary,
    /// By ascending sum.
    cells: &'a [Sample],
}

impl Teacher for TableTeacher<'_> {
    fn counterexamples(&mut self, claim: &Claim) -> Result<Option<Vec<Sample>>> {
        let claim = claim.map(|expr| on_slots(expr, self.vocabulary));
        let is_wrong = |cell: &&Sample| match claim.when.value(&cell.slots) {
            Ok(0) => false,
            Ok(_) => claim.formula.value(&cell.slots) != Ok(claim.expected(cell.value) as i128),
            Err(_) => true,
        };
        let wrong: Vec<&Sample> = self.cells.iter().filter(is_wrong).collect();
        Ok(Some(wrong.iter().step_by(1 + wrong.len() / COUNTEREXAMPLES).map(|&cell| cell.clone()).collect()))
    }
}

/// What a fit to a table may say.
pub struct Wording<'a> {
    pub vocabulary: Vocabulary,
    pub is_allowed: &'a dyn Fn(&Expr) -> bool,
    pub value: Option<usize>,
    pub value_count: Option<usize>,
}

/// Cases that are right at every cell, if short ones are found.
pub fn fit(mut cells: Vec<Sample>, wording: Wording, effort: Effort, budget: &Budget) -> Result<Option<Cases>> {
    let Wording { vocabulary, is_allowed, value, value_count } = wording;
    let mut frequencies = BTreeMap::<usize, usize>::new();
    cells.iter().for_each(|cell| *frequencies.entry(cell.value).or_default() += 1);
    let Some((typical, _)) = frequencies.into_iter().max_by_key(|&(_, count)| count) else { return Ok(None) };
    let count =
        if value_count.is_none() && !vocabulary.periods.is_empty() { SAMPLES_OF_PERIODS } else { FIRST_SAMPLES };
    Rng::with_seed(0).shuffle(&mut cells);
    let mut samples: Vec<Sample> = cells.iter().take(count).cloned().collect();
    cells.sort_by_key(|cell| cell.point().iter().sum::<i128>());
    samples.extend(cells.iter().take(count).cloned());
    let mut table = TableTeacher { vocabulary: &vocabulary, cells: &cells };
    let lesson = Lesson {
        vocabulary: vocabulary.clone(),
        is_allowed,
        value,
        value_count,
        typical,
        is_default_fixed: false,
        patience: Patience::doubtful(effort.most_readings()),
        wants_simple_lines: false,
    };
    Ok(match Learner::new(lesson, samples, budget)?.learn(&mut table)? {
        Statement::Cases(cases) => Some(cases),
        _ => None,
    })
}
