//! Covers a set of samples by rules, each a conjunction with an answer that is right wherever it holds.
//!
//! Rules are grown one by one from samples that are still uncovered. The cover is then shortened as in the Espresso
//! minimiser: each rule, and each pair, is replaced by the cheapest that still covers what no other does.

use super::cheapest::cheapest;
use super::examples::{Examples, Test};
use super::features::{COMPARISON, Cost};
use super::growth::{Choice, Growth};
use super::patience::{Aim, Patience};
use super::sample::Samples;
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;
use truel_core::lang::Relation;

/// Pairs are tried only in a cover of at most this many rules.
const MOST_RULES_FOR_PAIRS: usize = 40;
/// A threshold is moved at most this far to keep two rules from overlapping.
const MOST_TIGHTENING: usize = 3;
/// Where no cover need exist, a far rule with at most this many samples is taken for an accident.
const ACCIDENTAL_SAMPLES: usize = 2;

/// What rules can say: values, or moves. An answer is known by its number.
pub trait Answers {
    /// The answers worth trying that are right at the seed.
    fn candidates(&mut self, examples: &Examples, seed: usize, wanted: &Samples) -> Result<Vec<usize>>;

    /// The samples at which an answer is wrong.
    fn wrong(&mut self, examples: &Examples, answer: usize) -> Samples;

    fn cost(&self, answer: usize) -> Cost;

    /// Whether the answer means something on these samples, and is not right by accident.
    fn is_meaningful(&self, _examples: &Examples, _answer: usize, _covered: &Samples) -> bool {
        true
    }
}

#[derive(Clone)]
pub struct Rule {
    pub tests: Vec<Test>,
    pub answer: usize,
    pub covered: Samples,
    pub cost: Cost,
}

/// Where no cover need exist, this many seeds may fail before the rest is given up. Later ones can still give good rules.
const MOST_FAILURES: usize = 3;

#[derive(Clone, Default)]
pub struct Cover {
    pub rules: Vec<Rule>,
    pub is_complete: bool,
}

fn rule(examples: &Examples, answers: &dyn Answers, tests: Vec<Test>, answer: usize) -> Rule {
    Rule { covered: examples.passing(&tests), cost: examples.cost_of_all(&tests) + answers.cost(answer), tests, answer }
}

impl Cover {
    pub fn cost(&self) -> Cost {
        self.rules.iter().map(|rule| rule.cost).sum()
    }

    /// Keeps the rules that new samples have not refuted, and adds more until `needed` is covered or patience runs out.
    pub fn extend(
        &mut self,
        examples: &Examples,
        answers: &mut dyn Answers,
        needed: &Samples,
        patience: Patience,
        budget: &Budget,
    ) -> Result<()> {
        self.rules.iter_mut().for_each(|rule| rule.covered = examples.passing(&rule.tests));
        self.rules.retain(|rule| rule.covered.is_disjoint(&answers.wrong(examples, rule.answer)));
        let mut uncovered = needed.clone();
        self.rules.iter().for_each(|rule| uncovered.difference_with(&rule.covered));
        let mut failures = 0;
        // Far samples come first, since their rules are the large ones. The exceptions are what is left.
        while let Some(seed) = uncovered.intersection(&examples.far).next().or(uncovered.maximum()) {
            budget.check()?;
            let is_too_long = self.rules.len() == patience.most_rules || self.cost() > patience.most_cost;
            if failures == MOST_FAILURES || is_too_long || patience.is_spent_on(examples) {
                break;
            }
            let is_accident = |rule: &Rule| {
                !patience.is_certain && examples.far[seed] && rule.covered.count_ones(..) <= ACCIDENTAL_SAMPLES
            };
            match first_rule(examples, answers, seed, &uncovered, patience.ways)? {
                Some(rule) if !is_accident(&rule) => {
                    uncovered.difference_with(&rule.covered);
                    self.rules.push(rule);
                }
                _ => {
                    uncovered.remove(seed);
                    failures += 1;
                }
            }
        }
        self.is_complete = failures == 0 && uncovered.is_clear();
        Ok(())
    }

    /// The needed samples that the chosen rules cover, and no other does.
    fn only_covered_by(&self, chosen: &[usize], needed: &Samples) -> Samples {
        let mut own = Samples::with_capacity(needed.len());
        chosen.iter().for_each(|&index| own.union_with(&self.rules[index].covered));
        own.intersect_with(needed);
        for (index, rule) in self.rules.iter().enumerate() {
            if !chosen.contains(&index) {
                own.difference_with(&rule.covered);
            }
        }
        own
    }

    /// Makes the cover cheaper while that can be done by changing one rule or two, and patience lasts.
    pub fn shorten(
        &mut self,
        examples: &Examples,
        answers: &mut dyn Answers,
        needed: &Samples,
        patience: Patience,
        budget: &Budget,
    ) -> Result<()> {
        loop {
            let before = self.cost();
            for index in (0..self.rules.len()).rev() {
                budget.check()?;
                if patience.is_spent_on(examples) {
                    return Ok(());
                }
                self.replace(&[index], examples, answers, needed);
            }
            let mut second = if self.rules.len() <= MOST_RULES_FOR_PAIRS { self.rules.len() } else { 0 };
            while second > 1 && !patience.is_spent_on(examples) {
                budget.check()?;
                second -= 1;
                (0..second).find(|&first| self.replace(&[first, second], examples, answers, needed));
            }
            if self.cost() == before && !self.widen_an_exception(examples, answers, needed) {
                return Ok(());
            }
        }
    }

    /// Widens a rule that only near samples need, if the rules that it then overlaps get cheaper by more than it costs.
    fn widen_an_exception(&mut self, examples: &Examples, answers: &mut dyn Answers, needed: &Samples) -> bool {
        if self.rules.len() > MOST_RULES_FOR_PAIRS {
            return false;
        }
        for index in 0..self.rules.len() {
            let own = self.only_covered_by(&[index], needed);
            let Some(seed) = own.minimum() else { continue };
            if !own.is_disjoint(&examples.far) {
                continue;
            }
            let answer = self.rules[index].answer;
            let forbidden = answers.wrong(examples, answer);
            let mut wanted = needed.clone();
            wanted.difference_with(&forbidden);
            let Some((tests, _)) =
                Growth { examples, seed, forbidden: &forbidden, choice: Choice::Meaningful }.best(&wanted)
            else {
                continue;
            };
            let wider = rule(examples, answers, tests, answer);
            let mut gained = wider.covered.clone();
            gained.difference_with(&self.rules[index].covered);
            if gained.is_clear() || !own.is_subset(&wider.covered) {
                continue;
            }
            let mut trial = self.clone();
            trial.rules[index] = wider;
            for other in (0..self.rules.len()).rev().filter(|&other| other != index) {
                if !self.rules[other].covered.is_disjoint(&gained) {
                    trial.replace(&[other], examples, answers, needed);
                }
            }
            if trial.cost() < self.cost() {
                *self = trial;
                return true;
            }
        }
        false
    }

    /// Puts one cheaper rule, or none, in the place of the chosen ones, which are in ascending order. Tells whether it did.
    fn replace(&mut self, chosen: &[usize], examples: &Examples, answers: &mut dyn Answers, needed: &Samples) -> bool {
        let required = self.only_covered_by(chosen, needed);
        let cost: Cost = chosen.iter().map(|&index| self.rules[index].cost).sum();
        let mut own_answers: Vec<usize> = chosen.iter().map(|&index| self.rules[index].answer).collect();
        own_answers.dedup();
        let mut replacement = None;
        for answer in own_answers {
            let forbidden = answers.wrong(examples, answer);
            let cost_to_beat = cost - answers.cost(answer);
            if required.is_clear() || !forbidden.is_disjoint(&required) || replacement.is_some() {
                continue;
            }
            let is_cheaper = |tests: &Vec<Test>| examples.cost_of_all(tests) < cost_to_beat;
            let covers_all = |tests: &Vec<Test>| {
                let covered = examples.passing(tests);
                required.is_subset(&covered) && covered.is_disjoint(&forbidden)
            };
            let position = required
                .minimum()
                .and_then(|sample| examples.position_of(sample))
                .filter(is_cheaper)
                .filter(covers_all);
            let tests = match position {
                None if cost_to_beat > COMPARISON => cheapest(examples, &required, &forbidden, cost_to_beat),
                position => position,
            };
            let new = tests.map(|tests| rule(examples, answers, tests, answer));
            replacement = new.filter(|new| answers.is_meaningful(examples, answer, &new.covered));
        }
        if replacement.is_none() && !required.is_clear() {
            return false;
        }
        chosen.iter().rev().for_each(|&index| _ = self.rules.remove(index));
        self.rules.splice(chosen[0]..chosen[0], replacement);
        true
    }

    /// Moves thresholds inwards over near samples that another rule covers anyway, so that lines overlap little.
    pub fn separate(&mut self, examples: &Examples, needed: &Samples) {
        for index in 0..self.rules.len() {
            for place in 0..self.rules[index].tests.len() {
                let step = match self.rules[index].tests[place].relation {
                    Relation::AtLeast => 1,
                    Relation::AtMost => -1,
                    _ => continue,
                };
                for _ in 0..MOST_TIGHTENING {
                    let mut tests = self.rules[index].tests.clone();
                    tests[place].constant += step;
                    let covered = examples.passing(&tests);
                    if covered == self.rules[index].covered
                        || !self.only_covered_by(&[index], needed).is_subset(&covered)
                    {
                        break;
                    }
                    self.rules[index].tests = tests;
                    self.rules[index].covered = covered;
                }
            }
        }
    }
}

/// The rule of the first way that finds one.
fn first_rule(
    examples: &Examples,
    answers: &mut dyn Answers,
    seed: usize,
    uncovered: &Samples,
    ways: &[(Choice, Aim)],
) -> Result<Option<Rule>> {
    for &(choice, aim) in ways {
        let wanted = match aim {
            Aim::AllUncovered => uncovered,
            Aim::SeedAlone => &examples.set(|sample| sample == seed),
        };
        if let Some(rule) = best_rule(examples, answers, seed, wanted, choice)? {
            return Ok(Some(rule));
        }
    }
    Ok(None)
}

/// Of the rules that hold at the seed, the one that covers the most for its cost.
fn best_rule(
    examples: &Examples,
    answers: &mut dyn Answers,
    seed: usize,
    uncovered: &Samples,
    choice: Choice,
) -> Result<Option<Rule>> {
    let mut best: Option<(Rule, usize)> = None;
    for answer in answers.candidates(examples, seed, uncovered)? {
        let forbidden = answers.wrong(examples, answer);
        let mut wanted = uncovered.clone();
        wanted.difference_with(&forbidden);
        let Some((tests, gained)) = Growth { examples, seed, forbidden: &forbidden, choice }.best(&wanted) else {
            continue;
        };
        let new = rule(examples, answers, tests, answer);
        let is_better =
            |(known, known_gain): &(Rule, usize)| gained * known.cost as usize > known_gain * new.cost as usize;
        if best.as_ref().is_none_or(is_better) && answers.is_meaningful(examples, answer, &new.covered) {
            best = Some((new, gained));
        }
    }
    Ok(best.map(|(rule, _)| rule))
}
