//! Which positions each layer has, and how they are laid out.
//!
//! A layer is named by the number of turns that lead to it. It is an array with an axis for each seat, along which lie
//! the sets of vertices that the seat can have left. The first axis is that of the seat that has just had its turn, and
//! the others follow backwards round the table. So the last axis, which runs along the bits of a word, is that of the
//! seat whose turn it is.

use super::repertoire::{Repertoire, Share, Urgencies};
use super::words::{VertexSet, WORD_BITS, around, reach};
use std::ops::RangeInclusive;
use truel_core::base::players::Player;
use truel_core::game::board::{Bits, Board};

const MOST_VERTICES: usize = 48;
/// Every subset of one player's vertices is listed, so they may have only this many.
const MOST_OWNED: u32 = 20;
const SEATS: RangeInclusive<usize> = 2..=8;
/// A graph is sparse if its mean degree is at most this.
const SPARSE_DEGREE: usize = 3;

/// A player who has vertices at the start.
#[derive(Clone)]
pub(super) struct Seat {
    pub player: Player,
    /// They are a run of adjacent bits.
    pub vertices: VertexSet,
    /// Without one, the player may have any set of them left.
    repertoire: Option<Repertoire>,
}

/// A position with its vertices numbered afresh, seat by seat, so that a set of them is one word.
#[derive(Clone)]
pub(super) struct Layers {
    /// For each vertex, its number on the search's board.
    pub pieces: Vec<usize>,
    pub neighbours: Vec<VertexSet>,
    /// They are in order of play, from the mover.
    pub seats: Vec<Seat>,
}

impl Layers {
    /// Gives `None` if the position is too large, or has a vertex with several owners.
    pub fn new<S: Bits>(board: &Board<S>, alive: &S, mover: Player) -> Option<Self> {
        if alive.count() > MOST_VERTICES || alive.meets(&board.shared) {
            return None;
        }
        let mut pieces = Vec::new();
        let mut seats = Vec::new();
        for player in (0..board.players).map(|offset| mover.plus(offset, board.players)) {
            let own = alive.and(board.owned_by(player));
            if !own.is_empty() {
                let run: VertexSet = (1 << own.count()) - 1;
                seats.push(Seat { player, vertices: run << pieces.len(), repertoire: None });
                pieces.extend(own.members());
            }
        }
        if !SEATS.contains(&seats.len()) || seats.iter().any(|seat| seat.vertices.count_ones() > MOST_OWNED) {
            return None;
        }
        let neighbours_of = |&piece: &usize| {
            let touching = (0..pieces.len()).filter(|&other| board.neighbours(piece).contains(pieces[other]));
            touching.fold(0, |set: VertexSet, other| set | (1 << other))
        };
        let neighbours = pieces.iter().map(neighbours_of).collect();
        Some(Self { pieces, neighbours, seats })
    }

    pub fn is_sparse(&self) -> bool {
        let degrees: usize = self.neighbours.iter().map(|neighbours| neighbours.count_ones() as usize).sum();
        degrees <= SPARSE_DEGREE * self.pieces.len()
    }

    /// The same layers with a repertoire for some players, which has a share of the sets on their longest axis.
    pub fn restricted(&self, is_restricted: impl Fn(Player) -> bool, urgencies: &Urgencies, share: Share) -> Self {
        let mut restricted = self.clone();
        for (index, seat) in restricted.seats.iter_mut().enumerate().filter(|(_, seat)| is_restricted(seat.player)) {
            let longest_axis = binomial(self.owned(index), self.owned(index) / 2);
            seat.repertoire = Some(Repertoire { urgencies: urgencies.clone(), most_sets: share.of(longest_axis) });
        }
        restricted
    }

    fn owned(&self, seat: usize) -> usize {
        self.seats[seat].vertices.count_ones() as usize
    }

    /// The last layer: the turns of the whole rounds after which the board is sure to be empty.
    pub fn last(&self) -> usize {
        let rounds = (0..self.seats.len()).map(|seat| self.owned(seat)).max().unwrap_or(0);
        rounds * self.seats.len()
    }

    /// How many vertices a seat has left after some turns.
    fn left(&self, seat: usize, turns: usize) -> usize {
        let own_turns = turns.saturating_sub(seat).div_ceil(self.seats.len());
        self.owned(seat).saturating_sub(own_turns)
    }

    /// The sets of vertices that a seat can have left after some turns, ascending.
    pub fn sets(&self, seat: usize, turns: usize) -> Vec<VertexSet> {
        let size = self.left(seat, turns) as u32;
        let first_vertex = self.seats[seat].vertices.trailing_zeros();
        let subsets = 0..(1 as VertexSet) << self.owned(seat);
        let of_size = subsets.filter(|subset| subset.count_ones() == size);
        let mut sets = Vec::from_iter(of_size.map(|subset| subset << first_vertex));
        if let Some(repertoire) = &self.seats[seat].repertoire {
            repertoire.select(&mut sets);
        }
        sets
    }

    /// How many those sets are.
    fn count_sets(&self, seat: usize, turns: usize) -> usize {
        let all = binomial(self.owned(seat), self.left(seat, turns));
        self.seats[seat].repertoire.as_ref().map_or(all, |repertoire| all.min(repertoire.most_sets))
    }

    /// The seats in the order of a layer's axes.
    pub fn axes(&self, turns: usize) -> impl Iterator<Item = usize> + use<> {
        let seats = self.seats.len();
        (1..=seats).map(move |back| (turns + seats - back) % seats)
    }

    /// The words in each plane of a layer. Its last axis is filled up to whole words.
    pub fn words(&self, turns: usize) -> usize {
        let last_axis = turns % self.seats.len();
        let length = |seat: usize| {
            let sets = self.count_sets(seat, turns);
            if seat == last_axis { sets.div_ceil(WORD_BITS) } else { sets }
        };
        self.axes(turns).map(length).product()
    }

    /// The words in each plane of the largest layer.
    pub fn most_words(&self) -> usize {
        (0..=self.last()).map(|turns| self.words(turns)).max().unwrap_or(0)
    }

    /// Who has removed the latest vertex after some turns. Before any turn, the last seat stands in.
    pub fn last_to_move(&self, turns: usize) -> Player {
        let seats = self.seats.len();
        let removes_vertex = |&turn: &usize| self.left(turn % seats, turn) > 0;
        let turn = (0..turns).rfind(removes_vertex).unwrap_or(seats - 1);
        self.seats[turn % seats].player
    }

    /// The vertices of a set that are in play: those whose component has an edge between two labels.
    pub fn without_dead(&self, left: VertexSet) -> VertexSet {
        let mut held = 0;
        for seat in &self.seats {
            held |= around(&self.neighbours, left & seat.vertices) & left & !seat.vertices;
        }
        reach(&self.neighbours, held, left)
    }

    /// The player who has the next real move after some turns, or `None` if no vertex is in play.
    pub fn next_to_move(&self, alive: VertexSet, turns: usize) -> Option<Player> {
        let mut in_order = (turns..turns + self.seats.len()).map(|turn| &self.seats[turn % self.seats.len()]);
        in_order.find(|seat| seat.vertices & alive != 0).map(|seat| seat.player)
    }
}

/// The number of ways to choose `chosen` things out of `all`.
fn binomial(all: usize, chosen: usize) -> usize {
    (0..chosen).fold(1, |ways, taken| ways * (all - taken) / (taken + 1))
}
