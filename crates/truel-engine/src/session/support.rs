//! What a kind of game offers beyond its ruleset: faster solvers, other names for moves, and a shape to draw.

use super::problem::Setup;
use truel_check::certificate::Numbering;
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;
use truel_core::base::limits;
use truel_core::base::players::Player;
use truel_core::game::board::Way;
use truel_core::game::graph::{Graph, Look};
use truel_core::play::{Goal, Notation, Question, Turns};
use truel_solve::Oracle;
use truel_solve::search::{Engine, plain_search};

/// A position on a graph: the whole graph, and which of its vertices are still there.
pub struct GraphPosition {
    pub graph: Graph,
    pub present: Vec<bool>,
    pub look: Look,
}

/// Where on a graph a move is made.
#[derive(Clone, Copy)]
pub struct MoveLocation {
    /// The vertex that is taken, coloured or left.
    pub vertex: usize,
    /// The way that a domino falls.
    pub way: Way,
    /// The vertex that a stone moves onto.
    pub target: Option<usize>,
}

/// The Grundy value of a position, and the name of the method that gave it.
pub struct KnownGrundyValue {
    pub nimber: u32,
    pub method: &'static str,
}

/// What a kind of game adds to its ruleset `R`. The defaults serve a game of which only the rules are known.
pub trait GameSupport<R: Notation> {
    /// The fastest solver for the positions that follow from `start`.
    fn oracle<'a>(
        &'a self,
        rules: &'a R,
        _start: &R::Position,
        turns: Turns,
        goal: &'a Goal,
        engine: Engine<'a>,
    ) -> Result<Box<dyn Oracle<R::Position> + 'a>> {
        Ok(plain_search(rules, turns, goal.clone(), engine))
    }

    /// A solver for random players that is faster than listing every move, if there is one.
    fn chance_oracle<'a>(
        &self,
        _start: &R::Position,
        _setup: &Setup,
        _question: &'a Question,
        _budget: &'a Budget,
    ) -> Result<Option<Box<dyn Oracle<R::Position> + 'a>>> {
        Ok(None)
    }

    /// Whether adding up two-player values is likely to be quicker than the oracle.
    fn prefers_values(&self, _start: &R::Position) -> bool {
        false
    }

    /// The Grundy value of a position, if it is known without further work.
    fn grundy_value(&self, _position: &R::Position) -> Option<KnownGrundyValue> {
        None
    }

    /// Whether the ruleset lists every move. If not, it lists a best one.
    fn lists_every_move(&self) -> bool {
        true
    }

    /// The move that a name stands for, where that is not its name in the list of `moves`.
    fn other_move(
        &self,
        _position: &R::Position,
        _mover: Player,
        _moves: &[R::Move],
        _name: &str,
    ) -> Result<Option<R::Move>> {
        Ok(None)
    }

    /// The most moves to show in a line of play.
    fn longest_line(&self) -> usize {
        limits::LINE_MOVES.most as usize
    }

    /// The proved formula that the answers come from.
    fn formula(&self) -> Option<String> {
        None
    }

    /// For a game on heaps, their sizes in decimal.
    fn heaps(&self, _position: &R::Position) -> Vec<String> {
        Vec::new()
    }

    /// For a game on a graph, the position that `history`, all moves since the start, has led to.
    fn graph_position(&self, _position: &R::Position, _history: &[R::Move]) -> Option<GraphPosition> {
        None
    }

    /// For a game on a graph, where a move is made.
    fn location(&self, _choice: &R::Move) -> Option<MoveLocation> {
        None
    }

    /// The graph that the game is played on.
    fn graph(&self) -> Option<&Graph> {
        None
    }

    /// How a certificate writes the positions, if this kind of game has certificates.
    fn numbering<'a>(&self, _rules: &'a R) -> Option<&'a dyn Numbering<R::Position>> {
        None
    }
}
