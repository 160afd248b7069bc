//! The switches for each speed-up. None changes an answer.

use crate::base::error::{Result, quoted, refuse, suggestion};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Technique {
    /// Positions that are equal up to symmetry share a key.
    Symmetry,
    /// Symmetry is left out where sample games show too little of it to repay its cost.
    Sampling,
    /// The moves of a component are worked out once.
    MoveCache,
    /// Of pieces with the same owners and neighbours, only one is tried.
    Twins,
    /// Promising moves come first.
    Ordering,
    /// Among moves of like promise, those that have lately succeeded come first.
    History,
    /// All options are looked up in the table before any is searched.
    Lookahead,
    /// A game's own finer keys, such as the deadlines of Cutthroat's stars.
    Deadlines,
    /// A game's own quick tests of who moves last.
    Bounds,
    /// A game's own plans, which leave only endings to search.
    Plans,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Techniques {
    switched_off: u16,
}

impl Techniques {
    pub const NAMES: [&str; 10] = [
        "symmetry",
        "sampling",
        "move-cache",
        "twins",
        "ordering",
        "history",
        "lookahead",
        "deadlines",
        "bounds",
        "plans",
    ];

    pub fn without(names: &[String]) -> Result<Self> {
        let mut switched_off = 0;
        for name in names {
            let Some(index) = Self::NAMES.iter().position(|known| known == name) else {
                let (known, hint) = (Self::NAMES.join(", "), suggestion(name, Self::NAMES));
                refuse!("{} is not a search technique; they are {known}{hint}", quoted(name));
            };
            switched_off |= 1 << index;
        }
        Ok(Self { switched_off })
    }

    #[inline]
    pub fn uses(self, technique: Technique) -> bool {
        self.switched_off >> technique as u8 & 1 == 0
    }
}
