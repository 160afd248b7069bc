//! What tables show: small counterexamples, and a statement where nothing can be proved.

use super::faults::fault_at;
use super::guess::{OUTSIDE, Sheet, Sheets, Tabulator};
use super::statement::{Effort, Sample, Vocabulary, Wording, fit};
use truel_check::theorem::{Cases, Claim, Counterexample, Scope, Statement};
use truel_core::base::budget::{Budget, Ticker};
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::base::setting::Setting;
use truel_core::lang::{Arith, Expr, Relation, Trend};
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
    ///
    /// A row is taken in stretches on which the claim is linear, so that a cell costs only a comparison.
    pub fn counterexample(&self, claim: &Claim, greatest: Option<usize>) -> Result<Option<Counterexample>> {
        let scope = self.observer.scope;
        let shape = self.shape();
        let last = shape.axes - 1;
        let sum = |point: &[i128]| point[..scope.heaps()].iter().sum::<i128>();
        let mut greatest = greatest.map_or(i128::MAX, |sum| sum as i128);
        let mut least: Option<(i128, Vec<i128>, Player, usize)> = None;
        let mut ticker = Ticker::new(self.observer.budget);
        for mover in self.movers(claim.formula.names_mover()) {
            let condition = without_quotients(&scope.resolved(scope.condition(), mover));
            let formula = without_quotients(&scope.resolved(&claim.formula, mover));
            let value_at = self.reader(mover);
            for row in (0..shape.cells.len()).step_by(shape.side) {
                let mut point = shape.point(row);
                while point[last] < shape.side as i128 && sum(&point) <= greatest {
                    let first = row + point[last] as usize;
                    if value_at(first).is_none() {
                        point[last] += 1;
                        continue;
                    }
                    let mut trend = Trend::new(&point, last, 1, (row + shape.side - first) as u64);
                    let (holds, _) = evaluated(&mut trend, &condition, &point, Setting::Where)?;
                    let claimed =
                        (holds != 0).then(|| evaluated(&mut trend, &formula, &point, Setting::Claim)).transpose()?;
                    let length = trend.steps as usize;
                    ticker.tick(TICKS_FOR_A_TREND + length / CELLS_FOR_A_TICK)?;
                    let wrong = claimed.and_then(|(start, slope)| {
                        let is_wrong =
                            |step: usize, actual| claim.expected(actual) as i128 != start + slope * step as i128;
                        (0..length).find_map(|step| {
                            value_at(first + step).filter(|&actual| is_wrong(step, actual)).map(|actual| (step, actual))
                        })
                    });
                    let Some((step, actual)) = wrong else {
                        point[last] += length as i128;
                        continue;
                    };
                    // The rest of the row comes later in every order.
                    point[last] += step as i128;
                    if sum(&point) <= greatest {
                        greatest = sum(&point);
                        least = least.into_iter().chain([(greatest, point, mover, actual)]).min();
                    }
                    break;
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

/// The same expression with each comparison against a quotient by a constant multiplied out. That changes seldom along a
/// row, where the quotient changes at nearly every step.
fn without_quotients(expr: &Expr) -> Expr {
    expr.replaced(&|part| {
        let Expr::Compare(relation, pair) = part else { return None };
        let (other, (dividend, divisor), relation) = match (quotient(&pair[0]), quotient(&pair[1])) {
            (None, Some(quotient)) => (&pair[0], quotient, *relation),
            (Some(quotient), None) => (&pair[1], quotient, relation.mirrored()),
            _ => return None,
        };
        // With q the quotient d / c: other <= q exactly if c other <= d, and other >= q exactly if d < c other + c.
        let scaled = Expr::Number(divisor).arith(Arith::Mul, other.clone());
        let at_most = scaled.clone().compare(Relation::AtMost, dividend.clone());
        let at_least = dividend.compare(Relation::Less, scaled.arith(Arith::Add, Expr::Number(divisor)));
        Some(match relation {
            Relation::AtMost => at_most,
            Relation::AtLeast => at_least,
            Relation::Greater => at_most.negated(),
            Relation::Less => at_least.negated(),
            Relation::Equal => Expr::All(vec![at_most, at_least]),
            Relation::Unequal => Expr::All(vec![at_most, at_least]).negated(),
        })
    })
}

/// The dividend and the positive divisor of a whole quotient by a constant.
fn quotient(expr: &Expr) -> Option<(Expr, i128)> {
    let is_whole = |expr: &Expr| {
        !expr.parts().any(|part| matches!(part, Expr::Arith(Arith::Ratio, _) | Expr::Root { .. } | Expr::Phi))
    };
    let pair = match expr {
        Expr::Arith(Arith::Div, pair) => pair,
        Expr::Floor(inner) if let Expr::Arith(Arith::Ratio, pair) = &**inner => pair,
        _ => return None,
    };
    let divisor = pair[1].constant().filter(|divisor| (1..1 << 32).contains(divisor) && is_whole(&pair[0]))?;
    Some((pair[0].clone(), divisor))
}
