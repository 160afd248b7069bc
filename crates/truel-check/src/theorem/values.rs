//! A game's values, once the induction has proved them.

use super::arena::{Arena, Extent};
use super::induction::Induction;
use super::periods;
use super::subject::{Position, Subject};
use super::unbounded::GraphInduction;
use crate::automata::{Automaton, Logic, MEMBER, Numeration, undecided};
use std::sync::Arc;
use truel_core::base::budget::Budget;
use truel_core::base::error::{Result, refuse};
use truel_core::base::players::Player;
use truel_core::base::words::joined;
use truel_core::play::Reading;

/// The game values for one goal of a subject's reading. Only the induction makes one.
#[derive(Clone)]
pub struct ProvedGoal {
    subject: Arc<Subject>,
    numeration: Numeration,
    extent: Extent,
    /// The goal's place in the reading.
    goal: usize,
    layers: Vec<Automaton>,
}

/// What the induction says of a guess.
pub enum Attempt {
    Proved(ProvedGoal),
    /// The guess breaks the recurrence at this position.
    Broken(Position),
}

impl ProvedGoal {
    /// Decides whether the layers are the game values in the arena, for the reading's goal with this index.
    pub fn attempt(arena: &Arena, goal: usize, layers: &[Automaton]) -> Result<Attempt> {
        let subject = arena.subject();
        let first_break = match (subject.unbounded, layers) {
            (None, _) => Induction::new(arena, &subject.reading.goals()[goal], layers)?.first_break()?,
            (Some(_), [graph]) if graph.values().iter().all(|&output| output == MEMBER) => {
                let breaks = GraphInduction::new(arena, graph)?.breaks()?;
                arena.logic().least(&breaks, 0..subject.axes(), subject.axes())?
            }
            (Some(_), _) => refuse!("values without a bound are given by one set, their graph"),
        };
        if let Some(position) = first_break {
            return Ok(Attempt::Broken(position));
        }
        if let Some(period) = &arena.extent().period {
            for layer in layers {
                if !periods::repeats(layer, period, subject.axes(), arena.logic())? {
                    return Err(undecided("the values do not repeat with the period"));
                }
            }
        }
        Ok(Attempt::Proved(Self {
            subject: subject.clone(),
            numeration: arena.logic().numeration.clone(),
            extent: arena.extent().clone(),
            goal,
            layers: layers.to_vec(),
        }))
    }
}

/// The values for every goal that a subject's reading needs, in one extent.
#[derive(Clone)]
pub struct ProvedValues {
    goals: Vec<ProvedGoal>,
}

impl ProvedValues {
    /// Takes one proof for each goal, in order, all about the same positions.
    pub fn new(goals: Vec<ProvedGoal>) -> Result<Self> {
        let Some(first) = goals.first() else { refuse!("there is no automaton") };
        let fits = |(index, own): (usize, &ProvedGoal)| {
            let is_alike = own.numeration == first.numeration && own.extent == first.extent;
            own.goal == index && Arc::ptr_eq(&own.subject, &first.subject) && is_alike
        };
        if goals.len() != first.subject.reading.goals().len() || !goals.iter().enumerate().all(fits) {
            refuse!("there is not one list of automata for each coalition that the question needs");
        }
        Ok(Self { goals })
    }

    /// Accepts layers for each goal only if they are the game's values.
    pub fn check(arena: &Arena, layers: &[Vec<Automaton>]) -> Result<Self> {
        if layers.len() != arena.subject().reading.goals().len() {
            refuse!("there is not one list of automata for each coalition that the question needs");
        }
        let prove = |(goal, own): (usize, &Vec<Automaton>)| match ProvedGoal::attempt(arena, goal, own)? {
            Attempt::Proved(proved) => Ok(proved),
            Attempt::Broken(at) => refuse!("the automaton breaks the game's recurrence at {}", joined(at, ",")),
        };
        Self::new(layers.iter().enumerate().map(prove).collect::<Result<_>>()?)
    }

    pub fn subject(&self) -> &Arc<Subject> {
        &self.goals[0].subject
    }

    pub fn numeration(&self) -> &Numeration {
        &self.goals[0].numeration
    }

    pub fn extent(&self) -> &Extent {
        &self.goals[0].extent
    }

    pub fn logic<'a>(&self, budget: &'a Budget) -> Logic<'a> {
        Logic::new(self.numeration().clone(), budget)
    }

    /// For a goal of the reading, the game values in each of its seatings.
    pub fn layers(&self, goal: usize) -> &[Automaton] {
        &self.goals[goal].layers
    }

    /// The arena that the values were proved in.
    pub fn arena<'a>(&self, budget: &'a Budget) -> Result<Arena<'a>> {
        Arena::new(self.subject(), self.numeration().clone(), budget)?.within(self.extent())
    }

    /// The subject's reading for each mover, or once if it is the same for all.
    pub fn readings(&self, logic: &Logic) -> Result<Vec<Automaton>> {
        let subject = self.subject();
        // An impartial game is classified from one player's goal, by turning the table.
        let is_turned = matches!(&subject.reading, Reading::Forced { alone, .. } if alone.len() == 1);
        let seats_differ = !is_turned && self.layers(0).len() != 1;
        Player::representatives(subject.turns.players, seats_differ).map(|mover| self.reading(mover, logic)).collect()
    }

    fn reading(&self, mover: Player, logic: &Logic) -> Result<Automaton> {
        let reading = &self.subject().reading;
        let layer = |(goal, mover): (usize, Player)| &self.layers(goal)[mover.index() % self.layers(goal).len()];
        let sources = reading.sources(mover);
        let &Reading::Forced { players, .. } = reading else { return Ok(layer(sources[0]).clone()) };
        // A position is queer unless the player at some distance from the mover wins alone.
        let mut classes = logic.map(layer(sources[0]), |_| players as u32)?;
        for (source, distance) in sources.into_iter().zip(0..) {
            classes = logic.meet(&classes, layer(source), |known, wins| if wins == 1 { distance } else { known })?;
        }
        Ok(classes)
    }
}
