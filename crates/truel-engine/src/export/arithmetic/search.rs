//! The tableau that refutes the negation of a claim.
//!
//! A branch holds inequalities, and disjunctions that wait. While its inequalities have a solution, it is split on the
//! definition of a variable that they mention, or on a disjunction that the solution fails. A split whose first case
//! was refuted without using that case is dropped (backjumping), so the refutation keeps only what matters.

use super::form::{Builder, Form, Formula, Shape};
use super::linear::Linear;
use super::problem::{Adviser, Problem, Solved, Theory};
use super::refutation::{Axiom, Closed, Fact, Sign};
use super::support::Ledger;
use super::syntax::Value;
use super::system::{Outcome, System};
use super::values::Values;
use super::variables::Meaning;
use std::collections::BTreeSet;
use truel_check::automata::undecided;
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;
use truel_core::lang::Expr;

const MOST_BRANCHES: usize = 400_000;
const GREATEST_DEPTH: usize = 1500;
/// The search recurses as deep as the refutation, so it has a stack of its own.
const STACK_BYTES: usize = 64 << 20;
/// Samples of a branch lie up to these distances from its edges. Near ones show exceptions, and far ones the rule.
const SAMPLE_SPREADS: [i128; 3] = [3, 12, 40];
const SAMPLES_PER_SPREAD: usize = 8;
const TRIES_PER_SPREAD: usize = 80;

/// Who is asked when a branch has a solution.
enum Source<'a> {
    Nobody,
    /// With the variable that is split on first.
    Adviser(&'a mut dyn Adviser, usize),
    Theory(&'a mut dyn Theory),
}

impl Problem {
    /// The refutation, or `None` if the claim is false.
    pub fn solve(self, budget: &Budget) -> Result<Option<Solved>> {
        run(self, Source::Nobody, budget)
    }

    /// The same with the facts of a theory. `None` means that they are not enough.
    pub fn solve_in(self, theory: &mut dyn Theory, budget: &Budget) -> Result<Option<Solved>> {
        run(self, Source::Theory(theory), budget)
    }

    /// The same for a problem that starts without alternatives. The advice depends on the variable `subject`, which is
    /// split on first. The last hypothesis is used only where there is no advice.
    pub(super) fn solve_with(
        self,
        adviser: &mut dyn Adviser,
        subject: usize,
        budget: &Budget,
    ) -> Result<Option<Solved>> {
        run(self, Source::Adviser(adviser, subject), budget)
    }
}

/// A fact that has two cases.
#[derive(Clone)]
struct Disjunction {
    fact: Fact,
    form: Form,
    is_of_definition: bool,
}

#[derive(Clone, Default)]
struct Branch {
    system: System,
    /// A solution of the system, if one is known.
    point: Option<Vec<i128>>,
    waiting: Vec<Disjunction>,
    /// The variables that the system's facts mention.
    mentioned: BTreeSet<usize>,
    assumed: BTreeSet<Axiom>,
    depth: usize,
}

/// What to do with a branch that has a solution.
enum Next {
    Assume(Axiom),
    /// Split on the waiting disjunction with this index.
    Cases(usize),
    /// The solution is a counterexample to the claim.
    Fail,
}

struct Search<'a> {
    problem: Problem,
    source: Source<'a>,
    /// The facts that a theory has given.
    supplied: Vec<Expr>,
    builder: Builder,
    /// For each variable.
    definitions: Vec<Option<(Form, Formula)>>,
    ledger: Ledger,
    branches: usize,
    random: fastrand::Rng,
    budget: &'a Budget,
}

/// The refutation, or `None` if some branch has a solution to which the source adds nothing.
fn run<'a>(problem: Problem, source: Source<'a>, budget: &'a Budget) -> Result<Option<Solved>> {
    let work = || {
        let mut search = Search {
            problem,
            source,
            supplied: Vec::new(),
            builder: Builder::default(),
            definitions: Vec::new(),
            ledger: Ledger::default(),
            branches: 0,
            random: fastrand::Rng::with_seed(0),
            budget,
        };
        let Some(closed) = search.start()? else { return Ok(None) };
        let supplied = search.supplied.into_iter().zip((0..).map(Axiom::Supplied));
        let supplied = supplied.filter(|(_, axiom)| closed.uses.contains(&Fact::Axiom(*axiom))).collect();
        let greatest_weight = search.builder.greatest_weight;
        Ok(Some(Solved { problem: search.problem, closed, supplied, greatest_weight }))
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let thread = thread.map_err(|_| undecided("no thread could be started for its proof"))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

impl Search<'_> {
    fn start(&mut self) -> Result<Option<Closed>> {
        let subject = if let Source::Adviser(_, subject) = self.source { Some(subject) } else { None };
        let hypotheses = self.problem.hypotheses.len() - usize::from(subject.is_some());
        let denials = (0..self.problem.alternatives.len()).map(Axiom::Denial);
        let mut facts = Vec::new();
        for axiom in (0..hypotheses).map(Axiom::Hypothesis).chain(denials) {
            facts.push((Fact::Axiom(axiom), self.form(axiom)?));
        }
        self.define_new_variables()?;
        self.refute_with(Branch { mentioned: subject.into_iter().collect(), ..Branch::default() }, facts, false)
    }

    fn define_new_variables(&mut self) -> Result<()> {
        for (variable, meaning) in self.problem.variables.meanings.iter().enumerate().skip(self.definitions.len()) {
            self.definitions.push(self.builder.definition(variable, meaning)?);
        }
        Ok(())
    }

    fn form(&mut self, axiom: Axiom) -> Result<Form> {
        let Problem { variables, hypotheses, alternatives } = &mut self.problem;
        let form = match axiom {
            Axiom::Hypothesis(index) => self.builder.condition(&variables.condition(&hypotheses[index])?)?,
            Axiom::Supplied(index) => self.builder.condition(&variables.condition(&self.supplied[index])?)?,
            Axiom::Denial(index) => self.builder.condition(&variables.condition(&alternatives[index])?)?.negated(),
            Axiom::Definition(variable) => self.definitions[variable].as_ref().expect("a defined variable").0.clone(),
        };
        self.define_new_variables()?;
        Ok(form)
    }

    /// Refutes the branch with more facts. `None` means that there is a counterexample.
    fn refute_with(
        &mut self,
        mut branch: Branch,
        mut facts: Vec<(Fact, Form)>,
        is_of_definition: bool,
    ) -> Result<Option<Closed>> {
        let mark = self.ledger.mark();
        let mut conjunctions = Vec::new();
        while !branch.system.is_plainly_contradictory()
            && let Some((fact, form)) = facts.pop()
        {
            match form.shape()? {
                Shape::Nonneg(row) => self.add_row(&mut branch, fact, Sign::Plus, row)?,
                Shape::Zero(row) => {
                    self.add_row(&mut branch, fact, Sign::Minus, row.times(-1)?)?;
                    self.add_row(&mut branch, fact, Sign::Plus, row)?;
                }
                Shape::Both(first, second) => {
                    let halves = [self.ledger.new_fact(), self.ledger.new_fact()];
                    conjunctions.push((fact, halves));
                    facts.extend(halves.into_iter().zip([first, second]));
                }
                Shape::Either(..) | Shape::Nonzero(_) => {
                    branch.waiting.push(Disjunction { fact, form, is_of_definition })
                }
            }
        }
        let closed = self.refute(branch)?;
        self.ledger.cut_back(mark);
        let unpack = |closed| {
            conjunctions.into_iter().rfold(closed, |closed: Closed, (whole, halves)| closed.after_halves(whole, halves))
        };
        Ok(closed.map(unpack))
    }

    fn add_row(&mut self, branch: &mut Branch, fact: Fact, sign: Sign, row: Linear) -> Result<()> {
        if let Some(point) = &branch.point
            && row.at(point)? < 0
        {
            branch.point = None;
        }
        branch.mentioned.extend(row.variables());
        branch.system.add(self.ledger.given(fact, sign, row), &mut self.ledger)
    }

    fn refute(&mut self, mut branch: Branch) -> Result<Option<Closed>> {
        self.budget.check()?;
        self.branches += 1;
        branch.depth += 1;
        if self.branches > MOST_BRANCHES || branch.depth > GREATEST_DEPTH {
            return Err(undecided("its proof has too many cases"));
        }
        if branch.point.is_none() {
            match branch.system.decide(self.definitions.len(), &mut self.ledger, self.budget)? {
                Outcome::Refuted(closed) => return Ok(Some(closed)),
                Outcome::Point(point) => branch.point = Some(point),
            }
        }
        match self.next(&branch)? {
            Next::Assume(axiom) => {
                branch.assumed.insert(axiom);
                let facts = vec![(Fact::Axiom(axiom), self.form(axiom)?)];
                self.refute_with(branch, facts, matches!(axiom, Axiom::Definition(_)))
            }
            Next::Cases(index) => {
                let disjunction = branch.waiting.remove(index);
                self.refute_cases(branch, disjunction)
            }
            Next::Fail => Ok(None),
        }
    }

    fn refute_cases(&mut self, branch: Branch, disjunction: Disjunction) -> Result<Option<Closed>> {
        let forms = match disjunction.form.shape()? {
            Shape::Nonzero(row) => [Form::nonneg(row.shifted(-1)?), Form::nonneg(row.complement()?)],
            Shape::Either(first, second) => [first.clone(), Form::both(first.negated(), second)],
            _ => unreachable!("only disjunctions wait"),
        };
        let mut cases = Vec::new();
        for form in forms {
            let fact = self.ledger.new_fact();
            let closed = match form.shape()? {
                // That the first case fails is of use only if it is one comparison, and otherwise leads the search astray.
                Shape::Both(denial, second) if !cases.is_empty() && !denial.is_comparison() => {
                    let halves = [self.ledger.new_fact(), self.ledger.new_fact()];
                    let closed =
                        self.refute_with(branch.clone(), vec![(halves[1], second)], disjunction.is_of_definition)?;
                    closed.map(|closed| closed.after_halves(fact, halves))
                }
                _ => self.refute_with(branch.clone(), vec![(fact, form)], disjunction.is_of_definition)?,
            };
            match closed {
                Some(closed) if closed.uses.contains(&fact) => cases.push((fact, closed)),
                settled => return Ok(settled),
            }
        }
        Ok(Some(Closed::by_cases(disjunction.fact, cases.try_into().ok().expect("two cases"))))
    }

    fn next(&mut self, branch: &Branch) -> Result<Next> {
        if let Some(axiom) = self.missing_meaning(branch) {
            return Ok(Next::Assume(axiom));
        }
        let undefined = |variable: &usize| self.undefined(*variable, branch);
        let mut undefined_variables = branch.mentioned.iter().filter_map(undefined);
        // A division has no cases, so its definition costs nothing.
        let is_division =
            |variable: &usize| matches!(self.problem.variables.meanings[*variable], Meaning::Quotient(..));
        if let Some(quotient) = undefined_variables.clone().find(is_division) {
            return Ok(Next::Assume(Axiom::Definition(quotient)));
        }
        // The lines of a formula are gone through before the reasons why no line applies.
        if let Some(index) = branch.waiting.iter().rposition(|own| own.is_of_definition && !own.form.is_negated) {
            return Ok(Next::Cases(index));
        }
        if let Some(variable) = undefined_variables.next() {
            return Ok(Next::Assume(Axiom::Definition(self.first_to_define(variable, branch))));
        }
        let point = branch.point.as_ref().expect("a solution");
        if let Some(index) = self.failed_disjunction(branch, point)? {
            return Ok(Next::Cases(index));
        }
        self.advice(branch)
    }

    /// What the theory says of a slot that the branch mentions, if the branch does not have it yet.
    fn missing_meaning(&mut self, branch: &Branch) -> Option<Axiom> {
        let Source::Theory(theory) = &self.source else { return None };
        let slots = branch.mentioned.iter().filter_map(|&variable| self.problem.variables.slot_of(variable));
        let mut axioms = slots.filter_map(|slot| theory.meaning(slot)).map(|fact| axiom_for(fact, &mut self.supplied));
        axioms.find(|axiom| !branch.assumed.contains(axiom))
    }

    /// The variable whose definition gives this one its meaning, unless it is free or the branch has that definition.
    fn undefined(&self, variable: usize, branch: &Branch) -> Option<usize> {
        let defining = match self.problem.variables.meanings[variable] {
            Meaning::Free => return None,
            Meaning::Remainder => variable - 1,
            _ => variable,
        };
        if branch.assumed.contains(&Axiom::Definition(defining)) { None } else { Some(defining) }
    }

    /// A formula's `min` and `max` are settled before its lines, or each line would have to settle them again.
    fn first_to_define(&self, variable: usize, branch: &Branch) -> usize {
        let mut used = Vec::new();
        self.definitions[variable].as_ref().expect("a defined variable").0.list_variables(&mut used);
        let is_extreme = |other: &usize| {
            matches!(self.problem.variables.meanings[*other], Meaning::Value(Value::Least(_) | Value::Greatest(_)))
        };
        let extremes = used.into_iter().filter(is_extreme).filter_map(|other| self.undefined(other, branch));
        extremes.min().unwrap_or(variable)
    }

    /// Of the disjunctions that fail at a solution, the one with the fewest cases that are not plainly impossible.
    fn failed_disjunction(&self, branch: &Branch, point: &[i128]) -> Result<Option<usize>> {
        let mut values = Values::new(&self.problem.variables.meanings, &self.definitions, point);
        let mut failed = Vec::new();
        for (index, Disjunction { form, .. }) in branch.waiting.iter().enumerate() {
            if !form.holds(&mut |row| values.of_row(row))? {
                failed.push((open_cases(form, &branch.system)?, index));
            }
        }
        Ok(failed.into_iter().min().map(|(_, index)| index))
    }

    /// The next step where the branch's solution meets all that the branch knows.
    fn advice(&mut self, branch: &Branch) -> Result<Next> {
        let points = if let Source::Adviser(..) = self.source { self.samples(branch)? } else { Vec::new() };
        let axiom = match &mut self.source {
            Source::Nobody => None,
            Source::Adviser(adviser, _) => match adviser.alternative(&mut self.problem, &points)? {
                Some(index) => Some(Axiom::Denial(index)),
                None => Some(Axiom::Hypothesis(self.problem.hypotheses.len() - 1)),
            },
            Source::Theory(theory) => {
                let values = self.problem.variables.slots_at(branch.point.as_ref().expect("a solution"));
                let axiom = theory.objection(&values).map(|fact| axiom_for(fact, &mut self.supplied));
                while self.problem.variables.slots() < theory.slots() {
                    self.problem.variables.free_slot();
                }
                axiom
            }
        };
        Ok(axiom.filter(|axiom| !branch.assumed.contains(axiom)).map_or(Next::Fail, Next::Assume))
    }

    /// Points that meet all that the branch knows, from near its edges to far from them.
    fn samples(&mut self, branch: &Branch) -> Result<Vec<Vec<i128>>> {
        let mut samples = Vec::from_iter(branch.point.clone());
        let Ok(shadows) = branch.system.shadows(&mut self.ledger)? else { return Ok(samples) };
        for spread in SAMPLE_SPREADS {
            let enough = samples.len() + SAMPLES_PER_SPREAD;
            for _ in 0..TRIES_PER_SPREAD {
                let point =
                    branch.system.point(&shadows, self.definitions.len(), &mut || self.random.i128(0..spread))?;
                if let Ok(point) = point
                    && samples.len() < enough
                    && !samples.contains(&point)
                    && self.meets_disjunctions(branch, &point)?
                {
                    samples.push(point);
                }
            }
        }
        Ok(samples)
    }

    fn meets_disjunctions(&self, branch: &Branch, point: &[i128]) -> Result<bool> {
        let mut values = Values::new(&self.problem.variables.meanings, &self.definitions, point);
        for disjunction in &branch.waiting {
            if !disjunction.form.holds(&mut |row| values.of_row(row))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The axiom for a fact of a theory, which joins the others if it is new.
fn axiom_for(fact: &Expr, supplied: &mut Vec<Expr>) -> Axiom {
    let index = supplied.iter().position(|known| known == fact).unwrap_or(supplied.len());
    if index == supplied.len() {
        supplied.push(fact.clone());
    }
    Axiom::Supplied(index)
}

/// How many cases of a form the system does not plainly exclude.
fn open_cases(form: &Form, system: &System) -> Result<usize> {
    let open = |row: Linear| Ok(usize::from(!system.plainly_excludes(row)?));
    Ok(match form.shape()? {
        Shape::Nonneg(row) => return open(row),
        Shape::Zero(row) => open(row.times(-1)?)? * open(row)?,
        Shape::Nonzero(row) => open(row.shifted(-1)?)? + open(row.complement()?)?,
        Shape::Both(first, second) => open_cases(&first, system)?.min(open_cases(&second, system)?),
        Shape::Either(first, second) => open_cases(&first, system)? + open_cases(&second, system)?,
    })
}
