//! The question that all threads work on, and how its outcomes are filed in the table.

use super::{Child, Engine};
use crate::base::fingerprint::Fingerprint;
use crate::base::players::Player;
use crate::play::{Ending, Goal, Outcome, Turns};

pub(super) struct Task<'a> {
    pub engine: Engine<'a>,
    pub turns: Turns,
    pub goal: Goal,
    pub tracks_leavers: bool,
    /// No seat differs from another, so one entry, holding the game value, serves every mover.
    relative: bool,
    /// Added to a key for each mover. They differ for each question, so that one table can serve many.
    pub seats: Vec<Fingerprint>,
}

impl<'a> Task<'a> {
    pub fn new(engine: Engine<'a>, turns: Turns, goal: Goal, stuck_stays_stuck: bool, impartial: bool) -> Self {
        let tracks_leavers = turns.ending == Ending::Elimination && !stuck_stays_stuck;
        let relative = impartial && goal.is_uniform() && !tracks_leavers;
        let question = Fingerprint::of(&(engine.game, turns, &goal));
        let seat =
            |index: usize| (question + Fingerprint::from_bits(if relative { 0 } else { index as u128 })).sealed();
        Self { engine, turns, tracks_leavers, relative, seats: (0..turns.players).map(seat).collect(), goal }
    }

    /// An option's key in the table, given the key of those who have left.
    #[inline]
    pub fn key<N>(&self, option: &Child<N>, leavers: Fingerprint) -> Fingerprint {
        option.key + leavers + self.seats[option.seat.index()]
    }

    /// The outcome that an entry stands for when `seat` is to move.
    #[inline]
    pub fn read(&self, entry: Option<Outcome>, seat: Player) -> Option<Outcome> {
        entry.map(|stored| if self.relative { self.goal.outcome_of_value(stored.into(), seat) } else { stored })
    }

    #[inline]
    pub fn written(&self, outcome: Outcome, seat: Player) -> Outcome {
        if self.relative { self.goal.game_value(outcome, seat) as Outcome } else { outcome }
    }
}
