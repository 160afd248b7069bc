//! Puts a file together: what a referee reads, then the checkers, then the proof.

use super::automata::Automata;
use super::by_cases::ByCases;
use super::counting::ByCounting;
use super::definitions;
use super::formula::{Formula, written};
use super::game::{Game, Shape};
use super::induction::{Induction, Link};
use super::lemmas::{Lemmas, Shared};
use super::route::Plan;
use super::rules;
use super::statement::{Said, Source, premise};
use crate::export::arithmetic::{Function, as_number};
use truel_check::automata::undecided;
use truel_check::theorem::counts::CountedGuess;
use truel_check::theorem::{Scope, Theorem};
use truel_core::base::budget::Budget;
use truel_core::base::error::{Result, printable};
use truel_core::base::words::joined;
use truel_core::lang::{Expr, Symbol};

/// Lean's kernel checks this many edges of automata in about a minute. More are left to its compiler.
const MOST_EDGES_FOR_KERNEL: usize = 36_000;

const ABS: &str = "def abs (a : Int) : Int := max a (0 - a)\n";

/// A Lean file.
pub struct LeanFile {
    pub text: String,
    /// Whether the proof trusts Lean's compiler beside its kernel.
    pub uses_native_decide: bool,
    /// What whoever relies on the file must be told, which the file says too.
    pub note: Option<String>,
}

/// The parts of a file that depend on how its theorem is proved.
struct Proof {
    /// The definitions that `formula` needs, and its own.
    formula: String,
    formula_has_mover: bool,
    /// What only the proof defines, with its checkers.
    auxiliary: String,
    lemmas: String,
    uses_native_decide: bool,
}

pub(super) struct Assembly<'a> {
    pub theorem: &'a Theorem,
    pub game: Game<'a>,
    pub said: Said,
    pub budget: &'a Budget,
}

impl Assembly<'_> {
    fn plan(&self, covered: Expr) -> Result<Plan<'_>> {
        if covered.names_mover() {
            return Err(undecided("the positions of its induction depend on the mover"));
        }
        let position = self.game.position();
        let inside = if covered == Expr::TRUE { position } else { Expr::All(vec![position, covered]) };
        // The theorem holds for more players because the greatest value does not occur.
        let values = self.game.goal.outcomes() - usize::from(self.said.holds_for_more_players);
        Ok(Plan { game: &self.game, inside, values })
    }

    /// The file whose induction runs on the linear formula of `lemma`, a theorem about every value.
    pub fn by_cases(&self, lemma: &Theorem) -> Result<LeanFile> {
        let game = &self.game;
        let unstated;
        let (formula, covered) = match &self.said.source {
            Source::Stated(formula) => (formula, Expr::TRUE),
            Source::Unstated if lemma.scope().value().is_none() => {
                unstated = Formula::of(lemma, game)?;
                (&unstated, premise(lemma.scope(), game)?)
            }
            _ => return Err(undecided("it has no formula for every value")),
        };
        let has_mover = formula.body.names_mover();
        let body = formula.body.with_symbol_as(Symbol::Mover, &Expr::Slot(game.axes()));
        let function = Function::new(game.axes() + 1, body)?;
        let plan = self.plan(covered)?;
        let mut lemmas = Lemmas::new(self.budget);
        lemmas.share(Shared { function: &function, has_mover });
        let mut route = ByCases { plan: &plan, formula: &function, has_mover };
        // With one seating, the induction is about the formula for the first mover only.
        let link =
            if has_mover && game.seats.len() == 1 { Link::Derived(&formula.body) } else { Link::Same { has_mover } };
        Induction { plan: &plan, said: &self.said, link, route: &mut route, lemmas: &mut lemmas }.write()?;
        Ok(self.file(Proof {
            formula: formula.definition.clone(),
            formula_has_mover: has_mover,
            auxiliary: String::new(),
            lemmas: lemmas.text,
            uses_native_decide: false,
        }))
    }

    /// The file whose induction runs on a formula in counts of any number of heaps.
    pub fn by_counting(&self, guess: &CountedGuess) -> Result<LeanFile> {
        let game = &self.game;
        let scope = self.theorem.scope();
        let values = Formula::with_body(as_number(written(&guess.values[0], scope)?), game);
        let formula = if let Source::Stated(stated) = &self.said.source { stated } else { &values };
        let has_mover = formula.body.names_mover();
        let is_same = formula.body == values.body && (!has_mover || game.seats.len() > 1);
        let link = if is_same { Link::Same { has_mover } } else { Link::Derived(&formula.body) };
        let plan = self.plan(written(&guess.covered.flattened(), scope)?)?;
        let mut lemmas = Lemmas::new(self.budget);
        let mut route = ByCounting::new(&plan, &values.body, &guess.tactics, scope)?;
        Induction { plan: &plan, said: &self.said, link, route: &mut route, lemmas: &mut lemmas }.write()?;
        Ok(self.file(Proof {
            formula: formula.definition.clone(),
            formula_has_mover: has_mover,
            auxiliary: include_str!("text/counting.lean").into(),
            lemmas: lemmas.text,
            uses_native_decide: false,
        }))
    }

    /// The file whose induction runs on the theorem's automata.
    pub fn by_automata(&self) -> Result<LeanFile> {
        let game = &self.game;
        let values = self.theorem.values().ok_or_else(|| undecided("it has no automaton"))?;
        let automata = Automata::new(values, game, self.budget)?;
        let has_nim_sum = self.uses(|part| matches!(part, Expr::NimSum(_)));
        if has_nim_sum && !automata.is_binary() {
            return Err(undecided("it has a Nim sum, and its automaton is not in base 2"));
        }
        let plan = self.plan(written(&values.extent().covered.flattened(), self.theorem.scope())?)?;
        let (formula, mut auxiliary, link) = match &self.said.source {
            Source::Stated(formula) => {
                (formula.definition.clone(), automata.definitions(), Link::Derived(&formula.body))
            }
            _ => (
                automata.definitions() + &automata.formula(game),
                String::new(),
                Link::Same { has_mover: game.seats.len() > 1 },
            ),
        };
        let mut lemmas = Lemmas::new(self.budget);
        let mut route = automata.route(&plan, &mut lemmas)?;
        Induction { plan: &plan, said: &self.said, link, route: &mut route, lemmas: &mut lemmas }.write()?;

        auxiliary += include_str!("text/automata.lean");
        if has_nim_sum {
            auxiliary += include_str!("text/digitwise.lean");
        }
        let uses_native_decide = route.cost() > MOST_EDGES_FOR_KERNEL;
        let tactic = if uses_native_decide { "native_decide" } else { "decide +kernel" };
        auxiliary += &format!("open Automata (Table Decided)\nmacro \"checked\" : tactic => `(tactic| {tactic})\n");
        Ok(self.file(Proof {
            formula,
            formula_has_mover: link.has_mover(),
            auxiliary,
            lemmas: lemmas.text,
            uses_native_decide,
        }))
    }

    /// Whether the rules or the statement have a part of some kind.
    fn uses(&self, is_of_kind: impl Fn(&Expr) -> bool) -> bool {
        let game = &self.game;
        let of_rules = game.play.rules.iter().flat_map(|rule| rule.results.iter().chain([&rule.guard]));
        let mut stated: Vec<&Expr> = self.said.claims.iter().flat_map(|claim| claim.expressions()).collect();
        if let Source::Stated(formula) = &self.said.source {
            stated.push(&formula.body);
        }
        of_rules.chain([&game.play.size, &game.play.domain]).chain(stated).flat_map(Expr::parts).any(is_of_kind)
    }

    fn note(&self, uses_native_decide: bool) -> Option<String> {
        let mut sentences = Vec::new();
        if let Some(omission) = &self.said.omission {
            sentences.push(format!("Lean checks the theorem's automaton, but {omission}."));
        }
        if uses_native_decide {
            sentences
                .push("The proof uses `native_decide`, so it trusts Lean's compiler as well as its kernel.".into());
        }
        if sentences.is_empty() { None } else { Some(sentences.join(" ")) }
    }

    fn file(&self, proof: Proof) -> LeanFile {
        let game = &self.game;
        let note = self.note(proof.uses_native_decide);
        let is_stated = !matches!(self.said.source, Source::Unstated);
        let needs_abs = self.uses(|part| matches!(part, Expr::Abs(_)));

        let mut text = format!("-- {}\n", heading(self.theorem.scope()));
        text.extend(note.iter().map(|note| format!("-- {note}\n")));
        text += "set_option linter.unusedVariables false\n";
        if needs_abs {
            text += ABS;
        }
        if self.uses(|part| matches!(part, Expr::NimSum(_))) {
            text += include_str!("text/nim_sum.lean");
        }
        text += &rules::definitions(game);
        text += &definitions::value(game);
        if is_stated {
            text += &proof.formula;
        }
        text += &self.said.text(proof.formula_has_mover, game);

        text += include_str!("text/proof.lean");
        if !needs_abs {
            text += ABS;
        }
        if !is_stated {
            text += &proof.formula;
        }
        text += include_str!("text/induction.lean");
        match game.shape {
            Shape::Standard => text += include_str!("text/standard.lean"),
            Shape::EveryNumber { .. } => text += include_str!("text/every_number.lean"),
            Shape::Uniform | Shape::ByMover | Shape::Leaving => {}
        }
        if self.said.holds_for_more_players {
            text += include_str!("text/more_players.lean");
        }
        text += &proof.auxiliary;
        text += include_str!("text/linear.lean");
        text += "\n/-! ## This theorem -/\n";
        text += &proof.lemmas;
        LeanFile { text, uses_native_decide: proof.uses_native_decide, note }
    }
}

/// The game and its fixed parameters, on one line.
fn heading(scope: &Scope) -> String {
    let game = scope.game();
    let fixed = game.parameters.iter().filter(|(_, values)| !values.is_empty());
    let settings: String = fixed.map(|(name, values)| format!(", {name} = {}", joined(values, ","))).collect();
    let turns = scope.turns();
    let players = if scope.players_slot().is_some() { "every number of".into() } else { turns.players.to_string() };
    printable(&format!(
        "{}{settings}: {players} players, {} ending. Written by Truel. Read as far as `statement`, which the rest proves.",
        game.name, turns.ending
    ))
}
