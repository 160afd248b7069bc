//! Decides that a list of moves is a best move from every position that has one.

use super::arena::Arena;
use super::cases::ascending;
use super::claim::Judge;
use super::induction::Induction;
use super::moves::MoveRelation;
use super::periods::{Tail, WINDOW};
use super::subject::Unbounded;
use super::unbounded::GraphInduction;
use crate::automata::{Automaton, Compiler, MEMBER, NONE, undecided};
use truel_core::base::error::Result;
use truel_core::base::players::{Player, PlayerSet};
use truel_core::lang::{Arith, Expr, Relation};
use truel_core::play::{Goal, Reading};

/// Wherever `when` holds and there is a move, moving to the heaps `to` is legal, and no move is better.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BestMove {
    pub when: Expr,
    pub to: Vec<Expr>,
}

impl BestMove {
    /// The same line for two heaps that have changed places.
    fn swapped(&self) -> Self {
        let swap = |expr: &Expr| expr.with_slots(&|slot| Expr::Slot(if slot < 2 { 1 - slot } else { slot }));
        let mut to: Vec<Expr> = self.to.iter().map(swap).collect();
        to.swap(0, 1);
        Self { when: swap(&self.when), to }
    }
}

/// The moves that keep a position's value, for one mover while nobody has left the game.
struct Choices {
    /// The positions of the scope that have a move.
    positions: Automaton,
    best: Vec<MoveRelation>,
}

impl Choices {
    fn of_each_mover(judge: &Judge, arena: &Arena, goal: &Goal) -> Result<Vec<Self>> {
        let logic = judge.logic();
        let induction = Induction::new(arena, goal, judge.values().layers(0))?;
        let mut choices = Vec::new();
        for mover in judge.movers(induction.seatings().len() > 1) {
            let seating = (mover, PlayerSet::default());
            let moves = arena.moves(mover);
            let positions = logic.within(&moves.can_move, judge.in_scope(mover))?;
            let own = logic.within(&induction.own_ranks(&seating)?, &positions)?;
            let offered = induction.option_ranks(&seating)?;
            let keeping = |relation: &MoveRelation| {
                let keeps = |own, option| if own == option { MEMBER } else { NONE };
                let pairs = logic.meet(&own, &relation.after(&offered, logic)?, keeps)?;
                Ok(MoveRelation { pairs, results: relation.results.clone() })
            };
            choices.push(Self { best: moves.relations.iter().map(keeping).collect::<Result<_>>()?, positions });
        }
        Ok(choices)
    }

    /// From the graph of the values: a move is a best one if it offers the position's own value.
    fn for_every_number(judge: &Judge, arena: &Arena) -> Result<Self> {
        let logic = judge.logic();
        let mover = Player::at(0);
        let moves = arena.moves(mover);
        let value_track = logic.tracks(judge.value_axis());
        let own = logic.within(judge.in_scope(mover), &moves.can_move)?;
        let offered = GraphInduction::new(arena, &judge.values().layers(0)[0])?.offered_values()?;
        let keeping = |relation: &MoveRelation| {
            let pairs = logic.least_over(&logic.within(&own, &relation.after(&offered, logic)?)?, value_track)?;
            Ok(MoveRelation { pairs, results: relation.results.clone() })
        };
        let best = moves.relations.iter().map(keeping).collect::<Result<_>>()?;
        Ok(Self { best, positions: logic.least_over(&own, value_track)? })
    }
}

/// Judges the lines of a strategy.
pub struct StrategyJudge<'a> {
    judge: &'a Judge<'a>,
    /// Its variables are the position and the result.
    compiler: Compiler<'a>,
    /// For each mover, or once for all.
    choices: Vec<Choices>,
    order: Expr,
    /// Whether a line for ascending heaps must also be checked for descending ones, because the moves differ.
    needs_both_orders: bool,
}

impl<'a> StrategyJudge<'a> {
    /// With `sorted`, lines speak of ascending heaps, and apply to any other order by moving the corresponding heaps.
    pub fn new(judge: &'a Judge<'a>, arena: &Arena, sorted: bool) -> Result<Self> {
        let scope = judge.scope();
        let values = judge.values();
        let logic = judge.logic();
        let subject = values.subject();
        assert!(std::sync::Arc::ptr_eq(arena.subject(), subject), "the arena is that of the values");
        assert!(arena.extent() == values.extent() && arena.logic().numeration == logic.numeration);
        if scope.family().is_some() {
            return Err(undecided("a family's moves are not made on its letters"));
        }
        // Lines are seen to leave no gap only within the window, so each position beyond it needs a stand-in there.
        for mover in judge.movers(false) {
            if !repeats_in_scope(judge, &[], mover)? {
                return Err(undecided("the condition was not shown to repeat with the period"));
            }
        }
        let needs_both_orders = sorted && !has_symmetric_moves(arena, scope.heaps())?;
        if needs_both_orders && scope.heaps() > 2 {
            return Err(undecided("the moves depend on the order of the heaps"));
        }
        let choices = match (&subject.reading, subject.unbounded) {
            (Reading::Value(goal), None) => Choices::of_each_mover(judge, arena, goal)?,
            (_, Some(Unbounded::Players { .. })) => vec![Choices::for_every_number(judge, arena)?],
            _ => return Err(undecided("only a game value has one strategy")),
        };
        let order = if sorted { ascending(scope.heaps()) } else { Expr::TRUE };
        let compiler = arena.compiler(logic, 2 * subject.axes());
        Ok(Self { judge, compiler, choices, order, needs_both_orders })
    }

    /// The best moves from the positions of the scope, by the rule that gives them.
    pub fn best_moves(&self, mover: Player) -> &[MoveRelation] {
        &self.choices(mover).best
    }

    /// The movers that need a look each.
    pub fn movers(&self, names_mover: bool) -> impl Iterator<Item = Player> + use<> {
        self.judge.movers(names_mover || self.choices.len() > 1)
    }

    pub fn needs_both_orders(&self) -> bool {
        self.needs_both_orders
    }

    fn choices(&self, mover: Player) -> &Choices {
        &self.choices[mover.index() % self.choices.len()]
    }

    fn set(&self, condition: &Expr, wanted: bool, mover: Player) -> Result<Automaton> {
        self.compiler.set(&self.judge.resolved(condition, mover)?, wanted)
    }

    /// The positions with a move, in the order that the lines speak of, at which no line applies.
    pub fn gaps(&self, lines: &[BestMove], mover: Player) -> Result<Automaton> {
        let logic = self.judge.logic();
        let mut gaps = logic.within(&self.positions_in_either_order(mover)?, &self.set(&self.order, true, mover)?)?;
        for line in lines {
            gaps = logic.without(&gaps, &self.set(&line.when, true, mover)?)?;
        }
        Ok(gaps)
    }

    fn positions_in_either_order(&self, mover: Player) -> Result<Automaton> {
        let positions = &self.choices(mover).positions;
        if !self.needs_both_orders {
            return Ok(positions.clone());
        }
        self.judge.logic().either(positions, &self.swapped(positions))
    }

    fn swapped(&self, set: &Automaton) -> Automaton {
        self.judge.logic().renamed(set, |axis| if axis < 2 { 1 - axis } else { axis })
    }

    /// The positions, in the order that the line speaks of, at which it applies and gives no best move.
    pub fn errors(&self, line: &BestMove, mover: Player) -> Result<Automaton> {
        let ordered = BestMove { when: Expr::All(vec![self.order.clone(), line.when.clone()]), to: line.to.clone() };
        let errors = self.errors_as_written(&ordered, mover)?;
        if !self.needs_both_orders {
            return Ok(errors);
        }
        // Equal heaps are ascending as they stand.
        let unequal = Expr::Slot(0).compare(Relation::Unequal, Expr::Slot(1));
        let strictly = BestMove { when: Expr::All(vec![unequal, ordered.when]), to: ordered.to };
        self.judge.logic().either(&errors, &self.swapped(&self.errors_as_written(&strictly.swapped(), mover)?))
    }

    fn errors_as_written(&self, line: &BestMove, mover: Player) -> Result<Automaton> {
        let logic = self.judge.logic();
        let subject = self.judge.values().subject();
        let choices = self.choices(mover);
        // A position at which the condition faults stays in, and one at which `to` faults is never taken out.
        let mut errors = logic.without(&choices.positions, &self.set(&line.when, false, mover)?)?;
        let applies = self.set(&line.when, true, mover)?;
        if line.to.len() != subject.heaps() {
            return Ok(errors);
        }
        for relation in &choices.best {
            let mut moves = logic.within(&applies, &errors)?;
            // The heaps that the rule leaves alone come first, since they soon show that it is not the one.
            let mut equations: Vec<(&Expr, usize)> = line.to.iter().zip(relation.results.iter().copied()).collect();
            equations.sort_by_key(|&(_, variable)| variable);
            for (heap, variable) in equations {
                if !moves.is_empty() {
                    let equation = heap.clone().compare(Relation::Equal, Expr::Slot(variable));
                    moves = logic.within(&moves, &self.set(&equation, true, mover)?)?;
                }
            }
            if !moves.is_empty() {
                let best = logic.within(&moves, &relation.pairs)?;
                errors = logic.without(&errors, &logic.least_over(&best, !logic.tracks(0..subject.axes()))?)?;
            }
        }
        Ok(errors)
    }

    /// Whether every position with a move meets some line, and every line that it meets gives a best move.
    pub(super) fn accepts(&self, lines: &[BestMove]) -> Result<bool> {
        let names_mover = lines.iter().any(|line| line.when.names_mover() || line.to.iter().any(Expr::names_mover));
        for mover in self.movers(names_mover) {
            if !self.gaps(lines, mover)?.is_empty() {
                return Ok(false);
            }
            for line in lines {
                if !self.errors(line, mover)?.is_empty() || !self.repeats(line, mover)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// With a period, whether a line does beyond the window what it does in its last period.
    ///
    /// The moves from there repeat, and lead only to where the values repeat, so a best move stays a best move.
    pub fn repeats(&self, line: &BestMove, mover: Player) -> Result<bool> {
        if self.judge.values().extent().period.is_none() {
            return Ok(true);
        }
        let [heap_after] = &line.to[..] else { return Ok(false) };
        let when = self.judge.resolved(&line.when, mover)?;
        let taken = self.judge.resolved(&Expr::Slot(0).arith(Arith::Sub, heap_after.clone()), mover)?;
        let is_idle = when == Expr::FALSE;
        Ok(is_idle || repeats_in_scope(self.judge, &[&when, &taken], mover)?)
    }
}

/// With a period, whether the scope's condition is beyond the window as it is in the last period, and so are some
/// resolved expressions wherever it holds.
fn repeats_in_scope(judge: &Judge, expressions: &[&Expr], mover: Player) -> Result<bool> {
    let values = judge.values();
    let Some(period) = &values.extent().period else { return Ok(true) };
    let condition = judge.resolved(judge.scope().condition(), mover)?;
    let tail = Tail { period, axes: values.subject().axes(), first_period: WINDOW - 1 };
    let covered = Expr::All(vec![values.subject().domain.clone(), values.extent().covered.clone()]);
    tail.keeps(&[&[&condition], expressions].concat(), &covered, judge.logic())
}

/// Whether the positions, and each rule's moves, turn into some rule's under a swap and under a rotation of the heaps.
/// Those generate every order, so the game is then the same in all of them.
fn has_symmetric_moves(arena: &Arena, heaps: usize) -> Result<bool> {
    let logic = arena.logic();
    let subject = arena.subject();
    let axes = subject.axes();
    for length in [2, heaps] {
        let turn = |variable: usize| {
            let axis = variable % axes;
            variable - axis + if axis < length { (axis + 1) % length } else { axis }
        };
        let is_same =
            |one: &Automaton, other: &Automaton| Ok(logic.differences(&logic.renamed(one, turn), other)?.is_empty());
        if !is_same(arena.positions(), arena.positions())? {
            return Ok(false);
        }
        for mover in Player::representatives(subject.turns.players, subject.rules.is_partizan()) {
            let relations = &arena.moves(mover).relations;
            for relation in relations {
                let changes_alike = |other: &&MoveRelation| {
                    (0..axes).all(|axis| other.results[turn(axis)] == turn(relation.results[axis]))
                };
                let images = relations.iter().filter(changes_alike).map(|other| is_same(&relation.pairs, &other.pairs));
                if !images.collect::<Result<Vec<bool>>>()?.contains(&true) {
                    return Ok(false);
                }
            }
        }
    }
    Ok(true)
}
