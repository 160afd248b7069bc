//! Solves positions of many heaps by the definition, for one value of each of the scope's variables.

use foldhash::HashMap;
use truel_check::theorem::counts::CountedGame;
use truel_check::theorem::{Quantity, Scope};
use truel_core::base::budget::Ticker;
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::game::heaps::HeapGame;
use truel_core::lang::{Expr, Rules, Symbol};
use truel_core::play::{Goal, Turns};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Position {
    /// In ascending order, without the empty ones.
    pub heaps: Vec<u64>,
    pub passes: u64,
}

/// The game for one value of each variable but the passes.
pub(super) struct Instance {
    pub variables: Vec<u64>,
    rules: Rules,
    pub turns: Turns,
    goals: Vec<Goal>,
    pub seats: usize,
    /// At each position, the game value for each goal and seat.
    pub solved: HashMap<Position, Vec<Vec<usize>>>,
}

impl Instance {
    pub fn new(scope: &Scope, game: &CountedGame, variables: Vec<u64>) -> Self {
        let players = game.players_slot.map_or(game.turns.players, |slot| variables[slot] as usize);
        let goals = match game.players_slot.map(|_| scope.with_players(players).quantity) {
            Some(Quantity::Value(goal)) => vec![goal],
            _ => game.reading.goals().to_vec(),
        };
        let with_parameters = |expr: &Expr| {
            expr.replaced(&|part| {
                let &Expr::Symbol(Symbol::Parameter(index)) = part else { return None };
                let name = game.rules.parameters.keys().nth(index)?;
                let slot = scope.variables().iter().position(|variable| variable == name)?;
                Some(Expr::Number(variables[slot].into()))
            })
        };
        Self {
            rules: game.rules.mapped(with_parameters).for_players(players),
            turns: Turns { players, ..game.turns },
            seats: if game.seats_differ(&goals[0]) { players } else { 1 },
            goals,
            variables,
            solved: HashMap::default(),
        }
    }

    pub fn options(
        &self,
        Position { heaps, passes }: &Position,
        mover: Player,
        ticker: &mut Ticker,
    ) -> Result<Vec<Position>> {
        let mut options = Vec::new();
        self.rules.for_each_move(heaps, mover, ticker, &mut |result| {
            let heaps = result.iter().copied().filter(|&heap| heap > 0).collect();
            options.push(Position { heaps, passes: *passes });
            Ok(())
        })?;
        if !options.is_empty() && *passes > 0 {
            options.push(Position { heaps: heaps.clone(), passes: passes - 1 });
        }
        Ok(options)
    }

    /// Solves a position and all that can follow it. The stack is explicit, since play can be long.
    pub fn solve(&mut self, start: &Position, ticker: &mut Ticker) -> Result<()> {
        let movers = if self.rules.is_partizan() { self.seats } else { 1 };
        let mut waiting = vec![start.clone()];
        while let Some(position) = waiting.pop() {
            if self.solved.contains_key(&position) {
                continue;
            }
            let options = Player::all(movers).map(|mover| self.options(&position, mover, ticker));
            let options = options.collect::<Result<Vec<_>>>()?;
            let unsolved: Vec<_> = options.iter().flatten().filter(|own| !self.solved.contains_key(*own)).collect();
            if unsolved.is_empty() {
                let of_goal = |goal| {
                    Player::all(self.seats).map(|seat| self.best(goal, seat, &options[seat.index() % movers])).collect()
                };
                let values = (0..self.goals.len()).map(of_goal).collect();
                self.solved.insert(position, values);
            } else {
                waiting.push(position);
                waiting.extend(unsolved.into_iter().cloned());
            }
        }
        Ok(())
    }

    /// The game value, from options that are all solved.
    fn best(&self, index: usize, mover: Player, options: &[Position]) -> usize {
        let goal = &self.goals[index];
        let next = mover.next(self.turns.players);
        let outcome = |option| goal.outcome_of_value(self.solved[option][index][next.index() % self.seats], next);
        let best = options.iter().map(outcome).min_by_key(|&outcome| goal.rank(mover, outcome));
        goal.game_value(best.unwrap_or_else(|| goal.outcome(self.turns.winner_when_all_stuck(mover))), mover)
    }
}
