//! Writes lemmas of linear arithmetic, each with the data from which Lean's checker proves it.

use super::certificate::Certificate;
use super::expressions::Printer;
use super::formula::applied;
use super::names::{list, numbered, tuple};
use super::syntax::{condition, own_definitions, term};
use crate::export::arithmetic::{Function, Origin, Problem, Solved, Variables};
use truel_check::automata::undecided;
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;
use truel_core::lang::Expr;

/// Lean's kernel checks a thousand nodes or so in a second, and keeps all that it works out for one lemma in memory.
const MOST_NODES: usize = 150_000;

/// The function that lemmas may call. Its last argument is the mover's number.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub function: &'a Function,
    /// Whether the Lean function `formula`, which it is, takes the mover.
    pub has_mover: bool,
}

impl Shared<'_> {
    fn call(self, arguments: &[String]) -> String {
        let (mover, axes) = arguments.split_last().expect("the mover");
        format!("({})", applied("formula", self.has_mover.then_some(mover), axes))
    }
}

/// The part of a file that is particular to its theorem.
pub(super) struct Lemmas<'a> {
    pub text: String,
    pub budget: &'a Budget,
    shared: Option<Shared<'a>>,
    count: usize,
    nodes: usize,
}

impl<'a> Lemmas<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { text: String::new(), budget, shared: None, count: 0, nodes: 0 }
    }

    /// A name that no other lemma has.
    pub fn new_name(&mut self, stem: &str) -> String {
        self.count += 1;
        format!("{stem}{}", self.count)
    }

    /// Shows once that the function's definitions hold, so that no lemma has to write them out.
    pub fn share(&mut self, shared: Shared<'a>) {
        let variables = &shared.function.variables;
        let names = numbered("x", variables.slots());
        let mut values: Vec<String> = variables.origins.iter().map(|origin| value_text(origin, &names, &[])).collect();
        *values.last_mut().expect("the result") = shared.call(&names);
        self.text += &format!(
            "noncomputable def shared : List Definition := {definitions}
def view : {point_type} → List Int := fun {point} => {values}
theorem described : ∀ point, Defined shared (view point) := fun {point} => show _ = _ by unfolds
",
            definitions = own_definitions(variables),
            point_type = vec!["Int"; names.len()].join(" × "),
            point = tuple(&names),
            values = list(values),
        );
        self.shared = Some(shared);
    }

    /// Proves that the hypotheses imply the conclusion, for all integers with these names, and gives the lemma's name.
    pub fn prove(&mut self, names: &[String], hypotheses: Vec<Expr>, conclusion: Expr) -> Result<String> {
        self.prove_with(names, Variables::with_free_slots(names.len()), hypotheses, conclusion)
    }

    /// The same for a lemma whose variables have calls of the shared function.
    pub fn prove_with(
        &mut self,
        names: &[String],
        variables: Variables,
        hypotheses: Vec<Expr>,
        conclusion: Expr,
    ) -> Result<String> {
        let solved = Problem { variables, hypotheses, alternatives: vec![conclusion] }.solve(self.budget)?;
        self.write(
            names,
            solved.ok_or_else(|| undecided("a step of its induction does not follow by linear arithmetic"))?,
        )
    }

    /// Writes the lemma for a solved problem, whose free slots have these names. Supplied facts follow its hypotheses.
    pub fn write(&mut self, names: &[String], mut solved: Solved) -> Result<String> {
        let Problem { variables, hypotheses, alternatives } = &mut solved.problem;
        let hypotheses: Vec<&Expr> = hypotheses.iter().chain(solved.supplied.iter().map(|(fact, _)| fact)).collect();
        let conclusion = Expr::any(alternatives.clone());
        let mut goal = condition(&variables.condition(&conclusion)?);
        for hypothesis in hypotheses.iter().rev() {
            goal = format!("(imp {} {goal})", condition(&variables.condition(hypothesis)?));
        }
        let mut slots = names.to_vec();
        let mut points = Vec::new();
        for call in &variables.calls {
            let arguments: Vec<String> =
                call.arguments.iter().map(|argument| Printer(&slots).argument(argument)).collect();
            slots.push(self.shared.expect("a call has a function").call(&arguments));
            points.push(tuple(&arguments));
        }
        let claim: Vec<String> =
            hypotheses.into_iter().chain([&conclusion]).map(|part| Printer(&slots).text(part)).collect();
        let values = list(variables.origins.iter().map(|origin| value_text(origin, &slots, &points)));
        let own = own_definitions(variables);
        let calls = list(variables.calls.iter().map(|call| list(call.terms.iter().map(term))));

        let shared = self.shared.map_or(&[][..], |shared| &shared.function.variables.meanings);
        let Certificate { base_bits, width, depth, pages, nodes } = Certificate::new(solved, shared)?;
        self.nodes += nodes;
        if self.nodes > MOST_NODES {
            return Err(undecided("its proof has more cases than Lean checks in about two minutes"));
        }
        let name = self.new_name("lemma");
        self.text += &format!(
            "noncomputable def {name}.problem : Problem := ⟨{own},
  {calls},
  {goal},
  {base}, {width}, {depth}, [{pages}]⟩ -- {nodes} nodes
theorem {name} ({binders} : Int) : {claim} :=
  valid {described} {name}.problem {values} {points} (by decide +kernel) (by unfolds)
",
            base = format_args!("0x{:x}", dashu_int::UBig::ONE << base_bits as usize),
            pages = pages.join(",\n  "),
            binders = names.join(" "),
            claim = claim.join(" →\n    "),
            described = if points.is_empty() { "noCalls" } else { "described" },
            points = list(&points),
        );
        Ok(name)
    }
}

/// The Lean term that a variable stands for, given those of the slots and the point of each call.
fn value_text(origin: &Origin, slots: &[String], points: &[String]) -> String {
    match origin {
        Origin::Written(expr) => Printer(slots).text(expr),
        Origin::Call { call, local } => format!("Linear.nth 0 (view {}) {local}", points[*call]),
    }
}
