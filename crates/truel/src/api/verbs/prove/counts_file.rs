//! The part of a theorem file that holds the induction on any number of heaps. The checker runs it again.

use crate::api::options::Count;
use serde::{Deserialize, Serialize};
use truel_check::theorem::counts::{CountedGame, CountedGuess, CountedValues, Tactic};
use truel_check::theorem::{Evidence, Scope};
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;
use truel_core::lang::{Expr, Rules, Sort};

/// The number of heaps in a theorem file: a number, or the word `any`.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", expecting = "expected a number of heaps, or `any`")]
pub(super) enum StoredHeaps {
    Any,
    #[serde(untagged)]
    Exactly(usize),
}

impl StoredHeaps {
    pub fn of(scope: &Scope) -> Self {
        if scope.has_any_heaps() { Self::Any } else { Self::Exactly(scope.heaps()) }
    }

    pub fn as_option(self) -> Count {
        match self {
            Self::Any => Count::Any,
            Self::Exactly(heaps) => Count::Exactly(heaps),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredCounts {
    /// The positions that the values are for.
    covered: String,
    /// The game value, for each coalition or alliance matrix.
    values: Vec<String>,
    moves: Vec<StoredTactic>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredTactic {
    /// The count of the heaps of which one is moved.
    heaps: String,
    /// The place of the move among those of the rules, from 0.
    rule: usize,
    amounts: Vec<String>,
}

impl StoredCounts {
    pub fn new(values: &CountedValues, scope: &Scope) -> Self {
        let names = values.game().slot_names(scope);
        let text = |expr: &Expr| expr.text(&names);
        let guess = values.guess();
        let stored = |tactic: &Tactic| StoredTactic {
            heaps: text(&tactic.heaps),
            rule: tactic.rule,
            amounts: tactic.amounts.iter().map(text).collect(),
        };
        Self {
            covered: text(&guess.covered),
            values: guess.values.iter().map(text).collect(),
            moves: guess.tactics.iter().map(stored).collect(),
        }
    }

    pub fn check(&self, scope: &Scope, budget: &Budget) -> Result<Evidence> {
        let with_moved_heap = Rules::without_moves(CountedGame::of(scope)?.slot_names(scope));
        let amount = |text: &String| with_moved_heap.formula(text, Some(Sort::Number));
        let tactic = |stored: &StoredTactic| {
            let amounts = stored.amounts.iter().map(amount).collect::<Result<_>>()?;
            Ok(Tactic { heaps: scope.read(&stored.heaps, Some(Sort::Number))?, rule: stored.rule, amounts })
        };
        let guess = CountedGuess {
            covered: scope.read(&self.covered, Some(Sort::Condition))?,
            values: self.values.iter().map(|text| scope.read(text, None)).collect::<Result<_>>()?,
            tactics: self.moves.iter().map(tactic).collect::<Result<_>>()?,
        };
        match CountedValues::attempt(scope, guess, budget)? {
            Ok(values) => Ok(Evidence::Counts(Box::new(values))),
            Err(flaw) => Err(flaw.refusal()),
        }
    }
}
