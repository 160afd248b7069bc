//! One search from start to end: its threads, and its turns between searching and a game's own methods.
//!
//! One thread starts alone, which is enough for most positions. After that, rounds of trying the game's plans take
//! turns with rounds of search on all threads, each round four times as long as the one before. So whichever of the two
//! is quicker is slowed down by only a constant factor. If the game has retrograde analyses, whose costs are known
//! beforehand, each is run once the search has cost about as much.
//!
//! All threads start at the root and share the table. Every entry is true, so the answer does not depend on who finds
//! it.

use super::arena::Arena;
use super::probes::{self, Event};
use super::task::Task;
use super::worker::Worker;
use crate::knowledge::Retrograde;
use crate::oracle::{Oracle, explanation_nodes, ration_spent};
use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use truel_core::base::budget::Ticker;
use truel_core::base::error::Result;
use truel_core::play::{Outcome, State, Value};

/// The nodes that one thread searches alone, so that small solves never start threads or try plans.
const NODES_ALONE: u64 = 500;
/// The nodes that the endgames of the first round of plans may take.
const FIRST_ROUND_NODES: u64 = 2000;
/// Each round may take this many times the nodes of the one before.
const ROUND_GROWTH: u64 = 4;
/// Most endgames are in the table already, so this many count as one node.
const ENDGAMES_PER_NODE: u64 = 4;
/// Between two rounds of plans, each thread searches this many times the nodes that the second may take.
const SEARCH_PER_PLANNING: u64 = 4;
/// The nodes that plans may add to explain any solve.
const EXPLAINING_ENDGAME_NODES: u64 = 20_000;
/// Under alliances the search seldom ends early. So it gets this many nodes fewer than retrograde analysis would cost,
/// but at least one part in `PARTS_OF_CHEAP_RETROGRADE` of that cost.
const CHEAP_RETROGRADE_NODES: u64 = 500_000;
const PARTS_OF_CHEAP_RETROGRADE: u64 = 6;
/// An analysis that may show nothing is not tried before one that is sure to decide and costs less than this.
const NODES_WORTH_A_GAMBLE: u64 = 15_000;

/// How a round of plans went.
enum Planning {
    Proved(Outcome),
    Failed,
    /// The game has no plans for this position, in this round or any later.
    NeverApplies,
}

/// The work done so far by each method, or a limit on it, in nodes.
#[derive(Clone, Copy)]
struct Work {
    search: u64,
    endgames: u64,
    retrograde: u64,
}

/// A retrograde analysis that is to be run once the workers have expanded `due` nodes.
struct Scheduled<Node> {
    due: u64,
    retrograde: Retrograde<Node>,
    is_partial: bool,
}

pub(super) struct Search<'a, A: Arena> {
    task: Task<'a>,
    /// The first runs on the caller's thread. The others are added once a search proves long.
    workers: Vec<Worker<A>>,
    /// Searches the endgames of plans, so that the other workers keep their places.
    endgame_worker: Option<Worker<A>>,
    /// The round in which a plan last succeeded. The positions that follow tend to yield to the same round.
    successful_round: Option<u32>,
    /// The cost of the retrograde analyses that have decided a position.
    retrograde_nodes: u64,
    /// What the work may come to, once only an explanation is left to find.
    ration: Option<Work>,
}

/// The nodes that the endgames of a round of plans may take.
fn round_nodes(round: u32) -> u64 {
    FIRST_ROUND_NODES.saturating_mul(ROUND_GROWTH.saturating_pow(round))
}

impl<'a, A: Arena> Search<'a, A> {
    pub fn new(arena: A, task: Task<'a>) -> Self {
        let workers = vec![Worker::new(arena, &task)];
        Self { task, workers, endgame_worker: None, successful_round: None, retrograde_nodes: 0, ration: None }
    }

    fn work(&self) -> Work {
        Work {
            search: self.workers.iter().map(|worker| worker.nodes).sum(),
            endgames: self.endgame_worker.as_ref().map_or(0, |worker| worker.nodes),
            retrograde: self.retrograde_nodes,
        }
    }

    /// The nodes that all workers have expanded, for the search or for endgames.
    fn nodes(&self) -> u64 {
        let work = self.work();
        work.search + work.endgames
    }

    /// Solves a state, however long that takes.
    fn solve(&mut self, state: &State<A::Position>) -> Result<Outcome> {
        let root = &self.workers[0].converted(state)?;
        let nodes_alone = self.task.engine.techniques.threshold(NODES_ALONE);
        if let Some(outcome) = self.solve_alone(root, nodes_alone)? {
            return Ok(outcome);
        }
        let result = self.solve_in_rounds(state, root);
        for worker in &mut self.workers {
            worker.abandon(&self.task);
        }
        result
    }

    /// Solves a state for an explanation, or gives up at the ration.
    fn solve_within(&mut self, state: &State<A::Position>, ration: Work) -> Result<Outcome> {
        let root = &self.workers[0].converted(state)?;
        if let Some(whole) = self.workers[0].arena.retrograde(&root.position, root.mover, &self.task.goal)
            && self.retrograde_nodes + whole.cost <= ration.retrograde
            && let Some(outcome) = self.run_retrograde(whole)?
        {
            return Ok(outcome);
        }
        let nodes_left = ration.search.checked_sub(self.work().search).ok_or_else(ration_spent)?;
        self.solve_alone(root, nodes_left)?.ok_or_else(ration_spent)
    }

    /// Tries the round of plans that last succeeded, and then about `nodes` nodes of search on this thread.
    fn solve_alone(&mut self, root: &State<A::Node>, nodes: u64) -> Result<Option<Outcome>> {
        if let Some(round) = self.successful_round
            && let Planning::Proved(outcome) = self.try_plans(root, round)?
        {
            return Ok(Some(outcome));
        }
        self.workers[0].start(&self.task, root);
        self.workers[0].run(&self.task, nodes, &AtomicBool::new(false))
    }

    /// Carries on the first worker's search of a state, whose root it holds, in turns with the game's own methods.
    fn solve_in_rounds(&mut self, state: &State<A::Position>, root: &State<A::Node>) -> Result<Outcome> {
        let mut waiting = self.scheduled_retrogrades(root);
        let mut round = 0;
        loop {
            let until_next_round = match self.try_plans(root, round)? {
                Planning::Proved(outcome) => return Ok(outcome),
                Planning::Failed => round_nodes(round + 1).saturating_mul(SEARCH_PER_PLANNING),
                Planning::NeverApplies => u64::MAX,
            };
            if round == 0 {
                self.start_helpers(state)?;
            }
            if let Some(outcome) = self.search_round(until_next_round, &mut waiting)? {
                return Ok(outcome);
            }
            round += 1;
        }
    }

    /// Searches about `nodes` more nodes on each thread, and stops on the way for each analysis that falls due.
    fn search_round(&mut self, mut nodes: u64, waiting: &mut VecDeque<Scheduled<A::Node>>) -> Result<Option<Outcome>> {
        loop {
            let until = |next: &Scheduled<_>| next.due.saturating_sub(self.nodes()) / self.workers.len() as u64;
            let Some(next) = waiting.pop_front_if(|next| until(next) <= nodes) else { return self.run_together(nodes) };
            let until_due = until(&next);
            if let Some(outcome) = self.run_together(until_due)? {
                return Ok(Some(outcome));
            }
            if let Some(outcome) = self.run_retrograde(next.retrograde)? {
                if next.is_partial {
                    probes::record(Event::RepertoiresWon);
                }
                return Ok(Some(outcome));
            }
            nodes -= until_due;
        }
    }

    /// Gives each further thread a worker at the root.
    fn start_helpers(&mut self, state: &State<A::Position>) -> Result<()> {
        while self.workers.len() < self.task.engine.memo.threads() {
            probes::record(Event::ThreadAdded);
            let arena = self.workers[0].arena.fork();
            self.workers.push(Worker::new(arena, &self.task));
        }
        for helper in &mut self.workers[1..] {
            let root = helper.converted(state)?;
            helper.start(&self.task, &root);
        }
        Ok(())
    }

    /// Runs every worker on its own thread, until one has the root's outcome or has searched about `nodes` more nodes.
    fn run_together(&mut self, nodes: u64) -> Result<Option<Outcome>> {
        let task = &self.task;
        let stop = AtomicBool::new(false);
        let run = |worker: &mut Worker<A>| {
            let result = worker.run(task, nodes, &stop);
            stop.store(true, Relaxed);
            result
        };
        let (first, helpers) = self.workers.split_first_mut().expect("a worker");
        std::thread::scope(|scope| {
            let mut threads = Vec::new();
            for helper in helpers {
                // A thread that the system refuses to start is missed only for its speed.
                if let Ok(thread) = std::thread::Builder::new().spawn_scoped(scope, move || run(helper)) {
                    threads.push(thread);
                }
            }
            let mut combined = run(first);
            for thread in threads {
                let result = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                // An outcome stands even if another thread failed. A failure counts for more than a pause.
                if matches!(result, Ok(Some(_))) || matches!(combined, Ok(None)) {
                    combined = result;
                }
            }
            combined
        })
    }

    /// The game's retrograde analyses of the root that are worth running, the cheapest first.
    fn scheduled_retrogrades(&self, root: &State<A::Node>) -> VecDeque<Scheduled<A::Node>> {
        let arena = &self.workers[0].arena;
        let goal = &self.task.goal;
        let schedule = |retrograde: Retrograde<A::Node>, is_partial| {
            let due = self.nodes().saturating_add(self.patience(retrograde.cost));
            Scheduled { due, retrograde, is_partial }
        };
        let mut waiting = VecDeque::new();
        let Some(whole) = arena.retrograde(&root.position, root.mover, goal) else { return waiting };
        if whole.cost >= self.task.engine.techniques.threshold(NODES_WORTH_A_GAMBLE) {
            let partial = arena.partial_retrogrades(&root.position, root.mover, goal);
            waiting.extend(partial.into_iter().map(|retrograde| schedule(retrograde, true)));
        }
        waiting.push_back(schedule(whole, false));
        waiting
    }

    /// A retrograde analysis may take a quarter of the memory budget, and what the table has not yet taken of its half.
    fn has_room_for(&self, retrograde: &Retrograde<A::Node>) -> bool {
        let memory = self.task.engine.budget.memory();
        let spare_in_table = (memory / 2).saturating_sub(self.task.engine.memo.bytes());
        retrograde.bytes <= memory / 4 + spare_in_table
    }

    /// The nodes of search after which a retrograde analysis of this cost takes over. The search goes first, since it
    /// is often far quicker.
    fn patience(&self, cost: u64) -> u64 {
        let has_two_sides = self.task.goal.outcomes() == 2;
        let under_alliances = cost.saturating_sub(CHEAP_RETROGRADE_NODES).max(cost / PARTS_OF_CHEAP_RETROGRADE);
        self.task.engine.techniques.threshold(if has_two_sides { cost } else { under_alliances })
    }

    /// Runs a retrograde analysis if there is room for it. If it decides the root, the outcomes near the root are kept
    /// in the table for the explanation.
    fn run_retrograde(&mut self, retrograde: Retrograde<A::Node>) -> Result<Option<Outcome>> {
        if !self.has_room_for(&retrograde) {
            return Ok(None);
        }
        let Some(solved) = (retrograde.solve)(self.task.engine.budget)? else { return Ok(None) };
        self.retrograde_nodes += retrograde.cost;
        probes::record(Event::RetrogradeRun);
        let root_outcome = solved.last().expect("the root comes last").outcome;
        let worker = &mut self.workers[0];
        worker.abandon(&self.task);
        self.task.engine.memo.refresh(solved.len());
        for position in solved {
            worker.remember(&self.task, position.node, position.mover, position.outcome);
        }
        Ok(Some(root_outcome))
    }

    /// Tries the game's plans for one round. A plan is proved if its side wins every one of its endgames.
    fn try_plans(&mut self, root: &State<A::Node>, round: u32) -> Result<Planning> {
        let rationed_nodes = self.ration.map_or(u64::MAX, |ration| ration.endgames);
        let most_nodes = self.work().endgames.saturating_add(round_nodes(round)).min(rationed_nodes);
        let task = &self.task;
        let arena = &self.workers[0].arena;
        let Some(plans) = arena.plans(&root.position, root.mover, round) else { return Ok(Planning::NeverApplies) };
        let mut ticker = Ticker::new(task.engine.budget);
        let mut examined = 0;
        'plans: for plan in plans {
            let worker = self.endgame_worker.get_or_insert_with(|| Worker::new(arena.fork(), task));
            for (endgame, mover) in plan.endgames {
                ticker.tick(1)?;
                examined += 1;
                let is_affordable = worker.nodes < most_nodes && examined / ENDGAMES_PER_NODE < round_nodes(round);
                let is_won = is_affordable
                    && worker.solve_within(task, endgame, mover, most_nodes - worker.nodes)? == Some(plan.side);
                if !is_won {
                    worker.abandon(task);
                    continue 'plans;
                }
            }
            for (node, mover) in plan.opening {
                worker.remember(task, node, mover, plan.side);
            }
            worker.remember(task, root.position.clone(), root.mover, plan.side);
            self.successful_round = Some(round);
            probes::record(Event::PlanProved);
            return Ok(Planning::Proved(plan.side));
        }
        Ok(Planning::Failed)
    }
}

impl<A: Arena> Oracle<A::Position> for Search<'_, A> {
    fn value(&mut self, state: &State<A::Position>) -> Result<Value> {
        let outcome = match self.ration {
            None => self.solve(state)?,
            Some(ration) => self.solve_within(state, ration)?,
        };
        Ok(Value::Sure(outcome))
    }

    fn recall(&mut self, state: &State<A::Position>) -> Option<Value> {
        let root = self.workers[0].converted(state).ok()?;
        self.workers[0].recall(&self.task, root).map(Value::Sure)
    }

    fn ration(&mut self) {
        let done = self.work();
        self.ration = Some(Work {
            search: done.search + explanation_nodes(done.search),
            endgames: done.endgames + EXPLAINING_ENDGAME_NODES + done.endgames / 2,
            // A retrograde analysis keeps only its first few layers, so a line of play needs further, smaller ones.
            retrograde: if done.retrograde > 0 { 2 * done.retrograde + explanation_nodes(0) } else { 0 },
        });
    }

    fn was_easy(&self) -> bool {
        let done = self.work();
        self.successful_round.is_none() && done.retrograde == 0 && done.search < 2 * explanation_nodes(0)
    }

    fn method(&self) -> &'static str {
        "search"
    }
}
