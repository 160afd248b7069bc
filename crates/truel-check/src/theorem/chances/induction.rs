//! Decides whether some lines satisfy the recurrence that defines the chances.
//!
//! The recurrence has three cases. Where the mover has no move, the ending names the winner. A random mover's chances are
//! the average of the options'. Any other mover's are those of an option, and no option has chances that the mover
//! prefers. Every move shrinks a heap, so by induction only the true chances satisfy all three everywhere.

use super::lines::ChanceCases;
use super::order::{EQUAL, LESS, Orders};
use super::quotient::Quotient;
use super::regions::{Layer, Region, all_orders, flaw, forbid, regions};
use super::samples::{nonzero_at, samples};
use super::scope::{ChanceScope, Counting};
use crate::automata::{Automaton, Logic, Numeration, undecided};
use crate::theorem::arena::Arena;
use crate::theorem::cases::ascending;
use crate::theorem::moves::MoveRelation;
use dashu_int::UBig;
use dashu_ratio::RBig;
use std::sync::Arc;
use truel_core::base::error::{Result, refuse};
use truel_core::base::players::Player;
use truel_core::base::setting::Setting;
use truel_core::lang::Expr;

const BETTER_OPTION: &str = "the mover has an option with better chances than the lines give";

/// The chances at all positions of an arena, for every mover. Only the induction makes one.
#[derive(Clone)]
pub struct ProvedChances {
    scope: ChanceScope,
    cases: ChanceCases,
    covered: Expr,
    /// For each mover.
    layers: Vec<Layer>,
    /// For each mover who is not random, each rule's best moves.
    best_moves: Vec<Vec<MoveRelation>>,
}

impl ProvedChances {
    /// Accepts lines only if they give every player's chance, in the whole arena. Wrong ones are an error of input.
    ///
    /// Where lines overlap, the induction uses one of them, and the others are then held to its result. So each line is
    /// true by itself, and a reader may take any that applies.
    pub fn check(scope: &ChanceScope, arena: &Arena, cases: ChanceCases) -> Result<Self> {
        assert!(Arc::ptr_eq(scope.base().subject()?, arena.subject()), "the arena is that of the scope's game");
        Self::check_form(scope, arena)?;
        let logic = arena.logic();
        let axes = arena.subject().axes();
        let orders = Orders::new(logic, logic.check_variable(2 * axes)?);
        let players = scope.players();
        let mut regions_of_movers = Vec::new();
        let mut layers = Vec::new();
        for mover in Player::all(players) {
            let own_regions = regions(&cases, players, scope, mover, arena.positions(), &orders)?;
            layers.push(Layer::new(&own_regions, logic)?);
            regions_of_movers.push(own_regions);
        }
        let mut best_moves = Vec::new();
        for mover in Player::all(players) {
            let own = &layers[mover.index()];
            let next = &layers[mover.next(players).index()];
            best_moves.push(MoverStep { scope, arena, orders: &orders, axes, mover, own, next }.check()?);
        }
        for mover in Player::all(players) {
            for region in &regions_of_movers[mover.index()] {
                check_agreement(region, &layers[mover.index()], mover, axes, logic)?;
            }
        }
        Ok(Self { scope: scope.clone(), cases, covered: arena.extent().covered.clone(), layers, best_moves })
    }

    /// Fails, whatever the lines, where the recurrence has another form or the options cannot be counted.
    pub fn check_form(scope: &ChanceScope, arena: &Arena) -> Result<()> {
        let subject = arena.subject();
        if subject.players_leave() {
            return Err(undecided("players can leave the game one by one"));
        }
        if subject.rules.measure().is_some() {
            return Err(undecided("a move may grow a heap"));
        }
        if arena.logic().numeration != Numeration::BINARY || arena.extent().period.is_some() {
            return Err(undecided("options are counted in base 2, and without a period"));
        }
        if scope.counting() == Counting::Shapes {
            for mover in Player::representatives(scope.players(), subject.rules.is_partizan()) {
                check_symmetry(scope, arena, mover)?;
            }
        }
        Ok(())
    }

    pub fn scope(&self) -> &ChanceScope {
        &self.scope
    }

    /// The lines that the induction ran on.
    pub fn cases(&self) -> &ChanceCases {
        &self.cases
    }

    /// The condition on the positions that it covered.
    pub fn covered(&self) -> &Expr {
        &self.covered
    }

    pub(super) fn layer(&self, mover: Player) -> &Layer {
        &self.layers[mover.index()]
    }

    /// Every player's chance at a position, if it is covered.
    pub fn at(&self, position: &[UBig], mover: Player, logic: &Logic) -> Result<Option<Vec<RBig>>> {
        let layer = self.layer(mover);
        let Some(label) = logic.at(&layer.labels, position)? else { return Ok(None) };
        Ok(layer.formulas[label].iter().map(|chance| chance.at(position)).collect())
    }

    /// The function that gives each position a label, and for each label the chances that it stands for.
    pub fn labelled(&self, mover: Player) -> (&Automaton, &[Vec<Quotient>]) {
        let layer = self.layer(mover);
        (&layer.labels, &layer.formulas)
    }

    /// Each rule's best moves for a mover. A random mover has none.
    pub fn best_moves(&self, mover: Player) -> &[MoveRelation] {
        &self.best_moves[mover.index()]
    }
}

/// Fails unless a line's region has the chances of the layer, also where the layer has them from another line.
fn check_agreement(region: &Region, layer: &Layer, mover: Player, axes: usize, logic: &Logic) -> Result<()> {
    for part in layer.parts(&region.set, logic)? {
        for (of_line, of_layer) in region.chances.iter().zip(&part.chances) {
            if let Some(position) = nonzero_at(&of_line.excess_over(of_layer)?, &part.set, axes, logic)? {
                return Err(flaw("two lines give different chances", &position, mover));
            }
        }
    }
    Ok(())
}

/// Fails unless reordering the heaps turns moves into moves. Only then do positions of one shape have the same chances.
fn check_symmetry(scope: &ChanceScope, arena: &Arena, mover: Player) -> Result<()> {
    let logic = arena.logic();
    let axes = arena.subject().axes();
    let pairs = arena.moves(mover).pairs_from(arena.positions(), axes, logic)?;
    for order in all_orders(scope)? {
        let reordered = logic.renamed(&pairs, |variable| variable / axes * axes + order[variable % axes]);
        let reordered_positions = logic.renamed(arena.positions(), |axis| order[axis]);
        let are_moves_kept = logic.differences(&pairs, &reordered)?.is_empty();
        if !are_moves_kept || !logic.differences(arena.positions(), &reordered_positions)?.is_empty() {
            refuse!([Setting::RandomOver, ": shapes do not fit this game, since the order of its heaps matters"]);
        }
    }
    Ok(())
}

/// The step of the induction for one mover.
struct MoverStep<'a> {
    scope: &'a ChanceScope,
    arena: &'a Arena<'a>,
    orders: &'a Orders<'a>,
    axes: usize,
    mover: Player,
    own: &'a Layer,
    /// The chances after the move.
    next: &'a Layer,
}

impl MoverStep<'_> {
    /// Checks the step at all positions, and gives the best moves that it found.
    fn check(&self) -> Result<Vec<MoveRelation>> {
        let logic = self.arena.logic();
        let can_move = &self.arena.moves(self.mover).can_move;
        self.check_endings(&logic.without(self.arena.positions(), can_move)?)?;
        let parts = self.own.parts(can_move, logic)?;
        if self.scope.is_random(self.mover) {
            self.check_averages(&parts)?;
            return Ok(Vec::new());
        }
        self.check_choices(&parts)
    }

    /// Where the mover has no move, the player whom the ending names wins for sure.
    fn check_endings(&self, stuck: &Automaton) -> Result<()> {
        let logic = self.arena.logic();
        let winner = self.scope.base().turns().winner_when_all_stuck(self.mover);
        for part in self.own.parts(stuck, logic)? {
            for (player, chance) in Player::all(self.scope.players()).zip(&part.chances) {
                let sure = Quotient::number(if player == winner { RBig::ONE } else { RBig::ZERO });
                if let Some(position) = nonzero_at(&chance.excess_over(&sure)?, &part.set, self.axes, logic)? {
                    return Err(flaw("the lines name the wrong winner of a finished game", &position, self.mover));
                }
            }
        }
        Ok(())
    }

    /// The pairs of a position and one of the things that a random mover chooses among there.
    ///
    /// Two rules that give the same result give one pair. A shape is represented by its ascending heaps.
    fn options(&self) -> Result<Automaton> {
        let logic = self.arena.logic();
        let axes = self.axes;
        let pairs = self.arena.moves(self.mover).pairs_from(self.arena.positions(), axes, logic)?;
        if self.scope.counting() == Counting::Positions {
            return Ok(pairs);
        }
        let mut in_any_order = Automaton::empty(0);
        for order in all_orders(self.scope)? {
            let reordered = |variable: usize| if variable < axes { variable } else { axes + order[variable - axes] };
            in_any_order = logic.either(&in_any_order, &logic.renamed(&pairs, reordered))?;
        }
        let is_ascending = ascending(self.scope.base().heaps()).with_slots(&|axis| Expr::Slot(axes + axis));
        logic.within(&in_any_order, &self.orders.compiler().set(&is_ascending, true)?)
    }

    /// Each chance N / D of a random mover is the average over the options.
    ///
    /// If n(l) options have the label l, whose chance is the constant c(l), then the sum of n(l) (c(l) D - N) must be 0.
    /// That is an equation which samples decide. They see every option, since no move grows a heap.
    fn check_averages(&self, parts: &[Region]) -> Result<()> {
        let logic = self.arena.logic();
        let after_move = logic.renamed(&self.next.labels, |axis| self.axes + axis);
        let labelled = logic.within(&after_move, &self.options()?)?;
        let constants_of = |formula: &Vec<Quotient>| formula.iter().map(Quotient::constant).collect();
        let constants: Vec<Option<Vec<RBig>>> = self.next.formulas.iter().map(constants_of).collect();
        if labelled.values().into_iter().any(|label| constants[label as usize].is_none()) {
            return Err(undecided("a random player averages over chances that are not constant on their regions"));
        }
        let variables: Vec<usize> = (0..self.axes).collect();
        for part in parts {
            let degree = part.chances.iter().map(Quotient::degree).max().unwrap_or(0);
            for sample in samples(&logic.within(&labelled, &part.set)?, &variables, degree, logic)? {
                let option_count: UBig = sample.counts.values().sum();
                for (seat, chance) in part.chances.iter().enumerate() {
                    let mut total = RBig::ZERO;
                    for (&label, count) in &sample.counts {
                        total += &constants[label as usize].as_ref().expect("the options are constant")[seat] * count;
                    }
                    if chance.at(&sample.point) != Some(total / &option_count) {
                        return Err(flaw(
                            "the lines do not give the average of the options",
                            &sample.point,
                            self.mover,
                        ));
                    }
                }
            }
        }
        Ok(())
    }

    /// No option is better for the mover than the position's chances, and some option has exactly those.
    fn check_choices(&self, parts: &[Region]) -> Result<Vec<MoveRelation>> {
        let logic = self.arena.logic();
        let mut without_best_move = logic.within(self.arena.positions(), &self.arena.moves(self.mover).can_move)?;
        let mut best_moves = Vec::new();
        for relation in &self.arena.moves(self.mover).relations {
            let labelled = relation.after(&self.next.labels, logic)?;
            let after_move = |chance: &Quotient| chance.renamed(|axis| relation.results[axis]);
            let formula_after_move =
                |formula: &Vec<Quotient>| formula.iter().map(after_move).collect::<Result<Vec<_>>>();
            let formulas = self.next.formulas.iter().map(formula_after_move).collect::<Result<Vec<_>>>()?;
            let mut best = Automaton::empty(0);
            for part in parts {
                let from_part = logic.within(&labelled, &part.set)?;
                for label in from_part.values() {
                    let moves = || logic.such_that(&from_part, |own| own == label);
                    best = logic.either(&best, &self.ties(&part.chances, &formulas[label as usize], moves)?)?;
                }
            }
            let with_best_move = logic.least_over(&best, !logic.tracks(0..self.axes))?;
            without_best_move = logic.without(&without_best_move, &with_best_move)?;
            best_moves.push(MoveRelation { pairs: best, results: relation.results.clone() });
        }
        forbid(&without_best_move, "no option has the chances that the lines give", self.mover, self.axes, logic)?;
        Ok(best_moves)
    }

    /// Those of some moves whose chances `after` equal the chances `before`. It is an error if the mover prefers one.
    ///
    /// The mover compares the chances lexicographically, in the order of their alliance row. The set of the moves is built
    /// only if constants do not already show them all to be worse.
    fn ties(
        &self,
        before: &[Quotient],
        after: &[Quotient],
        moves: impl FnOnce() -> Result<Automaton>,
    ) -> Result<Automaton> {
        let logic = self.arena.logic();
        let seats = (0..before.len()).map(|rank| self.scope.alliances().choice(self.mover, rank).index());
        let differing: Vec<usize> = seats.filter(|&seat| before[seat] != after[seat]).collect();
        if let Some(&seat) = differing.first()
            && let Some(of_position) = before[seat].constant()
            && let Some(of_option) = after[seat].constant()
            && of_position > of_option
        {
            return Ok(Automaton::empty(0));
        }
        let mut tied = moves()?;
        for seat in differing {
            let order = self.orders.compare(&before[seat], &after[seat], &tied)?;
            forbid(&logic.such_that(&order, |sign| sign == LESS)?, BETTER_OPTION, self.mover, self.axes, logic)?;
            tied = logic.such_that(&order, |sign| sign == EQUAL)?;
            if tied.is_empty() {
                break;
            }
        }
        Ok(tied)
    }
}
