//! Finds the shape of a table: thresholds on a few linear forms, and a period, that determine every value.
//!
//! Thresholds and periods are kept small beside the table, so that it holds each kind of position several
//! times over and a fit is evidence. The kinds become the samples from which cases are learnt.

use crate::base::budget::{Budget, Ticker};
use crate::base::error::Result;
use crate::game::heaps::{Heaps, positions_up_to};
use crate::lang::{Arith, Expr};
use crate::solve::table::shortest_period;
use foldhash::HashMap;

/// A table of `side` values for each heap, with a layer for each mover or one for all.
pub(super) struct Sampled {
    pub heaps: usize,
    pub side: u64,
    pub layers: usize,
    pub values: Vec<u16>,
}

/// Something about a position that a case can test.
pub(super) struct Feature {
    pub expr: Expr,
    /// Its values are `low..=high`. If it is ordered, the ends stand for all that lies beyond them too.
    pub low: i64,
    pub high: i64,
    pub ordered: bool,
    pub can_be_negative: bool,
}

/// One position of each kind: its features, counted from their `low`, and its value.
pub(super) struct Samples {
    pub features: Vec<Feature>,
    pub rows: Vec<(Vec<u16>, u16)>,
    pub period: u64,
}

type Form = [i64; 3];
/// Each form, and the size past which its value no longer matters.
type Thresholds = Vec<(Form, i64)>;

struct Fit<'a> {
    table: &'a Sampled,
    /// With symmetry, only the positions in ascending order.
    cells: Vec<(Form, usize)>,
    ticker: Ticker<'a>,
}

fn dot(form: &Form, position: &Form) -> i64 {
    form.iter().zip(position).map(|(a, b)| a * b).sum()
}

impl Sampled {
    fn cell(&self, position: &[u64]) -> usize {
        position.iter().fold(0, |cell, heap| cell * self.side + heap) as usize
    }

    pub fn at(&self, cell: usize) -> &[u16] {
        &self.values[cell * self.layers..][..self.layers]
    }

    pub fn positions(&self) -> Vec<Heaps> {
        positions_up_to(&vec![self.side - 1; self.heaps]).collect()
    }

    fn is_symmetric(&self) -> bool {
        self.positions().into_iter().enumerate().all(|(cell, mut position)| {
            position.sort_unstable();
            self.at(cell) == self.at(self.cell(&position))
        })
    }

    /// The least pre-period and period of a one-heap table, if it shows the period three times over.
    pub fn periodicity(&self) -> Option<(u64, u64)> {
        let side = self.side as usize;
        let period = shortest_period(&self.values[side / 4 * self.layers..], self.layers, &mut Vec::new());
        let start =
            (period..side).rfind(|&cell| self.at(cell) != self.at(cell - period)).map_or(0, |cell| cell + 1 - period);
        (period <= side / 4).then_some((start as u64, period as u64))
    }

    /// The samples, if the table has a shape of this kind.
    pub fn samples(&self, budget: &Budget) -> Result<Option<Samples>> {
        let symmetric = self.heaps > 1 && self.is_symmetric();
        let padded = |position: &Heaps| std::array::from_fn(|heap| position.get(heap).map_or(0, |&size| size as i64));
        let positions = self.positions();
        let cells = positions.iter().enumerate().filter(|(_, position)| !symmetric || position.is_sorted());
        let mut fit = Fit {
            table: self,
            cells: cells.map(|(cell, position)| (padded(position), cell)).collect(),
            ticker: Ticker::new(budget),
        };
        let shape = match self.heaps {
            1 => self.periodicity().map(|(start, period)| (vec![([1, 0, 0], start as i64)], period as i64)),
            _ => fit.shape()?,
        };
        Ok(shape.map(|(thresholds, period)| fit.samples(&thresholds, period, symmetric)))
    }
}

impl Fit<'_> {
    fn kind(thresholds: &[(Form, i64)], period: i64, position: &Form) -> u128 {
        let residues = position.iter().fold(0, |kind, heap| kind * period as u128 + (heap % period) as u128);
        thresholds.iter().fold(residues, |kind, &(form, most)| {
            kind * (2 * most + 1) as u128 + (dot(&form, position).clamp(-most, most) + most) as u128
        })
    }

    fn determines(&mut self, thresholds: &[(Form, i64)], period: i64) -> Result<bool> {
        let mut seen = HashMap::default();
        for (position, cell) in &self.cells {
            self.ticker.tick(1)?;
            if self.table.at(*seen.entry(Self::kind(thresholds, period, position)).or_insert(*cell))
                != self.table.at(*cell)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn shape(&mut self) -> Result<Option<(Thresholds, i64)>> {
        let families: &[&[Form]] = match self.table.heaps {
            2 => &[
                &[[1, 0, 0], [0, 1, 0], [-1, 1, 0]],
                &[[-2, 1, 0], [-1, 2, 0]],
                &[[-3, 1, 0], [-1, 3, 0], [-3, 2, 0], [-2, 3, 0]],
            ],
            _ => &[
                &[[1, 0, 0], [0, 1, 0], [0, 0, 1], [-1, 1, 0], [-1, 0, 1], [0, -1, 1]],
                &[[-1, -1, 1], [-1, 1, -1], [1, -1, -1]],
            ],
        };
        let mut forms = Vec::new();
        for (extra, family) in (0..).zip(families) {
            forms.extend_from_slice(family);
            // More forms cut the table into narrower regions, which hold less evidence.
            let most = self.table.side as i64 / (4 + 3 * extra);
            let mut thresholds: Vec<(Form, i64)> = forms.iter().map(|&form| (form, most)).collect();
            for period in 1..=most {
                if self.determines(&thresholds, period)? {
                    self.shrink(&mut thresholds, period)?;
                    return Ok(Some((thresholds, period)));
                }
            }
        }
        Ok(None)
    }

    /// Lowers each threshold as far as it will go, by bisection.
    fn shrink(&mut self, thresholds: &mut [(Form, i64)], period: i64) -> Result<()> {
        for index in (0..thresholds.len()).rev() {
            let (mut low, mut high) = (0, thresholds[index].1);
            while low < high {
                thresholds[index].1 = (low + high) / 2;
                if self.determines(thresholds, period)? { high = (low + high) / 2 } else { low = (low + high) / 2 + 1 }
            }
            thresholds[index].1 = high;
        }
        Ok(())
    }

    fn samples(&self, thresholds: &[(Form, i64)], period: i64, symmetric: bool) -> Samples {
        let (heaps, layers) = (self.table.heaps, self.table.layers as i64);
        let mut features = Vec::new();
        for &(form, most) in thresholds.iter().filter(|(_, most)| *most > 0) {
            let can_be_negative = self.cells.iter().any(|(position, _)| dot(&form, position) < 0);
            let low = if can_be_negative { -most } else { 0 };
            features.push(Feature {
                expr: written(&form, heaps, symmetric),
                low,
                high: most,
                ordered: true,
                can_be_negative,
            });
        }
        // Below both their thresholds, the least heap and the gap tell the greatest, which can shorten a case.
        if let [(_, least), (_, 0), (_, gap), ..] = *thresholds
            && symmetric
            && heaps == 2
            && least.min(gap) > 0
        {
            let expr = written(&[0, 1, 0], heaps, symmetric);
            features.push(Feature { expr, low: 0, high: least.min(gap), ordered: true, can_be_negative: false });
        }
        let units: [Form; 3] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
        let mixed: &[Form] = [&[][..], &[[1, 1, 0], [-1, 1, 0]], &[[1, 1, 1]]][heaps - 1];
        let residue = |expr: Expr, modulus: i64| {
            let expr = expr.arith(Arith::Mod, Expr::Number(modulus.into()));
            Feature { expr, low: 0, high: modulus - 1, ordered: false, can_be_negative: false }
        };
        for modulus in (2..=period).filter(|modulus| period % modulus == 0) {
            for form in units[..heaps].iter().chain(mixed) {
                features.push(residue(written(form, heaps, symmetric), modulus));
                if modulus == layers {
                    features
                        .push(residue(written(form, heaps, symmetric).arith(Arith::Add, Expr::Slot(heaps)), modulus));
                }
            }
        }
        if layers > 1 {
            features.push(Feature {
                expr: Expr::Slot(heaps),
                low: 1,
                high: layers,
                ordered: false,
                can_be_negative: false,
            });
        }
        let (mut rows, mut seen) = (Vec::new(), foldhash::HashSet::default());
        for (position, cell) in
            self.cells.iter().filter(|(position, _)| seen.insert(Self::kind(thresholds, period, position)))
        {
            for (&value, mover) in self.table.at(*cell).iter().zip(1..) {
                let slots: Vec<i128> = position[..heaps].iter().map(|&heap| heap.into()).chain([mover]).collect();
                let read = |feature: &Feature| {
                    let reading = feature.expr.value(&slots).expect("features cannot fail") as i64;
                    (reading.clamp(feature.low, feature.high) - feature.low) as u16
                };
                rows.push((features.iter().map(read).collect(), value));
            }
        }
        Samples { features, rows, period: period as u64 }
    }
}

/// A form as an expression. With symmetry it is a form of the heaps in ascending order.
fn written(form: &Form, heaps: usize, symmetric: bool) -> Expr {
    let fold = |op| (1..heaps).fold(Expr::Slot(0), |all, heap| all.arith(op, Expr::Slot(heap)));
    if form[..heaps].iter().all(|&coefficient| coefficient == 1) {
        return fold(Arith::Add);
    }
    if symmetric && heaps == 2 && *form == [-1, 1, 0] {
        return Expr::Abs(Box::new(fold(Arith::Sub)));
    }
    let term = |heap: usize| {
        let size = match heap {
            _ if !symmetric => Expr::Slot(heap),
            0 => fold(Arith::Min),
            _ if heap + 1 == heaps => fold(Arith::Max),
            _ => fold(Arith::Add).arith(Arith::Sub, fold(Arith::Min)).arith(Arith::Sub, fold(Arith::Max)),
        };
        if form[heap].abs() == 1 { size } else { Expr::Number(form[heap].abs().into()).arith(Arith::Mul, size) }
    };
    let added = (0..heaps).filter(|&heap| form[heap] > 0).map(term).reduce(|a, b| a.arith(Arith::Add, b));
    (0..heaps)
        .filter(|&heap| form[heap] < 0)
        .fold(added.unwrap_or(Expr::Number(0)), |sum, heap| sum.arith(Arith::Sub, term(heap)))
}
