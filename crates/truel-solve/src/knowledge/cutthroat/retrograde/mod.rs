//! Retrograde analysis of Cutthroat: all positions are solved backwards from the end, 64 to a word (compare Thompson's
//! endgame tables, 1986).
//!
//! Change the game so that vertices which a move would sweep away stay on the board, dead, and so that a player who is
//! stuck throws out one of their dead vertices. Nobody's real moves change. But now every turn removes one vertex of
//! its mover, so after a given number of turns each player has a known number left. The positions after that many
//! turns, a *layer*, are all the ways to choose those vertices. Their outcomes follow from the next layer's by the same
//! few operations on whole words, so the cost does not depend on the edges.

mod analysis;
mod kernel;
mod layers;
mod planes;
mod repertoire;
mod step;
mod tables;
mod words;

use crate::knowledge::hooks::Retrograde;
use analysis::Analysis;
use repertoire::{Share, Urgencies};
use truel_core::base::budget::Budget;
use truel_core::base::players::Player;
use truel_core::game::board::{Bits, Board};
use truel_core::play::{Goal, Outcome};

/// The repertoires that are tried in turn have these shares of a player's sets.
const REPERTOIRE_SHARES: [Share; 3] = [Share { percent: 10 }, Share { percent: 20 }, Share { percent: 40 }];
/// One player's repertoire saves too little to be worth a try.
const FEWEST_RESTRICTED: usize = 2;

/// The analysis of a whole position, if that is small enough for the method.
pub(super) fn whole<S: Bits>(board: &Board<S>, alive: &S, mover: Player, goal: &Goal) -> Option<Retrograde<S>> {
    let whole = Analysis::new(board, alive, mover, goal)?;
    Some(Retrograde {
        cost: whole.cost(),
        bytes: whole.bytes(),
        solve: Box::new(move |budget| whole.solve(budget).map(Some)),
    })
}

/// The analyses with repertoires, the cheapest first. `ranks` is to say for each piece how many others its owner would
/// like to take before it.
pub(super) fn by_repertoires<S: Bits>(
    board: &Board<S>,
    alive: &S,
    mover: Player,
    goal: &Goal,
    ranks: impl FnOnce() -> Vec<usize>,
) -> Vec<Retrograde<S>> {
    let Some(whole) = Analysis::new(board, alive, mover, goal) else { return Vec::new() };
    // On sparse graphs, repertoires were measured to lose as much time where they fail as they gain where they win.
    if !whole.has_two_sides() || whole.layers.is_sparse() {
        return Vec::new();
    }
    let ranks = ranks();
    let urgencies = Urgencies::new(whole.layers.pieces.iter().map(|&piece| ranks[piece]));
    REPERTOIRE_SHARES.into_iter().filter_map(|share| with_repertoires(&whole, &urgencies, share)).collect()
}

/// The analysis in which the likely winner of two sides keeps to its repertoires, unless both sides are too small.
///
/// The likely winner is the one who wins when everybody keeps to a repertoire, which is quick to find.
fn with_repertoires<S: Bits>(whole: &Analysis, urgencies: &Urgencies, share: Share) -> Option<Retrograde<S>> {
    let restrict = |is_restricted: &dyn Fn(Player) -> bool| Analysis {
        layers: whole.layers.restricted(is_restricted, urgencies, share),
        ..whole.clone()
    };
    let handicap = |side: Outcome| {
        let is_member = |player: Player| whole.goal.choice(player, 0) == side;
        let members = whole.layers.seats.iter().filter(|seat| is_member(seat.player)).count();
        (members >= FEWEST_RESTRICTED).then(|| restrict(&is_member))
    };
    let trial = restrict(&|_| true);
    let handicapped = [0, 1].map(handicap);
    let cost = trial.cost() + handicapped.iter().flatten().map(Analysis::cost).max()?;
    let bytes = handicapped.iter().flatten().map(Analysis::bytes).max()?;
    let solve = move |budget: &Budget| {
        let side = trial.solve::<S>(budget)?.last().expect("the root comes last").outcome;
        let Some(analysis) = &handicapped[usize::from(side)] else { return Ok(None) };
        let mut solved = analysis.solve(budget)?;
        let side_wins = solved.last().is_some_and(|root| root.outcome == side);
        solved.retain(|position| position.outcome == side);
        Ok(side_wins.then_some(solved))
    };
    Some(Retrograde { cost, bytes, solve: Box::new(solve) })
}
