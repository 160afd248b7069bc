//! Where two games have different values, decided for all positions.

use super::arena::{Arena, Extent};
use super::claim::Judge;
use super::scope::Scope;
use super::subject::Position;
use super::values::ProvedValues;
use crate::automata::undecided;
use dashu_int::UBig;
use std::sync::Arc;
use truel_core::base::budget::Budget;
use truel_core::base::error::{Result, refuse};
use truel_core::base::players::Player;

/// The positions at which two scopes give different values, or which only one of them has.
pub struct Differences {
    first: Option<Position>,
    count: Option<UBig>,
}

impl Differences {
    /// No difference, if two games on heaps have the same positions, moves, ending and question.
    pub fn by_rules(scopes: [&Scope; 2], arenas: [&Arena; 2]) -> Result<Option<Self>> {
        let [ours, theirs] = scopes;
        for (scope, arena) in scopes.into_iter().zip(arenas) {
            assert!(Arc::ptr_eq(scope.subject()?, arena.subject()) && *arena.extent() == Extent::ALL);
        }
        let is_on_heaps = ours.family().is_none() && theirs.family().is_none();
        let is_same_question = ask_alike(scopes) && ours.turns().ending == theirs.turns().ending;
        let logic = arenas[0].logic();
        if !is_on_heaps || !is_same_question || logic.numeration != arenas[1].logic().numeration {
            return Ok(None);
        }
        if arenas[0].positions() != arenas[1].positions() {
            return Ok(None);
        }
        let is_partizan = arenas.iter().any(|arena| arena.subject().rules.is_partizan());
        for mover in Player::representatives(ours.turns().players, is_partizan) {
            let pairs = |arena: &Arena| arena.moves(mover).pairs_from(arena.positions(), ours.variables().len(), logic);
            if pairs(arenas[0])? != pairs(arenas[1])? {
                return Ok(None);
            }
        }
        Ok(Some(Self { first: None, count: Some(UBig::ZERO) }))
    }

    /// Compares values that are proved at all positions, with `first` to move.
    pub fn by_values(scopes: [&Scope; 2], values: [&ProvedValues; 2], first: Player, budget: &Budget) -> Result<Self> {
        if !ask_alike(scopes) {
            refuse!("two games are compared only on as many variables, for the same players and question");
        }
        let [ours, theirs] = values.map(ProvedValues::numeration);
        if ours != theirs {
            return Err(undecided(format!("one game needs {ours} and the other {theirs}")));
        }
        if values.iter().any(|own| *own.extent() != Extent::ALL) {
            return Err(undecided("the values are not known at all positions"));
        }
        let logic = values[0].logic(budget);
        let axes = scopes[0].variables().len();
        let ours = Judge::new(scopes[0], values[0], &logic)?;
        let theirs = Judge::new(scopes[1], values[1], &logic)?;
        let places = logic.differences(ours.in_scope(first), theirs.in_scope(first))?;
        let places = logic.widened(&places, logic.tracks(0..axes))?;
        Ok(Self { first: logic.least(&places, 0..0, axes)?, count: logic.count(&places)? })
    }

    /// The lexicographically least, if there is one.
    pub fn first(&self) -> Option<&Position> {
        self.first.as_ref()
    }

    /// `None` if there are infinitely many.
    pub fn count(&self) -> Option<&UBig> {
        self.count.as_ref()
    }
}

/// Whether a position and a value mean the same in both scopes. The variables' names and the endings belong to the games.
fn ask_alike([ours, theirs]: [&Scope; 2]) -> bool {
    let has_same_variables = ours.heaps() == theirs.heaps() && ours.variables().len() == theirs.variables().len();
    has_same_variables && ours.turns().players == theirs.turns().players && ours.quantity() == theirs.quantity()
}
