//! `table`: the value of every position up to given heaps.

mod data;
mod rows;
mod shown;

pub(crate) use rows::Rows;

use super::load::small_heaps;
use super::options::Setup;
use super::{Assumed, Format, Input, Loaded, Options, write_whole};
use crate::base::budget::{Budget, out_of_memory};
use crate::base::error::{Result, refuse};
use crate::base::limits;
use crate::base::words::joined;
use crate::game::heaps::{HeapPlay, Heaps, cells_up_to, positions_up_to};
use crate::io::numbers;
use crate::play::Ending;
use crate::solve::Exhaustive;
use crate::solve::table::Tabulation;
use rows::{RandomRows, Row};
use serde::Serialize;
use std::fmt;
use std::io::{Seek, Write};
use std::path::Path;

/// A checked request for a table. Nothing is computed until a method asks, and rows stream to the output.
pub struct Table {
    game: Loaded,
    to: Heaps,
    setup: Setup,
    budget: Budget,
    heap_names: Vec<String>,
    plan: Vec<String>,
    method: &'static str,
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
    /// How many cells have each game value; for a coalition, how many it loses and wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counts: Option<Vec<u64>>,
    /// The greatest value met.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub greatest_value: Option<usize>,
    /// How each move rule was computed, and why.
    pub plan: Vec<String>,
}

/// All cells of a table, with the last heap changing fastest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cells {
    /// Game values, for up to 255 outcomes; 255 where there is no position.
    Bytes(Vec<u8>),
    /// Game values, for more; 65535 where there is no position.
    Words(Vec<u16>),
    /// With random players, exact probabilities by player; empty where there is no position.
    Probabilities(Vec<Vec<String>>),
}

impl Table {
    /// A table of `game` from 0 up to the heaps `to`, such as `40,40`, inclusive.
    pub fn new(game: &Input, to: &str, options: &Options, budget: &Budget) -> Result<Self> {
        Self::of(Loaded::new(game, options)?, to, options, budget)
    }

    pub(crate) fn of(game: Loaded, to: &str, options: &Options, budget: &Budget) -> Result<Self> {
        options.check_for_all_positions()?;
        let to = numbers::heaps(to).map_err(|error| error.within("--to"))?;
        let (heap_game, rules) = game.on_heaps(to.len())?;
        let to = small_heaps(&to)
            .ok()
            .filter(|to| limits::TABLE_CELLS.allows(cells_up_to(to)))
            .ok_or_else(|| limits::TABLE_CELLS.exceeded())?;
        let setup = options.set_up(3, Ending::Misere)?;
        let (plan, method) = match setup.question.goal() {
            None => (vec!["plain enumeration, because random players need every move".into()], "exhaustive"),
            Some(goal) => {
                let plan = Tabulation { game: heap_game, rules: rules.as_deref(), turns: setup.turns, goal, budget }
                    .plan(&to)
                    .map_err(|error| error.knowing(game.assumed(&setup, "none")))?;
                (plan.notes.clone(), plan.method())
            }
        };
        let heap_names =
            rules.map_or_else(|| (1..=to.len()).map(|heap| format!("x{heap}")).collect(), |rules| rules.heaps.clone());
        Ok(Self { game, to, setup, budget: budget.clone(), heap_names, plan, method })
    }

    /// The greatest size of each heap.
    pub fn to(&self) -> &[u64] {
        &self.to
    }

    pub(crate) fn assumed(&self) -> Assumed {
        self.game.assumed(&self.setup, self.method)
    }

    fn width(&self) -> usize {
        self.to[self.to.len() - 1] as usize + 1
    }

    pub(crate) fn with_rows<T>(&self, with_values: bool, consume: impl FnOnce(&mut Rows) -> Result<T>) -> Result<T> {
        let (Setup { turns, first, question, by_shape, .. }, budget) = (&self.setup, &self.budget);
        let (game, rules) = self.game.on_heaps(self.to.len())?;
        let play =
            if *by_shape { HeapPlay::by_shape(game, self.to.len(), budget)? } else { HeapPlay::new(game, budget) };
        let mut rows =
            match question.goal().map(|goal| Tabulation { game, rules: rules.as_deref(), turns: *turns, goal, budget })
            {
                Some(job) if job.fits_bytes() => Rows::Bytes(job.kernel(&self.to, *first, with_values)?),
                Some(job) => Rows::Words(job.kernel(&self.to, *first, with_values)?),
                None => {
                    budget.afford(self.width().saturating_mul(64 * turns.players), "a row of probabilities")?;
                    Rows::Chances(RandomRows {
                        solver: Exhaustive::merging(&play, *turns, question.clone(), budget),
                        waiting: Box::new(positions_up_to(&self.to[..self.to.len() - 1])),
                        width: self.width() as u64,
                        row: Default::default(),
                        first: *first,
                        game,
                    })
                }
            };
        consume(&mut rows)
    }

    /// Computes the table, handing over each row with its leading heaps.
    fn each_row(&self, with_values: bool, mut visit: impl FnMut(&[u64], Row) -> Result<()>) -> Result<TableSummary> {
        let counts = self.with_rows(with_values, |rows| {
            while let Some((heaps, row)) = rows.next()? {
                visit(heaps, row)?;
            }
            Ok(rows.counts())
        });
        let counts = counts.map_err(|error| error.knowing(self.assumed()))?;
        let greatest_value = counts.as_ref().and_then(|counts| counts.iter().rposition(|&count| count > 0));
        Ok(TableSummary {
            assumed: self.assumed(),
            heaps: self.heap_names.clone(),
            to: self.to.to_vec(),
            counts,
            greatest_value,
            plan: self.plan.clone(),
        })
    }

    /// Counts the values, keeping no table.
    pub fn summary(&self) -> Result<TableSummary> {
        if self.setup.question.goal().is_none() {
            refuse!("--summary counts game values, which a table with random players does not have");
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
            Format::Svg | Format::Png => self.write_picture(out, format),
            Format::Dot => {
                refuse!("a table can be saved as .csv, .npy, .json, .txt, .tex, .svg or .png, but not as DOT")
            }
        }
    }

    /// Writes the table to `out` once it is complete; a large one waits in a temporary file.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> Result<TableSummary> {
        let mut spool = std::io::BufWriter::new(tempfile::spooled_tempfile(16 << 20));
        let summary = self.stream(format, &mut spool)?;
        spool.rewind()?;
        std::io::copy(spool.get_mut(), out)?;
        Ok(summary)
    }

    /// Writes the table to a file in the format that its extension names.
    pub fn save(&self, path: &Path) -> Result<TableSummary> {
        let format = Format::of_path(path)?;
        write_whole(path, |out| self.stream(format, out))
    }
}

impl TableSummary {
    /// For each value that occurs: the value, and what it means with its count.
    fn legend(&self) -> Vec<(usize, String)> {
        let Assumed { players, first, coalition, .. } = &self.assumed;
        let meaning = |value: usize| match coalition {
            Some(_) => ["the coalition loses", "the coalition wins"][value].into(),
            None => format!("player {} wins", (first - 1 + value) % players + 1),
        };
        let met = self.counts.iter().flatten().enumerate().filter(|(_, count)| **count > 0);
        met.map(|(value, count)| {
            (value, format!("{value}: {} ({})", meaning(value), crate::base::words::counted(count, "cell")))
        })
        .collect()
    }
}

impl fmt::Display for TableSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nUp to {}:", self.assumed, joined(&self.to, ","))?;
        self.legend().iter().try_for_each(|(_, line)| write!(f, "\n  {line}"))?;
        match self.greatest_value {
            Some(value) => write!(f, "\nGreatest value met: {value}"),
            None => write!(f, " each cell lists the players' chances of winning"),
        }
    }
}
