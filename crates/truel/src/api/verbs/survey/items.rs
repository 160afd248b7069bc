//! Lists a survey's positions in their fixed order: by setting, then by graph, then by labelling.

use super::Survey;
use crate::api::framing::Framing;
use crate::base::budget::Budget;
use crate::base::error::{Result, quoted, refuse};
use crate::base::limits;
use crate::base::setting::Setting;
use crate::base::words::joined;
use crate::game::graph::Graph;
use crate::io::{Input, decoder, file_error, graph6, tidy};
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::path::Path;
use std::sync::Arc;
use xxhash_rust::xxh3::Xxh3;

pub(super) enum Subject {
    /// A graph, its line, and the number of its labelling unless labels are given.
    Graph(Arc<(Graph, String)>, Option<u64>),
    Position(usize),
    Table,
}

pub(super) struct Item {
    pub index: u64,
    pub framing: Arc<Framing>,
    pub subject: Subject,
}

pub(super) struct Items<'a> {
    survey: &'a Survey,
    framing: &'a Framing,
    labels: Option<&'a str>,
    ranges: Vec<(String, std::ops::RangeInclusive<i64>)>,
    /// The graphs, one to a line, copied so that a pipe can be read again.
    graphs: Option<File>,
    /// How many graphs there are of each size.
    sizes: Vec<u64>,
    /// Identifies the graphs.
    pub digest: String,
}

impl<'a> Items<'a> {
    pub fn new(survey: &'a Survey, framing: &'a Framing, labels: Option<&'a str>, budget: &Budget) -> Result<Self> {
        let range = |text: &String| {
            let (name, range) = text.split_once('=')?;
            let (low, high) = range.split_once("..")?;
            let range = low.trim().parse::<i32>().ok()?.into()..=high.trim().parse::<i32>().ok()?.into();
            (!range.is_empty()).then(|| (name.trim().to_string(), range))
        };
        let mut items = Self {
            survey,
            framing,
            labels,
            ranges: Vec::new(),
            graphs: None,
            sizes: Vec::new(),
            digest: String::new(),
        };
        for text in &survey.sweep {
            let Some(range) = range(text) else {
                refuse!([Setting::Sweep, format!(": {} must be a range like players=3..6 or k=1..5", quoted(text))])
            };
            if items.ranges.iter().any(|known| known.0 == range.0) || range.0 == "players" && framing.players.is_some()
            {
                refuse!("{} is given twice", quoted(&range.0));
            }
            items.ranges.push(range);
        }
        survey
            .graphs
            .as_ref()
            .map_or(Ok(()), |path| items.copy_graphs(path, budget).map_err(|error| error.within(path.display())))?;
        Ok(items)
    }

    fn copy_graphs(&mut self, path: &Path, budget: &Budget) -> Result<()> {
        let source: Box<dyn Read> = if path == "-" {
            Box::new(std::io::stdin())
        } else {
            Box::new(File::open(path).map_err(file_error("read", path))?)
        };
        let (mut source, mut copy, mut digest) =
            (BufReader::new(decoder(source, None)), std::io::BufWriter::new(tempfile::tempfile()?), Xxh3::new());
        let mut bytes = Vec::new();
        for number in 1.. {
            budget.check()?;
            bytes.clear();
            if source.by_ref().take(limits::FILE_BYTES.most).read_until(b'\n', &mut bytes)? == 0 {
                break;
            }
            for (_, line) in graph6::lines(&tidy(&String::from_utf8_lossy(&bytes))) {
                let size = graph6::read_line(line).map_err(|error| error.on_line(number))?.len();
                self.sizes.resize(self.sizes.len().max(size + 1), 0);
                self.sizes[size] += 1;
                digest.update(format!("{line}\n").as_bytes());
                writeln!(copy, "{line}")?;
            }
        }
        if self.sizes.is_empty() {
            refuse!("the file holds no graph");
        }
        (self.graphs, self.digest) =
            (Some(copy.into_inner().map_err(|error| error.into_error())?), format!("{:032x}", digest.digest128()));
        Ok(())
    }

    /// The settings for each combination of the ranges, with the last range changing fastest.
    fn settings(&self) -> Result<impl Iterator<Item = Framing> + '_> {
        let length = |range: &std::ops::RangeInclusive<i64>| (range.end() - range.start() + 1) as u64;
        let count = self.ranges.iter().fold(1u64, |count, (_, range)| count.saturating_mul(length(range)));
        limits::SURVEY_SETTINGS.check(count)?;
        Ok((0..count).map(move |mut rest| {
            let mut framing = self.framing.clone();
            for (name, range) in self.ranges.iter().rev() {
                let value = range.start() + (rest % length(range)) as i64;
                rest /= length(range);
                if name == "players" {
                    framing.players = Some(value.max(0) as usize)
                } else {
                    framing.set.push(format!("{name}={value}"))
                }
            }
            framing
        }))
    }

    fn sweeps_labels(&self) -> bool {
        self.survey.graphs.is_some() && self.labels.is_none()
    }

    /// The number of players, where it must be known before a position is read.
    fn players(&self, framing: &Framing) -> Result<u64> {
        Ok(framing.players(3)? as u64)
    }

    fn matrices(&self, players: u64) -> u64 {
        if self.survey.all_alliances {
            (1..=players).fold(1, u64::saturating_mul).saturating_pow(players as u32)
        } else {
            1
        }
    }

    fn labellings(&self, players: u64, vertices: usize) -> u64 {
        if self.sweeps_labels() { players.saturating_pow(vertices as u32) } else { 1 }
    }

    pub fn total(&self) -> Result<u64> {
        let mut total = 0u64;
        for framing in self.settings()? {
            let players = if self.sweeps_labels() || self.survey.all_alliances { self.players(&framing)? } else { 0 };
            let graphs = self
                .sizes
                .iter()
                .enumerate()
                .map(|(size, &count)| count.saturating_mul(self.labellings(players, size)));
            let subjects = graphs.fold(0, u64::saturating_add).max(self.survey.positions.len().max(1) as u64);
            total = total.saturating_add(subjects.saturating_mul(self.matrices(players)));
        }
        limits::SURVEY_POSITIONS.check(total).map(|()| total)
    }

    /// Visits the items whose index is `next`, `next + stride`, and so on.
    pub fn each(&self, mut next: u64, stride: u64, mut visit: impl FnMut(Item) -> Result<()>) -> Result<()> {
        let mut start = 0;
        let mut block = |count: u64, framing: &Arc<Framing>, subject: &dyn Fn(u64) -> Subject| -> Result<()> {
            while next < start + count {
                visit(Item { index: next, framing: Arc::clone(framing), subject: subject(next - start) })?;
                next += stride;
            }
            start += count;
            Ok(())
        };
        for mut framing in self.settings()? {
            let mut players = 0;
            if self.sweeps_labels() || self.survey.all_alliances {
                players = self.players(&framing)?;
                framing.players = Some(players as usize);
            }
            for matrix in 0..self.matrices(players) {
                let alliances = self.survey.all_alliances.then(|| Input::Text(nth_matrix(matrix, players)));
                let framing =
                    Arc::new(Framing { alliances: alliances.or(framing.alliances.clone()), ..framing.clone() });
                let Some(mut file) = self.graphs.as_ref() else {
                    let positions = self.survey.positions.len() as u64;
                    block(positions.max(1), &framing, &|at| {
                        if positions == 0 { Subject::Table } else { Subject::Position(at as usize) }
                    })?;
                    continue;
                };
                file.rewind()?;
                for line in BufReader::new(file).lines() {
                    let line = line?;
                    let graph =
                        Arc::new((graph6::read_line(&line)?.finish(Some(self.labels.unwrap_or("1,...")), "")?, line));
                    block(self.labellings(players, graph.0.len()), &framing, &|at| {
                        Subject::Graph(Arc::clone(&graph), self.sweeps_labels().then_some(at))
                    })?;
                }
            }
        }
        Ok(())
    }
}

/// The alliance matrices in lexicographic order.
fn nth_matrix(number: u64, players: u64) -> String {
    let orders: u64 = (1..=players).product();
    let row = |player: u64| {
        let (mut rest, mut unused) =
            (number / orders.pow((players - 1 - player) as u32) % orders, Vec::from_iter(0..players));
        let entry = |left: u64| {
            let block: u64 = (1..=left).product();
            let entry = unused.remove((rest / block) as usize);
            rest %= block;
            entry
        };
        joined((0..players).rev().map(entry), " ")
    };
    joined((0..players).map(row), "; ")
}
