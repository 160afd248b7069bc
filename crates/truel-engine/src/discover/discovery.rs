//! From a scope to its theorem: proves the values, writes them as a statement with a strategy, and has that checked.

use super::extras::if_reached;
use super::guess::eventual_period;
use super::hints::Hints;
use super::statement::{Effort, simplified, statement, strategy_in_parts};
use super::thresholds::{General, generalise};
use super::unbounded::{Grid, Size, prove_graph};
use super::values::{Values, prove_values};
use dashu_int::UBig;
use truel_check::automata::{Automaton, undecided};
use truel_check::theorem::{
    Arena, BestMove, Cases, Claim, Conjecture, Counterexample, Evidence, Extent, Judge, Line, Periodicity,
    ProvedValues, Scope, Statement, Theorem, Unbounded,
};
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;
use truel_core::lang::Expr;

/// The edges that an automaton may have while a statement is learnt.
const LEARNING_EDGES: usize = 3_000_000;
/// The final check repeats what the learner's teacher has already decided, so it needs no tighter limit than this.
pub const CHECKING_EDGES: usize = 1 << 30;

/// All that has been proved of a game's values.
pub enum Discovery {
    /// The values of the game itself.
    Own(Values),
    /// Those, and the values of a more general game, in which a large constant is a parameter.
    Both(Values, Box<General>),
    /// The general game's alone, since they rest on a period.
    General(Box<General>),
}

/// Gives `work` a judge for each part of the values.
fn with_judges<T>(
    scope: &Scope,
    values: &Values,
    edges: usize,
    budget: &Budget,
    work: impl FnOnce(&[Judge]) -> Result<T>,
) -> Result<T> {
    let mut logic = values.parts[0].logic(budget);
    logic.most_edges = edges;
    work(&values.parts.iter().map(|part| Judge::new(scope, part, &logic)).collect::<Result<Vec<_>>>()?)
}

impl Discovery {
    /// `whole` is the arena of all positions in the preferred numeration. `written` may suggest a period.
    pub fn new(scope: &Scope, whole: &Arena, written: &[&Expr]) -> Result<Self> {
        if whole.subject().unbounded.is_some() {
            let mut grid = Grid::new(scope, written, Size::Usual, whole.logic().budget)?;
            return Ok(Self::Own(prove_graph(&mut grid, whole)?));
        }
        let Some(general) = generalise(scope, whole)? else {
            return Ok(Self::Own(prove_values(scope, whole, written)?));
        };
        Ok(match general.at_threshold(whole)? {
            Some(own) => Self::Both(own, Box::new(general)),
            None => Self::General(Box::new(general)),
        })
    }

    /// From a formula that the induction has confirmed.
    pub fn of_formula(values: ProvedValues, formula: &Expr) -> Self {
        Self::Own(Values { parts: vec![values], hints: Hints::of_formula(formula) })
    }

    /// From values that were proved by these cases, which then are their statement.
    pub fn of_cases(mut values: Values, cases: Cases) -> Self {
        values.hints.fitted = Some(cases);
        Self::Own(values)
    }

    fn own(&self) -> Option<&Values> {
        match self {
            Self::Own(own) | Self::Both(own, _) => Some(own),
            Self::General(_) => None,
        }
    }

    fn general(&self) -> Option<&General> {
        match self {
            Self::Own(_) => None,
            Self::Both(_, general) | Self::General(general) => Some(general),
        }
    }

    /// The values, if the outputs of one set of automata are those at every position that it covers.
    pub fn automata(&self) -> Option<&ProvedValues> {
        let [only] = &self.own()?.parts[..] else { return None };
        (only.extent().period.is_none() && only.subject().unbounded.is_none()).then_some(only)
    }

    /// Whether one automaton accepts each position with its Grundy value, and so can stand for a statement.
    fn has_grundy_graph(&self) -> bool {
        let Some([only]) = self.own().map(|own| &own.parts[..]) else { return false };
        only.extent().period.is_none() && matches!(only.subject().unbounded, Some(Unbounded::Grundy))
    }

    fn evidence(&self) -> Evidence {
        match self {
            Self::Own(own) | Self::Both(own, _) => Evidence::Automata(own.parts.clone()),
            Self::General(general) => {
                Evidence::Threshold(Box::new(general.generalisation.clone()), general.values.parts.clone())
            }
        }
    }

    /// The least counterexample to a claim about the scope, or `None` if it is true.
    pub fn counterexample(
        &self,
        scope: &Scope,
        claim: &Claim,
        edges: usize,
        budget: &Budget,
    ) -> Result<Option<Counterexample>> {
        let search = |scope: &Scope, values: &Values, claim: &Claim| {
            with_judges(scope, values, edges, budget, |judges| {
                let found = judges.iter().map(|judge| judge.counterexample(claim)).collect::<Result<Vec<_>>>()?;
                let is_least = found.iter().flatten().all(|own| own.is_least) && values.parts.len() == 1;
                Ok(Counterexample::least(found.into_iter().flatten(), scope.heaps())
                    .map(|least| Counterexample { is_least, ..least }))
            })
        };
        let General { generalisation, values } = match self {
            Self::Own(own) | Self::Both(own, _) => return search(scope, own, claim),
            Self::General(general) => &**general,
        };
        let mut found =
            search(&generalisation.at_threshold(scope)?, values, &claim.map(|expr| generalisation.lifted(expr)))?;
        found.iter_mut().for_each(|own| own.position.truncate(scope.variables().len()));
        Ok(found)
    }

    /// The theorem for the scope. It states `claim` if there is one, which must be true, and else what is learnt.
    pub fn theorem(&self, scope: &Scope, claim: Option<&Expr>, budget: &Budget) -> Result<Theorem> {
        let statement = match claim {
            Some(claim) => Statement::Formula(claim.clone()),
            None => self.statement(scope, Effort::Full, budget)?,
        };
        let is_linear = statement.formula(scope).is_some_and(|formula| Hints::of_formula(&formula).is_linear);
        let sorted = matches!(&statement, Statement::Cases(cases) if cases.sorted);
        // A claim is about heaps in any order, for which more than two would need a move in each.
        let is_short = claim.is_none() || scope.heaps() <= 2;
        let strategy = if is_linear && is_short { if_reached(self.strategy(scope, sorted, budget))? } else { None };
        let periodicity = if_reached(self.periodicity(scope, budget))?;
        // What was found in time is checked and reported even if the time is now up.
        let conjecture = Conjecture { statement, strategy, periodicity };
        Theorem::check(scope.clone(), conjecture, self.evidence(), CHECKING_EDGES, &budget.without_time_limit())
    }

    /// The theorem with its statement alone, which is sought only briefly.
    pub fn bare_theorem(&self, scope: &Scope, budget: &Budget) -> Result<Theorem> {
        let statement = self.statement(scope, Effort::Brief, budget)?;
        Theorem::check(scope.clone(), statement.into(), self.evidence(), CHECKING_EDGES, budget)
    }

    /// The theorem about every value at every position that the automata cover, which a narrower one follows from.
    pub fn lemma(&self, scope: &Scope, budget: &Budget) -> Result<Theorem> {
        let mut covered: Vec<&Expr> = Vec::new();
        if scope.family().is_none() {
            // The condition may have narrowed a parameter's axis, and then nothing is known of its other values.
            covered.extend(scope.subject()?.domain.conjuncts());
            if let Some([only]) = self.own().map(|own| &own.parts[..]) {
                covered.extend(only.extent().covered.conjuncts());
            }
            covered.retain(|part| !scope.domain().conjuncts().contains(part));
        }
        self.theorem(&scope.for_all_values(Expr::all(covered.into_iter().cloned().collect())), None, budget)
    }

    /// The shortest statement that is found.
    fn statement(&self, scope: &Scope, effort: Effort, budget: &Budget) -> Result<Statement> {
        let learn = |scope: &Scope, values: &Values| {
            if_reached(
                with_judges(scope, values, LEARNING_EDGES, budget, |judges| statement(judges, &values.hints, effort))
                    .map(Some),
            )
        };
        let is_for_all_heaps = !scope.condition().uses(&|slot| slot < scope.heaps()) && scope.value().is_none();
        if is_for_all_heaps && let Some(cases) = self.own().and_then(|own| own.hints.fitted.clone()) {
            return Ok(Statement::Cases(cases));
        }
        let mut learnt = None;
        if let Some(General { generalisation, values }) = self.general()
            && let Some(Statement::Cases(cases)) = learn(&generalisation.for_every_value(scope)?, values)?
        {
            let lowered = |line: &Line| {
                Some(Line {
                    when: simplified(&generalisation.lowered(&line.when))?,
                    value: generalisation.lowered(&line.value),
                })
            };
            let otherwise = cases.otherwise.as_ref().map(|otherwise| generalisation.lowered(otherwise));
            learnt = Some(Statement::Cases(Cases {
                lines: cases.lines.iter().filter_map(lowered).collect(),
                otherwise,
                ..cases
            }));
        } else if let Some(own) = self.own() {
            learnt = learn(scope, own)?;
        }
        match learnt {
            Some(cases @ Statement::Cases(_)) => Ok(cases),
            _ if self.automata().is_none() && !self.has_grundy_graph() => {
                budget.check()?;
                Err(undecided("the values were proved, but no statement was found for them"))
            }
            partial => Ok(partial.unwrap_or_else(Statement::automata_alone)),
        }
    }

    fn strategy(&self, scope: &Scope, sorted: bool, budget: &Budget) -> Result<Option<Vec<BestMove>>> {
        let learn = |scope: &Scope, values: &Values| {
            with_judges(scope, values, LEARNING_EDGES, budget, |judges| {
                strategy_in_parts(judges, &values.hints, sorted)
            })
        };
        let (Some(own), None) = (self.own(), scope.family()) else { return Ok(None) };
        let Some(General { generalisation, values }) = self.general() else { return learn(scope, own) };
        let lowered = |line: BestMove| {
            let to = line.to.iter().map(|heap| generalisation.lowered(heap)).collect();
            Some(BestMove { when: simplified(&generalisation.lowered(&line.when))?, to })
        };
        Ok(learn(&generalisation.for_every_value(scope)?, values)?
            .map(|lines| lines.into_iter().filter_map(lowered).collect()))
    }

    /// The least pre-period and period of the values of one heap, if they have them.
    fn periodicity(&self, scope: &Scope, budget: &Budget) -> Result<Option<Periodicity>> {
        /// An automaton with a period has about as many states as the period's odd part.
        const HEAPS_FOR_A_STATE: usize = 256;
        const FIRST_HEAPS: usize = 288;
        const LEAST_HEAPS: usize = 20_000;
        const GROWTH: usize = 4;
        let (Some(own), Some(values)) = (self.own(), self.automata()) else { return Ok(None) };
        if scope.variables().len() != 1 || *values.extent() != Extent::ALL && scope.family().is_none() {
            return Ok(None);
        }
        with_judges(scope, own, CHECKING_EDGES, budget, |judges| {
            let judge = &judges[0];
            let states: usize = judge.readings().iter().map(Automaton::states).sum();
            let seen = (own.hints.start + own.hints.periods.last().unwrap_or(&0)) as usize;
            let most = LEAST_HEAPS.max(HEAPS_FOR_A_STATE * states + GROWTH * GROWTH * seen);
            let mut sequence: Vec<Vec<Option<usize>>> = Vec::new();
            for length in std::iter::successors(Some(FIRST_HEAPS), |length| Some(GROWTH * length))
                .take_while(|&length| length <= most)
            {
                for heap in sequence.len()..length {
                    let at_heap = judge.readings().iter().map(|values| judge.logic().at(values, &[UBig::from(heap)]));
                    sequence.push(at_heap.collect::<Result<_>>()?);
                }
                let Some((start, length)) = eventual_period(&sequence) else { continue };
                let periodicity = Periodicity { start: start as u64, length: length as u64 };
                if periodicity.is_least_for(judge)? {
                    return Ok(Some(periodicity));
                }
            }
            Ok(None)
        })
    }
}
