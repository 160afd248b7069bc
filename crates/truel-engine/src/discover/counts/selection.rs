//! Which positions, and which values of the variables, a table starts with.

use truel_check::theorem::Scope;
use truel_check::theorem::counts::CountedGame;
use truel_core::base::limits;
use truel_core::game::heaps::{positions_up_to, shapes_up_to};

/// The table has every position with at most this many counters.
pub(super) const COMPLETE_TOTAL: u64 = 12;
/// For each of these, the table has all positions with no greater heap, of as many heaps as make a box of cells.
const BOX_SIDES: [u64; 8] = [2, 3, 4, 6, 9, 14, 28, 90];
/// A residue by the number of players shows within this many rounds of the table, and a few more heaps.
const ROUNDS: u64 = 3;
const SPARE_HEAPS: u64 = 4;
/// How many values of each variable are tried if there are one, two or more, and among how many they are sought.
const TRIED_VALUES: [usize; 3] = [5, 4, 2];
const SOUGHT_VALUES: [u64; 3] = [1000, 60, 7];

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
pub(super) fn small_positions(players: u64, box_cells: u64) -> Vec<Vec<u64>> {
    /// With this many heaps of 1 or fewer, and a few others, a position has little play however many players there are.
    const MOST_ONES: u64 = 400;
    const OTHERS: [&[u64]; 5] = [&[], &[2], &[3], &[2, 2], &[2, 2, 2]];
    let most_heaps = ROUNDS * players + SPARE_HEAPS;
    let mut positions = Vec::new();
    extend(
        &mut Vec::new(),
        Room { side: COMPLETE_TOTAL, heaps: COMPLETE_TOTAL, counters: COMPLETE_TOTAL },
        &mut positions,
    );
    for side in BOX_SIDES {
        let heaps = (1..=most_heaps).take_while(|&heaps| shapes_up_to(side, heaps) <= box_cells).last().unwrap_or(1);
        extend(&mut Vec::new(), Room { side, heaps, counters: u64::MAX }, &mut positions);
    }
    for ones in 0..=most_heaps.min(MOST_ONES) {
        positions.extend(OTHERS.map(|others| [&vec![1; ones as usize], others].concat()));
    }
    positions.sort_by_cached_key(|heaps| (heaps.iter().sum::<u64>(), heaps.clone()));
    positions.dedup();
    positions
}

/// What may still be added to a position: heaps of at most `side`, and at most so many heaps and counters.
#[derive(Clone, Copy)]
struct Room {
    side: u64,
    heaps: u64,
    counters: u64,
}

/// Lists some ascending heaps and all ways to go on.
fn extend(heaps: &mut Vec<u64>, room: Room, positions: &mut Vec<Vec<u64>>) {
    positions.push(heaps.clone());
    if room.heaps == 0 {
        return;
    }
    for heap in heaps.last().copied().unwrap_or(1)..=room.side.min(room.counters) {
        heaps.push(heap);
        extend(heaps, Room { heaps: room.heaps - 1, counters: room.counters - heap, ..room }, positions);
        heaps.pop();
    }
}
