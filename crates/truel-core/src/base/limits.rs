//! Every limit on the size of an input. The manual's page on limits lists the same numbers.

use crate::base::error::{Error, ErrorKind, Result};

/// A bound on one kind of input, with the words that name it in a refusal.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The greatest amount that is allowed.
    pub most: u64,
    /// What is counted, in the plural.
    pub what: &'static str,
}

impl Limit {
    /// Whether the amount is within the limit.
    pub fn allows(self, amount: impl TryInto<u64>) -> bool {
        amount.try_into().is_ok_and(|amount| amount <= self.most)
    }

    /// Refuses an amount past the limit.
    pub fn check(self, amount: impl TryInto<u64>) -> Result<()> {
        if self.allows(amount) { Ok(()) } else { Err(self.exceeded()) }
    }

    /// The refusal that names the limit.
    pub fn exceeded(self) -> Error {
        Error::new(ErrorKind::Limit, format!("too many {}: the limit is {}", self.what, self.most))
    }
}

/// Declares a constant for each limit, and the list `ALL` of them.
macro_rules! limits {
    ($($name:ident = $most:expr, $what:literal;)*) => {
        $(pub const $name: Limit = Limit { most: $most, what: $what };)*
        pub const ALL: &[Limit] = &[$($name),*];
    };
}

limits! {
    PLAYERS = 4096, "players";
    THREADS = 256, "threads";
    VERTICES = 20_000, "vertices";
    EDGES = 2_000_000, "edges";
    PIECES = 40_000, "pairs of a free vertex and a colour";
    NESTING = 400, "levels of nesting";
    FILE_BYTES = 1 << 28, "bytes in an input file";
    HEAPS = 1000, "heaps";
    PASSES = 1_000_000_000_000, "passes";
    HEAP_DIGITS = 1_000_000, "digits in a heap";
    EXPRESSION_SIZE = 100_000, "terms in an expression";
    RADICAND = 1_000_000_000_000, "units under a square root";
    FORM_DIGITS = 100, "digits in a number of a form";
    NIMBER = 65_534, "stars in a nimber that is typed or tabulated";
    OCTAL_DIGITS = 1000, "digits in an octal code";
    MOVE_RULES = 10_000, "move lines in a rule file";
    TABLE_CELLS = 1_000_000_000_000, "cells in a table";
    PRINTED_CELLS = 1_000_000, "cells in a table shown as text or TeX";
    LISTED_COALITION_PLAYERS = 12, "players for a list of minimal winning coalitions";
    LINE_MOVES = 200, "moves shown in a line of play";
    CERTIFICATE_STATES = 1_000_000, "states in a certificate";
    DRAWN_VERTICES = 5000, "vertices in a picture";
    PNG_LINES = 50_000, "edges in a PNG picture";
    DRAWN_SLICES = 64, "slices in a picture of three heaps";
    DRAWN_STATES = 500, "states in a picture of a game graph";
    PROOF_HEAPS = 6, "heaps in a proof";
    OBLIGATION_CASES = 20_000, "cases (movers times outcomes times move lines) in an SMT obligation or a Walnut file";
    LEAN_PLAYERS = 64, "players in a Lean file";
    LABELLINGS = 1 << 28, "labellings of one graph to sort into distinct ones";
    SHARDS = 100_000, "shards of a survey";
    SURVEY_SETTINGS = 1_000_000, "combinations of swept values in a survey";
    SURVEY_POSITIONS = 1 << 53, "positions in a survey";
}
