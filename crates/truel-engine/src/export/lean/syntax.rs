//! Terms and conditions of linear arithmetic, as the data that Lean's checker reads.

use super::names::list;
use crate::export::arithmetic::{Cond, Meaning, Origin, Term, Value, Variables};

/// The definitions of the variables that no call brings.
pub(super) fn own_definitions(variables: &Variables) -> String {
    let definition = |(variable, (meaning, origin)): (usize, (&Meaning, &Origin))| match (meaning, origin) {
        (Meaning::Value(own), Origin::Written(_)) => Some(format!("names (var {variable}) {}", value(own))),
        (Meaning::Quotient(dividend, divisor), Origin::Written(_)) => {
            Some(format!("division (var {variable}) (var {}) {} {}", variable + 1, term(dividend), divisor - 1))
        }
        _ => None,
    };
    list(variables.meanings.iter().zip(&variables.origins).enumerate().filter_map(definition))
}

pub(super) fn integer(number: i128) -> String {
    if number < 0 { format!("({number})") } else { number.to_string() }
}

fn of_terms(constructor: &str, [left, right]: &[Term; 2]) -> String {
    format!("({constructor} {} {})", term(left), term(right))
}

pub(super) fn term(own: &Term) -> String {
    match own {
        Term::Variable(variable) => format!("(var {variable})"),
        Term::Number(number) => format!("(num {})", integer(*number)),
        Term::Sum(pair) => of_terms("add", pair),
        Term::Difference(pair) => of_terms("sub", pair),
        Term::Multiple(factor, inner) => format!("(mul {} {})", integer(*factor), term(inner)),
    }
}

pub(super) fn condition(own: &Cond) -> String {
    match own {
        Cond::Constant(true) => "yes".into(),
        Cond::Constant(false) => "no".into(),
        Cond::AtMost(pair) => of_terms("le", pair),
        Cond::Less(pair) => of_terms("lt", pair),
        Cond::Equal(pair) => of_terms("eq", pair),
        Cond::Not(inner) => format!("(non {})", condition(inner)),
        Cond::Both(pair) => format!("(conj {} {})", condition(&pair[0]), condition(&pair[1])),
        Cond::Either(pair) => format!("(disj {} {})", condition(&pair[0]), condition(&pair[1])),
    }
}

fn value(own: &Value) -> String {
    match own {
        Value::Term(own) => format!("(term {})", term(own)),
        Value::Least(pair) => of_terms("least", pair),
        Value::Greatest(pair) => of_terms("greatest", pair),
        Value::Branch(test, pair) => format!("(branch {} {} {})", condition(test), value(&pair[0]), value(&pair[1])),
    }
}
