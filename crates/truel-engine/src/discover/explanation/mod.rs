//! The induction behind a theorem's cases, as facts that a reader can check by hand. Each is decided here by automata.

mod advice;
mod step;

pub use step::{Advice, Positions, Region, Share, Step};

use crate::discover::guess::in_every_order;
use truel_check::automata::{Automaton, Compiler, Logic};
use truel_check::theorem::{Arena, BestMove, Cases, Judge, Quantity, Theorem};
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::lang::{Expr, Relation};
use truel_core::play::Goal;

/// A set of at most this many positions is given by listing them.
const MOST_LISTED: usize = 3;

/// The steps for a theorem that has cases for every value and a strategy, and whose options all lie within its scope.
pub fn explain(theorem: &Theorem, budget: &Budget) -> Result<Option<Vec<Step>>> {
    let scope = theorem.scope();
    let (Some(cases), Some(strategy), Some(values)) = (theorem.cases(), theorem.strategy(), theorem.values()) else {
        return Ok(None);
    };
    let subject = values.subject();
    let Quantity::Value(goal) = scope.quantity() else { return Ok(None) };
    let logic = values.logic(budget);
    let judge = Judge::new(scope, values, &logic)?;
    let is_whole = judge
        .movers(false)
        .all(|mover| *judge.in_scope(mover) == judge.readings()[mover.index() % judge.readings().len()]);
    if subject.players_leave() || scope.value().is_some() || !is_whole {
        return Ok(None);
    }
    let arena = values.arena(budget)?;
    let advised = strategy.iter().flat_map(|line| line.to.iter().chain([&line.when]));
    let mut said = advised.chain(cases.lines.iter().flat_map(|line| [&line.when, &line.value])).chain(&cases.otherwise);
    let names_mover = said.any(Expr::names_mover) || subject.seatings(goal)?.len() > 1;
    let movers: Vec<Player> = judge.movers(names_mover).collect();
    let compiler = Compiler::new(&logic, 2 * subject.axes());
    let mut explainer =
        Explainer { judge: &judge, arena: &arena, compiler, goal, cases: &cases, strategy, regions: Vec::new() };
    explainer.regions = movers.iter().map(|&mover| explainer.regions_of(mover)).collect::<Result<_>>()?;
    let mut steps = Vec::new();
    for (&mover, regions) in movers.iter().zip(&explainer.regions) {
        for region in regions {
            let named_mover = if movers.len() > 1 { Some(mover) } else { None };
            steps.push(Step { mover: named_mover, ..explainer.step(region, mover)? });
        }
    }
    Ok(Some(steps))
}

/// A region with its positions.
struct Members {
    name: Region,
    /// In the order that the cases speak of, and in every order.
    as_written: Automaton,
    in_any_order: Automaton,
}

struct Explainer<'a> {
    judge: &'a Judge<'a>,
    arena: &'a Arena<'a>,
    /// Its variables are a position and a result.
    compiler: Compiler<'a>,
    goal: &'a Goal,
    cases: &'a Cases,
    strategy: &'a [BestMove],
    /// For each mover, or once for all.
    regions: Vec<Vec<Members>>,
}

impl Explainer<'_> {
    fn logic(&self) -> &Logic<'_> {
        self.judge.logic()
    }

    fn set(&self, condition: &Expr, mover: Player) -> Result<Automaton> {
        self.compiler.set(&self.judge.scope().resolved(condition, mover), true)
    }

    fn regions_of(&self, mover: Player) -> Result<Vec<Members>> {
        let heaps = self.judge.scope().heaps();
        let conditions =
            self.cases.lines.iter().map(|line| line.when.clone()).chain([self.cases.some_line().negated()]);
        let mut regions = Vec::new();
        for (case, when) in conditions.enumerate() {
            let values = self.judge.values_where(&Expr::All(vec![self.cases.order(heaps), when]), mover)?;
            for value in values.values() {
                let as_written = self.logic().such_that(&values, |own| own == value)?;
                let in_any_order = self.in_any_order(&as_written)?;
                regions.push(Members { name: Region { case, value: value as usize }, as_written, in_any_order });
            }
        }
        Ok(regions)
    }

    fn step(&self, region: &Members, mover: Player) -> Result<Step> {
        let logic = self.logic();
        let moves = self.arena.moves(mover);
        let next = mover.next(self.judge.scope().turns().players);
        let rank = self.goal.rank(mover, self.goal.outcome_of_value(region.name.value, mover));
        let preferred: Vec<usize> =
            (0..rank).map(|better| self.goal.game_value(self.goal.choice(mover, better), next)).collect();
        let mut results = Automaton::empty(0);
        for relation in moves.relations.iter().filter(|_| rank > 0) {
            let pairs = logic.within(&relation.pairs, &region.in_any_order)?;
            let after = logic.least_over(&pairs, !logic.tracks(relation.results.iter().copied()))?;
            results = logic.either(&results, &logic.renamed(&after, |variable| variable % relation.results.len()))?;
        }
        let mut better = Automaton::empty(0);
        for other in self.regions_for(next).iter().filter(|other| preferred.contains(&other.name.value)) {
            better = logic.either(&better, &other.as_written)?;
        }
        // Where the moves depend on the order of the heaps, a position can be stuck in one order alone.
        let can_move = self.in_any_order(&moves.can_move)?;
        let stuck = logic.without(&region.in_any_order, &moves.can_move)?;
        let is_stuck_in_one_order = !logic.within(&stuck, &can_move)?.is_empty();
        Ok(Step {
            region: region.name,
            mover: None,
            stuck: match is_stuck_in_one_order {
                true => Positions::Many,
                false => self.listed(&logic.within(&region.as_written, &stuck)?)?,
            },
            advice: self.advice(&logic.within(&region.as_written, &can_move)?, mover, next)?,
            preferred,
            better: self.listed(&better)?,
            options: self.covering(&results, next)?,
        })
    }

    fn regions_for(&self, mover: Player) -> &[Members] {
        &self.regions[mover.index() % self.regions.len()]
    }

    /// A set with all the positions that the cases do not tell from its members.
    fn in_any_order(&self, set: &Automaton) -> Result<Automaton> {
        if self.cases.sorted { in_every_order(set, self.judge.scope().heaps(), self.logic()) } else { Ok(set.clone()) }
    }

    /// The least member of a set, with its parameters. `None` if there is none, or if it is too large to write down.
    fn least(&self, set: &Automaton) -> Result<Option<Vec<i128>>> {
        let axes = self.arena.subject().axes();
        let least = self.logic().least(set, 0..axes, axes)?;
        Ok(least.and_then(|numbers| numbers.iter().map(|number| i64::try_from(number).ok().map(i128::from)).collect()))
    }

    /// The members of a set, if they are few. Each is taken out in turn, so the list is whole when nothing is left.
    fn listed(&self, set: &Automaton) -> Result<Positions> {
        if set.is_empty() {
            return Ok(Positions::None);
        }
        if self.arena.subject().parameters > 0 {
            return Ok(Positions::Many);
        }
        let mut rest = set.clone();
        let mut listed = Vec::new();
        while listed.len() < MOST_LISTED
            && let Some(least) = self.least(&rest)?
        {
            let heaps: Vec<Expr> = least.into_iter().map(Expr::Number).collect();
            let equations =
                heaps.iter().enumerate().map(|(heap, size)| Expr::Slot(heap).compare(Relation::Equal, size.clone()));
            rest = self.logic().without(&rest, &self.compiler.set(&Expr::All(equations.collect()), true)?)?;
            listed.push(heaps);
        }
        Ok(if rest.is_empty() { Positions::Few(listed) } else { Positions::Many })
    }

    /// Few regions that between them hold a set of positions, with this player to move.
    fn covering(&self, positions: &Automaton, mover: Player) -> Result<Vec<Region>> {
        let regions = self.regions_for(mover);
        let parts = regions
            .iter()
            .map(|region| self.logic().within(positions, &region.in_any_order))
            .collect::<Result<Vec<_>>>()?;
        Ok(irredundant(&parts, self.logic())?.into_iter().map(|index| regions[index].name).collect())
    }
}

/// The places of some sets that have the same union as all, and of which none is needless.
fn irredundant(sets: &[Automaton], logic: &Logic) -> Result<Vec<usize>> {
    let mut kept: Vec<usize> = (0..sets.len()).filter(|&index| !sets[index].is_empty()).collect();
    for place in (0..kept.len()).rev() {
        let mut own = sets[kept[place]].clone();
        for &other in kept.iter().filter(|&&other| other != kept[place]) {
            own = logic.without(&own, &sets[other])?;
        }
        if own.is_empty() {
            kept.remove(place);
        }
    }
    Ok(kept)
}
