//! Finds a few moves, as expressions in the position, of which one is best wherever there is a move.
//!
//! This is quantifier instantiation guided by counterexamples (Reynolds, King and Kuncak). Where the tableau meets
//! positions that no move so far serves, a best move is found at one of them by trying all, and is generalised by
//! keeping its distance from a wall. The generalisation that serves the most of those positions is taken.

use super::conditions::needs_a_move;
use super::linear::Linear;
use super::problem::{Adviser, Problem, Solved};
use super::step::{Rule, Step};
use super::syntax::Term;
use super::variables::Variables;
use super::walls::list_walls;
use std::collections::BTreeSet;
use truel_check::automata::undecided;
use truel_core::base::budget::{Budget, Ticker};
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::lang::{Arith, Expr};

const MOST_BEST_MOVES: usize = 300;
/// A variable with a wider range than this is tried only near the walls.
const WIDEST_FULL_RANGE: i128 = 500;
const NEAR: i128 = 40;
const MOST_TRIED_AMOUNTS: usize = 1 << 20;
/// Of the best moves of a rule at a position, this many at each end are generalised.
const GENERALISED_AT_EACH_END: usize = 2;

/// A rule, by its index, with an expression in the position for each of its variables.
#[derive(Clone, PartialEq)]
pub struct BestMove {
    pub rule: usize,
    pub amounts: Vec<Expr>,
}

impl BestMove {
    /// An expression about a move of the rule, as one about this move.
    fn instance(&self, expr: &Expr, axes: usize) -> Expr {
        expr.with_slots(&|slot| if slot < axes { Expr::Slot(slot) } else { self.amounts[slot - axes].clone() })
    }
}

/// The proof that some move gives the formula's value, unless there is no move and that is the value of being stuck.
///
/// Its hypotheses are that the position is inside, and that the value is not that of being stuck or else the variables
/// make a move of some rule. Its alternatives are that each of the moves is legal and gives the value.
pub struct Attainment {
    pub moves: Vec<BestMove>,
    pub solved: Solved,
}

/// `None` means that the formula is not attained at some position.
pub fn attainment(step: &Step, budget: &Budget) -> Result<Option<Attainment>> {
    let mut variables = Variables::with_free_slots(step.axes + step.variables());
    let value = step.value_here(&mut variables)?;
    let Term::Variable(subject) = variables.term(&value)? else { unreachable!("a call has a variable") };
    let can_move = step.rules.iter().map(|rule| Expr::All(rule.conditions()));
    let is_needed = needs_a_move(value.clone(), step.stuck.clone(), can_move);
    let problem = Problem { variables, hypotheses: vec![step.inside.clone(), is_needed], alternatives: Vec::new() };
    let rules = step.rules.iter().map(|rule| Walled::new(rule, step)).collect::<Result<_>>()?;
    let mut finder = Finder { step, rules, value, moves: Vec::new(), budget };
    let solved = problem.solve_with(&mut finder, subject, budget)?;
    Ok(solved.map(|solved| Attainment { moves: finder.moves, solved }))
}

/// A rule, with the walls at which a move of it can begin or cease to be best.
struct Walled<'a> {
    rule: &'a Rule,
    is_move: Expr,
    walls: BTreeSet<Linear>,
}

impl<'a> Walled<'a> {
    fn new(rule: &'a Rule, step: &Step) -> Result<Self> {
        let is_move = Expr::All(rule.conditions());
        let next = Expr::Number(step.next.number() as i128);
        let value_after = step.formula.body.with_slots(&|slot| rule.results.get(slot).unwrap_or(&next).clone());
        let mut walls = BTreeSet::new();
        list_walls(&is_move, &mut walls)?;
        list_walls(&value_after, &mut walls)?;
        Ok(Self { rule, is_move, walls })
    }

    /// The values to try for the next variable, after the slots that have theirs.
    fn range(&self, slots: &[i128]) -> Result<BTreeSet<i128>> {
        let greatest = self.rule.greatest.value(slots).unwrap_or(0);
        if greatest <= WIDEST_FULL_RANGE {
            return Ok((1..=greatest).collect());
        }
        let mut range = BTreeSet::new();
        for wall in self.walls.iter().filter(|wall| wall.coefficient(slots.len()) != 0) {
            let crossing = -wall.at(slots)? / wall.coefficient(slots.len());
            range.extend((crossing - NEAR).max(1)..=(crossing + NEAR).min(greatest));
        }
        Ok(range)
    }

    /// The position followed by each list of amounts to try.
    fn candidates(&self, position: &[i128]) -> Result<Vec<Vec<i128>>> {
        let mut candidates = vec![position.to_vec()];
        for _ in 0..self.rule.variables {
            for slots in std::mem::take(&mut candidates) {
                candidates.extend(self.range(&slots)?.into_iter().map(|amount| [&slots[..], &[amount]].concat()));
                if candidates.len() > MOST_TRIED_AMOUNTS {
                    return Err(undecided("a rule has too many moves to search for a best one"));
                }
            }
        }
        Ok(candidates)
    }
}

struct Finder<'a> {
    step: &'a Step<'a>,
    rules: Vec<Walled<'a>>,
    /// The slot of the formula at the position.
    value: Expr,
    /// One for each alternative of the problem.
    moves: Vec<BestMove>,
    budget: &'a Budget,
}

/// A position, and the value that an option of it must have.
struct Demand<'a> {
    position: &'a [i128],
    of_option: Option<i128>,
}

impl Adviser for Finder<'_> {
    fn alternative(&mut self, problem: &mut Problem, points: &[Vec<i128>]) -> Result<Option<usize>> {
        let demands: Vec<Demand> = points.iter().map(|point| self.demand(&point[..self.step.axes])).collect();
        let target = demands.last().expect("a point");
        // Of equally good moves the first is kept, so one that the problem has already is preferred.
        let mut best = (0, None);
        let mut consider = |candidate: &BestMove| {
            if self.serves(candidate, target) {
                let served = demands.iter().filter(|demand| self.serves(candidate, demand)).count();
                if served > best.0 {
                    best = (served, Some(candidate.clone()));
                }
            }
            best.0 == demands.len()
        };
        if !self.moves.iter().any(&mut consider) {
            self.generalisations(target)?.iter().any(consider);
        }
        let Some(chosen) = best.1 else { return Ok(None) };
        if let Some(index) = self.moves.iter().position(|known| *known == chosen) {
            return Ok(Some(index));
        }
        if self.moves.len() == MOST_BEST_MOVES {
            return Err(undecided("its proof needs too many different moves"));
        }
        problem.alternatives.push(self.is_best(&chosen, &mut problem.variables)?);
        self.moves.push(chosen);
        Ok(Some(self.moves.len() - 1))
    }
}

impl Finder<'_> {
    fn formula(&self, position: &[i128], mover: Player) -> Option<i128> {
        self.step.formula.body.value(&[position, &[mover.number() as i128]].concat()).ok()
    }

    fn demand<'p>(&self, position: &'p [i128]) -> Demand<'p> {
        let value = self.formula(position, self.step.mover);
        Demand { position, of_option: value.and_then(|value| self.step.preference.needed_for(value, position)) }
    }

    /// Whether the amounts in the slots, after the position, make a move of the rule that meets the demand.
    fn meets(&self, rule: &Walled, slots: &[i128], demand: &Demand) -> bool {
        if rule.is_move.value(slots) != Ok(1) || demand.of_option.is_none() {
            return false;
        }
        let option: Option<Vec<i128>> = rule.rule.results.iter().map(|result| result.value(slots).ok()).collect();
        option.is_some_and(|option| self.formula(&option, self.step.next) == demand.of_option)
    }

    fn serves(&self, candidate: &BestMove, demand: &Demand) -> bool {
        let amounts = candidate.amounts.iter().map(|amount| amount.value(demand.position).ok());
        let slots: Option<Vec<i128>> = demand.position.iter().copied().map(Some).chain(amounts).collect();
        slots.is_some_and(|slots| self.meets(&self.rules[candidate.rule], &slots, demand))
    }

    /// Moves that meet the demand, each a guess at what meets those like it.
    fn generalisations(&self, demand: &Demand) -> Result<Vec<BestMove>> {
        let mut ticker = Ticker::new(self.budget);
        let mut moves = Vec::new();
        for (index, rule) in self.rules.iter().enumerate() {
            let mut best = Vec::new();
            for slots in rule.candidates(demand.position)? {
                ticker.tick(rule.walls.len())?;
                if self.meets(rule, &slots, demand) {
                    best.push(slots);
                }
            }
            if best.len() > 2 * GENERALISED_AT_EACH_END {
                best.drain(GENERALISED_AT_EACH_END..best.len() - GENERALISED_AT_EACH_END);
            }
            for slots in best {
                let fitted = along_walls(&rule.walls, &slots, self.step.axes)?;
                moves.extend(fitted.into_iter().map(|amounts| BestMove { rule: index, amounts }));
            }
        }
        moves.sort_by_key(|own| own.amounts.iter().map(Expr::size).sum::<usize>());
        Ok(moves)
    }

    /// That the move is legal and gives the formula's value.
    fn is_best(&self, chosen: &BestMove, variables: &mut Variables) -> Result<Expr> {
        let rule = &self.step.rules[chosen.rule];
        let instance = |expr: &Expr| chosen.instance(expr, self.step.axes);
        let option: Vec<Expr> = rule.results.iter().map(instance).collect();
        let gives_value = self.step.preference.gives(&self.value, &self.step.value_at(&option, variables)?);
        Ok(Expr::All(rule.conditions().iter().map(instance).chain([gives_value]).collect()))
    }
}

/// Expressions in the first `axes` slots for the others. Each list of them has the values in `slots` there, and moves
/// in parallel with as many walls as it has expressions.
fn along_walls(walls: &BTreeSet<Linear>, slots: &[i128], axes: usize) -> Result<Vec<Vec<Expr>>> {
    if slots.len() == axes {
        return Ok(vec![Vec::new()]);
    }
    let last = slots.len() - 1;
    let directions: BTreeSet<Linear> = walls.iter().map(direction).collect::<Result<_>>()?;
    let mut lists = Vec::new();
    for chosen in directions.iter().filter(|direction| direction.coefficient(last) != 0) {
        let divisor = chosen.coefficient(last);
        // The wall is moved to go through the slots, and solved for the last.
        let dividend = Linear::number(chosen.at(slots)?).plus(-1, chosen)?.plus(divisor, &Linear::variable(last))?;
        let without_last = |other: &Linear| other.times(divisor)?.plus(-other.coefficient(last), chosen);
        let others = directions.iter().map(without_last).collect::<Result<_>>()?;
        for mut amounts in along_walls(&others, &slots[..last], axes)? {
            let slot = |slot: usize| if slot < axes { Expr::Slot(slot) } else { amounts[slot - axes].clone() };
            let terms: Vec<_> = dividend.terms.iter().map(|&(variable, factor)| (factor, slot(variable))).collect();
            let sum = if terms.is_empty() {
                Expr::Number(dividend.constant)
            } else {
                Expr::linear(&terms, dividend.constant)
            };
            amounts.push(if divisor == 1 { sum } else { sum.arith(Arith::Div, Expr::Number(divisor)) });
            lists.push(amounts);
        }
    }
    Ok(lists)
}

/// The wall without its constant, in lowest terms, and with its last coefficient positive.
fn direction(wall: &Linear) -> Result<Linear> {
    let Some(&(_, last)) = wall.terms.last() else { return Ok(Linear::default()) };
    Linear { terms: wall.terms.clone(), constant: 0 }.divided(wall.content()).times(last.signum())
}
