//! Proves one claim about heaps, by a lemma of linear arithmetic and the facts that it needs.

use super::theory::Counting;
use super::unknowns::Unknowns;
use crate::export::arithmetic::{Problem, Variables};
use crate::export::lean::lemmas::Lemmas;
use crate::export::lean::moves::by_alternatives;
use truel_check::automata::undecided;
use truel_core::base::error::Result;
use truel_core::lang::Expr;

/// That one of some alternatives follows from some hypotheses. All are in the slots of `unknowns`.
pub(super) struct Claim {
    pub unknowns: Unknowns,
    /// Each with its Lean proof.
    pub hypotheses: Vec<(Expr, String)>,
    /// Each with the Lean proof of the goal from it, in which it is called `h`.
    pub alternatives: Vec<(Expr, String)>,
}

impl Claim {
    /// The Lean proof of the goal.
    pub fn proof(mut self, lemmas: &mut Lemmas) -> Result<String> {
        let (hypotheses, mut given): (Vec<Expr>, Vec<String>) = self.hypotheses.into_iter().unzip();
        let (alternatives, consequences): (Vec<Expr>, Vec<String>) = self.alternatives.into_iter().unzip();
        let problem =
            Problem { variables: Variables::with_free_slots(self.unknowns.names.len()), hypotheses, alternatives };
        let mut theory = Counting::new(&mut self.unknowns, &problem);
        let Some(solved) = problem.solve_in(&mut theory, lemmas.budget)? else {
            return Err(undecided("a step of its induction needs more than is known of counts of heaps"));
        };
        given.extend(solved.supplied.iter().map(|(fact, _)| format!("\n      ({})", theory.proof_of(fact))));

        let Unknowns { names, terms, .. } = &self.unknowns;
        let lemma = lemmas.write(names, solved)?;
        let mut text = String::from("(");
        for (name, term) in names.iter().zip(terms) {
            text.extend(term.iter().map(|term| format!("\n    let {name} : Int := {term};")));
        }
        text += &format!("\n    have h := {lemma} {} {};", names.join(" "), given.join(" "));
        Ok(format!("{text}\n    {})", by_alternatives(&consequences)))
    }
}
