//! Proves the values of a scope's game, at all positions or at enough of them to cover the scope.

use super::attempts::Attempts;
use super::guess::periodic_extents;
use super::hints::Hints;
use truel_check::automata::{Automaton, Compiler, Numeration};
use truel_check::theorem::{Arena, Extent, ProvedValues, Scope, decidable, needed_numeration};
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::lang::{Expr, Relation};

/// Axes that a condition bounds are split into at most this many sheets.
const MOST_SHEETS: u64 = 400;

/// Proved values, in one extent or in several that divide the parameters between them.
#[derive(Clone)]
pub struct Values {
    pub parts: Vec<ProvedValues>,
    pub hints: Hints,
}

/// The numeration that the rules need, or else the condition or these other expressions, or else base 2.
pub fn usual_numeration(scope: &Scope, others: &[&Expr]) -> Result<Numeration> {
    let expressions = scope.subject()?.rules.expressions().chain(others.iter().copied()).chain([scope.condition()]);
    Ok(needed_numeration(expressions).unwrap_or(Numeration::BINARY))
}

/// The arena of all the scope's positions, in its usual numeration.
pub fn usual_arena<'a>(scope: &Scope, others: &[&Expr], budget: &'a Budget) -> Result<Arena<'a>> {
    Arena::new(scope.subject()?, usual_numeration(scope, others)?, budget)
}

/// Guesses and proves the values. `whole` is in the preferred numeration, and `written` may suggest a period.
pub fn prove_values(scope: &Scope, whole: &Arena, written: &[&Expr]) -> Result<Values> {
    let unbounded = || vec![None; whole.subject().axes()];
    let condition = if scope.family().is_some() { &Expr::TRUE } else { scope.condition() };
    let (extent, bounds) = bounded_extent(scope, whole, condition)?.unwrap_or((Extent::ALL, unbounded()));
    if extent == Extent::ALL
        && let Some(extents) = periodic_extents(scope, written, whole.logic().budget)?
        && let Ok(values) = decidable(by_parts(scope, whole, extents))?
    {
        return Ok(values);
    }
    let (values, hints) = Attempts::new(scope, whole, extent, bounds).run()?;
    Ok(Values { parts: vec![values], hints })
}

fn by_parts(scope: &Scope, whole: &Arena, extents: Vec<Extent>) -> Result<Values> {
    let mut all = Values { parts: Vec::new(), hints: Hints { is_linear: true, ..Hints::default() } };
    for extent in extents {
        if whole.within(&extent)?.positions().is_empty() {
            continue;
        }
        let bounded = if extent.period.is_none() { bounded_extent(scope, whole, &extent.covered)? } else { None };
        let bounds = bounded.map_or(vec![None; whole.subject().axes()], |(_, bounds)| bounds);
        let (values, hints) = Attempts::new(scope, whole, extent, bounds).in_one_numeration().run()?;
        all.hints.add(&hints);
        all.parts.push(values);
    }
    Ok(all)
}

/// The extent within the bounds that the domain and a condition put on the axes, and those bounds, if play keeps to them.
fn bounded_extent(scope: &Scope, whole: &Arena, condition: &Expr) -> Result<Option<(Extent, Vec<Option<u64>>)>> {
    let Ok(bounds) = decidable(bounds_of(scope, whole, condition))? else { return Ok(None) };
    let at_most = |(axis, bound): (usize, &Option<u64>)| {
        Some(Expr::Slot(axis).compare(Relation::AtMost, Expr::Number((*bound)?.into())))
    };
    let extent = Extent { covered: Expr::All(bounds.iter().enumerate().filter_map(at_most).collect()), period: None };
    Ok(decidable(whole.within(&extent))?.is_ok().then_some((extent, bounds)))
}

fn bounds_of(scope: &Scope, whole: &Arena, condition: &Expr) -> Result<Vec<Option<u64>>> {
    let logic = whole.logic();
    let axes = whole.subject().axes();
    let compiler = Compiler::new(logic, axes);
    let mut wanted = Automaton::empty(0);
    for mover in Player::representatives(scope.turns().players, condition.names_mover()) {
        wanted = logic.either(&wanted, &compiler.set(&scope.resolved(condition, mover), true)?)?;
    }
    wanted = logic.within(&wanted, whole.positions())?;
    let mut bounds = Vec::new();
    let mut sheets = 1;
    for axis in 0..axes {
        let along_axis = logic.least_over(&wanted, !logic.tracks([axis]))?;
        let is_bound = |bound: u64| -> Result<bool> {
            let beyond =
                compiler.set(&Expr::Slot(axis).compare(Relation::Greater, Expr::Number(bound.into())), true)?;
            Ok(logic.within(&along_axis, &beyond)?.is_empty())
        };
        if !is_bound(MOST_SHEETS / sheets - 1)? {
            bounds.push(None);
            continue;
        }
        let mut bound = 0;
        while !is_bound(bound)? {
            bound += 1;
        }
        sheets *= bound + 1;
        bounds.push(Some(bound));
    }
    Ok(bounds)
}
