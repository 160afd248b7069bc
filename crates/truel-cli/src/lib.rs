//! The `truel` command as a function, so that the Python package can install it too.

#[doc(hidden)]
pub mod api;
mod args;
mod play;
mod serve;
mod signals;
mod verbs;
mod watch;

use clap::Parser;
use std::ffi::OsString;
use std::io::Write;
use truel::ErrorKind;

/// Runs the command with these arguments, the program's name first, and gives its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let mut cli = match args::Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(error) => {
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    // Nothing more can be done if the streams themselves fail here.
    if !matches!(cli.verb, args::Verb::Survey(_) | args::Verb::Merge { .. }) {
        cli.shared.output.take_if(|path| path == "-");
    }
    let outcome = verbs::run(&cli);
    signals::end_if_terminated();
    match outcome {
        Ok(status) => status,
        Err(error) if error.kind() == ErrorKind::ClosedPipe => 0,
        Err(error) if error.is_unknown() => {
            let _ = match cli.shared.json {
                true => writeln!(std::io::stdout(), "{}", error.unknown_answer()),
                false if let args::Verb::Qbf(args::Qbf::Solve { formula, .. }) = &cli.verb => {
                    let size =
                        ["variables", "clauses"].map(|field| error.unknown_answer()[field].as_u64().unwrap_or(0));
                    let line = if formula.as_published {
                        String::new()
                    } else {
                        format!("\ns cnf -1 {} {}", size[0], size[1])
                    };
                    writeln!(std::io::stdout(), "c unknown: {error}{line}")
                }
                false => writeln!(std::io::stdout(), "Unknown: {error}.{}", known_so_far(&error)),
            };
            verbs::UNKNOWN
        }
        Err(error) => {
            let _ = writeln!(std::io::stderr(), "error: {error}");
            verbs::REFUSED
        }
    }
}

fn known_so_far(error: &truel::Error) -> String {
    let known = error.unknown_answer();
    let fields = [("known_winning_coalitions", "These coalitions are known to win"), ("positions", "Positions done")];
    let shown = fields.iter().filter(|(field, _)| !known[field].is_null() && known[field] != serde_json::json!([]));
    shown.map(|(field, title)| format!("\n{title}: {}", known[field])).collect()
}
