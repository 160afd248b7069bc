//! Writes proved values as a statement. The automata are the teacher, so whatever is learnt is true.

use super::learner::{Learner, Lesson, Teacher};
use super::patience::{Effort, Patience};
use super::sample::Sample;
use super::sampler::Sampler;
use super::slopes::slopes_of;
use super::vocabulary::Vocabulary;
use crate::discover::hints::Hints;
use std::collections::BTreeMap;
use truel_check::automata::{Automaton, Numeration};
use truel_check::theorem::{Claim, Judge, Statement, decidable};
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::lang::{Expr, Symbol};

/// The counterexamples that are drawn for one false claim.
const COUNTEREXAMPLES: usize = 24;
/// The edges that deciding a claim may take once no whole statement is to be had.
const HURRIED_EDGES: usize = 200_000;

/// What is known of the judges' values. They are parts of one function, for different parameters.
pub(super) fn vocabulary(judges: &[Judge], hints: &Hints, value: Option<usize>) -> Result<Vocabulary> {
    let judge = &judges[0];
    let scope = judge.scope();
    let players = scope.turns().players;
    let variables = scope.variables().len();
    let mut vocabulary = Vocabulary::new(scope.heaps(), variables, &judge.values().subject().rules, players, hints);
    vocabulary.sorted = true;
    for judge in judges {
        // The letters of a family stand for different things, even where they happen to play alike.
        vocabulary.sorted &= scope.family().is_none() && judge.is_symmetric(value)?;
        vocabulary.periods.extend(judge.values().extent().period.clone());
        let mut present = judge.movers(false).map(|mover| judge.in_scope(mover)).filter(|own| !own.is_empty());
        if present.next().is_some_and(|first| present.any(|other| other != first)) {
            vocabulary.movers = Some(players);
        }
    }
    vocabulary.is_in_parts = judges.len() > 1;
    vocabulary.players = scope.players_slot();
    vocabulary.has_nim_sums = judge.logic().numeration == Numeration::BINARY && hints.periods.is_empty();
    vocabulary.may_name_phi = scope.can_write(&Expr::Floor(Box::new(Expr::Phi)));
    if let Some(function) = on_two_heaps(judge)? {
        vocabulary.slopes = slopes_of(&function, judge.logic())?;
    }
    Ok(vocabulary)
}

/// The values as a function of two heaps alone, if the game has no other variable than the number of players. That is
/// then the least, for which the values are the likeliest to have an irrational slope.
fn on_two_heaps(judge: &Judge) -> Result<Option<Automaton>> {
    /// Only so many values of a graph are looked at.
    const FIRST_VALUES: usize = 4;
    let scope = judge.scope();
    let logic = judge.logic();
    let values = &judge.readings()[0];
    if scope.heaps() != 2 || scope.players_slot().unwrap_or(scope.variables().len()) != 2 {
        return Ok(None);
    }
    let Some(axis) = judge.value_axis() else { return Ok(Some(values.clone())) };
    let mut graph = values.clone();
    if let Some(slot) = scope.players_slot() {
        graph = logic.within(&graph, &logic.equal_to(slot, &scope.turns().players.into())?)?;
    }
    let mut function = Automaton::empty(0);
    for value in 0..FIRST_VALUES {
        let own = logic.map(&logic.within(&graph, &logic.equal_to(axis, &value.into())?)?, |_| value as u32)?;
        function = logic.either(&function, &logic.least_over(&own, !logic.tracks(0..2))?)?;
    }
    Ok(Some(function))
}

/// Whether the scope can write an expression. Only a few words can be hidden by a name in the rules.
pub(super) fn is_writable(judge: &Judge, expr: &Expr) -> bool {
    let can_be_hidden = |part: &Expr| {
        matches!(part, Expr::Symbol(Symbol::Statistic(_)) | Expr::CountWhere(_) | Expr::NimSum(_) | Expr::Floor(_))
    };
    !expr.parts().any(can_be_hidden) || judge.scope().can_write(expr)
}

struct Automata<'a> {
    parts: Vec<(&'a Judge<'a>, Sampler<'a>)>,
    is_hurried: bool,
}

impl Teacher for Automata<'_> {
    fn counterexamples(&mut self, claim: &Claim) -> Result<Option<Vec<Sample>>> {
        let mut samples = Vec::new();
        for (judge, sampler) in &mut self.parts {
            let before = samples.len();
            for mover in judge.movers(claim.when.names_mover() || claim.formula.names_mover()) {
                let Ok(errors) = decidable(errors(judge, claim, mover, self.is_hurried))? else { return Ok(None) };
                let drawn = sampler.walks(&errors, mover, COUNTEREXAMPLES)?;
                if drawn.is_empty() && !errors.is_empty() {
                    return Ok(None);
                }
                samples.extend(drawn);
            }
            let has_tail = judge.values().extent().period.is_some();
            if samples.len() == before && has_tail && decidable(judge.counterexample(claim))?.is_err() {
                return Ok(None);
            }
        }
        Ok(Some(samples))
    }

    fn hurry(&mut self) {
        self.is_hurried = true;
    }
}

/// The values, only where a claim is wrong about them.
fn errors(judge: &Judge, claim: &Claim, mover: Player, is_hurried: bool) -> Result<Automaton> {
    if !is_hurried {
        return judge.errors(claim, mover);
    }
    let mut logic = judge.values().logic(judge.logic().budget);
    logic.most_edges = HURRIED_EDGES;
    Judge::new(judge.scope(), judge.values(), &logic)?.errors(claim, mover)
}

/// One statement for all the judges' values, with `default` as its `otherwise` if that is given.
pub(super) fn learnt(judges: &[Judge], hints: &Hints, default: Option<usize>, effort: Effort) -> Result<Statement> {
    let first = &judges[0];
    let scope = first.scope();
    // Two values may follow a Nim sum, which is quick to find.
    let is_promising = hints.is_linear || scope.value_count() == Some(2);
    if !is_promising && !effort.allows_a_long_shot(scope.variables().len()) {
        return Ok(Statement::automata_alone());
    }
    let vocabulary = vocabulary(judges, hints, scope.value())?;
    let mut teacher = Automata { parts: Vec::new(), is_hurried: false };
    let mut samples = Vec::new();
    let mut frequencies = BTreeMap::<usize, usize>::new();
    for judge in judges {
        let mut sampler = Sampler::new(judge, &vocabulary);
        let movers: Vec<_> = judge.movers(false).filter(|&mover| !judge.in_scope(mover).is_empty()).collect();
        let movers = if vocabulary.movers.is_some() { &movers[..] } else { &movers[..movers.len().min(1)] };
        for &mover in movers {
            let typical = sampler.typical(judge.in_scope(mover), mover, movers.len());
            typical.iter().for_each(|sample| *frequencies.entry(sample.value).or_default() += 1);
            samples.extend(typical);
            samples.extend(sampler.corner_and_walks(judge.in_scope(mover), mover, movers.len())?);
        }
        teacher.parts.push((judge, sampler));
    }
    let typical = frequencies.into_iter().max_by_key(|&(_, count)| count).map(|(value, _)| value);
    let most_readings = effort.most_readings_for_proved_values(vocabulary.variables);
    let patience = if hints.is_linear { Patience::certain(most_readings) } else { Patience::doubtful(most_readings) };
    let lesson = Lesson {
        vocabulary,
        is_allowed: &|expr| is_writable(first, expr),
        value: scope.value(),
        value_count: scope.value_count(),
        is_default_fixed: default.is_some(),
        typical: default.or(typical).or(samples.first().map(|sample| sample.value)).unwrap_or(0),
        patience,
        wants_simple_lines: true,
    };
    Learner::new(lesson, samples, first.logic().budget)?.learn(&mut teacher)
}
