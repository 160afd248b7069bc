//! Minimal automata that read several numbers in binary, most significant digit first, and output a
//! number. Leading zeros never change the output, so each is a function on tuples of natural numbers.

use crate::base::budget::{Budget, Ticker};
use crate::base::error::Result;
use foldhash::HashMap;
use std::hash::Hash;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Automaton {
    /// Bit i of a letter is a digit of track i.
    pub tracks: usize,
    /// By state and letter. State 0 is the start.
    next: Vec<u32>,
    pub outputs: Vec<u32>,
}

impl Automaton {
    pub fn constant(tracks: usize, output: u32) -> Self {
        Self { tracks, next: vec![0; 1 << tracks], outputs: vec![output] }
    }

    pub fn letters(&self) -> usize {
        1 << self.tracks
    }

    #[inline]
    pub fn step(&self, state: u32, letter: usize) -> u32 {
        self.next[(state as usize) << self.tracks | letter]
    }

    pub fn can_output(&self, output: u32) -> bool {
        self.outputs.contains(&output)
    }

    /// The minimal automaton of the states that `step` reaches from `start`.
    pub fn explore<K: Clone + Eq + Hash>(
        tracks: usize,
        budget: &Budget,
        start: K,
        weight: impl Fn(&K) -> usize,
        mut step: impl FnMut(&K, usize) -> K,
        output: impl FnMut(&K) -> u32,
    ) -> Result<Self> {
        let (mut states, mut numbers) = (vec![start.clone()], HashMap::default());
        numbers.insert(start, 0);
        let (mut next, mut bytes, mut ticker) = (Vec::new(), 0, Ticker::new(budget));
        while let Some(state) = states.get(next.len() >> tracks).cloned() {
            ticker.tick((1 + weight(&state)) << tracks)?;
            budget.afford(bytes, "the automata of the proof")?;
            for letter in 0..1 << tracks {
                next.push(*numbers.entry(step(&state, letter)).or_insert_with_key(|new| {
                    bytes += 200 + 16 * weight(new) + (24 << tracks);
                    states.push(new.clone());
                    states.len() as u32 - 1
                }));
            }
        }
        Self { tracks, next, outputs: states.iter().map(output).collect() }.minimised(budget)
    }

    /// Moore's algorithm: splits classes of states by where their letters lead until none splits.
    fn minimised(self, budget: &Budget) -> Result<Self> {
        let (mut classes, mut count) = (self.outputs.clone(), 0);
        loop {
            budget.check()?;
            let rows = self.next.chunks(self.letters()).zip(&classes);
            let signatures: Vec<u32> =
                rows.flat_map(|(row, &class)| row.iter().map(|&to| classes[to as usize]).chain([class])).collect();
            let mut numbers = HashMap::default();
            for (class, signature) in classes.iter_mut().zip(signatures.chunks(self.letters() + 1)) {
                let fresh = numbers.len() as u32;
                *class = *numbers.entry(signature).or_insert(fresh);
            }
            if std::mem::replace(&mut count, numbers.len()) == numbers.len() {
                break;
            }
        }
        let mut minimal = Self { tracks: self.tracks, next: Vec::new(), outputs: Vec::new() };
        for (state, row) in self.next.chunks(self.letters()).enumerate() {
            if classes[state] as usize == minimal.outputs.len() {
                minimal.next.extend(row.iter().map(|&to| classes[to as usize]));
                minimal.outputs.push(self.outputs[state]);
            }
        }
        Ok(minimal)
    }

    pub fn map(&self, budget: &Budget, f: impl FnMut(u32) -> u32) -> Result<Self> {
        Self { outputs: self.outputs.iter().copied().map(f).collect(), ..self.clone() }.minimised(budget)
    }

    pub fn combine(&self, other: &Self, budget: &Budget, mut f: impl FnMut(u32, u32) -> u32) -> Result<Self> {
        let step = |&(a, b): &(u32, u32), letter| (self.step(a, letter), other.step(b, letter));
        Self::explore(
            self.tracks,
            budget,
            (0, 0),
            |_| 0,
            step,
            |&(a, b)| f(self.outputs[a as usize], other.outputs[b as usize]),
        )
    }

    /// The same function of the tracks from `first` on, among `tracks` in all.
    pub fn widened(&self, first: usize, tracks: usize) -> Self {
        let row =
            |state| (0..1 << tracks).map(move |letter: usize| self.step(state, letter >> first & (self.letters() - 1)));
        Self { tracks, next: (0..self.outputs.len() as u32).flat_map(row).collect(), outputs: self.outputs.clone() }
    }

    /// The least output over all values of one track, as a function of the other tracks.
    pub fn least_over(&self, track: usize, budget: &Budget) -> Result<Self> {
        let step = |states: &Vec<u32>, letter: usize| {
            let low = letter & ((1 << track) - 1);
            let zero = (letter ^ low) << 1 | low;
            let mut reached: Vec<u32> = states
                .iter()
                .flat_map(|&state| [self.step(state, zero), self.step(state, zero | 1 << track)])
                .collect();
            reached.sort_unstable();
            reached.dedup();
            reached
        };
        // The hidden number may be longer than the others, which then start with zeros. The start state
        // loops on zeros, so this set only grows.
        let mut start = vec![0];
        while let Some(grown) = Some(step(&start, 0)).filter(|grown| *grown != start) {
            start = grown;
        }
        let least =
            |states: &Vec<u32>| states.iter().map(|&state| self.outputs[state as usize]).min().unwrap_or(u32::MAX);
        Self::explore(self.tracks - 1, budget, start, Vec::len, step, least)
    }

    /// The least output over all values of the tracks outside `kept`.
    pub fn least_outside(&self, kept: std::ops::Range<usize>, budget: &Budget) -> Result<Self> {
        let mut hidden = (0..self.tracks).rev().filter(|track| !kept.contains(track));
        hidden.try_fold(self.clone(), |automaton, track| automaton.least_over(track, budget))
    }
}
