//! Gathers the steps of a certificate from a solver's answers.

use super::{Step, written};
use crate::base::error::Result;
use crate::base::limits;
use crate::play::Notation;
use crate::play::{Goal, State, Turn};
use crate::solve::Analysis;
use foldhash::HashSet;

/// The steps, in memory, so that one too large is refused before anything is written.
pub(crate) fn collect<R: Notation>(
    analysis: &mut Analysis<R>,
    goal: &Goal,
    start: &State<R::Position>,
    numbers: impl Fn(&R::Position) -> Vec<u64>,
) -> Result<Vec<Step>> {
    let (rules, turns) = (analysis.rules, analysis.turns);
    let (mut steps, mut seen, mut waiting, mut bytes) = (Vec::new(), HashSet::default(), vec![start.clone()], 0);
    while let Some(mut state) = waiting.pop() {
        analysis.budget.check()?;
        if seen.contains(&state) {
            continue;
        }
        let Turn::Moves(mut moves) = turns.settle(rules, &mut state)? else { continue };
        if !seen.insert(state.clone()) {
            continue;
        }
        let value = analysis.value(&state)?;
        let outcome = value.outcome().expect("a goal has sure outcomes");
        let mut choice = None;
        if goal.rank(state.mover, outcome) == 0 {
            moves = vec![moves.swap_remove(analysis.best_move(&state, &moves, &value)?.0)];
            choice = Some(rules.move_name(&moves[0]));
        }
        waiting
            .extend(moves.iter().map(|choice| turns.after(rules, &state, choice)).filter(|next| !seen.contains(next)));
        let step = Step {
            position: numbers(&state.position),
            mover: state.mover.number(),
            left: state.left.numbers(),
            value: written(goal, outcome),
            choice,
        };
        let step_bytes =
            64 + 11 * step.position.len() + 5 * step.left.len() + step.choice.as_ref().map_or(0, String::len);
        bytes += step_bytes;
        limits::CERTIFICATE_STATES.check(steps.len() + 1)?;
        limits::FILE_BYTES.check(bytes).map_err(|error| error.noting("the certificate could not be read back"))?;
        analysis.budget.afford(4 * bytes + 2 * waiting.len() * step_bytes, "the certificate")?;
        steps.push(step);
    }
    Ok(steps)
}
