use crate::board::{Bits, Board, Sides};
pub(super) fn forced<S: Bits>(
    _board: &Board<S>,
    _alive: &S,
    _mover: crate::players::Player,
    _sides: &Sides<S>,
) -> Option<bool> {
    None
}
