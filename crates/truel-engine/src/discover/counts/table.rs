//! Solves small positions of many heaps by the definition, for a few values of the scope's variables.

use super::census::{Census, Gauge};
use dashu_int::IBig;
use foldhash::{HashMap, HashSet};
use truel_check::automata::undecided;
use truel_check::theorem::counts::{CountedGame, Example};
use truel_check::theorem::{Quantity, Scope};
use truel_core::base::budget::{Budget, Ticker};
use truel_core::base::error::Result;
use truel_core::base::limits;
use truel_core::base::players::Player;
use truel_core::game::heaps::{HeapGame, positions_up_to, shapes_up_to};
use truel_core::lang::{Expr, Rules, Symbol};
use truel_core::play::{Goal, Reading, Turns};

/// The table has every position with at most this many counters.
pub(super) const COMPLETE_TOTAL: u64 = 12;
/// For each of these, the table has all positions with no greater heap, of as many heaps as make a box of cells.
const BOX_SIDES: [u64; 8] = [2, 3, 4, 6, 9, 14, 28, 90];
/// The cells in a box: for one choice of the variables, and for all choices together.
const BOX_CELLS: u64 = 900;
const ALL_BOX_CELLS: u64 = 3000;
/// A residue by the number of players shows within this many rounds of the table, and a few more heaps.
const ROUNDS: u64 = 3;
const SPARE_HEAPS: u64 = 4;
/// How many values of each variable are tried if there are one, two or more, and among how many they are sought.
const TRIED_VALUES: [usize; 3] = [5, 4, 2];
const SOUGHT_VALUES: [u64; 3] = [1000, 60, 7];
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

/// The game for one value of each variable but the passes.
struct Instance {
    variables: Vec<u64>,
    rules: Rules,
    turns: Turns,
    goals: Vec<Goal>,
    seats: usize,
    /// By ascending heaps and passes, the game value for each goal and seat.
    solved: HashMap<(Vec<u64>, u64), Vec<Vec<usize>>>,
}

impl Instance {
    fn new(scope: &Scope, game: &CountedGame, variables: Vec<u64>) -> Self {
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

    fn options(
        &self,
        (heaps, passes): &(Vec<u64>, u64),
        mover: Player,
        ticker: &mut Ticker,
    ) -> Result<Vec<(Vec<u64>, u64)>> {
        let mut options = Vec::new();
        self.rules.for_each_move(heaps, mover, ticker, &mut |result| {
            options.push((result.iter().copied().filter(|&heap| heap > 0).collect(), *passes));
            Ok(())
        })?;
        if !options.is_empty() && *passes > 0 {
            options.push((heaps.clone(), passes - 1));
        }
        Ok(options)
    }

    /// Solves a position and all that can follow it. The stack is explicit, since play can be long.
    fn solve(&mut self, start: &(Vec<u64>, u64), ticker: &mut Ticker) -> Result<()> {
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
    fn best(&self, index: usize, mover: Player, options: &[(Vec<u64>, u64)]) -> usize {
        let goal = &self.goals[index];
        let next = mover.next(self.turns.players);
        let outcome = |option| goal.outcome_of_value(self.solved[option][index][next.index() % self.seats], next);
        let best = options.iter().map(outcome).min_by_key(|&outcome| goal.rank(mover, outcome));
        goal.game_value(best.unwrap_or_else(|| goal.outcome(self.turns.winner_when_all_stuck(mover))), mover)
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
                (0..=most_passes).try_for_each(|passes| table.add(instance, (heaps.clone(), passes)))?;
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

    fn add(&mut self, instance: usize, position: (Vec<u64>, u64)) -> Result<()> {
        let instance = &mut self.instances[instance];
        instance.solve(&position, &mut Ticker::new(self.budget))?;
        let mut variables: Vec<IBig> = instance.variables.iter().map(|&variable| variable.into()).collect();
        if let Some(slot) = self.game.passes_slot {
            variables[slot] = position.1.into();
        }
        let values = instance.solved[&position].clone();
        self.cells.push(Cell { census: Census::of(position.0), variables, players: instance.turns.players, values });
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
        let position = (heaps, passes);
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

/// The least values of the variables that the condition allows. The passes stay 0.
pub(super) fn choices_of_variables(scope: &Scope, game: &CountedGame) -> Vec<Vec<u64>> {
    let free = game.least.len() - usize::from(game.passes_slot.is_some());
    let row = free.clamp(1, TRIED_VALUES.len()) - 1;
    let side = |slot: usize| if Some(slot) == game.passes_slot { 0 } else { SOUGHT_VALUES[row] };
    let corner: Vec<u64> = (0..game.least.len()).map(side).collect();
    let premise = game.premise(scope.condition());
    let mut parts = premise.conjuncts();
    parts.retain(|part| !part.uses(&|slot| Some(slot) == game.passes_slot));
    let is_allowed = |variables: &Vec<u64>| {
        let slots: Vec<i128> = variables.iter().map(|&variable| variable.into()).collect();
        let is_seated = game.players_slot.is_none_or(|slot| limits::PLAYERS.allows(variables[slot] as usize));
        is_seated && parts.iter().all(|part| part.value(&slots) == Ok(1))
    };
    let mut offsets: Vec<_> = positions_up_to(&corner).collect();
    offsets.sort_by_key(|offsets| offsets.iter().copied().max());
    let raised = offsets.iter().map(|offsets| offsets.iter().zip(&game.least).map(|(own, &least)| own + least as u64));
    raised.map(Iterator::collect).filter(is_allowed).take(TRIED_VALUES[row].pow(free as u32)).collect()
}

/// The table's positions, as ascending heaps, by their total: few large heaps, many small ones, and what lies between.
fn small_positions(players: u64, box_cells: u64) -> Vec<Vec<u64>> {
    /// With this many heaps of 1 or fewer, and a few others, a position has little play however many players there are.
    const MOST_ONES: u64 = 400;
    const OTHERS: [&[u64]; 5] = [&[], &[2], &[3], &[2, 2], &[2, 2, 2]];
    let most_heaps = ROUNDS * players + SPARE_HEAPS;
    let mut positions = Vec::new();
    extend(&mut Vec::new(), [COMPLETE_TOTAL; 3], &mut positions);
    for side in BOX_SIDES {
        let heaps = (1..=most_heaps).take_while(|&heaps| shapes_up_to(side, heaps) <= box_cells).last().unwrap_or(1);
        extend(&mut Vec::new(), [side, heaps, u64::MAX], &mut positions);
    }
    for ones in 0..=most_heaps.min(MOST_ONES) {
        positions.extend(OTHERS.map(|others| [&vec![1; ones as usize], others].concat()));
    }
    positions.sort_by_cached_key(|heaps| (heaps.iter().sum::<u64>(), heaps.clone()));
    positions.dedup();
    positions
}

/// Lists some ascending heaps and all ways to go on, within a greatest heap and further numbers of heaps and counters.
fn extend(heaps: &mut Vec<u64>, [side, more_heaps, more_counters]: [u64; 3], positions: &mut Vec<Vec<u64>>) {
    positions.push(heaps.clone());
    if more_heaps == 0 {
        return;
    }
    for heap in heaps.last().copied().unwrap_or(1)..=side.min(more_counters) {
        heaps.push(heap);
        extend(heaps, [side, more_heaps - 1, more_counters - heap], positions);
        heaps.pop();
    }
}
