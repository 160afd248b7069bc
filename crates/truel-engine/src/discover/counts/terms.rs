//! The numbers that a statement about any number of heaps may use, and the choice of a few that fix the values.

use crate::discover::heap_words::{count_in_class, count_where, statistic};
use foldhash::HashMap;
use std::collections::BTreeSet;
use truel_check::theorem::Scope;
use truel_check::theorem::counts::CountedGame;
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;
use truel_core::lang::{Expr, Relation, Statistic, Symbol};

/// What a reader pays for something, in tenths of a plain comparison.
pub(super) type Cost = usize;
const STATISTIC: Cost = 10;
const SMALL_HEAPS: Cost = 12;
const EXTREME_HEAPS: Cost = 14;
const OTHER_HEAPS: Cost = 17;

/// Heaps are sorted by their residues for no greater modulus than this.
const GREATEST_MODULUS: i128 = 5;
const MOST_RULE_CONSTANTS: usize = 4;
const MOST_CHOSEN_TERMS: usize = 4;

#[derive(Clone)]
pub(super) struct Term {
    pub expr: Expr,
    pub cost: Cost,
    /// Whether it is a variable or the mover, which every statement may use.
    pub is_given: bool,
}

impl Term {
    /// Whether it is the size of a heap or of all. The induction knows less about those than about counts.
    pub fn is_size(&self) -> bool {
        matches!(self.expr, Expr::Symbol(Symbol::Statistic(statistic)) if statistic != Statistic::Count)
    }
}

/// The least few positive constants in the rules.
pub(super) fn rule_constants(game: &CountedGame) -> Vec<i128> {
    let parts = game.rules.expressions().flat_map(Expr::parts);
    let constants = parts.filter_map(|part| if let &Expr::Number(number @ 1..) = part { Some(number) } else { None });
    BTreeSet::from_iter(constants).into_iter().take(MOST_RULE_CONSTANTS).collect()
}

/// The variables that are parameters of the rules.
pub(super) fn parameters(game: &CountedGame) -> impl Iterator<Item = Expr> {
    let slots = (0..game.least.len()).filter(|&slot| ![game.players_slot, game.passes_slot].contains(&Some(slot)));
    slots.map(Expr::Slot)
}

/// Moduli that the amounts in the rules suggest.
pub(super) fn moduli(game: &CountedGame) -> BTreeSet<i128> {
    let suggested =
        rule_constants(game).into_iter().flat_map(|own| [own, own.saturating_add(1), own.saturating_mul(2)]);
    suggested.chain([2]).filter(|modulus| (2..=GREATEST_MODULUS).contains(modulus)).collect()
}

/// Every term, the cheapest first.
pub(super) fn terms(scope: &Scope, game: &CountedGame, names_mover: bool) -> Vec<Term> {
    let mut counted: Vec<(Expr, Cost)> = Statistic::ALL.into_iter().map(statistic).zip(STATISTIC..).collect();
    for relation in [Relation::Greater, Relation::Equal] {
        counted.push((count_where(relation, Expr::Number(1)), SMALL_HEAPS));
        let constants = BTreeSet::from_iter(rule_constants(game).into_iter().chain([2])).into_iter();
        let others = constants.filter(|&own| own > 1).map(Expr::Number).chain(parameters(game));
        counted.extend(others.map(|other| (count_where(relation, other), OTHER_HEAPS)));
    }
    for end in [Statistic::Largest, Statistic::Smallest] {
        counted.push((count_where(Relation::Equal, statistic(end)), EXTREME_HEAPS));
    }
    counted.push((count_where(Relation::Greater, statistic(Statistic::Smallest)), EXTREME_HEAPS));
    for modulus in moduli(game) {
        counted.extend((1..modulus).map(|residue| (count_in_class(modulus, residue), OTHER_HEAPS)));
    }
    counted.retain(|(expr, _)| scope.can_write(expr));
    counted.sort_by_key(|(_, cost)| *cost);
    let given = (0..game.least.len()).map(Expr::Slot).chain([Expr::Symbol(Symbol::Mover)]);
    let given = given.take(game.least.len() + usize::from(names_mover));
    let given = given.map(|expr| Term { expr, cost: STATISTIC, is_given: true });
    given.chain(counted.into_iter().map(|(expr, cost)| Term { expr, cost, is_given: false })).collect()
}

/// A position and a mover as each term's reading there, with the value that a statement must give.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Sample {
    pub readings: Vec<i128>,
    pub value: i128,
}

/// Whether samples that agree in the chosen terms always agree in another number.
pub(super) fn fixes(chosen: &[usize], samples: &[Sample], number: impl Fn(&Sample) -> i128) -> bool {
    let mut seen: HashMap<Vec<i128>, i128> = HashMap::default();
    samples.iter().all(|sample| {
        let key = chosen.iter().map(|&term| sample.readings[term]).collect();
        *seen.entry(key).or_insert_with(|| number(sample)) == number(sample)
    })
}

/// The cheapest few sets of terms that fix the value, of which none has another within it. Each has the given terms.
pub(super) fn fixing_sets(
    terms: &[Term],
    samples: &[Sample],
    wanted: usize,
    budget: &Budget,
) -> Result<Vec<Vec<usize>>> {
    let given: Vec<usize> = (0..terms.len()).filter(|&term| terms[term].is_given).collect();
    let mut found: Vec<Vec<usize>> = Vec::new();
    let mut sets = vec![given];
    for _ in 0..=MOST_CHOSEN_TERMS {
        sets.sort_by_key(|set| set.iter().map(|&term| terms[term].cost).sum::<Cost>());
        for set in &sets {
            budget.check()?;
            let has_known_part = found.iter().any(|known| known.iter().all(|term| set.contains(term)));
            if !has_known_part && fixes(set, samples, |sample| sample.value) {
                found.push(set.clone());
            }
            if found.len() == wanted {
                return Ok(found);
            }
        }
        let longer = |set: &Vec<usize>| {
            let later = set.last().map_or(0, |last| last + 1)..terms.len();
            later.map(|term| [&set[..], &[term]].concat()).collect::<Vec<_>>()
        };
        sets = sets.iter().flat_map(longer).collect();
    }
    Ok(found)
}
