//! The order of play and the three endings, exactly as defined.

use crate::base::error::{Error, Result, quoted, refuse, suggestion};
use crate::base::players::{Player, PlayerSet};
use crate::play::Ruleset;
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// What happens when the player to move has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// That player wins.
    Misere,
    /// The player in the seat before wins.
    Normal,
    /// That player leaves for good, and the last one to remain wins.
    Elimination,
}

const ENDINGS: [(&str, Ending); 3] =
    [("misere", Ending::Misere), ("normal", Ending::Normal), ("elimination", Ending::Elimination)];

impl FromStr for Ending {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match ENDINGS.iter().find(|(name, _)| *name == text.to_lowercase().replace('è', "e")) {
            Some(&(_, ending)) => Ok(ending),
            None => refuse!(
                "{} is not an ending: choose misere, normal or elimination{}",
                quoted(text),
                suggestion(text, ENDINGS.map(|(name, _)| name))
            ),
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(ENDINGS[*self as usize].0)
    }
}

/// A position, the player whose turn it is, and those who have left.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State<P> {
    pub position: P,
    pub mover: Player,
    pub left: PlayerSet,
}

impl<P> State<P> {
    pub fn new(position: P, mover: Player) -> Self {
        Self { position, mover, left: PlayerSet::default() }
    }

    /// Those whom settling `unsettled` has eliminated, in order.
    pub fn left_since(&self, unsettled: &Self, players: usize) -> Vec<Player> {
        let seats = (0..players).map(|offset| unsettled.mover.plus(offset, players));
        seats.filter(|&seat| self.left.contains(seat) && !unsettled.left.contains(seat)).collect()
    }
}

pub(crate) enum Turn<M> {
    Won(Player),
    /// The mover has these moves, and there is at least one.
    Moves(Vec<M>),
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Turns {
    pub players: usize,
    pub ending: Ending,
}

impl Turns {
    /// Eliminates stuck players until somebody has a move or has won. A state whose mover has a move is
    /// called settled.
    pub fn settle<R: Ruleset>(self, rules: &R, state: &mut State<R::Position>) -> Result<Turn<R::Move>> {
        while state.left.len() + 1 < self.players {
            let moves = rules.moves(&state.position, state.mover)?;
            if !moves.is_empty() {
                return Ok(Turn::Moves(moves));
            }
            if self.ending != Ending::Elimination {
                return Ok(Turn::Won(self.winner_when_all_stuck(state.mover)));
            }
            state.left.insert(state.mover);
            state.mover = self.seat_after(state);
        }
        Ok(Turn::Won(state.mover))
    }

    /// The state straight after a move, before it is settled.
    pub fn after<R: Ruleset>(self, rules: &R, state: &State<R::Position>, choice: &R::Move) -> State<R::Position> {
        let position = rules.play(&state.position, state.mover, choice);
        State { position, mover: self.seat_after(state), left: state.left.clone() }
    }

    /// The winner if it is `mover`'s turn, everyone is still in the game and nobody can move.
    pub fn winner_when_all_stuck(self, mover: Player) -> Player {
        if self.ending == Ending::Misere { mover } else { mover.previous(self.players) }
    }

    fn seat_after<P>(self, state: &State<P>) -> Player {
        let mut seat = state.mover.next(self.players);
        while state.left.contains(seat) {
            seat = seat.next(self.players);
        }
        seat
    }
}
