//! Nim, and Moore's Nim: reduce between 1 and k heaps.

use crate::base::budget::Ticker;
use crate::base::error::Result;
use crate::base::players::Player;
use crate::game::heaps::{Choices, Described, HeapGame, Heaps, RuleText, Visit};
use crate::lang::{Run, VisitRun};

/// Moore's Nim has a rule for each set of heaps, and with more heaps than this those are too many for a table to gain.
const MOST_TABULATED_HEAPS: usize = 6;

pub struct Nim {
    /// How many heaps one move can reduce.
    pub most_heaps: usize,
}

impl Described for Nim {
    fn describe(&self, choices: &mut impl Choices) -> Result<()> {
        reduce_some(choices, 0, self.most_heaps)
    }
}

/// Offers every way of reducing between 1 and `most` of the heaps from `first` on. They are chosen from left to right.
fn reduce_some(choices: &mut impl Choices, first: usize, most: usize) -> Result<()> {
    for heap in first..choices.heaps() {
        choices.reduce(heap, |choices| {
            choices.offer()?;
            if most > 1 { reduce_some(choices, heap + 1, most - 1) } else { Ok(()) }
        })?;
    }
    Ok(())
}

impl HeapGame for Nim {
    fn for_each_move(&self, heaps: &[u64], _: Player, ticker: &mut Ticker, visit: Visit) -> Result<()> {
        self.list_moves(heaps, ticker, visit)
    }

    fn for_each_run(&self, heaps: &[u64], _: Player, ticker: &mut Ticker, visit: VisitRun) -> Result<()> {
        match *heaps {
            // As in a rule file, the move to the empty heap is a run by itself.
            [heap] if heap > 1 => {
                visit(Run { start: &[0], step: &[], count: 1 })?;
                visit(Run { start: &[1], step: &[1], count: heap - 1 })
            }
            _ => self.list_moves(heaps, ticker, &mut |start| visit(Run { start, step: &[], count: 1 })),
        }
    }

    fn rule_text(&self, heaps: usize) -> Option<RuleText> {
        Some(RuleText { rules: self.write_rules(heaps), domain: None })
    }

    fn is_tabulated_from_text(&self, heaps: usize) -> bool {
        self.most_heaps == 1 || heaps <= MOST_TABULATED_HEAPS
    }

    fn has_independent_heaps(&self) -> bool {
        self.most_heaps == 1
    }

    fn order_matters(&self) -> Option<bool> {
        Some(false)
    }

    fn normalise(&self, heaps: &mut Heaps) {
        heaps.sort_unstable();
    }
}
