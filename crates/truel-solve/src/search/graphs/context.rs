//! What all threads of a search on one board share: the board, the sides, and which short cuts the question allows.

use crate::knowledge::{self, Choice, Knowledge, Mover, Sides};
use crate::search::arena::ToMove;
use crate::search::engine::Engine;
use crate::search::task::asks_sets;
use crate::search::techniques::{Technique, Techniques};
use foldhash::HashMap;
use truel_core::base::budget::{Budget, Ticker};
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::game::board::{Bits, Board, GraphGame, Moves, Pieces, Wide};
use truel_core::play::{Ending, Goal, Outcome, Turns};

/// Caches beyond this size miss the processor's own cache too often to help.
const USEFUL_CACHE_BYTES: usize = 4 << 20;
/// On the widest boards, the pieces whose moves are listed between looks at the clock.
const PIECES_PER_CHECK: usize = 256;

pub(super) struct Context<'a, S: Bits> {
    pub rules: &'static dyn Moves<S>,
    pub knowledge: Box<dyn Knowledge<S>>,
    pub board: Board<'a, S>,
    /// In how many ways a piece can be taken.
    pub ways: usize,
    twins: Twins<S>,
    sides: SidesByMover<S>,
    /// Whether the ending comes to this: players without a move are skipped, and the last mover wins.
    pub last_mover_wins: bool,
    /// Whether, moreover, there are two sides, and each wants to make the last move.
    pub is_contest: bool,
    /// Whether, moreover, there are just two players, and they share no piece.
    pub is_two_player_contest: bool,
    has_two_outcomes: bool,
    /// What the game's bound costs, if it has one that applies to the question.
    pub bound_cost: Option<u32>,
    pub techniques: Techniques,
    /// The memory for each worker's caches.
    pub cache_bytes: usize,
    pub budget: &'a Budget,
}

impl<'a, S: Bits> Context<'a, S> {
    pub fn new(
        game: &dyn GraphGame,
        rules: &'static dyn Moves<S>,
        pieces: &'a Pieces,
        turns: Turns,
        goal: &Goal,
        engine: Engine<'a>,
    ) -> Self {
        let board = Board::new(pieces, turns.players);
        let knowledge = knowledge::about(game, rules, &board);
        let all_want_to_win = Player::all(turns.players).all(|player| goal.rank(player, goal.outcome(player)) == 0);
        let has_two_outcomes = goal.outcomes() == 2;
        let has_opposed_sides = has_two_outcomes && all_want_to_win;
        let sides = if has_opposed_sides {
            SidesByMover::opposed(&board, goal)
        } else {
            let most_acceptable = if asks_sets(&engine, goal) { turns.players - 1 } else { 1 };
            SidesByMover::by_preference(&board, goal, most_acceptable)
        };

        // Between two players, the first who is stuck under normal play would also be the first to be eliminated.
        let eliminates = turns.ending == Ending::Elimination || (turns.ending == Ending::Normal && turns.players == 2);
        let last_mover_wins = eliminates && game.stuck_stays_stuck();
        let is_contest = last_mover_wins && has_opposed_sides;
        let bound_cost = if !engine.techniques.uses(Technique::Bounds) {
            None
        } else if is_contest {
            knowledge.bound_cost(&board)
        } else if last_mover_wins && all_want_to_win && matches!(goal, Goal::Alliances(_)) {
            knowledge.lone_bound_cost()
        } else {
            None
        };
        Self {
            rules,
            knowledge,
            ways: game.ways().len(),
            twins: Twins::new(&board, engine.techniques),
            sides,
            last_mover_wins,
            is_contest,
            is_two_player_contest: is_contest && turns.players == 2 && board.shared.is_empty(),
            has_two_outcomes,
            bound_cost,
            techniques: engine.techniques,
            cache_bytes: engine.cache_bytes().min(USEFUL_CACHE_BYTES),
            budget: engine.budget,
            board,
        }
    }

    /// A position in the board's own width of bit set.
    pub fn narrowed(&self, position: &Wide) -> S {
        let mut alive = self.board.none();
        alive.words_mut()[..position.words().len()].copy_from_slice(position.words());
        alive
    }

    /// In a contest, the mover's side and the other.
    #[inline]
    pub fn sides(&self, mover: Player) -> &Sides<S> {
        self.sides.of(mover, 1)
    }

    /// The outcome of a contest in which the mover's side does, or does not, make the last move.
    pub fn outcome(&self, mover: Player, mover_side_wins: bool) -> Outcome {
        // In a contest, the index of a player's sides is the outcome that they want.
        let wanted = self.sides.first_of_mover[mover.index()] as Outcome;
        if mover_side_wins { wanted } else { 1 - wanted }
    }

    /// Replaces `out` by the mover's moves in `alive`, which is any set of whole components.
    #[inline]
    pub fn list_choices(&self, alive: &S, turn: ToMove, ticker: &mut Ticker, out: &mut Vec<Choice<S>>) -> Result<()> {
        let mover = Mover {
            player: turn.mover,
            sides: self.sides.of(turn.mover, turn.acceptable),
            ways: self.ways,
            has_fixed_side: self.has_two_outcomes,
            may_prune: self.is_two_player_contest && self.techniques.uses(Technique::Dominance),
            may_use_forest: self.techniques.uses(Technique::Forests),
        };
        let mut own = self.twins.one_of_each(&self.board, alive.and(self.board.owned_by(turn.mover)));
        out.clear();
        while S::IS_WIDE && own.count() > PIECES_PER_CHECK {
            let batch = S::of(self.board.pieces.len(), own.members().take(PIECES_PER_CHECK));
            own.subtract(&batch);
            self.knowledge.choices(&self.board, alive, batch, &mover, out);
            ticker.tick(PIECES_PER_CHECK * alive.words().len())?;
        }
        self.knowledge.choices(&self.board, alive, own, &mover, out);
        Ok(())
    }
}

/// For each mover, and each number of their first choices that they would accept, whom they count as their side.
struct SidesByMover<S> {
    sides: Vec<Sides<S>>,
    /// Where each mover's entries start.
    first_of_mover: Vec<usize>,
}

impl<S: Bits> SidesByMover<S> {
    /// For two fixed sides. The entry at each index is that of the players whose win is that outcome.
    fn opposed(board: &Board<S>, goal: &Goal) -> Self {
        let outcomes = Vec::from_iter(Player::all(board.players).map(|player| usize::from(goal.outcome(player))));
        let side = |outcome| Sides::for_outcome(board, goal, outcome);
        Self { sides: vec![side(0), side(1)], first_of_mover: outcomes }
    }

    /// For any other goal. A mover's side is then all whose win they would accept.
    fn by_preference(board: &Board<S>, goal: &Goal, most_acceptable: usize) -> Self {
        let mut sides = Vec::new();
        let mut first_of_mover = Vec::new();
        for mover in Player::all(board.players) {
            first_of_mover.push(sides.len());
            for acceptable in 1..=most_acceptable {
                let is_accepted = |winner| goal.rank(mover, goal.outcome(winner)) < acceptable;
                sides.push(Sides::new(board, Player::all(board.players).map(is_accepted).collect()));
            }
        }
        Self { sides, first_of_mover }
    }

    #[inline]
    fn of(&self, mover: Player, acceptable: usize) -> &Sides<S> {
        &self.sides[self.first_of_mover[mover.index()] + acceptable - 1]
    }
}

/// Twins are pieces of one kind that have the same neighbours, apart from each other. Swapping two is a symmetry of
/// every position that has both, so taking either leads to the same game tree.
struct Twins<S> {
    /// The pieces that have a twin.
    twinned: S,
    /// For each piece, the first of its class of twins.
    class: Vec<usize>,
}

impl<S: Bits> Twins<S> {
    fn new(board: &Board<S>, techniques: Techniques) -> Self {
        let mut twins = Self { twinned: board.none(), class: (0..board.pieces.len()).collect() };
        if !techniques.uses(Technique::Twins) {
            return twins;
        }
        let mut first_with = HashMap::default();
        for piece in 0..board.pieces.len() {
            // Twins that touch have the same closed neighbourhood, and twins that do not have the same open one.
            let open = board.neighbours(piece).clone();
            let closed = open.clone().with(piece);
            let touching_twin = *first_with.entry((board.colour(piece), closed)).or_insert(piece);
            let separate_twin = *first_with.entry((board.colour(piece), open)).or_insert(piece);
            let first = touching_twin.min(separate_twin);
            if first != piece {
                twins.class[piece] = first;
                twins.twinned.insert(piece);
                twins.twinned.insert(first);
            }
        }
        twins
    }

    /// The pieces, without any that has an earlier twin among them.
    #[inline]
    fn one_of_each(&self, board: &Board<S>, mut pieces: S) -> S {
        let mut classes_seen = board.none();
        for piece in pieces.and(&self.twinned).members() {
            if classes_seen.contains(self.class[piece]) {
                pieces.remove(piece);
            }
            classes_seen.insert(self.class[piece]);
        }
        pieces
    }
}
