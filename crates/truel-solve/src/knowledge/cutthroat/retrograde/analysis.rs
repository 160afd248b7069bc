//! One analysis: what it costs, and the walk from the last layer to the first.

use super::layers::Layers;
use super::planes::Words;
use super::step;
use super::tables::Step;
use super::words::{VertexSet, WORD_BITS, members, unions};
use crate::knowledge::hooks::Solved;
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::game::board::{Bits, Board};
use truel_core::play::{Goal, Outcome};

const MOST_OUTCOMES: usize = 8;
/// From each of the first layers, up to this many positions are handed to the search.
const MOST_POSITIONS_KEPT: usize = 1500;
/// The first two layers are kept, and then those that have at most this many words.
const MOST_WORDS_KEPT: usize = MOST_POSITIONS_KEPT / 8;
/// Setting up a layer takes about as long as this many words.
const WORDS_TO_SET_UP: usize = 2000;
/// About how many words take the time of one node of the search.
const WORDS_PER_NODE: usize = 90;
/// Under alliances, and on grids and denser graphs, a search seldom ends early. There the analysis counts as cheaper than
/// it is.
const WORDS_PER_NODE_OF_LONG_SEARCH: usize = 800;

#[derive(Clone)]
pub(super) struct Analysis {
    pub layers: Layers,
    pub goal: Goal,
    /// The number of pieces on the search's board.
    pub size: usize,
}

impl Analysis {
    /// Gives `None` if the position is too large for the method.
    pub fn new<S: Bits>(board: &Board<S>, alive: &S, mover: Player, goal: &Goal) -> Option<Self> {
        if goal.outcomes() > MOST_OUTCOMES {
            return None;
        }
        Some(Self { layers: Layers::new(board, alive, mover)?, goal: goal.clone(), size: board.pieces.len() })
    }

    pub fn has_two_sides(&self) -> bool {
        self.goal.outcomes() == 2
    }

    /// The bits of an outcome.
    fn planes(&self) -> usize {
        self.goal.outcomes().next_power_of_two().ilog2() as usize
    }

    /// The memory for two layers.
    pub fn bytes(&self) -> usize {
        2 * size_of::<u64>() * self.planes() * self.layers.most_words()
    }

    /// About the time that solving takes, in nodes of the search.
    pub fn cost(&self) -> u64 {
        let layers = &self.layers;
        let words: usize = (0..layers.last()).map(|turns| layers.words(turns) + WORDS_TO_SET_UP).sum();
        let search_may_end_early = self.has_two_sides() && layers.is_sparse();
        let words_per_node = if search_may_end_early { WORDS_PER_NODE } else { WORDS_PER_NODE_OF_LONG_SEARCH };
        // Listing the moves from one set of a player's vertices takes about as long as a node.
        let sets: usize = layers.seats.iter().map(|seat| 1 << seat.vertices.count_ones()).sum();
        (sets + words * self.planes() / words_per_node) as u64
    }

    /// The outcome if the game is over after some turns: whoever has just moved has won.
    fn outcome_if_over(&self, turns: usize) -> Outcome {
        self.goal.outcome(self.layers.last_to_move(turns))
    }

    /// Solves every layer, from the last to the first. Gives positions of the first few, with the root last.
    pub fn solve<S: Bits>(&self, budget: &Budget) -> Result<Vec<Solved<S>>> {
        let layers = &self.layers;
        let last = layers.last();
        let planes = self.planes();
        let is_kept = |&turns: &usize| turns < 2 || (turns < last && layers.words(turns) <= MOST_WORDS_KEPT);
        let kept_layers = (0..).take_while(is_kept).count();

        let mut later = Words::new(planes * layers.most_words())?;
        let mut earlier = Words::new(planes * layers.most_words())?;
        // The last layer has one position, the empty board.
        for (bit, plane) in later.planes_mut(planes, layers.words(last)).into_iter().enumerate() {
            plane[0] = u64::from(self.outcome_if_over(last) >> bit) & 1;
        }
        let mut axes = Vec::from_iter(layers.axes(last).map(|seat| layers.sets(seat, last)));
        let mut solved = Vec::new();
        for turns in (0..last).rev() {
            // The seat whose turn it is has the first axis of the later layer, and the last of this one.
            let seat = turns % layers.seats.len();
            let sets_after = axes.remove(0);
            let sets_before = layers.sets(seat, turns);
            let mover = layers.seats[seat].player;
            let step = Step {
                neighbours: &layers.neighbours,
                sets_before: &sets_before,
                sets_after: &sets_after,
                other_axes: &axes,
                preferences: (0..self.goal.outcomes()).map(|rank| self.goal.choice(mover, rank)).collect(),
                outcome_if_over: self.outcome_if_over(turns),
            };
            let words = layers.words(turns);
            step::run(
                &step,
                &later.planes(planes, layers.words(turns + 1)),
                earlier.planes_mut(planes, words),
                budget,
            )?;
            axes.push(sets_before);
            if turns < kept_layers {
                self.read(turns, &axes, &earlier.planes(planes, words), &mut solved);
            }
            std::mem::swap(&mut later, &mut earlier);
            budget.report((last - turns) as u64, last as u64);
        }
        Ok(solved)
    }

    /// Appends the unfinished positions among the first of a layer, as the search knows them: without dead vertices.
    fn read<S: Bits>(&self, turns: usize, axes: &[Vec<VertexSet>], planes: &[&[u64]], solved: &mut Vec<Solved<S>>) {
        let layers = &self.layers;
        let (last_axis, other_axes) = axes.split_last().expect("there are two seats");
        let bits_per_run = last_axis.len().next_multiple_of(WORD_BITS);
        let runs = unions(other_axes).into_iter().enumerate();
        let cells = runs.flat_map(|(run, others)| {
            last_axis.iter().enumerate().map(move |(index, own)| (others | own, run * bits_per_run + index))
        });
        for (left, bit) in cells.take(MOST_POSITIONS_KEPT) {
            let alive = layers.without_dead(left);
            let Some(mover) = layers.next_to_move(alive, turns) else { continue };
            let mut outcome = 0;
            for (place, plane) in planes.iter().enumerate() {
                let digit = (plane[bit / WORD_BITS] >> (bit % WORD_BITS)) & 1;
                outcome |= (digit as Outcome) << place;
            }
            let node = S::of(self.size, members(alive).map(|vertex| layers.pieces[vertex]));
            solved.push(Solved { node, mover, outcome });
        }
    }
}
