//! Guesses the values on a region that play never leaves, and mends the guess until the induction confirms it.

use super::fitting::{Target, fit};
use super::table::{Cell, Table};
use super::tactics::pick;
use truel_check::automata::undecided;
use truel_check::theorem::counts::{CountedGame, CountedGuess, CountedValues, Flaw};
use truel_check::theorem::{Cases, Claim, decidable};
use truel_core::base::budget::Budget;
use truel_core::base::error::{Error, Result};
use truel_core::base::players::Player;
use truel_core::lang::{Expr, Relation};

/// How often a guess is mended.
const ROUNDS: usize = 10;

/// Proved values, with the lines that they were guessed as, for each goal.
pub(super) struct Lemma {
    pub values: CountedValues,
    pub cases: Vec<Cases>,
}

pub(super) fn nothing_fits() -> Error {
    undecided("no short statement in counts of heaps fits the values of small positions")
}

/// The positions that the induction runs on: as much of the condition as play keeps to.
///
/// An equation that play breaks may still hold as a bound, as `count == 3` does.
pub(super) fn region(game: &CountedGame, condition: &Expr, budget: &Budget) -> Result<Expr> {
    let mut parts = condition.conjuncts();
    parts.retain(|part| !part.names_mover());
    let is_kept =
        |parts: &[Expr]| Ok::<_, Error>(decidable(game.keeps_to(&Expr::All(parts.to_vec()), budget))?.unwrap_or(false));
    let whole: Vec<Expr> = parts.iter().copied().cloned().collect();
    if whole.is_empty() || is_kept(&whole)? {
        return Ok(Expr::all(whole));
    }
    let mut kept: Vec<Expr> = game.premise(condition).conjuncts().into_iter().cloned().collect();
    kept.retain(|part| !part.uses(&|slot| Some(slot) == game.passes_slot));
    for part in parts {
        let mut forms = vec![part.clone()];
        if let Expr::Compare(Relation::Equal, pair) = part {
            forms.extend([Relation::AtMost, Relation::AtLeast].map(|relation| Expr::Compare(relation, pair.clone())));
        }
        for form in forms {
            let more = [&kept[..], std::slice::from_ref(&form)].concat();
            if kept.contains(&game.with_players(&form)) {
                break;
            }
            if is_kept(&more)? {
                kept = more;
                break;
            }
        }
    }
    Ok(Expr::all(kept))
}

/// Adds the position of a flaw to the table. If it has nothing new to teach, the flaw is why nothing is proved.
pub(super) fn learn_from(flaw: &Flaw, table: &mut Table) -> Result<()> {
    match &flaw.example {
        Some(example) if table.add_suspect(example)? => Ok(()),
        _ => Err(undecided(format!("the induction on counts of heaps does not go through: {}", flaw.reason))),
    }
}

/// Whether a claim is true of a goal's values at all covered cells.
fn is_true_of_table(table: &Table, covered: &Expr, goal: usize, claim: &Claim) -> bool {
    let spoken_of = table.gauge(&Expr::All(vec![covered.clone(), claim.when.clone()]));
    let formula = table.gauge(&claim.formula);
    table.movers(&[&claim.formula]).into_iter().all(|mover| {
        let mut cells = table.cells.iter().filter(|cell| cell.meets(&spoken_of, mover));
        cells.all(|cell| formula.at(&cell.census, &cell.variables, mover) == Ok(cell.value(goal, mover).into()))
    })
}

fn fits(table: &Table, covered: &Expr, goal: usize, cases: &Cases) -> bool {
    let mut claims = cases.claims(0, None);
    claims.all(|claim| is_true_of_table(table, covered, goal, &claim))
}

/// `suggested` is tried first, as the values for the one goal.
pub(super) fn prove_values(table: &mut Table, covered: &Expr, suggested: Option<Expr>) -> Result<Lemma> {
    let mut known: Vec<Option<Cases>> = vec![None; table.game.reading.goals().len()];
    known[0] = suggested.map(|formula| Cases { otherwise: Some(formula), ..Cases::default() });
    for _ in 0..ROUNDS {
        for (goal, cases) in known.iter_mut().enumerate() {
            if !cases.as_ref().is_some_and(|cases| fits(table, covered, goal, cases)) {
                let quantity = |cell: &Cell, mover: Player| cell.value(goal, mover);
                let target = Target { region: covered, quantity: &quantity, value: None };
                *cases = Some(fit(table, target)?.ok_or_else(nothing_fits)?);
            }
        }
        let cases: Vec<Cases> = known.iter().flatten().cloned().collect();
        let values: Vec<Expr> = cases.iter().map(|cases| cases.formula(0)).collect();
        let guess = CountedGuess { tactics: pick(table, covered, &values)?, covered: covered.clone(), values };
        match CountedValues::attempt(table.scope, guess, table.budget)? {
            Ok(values) => return Ok(Lemma { values, cases }),
            Err(flaw) => learn_from(&flaw, table)?,
        }
    }
    Err(undecided("each statement in counts of heaps that was tried fails at a larger position"))
}
