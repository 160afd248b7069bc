//! What the search knows about Cutthroat. Each file holds one technique, and opens with why it is sound.
//!
//! Throughout, a *patch* is a connected set of vertices of one label that is as large as it can be. A patch stays in
//! play exactly as long as it touches a vertex of another label, which is said to *hold* it.

mod common;
mod conformant;
mod contacts;
mod deadlines;
mod edge_race;
mod information_set;
mod order;
mod retrograde;
mod weights;

use super::hooks::{Choice, Knowledge, Mover, Plans, Retrograde, Simplified};
use super::layout;
use super::sides::Sides;
use contacts::Contacts;
use order::MoveOrder;
use truel_core::base::players::Player;
use truel_core::game::board::{Bits, Board};
use truel_core::play::Goal;
use weights::Role;

// What the bounds cost, in hundredths of a node. Those for teams are charged far more than their time, since the nodes
// that they cut off would mostly have been found in the table.
const LONE_BOUND_COST: u32 = 10;
const TWO_PLAYER_BOUND_COST: u32 = 300;
const TEAM_BOUND_COST: u32 = 6000;

/// Of the rows of weights, this was measured to give the best repertoires, even on dense graphs.
const ROLE_FOR_RANKS: Role = Role::TeamsOnForest;

pub(super) struct CutthroatKnowledge {
    /// Each vertex's place in a linear layout of the board.
    places: Vec<u16>,
    /// The [`order::drift`] of the labels along that layout.
    drift: i32,
    role_of_teams: Role,
}

impl CutthroatKnowledge {
    pub fn new<S: Bits>(board: &Board<S>) -> Self {
        let drift_along = |places: &[u16]| order::drift(board.pieces, places, board.players);
        // A layout along which the labels clearly drift is preferred. A slight drift is chance.
        let places = layout::places(board.pieces, |places| drift_along(places).abs() / order::CLEAR_DRIFT);
        Self { drift: drift_along(&places), places, role_of_teams: Role::of_teams(board) }
    }

    /// Appends the moves that take one of the vertices `own`, with their promise.
    #[inline]
    fn list_moves<S: Bits>(
        &self,
        board: &Board<S>,
        alive: &S,
        own: S,
        mover: &Mover<S>,
        role_of_teams: Role,
        out: &mut Vec<Choice<S>>,
    ) {
        board.counting(
            #[inline(always)]
            || {
                let contacts = Contacts::new(board, alive, &mover.sides.ours);
                let order = MoveOrder::new(board, alive, &contacts, mover, role_of_teams, self.drift);
                for vertex in own.members() {
                    let rest = contacts.take(board, alive, vertex);
                    let promise = order.promise(vertex, self.places[vertex], &rest);
                    out.push(Choice { rest, piece: vertex as u16, promise });
                }
            },
        )
    }

    /// For each vertex, how many others its owner takes before it, if one side makes its most promising moves and the
    /// other side none. Vertices that are swept away come last.
    fn ranks<S: Bits>(&self, board: &Board<S>, alive: &S, goal: &Goal) -> Vec<usize> {
        let mut ranks = vec![alive.count(); board.pieces.len()];
        let mut choices = Vec::new();
        for side in [0, 1] {
            let sides = Sides::for_outcome(board, goal, side);
            let members = Vec::from_iter(Player::all(board.players).filter(|player| sides.is_ours[player.index()]));
            let rounds = members.iter().map(|&player| alive.count_common(board.owned_by(player))).max().unwrap_or(0);
            let mut left = alive.clone();
            for rank in 0..rounds {
                for &player in &members {
                    let mover = Mover::plain(player, &sides);
                    let own = left.and(board.owned_by(player));
                    self.list_moves(board, &left, own, &mover, ROLE_FOR_RANKS, &mut choices);
                    let Some(best) = choices.drain(..).max_by_key(|choice| choice.promise) else { continue };
                    ranks[usize::from(best.piece)] = rank;
                    left = best.rest;
                }
            }
        }
        ranks
    }
}

impl<S: Bits> Knowledge<S> for CutthroatKnowledge {
    fn choices(&self, board: &Board<S>, alive: &S, own: S, mover: &Mover<S>, out: &mut Vec<Choice<S>>) {
        self.list_moves(board, alive, own, mover, self.role_of_teams, out);
    }

    fn simplify(
        &self,
        board: &Board<S>,
        alive: &S,
        mover: Player,
        only_last_move_counts: bool,
    ) -> Option<Simplified<S>> {
        deadlines::simplify(board, alive, mover, only_last_move_counts)
    }

    fn forces_last_move(&self, board: &Board<S>, alive: &S, mover: Player, sides: &Sides<S>) -> Option<bool> {
        let by_edge_race = board.counting(
            #[inline(always)]
            || edge_race::winner(board, alive, &sides.ours),
        );
        by_edge_race.or_else(|| conformant::winner(board, &self.places, alive, mover, sides))
    }

    fn bound_cost(&self, board: &Board<S>) -> Option<u32> {
        Some(if board.players == 2 { TWO_PLAYER_BOUND_COST } else { TEAM_BOUND_COST })
    }

    fn lone_last_mover(&self, board: &Board<S>, alive: &S, mover: Player) -> Option<Player> {
        if edge_race::winner(board, alive, board.owned_by(mover))? {
            return Some(mover);
        }
        // The race is judged only when two players are left, so any other vertex is the winner's.
        let rival_vertex = alive.minus(board.owned_by(mover)).first()?;
        board.pieces.owners[rival_vertex].only()
    }

    fn lone_bound_cost(&self) -> Option<u32> {
        Some(LONE_BOUND_COST)
    }

    fn retrograde(&self, board: &Board<S>, alive: &S, mover: Player, goal: &Goal) -> Option<Retrograde<S>> {
        retrograde::whole(board, alive, mover, goal)
    }

    fn partial_retrogrades(&self, board: &Board<S>, alive: &S, mover: Player, goal: &Goal) -> Vec<Retrograde<S>> {
        retrograde::by_repertoires(board, alive, mover, goal, || self.ranks(board, alive, goal))
    }

    fn plans<'a>(
        &'a self,
        board: &'a Board<S>,
        alive: &S,
        mover: Player,
        sides: &'a Sides<S>,
        round: u32,
    ) -> Option<Plans<'a, S, bool>> {
        conformant::plans(board, &self.places, alive, mover, sides, round)
    }
}
