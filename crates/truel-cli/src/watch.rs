//! Signals, and the progress line on a terminal, while a verb works.

use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use std::time::Duration;
use truel::{Budget, Progress};

const QUIET_START: Duration = Duration::from_millis(700);
const REFRESH: Duration = Duration::from_millis(200);

pub struct Watch(ProgressBar);

impl Watch {
    pub fn start(budget: &Budget) -> Self {
        crate::signals::cancel_on_signals(budget);
        let budget = budget.clone();
        let describe = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let seconds = state.elapsed().as_secs();
            let _ = match budget.progress() {
                _ if state.elapsed() < QUIET_START => Ok(()),
                Progress { done, total: total @ 1.., .. } => {
                    write!(out, "{seconds} s  {}%  {done} of {total}", u128::from(done) * 100 / u128::from(total))
                }
                Progress { nodes: 0, .. } => write!(out, "{seconds} s  working"),
                Progress { nodes, .. } => write!(out, "{seconds} s  {nodes} nodes"),
            };
        };
        let style = ProgressStyle::with_template("{work}").expect("a valid template").with_key("work", describe);
        let line = ProgressBar::no_length().with_style(style).with_finish(indicatif::ProgressFinish::AndClear);
        if !line.is_hidden() {
            line.enable_steady_tick(REFRESH);
        }
        Self(line)
    }

    /// Clears the line, and gives the seconds taken.
    pub fn finish(self) -> f64 {
        self.0.finish_and_clear();
        self.0.elapsed().as_secs_f64()
    }
}
