//! Toppling Dominoes: remove an own domino and all on one side of it in its row.

use crate::base::error::{Result, quoted, refuse};
use crate::game::board::{Bits, Board, GraphGame, Moves, Pieces, Way};
use crate::game::graph::{Graph, Look};

pub struct TopplingDominoes;

impl GraphGame for TopplingDominoes {
    fn move_in_words(&self) -> &'static str {
        "Each component is a path, read as a row of dominoes. A move removes a domino that the mover owns, and all on \
         one side of it in its row."
    }

    /// Numbers each row from its first end, so that left means lower.
    fn pieces(&self, graph: &Graph, _: usize) -> Result<Pieces> {
        if let Some(fork) = graph.neighbours.iter().position(|others| others.len() > 2) {
            refuse!("dominoes stand in rows like 1-2-2-1, but {} has over two neighbours", quoted(&graph.names[fork]));
        }
        let mut is_seen = vec![false; graph.len()];
        let ends = (0..graph.len()).filter(|&vertex| graph.neighbours[vertex].len() < 2);
        let order = ends.flat_map(|end| graph.reach(end, &mut is_seen)).collect();
        // With no fork, a component that has no end is a cycle.
        if let Some(missed) = is_seen.iter().position(|is_seen| !is_seen) {
            refuse!("dominoes stand in rows like 1-2-2-1, but {} lies on a cycle", quoted(&graph.names[missed]));
        }
        Pieces::in_order(graph, order)
    }

    /// Every own domino is a move, and none stands up again.
    fn stuck_stays_stuck(&self) -> bool {
        true
    }

    fn look(&self) -> Look {
        Look::Tiles
    }

    fn ways(&self) -> &'static [Way] {
        &[Way::Left, Way::Right]
    }
}

impl<S: Bits> Moves<S> for TopplingDominoes {
    fn take(&self, board: &Board<S>, alive: &S, domino: usize, way: usize) -> S {
        let rest = alive.without(domino);
        let is_hit = |&neighbour: &usize| (neighbour < domino) == (self.ways()[way] == Way::Left);
        match board.neighbours(domino).and(alive).members().find(is_hit) {
            Some(hit) => rest.minus(&board.component(hit, &rest)),
            None => rest,
        }
    }
}
