//! The results file: a header, results in order, and a summary, each one line of JSON.
//!
//! Lines are only ever appended, so what a killed run leaves is a prefix of the whole file. When results
//! are filtered, progress lines carry the totals of those left out.

use super::SurveySummary;
use crate::budget::Budget;
use crate::error::{Error, Result, refuse};
use crate::request::{file_error, write_whole};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    line: T,
}

#[derive(Serialize, Deserialize, PartialEq)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Line {
    Survey {
        survey: Value,
        shard: (u64, u64),
    },
    Result(Record),
    /// Everything before the position `next` is done.
    Progress {
        next: u64,
        totals: SurveySummary,
    },
    Summary(SurveySummary),
}

/// One result. Fields that the question does not give are left out.
#[derive(Serialize, Deserialize, Default, PartialEq)]
#[serde(default)]
pub(super) struct Record {
    pub index: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub graph: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub labels: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
    pub players: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub set: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alliances: Option<String>,
    #[serde(flatten)]
    pub answer: serde_json::Map<String, Value>,
}

impl Record {
    /// What this result adds to the summary, if it is kept.
    pub fn totals(&self) -> SurveySummary {
        let is = |field: &str, wanted: Value| u64::from(self.answer.get(field) == Some(&wanted));
        let by_player = |field: &str| {
            (1..=self.players)
                .filter(|_| self.answer.contains_key(field))
                .map(|player| is(field, player.into()))
                .collect()
        };
        SurveySummary {
            positions: 1,
            forced_wins: by_player("forced_winner"),
            queer: is("queer", true.into()),
            wins: by_player("winner"),
            coalition_wins: is("wins", true.into()),
            same: is("same", true.into()),
            unknown: u64::from(self.answer.contains_key("reason")),
            kept: 1,
        }
    }
}

impl Line {
    pub fn text(&self) -> String {
        serde_json::to_string(&Versioned { version: VERSION, line: self }).expect("a line is plain data") + "\n"
    }
}

/// Reads the whole lines of a results file.
struct Reader {
    source: BufReader<File>,
    text: String,
    number: usize,
}

impl Reader {
    fn new(file: File) -> Self {
        Self { source: BufReader::new(file), text: String::new(), number: 0 }
    }

    fn next(&mut self) -> Result<Option<Line>> {
        let mut bytes = Vec::new();
        self.source.by_ref().take(crate::limits::FILE_BYTES.most).read_until(b'\n', &mut bytes)?;
        (self.text, self.number) = (String::from_utf8_lossy(&bytes).into_owned(), self.number + 1);
        if !self.text.ends_with('\n') {
            return Ok(None);
        }
        match serde_json::from_str(&self.text) {
            Ok(Versioned { line: Line::Result(record), .. }) if !crate::limits::PLAYERS.allows(record.players) => {
                Err(crate::limits::PLAYERS.exceeded())
            }
            Ok(Versioned { version: VERSION, line }) => Ok(Some(line)),
            _ => Err(Error::input("this is no line of a survey of version 1; the file is left as it is")
                .on_line(self.number)),
        }
    }
}

/// A results file, open at the place where work goes on.
pub(super) struct Log {
    file: File,
    pub totals: SurveySummary,
    /// The least index that is not done.
    pub next: u64,
    pub finished: bool,
}

impl Log {
    pub fn open(path: &Path, survey: Value, shard: (u64, u64), filtered: bool, budget: &Budget) -> Result<Self> {
        let failed = file_error("write", path);
        let file =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path).map_err(&failed)?;
        if matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            refuse!("another survey is writing to this file");
        }
        let (header, mut reader) = (Line::Survey { survey, shard }, Reader::new(file.try_clone()?));
        let mut log = Self { file, totals: SurveySummary::default(), next: shard.0 - 1, finished: false };
        match reader.next() {
            Ok(Some(found)) if found == header => {}
            Ok(None) if header.text().starts_with(&reader.text) => {
                log.file.rewind()?;
                return log.append(&header.text()).map(|()| log);
            }
            _ => refuse!(
                "this file holds something other than this survey, so it is left as it is; choose another with -o"
            ),
        }
        let mut read = reader.text.len() as u64;
        let mut kept = read;
        while let Some(line) = reader.next()? {
            budget.check()?;
            read += reader.text.len() as u64;
            match line {
                Line::Result(_) if filtered && !log.finished => continue,
                Line::Result(record) if record.index == log.next && !log.finished => {
                    log.totals.add(&record.totals());
                    log.next += shard.1;
                }
                Line::Progress { next, totals } if !log.finished => (log.next, log.totals) = (next, totals),
                Line::Summary(totals) if filtered || totals == log.totals => {
                    (log.finished, log.totals) = (true, totals)
                }
                _ => {
                    return Err(
                        Error::input("this line is out of order; the file is left as it is").on_line(reader.number)
                    );
                }
            }
            kept = read;
        }
        if !log.finished {
            log.file.set_len(kept).and_then(|()| log.file.seek(SeekFrom::End(0))).map_err(failed)?;
        }
        Ok(log)
    }

    pub fn append(&mut self, lines: &str) -> Result<()> {
        Ok(self.file.write_all(lines.as_bytes())?)
    }
}

/// Joins the finished shards of one survey into a file with the results of the whole, in their order.
pub fn merge_surveys(shards: &[PathBuf], output: &Path, budget: &Budget) -> Result<SurveySummary> {
    let (mut readers, mut whole) = (Vec::new(), None);
    for path in shards {
        let mut reader = Reader::new(File::open(path).map_err(file_error("read", path))?);
        let Ok(Some(Line::Survey { survey, shard })) = reader.next() else {
            refuse!("{} holds no survey", path.display())
        };
        if *whole.get_or_insert_with(|| survey.clone()) != survey || shard.1 != shards.len() as u64 {
            refuse!(
                "{} is shard {}/{}; a merge needs every shard of one survey, and got {} files",
                path.display(),
                shard.0,
                shard.1,
                shards.len()
            );
        }
        readers.push((shard.0, path, reader));
    }
    readers.sort_by_key(|reader| reader.0);
    if let Some(missing) = (1..).zip(&readers).find(|(wanted, reader)| reader.0 != *wanted) {
        refuse!("the files must hold each shard once, but shard {} is missing or repeated", missing.0.min(missing.1.0));
    }
    let Some(survey) = whole else { refuse!("name the shards to merge") };
    let header = Line::Survey { survey, shard: (1, 1) };
    if let Ok(old) = File::open(output).map(Reader::new).as_mut()
        && !old.next().is_ok_and(|line| line.map_or(old.text.is_empty(), |line| line == header))
    {
        refuse!("{} holds something other than this survey, so it is left as it is", output.display());
    }
    write_whole(output, |out| {
        out.write_all(header.text().as_bytes())?;
        let (mut totals, mut heads) = (SurveySummary::default(), std::collections::BTreeMap::new());
        let mut waiting: Vec<usize> = (0..readers.len()).collect();
        loop {
            budget.check()?;
            while let Some(shard) = waiting.pop() {
                let (_, path, reader) = &mut readers[shard];
                match reader.next().map_err(|error| error.within(path.display()))? {
                    Some(Line::Result(record)) => _ = heads.insert((record.index, shard), ()),
                    Some(Line::Progress { .. }) => waiting.push(shard),
                    Some(Line::Summary(own)) => totals.add(&own),
                    _ => refuse!("{} is not finished; run its survey again first", path.display()),
                }
            }
            let Some(((_, shard), ())) = heads.pop_first() else { break };
            out.write_all(readers[shard].2.text.as_bytes())?;
            waiting.push(shard);
        }
        out.write_all(Line::Summary(totals.clone()).text().as_bytes())?;
        Ok(totals)
    })
}
