//! The parts of a theorem that a page or a notebook shows.

use super::report::Report;
use crate::io::Format;
use crate::theorem::{Block, BlockKind, Medium, Row, Voice, reading_guide, typeset_lines};
use serde_json::json;
use truel_core::base::error::ErrorKind;
use truel_core::lang::Expr;
use truel_engine::discover::Outcome;

/// A larger diagram takes long to lay out, and cannot be read.
const MOST_STATES_ON_A_PAGE: usize = 60;
/// Enough place values for heaps of a hundred digits.
const PLACES_FOR_PROGRAMS: usize = 480;

impl Report {
    /// What a program needs to show the theorem and to use it, without proving it again.
    pub fn exhibits(&self) -> serde_json::Value {
        let about = self.about(Medium::Terminal);
        let names = self.scope.variables();
        let text = |format| String::from_utf8(self.render(format).ok()?).ok();
        let is_small = self
            .drawable_automaton()
            .ok()
            .flatten()
            .is_some_and(|automaton| automaton.next.len() <= MOST_STATES_ON_A_PAGE);
        let premises = [self.scope.domain(), self.scope.condition()]
            .into_iter()
            .flat_map(Expr::conjuncts)
            .map(|premise| premise.text(names));
        let values = self
            .theorem()
            .and_then(|theorem| theorem.values().or(theorem.graph()))
            .filter(|_| self.automaton.is_some());
        let places = values.map(|values| {
            values.numeration().places().take(PLACES_FOR_PROGRAMS).map(|place| place.to_string()).collect::<Vec<_>>()
        });
        let blocks = self.statement().map(|statement| Block::all(&statement, &self.scope)).unwrap_or_default();
        let lacks_memory =
            matches!(&self.outcome, Outcome::Unknown { reason } if reason.kind() == ErrorKind::OutOfMemory);
        json!({
            "assumptions": about.heading(),
            "statement": format!("For {}.", about.extent()),
            "blocks": blocks.iter().map(|block| self.block(block)).collect::<Vec<_>>(),
            "glossary": about.glossary(blocks.iter().flat_map(Block::expressions).chain([self.scope.condition()])),
            "typeset": self.theorem().map(|theorem| typeset_lines(theorem, about)),
            "names": names,
            "premises": premises.collect::<Vec<_>>(),
            "places": places,
            "tex": text(Format::Tex),
            "svg": if is_small { text(Format::Svg) } else { None },
            "lacks_memory": lacks_memory,
        })
    }

    /// A block of the statement. Each row says who wins, and gives in LaTeX the comparisons under which they do.
    fn block(&self, block: &Block) -> serde_json::Value {
        let about = self.about(Medium::Terminal);
        let latex = Voice { medium: Medium::Latex, ..about.voice };
        let row = |row: Row| {
            let comparisons = row.clause.bare_parts(latex);
            let word = if comparisons.is_empty() { row.clause.words(latex) } else { "if".into() };
            json!({
                "meaning": about.meaning(&row.value),
                "value": latex.bare(&row.value),
                "word": word,
                "when": comparisons,
                "lines": row.lines,
            })
        };
        let (kind, meaning) = match block.kind {
            BlockKind::Values | BlockKind::FirstThatApplies => ("cases", None),
            BlockKind::Exactly(value) => ("exactly", Some(about.meaning(&Expr::Number(value as i128)))),
            BlockKind::Whenever => ("whenever", None),
        };
        json!({
            "kind": kind,
            "guide": reading_guide(block, about),
            "meaning": meaning,
            "rows": block.rows(self.scope.heaps()).into_iter().map(row).collect::<Vec<_>>(),
        })
    }
}
