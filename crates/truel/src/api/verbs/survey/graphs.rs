//! The graphs of a survey: lines of graph6 or sparse6, or files in any format with one graph each.

use crate::api::load::published_name;
use crate::api::options::Options;
use crate::api::position::LABEL_ATTRIBUTE;
use crate::io::{
    Draft, Input, decoder, extension, file_error, graph6, graph6_column, labels, link_target, read_graph, tidy,
};
use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use truel_core::base::budget::Budget;
use truel_core::base::error::{Result, refuse};
use truel_core::base::limits;
use truel_core::game::Game;
use truel_core::game::graph::Graph;
use truel_engine::session::survey::count_labellings;
use xxhash_rust::xxh3::Xxh3;

/// The extensions of files that hold one graph, and of those that hold one on each line.
const ONE_GRAPH: [&str; 9] = ["dot", "gv", "graphml", "xml", "json", "edgelist", "edges", "csv", "tsv"];
const MANY_GRAPHS: [&str; 4] = ["g6", "s6", "graph6", "sparse6"];
/// A sheet holds either the edges of one graph, or a column of graphs in graph6.
const SHEETS: [&str; 2] = ["csv", "tsv"];
/// About what a graph takes in memory for each byte of its file.
const MEMORY_FOR_A_BYTE: usize = 32;
/// The labels that a graph has until one of its labellings replaces them.
const PLACEHOLDER_LABELS: &str = "1,...";
const ALL_FREE: &str = ".,...";

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    extensions.contains(&extension(&path.to_string_lossy()).as_str())
}

fn is_graph_file(path: &Path) -> bool {
    has_extension(path, &ONE_GRAPH) || has_extension(path, &MANY_GRAPHS)
}

/// The files that a survey reads for this path: the path itself, or the graph files of a folder in order of name.
pub(super) fn files_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let failed = file_error("read", path);
    let mut files = Vec::new();
    for entry in path.read_dir().map_err(&failed)? {
        files.push(entry.map_err(&failed)?.path());
    }
    files.retain(|file| is_graph_file(file));
    files.sort();
    Ok(files)
}

/// Whether `file`, once it exists, is among the [`files_at`] the path `graphs`.
pub(super) fn would_list(graphs: &Path, file: &Path) -> bool {
    let lies_there = |file: &Path| {
        let folder = Path::new(".").join(file).with_file_name("");
        is_graph_file(file) && same_file::is_same_file(graphs, folder).unwrap_or(false)
    };
    graphs.is_dir() && (lies_there(file) || lies_there(&link_target(file)))
}

/// One graph of a survey.
pub(super) struct SurveyedGraph {
    pub graph: Graph,
    /// Its line, or the name of its file.
    pub name: String,
    /// Whether it has labels, its own or given ones. If not, every labelling is tried.
    pub is_labelled: bool,
}

/// What becomes of a graph that has no labels.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unlabelled {
    /// It is tried with every way of giving each vertex to a player.
    Swept,
    /// It is tried once, with every vertex free.
    Free,
}

impl Unlabelled {
    /// Where a move colours a free vertex, nobody could move if every vertex had an owner.
    pub fn in_game(game: &Game) -> Self {
        if game.colours_vertices() { Self::Free } else { Self::Swept }
    }
}

/// All graphs of a survey: first those on lines, then those with a file each.
pub(super) struct Graphs<'a> {
    options: &'a Options,
    unlabelled: Unlabelled,
    /// The lines, copied so that a pipe can be read again.
    lines: File,
    /// For each number of vertices, how many lines have it.
    lines_by_size: Vec<u64>,
    files: Vec<Arc<SurveyedGraph>>,
    file_bytes: usize,
    digest: Xxh3,
    pub warnings: Vec<String>,
}

impl<'a> Graphs<'a> {
    /// Reads and checks every graph of a file, a folder or, for `-`, standard input.
    pub fn read(path: &Path, options: &'a Options, unlabelled: Unlabelled, budget: &Budget) -> Result<Self> {
        let mut graphs = Self {
            options,
            unlabelled,
            lines: tempfile::tempfile()?,
            lines_by_size: Vec::new(),
            files: Vec::new(),
            file_bytes: 0,
            digest: Xxh3::new(),
            warnings: options.labels.as_deref().and_then(labels::pattern_warning).into_iter().collect(),
        };
        for file in files_at(path)? {
            budget.check()?;
            if has_extension(&file, &ONE_GRAPH) {
                graphs.keep_file(&file, budget)?;
            } else {
                graphs.copy_lines(&file, budget).map_err(|error| error.within(file.display()))?;
            }
        }
        if graphs.lines_by_size.is_empty() && graphs.files.is_empty() {
            refuse!("{}: the {} holds no graph", path.display(), if path.is_dir() { "folder" } else { "file" });
        }
        Ok(graphs)
    }

    /// Identifies the graphs.
    pub fn digest(&self) -> String {
        format!("{:032x}", self.digest.digest128())
    }

    fn attribute(&self) -> &'a str {
        self.options.label_attr.as_deref().unwrap_or(LABEL_ATTRIBUTE)
    }

    /// Whether a graph with no labels of its own is tried with every labelling.
    fn sweeps_labels(&self) -> bool {
        self.options.labels.is_none() && self.unlabelled == Unlabelled::Swept
    }

    /// Marks in the digest that a graph's vertices are left free, so that no sweep of its labellings is resumed as this.
    fn note_unlabelled(&mut self) {
        if self.options.labels.is_none() && self.unlabelled == Unlabelled::Free {
            self.digest.update(ALL_FREE.as_bytes());
        }
    }

    fn finish(&self, draft: Draft, name: String) -> Result<Arc<SurveyedGraph>> {
        let is_labelled = draft.has_labels() || !self.sweeps_labels();
        let labels = match (self.options.labels.as_deref(), self.unlabelled) {
            (Some(given), _) => Some(given),
            (None, _) if draft.has_labels() => None,
            (None, Unlabelled::Free) => Some(ALL_FREE),
            (None, Unlabelled::Swept) => Some(PLACEHOLDER_LABELS),
        };
        Ok(Arc::new(SurveyedGraph { graph: draft.finish(labels, self.attribute())?, name, is_labelled }))
    }

    fn keep_file(&mut self, path: &Path, budget: &Budget) -> Result<()> {
        let name = published_name(&path.to_string_lossy());
        Input::read(path)?.parse(|text| {
            if has_extension(path, &SHEETS)
                && let Some(rows) = graph6_column(&name, text)?
            {
                let mut copy = BufWriter::new(self.lines.try_clone()?);
                for (number, line) in rows {
                    budget.check()?;
                    self.copy_line(&line, number, &mut copy)?;
                }
                return Ok(copy.flush()?);
            }
            let draft = read_graph(&name, text, self.attribute())?;
            self.warnings.extend(draft.warnings.iter().map(|warning| format!("{name}: {warning}")));
            self.digest.update(format!("{name}\n{}\n{text}", text.len()).as_bytes());
            if !draft.has_labels() {
                self.note_unlabelled();
            }
            self.files.push(self.finish(draft, name.clone())?);
            self.file_bytes += text.len();
            budget.afford(MEMORY_FOR_A_BYTE * self.file_bytes, "the graphs")
        })
    }

    fn copy_lines(&mut self, path: &Path, budget: &Budget) -> Result<()> {
        let source: Box<dyn Read> = if path == "-" {
            Box::new(std::io::stdin())
        } else {
            Box::new(File::open(path).map_err(file_error("read", path))?)
        };
        let mut source = BufReader::new(decoder(source, None));
        let mut copy = BufWriter::new(self.lines.try_clone()?);
        let mut bytes = Vec::new();
        for number in 1.. {
            budget.check()?;
            bytes.clear();
            if source.by_ref().take(limits::FILE_BYTES.most).read_until(b'\n', &mut bytes)? == 0 {
                break;
            }
            for (_, line) in graph6::lines(&tidy(&String::from_utf8_lossy(&bytes))) {
                self.copy_line(line, number, &mut copy)?;
            }
        }
        Ok(copy.flush()?)
    }

    /// Checks a graph in graph6 or sparse6, which stands on the line `number` of its file, and takes note of it.
    fn copy_line(&mut self, line: &str, number: usize, copy: &mut impl Write) -> Result<()> {
        let size = graph6::read_line(line).map_err(|error| error.on_line(number))?.len();
        if size >= self.lines_by_size.len() {
            self.lines_by_size.resize(size + 1, 0);
        }
        self.lines_by_size[size] += 1;
        self.digest.update(format!("{line}\n").as_bytes());
        self.note_unlabelled();
        Ok(writeln!(copy, "{line}")?)
    }

    /// Whether some graph is tried with every labelling.
    pub fn has_unlabelled(&self) -> bool {
        let has_unlabelled_lines = !self.lines_by_size.is_empty() && self.sweeps_labels();
        has_unlabelled_lines || self.files.iter().any(|file| !file.is_labelled)
    }

    /// How many labelled graphs there are if every labelling counts, or `u64::MAX` if there are more.
    pub fn count(&self, players: usize) -> u64 {
        let labellings = |size, is_labelled| if is_labelled { 1 } else { count_labellings(size, players) };
        let mut total = 0u64;
        for (size, lines) in self.lines_by_size.iter().enumerate() {
            total = total.saturating_add(lines.saturating_mul(labellings(size, !self.sweeps_labels())));
        }
        for file in &self.files {
            total = total.saturating_add(labellings(file.graph.len(), file.is_labelled));
        }
        total
    }

    /// Visits the graphs in order, until `visit` breaks off.
    pub fn each(&self, mut visit: impl FnMut(Arc<SurveyedGraph>) -> Result<ControlFlow<()>>) -> Result<()> {
        (&self.lines).rewind()?;
        for line in BufReader::new(&self.lines).lines() {
            let line = line?;
            if visit(self.finish(graph6::read_line(&line)?, line)?)?.is_break() {
                return Ok(());
            }
        }
        for file in &self.files {
            if visit(Arc::clone(file))?.is_break() {
                break;
            }
        }
        Ok(())
    }
}
