//! What was settled about chances, and its forms for people: words, LaTeX, and the parts for a page.

use super::wording::scope_words;
use crate::io::Format;
use crate::theorem::{ChanceRow, ChanceWords, Medium};
use serde_json::{Value, json};
use truel_check::theorem::chances::{ChanceLine, ChanceScope, ChanceStatement, ChanceTheorem};
use truel_core::base::error::{ErrorKind, Result, refuse};
use truel_core::base::players::Player;
use truel_core::base::words::joined;
use truel_core::lang::{Arith, Expr};
use truel_engine::discover::{ChanceOutcome, Refutation};

pub(super) struct ChanceReport {
    pub(super) scope: ChanceScope,
    pub(super) claim: Option<Expr>,
    pub(super) outcome: ChanceOutcome,
    pub(super) is_explained: bool,
    pub(super) is_standalone: bool,
}

impl std::fmt::Debug for ChanceReport {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.words())
    }
}

pub(super) fn chance_words(scope: &ChanceScope, medium: Medium) -> ChanceWords<'_> {
    ChanceWords::new(scope, scope_words(scope.base(), None, Player::at(0), medium))
}

impl ChanceReport {
    pub(super) fn theorem(&self) -> Option<&ChanceTheorem> {
        if let ChanceOutcome::Proved(theorem) = &self.outcome { Some(theorem) } else { None }
    }

    /// What was found or claimed, whether or not it is true.
    pub(super) fn statement(&self) -> Option<ChanceStatement> {
        match &self.outcome {
            ChanceOutcome::Proved(theorem) => Some(theorem.statement().clone()),
            ChanceOutcome::Observed { statement, .. } => Some(statement.clone()),
            ChanceOutcome::Refuted(_) | ChanceOutcome::Unknown { .. } => self.claim.clone().map(ChanceStatement::Claim),
        }
    }

    pub fn words(&self) -> String {
        let about = chance_words(&self.scope, Medium::Terminal);
        let body = match &self.outcome {
            ChanceOutcome::Proved(theorem) => about.theorem_in_words(theorem, self.is_explained),
            ChanceOutcome::Refuted(found) => {
                format!("The claim was for {}.\n{}", about.extent(), self.refutation(found))
            }
            ChanceOutcome::Observed { statement, most, reason } => format!(
                "Not proved: {reason}.\nObserved, among {}, for heaps up to {most}.\n{}",
                about.extent(),
                about.statement_in_words(statement)
            ),
            ChanceOutcome::Unknown { reason } => format!("Unknown: {reason}."),
        };
        format!("{}\n{body}", about.heading())
    }

    fn refutation(&self, found: &Refutation) -> String {
        let base = self.scope.base();
        let (heaps, parameters) = found.position.split_at(base.heaps());
        let names = &base.variables()[heaps.len()..];
        let set: String = names.iter().zip(parameters).map(|(name, value)| format!(" for {name} = {value}")).collect();
        format!(
            "Refuted. {} counterexample is {}{set} with player {} to move: the claim gives {}, player {}'s chance is {}.",
            if found.is_least { "The least" } else { "A" },
            joined(heaps, ","),
            found.mover,
            found.claimed,
            joined(self.scope.listed_players(), ","),
            found.actual,
        )
    }

    /// The theorem as TeX.
    pub fn render(&self, format: Format) -> Result<Vec<u8>> {
        if format != Format::Tex {
            refuse!("a theorem on chances has no diagram; it can be saved as .tex, and the answer as .json or .txt");
        }
        let Some(theorem) = self.theorem() else { refuse!("nothing was proved, so there is no theorem to write") };
        Ok(chance_words(&self.scope, Medium::Latex).paper(theorem, self.is_explained, self.is_standalone).into_bytes())
    }

    /// What a program needs to show the theorem and to use it, without proving it again.
    pub fn exhibits(&self) -> Value {
        let about = chance_words(&self.scope, Medium::Terminal);
        let latex = chance_words(&self.scope, Medium::Latex);
        let base = self.scope.base();
        let premises = [base.domain(), base.condition()].into_iter().flat_map(Expr::conjuncts);
        let statement = self.statement();
        let lacks_memory =
            matches!(&self.outcome, ChanceOutcome::Unknown { reason } if reason.kind() == ErrorKind::OutOfMemory);
        json!({
            "assumptions": about.heading(),
            "statement": format!("For {}.", about.extent()),
            "blocks": statement.as_ref().map(|statement| self.blocks(statement)).unwrap_or_default(),
            "glossary": statement.as_ref().map(|statement| about.glossary(statement)).unwrap_or_default(),
            "typeset": self.theorem().map(|theorem| latex.typeset_lines(theorem.statement())),
            "names": base.variables(),
            "premises": premises.map(|premise| premise.text(base.variables())).collect::<Vec<_>>(),
            "chances": self.theorem().map(whole_quotients),
            "places": null,
            "tex": self.render(Format::Tex).ok().and_then(|bytes| String::from_utf8(bytes).ok()),
            "svg": null,
            "lacks_memory": lacks_memory,
        })
    }

    /// A block of rows for each mover. Each row gives chances, and in LaTeX the comparisons under which they hold.
    fn blocks(&self, statement: &ChanceStatement) -> Vec<Value> {
        let about = chance_words(&self.scope, Medium::Terminal);
        let latex = chance_words(&self.scope, Medium::Latex);
        let row = |row: &ChanceRow| {
            json!({
                "meaning": about.equations(row.chances).join(", "),
                "value": latex.equations(row.chances).join(",\\ "),
                "chances": latex.equations(row.chances),
                "word": if row.when == Expr::TRUE { "always" } else { "if" },
                "when": latex.voice().bare_conjuncts(&row.when),
                "lines": [row.line],
            })
        };
        let block = |guide: String, rows: &[ChanceRow]| json!({"kind": "cases", "guide": guide, "meaning": null, "rows": rows.iter().map(row).collect::<Vec<_>>()});
        match statement {
            ChanceStatement::Claim(claim) => {
                vec![block(
                    String::new(),
                    &[ChanceRow { line: 0, when: Expr::TRUE, chances: std::slice::from_ref(claim) }],
                )]
            }
            ChanceStatement::Cases(cases) => {
                let of_movers = about.rows(&cases.lines);
                of_movers.iter().map(|(mover, rows)| block(about.guide(*mover, cases.sorted) + ":", rows)).collect()
            }
        }
    }
}

/// The theorem's statement, or for a claim its evidence, with each listed chance as a whole numerator and denominator.
///
/// The checker has decided each line of either by itself, so a program may use the first that applies.
fn whole_quotients(theorem: &ChanceTheorem) -> Value {
    let scope = theorem.scope();
    let names = scope.base().variables();
    let (cases, places) = match theorem.statement() {
        ChanceStatement::Cases(cases) => (cases, Vec::from_iter(0..scope.listed_players().len())),
        ChanceStatement::Claim(_) => {
            (theorem.evidence().cases(), scope.listed_players().into_iter().map(Player::index).collect())
        }
    };
    let parts = |chance: &Expr| match chance {
        Expr::Arith(Arith::Ratio, pair) => [pair[0].text(names), pair[1].text(names)],
        whole => [whole.text(names), "1".into()],
    };
    let line = |line: &ChanceLine| {
        let quotients: Vec<[String; 2]> = places.iter().map(|&place| parts(&line.chances[place])).collect();
        json!({"when": line.when.text(names), "quotients": quotients})
    };
    json!({"sorted": cases.sorted, "lines": cases.lines.iter().map(line).collect::<Vec<_>>()})
}
