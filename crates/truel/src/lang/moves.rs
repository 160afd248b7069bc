//! Lists the moves that a rule file allows.
//!
//! The last variable of a move is stepped in stretches on which every expression is affine and no
//! comparison changes (see [`Trend`]), so amounts that are no moves cost nothing to skip.

use super::eval::{Fault, Line};
use super::{MoveRule, Trend};
use crate::base::budget::Ticker;
use crate::base::error::{Error, Result};
use crate::base::words::joined;

use smallvec::SmallVec;
use std::fmt::Display;

pub(crate) type Heaps = SmallVec<[u64; 3]>;

/// Receives the result of a move.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[u64]) -> Result<()>;

impl MoveRule {
    pub fn for_each_move(&self, heaps: &[u64], ticker: &mut Ticker, visit: Visit) -> Result<()> {
        let largest = i128::from(heaps.iter().copied().max().unwrap_or(0));
        let has_variables = !self.variables.is_empty();
        if has_variables && largest == 0 {
            return Ok(());
        }
        let mut slots: SmallVec<[i128; 6]> = heaps.iter().map(|&heap| heap.into()).collect();
        slots.extend(self.variables.iter().map(|_| 1));
        let (last, mut lines, mut result) = (slots.len() - 1, SmallVec::<[Line; 3]>::new(), Heaps::from_slice(heaps));
        loop {
            ticker.tick(4)?;
            let mut trend =
                Trend::new(&slots, last, 1, if has_variables { (largest - slots[last] + 1) as u64 } else { 1 });
            if self.is_move(&mut trend, &mut lines).map_err(|fault| self.error(heaps, fault))? {
                for step in 0..i128::from(trend.steps) {
                    let sizes = lines.iter().map(|line| line.value + line.slope * step);
                    if sizes.clone().zip(heaps).any(|(new, &old)| new > old.into()) {
                        return Err(self.error(heaps, format_args!("the move to {} grows a heap", joined(sizes, ","))));
                    }
                    result.iter_mut().zip(sizes).for_each(|(heap, size)| *heap = size as u64);
                    if *result == *heaps {
                        return Err(self.error(heaps, "the move shrinks no heap"));
                    }
                    ticker.tick(1)?;
                    visit(&result)?;
                }
            }
            slots[last] += i128::from(trend.steps) - 1;
            let Some(place) = (heaps.len()..slots.len()).rfind(|&place| slots[place] < largest) else { return Ok(()) };
            slots[place] += 1;
            slots[place + 1..].fill(1);
        }
    }

    /// Works out the new heaps. A candidate is a move when none is negative and then the guard holds.
    fn is_move(&self, trend: &mut Trend, lines: &mut SmallVec<[Line; 3]>) -> std::result::Result<bool, Fault> {
        lines.clear();
        for result in &self.results {
            lines.push(trend.of(result)?);
        }
        let fits = lines.iter().all(|&line| trend.order(line, Line { value: 0, slope: 0 }).is_ge());
        Ok(fits && trend.holds(&self.guard)?)
    }

    /// An error in this rule that shows at a position.
    pub fn error(&self, heaps: &[impl Display], what: impl Display) -> Error {
        let text = crate::base::error::printable(&self.text);
        let message = format!("at the position {}, {what}\n  {text}\n  ^", joined(heaps, ","));
        Error::input(message).on_line(self.line).within("error in the rules")
    }
}
