//! The Lean function that gives a theorem's values.

use super::expressions::Printer;
use super::game::Game;
use super::names::binders;
use crate::export::arithmetic::{as_number, plain, plain_but_for_remainders};
use crate::export::recurrence::has_nim_sum_or_floor;
use truel_check::automata::undecided;
use truel_check::theorem::{Cases, Scope, Theorem};
use truel_core::base::error::Result;
use truel_core::lang::{Arith, Expr, Symbol};

/// An expression of a scope in [`plain`] form. It fails on a Nim sum that is not of bare heaps.
pub(super) fn written(expr: &Expr, scope: &Scope) -> Result<Expr> {
    let players = scope.players_slot().map_or(Expr::Number(scope.turns().players as i128), Expr::Slot);
    let expr = expr.with_symbol_as(Symbol::Players, &players);
    let expr =
        if scope.has_any_heaps() { plain_but_for_remainders(&expr)? } else { plain(&expr.on_heaps(scope.heaps()))? };
    let is_of_heaps = |terms: &[Expr]| {
        matches!(terms[0], Expr::Number(1..)) && terms[1..].iter().all(|term| matches!(term, Expr::Slot(_)))
    };
    if expr.parts().any(|part| matches!(part, Expr::NimSum(terms) if !is_of_heaps(terms))) {
        return Err(undecided("it has a Nim sum of more than bare heaps"));
    }
    Ok(expr)
}

/// The Lean function `formula`, for a theorem about every value.
pub(super) struct Formula {
    pub definition: String,
    /// What it unfolds to. It may use `mover`, and then the function takes the mover first.
    pub body: Expr,
}

impl Formula {
    pub fn of(theorem: &Theorem, game: &Game) -> Result<Self> {
        let whole = theorem.formula().ok_or_else(|| undecided("it has no formula"))?;
        let whole = as_number(written(&whole, theorem.scope())?);
        match theorem.cases() {
            // A Nim sum of sorted heaps would be one of more than bare heaps.
            Some(cases) if cases.sorted && !has_nim_sum_or_floor(&whole) => {
                let in_order = Cases { sorted: false, ..cases }.formula(theorem.scope().heaps());
                Ok(Self::by_sorting(as_number(written(&in_order, theorem.scope())?), theorem.scope().heaps(), game))
            }
            _ => Ok(Self::with_body(whole, game)),
        }
    }

    pub fn with_body(body: Expr, game: &Game) -> Self {
        Self { definition: definition("formula", &body, game), body }
    }

    fn by_sorting(in_order: Expr, heaps: usize, game: &Game) -> Self {
        let mut arguments = sorted_heaps(heaps);
        arguments.extend((heaps..game.axes()).map(Expr::Slot));
        let printer = Printer(&game.names);
        let texts: Vec<String> = arguments.iter().map(|argument| printer.argument(argument)).collect();
        let has_mover = in_order.names_mover();
        let call = applied("ascending", has_mover.then_some("mover"), &texts);
        let definition =
            definition("ascending", &in_order, game) + &format!("{} {call}\n", heading("formula", has_mover, game));
        Self { definition, body: in_order.with_slots(&|axis| arguments[axis].clone()) }
    }
}

/// The heaps in ascending order, by insertion: each new heap is compared with those so far, from the largest down.
fn sorted_heaps(heaps: usize) -> Vec<Expr> {
    let mut sorted: Vec<Expr> = Vec::new();
    for new in (0..heaps).map(Expr::Slot) {
        let mut longer = Vec::new();
        for place in 0..=sorted.len() {
            let capped = sorted.get(place).map_or(new.clone(), |above| above.clone().arith(Arith::Min, new.clone()));
            longer.push(if place == 0 { capped } else { sorted[place - 1].clone().arith(Arith::Max, capped) });
        }
        sorted = longer;
    }
    sorted
}

/// A function of the axes, and perhaps first of the mover, with its arguments.
pub(super) fn applied(function: &str, mover: Option<&str>, arguments: &[String]) -> String {
    let words: Vec<&str> = [function].into_iter().chain(mover).chain(arguments.iter().map(String::as_str)).collect();
    words.join(" ")
}

/// The start of the definition of such a function.
pub(super) fn heading(function: &str, has_mover: bool, game: &Game) -> String {
    let names = Vec::from_iter(has_mover.then(|| "mover".into()).into_iter().chain(game.arguments(&game.names)));
    format!("def {function} {} : Int :=", binders(&names, "Int"))
}

fn definition(function: &str, body: &Expr, game: &Game) -> String {
    format!("{}\n  {}\n", heading(function, body.names_mover(), game), Printer(&game.names).in_lines(body, "  "))
}
