//! The step of an induction for one mover, as claims in linear arithmetic.
//!
//! The slots of a claim are the position's axes, and then the variables of a move.

use super::conditions::no_heap_is_negative;
use super::plain::plain;
use super::preference::Preference;
use super::variables::{Function, Variables};
use crate::export::recurrence::whole_guard;
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::lang::{Arith, Expr, MoveRule, Relation};

/// One line of the rules, in [`plain`] expressions.
#[derive(Clone)]
pub struct Rule {
    pub variables: usize,
    /// Each variable goes from 1 to this.
    pub greatest: Expr,
    pub results: Vec<Expr>,
    pub guard: Expr,
}

impl Rule {
    /// `heaps` is the number of axes that are not parameters. A parameter does not widen the variables' range.
    pub fn new(rule: &MoveRule, heaps: usize) -> Result<Self> {
        let bounding = rule.bounding_slots(heaps).map(Expr::Slot);
        Ok(Self {
            variables: rule.variables.len(),
            greatest: Expr::fold(Arith::Max, bounding),
            results: rule.results.iter().map(plain).collect::<Result<_>>()?,
            guard: plain(&whole_guard(rule))?,
        })
    }

    pub fn for_mover(&self, mover: Player) -> Self {
        let results = self.results.iter().map(|result| result.for_mover(mover)).collect();
        Self { results, guard: self.guard.for_mover(mover), ..self.clone() }
    }

    pub fn variable_slots(&self) -> std::ops::Range<usize> {
        self.results.len()..self.results.len() + self.variables
    }

    /// The rule without its last axis, which it must not read.
    pub fn without_last_axis(&self) -> Self {
        let last = self.results.len() - 1;
        let renumbered = |expr: &Expr| expr.with_slots(&|slot| Expr::Slot(slot - usize::from(slot > last)));
        let results = self.results[..last].iter().map(renumbered).collect();
        Self { results, guard: renumbered(&self.guard), ..self.clone() }
    }

    /// The lower and the upper bound of each variable.
    pub fn bounds(&self) -> Vec<Expr> {
        let mut bounds = Vec::new();
        for variable in self.variable_slots().map(Expr::Slot) {
            bounds.push(Expr::Number(1).compare(Relation::AtMost, variable.clone()));
            bounds.push(variable.compare(Relation::AtMost, self.greatest.clone()));
        }
        bounds
    }

    /// What makes a candidate a move: the bounds, that no new heap is negative, and the guard.
    pub fn conditions(&self) -> Vec<Expr> {
        let mut conditions = self.bounds();
        conditions.push(no_heap_is_negative(&self.results));
        conditions.push(self.guard.clone());
        conditions
    }

    /// An expression about a position, as one about the position after the move.
    pub fn after(&self, expr: &Expr) -> Expr {
        expr.with_slots(&|axis| self.results[axis].clone())
    }
}

/// The recurrence for one mover, and a formula that is to satisfy it.
pub struct Step<'a> {
    pub axes: usize,
    /// The positions that the induction covers.
    pub inside: &'a Expr,
    /// With the mover put in.
    pub rules: &'a [Rule],
    /// Its arguments are the axes, and then the mover's number.
    pub formula: &'a Function,
    pub mover: Player,
    pub next: Player,
    pub preference: &'a Preference,
    /// The value where the mover has no move.
    pub stuck: Expr,
}

impl Step<'_> {
    /// The most variables that a rule has.
    pub fn variables(&self) -> usize {
        self.rules.iter().map(|rule| rule.variables).max().unwrap_or(0)
    }

    /// A slot for the formula at the position.
    pub fn value_here(&self, variables: &mut Variables) -> Result<Expr> {
        variables.call(self.formula, arguments((0..self.axes).map(Expr::Slot), self.mover))
    }

    /// A slot for the formula at an option.
    pub fn value_at(&self, option: &[Expr], variables: &mut Variables) -> Result<Expr> {
        variables.call(self.formula, arguments(option.iter().cloned(), self.next))
    }
}

fn arguments(position: impl Iterator<Item = Expr>, mover: Player) -> Vec<Expr> {
    position.chain([Expr::Number(mover.number() as i128)]).collect()
}
