//! The terms of a statement that speak of all heaps at once.

use truel_core::lang::{Arith, Expr, Relation, Statistic, Symbol};

pub fn statistic(statistic: Statistic) -> Expr {
    Expr::Symbol(Symbol::Statistic(statistic))
}

/// The count of the heaps that stand in a relation to a number.
pub fn count_where(relation: Relation, other: Expr) -> Expr {
    Expr::CountWhere(Box::new(Expr::Symbol(Symbol::EachHeap).compare(relation, other)))
}

/// The count of the heaps that leave this residue.
pub fn count_in_class(modulus: i128, residue: i128) -> Expr {
    let own = Expr::Symbol(Symbol::EachHeap).arith(Arith::Mod, Expr::Number(modulus));
    Expr::CountWhere(Box::new(own.compare(Relation::Equal, Expr::Number(residue))))
}
