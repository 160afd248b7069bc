//! The traits that a game on a graph implements.

use super::layout::Board;
use super::pieces::Pieces;
use super::sets::{Bits, Narrow, Wide};
use crate::base::error::Result;
use crate::base::players::Player;
use crate::game::graph::{Graph, Look};

/// A way in which a piece can be taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    /// The game has no other.
    Only,
    Left,
    Right,
}

impl Way {
    /// The word that tells this way from the others.
    pub fn direction(self) -> Option<&'static str> {
        match self {
            Self::Only => None,
            Self::Left => Some("left"),
            Self::Right => Some("right"),
        }
    }

    /// The name of the move that takes a vertex in this way.
    pub fn move_name(self, vertex: &str) -> String {
        match self.direction() {
            Some(direction) => format!("{vertex} {direction}"),
            None => vertex.into(),
        }
    }
}

/// A game on a graph, at every width of bit set.
pub trait GraphGame:
    std::any::Any
    + Moves<Narrow<1>>
    + Moves<Narrow<2>>
    + Moves<Narrow<4>>
    + Moves<Narrow<8>>
    + Moves<Narrow<16>>
    + Moves<Wide>
{
    /// What a move is, in sentences that define it for a paper.
    fn move_in_words(&self) -> &'static str;

    /// Checks that the graph fits the game, and sets out the pieces.
    fn pieces(&self, graph: &Graph, _players: usize) -> Result<Pieces> {
        Pieces::of_vertices(graph)
    }

    /// See [`Ruleset::stuck_stays_stuck`](crate::play::Ruleset::stuck_stays_stuck).
    fn stuck_stays_stuck(&self) -> bool;

    /// Whether three twins play like any greater number. Theorems about families rest on this, so a game that says so
    /// gives the proof beside it.
    ///
    /// *Twins* are vertices with one label that are leaves of one parent, or members of one clique. Consider what is left
    /// in play of a graph whose components are trees and cliques, with a class of at least three twins.
    ///
    /// Law: if true, the pieces are the vertices in order. The opening and each move take none, one or all of the class.
    /// And if the class had any other size from three on, then each player would have the same moves, where a move is
    /// known by which of those three things it does and by the other vertices that it takes.
    fn counts_twins(&self) -> bool {
        false
    }

    /// Whether a graph must have labels. If not, one with no label at all is read as one of free vertices.
    fn needs_labels(&self) -> bool {
        true
    }

    /// Whether a move colours a free vertex, where other games remove one.
    fn colours(&self) -> bool {
        false
    }

    /// How its positions are drawn.
    fn look(&self) -> Look {
        Look::Discs
    }

    /// The ways in which a piece can be taken.
    fn ways(&self) -> &'static [Way] {
        &[Way::Only]
    }
}

impl dyn GraphGame {
    /// What is left after each of the mover's moves.
    pub(crate) fn options(&self, board: &Board<Wide>, alive: &Wide, mover: Player) -> Vec<Wide> {
        let rules: &dyn Moves<Wide> = self;
        let playable = rules.playable(board, alive, alive.and(board.owned_by(mover)));
        let mut options = Vec::new();
        for piece in playable.members() {
            options.extend((0..self.ways().len()).map(|way| rules.take(board, alive, piece, way)));
        }
        options
    }
}

/// The moves of a game on a graph.
///
/// Law: a move depends on, and changes, only the component of the piece taken, and isomorphic components
/// have isomorphic moves. That is what lets the search split positions and merge their parts.
pub trait Moves<S: Bits>: Sync {
    /// What is left of `alive` when `piece` is taken in the given way.
    fn take(&self, board: &Board<S>, alive: &S, piece: usize, way: usize) -> S;

    /// The pieces in play at the start.
    fn opening(&self, board: &Board<S>) -> S {
        board.all.clone()
    }

    /// Those of a player's `own` pieces, all alive, that can be taken now.
    fn playable(&self, _board: &Board<S>, _alive: &S, own: S) -> S {
        own
    }
}
