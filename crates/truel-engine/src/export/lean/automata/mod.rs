//! A proof by automata, which Lean checks with the procedure in text/automata.lean.

mod derivation;
mod machines;
mod normal;
mod reach;
mod route;
mod table;

pub(super) use route::ByAutomata;

use super::formula::heading;
use super::game::Game;
use super::lemmas::Lemmas;
use super::names::list;
use super::route::Plan;
use derivation::Derivation;
use machines::Listed;
use table::Digits;
use truel_check::automata::Numeration;
use truel_check::theorem::ProvedValues;
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;

/// The automata of a proof, one for each seating.
pub(super) struct Automata {
    numeration: Numeration,
    digits: Digits,
    /// Each with its Lean name.
    listed: Vec<(String, Listed)>,
}

impl Automata {
    pub fn new(values: &ProvedValues, game: &Game, budget: &Budget) -> Result<Self> {
        let digits = Digits::new(values.numeration());
        let columns = digits.columns(game.axes())?;
        let logic = values.logic(budget);
        let named = values.layers(0).iter().enumerate().map(|(seat, layer)| {
            let name = if game.seats.len() == 1 { "automaton".into() } else { format!("automaton{}", seat + 1) };
            (name, Listed::new(layer, &columns, &logic))
        });
        Ok(Self { numeration: values.numeration().clone(), listed: named.collect(), digits })
    }

    pub fn is_binary(&self) -> bool {
        self.numeration == Numeration::BINARY
    }

    /// The numeration, what it is to run an automaton, and the automata.
    pub fn definitions(&self) -> String {
        let Digits { quotients, carry, radix } = &self.digits;
        let mut text = format!(
            "/-- The digits are those of {}. Each is less than `radix`. -/
def quotients : List Nat := {}
def carry : Nat := {carry}
def radix : Nat := {radix}
{}",
            self.numeration,
            list(quotients),
            include_str!("../text/numeration.lean"),
        );
        for (name, automaton) in &self.listed {
            let states = automaton.states.iter().map(|(output, targets)| format!("({output}, {})", list(targets)));
            text += &format!("def {name} : List (Int × List Nat) := {}\n", list(states));
        }
        text
    }

    /// The definition of `formula` as the automaton of each mover.
    pub fn formula(&self, game: &Game) -> String {
        let heaps = list(&game.names);
        if let [(only, _)] = &self.listed[..] {
            return format!("{} run {only} {heaps}\n", heading("formula", false, game));
        }
        let of_movers = list(self.listed[..game.players()].iter().map(|(name, _)| name));
        format!("{} run (List.getD {of_movers} (Int.toNat (mover - 1)) []) {heaps}\n", heading("formula", true, game))
    }

    pub fn route<'a>(&'a self, plan: &'a Plan<'a>, lemmas: &mut Lemmas<'a>) -> Result<ByAutomata<'a>> {
        let names = self.listed.iter().map(|(name, _)| name.clone()).collect();
        ByAutomata::new(plan, names, Derivation::new(&self.digits, &self.listed, lemmas.budget), lemmas)
    }
}
