//! Gives each part of a claim that is not linear a variable of its own, so that what is left is linear.

use super::plain::{is_constant, nonlinear};
use super::syntax::{Cond, Term, Value};
use foldhash::HashMap;
use truel_check::automata::undecided;
use truel_core::base::error::Result;
use truel_core::lang::{Arith, Expr, Relation};

/// What a variable stands for, in terms of earlier variables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// Any integer.
    Free,
    Value(Value),
    /// The term over a positive number, rounded down. The next variable is the remainder.
    Quotient(Term, i128),
    Remainder,
}

/// Where a variable was first met.
#[derive(Clone, Debug)]
pub enum Origin {
    /// As this expression in the slots.
    Written(Expr),
    /// As the variable `local` of a function, in the call with this number.
    Call { call: usize, local: usize },
}

/// One use of a [`Function`].
pub struct Call {
    pub arguments: Vec<Expr>,
    /// The slot that stands for the result.
    pub slot: usize,
    /// What each of the function's variables is here.
    pub terms: Vec<Term>,
}

/// Equal meanings share one variable.
#[derive(Default)]
pub struct Variables {
    pub meanings: Vec<Meaning>,
    pub origins: Vec<Origin>,
    pub calls: Vec<Call>,
    /// The variable that each slot of an expression stands for.
    slots: Vec<usize>,
    known: HashMap<Meaning, usize>,
}

/// An expression that many claims use at many arguments. Its variables are written out only once.
pub struct Function {
    pub body: Expr,
    /// The arguments come first, and the result is the last.
    pub variables: Variables,
}

impl Function {
    pub fn new(arguments: usize, body: Expr) -> Result<Self> {
        let mut variables = Variables::with_free_slots(arguments);
        let result = variables.value(&body)?;
        variables.push(Meaning::Value(result), Origin::Written(body.clone()));
        Ok(Self { body, variables })
    }
}

impl Variables {
    pub fn with_free_slots(count: usize) -> Self {
        let mut variables = Self::default();
        for _ in 0..count {
            variables.free_slot();
        }
        variables
    }

    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    /// The slot that stands for a variable, if one does.
    pub fn slot_of(&self, variable: usize) -> Option<usize> {
        self.slots.iter().position(|&own| own == variable)
    }

    /// The value of each slot at a point, which has 0 for any variable that is newer than it.
    pub fn slots_at(&self, point: &[i128]) -> Vec<i128> {
        self.slots.iter().map(|&variable| point.get(variable).copied().unwrap_or(0)).collect()
    }

    /// A new slot, of which nothing is known.
    pub fn free_slot(&mut self) -> usize {
        let variable = self.push(Meaning::Free, Origin::Written(Expr::Slot(self.slots())));
        self.slot_for(variable)
    }

    /// A slot that stands for the function's result. All calls must be of one function.
    pub fn call(&mut self, function: &Function, arguments: Vec<Expr>) -> Result<Expr> {
        if let Some(earlier) = self.calls.iter().find(|call| call.arguments == arguments) {
            return Ok(Expr::Slot(earlier.slot));
        }
        let mut terms = arguments.iter().map(|argument| self.term(argument)).collect::<Result<Vec<_>>>()?;
        let call = self.calls.len();
        let mut latest = 0;
        for (local, meaning) in function.variables.meanings.iter().enumerate().skip(arguments.len()) {
            let origin = Origin::Call { call, local };
            latest = match meaning {
                Meaning::Value(value) => self.define(Meaning::Value(value.substituted(&terms)), origin),
                Meaning::Quotient(term, divisor) => {
                    let of_remainder = Origin::Call { call, local: local + 1 };
                    self.divide(term.substituted(&terms), *divisor, [origin, of_remainder])
                }
                Meaning::Remainder => latest + 1,
                Meaning::Free => unreachable!("only a function's arguments are free"),
            };
            terms.push(Term::Variable(latest));
        }
        let slot = self.slot_for(latest);
        self.calls.push(Call { arguments, slot, terms });
        Ok(Expr::Slot(slot))
    }

    fn slot_for(&mut self, variable: usize) -> usize {
        self.slots.push(variable);
        self.slots.len() - 1
    }

    fn push(&mut self, meaning: Meaning, origin: Origin) -> usize {
        self.meanings.push(meaning);
        self.origins.push(origin);
        self.meanings.len() - 1
    }

    fn define(&mut self, meaning: Meaning, origin: Origin) -> usize {
        if let Some(&variable) = self.known.get(&meaning) {
            return variable;
        }
        let variable = self.push(meaning.clone(), origin);
        self.known.insert(meaning, variable);
        variable
    }

    /// The variable of a quotient, which that of the remainder follows.
    fn divide(&mut self, dividend: Term, divisor: i128, [of_quotient, of_remainder]: [Origin; 2]) -> usize {
        let fresh = self.meanings.len();
        let quotient = self.define(Meaning::Quotient(dividend, divisor), of_quotient);
        if quotient == fresh {
            self.push(Meaning::Remainder, of_remainder);
        }
        quotient
    }

    /// The term for a [`plain`](super::plain()) number.
    pub fn term(&mut self, expr: &Expr) -> Result<Term> {
        if is_constant(expr) {
            return constant(expr).map(Term::Number);
        }
        Ok(match expr {
            Expr::Slot(slot) => Term::Variable(self.slots[*slot]),
            Expr::Arith(Arith::Add, pair) => Term::Sum(Box::new(self.terms(pair)?)),
            Expr::Arith(Arith::Sub, pair) => Term::Difference(Box::new(self.terms(pair)?)),
            Expr::Arith(Arith::Mul, pair) => Term::Multiple(constant(&pair[0])?, Box::new(self.term(&pair[1])?)),
            Expr::Arith(operation @ (Arith::Div | Arith::Mod), pair) => {
                let divisor @ 1.. = constant(&pair[1])? else { return Err(nonlinear()) };
                let dividend = self.term(&pair[0])?;
                let origins = [Arith::Div, Arith::Mod].map(|part| Origin::Written(Expr::Arith(part, pair.clone())));
                let quotient = self.divide(dividend, divisor, origins);
                Term::Variable(if *operation == Arith::Div { quotient } else { quotient + 1 })
            }
            Expr::Arith(Arith::Min | Arith::Max, _) | Expr::Abs(_) | Expr::Cases(..) => {
                let value = self.value(expr)?;
                Term::Variable(self.define(Meaning::Value(value), Origin::Written(expr.clone())))
            }
            _ => return Err(nonlinear()),
        })
    }

    fn terms(&mut self, [left, right]: &[Expr; 2]) -> Result<[Term; 2]> {
        Ok([self.term(left)?, self.term(right)?])
    }

    fn value(&mut self, expr: &Expr) -> Result<Value> {
        Ok(match expr {
            Expr::Arith(Arith::Min, pair) => Value::Least(self.terms(pair)?),
            Expr::Arith(Arith::Max, pair) => Value::Greatest(self.terms(pair)?),
            Expr::Abs(inner) => {
                let inner = self.term(inner)?;
                let negative = Term::Difference(Box::new([Term::Number(0), inner.clone()]));
                Value::Greatest([inner, negative])
            }
            Expr::Cases(cases, otherwise) => {
                let mut later = self.value(otherwise)?;
                for (test, result) in cases.iter().rev() {
                    later = Value::Branch(self.condition(test)?, Box::new([self.value(result)?, later]));
                }
                later
            }
            _ => Value::Term(self.term(expr)?),
        })
    }

    /// The condition for a [`plain`](super::plain()) one. Lists nest to the right, as Lean's connectives do.
    pub fn condition(&mut self, expr: &Expr) -> Result<Cond> {
        Ok(match expr {
            Expr::Compare(relation, pair) => {
                let [left, right] = self.terms(pair)?;
                match relation {
                    Relation::Less => Cond::Less([left, right]),
                    Relation::AtMost => Cond::AtMost([left, right]),
                    Relation::Equal => Cond::Equal([left, right]),
                    Relation::Unequal => Cond::Not(Box::new(Cond::Equal([left, right]))),
                    Relation::AtLeast => Cond::AtMost([right, left]),
                    Relation::Greater => Cond::Less([right, left]),
                }
            }
            Expr::Not(inner) => Cond::Not(Box::new(self.condition(inner)?)),
            Expr::All(parts) => self.nested(parts, Cond::Both)?.unwrap_or(Cond::Constant(true)),
            Expr::Any(parts) => self.nested(parts, Cond::Either)?.unwrap_or(Cond::Constant(false)),
            _ => return Err(nonlinear()),
        })
    }

    fn nested(&mut self, parts: &[Expr], connective: fn(Box<[Cond; 2]>) -> Cond) -> Result<Option<Cond>> {
        let parts = parts.iter().map(|part| self.condition(part)).collect::<Result<Vec<_>>>()?;
        Ok(parts.into_iter().rev().reduce(|later, earlier| connective(Box::new([earlier, later]))))
    }
}

/// The value of an expression without slots. It fails where Lean's division would differ from Truel's.
fn constant(expr: &Expr) -> Result<i128> {
    let is_odd_division = |part: &Expr| match part {
        Expr::Arith(Arith::Div | Arith::Mod, pair) => pair[1].constant().is_none_or(|divisor| divisor <= 0),
        _ => false,
    };
    if expr.parts().any(is_odd_division) {
        return Err(nonlinear());
    }
    expr.constant().ok_or_else(|| undecided("it has a product that is not linear, or a constant without a value"))
}
