//! The hooks through which a game helps the search, each with its law.
//!
//! Most of them are about who makes the last move when players without a move are skipped. That decides the game under
//! elimination if a stuck player stays stuck, and the search calls them only then.

use super::sides::Sides;
use smallvec::SmallVec;
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;
use truel_core::base::fingerprint::Fingerprint;
use truel_core::base::players::Player;
use truel_core::game::board::{Bits, Board};
use truel_core::play::{Goal, Outcome};

/// The cost of a bound is given in this many parts of the cost of a node.
pub const HUNDREDTHS_OF_NODE: i64 = 100;

pub trait Knowledge<S: Bits>: Send + Sync {
    /// Appends the moves that take one of the mover's pieces `own`. `alive` is any set of whole components.
    ///
    /// Law: they are the moves of the rules. If the mover may prune, a move can be left out when one that is listed is
    /// at least as good.
    fn choices(&self, board: &Board<S>, alive: &S, own: S, mover: &Mover<S>, out: &mut Vec<Choice<S>>);

    /// Takes out of a position the components for which the game has a coarser description, so that more positions
    /// share a key.
    ///
    /// Law: positions that become equal have the same game tree. If `only_last_move_counts`, it is enough that they
    /// give the players the same choices about who moves last.
    fn simplify(
        &self,
        _board: &Board<S>,
        _alive: &S,
        _mover: Player,
        _only_last_move_counts: bool,
    ) -> Option<Simplified<S>> {
        None
    }

    /// Does as [`simplify`](Self::simplify) does, for two players who share no piece. It is quick enough for any
    /// search.
    ///
    /// Law: positions that become equal have the same two-player value.
    fn count_spare_moves(&self, _board: &Board<S>, _alive: &S) -> Option<Simplified<S>> {
        None
    }

    /// Whether the mover's side can force the last move, if that is quick to see.
    ///
    /// Law: an answer is right.
    fn forces_last_move(&self, _board: &Board<S>, _alive: &S, _mover: Player, _sides: &Sides<S>) -> Option<bool> {
        None
    }

    /// About what [`forces_last_move`](Self::forces_last_move) costs on this board, in hundredths of a node. It is not
    /// called if this is `None`.
    fn bound_cost(&self, _board: &Board<S>) -> Option<u32> {
        None
    }

    /// Two integers between which the two-player value lies, with the first player as Left. It is called only where
    /// [`bound_cost`](Self::bound_cost) allows, and `alive` is any set of whole components.
    ///
    /// Law: the value is at least the first and at most the second.
    fn value_bounds(&self, _board: &Board<S>, _alive: &S) -> Option<[i64; 2]> {
        None
    }

    /// For each player in turn, bounds on the number of moves that they make from here on. It is asked only under
    /// alliances.
    ///
    /// Law: the bounds are right when players without a move are skipped.
    fn move_counts(&self, _board: &Board<S>, _alive: &S, _mover: Player) -> Option<MoveCounts> {
        None
    }

    /// A player who can force the last move against all the others, if that is quick to see.
    ///
    /// Law: an answer is right.
    fn lone_last_mover(&self, _board: &Board<S>, _alive: &S, _mover: Player) -> Option<Player> {
        None
    }

    /// About what [`lone_last_mover`](Self::lone_last_mover) costs, in hundredths of a node. It is not called if this
    /// is `None`.
    fn lone_bound_cost(&self) -> Option<u32> {
        None
    }

    /// The game's retrograde analysis of the whole position.
    ///
    /// Law: it decides the position, and its outcomes are right when the last mover wins.
    fn retrograde(&self, _board: &Board<S>, _alive: &S, _mover: Player, _goal: &Goal) -> Option<Retrograde<S>> {
        None
    }

    /// Smaller analyses, the cheapest first, which look at only some of the positions and may decide nothing.
    ///
    /// Law: the outcomes that they give are right when the last mover wins.
    fn partial_retrogrades(&self, _board: &Board<S>, _alive: &S, _mover: Player, _goal: &Goal) -> Vec<Retrograde<S>> {
        Vec::new()
    }

    /// Ways for a side to force the last move that leave only small positions to search. A plan's `side` is true if it
    /// is the mover's. Each `round` may ask for about four times the work of the one before, and `None` says that no
    /// later round will find any plan.
    fn plans<'a>(
        &'a self,
        _board: &'a Board<S>,
        _alive: &S,
        _mover: Player,
        _sides: &'a Sides<S>,
        _round: u32,
    ) -> Option<Plans<'a, S, bool>> {
        None
    }
}

/// The player whose moves are wanted.
pub struct Mover<'a, S> {
    pub player: Player,
    pub sides: &'a Sides<S>,
    /// In how many ways a piece can be taken.
    pub ways: usize,
    /// Whether the players form two sides for the whole game. If not, `sides` says whose win the mover would accept.
    pub has_fixed_side: bool,
    /// Whether there are two players, who share no piece and each want the last move.
    pub may_prune: bool,
    /// Whether a board without cycles may be treated as a special case.
    pub may_use_forest: bool,
}

impl<'a, S> Mover<'a, S> {
    /// A player with a fixed side and one way to take a piece, whose moves are listed without short cuts.
    pub fn plain(player: Player, sides: &'a Sides<S>) -> Self {
        Self { player, sides, ways: 1, has_fixed_side: true, may_prune: false, may_use_forest: false }
    }
}

/// A move.
pub struct Choice<S> {
    /// What is left after it.
    pub rest: S,
    /// The piece that it takes.
    pub piece: u16,
    /// Moves of greater promise are tried first.
    pub promise: i32,
}

/// Bounds on how many more moves one player makes.
#[derive(Clone, Copy)]
pub struct MoveCount {
    /// They can make sure of this many, whatever the others do.
    pub sure: usize,
    /// They cannot make more than this many.
    pub most: usize,
}

/// The bounds of all players, the first player's first.
pub type MoveCounts = SmallVec<[MoveCount; 8]>;

/// A position with some components replaced by a description of them.
pub struct Simplified<S> {
    /// The other components.
    pub rest: S,
    /// The fingerprint of the description.
    pub removed: Fingerprint,
}

/// A position whose outcome has been worked out.
pub struct Solved<P> {
    pub node: P,
    pub mover: Player,
    pub outcome: Outcome,
}

/// A way to solve a position backwards from the end of play, at a cost that is known beforehand.
pub struct Retrograde<P> {
    /// The time that it takes, in nodes of the search.
    pub cost: u64,
    /// The memory that it takes.
    pub bytes: usize,
    pub solve: Box<RunRetrograde<P>>,
}

/// Gives some positions that soon follow the one being solved, and last of all that position itself. Gives `None`
/// if it leaves that position undecided.
type RunRetrograde<P> = dyn FnOnce(&Budget) -> Result<Option<Vec<Solved<P>>>>;

/// Plans, the likeliest first. Each is worked out only when it is asked for.
pub type Plans<'a, P, Side> = Box<dyn Iterator<Item = Plan<'a, P, Side>> + 'a>;

/// A way for one side to play until few pieces are left. Each position in it comes with its mover.
///
/// Law: if the side wins all of `endgames`, it wins the position that the plan is for, and all of `opening`.
pub struct Plan<'a, P, Side> {
    /// Whose plan it is.
    pub side: Side,
    /// The positions that the plan passes through before the other side has moved.
    pub opening: Vec<(P, Player)>,
    /// The positions in which the plan may stop.
    pub endgames: Box<dyn Iterator<Item = (P, Player)> + 'a>,
}
