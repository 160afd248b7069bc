//! One thread of the search. Its stack is explicit, so a deep game cannot overflow it, and the thread can
//! pause, or jump back to a position that another thread has settled.
//!
//! A mover stops at the first option with their best outcome, since no other could improve on it. Where a
//! stuck player stays stuck, elimination means that the last mover wins, so who has left is not tracked.

use super::memo::Buckets;
use super::{Arena, Child, Engine, Technique};
use crate::error::Result;
use crate::fingerprint::Fingerprint;
use crate::play::{Ending, Goal, Outcome, State, Turns};
use crate::players::Player;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Options examined between looks at the clock, the table's size and the other threads.
const STEPS_PER_CHECKPOINT: usize = 2048;
/// Threads coordinate only this near the root; further down it costs more than it saves.
const SHARED_DEPTH: usize = 64;
/// After this many options have failed them, a mover is no longer expected to get their first choice.
const FAILURES_TO_DOUBT: usize = 3;
const NO_RANK: usize = usize::MAX;

/// The question that all threads work on.
pub(super) struct Task<'a> {
    pub engine: Engine<'a>,
    turns: Turns,
    goal: Goal,
    tracks_leavers: bool,
    /// No seat differs from another, so one entry, holding the game value, serves every mover.
    relative: bool,
    /// Added to a key for each mover. They differ for each question, so that one table can serve many.
    seats: Vec<Fingerprint>,
}

impl<'a> Task<'a> {
    pub fn new(engine: Engine<'a>, turns: Turns, goal: Goal, stuck_stays_stuck: bool, impartial: bool) -> Self {
        let tracks_leavers = turns.ending == Ending::Elimination && !stuck_stays_stuck;
        let relative = impartial && goal.is_uniform() && !tracks_leavers;
        let question = Fingerprint::of(&(engine.game, turns, &goal));
        let seat =
            |index: usize| (question + Fingerprint::from_bits(if relative { 0 } else { index as u128 })).sealed();
        Self { engine, turns, tracks_leavers, relative, seats: (0..turns.players).map(seat).collect(), goal }
    }
}

/// An option that waits to be searched.
#[derive(Clone)]
struct Pending<N> {
    child: Child<N>,
    /// The first player who might move in it.
    seat: Player,
    key: Fingerprint,
    put_off: bool,
}

struct Frame {
    /// The keys under which the outcome is wanted: the parent's, and the game's finer one.
    keys: [Fingerprint; 2],
    seat: Player,
    mover: Player,
    /// The frame's options are those of `pending` from `start`; those from `next` are still to do.
    start: usize,
    next: usize,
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
    root: Option<Pending<A::Node>>,
    frames: Vec<Frame>,
    pending: Vec<Pending<A::Node>>,
    children: Vec<Child<A::Node>>,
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
            children: Vec::new(),
            leavers: Vec::new(),
            leavers_key: Fingerprint::default(),
            steps: 0,
            nodes_reported: 0,
        }
    }

    pub fn start(&mut self, task: &Task, state: &State<A::Position>) {
        while !self.frames.is_empty() {
            self.pop(task);
        }
        self.readmit(task, 0);
        state.left.iter().filter(|_| task.tracks_leavers).for_each(|player| self.eliminate(task, player));
        let child = self.arena.root(&state.position, state.mover);
        let key = child.key + self.leavers_key + task.seats[state.mover.index()];
        self.root = Some(Pending { child, seat: state.mover, key, put_off: false });
        self.buckets = task.engine.memo.refresh(0);
    }

    pub fn recall(&mut self, task: &Task, state: &State<A::Position>) -> Option<Outcome> {
        self.start(task, state);
        let root = self.root.take()?;
        let finer = self.arena.key_change(&root.child, root.seat);
        self.look_up(task, root.key, root.seat).or_else(|| self.look_up(task, root.key + finer, root.seat))
    }

    /// Searches on for about `nodes` nodes or until `stop` is set; gives the root's outcome if it got there.
    pub fn run(&mut self, task: &Task, nodes: u64, stop: &AtomicBool) -> Result<Option<Outcome>> {
        let result = self.search(task, self.nodes.saturating_add(nodes), stop);
        self.report(task);
        result
    }

    fn search(&mut self, task: &Task, most_nodes: u64, stop: &AtomicBool) -> Result<Option<Outcome>> {
        let mut found = match self.root.take() {
            Some(root) => self.enter(task, &root, root.seat.previous(task.turns.players))?,
            None => None,
        };
        loop {
            let depth = self.frames.len();
            let Some(frame) = self.frames.last_mut() else { return Ok(found) };
            if let Some(outcome) = found.take() {
                frame.best_rank = frame.best_rank.min(task.goal.rank(frame.mover, outcome));
            }
            if frame.best_rank == 0 || frame.next == self.pending.len() {
                let outcome = task.goal.choice(frame.mover, frame.best_rank);
                let Frame { keys, seat, nodes_before, .. } = self.pop(task);
                self.store(task, keys, seat, outcome, self.nodes - nodes_before);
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
                if frame.next >= frame.start + FAILURES_TO_DOUBT && frame.best_rank != NO_RANK {
                    frame.expected = task.goal.choice(mover, frame.best_rank);
                }
                let needs_all = task.goal.rank(mover, frame.expected) != 0;
                frame.next += 1;
                self.steps += 1;
                found = self.look_up(task, option.key, option.seat);
                if found.is_some() {
                    continue;
                }
                // Where one option is likely to make the others needless, all threads join in it.
                let is_shared = needs_all && depth < SHARED_DEPTH;
                if is_shared && !option.put_off && task.engine.memo.is_busy(option.key) {
                    self.pending.push(Pending { put_off: true, ..option });
                    continue;
                }
                found = self.enter(task, &option, mover)?;
                if let Some(entered) = self.frames.get_mut(depth).filter(|_| is_shared) {
                    entered.announced = true;
                    task.engine.memo.set_busy(option.key, true);
                }
            }
        }
    }

    /// Gives the option's outcome if no search is needed, and otherwise stacks a frame for it.
    fn enter(&mut self, task: &Task, option: &Pending<A::Node>, last_mover: Player) -> Result<Option<Outcome>> {
        let seat = option.seat;
        let keys = [option.key, option.key + self.arena.key_change(&option.child, seat)];
        if let Some(outcome) = (keys[0] != keys[1]).then(|| self.look_up(task, keys[1], seat)).flatten() {
            return Ok(Some(outcome));
        }
        if let Some(outcome) = self.arena.verdict(&option.child.node, seat) {
            self.nodes += 1;
            self.store(task, keys, seat, outcome, 1);
            return Ok(Some(outcome));
        }
        let leavers_before = self.leavers.len();
        let mover = match self.expand(task, option, last_mover)? {
            Ok(mover) => mover,
            Err(winner) => {
                self.readmit(task, leavers_before);
                return Ok(Some(task.goal.outcome(winner)));
            }
        };
        let (start, nodes_before) = (self.pending.len(), self.nodes);
        self.nodes += 1;
        self.steps += self.children.len();
        let best_rank = self.queue_children(task, mover);
        let expected = self.frames.last().map_or(task.goal.choice(mover, 0), |parent| parent.expected);
        self.frames.push(Frame {
            expected,
            announced: false,
            keys,
            seat,
            mover,
            start,
            next: start,
            best_rank,
            leavers_before,
            nodes_before,
        });
        Ok(None)
    }

    /// Lists the options of the first player who has any and gives that player, or else gives the winner.
    fn expand(
        &mut self,
        task: &Task,
        option: &Pending<A::Node>,
        last_mover: Player,
    ) -> Result<std::result::Result<Player, Player>> {
        let mut mover = option.seat;
        self.children.clear();
        for _ in 0..task.turns.players {
            self.arena.expand(&option.child, mover, &mut self.children)?;
            if !self.children.is_empty() {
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

    /// Moves the options that need a search to `pending`, best first, and gives the best rank of the rest.
    fn queue_children(&mut self, task: &Task, mover: Player) -> usize {
        let (start, mut best_rank) = (self.pending.len(), NO_RANK);
        let (players, next) = (task.turns.players, self.seat_after(task, mover));
        let skips_stuck = task.turns.ending == Ending::Elimination && !task.tracks_leavers;
        for child in self.children.drain(..) {
            let mut seats = (0..if skips_stuck { players } else { 1 }).map(|offset| next.plus(offset, players));
            let seat = seats.find(|&seat| task.tracks_leavers || !self.arena.surely_stuck(&child.node, seat));
            if let Some(seat) = seat {
                let key = child.key + self.leavers_key + task.seats[seat.index()];
                self.pending.push(Pending { child, seat, key, put_off: false });
            } else {
                best_rank =
                    best_rank.min(task.goal.rank(mover, task.goal.outcome(task.turns.winner_when_all_stuck(next))));
            }
        }
        if best_rank != 0 && task.engine.techniques.uses(Technique::Lookahead) {
            std::hint::black_box(
                self.pending[start..].iter().fold(0, |any, option| any | self.buckets.touch(option.key)),
            );
            let mut kept = start;
            for index in start..self.pending.len() {
                match self.look_up(task, self.pending[index].key, self.pending[index].seat) {
                    Some(outcome) => best_rank = best_rank.min(task.goal.rank(mover, outcome)),
                    None => {
                        self.pending.swap(kept, index);
                        kept += 1;
                    }
                }
                if best_rank == 0 {
                    return 0;
                }
            }
            self.pending.truncate(kept);
        }
        if best_rank != 0 && task.engine.techniques.uses(Technique::Ordering) {
            self.pending[start..].sort_by_key(|option| std::cmp::Reverse(option.child.promise));
        }
        best_rank
    }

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
        let node_bytes = self.pending.last().map_or(0, |option| self.arena.node_bytes(&option.child.node));
        let stack_bytes = self.pending.len() * (size_of::<Pending<()>>() + node_bytes) + size_of_val(&self.frames[..]);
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

    #[inline]
    fn look_up(&self, task: &Task, key: Fingerprint, seat: Player) -> Option<Outcome> {
        let stored = self.buckets.get(key)?;
        Some(if task.relative { task.goal.outcome_of_value(stored.into(), seat) } else { stored })
    }

    #[inline]
    fn store(&self, task: &Task, keys: [Fingerprint; 2], seat: Player, outcome: Outcome, nodes: u64) {
        let stored = if task.relative { task.goal.game_value(outcome, seat) as Outcome } else { outcome };
        self.buckets.put(keys[1], stored, nodes);
    }

    #[inline]
    fn seat_after(&self, task: &Task, player: Player) -> Player {
        let mut seat = player.next(task.turns.players);
        while self.leavers.contains(&seat) {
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
