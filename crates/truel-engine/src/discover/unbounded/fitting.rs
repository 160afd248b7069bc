//! Guesses the graph of unbounded values from cases that fit a table. Where the induction breaks, the table grows.

use super::grid::{Grid, Size};
use crate::automata;
use crate::discover::guess::in_every_order;
use crate::discover::hints::Hints;
use crate::discover::statement::{Effort, Sample, Vocabulary, Wording, fit};
use crate::discover::values::Values;
use truel_check::automata::{Automaton, undecided};
use truel_check::theorem::{
    Arena, Attempt, Cases, Claim, Extent, GraphInduction, Position, ProvedGoal, ProvedValues, decidable, specialised,
};
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::base::words::joined;
use truel_core::lang::{Expr, Relation};

const MOST_FITS: usize = 6;
/// The edges that deciding one guess may take.
const DECISION_EDGES: usize = 4_000_000;
/// How many positions at which a guess breaks are drawn, and by walks of how many steps.
const BREAKS: usize = 60;
const WALK_STEPS: usize = 8;
/// A position is added to the table only if the product of its heaps, each plus 1, is at most this.
const DEAREST_CELL: i128 = 20_000;

/// What the induction says of cases in all the extents.
enum Verdict {
    Proved(Vec<ProvedValues>),
    /// Positions at which they break the recurrence, the least first.
    Broken(Vec<Vec<i128>>),
}

pub fn values_by_fitting(grid: &mut Grid, whole: &Arena) -> Result<Values> {
    let scope = grid.scope;
    let arenas = arenas(grid, whole)?;
    let vocabulary = grid.vocabulary()?;
    let mut all_cells = grid.cells.clone();
    let mut failure = "no short cases fit the table".to_string();
    for _ in 0..MOST_FITS {
        let is_covered = |cell: &&Sample| arenas.iter().any(|arena| arena.extent().covered.value(&cell.slots) == Ok(1));
        let cells = all_cells.iter().filter(is_covered).cloned().collect();
        let Some(cases) = fitted(grid, cells, vocabulary.clone(), None)? else { break };
        let breaks = match verdict(&cases, scope.heaps(), &arenas)? {
            Verdict::Proved(parts) => {
                let hints = Hints::of_formula(&cases.formula(scope.heaps()));
                return Ok(Values { parts, hints: Hints { fitted: Some(cases), ..hints } });
            }
            Verdict::Broken(breaks) => breaks,
        };
        failure = format!("the last guess fails at {}", joined(&breaks[0], ","));
        if !add_cells(&mut all_cells, grid, breaks)? {
            break;
        }
    }
    Err(undecided(format!("no pattern was proved for heaps up to {}: {failure}", grid.greatest_heap())))
}

/// The values, if a formula gives them at all positions.
pub fn values_of_formula(grid: &Grid, whole: &Arena, formula: &Expr) -> Result<Option<Values>> {
    let cases = Cases { otherwise: Some(grid.scope.resolved(formula, Player::at(0))), ..Cases::default() };
    Ok(match verdict(&cases, grid.scope.heaps(), &arenas(grid, whole)?)? {
        Verdict::Proved(parts) => Some(Values { parts, hints: Hints::of_formula(formula) }),
        Verdict::Broken(_) => None,
    })
}

/// Cases that may divide by a variable, which no automaton decides, and that hold in a larger table than they were
/// fitted to. The number is that table's greatest heap.
pub fn observed_cases(grid: &Grid) -> Result<Option<(Cases, u64)>> {
    let scope = grid.scope;
    let cells = grid.cells_in_scope()?;
    let sorted = Sample::are_symmetric(&cells, scope.heaps());
    let vocabulary = Vocabulary { sorted, divides_by_variables: true, ..grid.vocabulary()? };
    let Some(cases) = fitted(grid, cells, vocabulary, scope.value())? else { return Ok(None) };
    let larger = Grid::new(scope, &[], Size::Larger, grid.budget)?;
    let flaw = larger.counterexample(&Claim::about(scope, cases.formula(scope.heaps())))?;
    Ok(flaw.is_none().then(|| (cases, larger.greatest_heap())))
}

fn fitted(grid: &Grid, mut cells: Vec<Sample>, vocabulary: Vocabulary, value: Option<usize>) -> Result<Option<Cases>> {
    let scope = grid.scope;
    cells.retain(|cell| !vocabulary.sorted || cell.point()[..scope.heaps()].is_sorted());
    let is_allowed = |expr: &Expr| scope.can_write(expr);
    let wording = Wording { vocabulary, is_allowed: &is_allowed, value, value_count: None };
    fit(cells, wording, Effort::Full, grid.budget)
}

/// The arenas of the periods, or else that of the scope's condition if play never leaves it, or else the whole.
fn arenas<'a>(grid: &Grid, whole: &Arena<'a>) -> Result<Vec<Arena<'a>>> {
    let limited = whole.with_edge_limit(DECISION_EDGES);
    if grid.periods.product.is_some() {
        return Err(undecided("the period multiplies two variables, which is beyond linear arithmetic"));
    }
    if let Some(extents) = &grid.periods.extents {
        let mut arenas = extents.iter().map(|extent| limited.within(extent)).collect::<Result<Vec<_>>>()?;
        arenas.retain(|arena| !arena.positions().is_empty());
        return Ok(arenas);
    }
    let scope = grid.scope;
    let narrowed = Extent { covered: scope.resolved(scope.condition(), Player::at(0)), period: None };
    let has_gaps = narrowed.covered.uses(&|slot| slot < whole.subject().heaps());
    let closed = if has_gaps { decidable(limited.within(&narrowed))?.ok() } else { None };
    Ok(vec![closed.unwrap_or(limited)])
}

fn verdict(cases: &Cases, heaps: usize, arenas: &[Arena]) -> Result<Verdict> {
    let mut parts = Vec::new();
    for arena in arenas {
        let graph = graph_of(cases, heaps, arena)?;
        match ProvedGoal::attempt(arena, 0, std::slice::from_ref(&graph))? {
            Attempt::Proved(proved) => parts.push(ProvedValues::new(vec![proved])?),
            Attempt::Broken(least) => {
                let breaks = GraphInduction::new(arena, &graph)?.breaks()?;
                let variables = arena.subject().axes() - 1;
                let walks = automata::Walks { count: BREAKS, steps: WALK_STEPS };
                let mut random = fastrand::Rng::with_seed(0);
                let drawn = automata::samples(arena.logic(), &breaks, variables, walks, &mut random)?;
                let points = std::iter::once(least).chain(drawn.into_iter().map(|(point, _)| point));
                let small = |point: Position| {
                    point.iter().take(variables).map(|own| own.try_into().unwrap_or(i128::MAX)).collect()
                };
                return Ok(Verdict::Broken(points.map(small).collect()));
            }
        }
    }
    Ok(Verdict::Proved(parts))
}

/// The pairs of a position of the arena and the value that the cases give it.
fn graph_of(cases: &Cases, heaps: usize, arena: &Arena) -> Result<Automaton> {
    let logic = arena.logic();
    let subject = arena.subject();
    let compiler = arena.compiler(logic, subject.axes());
    let set =
        |condition: Expr| compiler.set(&specialised(&condition.on_heaps(heaps), subject, arena.extent(), logic)?, true);
    let is_value = |value: &Expr| set(value.clone().compare(Relation::Equal, Expr::Slot(subject.axes() - 1)));
    let mut left = logic.within(arena.positions(), &set(cases.order(heaps))?)?;
    let mut graph = Automaton::empty(0);
    for line in &cases.lines {
        let own = logic.within(&left, &set(line.when.clone())?)?;
        if !own.is_empty() {
            graph = logic.either(&graph, &logic.within(&own, &is_value(&line.value)?)?)?;
            left = logic.without(&left, &own)?;
        }
    }
    if let Some(otherwise) = &cases.otherwise
        && !left.is_empty()
    {
        graph = logic.either(&graph, &logic.within(&left, &is_value(otherwise)?)?)?;
    }
    if cases.sorted { in_every_order(&graph, heaps, logic) } else { Ok(graph) }
}

/// Adds the positions that are cheap to solve, as they are and with ascending heaps, and tells whether any was new.
fn add_cells(cells: &mut Vec<Sample>, grid: &mut Grid, points: Vec<Vec<i128>>) -> Result<bool> {
    let moving = grid.scope.subject()?.heaps();
    let heaps = grid.scope.heaps();
    let before = cells.len();
    for point in points {
        let box_size = point[..moving].iter().fold(1i128, |size, heap| size.saturating_mul(heap.saturating_add(1)));
        if box_size > DEAREST_CELL || point.iter().any(|&number| number > DEAREST_CELL) {
            continue;
        }
        let mut ascending = point.clone();
        ascending[..heaps].sort_unstable();
        for own in [point, ascending] {
            if grid.evaluator.is_position(&own) && !cells.iter().any(|cell| cell.point() == own) {
                let value = grid.evaluator.value(&own)?;
                cells.push(Sample::new(own, Player::at(0), value));
            }
        }
    }
    Ok(cells.len() > before)
}
