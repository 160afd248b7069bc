//! Evaluates formulas at a position of many heaps, with work that grows with its sizes and not with its heaps.

use super::census::Census;
use dashu_int::{IBig, UBig};
use truel_core::base::players::Player;
use truel_core::lang::{Expr, Statistic, Symbol};

/// Why an expression has no value.
pub(super) type Fault = &'static str;

/// The slots of a gauge: the `x` of a count, the statistics, the mover, the given numbers, and then the counts.
const HEAP_SLOT: usize = 0;
const FIRST_STATISTIC_SLOT: usize = 1;
const MOVER_SLOT: usize = FIRST_STATISTIC_SLOT + Statistic::ALL.len();
const FIRST_GIVEN_SLOT: usize = MOVER_SLOT + 1;

/// An expression that is ready to be read at any position. It must not have the word `players`.
pub(super) struct Gauge {
    expr: Expr,
    /// The conditions of its counts. One that is inside another comes first.
    counts: Vec<Expr>,
    /// The statistics that it reads, each with its slot.
    statistics: Vec<(usize, Statistic)>,
    given: usize,
    /// The expression as it was written, if it needs the heaps one by one.
    on_each_heap: Option<Expr>,
}

fn evaluated(expr: &Expr, slots: &[IBig]) -> Result<IBig, Fault> {
    let small: Option<Vec<i128>> = slots.iter().map(|slot| slot.try_into().ok()).collect();
    match small.map(|small| expr.value(&small)) {
        Some(Ok(value)) => Ok(value.into()),
        // A fault may be no more than an overflow.
        _ => Ok(expr.exactly_at(&|slot| slots[slot].clone())?.floor()),
    }
}

impl Gauge {
    /// `given` is how many slots the expression may read.
    pub fn new(expr: &Expr, given: usize) -> Self {
        let is_read = |(_, statistic): &(usize, Statistic)| {
            expr.parts().any(|part| *part == Expr::Symbol(Symbol::Statistic(*statistic)))
        };
        let statistics = (FIRST_STATISTIC_SLOT..).zip(Statistic::ALL).filter(is_read).collect();
        let mut written: Vec<&Expr> = expr.parts().filter(|part| matches!(part, Expr::CountWhere(_))).collect();
        written.reverse();
        let slotted = |expr: &Expr| {
            expr.replaced(&|part| match part {
                Expr::Symbol(Symbol::EachHeap) => Some(Expr::Slot(HEAP_SLOT)),
                Expr::Symbol(Symbol::Mover) => Some(Expr::Slot(MOVER_SLOT)),
                Expr::Symbol(Symbol::Statistic(statistic)) => {
                    let place = Statistic::ALL.iter().position(|own| own == statistic)?;
                    Some(Expr::Slot(FIRST_STATISTIC_SLOT + place))
                }
                Expr::Slot(slot) => Some(Expr::Slot(FIRST_GIVEN_SLOT + slot)),
                Expr::CountWhere(_) => {
                    let place = written.iter().position(|count| *count == part)?;
                    Some(Expr::Slot(FIRST_GIVEN_SLOT + given + place))
                }
                _ => None,
            })
        };
        let counts = written.iter().flat_map(|count| count.children()).map(slotted).collect();
        let on_each_heap = if expr.lists_heaps() { Some(expr.clone()) } else { None };
        Self { expr: slotted(expr), counts, statistics, given, on_each_heap }
    }

    fn slots(&self, census: &Census, given: &[IBig], mover: Player) -> Result<Vec<IBig>, Fault> {
        let mut slots = vec![IBig::ZERO; FIRST_GIVEN_SLOT + self.given + self.counts.len()];
        for &(slot, statistic) in &self.statistics {
            slots[slot] = census.statistic(statistic);
        }
        slots[MOVER_SLOT] = mover.number().into();
        slots[FIRST_GIVEN_SLOT..][..given.len()].clone_from_slice(given);
        for (condition, slot) in self.counts.iter().zip(FIRST_GIVEN_SLOT + self.given..) {
            for (size, copies) in &census.sizes {
                slots[HEAP_SLOT] = size.clone();
                if !evaluated(condition, &slots)?.is_zero() {
                    slots[slot] += IBig::from(*copies);
                }
            }
        }
        Ok(slots)
    }

    /// The value at a position. Every count is worked out, even one that an `if` or an `and` would skip.
    pub fn at(&self, census: &Census, given: &[IBig], mover: Player) -> Result<IBig, Fault> {
        let Some(expr) = &self.on_each_heap else { return evaluated(&self.expr, &self.slots(census, given, mover)?) };
        let heaps = census.heaps().count();
        let slots: Vec<IBig> = census.heaps().chain(given).cloned().collect();
        evaluated(&expr.with_slots(&|slot| Expr::Slot(heaps + slot)).on_heaps(heaps).for_mover(mover), &slots)
    }

    /// For the gauge of one `count(CONDITION)`, the sizes that it counts, in ascending order.
    pub fn counted_sizes(&self, census: &Census, given: &[IBig], mover: Player) -> Vec<IBig> {
        let (Ok(mut slots), Some(condition)) = (self.slots(census, given, mover), self.counts.last()) else {
            return Vec::new();
        };
        let is_counted = |size: &IBig| {
            slots[HEAP_SLOT] = size.clone();
            evaluated(condition, &slots).is_ok_and(|holds| !holds.is_zero())
        };
        census.sizes.iter().map(|(size, _)| size.clone()).filter(is_counted).collect()
    }
}

/// The value of a statement about any number of heaps. Its slots are the variables, and it must not have the word `players`.
pub fn value_on_any_heaps(expr: &Expr, heaps: &[UBig], variables: &[UBig], mover: Player) -> Result<IBig, Fault> {
    let variables: Vec<IBig> = variables.iter().cloned().map(IBig::from).collect();
    Gauge::new(expr, variables.len()).at(&Census::of(heaps.iter().cloned()), &variables, mover)
}
