//! Draws samples from automata.

use super::sample::Sample;
use super::vocabulary::Vocabulary;
use crate::automata;
use crate::discover::reader::Reader;
use dashu_int::UBig;
use fastrand::Rng;
use truel_check::automata::{Automaton, Logic};
use truel_check::theorem::Judge;
use truel_check::theorem::periods::SETTLED;
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::game::heaps::positions_up_to;
use truel_core::lang::Expr;

/// About how many samples come from the corner of the table, and from random far positions.
const CORNER_SAMPLES: usize = 350;
const TYPICAL_SAMPLES: usize = 100;
/// Walks in the automaton: some for each state, within these bounds.
const WALKS_FOR_A_STATE: usize = 4;
const LEAST_WALKS: usize = 100;
const MOST_WALKS: usize = 500;
/// A sample's numbers have at most this many bits, so that no feature overflows.
const MOST_BITS: u32 = 60;
/// A sample in the window of a period is repeated this many periods later.
const LATER_PERIODS: std::ops::Range<i128> = 4..40;

pub struct Sampler<'a> {
    logic: &'a Logic<'a>,
    vocabulary: Vocabulary,
    /// With a period, the automata hold only its window.
    period: Option<Expr>,
    /// Whether the automata are graphs, with the value as one more variable.
    is_of_graphs: bool,
    random: Rng,
}

impl<'a> Sampler<'a> {
    /// For the judge's values, or parts of them. The random numbers are seeded.
    pub fn new(judge: &Judge<'a>, vocabulary: &Vocabulary) -> Self {
        Self {
            logic: judge.logic(),
            vocabulary: vocabulary.clone(),
            period: judge.values().extent().period.clone(),
            is_of_graphs: judge.value_axis().is_some(),
            random: Rng::with_seed(0),
        }
    }

    /// A sampler that repeats no sample beyond the window of a period.
    pub fn within_the_window(self) -> Self {
        Self { period: None, ..self }
    }

    /// Adds the sample at a point, and with a period the same far beyond the window.
    fn push(&mut self, mut point: Vec<i128>, mover: Player, value: usize, samples: &mut Vec<Sample>) {
        if self.vocabulary.sorted {
            point[..self.vocabulary.heaps].sort_unstable();
        }
        let period = self.period.as_ref().and_then(|period| period.value(&point).ok());
        if let Some(period) = period.filter(|period| point[0] >= SETTLED * period && period >> (MOST_BITS / 2) == 0) {
            let mut later = point.clone();
            later[0] += period * self.random.i128(LATER_PERIODS);
            samples.push(Sample::new(later, mover, value));
        }
        samples.push(Sample::new(point, mover, value));
    }

    /// Members of the function's domain that between them visit its states, the rare as often as the common.
    pub fn walks(&mut self, function: &Automaton, mover: Player, count: usize) -> Result<Vec<Sample>> {
        const EXTRA_DIGITS: usize = 3;
        let digits = self.logic.numeration.digits(&UBig::from(self.vocabulary.bound as u64), self.logic.budget)?.len();
        let steps = digits + EXTRA_DIGITS * self.logic.numeration.period();
        let mut samples = Vec::new();
        let tracks = self.vocabulary.variables + usize::from(self.is_of_graphs);
        let walks = automata::Walks { count, steps };
        for (numbers, output) in automata::samples(self.logic, function, tracks, walks, &mut self.random)? {
            let small = |number: &UBig| i128::try_from(number).ok().filter(|number| number >> MOST_BITS == 0);
            let Some(mut point) = numbers.iter().map(small).collect::<Option<Vec<i128>>>() else { continue };
            let value = if self.is_of_graphs { point.remove(tracks - 1) as usize } else { output };
            self.push(point, mover, value, &mut samples);
        }
        Ok(samples)
    }

    fn at_points(&mut self, function: &Automaton, mover: Player, points: Vec<Vec<u64>>) -> Vec<Sample> {
        let reader = Reader::new(self.logic);
        let mut samples = Vec::new();
        for point in points {
            let value = if self.is_of_graphs { reader.on_graph(function, &point) } else { reader.at(function, &point) };
            if let Some(value) = value {
                self.push(point.into_iter().map(i128::from).collect(), mover, value, &mut samples);
            }
        }
        samples
    }

    /// Random far positions, whose values tell which is the most common.
    pub fn typical(&mut self, function: &Automaton, mover: Player, share: usize) -> Vec<Sample> {
        const SPREAD: u64 = 6;
        let most = SPREAD * self.vocabulary.bound as u64;
        let point = |_| (0..self.vocabulary.variables).map(|_| self.random.u64(..most)).collect();
        let points = (0..TYPICAL_SAMPLES.div_ceil(share)).map(point).collect();
        self.at_points(function, mover, points)
    }

    /// The small positions, where the exceptions are, and walks. `share` movers divide the samples between them.
    pub fn corner_and_walks(&mut self, function: &Automaton, mover: Player, share: usize) -> Result<Vec<Sample>> {
        let walks = (WALKS_FOR_A_STATE * function.states()).clamp(LEAST_WALKS, MOST_WALKS);
        let mut samples = self.walks(function, mover, walks.div_ceil(share))?;
        let Vocabulary { heaps, variables, sorted, bound, .. } = self.vocabulary;
        let orders: usize = if sorted { (1..=heaps).product() } else { 1 };
        let cells =
            if variables == 1 { 2 * bound as usize } else { CORNER_SAMPLES * orders.min(2 * heaps) / share.min(2) };
        let side = (1..).find(|side: &usize| side.pow(variables as u32) >= cells).expect("sides go on");
        let corner = vec![side as u64 - 1; variables];
        let is_wanted = |point: &Vec<u64>| !sorted || point[..heaps].is_sorted();
        let points = positions_up_to(&corner).map(|point| point.to_vec()).filter(is_wanted).collect();
        samples.extend(self.at_points(function, mover, points));
        Ok(samples)
    }
}
