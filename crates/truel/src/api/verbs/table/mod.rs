//! `table`: the value of every position up to given heaps.

mod data;
mod figure;
mod grundy;
mod kept;
mod member_rows;
mod rows;
mod shown;

pub(super) use figure::{Cropping, likeliest, wrapping};
pub(super) use rows::{Row, Rows};

use crate::api::arguments::Arguments;
use crate::api::framing::{CHANCE, Framing, SEATING, SURE_QUESTION};
use crate::api::report::{Assumed, Cells};
use crate::api::subject::{load, one_value, set_up};
use crate::api::verb::{Caller, Document, Reply, Verb};
use crate::base::budget::{Budget, out_of_memory};
use crate::base::error::{Error, ErrorKind, Result, refuse};
use crate::base::limits;
use crate::lang::heap_names;
use crate::play::Reading;

use crate::api::members::{Members, Typed};
use crate::base::setting::Setting;
use crate::base::words::joined;
use crate::game::heaps::{HeapPlay, Heaps, cells_up_to, positions_up_to, small_heaps};
use crate::game::{Game, OnHeaps};
use crate::io::{Format, numbers, write_whole};
use crate::session::Setup;
use crate::session::planner;
use crate::solve::Exhaustive;
use crate::solve::table::ChanceTable;
use crate::solve::table::{Readings, Tabulation};
use kept::Kept;
use member_rows::MemberRows;
use rows::RandomRows;
use serde::Serialize;
use std::fmt;
use std::io::{Seek, Write};
use std::path::Path;

/// Ignoring these would answer another question.
pub(super) const FOR_ONE_POSITION: (&[Setting], &str) =
    (&[Setting::After, Setting::Method], "is about all positions and not one");

pub(in crate::api) const VERB: Verb = Verb {
    name: "table",
    about: Some("The value of every position up to given heaps"),
    examples: &[
        "truel table wythoff --to 20,20",
        "truel table wythoff-odd --to 9999,9999 -n 5 --summary",
        "truel table cutthroat \"1(a*2, b*3)\" --to 20,20 --classify",
        "truel table wythoff --to 99,99 -o table.png    (also .svg .pdf .csv .npy .tex .json .txt)",
    ],
    operands: &[Setting::Game, Setting::Family],
    required: 1,
    options: &[
        &[
            Setting::To,
            Setting::Summary,
            Setting::Plan,
            Setting::Value,
            Setting::Classify,
            Setting::Grundy,
            Setting::Labels,
            Setting::From,
            Setting::Plain,
        ],
        SEATING,
        SURE_QUESTION,
        CHANCE,
    ],
    for_programs: &[Setting::Format],
    refuses: &[FOR_ONE_POSITION],
    makes_file: |arguments| !arguments.has(Setting::Summary),
    run,
    ..Verb::USUAL
};

pub(super) const SUMMARY: Verb = Verb {
    name: "summary",
    about: None,
    run: |arguments, caller| Ok(Reply::of(&Table::read(arguments, caller.budget)?.summary()?)),
    ..VERB
};

fn run(arguments: &Arguments, caller: &mut Caller) -> Result<Reply> {
    let (mut table, format) = (Table::read(arguments, caller.budget)?, arguments.format()?);
    table.cropping = Cropping::read(arguments, format, &table.to)?;
    table.kept = caller.cells.take().map(|cells| Kept::new(cells, &table.to, table.values())).transpose()?;
    let mut reply = match (arguments.path(Setting::Output), format.or(caller.table_format)) {
        _ if arguments.has(Setting::Summary) => Reply::of(&table.summary()?),
        (Some(path), _) => Reply::of(&table.save(path)?),
        (None, None) => table.cells().map(|(cells, summary)| Reply { cells: Some(cells), ..Reply::of(&summary) })?,
        (None, Some(format)) => {
            table.check_size(caller)?;
            let (spool, summary) = table.spooled(format)?;
            Reply {
                document: Some(Document { format, content: Box::new(spool) }),
                ..Reply::plain(summary, String::new())
            }
        }
    };
    if arguments.has(Setting::Plan) {
        reply.text = format!("{}\nPlan:\n  {}", reply.text, table.plan.join("\n  ")).trim_start().into();
    }
    Ok(reply)
}

/// A checked request for a table. Nothing is computed until a method asks, and rows stream to the output.
///
/// ```
/// let table = truel::Table::new(&"wythoff".into(), "9,9", &Default::default(), &Default::default())?;
/// assert_eq!(table.summary()?.counts, Some(vec![42, 56, 2]));
/// # Ok::<(), truel::Error>(())
/// ```
pub struct Table {
    assumed: Assumed,
    source: Source,

    to: Heaps,
    setup: Setup,
    /// `None` with random players.
    reading: Option<Reading>,
    /// The value whose positions are listed.
    listed: Option<usize>,
    cropping: Cropping,
    kept: Option<Kept>,
    budget: Budget,
    heap_names: Vec<String>,
    plan: Vec<String>,
}

enum Source {
    Heaps(OnHeaps),
    Family(Box<Members>),
}

/// What a table holds, without its cells.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TableSummary {
    /// What it assumed.
    #[serde(flatten)]
    pub assumed: Assumed,
    /// The names of the heaps.
    pub heaps: Vec<String>,
    /// The greatest size of each.
    pub to: Vec<u64>,
    /// How many cells have each game value; for a coalition, how many it loses and wins; for a classification, the queer ones last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counts: Option<Vec<u64>>,
    /// The greatest value met.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub greatest_value: Option<usize>,
    /// The one value that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<usize>,
    /// The positions that have it, in lexicographic order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positions: Option<Vec<Vec<u64>>>,
    /// How each move rule was computed, and why.
    pub plan: Vec<String>,
}

impl Table {
    pub(in crate::api) fn read(arguments: &Arguments, budget: &Budget) -> Result<Self> {
        let (framing, is_grundy) = (Framing::read(arguments)?, arguments.has(Setting::Grundy));
        let framing = if is_grundy { framing.for_values()? } else { framing };
        let game = load(&arguments.needed(Setting::Game)?, &framing)?;
        let table =
            Self::of_any(game, Typed::read(arguments)?, &arguments.needed::<String>(Setting::To)?, &framing, budget)?;
        if !is_grundy {
            return Ok(Self { listed: one_value(arguments, &table.setup)?, ..table });
        }
        let listed = arguments
            .get::<serde_json::Value>(Setting::Value)?
            .map(|value| value.to_string().trim_matches('"').parse());
        let Ok(listed) = listed.transpose() else { refuse!([Setting::Value, ": a Grundy value is a whole number"]) };
        let assumed = Assumed { question: "grundy", alliances: None, ..table.assumed.by("grundy-values") };
        Ok(Self {
            listed,
            assumed,
            plan: vec!["the least value that no option has, adding up independent parts".into()],
            ..table
        })
    }

    pub(super) fn of_any(
        game: Game,
        family: Option<Typed>,
        to: &str,
        framing: &Framing,
        budget: &Budget,
    ) -> Result<Self> {
        let Some(family) = family else { return Self::of(game, to, framing, budget) };
        let (to, members) = (Self::extent(to)?, Members::new(game, family, framing, budget)?);
        let (heap_names, (method, plan), setup) = (members.names(), members.plan(), members.setup.clone());
        if to.len() != heap_names.len() {
            refuse!([
                Setting::To,
                format!(
                    " needs a number for each of the family's letters ({}), but has {}",
                    heap_names.join(", "),
                    to.len()
                )
            ]);
        }
        let (assumed, reading, source) =
            (members.assumed().by(method), setup.reading(true), Source::Family(Box::new(members)));
        Ok(Self {
            assumed,
            source,
            to,
            setup,
            reading,
            listed: None,
            cropping: Cropping::default(),
            kept: None,
            budget: budget.clone(),
            heap_names,
            plan: vec![plan],
        })
    }

    pub(super) fn of(game: Game, to: &str, framing: &Framing, budget: &Budget) -> Result<Self> {
        let (to, setup) = (Self::extent(to)?, set_up(&game, 0, framing)?);
        let on_heaps = game.on_heaps(to.len(), setup.turns.players)?;
        let reading = setup.reading(on_heaps.game.is_partizan());
        let (method, plan) = match &reading {
            None if let Some(question) = setup.question()
                && planner::chance_table(&on_heaps, &to, &setup, question, budget)?.is_some() =>
            {
                (ChanceTable::METHOD, vec!["constant work, as sums and best options along rays".into()])
            }
            None => ("exhaustive", vec!["plain enumeration, because random players need every move".into()]),
            Some(reading) => Tabulation::new(&on_heaps, setup.turns, &reading.goals()[0], budget)
                .description(&to)
                .map_err(|error| error.knowing(Assumed::of_game(&game, &setup)))?,
        };
        let heap_names = match &on_heaps.rules {
            Some(rules) => rules.heaps.clone(),
            None if on_heaps.game.is_unordered() => heap_names(to.len()),
            None => (1..=to.len()).map(|heap| format!("x{heap}")).collect(),
        };
        let (assumed, source) = (Assumed::of_game(&game, &setup).by(method), Source::Heaps(on_heaps));
        Ok(Self {
            assumed,
            source,
            to,
            setup,
            reading,
            listed: None,
            cropping: Cropping::default(),
            kept: None,
            budget: budget.clone(),
            heap_names,
            plan,
        })
    }

    /// Reads the greatest heaps.
    pub(super) fn extent(to: &str) -> Result<Heaps> {
        Self::heaps_in(to, Setting::To)
    }

    fn heaps_in(text: &str, setting: Setting) -> Result<Heaps> {
        let to = numbers::heaps(text).map_err(|error| error.within(setting))?;
        small_heaps(&to)
            .filter(|to| limits::TABLE_CELLS.allows(cells_up_to(to)))
            .ok_or_else(|| limits::TABLE_CELLS.exceeded())
    }

    pub(super) fn check_size(&self, caller: &Caller) -> Result<()> {
        let most = caller.most_cells;
        match cells_up_to(&self.to) <= caller.most_cells {
            true => Ok(()),
            false => Err(Error::new(
                ErrorKind::Limit,
                format!("the explorer shows up to {most} cells; the command makes larger tables"),
            )),
        }
    }

    /// The greatest size of each heap.
    pub fn to(&self) -> &[u64] {
        &self.to
    }

    pub(crate) fn assumed(&self) -> Assumed {
        self.assumed.clone()
    }

    fn is_grundy(&self) -> bool {
        self.assumed.question == "grundy"
    }

    /// How many values a cell can have, unless players are random.
    fn values(&self) -> Option<usize> {
        if self.is_grundy() {
            Some(limits::NIMBER.most as usize + 1)
        } else {
            self.reading.as_ref().map(Reading::values)
        }
    }

    /// Whether some cells may be no position.
    fn has_holes(&self) -> bool {
        match &self.source {
            Source::Heaps(on_heaps) => on_heaps.game.has_misfits(),
            Source::Family(members) => members.counters.is_none(),
        }
    }

    pub(super) fn width(&self) -> usize {
        self.to[self.to.len() - 1] as usize + 1
    }

    pub(crate) fn with_rows<T>(&self, with_values: bool, consume: impl FnOnce(&mut Rows) -> Result<T>) -> Result<T> {
        let (Setup { turns, first, by_shape, .. }, budget) = (&self.setup, &self.budget);
        if let Some(kept) = &self.kept {
            return consume(&mut Rows::Kept(kept.rows(&self.to)));
        }
        if self.is_grundy() {
            let play = if let Source::Heaps(on_heaps) = &self.source {
                Some(HeapPlay::new(&*on_heaps.game, budget))
            } else {
                None
            };
            let solver = grundy::solver(&self.source, play.as_ref(), budget)?;
            return consume(&mut Rows::Members(Box::new(MemberRows::new(solver, &self.to, self.values(), budget))));
        }
        let share = budget
            .clone()
            .with_memory(budget.memory() / self.reading.as_ref().map_or(1, |reading| reading.goals().len()));
        let on_heaps = match &self.source {
            Source::Heaps(on_heaps) => on_heaps,
            Source::Family(members) => {
                let mut solver = members.solver(self.reading.as_ref(), &self.to, &share)?;
                let solver = Box::new(move |values: &[u64]| solver.cell(values, *first));
                budget.afford(self.width().saturating_mul(64 * turns.players), "a row of the table")?;
                return consume(&mut Rows::Members(Box::new(MemberRows::new(solver, &self.to, self.values(), budget))));
            }
        };
        let Some(reading) = &self.reading else {
            let (game, question) = (&*on_heaps.game, self.setup.question().expect("players are random"));
            let play = HeapPlay::new(game, budget);
            let play = if *by_shape { play.by_shape(self.to.len())? } else { play };
            budget.afford(self.width().saturating_mul(64 * turns.players), "a row of probabilities")?;
            return consume(&mut Rows::Chances(RandomRows {
                solver: match planner::chance_table(on_heaps, &self.to, &self.setup, question, budget)? {
                    Some(table) => Box::new(table),
                    None => Box::new(Exhaustive::merging(&play, *turns, question.clone(), budget)),
                },
                waiting: Box::new(positions_up_to(&self.to[..self.to.len() - 1])),
                width: self.width() as u64,
                row: Default::default(),
                first: *first,
                game,
            }));
        };

        let job = Tabulation::new(on_heaps, *turns, &reading.goals()[0], &share);
        // The greatest byte marks a cell that is no position.
        consume(
            &mut match (matches!(reading, Reading::Value(_)) && job.fits_rows(), reading.values() <= u8::MAX.into()) {
                (true, true) => Rows::Bytes(job.kernel(&self.to, *first, with_values)?),
                (true, false) => Rows::Words(job.kernel(&self.to, *first, with_values)?),
                (false, true) => Rows::ReadBytes(Readings::new(job, reading, &self.to, *first)?),
                (false, false) => Rows::ReadWords(Readings::new(job, reading, &self.to, *first)?),
            },
        )
    }

    /// Computes the table, handing over each row with its leading heaps.
    pub(super) fn each_row(
        &self,
        with_values: bool,
        mut visit: impl FnMut(&[u64], Row) -> Result<()>,
    ) -> Result<TableSummary> {
        let mut positions: Vec<Vec<u64>> = Vec::new();
        let counts = self.with_rows(with_values || self.listed.is_some(), |rows| {
            while let Some((heaps, row)) = rows.next()? {
                for column in (0..if self.listed.is_some() { self.width() } else { 0 })
                    .filter(|&column| row.value(column) == self.listed)
                {
                    positions.push([heaps, &[column as u64]].concat());
                    // They are held again as JSON and as text.
                    self.budget.afford(positions.len() * 256 * self.to.len(), "the list of positions")?;
                }
                visit(heaps, row)?;
            }
            Ok(rows.counts())
        });
        let mut counts = counts.map_err(|error| error.knowing(self.assumed()))?;
        let greatest_value = counts.as_ref().and_then(|counts| counts.iter().rposition(|&count| count > 0));
        counts
            .iter_mut()
            .filter(|_| self.is_grundy())
            .for_each(|counts| counts.truncate(greatest_value.unwrap_or(0) + 1));
        Ok(TableSummary {
            assumed: self.assumed(),
            heaps: self.heap_names.clone(),
            to: self.to.to_vec(),
            counts,
            greatest_value,
            value: self.listed,
            positions: self.listed.map(|_| positions),
            plan: self.plan.clone(),
        })
    }

    /// The same, with the row of another table for the same question and heaps if there is one.
    pub(super) fn each_row_beside(
        &self,
        other: Option<&Self>,
        mut visit: impl FnMut(&[u64], &Row, Option<Row>) -> Result<()>,
    ) -> Result<TableSummary> {
        let Some(other) = other else { return self.each_row(true, |heaps, row| visit(heaps, &row, None)) };
        other.with_rows(true, |rows| {
            self.each_row(true, |heaps, row| visit(heaps, &row, rows.next()?.map(|(_, others)| others)))
        })
    }

    /// Counts the values, keeping no table.
    pub fn summary(&self) -> Result<TableSummary> {
        if self.reading.is_none() {
            refuse!([Setting::Summary, " counts game values, which a table with random players does not have"]);
        }
        self.each_row(false, |_, _| Ok(()))
    }

    /// Computes the whole table in memory.
    pub fn cells(&self) -> Result<(Cells, TableSummary)> {
        fn append<T: Clone>(cells: &mut Vec<T>, row: &[T], total: usize, budget: &Budget) -> Result<()> {
            budget.afford(total.saturating_mul(size_of::<T>()), "the whole table")?;
            cells.try_reserve_exact(total - cells.len()).map_err(|_| out_of_memory("the whole table"))?;
            cells.extend_from_slice(row);
            Ok(())
        }
        let (mut bytes, mut words, mut fractions, total) =
            (Vec::new(), Vec::new(), Vec::new(), cells_up_to(&self.to) as usize);
        let summary = self.each_row(true, |_, row| match row {
            Row::Bytes(row) => append(&mut bytes, row, total, &self.budget),
            Row::Words(row) => append(&mut words, row, total, &self.budget),
            Row::Chances(row) => {
                let row: Vec<Vec<String>> = row
                    .iter()
                    .map(|cell| cell.iter().flat_map(|chances| chances.iter()).map(ToString::to_string).collect())
                    .collect();
                append(&mut fractions, &row, total, &self.budget)
            }
        })?;
        let cells = match (bytes.is_empty(), words.is_empty()) {
            (false, _) => Cells::Bytes(bytes),
            (_, false) => Cells::Words(words),
            _ => Cells::Probabilities(fractions),
        };
        Ok((cells, summary))
    }

    fn stream(&self, format: Format, out: &mut dyn Write) -> Result<TableSummary> {
        match format {
            Format::Json => self.write_json(out),
            Format::Csv => self.write_csv(out),
            Format::Npy => self.write_npy(out),
            Format::Text | Format::Terminal => self.write_grid(out, format == Format::Terminal),
            Format::Tex => self.write_tex(out),
            Format::Svg | Format::Png | Format::Pdf => {
                let (bytes, summary) = self.picture(format, &self.cropping, None)?;
                Ok(out.write_all(&bytes).map(|()| summary)?)
            }
            Format::Dot => {
                refuse!("a table can be saved as .csv, .npy, .json, .txt, .tex, .svg, .png or .pdf, but not as DOT")
            }
        }
    }

    /// Writes the table to `out` once it is complete; a large one waits in a temporary file.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> Result<TableSummary> {
        let (mut spool, summary) = self.spooled(format)?;
        std::io::copy(&mut spool, out)?;
        Ok(summary)
    }

    fn spooled(&self, format: Format) -> Result<(tempfile::SpooledTempFile, TableSummary)> {
        let mut spool = std::io::BufWriter::new(tempfile::spooled_tempfile(16 << 20));
        let summary = self.stream(format, &mut spool)?;
        spool.rewind()?;
        Ok((spool.into_parts().0, summary))
    }

    /// Writes the table to a file in the format that its extension names.
    pub fn save(&self, path: &Path) -> Result<TableSummary> {
        let format = Format::of_path(path)?;
        write_whole(path, |out| self.stream(format, out))
    }
}

impl TableSummary {
    pub(super) fn meaning(&self, value: usize) -> String {
        let Assumed { players, first, coalition, question, .. } = &self.assumed;
        let player = (first - 1 + value) % players + 1;
        match coalition {
            Some(_) => ["the coalition loses", "the coalition wins"][value].into(),
            None if *question == "grundy" => format!("*{value}"),
            None if value == *players => "queer".into(),
            None if *question == "classification" => format!("player {player} forces a win"),
            None => format!("player {player} wins"),
        }
    }

    fn closing_words(&self) -> String {
        let Some(greatest) = self.greatest_value else {
            return "each cell lists the players' chances of winning".into();
        };
        let list = self.value.zip(self.positions.as_ref()).map(|(value, positions)| match positions.is_empty() {
            true => format!("\nNo position has the value {value}."),
            false => {
                format!("\nThe value is {value} at: {}", joined(positions.iter().map(|heaps| joined(heaps, ",")), "; "))
            }
        });
        format!("Greatest value met: {greatest}{}", list.unwrap_or_default())
    }

    /// For each value that occurs: the value, and what it means with its count.
    fn legend(&self) -> Vec<(usize, String)> {
        let met = self.counts.iter().flatten().enumerate().filter(|(_, count)| **count > 0);
        met.map(|(value, count)| {
            (value, format!("{value}: {} ({})", self.meaning(value), crate::base::words::counted(count, "cell")))
        })
        .collect()
    }
}

impl fmt::Display for TableSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nUp to {}:", self.assumed, joined(&self.to, ","))?;
        self.legend().iter().try_for_each(|(_, line)| write!(f, "\n  {line}"))?;
        match self.greatest_value {
            Some(_) => write!(f, "\n{}", self.closing_words()),
            None => write!(f, " {}", self.closing_words()),
        }
    }
}
