//! Expressions. A condition has the value 1 where it holds and 0 where it does not.

use crate::base::players::Player;
use std::cmp::Ordering;

/// The radicand of the golden ratio, (1 + √5) / 2.
const RADICAND_OF_PHI: u64 = 5;

/// An operation on two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arith {
    Add,
    Sub,
    Mul,
    /// The quotient, rounded towards minus infinity.
    Div,
    /// The remainder of [`Div`](Self::Div), which has the sign of the divisor.
    Mod,
    Min,
    Max,
    /// Exact division, which occurs only inside `floor`.
    Ratio,
}

/// A comparison of two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Relation {
    /// How each relation is written, in the order of the variants.
    pub const SYMBOLS: [(&str, Self); 6] = [
        ("<", Self::Less),
        ("<=", Self::AtMost),
        ("==", Self::Equal),
        ("!=", Self::Unequal),
        (">=", Self::AtLeast),
        (">", Self::Greater),
    ];

    /// The relation that holds with the two sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            Self::Equal | Self::Unequal => self,
        }
    }

    /// Whether the relation holds between two numbers that stand in this order.
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::AtLeast => order.is_ge(),
            Self::Greater => order.is_gt(),
        }
    }
}

/// A number that describes the non-empty heaps of a position. Each is 0 where all the heaps are empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Statistic {
    Count,
    Total,
    Smallest,
    Largest,
}

/// A name that must be replaced by its value before an expression is evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    /// The number of the player who moves, from 1.
    Mover,
    /// The number of players.
    Players,
    /// A parameter that is left free, by its place among the parameters in the order of their names.
    Parameter(usize),
    /// In a formula, `count`, `total`, `smallest` or `largest`. See [`Expr::on_heaps`].
    Statistic(Statistic),
    /// The `x` of the innermost `count(CONDITION)`.
    EachHeap,
    /// In a formula, all the heaps, as the last argument of a Nim sum. See [`Expr::on_heaps`].
    Heaps,
}

/// A number or a condition of the rule language.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Number(i128),
    /// A numbered variable. The numbers that a position gives come first, and then the variables of a move.
    Slot(usize),
    Symbol(Symbol),
    /// A modulus, and then the numbers whose binary columns are summed.
    NimSum(Vec<Expr>),
    Floor(Box<Expr>),
    /// `sqrt(factor * factor * radicand)`, inside `floor`. No square divides the radicand.
    Root {
        factor: u64,
        radicand: u64,
    },
    /// The golden ratio, inside `floor`.
    Phi,
    Arith(Arith, Box<[Expr; 2]>),
    Abs(Box<Expr>),
    Compare(Relation, Box<[Expr; 2]>),
    /// Whether a number is one of a list.
    In(Box<Expr>, Vec<Expr>),
    Not(Box<Expr>),
    /// `and`, from left to right, stopping at the first condition that fails.
    All(Vec<Expr>),
    /// `or`, from left to right, stopping at the first condition that holds.
    Any(Vec<Expr>),
    /// The value of the first case whose condition holds, or else the last expression.
    Cases(Vec<(Expr, Expr)>, Box<Expr>),
    /// In a formula, the number of non-empty heaps that meet a condition on [`Symbol::EachHeap`].
    CountWhere(Box<Expr>),
}

/// Building expressions.
impl Expr {
    /// The condition that always holds.
    pub const TRUE: Self = Self::All(Vec::new());
    /// The condition that never holds.
    pub const FALSE: Self = Self::Any(Vec::new());

    pub fn arith(self, op: Arith, other: Self) -> Self {
        Self::Arith(op, Box::new([self, other]))
    }

    pub fn compare(self, relation: Relation, other: Self) -> Self {
        Self::Compare(relation, Box::new([self, other]))
    }

    /// The conjunction of the conditions, or the condition itself if there is only one.
    pub fn all(mut conditions: Vec<Self>) -> Self {
        if conditions.len() == 1 { conditions.remove(0) } else { Self::All(conditions) }
    }

    /// The disjunction of the conditions, or the condition itself if there is only one.
    pub fn any(mut conditions: Vec<Self>) -> Self {
        if conditions.len() == 1 { conditions.remove(0) } else { Self::Any(conditions) }
    }

    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// The terms joined from the left by an operation. There must be at least one.
    pub fn fold(op: Arith, terms: impl IntoIterator<Item = Self>) -> Self {
        terms.into_iter().reduce(|left, right| left.arith(op, right)).expect("a term")
    }

    /// A sum of multiples and a constant, as a person would write it: with no `1 *`, `+ -2` or `+ 0`. There must be at
    /// least one term.
    pub fn linear(terms: &[(i128, Self)], constant: i128) -> Self {
        let multiple = |factor: i128, term: &Self| match factor {
            1 => term.clone(),
            _ => Self::Number(factor).arith(Arith::Mul, term.clone()),
        };
        let sign = |number: i128| if number < 0 { Arith::Sub } else { Arith::Add };
        let (first_factor, first_term) = &terms[0];
        let mut sum = multiple(*first_factor, first_term);
        for (factor, term) in &terms[1..] {
            sum = sum.arith(sign(*factor), multiple(factor.abs(), term));
        }
        if constant != 0 {
            sum = sum.arith(sign(constant), Self::Number(constant.abs()));
        }
        sum
    }
}

/// Rewriting expressions.
impl Expr {
    /// The expression with the outermost parts that `replacement` knows replaced. It does not look inside a replacement.
    pub fn replaced(&self, replacement: &impl Fn(&Self) -> Option<Self>) -> Self {
        if let Some(new) = replacement(self) {
            return new;
        }
        let one = |part: &Self| part.replaced(replacement);
        let boxed = |part: &Self| Box::new(one(part));
        let each = |list: &[Self]| list.iter().map(one).collect();
        match self {
            Self::Number(_) | Self::Slot(_) | Self::Symbol(_) | Self::Root { .. } | Self::Phi => self.clone(),
            Self::Arith(op, pair) => one(&pair[0]).arith(*op, one(&pair[1])),
            Self::Compare(relation, pair) => one(&pair[0]).compare(*relation, one(&pair[1])),
            Self::Abs(inner) => Self::Abs(boxed(inner)),
            Self::Not(inner) => Self::Not(boxed(inner)),
            Self::Floor(inner) => Self::Floor(boxed(inner)),
            Self::CountWhere(inner) => Self::CountWhere(boxed(inner)),
            Self::In(item, set) => Self::In(boxed(item), each(set)),
            Self::All(list) => Self::All(each(list)),
            Self::Any(list) => Self::Any(each(list)),
            Self::NimSum(list) => Self::NimSum(each(list)),
            Self::Cases(cases, otherwise) => {
                let cases = cases.iter().map(|(condition, result)| (one(condition), one(result)));
                Self::Cases(cases.collect(), boxed(otherwise))
            }
        }
    }

    /// The expression with a number in the place of a symbol.
    pub fn with_symbol(&self, symbol: Symbol, value: usize) -> Self {
        self.with_symbol_as(symbol, &Self::Number(value as i128))
    }

    /// The expression with another in the place of a symbol.
    pub fn with_symbol_as(&self, symbol: Symbol, value: &Self) -> Self {
        self.replaced(&|part| if *part == Self::Symbol(symbol) { Some(value.clone()) } else { None })
    }

    /// The expression with this player's number in the place of `mover`.
    pub fn for_mover(&self, mover: Player) -> Self {
        self.with_symbol(Symbol::Mover, mover.number())
    }

    /// The expression with `new(slot)` in the place of each slot.
    pub fn with_slots(&self, new: &impl Fn(usize) -> Self) -> Self {
        self.replaced(&|part| if let Self::Slot(slot) = part { Some(new(*slot)) } else { None })
    }
}

/// Looking at expressions.
impl Expr {
    /// Whether it is a condition, and not a number.
    pub fn is_condition(&self) -> bool {
        match self {
            Self::Compare(..) | Self::In(..) | Self::Not(_) | Self::All(_) | Self::Any(_) => true,
            // The parser lets all the cases be of one sort only.
            Self::Cases(_, otherwise) => otherwise.is_condition(),
            _ => false,
        }
    }

    /// The expressions directly within it, from left to right.
    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Slot(_) | Self::Symbol(_) | Self::Root { .. } | Self::Phi => Vec::new(),
            Self::Arith(_, pair) | Self::Compare(_, pair) => pair.iter().collect(),
            Self::Abs(inner) | Self::Not(inner) | Self::Floor(inner) | Self::CountWhere(inner) => vec![inner],
            Self::In(item, set) => std::iter::once(&**item).chain(set).collect(),
            Self::All(list) | Self::Any(list) | Self::NimSum(list) => list.iter().collect(),
            Self::Cases(cases, otherwise) => {
                let listed = cases.iter().flat_map(|(condition, result)| [condition, result]);
                listed.chain([&**otherwise]).collect()
            }
        }
    }

    /// The expression and all within it, at any depth.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let part = waiting.pop()?;
            waiting.extend(part.children());
            Some(part)
        })
    }

    /// The conditions that must all hold for this one to, in the order in which they are tested.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::All(list) => list.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }

    /// The same condition, with no conjunction directly inside another.
    pub fn flattened(&self) -> Self {
        Self::all(self.conjuncts().into_iter().cloned().collect())
    }

    /// Whether it uses `mover`.
    pub fn names_mover(&self) -> bool {
        self.parts().any(|part| *part == Self::Symbol(Symbol::Mover))
    }

    /// The radicands of its irrational numbers, with repeats.
    pub fn radicands(&self) -> impl Iterator<Item = u64> {
        self.parts().filter_map(|part| match *part {
            Self::Root { radicand, .. } if radicand > 1 => Some(radicand),
            Self::Phi => Some(RADICAND_OF_PHI),
            _ => None,
        })
    }

    /// How many parts it has, itself included.
    pub fn size(&self) -> usize {
        1 + self.children().into_iter().map(Self::size).sum::<usize>()
    }

    /// Whether it uses a slot that passes the test.
    pub fn uses(&self, is_wanted: &impl Fn(usize) -> bool) -> bool {
        match self {
            Self::Slot(slot) => is_wanted(*slot),
            _ => self.children().into_iter().any(|child| child.uses(is_wanted)),
        }
    }

    pub(super) fn uses_any_slot(&self) -> bool {
        self.uses(&|_| true)
    }
}
