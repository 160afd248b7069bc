//! Grows a conjunction that holds at a seed and at many wanted samples, and at no forbidden one.
//!
//! This is a beam search that adds the tests with the most information gain, as in Clark and Niblett's CN2 and Quinlan's
//! FOIL. Floating point only ranks the candidates.

use super::examples::{Examples, MANY, Test};
use super::features::{COMPARISON, Cost, Nature};
use super::sample::Samples;
use std::cell::LazyCell;
use std::cmp::Ordering;
use truel_core::lang::Relation;

const BEAM_WIDTH: usize = 4;
/// Past this many tests only the best conjunction is grown further, up to the second number.
const BEAM_DEPTH: usize = 4;
const MOST_TESTS: usize = 9;

/// A conjunction on its way, with the wanted and the forbidden samples that it holds at.
struct Node {
    tests: Vec<Test>,
    wanted: Vec<u32>,
    forbidden: Vec<u32>,
}

/// How many wanted and how many forbidden samples there are in some set.
#[derive(Clone, Copy, Default, PartialEq)]
struct Tally {
    wanted: u32,
    forbidden: u32,
}

impl Tally {
    fn plus(self, other: Self) -> Self {
        Self { wanted: self.wanted + other.wanted, forbidden: self.forbidden + other.forbidden }
    }

    fn minus(self, other: Self) -> Self {
        Self { wanted: self.wanted - other.wanted, forbidden: self.forbidden - other.forbidden }
    }

    fn information(self) -> f32 {
        (self.wanted as f32 / (self.wanted + self.forbidden) as f32).ln()
    }

    /// The most merit that can come of a conjunction of this cost which keeps these samples.
    fn best_merit(self, cost: Cost) -> f32 {
        // Another test costs at least one comparison, and gains no sample.
        let further_cost = if self.forbidden > 0 { COMPARISON } else { 0 };
        merit(self.wanted as usize, cost + further_cost)
    }
}

fn merit(covered: usize, cost: Cost) -> f32 {
    covered as f32 / cost as f32
}

/// A test to add to a node, and what then passes.
#[derive(Clone, Copy)]
struct Refinement {
    parent: usize,
    test: Test,
    kept: Tally,
    cost: Cost,
    gain: f32,
}

impl Refinement {
    /// The one with more gain comes first.
    fn order(&self, other: &Self) -> Ordering {
        other.gain.total_cmp(&self.gain)
    }

    /// Whether a test of the same cost that keeps these samples is sure to gain no more.
    fn dominates(&self, kept: Tally) -> bool {
        self.gain >= 0.0 && kept.wanted <= self.kept.wanted && kept.forbidden >= self.kept.forbidden
    }
}

/// Which tests a conjunction may have.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    /// Any that are no accident.
    Meaningful,
    /// The same, without the residues of sums. Accidents with those can crowd all else out of the beam.
    WithoutSums,
    /// Any at all, as a last resort.
    Any,
}

pub struct Growth<'a> {
    pub examples: &'a Examples,
    pub seed: usize,
    /// The samples at which the line must not hold.
    pub forbidden: &'a Samples,
    pub choice: Choice,
}

impl Growth<'_> {
    /// The conjunction with the most wanted samples for its cost, and how many it has.
    pub fn best(&self, wanted: &Samples) -> Option<(Vec<Test>, usize)> {
        let list = |set: &Samples| set.ones().map(|sample| sample as u32).collect();
        let root = Node { tests: Vec::new(), wanted: list(wanted), forbidden: list(self.forbidden) };
        if root.forbidden.is_empty() {
            return Some((Vec::new(), root.wanted.len()));
        }
        let root_information = root.tally().information();
        let mut best = self.position().map(|tests| {
            let covered = self.examples.passing(&tests).intersection_count(wanted);
            (tests, covered)
        });
        let mut best_merit =
            best.as_ref().map_or(0.0, |(tests, covered)| merit(*covered, self.examples.cost_of_all(tests)));
        let mut beam = vec![root];
        for depth in 1..=MOST_TESTS {
            let mut refinements = Vec::new();
            for (parent, node) in beam.iter().enumerate() {
                self.refine(node, parent, root_information, best_merit, &mut refinements);
            }
            let mut finished: Vec<&Refinement> = refinements.iter().filter(|own| own.kept.forbidden == 0).collect();
            finished.sort_by(|one, other| one.order(other));
            for refinement in finished {
                let own_merit = refinement.kept.best_merit(refinement.cost);
                if own_merit <= best_merit {
                    continue;
                }
                let tests = beam[refinement.parent].with(refinement.test);
                if self.choice == Choice::Any || is_meaningful(self.examples, &tests, self.forbidden) {
                    best_merit = own_merit;
                    best = Some((tests, refinement.kept.wanted as usize));
                }
            }
            refinements.retain(|own| own.kept.forbidden > 0 && own.kept.best_merit(own.cost) > best_merit);
            let width = if depth < BEAM_DEPTH { BEAM_WIDTH } else { 1 };
            beam = self.next_beam(&beam, refinements, width);
        }
        best
    }

    /// The refinements with the most gain. Of those that keep as many samples of each kind, one is enough.
    fn next_beam(&self, beam: &[Node], mut refinements: Vec<Refinement>, width: usize) -> Vec<Node> {
        let mut next = Vec::new();
        while next.len() < width
            && let Some(&first) = refinements.iter().min_by(|one, other| one.order(other))
        {
            next.push(self.child(&beam[first.parent], first.test));
            refinements.retain(|other| other.kept != first.kept);
        }
        next
    }

    /// The seed's own position, if that is a true line.
    fn position(&self) -> Option<Vec<Test>> {
        self.examples.position_of(self.seed).filter(|tests| self.examples.passing(tests).is_disjoint(self.forbidden))
    }

    fn child(&self, node: &Node, test: Test) -> Node {
        let passing = self.examples.columns[test.column].passing(test.relation, test.constant);
        let kept = |samples: &[u32]| samples.iter().copied().filter(|&sample| passing[sample as usize]).collect();
        Node { tests: node.with(test), wanted: kept(&node.wanted), forbidden: kept(&node.forbidden) }
    }

    /// Lists, for each feature, the best tests that the seed passes and some forbidden sample fails.
    ///
    /// It leaves out those from which no more than `merit_to_beat` can come.
    fn refine(
        &self,
        node: &Node,
        parent: usize,
        root_information: f32,
        merit_to_beat: f32,
        refinements: &mut Vec<Refinement>,
    ) {
        let examples = self.examples;
        let has_far_forbidden = node.forbidden.iter().any(|&sample| examples.far[sample as usize]);
        let node_cost: Cost = node.tests.iter().map(|&test| examples.cost_of(test)).sum();
        let tallies = node.tallies(examples);
        let mut later_tallies = &tallies[..];
        let mut candidates = Vec::new();
        for &index in &examples.useful {
            let column = &examples.columns[index];
            let tallies = later_tallies.split_off(..column.levels.len()).expect("each level has a tally");
            let can_matter = match column.feature.nature {
                Nature::Plain => true,
                Nature::Residue if self.choice == Choice::WithoutSums && column.is_sum => false,
                Nature::Residue => has_far_forbidden || node.forbidden.len() >= MANY,
                Nature::Asymptotic | Nature::NimSum => has_far_forbidden,
            };
            if !can_matter {
                continue;
            }
            examples.count_readings(node.wanted.len() + node.forbidden.len());
            if merit(node.wanted.len(), node_cost + column.feature.cost) <= merit_to_beat {
                continue;
            }
            for relation in [Relation::Equal, Relation::AtMost, Relation::AtLeast, Relation::Unequal] {
                candidates.clear();
                self.list_tests(index, relation, tallies, node.tally(), &mut candidates);
                let Some(&(first, _)) = candidates.first() else { continue };
                let cost = node_cost + examples.cost_of(first);
                let can_win = |kept: Tally| kept.best_merit(cost) > merit_to_beat;
                if !candidates.iter().any(|&(_, kept)| can_win(kept)) {
                    continue;
                }
                let refinement = |test: Test, kept: Tally| {
                    let gain = kept.wanted as f32 * (kept.information() - root_information) / cost as f32;
                    Refinement { parent, test, kept, cost, gain }
                };
                let mut best: Option<Refinement> = None;
                for &(test, kept) in &candidates {
                    if kept.forbidden == 0 {
                        refinements.extend(can_win(kept).then(|| refinement(test, kept)));
                    } else if !best.as_ref().is_some_and(|known| known.dominates(kept)) {
                        let own = refinement(test, kept);
                        if best.as_ref().is_none_or(|known| own.gain > known.gain) {
                            best = Some(own);
                        }
                    }
                }
                refinements.extend(best.filter(|best| can_win(best.kept)));
            }
        }
    }

    /// Lists the tests of one column and relation that are worth a look, each with what passes it.
    fn list_tests(
        &self,
        index: usize,
        relation: Relation,
        tallies: &[Tally],
        total: Tally,
        tests: &mut Vec<(Test, Tally)>,
    ) {
        let column = &self.examples.columns[index];
        let seed = column.places[self.seed] as usize;
        let mut offer = |constant: i64, kept: Tally| {
            if column.is_exact(constant) && kept.forbidden < total.forbidden {
                tests.push((Test { column: index, relation, constant }, kept));
            }
        };
        match relation {
            Relation::Equal => offer(column.levels[seed], tallies[seed]),
            Relation::Unequal => {
                let worth_leaving =
                    |place: &usize| *place != seed && tallies[*place].forbidden > tallies[*place].wanted;
                (0..tallies.len())
                    .filter(worth_leaving)
                    .for_each(|place| offer(column.levels[place], total.minus(tallies[place])));
            }
            _ if column.is_ordered() => {
                // A threshold is worth a look only just before a level with forbidden samples.
                let count = tallies.len();
                let inwards = |step: usize| if relation == Relation::AtMost { step } else { count - 1 - step };
                let mut kept = Tally::default();
                let mut edge = None;
                for step in 0..count {
                    let own = tallies[inwards(step)];
                    if own.forbidden > 0
                        && let Some((place, kept)) = edge.take()
                    {
                        // If all the wanted samples are too far to be named, the threshold goes beside the forbidden ones.
                        let beside = column.levels[inwards(step)] + if relation == Relation::AtMost { -1 } else { 1 };
                        offer(if column.is_exact(column.levels[place]) { column.levels[place] } else { beside }, kept);
                    }
                    kept = kept.plus(own);
                    if own.wanted > 0 && step >= inwards(seed) {
                        edge = Some((inwards(step), kept));
                    }
                }
            }
            _ => {}
        }
    }
}

impl Node {
    fn tally(&self) -> Tally {
        Tally { wanted: self.wanted.len() as u32, forbidden: self.forbidden.len() as u32 }
    }

    /// Its samples at each level of each useful column in turn.
    fn tallies(&self, examples: &Examples) -> Vec<Tally> {
        let wanted = examples.histograms(&self.wanted);
        let forbidden = examples.histograms(&self.forbidden);
        wanted.into_iter().zip(forbidden).map(|(wanted, forbidden)| Tally { wanted, forbidden }).collect()
    }

    fn with(&self, test: Test) -> Vec<Test> {
        self.tests.iter().copied().chain([test]).collect()
    }
}

/// Whether each test that joins several variables needs them. One that hardly varies on the line only hides constants.
fn joins_what_varies(examples: &Examples, tests: &[Test]) -> bool {
    /// A parameter that is compared with a heap takes at least this many values.
    const SEVERAL: usize = 3;
    let heaps = examples.vocabulary.heaps;
    let covered = LazyCell::new(|| examples.passing(tests));
    tests.iter().all(|test| {
        let column = &examples.columns[test.column];
        let number = column.feature.number();
        let slots = examples.slots_of(&number);
        let has_heap = slots.iter().any(|&slot| slot < heaps);
        let mut parameters = slots.iter().filter(|&&slot| has_heap && slot >= heaps);
        parameters.all(|&slot| examples.distinct(slot, &covered) >= SEVERAL)
            && (!column.is_sum || examples.follows_widely(&number, &covered))
    })
}

/// Whether no test of a true line is accidental arithmetic: each residue, ray and Nim sum must be the only thing that
/// keeps out some far position. A residue may instead keep out many near ones.
pub fn is_meaningful(examples: &Examples, tests: &[Test], forbidden: &Samples) -> bool {
    joins_what_varies(examples, tests)
        && (0..tests.len()).all(|index| {
            let nature = examples.columns[tests[index].column].feature.nature;
            if nature == Nature::Plain {
                return true;
            }
            let mut kept_out = examples.passing(&[&tests[..index], &tests[index + 1..]].concat());
            kept_out.intersect_with(forbidden);
            !kept_out.is_disjoint(&examples.far) || nature == Nature::Residue && kept_out.count_ones(..) >= MANY
        })
}
