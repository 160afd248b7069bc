//! `prove --certificate`: the stored form of a theorem. Reading one only parses it; the checker decides it again.

mod version_1;

use super::counts_file::{StoredCounts, StoredHeaps};
use super::lines::{BestMove, Cases};
use super::scope::{Narrowing, Request};
use super::stored_scope;
use super::wording::theorem_words;
use super::work_limit::{STEPS_FOR_AUTOMATA, STEPS_FOR_COUNTS, with_limited_work};
use crate::api::options::{Count, Options, PLAYERS};
use crate::api::report::Valuation;
use crate::api::verbs::verification::Verification;
use crate::io::Input;
use crate::theorem::{Medium, theorem_in_words};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use truel_check::automata::{Numeration, Stored};
use truel_check::theorem::thresholds::Generalisation;
use truel_check::theorem::{
    Arena, Conjecture, Evidence, Extent, Passes, ProvedValues, Quantity, Scope, Statement, Theorem,
};
use truel_core::base::budget::Budget;
use truel_core::base::error::{Error, Result, refuse};
use truel_core::base::players::Player;
use truel_core::lang::{Expr, Sort};
use truel_core::play::{Ending, Goal};
use version_1::Version1;

pub(in crate::api) const FORMAT: &str = "truel-theorem";
const VERSION: u64 = 2;
/// The memory that a file takes once it is read, for each of its bytes.
const BYTES_FOR_A_BYTE: usize = 16;
/// A stored theorem is decided within the budget alone.
const NO_EDGE_LIMIT: usize = usize::MAX;

/// Its fields are its own, so that new options cannot change the format.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TheoremFile {
    format: String,
    version: u64,
    /// The text of the rules. For a family, the name of the game on graphs, and the automata are then of its counters.
    game: Input,
    /// Which lists of heaps are positions, if not all are.
    positions: Option<String>,
    family: Option<String>,
    set: Vec<String>,
    heaps: StoredHeaps,
    passes: Stock,
    for_all: Vec<String>,
    /// With `players` in `for_all`, the least number.
    players: usize,
    ending: Ending,
    grundy: bool,
    /// With no Grundy values and neither of these, the question is who can force a win.
    alliances: Option<String>,
    coalition: Option<Vec<usize>>,
    #[serde(rename = "where")]
    condition: Option<String>,
    value: Option<usize>,
    /// Beside `cases`, it must be the very formula that they give.
    formula: Option<String>,
    cases: Option<Cases>,
    /// What is said beside automata, where there is no formula.
    simple_cases: Option<Cases>,
    conditions: BTreeMap<usize, Cases>,
    strategy: Option<Vec<BestMove>>,
    /// A constant that is a last parameter in the automata.
    threshold: Option<i128>,
    numeration: Option<Numeration>,
    parts: Vec<Part>,
    /// For any number of heaps, this takes the place of the automata.
    #[serde(skip_serializing_if = "Option::is_none")]
    counts: Option<StoredCounts>,
}

/// How many passes the players share.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Stock {
    Exactly(usize),
    Any,
}

/// The values in one extent.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    /// The positions that the automata cover, if not all.
    covered: Option<String>,
    period: Option<String>,
    /// For each coalition or alliance matrix, and for each mover and set of players who have left.
    automata: Vec<Vec<Stored>>,
}

impl Part {
    fn new(values: &ProvedValues, budget: &Budget) -> Result<Self> {
        let subject = values.subject();
        let logic = values.logic(budget);
        let Extent { covered, period } = values.extent();
        let stored = |layer| truel_engine::automata::stored(&logic, std::slice::from_ref(layer), subject.axes());
        Ok(Self {
            covered: (*covered != Expr::TRUE).then(|| covered.text(&subject.rules.heaps)),
            period: period.as_ref().map(|period| period.text(&subject.rules.heaps)),
            automata: (0..subject.reading.goals().len())
                .map(|goal| values.layers(goal).iter().map(stored).collect())
                .collect::<Result<_>>()?,
        })
    }

    fn check(&self, whole: &Arena) -> Result<ProvedValues> {
        let subject = whole.subject();
        let read =
            |text: &Option<String>, sort| text.as_ref().map(|text| subject.rules.formula(text, Some(sort))).transpose();
        let extent = Extent {
            covered: read(&self.covered, Sort::Condition)?.unwrap_or(Expr::TRUE),
            period: read(&self.period, Sort::Number)?,
        };
        let restored =
            |stored| whole.logic().restored(stored, 0, subject.axes(), subject.reading.goals()[0].outcomes());
        let layers =
            self.automata.iter().map(|layers| layers.iter().map(restored).collect()).collect::<Result<Vec<_>>>()?;
        ProvedValues::check(&whole.within(&extent)?, &layers)
    }
}

impl TheoremFile {
    pub fn new(theorem: &Theorem, budget: &Budget) -> Result<Self> {
        let scope = theorem.scope();
        let names = scope.variables();
        let (threshold, parts) = match theorem.evidence() {
            Evidence::Automata(parts) => (None, &parts[..]),
            Evidence::Threshold(general, parts) => (Some(general.threshold()), &parts[..]),
            Evidence::Counts(_) | Evidence::Distances => (None, &[][..]),
            Evidence::Octal(_) => refuse!("the period of an octal game has no theorem file"),
        };
        let goal = if let Quantity::Value(goal) = scope.quantity() { Some(goal) } else { None };
        let mut file = Self {
            format: FORMAT.into(),
            version: VERSION,
            game: match scope.family() {
                Some(_) => Input::Text(scope.game().name.clone()),
                None => stored_scope::rule_file(scope),
            },
            positions: stored_scope::positions(scope),
            family: scope.family().map(|family| family.text.clone()),
            set: stored_scope::set(scope),
            heaps: StoredHeaps::of(scope),
            passes: match scope.hypotheses().passes {
                Passes::None => Stock::Exactly(0),
                Passes::Exactly(passes) => Stock::Exactly(passes as usize),
                Passes::Any => Stock::Any,
            },
            grundy: *scope.quantity() == Quantity::Grundy,
            for_all: stored_scope::for_all(scope),
            players: scope.turns().players,
            ending: scope.turns().ending,
            alliances: if let Some(Goal::Alliances(alliances)) = goal { Some(alliances.to_string()) } else { None },
            coalition: goal.and_then(Goal::member_numbers),
            condition: scope.hypotheses().condition.clone(),
            value: scope.value(),
            formula: theorem.formula().map(|formula| formula.text(names)),
            cases: None,
            simple_cases: None,
            conditions: BTreeMap::new(),
            strategy: theorem.strategy().map(|lines| BestMove::written(lines, scope)),
            threshold,
            numeration: parts.first().map(|part| part.numeration().clone()),
            counts: match theorem.evidence() {
                Evidence::Counts(values) => Some(StoredCounts::new(values, scope)),
                _ => None,
            },
            parts: parts.iter().map(|part| Part::new(part, budget)).collect::<Result<_>>()?,
        };
        match theorem.statement() {
            Statement::Formula(_) => {}
            Statement::Cases(cases) => file.cases = Some(Cases::written(cases, scope)),
            Statement::Automata { simple, conditions } => {
                file.simple_cases = Some(Cases::written(simple, scope));
                file.conditions =
                    conditions.iter().map(|(&value, cases)| (value, Cases::written(cases, scope))).collect();
            }
        }
        Ok(file)
    }

    fn request(&self, budget: &Budget) -> Result<Request> {
        let is_for_every_number = self.for_all.iter().any(|name| name == PLAYERS);
        let options = Options {
            players: if is_for_every_number { None } else { Some(self.players) },
            passes: Some(match self.passes {
                Stock::Exactly(passes) => Count::Exactly(passes),
                Stock::Any => Count::Any,
            }),
            grundy: self.grundy,
            ending: Some(self.ending),
            alliances: self.alliances.clone().map(Input::Text),
            coalition: self.coalition.clone(),
            classify: !self.grundy && self.alliances.is_none() && self.coalition.is_none(),
            set: self.set.clone(),
            family: self.family.clone(),
            heaps: Some(self.heaps.as_option()),
            for_all: self.for_all.clone(),
            value: self.value.map(|value| value.to_string()),
            ..Options::default()
        };
        let narrowing = Narrowing { condition: self.condition.as_deref(), positions: self.positions.as_deref() };
        let request = Request::read(&self.game, narrowing, &options, budget)?;
        if request.scope.turns().players != self.players {
            refuse!("the condition allows another least number of players than the file states");
        }
        let has_named_heaps = self.family.is_none() && self.heaps != StoredHeaps::Any;
        if StoredHeaps::of(&request.scope) != self.heaps || !has_named_heaps && self.positions.is_some() {
            refuse!("the heaps or the positions do not fit the family");
        }
        Ok(request)
    }

    fn statement(&self, request: &Request) -> Result<Statement> {
        let scope = &request.scope;
        let is_beside_automata = self.simple_cases.is_some() || !self.conditions.is_empty();
        match (&self.formula, &self.cases) {
            (None, None) => {
                let simple = self.simple_cases.as_ref().map(|cases| cases.read(scope)).transpose()?.unwrap_or_default();
                let conditions = self
                    .conditions
                    .iter()
                    .map(|(&value, cases)| Ok((value, cases.read(scope)?)))
                    .collect::<Result<_>>()?;
                Ok(Statement::Automata { simple, conditions })
            }
            _ if is_beside_automata => refuse!("a theorem with a formula has no simple cases or conditions"),
            (Some(formula), None) => Ok(Statement::Formula(request.claim(formula)?)),
            (formula, Some(cases)) => {
                let cases = cases.read(scope)?;
                if formula
                    .as_ref()
                    .is_some_and(|formula| *formula != cases.formula(scope.heaps()).text(scope.variables()))
                {
                    refuse!("the formula is not the one that the cases give");
                }
                Ok(Statement::Cases(cases))
            }
        }
    }

    fn evidence(&self, scope: &Scope, budget: &Budget) -> Result<Evidence> {
        let has_automata = self.numeration.is_some() || self.threshold.is_some() || !self.parts.is_empty();
        match &self.counts {
            Some(counts) if !has_automata => return counts.check(scope, budget),
            None if !has_automata => return Ok(Evidence::Distances),
            None if !scope.has_any_heaps() => {}
            _ => refuse!("a theorem has automata for a fixed number of heaps, and counts for any number"),
        }
        let Some(numeration) = self.numeration.clone().filter(Numeration::is_supported) else {
            refuse!("the numeration is not one that a theorem can have");
        };
        let general = self.threshold.map(|threshold| Generalisation::new(scope, threshold)).transpose()?;
        let proved_about =
            general.as_ref().map_or_else(|| Ok(scope.clone()), |general| general.for_every_value(scope))?;
        let whole = Arena::new(proved_about.subject()?, numeration, budget)?;
        let parts = self.parts.iter().map(|part| part.check(&whole)).collect::<Result<_>>()?;
        Ok(match general {
            Some(general) => Evidence::Threshold(Box::new(general), parts),
            None => Evidence::Automata(parts),
        })
    }

    fn check(&self, budget: &Budget) -> Result<Verification> {
        let request = self.request(budget)?;
        let scope = &request.scope;
        let strategy =
            self.strategy.as_ref().map(|lines| lines.iter().map(|line| line.read(scope)).collect()).transpose()?;
        let conjecture = Conjecture { statement: self.statement(&request)?, strategy, periodicity: None };
        let theorem = Theorem::check(scope.clone(), conjecture, self.evidence(scope, budget)?, NO_EDGE_LIMIT, budget)?;

        let about = theorem_words(&theorem, Player::at(0), Medium::Terminal);
        let mut lines = vec![about.heading()];
        if scope.family().is_none() {
            lines.push(stored_scope::rules_in_words(scope));
        }
        lines.push(theorem_in_words(&theorem, about, None, None));
        if theorem.formula().is_none() {
            let is_periodic = self.parts.iter().any(|part| part.period.is_some());
            lines.push(format!(
                "The automata in the file give the values{}.",
                if is_periodic { " in the first periods, after which they repeat" } else { "" }
            ));
        }
        Ok(Verification {
            valid: true,
            statement: lines.join("\n"),
            assumed: Some(request.assumed.by("certificate")),
            valuation: Valuation::default(),
        })
    }
}

/// The inner error is a flaw in the theorem.
pub(in crate::api) fn check(text: &str, version: u64, budget: &Budget) -> Result<Result<Verification>> {
    budget.afford(BYTES_FOR_A_BYTE * text.len(), "the certificate")?;
    let parsed = match version {
        1 => serde_json::from_str::<Version1>(text).map(TheoremFile::from),
        VERSION => serde_json::from_str(text),
        _ => refuse!("this theorem has version {version}, but this Truel reads versions 1 to {VERSION}"),
    };
    let file = match parsed {
        Ok(file) => file,
        Err(error) => return Ok(Err(Error::input(error.to_string()))),
    };
    let steps = if file.heaps == StoredHeaps::Any { STEPS_FOR_COUNTS } else { STEPS_FOR_AUTOMATA };
    Ok(with_limited_work(steps, budget, |budget| file.check(budget)))
}
