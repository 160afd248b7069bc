//! The values that a line may give: a constant, a fixed winner, or a simple function of one term.

use super::cover::Answers;
use super::examples::{Examples, MANY};
use super::features::{COMPARISON, Cost, Feature, residue};
use super::sample::{Samples, on_slots};
use super::unbounded_terms::unbounded_terms;
use super::vocabulary::Vocabulary;
use foldhash::HashMap;
use truel_core::base::error::Result;
use truel_core::lang::{Arith, Expr, Symbol};

/// As a value, a term costs at most this, however dear it is to test.
const DEAREST_TERM: Cost = COMPARISON + 2;
/// A term that is not divided or reduced reads more easily by this much.
const SAVED_BY_A_PLAIN_TERM: Cost = 2;
/// How many functions are tried at each seed, beside the constant.
const TRIED_FUNCTIONS: usize = 3;
/// A residue is raised by at most this to give a value.
const GREATEST_RAISE: i128 = 2;
/// A term is shifted by at most this to give a value.
const GREATEST_SHIFT: i128 = 12;

/// How a value is made from a term t.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Function {
    /// (t + shift) / divisor
    Quotient { shift: i128, divisor: i128 },
    /// (t + shift) % modulus + raise, or with `is_negated` (shift - t) % modulus + raise
    Residue { is_negated: bool, shift: i128, modulus: i128, raise: i128 },
}

impl Function {
    fn at(self, term: i128) -> i128 {
        match self {
            Self::Quotient { shift, divisor } => (term + shift).div_euclid(divisor),
            Self::Residue { is_negated, shift, modulus, raise } => {
                let number = if is_negated { shift - term } else { term + shift };
                // Machine words divide far faster.
                let residue = i64::try_from(number)
                    .map_or_else(|_| number.rem_euclid(modulus), |small| small.rem_euclid(modulus as i64).into());
                residue + raise
            }
        }
    }

    fn of(self, term: &Expr) -> Expr {
        let shifted = |number: Expr, shift| Expr::linear(&[(1, number)], shift);
        match self {
            Self::Quotient { shift, divisor: 1 } => shifted(term.clone(), shift),
            Self::Quotient { shift, divisor } => shifted(term.clone(), shift).arith(Arith::Div, Expr::Number(divisor)),
            Self::Residue { is_negated: false, shift, modulus, raise } => {
                shifted(residue(&shifted(term.clone(), shift), modulus), raise)
            }
            Self::Residue { is_negated: true, shift, modulus, raise } => {
                let minuend = Expr::Number(if shift == 0 { modulus } else { shift });
                shifted(residue(&minuend.arith(Arith::Sub, term.clone()), modulus), raise)
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Value {
    Constant(usize),
    Of { term: usize, function: Function },
}

struct Term {
    expr: Expr,
    on_slots: Expr,
    cost: Cost,
    /// Whether only its residues mean something.
    is_sum: bool,
    /// At each sample so far.
    readings: Vec<Option<i128>>,
}

/// The values that have been tried, by number.
pub struct Results {
    terms: Vec<Term>,
    moduli: Vec<i128>,
    divisors: Vec<i128>,
    /// The bound on the values, if there is one.
    value_count: Option<usize>,
    tried: Vec<(Value, Samples)>,
    numbers: HashMap<Value, usize>,
    /// Whether a line may give more than a constant.
    pub allows_functions: bool,
}

impl Results {
    pub fn new(vocabulary: &Vocabulary, value_count: Option<usize>, is_allowed: &dyn Fn(&Expr) -> bool) -> Self {
        let term = |expr: Expr, cost, is_sum| Term {
            on_slots: on_slots(&expr, vocabulary),
            expr,
            cost,
            is_sum,
            readings: Vec::new(),
        };
        let of_feature =
            |is_sum| move |feature: Feature| term(feature.number(), feature.cost.min(DEAREST_TERM), is_sum);
        let mut terms: Vec<Term> = vocabulary.terms().into_iter().map(of_feature(false)).collect();
        terms.extend(vocabulary.sums().into_iter().map(of_feature(value_count.is_some())));
        terms.extend(vocabulary.turning_sums().into_iter().map(of_feature(true)));
        if vocabulary.movers.is_some() {
            // (w - mover) % n says that player w wins, which is as plain as a constant.
            terms.push(term(Expr::Symbol(Symbol::Mover), 1, true));
        }
        if value_count.is_none() {
            terms.extend(unbounded_terms(vocabulary).into_iter().map(|(expr, cost)| term(expr, cost, false)));
        }
        terms.retain(|term| is_allowed(&term.expr));
        let mut moduli = vocabulary.moduli.clone();
        moduli.extend(value_count.into_iter().chain(vocabulary.movers).map(|count| count as i128));
        moduli.retain(|&modulus| value_count.is_none_or(|count| modulus <= count as i128));
        moduli.sort_unstable();
        moduli.dedup();
        let mut divisors = vec![1];
        if value_count.is_none() {
            divisors.extend(&vocabulary.moduli);
        }
        Self {
            terms,
            moduli,
            divisors,
            value_count,
            tried: Vec::new(),
            numbers: HashMap::default(),
            allows_functions: false,
        }
    }

    pub fn constant(&mut self, value: usize) -> usize {
        self.number(Value::Constant(value))
    }

    fn number(&mut self, value: Value) -> usize {
        *self.numbers.entry(value).or_insert_with(|| {
            self.tried.push((value, Samples::new()));
            self.tried.len() - 1
        })
    }

    pub fn expr(&self, answer: usize) -> Expr {
        match self.tried[answer].0 {
            Value::Constant(value) => Expr::Number(value as i128),
            Value::Of { term, function } => function.of(&self.terms[term].expr),
        }
    }

    /// Whether a value has a remainder by a variable, which is linear only where that is the period.
    pub fn needs_a_period(&self, answer: usize) -> bool {
        self.expr(answer)
            .parts()
            .any(|part| matches!(part, Expr::Arith(Arith::Mod, pair) if pair[1].constant().is_none()))
    }

    fn term_of(&self, answer: usize) -> Option<usize> {
        if let Value::Of { term, .. } = self.tried[answer].0 { Some(term) } else { None }
    }

    fn read_terms(&mut self, examples: &Examples) {
        for term in &mut self.terms {
            let new = &examples.samples[term.readings.len()..];
            term.readings.extend(new.iter().map(|sample| term.on_slots.value(&sample.slots).ok()));
        }
    }

    /// The functions of a term that give `value` where the term is `reading`.
    fn functions(&self, term: &Term, reading: i128, value: i128) -> Vec<Function> {
        let mut functions = Vec::new();
        let divisors = if term.is_sum { &[][..] } else { &self.divisors };
        for &divisor in divisors {
            let shifts = (0..divisor).map(|remainder| value * divisor + remainder - reading);
            functions.extend(
                shifts.filter(|shift| shift.abs() <= GREATEST_SHIFT).map(|shift| Function::Quotient { shift, divisor }),
            );
        }
        for &modulus in &self.moduli {
            let most_raise = self.value_count.map_or(0, |count| count as i128 - modulus).min(GREATEST_RAISE);
            for raise in (0..=most_raise).filter(|raise| (0..modulus).contains(&(value - raise))) {
                let shift = (value - raise - reading).rem_euclid(modulus);
                functions.push(Function::Residue { is_negated: false, shift, modulus, raise });
                if modulus > 2 {
                    let shift = (value - raise + reading).rem_euclid(modulus);
                    functions.push(Function::Residue { is_negated: true, shift, modulus, raise });
                }
            }
        }
        functions
    }

    /// The functions that are right at the seed, with those first that are right at the most wanted samples.
    pub fn best_functions(&mut self, examples: &Examples, seed: usize, wanted: &Samples) -> Vec<usize> {
        self.read_terms(examples);
        let value = examples.samples[seed].value as i128;
        let mut values = Vec::new();
        for (index, term) in self.terms.iter().enumerate() {
            let functions = term.readings[seed].map_or(Vec::new(), |reading| self.functions(term, reading, value));
            values.extend(functions.into_iter().map(|function| Value::Of { term: index, function }));
        }
        let mut answers: Vec<usize> = values.into_iter().map(|value| self.number(value)).collect();
        answers
            .sort_by_cached_key(|&answer| (self.wrong(examples, answer).intersection_count(wanted), self.cost(answer)));
        // Functions of one term often differ at few samples, so with many values other terms get a chance too.
        let others = answers.split_off(TRIED_FUNCTIONS.min(answers.len()));
        let most = if self.value_count.is_none() { 2 * TRIED_FUNCTIONS } else { 0 };
        for answer in others {
            if answers.len() < most && answers.iter().all(|&known| self.term_of(known) != self.term_of(answer)) {
                answers.push(answer);
            }
        }
        answers
    }
}

impl Answers for Results {
    fn candidates(&mut self, examples: &Examples, seed: usize, wanted: &Samples) -> Result<Vec<usize>> {
        let mut answers = vec![self.constant(examples.samples[seed].value)];
        if self.allows_functions {
            answers.extend(self.best_functions(examples, seed, wanted));
        }
        Ok(answers)
    }

    fn wrong(&mut self, examples: &Examples, answer: usize) -> Samples {
        if self.tried[answer].1.len() < examples.samples.len() {
            let actual = |sample: usize| examples.samples[sample].value;
            self.tried[answer].1 = match self.tried[answer].0 {
                Value::Constant(value) => examples.set(|sample| actual(sample) != value),
                Value::Of { term, function } => {
                    self.read_terms(examples);
                    let given = |sample: usize| self.terms[term].readings[sample].map(|reading| function.at(reading));
                    examples.set(|sample| given(sample) != Some(actual(sample) as i128))
                }
            };
        }
        self.tried[answer].1.clone()
    }

    fn cost(&self, answer: usize) -> Cost {
        match self.tried[answer].0 {
            Value::Constant(_) => 0,
            Value::Of { term, function: Function::Quotient { divisor: 1, .. } } => {
                self.terms[term].cost - SAVED_BY_A_PLAIN_TERM
            }
            Value::Of { term, .. } => self.terms[term].cost,
        }
    }

    /// A function must take several values, and on more than a few positions. A residue must follow its variables far.
    fn is_meaningful(&self, examples: &Examples, answer: usize, covered: &Samples) -> bool {
        let Value::Of { term, function } = self.tried[answer].0 else { return true };
        if matches!(function, Function::Residue { .. }) && !examples.follows_widely(&self.terms[term].expr, covered) {
            return false;
        }
        let mut values = covered.ones().map(|sample| examples.samples[sample].value);
        let first = values.next();
        let is_winner = self.terms[term].expr == Expr::Symbol(Symbol::Mover);
        let is_wide = !covered.is_disjoint(&examples.far) || covered.count_ones(..) >= MANY;
        values.any(|value| Some(value) != first) && (is_winner || is_wide)
    }
}
