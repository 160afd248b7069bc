//! Evaluation inside `floor`, where nothing is rounded.

use super::eval::{BY_ZERO, Fault, OVERFLOW, nim_sum};
use super::{Arith, Expr};
use crate::base::surd::Surd;

impl Expr {
    pub(crate) fn exactly(&self, slots: &[i128]) -> Result<Surd, Fault> {
        let of = |expr: &Self| expr.exactly(slots);
        let holds = |condition: &Self| of(condition).map(|truth| !truth.is_zero());
        let whole = |expr: &Self| {
            let number = of(expr)?.whole().ok_or("`%` and the Nim sums need whole numbers")?;
            i128::try_from(number).map_err(|_| OVERFLOW)
        };
        let truth = |holds: bool| Surd::from(u8::from(holds));
        Ok(match self {
            Self::Number(_) | Self::Slot(_) | Self::Symbol(_) => self.value(slots)?.into(),
            Self::Root { factor, radicand } => Surd::root(*factor, *radicand),
            Self::Phi => Surd::phi(),
            Self::Floor(inner) => of(inner)?.floor().into(),
            Self::NimSum(list) => nim_sum(&list.iter().map(whole).collect::<Result<Vec<_>, _>>()?)?.into(),
            Self::Arith(op @ (Arith::Div | Arith::Mod), pair) => op.apply(whole(&pair[0])?, whole(&pair[1])?)?.into(),
            Self::Arith(op, pair) => {
                let (a, b) = (of(&pair[0])?, of(&pair[1])?);
                match op {
                    Arith::Add => &a + &b,
                    Arith::Sub => &a - &b,
                    Arith::Mul => &a * &b,
                    Arith::Ratio => &a * &b.inverse().ok_or(BY_ZERO)?,
                    _ if (&a - &b).sign().is_lt() == (*op == Arith::Min) => a,
                    _ => b,
                }
            }
            Self::Abs(inner) => of(inner).map(|value| if value.sign().is_lt() { -&value } else { value })?,
            Self::Compare(relation, pair) => truth(relation.holds((&of(&pair[0])? - &of(&pair[1])?).sign())),
            Self::In(item, set) => {
                let item = of(item)?;
                truth(set.iter().map(of).collect::<Result<Vec<_>, _>>()?.contains(&item))
            }
            Self::Not(inner) => truth(!holds(inner)?),
            Self::All(list) | Self::Any(list) => {
                let decisive = matches!(self, Self::Any(_));
                let first = list.iter().map(holds).find(|found| *found != Ok(!decisive));
                truth(first.unwrap_or(Ok(!decisive))?)
            }
            Self::Cases(cases, otherwise) => {
                for (condition, result) in cases {
                    if holds(condition)? {
                        return of(result);
                    }
                }
                of(otherwise)?
            }
        })
    }
}
