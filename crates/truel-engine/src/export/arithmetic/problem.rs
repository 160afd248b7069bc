//! A claim of linear arithmetic, and those who may add to it while it is being proved.

use super::refutation::{Axiom, Closed};
use super::variables::Variables;
use truel_core::base::error::Result;
use truel_core::lang::Expr;

/// That wherever all the hypotheses hold, one of the alternatives does. All are [plain](super::plain()).
pub struct Problem {
    pub variables: Variables,
    pub hypotheses: Vec<Expr>,
    pub alternatives: Vec<Expr>,
}

/// A problem with the refutation of its negation.
pub struct Solved {
    pub problem: Problem,
    pub closed: Closed,
    /// The facts of a theory that the refutation uses, each with its axiom.
    pub supplied: Vec<(Expr, Axiom)>,
    /// The greatest [weight](super::Term::weight) of a comparison that it can use.
    pub greatest_weight: i128,
}

/// Adds alternatives to a problem as the search needs them.
pub trait Adviser: Send {
    /// An alternative that holds at the last of the points, and at many of the others, if there is one.
    fn alternative(&mut self, problem: &mut Problem, points: &[Vec<i128>]) -> Result<Option<usize>>;
}

/// Knows more of a problem's free slots than its hypotheses say. Its facts may use further slots.
pub trait Theory: Send {
    /// The fact that says what a slot stands for, if it has one.
    fn meaning(&self, slot: usize) -> Option<&Expr>;

    /// A fact that is false where the slots have these values, if one is known.
    fn objection(&mut self, values: &[i128]) -> Option<&Expr>;

    /// How many slots there are by now.
    fn slots(&self) -> usize;
}
