//! Reads numbers out of automata: values, least witnesses and counts.

use super::automaton::Automaton;
use crate::base::budget::Budget;
use crate::base::error::Result;
use dashu_int::UBig;
use dashu_int::ops::BitTest;

/// In the automata that stand for sets, the output of a member. It is 0 so that the least output over a
/// track says whether there exists a member.
pub(super) const MEMBER: u32 = 0;

pub(super) fn membership(is_member: bool) -> u32 {
    (!is_member).into()
}

fn digits(numbers: &[UBig]) -> usize {
    numbers.iter().map(BitTest::bit_len).max().unwrap_or(0)
}

fn letter_at(numbers: &[UBig], place: usize) -> usize {
    numbers.iter().enumerate().map(|(track, number)| usize::from(number.bit(place)) << track).sum()
}

impl Automaton {
    pub fn at(&self, numbers: &[UBig]) -> u32 {
        self.outputs
            [(0..digits(numbers)).rev().fold(0, |state, place| self.step(state, letter_at(numbers, place))) as usize]
    }

    fn states(&self) -> std::ops::Range<u32> {
        0..self.outputs.len() as u32
    }

    fn members(&self) -> Vec<bool> {
        self.outputs.iter().map(|&output| output == MEMBER).collect()
    }

    /// The states from which one of `letters` leads into `targets`.
    fn before(&self, targets: &[bool], letters: impl Iterator<Item = usize> + Clone) -> Vec<bool> {
        self.states().map(|state| letters.clone().any(|letter| targets[self.step(state, letter) as usize])).collect()
    }

    /// The member with the least sum, and among those the lexicographically least.
    pub fn least_by_sum(&self) -> Option<Vec<UBig>> {
        if !self.can_output(MEMBER) {
            return None;
        }
        // For each state, the least sum and numbers that `place` more digits can add to reach a member.
        let zeros = vec![UBig::ZERO; self.tracks + 1];
        let mut best: Vec<Option<Vec<UBig>>> =
            self.members().into_iter().map(|member| member.then(|| zeros.clone())).collect();
        for place in 0.. {
            let weight = UBig::ONE << place;
            // A member with more digits would have a greater sum.
            if let Some(found) = best[0].as_ref().filter(|found| found[0] < weight) {
                return Some(found[1..].to_vec());
            }
            let extended = |state, letter: usize| {
                let mut numbers = best[self.step(state, letter) as usize].clone()?;
                for track in (0..self.tracks).filter(|track| letter >> track & 1 == 1) {
                    numbers[0] += &weight;
                    numbers[track + 1] += &weight;
                }
                Some(numbers)
            };
            best = self
                .states()
                .map(|state| (0..self.letters()).filter_map(|letter| extended(state, letter)).min())
                .collect();
        }
        None
    }

    /// The lexicographically least member.
    pub fn least_in_order(&self, budget: &Budget) -> Result<Option<Vec<UBig>>> {
        let (mut rest, mut numbers) = (self.clone(), Vec::new());
        while rest.tracks > 0 {
            let Some(first) = rest.least_outside(0..1, budget)?.least_by_sum() else { return Ok(None) };
            // The state is how many digits of the number are still to come, or `None` after a wrong one.
            let length = digits(&first);
            let step = |state: &Option<usize>, letter: usize| match *state {
                Some(left) if left == length && letter & 1 == 0 => Some(left),
                Some(left) if left > 0 && letter & 1 == letter_at(&first, left - 1) => Some(left - 1),
                _ => None,
            };
            let equal =
                Self::explore(rest.tracks, budget, Some(length), |_| 0, step, |state| membership(*state == Some(0)))?;
            rest = rest.combine(&equal, budget, u32::max)?.least_over(0, budget)?;
            numbers.extend(first);
        }
        Ok(Some(numbers))
    }

    /// How many members there are, if finitely many.
    pub fn count(&self) -> Option<UBig> {
        // Counts by number of digits. A member with more digits than there are states can be pumped.
        let mut counts: Vec<UBig> = self.members().into_iter().map(UBig::from).collect();
        let mut short = UBig::ZERO;
        for length in 1..=2 * self.outputs.len() {
            let total = |state| (0..self.letters()).map(|letter| &counts[self.step(state, letter) as usize]).sum();
            counts = self.states().map(total).collect();
            if length == self.outputs.len() {
                short = counts[0].clone();
            }
        }
        (counts[0] == short).then_some(short)
    }

    /// Given the first tracks, values for the rest, with no more digits, that make a member.
    pub fn completion(&self, given: &[UBig]) -> Option<Vec<UBig>> {
        let free = self.tracks - given.len();
        let letters = |place: usize| {
            let known = letter_at(given, place);
            (0..1 << free).map(move |rest: usize| rest << given.len() | known)
        };
        // Few sets of states occur, so each place holds only the number of its set.
        let (mut sets, mut numbers, mut viable) = (vec![self.members()], foldhash::HashMap::default(), vec![0u32]);
        for place in 0..digits(given) {
            let set = self.before(&sets[viable[place] as usize], letters(place));
            viable.push(*numbers.entry(set).or_insert_with_key(|set| {
                sets.push(set.clone());
                sets.len() as u32 - 1
            }));
        }
        let viable = |place: usize| &sets[viable[place] as usize];
        let (mut state, mut numbers) = (0, vec![UBig::ZERO; free]);
        for place in (0..digits(given)).rev() {
            let letter = letters(place).find(|&letter| viable(place)[self.step(state, letter) as usize])?;
            (0..free)
                .filter(|track| letter >> (given.len() + track) & 1 == 1)
                .for_each(|track| numbers[track].set_bit(place));
            state = self.step(state, letter);
        }
        viable(0)[state as usize].then_some(numbers)
    }
}
