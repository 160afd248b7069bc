//! The search on any [`Ruleset`], through its own moves and hooks.

use super::{Arena, Child, Engine, Search, Seats, Task, Technique};
use crate::base::error::Result;
use crate::base::fingerprint::Fingerprint;
use crate::base::players::Player;
use crate::play::Ruleset;
use crate::play::{Goal, Turns};
use crate::solve::Oracle;

pub(crate) fn plain_search<'a, R: Ruleset>(
    rules: &'a R,
    turns: Turns,
    goal: Goal,
    engine: Engine<'a>,
) -> Box<dyn Oracle<R::Position> + 'a> {
    let arena = Plain { rules, players: turns.players, symmetry: engine.techniques.uses(Technique::Symmetry) };
    Box::new(Search::new(arena, Task::new(engine, turns, goal, rules.stuck_stays_stuck(), rules.is_impartial())))
}

struct Plain<'a, R> {
    rules: &'a R,
    players: usize,
    symmetry: bool,
}

impl<R: Ruleset> Plain<'_, R> {
    fn key_at(&self, position: &R::Position, seat: Player) -> Fingerprint {
        if self.symmetry { self.rules.key(position, seat, self.players) } else { Fingerprint::of(position) }
    }
}

impl<R: Ruleset> Arena for Plain<'_, R> {
    type Position = R::Position;
    type Node = R::Position;

    fn fork(&self) -> Self {
        Self { ..*self }
    }

    fn node(&self, position: &R::Position) -> R::Position {
        position.clone()
    }

    fn key(&mut self, node: &R::Position, mover: Player) -> Fingerprint {
        self.key_at(node, mover)
    }

    fn expand(
        &mut self,
        parent: &Child<R::Position>,
        Seats { mover, next, .. }: Seats,
        out: &mut Vec<Child<R::Position>>,
    ) -> Result<()> {
        for choice in self.rules.moves(&parent.node, mover)? {
            let node = self.rules.play(&parent.node, mover, &choice);
            out.push(Child {
                key: self.key_at(&node, next),
                promise: self.rules.promise(&node, mover),
                piece: 0,
                possible: 0,
                seat: mover,
                node,
            });
        }
        Ok(())
    }
}
