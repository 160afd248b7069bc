//! Chooses the game's types and the solver, once, and hands generic code a ready session.

use super::load::{Kind, small_heaps};
use super::options::Setup;
use super::{Method, Problem, Start};
use crate::base::budget::Budget;
use crate::base::error::{Result, quoted, refuse, suggestion};
use crate::base::fingerprint::Fingerprint;
use crate::base::limits;
use crate::base::words::joined;
use crate::game::board::{Bits, GraphPlay, Take, Wide};
use crate::game::heaps::{HeapGame, HeapPlay, Heaps, cells_up_to};
use crate::io::inline;
use crate::lang::Rules;
use crate::play::Notation;
use crate::play::{Goal, Question, State, Turn, Turns};
use crate::render::Figure;
use crate::solve::search::{Engine, Memo, graph_search, plain_search};
use crate::solve::table::{TableOracle, Tabulation};
use crate::solve::{Analysis, Check, Exhaustive, Oracle};

/// What a kind of game adds to its ruleset.
pub(crate) trait Backing<R: Notation> {
    /// The fastest solver for positions that follow from `start`.
    fn oracle<'a>(
        &'a self,
        rules: &'a R,
        _start: &R::Position,
        turns: Turns,
        goal: &'a Goal,
        engine: Engine<'a>,
    ) -> Result<Box<dyn Oracle<R::Position> + 'a>> {
        Ok(plain_search(rules, turns, goal.clone(), engine))
    }

    /// The position as a certificate writes it.
    fn numbers(&self, _position: &R::Position) -> Vec<u64> {
        Vec::new()
    }

    /// For a game on a graph, the position laid out.
    fn figure(&self, _position: &R::Position, _history: &[R::Move]) -> Result<Option<Figure>> {
        Ok(None)
    }

    /// Another name that a move is known by.
    fn alias(&self, _choice: &R::Move) -> Option<String> {
        None
    }

    /// For a game on a graph, the vertex that a move takes.
    fn vertex(&self, _choice: &R::Move) -> Option<usize> {
        None
    }
}

pub(crate) struct Session<'a, R: Notation> {
    pub rules: &'a R,
    pub backing: &'a dyn Backing<R>,
    pub setup: &'a Setup,
    pub engine: Engine<'a>,
    /// The state that the question is about, before it is settled, and the moves that led there.
    pub state: State<R::Position>,
    pub history: Vec<R::Move>,
}

/// Work that can be done on any game.
pub(crate) trait Job {
    type Output;
    fn run<R: Notation>(self, session: Session<R>) -> Result<Self::Output>;
}

impl<'a, R: Notation> Session<'a, R> {
    pub fn new(
        rules: &'a R,
        backing: &'a dyn Backing<R>,
        start: R::Position,
        after: &[String],
        setup: &'a Setup,
        engine: Engine<'a>,
    ) -> Result<Self> {
        let (mut state, mut history) = (State::new(start, setup.first), Vec::new());
        for name in after {
            let Turn::Moves(moves) = setup.turns.settle(rules, &mut state)? else {
                refuse!("the game is over before the move {}", quoted(name));
            };
            let names: Vec<String> = moves.iter().map(|choice| rules.move_name(choice)).collect();
            let bare = |name: &str| name.replace([' ', '(', ')'], "");
            let by_alias = || {
                moves.iter().position(|choice| backing.alias(choice).is_some_and(|alias| bare(&alias) == bare(name)))
            };
            let exact = names.iter().position(|known| known == name).or_else(by_alias);
            let Some(index) = exact.or_else(|| names.iter().position(|known| bare(known) == bare(name))) else {
                let (shown, more) = (joined(names.iter().take(12), "; "), if names.len() > 12 { "; ..." } else { "" });
                let hint = suggestion(name, names.iter().map(String::as_str).filter(|known| known.len() > 4));
                refuse!(
                    "{} is not a move of player {}, whose moves are: {shown}{more}{hint}",
                    quoted(name),
                    state.mover
                );
            };
            state = setup.turns.after(rules, &state, &moves[index]);
            history.push(moves[index].clone());
        }
        Ok(Self { rules, backing, setup, engine, state, history })
    }

    /// The solver for a question, within `budget`.
    pub fn analysis<'b>(&'b self, question: &'b Question, budget: &'b Budget) -> Result<Analysis<'b, R>> {
        let (rules, turns) = (self.rules, self.setup.turns);
        let oracle: Box<dyn Oracle<R::Position>> = match (self.setup.method, question.goal()) {
            (Method::Check, Some(goal @ Goal::Coalition(_))) => {
                Box::new(Check::new(rules, turns, goal.clone(), budget))
            }
            (Method::Check, _) => {
                refuse!("--method check decides coalitions; add --coalition, or use `truel classify`")
            }
            (Method::Reference, _) => Box::new(Exhaustive::reference(rules, turns, question.clone(), budget)),
            (Method::Auto, None) => Box::new(Exhaustive::merging(rules, turns, question.clone(), budget)),
            (Method::Auto, Some(goal)) => {
                self.backing.oracle(rules, &self.state.position, turns, goal, Engine { budget, ..self.engine })?
            }
        };
        Ok(Analysis { rules, turns, question, oracle, budget })
    }

    /// The name of the position after further moves.
    pub fn name_after(&self, position: &R::Position, moves: &[R::Move]) -> String {
        self.rules.position_name(position, &[&self.history, moves].concat())
    }
}

impl Problem<'_> {
    pub fn run<J: Job>(&self, job: J, memo: &Memo, budget: &Budget) -> Result<J::Output> {
        let engine = Engine {
            memo,
            game: Fingerprint::of(&(&self.game.name, &self.game.parameters)),
            techniques: self.setup.techniques,
            budget,
        };
        match (&self.game.kind, &self.start) {
            (Kind::Graph(game), Start::Graph(graph)) => {
                let pieces = game.pieces(graph, self.setup.turns.players)?;
                // Two boards, each with a row of bits for every piece.
                budget.afford(
                    (pieces.len() * (pieces.len() + self.setup.turns.players) / 4).saturating_sub(1 << 20),
                    "the board",
                )?;
                let play = GraphPlay::new(*game, graph, &pieces, self.setup.turns.players);
                job.run(Session::new(&play, &play, play.start(), self.after, &self.setup, engine)?)
            }
            (_, Start::Heaps(heaps)) => {
                let (game, rules) = self.game.on_heaps(heaps.len())?;
                let play = if self.setup.by_shape {
                    HeapPlay::by_shape(game, heaps.len(), budget)?
                } else {
                    HeapPlay::new(game, budget)
                };
                let backing =
                    OnHeaps { game, rules: rules.as_deref(), is_native: matches!(self.game.kind, Kind::Heaps(_)) };
                job.run(Session::new(&play, &backing, small_heaps(heaps)?, self.after, &self.setup, engine)?)
            }
            (_, Start::Graph(_)) => unreachable!("a problem's position fits its game"),
        }
    }
}

struct OnHeaps<'a> {
    game: &'a dyn HeapGame,
    rules: Option<&'a Rules>,
    is_native: bool,
}

impl<'p> Backing<HeapPlay<'p>> for OnHeaps<'_> {
    /// A table, unless there are so many heaps that symmetry or unreachable cells favour the search.
    fn oracle<'a>(
        &'a self,
        play: &'a HeapPlay<'p>,
        start: &Heaps,
        turns: Turns,
        goal: &'a Goal,
        engine: Engine<'a>,
    ) -> Result<Box<dyn Oracle<Heaps> + 'a>> {
        let most_cells = match start.len() {
            ..=3 => u64::MAX,
            4 => 1 << 32,
            _ if self.is_native => 0,
            _ => 1 << 28,
        };
        if self.rules.is_none() || cells_up_to(start) > most_cells {
            return Ok(plain_search(play, turns, goal.clone(), engine));
        }
        Ok(Box::new(TableOracle::new(
            Tabulation { game: self.game, rules: self.rules, turns, goal, budget: engine.budget },
            start,
        )?))
    }

    fn numbers(&self, heaps: &Heaps) -> Vec<u64> {
        heaps.to_vec()
    }
}

impl<'p> Backing<GraphPlay<'p>> for GraphPlay<'p> {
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

    fn numbers(&self, alive: &Wide) -> Vec<u64> {
        let halves = alive.words().iter().flat_map(|word| [word & 0xFFFF_FFFF, word >> 32]);
        halves.take(self.board.pieces.len().div_ceil(32)).collect()
    }

    fn figure(&self, alive: &Wide, history: &[Take]) -> Result<Option<Figure>> {
        limits::DRAWN_VERTICES.check(self.graph.len())?;
        let (graph, present) = self.scene(alive, history);
        Ok(Some(Figure::new(graph, present, !self.board.grounded.is_empty())))
    }

    fn alias(&self, take: &Take) -> Option<String> {
        Some(format!("{} {}", self.graph.ids.get(self.vertex_of(take))?, self.game.ways()[take.way]))
    }

    fn vertex(&self, take: &Take) -> Option<usize> {
        Some(self.vertex_of(take))
    }
}

impl Notation for GraphPlay<'_> {
    fn move_name(&self, take: &Take) -> String {
        format!("{} {}", self.graph.names[self.vertex_of(take)], self.game.ways()[take.way]).trim_end().into()
    }

    /// Inline notation if the vertices have no names of their own and form a forest; otherwise a list.
    fn position_name(&self, alive: &Wide, history: &[Take]) -> String {
        let (graph, present) = self.scene(alive, history);
        let is_numbered = graph
            .names
            .iter()
            .zip(1..)
            .all(|(name, number)| name.strip_prefix('v').and_then(|rest| rest.parse().ok()) == Some(number));
        let left = graph.induced(&present);
        is_numbered.then(|| inline::write(&left)).flatten().unwrap_or_else(|| inline::list(&left))
    }
}
