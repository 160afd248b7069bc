//! Solves games that are defined outside this crate.
//!
//! Implement [`Ruleset`](crate::Ruleset) and [`Notation`], and every question and ending works, with the
//! threads and the bounded table of the search. `examples/own_game.rs` shows a whole game.

use super::classify::{Classify, check_no_question};
use super::session::{Backing, Job, Session};
use super::solve::Solve;
use super::{Assumed, Classification, Options, Solution};
use crate::base::budget::Budget;
use crate::base::error::{Result, refuse};
use crate::play::Ending;
use crate::play::Notation;
use crate::solve::search::{Engine, Memo};

struct Outside;

impl<R: Notation> Backing<R> for Outside {}

/// As [`truel::solve`](crate::solve). The answer calls the game `name`.
pub fn solve<R: Notation>(
    name: &str,
    rules: &R,
    position: R::Position,
    options: &Options,
    budget: &Budget,
) -> Result<Solution> {
    run(name, rules, position, options, budget, |assumed| Solve { assumed, all_moves: options.all_moves })
}

/// As [`truel::classify`](crate::classify). The answer calls the game `name`.
pub fn classify<R: Notation>(
    name: &str,
    rules: &R,
    position: R::Position,
    options: &Options,
    budget: &Budget,
) -> Result<Classification> {
    check_no_question(options)?;
    run(name, rules, position, options, budget, |assumed| Classify {
        assumed: assumed.asking("classification"),
        explain: true,
    })
}

fn run<R: Notation, J: Job>(
    name: &str,
    rules: &R,
    position: R::Position,
    options: &Options,
    budget: &Budget,
    job: impl FnOnce(Assumed) -> J,
) -> Result<J::Output> {
    let setup = options.set_up(3, if rules.is_impartial() { Ending::Misere } else { Ending::Elimination })?;
    if setup.by_shape || !options.set.is_empty() || options.labels.is_some() {
        refuse!("`random_over`, `set` and `labels` apply only to the games of the catalogue");
    }
    let engine = Engine { memo: &Memo::new(budget), game: Default::default(), techniques: setup.techniques, budget };
    let assumed = Assumed { after: options.after.clone(), ..setup.assumed(name, "") };
    job(assumed).run(Session::new(rules, &Outside, position, &options.after, &setup, engine)?)
}
