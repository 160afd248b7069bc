//! Settles a scope with random players: finds its theorem, or decides a claim about it.

use super::learner::{Purpose, learn};
use super::search::{Progress, Search};
use super::table::{Table, holds};
use crate::discover::extras::if_reached;
use crate::discover::faults::fault_at;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use truel_check::automata::{Logic, Numeration};
use truel_check::theorem::chances::{
    ChanceCases, ChanceLine, ChanceScope, ChanceStatement, ChanceTheorem, Mismatch, ProvedChances,
};
use truel_core::base::budget::Budget;
use truel_core::base::error::{Error, ErrorKind, Result, refuse};
use truel_core::base::players::Player;
use truel_core::base::setting::Setting;
use truel_core::lang::Expr;

/// How far a scope with random players was settled.
pub enum ChanceOutcome {
    Proved(Box<ChanceTheorem>),
    Refuted(Refutation),
    /// The statement holds for all heaps up to `most`. `reason` says why no more is known.
    Observed {
        statement: ChanceStatement,
        most: u64,
        reason: String,
    },
    Unknown {
        reason: Error,
    },
}

/// A position at which a claim gives the wrong chance.
pub struct Refutation {
    pub position: Vec<UBig>,
    pub mover: Player,
    pub claimed: RBig,
    pub actual: RBig,
    /// Whether no other has a smaller sum of heaps, or the same sum and comes first.
    pub is_least: bool,
}

/// Finds the scope's theorem, or decides `claim`. A budget that runs out is an outcome, and no error.
pub fn settle_chances(scope: &ChanceScope, claim: Option<&Expr>, budget: &Budget) -> Result<ChanceOutcome> {
    let mut observed_to = None;
    let settled = match (claim, scope.player()) {
        (None, _) => found(scope, budget),
        (Some(formula), Some(player)) => Claim { scope, formula, player }.decide(&mut observed_to, budget),
        (Some(_), None) => refuse!([Setting::Claim, " gives one player's chance; say whose with ", Setting::Chance]),
    };
    let reason = match settled {
        Err(error) if error.is_unknown() => error,
        other => return other,
    };
    Ok(match claim.zip(observed_to) {
        Some((claim, most)) => {
            let statement = ChanceStatement::Claim(claim.clone());
            ChanceOutcome::Observed { statement, most, reason: reason.to_string() }
        }
        None => ChanceOutcome::Unknown { reason },
    })
}

fn found(scope: &ChanceScope, budget: &Budget) -> Result<ChanceOutcome> {
    let mut search = Search::new(scope, budget)?;
    while let Some(table) = search.next_table()? {
        match search.attempt(&table)? {
            Progress::Proved(proved) => return Ok(ChanceOutcome::Proved(Box::new(theorem(*proved, &table, budget)?))),
            Progress::Stable(reason) => {
                let cases = learn(scope, &table, Purpose::Statement, budget)?;
                let Some(cases) = cases.filter(|cases| !cases.lines.is_empty()) else { return Err(reason) };
                let statement = ChanceStatement::Cases(cases);
                return Ok(ChanceOutcome::Observed { statement, most: table.side, reason: reason.to_string() });
            }
            Progress::Open => {}
        }
    }
    Err(search.reason())
}

/// The theorem with the shortest statement that is found.
fn theorem(proved: ProvedChances, table: &Table, budget: &Budget) -> Result<ChanceTheorem> {
    let scope = proved.scope();
    let is_narrowed = scope.player().is_some() || *scope.base().condition() != Expr::TRUE;
    let shorter = if is_narrowed { if_reached(learn(scope, table, Purpose::Statement, budget))? } else { None };
    // What was proved in time is checked even if the time is now up.
    let budget = &budget.without_time_limit();
    if let Some(cases) = shorter {
        match ChanceTheorem::check(ChanceStatement::Cases(cases), proved.clone(), budget) {
            // The condition can reach beyond the table, where the lines of the induction still serve.
            Err(flaw) if matches!(flaw.kind(), ErrorKind::Input | ErrorKind::Undecided) => {}
            checked => return checked,
        }
    }
    let listed = scope.listed_players();
    let of_listed = |line: &ChanceLine| ChanceLine {
        when: line.when.clone(),
        chances: listed.iter().map(|player| line.chances[player.index()].clone()).collect(),
    };
    let cases =
        ChanceCases { sorted: proved.cases().sorted, lines: proved.cases().lines.iter().map(of_listed).collect() };
    ChanceTheorem::check(ChanceStatement::Cases(cases), proved, budget)
}

/// That a formula is one player's chance, on a whole scope.
struct Claim<'a> {
    scope: &'a ChanceScope,
    formula: &'a Expr,
    player: Player,
}

impl Claim<'_> {
    /// Decides the claim. `observed_to` is kept at the side of the last table that bore it out, in case that fails.
    fn decide(&self, observed_to: &mut Option<u64>, budget: &Budget) -> Result<ChanceOutcome> {
        if self.formula.radicands().next().is_some() {
            refuse!([Setting::Claim, ": a chance is a fraction, so a claim about one takes no square root and no phi"]);
        }
        let mut search = Search::new(self.scope, budget)?;
        while let Some(table) = search.next_table()? {
            let states = self.states_in_scope(&table)?;
            if let Some(refutation) = self.first_refutation(&table, &states, budget)? {
                return Ok(ChanceOutcome::Refuted(refutation));
            }
            if !states.is_empty() {
                *observed_to = Some(table.side);
            }
            match search.attempt(&table)? {
                Progress::Proved(proved) => return self.held_to(*proved, budget),
                Progress::Stable(reason) => return Err(reason),
                Progress::Open => {}
            }
        }
        Err(search.reason())
    }

    /// The places in a table and the movers that the scope is about, by ascending sum of heaps.
    fn states_in_scope(&self, table: &Table) -> Result<Vec<(usize, Player)>> {
        let base = self.scope.base();
        let mut states = Vec::new();
        for mover in Player::all(self.scope.players()) {
            let condition = base.resolved(base.condition(), mover);
            for (place, position) in table.positions.iter().enumerate() {
                if holds(&condition, position).map_err(|error| error.within(Setting::Where))? {
                    states.push((place, mover));
                }
            }
        }
        states
            .sort_by_key(|&(place, mover)| (table.positions[place][..base.heaps()].iter().sum::<u64>(), place, mover));
        Ok(states)
    }

    fn first_refutation(
        &self,
        table: &Table,
        states: &[(usize, Player)],
        budget: &Budget,
    ) -> Result<Option<Refutation>> {
        let base = self.scope.base();
        let of_movers: Vec<Expr> =
            Player::all(self.scope.players()).map(|own| base.resolved(self.formula, own)).collect();
        for &(place, mover) in states {
            budget.check()?;
            let heaps = &table.positions[place];
            let position: Vec<UBig> = heaps.iter().map(|&number| number.into()).collect();
            let claimed = claimed_at(&of_movers[mover.index()], &position)?;
            let actual = &table.chances(place, mover)[self.player.index()];
            if claimed != *actual {
                // The table has all positions with a sum of at most its side, but not all values of a parameter.
                let is_least = heaps.len() == base.heaps() && heaps.iter().sum::<u64>() <= table.side;
                return Ok(Some(Refutation { position, mover, claimed, actual: actual.clone(), is_least }));
            }
        }
        Ok(None)
    }

    fn held_to(&self, proved: ProvedChances, budget: &Budget) -> Result<ChanceOutcome> {
        let Mismatch { position, mover } =
            match ChanceTheorem::attempt(ChanceStatement::Claim(self.formula.clone()), proved.clone(), budget)? {
                Ok(theorem) => return Ok(ChanceOutcome::Proved(Box::new(theorem))),
                Err(mismatch) => mismatch,
            };
        let chances = proved.at(&position, mover, &Logic::new(Numeration::BINARY, budget))?;
        let actual = chances.expect("the evidence covers the scope").swap_remove(self.player.index());
        let claimed = claimed_at(&self.scope.base().resolved(self.formula, mover), &position)?;
        Ok(ChanceOutcome::Refuted(Refutation { position, mover, claimed, actual, is_least: false }))
    }
}

/// The value of a claim that has no symbol and no root.
fn claimed_at(formula: &Expr, position: &[UBig]) -> Result<RBig> {
    let value = formula.exactly_at(&|slot| IBig::from(position[slot].clone()));
    Ok(value.map_err(|fault| fault_at(position, fault, Setting::Claim))?.rational)
}
