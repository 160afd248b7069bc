//! The Grundy values of single heaps, for an impartial game whose heaps are independent.
//!
//! A heap's value is the least that none of its options has, and an option of several heaps has their Nim sum.
//!
//! Splitting a heap has many options, but few need a look. For any mask, call a value *rare* if it has an even number of
//! ones under the mask, and *common* otherwise. The Nim sum of two common values is rare. So the splits with a rare part
//! give every common value that occurs, and the other splits are read only until the least missing value is common.
//! This is the sparse space method (Berlekamp, Conway and Guy, *Winning Ways*, chapter 4). The mask affects only speed.
//!
//! In games like Nim a heap can move to every heap from 0 up to some size. While the values so far have no gap, those
//! heaps have exactly the values that first occur among them. So such moves need no look either.

use std::cmp::Ordering;
use truel_core::base::budget::{Budget, Ticker, out_of_memory};
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::game::heaps::HeapGame;
use truel_core::lang::Run;

/// Fewer splits than this are simply all read.
const LONG_RUN: u64 = 32;
/// Masks up to this are tried.
const MOST_MASKS: usize = 1 << 11;
/// This many splits are read between two looks at the least missing value.
const SPLITS_AT_ONCE: usize = 64;
const OPTIONS_PER_TICK: usize = 8;
const WHAT: &str = "the Grundy values";

/// The pairs of heaps (first + i, second - i) for i below the count.
#[derive(Clone, Copy)]
struct Splits {
    first: usize,
    second: usize,
    count: usize,
}

impl Splits {
    /// `None` unless the run moves counters from one heap to another, and is long.
    fn of(run: &Run) -> Option<Self> {
        match (run.start, run.step) {
            (&[first, second], [1, -1]) | (&[second, first], [-1, 1]) if run.count >= LONG_RUN => {
                Some(Self { first: first as usize, second: second as usize, count: run.count as usize })
            }
            _ => None,
        }
    }

    fn least_second(self) -> usize {
        self.second + 1 - self.count
    }
}

/// The greatest heap of a run, if the run leads to the single heaps from 1 up to that.
///
/// A rule's move to the empty heap is always a run by itself.
fn end_of_first_heaps(run: &Run) -> Option<usize> {
    match (run.start, run.step) {
        ([1], [1]) => Some(run.count as usize),
        (&[first], [-1]) if first == run.count => Some(first as usize),
        _ => None,
    }
}

/// For each value, the least heap that has it. They ascend, since no value has come before a smaller one.
struct FirstHeaps(Vec<usize>);

impl FirstHeaps {
    /// The same with the next heap, or `None` if its value leaves a gap. Only a move that splits can make one.
    fn with(mut self, heap: usize, value: u32) -> Option<Self> {
        match (value as usize).cmp(&self.0.len()) {
            Ordering::Less => {}
            Ordering::Equal => self.0.push(heap),
            Ordering::Greater => return None,
        }
        Some(self)
    }

    /// The heaps up to `last` have all values below this, and no others.
    fn values_up_to(&self, last: usize) -> u32 {
        self.0.partition_point(|&first| first <= last) as u32
    }
}

/// The values that the options of the present heap have.
struct OptionValues {
    /// For each value, the latest heap with an option of that value, so that nothing is cleared between heaps. Its
    /// length is a power of two above every value, and so above every Nim sum.
    latest_heap: Vec<usize>,
    heap: usize,
}

impl OptionValues {
    #[inline]
    fn insert(&mut self, value: u32) {
        self.latest_heap[value as usize] = self.heap;
    }

    fn contains(&self, value: u32) -> bool {
        self.latest_heap[value as usize] == self.heap
    }

    /// The least value from `start` on that is missing.
    fn least_missing(&self, start: u32) -> u32 {
        let present = self.latest_heap[start as usize..].iter().take_while(|&&latest| latest == self.heap).count();
        start + present as u32
    }
}

fn is_rare(value: u32, mask: u32) -> bool {
    (value & mask).count_ones().is_multiple_of(2)
}

pub struct Grundy<'a> {
    game: &'a dyn HeapGame,
    values: Vec<u32>,
    mask: u32,
    /// The heaps whose values are rare, in ascending order.
    rare_heaps: Vec<usize>,
    first_heaps: Option<FirstHeaps>,
    options: OptionValues,
    budget: &'a Budget,
}

impl<'a> Grundy<'a> {
    pub fn new(game: &'a dyn HeapGame, budget: &'a Budget) -> Self {
        let options = OptionValues { latest_heap: vec![0; 2], heap: 0 };
        let first_heaps = Some(FirstHeaps(vec![0]));
        Self { game, values: vec![0], mask: 0, rare_heaps: vec![0], first_heaps, options, budget }
    }

    /// The values of the heaps from 0, up to `most` at least.
    pub fn up_to(&mut self, most: u64) -> Result<&[u32]> {
        let heaps = usize::try_from(most).unwrap_or(usize::MAX).saturating_add(1);
        self.budget.afford(heaps.saturating_mul(size_of::<u32>()), WHAT)?;
        self.values.try_reserve(heaps.saturating_sub(self.values.len())).map_err(|_| out_of_memory(WHAT))?;
        let mut ticker = Ticker::new(self.budget);
        for heap in self.values.len()..heaps {
            self.budget.afford(self.bytes(), WHAT)?;
            let value = self.value_of_next(heap, &mut ticker)?;
            self.values.push(value);
            self.first_heaps = self.first_heaps.take().and_then(|first_heaps| first_heaps.with(heap, value));
            // The next value can be one greater.
            let room = (value as usize + 2).next_power_of_two();
            if room > self.options.latest_heap.len() {
                self.options.latest_heap.resize(room, 0);
            }
            if heap.is_power_of_two() {
                self.choose_mask();
            } else if is_rare(value, self.mask) {
                self.rare_heaps.push(heap);
            }
            self.budget.report(heap as u64, most);
        }
        Ok(&self.values)
    }

    /// The memory in use, with room for the lists that grow to double once more.
    fn bytes(&self) -> usize {
        let first_heaps = self.first_heaps.as_ref().map_or(0, |first_heaps| first_heaps.0.len());
        let growing = first_heaps + self.rare_heaps.len() + self.options.latest_heap.len();
        self.values.capacity() * size_of::<u32>() + 2 * growing * size_of::<usize>()
    }

    /// Takes the mask under which the fewest heaps so far are rare.
    fn choose_mask(&mut self) {
        // No mask that is tried looks at the higher bits of a value.
        let masks = self.options.latest_heap.len().min(MOST_MASKS);
        let mut counts = vec![0usize; masks];
        for &value in &self.values {
            counts[value as usize % masks] += 1;
        }
        let rare_count = |&mask: &u32| -> usize {
            counts.iter().zip(0..).filter(|&(_, value)| is_rare(value, mask)).map(|(count, _)| count).sum()
        };
        self.mask = (0..masks as u32).min_by_key(rare_count).unwrap_or(0);
        self.rare_heaps.clear();
        self.rare_heaps.extend((0..self.values.len()).filter(|&heap| is_rare(self.values[heap], self.mask)));
    }

    /// The value of a heap, given those of all smaller ones.
    fn value_of_next(&mut self, heap: usize, ticker: &mut Ticker) -> Result<u32> {
        let Self { values, options, rare_heaps, first_heaps, mask, .. } = self;
        options.heap = heap;
        let mut long_splits = Vec::new();
        // The heaps from 1 up to this are options, but are not yet read.
        let mut last_unread = 0;
        let mut work = 0;
        self.game.for_each_run(&[heap as u64], Player::at(0), ticker, &mut |run| {
            if let Some(splits) = Splits::of(&run) {
                long_splits.push(splits);
                return Ok(());
            }
            if let Some(last) = end_of_first_heaps(&run) {
                last_unread = last_unread.max(last);
                return Ok(());
            }
            for steps in 0..run.count as i64 {
                let part =
                    |index: usize| run.start[index].wrapping_add_signed(steps * run.step.get(index).unwrap_or(&0));
                options.insert((0..run.start.len()).fold(0, |sum, index| sum ^ values[part(index) as usize]));
            }
            work += run.count as usize;
            Ok(())
        })?;

        // Every value below this is that of an option, whether it is inserted or not.
        let all_below = match first_heaps {
            // An option of value 0 stands in for the empty heap.
            Some(first_heaps) if options.contains(0) => first_heaps.values_up_to(last_unread),
            _ => {
                values[1..=last_unread].iter().for_each(|&value| options.insert(value));
                work += last_unread;
                0
            }
        };

        // The splits in which the first part is rare, and those in which the second is.
        for &splits in &long_splits {
            for least_part in [splits.first, splits.least_second()] {
                let start = rare_heaps.partition_point(|&part| part < least_part);
                let end = rare_heaps.partition_point(|&part| part < least_part + splits.count);
                for &part in &rare_heaps[start..end] {
                    options.insert(values[part] ^ values[splits.first + splits.second - part]);
                }
                work += end - start;
            }
        }

        // A common value that is missing now stays missing, but a rare one may turn up among the other splits.
        let mut least = options.least_missing(all_below);
        for &splits in &long_splits {
            let firsts = values[splits.first..][..splits.count].chunks(SPLITS_AT_ONCE);
            let seconds = values[splits.least_second()..=splits.second].rchunks(SPLITS_AT_ONCE);
            for (firsts, seconds) in firsts.zip(seconds) {
                if !is_rare(least, *mask) {
                    break;
                }
                for (first, second) in firsts.iter().zip(seconds.iter().rev()) {
                    options.insert(first ^ second);
                }
                least = options.least_missing(least);
                work += SPLITS_AT_ONCE;
            }
        }
        ticker.tick(1 + work / OPTIONS_PER_TICK)?;
        Ok(least)
    }
}
