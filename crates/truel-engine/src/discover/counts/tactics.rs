//! Plays tactics at known positions, and picks a few that give a best move wherever the table has one.

use super::census::Census;
use super::gauge::Gauge;
use super::table::{Cell, Table};
use super::terms::{moduli, parameters, rule_constants};
use crate::discover::heap_words::{count_in_class, count_where, statistic};
use dashu_int::IBig;
use fixedbitset::FixedBitSet;
use std::cmp::Reverse;
use truel_check::theorem::counts::{CountedGame, Tactic};
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::lang::{Arith, Expr, Relation, Statistic};
use truel_core::play::Goal;

/// Tactics are picked at this many cells spread over the table, and at those where a proof failed.
const SAMPLED_CELLS: usize = 150;
/// A rule with several amounts is tried with only the first few candidates for each.
const MOST_TUPLES: usize = 64;

/// One line of the rules, ready to be played.
pub(super) struct PlayableMove {
    result: Gauge,
    guard: Gauge,
}

impl PlayableMove {
    pub fn new(game: &CountedGame, rule: usize) -> Self {
        let rule = &game.moves[rule];
        let slots = game.first_amount_slot() + rule.amounts;
        Self { result: Gauge::new(&rule.result, slots), guard: Gauge::new(&rule.guard, slots) }
    }

    /// The new heap, if the rule allows these amounts for this heap of the position.
    pub fn result(
        &self,
        census: &Census,
        variables: &[IBig],
        heap: &IBig,
        amounts: &[IBig],
        mover: Player,
    ) -> Option<IBig> {
        if amounts.iter().any(|amount| *amount < IBig::ONE || amount > heap) {
            return None;
        }
        let slots = [variables, &[heap.clone(), IBig::ZERO], amounts].concat();
        let result = self.result.at(census, &slots, mover).ok()?;
        let is_legal = result >= IBig::ZERO && result < *heap && !self.guard.at(census, &slots, mover).ok()?.is_zero();
        if is_legal { Some(result) } else { None }
    }
}

pub(super) struct PlayableTactic {
    heaps: Gauge,
    amounts: Vec<Gauge>,
    rule: PlayableMove,
}

impl PlayableTactic {
    pub fn new(game: &CountedGame, tactic: &Tactic) -> Self {
        let gauge = |expr: &Expr| Gauge::new(&game.with_players(expr), game.first_amount_slot());
        Self {
            heaps: gauge(&tactic.heaps),
            amounts: tactic.amounts.iter().map(gauge).collect(),
            rule: PlayableMove::new(game, tactic.rule),
        }
    }

    /// The largest heap that it can move and the new one, if that is legal here.
    pub fn change(&self, census: &Census, variables: &[IBig], mover: Player) -> Option<(IBig, IBig)> {
        self.change_of(self.heaps.counted_sizes(census, variables, mover).pop()?, census, variables, mover)
    }

    fn change_of(&self, heap: IBig, census: &Census, variables: &[IBig], mover: Player) -> Option<(IBig, IBig)> {
        let slots = [variables, &[heap.clone(), census.second_largest()]].concat();
        let amounts = self.amounts.iter().map(|amount| amount.at(census, &slots, mover).ok());
        let result = self.rule.result(census, variables, &heap, &amounts.collect::<Option<Vec<_>>>()?, mover)?;
        Some((heap, result))
    }
}

/// The amounts that are worth trying, the plainest first.
fn amounts(game: &CountedGame) -> Vec<Expr> {
    let heap = Expr::Slot(game.heap_slot());
    let second = Expr::Slot(game.second_slot());
    let less = |other: Expr| heap.clone().arith(Arith::Sub, other);
    let near = |expr: Expr| [0, 1, -1].map(|shift| Expr::linear(&[(1, expr.clone())], shift));
    let mut amounts = vec![Expr::Number(1), heap.clone(), less(Expr::Number(1)), Expr::Number(2)];
    amounts.extend([Expr::Number(3), Expr::Number(4), less(Expr::Number(2)), less(Expr::Number(3))]);
    for constant in rule_constants(game).into_iter().map(Expr::Number).chain(parameters(game)) {
        amounts.extend(near(constant.clone()).into_iter().chain(near(less(constant))));
    }
    for other in [second, statistic(Statistic::Smallest)] {
        amounts.extend(near(less(other.clone())).into_iter().chain([other]));
    }
    for modulus in moduli(game).into_iter().map(Expr::Number) {
        for op in [Arith::Mod, Arith::Div] {
            amounts.extend([heap.clone(), less(Expr::Number(1))].map(|number| number.arith(op, modulus.clone())));
        }
    }
    without_repeats(amounts)
}

fn without_repeats(expressions: Vec<Expr>) -> Vec<Expr> {
    let is_first = |&(index, expr): &(usize, &Expr)| !expressions[..index].contains(expr);
    expressions.iter().enumerate().filter(is_first).map(|(_, expr)| expr.clone()).collect()
}

/// Every rule with every amount, on a heap of each kind that the values count.
fn candidates(table: &Table, values: &[Expr]) -> Vec<Tactic> {
    let game = table.game;
    let counted = values.iter().flat_map(Expr::parts).filter(|part| matches!(part, Expr::CountWhere(_)));
    let ends = [Statistic::Largest, Statistic::Smallest].map(|end| count_where(Relation::Equal, statistic(end)));
    let mut kinds: Vec<Expr> = ends.into_iter().chain(counted.cloned()).collect();
    for modulus in moduli(game) {
        kinds.extend((0..modulus).map(|residue| count_in_class(modulus, residue)));
    }
    let amounts = amounts(game);
    let mut tactics = Vec::new();
    for heaps in without_repeats(kinds) {
        for (rule, written) in game.moves.iter().enumerate() {
            let fits = |each: &usize| each.checked_pow(written.amounts as u32).is_some_and(|all| all <= MOST_TUPLES);
            let each = (1..=amounts.len()).take_while(fits).last().unwrap_or(1);
            let mut tuples = vec![Vec::new()];
            for _ in 0..written.amounts {
                let longer = |tuple: &Vec<Expr>| {
                    amounts[..each]
                        .iter()
                        .map(|amount| [&tuple[..], std::slice::from_ref(amount)].concat())
                        .collect::<Vec<_>>()
                };
                tuples = tuples.iter().flat_map(longer).collect();
            }
            tactics.extend(tuples.into_iter().map(|amounts| Tactic { heaps: heaps.clone(), rule, amounts }));
        }
    }
    tactics.retain(|tactic| {
        tactic.amounts.iter().chain([&tactic.heaps]).all(|expr| table.scope.can_write(&unslotted(expr)))
    });
    tactics
}

/// An expression with a constant for each slot, to see whether a name in the rules hides one of its words.
fn unslotted(expr: &Expr) -> Expr {
    expr.with_slots(&|_| Expr::Number(1))
}

/// A position with a mover and a goal, at which some tactic must be a best move.
struct Task<'t> {
    cell: &'t Cell,
    mover: Player,
    goal: usize,
}

impl Task<'_> {
    /// Whether an option, with the value that the guess gives it, has the winner that the position has.
    fn is_reached(&self, census: &Census, variables: &[IBig], values: &[Gauge], game: &CountedGame) -> bool {
        let next = self.mover.next(self.cell.players);
        let Ok(value) = values[self.goal].at(census, variables, next) else { return false };
        let own = self.cell.value(self.goal, self.mover);
        match game.reading.goals()[self.goal] {
            Goal::Alliances(_) => value == IBig::from((own + self.cell.players - 1) % self.cell.players),
            Goal::Coalition { .. } => value == IBig::from(own),
        }
    }

    /// Whether a tactic has a heap, and serves whichever of its heaps is moved. The induction asks for that much.
    fn is_done_by(&self, tactic: &PlayableTactic, values: &[Gauge], game: &CountedGame) -> bool {
        let heaps = tactic.heaps.counted_sizes(&self.cell.census, &self.cell.variables, self.mover);
        !heaps.is_empty() && heaps.into_iter().all(|heap| self.is_done_on(heap, tactic, values, game))
    }

    /// Whether a tactic is a best move on this heap, or is any move where a pass is best.
    fn is_done_on(&self, heap: IBig, tactic: &PlayableTactic, values: &[Gauge], game: &CountedGame) -> bool {
        let Cell { census, variables, .. } = self.cell;
        let Some((from, to)) = tactic.change_of(heap, census, variables, self.mover) else { return false };
        if self.is_reached(&census.after(&from, to), variables, values, game) {
            return true;
        }
        let Some(slot) = game.passes_slot.filter(|&slot| !variables[slot].is_zero()) else { return false };
        let mut after_pass = variables.clone();
        after_pass[slot] -= IBig::ONE;
        self.is_reached(census, &after_pass, values, game)
    }
}

/// A few tactics that do all that any of the candidates does, at a sample of the covered cells.
pub(super) fn pick(table: &Table, covered: &Expr, values: &[Expr]) -> Result<Vec<Tactic>> {
    let game = table.game;
    let region = table.gauge(covered);
    let is_covered = |cell: &&Cell| cell.meets(&region, Player::at(0));
    let (usual, suspects) = table.cells.split_at(table.first_suspect);
    let usual: Vec<&Cell> = usual.iter().filter(is_covered).collect();
    let spread = usual.iter().copied().step_by(1 + usual.len() / SAMPLED_CELLS);
    let mut tasks = Vec::new();
    for cell in spread.chain(suspects.iter().filter(is_covered)) {
        for mover in table.movers(&[]) {
            tasks.extend((0..values.len()).map(|goal| Task { cell, mover, goal }));
        }
    }
    let gauges: Vec<Gauge> = values.iter().map(|value| table.gauge(value)).collect();
    let mut scored = Vec::new();
    for tactic in candidates(table, values) {
        table.budget.check()?;
        let playable = PlayableTactic::new(game, &tactic);
        let mut done = FixedBitSet::with_capacity(tasks.len());
        done.extend((0..tasks.len()).filter(|&task| tasks[task].is_done_by(&playable, &gauges, game)));
        scored.push((tactic, done));
    }
    let mut picked = Vec::new();
    // Of tactics that do equally much, the first is the plainest.
    while let Some((tactic, done)) = scored.iter().min_by_key(|(_, done)| Reverse(done.count_ones(..))).cloned() {
        if done.is_clear() {
            break;
        }
        scored.iter_mut().for_each(|(_, other)| other.difference_with(&done));
        picked.push(tactic);
    }
    Ok(picked)
}
