//! Reads the irrational slopes of thin sets from their distant members. Floating point only suggests a slope here; the
//! line that uses it is proved exactly.

use crate::automata;
use truel_check::automata::{Automaton, Compiler, Logic};
use truel_core::base::error::Result;
use truel_core::lang::{Arith, Expr, Relation};

/// The denominator of a slope, and its multiple of the root, are at most this.
const LARGEST_PART: i128 = 24;
/// Members with both heaps this large show a slope to about twelve digits.
const DISTANT: i128 = 1_000_000_000_000;
const TOLERANCE: f64 = 1e-7;
/// A greater ratio of a heap to the difference means a line along the diagonal.
const STEEPEST: f64 = 1e3;
const MOST_SLOPES: usize = 4;
/// How many distant members of each value are drawn, and by walks of how many steps.
const DRAWS: usize = 60;
const WALK_STEPS: usize = 40;

/// The number (whole + roots √radicand) / denominator.
#[derive(Clone, Copy, PartialEq)]
pub struct Slope {
    whole: i128,
    roots: i128,
    radicand: u64,
    denominator: i128,
}

impl Slope {
    /// The simplest slope that is very near a ratio.
    fn near(ratio: f64, radicand: u64) -> Option<Self> {
        for denominator in 1..=LARGEST_PART {
            for roots in (1..=LARGEST_PART).flat_map(|size| [size, -size]) {
                let whole = ratio * denominator as f64 - roots as f64 * (radicand as f64).sqrt();
                if (whole - whole.round()).abs() < TOLERANCE {
                    return Some(Self { whole: whole.round() as i128, roots, radicand, denominator });
                }
            }
        }
        None
    }

    /// The floor of a number times the slope over `divisor`. Without `may_name_phi`, the golden ratio is spelt out.
    pub fn floor(self, number: Expr, divisor: i128, may_name_phi: bool) -> Expr {
        let is_multiple_of_phi = self.radicand == 5 && self.denominator % 2 == 0 && self.whole == self.roots;
        let (factor, denominator) = if is_multiple_of_phi && may_name_phi {
            (Expr::linear(&[(self.roots, Expr::Phi)], 0), self.denominator / 2)
        } else {
            let root = Expr::Root { factor: 1, radicand: self.radicand };
            (Expr::linear(&[(self.roots, root)], self.whole), self.denominator)
        };
        let product = number.arith(Arith::Mul, factor);
        Expr::Floor(Box::new(match denominator * divisor {
            1 => product,
            whole_denominator => product.arith(Arith::Ratio, Expr::Number(whole_denominator)),
        }))
    }
}

/// For a function of two heaps, the ratios of the smaller to their difference along the lines on which some value lies.
pub fn slopes_of(function: &Automaton, logic: &Logic) -> Result<Vec<Slope>> {
    let Some(radicand) = logic.numeration.slope().map(|slope| slope.radicand) else { return Ok(Vec::new()) };
    let is_distant = |heap| Expr::Slot(heap).compare(Relation::AtLeast, Expr::Number(DISTANT));
    let distant = Compiler::new(logic, 2).set(&Expr::All(vec![is_distant(0), is_distant(1)]), true)?;
    let mut random = fastrand::Rng::with_seed(0);
    let mut slopes = Vec::new();
    for value in function.values() {
        let members = logic.within(&logic.such_that(function, |own| own == value)?, &distant)?;
        let walks = automata::Walks { count: DRAWS, steps: WALK_STEPS };
        for (point, _) in automata::samples(logic, &members, 2, walks, &mut random)? {
            let [x, y] = [0, 1].map(|heap| point[heap].to_f64().value());
            let ratio = x.min(y) / (x - y).abs();
            let slope = if ratio < STEEPEST { Slope::near(ratio, radicand) } else { None };
            slopes.extend(slope.filter(|slope| slopes.len() < MOST_SLOPES && !slopes.contains(slope)));
        }
    }
    Ok(slopes)
}
