//! `qbf reduce` and `qbf solve`.

use super::report::braced;
use super::session::{Job, Session};
use super::solve::Solve;
use super::{Assumed, Input, Loaded, Move, Options, Picture, Problem, Start};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::limits;
use crate::game::qbf::{self, BooleanFormula, Stars};
use crate::io::{inline, qdimacs};
use crate::play::Notation;
use crate::play::Turn;
use crate::render::Figure;
use crate::solve::search::Memo;
use serde::Serialize;
use std::fmt;

/// The answer of [`reduce`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reduction {
    /// Truel's version.
    pub version: &'static str,
    /// `repaired` or `as-published`.
    pub method: &'static str,
    /// How many players the game has.
    pub players: usize,
    /// How many stars, counting those with no leaf.
    pub stars: usize,
    /// The side that wins exactly when the formula is true.
    pub coalition: Vec<usize>,
    /// Whether the repair had to add a clause.
    pub clause_added: bool,
    /// The stars, in the notation that `solve` reads.
    pub position: String,
    /// What the user should know about how the formula was read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    #[serde(skip)]
    built: Stars,
    #[serde(skip)]
    formula: BooleanFormula,
}

/// Builds Cincotti's stars for a formula in QDIMACS, with the repair unless `as_published` is set.
pub fn reduce(formula: &Input, as_published: bool) -> Result<Reduction> {
    let mut warnings = Vec::new();
    let formula = formula.parse(|text| qdimacs::read(text, &mut warnings))?;
    let built = qbf::reduce(&formula, as_published)?;
    Ok(Reduction {
        version: crate::VERSION,
        method: if as_published { "as-published" } else { "repaired" },
        players: built.players,
        stars: built.centres.len(),
        coalition: built.coalition.numbers(),
        clause_added: built.repaired,
        position: inline::write(&built.graph).unwrap_or_default(),
        warnings,
        built,
        formula,
    })
}

impl Reduction {
    /// The stars as built, in pairs by variable, with the two coalitions told apart.
    pub fn picture(&self) -> Picture {
        self.picture_of(vec![true; self.built.graph.len()])
    }

    fn picture_of(&self, present: Vec<bool>) -> Picture {
        let mut figure = Figure::of_stars(&self.built, present);
        figure.caption = vec![
            format!(
                "Cutthroat, {} players. Blue circles: the coalition that wins if the formula is true. Orange squares: the others.",
                self.players
            ),
            format!("-n {} --coalition {}", self.players, self.built.coalition.to_string().trim_matches(['{', '}'])),
        ];
        Picture::of_figure(figure, self.warnings.clone())
    }

    /// Runs a job on the game, with the general solver and nothing of the formula but its stars.
    fn play<J: Job>(&self, options: &Options, budget: &Budget, job: impl FnOnce(Assumed) -> J) -> Result<J::Output> {
        let Options { method, without, after, .. } = options.clone();
        let options = Options {
            players: Some(self.players),
            coalition: Some(self.coalition.clone()),
            method,
            without,
            after,
            ..Options::default()
        };
        let game = Loaded::new(&"cutthroat".into(), &options)?;
        let problem = Problem {
            warnings: self.warnings.clone(),
            ..Problem::new(&game, Start::Graph(self.built.graph.clone()), &options)?
        };
        problem
            .run(job(problem.assumed("")), &Memo::new(budget), budget)
            .map_err(|error| error.knowing(problem.assumed("none")))
    }
}

impl fmt::Display for Reduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let note = if self.clause_added { ", with one always-true clause added" } else { "" };
        writeln!(f, "Cutthroat for {} players on {} stars ({}{note})", self.players, self.stars, self.method)?;
        write!(f, "Coalition: {}\nPosition: {}", braced(&self.coalition), self.position)
    }
}

/// Draws a formula's stars after the moves in [`Options::after`].
pub fn draw_formula(formula: &Input, as_published: bool, options: &Options, budget: &Budget) -> Result<Picture> {
    struct Present;
    impl Job for Present {
        type Output = Option<Figure>;
        fn run<R: Notation>(self, session: Session<R>) -> Result<Option<Figure>> {
            session.backing.figure(&session.state.position, &session.history)
        }
    }
    let reduction = reduce(formula, as_published)?;
    limits::DRAWN_VERTICES.check(reduction.built.graph.len())?;
    if options.after.is_empty() {
        return Ok(reduction.picture());
    }
    Ok(reduction
        .picture_of(reduction.play(options, budget, |_| Present)?.map(|figure| figure.present).unwrap_or_default()))
}

/// The answer of [`solve_formula`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FormulaSolution {
    /// What the game assumed.
    #[serde(flatten)]
    pub assumed: Assumed,
    /// Whether the formula is true. `None` for the published reduction, whose game need not tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truth: Option<bool>,
    /// Whether the coalition wins the game.
    pub wins: bool,
    /// If the outermost block's side wins, its winning first moves as literals.
    pub assignment: Vec<i64>,
    /// One line of best play.
    pub line: Vec<Move>,
    /// Whether the line stops before the game does.
    pub line_truncated: bool,
    #[serde(skip)]
    size: (i64, usize),
}

/// Decides a formula by solving its game. Of the options, it uses `method` and `without`.
pub fn solve_formula(
    formula: &Input,
    as_published: bool,
    options: &Options,
    budget: &Budget,
) -> Result<FormulaSolution> {
    struct Decide<'a>(&'a Reduction, Assumed);
    impl Job for Decide<'_> {
        type Output = FormulaSolution;
        fn run<R: Notation>(self, session: Session<R>) -> Result<FormulaSolution> {
            let Reduction { built, formula, method, .. } = self.0;
            let mut analysis = session.analysis(&session.setup.question, session.engine.budget)?;
            let (mut state, mut assignment) = (session.state.clone(), Vec::new());
            let value = analysis.value(&state)?;
            let (wins, is_repaired) = (value.outcome() == Some(1), *method == "repaired");
            for (variable, stars) in formula
                .prefix
                .iter()
                .zip(built.centres.chunks(2))
                .take_while(|(variable, _)| is_repaired && variable.universal != wins)
            {
                let Turn::Moves(moves) = analysis.turns.settle(session.rules, &mut state)? else { break };
                let choice = &moves[analysis.best_move(&state, &moves, &value)?.0];
                // Removing the negated star sets the variable true.
                assignment.push(if session.backing.vertex(choice) == Some(stars[1]) {
                    variable.id
                } else {
                    -variable.id
                });
                state = analysis.turns.after(session.rules, &state, choice);
            }
            let solution = Solve { assumed: self.1, all_moves: false }.with(&session, &mut analysis)?;
            let (size, truth) = ((formula.declared_variables, formula.clauses.len()), is_repaired.then_some(wins));
            Ok(FormulaSolution {
                assumed: solution.assumed,
                truth,
                wins,
                assignment,
                line: solution.line,
                line_truncated: solution.line_truncated,
                size,
            })
        }
    }
    let reduction = reduce(formula, as_published)?;
    let size = serde_json::json!({"variables": reduction.formula.declared_variables, "clauses": reduction.formula.clauses.len()});
    reduction
        .play(&Options { after: Vec::new(), ..options.clone() }, budget, |assumed| Decide(&reduction, assumed))
        .map_err(|error| error.knowing(size))
}

impl fmt::Display for FormulaSolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "c {}\nc the coalition {}", self.assumed, if self.wins { "wins" } else { "loses" })?;
        match self.truth {
            Some(truth) => write!(f, "\ns cnf {} {} {}", u8::from(truth), self.size.0, self.size.1)?,
            None => write!(f, "\nc this is the game as published, which need not agree with the formula")?,
        }
        self.assignment.iter().try_for_each(|literal| write!(f, "\nV {literal} 0"))
    }
}
