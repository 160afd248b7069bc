//! Linear forms with whole coefficients.

use truel_check::automata::undecided;
use truel_core::base::error::{Error, Result};

/// The result of checked arithmetic, or the error for an overflow.
pub fn exact(number: Option<i128>) -> Result<i128> {
    number.ok_or_else(numbers_too_large)
}

pub fn numbers_too_large() -> Error {
    undecided("the numbers in its proof grow too large")
}

pub fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Linear {
    /// Variables in ascending order, each with a coefficient that is not 0.
    pub terms: Vec<(usize, i128)>,
    pub constant: i128,
}

impl Linear {
    pub fn number(constant: i128) -> Self {
        Self { terms: Vec::new(), constant }
    }

    pub fn variable(variable: usize) -> Self {
        Self { terms: vec![(variable, 1)], constant: 0 }
    }

    pub fn coefficient(&self, variable: usize) -> i128 {
        self.terms.iter().find(|term| term.0 == variable).map_or(0, |term| term.1)
    }

    pub fn variables(&self) -> impl Iterator<Item = usize> {
        self.terms.iter().map(|term| term.0)
    }

    pub fn times(&self, factor: i128) -> Result<Self> {
        Self::default().plus(factor, self)
    }

    /// This form and a multiple of another.
    pub fn plus(&self, factor: i128, other: &Self) -> Result<Self> {
        let add = |own: i128, others: i128| exact(others.checked_mul(factor).and_then(|more| more.checked_add(own)));
        let mut terms = Vec::with_capacity(self.terms.len() + other.terms.len());
        let mut own_terms = self.terms.iter().copied().peekable();
        for &(variable, coefficient) in &other.terms {
            terms.extend(std::iter::from_fn(|| own_terms.next_if(|own| own.0 < variable)));
            let own = own_terms.next_if(|own| own.0 == variable).map_or(0, |own| own.1);
            let sum = add(own, coefficient)?;
            if sum != 0 {
                terms.push((variable, sum));
            }
        }
        terms.extend(own_terms);
        Ok(Self { terms, constant: add(self.constant, other.constant)? })
    }

    pub fn shifted(&self, amount: i128) -> Result<Self> {
        self.plus(amount, &Self::number(1))
    }

    /// The form that is at least 0 exactly where this one is not.
    pub fn complement(&self) -> Result<Self> {
        Self::number(-1).plus(-1, self)
    }

    /// The greatest common divisor of the variables' coefficients, or 0 for a constant.
    pub fn content(&self) -> i128 {
        self.terms.iter().fold(0, |divisor, term| gcd(divisor, term.1))
    }

    /// The form over a positive number that divides its variables' coefficients, with the constant rounded down.
    pub fn divided(&self, divisor: i128) -> Self {
        let terms = self.terms.iter().map(|&(variable, coefficient)| (variable, coefficient / divisor)).collect();
        Self { terms, constant: self.constant.div_euclid(divisor) }
    }

    /// Whether the two forms add up to a constant.
    pub fn is_opposite(&self, other: &Self) -> bool {
        self.terms.iter().copied().eq(other.terms.iter().map(|&(variable, coefficient)| (variable, -coefficient)))
    }

    /// The value at a point, whose coordinates past its end are 0.
    pub fn at(&self, point: &[i128]) -> Result<i128> {
        self.terms.iter().try_fold(self.constant, |sum, &(variable, coefficient)| {
            let value = point.get(variable).copied().unwrap_or(0);
            exact(coefficient.checked_mul(value).and_then(|product| product.checked_add(sum)))
        })
    }
}
