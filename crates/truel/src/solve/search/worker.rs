//! One thread of the search.
//!
//! A mover stops at the first option with their best outcome, since no other could improve on it.

use super::history::History;
use super::line::{Frame, Line};
use super::memo::Buckets;
use super::sharing::{self, SHARED_DEPTH};
use super::{Arena, Child, Task, Technique};
use crate::base::error::Result;
use crate::base::fingerprint::Fingerprint;
use crate::base::players::Player;
use crate::play::{Outcome, Roster, Standing, State};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Options examined between looks at the clock, the table's size and the other threads.
const STEPS_PER_CHECKPOINT: usize = 1024;

/// Aligned so that two threads never write to one cache line.
#[repr(align(128))]
pub(super) struct Worker<A: Arena> {
    pub arena: A,
    pub nodes: u64,
    pub buckets: Arc<Buckets>,
    pub line: Line<A::Node>,
    pub history: History,
    root: Option<Child<A::Node>>,
    steps: usize,
    nodes_reported: u64,
}

impl<A: Arena> Worker<A> {
    pub fn new(arena: A, task: &Task) -> Self {
        Self {
            arena,
            nodes: 0,
            buckets: task.engine.memo.refresh(0),
            root: None,
            line: Line::new(task),
            history: History::default(),
            steps: 0,
            nodes_reported: 0,
        }
    }

    pub fn start(&mut self, task: &Task, state: &State<A::Position>) {
        self.line.clear(task);
        state.left.iter().for_each(|player| self.line.leavers.eliminate(player));
        self.root = Some(self.option(self.arena.node(&state.position), state.mover));
        self.buckets = task.engine.memo.refresh(0);
    }

    fn option(&mut self, node: A::Node, seat: Player) -> Child<A::Node> {
        Child { key: self.arena.key(&node, seat), node, seat, promise: 0, piece: 0 }
    }

    /// The outcome of a node that nobody has left, if about `nodes` nodes are enough to find it.
    pub fn settle(&mut self, task: &Task, node: A::Node, mover: Player, nodes: u64) -> Result<Option<Outcome>> {
        self.line.clear(task);
        let root = self.option(node, mover);
        if let Some(known) = self.look_up(task, self.line.key(task, &root), mover) {
            return Ok(Some(known));
        }
        self.root = Some(root);
        self.run(task, nodes, &AtomicBool::new(false))
    }

    /// Stores an outcome that was proved by other means, as one that is dear to find again.
    pub fn remember(&mut self, task: &Task, node: A::Node, mover: Player, outcome: Outcome) {
        let option = self.option(node, mover);
        self.buckets = task.engine.memo.refresh(0);
        self.store(task, self.line.key(task, &option), mover, outcome, u64::MAX);
    }

    pub fn recall(&mut self, task: &Task, state: &State<A::Position>) -> Option<Outcome> {
        self.start(task, state);
        let root = self.root.take()?;
        let (key, finer) = (self.line.key(task, &root), self.arena.key_change(&root));
        self.look_up(task, key, root.seat).or_else(|| self.look_up(task, key + finer, root.seat))
    }

    /// Searches on for about `nodes` nodes or until `stop` is set; gives the root's outcome if it got there.
    pub fn run(&mut self, task: &Task, nodes: u64, stop: &AtomicBool) -> Result<Option<Outcome>> {
        let result = self.search(task, self.nodes.saturating_add(nodes), stop);
        self.report(task);
        result
    }

    /// The recursion. `found` is the outcome of the option that the topmost frame tried last.
    fn search(&mut self, task: &Task, most_nodes: u64, stop: &AtomicBool) -> Result<Option<Outcome>> {
        let mut found = match self.root.take() {
            Some(root) => {
                self.enter(task, &root, self.line.key(task, &root), root.seat.previous(task.turns.players))?
            }
            None => None,
        };
        while let Some(frame) = self.line.frames.last_mut() {
            if let Some(outcome) = found {
                frame.best_rank = frame.best_rank.min(task.goal.rank(frame.mover, outcome));
            }
            found = if frame.best_rank == 0 || frame.next == self.line.pending.len() {
                Some(self.leave(task))
            } else if self.nodes >= most_nodes || self.steps >= STEPS_PER_CHECKPOINT && stop.load(Relaxed) {
                return Ok(None);
            } else if self.steps >= STEPS_PER_CHECKPOINT {
                self.checkpoint(task)?
            } else {
                self.try_next_option(task)?
            };
        }
        Ok(found)
    }

    /// Finishes the topmost frame, and gives its outcome.
    #[inline]
    fn leave(&mut self, task: &Task) -> Outcome {
        let frame = self.line.frames.last().expect("a frame");
        if frame.best_rank == 0 && task.engine.techniques.uses(Technique::History) {
            self.history.learn(self.line.pending[frame.start..frame.next].iter().map(|tried| tried.piece));
        }
        let Frame { keys, seat, mover, best_rank, nodes_before, .. } = self.line.pop(task);
        let (outcome, nodes) = (task.goal.choice(mover, best_rank), self.nodes - nodes_before);
        self.history.note_work(self.line.frames.len(), nodes);
        self.store(task, keys[1], seat, outcome, nodes);
        outcome
    }

    /// Gives the outcome of the topmost frame's next option if it is known, and otherwise enters it or puts it off.
    #[inline]
    fn try_next_option(&mut self, task: &Task) -> Result<Option<Outcome>> {
        let depth = self.line.frames.len();
        let frame = &mut self.line.frames[depth - 1];
        let is_divided = sharing::divides(task, frame, depth, &self.history);
        let was_just_looked_up = frame.next == frame.start && task.engine.techniques.uses(Technique::Lookahead);
        let (option, mover, may_wait) =
            (self.line.pending[frame.next].clone(), frame.mover, frame.next < frame.put_off);
        frame.next += 1;
        self.steps += 1;
        let key = self.line.key(task, &option);
        if !was_just_looked_up && let Some(known) = self.look_up(task, key, option.seat) {
            return Ok(Some(known));
        }
        if is_divided && may_wait && task.engine.memo.is_busy(key) {
            self.line.pending.push(option);
            return Ok(None);
        }
        let found = self.enter(task, &option, key, mover)?;
        if let Some(entered) = self.line.frames.get_mut(depth).filter(|_| is_divided) {
            entered.announced = true;
            task.engine.memo.set_busy(key, true);
        }
        Ok(found)
    }

    /// Gives the option's outcome if no search is needed, and otherwise stacks a frame for it.
    #[inline]
    fn enter(
        &mut self,
        task: &Task,
        option: &Child<A::Node>,
        key: Fingerprint,
        last_mover: Player,
    ) -> Result<Option<Outcome>> {
        let (seat, keys) = (option.seat, [key, key + self.arena.key_change(option)]);
        if let Some(outcome) = (keys[0] != keys[1]).then(|| self.look_up(task, keys[1], seat)).flatten() {
            return Ok(Some(outcome));
        }
        // On a wide board even a node without options takes long.
        self.steps += self.arena.node_bytes(&option.node) / 32;
        if let Some(outcome) = self.arena.verdict(option, self.history.usual_work(self.line.frames.len())) {
            self.nodes += 1;
            self.store(task, keys[1], seat, outcome, 1);
            return Ok(Some(outcome));
        }
        let (start, nodes_before, leavers_before) = (self.line.pending.len(), self.nodes, self.line.leavers.count());
        let (mut mover, Line { pending, leavers, .. }) = (seat, &mut self.line);
        let standing = task.turns.find_mover(&mut mover, leavers, |mover, left| {
            self.arena
                .expand(option, [mover, task.turns.seat_after(mover, left)], pending)
                .map(|()| pending.len() > start)
        })?;
        if !matches!(standing, Standing::Moves) {
            leavers.readmit(leavers_before);
            return Ok(Some(task.goal.outcome(if let Standing::Won(winner) = standing { winner } else { last_mover })));
        }
        self.nodes += 1;
        self.steps += self.line.pending.len() - start;
        let best_rank = self.sift(task, mover, start);
        let expected = self.line.frames.last().map_or(task.goal.choice(mover, 0), |parent| parent.expected);
        self.line.frames.push(Frame {
            expected,
            announced: false,
            keys,
            seat,
            mover,
            start,
            next: start,
            put_off: self.line.pending.len(),
            best_rank,
            leavers_before,
            nodes_before,
        });
        Ok(None)
    }

    /// Checks the budget, and abandons the part of the line that another thread has settled.
    fn checkpoint(&mut self, task: &Task) -> Result<Option<Outcome>> {
        self.steps = 0;
        self.report(task);
        task.engine.budget.check()?;
        let node_bytes = self.line.pending.last().map_or(0, |option| self.arena.node_bytes(&option.node));
        let stack_bytes =
            self.line.pending.len() * (size_of::<Child<()>>() + node_bytes) + size_of_val(&self.line.frames[..]);
        // The stacks share an eighth of the budget, beyond a first megabyte each.
        let claimed = stack_bytes.saturating_sub(1 << 20).saturating_mul(8 * task.engine.memo.threads());
        task.engine.budget.afford(claimed, "the line being searched")?;
        let mut shared = self.line.frames.iter().take(SHARED_DEPTH).enumerate();
        let settled = shared.find_map(|(depth, frame)| Some((depth, self.look_up(task, frame.keys[1], frame.seat)?)));
        let Some((depth, outcome)) = settled else { return Ok(None) };
        self.line.cut_to(task, depth);
        Ok(Some(outcome))
    }

    fn report(&mut self, task: &Task) {
        let new_nodes = self.nodes - std::mem::replace(&mut self.nodes_reported, self.nodes);
        task.engine.budget.count_nodes(new_nodes);
        self.buckets = task.engine.memo.refresh(new_nodes as usize);
    }

    #[inline]
    fn look_up(&self, task: &Task, key: Fingerprint, seat: Player) -> Option<Outcome> {
        task.read(self.buckets.get(key), seat)
    }

    #[inline]
    fn store(&self, task: &Task, key: Fingerprint, seat: Player, outcome: Outcome, nodes: u64) {
        self.buckets.put(key, task.written(outcome, seat), nodes);
    }
}
