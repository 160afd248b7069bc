//! The command line's grammar.

use clap::{Args, Parser, Subcommand};
use serde::de::DeserializeOwned;
use std::path::PathBuf;
use truel::{Budget, Ending, Input, Keep, Method, Options, RandomOver, Result};

/// An exact solver and research workbench for combinatorial games with any number of players.
#[derive(Parser)]
#[command(
    name = "truel",
    bin_name = "truel",
    version,
    after_help = "Examples:
  truel solve wythoff 3,5 -n 3
  truel classify cutthroat 1-2-3-1
  truel table wythoff --to 20,20
  truel prove wythoff -n 3

Exit status: 0 answered, 1 a check came out negative, 2 bad input, 3 unknown."
)]
pub struct Cli {
    #[command(subcommand)]
    pub verb: Verb,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Args)]
#[command(next_help_heading = "Output and budgets")]
pub struct Shared {
    /// Print one JSON object
    #[arg(long, global = true)]
    pub json: bool,
    /// Write a file, in the format that its extension names
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<usize>,
    /// The most memory for tables and caches [default: 2G]
    #[arg(long, global = true, value_name = "SIZE")]
    memory: Option<String>,
    /// Give up after this long, with exit status 3
    #[arg(long, global = true, value_name = "SECONDS")]
    time_limit: Option<f64>,
    /// Report the nodes searched and the time taken
    #[arg(long, global = true)]
    pub stats: bool,
}

impl Shared {
    pub fn budget(&self) -> Result<Budget> {
        Budget::limited(self.threads, self.memory.as_deref(), self.time_limit)
    }
}

#[derive(Subcommand)]
pub enum Verb {
    /// Who wins, a best move and a line of best play
    #[command(after_help = "Examples:
  truel solve wythoff 3,5 -n 4 --all-moves
  truel solve cutthroat \"1(2,2,3) + 2-3\" --coalition 1,3
  truel solve cutthroat grid:3x4 --labels 1,2,3,... --random 2")]
    Solve {
        #[command(flatten)]
        subject: Subject,
        /// Value every move
        #[arg(long)]
        all_moves: bool,
        /// Write a proof of the answer, which `truel verify` checks
        #[arg(long, value_name = "FILE")]
        certificate: Option<PathBuf>,
    },
    /// The forced winner, or that the position is queer, and the minimal winning coalitions
    #[command(after_help = "Examples:\n  truel classify cutthroat 1-2-3-1\n  truel classify nim 1,2 --ending normal")]
    Classify(Subject),
    /// The value of every position up to given heaps
    #[command(after_help = "Examples:
  truel table wythoff --to 20,20
  truel table wythoff-odd --to 9999,9999 -n 5 --summary
  truel table wythoff --to 99,99 -o table.png    (also .svg .csv .npy .tex .json .txt)")]
    Table {
        /// A name from `truel games`, or a .rules file
        game: String,
        /// The greatest heaps, inclusive
        #[arg(long, value_name = "HEAPS", allow_hyphen_values = true)]
        to: String,
        /// Count the values and keep no table
        #[arg(long)]
        summary: bool,
        /// Say how each move rule is computed, and why
        #[arg(long)]
        plan: bool,
        #[command(flatten)]
        setup: Setup,
    },
    /// Where two heap games' values differ
    #[command(
        after_help = "Examples:\n  truel compare wythoff wythoff-smaller --to 40,40 -n 4\n  truel compare wythoff wythoff-larger --prove"
    )]
    Compare {
        /// A name from `truel games`, or a .rules file
        game: String,
        /// The game to compare it with
        other: String,
        /// Compare up to these heaps, inclusive
        #[arg(long, value_name = "HEAPS", required_unless_present = "prove", conflicts_with = "prove")]
        to: Option<String>,
        /// Decide it for all positions
        #[arg(long)]
        prove: bool,
        #[command(flatten)]
        setup: Setup,
    },
    /// Find a formula for all positions and prove it, or check yours
    #[command(after_help = "Examples:
  truel prove wythoff -n 3
  truel prove wythoff -n 4 --claim \"if x == y then 1 else 2\" --where \"1 <= x <= y\"")]
    Prove {
        /// A name from `truel games`, or a .rules file
        game: String,
        /// A formula for the game value, to prove or refute
        #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
        claim: Option<String>,
        /// Narrow the claim to the positions where this holds
        #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
        scope: Option<String>,
        /// Write the proof obligation for Z3 or cvc5, which answer `unsat`
        #[arg(long, value_name = "FILE")]
        smt2: Option<PathBuf>,
        #[command(flatten)]
        setup: Setup,
    },
    /// Quantified Boolean formulas, played as Cutthroat
    #[command(
        subcommand,
        after_help = "Examples:\n  truel qbf solve formula.qdimacs\n  truel qbf reduce formula.qdimacs -o stars.dot"
    )]
    Qbf(Qbf),
    /// Check a certificate
    #[command(
        after_help = "Example:\n  truel solve cutthroat 1-2-3-1 --certificate proof.json\n  truel verify proof.json"
    )]
    Verify {
        /// What `truel solve --certificate` wrote
        file: PathBuf,
    },
    /// Many solves, written one to a line; the same command resumes
    #[command(after_help = "Examples:
  nauty-geng -c 6 | truel survey cutthroat --graphs - -n 3 --keep queer -o queer.jsonl
  truel survey wythoff --position 7,9 --all-alliances -o matrices.jsonl
  truel survey wythoff-floor --to 60,60 --compare wythoff --sweep k=0..4 --sweep players=3..5")]
    Survey(SurveyArgs),
    /// Join the shards of a survey
    #[command(after_help = "Example:\n  truel merge part1.jsonl part2.jsonl -o all.jsonl")]
    Merge {
        /// The results file of each shard
        #[arg(required = true)]
        shards: Vec<PathBuf>,
    },
    /// A picture of a position or of its solved game graph: SVG, PNG, TikZ (.tex) or DOT
    #[command(
        after_help = "Examples:\n  truel draw cutthroat \"1(2,{2,3}) + 3-1\" -o stars.svg\n  truel draw cutthroat 1-2-3-1 --depth 2 -o game.png"
    )]
    Draw {
        #[command(flatten)]
        subject: Subject,
        /// Draw the game graph, this many moves deep
        #[arg(long, value_name = "MOVES")]
        depth: Option<usize>,
    },
    /// Play against the perfect player in the terminal
    #[command(after_help = "Example:\n  truel play cutthroat 1-2-3-1-2-3 --human 1,3")]
    Play {
        #[command(flatten)]
        subject: Subject,
        /// The seats that people play
        #[arg(long, value_name = "PLAYERS", value_parser = players, default_value = "1")]
        human: Players,
    },
    /// Start the browser explorer on this machine
    #[command(after_help = "Example:\n  truel serve --port 8080")]
    Serve {
        /// The port on 127.0.0.1; 0 picks a free one
        #[arg(long, default_value_t = 0)]
        port: u16,
    },
    /// List the games, or print one's rules
    #[command(after_help = "Example:\n  truel games wythoff-bounded > mine.rules")]
    Games {
        /// The game to show
        name: Option<String>,
    },
    /// Print a script of shell completions
    #[command(after_help = "Example:\n  source <(truel completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  truel man > truel.1")]
    Man,
}

#[derive(Subcommand)]
pub enum Qbf {
    /// Build the stars; -o writes them as DOT or as a picture
    #[command(after_help = "Example:\n  truel qbf reduce formula.qdimacs -o stars.svg")]
    Reduce(Formula),
    /// Decide the formula by solving the game; exits with 10 if true and 20 if false
    #[command(after_help = "Example:\n  truel qbf solve formula.qdimacs")]
    Solve {
        #[command(flatten)]
        formula: Formula,
        #[command(flatten)]
        solver: Solver,
    },
}

#[derive(Args)]
pub struct Formula {
    /// A QDIMACS file, or - for standard input
    pub file: PathBuf,
    /// Build the reduction as the paper prints it, without the repair
    #[arg(long)]
    pub as_published: bool,
}

#[derive(Args)]
pub struct Subject {
    /// A name from `truel games`, or a .rules file
    game: String,
    /// Heaps like 3,5; trees like "1(2,3) + 1-2"; a family like grid:5x6; a graph file; or -
    position: String,
    #[command(flatten)]
    setup: Setup,
}

impl Subject {
    pub fn read(&self) -> Result<(Input, Input, Options)> {
        Ok((Input::from_argument(&self.game)?, Input::from_argument(&self.position)?, self.setup.options()?))
    }
}

#[derive(Args)]
pub struct SurveyArgs {
    /// A name from `truel games`, or a .rules file
    pub game: String,
    /// Try each graph in a graph6 or sparse6 file, or -, with every labelling unless --labels is given
    #[arg(long, value_name = "FILE")]
    graphs: Option<PathBuf>,
    /// Try this position; repeatable
    #[arg(long)]
    position: Vec<String>,
    /// Make tables up to these heaps
    #[arg(long, value_name = "HEAPS")]
    to: Option<String>,
    /// Compare each table with this game's
    #[arg(long, value_name = "GAME")]
    compare: Option<String>,
    /// A range like players=3..6 or k=1..5; repeatable
    #[arg(long, value_name = "RANGE")]
    sweep: Vec<String>,
    /// Try every alliance matrix
    #[arg(long)]
    all_alliances: bool,
    /// Which results to write: all, queer, forced, same or different
    #[arg(long, value_parser = named::<Keep>, default_value = "all")]
    keep: Keep,
    /// Do only the i-th of k parts; `truel merge` joins them
    #[arg(long, value_name = "i/k", value_parser = shard)]
    shard: Option<(u64, u64)>,
    /// Record a position as unknown after this long
    #[arg(long, value_name = "SECONDS")]
    position_time_limit: Option<f64>,
    #[command(flatten)]
    pub setup: Setup,
}

impl SurveyArgs {
    pub fn survey(&self) -> Result<truel::Survey> {
        let mut survey = truel::Survey::default();
        (survey.graphs, survey.to, survey.sweep) = (self.graphs.clone(), self.to.clone(), self.sweep.clone());
        survey.positions =
            self.position.iter().map(|position| Input::from_argument(position)).collect::<Result<_>>()?;
        survey.compare = self.compare.as_deref().map(Input::from_argument).transpose()?;
        (survey.all_alliances, survey.keep, survey.shard) = (self.all_alliances, self.keep, self.shard);
        survey.position_time_limit = self.position_time_limit;
        Ok(survey)
    }
}

#[derive(Args)]
pub struct Setup {
    /// How many players [default: the matrix's size, else the highest in a label, else 3]
    #[arg(short = 'n', long, value_name = "N")]
    players: Option<usize>,
    /// Who moves first [default: 1]
    #[arg(long, value_name = "PLAYER")]
    first: Option<usize>,
    /// misere, normal or elimination [default: misere on heaps, elimination on graphs]
    #[arg(long)]
    ending: Option<Ending>,
    /// standard, reversed, a file, or rows of offsets like "0 1 2; 0 2 1; 0 1 2"
    #[arg(long, value_name = "MATRIX")]
    alliances: Option<String>,
    /// Ask whether these players can force one of their own to win
    #[arg(long, value_name = "PLAYERS", value_parser = players)]
    coalition: Option<Players>,
    /// The players who move at random
    #[arg(long, value_name = "PLAYERS", value_parser = players)]
    random: Option<Players>,
    /// What they choose among in a heap game: moves or shapes
    #[arg(long, value_name = "WHAT", value_parser = named::<RandomOver>, default_value = "moves")]
    random_over: RandomOver,
    /// Set a game's parameter, like k=3 or take=2,3,7; repeatable
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Labels in vertex order: one each, or a pattern like 1,2,3,...
    #[arg(long)]
    labels: Option<String>,
    /// The vertex attribute that holds the label [default: players]
    #[arg(long, value_name = "NAME")]
    label_attr: Option<String>,
    /// Play this move first; repeatable
    #[arg(long, value_name = "MOVE")]
    after: Vec<String>,
    /// For a proof about nim or last-nim, the number of heaps
    #[arg(long, value_name = "N")]
    heaps: Option<usize>,
    #[command(flatten)]
    solver: Solver,
}

#[derive(Args)]
pub struct Solver {
    /// auto; check, the paper's recursion in polynomial space; or reference, the plain solver
    #[arg(long, value_parser = named::<Method>, default_value = "auto")]
    method: Method,
    /// Switch search techniques off: symmetry, sampling, move-cache, twins, ordering, history, lookahead,
    /// deadlines, bounds, plans
    #[arg(long, value_name = "TECHNIQUES", value_delimiter = ',')]
    without: Vec<String>,
}

impl Solver {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        (options.method, options.without) = (self.method, self.without.clone());
        options
    }
}

impl Setup {
    pub fn options(&self) -> Result<Options> {
        let mut options = self.solver.options();
        (options.players, options.first, options.ending, options.heaps) =
            (self.players, self.first, self.ending, self.heaps);
        options.alliances = self.alliances.as_deref().map(Input::from_argument).transpose()?;
        options.coalition = self.coalition.clone().map(|members| members.0);
        (options.random, options.random_over) = (self.random.clone().unwrap_or_default().0, self.random_over);
        (options.labels, options.label_attr) = (self.labels.clone(), self.label_attr.clone());
        (options.set, options.after) = (self.set.clone(), self.after.clone());
        Ok(options)
    }
}

#[derive(Clone, Default)]
pub struct Players(pub Vec<usize>);

fn players(text: &str) -> std::result::Result<Players, &'static str> {
    let numbers = text.trim_matches(['{', '}', '[', ']', '(', ')']).split(',').map(|number| number.trim().parse());
    numbers.collect::<std::result::Result<_, _>>().map(Players).map_err(|_| "list the players' numbers, like 1,3")
}

fn shard(text: &str) -> std::result::Result<(u64, u64), &'static str> {
    text.split_once('/').and_then(|(own, count)| own.parse().ok().zip(count.parse().ok())).ok_or("write it like 2/8")
}

/// Reads a choice by the name that it has in JSON.
fn named<T: DeserializeOwned>(text: &str) -> std::result::Result<T, String> {
    serde_json::from_value(text.into())
        .map_err(|error| error.to_string().replace("unknown variant", "there is no choice"))
}
