//! One thread's view of a game on a graph. It passes what is known about the game on to the search.

use super::components::Components;
use super::consensus::Consensus;
use super::context::Context;
use super::sampling::Keys;
use crate::knowledge::{Choice, HUNDREDTHS_OF_NODE, Plan, Plans, Retrograde, Simplified};
use crate::search::arena::{Arena, Attainable, Child, ToMove};
use crate::search::techniques::Technique;
use crate::search::winners::{MOST_PLAYERS, Winners};
use std::sync::Arc;
use truel_core::base::budget::Ticker;
use truel_core::base::error::Result;
use truel_core::base::fingerprint::Fingerprint;
use truel_core::base::players::Player;
use truel_core::game::board::{Bits, Wide};
use truel_core::play::{Goal, Outcome};

/// The account of a game's bound is kept in this many parts of a node.
const PARTS_OF_NODE: i64 = 256;
/// A bound cannot save up more than this, so it is soon dropped when it stops paying.
const MOST_CREDIT: i64 = 256 * PARTS_OF_NODE;
/// A larger saving counts as this many nodes, so that the account cannot overflow.
const MOST_NODES_SAVED: u64 = 1 << 20;

pub(super) struct OnGraph<'a, S: Bits> {
    context: Arc<Context<'a, S>>,
    keys: Keys,
    components: Components<S>,
    consensus: Consensus,
    /// Room for the moves of one node.
    choices: Vec<Choice<S>>,
    /// For each number of pieces left, the work that the game's bound has lately saved, less the work that it took. The
    /// bound is skipped while that is negative.
    credit: Vec<i64>,
    ticker: Ticker<'a>,
}

impl<'a, S: Bits> OnGraph<'a, S> {
    pub fn new(context: Arc<Context<'a, S>>, keys: Keys) -> Self {
        Self {
            components: Components::new(&context),
            consensus: Consensus::new(&context.board, context.techniques.uses(Technique::Consensus)),
            choices: Vec::new(),
            credit: vec![0; context.board.pieces.len() + 1],
            ticker: Ticker::new(context.budget),
            keys,
            context,
        }
    }

    #[inline]
    fn key_of(&mut self, alive: &S) -> Fingerprint {
        match self.keys {
            Keys::UpToIsomorphism => self.components.shapes.of_position(&self.context.board, alive),
            Keys::ByPieces => self.components.shapes.of_very_pieces(alive),
        }
    }

    #[inline]
    fn list_options(&mut self, parent: &Child<S>, turn: ToMove, out: &mut Vec<Child<S>>) -> Result<()> {
        if self.keys == Keys::UpToIsomorphism {
            return self.components.expand(&self.context, parent, turn, &mut self.ticker, out);
        }
        self.context.list_choices(&parent.node, turn, &mut self.ticker, &mut self.choices)?;
        for Choice { rest, piece, promise } in self.choices.drain(..) {
            let key = self.components.shapes.of_very_pieces(&rest);
            out.push(Child::new(rest, key, promise, piece as u8));
        }
        Ok(())
    }

    /// The game's coarser description of an option, if it has one that is worth its cost here.
    #[inline(always)]
    fn simplified(&self, option: &Child<S>) -> Option<Simplified<S>> {
        let Context { knowledge, board, techniques, .. } = &*self.context;
        if !techniques.uses(Technique::Deadlines) {
            return None;
        }
        if self.context.is_two_player_contest
            && let Some(simplified) = knowledge.count_spare_moves(board, &option.node)
        {
            return Some(simplified);
        }
        match self.keys {
            Keys::UpToIsomorphism => knowledge.simplify(board, &option.node, option.seat, self.context.last_mover_wins),
            Keys::ByPieces => None,
        }
    }

    /// The outcome, if the game's bound tells it.
    #[inline]
    fn bound(&self, alive: &S, mover: Player) -> Option<Outcome> {
        let Context { knowledge, board, .. } = &*self.context;
        if self.context.is_contest {
            let mover_side_wins = knowledge.forces_last_move(board, alive, mover, self.context.sides(mover))?;
            return Some(self.context.outcome(mover, mover_side_wins));
        }
        // Whoever can force the last move alone, and likes that best, wins under any alliances.
        let winner = knowledge.lone_last_mover(board, alive, mover)?;
        Some(winner.index() as Outcome)
    }
}

impl<S: Bits> Arena for OnGraph<'_, S> {
    type Position = Wide;
    type Node = S;

    fn fork(&self) -> Self {
        Self::new(Arc::clone(&self.context), self.keys)
    }

    fn node(&mut self, position: &Wide) -> Result<S> {
        Ok(self.context.narrowed(position))
    }

    fn key(&mut self, alive: &S, _: Player) -> Fingerprint {
        self.key_of(alive)
    }

    #[inline]
    fn expand(&mut self, parent: &Child<S>, turn: ToMove, out: &mut Vec<Child<S>>) -> Result<()> {
        let first = out.len();
        self.list_options(parent, turn, out)?;
        if let Some(bonuses) = self.consensus.bonuses(&parent.node, self.context.board.owned_by(turn.mover)) {
            for option in &mut out[first..] {
                option.promise = option.promise.saturating_add(bonuses[usize::from(option.piece)]);
            }
        }
        Ok(())
    }

    #[inline]
    fn record_cutoff(&mut self, mover: Player, option: &S) {
        self.consensus.record_cutoff(option, self.context.board.owned_by(mover));
    }

    fn node_bytes(&self, node: &S) -> usize {
        node.bytes()
    }

    /// Pieces never come back, so a player who owns none is stuck for good.
    #[inline]
    fn surely_stuck(&self, alive: &S, player: Player) -> bool {
        !alive.meets(self.context.board.owned_by(player))
    }

    #[inline(always)]
    fn key_change(&mut self, option: &Child<S>) -> Fingerprint {
        match self.simplified(option) {
            Some(Simplified { rest, removed }) => removed + self.key_of(&rest) - option.key,
            None => Fingerprint::default(),
        }
    }

    /// Tries the game's bound, on positions of the sizes at which it has lately paid for itself.
    #[inline]
    fn static_outcome(&mut self, option: &Child<S>, at_stake: u64) -> Option<Outcome> {
        let cost = PARTS_OF_NODE * i64::from(self.context.bound_cost?) / HUNDREDTHS_OF_NODE;
        let nodes_at_stake = at_stake.min(MOST_NODES_SAVED) as i64;
        let size = option.node.count();
        if self.credit[size] < 0 {
            // Each time that it is skipped the bound earns a little, so that it gets another try in the end.
            self.credit[size] += 1 + nodes_at_stake;
            return None;
        }
        let outcome = self.bound(&option.node, option.seat);
        let saved = if outcome.is_some() { PARTS_OF_NODE * nodes_at_stake } else { 0 };
        self.credit[size] = MOST_CREDIT.min(self.credit[size] + saved - cost);
        outcome
    }

    /// A player who is sure of more moves than another can have, or of as many and moves later in the round, can keep
    /// the other from making the last move.
    #[inline]
    fn attainable(&self, alive: &S, mover: Player) -> Option<Attainable> {
        let Context { knowledge, board, .. } = &*self.context;
        if !self.context.last_mover_wins || !self.context.techniques.uses(Technique::Bounds) {
            return None;
        }
        let counts = knowledge.move_counts(board, alive, mover)?;
        let mut attainable = [Winners::NONE; MOST_PLAYERS];
        for player in Player::all(board.players) {
            let sure_until = (counts[player.index()].sure, player.offset_from(mover, board.players));
            for other in Player::all(board.players) {
                let at_most_until = (counts[other.index()].most, other.offset_from(mover, board.players));
                attainable[player.index()].0 |= u8::from(at_most_until >= sure_until) << other.index();
            }
        }
        Some(attainable)
    }

    fn retrograde(&self, alive: &S, mover: Player, goal: &Goal) -> Option<Retrograde<S>> {
        let Context { knowledge, board, techniques, .. } = &*self.context;
        if !self.context.last_mover_wins || !techniques.uses(Technique::Retrograde) {
            return None;
        }
        knowledge.retrograde(board, alive, mover, goal)
    }

    fn partial_retrogrades(&self, alive: &S, mover: Player, goal: &Goal) -> Vec<Retrograde<S>> {
        let Context { knowledge, board, techniques, .. } = &*self.context;
        if !techniques.uses(Technique::Repertoires) {
            return Vec::new();
        }
        knowledge.partial_retrogrades(board, alive, mover, goal)
    }

    fn plans(&self, alive: &S, mover: Player, round: u32) -> Option<Plans<'_, S, Outcome>> {
        let context = &*self.context;
        if !context.is_contest || !context.techniques.uses(Technique::Plans) {
            return None;
        }
        let plans = context.knowledge.plans(&context.board, alive, mover, context.sides(mover), round)?;
        let with_outcome =
            move |Plan { side, opening, endgames }| Plan { side: context.outcome(mover, side), opening, endgames };
        Some(Box::new(plans.map(with_outcome)))
    }
}
