//! Which of Cutthroat's moves to try first. It changes only the speed.
//!
//! A good order finds a winning move early, and finds the same one in similar positions, so that lines meet again.
//! The weights minimise the mean logarithm of the nodes searched on random graphs, trees, grids and stars. They
//! were found by stochastic search, on other and smaller positions than the benchmarks use. The one for drift was
//! chosen on some thirty grids, of which the benchmarks' 5×6 was one.

use super::Contacts;
use crate::base::players::{Player, PlayerSet};
use crate::game::board::{Bits, Board, Pieces};
use crate::solve::knowledge::Mover;

struct Weights {
    /// By the vertex's neighbours: 6 for each rival up to three, 2 for each ally up to two, 1 for any of its label.
    standing: [i32; 24],
    /// For each of the counts in [`Judge::weigh`].
    effects: [i32; 16],
    /// For each two rivals, allies and vertices of its label that it touched at the start.
    degrees: [i32; 3],
    /// For taking the last vertex rather than the first.
    lateness: i32,
    /// What is added to that on a lattice whose labels follow the order of play, which is best swept backwards.
    drift: i32,
    /// The greater it is, the less the search's history of successes counts.
    scale: i32,
}

#[rustfmt::skip]
const TWO_PLAYERS: Weights = Weights {
    standing: [44, -58, 0, 0, 0, 0, 19, -22, 0, 0, 0, 0, 9, -30, 0, 0, 0, 0, 20, -38, 0, 0, 0, 0],
    effects: [2, 60, 5, 9, 0, -5, 0, 0, 0, 0, -48, -4, -4, -12, 21, 0],
    degrees: [129, 0, -59], lateness: -60, drift: 0, scale: 7,
};
#[rustfmt::skip]
const EVEN_TEAMS: Weights = Weights {
    standing: [-19, 13, 15, 5, -17, 73, 11, -8, 9, -29, -37, 24, 7, -24, 8, -50, -5, -64, -5, -27, -2, -56, -2, 41],
    effects: [19, 297, 45, 7, -28, -10, -169, -16, -28, 30, -59, -98, 31, -18, 73, 25],
    degrees: [219, -54, -20], lateness: 88, drift: 300, scale: 128,
};
#[rustfmt::skip]
const MAJORITY: Weights = Weights {
    standing: [25, 18, 29, -3, -60, 60, 109, 4, -4, 34, -2, 25, 69, -20, -48, -31, -27, 13, 10, -16, -71, -112, -86, -65],
    effects: [43, 360, 96, 73, 33, 0, -56, -51, -67, -80, -17, 32, -39, -50, 32, 0],
    degrees: [176, 69, -52], lateness: 160, drift: 0, scale: 128,
};
#[rustfmt::skip]
const MINORITY: Weights = Weights {
    standing: [69, 15, 34, -92, -6, 46, -155, -42, 45, -107, 46, -119, 100, 2, -4, -6, 20, -51, -29, 0, -25, -88, 140, -94],
    effects: [-63, 166, 55, -162, 22, -2, -90, -48, 58, -65, -57, -70, 46, 10, 10, 102],
    degrees: [78, -31, -74], lateness: -180, drift: 0, scale: 128,
};

pub(super) struct Judge<'a, S> {
    board: &'a Board<'a, S>,
    alive: &'a S,
    contacts: &'a Contacts<S>,
    ours: &'a S,
    next_players: &'a S,
    weights: &'static Weights,
    /// The weight of lateness for 256 vertices.
    lateness: i32,
}

impl<'a, S: Bits> Judge<'a, S> {
    #[inline]
    pub fn new(board: &'a Board<S>, alive: &'a S, contacts: &'a Contacts<S>, mover: &Mover<'a, S>, drift: i32) -> Self {
        let weights = match (mover.sides.members, board.players - mover.sides.members) {
            (1, 1) => &TWO_PLAYERS,
            (ours, theirs) if ours >= 2 * theirs => &MAJORITY,
            (ours, theirs) if theirs >= 2 * ours => &MINORITY,
            _ => &EVEN_TEAMS,
        };
        let next_players = board.owned_by(mover.player.next(board.players));
        let lateness = (weights.lateness * 256 + weights.drift * drift) / board.pieces.len().max(1) as i32;
        Self { board, alive, contacts, ours: &mover.sides.ours, next_players, weights, lateness }
    }

    #[inline(always)]
    pub fn promise(&self, vertex: usize, rest: &S) -> i32 {
        // Spelt out, so that the compiler drops all that two players have no use for.
        if self.board.players == 2 {
            self.weigh(vertex, rest, &TWO_PLAYERS)
        } else {
            self.weigh(vertex, rest, self.weights)
        }
    }

    #[inline(always)]
    fn weigh(&self, vertex: usize, rest: &S, weights: &Weights) -> i32 {
        let Self { board, alive, contacts, ours, next_players, .. } = *self;
        let (alike, unlike, gone) = (board.alike(vertex), board.unlike(vertex), alive.minus(rest));
        let at_start = [unlike.minus(ours), unlike.and(ours), board.neighbours(vertex).and(alike)];
        let [rivals, allies, fellows] = [0, 1, 2].map(|sort| at_start[sort].and(alive));
        let effects = [
            rivals.count(),
            gone.minus(ours).count(),
            rivals.minus(&contacts.unlike.two).count_common(rest),
            rivals.minus(&contacts.unlike.three).count_common(&contacts.unlike.two),
            rivals.count_common(&contacts.by_theirs),
            rivals.count_common(&contacts.in_patch),
            allies.count(),
            gone.minus(alike).count_common(ours),
            allies.minus(&contacts.ours.two).count(),
            allies.minus(&contacts.ours.three).count_common(&contacts.ours.two),
            fellows.count(),
            gone.count_common(alike),
            fellows.minus(&contacts.unlike.one).count(),
            unlike.and(alive).count_common(next_players),
            gone.count_common(next_players),
            allies.count_common(&contacts.by_theirs),
        ];
        let standing = weights.standing[6 * effects[0].min(3) + 2 * effects[6].min(2) + effects[10].min(1)];
        let degrees = weighed([0, 1, 2].map(|sort| at_start[sort].count()), &weights.degrees);
        let sum = standing + weighed(effects, &weights.effects) + degrees / 2 + ((self.lateness * vertex as i32) >> 8);
        sum.saturating_mul(weights.scale)
    }
}

#[inline]
fn weighed<const N: usize>(counts: [usize; N], weights: &[i32; N]) -> i32 {
    counts.into_iter().zip(weights).map(|(count, weight)| count as i32 * weight).sum()
}

/// How regularly, from -256 to 256, the owners follow the order of play along edges to later pieces. It is
/// near 0 for random labels, and is 0 for two players and where there are no more edges than pieces.
pub(super) fn drift(pieces: &Pieces, players: usize) -> i32 {
    let owners: Vec<Option<Player>> = pieces.owners.iter().map(PlayerSet::only).collect();
    let (mut forwards, mut ends) = (0i64, 0);
    for (piece, others) in pieces.neighbours.iter().enumerate() {
        let next = owners[piece].map(|owner| owner.next(players));
        let following = others.iter().filter(|&&other| next.is_some() && owners[other as usize] == next);
        forwards += following.map(|&other| if other as usize > piece { 1 } else { -1 }).sum::<i64>();
        ends += others.len() as i64;
    }
    if ends > 2 * pieces.len() as i64 { (512 * forwards / ends) as i32 } else { 0 }
}
