//! The induction for a linear formula. Each of its steps is a lemma of linear arithmetic, which Lean's kernel checks.

use super::expressions::Printer;
use super::formula::applied;
use super::lemmas::Lemmas;
use super::moves::{Example, applied_to_move, as_alternative, by_alternatives, condition_proofs, for_every_move};
use super::names::{conjunct, numbered};
use super::route::{Plan, Route};
use crate::export::arithmetic::{Attainment, BestMove, Function, Step, Variables, attainment};
use truel_check::automata::undecided;
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::lang::{Expr, Relation};

pub(super) struct ByCases<'a> {
    pub plan: &'a Plan<'a>,
    pub formula: &'a Function,
    /// Whether the Lean function `formula` takes the mover.
    pub has_mover: bool,
}

impl ByCases<'_> {
    /// A slot for the formula at the position, in a seating.
    fn value(&self, seat: usize, variables: &mut Variables) -> Result<Expr> {
        let game = self.plan.game;
        let mover = Expr::Number(game.seats[seat].mover.number() as i128);
        variables.call(self.formula, (0..game.axes()).map(Expr::Slot).chain([mover]).collect())
    }

    /// The proof that no option is better than the formula says.
    fn none_is_better(&self, step: &Step, lemmas: &mut Lemmas) -> Result<String> {
        let game = self.plan.game;
        for_every_move(step.rules, |_, rule| {
            let names = game.variables_with(rule.variables);
            let mut variables = Variables::with_free_slots(names.len());
            let own = step.value_here(&mut variables)?;
            let of_option = step.value_at(&rule.results, &mut variables)?;
            let hypotheses = [vec![step.inside.clone()], rule.conditions()].concat();
            let lemma =
                lemmas.prove_with(&names, variables, hypotheses, step.preference.no_better(&own, &of_option))?;
            Ok(applied_to_move(&lemma, rule, game))
        })
    }

    /// The proof that some option gives the formula's value, from the proof `h` that one of the moves does.
    fn some_is_best(&self, step: &Step, moves: &[BestMove]) -> String {
        let names = self.plan.game.variables();
        let proof = |best: &BestMove| {
            let amounts: Vec<String> = best.amounts.iter().map(|amount| Printer(&names).argument(amount)).collect();
            let conjuncts = step.rules[best.rule].conditions().len() + 1;
            let property = conjunct("h", conjuncts - 1, conjuncts);
            Example { rule: best.rule, amounts: &amounts, conjuncts, same: "rfl", property: &property }.proof()
        };
        by_alternatives(&moves.iter().map(proof).collect::<Vec<_>>())
    }
}

impl Route for ByCases<'_> {
    fn function(&self, seat: usize) -> String {
        let game = self.plan.game;
        let mover = game.seats[seat].mover.to_string();
        applied("formula", self.has_mover.then_some(&mover), &game.variables())
    }

    fn ranged(&mut self, seat: usize, lemmas: &mut Lemmas) -> Result<String> {
        let names = self.plan.game.variables();
        let mut variables = Variables::with_free_slots(names.len());
        let is_value = self.plan.is_value(&self.value(seat, &mut variables)?);
        let lemma = lemmas.prove_with(&names, variables, vec![self.plan.inside.clone()], is_value)?;
        Ok(format!("{lemma} {} hp", names.join(" ")))
    }

    fn picks(&mut self, index: usize, lemmas: &mut Lemmas) -> Result<String> {
        let game = self.plan.game;
        let seat = &game.seats[index];
        let rules = game.rules_of(seat.mover);
        let step = Step {
            axes: game.axes(),
            inside: &self.plan.inside,
            rules: &rules,
            formula: self.formula,
            mover: seat.mover,
            next: game.seats[seat.next].mover,
            preference: &game.preference(seat),
            stuck: game.value_when_stuck(seat)?,
        };
        let none_is_better = self.none_is_better(&step, lemmas)?;
        let Some(Attainment { moves, solved }) = attainment(&step, lemmas.budget)? else {
            return Err(undecided("no best move was found at some position"));
        };
        let lemma = lemmas.write(&game.variables_with(step.variables()), solved)?;
        // The lemma has as many amounts as any rule. Those that a rule lacks can be anything.
        let best = |amounts: usize, reason: &str| {
            let unused = " 0".repeat(step.variables() - amounts);
            format!("best {}{unused} {reason}", numbered("a", amounts).join(" "))
        };
        let if_some_move = for_every_move(&rules, |index, rule| {
            let is_move = format!("⟨{}⟩", condition_proofs(rule).join(", "));
            Ok(best(rule.variables, &as_alternative(index + 1, &is_move)))
        })?;
        Ok(format!(
            "
  have best {amounts} needed : {is_attained} :=
    have h := {lemma} {variables} hp needed
    {some_is_best}
  {recurs}",
            amounts = numbered("a", step.variables()).join(" "),
            is_attained = self.plan.is_attained(index),
            variables = game.variables_with(step.variables()).join(" "),
            some_is_best = self.some_is_best(&step, &moves),
            recurs = self.plan.recurs_by(&none_is_better, &best(0, "(Or.inl unstuck)"), &if_some_move),
        ))
    }

    fn derive(&mut self, mover: Player, premise: &Expr, conclusion: &Expr, lemmas: &mut Lemmas) -> Result<String> {
        let game = self.plan.game;
        let names = [game.variables(), vec!["v".into()]].concat();
        let mut variables = Variables::with_free_slots(names.len());
        let is_formula =
            Expr::Slot(game.axes()).compare(Relation::Equal, self.value(game.seat_of(mover), &mut variables)?);
        let hypotheses = vec![self.plan.inside.clone(), is_formula, premise.clone()];
        let lemma = lemmas.prove_with(&names, variables, hypotheses, conclusion.clone())?;
        Ok(format!("{lemma} {} _ hp hv given", game.variables().join(" ")))
    }
}
