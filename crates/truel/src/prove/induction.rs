//! The step of the induction: a game's moves and its recurrence, as automata.

use super::atoms::undecided;
use super::automaton::Automaton;
use super::compile::Compiler;
use super::witness::{MEMBER, membership};
use crate::base::budget::Budget;
use crate::base::error::{Result, refuse};
use crate::base::players::Player;
use crate::base::words::joined;
use crate::lang::{Arith, Expr, MoveRule, Relation, Rules};
use crate::play::{Goal, Turns};
use dashu_int::UBig;

/// Heaps of any size.
pub(crate) type Position = Vec<UBig>;

const MOST_TRACKS: usize = 9;
const NO_MOVE: u32 = u32::MAX;

/// An expression for the game value, and its automaton for each mover, or one for all.
pub(crate) struct Formula {
    pub expr: Expr,
    pub(super) layers: Vec<Automaton>,
}

impl Formula {
    pub(super) fn compile(expr: &Expr, heaps: usize, players: usize, goal: &Goal, budget: &Budget) -> Result<Self> {
        let mut layers = Vec::new();
        for mover in Player::all(if expr.uses(&|slot| slot == heaps) { players } else { 1 }) {
            let layer = Compiler::new(heaps, Some((heaps, mover.number() as i128)), budget)
                .small_number(expr, goal.outcomes())?;
            if let Some(position) =
                layer.map(budget, |value| membership(value as usize > goal.outcomes()))?.least_by_sum()
            {
                refuse!("at the position {}, the formula divides by zero", joined(position, ","));
            }
            layers.push(layer);
        }
        Ok(Self { expr: expr.clone(), layers })
    }

    pub(super) fn layer(&self, mover: Player) -> &Automaton {
        &self.layers[mover.index() % self.layers.len()]
    }

    pub fn value(&self, position: &[UBig], mover: Player) -> usize {
        self.layer(mover).at(position) as usize
    }

    pub fn can_be(&self, value: usize) -> bool {
        self.layers.iter().any(|layer| layer.can_output(value as u32))
    }
}

pub(super) struct Induction<'a> {
    heaps: usize,
    /// For each rule, the set of pairs of a position and a result.
    moves: Vec<Automaton>,
    turns: Turns,
    goal: &'a Goal,
    budget: &'a Budget,
}

impl<'a> Induction<'a> {
    /// Proves on the way that no rule divides by zero and that every move shrinks, at any position.
    pub fn new(rules: &Rules, turns: Turns, goal: &'a Goal, budget: &'a Budget) -> Result<Self> {
        let moves = rules.moves.iter().map(|rule| {
            relation(rule, budget).map_err(|error| match error.kind() {
                crate::base::error::ErrorKind::Undecided => {
                    undecided(&format!("line {} is beyond the prover: {error}", rule.line))
                }
                _ => error,
            })
        });
        Ok(Self { heaps: rules.heaps.len(), moves: moves.collect::<Result<_>>()?, turns, goal, budget })
    }

    /// The pairs of a position and a result under any rule.
    pub fn all_moves(&self) -> Result<Automaton> {
        let none = Automaton::constant(2 * self.heaps, membership(false));
        self.moves.iter().try_fold(none, |all, rule| all.combine(rule, self.budget, u32::min))
    }

    /// For a pair of a position and a result, the place in which `mover` ranks the result by the formula.
    pub fn ranks(&self, moves: &Automaton, formula: &Formula, mover: Player) -> Result<Automaton> {
        let next = mover.next(self.turns.players);
        let rank = |value: u32| match (value as usize) < self.goal.outcomes() {
            true => self.goal.rank(mover, self.goal.outcome_of_value(value as usize, next)) as u32,
            // No game has such a value, so the formula already fails at that smaller position.
            false => NO_MOVE,
        };
        let results = formula.layer(next).widened(self.heaps, 2 * self.heaps);
        moves.combine(&results, self.budget, |is_move, value| if is_move == MEMBER { rank(value) } else { NO_MOVE })
    }

    /// The game value that the recurrence gives each position, if the formula is right for its options.
    pub fn recurrence(&self, formula: &Formula, mover: Player) -> Result<Automaton> {
        let mut best = Automaton::constant(self.heaps, NO_MOVE);
        for rule in &self.moves {
            let ranks = self.ranks(rule, formula, mover)?.least_outside(0..self.heaps, self.budget)?;
            best = best.combine(&ranks, self.budget, u32::min)?;
        }
        best.map(self.budget, |rank| {
            let outcome = match rank {
                NO_MOVE => self.goal.outcome(self.turns.winner_when_all_stuck(mover)),
                rank => self.goal.choice(mover, rank as usize),
            };
            self.goal.game_value(outcome, mover) as u32
        })
    }
}

fn relation(rule: &MoveRule, budget: &Budget) -> Result<Automaton> {
    let (heaps, slots) = (rule.results.len(), rule.results.len() + rule.variables.len());
    if slots + heaps > MOST_TRACKS {
        return Err(undecided("it has too many variables"));
    }
    let largest = (1..heaps).fold(Expr::Slot(0), |largest, heap| largest.arith(Arith::Max, Expr::Slot(heap)));
    let in_range = (heaps..slots).map(Expr::Slot).flat_map(|variable| {
        [
            variable.clone().compare(Relation::AtLeast, Expr::Number(1)),
            variable.compare(Relation::AtMost, largest.clone()),
        ]
    });
    // The minimum evaluates every new heap before any is tested, as the enumeration does.
    let least = rule.results.iter().cloned().fold(Expr::Number(0), |least, result| least.arith(Arith::Min, result));
    let is_move =
        Expr::All(in_range.chain([least.compare(Relation::AtLeast, Expr::Number(0)), rule.guard.clone()]).collect());
    let each = |relation, first: usize| {
        rule.results.iter().zip(first..).map(move |(result, slot)| result.clone().compare(relation, Expr::Slot(slot)))
    };
    let compiler = Compiler::new(slots, None, budget);
    let faults = [
        (is_move.clone(), Compiler::FAULT, crate::lang::BY_ZERO),
        (Expr::All(vec![is_move.clone(), Expr::Any(each(Relation::Greater, 0).collect())]), 1, "the move grows a heap"),
        (
            Expr::All([is_move.clone()].into_iter().chain(each(Relation::Equal, 0)).collect()),
            1,
            "the move shrinks no heap",
        ),
    ];
    for (condition, bad, what) in faults {
        let places = compiler.condition(&condition)?.map(budget, |output| membership(output == bad))?;
        if let Some(position) = places.least_outside(0..heaps, budget)?.least_by_sum() {
            return Err(rule.error(&position, what));
        }
    }
    let leads_to = Expr::All([is_move].into_iter().chain(each(Relation::Equal, slots)).collect());
    let triples = Compiler::new(slots + heaps, None, budget)
        .condition(&leads_to)?
        .map(budget, |output| membership(output == 1))?;
    (heaps..slots).rev().try_fold(triples, |pairs, variable| pairs.least_over(variable, budget))
}
