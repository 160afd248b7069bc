//! Runs a survey in batches, with every thread keeping its table from one position to the next.

use super::items::{Item, Items, Subject};
use super::lines::{Line, Record};
use super::log::Log;
use super::totals::Totals;
use super::{Keep, Survey, SurveySummary};
use crate::api::{Input, Loaded, Options, Problem, Start, Table, classify_loaded, compare, value_loaded};
use crate::base::budget::Budget;
use crate::base::error::{Result, refuse};
use crate::base::limits;
use crate::base::players::{Player, PlayerSet};
use crate::base::words::joined;
use crate::io::inline::label_text;
use crate::solve::search::Memo;
use serde_json::{Value, json};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A batch is sized to take about this long, which bounds what a kill can cost.
const BATCH_TIME: Duration = Duration::from_millis(250);
const LARGEST_BATCH: usize = 16_384;
/// Small positions gain nothing from a larger table, and the survey's memory must not grow with its length.
const TABLE_BYTES_FOR_SMALL_GRAPHS: usize = 16 << 20;

/// Runs a survey, or goes on with it if `output` holds its beginning. With no file it only counts.
///
/// Positions are classified, unless the options or `all_alliances` ask one of `solve`'s questions.
pub fn survey(
    game: &Input,
    survey: &Survey,
    options: &Options,
    output: Option<&Path>,
    budget: &Budget,
) -> Result<SurveySummary> {
    let shard = check(survey, options)?;
    let items = Items::new(survey, options, budget)?;
    let (total, threads) = (items.total()?, budget.threads());
    let share = budget.share(threads);
    let is_small = survey.graphs.is_some() && options.labels.is_none();
    let table = share.clone().with_memory(if is_small {
        share.memory().min(2 * TABLE_BYTES_FOR_SMALL_GRAPHS)
    } else {
        share.memory()
    });
    let mut runner = Runner {
        game,
        survey,
        budget,
        threads,
        log: None,
        totals: Totals::default(),
        memos: (0..threads).map(|_| Memo::new(&table)).collect(),
    };
    // A fault in the request shows at its first position, and must not leave a file behind.
    let glance = share.clone().with_time_limit(1e-9)?;
    items.each(0, limits::SURVEY_POSITIONS.most, |first| runner.answer(&first, &runner.memos[0], &glance).map(drop))?;
    let mut next = shard.0 - 1;
    if let Some(path) = output {
        let (log, reached) = Log::open(path, identity(game, survey, options, &items.digest), shard, budget)?;
        if reached.finished {
            return Ok(reached.totals.summary());
        }
        (next, runner.totals, runner.log) = (reached.next, reached.totals, Some(log));
    }
    let (mut batch, mut size) = (Vec::new(), threads);
    let finished = items.each(next, shard.1, |item| {
        batch.push(item);
        if batch.len() >= size {
            let started = Instant::now();
            runner.work(&std::mem::take(&mut batch), shard.1)?;
            budget.report(runner.totals.sum.positions, (total + shard.1 - shard.0) / shard.1);
            size = if started.elapsed() < BATCH_TIME { 2 * size } else { size / 2 }
                .clamp(4 * threads, LARGEST_BATCH.max(4 * threads));
        }
        Ok(())
    });
    finished.and_then(|()| runner.work(&batch, shard.1)).map_err(|error| {
        match error.is_unknown() && output.is_some_and(|path| path != "-") {
            true => error.noting("the same command goes on from here").knowing(runner.totals.summary()),
            false => error.knowing(runner.totals.summary()),
        }
    })?;
    runner.log.as_mut().map_or(Ok(()), |log| log.append(&Line::Summary(runner.totals.clone()).text()))?;
    Ok(runner.totals.summary())
}

/// Refuses what does not fit together, and gives the shard.
fn check(survey: &Survey, options: &Options) -> Result<(u64, u64)> {
    let subjects = [survey.graphs.is_some(), !survey.positions.is_empty(), survey.to.is_some()];
    let classifies = survey.to.is_none() && !options.asks_question() && !survey.all_alliances;
    let (own, count) = survey.shard.unwrap_or((1, 1));
    limits::SHARDS.check(count)?;
    survey.position_time_limit.map(|seconds| Budget::default().with_time_limit(seconds)).transpose()?;
    match survey.keep {
        _ if subjects.iter().filter(|&&given| given).count() != 1 => {
            refuse!("a survey needs exactly one of --graphs, --position and --to")
        }
        _ if survey.compare.is_some() && survey.to.is_none() => {
            refuse!("--compare compares tables; give their size with --to")
        }
        _ if survey.all_alliances && (options.alliances.is_some() || options.coalition.is_some()) => {
            refuse!("--all-alliances cannot be combined with --alliances or --coalition")
        }
        _ if !(1..=count).contains(&own) => refuse!("--shard i/k needs i from 1 to k, not {own}/{count}"),
        Keep::Queer | Keep::Forced if !classifies => {
            refuse!("--keep queer and --keep forced fit only a survey that classifies")
        }
        Keep::Same | Keep::Different if survey.compare.is_none() => {
            refuse!("--keep same and --keep different need --compare")
        }
        _ => Ok((own, count)),
    }
}

/// All that decides the results, and nothing of where files lie. Unset options are left out, so that a
/// later option does not make an old file look like another survey.
fn identity(game: &Input, survey: &Survey, options: &Options, graphs: &str) -> Value {
    let contents = |input: &Input| input.parse(|text| Ok(text.to_string())).unwrap_or_default();
    let mut identity = json!({
        "game": contents(game),
        "graphs": (!graphs.is_empty()).then_some(graphs),
        "positions": survey.positions.iter().map(contents).collect::<Value>(),
        "to": survey.to,
        "compare": survey.compare.as_ref().map(contents),
        "sweep": survey.sweep,
        "all_alliances": survey.all_alliances,
        "keep": survey.keep,
        "players": options.players,
        "first": options.first,
        "ending": options.ending,
        "alliances": options.alliances.as_ref().map(contents),
        "coalition": options.coalition,
        "random": options.random,
        "random_over": (!options.random.is_empty()).then_some(options.random_over),
        "set": options.set,
        "labels": options.labels,
        "label_attr": options.label_attr,
        "after": options.after,
    });
    identity
        .as_object_mut()
        .into_iter()
        .for_each(|fields| fields.retain(|_, value| !value.is_null() && *value != json!([]) && *value != false));
    identity
}

struct Runner<'a> {
    game: &'a Input,
    survey: &'a Survey,
    budget: &'a Budget,
    threads: usize,
    log: Option<Log>,
    totals: Totals,
    memos: Vec<Memo>,
}

impl Runner<'_> {
    /// Solves a batch, and writes the results up to the first that failed.
    fn work(&mut self, batch: &[Item], stride: u64) -> Result<()> {
        let (taken, run) = (AtomicUsize::new(0), (batch.len() / (16 * self.threads)).max(1));
        let solve_some = |memo: &Memo| {
            let (share, mut results) = (self.budget.share(self.threads), Vec::new());
            for item in std::iter::from_fn(|| batch.chunks(run).nth(taken.fetch_add(1, Relaxed))).flatten() {
                let result = self.result(item, memo, &share);
                let failed = result.is_err();
                results.push((item.index, result));
                if failed {
                    taken.store(batch.len(), Relaxed);
                    break;
                }
            }
            results
        };
        let mut results: Vec<_> = std::thread::scope(|scope| {
            let spawn = |memo| std::thread::Builder::new().spawn_scoped(scope, move || solve_some(memo)).ok();
            let helpers: Vec<_> = self.memos[1..].iter().filter_map(spawn).collect();
            let own = solve_some(&self.memos[0]);
            helpers
                .into_iter()
                .flat_map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .chain(own)
                .collect()
        });
        results.sort_by_key(|result| result.0);
        let (mut lines, mut next) = (String::new(), None);
        let outcome = results.into_iter().try_for_each(|(index, result)| {
            let (totals, line) = result?;
            self.totals.add(&totals);
            lines += &line;
            next = Some(index + stride);
            Ok(())
        });
        if let Some(next) = next.filter(|_| self.survey.keep != Keep::All) {
            lines += &Line::Progress { next, totals: self.totals.clone() }.text();
        }
        self.log.as_mut().map_or(Ok(()), |log| log.append(&lines)).and(outcome)
    }

    /// What an item adds to the summary, and its line if it is kept.
    fn result(&self, item: &Item, memo: &Memo, share: &Budget) -> Result<(Totals, String)> {
        let own = self
            .survey
            .position_time_limit
            .map_or_else(|| Ok(share.clone()), |seconds| share.clone().with_time_limit(seconds))?;
        let record = self.answer(item, memo, &own)?;
        // If the whole survey must stop, an unknown says nothing about the position.
        self.budget.check()?;
        let mut totals = record.totals();
        let kept = totals.sum.unknown == 1
            || match self.survey.keep {
                Keep::All => true,
                Keep::Queer | Keep::Forced => (totals.sum.queer == 1) == (self.survey.keep == Keep::Queer),
                Keep::Same | Keep::Different => (totals.sum.same == 1) == (self.survey.keep == Keep::Same),
            };
        totals.sum.kept = kept.into();
        Ok((totals, if kept && self.log.is_some() { Line::Result(record).text() } else { String::new() }))
    }

    fn answer(&self, item: &Item, memo: &Memo, budget: &Budget) -> Result<Record> {
        let options = &*item.options;
        let alliances = options
            .alliances
            .as_ref()
            .filter(|_| self.survey.all_alliances)
            .map(|matrix| matrix.parse(|text| Ok(text.into())));
        let mut record = Record {
            index: item.index,
            set: options.set.clone(),
            alliances: alliances.transpose()?,
            ..Record::default()
        };
        let answer = match &item.subject {
            Subject::Table => {
                record.players = options.set_up(3, crate::play::Ending::Misere)?.turns.players;
                self.table(options, budget)
            }
            subject => {
                let game = Loaded::new(self.game, options)?;
                let problem = self.problem(&game, subject, options, &mut record)?;
                record.players = problem.setup.turns.players;
                match options.asks_question() {
                    true => value_loaded(&problem, memo, budget).map(|valuation| json!(valuation)),
                    false => classify_loaded(&problem, memo, budget).map(|found| {
                        json!({"forced_winner": found.forced_winner, "queer": found.queer, "minimal_winning_coalitions": found.minimal_winning_coalitions})
                    }),
                }
            }
        };
        let answer = answer.or_else(|error| {
            if error.is_unknown() { Ok(json!({"status": "unknown", "reason": error.to_string()})) } else { Err(error) }
        })?;
        Ok(Record { answer: if let Value::Object(fields) = answer { fields } else { Default::default() }, ..record })
    }

    fn problem<'p>(
        &self,
        game: &'p Loaded,
        subject: &Subject,
        options: &'p Options,
        record: &mut Record,
    ) -> Result<Problem<'p>> {
        match subject {
            Subject::Graph(shared, labelling) => {
                let mut graph = shared.0.clone();
                if let Some((mut rest, players)) = labelling.zip(options.players) {
                    for label in graph.labels.iter_mut().rev() {
                        *label = PlayerSet::single(Player::at(rest as usize % players));
                        rest /= players as u64;
                    }
                }
                (record.graph, record.labels) =
                    (Some(shared.1.clone()), Some(joined(graph.labels.iter().map(label_text), ",")));
                Problem::new(game, Start::Graph(graph), options)
            }
            Subject::Position(index) => {
                let position = &self.survey.positions[*index];
                let (Input::Text(name) | Input::File { name, .. }) = position;
                record.position = Some(name.clone());
                Problem::read(game, position, options)
            }
            Subject::Table => unreachable!("a table has no position"),
        }
    }

    fn table(&self, options: &Options, budget: &Budget) -> Result<Value> {
        let to = self.survey.to.as_deref().unwrap_or_default();
        let Some(other) = &self.survey.compare else {
            let summary = Table::new(self.game, to, options, budget)?.summary()?;
            return Ok(json!({"counts": summary.counts, "greatest_value": summary.greatest_value}));
        };
        let found = json!(compare([self.game, other], Some(to), options, budget)?);
        Ok(["same", "differences", "first_difference"].into_iter().map(|field| (field, found[field].clone())).collect())
    }
}
