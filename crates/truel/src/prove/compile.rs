//! Turns expressions into automata.
//!
//! An expression is linear on each of finitely many regions. An automaton tells the regions apart, and a
//! list gives the linear form on each, or says that evaluation divides by zero there.

use super::atoms::{Linear, undecided};
use super::automaton::Automaton;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::lang::{Arith, Expr};
use foldhash::HashMap;
use std::cmp::Ordering;

/// `None` is a division by zero.
type Piece = Option<Linear>;

#[derive(Clone)]
struct Piecewise {
    regions: Automaton,
    pieces: Vec<Piece>,
}

/// How an operation treats one pair of regions.
enum Split {
    Whole(Piece),
    /// The result where the form is negative, zero and positive.
    BySign(Linear, [Linear; 3]),
    /// The result for each residue of the form, for a modulus of that many.
    ByResidue(Linear, Vec<Linear>),
}

/// Numbers the distinct pieces.
#[derive(Default)]
struct Pieces(HashMap<Piece, u32>, Vec<Piece>);

impl Pieces {
    fn number(&mut self, piece: &Piece) -> u32 {
        *self.0.entry(piece.clone()).or_insert_with(|| {
            self.1.push(piece.clone());
            self.1.len() as u32 - 1
        })
    }
}

pub(crate) struct Compiler<'a> {
    tracks: usize,
    /// A slot and its value, for a slot that is no track.
    fixed: Option<(usize, i128)>,
    budget: &'a Budget,
}

impl<'a> Compiler<'a> {
    /// The output of a condition that divides by zero; otherwise it is 0 or 1.
    pub const FAULT: u32 = 2;

    /// Slot i is track i.
    pub fn new(tracks: usize, fixed: Option<(usize, i128)>, budget: &'a Budget) -> Self {
        Self { tracks, fixed, budget }
    }

    pub fn condition(&self, expr: &Expr) -> Result<Automaton> {
        self.outputs(&self.compile(expr)?, |piece| piece.map_or(Self::FAULT, |truth| truth.constant as u32))
    }

    /// Outputs the value where that is in `0..count`, `count` for any other value, and `count + 1` for a fault.
    pub fn small_number(&self, expr: &Expr, count: usize) -> Result<Automaton> {
        let clamped = expr.clone().arith(Arith::Max, Expr::Number(-1)).arith(Arith::Min, Expr::Number(count as i128));
        let residue = self.compile(&clamped.arith(Arith::Mod, Expr::Number(count as i128 + 1)))?;
        self.outputs(&residue, |piece| piece.map_or(count as u32 + 1, |value| value.constant as u32))
    }

    fn outputs(&self, value: &Piecewise, output: impl Fn(Option<&Linear>) -> u32) -> Result<Automaton> {
        value.regions.map(self.budget, |region| output(value.pieces[region as usize].as_ref()))
    }

    fn number(&self, number: i128) -> Linear {
        Linear::number(self.tracks, number)
    }

    fn everywhere(&self, form: Linear) -> Piecewise {
        Piecewise { regions: Automaton::constant(self.tracks, 0), pieces: vec![Some(form)] }
    }

    fn compile(&self, expr: &Expr) -> Result<Piecewise> {
        let truth = |holds: bool| self.everywhere(self.number(holds.into()));
        match expr {
            Expr::Number(number) => Ok(self.everywhere(self.number(0).mix(0, &self.number(*number), 1)?)),
            Expr::Slot(slot) => Ok(self.everywhere(match self.fixed {
                Some((fixed, value)) if fixed == *slot => self.number(value),
                _ => Linear::track(self.tracks, *slot),
            })),
            Expr::Symbol(_) | Expr::NimSum(_) | Expr::Floor(_) | Expr::Root { .. } | Expr::Phi => {
                Err(undecided("it is not linear"))
            }
            Expr::Arith(op, pair) => {
                self.join(&self.compile(&pair[0])?, &self.compile(&pair[1])?, |a, b| self.arith(*op, a, b))
            }
            Expr::Abs(inner) => self.join(&self.compile(inner)?, &truth(false), |a, zero| {
                Ok(Split::BySign(a.clone(), [zero.mix(1, a, -1)?, a.clone(), a.clone()]))
            }),
            Expr::Compare(relation, pair) => {
                self.compare(&self.compile(&pair[0])?, &pair[1], |order| relation.holds(order))
            }
            Expr::In(item, set) => {
                let item = self.compile(item)?;
                set.iter().try_fold(truth(false), |found, member| {
                    let equal = self.compare(&item, member, Ordering::is_eq)?;
                    self.join(&found, &equal, |a, b| Ok(Split::Whole(Some(self.number(a.constant | b.constant)))))
                })
            }
            Expr::Not(inner) => self.choose(&self.compile(inner)?, &truth(false), &truth(true)),
            Expr::All(list) => {
                list.iter().try_fold(truth(true), |all, next| self.choose(&all, &self.compile(next)?, &truth(false)))
            }
            Expr::Any(list) => {
                list.iter().try_fold(truth(false), |any, next| self.choose(&any, &truth(true), &self.compile(next)?))
            }
            Expr::Cases(cases, otherwise) => {
                cases.iter().rev().try_fold(self.compile(otherwise)?, |later, (condition, result)| {
                    self.choose(&self.compile(condition)?, &self.compile(result)?, &later)
                })
            }
        }
    }

    fn compare(&self, left: &Piecewise, right: &Expr, holds: impl Fn(Ordering) -> bool) -> Result<Piecewise> {
        let truths = [Ordering::Less, Ordering::Equal, Ordering::Greater].map(|order| self.number(holds(order).into()));
        self.join(left, &self.compile(right)?, |a, b| Ok(Split::BySign(a.mix(1, b, -1)?, truths.clone())))
    }

    fn arith(&self, op: Arith, a: &Linear, b: &Linear) -> Result<Split> {
        const LARGEST_MODULUS: i128 = 1 << 14;
        let (whole, zero) = (|form| Split::Whole(Some(form)), self.number(0));
        Ok(match (op, a.as_number(), b.as_number()) {
            (Arith::Add, ..) => whole(a.mix(1, b, 1)?),
            (Arith::Sub, ..) => whole(a.mix(1, b, -1)?),
            (Arith::Min, ..) => Split::BySign(a.mix(1, b, -1)?, [a.clone(), a.clone(), b.clone()]),
            (Arith::Max, ..) => Split::BySign(a.mix(1, b, -1)?, [b.clone(), a.clone(), a.clone()]),
            (Arith::Mul, Some(factor), _) => whole(b.mix(factor, &zero, 0)?),
            (Arith::Mul, _, Some(factor)) => whole(a.mix(factor, &zero, 0)?),
            (_, _, None) => return Err(undecided("it multiplies or divides by a variable, which is not linear")),
            (_, _, Some(0)) => Split::Whole(None),
            (_, Some(a), Some(b)) => {
                Split::Whole(Expr::Number(a).arith(op, Expr::Number(b)).constant().map(|n| self.number(n)))
            }
            (_, _, Some(divisor)) if divisor.abs() > LARGEST_MODULUS => {
                return Err(undecided("a modulus is too large"));
            }
            (_, _, Some(divisor)) => {
                // Negating both sides keeps the quotient and negates the remainder.
                let (sign, modulus) = (divisor.signum(), divisor.abs());
                let dividend = a.mix(sign, &zero, 0)?;
                let result = |residue: i128| match op {
                    Arith::Div => dividend.mix(1, &self.number(residue), -1)?.divided(modulus),
                    _ => Ok(self.number(sign * residue)),
                };
                Split::ByResidue(dividend.clone(), (0..modulus).map(result).collect::<Result<_>>()?)
            }
        })
    }

    /// Applies an operation that needs both its operands.
    fn join(
        &self,
        a: &Piecewise,
        b: &Piecewise,
        split: impl Fn(&Linear, &Linear) -> Result<Split>,
    ) -> Result<Piecewise> {
        let (mut pairs, mut numbers) = (Vec::new(), HashMap::default());
        let paired = a.regions.combine(&b.regions, self.budget, |a, b| {
            *numbers.entry((a, b)).or_insert_with(|| {
                pairs.push((a as usize, b as usize));
                pairs.len() as u32 - 1
            })
        })?;
        // Outputs below `settled` are pairs that wait to be split; the others number the result's pieces.
        let (settled, mut pieces) = (pairs.len() as u32, Pieces::default());
        let (mut renamed, mut waiting) = (Vec::new(), Vec::new());
        for (&(left, right), pair) in pairs.iter().zip(0..) {
            let piece =
                match a.pieces[left].as_ref().zip(b.pieces[right].as_ref()).map(|(a, b)| split(a, b)).transpose()? {
                    None => Some(None),
                    Some(Split::Whole(piece)) => Some(piece),
                    Some(Split::BySign(form, results)) if form.as_number().is_some() => {
                        Some(Some(results[(form.constant.signum() + 1) as usize].clone()))
                    }
                    Some(Split::BySign(form, results)) => {
                        waiting.push((pair, form.sign(self.budget)?, results.to_vec()));
                        None
                    }
                    Some(Split::ByResidue(form, results)) => {
                        waiting.push((pair, form.residue(results.len() as i128, self.budget)?, results));
                        None
                    }
                };
            renamed.push(piece.map_or(pair, |piece| settled + pieces.number(&piece)));
        }
        let mut regions = paired.map(self.budget, |pair| renamed[pair as usize])?;
        for (pair, test, results) in waiting {
            let results: Vec<u32> = results.into_iter().map(|result| settled + pieces.number(&Some(result))).collect();
            regions =
                regions.combine(
                    &test,
                    self.budget,
                    |region, case| if region == pair { results[case as usize] } else { region },
                )?;
        }
        regions.outputs.iter_mut().for_each(|region| *region -= settled);
        Ok(Piecewise { regions, pieces: pieces.1 })
    }

    /// `if condition then a else b`, where a fault in the branch not taken is none.
    fn choose(&self, condition: &Piecewise, a: &Piecewise, b: &Piecewise) -> Result<Piecewise> {
        const OTHERWISE: u32 = u32::MAX;
        let mut pieces = Pieces::default();
        let [a_numbers, b_numbers] =
            [a, b].map(|side| side.pieces.iter().map(|piece| pieces.number(piece)).collect::<Vec<_>>());
        let fault = pieces.number(&None);
        let taken = condition.regions.combine(&a.regions, self.budget, |truth, region| {
            match &condition.pieces[truth as usize] {
                None => fault,
                Some(truth) if truth.constant == 0 => OTHERWISE,
                Some(_) => a_numbers[region as usize],
            }
        })?;
        let rest = |piece, region: u32| if piece == OTHERWISE { b_numbers[region as usize] } else { piece };
        Ok(Piecewise { regions: taken.combine(&b.regions, self.budget, rest)?, pieces: pieces.1 })
    }
}
