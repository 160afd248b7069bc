//! What the planner needs to know about expressions, and the masks that guards become.

use super::Lane;
use crate::base::budget::Ticker;
use crate::base::error::Result;
use crate::lang::{Arith, Expr, Trend};

/// Residues with a longer common period are stepped through one by one.
const LONGEST_PERIOD: u64 = 1 << 12;

pub(super) fn lcm(a: u64, b: u64) -> u64 {
    let (mut divisor, mut rest) = (a, b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor).saturating_mul(b)
}

/// A step at which the residues in `expr` stop changing.
pub(super) fn period(expr: &Expr) -> u64 {
    let own = match expr {
        Expr::Arith(Arith::Div | Arith::Mod, pair) => {
            pair[1].constant().and_then(|m| u64::try_from(m).ok()).unwrap_or(1)
        }
        _ => 1,
    };
    let common = expr.children().into_iter().map(period).fold(own.max(1), lcm);
    if common > LONGEST_PERIOD { 1 } else { common }
}

/// A bound on the size of `expr` when no slot exceeds `largest`, if it can neither overflow nor divide by zero.
pub(super) fn safe_bound(expr: &Expr, largest: i128) -> Option<i128> {
    let bounds: Vec<i128> =
        expr.children().into_iter().map(|child| safe_bound(child, largest)).collect::<Option<_>>()?;
    match expr {
        Expr::Number(number) => number.checked_abs(),
        Expr::Slot(_) => Some(largest),
        Expr::Arith(Arith::Add | Arith::Sub, _) => bounds[0].checked_add(bounds[1]),
        Expr::Arith(Arith::Mul, _) => bounds[0].checked_mul(bounds[1]),
        Expr::Arith(Arith::Div | Arith::Mod, pair) if pair[1].constant().is_none_or(|divisor| divisor == 0) => None,
        _ => Some(bounds.into_iter().fold(1, i128::max)),
    }
}

/// The exact change in `expr` when each slot changes by its `steps`, if that is the same everywhere.
pub(super) fn drift(expr: &Expr, steps: &[i128]) -> Option<i128> {
    let drifts: Vec<i128> = expr.children().into_iter().map(|child| drift(child, steps)).collect::<Option<_>>()?;
    match expr {
        Expr::Slot(slot) => Some(steps[*slot]),
        _ if drifts.iter().all(|&drift| drift == 0) => Some(0),
        Expr::Arith(Arith::Add, _) => drifts[0].checked_add(drifts[1]),
        Expr::Arith(Arith::Sub, _) => drifts[0].checked_sub(drifts[1]),
        Expr::Arith(Arith::Mul, pair) => (0..2).find_map(|side| pair[side].constant()?.checked_mul(drifts[1 - side])),
        Expr::Arith(op @ (Arith::Div | Arith::Mod), pair) => {
            let divisor = pair[1].constant().filter(|&divisor| drifts[0].checked_rem(divisor) == Some(0))?;
            Some(if *op == Arith::Div { drifts[0] / divisor } else { 0 })
        }
        Expr::Arith(Arith::Min | Arith::Max, _) => (drifts[0] == drifts[1]).then_some(drifts[0]),
        Expr::Compare(..) | Expr::In(..) => drifts.iter().all(|&drift| drift == drifts[0]).then_some(0),
        _ => None,
    }
}

/// Calls `found(first, step, count, holds)` for progressions that cover `start..=end` of one slot, on each
/// of which a safe condition is constant. Stops early if that returns false.
pub(super) fn stretches(
    condition: &Expr,
    step: u64,
    slots: &mut [i128],
    slot: usize,
    (start, end): (u64, u64),
    mut found: impl FnMut(u64, u64, u64, bool) -> bool,
) -> bool {
    for mut at in (start..=end).take(step as usize) {
        while at <= end {
            slots[slot] = at.into();
            let mut trend = Trend::new(slots, slot, step, (end - at) / step + 1);
            let holds = trend.holds(condition).expect("the planner accepts only guards that cannot fail");
            if !found(at, step, trend.steps, holds) {
                return false;
            }
            at += trend.steps * step;
        }
    }
    true
}

/// A condition on the current position, worked out for one row at a time.
pub(super) struct Mask<T> {
    condition: Expr,
    period: u64,
    /// The value of the move's variable, if the condition has it.
    amount: u64,
    pub cells: Vec<T>,
}

impl<T: Lane> Mask<T> {
    pub fn new(conditions: &[Expr], amount: u64, width: usize) -> Option<Self> {
        let condition = Expr::All(conditions.to_vec());
        (!conditions.is_empty()).then(|| Self {
            period: period(&condition),
            condition,
            amount,
            cells: vec![T::NONE; width],
        })
    }

    pub fn fill(&mut self, row: &[u64], ticker: &mut Ticker) -> Result<()> {
        let mut in_time = Ok(());
        let mut slots: smallvec::SmallVec<[i128; 6]> = row.iter().chain(&[0, self.amount]).map(|&n| n.into()).collect();
        let columns = (0, self.cells.len() as u64 - 1);
        stretches(&self.condition, self.period, &mut slots, row.len(), columns, |first, step, count, holds| {
            let (cells, mask) = (&mut self.cells[first as usize..], if holds { T::default() } else { T::NONE });
            match step {
                1 => cells[..count as usize].fill(mask),
                _ => cells.iter_mut().step_by(step as usize).take(count as usize).for_each(|cell| *cell = mask),
            }
            in_time = ticker.tick(4);
            in_time.is_ok()
        });
        in_time
    }
}
