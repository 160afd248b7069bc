//! `draw`: a position, or the solved game graph.

use super::classify::verdict;
use super::formulas::reduce;
use super::game_graph::game_graph;
use super::solution::Solve;
use crate::api::arguments::Arguments;
use crate::api::load::load;
use crate::api::options::Options;
use crate::api::picture::{Content, Picture};
use crate::api::position::{GAME_AND_POSITION, POSITION_OPTIONS, with_problem};
use crate::api::reply::{Document, Reply};
use crate::api::report::Assumed;
use crate::api::setup::{CHANCE, SEATING, SOLVER, SURE_QUESTION};
use crate::api::verb::{Caller, CustomVerb, Verb};
use crate::io::{Format, Input};
use crate::render::{Arrangement, Figure, GameGraph, Scene};
use serde_json::json;
use std::time::Duration;
use truel_core::base::budget::Budget;
use truel_core::base::error::{ErrorKind, Result, refuse};
use truel_core::base::limits;
use truel_core::base::setting::Setting;
use truel_core::game::Kind;
use truel_core::play::{Notation, Turn};
use truel_engine::session::coalitions::Coalitions;
use truel_engine::session::{GraphPosition, Instance, Job, Needs, Session};

/// The time for solving a position that is only to be drawn, if the budget sets none.
const SECONDS_TO_SOLVE: f64 = 5.0;
/// The time that is left for drawing a position, even if solving it has taken all there was.
const TIME_TO_DRAW: Duration = Duration::from_secs(1);

pub(in crate::api) const VERB: Verb = Verb {
    name: "draw",
    about: Some("A picture of a position or of its solved game graph: SVG, PNG, PDF, TikZ (.tex) or DOT"),
    examples: &[
        "truel draw cutthroat \"1(2,{2,3}) + 3-1\" -o stars.svg",
        "truel draw cutthroat 1-2-3-1 --depth 2 -o game.png",
        "truel draw clobber grid:BW./WBW --plain -o board.pdf",
    ],
    operands: GAME_AND_POSITION,
    options: &[
        SEATING,
        SURE_QUESTION,
        CHANCE,
        POSITION_OPTIONS,
        SOLVER,
        &[Setting::Classify, Setting::Depth, Setting::Plain, Setting::Layout, Setting::Caption, Setting::Marks],
    ],
    for_programs: &[Setting::Formula, Setting::AsPublished, Setting::Format],
    makes_file: |_| true,
    run,
    custom: Some(CustomVerb::Draw),
    ..Verb::USUAL
};

fn run(arguments: &Arguments, caller: &mut Caller) -> Result<Reply> {
    let format = arguments.format()?.unwrap_or(Format::Svg);
    let options = &arguments.options;
    let picture = match &arguments.formula {
        Some(formula) => reduce(formula, arguments.as_published)?.picture_for(format, options, caller.budget)?,
        None => draw(arguments.game()?, arguments.position()?, arguments.depth, options, caller.budget)?,
    };
    reply(&picture, arguments)
}

/// Saves the picture in the output file, or else puts it into the reply.
pub(in crate::api) fn reply(picture: &Picture, arguments: &Arguments) -> Result<Reply> {
    if let Some(path) = &arguments.output {
        picture.save(path)?;
        let file = path.display().to_string();
        return Ok(Reply::plain(json!({"file": file, "warnings": picture.warnings}), format!("Wrote {file}")));
    }
    let format = arguments.format()?.unwrap_or(Format::Svg);
    let bytes = picture.render(format)?;
    let svg = if format == Format::Svg { Some(String::from_utf8_lossy(&bytes)) } else { None };
    let reply = Reply::plain(json!({"svg": svg, "warnings": picture.warnings}), String::new());
    Ok(Reply { document: Some(Document::new(format, bytes)), ..reply })
}

/// Draws a position with its best moves marked, or with a `depth` its solved game graph that many moves deep.
///
/// With no time limit in the budget, a position that takes over five seconds to solve is drawn unmarked.
///
/// ```
/// let picture = truel::draw(&"cutthroat".into(), &"1-2".into(), None, &Default::default(), &Default::default())?;
/// assert!(picture.render(truel::Format::Svg)?.starts_with(b"<svg"));
/// # Ok::<(), truel::Error>(())
/// ```
pub fn draw(
    game: &Input,
    position: &Input,
    depth: Option<usize>,
    options: &Options,
    budget: &Budget,
) -> Result<Picture> {
    let options = VERB.admit(options)?;
    if depth.is_some() && options.classify {
        refuse!([Setting::Depth, " marks best moves, which ", Setting::Classify, " does not have"]);
    }
    with_problem(&load(game, &options)?, position, &options, |problem, assumed| {
        let mut job = Draw::new(assumed.clone(), depth, &options)?;
        job.is_bar = matches!(&problem.game.kind, Kind::Heaps(game) if game.is_bar());
        job.picture(budget, |job, budget| {
            // Heaps of any size can be drawn, though their moves cannot be listed.
            if let Some(heaps) = problem.typed_heaps()
                && let Some(caption) = job.fixed_caption()
                && problem.after.is_empty()
                && depth.is_none()
            {
                let heaps: Vec<String> = heaps.iter().map(ToString::to_string).collect();
                return Ok(Content::Heaps(Scene::of_heaps(&heaps, job.is_bar, &caption)));
            }
            Session::new(budget).run(problem, job, budget)
        })
    })
}

/// Lays out the position that `moves` lead to from the instance's. Gives `None` for a game that has no graph.
pub(super) fn figure<R: Notation>(
    instance: &Instance<R>,
    position: &R::Position,
    moves: &[R::Move],
    arrangement: Arrangement,
) -> Result<Option<Figure>> {
    let history = [&instance.history, moves].concat();
    let Some(GraphPosition { graph, present, look }) = instance.support.graph_position(position, &history) else {
        return Ok(None);
    };
    limits::DRAWN_VERTICES.check(graph.len())?;
    Ok(Some(Figure::new(graph, present, look, arrangement, instance.budget())?))
}

/// The job of drawing a position or its game graph.
pub(in crate::api) struct Draw {
    assumed: Assumed,
    depth: Option<usize>,
    /// Whether the heaps are the rows of a chocolate bar.
    is_bar: bool,
    arrangement: Arrangement,
    is_plain: bool,
    /// Stands in the place of the answer, so that nothing is solved.
    caption: Option<String>,
    marks: Vec<String>,
}

impl Draw {
    pub fn new(assumed: Assumed, depth: Option<usize>, options: &Options) -> Result<Self> {
        if !options.marks.is_empty() && !options.plain && options.caption.is_none() {
            refuse!([
                Setting::Marks,
                " goes with ",
                Setting::Caption,
                " or ",
                Setting::Plain,
                ", since an answer marks the best moves"
            ]);
        }
        Ok(Self {
            assumed,
            depth,
            is_bar: false,
            arrangement: options.layout.unwrap_or(Arrangement::Auto),
            is_plain: options.plain,
            caption: options.caption.clone(),
            marks: options.marks.clone(),
        })
    }

    /// Has `run` run this job. If the budget runs out, it is run again with nothing to solve.
    pub fn picture(mut self, budget: &Budget, run: impl Fn(&mut Self, &Budget) -> Result<Content>) -> Result<Picture> {
        let mut warnings = self.assumed.warnings.clone();
        let solves = self.fixed_caption().is_none();
        let content = match run(&mut self, budget) {
            Err(error) if solves && error.is_unknown() && error.kind() != ErrorKind::Cancelled => {
                warnings.push(format!("the picture shows no answer: {error}"));
                self.caption = Some(format!("Not solved: {error}."));
                run(&mut self, &budget.leaving_at_least(TIME_TO_DRAW))?
            }
            content => content?,
        };
        Ok(Picture { content, warnings, budget: budget.leaving_at_least(TIME_TO_DRAW) })
    }

    /// The lines under the picture, if nothing has to be solved for them.
    fn fixed_caption(&self) -> Option<Vec<String>> {
        match (&self.caption, self.is_plain) {
            (Some(caption), true) => Some(vec![caption.clone()]),
            (Some(caption), false) => Some(vec![self.assumed.to_string(), caption.clone()]),
            (None, true) => Some(Vec::new()),
            (None, false) => None,
        }
    }

    /// The answer in one sentence, and the names of the best moves.
    fn solve<R: Notation>(&self, instance: &Instance<R>) -> Result<(String, Vec<String>)> {
        let brief = instance.budget().or_time_limit(SECONDS_TO_SOLVE)?;
        let Some(question) = instance.setup.question() else {
            let winner = Coalitions::new(instance, &brief).forced_winner(&instance.state)?;
            return Ok((verdict(winner.map(|winner| winner.number())), Vec::new()));
        };
        let job = Solve { assumed: self.assumed.clone(), all_moves: false };
        let solution = job.with(instance, &mut instance.analysis(question, &brief)?)?;
        Ok((solution.verdict(), solution.best_moves.into_iter().map(|best| best.name).collect()))
    }

    /// Rings the vertex of each named move, with a note of where the stone goes or how the domino falls.
    fn mark<R: Notation>(&self, instance: &Instance<R>, names: &[String], figure: &mut Figure) -> Result<()> {
        let mut state = instance.state.clone();
        let moves = match instance.setup.turns.settle(instance.rules, &mut state)? {
            Turn::Moves(moves) => moves,
            Turn::Won(_) => Vec::new(),
        };
        let opening = if self.is_plain { "" } else { "best" };
        for name in names {
            let choice = instance.find_move(&state, &moves, name)?;
            let Some(location) = instance.support.location(&choice) else { continue };
            let detail = match location.target {
                Some(target) => format!("→{}", figure.graph.names[target]),
                None => location.way.direction().unwrap_or_default().into(),
            };
            let note = figure.marks[location.vertex].get_or_insert_with(|| opening.into());
            *note = format!("{note} {detail}").trim().into();
        }
        Ok(())
    }
}

impl Job for Draw {
    type Output = Content;

    fn needs(&self) -> Needs {
        if self.depth.is_some() {
            Needs::EveryMove
        } else if self.fixed_caption().is_some() {
            Needs::Moves
        } else {
            Needs::Winner
        }
    }

    fn run<R: Notation>(&mut self, instance: &Instance<R>) -> Result<Content> {
        let fixed_caption = self.fixed_caption();
        if let Some(depth) = self.depth {
            let analysis = if fixed_caption.is_none() { Some(instance.own_analysis()?) } else { None };
            let graph = game_graph(instance, depth, analysis)?;
            let caption = fixed_caption.unwrap_or(vec![self.assumed.to_string(), "Thick lines are best moves.".into()]);
            return Ok(Content::Game(GameGraph { caption, ..graph }));
        }

        // A graph too large to draw is refused before it is solved.
        let figure = figure(instance, &instance.state.position, &[], self.arrangement)?;
        let (caption, marks) = match fixed_caption {
            Some(caption) => (caption, self.marks.clone()),
            None => {
                let (verdict, best_moves) = self.solve(instance)?;
                (vec![self.assumed.to_string(), verdict], best_moves)
            }
        };
        let Some(mut figure) = figure else {
            let heaps = instance.support.heaps(&instance.state.position);
            return Ok(Content::Heaps(Scene::of_heaps(&heaps, self.is_bar, &caption)));
        };
        self.mark(instance, &marks, &mut figure)?;
        // Names that Truel made up say nothing without an answer that uses them.
        let are_made_up = figure.graph.names.iter().zip(1..).all(|(name, number)| *name == format!("v{number}"));
        if self.is_plain && are_made_up {
            figure.named.fill(false);
        }
        figure.caption = caption;
        Ok(Content::Graph(Box::new(figure)))
    }
}
