//! What a theorem says, as the claims of a Lean statement.
//!
//! A claim's slots are the axes, and then the position's value.

use super::expressions::Printer;
use super::formula::{Formula, applied, written};
use super::game::{Game, Shape};
use super::names::{binders, list};
use crate::export::arithmetic::as_number;
use crate::export::recurrence::has_nim_sum_or_floor;
use truel_check::automata::undecided;
use truel_check::theorem::{Cases, Scope, Statement, Theorem, ascending};
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::lang::{Expr, Relation};

#[derive(Clone)]
pub(super) enum Conclusion {
    /// The value is that of the Lean function `formula`.
    IsFormula,
    Is(Expr),
    /// The value is this number exactly if the condition holds.
    IsExactlyIf(usize, Expr),
}

/// That the conclusion holds at every position that meets the premise. Both may use `mover`.
#[derive(Clone)]
pub(super) struct Claim {
    pub premise: Expr,
    pub conclusion: Conclusion,
}

impl Claim {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let concluded = match &self.conclusion {
            Conclusion::IsFormula => None,
            Conclusion::Is(expr) | Conclusion::IsExactlyIf(_, expr) => Some(expr),
        };
        [&self.premise].into_iter().chain(concluded)
    }
}

/// The function that `formula` is.
pub(super) enum Source {
    /// The theorem's own formula, which is about every value at every position.
    Stated(Formula),
    /// The proof's automata, which are the statement.
    Automata,
    /// Whatever the proof uses. The statement does not mention it.
    Unstated,
}

pub(super) struct Said {
    pub source: Source,
    pub claims: Vec<Claim>,
    /// What the theorem says and the claims leave out, as the end of a sentence.
    pub omission: Option<String>,
    pub holds_for_more_players: bool,
}

impl Said {
    pub fn of(theorem: &Theorem, game: &Game) -> Result<Self> {
        let scope = theorem.scope();
        let premise = premise(scope, game)?;
        let mut said = Self {
            source: Source::Automata,
            claims: Vec::new(),
            omission: None,
            holds_for_more_players: theorem.holds_for_more_players() && game.shape == Shape::Standard,
        };
        let mut conclusion = Conclusion::IsFormula;
        match (theorem.formula().map(|formula| written(&formula, scope)), scope.value()) {
            (None, _) => {}
            (Some(Err(reason)), _) if theorem.values().is_none() => return Err(reason),
            (Some(Err(reason)), _) => said.omission = Some(format!("not the formula, since {reason}")),
            (Some(Ok(_)), None) if premise == Expr::TRUE => said.source = Source::Stated(Formula::of(theorem, game)?),
            (Some(Ok(formula)), value) => {
                said.source = Source::Unstated;
                conclusion = match value {
                    Some(value) => Conclusion::IsExactlyIf(value, formula),
                    None => Conclusion::Is(as_number(formula)),
                };
            }
        }
        said.claims.push(Claim { premise: premise.clone(), conclusion });
        if said.omission.is_none() {
            for claim in further_claims(theorem, &premise) {
                match claim {
                    Ok(claim) => said.claims.push(claim),
                    Err(reason) => said.omission = Some(format!("not all that is said beside it, since {reason}")),
                }
            }
        }
        Ok(said)
    }

    /// The movers that a claim speaks of one by one. `None` if it is the same claim for all.
    pub fn movers(claim: &Claim, formula_has_mover: bool, game: &Game) -> Option<Vec<Player>> {
        let uses_formula = matches!(claim.conclusion, Conclusion::IsFormula);
        let differs =
            game.seats.len() > 1 || claim.expressions().any(Expr::names_mover) || uses_formula && formula_has_mover;
        if differs { Some(Player::all(game.players()).collect()) } else { None }
    }

    /// The definitions of `playEnds` and `statement`.
    pub fn text(&self, formula_has_mover: bool, game: &Game) -> String {
        let position = game.position_name();
        let movers = if game.is_partizan() { every_mover(game) } else { String::new() };
        let moves = game.moves("mover");
        let mut text = format!(
            "def playEnds : Prop := {movers}∀ p, {position} p → ∀ q ∈ {moves} p, size q < size p ∧ {position} q\n\
             def statement : Prop := playEnds"
        );
        for claim in &self.claims {
            text += &format!(" ∧\n  ({})", self.claim_text(claim, formula_has_mover, game));
        }
        text + "\n"
    }

    fn claim_text(&self, claim: &Claim, formula_has_mover: bool, game: &Game) -> String {
        let printer = Printer(&game.names);
        let mut text = String::new();
        let mut value = value_for_mover(game);
        if self.holds_for_more_players {
            text += &format!("∀ players ≥ {}, ", game.players());
            value = "value players 0".into();
        }
        if Self::movers(claim, formula_has_mover, game).is_some() {
            text += &every_mover(game);
        }
        let arguments = game.arguments(&game.names);
        let position = game.position_of(&game.names);
        text += &format!("∀ {}, {} {position} → ", binders(&arguments, "Int"), game.position_name());
        if claim.premise != Expr::TRUE {
            text += &format!("{} →\n    ", printer.text(&claim.premise));
        }
        let value = format!("{value} {position}");
        text + &match &claim.conclusion {
            Conclusion::IsFormula => {
                format!("{value} = {}", applied("formula", formula_has_mover.then_some("mover"), &arguments))
            }
            Conclusion::Is(expr) => format!("{value} = {}", printer.in_lines(expr, "    ")),
            Conclusion::IsExactlyIf(number, expr) => {
                format!("({value} = {number} ↔ {})", printer.in_lines(expr, "    "))
            }
        }
    }
}

pub(super) fn every_mover(game: &Game) -> String {
    format!("∀ mover ∈ ({} : List Int), ", list(Player::all(game.players())))
}

/// The Lean function from a position to its value, with `mover` to move and nobody gone.
pub(super) fn value_for_mover(game: &Game) -> String {
    match game.shape {
        Shape::Standard | Shape::Uniform | Shape::EveryNumber { .. } => game.seats[0].value.clone(),
        Shape::ByMover => "value mover".into(),
        Shape::Leaving => "value (order mover)".into(),
    }
}

/// The scope's condition, without the parts that every position meets.
pub(super) fn premise(scope: &Scope, game: &Game) -> Result<Expr> {
    let condition = written(scope.condition(), scope)?;
    if has_nim_sum_or_floor(&condition) {
        return Err(undecided("its condition has a Nim sum"));
    }
    let given = game.play.domain.conjuncts();
    Ok(Expr::all(condition.conjuncts().into_iter().filter(|part| !given.contains(part)).cloned().collect()))
}

/// What a theorem says beyond its first claim.
///
/// Each of its lines is true by itself, while a formula takes the first line that applies. So the lines for each value
/// but the first make a further claim. Beside automata there may be simple lines, and conditions for single values.
fn further_claims(theorem: &Theorem, premise: &Expr) -> Vec<Result<Claim>> {
    let scope = theorem.scope();
    let of_lines = |cases: &Cases, known: usize| {
        let order = if cases.sorted { ascending(scope.heaps()) } else { Expr::TRUE };
        let claims = lines_by_value(cases).into_iter().skip(known).map(move |(value, lines)| {
            let parts = [premise, &order].into_iter().flat_map(Expr::conjuncts).cloned();
            let premise = Expr::all(parts.chain([written(&Expr::any(lines), scope)?]).collect());
            Ok(Claim { premise, conclusion: Conclusion::Is(written(&value, scope)?) })
        });
        claims.collect::<Vec<_>>()
    };
    match theorem.statement() {
        Statement::Formula(_) => Vec::new(),
        Statement::Cases(cases) => of_lines(cases, 1),
        Statement::Automata { simple, conditions } => {
            let of_condition = |(&value, cases): (&usize, &Cases)| {
                let conclusion = Conclusion::IsExactlyIf(value, written(&cases.formula(scope.heaps()), scope)?);
                Ok(Claim { premise: premise.clone(), conclusion })
            };
            of_lines(simple, 0).into_iter().chain(conditions.iter().map(of_condition)).collect()
        }
    }
}

/// Each value with the conditions of its lines, in the order in which the values first come.
fn lines_by_value(cases: &Cases) -> Vec<(Expr, Vec<Expr>)> {
    let mut groups: Vec<(Expr, Vec<Expr>)> = Vec::new();
    for line in &cases.lines {
        match groups.iter_mut().find(|group| group.0 == line.value) {
            Some(group) => group.1.push(line.when.clone()),
            None => groups.push((line.value.clone(), vec![line.when.clone()])),
        }
    }
    groups
}

/// That a slot has a value exactly if a condition holds, as two implications.
pub(super) fn equivalence(slot: usize, value: usize, condition: &Expr) -> Expr {
    let has_value = Expr::Slot(slot).compare(Relation::Equal, Expr::Number(value as i128));
    let implies = |premise: &Expr, conclusion: &Expr| Expr::Any(vec![premise.clone().negated(), conclusion.clone()]);
    Expr::All(vec![implies(&has_value, condition), implies(condition, &has_value)])
}
