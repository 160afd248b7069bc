//! Expressions. A condition has the value 1 where it holds and 0 where it does not.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arith {
    Add,
    Sub,
    Mul,
    /// Rounds towards minus infinity.
    Div,
    /// Has the sign of the divisor.
    Mod,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Relation {
    pub const SYMBOLS: [(&str, Self); 6] = [
        ("<", Self::Less),
        ("<=", Self::AtMost),
        ("==", Self::Equal),
        ("!=", Self::Unequal),
        (">=", Self::AtLeast),
        (">", Self::Greater),
    ];

    pub fn holds(self, order: std::cmp::Ordering) -> bool {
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expr {
    Number(i128),
    /// The heaps come first. Then come a move's variables, or a formula's `mover`.
    Slot(usize),
    Arith(Arith, Box<[Expr; 2]>),
    Abs(Box<Expr>),
    Compare(Relation, Box<[Expr; 2]>),
    In(Box<Expr>, Vec<Expr>),
    Not(Box<Expr>),
    /// Left to right, stopping at the first that fails.
    All(Vec<Expr>),
    /// Left to right, stopping at the first that holds.
    Any(Vec<Expr>),
    /// The value of the first case whose condition holds, or else the last expression.
    Cases(Vec<(Expr, Expr)>, Box<Expr>),
}

impl Expr {
    pub const TRUE: Self = Self::All(Vec::new());

    pub fn arith(self, op: Arith, other: Self) -> Self {
        Self::Arith(op, Box::new([self, other]))
    }

    pub fn compare(self, relation: Relation, other: Self) -> Self {
        Self::Compare(relation, Box::new([self, other]))
    }

    pub fn all(mut conditions: Vec<Self>) -> Self {
        if conditions.len() == 1 { conditions.remove(0) } else { Self::All(conditions) }
    }

    pub fn any(mut conditions: Vec<Self>) -> Self {
        if conditions.len() == 1 { conditions.remove(0) } else { Self::Any(conditions) }
    }

    pub fn is_condition(&self) -> bool {
        match self {
            Self::Number(_) | Self::Slot(_) | Self::Arith(..) | Self::Abs(_) => false,
            Self::Cases(_, otherwise) => otherwise.is_condition(),
            _ => true,
        }
    }

    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Slot(_) => Vec::new(),
            Self::Arith(_, pair) | Self::Compare(_, pair) => pair.iter().collect(),
            Self::Abs(inner) | Self::Not(inner) => vec![inner],
            Self::In(item, set) => std::iter::once(&**item).chain(set).collect(),
            Self::All(list) | Self::Any(list) => list.iter().collect(),
            Self::Cases(cases, otherwise) => cases.iter().flat_map(|(a, b)| [a, b]).chain([&**otherwise]).collect(),
        }
    }

    pub fn size(&self) -> usize {
        1 + self.children().into_iter().map(Self::size).sum::<usize>()
    }

    pub fn uses(&self, slots: &impl Fn(usize) -> bool) -> bool {
        matches!(self, Self::Slot(slot) if slots(*slot)) || self.children().into_iter().any(|child| child.uses(slots))
    }

    /// The value, if it depends on no slot and has no fault.
    pub fn constant(&self) -> Option<i128> {
        if self.uses(&|_| true) { None } else { self.value(&[]).ok() }
    }
}
