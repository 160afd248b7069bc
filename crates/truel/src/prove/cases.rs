//! Learns a short list of cases that gives every sample its value.
//!
//! Each step takes the conjunction that settles most of the remaining samples for its length. That is
//! greedy, so it is tried with several tastes for length and the shortest result is kept.

use super::shape::{Feature, Samples};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::lang::{Arith, Expr, Relation};

const BEAM: usize = 6;
const LONGEST_CONJUNCTION: usize = 4;
/// Past this many samples, only one taste is tried.
const FEW_SAMPLES: usize = 3000;

/// The values of one feature that pass.
#[derive(Clone)]
struct Test {
    feature: usize,
    passes: Vec<bool>,
}

#[derive(Clone)]
struct Case {
    tests: Vec<Test>,
    value: u16,
}

impl Case {
    fn covers(&self, readings: &[u16]) -> bool {
        self.tests.iter().all(|test| test.passes[usize::from(readings[test.feature])])
    }
}

/// A formula that gives every sample its value.
pub(super) fn learn(samples: &Samples, budget: &Budget) -> Result<Expr> {
    let tastes: &[f64] = if samples.rows.len() > FEW_SAMPLES { &[1.0] } else { &[1.0, 0.3, 2.0, 4.0, 8.0] };
    let mut formulas = Vec::new();
    for &taste in tastes {
        let learner = Learner { samples, taste };
        let (mut remaining, mut cases): (Vec<usize>, Vec<Case>) = ((0..samples.rows.len()).collect(), Vec::new());
        while !remaining.is_empty() {
            budget.check()?;
            let case = learner.best_case(&remaining);
            remaining.retain(|&row| !case.covers(&samples.rows[row].0));
            cases.push(case);
        }
        learner.prune(&mut cases, budget)?;
        formulas.push(learner.written(cases));
    }
    Ok(formulas.into_iter().min_by_key(Expr::size).expect("a taste"))
}

struct Learner<'a> {
    samples: &'a Samples,
    /// How strongly a short case is preferred to one that covers more.
    taste: f64,
}

impl Learner<'_> {
    fn best_case(&self, remaining: &[usize]) -> Case {
        let Samples { features, rows, .. } = self.samples;
        let mut values: Vec<u16> = remaining.iter().map(|&row| rows[row].1).collect();
        values.sort_unstable();
        values.dedup();
        if let [value] = values[..] {
            return Case { tests: Vec::new(), value };
        }
        // Testing every feature singles out one sample, so there is always a case.
        let (readings, value) = &rows[remaining[0]];
        let exactly = |feature: usize| Test {
            feature,
            passes: (0..width(&features[feature])).map(|at| at == usize::from(readings[feature])).collect(),
        };
        let mut best = (0.0, Case { tests: (0..features.len()).map(exactly).collect(), value: *value });
        for value in values {
            let mut beam = vec![(Case { tests: Vec::new(), value }, remaining.to_vec())];
            for _ in 0..LONGEST_CONJUNCTION {
                let mut impure = Vec::new();
                for (index, (case, covered)) in beam.iter().enumerate() {
                    self.for_each_test(covered, value, |test, right, wrong| {
                        if wrong > 0 {
                            return impure.push((f64::from(right).powi(2) / f64::from(right + wrong), index, test));
                        }
                        let cost: f64 = case.tests.iter().chain([&test]).map(|test| self.cost(test)).sum();
                        let merit = f64::from(right) / cost.powf(self.taste);
                        if merit > best.0 {
                            best = (merit, Case { tests: case.tests.iter().cloned().chain([test]).collect(), value });
                        }
                    });
                }
                impure.sort_by(|a, b| b.0.total_cmp(&a.0));
                impure.dedup_by(|a, b| a.0 == b.0 && a.2.feature == b.2.feature);
                let narrowed = impure.into_iter().take(BEAM).map(|(_, index, test)| {
                    let (mut case, mut covered) = beam[index].clone();
                    covered.retain(|&row| test.passes[usize::from(rows[row].0[test.feature])]);
                    case.tests.push(test);
                    (case, covered)
                });
                beam = narrowed.collect();
            }
        }
        best.1
    }

    /// Offers each useful test with how many covered samples pass it that have, and lack, the value.
    fn for_each_test(&self, covered: &[usize], value: u16, mut offer: impl FnMut(Test, u32, u32)) {
        for (index, feature) in self.samples.features.iter().enumerate() {
            let mut tally = vec![[0u32; 2]; width(feature)];
            for (readings, actual) in covered.iter().map(|&row| &self.samples.rows[row]) {
                tally[usize::from(readings[index])][usize::from(*actual != value)] += 1;
            }
            let mut consider = |passes: &dyn Fn(usize) -> bool| {
                let passing = tally.iter().enumerate().filter(|(at, _)| passes(*at));
                let (right, wrong) = passing.fold((0, 0), |sum, (_, count)| (sum.0 + count[0], sum.1 + count[1]));
                if right > 0 && ((right + wrong) as usize) < covered.len() {
                    offer(Test { feature: index, passes: (0..tally.len()).map(passes).collect() }, right, wrong);
                }
            };
            consider(&|at| tally[at][0] > 0 && tally[at][1] == 0);
            consider(&|at| tally[at][0] > 0);
            // A wide feature is tried only where the value starts or stops occurring.
            let is_edge = |at: usize| {
                at == 0
                    || at + 1 == tally.len()
                    || [at - 1, at + 1].iter().any(|&near| (tally[near][0] > 0) != (tally[at][0] > 0))
            };
            for pivot in (0..tally.len()).filter(|&at| tally[at][0] > 0 && (tally.len() <= 32 || is_edge(at))).take(64)
            {
                consider(&|at| at == pivot);
                if feature.ordered {
                    consider(&|at| at <= pivot);
                    consider(&|at| at >= pivot);
                }
            }
        }
    }

    fn cost(&self, test: &Test) -> f64 {
        1.0 + self.condition(test).size() as f64 / 8.0
    }

    /// Drops every test and case that the list can do without.
    fn prune(&self, cases: &mut Vec<Case>, budget: &Budget) -> Result<()> {
        let is_right = |cases: &[Case]| {
            self.samples.rows.iter().all(|(readings, value)| {
                cases.iter().find(|case| case.covers(readings)).is_some_and(|case| case.value == *value)
            })
        };
        for index in (0..cases.len()).rev() {
            budget.check()?;
            let mut case = cases.remove(index);
            if is_right(cases) {
                continue;
            }
            cases.insert(index, case.clone());
            for test in (0..case.tests.len()).rev() {
                cases[index].tests.remove(test);
                if is_right(cases) { case = cases[index].clone() } else { cases[index] = case.clone() }
            }
        }
        Ok(())
    }

    fn condition(&self, test: &Test) -> Expr {
        let feature = &self.samples.features[test.feature];
        let number = |at: usize| Expr::Number((feature.low + at as i64).into());
        let compared = |relation, at: usize| tidied(&feature.expr, relation, feature.low + at as i64);
        let (passing, failing): (Vec<usize>, Vec<usize>) = (0..test.passes.len()).partition(|&at| test.passes[at]);
        let (mut inner, mut parts) = (&passing[..], Vec::new());
        if let [only] = failing[..]
            && passing.len() > 1
            && (!feature.ordered || only + 1 < test.passes.len() && (only > 0 || !feature.can_be_negative))
        {
            return compared(Relation::Unequal, only);
        }
        if feature.ordered {
            let (below, above) = (failing.first().copied().unwrap_or(0), failing.last().map_or(0, |last| last + 1));
            if below > 1 || below == 1 && feature.can_be_negative {
                parts.push(compared(Relation::AtMost, below - 1));
                inner = &inner[below..];
            }
            if above < test.passes.len() {
                parts.push(compared(Relation::AtLeast, above));
                inner = &inner[..inner.len() - (test.passes.len() - above)];
            }
        }
        match *inner {
            [] => {}
            [only] => parts.push(compared(Relation::Equal, only)),
            [first, _, _, _, .., last] if last - first + 1 == inner.len() => {
                parts.push(Expr::All(vec![compared(Relation::AtLeast, first), compared(Relation::AtMost, last)]));
            }
            _ => parts.push(Expr::In(Box::new(feature.expr.clone()), inner.iter().map(|&at| number(at)).collect())),
        }
        Expr::any(parts)
    }

    /// Neighbouring cases with one value are joined by `or`.
    fn written(&self, mut cases: Vec<Case>) -> Expr {
        let otherwise = cases.pop().expect("a last case").value;
        let conjunction = |case: &Case| Expr::all(case.tests.iter().map(|test| self.condition(test)).collect());
        let joined = cases.chunk_by(|a, b| a.value == b.value);
        let cases: Vec<_> = joined
            .map(|run| (Expr::any(run.iter().map(conjunction).collect()), Expr::Number(run[0].value.into())))
            .collect();
        if cases.is_empty() {
            Expr::Number(otherwise.into())
        } else {
            Expr::Cases(cases, Box::new(Expr::Number(otherwise.into())))
        }
    }
}

fn width(feature: &Feature) -> usize {
    (feature.high - feature.low + 1) as usize
}

/// A comparison as people write it: `x == y` rather than `abs(x - y) == 0`.
fn tidied(feature: &Expr, relation: Relation, number: i64) -> Expr {
    let sides = |expr: &Expr| if let Expr::Arith(Arith::Sub, pair) = expr { Some(pair.clone()) } else { None };
    let direct = match (feature, relation, number) {
        (Expr::Abs(gap), Relation::Equal | Relation::Unequal, 0) => sides(gap).map(|pair| (relation, pair)),
        (Expr::Abs(gap), Relation::AtLeast, 1) => sides(gap).map(|pair| (Relation::Unequal, pair)),
        (_, _, 0) => sides(feature).map(|pair| (relation, pair)),
        _ => None,
    };
    direct.map_or_else(
        || feature.clone().compare(relation, Expr::Number(number.into())),
        |(relation, pair)| Expr::Compare(relation, pair),
    )
}
