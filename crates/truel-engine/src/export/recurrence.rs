//! What every export starts from: what is asserted, and the parts of the recurrence that defines a game's values.

use truel_core::base::players::Player;
use truel_core::lang::{Arith, Expr, MoveRule, Relation, Rules, Termination};
use truel_core::play::{Goal, Turns};

/// That wherever `condition` holds, `formula` is the value. With a `value`, that it holds exactly where that is the value.
///
/// Both expressions may use `mover`, but not the statistics of the heaps.
#[derive(Clone, Copy)]
pub struct Assertion<'a> {
    pub formula: &'a Expr,
    pub condition: &'a Expr,
    pub value: Option<usize>,
}

/// The hypothesis of an induction: `formula` is the value wherever `covered` holds, and no move leads out of there.
///
/// An [`Assertion`] about one value, or about positions that play can leave, says too little to be one.
#[derive(Clone, Copy)]
pub struct Lemma<'a> {
    pub formula: &'a Expr,
    pub covered: &'a Expr,
}

/// The players whose moves can differ.
pub(super) fn distinct_movers(rules: &Rules, turns: Turns) -> impl Iterator<Item = Player> + use<> {
    Player::representatives(turns.players, rules.is_partizan())
}

/// The game values from the one that `mover` likes best to the worst.
pub(super) fn values_by_preference(goal: &Goal, mover: Player) -> Vec<usize> {
    (0..goal.outcomes()).map(|rank| goal.game_value(goal.choice(mover, rank), mover)).collect()
}

/// The game value where `mover` has no move and that ends the game.
pub(super) fn value_when_stuck(turns: Turns, goal: &Goal, mover: Player) -> usize {
    goal.game_value(goal.outcome(turns.winner_when_all_stuck(mover)), mover)
}

/// The greatest value that the variables of a rule take.
pub(super) fn greatest_amount(rule: &MoveRule) -> Expr {
    Expr::fold(Arith::Max, rule.bounding_slots(rule.inputs).map(Expr::Slot))
}

/// The guard of a rule, after the test that the heap which it replaces is not empty, if it is of that kind.
pub(super) fn whole_guard(rule: &MoveRule) -> Expr {
    if matches!(rule.termination, Termination::Replaces(_)) && rule.variables.is_empty() {
        let is_not_empty = greatest_amount(rule).compare(Relation::Greater, Expr::Number(0));
        return Expr::All(vec![is_not_empty, rule.guard.clone()]);
    }
    rule.guard.clone()
}

/// An expression about a position, as one about the position after a move of the rule.
pub(super) fn after_move(expr: &Expr, rule: &MoveRule) -> Expr {
    expr.with_slots(&|axis| rule.results[axis].clone())
}

/// Whether an expression has a Nim sum or a `floor`, which are beyond the arithmetic of whole numbers.
pub(super) fn has_nim_sum_or_floor(expr: &Expr) -> bool {
    expr.parts().any(|part| matches!(part, Expr::NimSum(_) | Expr::Floor(_)))
}
