//! What a theorem is about.

use crate::automata::{Numeration, undecided};
use crate::base::error::Result;
use crate::base::players::{Player, PlayerSet};
use crate::lang::{Expr, Rules};
use crate::play::{Ending, Goal, Reading, Turns};
use std::sync::Arc;

/// Where moves are partizan and players leave, there is a layer for each mover and each set of those who have left.
const MOST_PLAYERS_WHO_LEAVE: usize = 6;

/// Who is to move, and who has left.
pub(crate) type Seating = (Player, PlayerSet);

/// Rules on a fixed number of heaps, and a question without chance.
#[derive(Clone)]
pub(crate) struct Subject {
    pub rules: Arc<Rules>,
    /// Which lists of heaps are positions. No move leads out of them.
    pub domain: Expr,
    pub turns: Turns,
    pub reading: Reading,
    /// Whether the last heap is a parameter, which no move changes.
    pub has_parameter: bool,
}

impl Subject {
    /// The heaps, with the parameter.
    pub fn axes(&self) -> usize {
        self.rules.heaps.len()
    }

    pub fn heaps(&self) -> usize {
        self.axes() - usize::from(self.has_parameter)
    }

    /// Whether one player can be stuck and leave while others play on.
    pub fn players_leave(&self) -> bool {
        self.rules.is_partizan() && self.turns.ending == Ending::Elimination
    }

    /// The seatings whose values can differ, each of which has a *layer*. Those with nobody gone come first, by mover.
    pub fn seatings(&self, goal: &Goal) -> Result<Vec<Seating>> {
        let players = self.turns.players;
        if !self.players_leave() {
            let movers = if goal.is_uniform() && !self.rules.is_partizan() { 1 } else { players };
            return Ok(Player::all(movers).map(|mover| (mover, PlayerSet::default())).collect());
        }
        if players > MOST_PLAYERS_WHO_LEAVE {
            return Err(undecided(format!("it follows at most {MOST_PLAYERS_WHO_LEAVE} players who leave one by one")));
        }
        let mut seatings = Vec::new();
        for gone in (0..1usize << players).filter(|gone| gone.count_ones() as usize + 2 <= players) {
            let mut left = PlayerSet::default();
            Player::all(players)
                .filter(|player| gone >> player.index() & 1 == 1)
                .for_each(|player| left.insert(player));
            seatings
                .extend(Player::all(players).filter(|&mover| !left.contains(mover)).map(|mover| (mover, left.clone())));
        }
        Ok(seatings)
    }

    /// The numeration without which the rules, or else these expressions, cannot be written.
    pub fn needed_numeration<'a>(&'a self, others: impl IntoIterator<Item = &'a Expr>) -> Option<Numeration> {
        let needed = |expr: &Expr| match expr.radicands().next() {
            Some(radicand) => Numeration::of_radicand(radicand),
            None => expr.parts().any(|part| matches!(part, Expr::NimSum(_))).then_some(Numeration::BINARY),
        };
        self.rules.expressions().chain(others).find_map(needed)
    }

    pub fn usual_numeration<'a>(&'a self, others: impl IntoIterator<Item = &'a Expr>) -> Numeration {
        self.needed_numeration(others).unwrap_or(Numeration::BINARY)
    }
}

/// The layer of a seating. A single layer serves every seating.
pub(super) fn layer_of(seatings: &[Seating], mover: Player, left: &PlayerSet) -> usize {
    if left.is_empty() {
        return mover.index() % seatings.len();
    }
    seatings.iter().position(|seating| seating.0 == mover && seating.1 == *left).unwrap_or(0)
}
