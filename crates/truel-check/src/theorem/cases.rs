//! A statement as an author writes it: a few lines, each of which is true by itself.

use super::claim::Claim;
use super::scope::Scope;
use crate::automata::may_fault;
use truel_core::lang::{Arith, Expr, Relation};

/// A formula with more lines than this, once its `or`s are multiplied out, is kept in one piece.
const MOST_EXPANDED_LINES: usize = 200;

/// Wherever `when` holds, the quantity is `value`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    /// Comparisons joined by `and`.
    pub when: Expr,
    pub value: Expr,
}

/// Lines that may overlap, and may come in any order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cases {
    /// Whether the lines speak of the heaps in ascending order, and of the other orders by symmetry.
    pub sorted: bool,
    pub lines: Vec<Line>,
    /// The value where no line applies. A statement about one value has none: there the value is another.
    pub otherwise: Option<Expr>,
}

/// That the first heaps are in ascending order.
pub fn ascending(heaps: usize) -> Expr {
    Expr::All((1..heaps).map(|heap| Expr::Slot(heap - 1).compare(Relation::AtMost, Expr::Slot(heap))).collect())
}

fn constant(holds: bool) -> Expr {
    Expr::Number(0).compare(Relation::Equal, Expr::Number(if holds { 0 } else { 1 }))
}

impl Line {
    /// The condition of a line that applies everywhere, as a comparison that can be written down.
    pub fn everywhere() -> Expr {
        constant(true)
    }

    /// The line that applies everywhere.
    pub fn always(value: Expr) -> Self {
        Self { when: Self::everywhere(), value }
    }

    pub fn is_always(&self) -> bool {
        self.when == Self::everywhere()
    }
}

impl Cases {
    /// The positions that the lines speak of.
    pub fn order(&self, heaps: usize) -> Expr {
        if self.sorted { ascending(heaps) } else { Expr::TRUE }
    }

    /// That some line applies.
    pub fn some_line(&self) -> Expr {
        Expr::Any(self.lines.iter().map(|line| line.when.clone()).collect())
    }

    /// What each line says by itself.
    pub fn line_claims(&self, heaps: usize) -> impl Iterator<Item = Claim> {
        self.lines.iter().map(move |line| Claim {
            when: Expr::All(vec![self.order(heaps), line.when.clone()]),
            formula: line.value.clone(),
            value: None,
        })
    }

    /// What the statement says of the positions where no line applies. `value` is the one value that it is about, if any.
    pub fn remaining_claim(&self, heaps: usize, value: Option<usize>) -> Option<Claim> {
        let when = Expr::All(vec![self.order(heaps), self.some_line().negated()]);
        match (value, &self.otherwise) {
            (None, Some(otherwise)) => Some(Claim { when, formula: otherwise.clone(), value: None }),
            (Some(value), None) if self.lines.iter().all(|line| line.value == Expr::Number(value as i128)) => {
                Some(Claim { when, formula: constant(false), value: Some(value) })
            }
            _ => None,
        }
    }

    /// What the statement says: the claim of each line, and that about the remaining positions.
    pub fn claims(&self, heaps: usize, value: Option<usize>) -> impl Iterator<Item = Claim> {
        self.line_claims(heaps).chain(self.remaining_claim(heaps, value))
    }

    /// The same statement as one expression, for heaps in any order: the value, or the condition for the one value.
    ///
    /// Lines that overlap agree, so it does not matter which of them is taken first.
    pub fn formula(&self, heaps: usize) -> Expr {
        let mut groups: Vec<(Vec<Expr>, &Expr)> = Vec::new();
        for line in &self.lines {
            match groups.iter_mut().find(|(_, value)| **value == line.value) {
                Some((conditions, _)) => conditions.push(line.when.clone()),
                None => groups.push((vec![line.when.clone()], &line.value)),
            }
        }
        let mut cases: Vec<(Expr, Expr)> =
            groups.into_iter().map(|(any, value)| (Expr::any(any), value.clone())).collect();
        let formula = match &self.otherwise {
            None => cases.pop().map_or(constant(false), |(condition, _)| condition),
            Some(otherwise) if cases.is_empty() => otherwise.clone(),
            Some(otherwise) => Expr::Cases(cases, Box::new(otherwise.clone())),
        };
        if self.sorted { in_any_order(&formula, heaps) } else { formula }
    }

    /// A formula about a scope as lines that say the same.
    pub fn of_formula(formula: &Expr, scope: &Scope) -> Self {
        let number = |value: usize| Expr::Number(value as i128);
        let (branches, otherwise) = match (formula, scope.value()) {
            (_, Some(value)) => (vec![(formula.clone(), number(value))], None),
            _ if formula.is_condition() => (vec![(formula.clone(), number(1))], Some(number(0))),
            (Expr::Cases(branches, otherwise), _) => (branches.clone(), Some(Expr::clone(otherwise))),
            _ => (Vec::new(), Some(formula.clone())),
        };
        let mut lines = Vec::new();
        for (index, (condition, value)) in branches.iter().enumerate() {
            // A branch is reached only if those before it fail. One with the same value may as well hold.
            let earlier = branches[..index].iter().filter(|earlier| earlier.1 != *value);
            let reached =
                Expr::All(earlier.map(|earlier| earlier.0.clone().negated()).chain([condition.clone()]).collect());
            // A line by itself would lose the short circuit that guards a fault.
            let conjunctions = if has_guarded_fault(&reached) { None } else { disjunctive_form(&reached, true) };
            let Some(conjunctions) = conjunctions else { return Self::in_one_piece(formula, scope) };
            lines.extend(conjunctions.into_iter().map(|all| Line { when: Expr::all(all), value: value.clone() }));
        }
        Self { sorted: false, lines, otherwise }
    }

    fn in_one_piece(formula: &Expr, scope: &Scope) -> Self {
        let as_number = || Expr::Cases(vec![(formula.clone(), Expr::Number(1))], Box::new(Expr::Number(0)));
        let Some(value) = scope.value() else {
            let otherwise = if formula.is_condition() { as_number() } else { formula.clone() };
            return Self { otherwise: Some(otherwise), ..Self::default() };
        };
        let line =
            Line { when: as_number().compare(Relation::Equal, Expr::Number(1)), value: Expr::Number(value as i128) };
        Self { lines: vec![line], ..Self::default() }
    }
}

/// Whether a condition can fault, and is more than one conjunction, whose order the lines would keep.
fn has_guarded_fault(condition: &Expr) -> bool {
    may_fault(condition) && disjunctive_form(condition, true).is_none_or(|conjunctions| conjunctions.len() > 1)
}

/// Conjunctions of comparisons, one of which holds exactly where the condition has the wanted truth.
fn disjunctive_form(condition: &Expr, wanted: bool) -> Option<Vec<Vec<Expr>>> {
    let conjunctions = match condition {
        Expr::Not(inner) => return disjunctive_form(inner, !wanted),
        Expr::Compare(relation, pair) => {
            let relation = if wanted { *relation } else { opposite(*relation) };
            vec![vec![Expr::Compare(relation, pair.clone())]]
        }
        Expr::In(item, members) => {
            let equations = members.iter().map(|member| Expr::clone(item).compare(Relation::Equal, member.clone()));
            return disjunctive_form(&Expr::Any(equations.collect()), wanted);
        }
        Expr::All(parts) | Expr::Any(parts) if matches!(condition, Expr::All(_)) == wanted => {
            let mut product = vec![Vec::new()];
            for part in parts {
                let factor = disjunctive_form(part, wanted)?;
                product = product
                    .iter()
                    .flat_map(|left| factor.iter().map(move |right| [&left[..], right].concat()))
                    .collect();
                if product.len() > MOST_EXPANDED_LINES {
                    return None;
                }
            }
            product
        }
        Expr::All(parts) | Expr::Any(parts) => {
            parts.iter().map(|part| disjunctive_form(part, wanted)).collect::<Option<Vec<_>>>()?.concat()
        }
        _ => return None,
    };
    (conjunctions.len() <= MOST_EXPANDED_LINES).then_some(conjunctions)
}

/// The relation that holds exactly where this one fails.
pub fn opposite(relation: Relation) -> Relation {
    match relation {
        Relation::Less => Relation::AtLeast,
        Relation::AtMost => Relation::Greater,
        Relation::Equal => Relation::Unequal,
        Relation::Unequal => Relation::Equal,
        Relation::AtLeast => Relation::Less,
        Relation::Greater => Relation::AtMost,
    }
}

/// An expression about ascending heaps, as one that sorts them itself.
fn in_any_order(expr: &Expr, heaps: usize) -> Expr {
    let all = || (0..heaps).map(Expr::Slot);
    let sum = Expr::fold(Arith::Add, all());
    let gap = Expr::Slot(1).arith(Arith::Sub, Expr::Slot(0));
    expr.replaced(&|part| match part {
        // These do not depend on the order.
        _ if *part == sum => Some(sum.clone()),
        Expr::NimSum(terms) if terms[0].constant().is_some() && terms[1..].iter().cloned().eq(all()) => {
            Some(part.clone())
        }
        Expr::Compare(Relation::Equal | Relation::Unequal, pair) if pair.iter().cloned().eq(all()) => {
            Some(part.clone())
        }
        _ if heaps == 2 && *part == gap => Some(Expr::Abs(Box::new(Expr::Slot(0).arith(Arith::Sub, Expr::Slot(1))))),
        &Expr::Slot(place) if place < heaps => Some(order_statistic(place, heaps)),
        _ => None,
    })
}

/// The heap in a place, from 0, of the ascending order: the least maximum of any `place + 1` heaps.
fn order_statistic(place: usize, heaps: usize) -> Expr {
    let maximum =
        |subset: u32| Expr::fold(Arith::Max, (0..heaps).filter(|heap| subset >> heap & 1 == 1).map(Expr::Slot));
    let subsets = (1..1u32 << heaps).filter(|subset| subset.count_ones() as usize == place + 1);
    Expr::fold(Arith::Min, subsets.map(maximum))
}
