//! A theorem: a statement with its whole scope and its evidence. Only this file makes one.

use super::arena::Extent;
use super::cases::{Cases, Line};
use super::claim::{Claim, Judge, check_coverage};
use super::corollaries::{Periodicity, holds_for_more_players};
use super::counts::CountedValues;
use super::distances;
use super::octal::GrundyPeriod;
use super::scope::{Quantity, Scope};
use super::strategy::{BestMove, StrategyJudge};
use super::thresholds::Generalisation;
use super::values::ProvedValues;
use crate::automata::{Automaton, Logic};
use std::collections::BTreeMap;
use truel_core::base::budget::Budget;
use truel_core::base::error::{Result, refuse};
use truel_core::base::words::joined;
use truel_core::game::Kind;
use truel_core::lang::Expr;

/// What a theorem rests on. Each kind can be made only by its own check.
#[derive(Clone)]
pub enum Evidence {
    /// Values that the induction proved, in one or more extents that cover the scope between them.
    Automata(Vec<ProvedValues>),
    /// The same for a more general game, in which a large constant is a parameter.
    Threshold(Box<Generalisation>, Vec<ProvedValues>),
    /// The period of an octal game.
    Octal(GrundyPeriod),
    /// Values for any number of heaps, as a formula in counts of heaps that the induction proved.
    Counts(Box<CountedValues>),
    /// Nothing but the statement, which says where the previous player wins. [`Theorem::check`] decides it by itself.
    Distances,
}

/// What is said of the positions in a scope.
#[derive(Clone, Debug)]
pub enum Statement {
    /// One expression, as a person gave it.
    Formula(Expr),
    Cases(Cases),
    /// That the automata give the values, and what little can be said more simply.
    Automata {
        /// Lines that are each true, but leave positions out. They have no `otherwise`.
        simple: Cases,
        /// For some values, the lines where exactly the quantity has that value.
        conditions: BTreeMap<usize, Cases>,
    },
}

/// A statement, and what may be said with it.
#[derive(Clone, Debug)]
pub struct Conjecture {
    pub statement: Statement,
    /// For ascending heaps if the statement's cases are.
    pub strategy: Option<Vec<BestMove>>,
    pub periodicity: Option<Periodicity>,
}

impl Conjecture {
    /// Whether it is a formula, or cases for heaps in any order, and nothing else.
    fn is_plain_statement(&self) -> bool {
        let is_plain = matches!(self.statement, Statement::Formula(_) | Statement::Cases(Cases { sorted: false, .. }));
        is_plain && self.strategy.is_none() && self.periodicity.is_none()
    }
}

impl From<Statement> for Conjecture {
    fn from(statement: Statement) -> Self {
        Self { statement, strategy: None, periodicity: None }
    }
}

/// A conjecture that has been decided for all that its scope covers.
#[derive(Clone)]
pub struct Theorem {
    scope: Scope,
    conjecture: Conjecture,
    evidence: Evidence,
    holds_for_more_players: bool,
    /// The values for each mover, or once for all, where one automaton has them for all positions that it covers.
    readings: Option<Vec<Automaton>>,
}

impl Theorem {
    /// Decides a conjecture from evidence. A false one is an error of input, which says where it fails.
    ///
    /// A construction that needs more than `most_edges` gives up.
    pub fn check(
        scope: Scope,
        conjecture: Conjecture,
        evidence: Evidence,
        most_edges: usize,
        budget: &Budget,
    ) -> Result<Self> {
        let unchanged = |expr: &Expr| expr.clone();
        let findings = match &evidence {
            Evidence::Automata(parts) => decide(&scope, &conjecture, parts, &unchanged, most_edges, budget)?,
            Evidence::Threshold(general, parts)
                if conjecture.strategy.is_none() && conjecture.periodicity.is_none() =>
            {
                let lifted = |expr: &Expr| general.lifted(expr);
                let findings = decide(&general.at_threshold(&scope)?, &conjecture, parts, &lifted, most_edges, budget)?;
                Findings { readings: None, ..findings }
            }
            Evidence::Counts(values) if conjecture.is_plain_statement() => {
                values.confirm(&scope, &conjecture.statement.obligations(&scope)?.claims, budget)?;
                Findings { holds_for_more_players: false, readings: None }
            }
            Evidence::Distances if conjecture.is_plain_statement() => {
                // This refuses lines that give another value than the scope's.
                conjecture.statement.obligations(&scope)?;
                let condition = conjecture.statement.formula(&scope).expect("a plain statement has a formula");
                distances::check(&scope, &condition, most_edges, budget)?;
                Findings { holds_for_more_players: false, readings: None }
            }
            _ => refuse!("this evidence does not fit the statement"),
        };
        let Findings { holds_for_more_players, readings } = findings;
        Ok(Self { scope, conjecture, evidence, holds_for_more_players, readings })
    }

    /// The theorem that states a Grundy period.
    pub fn of_grundy_period(scope: Scope, period: GrundyPeriod) -> Result<Self> {
        let is_same_game = matches!(&scope.game().kind, Kind::Rules(rules) if period.is_about(rules));
        let is_whole = scope.variables().len() == 1 && scope.value().is_none() && *scope.condition() == Expr::TRUE;
        if !is_same_game || !is_whole || *scope.quantity() != Quantity::Grundy {
            refuse!("a Grundy period is about all single heaps of its own game");
        }
        let periodicity = Periodicity { start: period.start() as u64, length: period.length() as u64 };
        let conjecture = Conjecture { periodicity: Some(periodicity), ..Statement::Cases(period.cases()).into() };
        Ok(Self { scope, conjecture, evidence: Evidence::Octal(period), holds_for_more_players: false, readings: None })
    }

    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    pub fn statement(&self) -> &Statement {
        &self.conjecture.statement
    }

    /// The statement as lines, unless only automata give the values.
    pub fn cases(&self) -> Option<Cases> {
        self.statement().cases(&self.scope)
    }

    /// The statement as one expression, unless only automata give the values.
    pub fn formula(&self) -> Option<Expr> {
        self.statement().formula(&self.scope)
    }

    pub fn strategy(&self) -> Option<&[BestMove]> {
        self.conjecture.strategy.as_deref()
    }

    pub fn periodicity(&self) -> Option<Periodicity> {
        self.conjecture.periodicity
    }

    pub fn evidence(&self) -> &Evidence {
        &self.evidence
    }

    /// The proved values, if one set of automata has them for the whole scope.
    pub fn values(&self) -> Option<&ProvedValues> {
        match &self.evidence {
            Evidence::Automata(parts) if self.readings.is_some() => parts.first(),
            _ => None,
        }
    }

    /// Those values as functions of the scope's variables: for each mover, or once for all.
    pub fn readings(&self) -> Option<&[Automaton]> {
        self.readings.as_deref()
    }

    /// The proved values, if they have no bound and one automaton has their graph for the whole scope.
    pub fn graph(&self) -> Option<&ProvedValues> {
        let Evidence::Automata(parts) = &self.evidence else { return None };
        let [only] = &parts[..] else { return None };
        (only.subject().unbounded.is_some() && only.extent().period.is_none()).then_some(only)
    }

    /// Whether the statement holds for every greater number of players too.
    pub fn holds_for_more_players(&self) -> bool {
        self.holds_for_more_players
    }
}

impl Statement {
    /// That the automata give the values, with nothing said more simply.
    pub fn automata_alone() -> Self {
        Self::Automata { simple: Cases::default(), conditions: BTreeMap::new() }
    }

    pub fn cases(&self, scope: &Scope) -> Option<Cases> {
        match self {
            Self::Formula(formula) => Some(Cases::of_formula(formula, scope)),
            Self::Cases(cases) => Some(cases.clone()),
            Self::Automata { .. } => None,
        }
    }

    pub fn formula(&self, scope: &Scope) -> Option<Expr> {
        match self {
            Self::Formula(formula) => Some(formula.clone()),
            Self::Cases(cases) => Some(cases.formula(scope.heaps())),
            Self::Automata { .. } => None,
        }
    }

    /// The claims that the statement consists of, and the views of the values that it takes to be symmetric.
    pub(super) fn obligations(&self, scope: &Scope) -> Result<Obligations> {
        let mut all = Obligations::default();
        match self {
            Self::Formula(formula) => all.claims.push(Claim::about(scope, formula.clone())),
            Self::Cases(cases) => all.add_whole(cases, scope.value(), scope.heaps())?,
            Self::Automata { simple, conditions } => {
                all.add_lines(simple, scope.value(), scope.heaps());
                for (&value, cases) in conditions {
                    all.add_whole(cases, Some(value), scope.heaps())?;
                }
                let is_about_another =
                    |line: &Line| scope.value().is_some_and(|value| line.value != Expr::Number(value as i128));
                if simple.otherwise.is_some() || simple.lines.iter().any(is_about_another) {
                    refuse!("the simple lines say more than they can");
                }
            }
        }
        Ok(all)
    }
}

#[derive(Default)]
pub(super) struct Obligations {
    pub claims: Vec<Claim>,
    /// Each is the one value whose positions must be symmetric, or `None` for all values.
    pub symmetries: Vec<Option<usize>>,
}

impl Obligations {
    fn add_lines(&mut self, cases: &Cases, value: Option<usize>, heaps: usize) {
        self.claims.extend(cases.line_claims(heaps));
        if cases.sorted {
            self.symmetries.push(value);
        }
    }

    fn add_whole(&mut self, cases: &Cases, value: Option<usize>, heaps: usize) -> Result<()> {
        self.add_lines(cases, value, heaps);
        let Some(rest) = cases.remaining_claim(heaps, value) else {
            refuse!("the cases must have an `otherwise`, or else all give the one value that they are about");
        };
        self.claims.push(rest);
        Ok(())
    }
}

struct Findings {
    holds_for_more_players: bool,
    readings: Option<Vec<Automaton>>,
}

/// Decides a conjecture on each part of the evidence. `translated` turns its expressions into those of the scope.
fn decide(
    scope: &Scope,
    conjecture: &Conjecture,
    parts: &[ProvedValues],
    translated: &dyn Fn(&Expr) -> Expr,
    most_edges: usize,
    budget: &Budget,
) -> Result<Findings> {
    let Some(first) = parts.first() else { refuse!("there is no automaton") };
    if parts.iter().any(|part| part.numeration() != first.numeration()) {
        refuse!("this evidence does not fit the statement");
    }
    let is_graph = scope.value_count().is_none();
    if is_graph && conjecture.periodicity.is_some() {
        refuse!("a least period is decided only for values with a bound");
    }
    let mut logic: Logic = first.logic(budget);
    logic.most_edges = most_edges;
    let judges = parts.iter().map(|part| Judge::new(scope, part, &logic)).collect::<Result<Vec<_>>>()?;
    check_coverage(&judges)?;
    let obligations = conjecture.statement.obligations(scope)?;
    let said = obligations.claims.iter().flat_map(|claim| [&claim.when, &claim.formula]);
    let moves = conjecture.strategy.iter().flatten().flat_map(|line| line.to.iter().chain([&line.when]));
    // Movers are tried up to the least number of players, which says nothing of the later seats.
    if scope.players_slot().is_some() && said.clone().chain(moves.clone()).any(Expr::names_mover) {
        refuse!("a statement for every number of players cannot name `mover`");
    }
    for judge in &judges {
        for &view in &obligations.symmetries {
            if !judge.is_symmetric(view)? {
                refuse!("the cases are for ascending heaps, but the order of the heaps matters");
            }
        }
        for claim in &obligations.claims {
            if let Some(found) = judge.counterexample(&claim.map(translated))? {
                refuse!(
                    "the statement is wrong at {} with player {} to move",
                    joined(found.position, ","),
                    found.mover
                );
            }
        }
        if let Some(strategy) = &conjecture.strategy {
            let sorted = matches!(&conjecture.statement, Statement::Cases(cases) if cases.sorted);
            if !StrategyJudge::new(judge, &judge.values().arena(budget)?, sorted)?.accepts(strategy)? {
                refuse!("the strategy does not give a best move from every position");
            }
        }
        if let Some(periodicity) = conjecture.periodicity
            && !periodicity.is_least_for(judge)?
        {
            refuse!("that is not the least period of the values");
        }
    }
    let is_one_automaton = !is_graph && matches!(parts, [only] if matches!(only.extent(), Extent { period: None, .. }));
    Ok(Findings {
        holds_for_more_players: !is_graph && holds_for_more_players(&judges, said.chain(moves)),
        readings: is_one_automaton.then(|| judges[0].readings().to_vec()),
    })
}
