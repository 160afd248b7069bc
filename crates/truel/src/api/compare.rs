//! `compare`: where two games' values differ.

use super::prove::{DEFAULT_SECONDS, Provable};
use super::report::digits_as_numbers;
use super::table::Rows;
use super::{Assumed, Input, Loaded, Options, Status, Table};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::words::{counted, joined};
use serde::Serialize;
use std::fmt;

/// The answer of [`compare`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// What it assumed.
    #[serde(flatten)]
    pub assumed: Assumed,
    /// The greatest heaps that were compared, or `None` if the answer is for all positions.
    pub to: Option<Vec<u64>>,
    /// If a proof was asked for, how far "the games agree everywhere" was settled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    /// Whether no difference was found.
    pub same: bool,
    /// How many positions differ; `None` if infinitely many, or more than 64 bits can count.
    pub differences: Option<u64>,
    /// The lexicographically least position that differs: its heaps, in decimal.
    #[serde(serialize_with = "digits_as_numbers")]
    pub first_difference: Option<Vec<String>>,
    /// Why a proof was not reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// Compares two heap games at every position up to the heaps `to`, or with `None` at all positions, by proof.
pub fn compare(games: [&Input; 2], to: Option<&str>, options: &Options, budget: &Budget) -> Result<Comparison> {
    if let Some(to) = to {
        return in_tables(games, to, options, budget);
    }
    let loaded = Loaded::all(games, options)?;
    let heaps = loaded[0].heap_count(options).or_else(|_| loaded[1].heap_count(options))?;
    let (ours, theirs) = (Provable::new(&loaded[0], heaps, options)?, Provable::new(&loaded[1], heaps, options)?);
    let assumed = of_both(loaded.each_ref().map(|game| game.assumed(&ours.setup, "automata")));
    let brief = budget.or_time_limit(DEFAULT_SECONDS)?;
    match ours.prover(&brief).and_then(|prover| prover.compare(&theirs.prover(&brief)?, ours.setup.first)) {
        Ok(found) => Ok(Comparison {
            status: Some(if found.first.is_none() { Status::Proved } else { Status::Refuted }),
            same: found.first.is_none(),
            differences: found.count.and_then(|count| count.try_into().ok()),
            first_difference: found.first.map(|heaps| heaps.iter().map(ToString::to_string).collect()),
            assumed,
            to: None,
            reason: None,
        }),
        Err(why) if why.is_unknown() => {
            let to = joined(vec![[10_000, 200, 30][heaps - 1]; heaps], ",");
            let seen = budget
                .check()
                .and_then(|()| in_tables(games, &to, options, budget))
                .map_err(|error| error.knowing(&assumed))?;
            Ok(Comparison {
                status: Some(if seen.same { Status::Observed } else { Status::Refuted }),
                reason: Some(why.to_string()),
                ..seen
            })
        }
        Err(error) => Err(error),
    }
}

fn of_both([mut ours, theirs]: [Assumed; 2]) -> Assumed {
    ours.game += &format!(" against {}", theirs.game);
    for (name, value) in theirs.parameters {
        ours.parameters
            .entry(name)
            .and_modify(|own| {
                if *own != value {
                    *own += &format!(" against {value}")
                }
            })
            .or_insert(value);
    }
    ours
}

fn in_tables(games: [&Input; 2], to: &str, options: &Options, budget: &Budget) -> Result<Comparison> {
    let half = budget.clone().with_memory(budget.memory() / 2);
    let [ours, theirs] = Loaded::all(games, options)?.map(|game| Table::of(game, to, options, &half));
    let (ours, theirs) = (ours?, theirs?);
    let assumed = of_both([ours.assumed(), theirs.assumed()]);
    let (mut differences, mut first_difference) = (0, None);
    let mut count = || {
        ours.with_rows(true, |our_rows: &mut Rows| {
            theirs.with_rows(true, |their_rows| {
                while let Some(((heaps, a), (_, b))) = our_rows.next()?.zip(their_rows.next()?) {
                    let (count, first) = a.differences(&b);
                    differences += count;
                    if let Some(column) = first.filter(|_| first_difference.is_none()) {
                        first_difference =
                            Some(heaps.iter().chain([&(column as u64)]).map(ToString::to_string).collect());
                    }
                }
                Ok(())
            })
        })
    };
    count().map_err(|error| error.knowing(&assumed))?;
    Ok(Comparison {
        assumed,
        to: Some(ours.to().to_vec()),
        status: None,
        same: differences == 0,
        differences: Some(differences),
        first_difference,
        reason: None,
    })
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.assumed)?;
        if let Some(reason) = &self.reason {
            writeln!(f, "The decision procedure did not apply: {reason}.")?;
        }
        let places = self.differences.map_or("infinitely many positions".into(), |count| counted(count, "position"));
        match (self.to.as_ref().map(|to| joined(to, ",")), self.first_difference.as_ref().map(|heaps| heaps.join(",")))
        {
            (None, None) => write!(f, "Proved: the values are the same at all positions."),
            (None, Some(first)) => write!(f, "The values differ at {places}; the first is {first}."),
            (Some(to), None) => write!(f, "The values are the same up to {to}. Larger heaps were not tested."),
            (Some(to), Some(first)) => write!(
                f,
                "Up to {to} the values differ at {places}; the first is {first}. Larger heaps were not tested."
            ),
        }
    }
}
