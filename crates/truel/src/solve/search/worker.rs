//! One thread of the search. Its stack is explicit, so a deep game cannot overflow it, and the thread can
//! pause, or jump back to a position that another thread has settled.
//!
//! A mover stops at the first option with their best outcome, since no other could improve on it. Where a
//! stuck player stays stuck, elimination means that the last mover wins, so who has left is not tracked.

use super::history::History;
use super::memo::Buckets;
use super::{Arena, Child, Task, Technique};
use crate::base::error::Result;
use crate::base::fingerprint::Fingerprint;
use crate::base::players::Player;
use crate::play::{Ending, Outcome, State};
use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Options examined between looks at the clock, the table's size and the other threads.
const STEPS_PER_CHECKPOINT: usize = 1024;
/// Threads coordinate only this near the root, and over options that tend to take this many nodes.
const SHARED_DEPTH: usize = 64;
const SHARED_NODES: u64 = 8;
const NO_RANK: usize = usize::MAX;

struct Frame {
    /// The keys under which the outcome is wanted: the parent's, and the game's finer one.
    keys: [Fingerprint; 2],
    seat: Player,
    mover: Player,
    /// The frame's options are those of `pending` from `start`; those from `next` are still to do, and those
    /// from `put_off` have been passed over once.
    start: usize,
    next: usize,
    put_off: usize,
    best_rank: usize,
    /// A guess at the outcome, which only decides where threads part ways.
    expected: Outcome,
    /// Whether other threads were told that this one is busy here.
    announced: bool,
    leavers_before: usize,
    nodes_before: u64,
}

/// Aligned so that two threads never write to one cache line.
#[repr(align(128))]
pub(super) struct Worker<A: Arena> {
    pub arena: A,
    pub nodes: u64,
    buckets: Arc<Buckets>,
    root: Option<Child<A::Node>>,
    frames: Vec<Frame>,
    pending: Vec<Child<A::Node>>,
    history: History,
    leavers: Vec<Player>,
    leavers_key: Fingerprint,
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
            frames: Vec::new(),
            pending: Vec::new(),
            history: History::default(),
            leavers: Vec::new(),
            leavers_key: Fingerprint::default(),
            steps: 0,
            nodes_reported: 0,
        }
    }

    pub fn start(&mut self, task: &Task, state: &State<A::Position>) {
        self.abandon(task);
        state.left.iter().filter(|_| task.tracks_leavers).for_each(|player| self.eliminate(task, player));
        self.root = Some(self.option(self.arena.node(&state.position), state.mover));
        self.buckets = task.engine.memo.refresh(0);
    }

    /// Gives up the line being searched, so that no other thread waits for it.
    pub fn abandon(&mut self, task: &Task) {
        while !self.frames.is_empty() {
            self.pop(task);
        }
        self.pending.clear();
        self.readmit(task, 0);
    }

    fn option(&mut self, node: A::Node, seat: Player) -> Child<A::Node> {
        Child { key: self.arena.key(&node, seat), node, seat, promise: 0, piece: 0 }
    }

    /// The outcome of a node that nobody has left, if about `nodes` nodes are enough to find it.
    pub fn settle(&mut self, task: &Task, node: A::Node, mover: Player, nodes: u64) -> Result<Option<Outcome>> {
        self.abandon(task);
        let root = self.option(node, mover);
        if let Some(known) = self.look_up(task, self.key(task, &root), mover) {
            return Ok(Some(known));
        }
        self.root = Some(root);
        self.run(task, nodes, &AtomicBool::new(false))
    }

    /// Stores an outcome that was proved by other means, as one that is dear to find again.
    pub fn remember(&mut self, task: &Task, node: A::Node, mover: Player, outcome: Outcome) {
        let option = self.option(node, mover);
        self.buckets = task.engine.memo.refresh(0);
        self.store(task, self.key(task, &option), mover, outcome, u64::MAX);
    }

    pub fn recall(&mut self, task: &Task, state: &State<A::Position>) -> Option<Outcome> {
        self.start(task, state);
        let root = self.root.take()?;
        let (key, finer) = (self.key(task, &root), self.arena.key_change(&root));
        self.look_up(task, key, root.seat).or_else(|| self.look_up(task, key + finer, root.seat))
    }

    /// Searches on for about `nodes` nodes or until `stop` is set; gives the root's outcome if it got there.
    pub fn run(&mut self, task: &Task, nodes: u64, stop: &AtomicBool) -> Result<Option<Outcome>> {
        let result = self.search(task, self.nodes.saturating_add(nodes), stop);
        self.report(task);
        result
    }

    fn search(&mut self, task: &Task, most_nodes: u64, stop: &AtomicBool) -> Result<Option<Outcome>> {
        let mut found = match self.root.take() {
            Some(root) => self.enter(task, &root, self.key(task, &root), root.seat.previous(task.turns.players))?,
            None => None,
        };
        let (is_alone, looks_ahead) =
            (task.engine.memo.threads() == 1, task.engine.techniques.uses(Technique::Lookahead));
        loop {
            let depth = self.frames.len();
            let Some(frame) = self.frames.last_mut() else { return Ok(found) };
            if let Some(outcome) = found.take() {
                frame.best_rank = frame.best_rank.min(task.goal.rank(frame.mover, outcome));
            }
            if frame.best_rank == 0 || frame.next == self.pending.len() {
                let outcome = task.goal.choice(frame.mover, frame.best_rank);
                if frame.best_rank == 0 && task.engine.techniques.uses(Technique::History) {
                    self.history.learn(self.pending[frame.start..frame.next].iter().map(|tried| tried.piece));
                }
                let Frame { keys, seat, nodes_before, .. } = self.pop(task);
                self.history.note_work(depth - 1, self.nodes - nodes_before);
                self.store(task, keys[1], seat, outcome, self.nodes - nodes_before);
                found = Some(outcome);
            } else if self.nodes >= most_nodes {
                return Ok(None);
            } else if self.steps >= STEPS_PER_CHECKPOINT {
                if stop.load(Relaxed) {
                    return Ok(None);
                }
                found = self.checkpoint(task)?;
            } else {
                let (option, mover) = (self.pending[frame.next].clone(), frame.mover);
                // Once an option has failed them, a mover is no longer expected to get their first choice.
                if frame.next > frame.start && frame.best_rank != NO_RANK {
                    frame.expected = task.goal.choice(mover, frame.best_rank);
                }
                // Where one option is likely to make the others needless, all threads join in it.
                let is_shared = !is_alone
                    && task.goal.rank(mover, frame.expected) != 0
                    && depth < SHARED_DEPTH
                    && self.history.usual_work(depth) >= SHARED_NODES;
                let (was_just_looked_up, may_wait) =
                    (looks_ahead && frame.next == frame.start, frame.next < frame.put_off);
                frame.next += 1;
                self.steps += 1;
                let key = self.key(task, &option);
                found = if was_just_looked_up { None } else { self.look_up(task, key, option.seat) };
                if found.is_some() {
                    continue;
                }
                if is_shared && may_wait && task.engine.memo.is_busy(key) {
                    self.pending.push(option);
                    continue;
                }
                found = self.enter(task, &option, key, mover)?;
                if let Some(entered) = self.frames.get_mut(depth).filter(|_| is_shared) {
                    entered.announced = true;
                    task.engine.memo.set_busy(key, true);
                }
            }
        }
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
        if let Some(outcome) = self.arena.verdict(option, self.history.usual_work(self.frames.len())) {
            self.nodes += 1;
            self.store(task, keys[1], seat, outcome, 1);
            return Ok(Some(outcome));
        }
        let (start, nodes_before, leavers_before) = (self.pending.len(), self.nodes, self.leavers.len());
        let mover = match self.expand(task, option, last_mover)? {
            Ok(mover) => mover,
            Err(winner) => {
                self.readmit(task, leavers_before);
                return Ok(Some(task.goal.outcome(winner)));
            }
        };
        self.nodes += 1;
        self.steps += self.pending.len() - start;
        let best_rank = self.sift(task, mover, start);
        let expected = self.frames.last().map_or(task.goal.choice(mover, 0), |parent| parent.expected);
        self.frames.push(Frame {
            expected,
            announced: false,
            keys,
            seat,
            mover,
            start,
            next: start,
            put_off: self.pending.len(),
            best_rank,
            leavers_before,
            nodes_before,
        });
        Ok(None)
    }

    /// Stacks the options of the first player who has any and gives that player, or else gives the winner.
    #[inline]
    fn expand(
        &mut self,
        task: &Task,
        option: &Child<A::Node>,
        last_mover: Player,
    ) -> Result<std::result::Result<Player, Player>> {
        let (mut mover, start) = (option.seat, self.pending.len());
        for _ in 0..task.turns.players {
            self.arena.expand(option, mover, &mut self.pending)?;
            if self.pending.len() > start {
                return Ok(Ok(mover));
            }
            if task.turns.ending != Ending::Elimination {
                return Ok(Err(task.turns.winner_when_all_stuck(mover)));
            }
            if task.tracks_leavers {
                self.eliminate(task, mover);
            }
            mover = self.seat_after(task, mover);
            if self.leavers.len() + 1 == task.turns.players {
                return Ok(Err(mover));
            }
        }
        Ok(Err(last_mover))
    }

    /// Of the options from `start`, keeps those that need a search, best first, and gives the best rank of the rest.
    #[inline]
    fn sift(&mut self, task: &Task, mover: Player, start: usize) -> usize {
        let (players, next) = (task.turns.players, self.seat_after(task, mover));
        let skips_stuck = task.turns.ending == Ending::Elimination && !task.tracks_leavers;
        let (options, mut kept, mut best_rank) = (&mut self.pending[start..], 0, NO_RANK);
        let key = |option: &Child<A::Node>| task.key(option, self.leavers_key);
        for index in 0..options.len() {
            let mut seats = (0..if skips_stuck { players } else { 1 }).map(|offset| next.plus(offset, players));
            if let Some(seat) =
                seats.find(|&seat| task.tracks_leavers || !self.arena.surely_stuck(&options[index].node, seat))
            {
                options[index].seat = seat;
                self.buckets.prefetch(key(&options[index]));
                if kept != index {
                    options.swap(kept, index);
                }
                kept += 1;
            } else {
                best_rank = task.goal.rank(mover, task.goal.outcome(task.turns.winner_when_all_stuck(next)));
            }
        }
        if best_rank != 0 && task.engine.techniques.uses(Technique::Lookahead) {
            for index in 0..std::mem::take(&mut kept) {
                match task.read(self.buckets.get(key(&options[index])), options[index].seat) {
                    Some(outcome) => best_rank = best_rank.min(task.goal.rank(mover, outcome)),
                    None => {
                        options.swap(kept, index);
                        kept += 1;
                    }
                }
                if best_rank == 0 {
                    break;
                }
            }
        }
        if best_rank != 0 && kept > 1 && task.engine.techniques.uses(Technique::Ordering) {
            for option in &mut options[..kept] {
                option.promise = option.promise.saturating_add(self.history.bonus(option.piece));
            }
            options[..kept].sort_by_key(|option| Reverse(option.promise));
        }
        self.pending.truncate(start + kept);
        best_rank
    }

    #[inline]
    fn pop(&mut self, task: &Task) -> Frame {
        let frame = self.frames.pop().expect("a frame");
        if frame.announced {
            task.engine.memo.set_busy(frame.keys[0], false);
        }
        self.pending.truncate(frame.start);
        self.readmit(task, frame.leavers_before);
        frame
    }

    /// Checks the budget, and abandons the part of the line that another thread has settled.
    fn checkpoint(&mut self, task: &Task) -> Result<Option<Outcome>> {
        self.steps = 0;
        self.report(task);
        task.engine.budget.check()?;
        let node_bytes = self.pending.last().map_or(0, |option| self.arena.node_bytes(&option.node));
        let stack_bytes = self.pending.len() * (size_of::<Child<()>>() + node_bytes) + size_of_val(&self.frames[..]);
        // The stacks share an eighth of the budget, beyond a first megabyte each.
        let claimed = stack_bytes.saturating_sub(1 << 20).saturating_mul(8 * task.engine.memo.threads());
        task.engine.budget.afford(claimed, "the line being searched")?;
        let mut shared = self.frames.iter().take(SHARED_DEPTH).enumerate();
        let settled = shared.find_map(|(depth, frame)| Some((depth, self.look_up(task, frame.keys[1], frame.seat)?)));
        let Some((depth, outcome)) = settled else { return Ok(None) };
        while self.frames.len() > depth {
            self.pop(task);
        }
        Ok(Some(outcome))
    }

    fn report(&mut self, task: &Task) {
        let new_nodes = self.nodes - std::mem::replace(&mut self.nodes_reported, self.nodes);
        task.engine.budget.count_nodes(new_nodes);
        self.buckets = task.engine.memo.refresh(new_nodes as usize);
    }

    /// The key in the table for an option of the topmost frame.
    #[inline]
    fn key(&self, task: &Task, option: &Child<A::Node>) -> Fingerprint {
        task.key(option, self.leavers_key)
    }

    #[inline]
    fn look_up(&self, task: &Task, key: Fingerprint, seat: Player) -> Option<Outcome> {
        task.read(self.buckets.get(key), seat)
    }

    #[inline]
    fn store(&self, task: &Task, key: Fingerprint, seat: Player, outcome: Outcome, nodes: u64) {
        self.buckets.put(key, task.written(outcome, seat), nodes);
    }

    #[inline]
    fn seat_after(&self, task: &Task, player: Player) -> Player {
        let mut seat = player.next(task.turns.players);
        while !self.leavers.is_empty() && self.leavers.contains(&seat) {
            seat = seat.next(task.turns.players);
        }
        seat
    }

    fn eliminate(&mut self, task: &Task, player: Player) {
        self.leavers.push(player);
        self.leavers_key += task.seats[player.index()].sealed();
    }

    /// Takes back all eliminations but the first `kept`.
    #[inline]
    fn readmit(&mut self, task: &Task, kept: usize) {
        while let Some(player) = (self.leavers.len() > kept).then(|| self.leavers.pop()).flatten() {
            self.leavers_key -= task.seats[player.index()].sealed();
        }
    }
}
