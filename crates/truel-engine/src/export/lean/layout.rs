//! Starts a refutation from the one conjunction in which Lean has all the axioms of a problem.

use crate::export::arithmetic::{Axiom, Fact, Meaning, Origin, Refutation, Solved};
use foldhash::HashMap;

/// The one fact that Lean starts from, which is the conjunction of all axioms.
pub(super) const ROOT: Fact = Fact::Derived(0);

/// Where each axiom lies in that conjunction.
enum Part {
    Axiom(Axiom),
    Both(Box<[Part; 2]>),
    /// A part that no refutation uses.
    Idle,
}

impl Part {
    fn both(first: Self, second: Self) -> Self {
        Self::Both(Box::new([first, second]))
    }

    fn list(parts: impl DoubleEndedIterator<Item = Self>, last: Self) -> Self {
        parts.rfold(last, |later, part| Self::both(part, later))
    }
}

/// Takes the root apart.
#[derive(Default)]
pub(super) struct Layout {
    /// Its own facts are numbered down from the greatest number, which the search never reaches.
    facts: usize,
}

impl Layout {
    /// The refutation from the root alone. The parts are in the order of `Problem.isSolved`.
    pub fn opened(&mut self, solved: Solved, shared: &[Meaning]) -> Refutation {
        let Solved { problem, mut closed, supplied, .. } = solved;
        let mut denials: Vec<Part> =
            (0..problem.alternatives.len()).map(|index| Part::Axiom(Axiom::Denial(index))).collect();
        let last = denials.pop().unwrap_or(Part::Idle);
        let hypotheses = (0..problem.hypotheses.len()).map(|index| Part::Axiom(Axiom::Hypothesis(index)));
        let facts = supplied.iter().map(|(_, axiom)| Part::Axiom(*axiom));
        let goal = Part::list(hypotheses.chain(facts).chain(denials), last);

        let has_definition = |meaning: &Meaning| matches!(meaning, Meaning::Value(_) | Meaning::Quotient(..));
        let mut own = Vec::new();
        let mut of_calls = HashMap::default();
        for (variable, origin) in problem.variables.origins.iter().enumerate() {
            match origin {
                _ if !has_definition(&problem.variables.meanings[variable]) => {}
                Origin::Written(_) => own.push(Part::Axiom(Axiom::Definition(variable))),
                &Origin::Call { call, local } => _ = of_calls.insert((call, local), Axiom::Definition(variable)),
            }
        }
        let of_call = |call: usize| {
            let locals = (0..shared.len()).filter(|&local| has_definition(&shared[local]));
            Part::list(
                locals.map(|local| of_calls.get(&(call, local)).copied().map_or(Part::Idle, Part::Axiom)),
                Part::Idle,
            )
        };
        let calls = Part::list((0..problem.variables.calls.len()).map(of_call), Part::Idle);
        let root = Part::both(goal, Part::both(Part::list(own.into_iter(), Part::Idle), calls));

        let mut conjunctions = Vec::new();
        self.list_conjunctions(ROOT, &root, &mut conjunctions);
        for (whole, halves) in conjunctions.into_iter().rev() {
            closed = closed.after_halves(whole, halves);
        }
        closed.refutation
    }

    fn list_conjunctions(&mut self, whole: Fact, part: &Part, conjunctions: &mut Vec<(Fact, [Fact; 2])>) {
        let Part::Both(parts) = part else { return };
        let halves = parts.each_ref().map(|half| match half {
            Part::Axiom(axiom) => Fact::Axiom(*axiom),
            _ => {
                self.facts += 1;
                Fact::Derived(usize::MAX - self.facts)
            }
        });
        conjunctions.push((whole, halves));
        for (half, part) in halves.into_iter().zip(parts.iter()) {
            self.list_conjunctions(half, part, conjunctions);
        }
    }
}
