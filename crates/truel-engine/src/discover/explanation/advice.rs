//! The best moves of one step: few of them, each said as simply as its positions allow.

use super::step::{Advice, Positions, Share};
use super::{Explainer, irredundant};
use truel_check::automata::Automaton;
use truel_check::theorem::BestMove;
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::lang::{Arith, Expr, Relation};

/// Positions from which one move is best.
struct Part {
    positions: Automaton,
    /// Conditions that between them pick these positions from their region.
    when: Vec<Expr>,
    to: Vec<Expr>,
}

impl Explainer<'_> {
    /// Few moves that between them serve a set of positions. Each is a line of the strategy, said as simply as the set allows.
    pub(super) fn advice(&self, positions: &Automaton, mover: Player, next: Player) -> Result<Vec<Advice>> {
        let logic = self.logic();
        let within_line = |line: &BestMove| logic.within(positions, &self.set(&line.when, mover)?);
        let served = self.strategy.iter().map(within_line).collect::<Result<Vec<_>>>()?;
        let mut parts: Vec<Part> = Vec::new();
        for index in irredundant(&served, logic)? {
            let line = &self.strategy[index];
            let own = &served[index];
            let part = Part {
                positions: own.clone(),
                when: vec![self.needed_conditions(&line.when, own, positions, mover)?],
                to: self.simplified(&line.to, own, mover)?,
            };
            self.add_part(&mut parts, part, mover)?;
        }
        for part in &mut parts {
            if let Some(bound) = self.bound_on_a_heap(&part.positions, positions, mover)? {
                part.when = vec![bound];
            }
        }
        // The part that is hardest to describe comes last, where it needs no description.
        let comparisons = |part: &Part| part.when.iter().map(|when| when.conjuncts().len()).sum::<usize>();
        parts.sort_by_key(comparisons);
        let count = parts.len();
        let mut rest = positions.clone();
        let mut advice = Vec::new();
        for (index, part) in parts.into_iter().enumerate() {
            let from = match self.listed(&part.positions)? {
                _ if count == 1 => Share::All,
                Positions::Few(listed) => Share::Listed(listed),
                _ if index + 1 == count && comparisons(&part) > 1 => Share::Rest,
                _ => Share::Meeting(part.when),
            };
            let served = if matches!(from, Share::Rest) { &rest } else { &part.positions };
            let reaches = self.covering(&self.results(served, &part.to, mover)?, next)?;
            advice.push(Advice { from, to: part.to, reaches });
            rest = logic.without(&rest, &part.positions)?;
        }
        Ok(advice)
    }

    /// That a heap is, or is at least, the least that it is in `part`, if that picks exactly `part` from `whole`.
    fn bound_on_a_heap(&self, part: &Automaton, whole: &Automaton, mover: Player) -> Result<Option<Expr>> {
        if part == whole {
            return Ok(None);
        }
        let subject = self.arena.subject();
        for heap in 0..subject.heaps() {
            let least = self.logic().least(part, heap..heap + 1, subject.axes())?;
            let Some(least) = least.and_then(|position| i64::try_from(&position[heap]).ok()) else { continue };
            for relation in [Relation::Equal, Relation::AtLeast] {
                let bound = Expr::Slot(heap).compare(relation, Expr::Number(least.into()));
                if self.logic().within(whole, &self.set(&bound, mover)?)? == *part {
                    return Ok(Some(bound));
                }
            }
        }
        Ok(None)
    }

    /// A conjunction that picks `part` from `whole`, without the comparisons that it does not need for that.
    fn needed_conditions(&self, when: &Expr, part: &Automaton, whole: &Automaton, mover: Player) -> Result<Expr> {
        let mut needed: Vec<Expr> = when.conjuncts().into_iter().cloned().collect();
        for place in (0..needed.len()).rev() {
            let others = Expr::All([&needed[..place], &needed[place + 1..]].concat());
            if self.logic().within(whole, &self.set(&others, mover)?)? == *part {
                needed.remove(place);
            }
        }
        Ok(Expr::All(needed))
    }

    /// Whether two lists of heaps are equal at every position of a set.
    fn agree(&self, one: &[Expr], other: &[Expr], positions: &Automaton, mover: Player) -> Result<bool> {
        for (own, others) in one.iter().zip(other).filter(|(own, others)| own != others) {
            let equal = self.set(&own.clone().compare(Relation::Equal, others.clone()), mover)?;
            if !self.logic().without(positions, &equal)?.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The same move from a set of positions, with each new heap as a number, as the old heap, or as that less a number,
    /// where it is one of these throughout the set.
    fn simplified(&self, to: &[Expr], positions: &Automaton, mover: Player) -> Result<Vec<Expr>> {
        let mut simplified = to.to_vec();
        let Some(example) = self.least(positions)? else { return Ok(simplified) };
        for (heap, new) in simplified.iter_mut().enumerate() {
            let Ok(size) = self.judge.scope().resolved(new, mover).value(&example) else { continue };
            let mut candidates = vec![Expr::Number(size)];
            match example[heap] - size {
                0 => candidates.push(Expr::Slot(heap)),
                taken @ 1.. if !matches!(new, Expr::Slot(_)) => {
                    candidates.push(Expr::Slot(heap).arith(Arith::Sub, Expr::Number(taken)));
                }
                _ => {}
            }
            for candidate in candidates {
                if self.agree(std::slice::from_ref(new), std::slice::from_ref(&candidate), positions, mover)? {
                    *new = candidate;
                    break;
                }
            }
        }
        Ok(simplified)
    }

    /// Adds a part to some others. Where the move of one part is also that of another, the two become one.
    fn add_part(&self, parts: &mut Vec<Part>, new: Part, mover: Player) -> Result<()> {
        for known in parts.iter_mut() {
            if !self.agree(&known.to, &new.to, &new.positions, mover)? {
                if !self.agree(&known.to, &new.to, &known.positions, mover)? {
                    continue;
                }
                known.to.clone_from(&new.to);
            }
            known.positions = self.logic().either(&known.positions, &new.positions)?;
            known.when.extend(new.when);
            return Ok(());
        }
        parts.push(new);
        Ok(())
    }

    /// The positions that a move leads to from a set.
    fn results(&self, positions: &Automaton, to: &[Expr], mover: Player) -> Result<Automaton> {
        let logic = self.logic();
        let axes = self.arena.subject().axes();
        let mut pairs = positions.clone();
        for (heap, new) in to.iter().enumerate() {
            pairs = logic
                .within(&pairs, &self.set(&new.clone().compare(Relation::Equal, Expr::Slot(axes + heap)), mover)?)?;
        }
        let after = logic.least_over(&pairs, logic.tracks(0..to.len()))?;
        Ok(logic.renamed(&after, |variable| variable % axes))
    }
}
