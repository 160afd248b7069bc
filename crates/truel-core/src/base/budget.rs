//! What a request may spend, how it is cancelled, and how it reports progress.

use crate::base::error::{Error, ErrorKind, Result, quoted, refuse};
use crate::base::limits;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

const DEFAULT_MEMORY: usize = 2 << 30;
/// The units of memory, each 1024 times the one before.
const MEMORY_UNITS: [&str; 5] = ["", "K", "M", "G", "T"];
/// A [`Ticker`] reads the clock once in this many steps.
const STEPS_BETWEEN_CHECKS: usize = 4096;
/// Under a limit on work, a node of a search counts as this many of a [`Ticker`]'s steps.
pub const STEPS_FOR_A_NODE: u64 = 4;

/// Threads, memory and time for one request. Clones share their cancellation and their progress, so
/// another thread can watch the work and stop it.
///
/// ```
/// let budget = truel_core::base::budget::Budget::default().with_threads(2)?.with_time_limit(60.0)?;
/// budget.clone().cancel();
/// assert!(budget.check().is_err_and(|error| error.is_unknown()));
/// # Ok::<(), truel_core::base::error::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    threads: Option<usize>,
    memory: usize,
    /// The time on the clock at which the work must stop.
    deadline: Option<Duration>,
    /// The steps that are left, if the work is limited. It is negative once they have run out.
    steps_left: Option<Arc<AtomicI64>>,
    clock: Arc<Clock>,
    progress: Arc<ProgressCounters>,
}

/// The time that a request has used, and whether it is cancelled. All budgets made from one share it.
#[derive(Debug)]
struct Clock {
    started: Instant,
    /// The nanoseconds before the latest restart, which do not count.
    excused: AtomicU64,
    cancelled: AtomicBool,
}

impl Clock {
    fn time(&self) -> Duration {
        self.started.elapsed().saturating_sub(Duration::from_nanos(self.excused.load(Relaxed)))
    }
}

/// A [`Progress`] that several threads write.
#[derive(Debug, Default)]
struct ProgressCounters {
    nodes: AtomicU64,
    done: AtomicU64,
    total: AtomicU64,
}

/// How far the work has come.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// Positions that a search has expanded.
    pub nodes: u64,
    /// Cells of a table, or positions of a survey, that are finished.
    pub done: u64,
    /// How many of those there are, or 0 if that is not known.
    pub total: u64,
}

impl Default for Budget {
    /// All cores, 2 GiB and no time limit.
    fn default() -> Self {
        Self {
            threads: None,
            memory: DEFAULT_MEMORY,
            deadline: None,
            steps_left: None,
            clock: Arc::new(Clock { started: Instant::now(), excused: 0.into(), cancelled: false.into() }),
            progress: Arc::default(),
        }
    }
}

impl Budget {
    /// The default budget with any of its limits changed. `memory` is a size like `512M` or `2G`.
    pub fn limited(threads: Option<usize>, memory: Option<&str>, seconds: Option<f64>) -> Result<Self> {
        let mut budget = Self::default();
        if let Some(threads) = threads {
            budget = budget.with_threads(threads)?;
        }
        if let Some(size) = memory {
            budget = budget.with_memory(bytes_in(size)?);
        }
        if let Some(seconds) = seconds {
            budget = budget.with_time_limit(seconds)?;
        }
        Ok(budget)
    }

    /// Uses this many threads.
    pub fn with_threads(mut self, threads: usize) -> Result<Self> {
        if threads == 0 {
            refuse!("the number of threads must be at least 1");
        }
        limits::THREADS.check(threads)?;
        self.threads = Some(threads);
        Ok(self)
    }

    /// Keeps tables and caches within this many bytes.
    pub fn with_memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// Stops this many seconds from now, unless an earlier limit is already set.
    pub fn with_time_limit(mut self, seconds: f64) -> Result<Self> {
        if seconds.is_nan() || seconds <= 0.0 {
            refuse!("the time limit must be a positive number of seconds");
        }
        // A time too long to count is no limit.
        if let Ok(span) = Duration::try_from_secs_f64(seconds)
            && let Some(end) = self.clock.time().checked_add(span)
        {
            self.deadline = Some(self.deadline.map_or(end, |earlier| earlier.min(end)));
        }
        Ok(self)
    }

    /// Stops after about this many steps, as a [`Ticker`] counts them. Unlike a time limit, that does not depend on
    /// the machine or its load.
    #[doc(hidden)]
    pub fn with_step_limit(mut self, steps: u64) -> Self {
        self.steps_left = Some(Arc::new(AtomicI64::new(steps.try_into().unwrap_or(i64::MAX))));
        self
    }

    /// Whether it limits the time or the steps.
    #[doc(hidden)]
    pub fn is_finite(&self) -> bool {
        self.deadline.is_some() || self.steps_left.is_some()
    }

    /// Counts work against the limit on steps, if there is one.
    #[doc(hidden)]
    pub fn count_steps(&self, steps: u64) {
        if let Some(left) = &self.steps_left {
            left.fetch_sub(steps as i64, Relaxed);
        }
    }

    /// Makes the work end soon, with [`ErrorKind::Cancelled`].
    pub fn cancel(&self) {
        self.clock.cancelled.store(true, Relaxed);
    }

    /// How far the work has come.
    pub fn progress(&self) -> Progress {
        let ProgressCounters { nodes, done, total } = &*self.progress;
        Progress { nodes: nodes.load(Relaxed), done: done.load(Relaxed), total: total.load(Relaxed) }
    }

    /// Fails once the work is cancelled, or out of time or steps.
    pub fn check(&self) -> Result<()> {
        if self.clock.cancelled.load(Relaxed) {
            Err(Error::new(ErrorKind::Cancelled, "the work was interrupted"))
        } else if self.deadline.is_some_and(|deadline| self.clock.time() >= deadline) {
            Err(Error::new(ErrorKind::OutOfTime, "the time limit ran out"))
        } else if self.steps_left.as_ref().is_some_and(|left| left.load(Relaxed) < 0) {
            Err(Error::new(ErrorKind::OutOfTime, "the limit on work ran out"))
        } else {
            Ok(())
        }
    }

    /// The time until the limit, or [`Duration::MAX`] if there is none.
    pub fn time_left(&self) -> Duration {
        self.deadline.map_or(Duration::MAX, |deadline| deadline.saturating_sub(self.clock.time()))
    }

    /// Grants the whole time limit again, as for each move of a game.
    pub fn restart_clock(&self) {
        self.clock.excused.store(self.clock.started.elapsed().as_nanos() as u64, Relaxed);
    }

    /// How many threads the work may use.
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// How many bytes tables and caches may take.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// One thread's share of this budget, with its own progress.
    pub fn share(&self, threads: usize) -> Self {
        Self { threads: Some(1), memory: self.memory / threads, progress: Arc::default(), ..self.clone() }
    }

    /// This budget, with a time limit if it has none.
    pub fn or_time_limit(&self, seconds: f64) -> Result<Self> {
        if self.deadline.is_some() { Ok(self.clone()) } else { self.clone().with_time_limit(seconds) }
    }

    /// This budget, with its time limit put off if less than `span` is left.
    pub fn leaving_at_least(&self, span: Duration) -> Self {
        let deadline = self.deadline.map(|deadline| deadline.max(self.clock.time() + span));
        Self { deadline, ..self.clone() }
    }

    /// This budget with no time limit. It can still be cancelled.
    pub fn without_time_limit(&self) -> Self {
        Self { deadline: None, ..self.clone() }
    }

    /// Fails if `what` would need more than the whole memory budget.
    pub fn afford(&self, bytes: usize, what: &str) -> Result<()> {
        if bytes <= self.memory { Ok(()) } else { Err(out_of_memory(what)) }
    }

    /// Adds to the positions that a search has expanded.
    pub fn count_nodes(&self, nodes: u64) {
        self.progress.nodes.fetch_add(nodes, Relaxed);
        self.count_steps(nodes * STEPS_FOR_A_NODE);
    }

    /// Says how many cells or positions are done, of how many.
    pub fn report(&self, done: u64, total: u64) {
        self.progress.done.store(done, Relaxed);
        self.progress.total.store(total, Relaxed);
    }
}

/// Reads an amount of memory like `512M`, `1.5 GB` or `2GiB`.
fn bytes_in(size: &str) -> Result<usize> {
    let upper = size.trim().to_ascii_uppercase();
    let unit_start = upper.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(upper.len());
    let (number, unit) = upper.split_at(unit_start);
    let unit = unit.trim_end_matches("IB").trim_end_matches('B');
    let power = MEMORY_UNITS.iter().position(|known| *known == unit);
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => Ok((number * 1024f64.powi(power as i32)) as usize),
        _ => refuse!("{} is not an amount of memory; write it like 512M or 2G", quoted(size)),
    }
}

/// The unknown answer for something that does not fit the memory budget.
pub fn out_of_memory(what: &str) -> Error {
    Error::new(
        ErrorKind::OutOfMemory,
        format!("there is not enough memory for {what}; a larger memory budget may help"),
    )
}

/// An empty vector with room for `length` items, or an error where the system would otherwise abort the process.
pub fn reserved<T>(length: usize, what: &str) -> Result<Vec<T>> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(length).map_err(|_| out_of_memory(what))?;
    Ok(vector)
}

/// A vector of copies, or the error of [`reserved`].
pub fn filled<T: Clone>(value: T, length: usize, what: &str) -> Result<Vec<T>> {
    let mut vector = reserved(length, what)?;
    vector.resize(length, value);
    Ok(vector)
}

/// Checks a budget once in many cheap steps, since reading the clock costs more than a step.
#[derive(Clone)]
pub struct Ticker<'a> {
    budget: &'a Budget,
    steps: usize,
}

impl<'a> Ticker<'a> {
    /// Starts with no steps counted.
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, steps: 0 }
    }

    /// Counts steps of work, and fails soon after the budget has run out.
    #[inline]
    pub fn tick(&mut self, steps: usize) -> Result<()> {
        self.steps += steps;
        if self.steps < STEPS_BETWEEN_CHECKS {
            return Ok(());
        }
        self.budget.count_steps(self.steps as u64);
        self.steps = 0;
        self.budget.check()
    }
}
