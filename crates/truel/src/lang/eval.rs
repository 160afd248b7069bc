//! Exact evaluation: at one point, or along a stretch on which an expression is affine in one slot.

use super::{Arith, Expr};
use std::cmp::Ordering;

/// Why an expression has no value.
pub(crate) type Fault = &'static str;
const OVERFLOW: Fault = "a number grows past 128 bits";

impl Arith {
    #[inline]
    fn apply(self, a: i128, b: i128) -> Result<i128, Fault> {
        match self {
            Self::Add => a.checked_add(b).ok_or(OVERFLOW),
            Self::Sub => a.checked_sub(b).ok_or(OVERFLOW),
            Self::Mul => a.checked_mul(b).ok_or(OVERFLOW),
            Self::Div => floor_divide(a, b).map(|(quotient, _)| quotient),
            Self::Mod => floor_divide(a, b).map(|(_, remainder)| remainder),
            Self::Min => Ok(a.min(b)),
            Self::Max => Ok(a.max(b)),
        }
    }
}

#[inline]
fn floor_divide(a: i128, b: i128) -> Result<(i128, i128), Fault> {
    if b == 0 {
        return Err("division by zero");
    }
    if let (Ok(a), Ok(b)) = (u64::try_from(a), u64::try_from(b)) {
        return Ok(((a / b).into(), (a % b).into()));
    }
    let (quotient, remainder) = (a.checked_div(b).ok_or(OVERFLOW)?, a % b);
    Ok(if remainder != 0 && (remainder < 0) != (b < 0) { (quotient - 1, remainder + b) } else { (quotient, remainder) })
}

impl Expr {
    pub fn value(&self, slots: &[i128]) -> Result<i128, Fault> {
        Trend::new(slots, usize::MAX, 0, 1).of(self).map(|line| line.value)
    }
}

/// An expression's value now, and its change with each step.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub value: i128,
    pub slope: i128,
}

/// Evaluates expressions while one slot moves in steps. Each evaluation shortens `steps` to the stretch
/// on which its result stays exact, so that a caller can deal with the whole stretch at once.
pub(crate) struct Trend<'a> {
    slots: &'a [i128],
    moving: usize,
    step: i128,
    /// At least 1: the present point always counts.
    pub steps: u64,
}

impl<'a> Trend<'a> {
    pub fn new(slots: &'a [i128], moving: usize, step: u64, steps: u64) -> Self {
        Self { slots, moving, step: step.into(), steps: steps.min(1 << 60) }
    }

    pub fn holds(&mut self, condition: &Expr) -> Result<bool, Fault> {
        Ok(self.of(condition)?.value != 0)
    }

    /// Compares two lines, and ends the stretch before their order changes.
    pub fn order(&mut self, a: Line, b: Line) -> Ordering {
        let order = a.value.cmp(&b.value);
        if self.steps > 1 && a.slope != b.slope && order != a.slope.cmp(&b.slope) {
            self.limit(a.value.abs_diff(b.value).div_ceil(a.slope.abs_diff(b.slope)).max(1));
        }
        order
    }

    fn limit(&mut self, steps: u128) {
        self.steps = steps.min(self.steps.into()) as u64;
    }

    pub fn of(&mut self, expr: &Expr) -> Result<Line, Fault> {
        let flat = |value: i128| Line { value, slope: 0 };
        Ok(match expr {
            Expr::Number(number) => flat(*number),
            Expr::Slot(slot) => {
                Line { value: self.slots[*slot], slope: if *slot == self.moving { self.step } else { 0 } }
            }
            Expr::Arith(op, pair) => {
                let (a, b) = (self.of(&pair[0])?, self.of(&pair[1])?);
                let value = op.apply(a.value, b.value)?;
                Line { value, slope: if self.steps == 1 { 0 } else { self.slope(*op, a, b) } }
            }
            Expr::Abs(inner) => {
                let line = self.of(inner)?;
                let sign = if self.order(line, flat(0)).is_lt() { -1 } else { 1 };
                Line { value: Arith::Mul.apply(line.value, sign)?, slope: line.slope * sign }
            }
            Expr::Compare(relation, pair) => {
                let (a, b) = (self.of(&pair[0])?, self.of(&pair[1])?);
                flat(relation.holds(self.order(a, b)).into())
            }
            Expr::In(item, set) => {
                let (item, mut found) = (self.of(item)?, false);
                for member in set {
                    let member = self.of(member)?;
                    found |= self.order(item, member).is_eq();
                }
                flat(found.into())
            }
            Expr::Not(inner) => flat((!self.holds(inner)?).into()),
            Expr::All(list) | Expr::Any(list) => {
                let decisive = matches!(expr, Expr::Any(_));
                for condition in list {
                    if self.holds(condition)? == decisive {
                        return Ok(flat(decisive.into()));
                    }
                }
                flat((!decisive).into())
            }
            Expr::Cases(cases, otherwise) => {
                for (condition, result) in cases {
                    if self.holds(condition)? {
                        return self.of(result);
                    }
                }
                self.of(otherwise)?
            }
        })
    }

    fn slope(&mut self, op: Arith, a: Line, b: Line) -> i128 {
        if a.slope == 0 && b.slope == 0 {
            return 0;
        }
        // Within these bounds nothing below can overflow, at any step of the stretch.
        let small = |line: Line| line.value.unsigned_abs() >> 62 == 0 && line.slope.unsigned_abs() >> 30 == 0;
        let slope = match op {
            _ if !small(a) || !small(b) => None,
            Arith::Add => Some(a.slope + b.slope),
            Arith::Sub => Some(a.slope - b.slope),
            Arith::Mul => (a.slope == 0 || b.slope == 0).then(|| a.slope * b.value + b.slope * a.value),
            Arith::Min | Arith::Max => {
                Some(if self.order(a, b).is_lt() == (op == Arith::Min) { a.slope } else { b.slope })
            }
            Arith::Div | Arith::Mod if b.slope == 0 && b.value > 0 => {
                let even = a.slope % b.value == 0;
                if !even {
                    // The quotient stays the same until the remainder leaves its range.
                    let remainder = a.value.rem_euclid(b.value);
                    let room = if a.slope > 0 { b.value - 1 - remainder } else { remainder };
                    self.limit((room / a.slope.abs() + 1) as u128);
                }
                let quotient = if even { a.slope / b.value } else { 0 };
                Some(if op == Arith::Div { quotient } else { a.slope - quotient * b.value })
            }
            Arith::Div | Arith::Mod => None,
        };
        slope.filter(|slope| slope.unsigned_abs() >> 60 == 0).unwrap_or_else(|| {
            self.steps = 1;
            0
        })
    }
}
