//! Runs each verb and prints its answer.

use crate::args::{Cli, Qbf, Shared, Verb};
use crate::watch::Watch;
use clap::CommandFactory;
use serde::Serialize;
use serde_json::json;
use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr, stdout};
use truel::{Budget, Error, Format, Input, Result, Status, Table};

const ANSWERED: u8 = 0;
const NEGATIVE: u8 = 1;
pub const REFUSED: u8 = 2;
pub const UNKNOWN: u8 = 3;
const FORMULA_TRUE: u8 = 10;
const FORMULA_FALSE: u8 = 20;

pub fn run(cli: &Cli) -> Result<u8> {
    let (shared, budget) = (&cli.shared, &cli.shared.budget()?);
    let makes_own_file = matches!(
        cli.verb,
        Verb::Table { summary: false, .. }
            | Verb::Draw { .. }
            | Verb::Survey(_)
            | Verb::Merge { .. }
            | Verb::Qbf(Qbf::Reduce(_))
    );
    if let Some(path) = shared.output.as_deref().filter(|_| !makes_own_file)
        && !matches!(Format::of_path(path)?, Format::Json | Format::Text)
    {
        return Err(Error::input(format!(
            "{}: this answer can be saved as .json or .txt; `truel draw` makes pictures",
            path.display()
        )));
    }
    match &cli.verb {
        Verb::Play { subject, human } => crate::play::play(subject.read()?, &human.0, shared)?,
        Verb::Serve { port } => crate::serve::serve(*port, shared.json)?,
        Verb::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "truel", &mut script);
            stdout().write_all(&script)?;
        }
        Verb::Man => {
            let command = Cli::command();
            clap_mangen::Man::new(command.clone()).render(&mut stdout())?;
            for verb in command.get_subcommands() {
                let mut section = Vec::new();
                clap_mangen::Man::new(verb.clone()).render_options_section(&mut section)?;
                write!(
                    stdout(),
                    "{}",
                    String::from_utf8_lossy(&section)
                        .replace(".SH OPTIONS", &format!(".SH \"truel {}\"", verb.get_name()))
                )?;
            }
        }
        verb => return answer(verb, &Printer { shared, makes_own_file, watch: Watch::start(budget) }, budget),
    }
    Ok(ANSWERED)
}

struct Printer<'a> {
    shared: &'a Shared,
    makes_own_file: bool,
    watch: Watch,
}

impl Printer<'_> {
    fn print(&self, answer: &(impl Serialize + Display), status: u8) -> Result<u8> {
        let stats = self.watch.finish();
        let mut object = serde_json::to_value(answer).map_err(std::io::Error::from)?;
        for warning in object["warnings"].as_array().into_iter().flatten() {
            writeln!(stderr(), "warning: {}", warning.as_str().unwrap_or_default())?;
        }
        self.shared
            .output
            .iter()
            .filter(|_| !self.makes_own_file)
            .try_for_each(|path| Format::save_answer(path, answer))?;
        object["version"] = truel::VERSION.into();
        if self.shared.stats {
            writeln!(stderr(), "{} nodes in {:.3} s", stats.0, stats.1)?;
            object["stats"] = json!({"nodes": stats.0, "seconds": stats.1});
        }
        let mut out: Box<dyn Write> = if self.shared.output.as_deref().is_some_and(|path| path == "-") {
            Box::new(stderr())
        } else {
            Box::new(stdout())
        };
        let printed = if self.shared.json { writeln!(out, "{object}") } else { writeln!(out, "{answer}") };
        // A reader that stops early must not turn a negative status into success.
        printed.or_else(|error| if error.kind() == std::io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })?;
        Ok(status)
    }

    /// Prints an answer that the library has no type for.
    fn print_plain(&self, object: serde_json::Value, text: String) -> Result<u8> {
        #[derive(Serialize)]
        #[serde(transparent)]
        struct Plain(serde_json::Value, #[serde(skip)] String);
        impl Display for Plain {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&self.1)
            }
        }
        self.print(&Plain(object, text), ANSWERED)
    }
}

/// Standard output, with the progress line cleared before the first byte.
struct AfterProgress<'a>(&'a Watch);

impl Write for AfterProgress<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.finish();
        stdout().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        stdout().flush()
    }
}

fn status_of(status: Status) -> u8 {
    match status {
        Status::Proved => ANSWERED,
        Status::Refuted => NEGATIVE,
        _ => UNKNOWN,
    }
}

pub fn uses_colour() -> bool {
    stdout().is_terminal() && !anstyle_query::no_color() && anstyle_query::windows::enable_ansi_colors() != Some(false)
}

fn answer(verb: &Verb, printer: &Printer, budget: &Budget) -> Result<u8> {
    let output = printer.shared.output.as_deref();
    match verb {
        Verb::Solve { subject, all_moves, certificate } => {
            let (game, position, mut options) = subject.read()?;
            options.all_moves = *all_moves;
            let solution = match certificate {
                Some(path) => truel::solve_with_certificate(&game, &position, &options, budget, path)?,
                None => truel::solve(&game, &position, &options, budget)?,
            };
            printer.print(&solution, ANSWERED)
        }
        Verb::Classify(subject) => {
            let (game, position, options) = subject.read()?;
            printer.print(&truel::classify(&game, &position, &options, budget)?, ANSWERED)
        }
        Verb::Table { game, to, summary, plan, setup } => {
            table(&Table::new(&Input::from_argument(game)?, to, &setup.options()?, budget)?, *summary, *plan, printer)
        }
        Verb::Compare { game, other, to, setup, .. } => {
            let found = truel::compare(
                [&Input::from_argument(game)?, &Input::from_argument(other)?],
                to.as_deref(),
                &setup.options()?,
                budget,
            )?;
            printer.print(&found, found.status.map_or(if found.same { ANSWERED } else { NEGATIVE }, status_of))
        }
        Verb::Prove { game, claim, scope, smt2, setup } => {
            let proof = truel::prove(
                &Input::from_argument(game)?,
                claim.as_deref(),
                scope.as_deref(),
                &setup.options()?,
                budget,
            )?;
            if smt2.as_deref().map(|path| proof.save_smt2(path)).transpose()? == Some(false) {
                writeln!(stderr(), "warning: there is no formula, so no obligation was written")?;
            }
            printer.print(&proof, status_of(proof.status))
        }
        Verb::Qbf(Qbf::Reduce(formula)) => {
            let reduction = truel::reduce(&Input::read(&formula.file)?, formula.as_published)?;
            match output {
                Some(path) if Format::of_path(path)? == Format::Text => Format::save_answer(path, &reduction)?,
                Some(path) => reduction.picture().save(path)?,
                None => {}
            }
            printer.print(&reduction, ANSWERED)
        }
        Verb::Qbf(Qbf::Solve { formula, solver }) => {
            let solution =
                truel::solve_formula(&Input::read(&formula.file)?, formula.as_published, &solver.options(), budget)?;
            printer.print(
                &solution,
                solution.truth.map_or(ANSWERED, |truth| if truth { FORMULA_TRUE } else { FORMULA_FALSE }),
            )
        }
        Verb::Verify { file } => {
            let verification = truel::verify(&Input::read(file)?, budget)?;
            printer.print(&verification, if verification.valid { ANSWERED } else { NEGATIVE })
        }
        Verb::Survey(args) => printer.print(
            &truel::survey(
                &Input::from_argument(&args.game)?,
                &args.survey()?,
                &args.setup.options()?,
                output,
                budget,
            )?,
            ANSWERED,
        ),
        Verb::Merge { shards } => {
            let output = output.ok_or_else(|| Error::input("name the file for the merged survey with -o"))?;
            printer.print(&truel::merge_surveys(shards, output, budget)?, ANSWERED)
        }
        Verb::Draw { subject, depth } => {
            let (game, position, options) = subject.read()?;
            let picture = truel::draw(&game, &position, *depth, &options, budget)?;
            let (field, value, text) = match output {
                Some(path) => picture
                    .save(path)
                    .map(|()| ("file", path.display().to_string(), format!("Wrote {}", path.display())))?,
                None => picture
                    .render(Format::Svg)
                    .map(|svg| String::from_utf8_lossy(&svg).into_owned())
                    .map(|svg| ("svg", svg.clone(), svg))?,
            };
            printer.print_plain(json!({field: value, "warnings": picture.warnings()}), text)
        }
        Verb::Games { name: Some(name) } => printer.print(&truel::game(name)?, ANSWERED),
        Verb::Games { name: None } => {
            let games = truel::games();
            let lines: Vec<String> = games.iter().map(|game| format!("{:24}{}", game.name, game.summary)).collect();
            printer.print_plain(json!({"games": games}), lines.join("\n"))
        }
        Verb::Play { .. } | Verb::Serve { .. } | Verb::Completions { .. } | Verb::Man => {
            unreachable!("these give no answer")
        }
    }
}

fn table(table: &Table, only_summary: bool, show_plan: bool, printer: &Printer) -> Result<u8> {
    let (json, output) = (printer.shared.json, printer.shared.output.as_deref());
    let summary = match output {
        _ if only_summary => table.summary()?,
        Some(path) => table.save(path)?,
        None => table.write(
            if json {
                Format::Json
            } else if uses_colour() {
                Format::Terminal
            } else {
                Format::Text
            },
            &mut AfterProgress(&printer.watch),
        )?,
    };
    if only_summary || output.is_some() {
        printer.print(&summary, ANSWERED)?;
    } else if printer.shared.stats {
        writeln!(stderr(), "done in {:.3} s", printer.watch.finish().1)?;
    }
    if show_plan && !json {
        writeln!(stdout(), "Plan:\n  {}", summary.plan.join("\n  "))?;
    }
    Ok(ANSWERED)
}
