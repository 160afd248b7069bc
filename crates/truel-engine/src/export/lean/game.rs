//! A game as a Lean file has it: its names, and a recurrence for each seating that the induction goes through.

use super::expressions::Printer;
use super::names::{HEAPS, lean_name, list, numbered, tuple};
use super::play::Play;
use crate::export::arithmetic::{Choice, Preference, Rule, choices, no_heap_is_negative};
use crate::export::recurrence::{has_nim_sum_or_floor, value_when_stuck};
use truel_check::automata::undecided;
use truel_check::theorem::counts::CountedGame;
use truel_check::theorem::{Quantity, Scope};
use truel_core::base::error::Result;
use truel_core::base::limits;
use truel_core::base::players::Player;
use truel_core::lang::{Arith, Expr, Rules};
use truel_core::play::{Ending, Goal, Seating, Turns};

/// What the value of a position depends on, which settles how it is defined.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// Nothing else, under standard alliances.
    Standard,
    /// Nothing else, under other alliances in which all rank the seats after their own alike.
    Uniform,
    /// The number of players, which is the last axis. The alliances are standard or reversed.
    EveryNumber {
        is_reversed: bool,
    },
    ByMover,
    /// The mover and who else is still in the game.
    Leaving,
}

/// What the mover gets where they have no move.
#[derive(Clone, Copy)]
pub(super) enum Stuck {
    Value(usize),
    /// The seat before theirs wins, where the number of players is an axis.
    LastSeat,
    /// They leave, and the game goes on in the seating with this index, which is a later one.
    Leaves(usize),
}

/// One seating's recurrence.
pub(super) struct Seat {
    pub mover: Player,
    next_mover: Player,
    /// The index of the seating after a move.
    pub next: usize,
    pub stuck: Stuck,
    /// The Lean function from a position to its value.
    pub value: String,
}

pub(super) struct Game<'a> {
    /// The rules before they were made plain.
    pub written: &'a Rules,
    pub turns: Turns,
    pub goal: &'a Goal,
    pub shape: Shape,
    /// The axes as the user named them.
    pub names: Vec<String>,
    pub play: Play,
    pub seats: Vec<Seat>,
}

impl<'a> Game<'a> {
    pub fn new(scope: &'a Scope) -> Result<Self> {
        if scope.family().is_some() {
            return Err(undecided("it has rules only for heaps, and not for graphs"));
        }
        let goal = match scope.quantity() {
            Quantity::Value(goal) => goal,
            Quantity::Grundy => return Err(undecided("it has no definition of Grundy values")),
            Quantity::ForcedWinner => {
                return Err(undecided(
                    "it has no definition of the forced winner; ask about each player's coalition of one",
                ));
            }
        };
        limits::LEAN_PLAYERS.check(scope.turns().players)?;
        let written = if scope.has_any_heaps() { scope.rules() } else { &scope.subject()?.rules };
        if written.expressions().any(has_nim_sum_or_floor) {
            return Err(undecided("the rules have a Nim sum or a `floor`"));
        }
        let name = |(axis, name): (usize, &String)| match scope.players_slot() {
            Some(players) if axis == players => name.clone(),
            _ => lean_name(name),
        };
        let play = Play::of(scope, goal)?;
        let mut game = Self {
            written,
            turns: scope.turns(),
            goal,
            shape: shape(scope, &play, goal),
            names: scope.variables().iter().enumerate().map(name).collect(),
            play,
            seats: Vec::new(),
        };
        game.seats = game.play.seatings.iter().map(|seating| game.seat(seating)).collect();
        Ok(game)
    }

    fn seat(&self, (mover, left): &Seating) -> Seat {
        let turns = self.turns;
        let players = turns.players;
        let next_mover = turns.seat_after(*mover, left);
        let index_of = |seating: Seating| self.play.seatings.iter().position(|known| *known == seating);
        let stuck = match self.shape {
            Shape::EveryNumber { .. } if turns.ending != Ending::Misere => Stuck::LastSeat,
            Shape::Leaving => {
                let mut gone = left.clone();
                gone.insert(*mover);
                let last_wins = Stuck::Value(self.goal.game_value(self.goal.outcome(next_mover), *mover));
                index_of((next_mover, gone)).map_or(last_wins, Stuck::Leaves)
            }
            _ => Stuck::Value(value_when_stuck(turns, self.goal, *mover)),
        };
        let value = match self.shape {
            Shape::Standard => format!("value {players} {}", value_when_stuck(turns, self.goal, *mover)),
            Shape::Uniform | Shape::EveryNumber { .. } => "value".into(),
            Shape::ByMover => format!("value {mover}"),
            Shape::Leaving => {
                let in_turn = (0..players).map(|offset| mover.plus(offset, players));
                format!("value {}", list(in_turn.filter(|player| !left.contains(*player))))
            }
        };
        // A single seating stands for all.
        let next = index_of((next_mover, left.clone())).unwrap_or(0);
        Seat { mover: *mover, next_mover, next, stuck, value }
    }

    /// A seating's choices from best to worst, for a fixed number of players.
    pub fn choices(&self, seat: &Seat) -> Vec<Choice> {
        choices(self.goal, seat.mover, seat.next_mover)
    }

    /// The Lean function from an option's value to what it gives the mover, for a fixed number of players.
    pub fn back(&self, seat: &Seat) -> String {
        let players = self.players();
        match (self.goal, self.shape) {
            (Goal::Coalition { .. }, _) => "fun v => v".into(),
            (_, Shape::Leaving) => format!("fun v => (v + {} - {}) % {players}", seat.next_mover, seat.mover),
            _ => format!("fun v => (v + 1) % {players}"),
        }
    }

    /// How a seating's mover ranks the values.
    pub fn preference(&self, seat: &Seat) -> Preference {
        match self.shape {
            Shape::EveryNumber { is_reversed } => Preference::BySeats { players_axis: self.axes() - 1, is_reversed },
            _ => Preference::Listed(self.choices(seat)),
        }
    }

    /// The value where a seating's mover is stuck, unless others then play on.
    pub fn value_when_stuck(&self, seat: &Seat) -> Result<Expr> {
        match seat.stuck {
            Stuck::Value(value) => Ok(Expr::Number(value as i128)),
            Stuck::LastSeat => Ok(Expr::Slot(self.axes() - 1).arith(Arith::Sub, Expr::Number(1))),
            Stuck::Leaves(_) => Err(undecided("the formula says nothing of the game after a player has left")),
        }
    }

    /// The Lean term for the value at the position `p`, if a seating's mover is stuck there.
    pub fn term_when_stuck(&self, seat: &Seat) -> String {
        match seat.stuck {
            Stuck::Value(value) => value.to_string(),
            Stuck::LastSeat => "(seats p - 1)".into(),
            Stuck::Leaves(heir) => format!("({}) ({} p)", self.back(seat), self.seats[heir].value),
        }
    }

    pub fn axes(&self) -> usize {
        self.names.len()
    }

    /// Whether a position has a list of heaps before its axes.
    pub fn has_any_heaps(&self) -> bool {
        self.play.counted.is_some()
    }

    /// The game on any number of heaps, which gives the slots of its rules.
    pub fn counted(&self) -> &CountedGame {
        self.play.counted.as_ref().expect("the game has any number of heaps")
    }

    pub fn players(&self) -> usize {
        self.turns.players
    }

    pub fn is_partizan(&self) -> bool {
        self.written.is_partizan()
    }

    /// The index of the seating in which nobody has left and this player moves.
    pub fn seat_of(&self, mover: Player) -> usize {
        if self.seats.len() == 1 { 0 } else { mover.index() }
    }

    pub fn rules_of(&self, mover: Player) -> Vec<Rule> {
        self.play.rules.iter().map(|rule| rule.for_mover(mover)).collect()
    }

    /// The first player who has the same moves as this one.
    pub fn mover_like(&self, mover: Player) -> Player {
        if self.is_partizan() { mover } else { Player::at(0) }
    }

    /// The Lean function from a position to a player's options.
    pub fn moves(&self, mover: impl std::fmt::Display) -> String {
        if self.is_partizan() { format!("moves {mover}") } else { "moves".into() }
    }

    /// The Lean predicate that some numbers are a position.
    pub fn position_name(&self) -> &'static str {
        if self.play.domain == Expr::TRUE && !self.has_any_heaps() { "ok" } else { "position" }
    }

    /// What that predicate unfolds to, apart from `ok` for any number of heaps.
    pub fn position(&self) -> Expr {
        if self.has_any_heaps() {
            return self.play.domain.clone();
        }
        let is_ok = no_heap_is_negative(&(0..self.axes()).map(Expr::Slot).collect::<Vec<_>>());
        if self.play.domain == Expr::TRUE { is_ok } else { Expr::All(vec![is_ok, self.play.domain.clone()]) }
    }

    /// The axes as proofs name them.
    pub fn variables(&self) -> Vec<String> {
        numbered("x", self.axes())
    }

    /// The parts of a position with these axes.
    pub fn arguments(&self, axes: &[String]) -> Vec<String> {
        self.has_any_heaps().then(|| HEAPS.into()).into_iter().chain(axes.iter().cloned()).collect()
    }

    pub fn position_of(&self, axes: &[String]) -> String {
        tuple(&self.arguments(axes))
    }

    /// The position as proofs name it.
    pub fn here(&self) -> String {
        self.position_of(&self.variables())
    }

    /// That this position is in a region, which is given as [`position`](Self::position) is.
    pub fn region(&self, region: &Expr) -> String {
        let variables = self.variables();
        let printer = Printer(&variables);
        if self.has_any_heaps() {
            format!("ok {} ∧ {}", self.here(), printer.conjunct(region))
        } else {
            printer.text(region)
        }
    }

    /// The axes and a rule's variables as proofs name them.
    pub fn variables_with(&self, amounts: usize) -> Vec<String> {
        [self.variables(), numbered("a", amounts)].concat()
    }
}

fn shape(scope: &Scope, play: &Play, goal: &Goal) -> Shape {
    match goal {
        _ if scope.players_slot().is_some() => Shape::EveryNumber { is_reversed: scope.is_reversed() },
        _ if scope.subject().is_ok_and(|subject| subject.players_leave()) => Shape::Leaving,
        _ if play.seatings.len() > 1 => Shape::ByMover,
        Goal::Alliances(alliances) if alliances.is_standard() => Shape::Standard,
        _ => Shape::Uniform,
    }
}
