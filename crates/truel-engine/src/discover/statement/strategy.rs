//! Learns a best move for each region, in the same way as the lines of a statement.

use super::cover::Cover;
use super::examples::Examples;
use super::from_automata::{is_writable, vocabulary};
use super::moves::Moves;
use super::patience::{Effort, Patience};
use super::referee::{Referee, swapped};
use super::sample::Sample;
use super::sampler::Sampler;
use super::vocabulary::Vocabulary;
use crate::discover::hints::Hints;
use crate::discover::reader::Reader;
use foldhash::HashSet;
use truel_check::theorem::{Arena, BestMove, Judge, Line, StrategyJudge};
use truel_core::base::error::Result;
use truel_core::base::players::Player;

const COUNTEREXAMPLES: usize = 24;
/// A sample's options must be listed, so its numbers are at most this many times the vocabulary's bound.
const FARTHEST: i128 = 64;

/// Lines that give a best move from every position in the judge's scope, if they are found.
pub fn strategy(judge: &Judge, arena: &Arena, hints: &Hints, sorted: bool) -> Result<Option<Vec<BestMove>>> {
    let logic = judge.logic();
    let strategy_judge = StrategyJudge::new(judge, arena, sorted)?;
    let subject = judge.values().subject();
    let movers: Vec<Player> = strategy_judge.movers(false).collect();
    let referee = Referee { arena, reader: Reader::new(logic), judge: &strategy_judge };
    let mut vocabulary = vocabulary(std::slice::from_ref(judge), hints, None)?;
    vocabulary.sorted = sorted;
    vocabulary.movers = (movers.len() > 1).then_some(subject.turns.players);
    vocabulary.has_nim_sums = false;
    vocabulary.add_moduli_of(&subject.rules);

    let mut sampler = Sampler::new(judge, &vocabulary).within_the_window();
    let mut new_samples = Vec::new();
    for &mover in &movers {
        new_samples.extend(sampler.typical(judge.in_scope(mover), mover, movers.len()));
        new_samples.extend(sampler.corner_and_walks(judge.in_scope(mover), mover, movers.len())?);
    }
    let mut moves = Moves::new(&referee, &vocabulary);
    let mut examples = Examples::new(vocabulary.clone(), &|expr| is_writable(judge, expr));
    let mut cover = Cover::default();
    let mut confirmed = HashSet::default();
    let patience = Patience::certain(Effort::Full.most_readings());
    for round in 0..patience.rounds {
        new_samples.retain(|sample| is_usable(sample, &referee, &vocabulary));
        if !examples.add(std::mem::take(&mut new_samples), logic.budget)? && round > 0 {
            break;
        }
        let all = examples.set(|_| true);
        cover.extend(&examples, &mut moves, &all, patience, logic.budget)?;
        if !cover.is_complete {
            break;
        }
        cover.shorten(&examples, &mut moves, &all, patience, logic.budget)?;
        let lines = written(&cover, &examples, &moves);
        let mut is_all_true = true;
        for &mover in &movers {
            let mut flaws = vec![strategy_judge.gaps(&lines, mover)?];
            for line in &lines {
                if confirmed.contains(&(line.clone(), mover)) {
                    continue;
                }
                let errors = strategy_judge.errors(line, mover)?;
                if errors.is_empty() {
                    confirmed.insert((line.clone(), mover));
                }
                flaws.push(errors);
            }
            for flaw in flaws.iter().filter(|flaw| !flaw.is_empty()) {
                is_all_true = false;
                new_samples.extend(sampler.walks(
                    &logic.within(judge.in_scope(mover), flaw)?,
                    mover,
                    COUNTEREXAMPLES,
                )?);
            }
        }
        if is_all_true {
            let pairs = lines.iter().flat_map(|line| movers.iter().map(move |&mover| (line, mover)));
            let verdicts =
                pairs.map(|(line, mover)| strategy_judge.repeats(line, mover)).collect::<Result<Vec<_>>>()?;
            return Ok((!verdicts.contains(&false)).then_some(lines));
        }
    }
    Ok(None)
}

fn is_usable(sample: &Sample, referee: &Referee, vocabulary: &Vocabulary) -> bool {
    let point = referee.point(sample);
    let has_move = referee.can_move(sample, &point)
        || referee.judge.needs_both_orders() && referee.can_move(sample, &swapped(&point));
    has_move && sample.point().iter().all(|&number| number <= FARTHEST * vocabulary.bound)
}

/// The rules as lines, in the order of their least positions.
fn written(cover: &Cover, examples: &Examples, moves: &Moves) -> Vec<BestMove> {
    let mut rules: Vec<_> = cover.rules.iter().collect();
    let place = |sample: usize| (examples.samples[sample].mover(), examples.samples[sample].point());
    rules.sort_by_cached_key(|rule| rule.covered.ones().map(place).min());
    let when = |tests: &[_]| if tests.is_empty() { Line::everywhere() } else { examples.condition(tests) };
    rules
        .into_iter()
        .map(|rule| BestMove { when: when(&rule.tests), to: moves.exprs(examples, rule.answer, &rule.covered) })
        .collect()
}
