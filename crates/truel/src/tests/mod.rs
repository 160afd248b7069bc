//! Tests of the whole library. Property tests are seeded, and shrink a case that fails.

mod any_heaps;
mod automata;
mod certificates;
mod chance_theorems;
mod choices;
mod colouring_laws;
mod comparisons;
mod conformance;
mod cutthroat_laws;
mod distances;
mod families;
mod figures;
mod formats;
mod general_theorems;
mod known_results;
mod papers;
mod passes;
mod periods;
mod plain_values;
mod proofs;
mod random;
mod rule_language;
mod searches;
mod short_cuts;
mod statements;
mod sums;
mod tables;
mod theorem_files;
mod twins;
mod two_players;
mod unfit_options;
mod wider_rules;

use crate::{Budget, Cells, Input, Method, Options, Result, Solution, Table, Valuation};
use serde_json::Value;

/// Options from their JSON form.
macro_rules! options {
    ($($fields:tt)*) => { serde_json::from_value::<crate::Options>(serde_json::json!({$($fields)*})).unwrap() };
}
use options;

fn budget() -> Budget {
    Budget::default().with_threads(1).unwrap()
}

/// A budget with far more time than a proof needs, so that no result depends on the machine's load. Without a time limit
/// of its own, a proof gets a few seconds.
fn ample_budget() -> Budget {
    const AMPLE_SECONDS: f64 = 3600.0;
    budget().with_time_limit(AMPLE_SECONDS).unwrap()
}

fn file(name: &str, text: &str) -> Input {
    Input::File { name: name.into(), text: text.into() }
}

/// A game of the catalogue, or the text of a rule file.
fn game(text: &str) -> Input {
    if text.contains('\n') { file("g.rules", text) } else { text.into() }
}

fn try_solve(name: &str, position: &str, options: &Options) -> Result<Solution> {
    crate::solve(&game(name), &position.into(), options, &budget())
}

fn solve(name: &str, position: &str, options: &Options) -> Solution {
    try_solve(name, position, options).unwrap()
}

/// Solves Cutthroat without some of the search's techniques.
fn cutthroat_without(techniques: &[&str], position: &Input, options: &Options, budget: &Budget) -> Solution {
    let options = Options { without: techniques.iter().map(|&name| name.into()).collect(), ..options.clone() };
    crate::solve(&"cutthroat".into(), position, &options, budget).unwrap()
}

/// The value of a position and of each listed move.
fn verdicts(solution: &Solution) -> (&Valuation, Value) {
    (&solution.valuation, json(&solution.moves))
}

/// The options with a file for the certificate.
fn certifying(options: &Options, path: &std::path::Path) -> Options {
    Options { certificate: Some(path.into()), ..options.clone() }
}

fn value(name: &str, position: &str, options: &Options) -> usize {
    solve(name, position, options).valuation.value.unwrap()
}

fn reference(name: &str, position: &Input, options: &Options) -> Valuation {
    crate::solve(&game(name), position, &Options { method: Method::Reference, ..options.clone() }, &budget())
        .unwrap()
        .valuation
}

fn classify(name: &str, position: &str, options: &Options) -> crate::Classification {
    crate::classify(&game(name), &position.into(), options, &budget()).unwrap()
}

fn cells(name: &str, to: &str, options: &Options) -> Cells {
    Table::new(&game(name), to, options, &budget()).unwrap().cells().unwrap().0
}

fn values(name: &str, to: &str, options: &Options) -> Vec<usize> {
    match cells(name, to, options) {
        Cells::Bytes(cells) => cells.into_iter().map(usize::from).collect(),
        Cells::Words(cells) => cells.into_iter().map(usize::from).collect(),
        other => panic!("{other:?} holds no game values"),
    }
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, mention: &str) {
    let error = result.err().expect("a refusal");
    assert!(!error.is_unknown() && error.to_string().contains(mention), "{error} should mention {mention}");
}

fn json(answer: &impl serde::Serialize) -> Value {
    serde_json::to_value(answer).unwrap()
}

#[test]
fn the_manual_states_every_limit() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/limits.md")).unwrap().replace(',', "");
    for limit in truel_core::base::limits::ALL {
        let row = format!("| {} | {} |", limit.what, limit.most);
        assert!(manual.contains(&row), "docs/limits.md lacks the row {row}");
    }
}

/// The checked form of the options, for a game on heaps.
fn set_up(options: &Options) -> truel_engine::session::Setup {
    options.set_up_with(3, crate::Ending::Misere).unwrap()
}
