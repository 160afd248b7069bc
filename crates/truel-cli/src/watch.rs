//! Ctrl-C, and the progress line on a terminal.

use std::cell::Cell;
use std::io::{IsTerminal, Write, stderr};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use truel::{Budget, Progress};

const QUIET_START: Duration = Duration::from_millis(700);
const REFRESH: Duration = Duration::from_millis(200);
const CLEAR_LINE: &str = "\r\x1b[K";

pub struct Watch {
    budget: Budget,
    started: Instant,
    line: Cell<Option<(Sender<()>, JoinHandle<()>)>>,
}

impl Watch {
    pub fn start(budget: &Budget) -> Self {
        let (started, watched) = (Instant::now(), budget.clone());
        crate::signals::cancel_on_signals(budget);
        let (stop, stopped) = channel();
        let show = move || {
            while stopped.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                if started.elapsed() > QUIET_START {
                    let _ = write!(
                        stderr(),
                        "{CLEAR_LINE}{} s  {}",
                        started.elapsed().as_secs(),
                        describe(watched.progress())
                    );
                }
            }
            let _ = write!(stderr(), "{CLEAR_LINE}");
        };
        let line = stderr().is_terminal().then(|| std::thread::Builder::new().spawn(show).ok()).flatten();
        Self { budget: budget.clone(), started, line: Cell::new(line.map(|thread| (stop, thread))) }
    }

    /// Clears the line, and gives the nodes searched and the seconds taken.
    pub fn finish(&self) -> (u64, f64) {
        if let Some((stop, thread)) = self.line.take() {
            drop(stop);
            let _ = thread.join();
        }
        (self.budget.progress().nodes, self.started.elapsed().as_secs_f64())
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.finish();
    }
}

fn describe(Progress { nodes, done, total, .. }: Progress) -> String {
    const WIDTH: usize = 30;
    match (u128::from(done) * WIDTH as u128).checked_div(total.into()) {
        Some(filled) => format!("[{:WIDTH$}] {done} of {total}", "#".repeat(filled as usize)),
        None if nodes > 0 => format!("{nodes} nodes"),
        None => "working".into(),
    }
}
