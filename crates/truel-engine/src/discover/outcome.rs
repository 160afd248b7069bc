//! What the prover can say of a scope.

use super::discovery::Discovery;
use truel_check::automata::undecided;
use truel_check::theorem::{Counterexample, Evidence, Statement, Theorem};
use truel_core::base::budget::Budget;
use truel_core::base::error::{Error, Result};
use truel_core::lang::Expr;

/// How far a scope was settled.
pub enum Outcome {
    Proved(Box<Finding>),
    Refuted(Counterexample),
    /// The statement holds for all heaps up to `most`. `reason` says why no more is known.
    Observed {
        statement: Statement,
        most: u64,
        reason: String,
        /// The special cases of the statement that were proved.
        proved_for: Vec<Instance>,
    },
    Unknown {
        reason: Error,
    },
}

/// A special case of a statement: some of its variables, by name, each with a value.
pub type Instance = Vec<(String, u64)>;

impl Outcome {
    pub(super) fn proved(theorem: Theorem, discovery: Option<Discovery>) -> Self {
        Self::Proved(Box::new(Finding { theorem, discovery }))
    }
}

/// A theorem, with what else was proved on the way to it.
pub struct Finding {
    pub theorem: Theorem,
    discovery: Option<Discovery>,
}

impl Finding {
    /// The theorem about every value at every position, which an induction in words or in Lean needs. It is the theorem
    /// itself unless that is about one value or some positions.
    pub fn lemma(&self, budget: &Budget) -> Result<Theorem> {
        if matches!(self.theorem.evidence(), Evidence::Distances) {
            return Err(undecided("the theorem was proved without the other values"));
        }
        let scope = self.theorem.scope();
        let is_whole = scope.value().is_none() && *scope.condition() == Expr::TRUE;
        match &self.discovery {
            Some(discovery) if !is_whole => discovery.lemma(scope, budget),
            _ => Ok(self.theorem.clone()),
        }
    }
}
