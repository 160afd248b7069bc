//! A game on a graph as a plain [`Ruleset`].

use super::canonical::Shapes;
use super::game::{GraphGame, Moves};
use super::layout::Board;
use super::pieces::Pieces;
use super::sets::{Bits, Wide};
use crate::base::error::Result;
use crate::base::fingerprint::Fingerprint;
use crate::base::players::Player;
use crate::game::graph::Graph;
use crate::game::notation;
use crate::play::{Notation, Ruleset};
use std::sync::{Mutex, OnceLock, PoisonError};

/// The memory for remembering the fingerprints of components.
const CACHE_BYTES: usize = 8 << 20;

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Take {
    pub piece: usize,
    /// An index into the game's [`ways`](GraphGame::ways).
    pub way: usize,
}

/// A game on one graph. A position is the set of the pieces that remain.
pub struct GraphPlay<'a> {
    pub game: &'static dyn GraphGame,
    pub graph: &'a Graph,
    pub board: Board<'a, Wide>,
    /// This is made when the first key is asked for, which the plain solver never does.
    shapes: OnceLock<Mutex<Shapes<Wide>>>,
}

impl<'a> GraphPlay<'a> {
    pub fn new(game: &'static dyn GraphGame, graph: &'a Graph, pieces: &'a Pieces, players: usize) -> Self {
        Self { game, graph, board: Board::new(pieces, players), shapes: OnceLock::new() }
    }

    fn rules(&self) -> &dyn Moves<Wide> {
        self.game
    }

    /// The position before the first move.
    pub fn start(&self) -> Wide {
        self.rules().opening(&self.board)
    }

    /// The vertex on which a move is made.
    pub fn vertex_of(&self, take: &Take) -> usize {
        self.board.pieces.vertex[take.piece]
    }

    /// The whole graph with the colours given so far, and which of its vertices are still there.
    pub fn scene(&self, alive: &Wide, history: &[Take]) -> (Graph, Vec<bool>) {
        let mut graph = self.graph.clone();
        // In a colouring game no vertex ever goes.
        let mut is_present = vec![self.game.colours(); graph.len()];
        if self.game.colours() {
            for take in history {
                graph.labels[self.vertex_of(take)] = self.board.pieces.owners[take.piece].clone();
            }
        }
        for piece in alive.members() {
            is_present[self.board.pieces.vertex[piece]] = true;
        }
        (graph, is_present)
    }
}

impl Ruleset for GraphPlay<'_> {
    type Position = Wide;
    type Move = Take;

    fn moves(&self, alive: &Wide, mover: Player) -> Result<Vec<Take>> {
        let playable = self.rules().playable(&self.board, alive, alive.and(self.board.owned_by(mover)));
        let mut moves = Vec::new();
        for piece in playable.members() {
            moves.extend((0..self.game.ways().len()).map(|way| Take { piece, way }));
        }
        Ok(moves)
    }

    fn play(&self, alive: &Wide, _: Player, take: &Take) -> Wide {
        self.rules().take(&self.board, alive, take.piece, take.way)
    }

    fn stuck_stays_stuck(&self) -> bool {
        self.game.stuck_stays_stuck()
    }

    fn split(&self, alive: &Wide) -> Option<Vec<Wide>> {
        Some(self.board.components(alive, alive).collect())
    }

    fn key(&self, alive: &Wide, _: Player, _: usize) -> Fingerprint {
        let shapes = self.shapes.get_or_init(|| Mutex::new(Shapes::new(&self.board, CACHE_BYTES)));
        shapes.lock().unwrap_or_else(PoisonError::into_inner).of_position(&self.board, alive)
    }
}

impl Notation for GraphPlay<'_> {
    fn move_name(&self, take: &Take) -> String {
        self.game.ways()[take.way].move_name(&self.graph.names[self.vertex_of(take)])
    }

    fn position_name(&self, alive: &Wide, history: &[Take]) -> String {
        let (graph, present) = self.scene(alive, history);
        notation::name(&graph.induced(&present), &graph)
    }
}
