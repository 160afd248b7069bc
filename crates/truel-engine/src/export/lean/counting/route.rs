//! The steps of the induction for any number of heaps, each as a claim about the heaps.
//!
//! The proof `hp` about a position has two parts: that its heaps are positive, and that it is in a region.

use super::claim::Claim;
use super::unknowns::{Held, Unknowns, View, is_positive};
use crate::export::arithmetic::{Rule, needs_a_move};
use crate::export::lean::expressions::Printer;
use crate::export::lean::formula::written;
use crate::export::lean::game::Game;
use crate::export::lean::lemmas::Lemmas;
use crate::export::lean::moves::{as_alternative, bound_proofs, falls_and_stays, for_every_line};
use crate::export::lean::names::{HEAPS, conjunct, numbered};
use crate::export::lean::route::{Plan, Route};
use truel_check::automata::undecided;
use truel_check::theorem::Scope;
use truel_check::theorem::counts::Tactic;
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::lang::{Expr, Relation};

/// Goes through the heaps of a line of the rules.
const EVERY_HEAP: &str = "every_heap hp.1 fun moved held present => ";

pub(in crate::export::lean) struct ByCounting<'a> {
    plan: &'a Plan<'a>,
    /// The value. It may use `mover`.
    formula: &'a Expr,
    /// Wherever there is a move, one of these is a best one.
    tactics: Vec<Tactic>,
}

/// A claim that is being put together.
struct Draft<'a> {
    game: &'a Game<'a>,
    unknowns: Unknowns,
    /// The position, with the heap and the amounts of a move if the claim has one.
    here: View,
    hypotheses: Vec<(Expr, String)>,
}

impl<'a> Draft<'a> {
    /// About a position in a region, and some more bound variables.
    fn new(game: &'a Game<'a>, region: &Expr, more: Vec<String>) -> Self {
        let names = [game.variables(), more].concat();
        let here = View { slots: (0..names.len()).map(Expr::Slot).collect(), change: None };
        let mut draft = Self { game, unknowns: Unknowns::new(names), here, hypotheses: Vec::new() };
        draft.assume(region, "hp.2");
        draft
    }

    /// About a position, its heap `moved` and so many amounts. It also gives that heap.
    fn with_heap(game: &'a Game<'a>, region: &Expr, amounts: usize) -> (Self, Held) {
        let mut draft = Self::new(game, region, [vec!["moved".into()], numbered("a", amounts)].concat());
        // No rule reads the second largest size, so it is no unknown.
        draft.here.slots.insert(game.counted().second_slot(), Expr::Number(0));
        let moved = draft.unknowns.hold(game.counted().heap_slot(), "held");
        (draft, moved)
    }

    /// About a position and a move of a rule. It also gives the position after the move.
    fn with_move(game: &'a Game<'a>, region: &Expr, rule: &Rule) -> (Self, View) {
        let (mut draft, moved) = Self::with_heap(game, region, rule.variables);
        for (condition, proof) in conditions(rule).iter().zip(condition_proofs(rule)) {
            draft.assume(condition, &proof);
        }
        let option = draft.after(rule, moved, &draft.here.clone());
        (draft, option)
    }

    fn read(&mut self, expr: &Expr) -> Expr {
        self.unknowns.read(expr, &self.here)
    }

    fn assume(&mut self, hypothesis: &Expr, proof: &str) {
        let hypothesis = self.read(hypothesis);
        self.hypotheses.push((hypothesis, proof.into()));
    }

    /// The position after a move of a rule, whose slots are those of `before`.
    fn after(&mut self, rule: &Rule, moved: Held, before: &View) -> View {
        let heap = self.game.counted().heap_slot();
        let mut slots: Vec<Expr> = rule.results.iter().map(|result| self.unknowns.read(result, before)).collect();
        let is_pass = rule.results[heap] == Expr::Slot(heap);
        let change = if is_pass { None } else { Some((moved, slots[heap].clone())) };
        slots.truncate(heap);
        View { slots, change }
    }

    /// The Lean proof of a goal, given how it follows from each of some alternatives.
    fn prove(self, alternatives: Vec<(Expr, String)>, lemmas: &mut Lemmas) -> Result<String> {
        Claim { unknowns: self.unknowns, hypotheses: self.hypotheses, alternatives }.proof(lemmas)
    }

    /// The Lean proof of a conclusion about the position.
    fn conclude(mut self, conclusion: &Expr, lemmas: &mut Lemmas) -> Result<String> {
        let conclusion = self.read(conclusion);
        self.prove(vec![(conclusion, "h".into())], lemmas)
    }
}

/// What makes a heap and some amounts a move of a rule: that there is such a heap, the bounds, and the guard.
fn conditions(rule: &Rule) -> Vec<Expr> {
    [vec![is_positive(&rule.greatest)], rule.bounds(), vec![rule.guard.clone()]].concat()
}

/// The names of their proofs, for a move that [`for_every_line`] goes through.
fn condition_proofs(rule: &Rule) -> Vec<String> {
    [vec!["present".into()], bound_proofs(rule), vec!["allowed".into()]].concat()
}

impl<'a> ByCounting<'a> {
    pub fn new(plan: &'a Plan<'a>, formula: &'a Expr, tactics: &[Tactic], scope: &Scope) -> Result<Self> {
        let lines = plan.game.written.moves.len();
        let mut all = Vec::new();
        for tactic in tactics {
            let heaps = written(&tactic.heaps, scope)?;
            let amounts = tactic.amounts.iter().map(|amount| written(amount, scope)).collect::<Result<Vec<_>>>()?;
            // With passes, each tactic also gives one beside its move.
            for rule in (tactic.rule..plan.game.play.rules.len()).step_by(lines) {
                all.push(Tactic { heaps: heaps.clone(), rule, amounts: amounts.clone() });
            }
        }
        Ok(Self { plan, formula, tactics: all })
    }

    fn value(&self, seat: usize) -> Expr {
        self.formula.for_mover(self.plan.game.seats[seat].mover)
    }

    fn none_is_better(&self, seat: usize, rules: &[Rule], lemmas: &mut Lemmas) -> Result<String> {
        let game = self.plan.game;
        for_every_line(rules, EVERY_HEAP, |_, rule| {
            let (mut draft, option) = Draft::with_move(game, &self.plan.inside, rule);
            let own = draft.read(&self.value(seat));
            let of_option = draft.unknowns.read(&self.value(game.seats[seat].next), &option);
            let no_better = game.preference(&game.seats[seat]).no_better(&own, &of_option);
            draft.prove(vec![(no_better, "h".into())], lemmas)
        })
    }

    /// That a tactic is legal and gives the seating's value, with the proof from this that some option does.
    fn is_best(&self, seat: usize, tactic: &Tactic, rule: &Rule, draft: &mut Draft) -> Result<(Expr, String)> {
        let game = self.plan.game;
        let mover = game.seats[seat].mover;
        let Expr::CountWhere(test) = &tactic.heaps else { return Err(undecided("a move of its proof names no heaps")) };
        let test = draft.read(&test.for_mover(mover));
        let heap = draft.unknowns.pick(test);
        let uses_second = tactic.amounts.iter().any(|amount| amount.uses(&|slot| slot == game.counted().second_slot()));
        let second = if uses_second { draft.unknowns.second_largest() } else { Expr::Number(0) };
        let mut before = View::default();
        before.slots.extend((0..game.axes()).map(Expr::Slot).chain([heap.size.clone(), second]));
        let amounts: Vec<Expr> =
            tactic.amounts.iter().map(|amount| draft.unknowns.read(&amount.for_mover(mover), &before)).collect();
        before.slots.extend(amounts.iter().cloned());

        let mut parts: Vec<Expr> = conditions(rule).iter().map(|part| draft.unknowns.read(part, &before)).collect();
        let option = draft.after(rule, heap.clone(), &before);
        let own = draft.read(&self.value(seat));
        let of_option = draft.unknowns.read(&self.value(game.seats[seat].next), &option);
        parts.push(game.preference(&game.seats[seat]).gives(&own, &of_option));

        let proofs: Vec<String> = (0..parts.len()).map(|index| conjunct("h", index, parts.len())).collect();
        let [present, bounds @ .., allowed, gives] = &proofs[..] else { unreachable!("a move has a heap and a guard") };
        let mut proof = "some_later <| ".repeat(tactic.rule);
        proof += &format!("some_here <| some_heap {} {present} <| ", heap.proof);
        for (amount, [low, high]) in amounts.iter().zip(bounds.as_chunks().0) {
            proof += &format!("some_each {} {low} {high} <| ", draft.unknowns.printer().argument(amount));
        }
        proof += &format!("some_move {} {allowed} rfl {gives}", draft.unknowns.positive(&option));
        Ok((Expr::All(parts), proof))
    }

    /// The Lean function `best`. It takes a heap, amounts, and the proof that they make a move or that the value is not
    /// that of being stuck. It gives the proof that some option attains the value.
    fn best(&self, seat: usize, rules: &[Rule], amounts: usize, lemmas: &mut Lemmas) -> Result<String> {
        let game = self.plan.game;
        let stuck = game.value_when_stuck(&game.seats[seat])?;
        let can_move = rules.iter().map(|rule| Expr::All(conditions(rule)));
        let is_needed = needs_a_move(self.value(seat), stuck, can_move);
        let (mut draft, _) = Draft::with_heap(game, &self.plan.inside, amounts);
        draft.assume(&is_needed, "needed");
        let is_best = |tactic: &Tactic| self.is_best(seat, tactic, &rules[tactic.rule], &mut draft);
        let mut alternatives = self.tactics.iter().map(is_best).collect::<Result<Vec<_>>>()?;
        alternatives.push((Expr::FALSE, "False.elim h".into()));

        let bound = [vec!["moved".to_string()], numbered("a", amounts)].concat();
        let mut slots = [game.variables(), bound.clone()].concat();
        slots.insert(game.counted().second_slot(), format!("(second {HEAPS})"));
        Ok(format!(
            "have best ({} : Int) (held : Held heaps moved) (needed : {}) : {} := {}",
            bound.join(" "),
            Printer(&slots).text(&is_needed),
            self.plan.is_attained(seat),
            draft.prove(alternatives, lemmas)?,
        ))
    }
}

impl Route for ByCounting<'_> {
    fn function(&self, seat: usize) -> String {
        Printer(&self.plan.game.variables()).text(&self.value(seat))
    }

    fn ranged(&mut self, seat: usize, lemmas: &mut Lemmas) -> Result<String> {
        let draft = Draft::new(self.plan.game, &self.plan.inside, Vec::new());
        draft.conclude(&self.plan.is_value(&self.value(seat)), lemmas)
    }

    fn picks(&mut self, seat: usize, lemmas: &mut Lemmas) -> Result<String> {
        let game = self.plan.game;
        let rules = game.rules_of(game.seats[seat].mover);
        let none_is_better = self.none_is_better(seat, &rules, lemmas)?;
        // `best` has as many amounts as any rule. Those that a rule lacks can be anything.
        let amounts = rules.iter().map(|rule| rule.variables).max().unwrap_or(0);
        let best = self.best(seat, &rules, amounts, lemmas)?;
        let if_not_stuck = format!("best 0{} no_heap (Or.inl unstuck)", " 0".repeat(amounts));
        let if_some_move = for_every_line(&rules, EVERY_HEAP, |index, rule| {
            let is_move = as_alternative(index + 1, &format!("⟨{}⟩", condition_proofs(rule).join(", ")));
            let unused = " 0".repeat(amounts - rule.variables);
            Ok(format!("best moved {}{unused} held {is_move}", numbered("a", rule.variables).join(" ")))
        })?;
        Ok(format!("\n  {best}\n  {}", self.plan.recurs_by(&none_is_better, &if_not_stuck, &if_some_move)))
    }

    fn derive(&mut self, mover: Player, premise: &Expr, conclusion: &Expr, lemmas: &mut Lemmas) -> Result<String> {
        let game = self.plan.game;
        let mut draft = Draft::new(game, &self.plan.inside, vec!["v".into()]);
        let is_formula = Expr::Slot(game.axes()).compare(Relation::Equal, self.value(game.seat_of(mover)));
        draft.assume(&is_formula, "hv");
        draft.assume(premise, "given");
        let names = draft.unknowns.names[..=game.axes()].to_vec();
        let [hypothesis, goal] = [&is_formula, conclusion].map(|claim| Printer(&names).text(claim));
        let proof = draft.conclude(conclusion, lemmas)?;
        Ok(format!("(fun (v : Int) (hv : {hypothesis}) => ({proof} : {goal})) _ hv"))
    }

    fn ends(&mut self, game: &Game, mover: Player, region: &Expr, lemmas: &mut Lemmas) -> Result<String> {
        for_every_line(&game.rules_of(mover), EVERY_HEAP, |_, rule| {
            let (mut draft, option) = Draft::with_move(game, region, rule);
            let [size_after, region_after] = [&game.play.size, region].map(|expr| draft.unknowns.read(expr, &option));
            let conclusion = falls_and_stays(draft.read(&game.play.size), size_after, region_after);
            draft.prove(vec![(conclusion, "⟨size_lt h.1, legal, h.2⟩".into())], lemmas)
        })
    }

    fn covers(&mut self, plan: &Plan, premise: &Expr, lemmas: &mut Lemmas) -> Result<String> {
        let mut draft = Draft::new(plan.game, &plan.game.position(), Vec::new());
        draft.assume(premise, "given");
        Ok(format!("⟨hp.1, {}⟩", draft.conclude(&plan.inside, lemmas)?))
    }
}
