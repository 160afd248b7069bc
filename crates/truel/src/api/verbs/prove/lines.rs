//! A statement's lines and a strategy's as text in the rule language, for JSON and for theorem files.

use serde::{Deserialize, Serialize};
use truel_check::theorem::{self, Scope};
use truel_core::base::error::{Result, refuse};
use truel_core::lang::Sort;

/// A statement as lines that are each true by themselves, in any order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Cases {
    /// Whether the lines speak of the heaps in ascending order, and of the other orders by symmetry.
    pub sorted: bool,
    /// The lines.
    pub lines: Vec<Case>,
    /// The value where no line applies. `None` in a statement about one value, and in one that leaves positions out.
    pub otherwise: Option<String>,
}

/// One line of a statement.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Case {
    /// Comparisons joined by `and`.
    pub when: String,
    /// The value wherever they hold.
    pub value: CaseValue,
}

/// What a line gives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected an expression as a string, or a list of them")]
#[non_exhaustive]
pub enum CaseValue {
    /// An expression for the value, or for one player's chance.
    One(String),
    /// With random players, an expression for each player's chance. In a chance, `/` is exact.
    Chances(Vec<String>),
}

impl std::fmt::Display for CaseValue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::One(value) => f.write_str(value),
            Self::Chances(chances) => write!(f, "({})", chances.join(", ")),
        }
    }
}

/// One line of a strategy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BestMove {
    /// Comparisons joined by `and`. They are about ascending heaps if the statement's cases are.
    pub when: String,
    /// The heaps after a best move from every such position that has a move.
    pub to: Vec<String>,
}

impl Cases {
    pub(super) fn written(cases: &theorem::Cases, scope: &Scope) -> Self {
        let names = scope.variables();
        let case =
            |line: &theorem::Line| Case { when: line.when.text(names), value: CaseValue::One(line.value.text(names)) };
        let otherwise = cases.otherwise.as_ref().map(|value| value.text(names));
        Self { sorted: cases.sorted, lines: cases.lines.iter().map(case).collect(), otherwise }
    }

    pub(super) fn read(&self, scope: &Scope) -> Result<theorem::Cases> {
        let number = |text: &String| scope.read(text, Some(Sort::Number));
        let line = |case: &Case| {
            let CaseValue::One(value) = &case.value else { refuse!("a list of chances needs random players") };
            Ok(theorem::Line { when: scope.read(&case.when, Some(Sort::Condition))?, value: number(value)? })
        };
        let otherwise = self.otherwise.as_ref().map(number).transpose()?;
        Ok(theorem::Cases {
            sorted: self.sorted,
            lines: self.lines.iter().map(line).collect::<Result<_>>()?,
            otherwise,
        })
    }
}

impl BestMove {
    pub(super) fn written(lines: &[theorem::BestMove], scope: &Scope) -> Vec<Self> {
        let names = scope.variables();
        let line = |line: &theorem::BestMove| Self {
            when: line.when.text(names),
            to: line.to.iter().map(|heap| heap.text(names)).collect(),
        };
        lines.iter().map(line).collect()
    }

    pub(super) fn read(&self, scope: &Scope) -> Result<theorem::BestMove> {
        let to = self.to.iter().map(|heap| scope.read(heap, Some(Sort::Number))).collect::<Result<_>>()?;
        Ok(theorem::BestMove { when: scope.read(&self.when, Some(Sort::Condition))?, to })
    }
}
