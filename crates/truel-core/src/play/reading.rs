//! The number that a table or a theorem gives to a position, from the goals that are solved for it.

use super::goal::Goal;
use super::turns::Turns;
use crate::base::error::Result;
use crate::base::players::{Player, PlayerSet};

/// The game value of a coalition that wins.
const WINS: usize = 1;

/// Which number a position is given.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Reading {
    /// The game value, or 1 where a coalition wins.
    Value(Goal),
    /// The forced winner's distance from the mover, or the number of players where there is none.
    ///
    /// There is a goal for each player alone. Where all have the same moves, the first player's is enough, since
    /// turning the table changes nothing.
    Forced { players: usize, alone: Vec<Goal> },
}

impl Reading {
    /// The reading that asks who can force a win.
    pub fn forced(turns: Turns, is_partizan: bool) -> Self {
        let seats = Player::representatives(turns.players, is_partizan);
        Self::Forced {
            players: turns.players,
            alone: seats.map(|seat| Goal::coalition(&PlayerSet::single(seat), turns)).collect(),
        }
    }

    /// The goals that must be solved.
    pub fn goals(&self) -> &[Goal] {
        match self {
            Self::Value(goal) => std::slice::from_ref(goal),
            Self::Forced { alone, .. } => alone,
        }
    }

    /// How many values there are.
    pub fn values(&self) -> usize {
        match self {
            Self::Value(goal) => goal.outcomes(),
            Self::Forced { players, .. } => players + 1,
        }
    }

    /// The pairs of a goal, by its index, and a mover whose game values decide the reading with `mover` to move. For a
    /// forced winner, the pair in place d says whether the player d seats after the mover wins alone.
    pub fn sources(&self, mover: Player) -> Vec<(usize, Player)> {
        let &Self::Forced { players, ref alone } = self else { return vec![(0, mover)] };
        let source = |distance: usize| {
            if alone.len() > 1 {
                return (mover.plus(distance, players).index(), mover);
            }
            // Turn the table until the player at this distance sits first. The mover then sits that far before them.
            (0, Player::at((players - distance) % players))
        };
        (0..players).map(source).collect()
    }

    /// The reading with `mover` to move, from the game `value` of as few of its sources as it needs.
    pub fn try_of(&self, mover: Player, mut value: impl FnMut((usize, Player)) -> Result<usize>) -> Result<usize> {
        let Self::Forced { players, .. } = self else { return value((0, mover)) };
        for (distance, source) in self.sources(mover).into_iter().enumerate() {
            if value(source)? == WINS {
                return Ok(distance);
            }
        }
        Ok(*players)
    }

    /// The reading, from the game values of its [`sources`](Self::sources).
    pub fn of(&self, mut values: impl Iterator<Item = usize>) -> usize {
        match self {
            Self::Value(_) => values.next().expect("a source"),
            Self::Forced { players, .. } => values.position(|value| value == WINS).unwrap_or(*players),
        }
    }
}
