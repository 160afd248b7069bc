//! Linear forms, and the automata for their signs and residues.

use super::automaton::Automaton;
use crate::base::budget::Budget;
use crate::base::error::{Error, ErrorKind, Result};
use std::collections::BTreeSet;

/// `(coefficients . tracks + constant) / denominator`, used only where that is a whole number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Linear {
    pub coefficients: Vec<i128>,
    pub constant: i128,
    pub denominator: i128,
}

pub(super) fn undecided(reason: &str) -> Error {
    Error::new(ErrorKind::Undecided, reason)
}

fn too_large() -> Error {
    undecided("a coefficient or modulus is too large for the decision procedure")
}

impl Linear {
    pub fn number(tracks: usize, constant: i128) -> Self {
        Self { coefficients: vec![0; tracks], constant, denominator: 1 }
    }

    pub fn track(tracks: usize, track: usize) -> Self {
        Self { coefficients: (0..tracks).map(|other| (other == track).into()).collect(), constant: 0, denominator: 1 }
    }

    pub fn as_number(&self) -> Option<i128> {
        self.coefficients
            .iter()
            .all(|&coefficient| coefficient == 0)
            .then(|| self.constant.div_euclid(self.denominator))
    }

    /// `self * own + other * theirs`.
    pub fn mix(&self, own: i128, other: &Self, theirs: i128) -> Result<Self> {
        let term = |a: i128, b: i128| {
            let (a, b) = (
                a.checked_mul(own)?.checked_mul(other.denominator)?,
                b.checked_mul(theirs)?.checked_mul(self.denominator)?,
            );
            a.checked_add(b).filter(|sum| sum.unsigned_abs() >> 126 == 0)
        };
        let mixed = || {
            Some(Self {
                coefficients: self
                    .coefficients
                    .iter()
                    .zip(&other.coefficients)
                    .map(|(&a, &b)| term(a, b))
                    .collect::<Option<_>>()?,
                constant: term(self.constant, other.constant)?,
                denominator: self.denominator.checked_mul(other.denominator)?,
            })
        };
        let mixed = mixed().ok_or_else(too_large)?;
        Ok(mixed.as_number().map_or(mixed, |number| Self::number(self.coefficients.len(), number)))
    }

    /// For a positive divisor.
    pub fn divided(mut self, divisor: i128) -> Result<Self> {
        self.denominator = self.denominator.checked_mul(divisor).ok_or_else(too_large)?;
        Ok(self)
    }

    /// What each letter adds to the numerator.
    fn letter_sums(&self) -> Result<Vec<i128>> {
        if self.coefficients.iter().any(|coefficient| coefficient.unsigned_abs() >> 16 != 0) {
            return Err(too_large());
        }
        let sum = |letter: usize| {
            self.coefficients.iter().enumerate().map(|(track, c)| c * (letter >> track & 1) as i128).sum()
        };
        Ok((0..1 << self.coefficients.len()).map(sum).collect())
    }

    /// Outputs 0, 1 or 2 where the form is negative, zero or positive.
    ///
    /// The state is the value v of the digits read so far. With k digits to come, the final value is within
    /// `spread * 2^k` of `v * 2^k`, so v matters exactly only near `-constant / 2^k` for some k. Between two
    /// such neighbourhoods all values behave alike, and the least stands for them.
    pub fn sign(&self, budget: &Budget) -> Result<Automaton> {
        let (sums, target) = (self.letter_sums()?, -self.constant);
        let spread = 1 + self.coefficients.iter().map(|coefficient| coefficient.abs()).sum::<i128>();
        let centres: BTreeSet<i128> = (0..128).map(|k| target >> k).collect();
        let lowest = centres.first().map_or(0, |centre| centre - spread - 1);
        let standing_for = |value: i128| match centres.range(..=value.saturating_add(spread)).next_back() {
            Some(centre) => value.min(centre + spread + 1),
            None => lowest,
        };
        let step = |&value: &i128, letter: usize| standing_for(value.saturating_mul(2).saturating_add(sums[letter]));
        Automaton::explore(
            self.coefficients.len(),
            budget,
            0,
            |_| 0,
            step,
            |value| (value.cmp(&target) as i32 + 1) as u32,
        )
    }

    /// Outputs the form's residue for a positive modulus.
    pub fn residue(&self, modulus: i128, budget: &Budget) -> Result<Automaton> {
        let sums = self.letter_sums()?;
        let whole = modulus.checked_mul(self.denominator).filter(|whole| whole >> 20 == 0).ok_or_else(too_large)?;
        let step = |&value: &i128, letter: usize| (2 * value + sums[letter]).rem_euclid(whole);
        let output = |value: &i128| ((value + self.constant).rem_euclid(whole) / self.denominator) as u32;
        Automaton::explore(self.coefficients.len(), budget, 0, |_| 0, step, output)
    }
}
