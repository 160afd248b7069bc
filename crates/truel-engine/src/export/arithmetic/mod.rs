//! Linear arithmetic on the integers, with refutations that another program can check.
//!
//! Nothing here is trusted. A claim without quantifiers gets a variable for each term that is not linear (`variables`),
//! and a tableau refutes its negation (`search`), down to systems of inequalities without integer solutions (`system`).
//! The one quantifier of an induction, "some move is best", is replaced by a few explicit moves (`best_moves`).

mod best_moves;
mod conditions;
mod form;
mod linear;
mod plain;
mod preference;
mod problem;
mod refutation;
mod search;
mod step;
mod support;
mod syntax;
mod system;
mod values;
mod variables;
mod walls;

pub(super) use best_moves::{Attainment, BestMove, attainment};
pub(super) use conditions::{is_natural, needs_a_move, no_heap_is_negative, one_of};
pub(super) use linear::{Linear, numbers_too_large};
pub(super) use plain::{as_number, is_constant, nonlinear, plain, plain_but_for_remainders};
pub(super) use preference::{Choice, Preference, choices};
pub(super) use problem::{Problem, Solved, Theory};
pub(super) use refutation::{Axiom, Fact, Refutation, Sign};
pub(super) use step::{Rule, Step};
pub(super) use syntax::{Cond, Term, Value};
pub(super) use variables::{Function, Meaning, Origin, Variables};

#[cfg(test)]
mod tests {
    use super::*;
    use truel_core::base::budget::Budget;
    use truel_core::lang::{Arith, Expr, Relation};

    const SIDE: i128 = 7;

    fn random_number(random: &mut fastrand::Rng, depth: usize) -> Expr {
        if depth == 0 {
            let terms = [0, 1].map(|slot| (random.i128(-3..=3), Expr::Slot(slot)));
            return Expr::linear(&terms, random.i128(-5..=5));
        }
        let inner = random_number(random, depth - 1);
        match random.choice([Arith::Add, Arith::Div, Arith::Mod, Arith::Min, Arith::Max]).expect("an operation") {
            operation @ (Arith::Div | Arith::Mod) => inner.arith(operation, Expr::Number(random.i128(2..=5))),
            operation => inner.arith(operation, random_number(random, depth - 1)),
        }
    }

    fn random_comparison(random: &mut fastrand::Rng) -> Expr {
        let relation = random.choice(Relation::SYMBOLS).expect("a relation").1;
        random_number(random, 2).compare(relation, random_number(random, 0))
    }

    #[test]
    fn a_claim_on_a_box_is_proved_exactly_if_it_is_true() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut proved = 0;
        const CLAIMS: usize = 200;
        for _ in 0..CLAIMS {
            let mut hypotheses = vec![no_heap_is_negative(&[0, 1].map(Expr::Slot))];
            hypotheses.extend([0, 1].map(|slot| Expr::Slot(slot).compare(Relation::Less, Expr::Number(SIDE))));
            hypotheses.extend([random_comparison(&mut random), random_comparison(&mut random)]);
            let conclusion = random_comparison(&mut random);
            let failure = Expr::All(vec![Expr::All(hypotheses.clone()), conclusion.clone().negated()]);
            let is_true = (0..SIDE * SIDE).all(|cell| failure.value(&[cell / SIDE, cell % SIDE]) == Ok(0));
            let problem =
                Problem { variables: Variables::with_free_slots(2), hypotheses, alternatives: vec![conclusion] };
            assert_eq!(problem.solve(&Budget::default()).expect("a decision").is_some(), is_true, "{failure:?}");
            proved += usize::from(is_true);
        }
        assert!(0 < proved && proved < CLAIMS);
    }
}
