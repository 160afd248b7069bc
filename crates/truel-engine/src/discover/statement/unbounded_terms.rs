//! The terms that only a value without a bound is made from.

use super::features::{COMPARISON, Cost, residue, times};
use super::vocabulary::Vocabulary;
use truel_core::lang::{Arith, Expr};

/// What a term costs that combines two others, and one that divides by a variable.
const COMBINED: Cost = COMPARISON + 3;
const DIVIDED: Cost = COMPARISON + 5;
/// A term is shifted by at most this inside a remainder or a quotient by a variable.
const GREATEST_SHIFT: i128 = 2;

/// Each term with what it costs to read.
pub fn unbounded_terms(vocabulary: &Vocabulary) -> Vec<(Expr, Cost)> {
    let features = vocabulary.terms().into_iter().chain(vocabulary.sums());
    let is_of_position = |term: &Expr| !matches!(term, Expr::Slot(slot) if Some(*slot) == vocabulary.players);
    let terms: Vec<Expr> = features.map(|feature| feature.number()).filter(is_of_position).collect();
    let mut all = Vec::new();
    match vocabulary.players {
        Some(players) => all.extend(counted_back(&terms, &Expr::Slot(players), vocabulary)),
        None if vocabulary.has_nim_sums && vocabulary.heaps > 1 => all.extend(nim_sums(vocabulary)),
        None => {}
    }
    if vocabulary.divides_by_variables {
        for divisor in (vocabulary.heaps..vocabulary.variables).map(Expr::Slot) {
            all.extend(terms.iter().flat_map(|term| divided(term, &divisor)));
        }
    }
    all
}

/// Seats that are counted back from the last: n - t, and d n - t for a quotient by d.
fn counted_back(terms: &[Expr], players: &Expr, vocabulary: &Vocabulary) -> Vec<(Expr, Cost)> {
    let factors = std::iter::once(1).chain(vocabulary.moduli.iter().copied());
    let from_last = |factor| terms.iter().map(move |term| times(factor, players).arith(Arith::Sub, term.clone()));
    factors.flat_map(from_last).map(|term| (term, COMBINED)).collect()
}

/// Nim sums of the heaps, as in a sum of games on single heaps, or of their residues, quotients or predecessors.
fn nim_sums(vocabulary: &Vocabulary) -> Vec<(Expr, Cost)> {
    let of_each = |part: &dyn Fn(Expr) -> Expr| {
        let operands = (0..vocabulary.heaps).map(Expr::Slot).map(part);
        Expr::NimSum(std::iter::once(Expr::Number(2)).chain(operands).collect())
    };
    let mut sums = vec![(of_each(&|heap| heap), COMPARISON)];
    sums.extend([1, -1].map(|shift| (of_each(&|heap| Expr::linear(&[(1, heap)], shift)), COMBINED)));
    for &modulus in &vocabulary.moduli {
        sums.push((of_each(&|heap| residue(&heap, modulus)), COMBINED));
        sums.push((of_each(&|heap| heap.arith(Arith::Div, Expr::Number(modulus))), COMBINED));
    }
    sums
}

/// Remainders of a term by a variable, and quotients that are rounded down or up.
fn divided(term: &Expr, divisor: &Expr) -> Vec<(Expr, Cost)> {
    let mut all = Vec::new();
    for shift in -GREATEST_SHIFT..=GREATEST_SHIFT {
        let shifted = Expr::linear(&[(1, term.clone())], shift);
        let raised = Expr::linear(&[(1, term.clone()), (1, divisor.clone())], shift);
        let negated = Expr::linear(&[(1, divisor.clone()), (-1, term.clone())], shift);
        all.extend([shifted.clone(), negated].map(|dividend| dividend.arith(Arith::Mod, divisor.clone())));
        all.extend([shifted, raised].map(|dividend| dividend.arith(Arith::Div, divisor.clone())));
    }
    all.into_iter().map(|term| (term, DIVIDED)).collect()
}
