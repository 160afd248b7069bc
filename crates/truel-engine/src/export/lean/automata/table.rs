//! Complete, minimal automata, in the form that text/automata.lean checks.

use crate::export::lean::certificate::{bits, packed};
use crate::export::lean::names::list;
use foldhash::HashMap;
use std::hash::Hash;
use truel_check::automata::{Numeration, undecided};
use truel_core::base::budget::Budget;
use truel_core::base::error::{Error, Result};

const MOST_COLUMNS: usize = 1 << 14;
/// A machine with more edges is more than Lean checks in a few minutes.
pub const MOST_EDGES: usize = 40_000_000;
/// Lean copies a page to read one edge, and reads a long numeral slowly.
const PAGE_BITS: usize = 1 << 13;

pub type State = u32;
/// The state from which nothing is accepted.
pub const DEAD: State = 0;

/// A numeration as the Lean file defines it: U(k + 1) = quotient(k) U(k) + carry U(k - 1).
pub struct Digits {
    pub quotients: Vec<usize>,
    pub carry: usize,
    /// Every digit is less than this.
    pub radix: usize,
}

impl Digits {
    pub fn new(numeration: &Numeration) -> Self {
        let quotients: Vec<usize> =
            (0..numeration.period()).map(|place| numeration.recurrence(place).0.into()).collect();
        let carry = usize::from(numeration.recurrence(0).1);
        Self { radix: quotients.iter().max().expect("a period") + carry, quotients, carry }
    }

    pub fn period(&self) -> usize {
        self.quotients.len()
    }

    /// All columns of this many digits, in the order of their [numbers](Self::column_number).
    pub fn columns(&self, arity: usize) -> Result<Vec<Vec<usize>>> {
        let count = self.radix.checked_pow(arity as u32).filter(|&count| count <= MOST_COLUMNS);
        let count = count.ok_or_else(|| undecided("its automata read too many numbers at once"))?;
        let column =
            |number: usize| (0..arity as u32).rev().map(|place| number / self.radix.pow(place) % self.radix).collect();
        Ok((0..count).map(column).collect())
    }

    pub fn column_number(&self, column: impl IntoIterator<Item = usize>) -> usize {
        column.into_iter().fold(0, |number, digit| number * self.radix + digit)
    }

    /// Whether a digit may come next in a greedy writing, and if so whether it is *full*, so that 0 must follow.
    pub fn allowed(&self, phase: usize, follows_full: bool, digit: usize) -> Option<bool> {
        let is_full = self.carry == 1 && digit == self.quotients[phase];
        let fits = if follows_full { digit == 0 } else { digit < self.quotients[phase] || is_full };
        fits.then_some(is_full)
    }
}

/// An automaton that is given by rule. Each has a twin in text/automata.lean, which must do the same on every word.
pub trait Machine {
    type State: Clone + Eq + Hash;
    /// What is worked out once for each column.
    type Letter;

    fn start(&self) -> Self::State;
    fn letter(&self, column: &[usize]) -> Self::Letter;
    /// The state after a column, whose place is `phase` modulo the period. `None` if nothing is accepted from there.
    fn next(&self, phase: usize, state: &Self::State, letter: &Self::Letter) -> Option<Self::State>;
    fn accepts(&self, state: &Self::State) -> bool;

    /// What one edge from a state costs Lean, in edges of a product.
    fn cost(&self, _state: &Self::State) -> usize {
        1
    }
}

#[derive(PartialEq)]
pub struct Table {
    pub arity: usize,
    pub start: State,
    columns: usize,
    next: Vec<State>,
    accepting: Vec<bool>,
}

impl Table {
    pub fn empty() -> Self {
        Self { arity: 0, start: DEAD, columns: 1, next: vec![DEAD], accepting: vec![false] }
    }

    /// The least table for a machine on words of whole periods, and what it costs Lean to compare the two.
    pub fn of<M: Machine>(machine: &M, arity: usize, digits: &Digits, budget: &Budget) -> Result<(Self, usize)> {
        let letters: Vec<M::Letter> = digits.columns(arity)?.iter().map(|column| machine.letter(column)).collect();
        let columns = letters.len();
        let mut table = Self { arity, start: DEAD + 1, columns, next: vec![DEAD; columns], accepting: vec![false] };
        // Each has the number of columns that are still to come, modulo the period.
        let mut found = vec![(0, machine.start())];
        let mut numbers = HashMap::from_iter([(found[0].clone(), table.start)]);
        let mut cost = 0;
        while let Some((remaining, state)) = found.get(table.states() - 1).cloned() {
            budget.check()?;
            cost += columns * machine.cost(&state);
            if cost > MOST_EDGES {
                return Err(too_large_for_lean());
            }
            table.accepting.push(remaining == 0 && machine.accepts(&state));
            let phase = (remaining + digits.period() - 1) % digits.period();
            for letter in &letters {
                let number = machine.next(phase, &state, letter).map_or(DEAD, |next| {
                    *numbers.entry((phase, next)).or_insert_with_key(|new| {
                        found.push(new.clone());
                        found.len() as State
                    })
                });
                table.next.push(number);
            }
        }
        Ok((table.minimised(budget)?, cost))
    }

    fn states(&self) -> usize {
        self.accepting.len()
    }

    pub fn next(&self, state: State, column: usize) -> State {
        self.next[state as usize * self.columns + column]
    }

    pub fn accepts(&self, state: State) -> bool {
        self.accepting[state as usize]
    }

    fn row(&self, state: usize) -> &[State] {
        &self.next[state * self.columns..][..self.columns]
    }

    /// Moore's algorithm. Classes are numbered in the order of their first states, so the dead state keeps its number.
    fn minimised(self, budget: &Budget) -> Result<Self> {
        let mut classes: Vec<State> = self.accepting.iter().map(|&accepts| accepts.into()).collect();
        let mut representatives = Vec::new();
        loop {
            budget.check()?;
            let known = std::mem::take(&mut representatives).len();
            let mut numbers = HashMap::default();
            let refined = (0..self.states()).map(|state| {
                let targets = self.row(state).iter().map(|&target| classes[target as usize]);
                *numbers.entry(targets.chain([classes[state]]).collect::<Vec<_>>()).or_insert_with(|| {
                    representatives.push(state);
                    representatives.len() as State - 1
                })
            });
            classes = refined.collect();
            if representatives.len() == known {
                break;
            }
        }
        let edges = representatives.iter().flat_map(|&state| self.row(state));
        Ok(Self {
            start: classes[self.start as usize],
            next: edges.map(|&target| classes[target as usize]).collect(),
            accepting: representatives.iter().map(|&state| self.accepting[state]).collect(),
            ..self
        })
    }

    /// The Lean definition of the table under a name.
    pub fn definition(&self, name: &str) -> String {
        let width = bits(self.states() as u128 - 1);
        let height = (PAGE_BITS / (width as usize * self.columns)).max(1);
        let page = |edges: &[State]| packed(edges.iter().map(|&target| target.into()), width);
        let pages: Vec<String> = self.next.chunks(height * self.columns).map(page).collect();
        let accepting = packed(self.accepting.iter().map(|&accepts| accepts.into()), 1);
        let (array, lookup) = match &pages[..] {
            [only] => (String::new(), format!("fun _ => {only}")),
            _ => (
                format!("def {name}.pages : Array Nat := #{}\n", list(&pages)),
                format!("fun page => {name}.pages.getD page 0"),
            ),
        };
        format!(
            "{array}def {name} : Table := ⟨{}, {}, {width}, {height}, {accepting}, {lookup}⟩\n",
            self.arity, self.start
        )
    }
}

pub fn too_large_for_lean() -> Error {
    undecided("its automata are larger than Lean checks in a few minutes")
}
