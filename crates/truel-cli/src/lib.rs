//! The `truel` command as a function, so that the Python package can install it too.

mod grammar;
mod printing;
mod serve;
mod signals;
mod watch;

use clap::ArgMatches;
use clap::parser::ValueSource;
use std::ffi::OsString;
use std::io::{Write, stderr, stdout};
use truel::{ErrorKind, Result};

/// Runs the command with these arguments, the program's name first, and gives its exit status.
///
/// ```
/// assert_eq!(truel_cli::run(["truel", "solve", "nim", "1,2"].map(Into::into)), 0);
/// ```
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    // Nothing more can be done if the streams themselves fail here.
    let outcome = match grammar::command().try_get_matches_from(arguments) {
        Ok(matches) => run_verb(&matches),
        Err(error) => {
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    signals::end_if_terminated();
    match outcome {
        Ok(status) => status,
        Err(error) if error.kind() == ErrorKind::ClosedPipe => 0,
        Err(error) => {
            let _ = writeln!(stderr(), "error: {error}");
            printing::REFUSED
        }
    }
}

fn run_verb(matches: &ArgMatches) -> Result<u8> {
    let (name, verb, matches) = grammar::chosen(matches);
    let unused = grammar::OWN.into_iter().filter(|option| !grammar::uses_own(verb, &name, option));
    for option in unused.chain(verb.is_none().then_some("Output")) {
        if matches.value_source(option) == Some(ValueSource::CommandLine) {
            writeln!(stderr(), "warning: `truel {name}` does not use --{}", option.to_lowercase())?;
        }
    }
    match (verb, &*name) {
        (Some(verb), _) => return printing::answer(verb, matches),
        (_, "serve") => serve::serve(*matches.get_one("port").expect("a default"), matches.get_flag("json"))?,
        (_, "completions") => {
            let (shell, mut script) =
                (*matches.get_one::<clap_complete::Shell>("shell").expect("it is required"), Vec::new());
            clap_complete::generate(shell, &mut grammar::command(), "truel", &mut script);
            stdout().write_all(&script)?;
        }
        _ => print_manual()?,
    }
    Ok(0)
}

fn print_manual() -> Result<()> {
    let command = grammar::command();
    clap_mangen::Man::new(command.clone()).render(&mut stdout())?;
    for verb in command.get_subcommands() {
        let mut section = Vec::new();
        clap_mangen::Man::new(verb.clone()).render_options_section(&mut section)?;
        let title = format!(".SH \"truel {}\"", verb.get_name());
        write!(stdout(), "{}", String::from_utf8_lossy(&section).replace(".SH OPTIONS", &title))?;
    }
    Ok(())
}
