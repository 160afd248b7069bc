//! What a mover makes of an option's value, as claims in linear arithmetic.

use super::conditions::{is_natural, one_of};
use crate::export::recurrence::values_by_preference;
use truel_core::base::players::Player;
use truel_core::lang::{Arith, Expr, Relation};
use truel_core::play::Goal;

/// A value that the mover may get, and the value that an option must have to give it.
#[derive(Clone, Copy)]
pub struct Choice {
    pub own: usize,
    pub of_option: usize,
}

/// The mover's choices from best to worst, where `next` moves after them.
pub fn choices(goal: &Goal, mover: Player, next: Player) -> Vec<Choice> {
    let choice = |own| Choice { own, of_option: goal.game_value(goal.outcome_of_value(own, mover), next) };
    values_by_preference(goal, mover).into_iter().map(choice).collect()
}

pub enum Preference {
    /// The choices from best to worst.
    Listed(Vec<Choice>),
    /// Standard or reversed alliances, where the number of players is an axis.
    BySeats { players_axis: usize, is_reversed: bool },
}

fn is(value: &Expr, relation: Relation, number: usize) -> Expr {
    value.clone().compare(relation, Expr::Number(number as i128))
}

/// What an option gives the mover: its winner sits one seat further from them, round the table.
fn offered(of_option: &Expr, players_axis: usize) -> Expr {
    let further = of_option.clone().arith(Arith::Add, Expr::Number(1));
    let is_mover = further.clone().compare(Relation::Equal, Expr::Slot(players_axis));
    Expr::Cases(vec![(is_mover, Expr::Number(0))], Box::new(further))
}

impl Preference {
    /// That an option with the second value gives the mover nothing better than the first.
    pub fn no_better(&self, own: &Expr, of_option: &Expr) -> Expr {
        match *self {
            // Going from best to worst, `own` must be met no later than the choice that the option offers.
            // An `own` that is none of the choices fails.
            Self::Listed(ref choices) => choices.iter().rfold(Expr::FALSE, |later, choice| {
                let is_not_offered = is(of_option, Relation::Unequal, choice.of_option);
                Expr::Any(vec![is(own, Relation::Equal, choice.own), Expr::All(vec![is_not_offered, later])])
            }),
            Self::BySeats { players_axis, is_reversed } => {
                let offered = offered(of_option, players_axis);
                let is_as_good = if is_reversed {
                    let is_no_win = is(&offered, Relation::Unequal, 0);
                    let is_no_later = offered.compare(Relation::AtMost, own.clone());
                    Expr::Any(vec![is(own, Relation::Equal, 0), Expr::All(vec![is_no_win, is_no_later])])
                } else {
                    own.clone().compare(Relation::AtMost, offered)
                };
                let is_seat = of_option.clone().compare(Relation::Less, Expr::Slot(players_axis));
                Expr::All(vec![is_natural(of_option.clone()), is_seat, is_as_good])
            }
        }
    }

    /// That an option with the second value gives the mover the first.
    pub fn gives(&self, own: &Expr, of_option: &Expr) -> Expr {
        let fits = |choice: &Choice| {
            Expr::All(vec![is(own, Relation::Equal, choice.own), is(of_option, Relation::Equal, choice.of_option)])
        };
        match self {
            Self::Listed(choices) => one_of(choices.iter().map(fits)),
            Self::BySeats { players_axis, .. } => {
                own.clone().compare(Relation::Equal, offered(of_option, *players_axis))
            }
        }
    }

    /// The value that an option of a position must have to give the mover this one.
    pub fn needed_for(&self, own: i128, position: &[i128]) -> Option<i128> {
        match self {
            Self::Listed(choices) => {
                choices.iter().find(|choice| choice.own as i128 == own).map(|choice| choice.of_option as i128)
            }
            Self::BySeats { players_axis, .. } => (own - 1).checked_rem_euclid(position[*players_axis]),
        }
    }
}
