//! Multiplies out the quotients in a claim, so that it is linear on long stretches of a row.

use truel_core::lang::{Arith, Expr, Relation};

/// A greater divisor stays, since multiplying by it could overflow.
const DIVISOR_BOUND: i128 = 1 << 32;

/// The same expression with each comparison against a quotient by a constant multiplied out. That changes seldom along a
/// row, where the quotient changes at nearly every step.
pub fn without_quotients(expr: &Expr) -> Expr {
    expr.replaced(&|part| {
        let Expr::Compare(relation, pair) = part else { return None };
        let (other, (dividend, divisor), relation) = match (quotient(&pair[0]), quotient(&pair[1])) {
            (None, Some(quotient)) => (&pair[0], quotient, *relation),
            (Some(quotient), None) => (&pair[1], quotient, relation.mirrored()),
            _ => return None,
        };
        // With q the quotient d / c: other <= q exactly if c other <= d, and other >= q exactly if d < c other + c.
        let scaled = Expr::Number(divisor).arith(Arith::Mul, other.clone());
        let at_most = scaled.clone().compare(Relation::AtMost, dividend.clone());
        let at_least = dividend.compare(Relation::Less, scaled.arith(Arith::Add, Expr::Number(divisor)));
        Some(match relation {
            Relation::AtMost => at_most,
            Relation::AtLeast => at_least,
            Relation::Greater => at_most.negated(),
            Relation::Less => at_least.negated(),
            Relation::Equal => Expr::All(vec![at_most, at_least]),
            Relation::Unequal => Expr::All(vec![at_most, at_least]).negated(),
        })
    })
}

/// The dividend and the positive divisor of a whole quotient by a constant.
fn quotient(expr: &Expr) -> Option<(Expr, i128)> {
    let is_whole = |expr: &Expr| {
        !expr.parts().any(|part| matches!(part, Expr::Arith(Arith::Ratio, _) | Expr::Root { .. } | Expr::Phi))
    };
    let pair = match expr {
        Expr::Arith(Arith::Div, pair) => pair,
        Expr::Floor(inner) if let Expr::Arith(Arith::Ratio, pair) = &**inner => pair,
        _ => return None,
    };
    let divisor = pair[1].constant().filter(|divisor| (1..DIVISOR_BOUND).contains(divisor) && is_whole(&pair[0]))?;
    Some((pair[0].clone(), divisor))
}
