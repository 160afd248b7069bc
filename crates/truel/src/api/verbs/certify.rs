//! `solve --certificate` and `verify`: the stored form of a certificate.

use super::prove::theorem_file;
use crate::api::framing::Framing;
use crate::api::report::{Assumed, Valuation};
use crate::api::subject::{Placing, Subject};
use crate::api::verb::{Reply, Standing, Verb};
use crate::base::budget::Budget;
use crate::base::error::{Error, ErrorKind, Result, printable, refuse};
use crate::base::message::Part;
use crate::base::setting::Setting;
use crate::base::words::{counted, joined};
use crate::game::Kind;
use crate::io::{Input, node_link, write_json, write_whole};
use crate::play::{Ending, Notation, Value};
use crate::proof::certificate::{self, Step};
use crate::session::{Job, Problem, Session, Start, Study, Wants};
use crate::solve::Analysis;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::Path;

pub(super) const VERIFY: Verb = Verb {
    name: "verify",
    about: Some("Check a certificate"),
    examples: &["truel solve cutthroat 1-2-3-1 --certificate proof.json", "truel verify proof.json"],
    operands: &[Setting::Evidence],
    run: |arguments, caller| {
        let found = verify(&arguments.needed(Setting::Evidence)?, caller.budget)?;
        Ok(Reply { standing: if found.valid { Standing::Answered } else { Standing::Negative }, ..Reply::of(&found) })
    },
    ..Verb::USUAL
};

const FORMAT: &str = "truel-certificate";

#[derive(Deserialize)]
struct Tag {
    format: String,
    version: u64,
}

/// Version 1. Its fields are its own, so that new options cannot change the format.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Certificate {
    format: String,
    version: u64,
    /// A name from the catalogue, or a rule file.
    game: Input,
    set: Vec<String>,
    /// Heaps as text, or a graph as node-link JSON.
    position: serde_json::Value,
    players: usize,
    first: usize,
    ending: Ending,
    alliances: Option<String>,
    coalition: Option<Vec<usize>>,
    after: Vec<String>,
    /// As a step's value.
    claim: usize,
    steps: Vec<Step>,
}

/// The moves played first, by their own names, and the steps of the proof.
pub(super) type Strategy = (Vec<String>, Vec<Step>);

pub(super) fn strategy<R: Notation>(study: &Study<R>, analysis: &mut Analysis<R>) -> Result<Strategy> {
    let goal = study.setup.goal().expect("no player is random");
    let steps = certificate::collect(analysis, goal, &study.state, |position| study.backing.numbers(position))?;
    Ok((study.history.iter().map(|choice| study.rules.move_name(choice)).collect(), steps))
}

pub(super) fn save(
    path: &Path,
    subject: &Subject,
    problem: &Problem,
    assumed: &Assumed,
    valuation: &Valuation,
    (after, steps): Strategy,
) -> Result<()> {
    let Assumed { players, first, ending, alliances, coalition, .. } = assumed.clone();
    let certificate = Certificate {
        format: FORMAT.into(),
        version: 1,
        game: subject.game.clone(),
        set: subject.framing.set.clone(),
        position: match &problem.start {
            Start::Graph(graph) => node_link::write(graph),
            Start::Heaps(heaps) => joined(heaps, ",").into(),
        },
        claim: valuation.winner.unwrap_or((valuation.wins == Some(true)).into()),
        players,
        first,
        ending,
        alliances,
        coalition,
        after,
        steps,
    };
    write_whole(path, |out| write_json(out, &certificate))
}

/// The answer of [`verify`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// Whether the certificate proves its claim.
    pub valid: bool,
    /// If it does, the whole claim in words; if not, its first flaw.
    pub statement: String,
    /// What a valid certificate assumes.
    #[serde(flatten)]
    pub assumed: Option<Assumed>,
    /// Who wins, by a valid certificate.
    #[serde(flatten)]
    pub valuation: Valuation,
}

/// Checks a certificate with no search. A false or damaged one is an answer; any other file is an error.
///
/// See [`solve_with_certificate`](crate::solve_with_certificate) for an example.
pub fn verify(certificate: &Input, budget: &Budget) -> Result<Verification> {
    certificate.parse(|text| {
        match serde_json::from_str::<Tag>(text) {
            Ok(Tag { format, version: 1 }) if format == FORMAT => {}
            Ok(Tag { format, version }) if format == FORMAT => {
                refuse!("this certificate has version {version}, but this Truel reads version 1")
            }
            Ok(Tag { format, version }) if format == theorem_file::FORMAT => {
                return rejecting(theorem_file::check(text, version, budget)?);
            }
            _ => refuse!([
                "this is not a whole certificate, as ",
                Part::Verb("solve"),
                " or ",
                Part::Verb("prove"),
                " writes with ",
                Setting::Certificate
            ]),
        }
        budget.afford(4 * text.len(), "the certificate")?;
        let parsed = serde_json::from_str(text).map_err(|error| Error::input(error.to_string()));
        rejecting(parsed.and_then(|certificate| check(certificate, budget)))
    })
}

/// Turns a flaw in a certificate into an answer.
fn rejecting(checked: Result<Verification>) -> Result<Verification> {
    checked.or_else(|flaw| match flaw.kind() {
        ErrorKind::Input => Ok(Verification {
            valid: false,
            statement: flaw.to_string(),
            assumed: None,
            valuation: Valuation::default(),
        }),
        _ => Err(flaw),
    })
}

/// Gives who wins by the steps, and the name of the position.
struct Replay<'a> {
    steps: &'a [Step],
    claim: usize,
}

impl Job for Replay<'_> {
    type Output = (Valuation, String);

    fn wants(&self) -> Wants {
        Wants::EveryMove
    }

    fn run<R: Notation>(&mut self, study: &Study<R>) -> Result<Self::Output> {
        let (question, goal) = study.setup.question().zip(study.setup.goal()).expect("no player is random");
        let numbers = |position: &R::Position| study.backing.numbers(position);
        let outcome = certificate::check(
            study.rules,
            study.setup.turns,
            goal,
            &study.state,
            numbers,
            self.steps,
            study.budget(),
        )?
        .map_err(Error::input)?;
        let valuation = Valuation::new(question, &Value::Sure(outcome), study.state.mover);
        if certificate::written(goal, outcome) != self.claim {
            refuse!("the steps prove that {valuation}, which is not what the certificate claims");
        }
        Ok((valuation, study.name_after(&study.state.position, &[])))
    }
}

fn check(certificate: Certificate, budget: &Budget) -> Result<Verification> {
    let Certificate { game, set, position, players, first, ending, alliances, coalition, after, claim, steps, .. } =
        certificate;
    if alliances.is_none() == coalition.is_none() {
        refuse!("the certificate must name either alliances or a coalition");
    }
    let (players, first, ending, alliances) = (Some(players), Some(first), Some(ending), alliances.map(Input::Text));
    let subject = Subject {
        game,
        position: position
            .as_str()
            .map_or_else(|| Input::File { name: "position.json".into(), text: position.to_string() }, Input::from),
        placing: Placing { after, ..Placing::default() },
        framing: Framing { players, first, ending, alliances, coalition, set, ..Framing::default() },
    };
    subject.with_problem(|problem, assumed| {
        let (valuation, position) = Session::new(budget).run(problem, &mut Replay { steps: &steps, claim }, budget)?;
        let mut statement = format!("{assumed}\nPosition: {position}\n");
        if let Start::Graph(graph) = &problem.start
            && position.contains(':')
        {
            let edge = |(a, b): (u32, u32)| format!("{}-{}", graph.names[a as usize], graph.names[b as usize]);
            statement += &format!("Edges: {}\n", joined(graph.edges().map(edge), " "));
        }
        // A file's name proves nothing, so its rules are part of the claim.
        if let (Input::File { .. }, Kind::Rules(rules)) = (&subject.game, &problem.game.kind) {
            statement += &format!("Rules: {}\n", printable(&rules.lines.join("; ")));
        }
        statement += &format!("Proved in {}: {valuation}.", counted(steps.len(), "step"));
        Ok(Verification { valid: true, statement, assumed: Some(assumed.by("certificate")), valuation })
    })
}

impl fmt::Display for Verification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            if self.valid { "The certificate is valid.\n" } else { "The certificate is rejected: " },
            self.statement
        )
    }
}
