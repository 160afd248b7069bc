//! `solve --certificate` and `verify`: the stored form of a certificate.

use super::files::write_json;
use super::load::Kind;
use super::session::{Job, Session};
use super::solve::Solve;
use super::{Assumed, Input, Loaded, Options, Problem, Solution, Start, Valuation, write_whole};
use crate::base::budget::Budget;
use crate::base::error::{Error, ErrorKind, Result, refuse};
use crate::base::words::{counted, joined};
use crate::io::node_link;
use crate::play::Notation;
use crate::play::{Ending, Goal, Outcome, Value};
use crate::proof::certificate::{self, Step};
use crate::solve::search::Memo;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::Path;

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

/// As [`solve`](super::solve), and writes a proof of the answer to `path`.
pub fn solve_with_certificate(
    game: &Input,
    position: &Input,
    options: &Options,
    budget: &Budget,
    path: &Path,
) -> Result<Solution> {
    struct Certify<'a>(Solve, &'a Goal);
    impl Job for Certify<'_> {
        type Output = (Solution, Vec<Step>, Vec<String>);
        fn run<R: Notation>(self, session: Session<R>) -> Result<Self::Output> {
            let mut analysis = session.analysis(&session.setup.question, session.engine.budget)?;
            let steps = certificate::collect(&mut analysis, self.1, &session.state, |position| {
                session.backing.numbers(position)
            })?;
            let after = session.history.iter().map(|choice| session.rules.move_name(choice)).collect();
            Ok((self.0.with(&session, &mut analysis)?, steps, after))
        }
    }
    let loaded = Loaded::new(game, options)?;
    let problem = Problem::read(&loaded, position, options)?;
    let Some(goal) = problem.setup.question.goal() else {
        refuse!("--certificate covers alliances and coalitions, not random players")
    };
    let job = Certify(Solve { assumed: problem.assumed(""), all_moves: options.all_moves }, goal);
    let (solution, steps, after) =
        problem.run(job, &Memo::new(budget), budget).map_err(|error| error.knowing(problem.assumed("none")))?;
    let Assumed { parameters, players, first, ending, alliances, coalition, .. } = solution.assumed.clone();
    let certificate = Certificate {
        format: FORMAT.into(),
        version: 1,
        game: game.clone(),
        set: options.set.iter().filter(|_| !parameters.is_empty()).cloned().collect(),
        position: match &problem.start {
            Start::Graph(graph) => node_link::write(graph),
            Start::Heaps(heaps) => joined(heaps, ",").into(),
        },
        claim: solution.valuation.winner.unwrap_or((solution.valuation.wins == Some(true)).into()),
        players,
        first,
        ending,
        alliances,
        coalition,
        after,
        steps,
    };
    write_whole(path, |out| write_json(out, &certificate)).map(|()| solution)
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
pub fn verify(certificate: &Input, budget: &Budget) -> Result<Verification> {
    certificate.parse(|text| {
        match serde_json::from_str::<Tag>(text) {
            Ok(Tag { format, version: 1 }) if format == FORMAT => {}
            Ok(Tag { format, version }) if format == FORMAT => {
                refuse!("this certificate has version {version}, but this Truel reads version 1")
            }
            _ => refuse!("this is not a whole certificate, as `truel solve --certificate` writes"),
        }
        budget.afford(4 * text.len(), "the certificate")?;
        let parsed = serde_json::from_str(text).map_err(|error| Error::input(error.to_string()));
        parsed.and_then(|certificate| check(certificate, budget)).or_else(|flaw| match flaw.kind() {
            ErrorKind::Input => Ok(Verification {
                valid: false,
                statement: flaw.to_string(),
                assumed: None,
                valuation: Valuation::default(),
            }),
            _ => Err(flaw),
        })
    })
}

fn check(certificate: Certificate, budget: &Budget) -> Result<Verification> {
    struct Replay<'a>(&'a [Step], &'a Goal);
    impl Job for Replay<'_> {
        type Output = (Outcome, Valuation, String);
        fn run<R: Notation>(self, session: Session<R>) -> Result<Self::Output> {
            let (setup, numbers) = (session.setup, |position: &R::Position| session.backing.numbers(position));
            let outcome = certificate::check(
                session.rules,
                setup.turns,
                self.1,
                &session.state,
                numbers,
                self.0,
                session.engine.budget,
            )?;
            let outcome = outcome.map_err(Error::input)?;
            Ok((
                outcome,
                Valuation::new(&setup.question, &Value::Sure(outcome), session.state.mover),
                session.name_after(&session.state.position, &[]),
            ))
        }
    }
    let Certificate { game, set, position, players, first, ending, alliances, coalition, after, claim, steps, .. } =
        certificate;
    if alliances.is_none() == coalition.is_none() {
        refuse!("the certificate must name either alliances or a coalition");
    }
    let (players, first, ending, alliances) = (Some(players), Some(first), Some(ending), alliances.map(Input::Text));
    let options = Options { players, first, ending, alliances, coalition, set, after, ..Options::default() };
    let position = position
        .as_str()
        .map_or_else(|| Input::File { name: "position.json".into(), text: position.to_string() }, Input::from);
    let loaded = Loaded::new(&game, &options)?;
    let problem = Problem::read(&loaded, &position, &options)?;
    let goal = problem.setup.question.goal().expect("no player is random");
    let (outcome, valuation, position) = problem.run(Replay(&steps, goal), &Memo::new(budget), budget)?;
    if certificate::written(goal, outcome) != claim {
        refuse!("the steps prove that {valuation}, which is not what the certificate claims");
    }
    let assumed = problem.assumed("certificate");
    let mut statement = format!("{assumed}\nPosition: {position}\n");
    if let Some(graph) = Some(&problem.start)
        .and_then(|start| if let Start::Graph(graph) = start { Some(graph) } else { None })
        .filter(|_| position.contains(':'))
    {
        let edge = |(a, b): (u32, u32)| format!("{}-{}", graph.names[a as usize], graph.names[b as usize]);
        statement += &format!("Edges: {}\n", joined(graph.edges().map(edge), " "));
    }
    // A file's name proves nothing, so its rules are part of the claim.
    if let (Input::File { .. }, Kind::Rules(rules)) = (&game, &loaded.kind) {
        statement += &format!(
            "Rules: heaps {}; {}\n",
            rules.heaps.join(", "),
            joined(rules.moves.iter().map(|rule| &rule.text), "; ")
        );
    }
    statement += &format!("Proved in {}: {valuation}.", counted(steps.len(), "step"));
    Ok(Verification { valid: true, statement, assumed: Some(assumed), valuation })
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
