//! The answer of `prove`, as programs get it.

use super::chance_report::ChanceReport;
use super::exports;
use super::lines::{BestMove, Cases};
use super::report::Report;
use super::status::Status;
use crate::api::options::Count;
use crate::api::reply::AnswerKind;
use crate::api::report::{Assumed, big_number, digits_as_numbers};
use crate::io::Format;
use crate::theorem::{Medium, ValueAutomaton, movers, statement_latex};
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use truel_check::theorem::{Board, Evidence, Scope, Statement};
use truel_core::base::error::{Result, printable};
use truel_core::lang::Expr;
use truel_engine::discover::Outcome;
use truel_engine::export::smt::BestMoveAs;

/// The answer of [`prove`](crate::prove).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Proof {
    /// What it assumed.
    #[serde(flatten)]
    pub assumed: Assumed,
    /// How far the statement was settled.
    pub status: Status,
    /// The number of heaps, unless the statement is about a family.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heaps: Option<Count>,
    /// The names that the statement uses: the heaps or a family's letters, and then those of `passes`, the free parameters
    /// and `players` that it is general in. With `players` among them, [`Assumed::players`] is the least number.
    pub variables: Vec<String>,
    /// The rules of a game on heaps, a line each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<String>,
    /// Which values of the variables are positions, if not all are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positions: Option<String>,
    /// The players who may be the first to move.
    pub movers: Vec<usize>,
    /// The condition that narrows the statement.
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
    /// The one value that the statement is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<usize>,
    /// With random players, the one player whose chance the statement gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<usize>,
    /// The statement that was found or claimed, unless only an automaton gives the values.
    pub cases: Option<Cases>,
    /// The same as one expression of the rule language.
    pub formula: Option<String>,
    /// The same in LaTeX, for amsmath.
    pub latex: Option<String>,
    /// A proved best move from every position, if one was found.
    pub strategy: Option<Vec<BestMove>>,
    /// Where there is no formula, a condition for each value that has one.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub conditions: BTreeMap<usize, String>,
    /// Where there is no formula, lines that are true but leave positions out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub simple_cases: Option<Cases>,
    /// The proved automaton, if it was asked for or there is no formula.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub automaton: Option<ValueAutomaton>,
    /// The proof in words, a paragraph each, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Vec<String>>,
    /// The counterexample of least sum, and then lexicographically least: its heaps, in decimal.
    #[serde(serialize_with = "digits_as_numbers")]
    pub counterexample: Option<Vec<String>>,
    /// Whether that counterexample was shown to be the least. It is not if the budget ran out first, or it came from a
    /// table that holds only some values of a parameter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample_is_least: Option<bool>,
    /// The values of the free parameters there, in decimal.
    #[serde(serialize_with = "as_named_numbers", skip_serializing_if = "BTreeMap::is_empty")]
    pub counterexample_set: BTreeMap<String, String>,
    /// The least mover for whom the claim fails there.
    pub counterexample_mover: Option<usize>,
    /// The claimed value there, if it is within 64 bits.
    pub claimed_value: Option<i64>,
    /// The true value there.
    pub true_value: Option<usize>,
    /// With random players, the claimed chance there, as a fraction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub claimed_chance: Option<String>,
    /// With random players, the true chance there, as a fraction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub true_chance: Option<String>,
    /// Whether the statement is proved to hold for every greater number of players too.
    pub holds_for_more_players: bool,
    /// For one heap, the least period of the values.
    pub period: Option<u64>,
    /// For one heap, the least heap from which they are periodic.
    pub preperiod: Option<u64>,
    /// For an observed statement, the greatest heap that was tabulated.
    pub observed_to: Option<u64>,
    /// For an observed statement, the special cases that were proved, each as values of some variables.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proved_for: Option<Vec<BTreeMap<String, u64>>>,
    /// Why the status is `observed` or `unknown`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The files that were asked for and not written. A warning says why, and an older file of that name is unchanged.
    #[serde(skip)]
    pub unwritten: Vec<PathBuf>,
    #[serde(skip)]
    pub(super) settled: Settled,
}

/// What a proof's other forms are made from.
#[derive(Clone, Debug)]
pub(super) enum Settled {
    Values(Arc<Report>),
    Chances(Arc<ChanceReport>),
}

fn as_named_numbers<S: Serializer>(
    named: &BTreeMap<String, String>,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_map(named.iter().map(|(name, digits)| (name, big_number(&digits.parse().unwrap_or_default()))))
}

impl Proof {
    pub(super) fn new(assumed: Assumed, report: &Arc<Report>) -> Self {
        let mut proof = Self::of_scope(assumed, &report.scope, Settled::Values(report.clone()));
        proof.add_statement(report);
        proof.add_outcome(report);
        proof
    }

    /// An answer that has its scope, and no statement or outcome yet.
    pub(super) fn of_scope(assumed: Assumed, scope: &Scope, settled: Settled) -> Self {
        let names = scope.variables();
        let unless_true = |condition: &Expr| {
            let parts: Vec<Expr> = condition.conjuncts().into_iter().cloned().collect();
            (!parts.is_empty()).then(|| Expr::All(parts).text(names))
        };
        let movers: Vec<usize> = movers(scope).into_iter().map(|mover| mover.number()).collect();
        let first = if movers.contains(&assumed.first) {
            assumed.first
        } else {
            movers.first().copied().unwrap_or(assumed.first)
        };
        Self {
            assumed: Assumed { first, ..assumed },
            status: Status::Unknown,
            heaps: match scope.hypotheses().board {
                Board::Heaps { count, .. } => Some(Count::Exactly(count)),
                Board::AnyHeaps => Some(Count::Any),
                Board::Family(_) => None,
            },
            variables: names.to_vec(),
            rules: scope.rules().lines.clone(),
            positions: unless_true(scope.domain()),
            movers,
            scope: unless_true(scope.condition()),
            value: scope.value(),
            cases: None,
            formula: None,
            latex: None,
            strategy: None,
            conditions: BTreeMap::new(),
            simple_cases: None,
            automaton: None,
            proof: None,
            counterexample: None,
            counterexample_is_least: None,
            counterexample_set: BTreeMap::new(),
            counterexample_mover: None,
            claimed_value: None,
            true_value: None,
            chance: None,
            claimed_chance: None,
            true_chance: None,
            holds_for_more_players: false,
            period: None,
            preperiod: None,
            observed_to: None,
            proved_for: None,
            reason: None,
            unwritten: Vec::new(),
            settled,
        }
    }

    fn add_statement(&mut self, report: &Report) {
        let scope = &report.scope;
        self.automaton = report.automaton.clone();
        let Some(statement) = report.statement() else { return };
        self.formula = statement.formula(scope).map(|formula| formula.text(scope.variables()));
        let Some(cases) = statement.cases(scope) else { return };
        self.cases = Some(Cases::written(&cases, scope));
        self.latex = Some(statement_latex(&cases, report.about(Medium::Terminal)));
    }

    fn add_outcome(&mut self, report: &Report) {
        let scope = &report.scope;
        match &report.outcome {
            Outcome::Proved(finding) => {
                let theorem = &finding.theorem;
                self.status = Status::Proved;
                self.strategy = theorem.strategy().map(|lines| BestMove::written(lines, scope));
                self.holds_for_more_players = theorem.holds_for_more_players();
                self.period = theorem.periodicity().map(|periodicity| periodicity.length);
                self.preperiod = theorem.periodicity().map(|periodicity| periodicity.start);
                self.proof = report
                    .argument
                    .as_ref()
                    .map(|argument| argument.words(theorem, report.about(Medium::Terminal)).paragraphs());
                if let Statement::Automata { simple, conditions } = theorem.statement() {
                    let condition =
                        |cases: &truel_check::theorem::Cases| cases.formula(scope.heaps()).text(scope.variables());
                    self.conditions = conditions.iter().map(|(&value, cases)| (value, condition(cases))).collect();
                    self.simple_cases = (!simple.lines.is_empty()).then(|| Cases::written(simple, scope));
                }
                if matches!(theorem.evidence(), Evidence::Counts(_)) {
                    self.assumed.method = "counts".into();
                }
                if matches!(theorem.evidence(), Evidence::Octal(_)) {
                    self.assumed.method = "guy-smith".into();
                }
            }
            Outcome::Refuted(found) => {
                let mut numbers: Vec<String> = found.position.iter().map(ToString::to_string).collect();
                let parameters = numbers.split_off(scope.heaps_in(&found.position));
                self.status = Status::Refuted;
                self.counterexample = Some(numbers);
                self.counterexample_is_least = Some(found.is_least);
                self.counterexample_set = scope.variables()[scope.heaps()..].iter().cloned().zip(parameters).collect();
                self.counterexample_mover = Some(found.mover.number());
                self.claimed_value = report.claimed_value(found);
                self.true_value = Some(found.actual);
            }
            Outcome::Observed { most, reason, proved_for, .. } => {
                self.proved_for = Some(proved_for.iter().map(|instance| instance.iter().cloned().collect()).collect());
                self.status = Status::Observed;
                self.observed_to = Some(*most);
                self.reason = Some(reason.clone());
                self.assumed.method = "table".into();
            }
            Outcome::Unknown { reason } => self.reason = Some(reason.to_string()),
        }
    }

    /// Records how writing a file went. `written` can hold what the file's reader must be told.
    pub(super) fn note_file(&mut self, path: &Path, written: Result<Option<String>>) {
        let name = printable(&path.display().to_string());
        match written {
            Ok(None) => {}
            Ok(Some(note)) => self.assumed.warnings.push(format!("{name}: {note}")),
            Err(reason) => {
                let mut warning = format!("{name} was not written: {reason}");
                if path.exists() {
                    warning += &format!(". What is now in {name} is older, and says nothing of this answer");
                }
                self.assumed.warnings.push(warning);
                self.unwritten.push(path.into());
            }
        }
    }

    /// A script that goes on after success must not take an older file for this theorem's.
    pub(super) fn answer_kind(&self) -> AnswerKind {
        if self.status == Status::Proved && !self.unwritten.is_empty() {
            return AnswerKind::FileNotWritten;
        }
        self.status.answer_kind()
    }

    /// The proof obligation in SMT-LIB 2, if there is a formula. A solver answers `unsat` if the statement holds.
    pub fn smt2(&self) -> Result<Option<String>> {
        let Settled::Values(report) = &self.settled else { return Ok(None) };
        exports::smt2(report, BestMoveAs::Instances(&report.budget))
    }

    /// As [`smt2`](Self::smt2), in a form that costs no search.
    pub(super) fn quantified_smt2(&self) -> Option<String> {
        let Settled::Values(report) = &self.settled else { return None };
        exports::smt2(report, BestMoveAs::Quantifier).ok().flatten()
    }

    /// The automaton's diagram as SVG, PNG, PDF or DOT, or the theorem as TeX.
    pub fn render(&self, format: Format) -> Result<Vec<u8>> {
        match &self.settled {
            Settled::Values(report) => report.render(format),
            Settled::Chances(report) => report.render(format),
        }
    }

    pub(super) fn exhibits(&self) -> serde_json::Value {
        match &self.settled {
            Settled::Values(report) => report.exhibits(),
            Settled::Chances(report) => report.exhibits(),
        }
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.settled {
            Settled::Values(report) => f.write_str(&report.words()),
            Settled::Chances(report) => f.write_str(&report.words()),
        }
    }
}
