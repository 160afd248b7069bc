//! The game that an induction runs on.

use crate::automata::{Numeration, undecided};
use std::sync::Arc;
use truel_core::base::error::Result;
use truel_core::base::players::{Player, PlayerSet};
use truel_core::lang::{Expr, Rules};
use truel_core::play::{Ending, Goal, Reading, Seating, Turns};

/// A number of any size on each axis.
pub type Position = Vec<dashu_int::UBig>;

/// Rules on a fixed number of heaps, and a question without chance.
///
/// A position is a number on each *axis*. The heaps come first. A parameter that is left free is an axis too, which no
/// move changes, so one induction covers all its values.
#[derive(Clone)]
pub struct Subject {
    pub rules: Arc<Rules>,
    /// Which lists of numbers are positions.
    pub domain: Expr,
    pub turns: Turns,
    pub reading: Reading,
    /// How many of the last axes are parameters.
    pub parameters: usize,
    /// If present, the last parameter is the value, and automata hold the graph of the values. `reading` then means nothing.
    pub unbounded: Option<Unbounded>,
}

/// A quantity that has no greatest value. The rules are impartial.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unbounded {
    Grundy,
    /// The game value under standard or reversed alliances. The number of players is the last parameter but one.
    Players {
        is_reversed: bool,
    },
}

impl Subject {
    pub fn axes(&self) -> usize {
        self.rules.heaps.len()
    }

    /// The number of axes that moves can change: the heaps, and the stock of passes if there is one.
    pub fn heaps(&self) -> usize {
        self.axes() - self.parameters
    }

    /// Whether one player can be stuck and leave while others play on.
    pub fn players_leave(&self) -> bool {
        self.rules.is_partizan() && self.turns.ending == Ending::Elimination
    }

    /// The seatings whose values can differ. Those with nobody gone come first, in the order of their movers.
    ///
    /// If all players have the same moves and the same preferences, turning the table changes no game value, and one
    /// seating stands for all.
    pub fn seatings(&self, goal: &Goal) -> Result<Vec<Seating>> {
        if self.players_leave() {
            let most = Turns::MOST_PLAYERS_WHO_LEAVE;
            let too_many = || undecided(format!("it follows at most {most} players who leave one by one"));
            return self.turns.seatings().ok_or_else(too_many);
        }
        let is_same_for_all = goal.is_uniform() && !self.rules.is_partizan();
        let movers = Player::representatives(self.turns.players, !is_same_for_all);
        Ok(movers.map(|mover| (mover, PlayerSet::default())).collect())
    }
}

/// The place of a seating in the list that [`Subject::seatings`] gives.
pub fn seating_index(seatings: &[Seating], mover: Player, left: &PlayerSet) -> usize {
    if left.is_empty() {
        return mover.index() % seatings.len();
    }
    // Where the list has nobody gone, all players are stuck at once, and who has left changes no value.
    seatings.iter().position(|seating| seating.0 == mover && seating.1 == *left).unwrap_or(0)
}

/// The numeration without which some expression cannot be decided: that of a square root, or base 2 for a Nim sum.
pub fn needed_numeration<'a>(expressions: impl IntoIterator<Item = &'a Expr>) -> Option<Numeration> {
    expressions.into_iter().find_map(|expr| {
        if let Some(radicand) = expr.radicands().next() {
            return Numeration::of_radicand(radicand);
        }
        let has_nim_sum = expr.parts().any(|part| matches!(part, Expr::NimSum(_)));
        has_nim_sum.then_some(Numeration::BINARY)
    })
}
