//! What the search needs to know of a game.

use super::winners::{MOST_PLAYERS, Winners};
use crate::knowledge::{Plans, Retrograde};
use truel_core::base::error::Result;
use truel_core::base::fingerprint::Fingerprint;
use truel_core::base::players::Player;
use truel_core::play::{Goal, Outcome};

/// One thread's view of a game, in the form that is quickest to search. The methods with a default are optional.
pub(super) trait Arena: Send {
    /// The ruleset's positions.
    type Position;
    /// The same positions, as the search holds them.
    type Node: Clone + Send;

    /// Makes another view of the same game, for another thread.
    fn fork(&self) -> Self;

    /// Converts a position. The node means something only to this view.
    fn node(&mut self, position: &Self::Position) -> Result<Self::Node>;

    /// Is told of the root before each search.
    fn begin(&mut self, _root: &Self::Node) {}

    /// Law: with the same mover, nodes that have equal keys have the same outcome, in whichever view they were made.
    fn key(&mut self, node: &Self::Node, mover: Player) -> Fingerprint;

    /// Appends the mover's options, each with its key.
    ///
    /// Law: an option is left out only if another has the same game tree, or is sure to be no worse for the mover.
    fn expand(&mut self, parent: &Child<Self::Node>, turn: ToMove, out: &mut Vec<Child<Self::Node>>) -> Result<()>;

    /// Is told of a move to this option that was searched and caused a cutoff. It may change the promise of later moves.
    fn record_cutoff(&mut self, _mover: Player, _option: &Self::Node) {}

    /// The memory that one node takes.
    fn node_bytes(&self, node: &Self::Node) -> usize;

    /// Law: if true, the player has no move, now or later.
    fn surely_stuck(&self, _node: &Self::Node, _player: Player) -> bool {
        false
    }

    /// What to add to an option's key so that more positions share it. This may be too slow to work out for every
    /// option, so it is asked only of those that are about to be searched.
    ///
    /// Law: with the same mover, options whose keys become equal have the same outcome.
    fn key_change(&mut self, _option: &Child<Self::Node>) -> Fingerprint {
        Fingerprint::default()
    }

    /// The outcome, if the game can tell it without a search. A search would take about `at_stake` nodes.
    fn static_outcome(&mut self, _option: &Child<Self::Node>, _at_stake: u64) -> Option<Outcome> {
        None
    }

    /// What each player can force, if the game can tell without a search. It is asked only in a search for sets.
    ///
    /// Law: if somebody has a move, each player can make sure that the winner is in their set.
    fn attainable(&self, _node: &Self::Node, _mover: Player) -> Option<Attainable> {
        None
    }

    /// The game's own retrograde analysis of a node, ready to be run.
    fn retrograde(&self, _node: &Self::Node, _mover: Player, _goal: &Goal) -> Option<Retrograde<Self::Node>> {
        None
    }

    /// Smaller analyses that may decide nothing, the cheapest first. They are asked for only where there is a whole one.
    fn partial_retrogrades(&self, _node: &Self::Node, _mover: Player, _goal: &Goal) -> Vec<Retrograde<Self::Node>> {
        Vec::new()
    }

    /// The game's plans for one round of trying, or `None` if no round has any.
    fn plans(&self, _node: &Self::Node, _mover: Player, _round: u32) -> Option<Plans<'_, Self::Node, Outcome>> {
        None
    }
}

/// A set of winners for each player.
pub(super) type Attainable = [Winners; MOST_PLAYERS];

/// Whose options are wanted.
#[derive(Clone, Copy)]
pub(super) struct ToMove {
    pub mover: Player,
    /// The next player who has not been eliminated.
    pub next: Player,
    /// How many of the mover's first choices would end their search. It guides the order of the moves.
    pub acceptable: usize,
}

/// An option, or the root.
#[derive(Clone)]
pub(super) struct Child<N> {
    pub node: N,
    /// The arena's key for the node. The table's key adds the seat and the eliminated players to it.
    pub key: Fingerprint,
    /// Options of greater promise are tried first.
    pub promise: i32,
    /// The slot of the history heuristic for the piece that the move takes, in a game that has pieces.
    pub piece: u8,
    /// Who can win it, as far as is known. It is used only where the search asks about sets of winners.
    pub possible: Winners,
    /// The first player who might have a move in it.
    pub seat: Player,
}

impl<N> Child<N> {
    /// An option as an arena lists it. The worker sets `possible` and `seat` before it uses them.
    #[inline]
    pub fn new(node: N, key: Fingerprint, promise: i32, piece: u8) -> Self {
        Self { node, key, promise, piece, possible: Winners::NONE, seat: Player::at(0) }
    }
}
