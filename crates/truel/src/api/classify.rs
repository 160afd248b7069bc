//! `classify`: who can force what.

use super::report::braced;
use super::session::{Job, Session};
use super::{Assumed, Input, Loaded, Options, Problem, huge};
use crate::base::budget::Budget;
use crate::base::error::{Result, refuse};
use crate::base::limits;
use crate::base::players::{Player, PlayerSet};
use crate::base::words::joined;
use crate::play::Notation;
use crate::play::{Goal, Question, State, Turn};
use crate::solve::search::Memo;
use crate::solve::{forced_winner, minimal_winning_coalitions};
use serde::Serialize;
use std::fmt;
use std::time::Instant;

/// A move after which another player can force a win.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Handover {
    /// Who can then force a win.
    pub to: usize,
    /// The move's name.
    #[serde(rename = "move")]
    pub name: String,
    /// The position after it.
    pub position: String,
}

/// The answer of [`classify`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Classification {
    /// What it assumed.
    #[serde(flatten)]
    pub assumed: Assumed,
    /// The position in which play starts.
    pub position: String,
    /// The player who wins against all others together, if there is one.
    pub forced_winner: Option<usize>,
    /// Whether there is no forced winner.
    pub queer: bool,
    /// By size and then lexicographically; `None` if the position is queer and has too many players.
    pub minimal_winning_coalitions: Option<Vec<Vec<usize>>>,
    /// For a queer position, the moves that hand somebody a forced win.
    pub handovers: Vec<Handover>,
    /// Whether there is no other such move. The rest are skipped where they would be slow.
    pub handovers_complete: bool,
}

/// Finds the forced winner, or that the position is queer, and the minimal winning coalitions.
pub fn classify(game: &Input, position: &Input, options: &Options, budget: &Budget) -> Result<Classification> {
    check_no_question(options)?;
    let game = Loaded::new(game, options)?;
    let problem = Problem::read(&game, position, options)?;
    let (assumed, players) = (problem.assumed("proved-formula").asking("classification"), problem.setup.turns.players);
    let by_formula = |huge: huge::Huge| {
        let position = position.parse(|text| Ok(text.trim().to_string()))?;
        decide(assumed.clone(), position, &mut |members| Ok(huge.outcome(&Goal::coalition(members, players))? == 1))
    };
    let directly = || problem.run(Classify { assumed: assumed.clone(), explain: true }, &Memo::new(budget), budget);
    huge::or_directly(&problem, budget, by_formula, directly)
        .map_err(|error| error.knowing(Assumed { method: "none".into(), ..assumed.clone() }))
}

pub(super) fn check_no_question(options: &Options) -> Result<()> {
    if options.asks_question() {
        refuse!(
            "classify tries all coalitions, so --coalition, --alliances and --random do not apply; see `truel solve`"
        );
    }
    Ok(())
}

/// The classification, with no explanation.
pub(crate) fn classify_loaded(problem: &Problem, memo: &Memo, budget: &Budget) -> Result<Classification> {
    problem.run(Classify { assumed: problem.setup.assumed("", ""), explain: false }, memo, budget)
}

fn decide(
    assumed: Assumed,
    position: String,
    wins: &mut dyn FnMut(&PlayerSet) -> Result<bool>,
) -> Result<Classification> {
    let (players, mut winners) = (assumed.players, Vec::new());
    let mut recorded = |members: &PlayerSet| {
        let won =
            wins(members).map_err(|error| error.knowing(serde_json::json!({"known_winning_coalitions": winners})))?;
        winners.push(Player::all(players).filter(|&player| members.contains(player) == won).collect::<PlayerSet>());
        Ok(won)
    };
    let winner = forced_winner(players, &mut recorded)?;
    let coalitions = match winner {
        Some(winner) => Some(vec![PlayerSet::single(winner)]),
        None if !limits::LISTED_COALITION_PLAYERS.allows(players) => None,
        None => Some(
            minimal_winning_coalitions(players, &mut recorded)
                .map_err(|error| error.noting("the position is queer"))?,
        ),
    };
    Ok(Classification {
        forced_winner: winner.map(Player::number),
        queer: winner.is_none(),
        minimal_winning_coalitions: coalitions.map(|list| list.iter().map(PlayerSet::numbers).collect()),
        handovers: Vec::new(),
        handovers_complete: winner.is_some(),
        assumed,
        position,
    })
}

pub(super) struct Classify {
    pub assumed: Assumed,
    pub explain: bool,
}

impl Job for Classify {
    type Output = Classification;

    fn run<R: Notation>(self, session: Session<R>) -> Result<Classification> {
        self.within(&session, session.engine.budget)
    }
}

impl Classify {
    pub fn within<R: Notation>(self, session: &Session<R>, budget: &Budget) -> Result<Classification> {
        let (turns, started, method) = (session.setup.turns, Instant::now(), std::cell::Cell::new(""));
        let wins = |state: &State<R::Position>, members: &PlayerSet, budget: &Budget| {
            let question = Question::Sure(Goal::coalition(members, turns.players));
            let mut analysis = session.analysis(&question, budget)?;
            method.set(analysis.oracle.method());
            Ok(analysis.value(state)?.outcome() == Some(1))
        };
        let position = if self.explain { session.name_after(&session.state.position, &[]) } else { String::new() };
        let mut found = decide(self.assumed, position, &mut |members| wins(&session.state, members, budget))?;
        found.assumed.method = method.get().into();
        if !found.queer || !self.explain {
            return Ok(found);
        }
        let brief = budget.clone().with_time_limit(1.0 + started.elapsed().as_secs_f64() / 4.0)?;
        let mut state = session.state.clone();
        let Turn::Moves(moves) = turns.settle(session.rules, &mut state)? else { return Ok(found) };
        for choice in moves {
            let after = turns.after(session.rules, &state, &choice);
            match brief
                .check()
                .and_then(|()| forced_winner(turns.players, &mut |members| wins(&after, members, &brief)))
            {
                Err(error) if error.is_unknown() => return Ok(found),
                winner => found.handovers.extend(winner?.map(|winner| Handover {
                    to: winner.number(),
                    name: session.rules.move_name(&choice),
                    position: session.name_after(&after.position, &[choice]),
                })),
            }
        }
        Ok(Classification { handovers_complete: true, ..found })
    }
}

impl Classification {
    pub(super) fn verdict(&self) -> String {
        self.forced_winner.map_or("Queer: no player can force a win.".into(), |winner| {
            format!("Player {winner} forces a win against all the others.")
        })
    }
}

impl fmt::Display for Classification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nPosition: {}\n{}", self.assumed, self.position, self.verdict())?;
        if !self.queer {
            return Ok(());
        }
        writeln!(f)?;
        match &self.minimal_winning_coalitions {
            Some(list) => {
                write!(f, "Minimal winning coalitions: {}", joined(list.iter().map(|members| braced(members)), " "))?
            }
            None => write!(
                f,
                "The minimal winning coalitions are left out, as they are past {} players.",
                limits::LISTED_COALITION_PLAYERS.most
            )?,
        }
        for player in 1..=self.assumed.players {
            if let Some(Handover { name, position, .. }) = self.handovers.iter().find(|handover| handover.to == player)
            {
                let how =
                    if name == position { format!("moving to {name}") } else { format!("{name}, leaving {position}") };
                write!(f, "\nThe mover can hand player {player} a forced win by {how}")?;
            }
        }
        match (self.handovers_complete, self.handovers.is_empty()) {
            (true, true) => write!(f, "\nThe mover can hand nobody a forced win."),
            (true, false) => Ok(()),
            (false, _) => write!(f, "\nNot every move was tried for handing over a forced win."),
        }
    }
}
