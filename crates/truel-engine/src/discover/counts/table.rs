//! The table of small positions of many heaps, which grows by the positions at which proofs fail.

use super::census::Census;
use super::gauge::Gauge;
use super::instance::{Instance, Position};
use super::selection::{choices_of_variables, small_positions};
use dashu_int::IBig;
use foldhash::HashSet;
use truel_check::automata::undecided;
use truel_check::theorem::Scope;
use truel_check::theorem::counts::{CountedGame, Example};
use truel_core::base::budget::{Budget, Ticker};
use truel_core::base::error::Result;
use truel_core::base::limits;
use truel_core::base::players::Player;
use truel_core::game::heaps::shapes_up_to;
use truel_core::lang::Expr;
use truel_core::play::Reading;

/// The cells in a box: for one choice of the variables, and for all choices together.
const BOX_CELLS: u64 = 900;
const ALL_BOX_CELLS: u64 = 3000;
const MOST_PASSES: u64 = 11;
/// A position is added only if play from it has at most this many positions and counters.
const MOST_ADDED_CELLS: u64 = 200_000;
const MOST_ADDED_COUNTERS: u64 = 1500;
const CELL_BYTES: usize = 400;

/// A position, the values of the variables there, and what it is worth.
pub(super) struct Cell {
    pub census: Census,
    pub variables: Vec<IBig>,
    /// The number of players.
    pub players: usize,
    /// For each goal, the game value with each seat to move, or once for all.
    values: Vec<Vec<usize>>,
}

impl Cell {
    pub fn value(&self, goal: usize, mover: Player) -> usize {
        self.values[goal][mover.index() % self.values[goal].len()]
    }

    /// The value or the class.
    pub fn reading(&self, reading: &Reading, mover: Player) -> usize {
        reading.of(reading.sources(mover).into_iter().map(|(goal, seat)| self.value(goal, seat)))
    }

    pub fn meets(&self, condition: &Gauge, mover: Player) -> bool {
        condition.at(&self.census, &self.variables, mover).is_ok_and(|holds| !holds.is_zero())
    }
}

pub(super) struct Table<'t> {
    pub scope: &'t Scope,
    pub game: &'t CountedGame,
    pub budget: &'t Budget,
    pub cells: Vec<Cell>,
    /// The cells from this one on are positions at which a proof failed.
    pub first_suspect: usize,
    instances: Vec<Instance>,
    suspects: HashSet<Example>,
}

impl<'t> Table<'t> {
    pub fn new(scope: &'t Scope, game: &'t CountedGame, budget: &'t Budget) -> Result<Self> {
        let mut table = Self {
            scope,
            game,
            budget,
            cells: Vec::new(),
            first_suspect: 0,
            instances: Vec::new(),
            suspects: HashSet::default(),
        };
        let choices = choices_of_variables(scope, game);
        if choices.is_empty() {
            return Err(undecided("no small values of the variables meet the condition"));
        }
        let most_passes = game.passes_slot.map_or(0, |_| MOST_PASSES);
        let box_cells = BOX_CELLS.min(ALL_BOX_CELLS / (choices.len() as u64 * (most_passes + 1)));
        for variables in choices {
            let instance = table.instance(variables);
            for heaps in small_positions(table.instances[instance].turns.players as u64, box_cells) {
                (0..=most_passes)
                    .try_for_each(|passes| table.add(instance, Position { heaps: heaps.clone(), passes }))?;
            }
        }
        table.first_suspect = table.cells.len();
        Ok(table)
    }

    /// The number of the instance for some values of the variables, whose passes do not count.
    fn instance(&mut self, mut variables: Vec<u64>) -> usize {
        if let Some(slot) = self.game.passes_slot {
            variables[slot] = 0;
        }
        self.instances.iter().position(|known| known.variables == variables).unwrap_or_else(|| {
            self.instances.push(Instance::new(self.scope, self.game, variables));
            self.instances.len() - 1
        })
    }

    fn add(&mut self, instance: usize, position: Position) -> Result<()> {
        let instance = &mut self.instances[instance];
        instance.solve(&position, &mut Ticker::new(self.budget))?;
        let mut variables: Vec<IBig> = instance.variables.iter().map(|&variable| variable.into()).collect();
        if let Some(slot) = self.game.passes_slot {
            variables[slot] = position.passes.into();
        }
        let values = instance.solved[&position].clone();
        self.cells.push(Cell {
            census: Census::of(position.heaps),
            variables,
            players: instance.turns.players,
            values,
        });
        self.budget.check()?;
        self.budget.afford(CELL_BYTES * (self.cells.len() + instance.solved.len()), "the table of small positions")
    }

    /// Adds a position at which a proof failed, with its options. Tells whether it was new, and small enough to solve.
    pub fn add_suspect(&mut self, example: &Example) -> Result<bool> {
        let passes = self.game.passes_slot.map_or(0, |slot| example.variables[slot]);
        let has_too_many_players =
            self.game.players_slot.is_some_and(|slot| !limits::PLAYERS.allows(example.variables[slot] as usize));
        if has_too_many_players || !is_solvable(example, passes) || !self.suspects.insert(example.clone()) {
            return Ok(false);
        }
        let instance = self.instance(example.variables.clone());
        let heaps = example.sizes.iter().flat_map(|&(size, copies)| (0..copies).map(move |_| size)).collect();
        let position = Position { heaps, passes };
        let mut positions = vec![position.clone()];
        let own = &self.instances[instance];
        for mover in Player::all(own.seats) {
            positions.extend(own.options(&position, mover, &mut Ticker::new(self.budget))?);
        }
        positions.sort_unstable();
        positions.dedup();
        positions.into_iter().try_for_each(|position| self.add(instance, position))?;
        Ok(true)
    }

    /// The gauge of an expression in the scope's variables.
    pub fn gauge(&self, expr: &Expr) -> Gauge {
        Gauge::new(&self.game.with_players(expr), self.scope.variables().len())
    }

    /// The movers whom the values, or some expressions, can tell apart.
    pub fn movers(&self, expressions: &[&Expr]) -> Vec<Player> {
        let seats_differ = self.instances[0].seats > 1 || expressions.iter().any(|expr| expr.names_mover());
        Player::representatives(self.game.turns.players, seats_differ).collect()
    }
}

/// Whether a bound on the positions that can follow an example is small.
fn is_solvable(example: &Example, passes: u64) -> bool {
    let counters = example.sizes.iter().map(|&(size, copies)| size.saturating_mul(copies));
    if counters.fold(passes, u64::saturating_add) > MOST_ADDED_COUNTERS {
        return false;
    }
    let shapes = example.sizes.iter().map(|&(size, copies)| shapes_up_to(size, copies));
    shapes.fold(passes + 1, u64::saturating_mul) <= MOST_ADDED_CELLS
}
