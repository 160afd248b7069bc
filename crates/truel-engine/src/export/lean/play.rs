//! A scope's positions and moves in plain expressions, and its seatings.
//!
//! With any number of heaps, the axes are only the passes, the parameters and the number of players. A rule then has two
//! more results, in the slots that [`CountedGame`] gives to the heap that is moved and to the second largest size.

use crate::export::arithmetic::{Rule, is_natural, plain};
use std::ops::Range;
use truel_check::theorem::Scope;
use truel_check::theorem::counts::{CountedGame, HeapMove};
use truel_core::base::error::Result;
use truel_core::base::players::{Player, PlayerSet};
use truel_core::lang::{Arith, Expr, MoveRule, Relation, Statistic, Symbol};
use truel_core::play::{Goal, Seating};

pub(super) struct Play {
    /// One for each line of the rules, and then with passes one for a pass beside each. They may use `mover`.
    pub rules: Vec<Rule>,
    /// What a position meets beside having no negative heap.
    pub domain: Expr,
    /// The number that each move lowers.
    pub size: Expr,
    /// Those whose values can differ, as the checker has them.
    pub seatings: Vec<Seating>,
    /// Present exactly for any number of heaps.
    pub counted: Option<CountedGame>,
}

impl Play {
    pub fn of(scope: &Scope, goal: &Goal) -> Result<Self> {
        if scope.has_any_heaps() { Self::on_any_heaps(scope, goal) } else { Self::on_fixed_heaps(scope, goal) }
    }

    fn on_fixed_heaps(scope: &Scope, goal: &Goal) -> Result<Self> {
        let subject = scope.subject()?;
        let heaps = subject.heaps();
        let written = |expr: &Expr| without_fallbacks(expr, &(heaps..subject.axes()));
        let rule = |rule: &MoveRule| {
            let rule = Rule::new(&rule.map(written), heaps)?;
            // A value without a bound has an axis, which only automata need.
            Ok(if subject.unbounded.is_some() { rule.without_last_axis() } else { rule })
        };
        let total = Expr::fold(Arith::Add, (0..heaps).map(Expr::Slot));
        Ok(Self {
            rules: subject.rules.moves.iter().map(rule).collect::<Result<_>>()?,
            domain: plain(&subject.domain.flattened())?,
            size: plain(&written(subject.rules.measure().unwrap_or(&total)))?,
            seatings: subject.seatings(goal)?,
            counted: None,
        })
    }

    fn on_any_heaps(scope: &Scope, goal: &Goal) -> Result<Self> {
        let game = CountedGame::of(scope)?;
        let mut rules = game.moves.iter().map(|rule| on_one_heap(rule, &game)).collect::<Result<Vec<_>>>()?;
        let mut size = Expr::Symbol(Symbol::Statistic(Statistic::Total));
        if let Some(stock) = game.passes_slot {
            rules.extend(rules.clone().into_iter().map(|rule| pass_beside(rule, stock, &game)));
            size = size.arith(Arith::Add, Expr::Slot(stock));
        }
        let from_least =
            |(axis, &least): (usize, &usize)| Expr::Slot(axis).compare(Relation::AtLeast, Expr::Number(least as i128));
        let mut domain: Vec<Expr> = game.least.iter().enumerate().map(from_least).collect();
        // The rules need not make sense for parameters that the condition leaves out.
        for part in game.premise(scope.condition()).conjuncts() {
            if !part.uses(&|axis| Some(axis) == game.passes_slot) && !domain.contains(part) {
                domain.push(part.clone());
            }
        }
        let movers = Player::representatives(game.turns.players, game.seats_differ(goal));
        let seatings = movers.map(|mover| (mover, PlayerSet::default())).collect();
        Ok(Self { rules, domain: plain(&Expr::all(domain))?, size, seatings, counted: Some(game) })
    }
}

/// A line of `each heap` rules. Its guard includes that the new heap is not negative.
fn on_one_heap(rule: &HeapMove, game: &CountedGame) -> Result<Rule> {
    let new_heap = plain(&rule.result)?;
    let stays_natural = is_natural(new_heap.clone());
    let tests = [&stays_natural].into_iter().chain(rule.guard.conjuncts()).cloned().collect();
    let mut results: Vec<Expr> = (0..game.first_amount_slot()).map(Expr::Slot).collect();
    results[game.heap_slot()] = new_heap;
    Ok(Rule {
        variables: rule.amounts,
        greatest: Expr::Slot(game.heap_slot()),
        results,
        guard: plain(&Expr::all(tests))?,
    })
}

/// The rule that passes wherever another has a move.
fn pass_beside(mut rule: Rule, stock: usize, game: &CountedGame) -> Rule {
    rule.results[game.heap_slot()] = Expr::Slot(game.heap_slot());
    rule.results[stock] = Expr::Slot(stock).arith(Arith::Sub, Expr::Number(1));
    let has_pass = Expr::Number(0).compare(Relation::Less, Expr::Slot(stock));
    rule.guard = Expr::All([&has_pass].into_iter().chain(rule.guard.conjuncts()).cloned().collect());
    rule
}

/// In a proof's rules a free parameter falls back on some value where the theorem does not allow its own. Those are no
/// positions, so the rules can be written as the user wrote them. Only a fallback has a bare parameter as its case.
fn without_fallbacks(expr: &Expr, parameters: &Range<usize>) -> Expr {
    expr.replaced(&|part| match part {
        Expr::Cases(cases, _) => match cases[..] {
            [(_, Expr::Slot(axis))] if parameters.contains(&axis) => Some(Expr::Slot(axis)),
            _ => None,
        },
        _ => None,
    })
}
