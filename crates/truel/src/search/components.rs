//! The search on games on graphs, component by component.
//!
//! A move changes one component, whatever the others are. So a position's key is the sum of its
//! components' fingerprints, and what a move removes and adds to the key can be cached for the component.
//! Twins, pieces of one kind with the same neighbours, can be swapped by a symmetry, so one stands for all.

use super::{Arena, Child, Engine, Search, Task, Technique, Techniques, opposed_sides};
use crate::board::{Bits, Board, GraphGame, Moves, Narrow, Pieces, Shapes, Sides, Wide};
use crate::budget::{Budget, Ticker};
use crate::error::Result;
use crate::fingerprint::Fingerprint;
use crate::play::{Ending, Goal, Outcome, Turns};
use crate::players::Player;
use crate::solver::Oracle;
use foldhash::HashMap;
use std::ops::Range;
use std::sync::Arc;

/// Caches beyond this size miss the processor's own cache too often to help.
const USEFUL_CACHE_BYTES: usize = 4 << 20;

/// A bound that fails costs this much credit, one that succeeds earns that much, and a skipped one earns 1.
const FAILURE_COST: i32 = 32;
const SUCCESS_GAIN: i32 = 128;
const MOST_CREDIT: i32 = 1024;

/// A search on the narrowest bit sets that hold the board.
pub(crate) fn graph_search<'a>(
    game: &'static dyn GraphGame,
    pieces: &'a Pieces,
    turns: Turns,
    goal: Goal,
    engine: Engine<'a>,
) -> Box<dyn Oracle<Wide> + 'a> {
    let task = Task::new(engine, turns, goal.clone(), game.stuck_stays_stuck(), false);
    let last_mover_wins = game.stuck_stays_stuck()
        && (turns.ending == Ending::Elimination || turns.ending == Ending::Normal && turns.players == 2);
    let set_up = SetUp { pieces, turns, goal, engine, ways: game.ways().len(), last_mover_wins };
    match pieces.len().div_ceil(64) {
        0..=1 => Box::new(Search::new(set_up.arena::<Narrow<1>>(game), task)),
        2 => Box::new(Search::new(set_up.arena::<Narrow<2>>(game), task)),
        3..=4 => Box::new(Search::new(set_up.arena::<Narrow<4>>(game), task)),
        5..=8 => Box::new(Search::new(set_up.arena::<Narrow<8>>(game), task)),
        9..=16 => Box::new(Search::new(set_up.arena::<Narrow<16>>(game), task)),
        _ => Box::new(Search::new(set_up.arena::<Wide>(game), task)),
    }
}

struct SetUp<'a> {
    pieces: &'a Pieces,
    turns: Turns,
    goal: Goal,
    engine: Engine<'a>,
    ways: usize,
    last_mover_wins: bool,
}

impl<'a> SetUp<'a> {
    fn arena<S: Bits>(self, rules: &'static dyn Moves<S>) -> Components<'a, S> {
        let Self { pieces, turns, goal, engine, ways, last_mover_wins } = self;
        let board = Board::new(pieces, turns.players);
        let opposed = opposed_sides(&goal, turns);
        let seats = Player::all(turns.players);
        let (sides, side_of) = match &opposed {
            Some(side) => {
                let of = |wanted: bool| Sides::new(&board, side.iter().map(|&side| side == wanted).collect());
                (vec![of(false), of(true)], side.iter().map(|&side| side.into()).collect())
            }
            None => {
                let of = |mover| seats.clone().map(|seat| goal.rank(mover, goal.outcome(seat)) == 0).collect();
                (seats.clone().map(|mover| Sides::new(&board, of(mover))).collect(), (0..turns.players).collect())
            }
        };
        let bounds = last_mover_wins && opposed.is_some() && engine.techniques.uses(Technique::Bounds);
        let fixed = Fixed {
            twin_class: twin_classes(&board, engine.techniques),
            cache_bytes: engine.cache_bytes().min(USEFUL_CACHE_BYTES),
            techniques: engine.techniques,
            budget: engine.budget,
            rules,
            board,
            ways,
            sides,
            side_of,
            bounds,
            last_mover_wins,
        };
        Components::new(Arc::new(fixed))
    }
}

/// For each piece, the first of its twins.
fn twin_classes<S: Bits>(board: &Board<S>, techniques: Techniques) -> Vec<usize> {
    let mut first = HashMap::default();
    let class = |piece: usize| {
        if !techniques.uses(Technique::Twins) {
            return piece;
        }
        let open = board.neighbours(piece).clone();
        let mut claim = |near: S| *first.entry((board.colour(piece), near)).or_insert(piece);
        claim(open.clone().with(piece)).min(claim(open))
    };
    (0..board.pieces.len()).map(class).collect()
}

/// What all threads share.
struct Fixed<'a, S: Bits> {
    rules: &'static dyn Moves<S>,
    board: Board<'a, S>,
    ways: usize,
    twin_class: Vec<usize>,
    sides: Vec<Sides<S>>,
    side_of: Vec<usize>,
    bounds: bool,
    last_mover_wins: bool,
    techniques: Techniques,
    cache_bytes: usize,
    budget: &'a Budget,
}

struct Components<'a, S: Bits> {
    fixed: Arc<Fixed<'a, S>>,
    shapes: Shapes<S>,
    listed: HashMap<(S, Player), Range<u32>>,
    /// For each cached move: the pieces that go, the change of key, and the promise.
    moves: Vec<Child<S>>,
    most_moves: usize,
    /// For each number of pieces left, how far the game's bound has lately paid for itself.
    credit: Vec<i32>,
    ticker: Ticker<'a>,
}

impl<'a, S: Bits> Components<'a, S> {
    fn new(fixed: Arc<Fixed<'a, S>>) -> Self {
        let move_bytes = 4 * (fixed.board.all.bytes() + size_of::<Child<()>>());
        Self {
            shapes: Shapes::new(&fixed.board, fixed.techniques.uses(Technique::Symmetry), fixed.cache_bytes / 2),
            listed: HashMap::default(),
            moves: Vec::new(),
            credit: vec![MOST_CREDIT; fixed.board.pieces.len() + 1],
            most_moves: if fixed.techniques.uses(Technique::MoveCache) {
                fixed.cache_bytes / 2 / move_bytes
            } else {
                0
            },
            ticker: Ticker::new(fixed.budget),
            fixed,
        }
    }

    fn list_moves(&mut self, part: &S, mover: Player) -> Result<Range<u32>> {
        let Fixed { rules, board, ways, twin_class, sides, side_of, .. } = &*self.fixed;
        if self.moves.len() + self.listed.len() >= self.most_moves {
            self.moves.clear();
            self.listed.clear();
        }
        let (start, whole) = (self.moves.len(), self.shapes.of_component(board, part));
        let mut classes_tried = board.none();
        for piece in rules.playable(board, part, part.and(board.owned_by(mover))).members() {
            if classes_tried.contains(twin_class[piece]) {
                continue;
            }
            classes_tried.insert(twin_class[piece]);
            self.ticker.tick(part.words().len().pow(2))?;
            for way in 0..*ways {
                let rest = rules.take(board, part, piece, way);
                let removed = part.minus(&rest);
                let key = self.shapes.of_remains(board, &rest, &removed) - whole;
                if self.moves[start..].iter().all(|earlier| earlier.key != key) {
                    let promise = rules.promise(board, part, piece, &rest, &sides[side_of[mover.index()]]);
                    self.moves.push(Child { node: removed, key, promise });
                }
            }
        }
        let range = start as u32..self.moves.len() as u32;
        if self.shapes.recurs(part) {
            self.listed.insert((part.clone(), mover), range.clone());
        }
        Ok(range)
    }
}

impl<S: Bits> Arena for Components<'_, S> {
    type Position = Wide;
    type Node = S;

    fn fork(&self) -> Self {
        Self::new(Arc::clone(&self.fixed))
    }

    fn root(&mut self, position: &Wide, _: Player) -> Child<S> {
        let mut node = self.fixed.board.none();
        node.words_mut()[..position.words().len()].copy_from_slice(position.words());
        Child { key: self.shapes.of_position(&self.fixed.board, &node), node, promise: 0 }
    }

    fn expand(&mut self, parent: &Child<S>, mover: Player, out: &mut Vec<Child<S>>) -> Result<()> {
        let alive = &parent.node;
        let mut waiting = alive.and(self.fixed.board.owned_by(mover));
        while let Some(piece) = waiting.first() {
            let place = (self.fixed.board.component(piece, alive), mover);
            waiting.subtract(&place.0);
            let range = match self.listed.get(&place) {
                Some(range) => range.clone(),
                None => self.list_moves(&place.0, mover)?,
            };
            out.extend(self.moves[range.start as usize..range.end as usize].iter().map(|change| Child {
                node: alive.minus(&change.node),
                key: parent.key + change.key,
                promise: change.promise,
            }));
            if range.end as usize == self.moves.len() && !self.listed.contains_key(&place) {
                self.moves.truncate(range.start as usize);
            }
        }
        Ok(())
    }

    fn node_bytes(&self, node: &S) -> usize {
        node.bytes()
    }

    #[inline]
    fn surely_stuck(&self, alive: &S, player: Player) -> bool {
        !alive.meets(self.fixed.board.owned_by(player))
    }

    fn key_change(&mut self, child: &Child<S>, mover: Player) -> Fingerprint {
        let Fixed { rules, board, techniques, last_mover_wins, .. } = &*self.fixed;
        let simpler =
            techniques.uses(Technique::Deadlines).then(|| rules.simplify(board, &child.node, mover, *last_mover_wins));
        simpler
            .flatten()
            .map(|(rest, taken)| self.shapes.of_position(board, &rest) + taken - child.key)
            .unwrap_or_default()
    }

    fn verdict(&mut self, alive: &S, mover: Player) -> Option<Outcome> {
        let Fixed { rules, board, sides, side_of, bounds, .. } = &*self.fixed;
        let (side, credit) = (side_of[mover.index()], bounds.then(|| &mut self.credit[alive.count()])?);
        if *credit < 0 {
            *credit += 1;
            return None;
        }
        let wins = rules.forces_last_move(board, alive, mover, &sides[side]);
        *credit = MOST_CREDIT.min(*credit + if wins.is_some() { SUCCESS_GAIN } else { -FAILURE_COST });
        let wins = wins?;
        Some((wins == (side == 1)).into())
    }
}
