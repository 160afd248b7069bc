//! Varied members of an automaton's domain, for learning from.

use dashu_int::UBig;
use truel_check::automata::{Automaton, Letter, Logic, NONE, START};
use truel_core::base::error::Result;

/// How many random walks are made, and the most steps of each.
#[derive(Clone, Copy)]
pub struct Walks {
    pub count: usize,
    pub steps: usize,
}

/// Points of the first `variables`, with their values. Each is a walk back from a random state with an output, and
/// then the shortest way to the start, so that rare states are met as often as common ones.
pub fn samples(
    logic: &Logic,
    function: &Automaton,
    variables: usize,
    walks: Walks,
    random: &mut fastrand::Rng,
) -> Result<Vec<(Vec<UBig>, usize)>> {
    let ends: Vec<usize> = (0..function.states()).filter(|&state| function.outputs[state] != NONE).collect();
    if ends.is_empty() {
        return Ok(Vec::new());
    }
    // States are numbered breadth first, so the first edge into each is on a shortest way.
    let mut arrivals: Vec<Vec<(usize, Letter)>> = vec![Vec::new(); function.states()];
    for from in 0..function.states() {
        for &(letter, to) in function.edges(from as u32) {
            arrivals[to as usize].push((from, letter));
        }
    }
    let mut samples = Vec::new();
    for _ in 0..walks.count {
        let end = ends[random.usize(..ends.len())];
        let random_steps = random.usize(..=walks.steps);
        let mut state = end;
        let mut backwards = Vec::new();
        loop {
            let is_random = backwards.len() < random_steps && !arrivals[state].is_empty();
            if !is_random && state == START as usize {
                break;
            }
            let choice = if is_random { random.usize(..arrivals[state].len()) } else { 0 };
            let (from, letter) = arrivals[state][choice];
            backwards.push(letter);
            state = from;
        }
        let point = logic.numbers(backwards.into_iter().rev(), 0..variables)?;
        samples.push((point, function.outputs[end] as usize));
    }
    Ok(samples)
}
