//! Ctrl-C and requests to terminate. They cancel the work, so that it removes its drafts on the way out.

use std::time::Duration;
use truel::Budget;

/// How long the work has to end by itself. It cannot while it waits for input.
const GRACE: Duration = Duration::from_secs(3);

/// Without the handlers a signal still ends the program, only with no report.
pub fn cancel_on_signals(budget: &Budget) {
    let interrupted = budget.clone();
    let _ = ctrlc::set_handler(move || {
        interrupted.cancel();
        std::thread::sleep(GRACE);
        std::process::exit(crate::printing::UNKNOWN.into());
    });
    #[cfg(unix)]
    unix::watch(budget.clone());
}

/// Ends the process as the signal would have, if one asked for that.
pub fn end_if_terminated() {
    #[cfg(unix)]
    unix::end();
}

#[cfg(unix)]
mod unix {
    use signal_hook::consts::{SIGHUP, SIGTERM};
    use std::sync::OnceLock;

    static RECEIVED: OnceLock<i32> = OnceLock::new();

    /// `nohup` ignores hang-ups, and a handler would undo that. Where the system does not say, it may have.
    fn heeds_hang_ups() -> bool {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let ignored =
            status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
        ignored.map_or(std::io::IsTerminal::is_terminal(&std::io::stdout()), |signals| signals >> (SIGHUP - 1) & 1 == 0)
    }

    pub fn watch(budget: truel::Budget) {
        let wanted = [SIGTERM].into_iter().chain(heeds_hang_ups().then_some(SIGHUP));
        let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
        let _ = std::thread::Builder::new().spawn(move || {
            if let Some(signal) = signals.forever().next() {
                RECEIVED.get_or_init(|| signal);
                budget.cancel();
                std::thread::sleep(super::GRACE);
                end();
            }
        });
    }

    pub fn end() {
        let _ = RECEIVED.get().map(|&signal| signal_hook::low_level::emulate_default_handler(signal));
    }
}
