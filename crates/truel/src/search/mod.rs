//! The fast search: depth first, with a bounded table, on any number of threads.
//!
//! Threads all start at the root, share the table, and put off moves that another thread is busy with.
//! Each value in the table is exact, so the answer does not depend on who finds it.

mod components;
mod memo;
mod plain;
mod techniques;
mod worker;

pub(crate) use components::graph_search;
pub(crate) use memo::Memo;
pub(crate) use plain::plain_search;
pub(crate) use techniques::{Technique, Techniques};

use crate::budget::Budget;
use crate::error::Result;
use crate::fingerprint::Fingerprint;
use crate::play::{Goal, Outcome, State, Turns, Value};
use crate::players::Player;
use crate::solver::{Oracle, explanation_nodes, ration_spent};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use worker::{Task, Worker};

/// Nodes that one thread searches alone, so that small solves never start threads.
const NODES_ALONE: u64 = 1000;

/// One thread's view of a game, in the form that is quickest to search.
trait Arena: Send {
    /// The ruleset's positions.
    type Position;
    type Node: Clone + Send;

    /// Another view of the same game, for another thread.
    fn fork(&self) -> Self;

    fn root(&mut self, position: &Self::Position, mover: Player) -> Child<Self::Node>;

    /// Appends the mover's options. Of options with the same game tree, one is enough.
    fn expand(&mut self, node: &Child<Self::Node>, mover: Player, out: &mut Vec<Child<Self::Node>>) -> Result<()>;

    /// The memory that one node takes.
    fn node_bytes(&self, _node: &Self::Node) -> usize {
        size_of::<Self::Node>()
    }

    /// Law: if true, the player has no move.
    fn surely_stuck(&self, _node: &Self::Node, _player: Player) -> bool {
        false
    }

    /// What to add to a node's key to merge it with more positions, where that is too slow for every option.
    fn key_change(&mut self, _node: &Child<Self::Node>, _mover: Player) -> Fingerprint {
        Fingerprint::default()
    }

    /// The outcome, if it is plain without a search.
    fn verdict(&mut self, _node: &Self::Node, _mover: Player) -> Option<Outcome> {
        None
    }
}

#[derive(Clone)]
struct Child<N> {
    node: N,
    key: Fingerprint,
    promise: i32,
}

/// What every search of one request shares.
#[derive(Clone, Copy)]
pub(crate) struct Engine<'a> {
    pub memo: &'a Memo,
    /// Names the game and its parameters, since one table can serve several in turn.
    pub game: Fingerprint,
    pub techniques: Techniques,
    pub budget: &'a Budget,
}

impl Engine<'_> {
    /// The bytes that each thread may keep in caches: a quarter of the budget between them.
    fn cache_bytes(&self) -> usize {
        self.budget.memory() / 4 / self.memo.threads()
    }
}

struct Search<'a, A: Arena> {
    task: Task<'a>,
    workers: Vec<Worker<A>>,
    most_nodes: u64,
}

impl<'a, A: Arena> Search<'a, A> {
    fn new(arena: A, task: Task<'a>) -> Self {
        Self { workers: vec![Worker::new(arena, &task)], task, most_nodes: u64::MAX }
    }

    fn nodes(&self) -> u64 {
        self.workers.iter().map(|worker| worker.nodes).sum()
    }

    fn outcome(&mut self, state: &State<A::Position>) -> Result<Outcome> {
        let threads = self.task.engine.memo.threads();
        let allowed = self.most_nodes.checked_sub(self.nodes()).ok_or_else(ration_spent)?;
        let alone = if threads == 1 || self.most_nodes != u64::MAX { allowed } else { NODES_ALONE };
        let (task, stop) = (&self.task, AtomicBool::new(false));
        self.workers[0].start(task, state);
        if let Some(outcome) = self.workers[0].run(task, alone, &stop)? {
            return Ok(outcome);
        }
        if alone == allowed {
            return Err(ration_spent());
        }
        while self.workers.len() < threads {
            self.workers.push(Worker::new(self.workers[0].arena.fork(), task));
        }
        let (first, helpers) = self.workers.split_first_mut().expect("a worker");
        helpers.iter_mut().for_each(|helper| helper.start(task, state));
        let finish = |worker: &mut Worker<A>| {
            let result = worker.run(task, u64::MAX, &stop);
            stop.store(true, Relaxed);
            result.transpose()
        };
        let results: Vec<Result<Outcome>> = std::thread::scope(|scope| {
            // A thread that the system refuses to start is only missed for its speed.
            let spawn = |helper| std::thread::Builder::new().spawn_scoped(scope, move || finish(helper)).ok();
            let running: Vec<_> = helpers.iter_mut().filter_map(spawn).collect();
            let own = finish(first);
            let joined = running
                .into_iter()
                .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            joined.chain([own]).flatten().collect()
        });
        results.into_iter().reduce(Result::or).expect("the thread that stopped the others has a result")
    }
}

impl<A: Arena> Oracle<A::Position> for Search<'_, A> {
    fn value(&mut self, state: &State<A::Position>) -> Result<Value> {
        self.outcome(state).map(Value::Sure)
    }

    fn recall(&mut self, state: &State<A::Position>) -> Option<Value> {
        self.workers[0].recall(&self.task, state).map(Value::Sure)
    }

    fn ration(&mut self) {
        self.most_nodes = self.nodes() + explanation_nodes(self.nodes());
    }

    fn method(&self) -> &'static str {
        "search"
    }
}

/// Whether there are two sides, each wanting one of its own to win, and if so the side of each player.
fn opposed_sides(goal: &Goal, turns: Turns) -> Option<Vec<bool>> {
    let selfish = |player| goal.rank(player, goal.outcome(player)) == 0;
    let seats = Player::all(turns.players);
    (goal.outcomes() == 2 && seats.clone().all(selfish)).then(|| seats.map(|seat| goal.outcome(seat) == 1).collect())
}
