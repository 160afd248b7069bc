//! Proof terms that go through the list `moves`, line by line.

use super::game::Game;
use super::lemmas::Lemmas;
use super::names::conjunct;
use crate::export::arithmetic::{Rule, is_natural};
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::lang::{Expr, Relation};

/// The names that [`for_every_move`] gives to the proofs of a rule's [bounds](Rule::bounds).
pub(super) fn bound_proofs(rule: &Rule) -> Vec<String> {
    (1..=rule.variables).flat_map(|number| [format!("low{number}"), format!("high{number}")]).collect()
}

/// Those for all of its [conditions](Rule::conditions).
pub(super) fn condition_proofs(rule: &Rule) -> Vec<String> {
    [bound_proofs(rule), vec!["legal".into(), "allowed".into()]].concat()
}

/// A lemma about a move of a rule, applied to the position, the amounts, the proof `hp` about the position, and those.
pub(super) fn applied_to_move(lemma: &str, rule: &Rule, game: &Game) -> String {
    format!("{lemma} {} hp {}", game.variables_with(rule.variables).join(" "), condition_proofs(rule).join(" "))
}

/// The proof that every option has a property, from the proof for a move of each rule.
pub(super) fn for_every_move(rules: &[Rule], proof: impl FnMut(usize, &Rule) -> Result<String>) -> Result<String> {
    for_every_line(rules, "", proof)
}

/// The same where each line of the rules has something before its amounts, which `opening` goes through.
pub(super) fn for_every_line(
    rules: &[Rule],
    opening: &str,
    mut proof: impl FnMut(usize, &Rule) -> Result<String>,
) -> Result<String> {
    let mut text = String::new();
    for (index, rule) in rules.iter().enumerate() {
        let amounts: String = (1..=rule.variables)
            .map(|number| format!("every_each fun a{number} low{number} high{number} => "))
            .collect();
        text +=
            &format!("\n    every_line ({opening}{amounts}every_move fun legal allowed => {}) <|", proof(index, rule)?);
    }
    Ok(text + " every_end")
}

/// One move, with the proofs that it is one and has a property.
pub(super) struct Example<'a> {
    pub rule: usize,
    /// A Lean term for each variable.
    pub amounts: &'a [String],
    /// A proof `h` of this many conjuncts, of which the first are the rule's conditions.
    pub conjuncts: usize,
    /// That the move's result is some position.
    pub same: &'a str,
    /// That this position has the property.
    pub property: &'a str,
}

impl Example<'_> {
    /// The proof that some option has the property.
    pub fn proof(&self) -> String {
        let mut conditions = (0..).map(|index| conjunct("h", index, self.conjuncts));
        let mut next = || conditions.next().expect("an endless list");
        let mut text = "some_later <| ".repeat(self.rule) + "some_here <| ";
        for amount in self.amounts {
            text += &format!("some_each {amount} {} {} <| ", next(), next());
        }
        text + &format!("some_move {} {} {} {}", next(), next(), self.same, self.property)
    }
}

/// A proof from the disjunction `h`, given a proof from each of its parts, which is then called `h`.
pub(super) fn by_alternatives(proofs: &[String]) -> String {
    let Some((last, earlier)) = proofs.split_last() else { return "False.elim h".into() };
    earlier.iter().map(|proof| format!("Or.elim h (fun h => {proof}) fun h =>\n    ")).collect::<String>() + last
}

/// The proof of a disjunction from that of its part with this index, which is not the last.
pub(super) fn as_alternative(index: usize, proof: &str) -> String {
    format!("({}Or.inl {proof})", "Or.inr <| ".repeat(index))
}

/// That a number after a move is less than before and not negative, and that a condition holds after it.
pub(super) fn falls_and_stays(size_before: Expr, size_after: Expr, region_after: Expr) -> Expr {
    let falls = size_after.clone().compare(Relation::Less, size_before);
    let stays_natural = is_natural(size_after);
    Expr::All(vec![Expr::All(vec![falls, stays_natural]), region_after])
}

/// The proof, from `hp`, that a player's moves lower `size` and stay in a region.
pub(super) fn ends(mover: Player, region: &Expr, game: &Game, lemmas: &mut Lemmas) -> Result<String> {
    for_every_move(&game.rules_of(mover), |_, rule| {
        let conclusion = falls_and_stays(game.play.size.clone(), rule.after(&game.play.size), rule.after(region));
        let hypotheses = [vec![region.clone()], rule.conditions()].concat();
        let lemma = lemmas.prove(&game.variables_with(rule.variables), hypotheses, conclusion)?;
        Ok(format!("And.imp_left size_lt ({})", applied_to_move(&lemma, rule, game)))
    })
}
