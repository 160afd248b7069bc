//! `prove`: a formula for all positions.

use super::table::FOR_ONE_POSITION;
use crate::api::arguments::Arguments;
use crate::api::framing::{CHANCE, Framing, SEATING, SURE_QUESTION};
use crate::api::report::{Assumed, digits_as_numbers};
use crate::api::subject::{load, set_up};
use crate::api::verb::{Reply, Standing, Verb};
use crate::base::budget::Budget;
use crate::base::error::{Result, refuse};
use crate::base::limits;
use crate::base::setting::Setting;
use crate::game::{Game, Kind};
use crate::io::write_whole;
use crate::lang::{Expr, Rules, Symbol};
use crate::play::{Ending, Goal};
use crate::proof::smt::obligation;
use crate::prove::{Counterexample, Prover, Verdict};
use crate::session::Setup;
use crate::session::planner::PROOF_SECONDS;
use crate::solve::table::Tabulation;
use serde::Serialize;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub(in crate::api) const VERB: Verb = Verb {
    name: "prove",
    about: Some("Find a formula for all positions and prove it, or check yours"),
    examples: &[
        "truel prove wythoff -n 3",
        "truel prove wythoff -n 4 --claim \"if x == y then 1 else 2\" --where \"1 <= x <= y\"",
    ],
    operands: &[Setting::Game],
    options: &[&[Setting::Claim, Setting::Where, Setting::Heaps, Setting::Smt2], SEATING, SURE_QUESTION],
    refuses: &[FOR_ONE_POSITION, (CHANCE, "covers alliances and coalitions, not random players")],
    run: |arguments, caller| {
        let mut proof = answer(arguments, caller.budget)?;
        if arguments.path(Setting::Smt2).map(|path| proof.save_smt2(path)).transpose()? == Some(false) {
            proof.assumed.warnings.push("there is no formula, so no obligation was written".into());
        }
        let attachments = [("smt2".into(), proof.smt2().ok().flatten().into())].into_iter().collect();
        Ok(Reply { standing: proof.status.standing(), attachments, ..Reply::of(&proof) })
    },
    ..Verb::USUAL
};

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
    /// The condition that narrows a claim.
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
    /// The counterexample of least sum, and then lexicographically least: its heaps, in decimal.
    #[serde(serialize_with = "digits_as_numbers")]
    pub counterexample: Option<Vec<String>>,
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

/// How many heaps a proof is about.
pub(super) fn heap_count(game: &Game, given: Option<usize>) -> Result<usize> {
    match given.or(game.heaps()) {
        None | Some(0) if !matches!(game.kind, Kind::Graph(_)) => {
            refuse!([format!("{} takes any number of heaps; say how many with ", game.name), Setting::Heaps])
        }
        count => limits::PROOF_HEAPS.check(count.unwrap_or(0)).map(|()| count.unwrap_or(0)),
    }
}

/// A game in the rule language and a question without chance, as proofs need them.
pub(super) struct Provable {
    pub rules: Arc<Rules>,
    pub setup: Setup,
}

impl Provable {
    pub fn new(game: &Game, heaps: usize, framing: &Framing) -> Result<Self> {
        let setup = set_up(game, 0, framing)?;
        let Some(rules) = game.on_heaps(heaps, setup.turns.players)?.rules else {
            refuse!("proofs need a game in the rule language, which {} is not", game.name)
        };
        if setup.goal().is_none() {
            refuse!("proofs cover alliances and coalitions, not random players");
        }
        Ok(Self { rules, setup })
    }

    fn goal(&self) -> &Goal {
        self.setup.goal().expect("checked when it was made")
    }

    pub fn prover<'b>(&'b self, budget: &'b Budget) -> Result<Prover<'b>> {
        Prover::new(
            Tabulation {
                game: &*self.rules,
                rules: Some(&self.rules),
                turns: self.setup.turns,
                goal: self.goal(),
                budget,
            },
            &self.rules,
        )
    }
}

pub(in crate::api) fn answer(arguments: &Arguments, budget: &Budget) -> Result<Proof> {
    let (framing, claim, scope) =
        (Framing::read(arguments)?, arguments.get::<String>(Setting::Claim)?, arguments.get::<String>(Setting::Where)?);
    let game = load(&arguments.needed(Setting::Game)?, &framing)?;
    let subject = Provable::new(&game, heap_count(&game, arguments.get(Setting::Heaps)?)?, &framing)?;
    let (rules, slots) = (&*subject.rules, [&subject.rules.heaps[..], &["mover".into()]].concat());
    let mover_slot = |part: &Expr| (*part == Expr::Symbol(Symbol::Mover)).then_some(Expr::Slot(rules.heaps.len()));
    let formula = |text: &str, kind| {
        Ok::<_, crate::Error>(
            rules.formula(text, kind)?.with_symbol(Symbol::Players, subject.setup.turns.players).replaced(&mover_slot),
        )
    };
    // For a coalition, a condition can stand for its 1 or 0.
    let claim_type = matches!(subject.goal(), Goal::Alliances(_)).then_some(false);
    let claim =
        claim.map(|text| formula(&text, claim_type)).transpose().map_err(|error| error.within(Setting::Claim))?;
    let scope =
        scope.map(|text| formula(&text, Some(true))).transpose().map_err(|error| error.within(Setting::Where))?;
    if claim.is_none() && scope.is_some() {
        refuse!([Setting::Where, " narrows a claim; give one with ", Setting::Claim]);
    }
    let mut proof = Proof {
        assumed: Assumed::of_game(&game, &subject.setup).by("automata"),
        status: Status::Unknown,
        formula: None,
        latex: None,
        scope: scope.as_ref().map(|scope| scope.text(&slots)),
        counterexample: None,
        counterexample_mover: None,
        claimed_value: None,
        true_value: None,
        holds_for_more_players: false,
        period: None,
        preperiod: None,
        observed_to: None,
        reason: None,
        obligation: None,
    };
    let scope = scope.unwrap_or(Expr::TRUE);
    let basis = match settle(&subject, claim.as_ref(), &scope, &budget.or_time_limit(PROOF_SECONDS)?, &mut proof) {
        Err(error) if error.is_unknown() => {
            proof.reason = Some(error.to_string());
            None
        }
        basis => basis?,
    };
    let shown = claim.as_ref().or(basis.as_ref());
    (proof.formula, proof.latex) = (shown.map(|expr| expr.text(&slots)), shown.map(|expr| expr.latex(&slots)));
    let narrowed = claim.as_ref().filter(|_| scope != Expr::TRUE).map(|claim| (claim, &scope));
    proof.obligation = basis
        .as_ref()
        .or(shown)
        .map(|formula| obligation(rules, subject.setup.turns, subject.goal(), formula, narrowed));
    Ok(proof)
}

/// Fills in the status, and gives the formula for all positions on which it rests.
fn settle(
    subject: &Provable,
    claim: Option<&Expr>,
    scope: &Expr,
    budget: &Budget,
    proof: &mut Proof,
) -> Result<Option<Expr>> {
    let (prover, turns) = (subject.prover(budget)?, subject.setup.turns);
    Ok(match claim.map_or_else(|| prover.find(), |claim| prover.check(claim, scope))? {
        Verdict::Proved(formula) => {
            proof.status = Status::Proved;
            // With more players the recurrence differs only where an option has the value n - 1.
            let is_plain = turns.ending == Ending::Misere
                && matches!(subject.goal(), Goal::Alliances(alliances) if alliances.is_standard());
            let names_mover = [&formula.expr, scope]
                .into_iter()
                .chain(claim)
                .any(|expr| expr.uses(&|slot| slot == subject.rules.heaps.len()));
            proof.holds_for_more_players = is_plain && !names_mover && !formula.can_be(turns.players - 1);
            (proof.preperiod, proof.period) = prover.periodicity(&formula).ok().flatten().unzip();
            Some(formula.expr)
        }
        Verdict::Observed(formula, most, reason) => {
            (proof.status, proof.observed_to, proof.reason) = (Status::Observed, Some(most), Some(reason));
            proof.assumed.method = "table".into();
            Some(formula)
        }
        Verdict::Refuted(Counterexample { position, mover, actual }, truth) => {
            let slots: Option<Vec<i128>> =
                position.iter().map(|heap| heap.try_into().ok()).chain([Some(mover.number() as i128)]).collect();
            proof.claimed_value = slots.zip(claim).and_then(|(slots, claim)| claim.value(&slots).ok()?.try_into().ok());
            (proof.status, proof.true_value, proof.counterexample_mover) =
                (Status::Refuted, Some(actual), Some(mover.number()));
            proof.counterexample = Some(position.iter().map(ToString::to_string).collect());
            truth
        }
    })
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = if self.assumed.coalition.is_some() { "whether the coalition wins" } else { "the game value" };
        let scope = self.scope.as_ref().map(|scope| format!(" with {scope}")).unwrap_or_default();
        let reason = self.reason.as_deref().unwrap_or_default();
        writeln!(f, "{}", self.assumed)?;
        match self.status {
            Status::Unknown => return write!(f, "Unknown: {reason}."),
            Status::Refuted => {
                let claimed = self.claimed_value.map_or("another value".into(), |value| value.to_string());
                let (heaps, mover) = (
                    self.counterexample.as_deref().unwrap_or_default().join(","),
                    self.counterexample_mover.unwrap_or(1),
                );
                let actual = self.true_value.unwrap_or_default();
                return write!(
                    f,
                    "Refuted. The least counterexample is {heaps} with player {mover} to move: the claim gives {claimed}, the truth is {actual}."
                );
            }
            Status::Proved => write!(f, "Proved for all positions{scope}: {what} is")?,
            Status::Observed => write!(
                f,
                "Not proved: {reason}.\nObserved for heaps up to {}{scope}: {what} is",
                self.observed_to.unwrap_or_default()
            )?,
        }
        write!(f, "\n  {}", self.formula.as_deref().unwrap_or_default().replace(" else ", "\n  else "))?;
        if self.holds_for_more_players {
            let players = self.assumed.players;
            write!(
                f,
                "\nThe value {} never occurs, so this holds for every number of players from {players} on.",
                players - 1
            )?;
        }
        if let Some((period, preperiod)) = self.period.zip(self.preperiod) {
            write!(f, "\nPeriod {period}, pre-period {preperiod}.")?;
        }
        write!(f, "\nLaTeX: {}", self.latex.as_deref().unwrap_or_default())
    }
}
