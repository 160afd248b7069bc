//! Evaluates the defined variables of a problem at a point.

use super::form::{Form, Formula};
use super::linear::{Linear, exact};
use super::variables::Meaning;
use truel_core::base::error::Result;

/// The values that the definitions give the variables, from the free ones of a point.
pub(super) struct Values<'a> {
    meanings: &'a [Meaning],
    definitions: &'a [Option<(Form, Formula)>],
    point: &'a [i128],
    known: Vec<Option<i128>>,
}

impl<'a> Values<'a> {
    pub fn new(meanings: &'a [Meaning], definitions: &'a [Option<(Form, Formula)>], point: &'a [i128]) -> Self {
        Self { meanings, definitions, point, known: vec![None; definitions.len()] }
    }

    pub fn of_row(&mut self, row: &Linear) -> Result<i128> {
        row.terms.iter().try_fold(row.constant, |sum, &(variable, coefficient)| {
            exact(self.of_variable(variable)?.checked_mul(coefficient).and_then(|product| product.checked_add(sum)))
        })
    }

    fn of_variable(&mut self, variable: usize) -> Result<i128> {
        if let Some(value) = self.known[variable] {
            return Ok(value);
        }
        let value = match (&self.meanings[variable], &self.definitions[variable]) {
            (_, Some((_, formula))) => self.of_formula(formula)?,
            (Meaning::Remainder, _) => match &self.definitions[variable - 1] {
                Some((_, Formula::Quotient(dividend, divisor))) => self.of_row(dividend)?.rem_euclid(*divisor),
                _ => unreachable!("a remainder follows its quotient"),
            },
            _ => self.point.get(variable).copied().unwrap_or(0),
        };
        self.known[variable] = Some(value);
        Ok(value)
    }

    fn of_formula(&mut self, formula: &Formula) -> Result<i128> {
        match formula {
            Formula::Linear(row) => self.of_row(row),
            Formula::Quotient(dividend, divisor) => Ok(self.of_row(dividend)?.div_euclid(*divisor)),
            Formula::Branch(test, outcomes) => {
                let holds = test.holds(&mut |row| self.of_row(row))?;
                self.of_formula(&outcomes[usize::from(!holds)])
            }
        }
    }
}
