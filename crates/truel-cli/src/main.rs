//! The `truel` command.

fn main() -> std::process::ExitCode {
    truel_cli::run(std::env::args_os()).into()
}
