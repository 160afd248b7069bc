//! Runs a job on a game on a graph.

use super::instance::{Instance, Job};
use super::move_names::read_alike;
use super::planner;
use super::problem::Problem;
use super::support::{GameSupport, GraphPosition, MoveLocation};
use std::any::Any;
use truel_check::certificate::{Numbering, afford_board};
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::game::board::{Bits, GraphGame, GraphPlay, Take, Wide};
use truel_core::game::catalogue::Cutthroat;
use truel_core::game::graph::Graph;
use truel_core::play::{Goal, Turns};
use truel_solve::Oracle;
use truel_solve::search::{Engine, graph_search};

pub(super) fn run<J: Job>(
    game: &'static dyn GraphGame,
    graph: &Graph,
    problem: &Problem,
    job: &mut J,
    engine: Engine,
) -> Result<J::Output> {
    let players = problem.setup.turns.players;
    let pieces = game.pieces(graph, players)?;
    afford_board(&pieces, players, engine.budget)?;
    let play = GraphPlay::new(game, graph, &pieces, players);
    job.run(&Instance::new(&play, &play, play.start(), problem.after, &problem.setup, engine)?)
}

impl<'p> GameSupport<GraphPlay<'p>> for GraphPlay<'p> {
    fn oracle<'a>(
        &'a self,
        _: &'a Self,
        _: &Wide,
        turns: Turns,
        goal: &'a Goal,
        engine: Engine<'a>,
    ) -> Result<Box<dyn Oracle<Wide> + 'a>> {
        Ok(graph_search(self.game, self.board.pieces, turns, goal.clone(), engine))
    }

    fn prefers_values(&self, alive: &Wide) -> bool {
        // Cutthroat's search knows enough to be the quicker.
        if (self.game as &dyn Any).is::<Cutthroat>() {
            return false;
        }
        let sizes: Vec<usize> = self.board.components(alive, alive).map(|part| part.count()).collect();
        planner::is_sum_of_small_parts(&sizes)
    }

    /// A vertex can be named by its id in the file that it came from.
    fn other_move(&self, _: &Wide, _: Player, moves: &[Take], name: &str) -> Result<Option<Take>> {
        let is_named = |take: &Take| {
            let Some(id) = self.graph.ids.get(self.vertex_of(take)) else { return false };
            read_alike(&self.game.ways()[take.way].move_name(id), name)
        };
        Ok(moves.iter().copied().find(is_named))
    }

    fn numbering<'a>(&self, play: &'a Self) -> Option<&'a dyn Numbering<Wide>> {
        Some(play)
    }

    fn graph_position(&self, alive: &Wide, history: &[Take]) -> Option<GraphPosition> {
        let (graph, present) = self.scene(alive, history);
        Some(GraphPosition { graph, present, look: self.game.look() })
    }

    fn location(&self, take: &Take) -> Option<MoveLocation> {
        Some(MoveLocation { vertex: self.vertex_of(take), way: self.game.ways()[take.way], target: None })
    }

    fn graph(&self) -> Option<&Graph> {
        Some(self.graph)
    }
}
