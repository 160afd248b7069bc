//! The induction for automata. Each of its steps says that some table accepts nothing.

use super::derivation::{Derivation, Node};
use super::machines::Connective;
use super::normal::{Normal, normal_form, normal_form_by_value};
use super::reach::Reach;
use crate::export::arithmetic::is_natural;
use crate::export::lean::expressions::Printer;
use crate::export::lean::game::Stuck;
use crate::export::lean::lemmas::Lemmas;
use crate::export::lean::names::{list, numbered};
use crate::export::lean::route::{Plan, Route};
use std::collections::BTreeMap;
use truel_check::automata::undecided;
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::lang::{Expr, Relation};

pub struct ByAutomata<'a> {
    plan: &'a Plan<'a>,
    /// The Lean name of each seating's automaton.
    names: Vec<String>,
    derivation: Derivation<'a>,
    /// The plan's positions, and the lemma that those have no negative axis and meet this form.
    inside: (Normal, String),
    /// By the index of the first player who has those options.
    reaches: BTreeMap<usize, Reach>,
}

impl<'a> ByAutomata<'a> {
    pub fn new(
        plan: &'a Plan<'a>,
        names: Vec<String>,
        derivation: Derivation<'a>,
        lemmas: &mut Lemmas,
    ) -> Result<Self> {
        let inside = normal_form(&plan.inside)?;
        let all_natural =
            Expr::All((0..plan.game.axes()).rev().map(Expr::Slot).map(is_natural).chain([Expr::TRUE]).collect());
        let conclusion = Expr::All(vec![all_natural, inside.unfolded(0)]);
        let lemma = lemmas.prove(&plan.game.variables(), vec![plan.inside.clone()], conclusion)?;
        Ok(Self { plan, names, derivation, inside: (inside, lemma), reaches: BTreeMap::new() })
    }

    /// What the steps so far cost Lean, in edges of a product.
    pub fn cost(&self) -> usize {
        self.derivation.cost
    }

    fn has_value(&mut self, seat: usize, value: usize) -> Result<Node> {
        self.derivation.outputs(seat, value, (0..self.plan.game.axes()).collect())
    }

    /// The proof, from `hp`, of a claim whose Lean text unfolds to that of its node.
    ///
    /// The claim may speak of Nim sums of the axes. They are in the slots after that of the value.
    fn decide(&mut self, claim: &Node, text: &str, nim_sums: &[Expr], lemmas: &mut Lemmas) -> Result<String> {
        let game = self.plan.game;
        let variables = game.variables();
        let printer = Printer(&variables);
        let mut premise = self.derivation.normal(&self.inside.0, 0, game.axes())?;
        let mut numbers: Vec<String> = variables.iter().rev().cloned().collect();
        let mut natural = "h.1".to_string();
        let mut given = "h.2".to_string();
        let mut premise_text = printer.conjunct(&self.inside.0.unfolded(0));
        for (sum, slot) in nim_sums.iter().zip(game.axes() + 1..) {
            let (modulus, heaps) = parts_of_nim_sum(sum);
            let is_sum = self.derivation.nim_sum(modulus, [vec![slot], heaps].concat())?;
            premise = self.derivation.join(Connective::Both, &is_sum, &premise)?;
            numbers.insert(0, printer.text(sum));
            natural = format!("⟨Int.natCast_nonneg _, {natural}⟩");
            given = format!("⟨rfl, {given}⟩");
            premise_text = format!("{0} = {0} ∧ {premise_text}", printer.text(sum));
        }
        let failures = self.derivation.join(Connective::ButNot, &premise, claim)?;
        let failures = self.derivation.tidied(failures)?;
        if !failures.never_holds() {
            return Err(undecided("a step of its induction does not follow from the automata"));
        }
        let name = lemmas.new_name("fact");
        lemmas.text += &std::mem::take(&mut self.derivation.text);
        lemmas.text += &format!(
            "theorem {name} ({binders} : Int) (hp : inside {here}) : {text} :=
  have h := {lemma} {binders} hp
  Automata.never (premise := {premise_text}) {failures} {numbers} (by unfolds) {natural} {given}
",
            binders = variables.join(" "),
            here = game.here(),
            lemma = self.inside.1,
            failures = failures.name(),
            numbers = list(numbers),
        );
        Ok(format!("{name} {} hp", variables.join(" ")))
    }

    /// That the seating's function is right where its mover is stuck.
    fn when_stuck(&mut self, index: usize) -> Result<Node> {
        let seat = &self.plan.game.seats[index];
        let heir = match seat.stuck {
            Stuck::Value(value) => return self.has_value(index, value),
            Stuck::LastSeat => unreachable!("automata are written only for a fixed number of players"),
            Stuck::Leaves(heir) => heir,
        };
        let mut alternatives = Vec::new();
        for choice in self.plan.game.choices(seat) {
            let own = self.has_value(index, choice.own)?;
            let of_others = self.has_value(heir, choice.of_option)?;
            alternatives.push(self.derivation.join(Connective::Both, &own, &of_others)?);
        }
        alternatives.push(self.derivation.nothing());
        self.derivation.any(alternatives)
    }
}

/// The modulus and the slots of a Nim sum of bare heaps.
fn parts_of_nim_sum(sum: &Expr) -> (usize, Vec<usize>) {
    let terms = sum.children();
    let modulus = terms[0].constant().and_then(|modulus| modulus.try_into().ok()).unwrap_or(usize::MAX);
    let slot = |term: &&Expr| if let Expr::Slot(slot) = term { Some(*slot) } else { None };
    (modulus, terms[1..].iter().filter_map(slot).collect())
}

impl Route for ByAutomata<'_> {
    fn function(&self, seat: usize) -> String {
        format!("run {} {}", self.names[seat], list(self.plan.game.variables()))
    }

    fn ranged(&mut self, seat: usize, lemmas: &mut Lemmas) -> Result<String> {
        let mut alternatives =
            (0..self.plan.values).map(|value| self.has_value(seat, value)).collect::<Result<Vec<_>>>()?;
        alternatives.push(self.derivation.nothing());
        let claim = self.derivation.any(alternatives)?;
        let text = format!("OneOf (f{seat} {}) {}", self.plan.game.here(), self.plan.value_list());
        self.decide(&claim, &text, &[], lemmas)
    }

    fn picks(&mut self, index: usize, lemmas: &mut Lemmas) -> Result<String> {
        let game = self.plan.game;
        let seat = &game.seats[index];
        let mover = game.mover_like(seat.mover);
        if !self.reaches.contains_key(&mover.index()) {
            self.reaches.insert(mover.index(), Reach::new(mover, self.plan, lemmas)?);
        }
        // This follows the definition of `Picks`, from the worst choice up.
        let mut claim = self.when_stuck(index)?;
        for choice in game.choices(seat).iter().rev() {
            let reaches = self.reaches[&mover.index()].node(seat.next, choice.of_option, &mut self.derivation)?;
            let has_value = self.has_value(index, choice.own)?;
            let is_taken = self.derivation.join(Connective::Both, &reaches, &has_value)?;
            let is_passed = self.derivation.join(Connective::ButNot, &claim, &reaches)?;
            claim = self.derivation.join(Connective::Either, &is_taken, &is_passed)?;
        }
        let variables = game.variables().join(" ");
        let text =
            self.plan.recurrence(index, &game.here(), &format!("Reaches{mover} {variables} (f{} · = u)", seat.next));
        let proof = self.decide(&claim, &text, &[], lemmas)?;
        Ok(format!("Picks.congr (fun _ => reaches{mover} {variables} hp _) ({proof})"))
    }

    fn derive(&mut self, mover: Player, premise: &Expr, conclusion: &Expr, lemmas: &mut Lemmas) -> Result<String> {
        let game = self.plan.game;
        let seat = game.seat_of(mover);
        let value_slot = game.axes();
        let mut nim_sums: Vec<Expr> = Vec::new();
        for part in premise.parts().chain(conclusion.parts()) {
            if matches!(part, Expr::NimSum(_)) && !nim_sums.contains(part) {
                nim_sums.push(part.clone());
            }
        }
        let in_slots = |expr: &Expr| {
            expr.replaced(&|part| {
                nim_sums.iter().position(|sum| sum == part).map(|index| Expr::Slot(value_slot + 1 + index))
            })
        };
        let premise = in_slots(premise);
        let conclusion = in_slots(conclusion);
        let implication = Expr::Any(vec![premise.clone().negated(), conclusion.clone()]);
        let normal = normal_form_by_value(&implication, value_slot, self.plan.values)?;

        // Automata decide the normal form for the seating's function.
        let variables = game.variables();
        let sums = nim_sums.iter().map(|sum| Printer(&variables).argument(sum));
        let function = format!("(f{seat} {})", game.here());
        let terms: Vec<String> = variables.iter().cloned().chain([function.clone()]).chain(sums).collect();
        let claim = self.derivation.normal(&normal, seat, game.axes())?;
        let decided = self.decide(&claim, &Printer(&terms).text(&normal.unfolded(value_slot)), &nim_sums, lemmas)?;

        // Linear arithmetic leads from there to the conclusion, for any numbers in place of the function and the sums.
        let names = [variables.clone(), vec!["v".into()], numbered("s", nim_sums.len()), vec!["w".into()]].concat();
        let function_slot = names.len() - 1;
        let is_function = Expr::Slot(value_slot).compare(Relation::Equal, Expr::Slot(function_slot));
        let hypotheses = vec![self.plan.inside.clone(), is_function, premise, normal.unfolded(function_slot)];
        let lemma = lemmas.prove(&names, hypotheses, conclusion)?;
        let sums = terms[value_slot + 1..].join(" ");
        Ok(format!("{lemma} {} _ {sums} {function} hp hv given ({decided})", variables.join(" ")))
    }
}
