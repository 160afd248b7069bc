//! The graph that a game is played on, as automata: its positions and each player's moves.

use super::moves::Moves;
use super::periods;
use super::subject::Subject;
use crate::automata::{Automaton, Compiler, Logic, Numeration};
use std::sync::Arc;
use truel_core::base::budget::Budget;
use truel_core::base::error::{Result, refuse};
use truel_core::base::players::Player;
use truel_core::lang::Expr;

/// The positions of a game whose values are to be proved.
#[derive(Clone, Debug, PartialEq)]
pub struct Extent {
    /// A condition on the positions. No move may lead out of those that meet it.
    pub covered: Expr,
    /// A period in the heap that depends on the parameters. Automata then give the values in the first few periods.
    pub period: Option<Expr>,
}

impl Extent {
    pub const ALL: Self = Self { covered: Expr::TRUE, period: None };
}

/// A set of positions that play never leaves, on which no rule faults and every play ends.
#[derive(Clone)]
pub struct Arena<'a> {
    subject: Arc<Subject>,
    logic: Logic<'a>,
    extent: Extent,
    all_positions: Automaton,
    positions: Automaton,
    /// For each player, or once for all.
    moves: Vec<Moves>,
}

impl<'a> Arena<'a> {
    /// The arena of all the subject's positions.
    pub fn new(subject: &Arc<Subject>, numeration: Numeration, budget: &'a Budget) -> Result<Self> {
        let logic = Logic::new(numeration, budget);
        let everything = logic.everything(logic.tracks(0..subject.axes()))?;
        let positions = meeting(&everything, &subject.domain, subject.axes(), &logic)?;
        let mut moves = Vec::new();
        for mover in Player::representatives(subject.turns.players, subject.rules.is_partizan()) {
            let own = Moves::new(subject.rules.moves_of(mover), &positions, &logic)?;
            own.check_closed(&positions, &logic)?;
            moves.push(own);
        }
        let all_positions = positions.clone();
        Ok(Self { subject: subject.clone(), logic, extent: Extent::ALL, all_positions, positions, moves })
    }

    /// The arena of the subject's positions in an extent, in place of this one's.
    pub fn within(&self, extent: &Extent) -> Result<Self> {
        let axes = self.subject.axes();
        // The induction on a graph compares a position's value with every other number, so none may be left out.
        let names_value = |expr: &Expr| self.subject.unbounded.is_some() && expr.uses(&|slot| slot == axes - 1);
        if names_value(&extent.covered) || extent.period.as_ref().is_some_and(names_value) {
            refuse!("which positions are covered, and the period, cannot depend on the value");
        }
        let mut positions = meeting(&self.all_positions, &extent.covered, axes, &self.logic)?;
        if let Some(period) = &extent.period {
            periods::check_form(&self.subject, &extent.covered, period)?;
            periods::check_moves(&self.moves, &positions, period, axes, &self.logic)?;
            positions = meeting(&positions, &periods::window(period), axes, &self.logic)?;
        }
        if positions != self.all_positions {
            self.moves.iter().try_for_each(|moves| moves.check_closed(&positions, &self.logic))?;
        }
        Ok(Self { extent: extent.clone(), positions, ..self.clone() })
    }

    /// The same arena, in which a construction gives up past this many edges.
    pub fn with_edge_limit(&self, edges: usize) -> Self {
        let mut limited = self.clone();
        limited.logic.most_edges = edges;
        limited
    }

    pub fn subject(&self) -> &Arc<Subject> {
        &self.subject
    }

    pub fn logic(&self) -> &Logic<'a> {
        &self.logic
    }

    pub fn extent(&self) -> &Extent {
        &self.extent
    }

    pub fn positions(&self) -> &Automaton {
        &self.positions
    }

    /// A compiler of conditions with this many variables. With a period, it reads them within the arena's window.
    pub fn compiler<'l>(&self, logic: &'l Logic<'l>, variables: usize) -> Compiler<'l> {
        let mut compiler = Compiler::new(logic, variables);
        compiler.window = self.extent.period.is_some().then(|| self.positions.clone());
        compiler
    }

    pub fn moves(&self, mover: Player) -> &Moves {
        &self.moves[mover.index() % self.moves.len()]
    }
}

/// The members of a set that meet a condition. A member at which it faults would be neither in nor out, and is refused.
fn meeting(set: &Automaton, condition: &Expr, axes: usize, logic: &Logic) -> Result<Automaton> {
    if condition.parts().any(|part| matches!(part, Expr::Symbol(_))) {
        refuse!("which positions are covered can depend on the heaps and the parameters alone");
    }
    let compiler = Compiler::new(logic, axes);
    if !logic.within(&compiler.faults(condition)?, set)?.is_empty() {
        refuse!("the condition on the covered positions has no value at some of them");
    }
    logic.within(set, &compiler.set(condition, true)?)
}
