//! Learns the lines of a statement from a teacher, who answers each wrong claim with counterexamples (after Angluin).

use super::cover::{Answers, Cover, Rule};
use super::examples::{Examples, Test};
use super::features::{COMPARISON, Cost, Nature};
use super::patience::Patience;
use super::results::Results;
use super::sample::{Sample, Samples};
use super::vocabulary::Vocabulary;
use foldhash::HashSet;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use truel_check::theorem::{Cases, Claim, Line, Statement};
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;
use truel_core::lang::Expr;

/// With more values than this, a line for each is hopeless, and only functions are tried.
const MOST_CONSTANTS: usize = 12;
/// A statement that costs no more than this with constants is not tried with functions.
const SHORT: Cost = 4 * COMPARISON;
/// `otherwise` goes to the value of most positions, unless that takes more than this share of the fewest comparisons.
const TYPICAL_PERCENT: usize = 120;
/// The simple lines that are given beside an automaton: how many, and how dear each may be.
const MOST_SIMPLE_LINES: usize = 6;
const DEAREST_SIMPLE_LINE: Cost = 4 * COMPARISON + 5;
/// A longer condition for one value says less than the automaton beside it, and is slow to decide.
const MOST_LINES_IN_A_CONDITION: usize = 30;

/// Knows the true values.
pub trait Teacher {
    /// Samples at which a claim is false, or none if it is true. `None` if that cannot be told.
    fn counterexamples(&mut self, claim: &Claim) -> Result<Option<Vec<Sample>>>;

    /// From now on, a claim that is dear to decide is left untold.
    fn hurry(&mut self) {}
}

/// What is to be learnt, and how hard to try.
pub struct Lesson<'a> {
    pub vocabulary: Vocabulary,
    /// Whether an expression can be written in the statement.
    pub is_allowed: &'a dyn Fn(&Expr) -> bool,
    /// The one value that the statement is about, if any.
    pub value: Option<usize>,
    pub value_count: Option<usize>,
    /// The value of most positions.
    pub typical: usize,
    /// Whether `otherwise` must be that value.
    pub is_default_fixed: bool,
    pub patience: Patience,
    /// Whether anything short of a whole statement is of use.
    pub wants_simple_lines: bool,
}

/// A whole statement before its lines are written.
#[derive(Clone)]
struct Draft {
    cover: Cover,
    /// The answer where no rule applies. An answer is an index into `Results`, and not a game value.
    otherwise: Option<usize>,
}

pub struct Learner<'a> {
    lesson: Lesson<'a>,
    budget: &'a Budget,
    examples: Examples,
    results: Results,
    /// For each value, rules that give it as a constant. They are kept from round to round.
    by_value: BTreeMap<usize, Cover>,
    /// For each `otherwise` that was tried with functions, the rules for the rest.
    by_default: BTreeMap<usize, Cover>,
    confirmed: HashSet<Claim>,
}

impl<'a> Learner<'a> {
    pub fn new(lesson: Lesson<'a>, samples: Vec<Sample>, budget: &'a Budget) -> Result<Self> {
        let mut examples = Examples::new(lesson.vocabulary.clone(), lesson.is_allowed);
        examples.add(samples, budget)?;
        let results = Results::new(&lesson.vocabulary, lesson.value_count, lesson.is_allowed);
        Ok(Self {
            lesson,
            budget,
            examples,
            results,
            by_value: BTreeMap::new(),
            by_default: BTreeMap::new(),
            confirmed: HashSet::default(),
        })
    }

    /// Cases that the teacher confirms, or else as much as was confirmed before patience or the budget ran out.
    pub fn learn(mut self, teacher: &mut dyn Teacher) -> Result<Statement> {
        match self.confirmed_cases(teacher) {
            Ok(Some(cases)) => Ok(Statement::Cases(cases)),
            Ok(None) => Ok(self.confirmed_part()),
            Err(error) if error.is_out_of_reach() && self.lesson.wants_simple_lines => Ok(self.confirmed_part()),
            Err(error) => Err(error),
        }
    }

    /// Each round drafts a statement that fits the samples, and puts its claims to the teacher. The counterexamples
    /// become samples. A round that brings no new sample is the last, and so is one that has no draft and no patience left.
    fn confirmed_cases(&mut self, teacher: &mut dyn Teacher) -> Result<Option<Cases>> {
        let heaps = self.lesson.vocabulary.heaps;
        for _ in 0..self.lesson.patience.rounds {
            self.cover_each_value()?;
            let whole = self.best_draft()?.map(|draft| self.cases(&draft));
            let is_hopeless = whole.is_none() && self.lesson.patience.is_spent_on(&self.examples);
            if is_hopeless {
                teacher.hurry();
            }
            let claims = match &whole {
                Some(cases) => cases.claims(heaps, self.lesson.value).collect(),
                None if self.lesson.wants_simple_lines => self.partial_claims(),
                None => Vec::new(),
            };
            let mut counterexamples = Vec::new();
            let mut is_all_true = true;
            for claim in claims {
                if self.confirmed.contains(&claim) {
                    continue;
                }
                match teacher.counterexamples(&claim)? {
                    Some(found) if found.is_empty() => _ = self.confirmed.insert(claim),
                    found => {
                        is_all_true = false;
                        counterexamples.extend(found.into_iter().flatten());
                    }
                }
            }
            if is_all_true && whole.is_some() {
                return Ok(whole);
            }
            if is_hopeless || !self.examples.add(counterexamples, self.budget)? {
                break;
            }
        }
        Ok(None)
    }

    fn samples_of(&self, value: usize) -> Samples {
        self.examples.set(|sample| self.examples.samples[sample].value == value)
    }

    /// Brings up to date, for each value, the rules that cover its samples and give it as a constant.
    ///
    /// If the values are many and the lesson does not bound their number, it keeps no such rules.
    fn cover_each_value(&mut self) -> Result<()> {
        let mut values: BTreeSet<usize> = self.examples.samples.iter().map(|sample| sample.value).collect();
        if let Some(value) = self.lesson.value {
            values = BTreeSet::from([value]);
        }
        if values.len() > MOST_CONSTANTS && self.lesson.value_count.is_none() {
            self.by_value.clear();
            return Ok(());
        }
        self.results.allows_functions = false;
        for value in values {
            let needed = self.samples_of(value);
            let cover = self.by_value.entry(value).or_default();
            cover.extend(&self.examples, &mut self.results, &needed, self.lesson.patience, self.budget)?;
            if cover.is_complete {
                cover.shorten(&self.examples, &mut self.results, &needed, self.lesson.patience, self.budget)?;
                cover.separate(&self.examples, &needed);
            }
        }
        Ok(())
    }

    /// The statement in which each value but `default` has its own lines.
    fn with_constants(&mut self, default: usize) -> Option<Draft> {
        let others = || self.by_value.iter().filter(|(value, _)| **value != default).map(|(_, cover)| cover);
        let rules: Vec<Rule> = others().flat_map(|cover| cover.rules.iter().cloned()).collect();
        let is_complete = others().all(|cover| cover.is_complete) && rules.len() <= self.lesson.patience.most_rules;
        is_complete
            .then(|| Draft { cover: Cover { rules, is_complete }, otherwise: Some(self.results.constant(default)) })
    }

    fn cost(&self, draft: &Draft) -> Cost {
        draft.cover.cost() + draft.otherwise.map_or(0, |answer| self.results.cost(answer))
    }

    /// The most readable whole statement that fits the samples, if one is found.
    ///
    /// A lesson about one value gets that value's cover. Otherwise the cheapest draft with constants is taken, or the
    /// one that ends in the typical value if it is nearly as short. Functions are tried unless that draft is short.
    fn best_draft(&mut self) -> Result<Option<Draft>> {
        if let Some(value) = self.lesson.value {
            let cover = self.by_value.get(&value).filter(|cover| cover.is_complete);
            return Ok(cover.map(|cover| Draft { cover: cover.clone(), otherwise: None }));
        }
        let mut values: Vec<usize> = self.by_value.keys().copied().collect();
        if self.lesson.is_default_fixed && !values.is_empty() {
            values = vec![self.lesson.typical];
        }
        let drafts: Vec<Draft> = values.iter().filter_map(|&default| self.with_constants(default)).collect();
        let mut best = drafts.into_iter().min_by_key(|draft| self.cost(draft));
        if let Some(shortest) = &best
            && let Some(typical) = self.with_constants(self.lesson.typical)
        {
            // A line that names one position costs a tenth less than a comparison, and counts as one.
            let comparisons = |draft: &Draft| {
                draft.cover.rules.iter().map(|rule| ((rule.cost + 1) / COMPARISON) as usize).sum::<usize>()
            };
            if 100 * comparisons(&typical) <= TYPICAL_PERCENT * comparisons(shortest) {
                best = Some(typical);
            }
        }
        if best.as_ref().is_some_and(|draft| self.cost(draft) <= SHORT) || self.examples.samples.is_empty() {
            return Ok(best);
        }
        for default in self.defaults_for_functions() {
            // Functions are harder to read, so they must save a whole comparison.
            let cost_to_beat = best
                .as_ref()
                .map_or(self.lesson.patience.most_cost, |draft| self.cost(draft).saturating_sub(COMPARISON));
            if let Some(draft) =
                self.with_functions(default, cost_to_beat)?.filter(|draft| self.cost(draft) <= cost_to_beat)
            {
                best = Some(draft);
            }
        }
        Ok(best)
    }

    /// The typical constant, and the functions that are right at the most samples.
    fn defaults_for_functions(&mut self) -> Vec<usize> {
        const SEEDS: usize = 6;
        const DEFAULTS: usize = 2;
        let count = self.examples.samples.len();
        let all = self.examples.set(|_| true);
        let seeds = (0..count).step_by(count.div_ceil(SEEDS));
        let functions: BTreeSet<usize> =
            seeds.flat_map(|seed| self.results.best_functions(&self.examples, seed, &all)).collect();
        let mut defaults: Vec<usize> = functions.into_iter().collect();
        defaults.retain(|&answer| !self.lesson.vocabulary.is_in_parts || !self.results.needs_a_period(answer));
        defaults.sort_by_cached_key(|&answer| {
            (self.results.wrong(&self.examples, answer).count_ones(..), self.results.cost(answer))
        });
        defaults.truncate(if self.lesson.is_default_fixed { 0 } else { DEFAULTS });
        defaults.push(self.results.constant(self.lesson.typical));
        defaults
    }

    /// The statement with the answer `default` as its `otherwise`, and rules for the samples at which that is wrong.
    ///
    /// The rules may give functions. The draft can cost more than `cost_to_beat`, so the caller must compare them.
    fn with_functions(&mut self, default: usize, cost_to_beat: Cost) -> Result<Option<Draft>> {
        self.results.allows_functions = true;
        let needed = self.results.wrong(&self.examples, default);
        // A cover can lose about a third of its cost when it is shortened.
        let patience = Patience { most_cost: cost_to_beat.saturating_add(cost_to_beat / 2), ..self.lesson.patience };
        let cover = self.by_default.entry(default).or_default();
        cover.extend(&self.examples, &mut self.results, &needed, patience, self.budget)?;
        if !cover.is_complete {
            return Ok(None);
        }
        cover.shorten(&self.examples, &mut self.results, &needed, patience, self.budget)?;
        cover.separate(&self.examples, &needed);
        let rest = self.examples.set(|sample| !cover.rules.iter().any(|rule| rule.covered[sample]));
        let is_meaningful = self.results.is_meaningful(&self.examples, default, &rest);
        Ok(is_meaningful.then(|| Draft { cover: cover.clone(), otherwise: Some(default) }))
    }

    /// Rules as lines, by value, and within a value by their least positions.
    fn lines(&self, rules: &[Rule]) -> Vec<Line> {
        let least = |rule: &Rule| {
            rule.covered.ones().map(|sample| &self.examples.samples[sample]).map(|own| (own.mover(), own.point())).min()
        };
        let value =
            |rule: &Rule| (self.results.cost(rule.answer), self.results.expr(rule.answer).constant(), rule.answer);
        let mut rules: Vec<&Rule> = rules.iter().collect();
        rules.sort_by_cached_key(|rule| (value(rule), least(rule)));
        let line = |rule: &Rule| match rule.tests[..] {
            [] => Line::always(self.results.expr(rule.answer)),
            _ => Line { when: self.examples.condition(&rule.tests), value: self.results.expr(rule.answer) },
        };
        rules.into_iter().map(line).collect()
    }

    fn cases(&self, draft: &Draft) -> Cases {
        let otherwise = draft.otherwise.map(|answer| self.results.expr(answer));
        Cases { sorted: self.lesson.vocabulary.sorted, lines: self.lines(&draft.cover.rules), otherwise }
    }

    /// For each value whose positions were all covered by a few lines, those lines.
    fn conditions(&self) -> impl Iterator<Item = (usize, Cases)> {
        let is_short = |cover: &Cover| cover.is_complete && cover.rules.len() <= MOST_LINES_IN_A_CONDITION;
        let complete = self.by_value.iter().filter(move |(_, cover)| is_short(cover) && self.lesson.value.is_none());
        complete.map(|(&value, cover)| (value, self.cases(&Draft { cover: cover.clone(), otherwise: None })))
    }

    /// The claims that a value holds wherever one of its lines applies, and nowhere else.
    fn condition_claims(&self, value: usize, cases: &Cases) -> Vec<Claim> {
        let heaps = self.lesson.vocabulary.heaps;
        cases.claims(heaps, Some(value)).collect()
    }

    /// The short rules that cover the most, of those that are wanted and whose values are not `left_out`.
    fn simple_lines(&self, left_out: &[usize], is_wanted: impl Fn(&Rule) -> bool) -> Cases {
        let covers = self.by_value.iter().filter(|(value, _)| !left_out.contains(value));
        let mut rules: Vec<Rule> = covers.flat_map(|(_, cover)| cover.rules.iter().cloned()).collect();
        rules.retain(|rule| rule.cost <= DEAREST_SIMPLE_LINE && !rule.covered.is_disjoint(&self.examples.far));
        rules.retain(|rule| rule.tests.iter().all(|&test| self.is_without_end(test, rule)));
        rules.retain(is_wanted);
        rules.sort_by_key(|rule| Reverse(rule.covered.count_ones(..)));
        rules.truncate(MOST_SIMPLE_LINES);
        self.cases(&Draft { cover: Cover { rules, is_complete: false }, otherwise: None })
    }

    /// Whether a test is plain, or its variables have no bound in the rule. Beside an automaton, any other is an accident.
    fn is_without_end(&self, test: Test, rule: &Rule) -> bool {
        let feature = &self.examples.columns[test.column].feature;
        let bound = self.lesson.vocabulary.bound;
        let reaches_far = |&slot: &usize| rule.covered.ones().any(|own| self.examples.samples[own].slots[slot] > bound);
        feature.nature == Nature::Plain || self.examples.slots_of(&feature.number()).iter().all(reaches_far)
    }

    /// The claims for want of a whole statement: each covered value's condition, and simple lines for the others.
    fn partial_claims(&self) -> Vec<Claim> {
        let mut claims: Vec<Claim> =
            self.conditions().flat_map(|(value, cases)| self.condition_claims(value, &cases)).collect();
        let complete: Vec<usize> = self.conditions().map(|(value, _)| value).collect();
        claims.extend(self.simple_lines(&complete, |_| true).line_claims(self.lesson.vocabulary.heaps));
        claims
    }

    /// The conditions and simple lines all of whose claims the teacher has confirmed, to be given beside automata.
    fn confirmed_part(&self) -> Statement {
        let is_confirmed = |(value, cases): &(usize, Cases)| {
            self.condition_claims(*value, cases).iter().all(|claim| self.confirmed.contains(claim))
        };
        let conditions: BTreeMap<usize, Cases> = self.conditions().filter(is_confirmed).collect();
        let is_true = |rule: &Rule| {
            let cover = Cover { rules: vec![rule.clone()], is_complete: false };
            let alone = self.cases(&Draft { cover, otherwise: None });
            alone.line_claims(self.lesson.vocabulary.heaps).all(|claim| self.confirmed.contains(&claim))
        };
        let complete: Vec<usize> = conditions.keys().copied().collect();
        let simple = self.simple_lines(&complete, is_true);
        Statement::Automata { simple, conditions }
    }
}
