//! Conditions in the atoms that automata read: the sign or a residue of a linear form, and the value of a position.
//!
//! A lemma of linear arithmetic links each normal form to the condition that it came from, so none is trusted.

use super::machines::{Connective, Test};
use crate::export::arithmetic::{Linear, nonlinear};
use truel_check::automata::undecided;
use truel_check::theorem::opposite;
use truel_core::base::error::Result;
use truel_core::lang::{Arith, Expr, Relation};

const MOST_PIECES: usize = 512;
const MOST_NESTED_CASES: usize = 6;
/// An automaton for a larger number has too many states anyway, and below it no sum here can overflow.
const GREATEST_NUMBER: u128 = 1 << 24;

#[derive(Clone, Debug, PartialEq)]
pub enum Normal {
    /// A test of a form in the slots.
    Linear(Test, Linear),
    /// That the position's value, which has a slot of its own, is this number.
    Value(usize),
    Join(Connective, Box<[Normal; 2]>),
}

impl Normal {
    fn constant(holds: bool) -> Self {
        Self::Linear(Test::Nonneg, Linear::number(if holds { 0 } else { -1 }))
    }

    fn atom(test: Test, form: Linear) -> Result<Self> {
        if form
            .terms
            .iter()
            .map(|term| term.1)
            .chain([form.constant])
            .any(|number| number.unsigned_abs() > GREATEST_NUMBER)
        {
            return Err(undecided("a constant in it is too large for an automaton"));
        }
        Ok(match test {
            _ if !form.terms.is_empty() => Self::Linear(test, form),
            Test::Nonneg => Self::constant(form.constant >= 0),
            Test::Zero => Self::constant(form.constant == 0),
            Test::MultipleOf(modulus) => Self::constant(form.constant % modulus == 0),
        })
    }

    /// Joins two conditions by `and` if `neutral` is true, and by `or` if it is false.
    fn joined(self, other: Self, neutral: bool) -> Self {
        if self == Self::constant(neutral) || other == Self::constant(!neutral) || self == other {
            return other;
        }
        if other == Self::constant(neutral) || self == Self::constant(!neutral) {
            return self;
        }
        Self::Join(if neutral { Connective::Both } else { Connective::Either }, Box::new([self, other]))
    }

    fn and(self, other: Self) -> Self {
        match other {
            Self::Join(Connective::ButNot, pair) if pair[0] == Self::constant(true) => self.but_not(pair[1].clone()),
            _ => self.joined(other, true),
        }
    }

    /// This costs one product, while the negation by itself would cost as many as the other condition.
    fn but_not(self, other: Self) -> Self {
        if other == Self::constant(false) {
            return self;
        }
        if other == Self::constant(true) || self == Self::constant(false) {
            return Self::constant(false);
        }
        Self::Join(Connective::ButNot, Box::new([self, other]))
    }

    fn or(self, other: Self) -> Self {
        self.joined(other, false)
    }

    /// What the Lean condition of this form's automaton unfolds to, with the position's value in the given slot.
    pub fn unfolded(&self, value_slot: usize) -> Expr {
        let zero = Expr::Number(0);
        match self {
            Self::Linear(test, form) => {
                // An automaton's tracks are in descending order of their slots.
                let add = |later, &(slot, factor): &(usize, i128)| {
                    Expr::Number(factor).arith(Arith::Mul, Expr::Slot(slot)).arith(Arith::Add, later)
                };
                let sum = form.terms.iter().fold(Expr::Number(form.constant), add);
                match test {
                    Test::Nonneg => zero.compare(Relation::AtMost, sum),
                    Test::Zero => sum.compare(Relation::Equal, zero),
                    Test::MultipleOf(modulus) => {
                        sum.arith(Arith::Mod, Expr::Number(*modulus)).compare(Relation::Equal, zero)
                    }
                }
            }
            Self::Value(value) => Expr::Slot(value_slot).compare(Relation::Equal, Expr::Number(*value as i128)),
            Self::Join(connective, pair) => {
                let [left, right] = pair.each_ref().map(|part| part.unfolded(value_slot));
                match connective {
                    Connective::Both => Expr::All(vec![left, right]),
                    Connective::Either => Expr::Any(vec![left, right]),
                    Connective::ButNot => Expr::All(vec![left, right.negated()]),
                }
            }
        }
    }
}

/// Where a condition holds, a number is a linear form over a positive denominator.
#[derive(Clone)]
struct Piece {
    condition: Normal,
    form: Linear,
    denominator: i128,
}

impl Piece {
    fn whole(condition: Normal, form: Linear) -> Self {
        Self { condition, form, denominator: 1 }
    }

    /// Where both apply, this number plus a multiple of the other.
    fn plus(&self, factor: i128, other: &Self) -> Result<Self> {
        Ok(Self {
            condition: self.condition.clone().and(other.condition.clone()),
            form: self.form.times(other.denominator)?.plus(factor * self.denominator, &other.form)?,
            denominator: Linear::number(self.denominator).times(other.denominator)?.constant,
        })
    }

    fn only_if(&self, condition: Normal) -> Self {
        Self { condition: condition.and(self.condition.clone()), ..self.clone() }
    }

    fn unless(self, condition: Normal) -> Self {
        Self { condition: self.condition.but_not(condition), ..self }
    }

    /// That it applies, and that the number is so related to 0.
    fn has_sign(&self, relation: Relation) -> Result<Normal> {
        let positive = || Normal::atom(Test::Nonneg, self.form.shifted(-1)?);
        let negative = || Normal::atom(Test::Nonneg, self.form.complement()?);
        let sign = match relation {
            Relation::Less => negative()?,
            Relation::AtMost => Normal::atom(Test::Nonneg, self.form.times(-1)?)?,
            Relation::Equal => Normal::atom(Test::Zero, self.form.clone())?,
            Relation::Unequal => negative()?.or(positive()?),
            Relation::AtLeast => Normal::atom(Test::Nonneg, self.form.clone())?,
            Relation::Greater => positive()?,
        };
        Ok(self.condition.clone().and(sign))
    }
}

/// The normal form of a condition with a slot for the position's value, which is less than `count`.
///
/// The cases on the value come first, so that its automaton enters as few products as it can.
pub fn normal_form_by_value(expr: &Expr, value_slot: usize, count: usize) -> Result<Normal> {
    (0..count).try_fold(Normal::constant(false), |earlier, value| {
        let with_value = |slot| if slot == value_slot { Expr::Number(value as i128) } else { Expr::Slot(slot) };
        Ok(earlier.or(Normal::Value(value).and(normal_form(&expr.with_slots(&with_value))?)))
    })
}

/// The normal form of a plain condition without Nim sums.
///
/// Each number is split into pieces on which it is linear, and each comparison into those on the pieces.
pub fn normal_form(expr: &Expr) -> Result<Normal> {
    under(expr, &[])
}

/// The same where some forms are known to be at least 0.
///
/// Each `min` and `max` of linear terms is settled once for the whole condition. Sorted heaps would otherwise be
/// sorted again in each comparison.
fn under(expr: &Expr, known: &[Linear]) -> Result<Normal> {
    let extreme = expr.parts().find_map(|part| Some((part, first_lead(part)?)));
    let Some((part, lead)) = extreme.filter(|_| known.len() < MOST_NESTED_CASES) else {
        return has_truth(expr, true);
    };
    let settled = |side: usize, known: &[Linear]| {
        let winner = part.children()[side];
        under(&expr.replaced(&|own| if own == part { Some(winner.clone()) } else { None }), known)
    };
    let is_known = |form: &Linear| {
        let implies = |own: &Linear| own.terms == form.terms && own.constant <= form.constant;
        implies(&Linear::default()) || known.iter().any(implies)
    };
    if is_known(&lead) {
        return settled(0, known);
    }
    if is_known(&lead.times(-1)?) {
        return settled(1, known);
    }
    let case = |side: usize, form: Linear| -> Result<Normal> {
        let rest = settled(side, &[known, std::slice::from_ref(&form)].concat())?;
        Ok(Normal::atom(Test::Nonneg, form)?.and(rest))
    };
    Ok(case(0, lead.clone())?.or(case(1, lead.complement()?)?))
}

/// For a `min` or `max` of linear terms, the form that is at least 0 where the first of them is taken.
fn first_lead(expr: &Expr) -> Option<Linear> {
    let Expr::Arith(operation @ (Arith::Min | Arith::Max), pair) = expr else { return None };
    let gap = Expr::Arith(Arith::Sub, pair.clone());
    let is_linear = |part: &Expr| {
        matches!(part, Expr::Number(_) | Expr::Slot(_) | Expr::Arith(Arith::Add | Arith::Sub | Arith::Mul, _))
    };
    if !gap.parts().all(is_linear) {
        return None;
    }
    let [only] = &pieces_of(&gap).ok()?[..] else { return None };
    only.form
        .times(if *operation == Arith::Max { 1 } else { -1 })
        .ok()
        .filter(|_| only.condition == Normal::constant(true))
}

fn has_truth(expr: &Expr, truth: bool) -> Result<Normal> {
    match expr {
        Expr::Not(inner) => has_truth(inner, !truth),
        Expr::All(parts) | Expr::Any(parts) => {
            let neutral = matches!(expr, Expr::All(_)) == truth;
            let join = |all: Normal, part| Ok(all.joined(has_truth(part, truth)?, neutral));
            parts.iter().try_fold(Normal::constant(neutral), join)
        }
        Expr::Compare(relation, pair) => {
            let relation = if truth { *relation } else { opposite(*relation) };
            let gaps = pieces_of(&Expr::Arith(Arith::Sub, pair.clone()))?;
            gaps.iter().try_fold(Normal::constant(false), |any, gap| Ok(any.or(gap.has_sign(relation)?)))
        }
        _ => Err(nonlinear()),
    }
}

fn pieces_of(expr: &Expr) -> Result<Vec<Piece>> {
    let everywhere = |form| vec![Piece::whole(Normal::constant(true), form)];
    let mut pieces = match expr {
        _ if let Some(number) = expr.constant() => everywhere(Linear::number(number)),
        Expr::Slot(slot) => everywhere(Linear::variable(*slot)),
        Expr::Abs(inner) => {
            let negative = Expr::Number(0).arith(Arith::Sub, Expr::clone(inner));
            pieces_of(&Expr::clone(inner).arith(Arith::Max, negative))?
        }
        Expr::Arith(operation, pair) => {
            let rights = pieces_of(&pair[1])?;
            let mut pieces = Vec::new();
            for left in pieces_of(&pair[0])? {
                for right in &rights {
                    pieces.extend(operated(*operation, &left, right)?);
                }
            }
            pieces
        }
        Expr::Cases(cases, otherwise) => {
            let mut pieces = pieces_of(otherwise)?;
            for (test, result) in cases.iter().rev() {
                let holds = has_truth(test, true)?;
                pieces = pieces.into_iter().map(|later| later.unless(holds.clone())).collect();
                pieces.extend(pieces_of(result)?.iter().map(|own| own.only_if(holds.clone())));
            }
            pieces
        }
        _ => return Err(nonlinear()),
    };
    pieces.retain(|piece| piece.condition != Normal::constant(false));
    if pieces.len() > MOST_PIECES {
        return Err(too_many_pieces());
    }
    Ok(pieces)
}

fn too_many_pieces() -> truel_core::base::error::Error {
    undecided("an expression in it has too many cases for automata")
}

/// The pieces of an operation on two pieces. A factor is a constant on the left, and a divisor one on the right.
fn operated(operation: Arith, left: &Piece, right: &Piece) -> Result<Vec<Piece>> {
    Ok(match operation {
        Arith::Add => vec![left.plus(1, right)?],
        Arith::Sub => vec![left.plus(-1, right)?],
        Arith::Mul => vec![Piece { form: right.form.times(left.form.constant)?, ..right.clone() }],
        Arith::Min | Arith::Max => {
            let gap = left.plus(-1, right)?;
            let left_wins = if operation == Arith::Min { Relation::AtMost } else { Relation::AtLeast };
            vec![
                Piece { condition: gap.has_sign(left_wins)?, ..left.clone() },
                Piece { condition: gap.has_sign(opposite(left_wins))?, ..right.clone() },
            ]
        }
        _ if right.form.constant > MOST_PIECES as i128 => return Err(too_many_pieces()),
        _ => {
            let denominator = right.form.times(left.denominator)?.constant;
            let with_remainder = |remainder: i128| {
                let form = left.form.shifted(-remainder * left.denominator)?;
                let condition = left.condition.clone().and(Normal::atom(Test::MultipleOf(denominator), form.clone())?);
                Ok(match operation {
                    Arith::Div => Piece { condition, form, denominator },
                    _ => Piece::whole(condition, Linear::number(remainder)),
                })
            };
            (0..right.form.constant).map(with_remainder).collect::<Result<_>>()?
        }
    })
}
