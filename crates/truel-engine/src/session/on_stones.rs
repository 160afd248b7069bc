//! Runs a job on a game of moving stones.

use super::instance::{Instance, Job};
use super::move_names::read_alike;
use super::planner;
use super::problem::Problem;
use super::support::{GameSupport, GraphPosition, MoveLocation};
use truel_check::certificate::Numbering;
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::game::board::Way;
use truel_core::game::graph::{Graph, Look};
use truel_core::game::stones::{StonePlay, Stones};
use truel_core::play::{Goal, Ruleset, Turns};
use truel_solve::Oracle;
use truel_solve::search::{Engine, stone_search};

pub(super) fn run<J: Job>(play: StonePlay, problem: &Problem, job: &mut J, engine: Engine) -> Result<J::Output> {
    job.run(&Instance::new(&play, &play, play.start()?, problem.after, &problem.setup, engine)?)
}

impl<'p> GameSupport<StonePlay<'p>> for StonePlay<'p> {
    fn oracle<'a>(
        &'a self,
        _: &'a Self,
        _: &Stones,
        turns: Turns,
        goal: &'a Goal,
        engine: Engine<'a>,
    ) -> Result<Box<dyn Oracle<Stones> + 'a>> {
        Ok(stone_search(self, turns, goal.clone(), engine))
    }

    /// A vertex can be named by its id in the file that it came from.
    fn other_move(&self, _: &Stones, _: Player, moves: &[(u32, u32)], name: &str) -> Result<Option<(u32, u32)>> {
        let ids = &self.graph.ids;
        let is_named = |&(from, to): &(u32, u32)| match (ids.get(from as usize), ids.get(to as usize)) {
            (Some(from), Some(to)) => read_alike(&format!("{from} onto {to}"), name),
            _ => false,
        };
        Ok(moves.iter().copied().find(is_named))
    }

    fn prefers_values(&self, stones: &Stones) -> bool {
        let sizes: Vec<usize> = self.split(stones).unwrap_or_default().iter().map(Vec::len).collect();
        planner::is_sum_of_small_parts(&sizes)
    }

    fn numbering<'a>(&self, play: &'a Self) -> Option<&'a dyn Numbering<Stones>> {
        Some(play)
    }

    fn graph_position(&self, stones: &Stones, _: &[(u32, u32)]) -> Option<GraphPosition> {
        Some(GraphPosition { graph: self.scene(stones), present: vec![true; self.graph.len()], look: Look::Stones })
    }

    fn location(&self, &(from, to): &(u32, u32)) -> Option<MoveLocation> {
        Some(MoveLocation { vertex: from as usize, way: Way::Only, target: Some(to as usize) })
    }

    fn graph(&self) -> Option<&Graph> {
        Some(self.graph)
    }
}
