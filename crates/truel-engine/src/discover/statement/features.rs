//! The numbers that a line may test: heaps, differences, residues, counts, and where they are needed rays and Nim sums.

use super::vocabulary::Vocabulary;
use crate::discover::heap_words::{count_in_class, count_where, statistic};
use truel_core::lang::analysis::linear;
use truel_core::lang::{Arith, Expr, Relation, Statistic, Symbol};

/// What a reader pays for something, in tenths of a plain comparison such as `x >= 3`.
pub type Cost = u32;
pub const COMPARISON: Cost = 10;
const DIFFERENCE: Cost = 11;
const RESIDUE_EXTRA: Cost = 2;
const COMBINATION: Cost = 13;
const RAY: Cost = 15;
/// A count has a comparison of its own inside.
const COUNT: Cost = 2 * COMPARISON;

/// Up to this modulus, every residue of x + c y is a feature.
const LARGEST_SLANTED_MODULUS: i128 = 13;
const LARGEST_PARAMETER_MULTIPLE: i128 = 24;

/// How a feature may be tested.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nature {
    /// It means something at any position, as a heap or a difference does.
    Plain,
    /// A residue. It may be used where it tells many positions apart.
    Residue,
    /// It may be used only where the values follow it without bound. At small positions it could fit by accident.
    Asymptotic,
    /// The same, and only whether it is 0 or 1 means anything.
    NimSum,
}

/// The number `left - right`, which a test compares with a constant.
#[derive(Clone)]
pub struct Feature {
    pub left: Expr,
    pub right: Option<Expr>,
    pub cost: Cost,
    pub nature: Nature,
    /// Greater sizes are not told apart.
    pub bound: i128,
}

impl Feature {
    pub fn number(&self) -> Expr {
        match &self.right {
            Some(right) => self.left.clone().arith(Arith::Sub, right.clone()),
            None => self.left.clone(),
        }
    }

    /// The comparison of this number with a constant, as a person writes it: `y >= x + 2`, and `y > x` for `y >= x + 1`.
    pub fn compared(&self, relation: Relation, constant: i128) -> Expr {
        let Some(right) = &self.right else { return self.left.clone().compare(relation, Expr::Number(constant)) };
        let (relation, constant) = match (relation, constant) {
            (Relation::AtLeast, 1) => (Relation::Greater, 0),
            (Relation::AtMost, -1) => (Relation::Less, 0),
            other => other,
        };
        if self.left == Expr::Slot(1) && *right == Expr::Slot(0) && constant == 0 {
            return right.clone().compare(relation.mirrored(), self.left.clone());
        }
        self.left.clone().compare(relation, Expr::linear(&[(1, right.clone())], constant))
    }
}

pub fn times(factor: i128, number: &Expr) -> Expr {
    Expr::linear(&[(factor, number.clone())], 0)
}

pub fn residue(number: &Expr, modulus: i128) -> Expr {
    number.clone().arith(Arith::Mod, Expr::Number(modulus))
}

impl Vocabulary {
    fn feature(&self, left: Expr, right: Option<Expr>, cost: Cost, nature: Nature) -> Feature {
        Feature { left, right, cost, nature, bound: self.bound }
    }

    fn heap_pairs(&self) -> impl Iterator<Item = [Expr; 2]> {
        (0..self.heaps).flat_map(|second| (0..second).map(move |first| [first, second].map(Expr::Slot)))
    }

    /// The plainest numbers. Their residues are features too, and a line's value can be made from them.
    pub fn terms(&self) -> Vec<Feature> {
        let plain = |left, cost| self.feature(left, None, cost, Nature::Plain);
        let mut terms: Vec<Feature> = (0..self.variables).map(|slot| plain(Expr::Slot(slot), COMPARISON)).collect();
        for [first, second] in self.heap_pairs() {
            terms.push(self.feature(second, Some(first), DIFFERENCE, Nature::Plain));
        }
        for period in &self.periods {
            terms.push(plain(Expr::Slot(0).arith(Arith::Mod, period.clone()), DIFFERENCE));
        }
        if self.sorted && self.heaps > 2 {
            terms.extend([
                plain(statistic(Statistic::Count), DIFFERENCE),
                plain(statistic(Statistic::Smallest), DIFFERENCE + 1),
                plain(count_where(Relation::Greater, Expr::Number(1)), COUNT),
                plain(count_where(Relation::Equal, Expr::Number(1)), COUNT),
                plain(count_where(Relation::Equal, statistic(Statistic::Largest)), COUNT),
                plain(count_where(Relation::Equal, statistic(Statistic::Smallest)), COUNT),
                plain(count_where(Relation::Greater, statistic(Statistic::Smallest)), COUNT),
                plain(count_in_class(2, 1), COUNT + RESIDUE_EXTRA),
            ]);
        }
        terms
    }

    /// Sums, of which only the residues mean something.
    pub fn sums(&self) -> Vec<Feature> {
        let sum = |left| self.feature(left, None, DIFFERENCE, Nature::Asymptotic);
        let mut sums: Vec<Feature> =
            self.heap_pairs().map(|[first, second]| sum(first.arith(Arith::Add, second))).collect();
        if self.heaps > 2 {
            sums.push(sum(Expr::fold(Arith::Add, (0..self.heaps).map(Expr::Slot))));
        }
        let total = Expr::fold(Arith::Add, (0..self.heaps).map(Expr::Slot));
        for other in self.heaps..self.variables {
            sums.push(sum(total.clone().arith(Arith::Add, Expr::Slot(other))));
            sums.push(sum(total.clone().arith(Arith::Sub, Expr::Slot(other))));
        }
        sums
    }

    /// Numbers whose residue by the number of players follows the turn round the table, if the values have that period.
    pub fn turning_sums(&self) -> Vec<Feature> {
        if !self.movers.is_some_and(|players| self.moduli.contains(&(players as i128))) {
            return Vec::new();
        }
        let numbers = self.sums().into_iter().chain(self.terms());
        let with_mover = |term: Feature| {
            let cost = term.cost + RESIDUE_EXTRA;
            [Arith::Add, Arith::Sub].map(|op| {
                self.feature(term.number().arith(op, Expr::Symbol(Symbol::Mover)), None, cost, Nature::Asymptotic)
            })
        };
        numbers.flat_map(with_mover).collect()
    }

    /// Every feature, the most readable first.
    pub fn features(&self) -> Vec<Feature> {
        let mut features = self.terms();
        if self.movers.is_some() {
            features.push(self.feature(Expr::Symbol(Symbol::Mover), None, COMPARISON, Nature::Plain));
        }
        features.extend(self.residues());
        features.extend(self.against_parameters());
        features.extend(self.against_periods());
        features.extend(self.asymptotic());
        features.sort_by_key(|feature| feature.cost);
        features
    }

    fn residues(&self) -> Vec<Feature> {
        let of = |number: &Expr, modulus: i128, cost: Cost| Feature {
            left: residue(number, modulus),
            right: None,
            cost: cost + RESIDUE_EXTRA,
            nature: Nature::Residue,
            bound: modulus,
        };
        let mut residues = Vec::new();
        // A sum comes before a difference, so that parity is written (x + y) % 2.
        let mut numbers: Vec<Feature> = self.sums().into_iter().chain(self.terms()).collect();
        if !self.slopes.is_empty() {
            // Along a Beatty sequence the difference of the heaps is the index, so its residues read as well as a heap's.
            numbers.iter_mut().for_each(|number| number.cost = DIFFERENCE);
        }
        for &modulus in &self.moduli {
            residues.extend(numbers.iter().map(|term| of(&term.number(), modulus, term.cost)));
            if self.heaps == 2 && modulus <= LARGEST_SLANTED_MODULUS {
                let slanted = |factor| Expr::linear(&[(1, Expr::Slot(0)), (factor, Expr::Slot(1))], 0);
                residues.extend((2..modulus - 1).map(|factor| of(&slanted(factor), modulus, RAY)));
            }
        }
        if self.divides_by_variables
            && let Some(players) = self.players
        {
            let by_players = |term: &Feature| term.number().arith(Arith::Mod, Expr::Slot(players));
            let others = numbers.iter().filter(|term| !term.number().uses(&|slot| slot == players));
            residues.extend(others.map(|term| self.feature(by_players(term), None, RAY, Nature::Plain)));
        }
        if let Some(players) = self.movers {
            residues.extend(self.turning_sums().iter().map(|term| of(&term.left, players as i128, term.cost)));
        }
        residues
    }

    /// Heaps, their differences and their remainders by a period, against multiples of a parameter.
    fn against_parameters(&self) -> Vec<Feature> {
        let slopes = self.periods.iter().filter_map(|period| linear(period, self.variables)).flat_map(|form| form.0);
        let greatest_multiple = (3 * slopes.max().unwrap_or(1)).min(LARGEST_PARAMETER_MULTIPLE);
        let mut features = Vec::new();
        for parameter in self.heaps..self.variables {
            let slot = Expr::Slot(parameter);
            for term in
                self.terms().into_iter().filter(|term| !matches!(term.left, Expr::Slot(own) if own >= parameter))
            {
                let factors = (1..=greatest_multiple).chain(term.right.iter().flat_map(|_| [-1, -2]));
                for factor in factors {
                    let right = match &term.right {
                        Some(right) => Expr::linear(&[(1, right.clone()), (factor, slot.clone())], 0),
                        None => times(factor, &slot),
                    };
                    let cost = term.cost + if factor == 1 { 1 } else { COMBINATION - COMPARISON };
                    let nature = if factor == 1 { Nature::Plain } else { Nature::Asymptotic };
                    features.push(self.feature(term.left.clone(), Some(right), cost, nature));
                }
            }
        }
        features
    }

    /// The heap and its remainder against the end of a period.
    fn against_periods(&self) -> Vec<Feature> {
        let mut features = Vec::new();
        for period in self.periods.iter().filter(|period| linear(period, self.variables).is_none()) {
            let remainder = Expr::Slot(0).arith(Arith::Mod, period.clone());
            features.push(self.feature(Expr::Slot(0), Some(period.clone()), COMBINATION, Nature::Plain));
            features.push(self.feature(remainder.clone(), Some(period.clone()), COMBINATION, Nature::Plain));
            for parameter in (self.heaps..self.variables).map(Expr::Slot) {
                let earlier = period.clone().arith(Arith::Sub, parameter);
                features.push(self.feature(remainder.clone(), Some(earlier), RAY, Nature::Plain));
            }
        }
        features
    }

    fn asymptotic(&self) -> Vec<Feature> {
        let asymptotic = |left, right, cost| self.feature(left, Some(right), cost, Nature::Asymptotic);
        let mut features = Vec::new();
        for [first, second] in self.heap_pairs() {
            for &[along_first, along_second] in self.rays.iter().filter(|ray| !self.sorted || ray[0] < ray[1]) {
                features.push(asymptotic(times(along_first, &second), times(along_second, &first), RAY));
                // A parameter can shift a ray.
                for parameter in (self.heaps..self.variables).filter(|&slot| Some(slot) != self.players) {
                    for sign in [1, -1] {
                        let shifted = Expr::linear(&[(along_second, first.clone()), (sign, Expr::Slot(parameter))], 0);
                        features.push(asymptotic(times(along_first, &second), shifted, RAY + 1));
                    }
                }
            }
            for third in (0..self.heaps).map(Expr::Slot).filter(|third| *third != first && *third != second) {
                features.push(asymptotic(third, first.clone().arith(Arith::Add, second.clone()), COMBINATION));
            }
        }
        if self.has_nim_sums && self.heaps > 1 {
            for modulus in 2..=self.heaps as i128 + 1 {
                let sum =
                    Expr::NimSum([Expr::Number(modulus)].into_iter().chain((0..self.heaps).map(Expr::Slot)).collect());
                features.push(Feature { bound: 1, ..self.feature(sum, None, COMBINATION, Nature::NimSum) });
            }
        }
        features.extend(self.beatty_sequences().into_iter().map(|(left, right)| asymptotic(left, right, RAY)));
        features
    }

    /// The smaller heap against the floor of a multiple of the difference, as in Wythoff's theorem.
    fn beatty_sequences(&self) -> Vec<(Expr, Expr)> {
        const GREATEST_STRIDE: i128 = 4;
        let orders: &[[usize; 2]] = if self.sorted { &[[0, 1]] } else { &[[0, 1], [1, 0]] };
        let mut pairs = Vec::new();
        for [smaller, greater] in orders.iter().map(|order| order.map(Expr::Slot)) {
            let gap = greater.arith(Arith::Sub, smaller.clone());
            for slope in &self.slopes {
                let strided =
                    |stride| (smaller.clone(), times(stride, &slope.floor(gap.clone(), stride, self.may_name_phi)));
                pairs.extend((1..=GREATEST_STRIDE).map(strided));
            }
        }
        pairs
    }
}
