//! The traits that a game on a graph implements.

use super::{Bits, Board, Narrow, Pieces, Wide};
use crate::error::Result;
use crate::fingerprint::Fingerprint;
use crate::graph::Graph;
use crate::players::Player;

/// A game on a graph, at every width of bit set.
pub(crate) trait GraphGame:
    Moves<Narrow<1>> + Moves<Narrow<2>> + Moves<Narrow<4>> + Moves<Narrow<8>> + Moves<Narrow<16>> + Moves<Wide>
{
    /// Checks that the graph fits the game, and sets out the pieces.
    fn pieces(&self, graph: &Graph, _players: usize) -> Result<Pieces> {
        Pieces::of_vertices(graph)
    }

    /// See [`Ruleset::stuck_stays_stuck`](crate::Ruleset::stuck_stays_stuck).
    fn stuck_stays_stuck(&self) -> bool;

    /// Whether a move colours a free vertex, where other games remove one.
    fn colours(&self) -> bool {
        false
    }

    /// The names of the ways in which a piece can be taken.
    fn ways(&self) -> &'static [&'static str] {
        &[""]
    }
}

/// The moves of a game on a graph.
///
/// Law: a move depends on, and changes, only the component of the piece taken, and isomorphic components
/// have isomorphic moves. That is what lets the search split positions and merge their parts.
pub(crate) trait Moves<S: Bits>: Sync {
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

    /// How good a move from the component `before` to `after` looks to the mover. It changes only the speed.
    fn promise(&self, _board: &Board<S>, before: &S, _piece: usize, after: &S, sides: &Sides<S>) -> i32 {
        let lost = before.minus(after);
        lost.count_common(&sides.theirs) as i32 - lost.count_common(&sides.ours) as i32
    }

    /// Takes out of a position the components for which the game has a coarser description, and gives
    /// what is left with the fingerprint of what was taken, so that more positions share a key.
    ///
    /// Law: positions that become equal have the same game tree, or if `only_last_move_counts`, the same
    /// choices about who moves last when players without a move are skipped.
    fn simplify(
        &self,
        _: &Board<S>,
        _alive: &S,
        _mover: Player,
        _only_last_move_counts: bool,
    ) -> Option<(S, Fingerprint)> {
        None
    }

    /// Whether the mover's side can force the last move, if that is quick to see.
    ///
    /// Law: the answer is right when players without a move are skipped.
    fn forces_last_move(&self, _board: &Board<S>, _alive: &S, _mover: Player, _sides: &Sides<S>) -> Option<bool> {
        None
    }
}

/// The players whom a mover counts as their own side, and the pieces that each side can take.
#[derive(Clone)]
pub(crate) struct Sides<S> {
    pub is_ours: Vec<bool>,
    pub members: usize,
    pub ours: S,
    pub theirs: S,
    /// The pieces that touch one of another kind on the same side.
    pub allied: S,
}

impl<S: Bits> Sides<S> {
    pub fn new(board: &Board<S>, is_ours: Vec<bool>) -> Self {
        let (mut ours, mut theirs) = (board.none(), board.none());
        for player in Player::all(board.players) {
            if is_ours[player.index()] { &mut ours } else { &mut theirs }.add(board.owned_by(player));
        }
        let touches_ally = |&piece: &usize| {
            let unlike = board.neighbours(piece).minus(board.alike(piece));
            unlike.meets(if ours.contains(piece) { &ours } else { &theirs })
        };
        let allied = S::of(board.pieces.len(), board.all.members().filter(touches_ally));
        Self { members: is_ours.iter().filter(|&&ours| ours).count(), is_ours, ours, theirs, allied }
    }
}
