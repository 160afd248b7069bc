//! Builds the table of a first-order condition step by step, and writes each step for Lean to check.

use super::machines::{Connective, Greedy, LinearTest, Listed, NimSum, Outputs, Product, Subsets, Test};
use super::normal::Normal;
use super::table::{DEAD, Digits, MOST_EDGES, Machine, Table, too_large_for_lean};
use crate::export::arithmetic::Linear;
use crate::export::lean::names::list;
use crate::export::lean::syntax::integer;
use foldhash::HashMap;
use std::rc::Rc;
use truel_check::automata::undecided;
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;

/// A Lean `Decided`, with its table.
#[derive(Clone)]
struct Step {
    name: String,
    table: Rc<Table>,
}

/// A step whose tracks read these slots.
#[derive(Clone)]
pub struct Node {
    step: Step,
    pub slots: Vec<usize>,
}

impl Node {
    pub fn name(&self) -> &str {
        &self.step.name
    }

    pub fn never_holds(&self) -> bool {
        self.step.table.start == DEAD
    }
}

pub struct Derivation<'a> {
    pub digits: &'a Digits,
    /// Each with its Lean name.
    automata: &'a [(String, Listed)],
    budget: &'a Budget,
    /// The steps so far, by the Lean term that makes each from its table. Steps on other slots share them.
    known: HashMap<String, Step>,
    /// The definitions that are not yet in the file.
    pub text: String,
    /// What all steps cost Lean, in edges of a product.
    pub cost: usize,
}

impl<'a> Derivation<'a> {
    pub fn new(digits: &'a Digits, automata: &'a [(String, Listed)], budget: &'a Budget) -> Self {
        Self { digits, automata, budget, known: HashMap::default(), text: String::new(), cost: 0 }
    }

    /// The step that a Lean term makes from the table of a machine. If that table is the one of `unless`, so is the step.
    fn step(&mut self, term: String, arity: usize, machine: &impl Machine, unless: Option<&Step>) -> Result<Step> {
        if let Some(step) = self.known.get(&term) {
            return Ok(step.clone());
        }
        let (table, cost) = Table::of(machine, arity, self.digits, self.budget)?;
        let step = match unless {
            Some(same) if *same.table == table => same.clone(),
            _ => {
                self.cost += cost;
                if self.cost > MOST_EDGES {
                    return Err(too_large_for_lean());
                }
                let number = self.known.len();
                self.text += &table.definition(&format!("table{number}"));
                self.text += &format!(
                    "def decided{number} : Decided := Automata.{term} table{number} (by checked) -- {cost} edges\n"
                );
                Step { name: format!("decided{number}"), table: Rc::new(table) }
            }
        };
        self.known.insert(term, step.clone());
        Ok(step)
    }

    /// The condition that never holds.
    pub fn nothing(&self) -> Node {
        Node { step: Step { name: "Automata.nothing".into(), table: Rc::new(Table::empty()) }, slots: Vec::new() }
    }

    /// The same condition, with a table that accepts only greedy writings. In a base all writings are greedy.
    pub fn tidied(&mut self, mut node: Node) -> Result<Node> {
        if self.digits.carry == 0 {
            return Ok(node);
        }
        let greedy = self.step("greedy".into(), 1, &Greedy(self.digits), None)?;
        let all: Vec<usize> = (0..node.slots.len()).collect();
        for track in 0..all.len() {
            let sides = [(&*node.step.table, &all[..]), (&*greedy.table, &all[track..=track])];
            let machine = Product { digits: self.digits, connective: Connective::Both, sides };
            let term = format!("tidy {} {} (fun _ => trivial) {track}", node.name(), greedy.name);
            node.step = self.step(term, all.len(), &machine, Some(&node.step))?;
        }
        Ok(node)
    }

    fn linear(&mut self, test: Test, form: &Linear) -> Result<Node> {
        let (slots, coefficients): (Vec<usize>, Vec<i128>) = form.terms.iter().rev().copied().unzip();
        let function = match test {
            Test::Nonneg => "nonneg".into(),
            Test::Zero => "zero".into(),
            Test::MultipleOf(modulus) => format!("multiple {modulus}"),
        };
        let term = format!("{function} {} {}", integer(form.constant), list(&coefficients));
        let machine = LinearTest { digits: self.digits, test, constant: form.constant, coefficients: &coefficients };
        let step = self.step(term, slots.len(), &machine, None)?;
        self.tidied(Node { step, slots })
    }

    /// That the automaton with this index has an output on the numbers in these slots.
    pub fn outputs(&mut self, automaton: usize, output: usize, slots: Vec<usize>) -> Result<Node> {
        let (name, automaton) = &self.automata[automaton];
        let machine = Outputs { digits: self.digits, automaton, output };
        Ok(Node { step: self.step(format!("outputs {name} {output}"), slots.len(), &machine, None)?, slots })
    }

    /// That the first of the slots is the Nim sum of the others.
    pub fn nim_sum(&mut self, modulus: usize, slots: Vec<usize>) -> Result<Node> {
        // The comment keeps sums of different numbers of heaps apart.
        let term = format!("nimSum {modulus} /- of {} -/", slots.len() - 1);
        Ok(Node { step: self.step(term, slots.len(), &NimSum(modulus), None)?, slots })
    }

    /// The result reads the slots of both in descending order.
    pub fn join(&mut self, connective: Connective, left: &Node, right: &Node) -> Result<Node> {
        let mut slots = [&left.slots[..], &right.slots].concat();
        slots.sort_unstable_by(|a, b| b.cmp(a));
        slots.dedup();
        let track = |slot: &usize| slots.partition_point(|other| other > slot);
        let [of_left, of_right] = [left, right].map(|node| node.slots.iter().map(track).collect::<Vec<_>>());
        let name = match connective {
            Connective::Both => "both",
            Connective::Either => "either",
            Connective::ButNot => "butNot",
        };
        let term = format!("join .{name} {} {} {} {}", left.name(), list(&of_left), right.name(), list(&of_right));
        let sides = [(&*left.step.table, &of_left[..]), (&*right.step.table, &of_right[..])];
        let step = self.step(term, slots.len(), &Product { digits: self.digits, connective, sides }, None)?;
        Ok(Node { step, slots })
    }

    /// That one of the conditions holds. They nest to the right, and there is at least one.
    pub fn any(&mut self, mut nodes: Vec<Node>) -> Result<Node> {
        let last = nodes.pop().expect("a condition");
        nodes.iter().try_rfold(last, |later, node| self.join(Connective::Either, node, &later))
    }

    /// That some natural number in a slot meets the condition, which must read that slot first.
    pub fn for_some(&mut self, slot: usize, node: &Node) -> Result<Node> {
        let Some((_, slots)) = node.slots.split_first().filter(|(first, _)| **first == slot) else {
            return Err(undecided("a rule has a variable that nothing depends on"));
        };
        let machine = Subsets::new(&node.step.table, self.digits);
        let term = format!("forSome {} {}", node.name(), machine.periods);
        Ok(Node { step: self.step(term, slots.len(), &machine, None)?, slots: slots.to_vec() })
    }

    /// A normal form, in which the position's value is that of this automaton on the first slots.
    pub fn normal(&mut self, normal: &Normal, automaton: usize, axes: usize) -> Result<Node> {
        match normal {
            Normal::Linear(test, form) => self.linear(*test, form),
            Normal::Value(value) => self.outputs(automaton, *value, (0..axes).collect()),
            Normal::Join(connective, pair) => {
                let left = self.normal(&pair[0], automaton, axes)?;
                let right = self.normal(&pair[1], automaton, axes)?;
                self.join(*connective, &left, &right)
            }
        }
    }
}
