//! Expressions in the few forms that both a printer and a prover here know.

use truel_check::automata::undecided;
use truel_core::base::error::{Error, Result};
use truel_core::lang::{Arith, Expr, Relation, Symbol};

pub fn nonlinear() -> Error {
    undecided("it needs arithmetic that is not linear, such as a division by anything but a positive constant")
}

pub fn is_constant(expr: &Expr) -> bool {
    !expr.uses(&|_| true)
        && !expr.uses_statistics()
        && !expr.parts().any(|part| *part == Expr::Symbol(Symbol::EachHeap))
}

/// A condition as the number 1 or 0. A number stays as it is.
pub fn as_number(expr: Expr) -> Expr {
    if expr.is_condition() { Expr::Cases(vec![(expr, Expr::Number(1))], Box::new(Expr::Number(0))) } else { expr }
}

/// The same expression without `in` and without an `if` among conditions, and with each constant factor on the left.
///
/// It fails on `floor`, and on a product or a division that is not linear. `mover` counts as a constant. Nim sums and counts stay.
pub fn plain(expr: &Expr) -> Result<Expr> {
    rewritten(expr, Remainders::ByConstants)
}

/// The same, but a remainder by a variable stays too. Lean's agrees with Truel's wherever the divisor is positive.
pub fn plain_but_for_remainders(expr: &Expr) -> Result<Expr> {
    rewritten(expr, Remainders::ByAnything)
}

#[derive(Clone, Copy, PartialEq)]
enum Remainders {
    ByConstants,
    ByAnything,
}

fn rewritten(expr: &Expr, remainders: Remainders) -> Result<Expr> {
    let plain = |part: &Expr| rewritten(part, remainders);
    let each = |parts: &[Expr]| parts.iter().map(plain).collect::<Result<Vec<_>>>();
    Ok(match expr {
        Expr::Number(_) | Expr::Slot(_) | Expr::Symbol(_) => expr.clone(),
        Expr::Arith(operation, pair) => {
            let left = plain(&pair[0])?;
            let right = plain(&pair[1])?;
            match operation {
                Arith::Mul if is_constant(&left) => left.arith(Arith::Mul, right),
                Arith::Mul if is_constant(&right) => right.arith(Arith::Mul, left),
                Arith::Div | Arith::Mod
                    if is_constant(&right) && right.constant().is_none_or(|divisor| divisor > 0) =>
                {
                    left.arith(*operation, right)
                }
                Arith::Mod if remainders == Remainders::ByAnything && !is_constant(&right) => {
                    left.arith(Arith::Mod, right)
                }
                Arith::Add | Arith::Sub | Arith::Min | Arith::Max => left.arith(*operation, right),
                _ => return Err(nonlinear()),
            }
        }
        Expr::Abs(inner) => Expr::Abs(Box::new(plain(inner)?)),
        Expr::CountWhere(test) => Expr::CountWhere(Box::new(plain(test)?)),
        Expr::NimSum(terms) => Expr::NimSum(each(terms)?),
        Expr::Compare(relation, pair) => plain(&pair[0])?.compare(*relation, plain(&pair[1])?),
        Expr::In(item, members) => {
            let item = plain(item)?;
            Expr::any(each(members)?.into_iter().map(|member| item.clone().compare(Relation::Equal, member)).collect())
        }
        Expr::Not(inner) => plain(inner)?.negated(),
        Expr::All(parts) => Expr::all(each(parts)?),
        Expr::Any(parts) => Expr::any(each(parts)?),
        Expr::Cases(cases, otherwise) if expr.is_condition() => {
            let mut later = plain(otherwise)?;
            for (test, result) in cases.iter().rev() {
                let test = plain(test)?;
                let if_false = Expr::All(vec![test.clone().negated(), later]);
                later = Expr::Any(vec![Expr::All(vec![test, plain(result)?]), if_false]);
            }
            later
        }
        Expr::Cases(cases, otherwise) => {
            let cases = cases.iter().map(|(test, result)| Ok((plain(test)?, plain(result)?)));
            Expr::Cases(cases.collect::<Result<_>>()?, Box::new(plain(otherwise)?))
        }
        _ => return Err(undecided("it has a `floor`, which is not written in whole numbers")),
    })
}
