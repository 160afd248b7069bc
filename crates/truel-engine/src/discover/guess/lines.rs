//! Guesses the automaton of a sheet from a statement that fits it. This is the one guess for many axes, and for a period.

use super::sheets::{OUTSIDE, Sheet};
use crate::discover::hints::Hints;
use crate::discover::statement::{Effort, Sample, Vocabulary, Wording, fit};
use fastrand::Rng;
use truel_check::automata::{Automaton, Logic, Numeration};
use truel_check::theorem::{Arena, Cases};
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::game::heaps::positions_up_to;

/// A guess is fitted to about this many cells of the corner, and as many at random.
const MOST_CELLS: usize = 4000;

pub struct Fit {
    pub automaton: Automaton,
    /// Whether the cases have no Nim sum.
    pub is_linear: bool,
}

/// The automaton of cases that fit the sheet, which has `value_count` values, if there are short ones.
///
/// The first `heaps` axes of the subject are heaps, as opposed to passes and parameters.
pub fn by_lines(sheet: Sheet, arena: &Arena, heaps: usize, value_count: usize, effort: Effort) -> Result<Option<Fit>> {
    let subject = arena.subject();
    let logic = arena.logic();
    let heaps = if sheet.axes == subject.axes() { heaps } else { sheet.axes };
    let mut vocabulary = Vocabulary::for_table(heaps, sheet.axes, &subject.rules, subject.turns.players, sheet.side);
    vocabulary.periods.extend(arena.extent().period.clone());
    vocabulary.has_nim_sums = logic.numeration == Numeration::BINARY;
    let indices = chosen_cells(sheet);
    vocabulary.sorted =
        heaps > 1 && indices.iter().all(|&index| sheet.cells[index] == sheet.cells[sorted_index(sheet, index, heaps)]);
    let mut indices: Vec<usize> = indices
        .into_iter()
        .map(|index| if vocabulary.sorted { sorted_index(sheet, index, heaps) } else { index })
        .collect();
    indices.sort_unstable();
    indices.dedup();
    indices.retain(|&index| sheet.cells[index] != OUTSIDE);
    let cells = indices
        .into_iter()
        .map(|index| Sample::new(sheet.point(index), Player::at(0), sheet.cells[index].into()))
        .collect();
    let wording = Wording { vocabulary, is_allowed: &|_| true, value: None, value_count: Some(value_count) };
    let Some(cases) = fit(cells, wording, effort, logic.budget)? else { return Ok(None) };

    let compiler = arena.compiler(logic, sheet.axes);
    let order = compiler.set(&cases.order(heaps), true)?;
    let formula = Cases { sorted: false, ..cases.clone() }.formula(heaps).on_heaps(heaps);
    let values = logic.within(&compiler.small_number(&formula, value_count)?, &order)?;
    let automaton = if cases.sorted { in_every_order(&values, heaps, logic)? } else { values };
    Ok(Some(Fit { automaton, is_linear: Hints::of_formula(&formula).is_linear }))
}

/// The corner of the sheet, and some of the rest.
fn chosen_cells(sheet: Sheet) -> Vec<usize> {
    let side = (1..=sheet.side).take_while(|side| side.pow(sheet.axes as u32) <= MOST_CELLS).last().unwrap_or(1);
    let corner = vec![side as u64 - 1; sheet.axes];
    let mut cells: Vec<usize> = positions_up_to(&corner).map(|point| sheet.index(&point)).collect();
    if side < sheet.side {
        let mut random = Rng::with_seed(0);
        cells.extend((0..MOST_CELLS).map(|_| random.usize(..sheet.cells.len())));
    }
    cells
}

fn sorted_index(sheet: Sheet, index: usize, heaps: usize) -> usize {
    let mut point: Vec<u64> = sheet.point(index).into_iter().map(|number| number as u64).collect();
    point[..heaps].sort_unstable();
    sheet.index(&point)
}

/// A function of ascending heaps, extended to every order by symmetry.
///
/// The swaps are those of an insertion sort, every order of which can be reached by leaving some of them out.
pub fn in_every_order(function: &Automaton, heaps: usize, logic: &Logic) -> Result<Automaton> {
    let mut all = function.clone();
    for place in (1..heaps).flat_map(|end| (0..end).rev()) {
        let swap = |axis| match axis {
            _ if axis == place => place + 1,
            _ if axis == place + 1 => place,
            _ => axis,
        };
        all = logic.either(&all, &logic.renamed(&all, swap))?;
    }
    Ok(all)
}
