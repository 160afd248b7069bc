//! The checker. It knows the rules, the ending and the players' preferences, and nothing of any solver.
//!
//! Games are finite, so if every step follows from the steps for its options, all are true by induction.

use super::{Step, written};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::play::Notation;
use crate::play::{Goal, Outcome, State, Turn, Turns};
use std::collections::HashMap;

/// Gives the outcome that the steps prove for `start`, or the first flaw in them.
pub(crate) fn check<R: Notation>(
    rules: &R,
    turns: Turns,
    goal: &Goal,
    start: &State<R::Position>,
    numbers: impl Fn(&R::Position) -> Vec<u64>,
    steps: &[Step],
    budget: &Budget,
) -> Result<std::result::Result<Outcome, String>> {
    let index: HashMap<_, _> =
        steps.iter().zip(0..).map(|(step, at)| ((step.position.clone(), step.mover, step.left.clone()), at)).collect();
    let mut reached = vec![false; steps.len()];
    let mut waiting = Vec::new();
    // What the certificate says of a state, or what the rules say if the game is over there.
    let mut claimed = |mut state: State<R::Position>, waiting: &mut Vec<_>| -> Result<Option<Outcome>> {
        budget.check()?;
        if let Turn::Won(winner) = turns.settle(rules, &mut state)? {
            return Ok(Some(goal.outcome(winner)));
        }
        let Some(&at) = index.get(&(numbers(&state.position), state.mover.number(), state.left.numbers())) else {
            return Ok(None);
        };
        let step: &Step = &steps[at];
        let outcome = step.value.checked_sub(written(goal, 0)).filter(|&outcome| outcome < goal.outcomes());
        if let Some(outcome) = outcome.filter(|_| !std::mem::replace(&mut reached[at], true)) {
            waiting.push((state, at, outcome as Outcome));
        }
        Ok(outcome.map(|outcome| outcome as Outcome))
    };
    let Some(proved) = claimed(start.clone(), &mut waiting)? else {
        return Ok(Err("no step gives a value to the start".into()));
    };
    while let Some((state, at, outcome)) = waiting.pop() {
        let flaw = |what: &str| Ok(Err(format!("step {} {what}", at + 1)));
        let mut moves = rules.moves(&state.position, state.mover)?;
        if let Some(name) = &steps[at].choice {
            moves.retain(|choice| rules.move_name(choice) == *name);
            if moves.is_empty() {
                return flaw("names a move that the mover does not have");
            }
        }
        let rank = goal.rank(state.mover, outcome);
        if steps[at].choice.is_some() != (rank == 0) {
            return flaw("must name a move exactly if its value is the mover's first choice");
        }
        let mut best = usize::MAX;
        for choice in &moves {
            match claimed(turns.after(rules, &state, choice), &mut waiting)? {
                Some(option) => best = best.min(goal.rank(state.mover, option)),
                None => return flaw(&format!("has the move {}, whose result no step covers", rules.move_name(choice))),
            }
        }
        if best != rank {
            return flaw("has a value that does not follow from its moves");
        }
    }
    Ok(match reached.iter().position(|reached| !reached) {
        Some(unused) => Err(format!("step {} is no part of the proof", unused + 1)),
        None => Ok(proved),
    })
}
