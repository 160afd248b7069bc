//! Systems of linear inequalities over the integers, after Pugh's Omega test.
//!
//! Equations are solved at once. The other variables go by Fourier-Motzkin elimination. If that finds no contradiction
//! and yet no integer point is found on the way back, the system is split on whether one of its bounds is met exactly.

use super::linear::{Linear, exact};
use super::refutation::{Closed, Sign};
use super::support::{Bound, Ledger};
use std::collections::BTreeSet;
use std::rc::Rc;
use truel_check::automata::undecided;
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;

const MOST_BOUNDS: usize = 2000;
const MOST_NESTED_SPLITS: usize = 100;

/// A change of the coordinates in which a system keeps its bounds.
enum Change {
    /// The variable, whose coefficient is 1 in `up` and -1 in `down`, is solved for by the equation that these two make.
    Solve { variable: usize, up: Bound, down: Bound },
    /// The old value of the variable is its new value plus this form in the others.
    Shear { variable: usize, offset: Linear },
}

impl Change {
    fn of_row(&self, row: Linear) -> Result<Linear> {
        match self {
            Self::Solve { variable, up, .. } => row.plus(-row.coefficient(*variable), &up.row),
            Self::Shear { variable, offset } => row.plus(row.coefficient(*variable), offset),
        }
    }

    fn of_bound(&self, bound: Bound) -> Result<Bound> {
        match self {
            Self::Solve { variable, up, down } => match bound.row.coefficient(*variable) {
                0 => Ok(bound),
                coefficient => bound.combined(1, if coefficient > 0 { down } else { up }, coefficient.abs()),
            },
            Self::Shear { .. } => Ok(Bound { row: self.of_row(bound.row)?, support: bound.support }),
        }
    }

    /// Takes a point back to the coordinates before the change.
    fn undo(&self, point: &mut [i128]) -> Result<()> {
        let (variable, step) = match self {
            Self::Solve { variable, down, .. } => (*variable, down.row.at(point)?),
            Self::Shear { variable, offset } => (*variable, offset.at(point)?),
        };
        point[variable] = exact(point[variable].checked_add(step))?;
        Ok(())
    }
}

#[derive(Clone, Default)]
pub struct System {
    changes: Vec<Rc<Change>>,
    /// In the coordinates after all changes. No two point the same way, and no two make an equation.
    bounds: Vec<Rc<Bound>>,
    contradiction: Option<Bound>,
}

pub enum Outcome {
    Point(Vec<i128>),
    Refuted(Closed),
}

/// The variables in the order of their elimination, each with the rows that had it at that time.
pub struct Shadows(Vec<(usize, Vec<Linear>)>);

impl System {
    pub fn add(&mut self, bound: Bound, ledger: &mut Ledger) -> Result<()> {
        // Each waits with the number of changes that it has been through.
        let mut waiting = vec![(bound, 0)];
        while self.contradiction.is_none()
            && let Some((bound, changed)) = waiting.pop()
        {
            let bound = self.changes[changed..].iter().try_fold(bound, |bound, change| change.of_bound(bound))?;
            let bound = ledger.tightened(bound)?;
            match keep(&mut self.bounds, bound)? {
                Met::Nothing => {}
                Met::Contradiction(bound) => self.contradiction = Some(bound),
                Met::Equation(sides) => {
                    let changed = self.changes.len();
                    waiting.extend(self.bounds.drain(..).map(|bound| (Rc::unwrap_or_clone(bound), changed)));
                    self.solve_equation(sides)?;
                }
            }
        }
        Ok(())
    }

    /// Runs Euclid's algorithm on the coefficients, which have no common factor, until one is 1 or -1.
    fn solve_equation(&mut self, mut sides: [Bound; 2]) -> Result<()> {
        loop {
            let row = &sides[0].row;
            let &(variable, least) = row.terms.iter().rev().min_by_key(|term| term.1.abs()).expect("not a constant");
            if least.abs() == 1 {
                if least < 0 {
                    sides.reverse();
                }
                let [up, down] = sides;
                self.changes.push(Rc::new(Change::Solve { variable, up, down }));
                return Ok(());
            }
            let others = row.terms.iter().filter(|term| term.0 != variable);
            let terms = others.map(|&(other, coefficient)| (other, -(coefficient / least))).collect();
            let shear = Change::Shear { variable, offset: Linear { terms, constant: 0 } };
            let [first, second] = sides;
            sides = [shear.of_bound(first)?, shear.of_bound(second)?];
            self.changes.push(Rc::new(shear));
        }
    }

    pub fn is_plainly_contradictory(&self) -> bool {
        self.contradiction.is_some()
    }

    /// Whether the equations and at most one other bound show that a row is negative.
    pub fn plainly_excludes(&self, row: Linear) -> Result<bool> {
        let row = self.changes.iter().try_fold(row, |row, change| change.of_row(row))?;
        if row.terms.is_empty() {
            return Ok(row.constant < 0);
        }
        let row = row.divided(row.content());
        Ok(self.bounds.iter().any(|bound| bound.row.is_opposite(&row) && bound.row.constant < -row.constant))
    }

    /// A point with this many coordinates that meets all the bounds, or the proof that there is none.
    pub fn decide(&self, variables: usize, ledger: &mut Ledger, budget: &Budget) -> Result<Outcome> {
        self.decide_within(MOST_NESTED_SPLITS, variables, ledger, budget)
    }

    fn decide_within(&self, splits: usize, variables: usize, ledger: &mut Ledger, budget: &Budget) -> Result<Outcome> {
        let shadows = match self.shadows(ledger)? {
            Ok(shadows) => shadows,
            Err(contradiction) => return Ok(Outcome::Refuted(ledger.refutation(&contradiction.support)?)),
        };
        let stuck = match self.point(&shadows, variables, &mut || 0)? {
            Ok(point) => return Ok(Outcome::Point(point)),
            Err(variable) => variable,
        };
        budget.check()?;
        if splits == 0 {
            return Err(undecided("a system of inequalities in its proof was not decided"));
        }
        let slack = ledger.row(&self.bound_to_split(stuck).support)?.shifted(-1)?;
        let mut cases = Vec::new();
        // The side on which the bound is met exactly has one dimension less, so it goes first.
        for row in [slack.complement()?, slack.clone()] {
            let fact = ledger.new_fact();
            let mut narrower = self.clone();
            narrower.add(ledger.given(fact, Sign::Plus, row), ledger)?;
            match narrower.decide_within(splits - 1, variables, ledger, budget)? {
                Outcome::Refuted(closed) if closed.uses.contains(&fact) => cases.push((fact, closed)),
                settled => return Ok(settled),
            }
        }
        let [exact, slacker] = cases.try_into().ok().expect("two sides");
        Ok(Outcome::Refuted(Closed::by_split(slack, [slacker, exact])))
    }

    /// A bound on the variable that had no value. One with a near opposite is best, since it allows few splits.
    fn bound_to_split(&self, stuck: usize) -> &Bound {
        let width = |bound: &Bound| {
            let opposite = self.bounds.iter().find(|other| other.row.is_opposite(&bound.row));
            opposite.map_or(i128::MAX, |other| other.row.constant.saturating_add(bound.row.constant))
        };
        let unfitness = |bound: &&Rc<Bound>| {
            let coefficient = bound.row.coefficient(stuck).abs();
            let width = width(bound);
            (width > MOST_NESTED_SPLITS as i128, coefficient == 0, width, -coefficient)
        };
        self.bounds.iter().min_by_key(unfitness).expect("without bounds every point fits")
    }

    /// Eliminates all variables, unless a contradiction comes up.
    pub fn shadows(&self, ledger: &mut Ledger) -> Result<std::result::Result<Shadows, Bound>> {
        if let Some(contradiction) = &self.contradiction {
            return Ok(Err(contradiction.clone()));
        }
        let mut bounds = self.bounds.clone();
        let mut variables: BTreeSet<usize> = bounds.iter().flat_map(|bound| bound.row.variables()).collect();
        let mut shadows = Vec::new();
        while let Some(&variable) = variables.iter().rev().min_by_key(|&&variable| elimination_cost(&bounds, variable))
        {
            variables.remove(&variable);
            let own: Vec<_> = bounds.extract_if(.., |bound| bound.row.coefficient(variable) != 0).collect();
            for lower in own.iter().filter(|bound| bound.row.coefficient(variable) > 0) {
                for upper in own.iter().filter(|bound| bound.row.coefficient(variable) < 0) {
                    let sum =
                        lower.combined(-upper.row.coefficient(variable), upper, lower.row.coefficient(variable))?;
                    if let Met::Contradiction(contradiction) = keep(&mut bounds, ledger.tightened(sum)?)? {
                        return Ok(Err(contradiction));
                    }
                }
            }
            if bounds.len() > MOST_BOUNDS {
                return Err(undecided("a system of inequalities in its proof grows too large"));
            }
            shadows.push((variable, own.iter().map(|bound| bound.row.clone()).collect()));
        }
        Ok(Ok(Shadows(shadows)))
    }

    /// Gives the variables values in the reverse order of their elimination, each at a `distance` from the end of its
    /// range. The error is a variable that then has no whole number in its range.
    pub fn point(
        &self,
        shadows: &Shadows,
        variables: usize,
        distance: &mut dyn FnMut() -> i128,
    ) -> Result<std::result::Result<Vec<i128>, usize>> {
        let mut point = vec![0; variables];
        for (variable, rows) in shadows.0.iter().rev() {
            let mut lows = Vec::new();
            let mut highs = Vec::new();
            for row in rows {
                let rest = row.at(&point)?;
                match row.coefficient(*variable) {
                    coefficient @ 1.. => lows.push(-rest.div_euclid(coefficient)),
                    coefficient => highs.push(rest.div_euclid(-coefficient)),
                }
            }
            point[*variable] = match (lows.into_iter().max(), highs.into_iter().min()) {
                (Some(low), Some(high)) if low > high => return Ok(Err(*variable)),
                (Some(low), Some(high)) => low + distance() % (high - low + 1),
                (Some(low), None) => low + distance(),
                (None, Some(high)) => high - distance(),
                (None, None) => distance(),
            };
        }
        self.changes.iter().rev().try_for_each(|change| change.undo(&mut point))?;
        Ok(Ok(point))
    }
}

/// What a new bound makes with the bound that points the other way.
enum Met {
    Nothing,
    Equation([Bound; 2]),
    Contradiction(Bound),
}

/// Adds a bound to a list, in which only the tightest of those that point one way is kept.
fn keep(bounds: &mut Vec<Rc<Bound>>, new: Bound) -> Result<Met> {
    if new.row.terms.is_empty() {
        return Ok(if new.is_contradiction() { Met::Contradiction(new) } else { Met::Nothing });
    }
    if let Some(index) = bounds.iter().position(|old| old.row.terms == new.row.terms) {
        if bounds[index].row.constant <= new.row.constant {
            return Ok(Met::Nothing);
        }
        bounds.swap_remove(index);
    }
    let met = match bounds.iter().find(|old| old.row.is_opposite(&new.row)) {
        Some(old) if old.row.constant < -new.row.constant => Met::Contradiction(new.combined(1, old, 1)?),
        Some(old) if old.row.constant == -new.row.constant => Met::Equation([new.clone(), Bound::clone(old)]),
        _ => Met::Nothing,
    };
    bounds.push(Rc::new(new));
    Ok(met)
}

/// An elimination loses no integer point, and gains none, if all coefficients on one side are 1. Those go first, and
/// among them the one that makes the fewest new bounds.
fn elimination_cost(bounds: &[Rc<Bound>], variable: usize) -> (bool, usize) {
    let side =
        |sign: i128| bounds.iter().map(move |bound| sign * bound.row.coefficient(variable)).filter(|&own| own > 0);
    let is_inexact = side(1).any(|own| own > 1) && side(-1).any(|own| own > 1);
    (is_inexact, side(1).count() * side(-1).count())
}
