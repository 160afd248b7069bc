//! `prove`: a formula for all positions.

mod family;
mod grundy;
mod request;
pub(in crate::api) mod theorem_file;
mod wording;

pub(super) use request::{heap_count, provable};

use super::table::FOR_ONE_POSITION;
use crate::api::arguments::Arguments;
use crate::api::framing::{CHANCE, Framing, SEATING, SURE_QUESTION};
use crate::api::members::Typed;
use crate::api::report::{Assumed, big_number, digits_as_numbers};
use crate::api::subject::one_value;
use crate::api::verb::{Reply, Standing, Verb};
use crate::base::budget::Budget;
use crate::base::error::{ErrorKind, Result};
use crate::base::limits;
use crate::base::players::Player;
use crate::base::setting::Setting;
use crate::io::{Format, file_error, write_json, write_whole};
use crate::lang::Expr;
use crate::play::{Ending, Goal, Reading};
use crate::proof::{smt, walnut};
use crate::prove::{self, Counterexample, Effort, Formula, Truth, Verdict};
use crate::session::planner::PROOF_SECONDS;
use request::{Checked, Request};
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;
use std::path::Path;
use theorem_file::TheoremFile;
use wording::Wording;

const PLACES: usize = 40;
/// Where there is no formula for all values, each of at most this many is given a condition if it has one.
const MOST_CONDITIONS: usize = 6;

pub(in crate::api) const VERB: Verb = Verb {
    name: "prove",
    about: Some("Find a theorem for all positions and prove it, or check yours"),
    examples: &[
        "truel prove wythoff -n 3",
        "truel prove wythoff -n 2 --ending normal --value P",
        "truel prove cutthroat \"1(a*2, b*3)\" --classify",
        "truel prove wythoff -n 4 --claim \"if x == y then 1 else 2\" --where \"1 <= x <= y\"",
    ],
    operands: &[Setting::Game, Setting::Family],
    required: 1,
    options: &[
        &[Setting::Claim, Setting::Value, Setting::Where, Setting::ForAll, Setting::Heaps, Setting::Classify],
        &[
            Setting::Grundy,
            Setting::Labels,
            Setting::Automaton,
            Setting::Certificate,
            Setting::Walnut,
            Setting::Smt2,
            Setting::Plain,
        ],
        SEATING,
        SURE_QUESTION,
    ],

    refuses: &[FOR_ONE_POSITION, (CHANCE, "covers alliances and coalitions, not random players")],
    makes_file: |arguments| figure(arguments).is_some(),
    run: |arguments, caller| {
        let mut proof = answer(arguments, caller.budget)?;
        proof.wording.is_plain = arguments.has(Setting::Plain);
        if arguments.path(Setting::Smt2).map(|path| proof.save_smt2(path)).transpose()? == Some(false) {
            proof.assumed.warnings.push("there is no formula, so no obligation was written".into());
        }
        match figure(arguments) {
            Some(_) if proof.status != Status::Proved => proof.assumed.warnings.push(NOT_WRITTEN.into()),
            Some((path, format)) => write_whole(path, |out| Ok(out.write_all(&proof.render(format)?)?))?,
            None => {}
        }
        let reply = Reply { standing: proof.status.standing(), ..Reply::of(&proof) };
        Ok(reply.attaching("smt2", proof.smt2().ok().flatten()).attaching("exhibits", proof.exhibits()))
    },
    ..Verb::USUAL
};

const NOT_WRITTEN: &str = "nothing was proved, so no theorem was written";

/// The output file, if it is for the diagram or the theorem and not for the answer.
fn figure(arguments: &Arguments) -> Option<(&Path, Format)> {
    let path = arguments.path(Setting::Output)?;
    Some((
        path,
        Format::of_path(path)
            .ok()
            .filter(|format| format.is_picture() || matches!(format, Format::Dot | Format::Tex))?,
    ))
}

/// How far a statement about all positions was settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The decision procedure proved it.
    Proved,
    /// There is a counterexample.
    Refuted,
    /// It holds in a table, and no more is known.
    Observed,
    /// Nothing is known.
    Unknown,
}

impl Status {
    pub(super) fn standing(self) -> Standing {
        match self {
            Self::Proved => Standing::Answered,
            Self::Refuted => Standing::Negative,
            Self::Observed | Self::Unknown => Standing::Unknown,
        }
    }
}

/// The value at every position, as an automaton that reads the heaps' digits.
///
/// Write each heap greedily in the place values, pad with zeros to one length, and read the columns from the most
/// significant, starting in state 0.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ValueAutomaton {
    /// The first place values, in decimal.
    #[serde(serialize_with = "as_numbers")]
    pub places: Vec<String>,
    /// For each state, where each column leads. A column is its digits in heap order, joined by spaces.
    pub next: Vec<BTreeMap<String, usize>>,
    /// For each state and each mover the value, or `None` where there is no position.
    pub values: Vec<Vec<Option<usize>>>,
}

fn as_numbers<S: Serializer>(digits: &[String], serializer: S) -> std::result::Result<S::Ok, S::Error> {
    digits_as_numbers(&Some(digits.to_vec()), serializer)
}

fn as_named_numbers<S: Serializer>(
    named: &BTreeMap<String, String>,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_map(named.iter().map(|(name, digits)| (name, big_number(&digits.parse().unwrap_or_default()))))
}

/// The answer of [`prove`](crate::prove).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Proof {
    /// What it assumed.
    #[serde(flatten)]
    pub assumed: Assumed,
    /// How far the formula was settled.
    pub status: Status,
    /// The formula that was found or claimed, in the rule language.
    pub formula: Option<String>,
    /// The same in LaTeX, for amsmath.
    pub latex: Option<String>,
    /// Where there is no formula, a condition for each value that has one.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub conditions: BTreeMap<usize, String>,
    /// The proved automaton, if it was asked for or there is no formula.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub automaton: Option<ValueAutomaton>,
    /// The one value that the formula is a condition for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<usize>,
    /// The condition that narrows the theorem.
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
    /// The counterexample of least sum, and then lexicographically least: its heaps, in decimal.
    #[serde(serialize_with = "digits_as_numbers")]
    pub counterexample: Option<Vec<String>>,
    /// The value of the parameter there, in decimal, if the claim is for all its values.
    #[serde(serialize_with = "as_named_numbers", skip_serializing_if = "BTreeMap::is_empty")]
    pub counterexample_set: BTreeMap<String, String>,
    /// The least mover for whom the claim fails there.
    pub counterexample_mover: Option<usize>,
    /// The claimed value there, if it is within 64 bits.
    pub claimed_value: Option<i64>,
    /// The true value there.
    pub true_value: Option<usize>,
    /// Whether the formula is proved to hold for every greater number of players too.
    pub holds_for_more_players: bool,
    /// For one heap, the least period of the values.
    pub period: Option<u64>,
    /// For one heap, the least heap from which they are periodic.
    pub preperiod: Option<u64>,
    /// For an observed formula, the greatest heap that was tabulated.
    pub observed_to: Option<u64>,
    /// Why the status is `observed` or `unknown`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip)]
    obligation: Option<Result<String>>,
    #[serde(skip)]
    proved_automaton: Option<ValueAutomaton>,
    #[serde(skip)]
    wording: Wording,
}

impl Proof {
    /// The proof obligation in SMT-LIB 2, if there is a formula. A solver answers `unsat` if it holds.
    pub fn smt2(&self) -> Result<Option<&str>> {
        self.obligation.as_ref().map(|text| text.as_deref().map_err(Clone::clone)).transpose()
    }

    /// Writes [`smt2`](Self::smt2) to a file, and tells whether there was one to write.
    pub fn save_smt2(&self, path: &Path) -> Result<bool> {
        self.smt2()?
            .map_or(Ok(false), |text| write_whole(path, |out| Ok(out.write_all(text.as_bytes())?)).map(|()| true))
    }
}

pub(in crate::api) fn answer(arguments: &Arguments, budget: &Budget) -> Result<Proof> {
    if arguments.has(Setting::Grundy) {
        return grundy::answer(arguments, budget);
    }
    let request = Request {
        game: arguments.needed(Setting::Game)?,
        family: Typed::read(arguments)?,
        framing: Framing::read(arguments)?,
        heaps: arguments.get(Setting::Heaps)?,
        for_all: arguments.get(Setting::ForAll)?,
        scope: arguments.get(Setting::Where)?,
        claim: arguments.get(Setting::Claim)?,
    };
    let checked = request.checked(|setup| one_value(arguments, setup), budget)?;
    let (mut proof, brief) = (Proof::unknown(&checked), budget.or_time_limit(PROOF_SECONDS)?);
    let (truth, formula) = match proof.settle(&checked, &brief) {
        Err(error) if error.is_unknown() => {
            proof.reason = Some(error.to_string());
            (None, None)
        }
        settled => settled?,
    };
    if let Some(formula) = checked.claim.clone().map(Formula::plain).or(formula) {
        proof.show(&formula);
        proof.obligation = obligation(&checked, &formula.expr, truth.as_ref(), &brief);
    }
    // What was proved is reported even if the time is up.
    let unhurried = budget.without_time_limit();
    let Some(truth) = truth.filter(|_| proof.status == Status::Proved) else {
        let has_file = arguments.path(Setting::Certificate).or(arguments.path(Setting::Walnut)).is_some();
        proof.assumed.warnings.extend(has_file.then(|| NOT_WRITTEN.into()));
        return Ok(proof);
    };
    proof.describe(&checked, &truth, arguments.has(Setting::Automaton), &unhurried)?;
    if let Some(path) = arguments.path(Setting::Certificate) {
        let file =
            TheoremFile::new(&request, &checked, &truth, request.claim.clone().or(proof.formula.clone()), &unhurried)?;
        write_whole(path, |out| write_json(out, &file))?;
    }
    if let Some(folder) = arguments.path(Setting::Walnut) {
        for (name, text) in walnut::files(checked.subject.played()?, &truth, &unhurried)? {
            let path = folder.join(name);
            path.parent().into_iter().try_for_each(std::fs::create_dir_all).map_err(file_error("create", folder))?;
            write_whole(&path, |out| Ok(out.write_all(text.as_bytes())?))?;
        }
    }
    Ok(proof)
}

/// The obligation for the stated formula. One that is silent about some positions or values rests on one that is not.
fn obligation(checked: &Checked, stated: &Expr, truth: Option<&Truth>, budget: &Budget) -> Option<Result<String>> {
    let Checked { subject, scope, value, .. } = checked;
    let whole = match truth {
        _ if *scope == Expr::TRUE && value.is_none() => return Some(smt::obligation(subject, stated, None)),
        Some(truth) if let Some(claim) = truth.claimed_formula() => claim.clone(),
        Some(truth)
            if truth.is_linear()
                && truth.narrowing == Expr::TRUE
                && !subject.players_leave()
                && subject.family.is_none() =>
        {
            prove::formula_for(subject, truth, &Expr::TRUE, None, Effort::Brief, budget).ok()??.expr
        }
        _ if value.is_none() => stated.clone(),
        _ => return None,
    };
    Some(smt::obligation(subject, &whole, Some(checked.statement(stated))))
}

impl Proof {
    fn unknown(checked: &Checked) -> Self {
        Self {
            assumed: checked.assumed.clone(),
            status: Status::Unknown,
            formula: None,
            latex: None,
            conditions: BTreeMap::new(),
            automaton: None,
            value: checked.value,
            scope: (checked.scope != Expr::TRUE).then(|| checked.scope.text(checked.names())),
            counterexample: None,
            counterexample_set: BTreeMap::new(),
            counterexample_mover: None,
            claimed_value: None,
            true_value: None,
            holds_for_more_players: false,
            period: None,
            preperiod: None,
            observed_to: None,
            reason: None,
            obligation: None,
            proved_automaton: None,
            wording: Wording {
                extent: checked.extent(),
                what: checked.what(),
                quantity: checked.quantity(),
                names: checked.names().to_vec(),
                rules: checked.subject.rules.lines.clone(),
                premises: [&checked.subject.domain, &checked.scope]
                    .into_iter()
                    .flat_map(Expr::conjuncts)
                    .map(|premise| premise.text(checked.names()))
                    .collect(),
                is_condition: checked.value.is_some(),
                ..Wording::default()
            },
        }
    }

    /// Fills in the status, and gives the proved values and the formula that was found.
    fn settle(&mut self, checked: &Checked, budget: &Budget) -> Result<(Option<Truth>, Option<Formula>)> {
        let Some(claim) = &checked.claim else { return self.find(checked, budget) };
        Ok(match prove::check(&checked.subject, checked.statement(claim), budget)? {
            Verdict::Proved(truth) => {
                self.status = Status::Proved;
                (Some(truth), None)
            }
            Verdict::Observed(most, reason) => {
                self.observe(most, reason);
                (None, None)
            }
            Verdict::Refuted(found, truth) => {
                self.refute(checked, claim, found);
                (truth, None)
            }
        })
    }

    fn find(&mut self, checked: &Checked, budget: &Budget) -> Result<(Option<Truth>, Option<Formula>)> {
        let Checked { subject, scope, value, .. } = checked;
        let truth = match prove::decidable(prove::discover(subject, scope, &[], budget))? {
            Ok(truth) => truth,
            Err(why) => {
                // Where the rules can be decided, a pattern that was not proved is most likely false.
                let is_beyond = subject
                    .played()
                    .and_then(|played| prove::Induction::new(played, subject.usual_numeration([]), budget))
                    .is_err();
                let seen = if is_beyond { prove::observed_formula(subject, scope, *value, budget)? } else { None };
                let (formula, most) = seen.ok_or_else(|| why.clone())?;
                self.observe(most, why.to_string());
                return Ok((None, Some(formula)));
            }
        };
        let formula_for = |value| match prove::formula_for(subject, &truth, scope, value, Effort::Thorough, budget) {
            Err(error) if error.is_unknown() && error.kind() != ErrorKind::Cancelled && truth.period.is_none() => {
                Ok(None)
            }
            found => found,
        };
        let formula = formula_for(*value)?;
        if formula.is_none() && truth.period.is_some() {
            return Err(crate::automata::undecided(
                "the values were proved periodic, but no formula was found for them",
            ));
        }
        let values = subject.reading.values();
        for value in (0..values).filter(|_| {
            formula.is_none() && value.is_none() && !truth.is_linear() && (3..=MOST_CONDITIONS).contains(&values)
        }) {
            if let Some(condition) = formula_for(Some(value))? {
                self.conditions.insert(value, condition.expr.text(checked.names()));
                self.wording.conditions.push((
                    value,
                    condition.words(checked.names()),
                    condition.latex(checked.names()),
                ));
            }
        }
        self.status = Status::Proved;
        Ok((Some(truth), formula))
    }

    fn show(&mut self, formula: &Formula) {
        let names = &self.wording.names;
        (self.formula, self.latex, self.wording.formula) =
            (Some(formula.expr.text(names)), Some(formula.latex(names)), formula.words(names));
    }

    fn observe(&mut self, most: u64, reason: String) {
        (self.status, self.observed_to, self.reason) = (Status::Observed, Some(most), Some(reason));
        self.assumed.method = "table".into();
    }

    fn refute(
        &mut self,
        checked: &Checked,
        claim: &Expr,
        Counterexample { position, mover, actual, is_least }: Counterexample,
    ) {
        let slots: Option<Vec<i128>> = position.iter().map(|heap| heap.try_into().ok()).collect();
        self.claimed_value = slots.and_then(|slots| claim.for_mover(mover).value(&slots).ok()?.try_into().ok());
        (self.status, self.true_value, self.counterexample_mover) =
            (Status::Refuted, Some(actual), Some(mover.number()));
        let mut heaps = Vec::from_iter(position.iter().map(ToString::to_string));
        let count = checked.subject.heaps();
        self.counterexample_set = checked.names()[count..].iter().cloned().zip(heaps.split_off(count)).collect();
        (self.counterexample, self.wording.is_least) = (Some(heaps), is_least);
    }

    /// Adds what follows from the proved values.
    fn describe(&mut self, checked: &Checked, truth: &Truth, wants_automaton: bool, budget: &Budget) -> Result<()> {
        let Checked { subject, setup, .. } = checked;
        let (values, players) = (truth.values(subject, budget)?, setup.turns.players);
        // With more players the recurrence differs only where an option has the value n - 1.
        let is_plain = setup.turns.ending == Ending::Misere
            && matches!(&subject.reading, Reading::Value(Goal::Alliances(alliances)) if alliances.is_standard());
        let names_seats = checked.names_players
            || subject.family.is_some()
            || subject.rules.is_partizan()
            || checked.claim.iter().chain([&checked.scope]).any(Expr::names_mover);
        self.holds_for_more_players = is_plain && !names_seats && !values[0].values().contains(&(players as u32 - 1));
        (self.preperiod, self.period) = prove::periodicity(subject, truth, budget).ok().flatten().unzip();
        let is_shown = wants_automaton || self.formula.is_none();
        let is_drawable =
            values.iter().all(|own| limits::DRAWN_STATES.allows(own.states() / (2 * truth.numeration.period())));
        if truth.period.is_none() && (is_shown || is_drawable) {
            let stored = truth.logic(budget).stored(&values, subject.axes())?;
            let for_each_mover =
                |own: Vec<Option<usize>>| Player::all(players).map(|mover| own[mover.index() % own.len()]).collect();
            self.wording.places = truth.numeration.places().take(12 * PLACES).map(|place| place.to_string()).collect();
            let places = self.wording.places[..PLACES].to_vec();
            self.proved_automaton = Some(ValueAutomaton {
                places,
                next: stored.next,
                values: stored.values.into_iter().map(for_each_mover).collect(),
            });
        }
        self.automaton = self.proved_automaton.clone().filter(|_| is_shown);
        Ok(())
    }
}
