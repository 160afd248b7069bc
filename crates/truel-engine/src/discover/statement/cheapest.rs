//! The cheapest conjunction that holds at all of some samples and at none of others.
//!
//! Each test that the required samples pass keeps out a set of the forbidden ones, so this is a weighted set cover. It is
//! solved by branch and bound, within a fixed number of steps.

use super::examples::{Examples, Test};
use super::features::{COMPARISON, Cost};
use super::growth::is_meaningful;
use super::sample::Samples;
use truel_core::lang::Relation;

const MOST_STEPS: usize = 1500;
/// A feature that lacks more levels than this among the required samples gets no `!=` tests.
const MOST_HOLES: usize = 4;

struct Candidate {
    test: Test,
    cost: Cost,
    keeps_out: Samples,
}

struct Search<'a> {
    examples: &'a Examples,
    forbidden: &'a Samples,
    /// The cheapest first.
    candidates: Vec<Candidate>,
    /// The forbidden samples, with those first that few tests keep out, since they give the fewest branches.
    hardest_first: Vec<usize>,
    best: Option<Vec<Test>>,
    cost_to_beat: Cost,
    steps: usize,
}

/// A conjunction that costs less than `cost_to_beat`, if one is found.
pub fn cheapest(examples: &Examples, required: &Samples, forbidden: &Samples, cost_to_beat: Cost) -> Option<Vec<Test>> {
    let tests = tightest_tests(examples, required);
    let mut inside: Vec<usize> = forbidden.ones().collect();
    for test in &tests {
        inside.retain(|&sample| test.passes(examples.reading(test.column, sample)));
    }
    if !inside.is_empty() {
        return None;
    }
    let mut candidates: Vec<Candidate> = Vec::new();
    for test in tests {
        let mut keeps_out = forbidden.clone();
        keeps_out.difference_with(&examples.passing(&[test]));
        if !keeps_out.is_clear() {
            candidates.push(Candidate { test, cost: examples.cost_of(test), keeps_out });
        }
    }
    candidates.sort_by_key(|candidate| candidate.cost);
    let mut keepers = vec![0u32; examples.samples.len()];
    candidates.iter().flat_map(|candidate| candidate.keeps_out.ones()).for_each(|sample| keepers[sample] += 1);
    let mut hardest_first: Vec<usize> = forbidden.ones().collect();
    hardest_first.sort_by_key(|&sample| keepers[sample]);
    let mut search = Search { examples, forbidden, candidates, hardest_first, best: None, cost_to_beat, steps: 0 };
    search.extend(&mut Vec::new(), 0, forbidden, 0);
    search.best
}

/// For each feature, the narrowest tests that all the required samples pass.
fn tightest_tests(examples: &Examples, required: &Samples) -> Vec<Test> {
    let mut tests = Vec::new();
    for &index in &examples.useful {
        let column = &examples.columns[index];
        let mut is_present = vec![false; column.levels.len()];
        required.ones().for_each(|sample| is_present[column.places[sample] as usize] = true);
        let (Some(first), Some(last)) =
            (is_present.iter().position(|&own| own), is_present.iter().rposition(|&own| own))
        else {
            continue;
        };
        let mut offer = |relation, place: usize| {
            if column.is_exact(column.levels[place]) {
                tests.push(Test { column: index, relation, constant: column.levels[place] });
            }
        };
        if first == last {
            offer(Relation::Equal, first);
        }
        if column.is_ordered() {
            // Samples that are too far to be named lie beyond the nearest level that can be.
            let exact = || (0..column.levels.len()).filter(|&place| column.is_exact(column.levels[place]));
            exact().rfind(|&place| place <= first).into_iter().for_each(|place| offer(Relation::AtLeast, place));
            exact().find(|&place| place >= last).into_iter().for_each(|place| offer(Relation::AtMost, place));
        }
        let inside = if column.is_ordered() { first..last } else { 0..column.levels.len() };
        let holes: Vec<usize> = inside.filter(|&place| !is_present[place]).collect();
        if holes.len() <= MOST_HOLES {
            holes.into_iter().for_each(|place| offer(Relation::Unequal, place));
        }
    }
    tests
}

impl Search<'_> {
    /// `left` is what the chosen tests still let in. It has none of the hardest samples before `from`.
    fn extend(&mut self, chosen: &mut Vec<Test>, cost: Cost, left: &Samples, from: usize) {
        let Some(next) = (from..self.hardest_first.len()).find(|&place| left[self.hardest_first[place]]) else {
            if is_meaningful(self.examples, chosen, self.forbidden) {
                self.best = Some(chosen.clone());
                self.cost_to_beat = cost;
            }
            return;
        };
        let sample = self.hardest_first[next];
        for index in 0..self.candidates.len() {
            let candidate = &self.candidates[index];
            let new_cost = cost + candidate.cost;
            if new_cost >= self.cost_to_beat || self.steps > MOST_STEPS {
                return;
            }
            let must_finish = new_cost + COMPARISON >= self.cost_to_beat;
            if !candidate.keeps_out[sample] || must_finish && !left.is_subset(&candidate.keeps_out) {
                continue;
            }
            self.steps += 1;
            let mut still_left = left.clone();
            still_left.difference_with(&candidate.keeps_out);
            chosen.push(candidate.test);
            self.extend(chosen, new_cost, &still_left, next + 1);
            chosen.pop();
        }
    }
}
