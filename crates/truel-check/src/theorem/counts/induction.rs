//! The induction on the total of the heaps and the passes, for a formula in counts. Only this file makes [`CountedValues`].
//!
//! Two things are shown for every position of a region, and for every mover.
//!
//! 1. *No move does better.* The move is as unknown as the position, so every real move is covered. It shrinks its heap,
//!    it stays in the region, and the formula ranks its result no better than the position.
//! 2. *Some move reaches it.* One of the tactics is a legal move whose result has the position's rank. A tactic's heap is
//!    shown to exist by its count, and is then any heap that was counted. A pass may serve once some tactic is legal.
//!    If nothing does, an unknown move leads to a contradiction, so the mover is stuck, and the formula gives the value
//!    of a finished game.
//!
//! So the formula satisfies the recurrence on a set that play never leaves, and every play ends: it is the game value.
//! Both parts are universal statements about the unknown position. A branch without a real position can therefore only
//! add a case that has to be shown, and never supplies a move that a real position lacks.

use super::branch::{OnBranch, Stop, assume};
use super::form::Form;
use super::game::CountedGame;
use super::position::Extreme;
use super::ranks::{Ranks, as_constant};
use super::search::{Flaw, Search, Trial, require};
use super::view::{Change, View};
use crate::automata::undecided;
use crate::theorem::claim::Claim;
use crate::theorem::scope::Scope;
use std::sync::Arc;
use truel_core::base::budget::Budget;
use truel_core::base::error::{Error, Result, refuse};
use truel_core::base::players::Player;
use truel_core::base::setting::Setting;
use truel_core::lang::Expr;
use truel_core::play::{Goal, Reading};

const LEAVES_REGION: &str = "a move leads out of the positions that are covered";

/// A move that is worth trying in any position.
#[derive(Clone, Debug, PartialEq)]
pub struct Tactic {
    /// It moves any one of the heaps that this `count(CONDITION)` counts.
    pub heaps: Expr,
    /// Which of the game's moves it is.
    pub rule: usize,
    /// The rule's amounts. They can read the slots that [`CountedGame`] names.
    pub amounts: Vec<Expr>,
}

/// What is needed to prove the values of a game on any number of heaps.
#[derive(Clone, Debug, PartialEq)]
pub struct CountedGuess {
    /// A condition that no move breaks.
    pub covered: Expr,
    /// The game value there, for each goal of the question.
    pub values: Vec<Expr>,
    /// Wherever there is a move, one of these is a best one.
    pub tactics: Vec<Tactic>,
}

/// A guess that the induction has confirmed.
#[derive(Clone)]
pub struct CountedValues {
    scope: Scope,
    game: CountedGame,
    guess: CountedGuess,
}

impl Flaw {
    /// The error for a statement that was offered as proved.
    pub fn refusal(&self) -> Error {
        Error::input(format!("the induction on any number of heaps does not go through: {}", self.reason))
    }
}

impl CountedGame {
    /// The players who have to be tried as the mover.
    fn movers(&self, seats_differ: bool) -> Result<impl Iterator<Item = Player> + use<>> {
        if seats_differ && self.players_slot.is_some() {
            return Err(undecided("for every number of players, nothing may depend on who is to move"));
        }
        Ok(Player::representatives(self.turns.players, seats_differ))
    }

    fn resolved(&self, expr: &Expr, mover: Player) -> Expr {
        self.with_players(expr).for_mover(mover)
    }

    /// Whether it is proved that no move leads out of a region.
    pub fn keeps_to(&self, region: &Expr, budget: &Budget) -> Result<bool> {
        let region = &self.with_players(region);
        for mover in self.movers(self.rules.is_partizan())? {
            let stays = |trial: &mut Trial| {
                let change = trial.any_move()?;
                let mut options = [View::after(&change)].into_iter().chain(trial.after_pass());
                options.try_for_each(|option| require(trial.holds(region, option)?, LEAVES_REGION))
            };
            if (Search { game: self, mover, region, expressions: Vec::new(), budget }).flaw(stays)?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Refuses a condition that is shown to have no position, since a theorem about it would say nothing.
    pub fn refuse_empty(&self, condition: &Expr, budget: &Budget) -> Result<()> {
        for mover in self.movers(condition.names_mover())? {
            let region = &self.resolved(condition, mover);
            let search = Search { game: self, mover, region, expressions: Vec::new(), budget };
            if search.flaw(|_| Err(Stop::Fails("it has a position")))?.is_some() {
                return Ok(());
            }
        }
        refuse!([Setting::Where, ": no position meets this condition"])
    }
}

/// The recurrence for one goal and one mover. Its expressions have no `mover` or `players`.
struct Recurrence<'r> {
    game: &'r CountedGame,
    ranks: Ranks<'r>,
    covered: Expr,
    own_value: Expr,
    next_value: Expr,
    tactics: Vec<Tactic>,
}

impl Recurrence<'_> {
    fn own_rank(&self, trial: &mut Trial) -> OnBranch<Form> {
        let value = trial.number(&self.own_value, View::default())?;
        self.ranks.of_own(&value, trial)
    }

    fn rank_of(&self, option: View, trial: &mut Trial) -> OnBranch<Form> {
        require(trial.holds(&self.covered, option)?, LEAVES_REGION)?;
        let value = trial.number(&self.next_value, option)?;
        self.ranks.of_option(&value, trial)
    }

    fn no_move_does_better(&self, trial: &mut Trial) -> OnBranch<()> {
        let own = self.own_rank(trial)?;
        let change = trial.any_move()?;
        for option in [View::after(&change)].into_iter().chain(trial.after_pass()) {
            let reached = self.rank_of(option, trial)?;
            require(trial.arithmetic.branch.is_at_most(&own, &reached), "a move does better than the stated value")?;
        }
        Ok(())
    }

    fn some_move_reaches_it(&self, trial: &mut Trial) -> OnBranch<()> {
        const NOT_REACHED: &str = "no listed move reaches the stated value";
        let own = self.own_rank(trial)?;
        // An option that is no worse has exactly this rank, by the other half of the induction.
        let reaches = |option: View, trial: &mut Trial| {
            let reached = self.rank_of(option, trial)?;
            Ok(trial.arithmetic.branch.is_at_most(&reached, &own))
        };
        let mut can_move = false;
        for tactic in &self.tactics {
            let Some(change) = self.played(tactic, trial)? else { continue };
            can_move = true;
            if reaches(View::after(&change), trial)? {
                return Ok(());
            }
        }
        if can_move
            && let Some(after_pass) = trial.after_pass()
            && reaches(after_pass, trial)?
        {
            return Ok(());
        }
        let stuck = self.ranks.when_stuck(trial)?;
        require(trial.arithmetic.branch.is_equal(&own, &stuck), NOT_REACHED)?;
        trial.any_move()?;
        Err(Stop::Fails(NOT_REACHED))
    }

    /// The move that a tactic makes, if it has a heap and is legal.
    fn played(&self, tactic: &Tactic, trial: &mut Trial) -> OnBranch<Option<Change>> {
        let Expr::CountWhere(condition) = &tactic.heaps else { return Err(Stop::Fails("a tactic names no heaps")) };
        let candidates = trial.number(&tactic.heaps, View::default())?;
        if !trial.arithmetic.branch.is_positive(&candidates) {
            return Ok(None);
        }
        let heap = trial.position.any_heap(&mut trial.arithmetic)?;
        assume(trial.holds(condition, View { heap: Some(&heap), ..View::default() })?)?;
        let mut locals = vec![heap.clone()];
        if tactic.amounts.iter().any(|amount| amount.uses(&|slot| slot == self.game.second_slot())) {
            locals.push(trial.position.extreme(&mut trial.arithmetic, Extreme::SecondLargest)?);
        }
        let mut amounts = Vec::new();
        for amount in &tactic.amounts {
            let amount = trial.number(amount, View { locals: &locals, ..View::default() })?;
            let branch = &mut trial.arithmetic.branch;
            if !branch.is_positive(&amount) || !branch.is_at_most(&amount, &heap) {
                return Ok(None);
            }
            amounts.push(amount);
        }
        let moves = trial.moves;
        trial.change(&moves[tactic.rule], &heap, &amounts)
    }
}

impl CountedGuess {
    fn check_shape(&self, game: &CountedGame) -> Result<()> {
        let fits = |tactic: &Tactic| {
            // A count is of the position alone. It must not read the heap that the tactic moves.
            let counts = tactic.amounts.iter().flat_map(Expr::parts).filter(|part| matches!(part, Expr::CountWhere(_)));
            let is_local = counts.chain([&tactic.heaps]).any(|count| count.uses(&|slot| slot >= game.heap_slot()));
            !is_local && game.moves.get(tactic.rule).is_some_and(|rule| rule.amounts == tactic.amounts.len())
        };
        if self.values.len() != game.reading.goals().len() || !self.tactics.iter().all(fits) {
            refuse!("the values or the moves of the induction do not fit the game");
        }
        if self.covered.names_mover() {
            refuse!("which positions are covered cannot depend on the mover");
        }
        Ok(())
    }

    fn flaw(&self, game: &CountedGame, goal: &Goal, value: &Expr, budget: &Budget) -> Result<Option<Flaw>> {
        let in_tactics = self.tactics.iter().flat_map(|tactic| tactic.amounts.iter().chain([&tactic.heaps]));
        let names_mover = in_tactics.chain([value]).any(Expr::names_mover);
        for mover in game.movers(game.seats_differ(goal) || names_mover)? {
            let resolved = |tactic: &Tactic| Tactic {
                heaps: game.resolved(&tactic.heaps, mover),
                rule: tactic.rule,
                amounts: tactic.amounts.iter().map(|amount| game.resolved(amount, mover)).collect(),
            };
            let recurrence = Recurrence {
                game,
                ranks: Ranks::new(game, goal, mover)?,
                covered: game.with_players(&self.covered),
                own_value: game.resolved(value, mover),
                next_value: game.resolved(value, mover.next(game.turns.players)),
                tactics: self.tactics.iter().map(resolved).collect(),
            };
            let expressions = vec![&recurrence.own_value, &recurrence.next_value];
            let mut search = Search { game, mover, region: &recurrence.covered, expressions, budget };
            if let Some(flaw) = search.flaw(|trial| recurrence.no_move_does_better(trial))? {
                return Ok(Some(flaw));
            }
            for tactic in &recurrence.tactics {
                search.expressions.extend(tactic.amounts.iter().chain([&tactic.heaps]));
            }
            if let Some(flaw) = search.flaw(|trial| recurrence.some_move_reaches_it(trial))? {
                return Ok(Some(flaw));
            }
        }
        Ok(None)
    }
}

impl CountedValues {
    /// Runs the induction on a guess about the scope's game.
    pub fn attempt(scope: &Scope, guess: CountedGuess, budget: &Budget) -> Result<std::result::Result<Self, Flaw>> {
        let game = CountedGame::of(scope)?;
        guess.check_shape(&game)?;
        for (goal, value) in game.reading.goals().iter().zip(&guess.values) {
            if let Some(flaw) = guess.flaw(&game, goal, value, budget)? {
                return Ok(Err(flaw));
            }
        }
        Ok(Ok(Self { scope: scope.clone(), game, guess }))
    }

    pub fn game(&self) -> &CountedGame {
        &self.game
    }

    pub fn guess(&self) -> &CountedGuess {
        &self.guess
    }

    /// Whether a scope has the game, the players, the question and the variables that these values were proved for.
    fn are_about(&self, scope: &Scope) -> bool {
        let own = &self.scope;
        let has_same_game = Arc::ptr_eq(&own.hypotheses().game, &scope.hypotheses().game) && scope.has_any_heaps();
        let has_same_turns = own.turns().players == scope.turns().players && own.turns().ending == scope.turns().ending;
        let has_same_question = own.quantity() == scope.quantity() && own.variables() == scope.variables();
        has_same_game && has_same_turns && has_same_question
    }

    /// The value or the class of the position, from the formulas for the reading's sources.
    fn reading(&self, sources: &[Expr], trial: &mut Trial) -> OnBranch<Form> {
        let Reading::Forced { players, .. } = self.game.reading else {
            return trial.number(&sources[0], View::default());
        };
        for (distance, source) in sources.iter().enumerate() {
            let wins = trial.number(source, View::default())?;
            if as_constant(&wins, 2, trial.arithmetic.branch)? == 1 {
                return Ok(Form::number(distance));
            }
        }
        Ok(Form::number(players))
    }

    /// `None` proves that the values cover the whole scope, and that a claim is true on it.
    pub fn flaw_in(&self, scope: &Scope, claim: &Claim, budget: &Budget) -> Result<Option<Flaw>> {
        let game = &self.game;
        if !self.are_about(scope) {
            refuse!("this evidence does not fit the statement");
        }
        let said = self.guess.values.iter().chain([scope.condition(), &claim.when, &claim.formula]);
        let names_mover = said.into_iter().any(Expr::names_mover);
        let covered = game.with_players(&self.guess.covered);
        for mover in game.movers(names_mover)? {
            let source = |(goal, seat): (usize, Player)| game.resolved(&self.guess.values[goal], seat);
            let sources: Vec<Expr> = game.reading.sources(mover).into_iter().map(source).collect();
            let claim = claim.map(|expr| game.resolved(expr, mover));
            let is_true = |trial: &mut Trial| {
                require(trial.holds(&covered, View::default())?, "the values do not cover the whole statement")?;
                assume(trial.holds(&claim.when, View::default())?)?;
                let claimed = trial.number(&claim.formula, View::default())?;
                let mut expected = self.reading(&sources, trial)?;
                let branch = &mut trial.arithmetic.branch;
                if let Some(value) = claim.value {
                    expected = Form::number(u8::from(branch.is_equal(&expected, &Form::number(value))));
                }
                require(branch.is_equal(&claimed, &expected), "the statement differs from the proved values")
            };
            let region = &game.resolved(scope.condition(), mover);
            let expressions = sources.iter().chain([&covered, &claim.when, &claim.formula]).collect();
            if let Some(flaw) = (Search { game, mover, region, expressions, budget }).flaw(is_true)? {
                return Ok(Some(flaw));
            }
        }
        Ok(None)
    }

    /// Decides all the claims of a statement.
    pub(in crate::theorem) fn confirm(&self, scope: &Scope, claims: &[Claim], budget: &Budget) -> Result<()> {
        self.game.refuse_empty(scope.condition(), budget)?;
        for claim in claims {
            if let Some(flaw) = self.flaw_in(scope, claim, budget)? {
                return Err(flaw.refusal());
            }
        }
        Ok(())
    }
}
