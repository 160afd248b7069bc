//! Plays any number of heaps of any size by a theorem in counts of heaps.

use super::census::Census;
use super::gauge::Gauge;
use super::table::Table;
use super::tactics::{PlayableMove, PlayableTactic};
use super::values::{prove_values, region};
use dashu_int::{IBig, UBig};
use truel_check::automata::undecided;
use truel_check::theorem::counts::{CountedGame, CountedValues};
use truel_check::theorem::{Position, Scope};
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::lang::analysis::linear;

/// The positions of its methods are heaps in any order, some of which may be empty, and then the passes if there are any.
pub struct CountedPlay {
    values: CountedValues,
    formula: String,
    covered: Gauge,
    value: Gauge,
    tactics: Vec<PlayableTactic>,
}

impl CountedPlay {
    /// The scope asks for the game value under one goal, and has no variable but the passes.
    pub fn new(scope: &Scope, budget: &Budget) -> Result<Self> {
        let game = CountedGame::of(scope)?;
        let mut table = Table::new(scope, &game, budget)?;
        let values = prove_values(&mut table, &region(&game, scope.condition(), budget)?, None)?.values;
        let guess = values.guess();
        let mut formula = guess.values[0].text(scope.variables());
        if !guess.covered.conjuncts().is_empty() {
            formula += &format!(", where {}", guess.covered.text(scope.variables()));
        }
        Ok(Self {
            formula,
            covered: table.gauge(&guess.covered),
            value: table.gauge(&guess.values[0]),
            tactics: guess.tactics.iter().map(|tactic| PlayableTactic::new(&game, tactic)).collect(),
            values,
        })
    }

    pub fn formula(&self) -> &str {
        &self.formula
    }

    /// The heaps of a position, and its variables.
    fn parted<'p>(&self, position: &'p [UBig]) -> (&'p [UBig], Vec<IBig>) {
        let (heaps, variables) = position.split_at(position.len() - self.values.game().least.len());
        (heaps, variables.iter().cloned().map(IBig::from).collect())
    }

    pub fn game_value(&self, position: &[UBig], mover: Player) -> Result<usize> {
        let (heaps, variables) = self.parted(position);
        let census = Census::of(heaps.iter().cloned());
        let read = |gauge: &Gauge| usize::try_from(gauge.at(&census, &variables, mover).ok()?).ok();
        match (read(&self.covered), read(&self.value)) {
            (Some(1), Some(value)) => Ok(value),
            _ => Err(undecided("the theorem does not cover this position")),
        }
    }

    /// A best move, unless there is no move. The induction has shown that one of the tactics, or a pass, is one.
    pub fn best_move(&self, position: &[UBig], mover: Player) -> Result<Option<Position>> {
        let (heaps, variables) = self.parted(position);
        let census = Census::of(heaps.iter().cloned());
        let mut options = Vec::new();
        for (from, to) in self.tactics.iter().filter_map(|tactic| tactic.change(&census, &variables, mover)) {
            let from = from.into_parts().1;
            let place = heaps.iter().position(|heap| *heap == from).expect("a tactic moves one of the heaps");
            let mut option = position.to_vec();
            option[place] = to.into_parts().1;
            options.push(option);
        }
        if !options.is_empty() {
            options.extend(self.after_pass(position));
        }
        let game = self.values.game();
        let goal = &game.reading.goals()[0];
        let next = mover.next(game.turns.players);
        let ranked = |option: Position| {
            let outcome = goal.outcome_of_value(self.game_value(&option, next)?, next);
            Ok((goal.rank(mover, outcome), option))
        };
        let ranked = options.into_iter().map(ranked).collect::<Result<Vec<_>>>()?;
        Ok(ranked.into_iter().min_by_key(|(rank, _)| *rank).map(|(_, option)| option))
    }

    fn after_pass(&self, position: &[UBig]) -> Option<Position> {
        self.values.game().passes_slot?;
        let (passes, heaps) = position.split_last().filter(|(passes, _)| !passes.is_zero())?;
        Some([heaps, &[passes - UBig::ONE]].concat())
    }

    /// Whether the rules let the mover go from one position to another, in which each heap has kept its place.
    pub fn allows(&self, from: &[UBig], to: &[UBig], mover: Player) -> Result<bool> {
        if self.after_pass(from).is_some_and(|passed| passed == to) {
            return Ok(self.best_move(from, mover)?.is_some());
        }
        let (heaps, variables) = self.parted(from);
        let changed: Vec<usize> = (0..from.len().min(to.len())).filter(|&place| from[place] != to[place]).collect();
        let &[place] = &changed[..] else { return Ok(false) };
        if from.len() != to.len() || place >= heaps.len() {
            return Ok(false);
        }
        let census = Census::of(heaps.iter().cloned());
        let heap = IBig::from(from[place].clone());
        let wanted = IBig::from(to[place].clone());
        let game = self.values.game();
        let mut doubt = None;
        for rule in 0..game.moves.len() {
            match amounts_for(game, rule, &heap, &wanted) {
                Ok(amounts) => {
                    let result = PlayableMove::new(game, rule).result(&census, &variables, &heap, &amounts, mover);
                    if result.as_ref() == Some(&wanted) {
                        return Ok(true);
                    }
                }
                Err(why) => doubt = Some(why),
            }
        }
        doubt.map_or(Ok(false), Err)
    }
}

/// The only amounts with which a rule could turn a heap into another.
fn amounts_for(game: &CountedGame, rule: usize, heap: &IBig, wanted: &IBig) -> Result<Vec<IBig>> {
    let rule = &game.moves[rule];
    if rule.amounts == 0 {
        return Ok(Vec::new());
    }
    let amount_slot = game.first_amount_slot();
    let form = if rule.amounts == 1 { linear(&rule.result, amount_slot + 1) } else { None };
    match form {
        Some((slopes, constant)) if slopes[amount_slot] != 0 => {
            let without_amount = IBig::from(slopes[game.heap_slot()]) * heap + IBig::from(constant);
            Ok(vec![(wanted - without_amount) / IBig::from(slopes[amount_slot])])
        }
        _ => Err(undecided("on so many heaps, a move can be checked only if its rule is linear in one amount")),
    }
}
