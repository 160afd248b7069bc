use crate::board::{Bits, Board, Sides};
pub(super) fn promise<S: Bits>(_board: &Board<S>, before: &S, after: &S, _sides: &Sides<S>) -> i32 {
    (before.count() - after.count()) as i32
}
