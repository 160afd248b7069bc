//! What tables show: small counterexamples, and a statement where nothing can be proved.

use super::faults::fault_at;
use super::guess::{OUTSIDE, Sheet, Sheets, Tabulator};
use super::quotients::without_quotients;
use super::statement::{Effort, Sample, Vocabulary, Wording, fit};
use truel_check::theorem::{Cases, Claim, Counterexample, Scope, Statement};
use truel_core::base::budget::{Budget, Ticker};
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::base::setting::Setting;
use truel_core::lang::{Expr, Trend};
use truel_core::play::Reading;

/// The work of following a claim along a row: evaluating it once, and then comparing cells.
const TICKS_FOR_A_TREND: usize = 4;
const CELLS_FOR_A_TICK: usize = 8;
/// The cells of a first look, and of a thorough one.
const FIRST_CELLS: usize = 6000;
const THOROUGH_CELLS: usize = 300_000;
/// The sides of those two looks for a family, by its number of letters. Each member may need a search.
const FAMILY_SIDES: [[usize; 2]; 4] = [[15, 25], [6, 10], [4, 6], [2, 3]];

/// Solves the members of a family, which the prover itself cannot.
pub trait MemberValues {
    /// For each mover, the value of each member whose letters are below `side`, in lexicographic order.
    fn values(&self, side: usize, budget: &Budget) -> Result<Vec<Vec<Option<usize>>>>;
}

/// Makes tables of a scope's quantity.
#[derive(Clone, Copy)]
pub struct Observer<'a> {
    pub scope: &'a Scope,
    /// Present exactly for a family.
    pub members: Option<&'a dyn MemberValues>,
    pub budget: &'a Budget,
}

/// The values on a cube.
pub struct Table<'a> {
    observer: Observer<'a>,
    /// For each goal of the reading. A family's has the reading itself.
    goals: Vec<Sheets>,
}

impl<'a> Observer<'a> {
    /// The sides of the tables that are worth filling, in ascending order.
    pub fn sides(self) -> Result<Vec<usize>> {
        if self.members.is_some() {
            return Ok(FAMILY_SIDES[self.scope.variables().len().min(FAMILY_SIDES.len()) - 1].into());
        }
        Ok(Tabulator::new(self.scope, &self.scope.subject()?.reading.goals()[0], self.budget)?.sides())
    }

    /// The sides of a first look, and of a thorough one.
    pub fn looks(self) -> Result<[usize; 2]> {
        let sides = self.sides()?;
        if self.members.is_some() {
            return Ok([sides[0], sides[1]]);
        }
        let axes = self.scope.variables().len() as u32;
        let largest_within =
            |cells| sides.iter().copied().rfind(|side| side.saturating_pow(axes) <= cells).unwrap_or(sides[0]);
        Ok([FIRST_CELLS, THOROUGH_CELLS].map(largest_within))
    }

    pub fn table(self, side: usize) -> Result<Table<'a>> {
        if let Some(members) = self.members {
            let layer = |values: Vec<Option<usize>>| {
                values.into_iter().map(|value| value.map_or(OUTSIDE, |value| value as u16)).collect()
            };
            let layers = members.values(side, self.budget)?.into_iter().map(layer).collect();
            return Ok(Table {
                observer: self,
                goals: vec![Sheets { axes: self.scope.variables().len(), side, layers }],
            });
        }
        let sheets = |goal| Tabulator::new(self.scope, goal, self.budget)?.fill(side);
        Ok(Table {
            observer: self,
            goals: self.scope.subject()?.reading.goals().iter().map(sheets).collect::<Result<_>>()?,
        })
    }

    /// Cases that are fitted to one table and hold in a larger one, and the greatest heap of that.
    pub fn observed_statement(self) -> Result<Option<(Statement, u64)>> {
        let scope = self.scope;
        let [small, large] = self.looks()?;
        let side = if small < large { small } else { large / 2 };
        let mut cells = self.table(side)?.samples()?;
        let rules = scope.subject().map_or(scope.rules(), |subject| &subject.rules);
        let mut vocabulary =
            Vocabulary::for_table(scope.heaps(), scope.variables().len(), rules, scope.turns().players, side);
        vocabulary.sorted = scope.family().is_none() && Sample::are_symmetric(&cells, scope.heaps());
        vocabulary.movers = cells.iter().any(|cell| cell.mover() != cells[0].mover()).then_some(scope.turns().players);
        cells.retain(|cell| !vocabulary.sorted || cell.point()[..scope.heaps()].is_sorted());
        let is_allowed = |expr: &Expr| scope.can_write(expr);
        let wording =
            Wording { vocabulary, is_allowed: &is_allowed, value: scope.value(), value_count: scope.value_count() };
        let Some(cases): Option<Cases> = fit(cells, wording, Effort::Full, self.budget)? else { return Ok(None) };
        let flaw = self.table(large)?.counterexample(&Claim::about(scope, cases.formula(scope.heaps())), None)?;
        Ok(flaw.is_none().then_some((Statement::Cases(cases), large as u64 - 1)))
    }
}

/// The value of an expression, or its fault as an error in a setting.
fn evaluated(trend: &mut Trend, expr: &Expr, point: &[i128], setting: Setting) -> Result<(i128, i128)> {
    trend.of(expr).map(|line| (line.value, line.slope)).map_err(|fault| fault_at(point, fault, setting))
}

impl Table<'_> {
    fn shape(&self) -> Sheet<'_> {
        self.goals[0].of(0).next().expect("a table has a sheet")
    }

    /// The movers that need a look each.
    fn movers(&self, names_mover: bool) -> impl Iterator<Item = Player> + use<> {
        let scope = self.observer.scope;
        let is_turned = self.observer.members.is_none()
            && scope
                .subject()
                .is_ok_and(|subject| matches!(&subject.reading, Reading::Forced { alone, .. } if alone.len() == 1));
        let is_same_for_all =
            (self.goals[0].layers.len() == 1 || is_turned) && !names_mover && !scope.condition().names_mover();
        Player::representatives(scope.turns().players, !is_same_for_all)
    }

    /// Reads the quantity at a cell with this player to move, or `None` where there is no position.
    fn reader(&self, mover: Player) -> impl Fn(usize) -> Option<usize> {
        let layer =
            |(goal, mover): (usize, Player)| &self.goals[goal].layers[mover.index() % self.goals[goal].layers.len()];
        // A family's table holds the quantity itself. Any other holds the values that it is read from.
        let reading = match (self.observer.members, self.observer.scope.subject()) {
            (None, Ok(subject)) => Some(&subject.reading),
            _ => None,
        };
        let layers: Vec<&Vec<u16>> =
            reading.map_or(vec![(0, mover)], |reading| reading.sources(mover)).into_iter().map(layer).collect();
        move |cell| match reading {
            _ if layers[0][cell] == OUTSIDE => None,
            Some(reading @ Reading::Forced { .. }) => Some(reading.of(layers.iter().map(|layer| layer[cell].into()))),
            _ => Some(layers[0][cell].into()),
        }
    }

    /// The positions that the scope is about, with their values. A fault of its condition is refused.
    pub fn samples(&self) -> Result<Vec<Sample>> {
        let scope = self.observer.scope;
        let shape = self.shape();
        let mut samples = Vec::new();
        for mover in self.movers(false) {
            let condition = scope.resolved(scope.condition(), mover);
            let value_at = self.reader(mover);
            for (point, value) in (0..shape.cells.len()).filter_map(|cell| Some((shape.point(cell), value_at(cell)?))) {
                let (holds, _) =
                    evaluated(&mut Trend::new(&point, usize::MAX, 0, 1), &condition, &point, Setting::Where)?;
                samples.extend((holds != 0).then(|| Sample::new(point, mover, value)));
            }
        }
        Ok(samples)
    }

    /// The least counterexample within the table, unless its sum is more than `greatest`.
    pub fn counterexample(&self, claim: &Claim, greatest: Option<usize>) -> Result<Option<Counterexample>> {
        let scope = self.observer.scope;
        let shape = self.shape();
        let mut greatest = greatest.map_or(i128::MAX, |sum| sum as i128);
        let mut least: Option<(i128, Vec<i128>, Player, usize)> = None;
        let mut ticker = Ticker::new(self.observer.budget);
        for mover in self.movers(claim.formula.names_mover()) {
            let trial = RowTrial {
                claim,
                condition: without_quotients(&scope.resolved(scope.condition(), mover)),
                formula: without_quotients(&scope.resolved(&claim.formula, mover)),
                heaps: scope.heaps(),
                shape: &shape,
                value_at: self.reader(mover),
            };
            for row in (0..shape.cells.len()).step_by(shape.side) {
                if let Some((point, actual)) = trial.first_wrong(row, greatest, &mut ticker)? {
                    greatest = trial.sum(&point);
                    least = least.into_iter().chain([(greatest, point, mover, actual)]).min();
                }
            }
        }
        Ok(least.map(|(sum, point, mover, actual)| Counterexample {
            position: point.iter().map(|number| number.unsigned_abs().into()).collect(),
            // A greater parameter than the table has could fail at a smaller sum.
            is_least: sum < shape.side as i128 && (scope.heaps() == shape.axes || sum == 0),
            mover,
            actual,
        }))
    }
}

/// A claim for one mover, as it is tried on the rows of a table.
struct RowTrial<'a, V> {
    claim: &'a Claim,
    condition: Expr,
    formula: Expr,
    heaps: usize,
    shape: &'a Sheet<'a>,
    value_at: V,
}

impl<V: Fn(usize) -> Option<usize>> RowTrial<'_, V> {
    fn sum(&self, point: &[i128]) -> i128 {
        point[..self.heaps].iter().sum()
    }

    /// The first point of a row at which the claim is wrong, with the true value, unless its sum is more than `greatest`.
    /// The rest of the row comes later in every order.
    ///
    /// The row is taken in stretches on which the claim is linear, so that a cell costs only a comparison.
    fn first_wrong(&self, row: usize, greatest: i128, ticker: &mut Ticker) -> Result<Option<(Vec<i128>, usize)>> {
        let side = self.shape.side;
        let last = self.shape.axes - 1;
        let mut point = self.shape.point(row);
        while point[last] < side as i128 && self.sum(&point) <= greatest {
            let first = row + point[last] as usize;
            if (self.value_at)(first).is_none() {
                point[last] += 1;
                continue;
            }
            let mut trend = Trend::new(&point, last, 1, (row + side - first) as u64);
            let (holds, _) = evaluated(&mut trend, &self.condition, &point, Setting::Where)?;
            let claimed =
                (holds != 0).then(|| evaluated(&mut trend, &self.formula, &point, Setting::Claim)).transpose()?;
            let length = trend.steps as usize;
            ticker.tick(TICKS_FOR_A_TREND + length / CELLS_FOR_A_TICK)?;
            if let Some((step, actual)) = claimed.and_then(|line| self.first_wrong_step(first, length, line)) {
                point[last] += step as i128;
                return Ok((self.sum(&point) <= greatest).then_some((point, actual)));
            }
            point[last] += length as i128;
        }
        Ok(None)
    }

    /// The first step of a stretch at which the table leaves the claimed line, with the true value.
    fn first_wrong_step(&self, first: usize, length: usize, (start, slope): (i128, i128)) -> Option<(usize, usize)> {
        (0..length).find_map(|step| {
            let actual = (self.value_at)(first + step)?;
            let is_wrong = self.claim.expected(actual) as i128 != start + slope * step as i128;
            is_wrong.then_some((step, actual))
        })
    }
}
