//! The moves that a line of a strategy may give: each new heap is a simple term of the old ones, plus a constant.

use super::cover::Answers;
use super::examples::{Examples, MANY};
use super::features::{COMPARISON, Cost, residue};
use super::referee::{Referee, swapped};
use super::sample::{Sample, Samples};
use super::vocabulary::Vocabulary;
use foldhash::HashMap;
use std::collections::BTreeSet;
use truel_core::base::budget::Ticker;
use truel_core::base::error::Result;
use truel_core::game::heaps::HeapGame;
use truel_core::lang::{Arith, Expr};

/// At each seed the plainest moves are judged on all samples, and lines are grown for the few that are right most often.
const JUDGED_MOVES: usize = 60;
const TRIED_MOVES: usize = 3;
/// Each new heap of an option is written in at most this many ways.
const WAYS_FOR_A_HEAP: usize = 3;
/// The options of a seed that are looked at.
const MOST_OPTIONS: usize = 100_000;
/// Two heaps are combined with factors and divisors up to this.
const GREATEST_FACTOR: i128 = 3;

/// What a term costs to read.
const HEAP: Cost = 1;
const DIFFERENCE: Cost = 2;
const COMBINATION: Cost = 4;

/// A new heap: a term, by its number, plus a constant.
type NewHeap = (usize, i128);

/// The moves that have been tried, by number.
pub struct Moves<'a> {
    referee: &'a Referee<'a>,
    /// Each with what it costs to read.
    terms: Vec<(Expr, Cost)>,
    /// The greatest constant that a term is shifted by.
    span: i128,
    tried: Vec<(Vec<NewHeap>, Samples)>,
    numbers: HashMap<Vec<NewHeap>, usize>,
}

impl<'a> Moves<'a> {
    pub fn new(referee: &'a Referee<'a>, vocabulary: &Vocabulary) -> Self {
        let heaps = referee.arena.subject().heaps();
        Self {
            referee,
            terms: terms(heaps, vocabulary),
            span: vocabulary.bound / 2,
            tried: Vec::new(),
            numbers: HashMap::default(),
        }
    }

    /// The new heaps of a move that is made at these samples. One that is the same at all of them is a number.
    pub fn exprs(&self, examples: &Examples, answer: usize, covered: &Samples) -> Vec<Expr> {
        let expr = |&(term, constant): &NewHeap| match self.readings(examples, term, covered)[..] {
            [only] if only + constant <= examples.vocabulary.bound => Expr::Number(only + constant),
            _ => Expr::linear(&[(1, self.terms[term].0.clone())], constant),
        };
        self.tried[answer].0.iter().map(expr).collect()
    }

    /// The distinct values of a term at some samples.
    fn readings(&self, examples: &Examples, term: usize, samples: &Samples) -> Vec<i128> {
        let readings =
            samples.ones().filter_map(|sample| self.terms[term].0.value(&examples.samples[sample].slots).ok());
        BTreeSet::from_iter(readings).into_iter().collect()
    }

    fn has_combination(&self, answer: usize) -> bool {
        self.tried[answer].0.iter().any(|&(term, _)| self.terms[term].1 == COMBINATION)
    }

    /// How hard a new heap is to read, for choosing among moves. A heap that stays as it is costs nothing.
    fn awkwardness(&self, heap: usize, (term, constant): NewHeap) -> i128 {
        if self.terms[term].0 == Expr::Slot(heap) && constant == 0 {
            return 0;
        }
        2 * i128::from(self.terms[term].1) + constant.abs()
    }

    /// The results of the best moves from a sample.
    fn best_options(&self, sample: &Sample) -> Result<Vec<Vec<u64>>> {
        let referee = self.referee;
        let from = referee.point(sample);
        let is_swapped = !referee.can_move(sample, &from);
        let start = if is_swapped { swapped(&from) } else { from };
        let mut options = Vec::new();
        let mut seen = 0;
        let mut ticker = Ticker::new(referee.arena.logic().budget);
        referee.arena.subject().rules.for_each_move(&start, sample.mover(), &mut ticker, &mut |result| {
            seen += 1;
            if seen <= MOST_OPTIONS {
                let to = if is_swapped { swapped(result) } else { result.to_vec() };
                options.extend(referee.is_best(sample, &to).then_some(to));
            }
            Ok(())
        })?;
        Ok(options)
    }

    /// The plainest ways to write the best moves from a sample.
    fn ways(&self, sample: &Sample) -> Result<Vec<Vec<NewHeap>>> {
        let heaps = self.referee.arena.subject().heaps();
        let readings: Vec<Option<i128>> = self.terms.iter().map(|(term, _)| term.value(&sample.slots).ok()).collect();
        let mut ways: Vec<Vec<NewHeap>> = Vec::new();
        for option in self.best_options(sample)? {
            let mut partial = vec![Vec::new()];
            for (heap, &size) in option[..heaps].iter().enumerate() {
                let shifted = readings
                    .iter()
                    .enumerate()
                    .filter_map(|(term, reading)| Some((term, i128::from(size) - (*reading)?)));
                let mut own: Vec<NewHeap> = shifted.filter(|(_, constant)| constant.abs() <= self.span).collect();
                own.sort_by_key(|&new| self.awkwardness(heap, new));
                own.truncate(WAYS_FOR_A_HEAP);
                partial = partial
                    .iter()
                    .flat_map(|start| own.iter().map(move |&new| [&start[..], &[new]].concat()))
                    .collect();
            }
            ways.extend(partial);
        }
        ways.sort_by_cached_key(|way| {
            (way.iter().enumerate().map(|(heap, &new)| self.awkwardness(heap, new)).sum::<i128>(), way.clone())
        });
        ways.dedup();
        ways.truncate(JUDGED_MOVES);
        Ok(ways)
    }

    fn is_wrong(&self, answer: usize, sample: &Sample) -> bool {
        let mut to = self.referee.point(sample);
        for (heap, &(term, constant)) in to.iter_mut().zip(&self.tried[answer].0) {
            let Some(size) =
                self.terms[term].0.value(&sample.slots).ok().and_then(|size| u64::try_from(size + constant).ok())
            else {
                return true;
            };
            *heap = size;
        }
        !self.referee.is_best(sample, &to)
    }
}

impl Answers for Moves<'_> {
    fn candidates(&mut self, examples: &Examples, seed: usize, wanted: &Samples) -> Result<Vec<usize>> {
        /// Moves are ranked on at most this many wanted samples.
        const GLANCE: usize = 40;
        let glance: Vec<usize> = wanted.ones().step_by(1 + wanted.count_ones(..) / GLANCE).collect();
        let mut answers = Vec::new();
        for way in self.ways(&examples.samples[seed])? {
            answers.push(*self.numbers.entry(way).or_insert_with_key(|way| {
                self.tried.push((way.clone(), Samples::new()));
                self.tried.len() - 1
            }));
        }
        let misses =
            |answer: usize| glance.iter().filter(|&&sample| self.is_wrong(answer, &examples.samples[sample])).count();
        answers.sort_by_cached_key(|&answer| misses(answer));
        // A combination may turn out to be an accident, so the best move without one is always tried.
        let plain = answers.iter().copied().find(|&answer| !self.has_combination(answer));
        answers.truncate(TRIED_MOVES);
        answers.extend(plain.filter(|plain| !answers.contains(plain)));
        Ok(answers)
    }

    fn wrong(&mut self, examples: &Examples, answer: usize) -> Samples {
        let known = &self.tried[answer].1;
        if known.len() < examples.samples.len() {
            let is_wrong = |sample| {
                if sample < known.len() { known[sample] } else { self.is_wrong(answer, &examples.samples[sample]) }
            };
            self.tried[answer].1 = examples.set(is_wrong);
        }
        self.tried[answer].1.clone()
    }

    fn cost(&self, answer: usize) -> Cost {
        COMPARISON + self.tried[answer].0.iter().map(|&(term, _)| self.terms[term].1).sum::<Cost>()
    }

    /// A combination of heaps must take many values, or else a plainer term would do.
    fn is_meaningful(&self, examples: &Examples, answer: usize, covered: &Samples) -> bool {
        let is_plain = |term: usize| self.terms[term].1 < COMBINATION;
        self.tried[answer]
            .0
            .iter()
            .all(|&(term, _)| is_plain(term) || self.readings(examples, term, covered).len() >= MANY)
    }
}

/// The terms that a new heap can be made from, the plainest first.
fn terms(heaps: usize, vocabulary: &Vocabulary) -> Vec<(Expr, Cost)> {
    let slots = || (0..heaps).map(Expr::Slot);
    let pairs =
        || slots().flat_map(|one| slots().map(move |other| (one.clone(), other))).filter(|(one, other)| one != other);
    let mut terms = vec![(Expr::Number(0), 0)];
    terms.extend(slots().map(|heap| (heap, HEAP)));
    terms.extend(pairs().map(|(one, other)| (one.arith(Arith::Sub, other), DIFFERENCE)));
    for period in &vocabulary.periods {
        let into_period = Expr::Slot(0).arith(Arith::Mod, period.clone());
        terms.push((Expr::Slot(0).arith(Arith::Sub, into_period), DIFFERENCE));
    }
    let without_parameters = terms.clone();
    for parameter in (heaps..vocabulary.variables).filter(|&slot| Some(slot) != vocabulary.players).map(Expr::Slot) {
        terms.push((parameter.clone(), HEAP));
        for (term, cost) in &without_parameters[1..] {
            terms.extend([Arith::Add, Arith::Sub].map(|op| (term.clone().arith(op, parameter.clone()), cost + HEAP)));
        }
    }
    for &modulus in &vocabulary.moduli {
        terms.extend(slots().map(|heap| (residue(&heap, modulus), DIFFERENCE + HEAP)));
    }
    if heaps > 2 {
        return terms;
    }
    let quotient = |heap: Expr, divisor| heap.arith(Arith::Div, Expr::Number(divisor));
    for factor in 1..=GREATEST_FACTOR {
        for other_factor in (1..=GREATEST_FACTOR).filter(|&other_factor| other_factor != factor) {
            for (one, other) in pairs() {
                terms.push((Expr::linear(&[(factor, one.clone()), (-other_factor, other.clone())], 0), COMBINATION));
                if factor > 1 {
                    terms.push((Expr::linear(&[(1, one), (-other_factor, quotient(other, factor))], 0), COMBINATION));
                }
            }
        }
    }
    for divisor in 2..=GREATEST_FACTOR {
        terms.extend(slots().map(|heap| (quotient(heap, divisor), COMBINATION)));
    }
    terms
}
