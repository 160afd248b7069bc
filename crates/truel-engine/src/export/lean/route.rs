//! What the ways of proving a theorem have in common: by cases, by automata, and by counting heaps.

use super::game::{Game, Shape, Stuck};
use super::lemmas::Lemmas;
use super::moves;
use super::names::list;
use crate::export::arithmetic::one_of;
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::lang::{Expr, Relation};

/// What an induction is about.
pub(super) struct Plan<'a> {
    pub game: &'a Game<'a>,
    /// The positions that it covers: what the Lean predicate `inside` unfolds to.
    pub inside: Expr,
    /// No value there is this large.
    pub values: usize,
}

/// A route gives a Lean function `f0`, `f1`, ... for each seating, which is to be its value, and shows that these
/// satisfy the recurrence.
pub(super) trait Route {
    /// The Lean term for the seating's function at the position whose axes are `x1`, `x2`, ...
    fn function(&self, seat: usize) -> String;

    /// The proof, from `hp : inside (x1, ...)`, that the seating's function has one of the plan's values.
    fn ranged(&mut self, seat: usize, lemmas: &mut Lemmas) -> Result<String>;

    /// The proof, from `hp`, of the seating's [recurrence](Plan::recurrence).
    fn picks(&mut self, seat: usize, lemmas: &mut Lemmas) -> Result<String>;

    /// The proof of a conclusion about a number, from `hp`, from the proof `hv` that the number is the function of the
    /// mover's seating, and from the proof `given` of the premise. The number is in the slot after the axes.
    fn derive(&mut self, mover: Player, premise: &Expr, conclusion: &Expr, lemmas: &mut Lemmas) -> Result<String>;

    /// The proof, from `hp`, that a player's moves lower `size` and stay in a region.
    fn ends(&mut self, game: &Game, mover: Player, region: &Expr, lemmas: &mut Lemmas) -> Result<String> {
        moves::ends(mover, region, game, lemmas)
    }

    /// The proof that the induction covers a position, from `hp` that it is one and the proof `given` of a premise.
    fn covers(&mut self, plan: &Plan, premise: &Expr, lemmas: &mut Lemmas) -> Result<String> {
        let variables = plan.game.variables();
        let lemma = lemmas.prove(&variables, vec![plan.game.position(), premise.clone()], plan.inside.clone())?;
        Ok(format!("{lemma} {} hp given", variables.join(" ")))
    }
}

impl Plan<'_> {
    /// The Lean list of a seating's choices.
    pub fn choices(&self, seat: usize) -> String {
        list(
            self.game
                .choices(&self.game.seats[seat])
                .iter()
                .map(|choice| format!("({}, {})", choice.own, choice.of_option)),
        )
    }

    pub fn value_list(&self) -> String {
        list(0..self.values)
    }

    /// What `OneOf` unfolds to for that list.
    pub fn is_value(&self, number: &Expr) -> Expr {
        let alternatives =
            (0..self.values).map(|value| number.clone().compare(Relation::Equal, Expr::Number(value as i128)));
        one_of(alternatives)
    }

    /// What must hold at the position `p` if the seating's mover is stuck there.
    pub fn when_stuck(&self, seat: usize, p: &str) -> String {
        match self.game.seats[seat].stuck {
            Stuck::Value(value) => format!("(f{seat} {p} = {value})"),
            Stuck::LastSeat => unreachable!("for every number of players the recurrence is `Optimal`"),
            Stuck::Leaves(heir) => format!("(Gives (f{seat} {p}) (f{heir} {p}) {})", self.choices(seat)),
        }
    }

    /// That some option of the position whose axes are `x1`, `x2`, ... gives the mover the seating's function.
    pub fn is_attained(&self, seat: usize) -> String {
        let game = self.game;
        let here = game.here();
        let next = game.seats[seat].next;
        let gives = match game.shape {
            Shape::EveryNumber { .. } => format!("f{seat} {here} = offered (seats {here}) (f{next} q)"),
            _ => format!("Gives (f{seat} {here}) (f{next} q) {}", self.choices(seat)),
        };
        format!("Some ({} {here}) fun q => {gives}", game.moves(game.seats[seat].mover))
    }

    /// The proof of a seating's recurrence from three others: that no option is better, that one attains the function
    /// unless that is the value of being stuck, and that one attains it if there is any.
    pub fn recurs_by(&self, none_is_better: &str, if_not_stuck: &str, if_some_move: &str) -> String {
        let reason =
            if let Shape::EveryNumber { .. } = self.game.shape { "Optimal.mk" } else { "picks_of (by decide)" };
        format!("{reason} ({none_is_better})\n    (fun unstuck => {if_not_stuck}) ({if_some_move})")
    }

    /// The seating's recurrence at `p`, where `reaches` says that an option has the value `u`.
    pub fn recurrence(&self, seat: usize, p: &str, reaches: &str) -> String {
        format!("Picks (fun u => {reaches}) {} (f{seat} {p}) {}", self.when_stuck(seat, p), self.choices(seat))
    }
}
