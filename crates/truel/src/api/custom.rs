//! Solves games that are defined outside this crate.
//!
//! Implement [`Ruleset`](crate::Ruleset) and [`Notation`], and every question and ending works, with the
//! threads and the bounded table of the search. `examples/own_game.rs` shows a whole game.

use super::framing::Framing;
use super::verbs::classify::{self, Classify};
use super::verbs::solve::{self, Solve};
use super::{Assumed, Classification, Options, Solution};
use crate::base::budget::Budget;
use crate::base::error::{Result, refuse};
use crate::base::fingerprint::Fingerprint;
use crate::play::{Ending, Notation};
use crate::session::{Backing, Job, Session, Study};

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
    let framing = Framing::read(&options.for_verb(&solve::VERB)?)?;
    run(name, rules, position, options, &framing, budget, |assumed| Solve { assumed, all_moves: options.all_moves })
}

/// As [`truel::classify`](crate::classify). The answer calls the game `name`.
pub fn classify<R: Notation>(
    name: &str,
    rules: &R,
    position: R::Position,
    options: &Options,
    budget: &Budget,
) -> Result<Classification> {
    let framing = Framing { classify: true, ..Framing::read(&options.for_verb(&classify::VERB)?)? };
    run(name, rules, position, options, &framing, budget, |assumed| Classify { assumed, explain: true })
}

fn run<R: Notation, J: Job>(
    name: &str,
    rules: &R,
    position: R::Position,
    options: &Options,
    framing: &Framing,
    budget: &Budget,
    job: impl FnOnce(Assumed) -> J,
) -> Result<J::Output> {
    let setup = framing.set_up(3, if rules.is_impartial() { Ending::Misere } else { Ending::Elimination })?;
    if setup.by_shape || !options.set.is_empty() || options.labels.is_some() {
        refuse!("`random_over`, `set` and `labels` apply only to the games of the catalogue");
    }
    let (session, assumed) =
        (Session::new(budget), Assumed { after: options.after.clone(), ..Assumed::new(name, &setup) });
    let engine = session.engine(Fingerprint::default(), &setup, budget);
    job(assumed).run(&Study::new(rules, &Outside, position, &options.after, &setup, engine)?)
}
