//! The canonical forms of positions.
//!
//! A position is split into independent parts. The form of each part is worked out once, from the forms of its options,
//! and the position's form is their sum.

use crate::oracle::Oracle;
use crate::values::{Form, Forms};
use foldhash::HashMap;
use truel_core::base::budget::{Budget, Ticker};
use truel_core::base::error::Result;
use truel_core::base::fingerprint::Fingerprint;
use truel_core::base::players::Player;
use truel_core::play::{Goal, Ruleset, State, Value};

const PLAYERS: usize = 2;
/// About the memory that one remembered part, or one option that is waiting, takes.
const POSITION_BYTES: usize = 256;
// The work of looking a part up and of making a move, in the ticker's steps.
const STEPS_PER_LOOK_UP: usize = 4;
const STEPS_PER_MOVE: usize = 16;

/// A position as the list of its independent parts.
type Parts<P> = Vec<P>;

/// A part whose options are being valued. The stack is explicit, so that a deep game cannot overflow the thread's.
struct Frame<P> {
    part: P,
    key: Fingerprint,
    left_options: Vec<Parts<P>>,
    /// This is empty in an impartial game, where Right has Left's options.
    right_options: Vec<Parts<P>>,
    /// The parts of options that may still lack a form.
    waiting: Vec<P>,
}

impl<P> Frame<P> {
    /// How many positions it holds.
    fn positions(&self) -> usize {
        1 + self.left_options.len() + self.right_options.len()
    }
}

/// Works out the canonical forms of one game's positions, with the first player as Left.
pub struct Valuer<'a, R: Ruleset> {
    rules: &'a R,
    pub forms: Forms<'a>,
    of_parts: HashMap<R::Position, Form>,
    /// The same forms by the ruleset's keys, so that symmetric parts share the work.
    of_keys: HashMap<Fingerprint, Form>,
    budget: &'a Budget,
    ticker: Ticker<'a>,
}

impl<'a, R: Ruleset> Valuer<'a, R> {
    pub fn new(rules: &'a R, budget: &'a Budget) -> Self {
        Self {
            rules,
            forms: Forms::new(budget),
            of_parts: HashMap::default(),
            of_keys: HashMap::default(),
            budget,
            ticker: Ticker::new(budget),
        }
    }

    /// The canonical form of a position.
    pub fn form(&mut self, position: &R::Position) -> Result<Form> {
        let parts = self.parts(position.clone());
        for part in parts.iter().rev() {
            self.value_part(part.clone())?;
        }
        self.sum(&parts)
    }

    fn parts(&self, position: R::Position) -> Parts<R::Position> {
        self.rules.split(&position).unwrap_or_else(|| vec![position])
    }

    /// The sum of parts whose forms are known.
    fn sum(&mut self, parts: &[R::Position]) -> Result<Form> {
        parts.iter().try_fold(Forms::ZERO, |sum, part| self.forms.sum(sum, self.of_parts[part]))
    }

    /// Works out the form of a part, and of every part that can follow from it.
    fn value_part(&mut self, part: R::Position) -> Result<()> {
        let mut stack = Vec::from_iter(self.open(part)?);
        let mut positions_held: usize = stack.iter().map(Frame::positions).sum();
        while let Some(frame) = stack.last_mut() {
            let positions = self.of_parts.len() + positions_held;
            self.budget.afford(self.forms.bytes() + POSITION_BYTES * positions, "the values of the positions")?;
            if let Some(part) = frame.waiting.pop() {
                if let Some(opened) = self.open(part)? {
                    positions_held += opened.positions();
                    stack.push(opened);
                }
            } else if let Some(finished) = stack.pop() {
                positions_held -= finished.positions();
                self.close(finished)?;
            }
        }
        Ok(())
    }

    /// Lists the options of a part. Gives `None` if its form is known, or that of a part with the same key.
    fn open(&mut self, part: R::Position) -> Result<Option<Frame<R::Position>>> {
        self.ticker.tick(STEPS_PER_LOOK_UP)?;
        if self.of_parts.contains_key(&part) {
            return Ok(None);
        }
        let is_impartial = self.rules.is_impartial();
        // A key speaks only for one mover, so a partizan part needs both.
        let movers = Player::representatives(PLAYERS, !is_impartial);
        let key = Fingerprint::of(&Vec::from_iter(movers.map(|mover| self.rules.key(&part, mover, PLAYERS))));
        if let Some(&form) = self.of_keys.get(&key) {
            self.of_parts.insert(part, form);
            return Ok(None);
        }
        self.budget.count_nodes(1);
        let left_options = self.options(&part, Player::at(0))?;
        let right_options = if is_impartial { Vec::new() } else { self.options(&part, Player::at(1))? };
        let all_parts = left_options.iter().chain(&right_options).flatten();
        let waiting = all_parts.filter(|part| !self.of_parts.contains_key(part)).cloned().collect();
        Ok(Some(Frame { part, key, left_options, right_options, waiting }))
    }

    fn options(&mut self, part: &R::Position, mover: Player) -> Result<Vec<Parts<R::Position>>> {
        let mut options = Vec::new();
        for choice in self.rules.moves(part, mover)? {
            self.ticker.tick(STEPS_PER_MOVE)?;
            options.push(self.parts(self.rules.play(part, mover, &choice)));
        }
        Ok(options)
    }

    /// Works out and remembers the form of a part, once the parts of all its options have theirs.
    fn close(&mut self, frame: Frame<R::Position>) -> Result<()> {
        let left = self.sums(&frame.left_options)?;
        let right = if self.rules.is_impartial() { left.clone() } else { self.sums(&frame.right_options)? };
        let form = self.forms.of_options([left, right])?;
        self.of_keys.insert(frame.key, form);
        self.of_parts.insert(frame.part, form);
        Ok(())
    }

    fn sums(&mut self, options: &[Parts<R::Position>]) -> Result<Vec<Form>> {
        options.iter().map(|parts| self.sum(parts)).collect()
    }
}

/// Decides two-player normal play by the sign of the value, for a goal in which each player prefers to win.
pub struct BySign<'a, R: Ruleset>(pub Valuer<'a, R>, pub &'a Goal);

impl<R: Ruleset> Oracle<R::Position> for BySign<'_, R> {
    fn value(&mut self, state: &State<R::Position>) -> Result<Value> {
        let Self(valuer, goal) = self;
        let mover_loses = if state.left.is_empty() {
            // Left loses moving first exactly if the game is at most 0, and Right exactly if it is at least 0.
            let form = valuer.form(&state.position)?;
            if state.mover == Player::at(0) {
                valuer.forms.is_at_most(form, Forms::ZERO)?
            } else {
                valuer.forms.is_at_most(Forms::ZERO, form)?
            }
        } else {
            // Whoever remains after an elimination has won.
            state.left.contains(state.mover)
        };
        let winner = if mover_loses { state.mover.next(PLAYERS) } else { state.mover };
        Ok(Value::Sure(goal.outcome(winner)))
    }

    fn method(&self) -> &'static str {
        "values"
    }
}
