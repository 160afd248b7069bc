//! The moduli, rays and periods that a statement may use, as the tables and the rules suggest them.

use super::slopes::Slope;
use crate::discover::hints::Hints;
use std::collections::BTreeSet;
use truel_core::lang::analysis::{linear, period};
use truel_core::lang::{Arith, Expr, Rules};

const MOST_MODULI: usize = 14;
const MOST_RAYS: usize = 14;
/// Rays and amounts in the rules with a greater part than this suggest no feature.
const LARGEST_RAY_PART: i128 = 30;
/// Constants up to this are always worth testing.
const LEAST_BOUND: i128 = 24;

/// What is known of the function that a statement is for, which decides the features.
#[derive(Clone)]
pub struct Vocabulary {
    /// The first variables, which can be sorted and counted.
    pub heaps: usize,
    pub variables: usize,
    /// Whether every sample has ascending heaps.
    pub sorted: bool,
    /// The number of players, if the values can depend on the mover.
    pub movers: Option<usize>,
    /// The greatest constant worth testing. A position with a greater number is *far*.
    pub bound: i128,
    pub moduli: Vec<i128>,
    /// Directions in the plane of two heaps along which the values may change.
    pub rays: Vec<[i128; 2]>,
    /// Periods of a single heap that depend on the parameters.
    pub periods: Vec<Expr>,
    /// Whether each of those periods holds for only a part of the parameters.
    pub is_in_parts: bool,
    /// The slot of the number of players, if that is a variable.
    pub players: Option<usize>,
    /// Whether a statement may divide by any variable, although it then cannot be decided.
    pub divides_by_variables: bool,
    pub has_nim_sums: bool,
    pub slopes: Vec<Slope>,
    /// Whether `phi` is the golden ratio, and no name in the rules.
    pub may_name_phi: bool,
}

impl Vocabulary {
    /// For unsorted heaps and one mover, to be fitted to a table with this side.
    pub fn for_table(heaps: usize, variables: usize, rules: &Rules, players: usize, side: usize) -> Self {
        /// Only constants up to this part of the side are tested, since the table cannot show that a greater one is the last.
        const TESTED_PART: usize = 3;
        Self { bound: (side / TESTED_PART) as i128, ..Self::new(heaps, variables, rules, players, &Hints::default()) }
    }

    /// For unsorted heaps and one mover, from what the tables showed, or else from the rules.
    pub fn new(heaps: usize, variables: usize, rules: &Rules, players: usize, hints: &Hints) -> Self {
        let steepest = hints.rays.iter().flatten().copied().max().unwrap_or(1);
        let reach = if variables == 1 { 1 } else { 2 * steepest };
        let mut rays: BTreeSet<[i128; 2]> = hints.rays.clone();
        if hints.periods.is_empty() {
            rays.extend(rays_of_rules(rules));
        }
        let mut rays: Vec<[i128; 2]> = rays.into_iter().filter(|ray| ray[0] != ray[1]).collect();
        rays.sort_by_key(|ray| ray[0] + ray[1]);
        rays.truncate(MOST_RAYS);
        Self {
            heaps,
            variables,
            sorted: false,
            movers: None,
            bound: hints.start * reach + LEAST_BOUND,
            moduli: moduli(rules, players, hints),
            rays,
            periods: Vec::new(),
            is_in_parts: false,
            players: None,
            divides_by_variables: false,
            has_nim_sums: false,
            slopes: Vec::new(),
            may_name_phi: true,
        }
    }

    /// Adds the moduli and the rays that the rules are written with. A move can depend on them where no value does.
    pub fn add_moduli_of(&mut self, rules: &Rules) {
        self.add_moduli(rules.expressions().map(|expr| i128::from(period(expr))));
        let rays = rays_of_rules(rules).into_iter().filter(|ray| ray[0] != ray[1]);
        self.rays = BTreeSet::from_iter(self.rays.iter().copied().chain(rays)).into_iter().collect();
    }

    /// Adds the constant amounts that moves take. An unbounded value often counts how many of them a heap holds.
    pub fn add_amounts_of(&mut self, rules: &Rules) {
        let results = rules.moves.iter().flat_map(|rule| rule.results.iter().map(move |result| (rule, result)));
        let forms = results.filter_map(|(rule, result)| linear(result, rule.inputs + rule.variables.len()));
        // An amount can also stand in a guard, as in `a in {2, 5}` or `a <= 3`.
        let guards = rules.moves.iter().flat_map(|rule| rule.guard.parts());
        let tests = guards.filter(|part| matches!(part, Expr::In(..) | Expr::Compare(..)));
        let in_guards = tests.flat_map(Expr::children).filter_map(Expr::constant);
        let amounts = forms.map(|(_, constant)| constant.abs()).chain(in_guards);
        let amounts = amounts.filter(|&amount| amount <= LARGEST_RAY_PART);
        self.add_moduli(amounts.collect::<Vec<_>>());
    }

    pub fn add_moduli(&mut self, moduli: impl IntoIterator<Item = i128>) {
        self.moduli.extend(moduli.into_iter().filter(|&modulus| modulus > 1));
        self.moduli.sort_unstable();
        self.moduli.dedup();
    }
}

/// The periods that the tables showed, or else those in the rules and a few small ones; and their divisors.
fn moduli(rules: &Rules, players: usize, hints: &Hints) -> Vec<i128> {
    let mut periods = hints.periods.clone();
    if periods.is_empty() {
        periods.extend(rules.expressions().map(|expr| i128::from(period(expr))));
        periods.extend([2, 3, 4, players as i128]);
    }
    let divisors = periods.iter().flat_map(|&period| (2..period).filter(move |divisor| period % divisor == 0));
    let small_divisors = BTreeSet::from_iter(divisors).into_iter().take(MOST_MODULI / 2);
    let moduli: BTreeSet<i128> = small_divisors.chain(periods).filter(|&modulus| modulus > 1).collect();
    moduli.into_iter().take(MOST_MODULI).collect()
}

/// The directions of the moves, and of the lines in their guards.
fn rays_of_rules(rules: &Rules) -> Vec<[i128; 2]> {
    let mut rays = vec![[1, 2], [2, 1]];
    for rule in &rules.moves {
        let slots = rule.inputs + rule.variables.len();
        let amount = |result| {
            let (slopes, constant) = linear(result, slots)?;
            Some(if rule.variables.is_empty() { constant } else { slopes[slots - 1] })
        };
        let mut directions = vec![rule.results.iter().filter_map(amount).collect::<Vec<i128>>()];
        for part in rule.guard.parts() {
            if let Expr::Compare(_, pair) = part {
                // A free parameter stands in the rules as a choice between its axis and a fallback. It turns no ray.
                let gap = pair[0].clone().arith(Arith::Sub, pair[1].clone());
                let gap = gap.replaced(&|inner| matches!(inner, Expr::Cases(..)).then_some(Expr::Number(0)));
                directions.extend(linear(&gap, slots).map(|form| form.0));
            }
        }
        for direction in directions {
            let sizes: Vec<i128> = direction.iter().map(|part| part.abs()).filter(|&size| size > 0).collect();
            if let [one @ ..=LARGEST_RAY_PART, other @ ..=LARGEST_RAY_PART] = sizes[..] {
                rays.extend([[one, other], [other, one]]);
            }
        }
    }
    rays
}
