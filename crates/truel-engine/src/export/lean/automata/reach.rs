//! "Some option has a property", in the form that automata decide, with the proof that it means that.
//!
//! For a rule it is: there are amounts that meet a condition, and for each heap that changes there is a natural number
//! that equals its result, such that the position of those numbers has the property. Each number goes as soon as it can.

use super::derivation::{Derivation, Node};
use super::machines::Connective;
use super::normal::{Normal, normal_form};
use crate::export::arithmetic::{Rule, is_natural};
use crate::export::lean::expressions::Printer;
use crate::export::lean::lemmas::Lemmas;
use crate::export::lean::moves::{Example, applied_to_move, as_alternative, by_alternatives, for_every_move};
use crate::export::lean::names::{conjunct, numbered, tuple};
use crate::export::lean::route::Plan;
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::lang::{Expr, MoveRule, Relation};

/// A heap that a rule changes.
struct Change {
    axis: usize,
    /// The slot of its result, which comes after the rule's variables.
    slot: usize,
    is_result: Normal,
}

struct Relational {
    rule: Rule,
    /// That the amounts are in their range and meet the guard.
    is_allowed: Normal,
    changes: Vec<Change>,
}

impl Relational {
    fn new(rule: Rule, written: &MoveRule) -> Result<Self> {
        let mut tests = Vec::new();
        for variable in rule.variable_slots() {
            tests.push(Expr::Slot(variable).compare(Relation::AtLeast, Expr::Number(1)));
            // A parameter can bound a variable in the written rule, but not here, where its own guard then does.
            if !written.keeps_in_range(variable) {
                tests.push(Expr::Slot(variable).compare(Relation::AtMost, rule.greatest.clone()));
            }
        }
        tests.push(rule.guard.clone());
        let mut changes = Vec::new();
        for (axis, result) in rule.results.iter().enumerate().filter(|(axis, result)| **result != Expr::Slot(*axis)) {
            let slot = rule.variable_slots().end + changes.len();
            let is_result = normal_form(&Expr::Slot(slot).compare(Relation::Equal, result.clone()))?;
            changes.push(Change { axis, slot, is_result });
        }
        Ok(Self { is_allowed: normal_form(&Expr::All(tests))?, rule, changes })
    }

    /// The slots of the position after the move.
    fn option(&self) -> Vec<usize> {
        let slot = |axis| self.changes.iter().find(|change| change.axis == axis).map_or(axis, |change| change.slot);
        (0..self.rule.results.len()).map(slot).collect()
    }

    /// The conditions in the order in which they come. Each that says that a slot is natural follows its quantifier.
    fn conditions(&self) -> Vec<(Option<usize>, Expr)> {
        let mut conditions: Vec<_> =
            self.rule.variable_slots().map(|slot| (Some(slot), is_natural(Expr::Slot(slot)))).collect();
        conditions.push((None, self.is_allowed.unfolded(0)));
        for change in &self.changes {
            conditions.push((Some(change.slot), is_natural(Expr::Slot(change.slot))));
            conditions.push((None, change.is_result.unfolded(0)));
        }
        conditions
    }

    fn names(&self, plan: &Plan) -> Vec<String> {
        [plan.game.variables_with(self.rule.variables), numbered("y", self.changes.len())].concat()
    }

    fn text(&self, plan: &Plan) -> String {
        let names = self.names(plan);
        let mut text = String::new();
        for (quantified, condition) in self.conditions() {
            text.extend(quantified.map(|slot| format!("∃ {} : Int, ", names[slot])));
            text += &format!("{} ∧ ", Printer(&names).conjunct(&condition));
        }
        let option: Vec<String> = self.option().into_iter().map(|slot| names[slot].clone()).collect();
        format!("({text}P {})", tuple(&option))
    }

    /// The anonymous constructor of that text, from a term for each slot, a proof of each condition, and `hP`.
    fn constructor(&self, witness: impl Fn(usize) -> String, proof: impl Fn(usize) -> String) -> String {
        let mut parts = Vec::new();
        for (index, (quantified, _)) in self.conditions().into_iter().enumerate() {
            parts.extend(quantified.map(&witness));
            parts.push(proof(index));
        }
        format!("⟨{}, hP⟩", parts.join(", "))
    }

    /// The proof of that text from a move whose result has the property.
    fn of_move(&self, plan: &Plan, lemmas: &mut Lemmas) -> Result<String> {
        let result = |slot: usize| match self.changes.iter().find(|change| change.slot == slot) {
            Some(change) => self.rule.results[change.axis].clone(),
            None => Expr::Slot(slot),
        };
        let conditions: Vec<Expr> =
            self.conditions().iter().map(|(_, condition)| condition.with_slots(&result)).collect();
        let count = conditions.len();
        let names = plan.game.variables_with(self.rule.variables);
        let lemma = lemmas.prove(
            &names,
            [vec![plan.inside.clone()], self.rule.conditions()].concat(),
            Expr::All(conditions),
        )?;
        let constructor =
            self.constructor(|slot| Printer(&names).text(&result(slot)), |index| conjunct("h", index, count));
        Ok(format!("(have h := {}; {constructor})", applied_to_move(&lemma, &self.rule, plan.game)))
    }

    /// The proof that some option has the property, from the proof `h` of that text.
    fn to_move(&self, index: usize, plan: &Plan, lemmas: &mut Lemmas) -> Result<String> {
        let names = self.names(plan);
        let mut conclusions = self.rule.conditions();
        let first_equation = conclusions.len();
        let option = self.option();
        conclusions.extend(
            self.rule
                .results
                .iter()
                .zip(&option)
                .map(|(result, &slot)| result.clone().compare(Relation::Equal, Expr::Slot(slot))),
        );
        let conjuncts = conclusions.len();
        let hypotheses: Vec<Expr> =
            [plan.inside.clone()].into_iter().chain(self.conditions().into_iter().map(|own| own.1)).collect();
        let proofs = numbered("c", hypotheses.len() - 1);
        let lemma = lemmas.prove(&names, hypotheses, Expr::All(conclusions))?;
        let equations = (first_equation..conjuncts).rev().map(|index| conjunct("h", index, conjuncts));
        let same = equations.reduce(|later, earlier| format!("(pair_eq {earlier} {later})")).expect("an axis");
        let example = Example {
            rule: index,
            amounts: &names[self.rule.variable_slots()],
            conjuncts,
            same: &same,
            property: "hP",
        };
        Ok(format!(
            "have {} := h; have h := {lemma} {} hp {}; {}",
            self.constructor(|slot| names[slot].clone(), |index| proofs[index].clone()),
            names.join(" "),
            proofs.join(" "),
            example.proof()
        ))
    }

    fn node(&self, automaton: usize, output: usize, derivation: &mut Derivation) -> Result<Node> {
        let axes = self.rule.results.len();
        let mut node = derivation.outputs(automaton, output, self.option())?;
        for change in self.changes.iter().rev() {
            let is_result = derivation.normal(&change.is_result, automaton, axes)?;
            node = derivation.join(Connective::Both, &is_result, &node)?;
            node = derivation.for_some(change.slot, &node)?;
        }
        let is_allowed = derivation.normal(&self.is_allowed, automaton, axes)?;
        node = derivation.join(Connective::Both, &is_allowed, &node)?;
        self.rule.variable_slots().rev().try_fold(node, |node, slot| derivation.for_some(slot, &node))
    }
}

/// The options of one player.
pub struct Reach {
    rules: Vec<Relational>,
}

impl Reach {
    /// Writes the definition `Reaches1` and the theorem `reaches1`, with the mover's number for 1.
    pub fn new(mover: Player, plan: &Plan, lemmas: &mut Lemmas) -> Result<Self> {
        let game = plan.game;
        let plain_rules = game.rules_of(mover);
        let pairs = plain_rules.iter().zip(game.written.moves_of(mover));
        let rules: Vec<Relational> =
            pairs.map(|(rule, written)| Relational::new(rule.clone(), written)).collect::<Result<_>>()?;
        let forward = for_every_move(&plain_rules, |index, _| {
            Ok(format!("fun hP => {}", as_alternative(index, &rules[index].of_move(plan, lemmas)?)))
        })?;
        let backward = rules.iter().enumerate().map(|(index, rule)| rule.to_move(index, plan, lemmas));
        let mut backward: Vec<String> = backward.collect::<Result<_>>()?;
        backward.push("False.elim h".into());
        let alternatives: String = rules.iter().map(|rule| format!("\n  {} ∨", rule.text(plan))).collect();
        lemmas.text += &format!(
            "def Reaches{mover} ({variables} : Int) (P : Pos → Prop) : Prop :={alternatives} False
theorem reaches{mover} ({variables} : Int) (hp : inside {here}) (P) : Some ({moves} {here}) P ↔ Reaches{mover} {variables} P :=
  ⟨Every.some ({forward}), fun h =>
    {backward}⟩
",
            variables = game.variables().join(" "),
            here = game.here(),
            moves = game.moves(mover),
            backward = by_alternatives(&backward),
        );
        Ok(Self { rules })
    }

    /// That at some option the automaton with this index has an output.
    pub fn node(&self, automaton: usize, output: usize, derivation: &mut Derivation) -> Result<Node> {
        let mut nodes =
            self.rules.iter().map(|rule| rule.node(automaton, output, derivation)).collect::<Result<Vec<_>>>()?;
        nodes.push(derivation.nothing());
        derivation.any(nodes)
    }
}
