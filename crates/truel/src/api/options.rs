//! The options that the verbs share, and the checked form that they take.

use super::{Assumed, Input};
use crate::base::error::{Result, quoted, refuse, suggestion};
use crate::base::limits;
use crate::base::players::{Player, PlayerSet};
use crate::io::matrix;
use crate::play::{Alliances, Ending, Goal, Question, Turns};
use crate::solve::search::Techniques;
use serde::{Deserialize, Serialize};

/// What a random player chooses among in a heap game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RandomOver {
    /// Distinct resulting positions, with the heaps kept in order.
    #[default]
    Moves,
    /// Resulting positions that are distinct after sorting the heaps.
    Shapes,
}

/// How a position is solved. No method changes an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// The fastest that applies.
    #[default]
    Auto,
    /// Cincotti's recursion in polynomial space; for coalitions and classification.
    Check,
    /// The plain solver, by definition.
    Reference,
}

/// The options of the command line, under the same names. Start from `Options::default()`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// By default the alliance matrix's size, else the highest player in a label, else 3.
    pub players: Option<usize>,
    /// Who moves first; by default player 1.
    pub first: Option<usize>,
    /// By default misère for heap games and elimination for games on graphs.
    pub ending: Option<Ending>,
    /// `standard`, `reversed`, or a matrix of offsets with a row for each player.
    pub alliances: Option<Input>,
    /// Asks whether these players can force one of their own to win.
    pub coalition: Option<Vec<usize>>,
    /// The players who move at random.
    pub random: Vec<usize>,
    /// What they choose among.
    pub random_over: RandomOver,
    /// The game's parameters, each like `k=3` or `take=2,3,7`.
    pub set: Vec<String>,
    /// Labels in vertex order, like `1,2,3,1` or `1,2,3,...`.
    pub labels: Option<String>,
    /// The vertex attribute that holds the label; by default `players`.
    pub label_attr: Option<String>,
    /// How to solve.
    pub method: Method,
    /// Search techniques to switch off.
    pub without: Vec<String>,
    /// Moves, by name, that are played before the question is asked.
    pub after: Vec<String>,
    /// Whether `solve` values every move, whatever that costs.
    pub all_moves: bool,
    /// For a proof about a game that takes any number of heaps: how many.
    pub heaps: Option<usize>,
    /// Asks for the forced winner, in place of who wins under alliances.
    pub classify: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub turns: Turns,
    pub first: Player,
    pub question: Question,
    pub by_shape: bool,
    pub method: Method,
    pub techniques: Techniques,
}

impl Options {
    fn named_alliances(&self) -> Option<String> {
        match &self.alliances {
            None => Some("standard".into()),
            Some(Input::Text(text)) if !text.contains(|c: char| c.is_ascii_digit()) => Some(text.trim().to_lowercase()),
            Some(_) => None,
        }
    }

    pub(crate) fn set_up(&self, default_players: usize, default_ending: Ending) -> Result<Setup> {
        let named = self.named_alliances();
        let matrix = self.alliances.as_ref().filter(|_| named.is_none()).map(|input| input.parse(matrix::read));
        let matrix = matrix.transpose().map_err(|error| error.within("--alliances"))?;
        let players = self.players.or(matrix.as_ref().map(Alliances::players)).unwrap_or(default_players);
        limits::PLAYERS.check(players)?;
        if players < 2 {
            refuse!("a game needs at least 2 players, not {players}");
        }
        let alliances = match (matrix, named.as_deref().unwrap_or_default()) {
            (Some(matrix), _) if matrix.players() == players => matrix,
            (Some(matrix), _) => {
                refuse!("the alliance matrix has {} rows, but there are {players} players", matrix.players())
            }
            (_, "standard") => Alliances::standard(players),
            (_, "reversed") => Alliances::reversed(players),
            (_, other) => refuse!(
                "--alliances {} is not standard, reversed, a file, or a matrix like \"0 1 2; 0 2 1; 0 1 2\"{}",
                quoted(other),
                suggestion(other, ["standard", "reversed"])
            ),
        };
        let random = PlayerSet::among(&self.random, players).map_err(|error| error.within("--random"))?;
        let by_shape = self.random_over == RandomOver::Shapes;
        let question = match &self.coalition {
            _ if by_shape && random.is_empty() => {
                refuse!("--random-over shapes needs random players; name them with --random")
            }
            Some(_) if self.alliances.is_some() || !random.is_empty() => {
                refuse!("--coalition asks its own question, and cannot be combined with --alliances or --random")
            }
            Some(members) if members.is_empty() => refuse!("a coalition needs at least one player"),
            Some(members) => {
                let members = PlayerSet::among(members, players).map_err(|error| error.within("--coalition"))?;
                Question::Sure(Goal::coalition(&members, players))
            }
            None if random.is_empty() => Question::Sure(Goal::Alliances(alliances)),
            None => Question::Random { alliances, random },
        };
        Ok(Setup {
            turns: Turns { players, ending: self.ending.unwrap_or(default_ending) },
            first: Player::among(self.first.unwrap_or(1), players).map_err(|error| error.within("--first"))?,
            method: self.method,
            techniques: Techniques::without(&self.without)?,
            question,
            by_shape,
        })
    }

    /// Whether an option picks one of the questions that `solve` answers.
    pub(crate) fn asks_question(&self) -> bool {
        self.alliances.is_some() || self.coalition.is_some() || !self.random.is_empty()
    }

    /// Refuses the options that only make sense for one position.
    pub(crate) fn check_for_all_positions(&self) -> Result<()> {
        let given = [
            ("--labels", self.labels.is_some()),
            ("--after", !self.after.is_empty()),
            ("--method", self.method != Method::Auto),
        ];
        match given.iter().find(|(_, given)| *given) {
            Some((flag, _)) => refuse!("{flag} is for a single position, as in `truel solve`"),
            None => Ok(()),
        }
    }
}

impl Setup {
    pub fn assumed(&self, game: &str, method: &str) -> Assumed {
        let (players, shapes) =
            (self.turns.players, if self.by_shape { RandomOver::Shapes } else { RandomOver::Moves });
        let (question, alliances, coalition, random) = match &self.question {
            Question::Sure(Goal::Alliances(alliances)) => ("alliances", Some(alliances), None, None),
            Question::Sure(Goal::Coalition(members)) => {
                ("coalition", None, Some((1..=players).filter(|number| members[number - 1]).collect()), None)
            }
            Question::Random { alliances, random } => ("random", Some(alliances), None, Some(random.numbers())),
        };
        Assumed {
            version: crate::VERSION,
            game: game.into(),
            parameters: Default::default(),
            players,
            first: self.first.number(),
            ending: self.turns.ending,
            question,
            alliances: alliances.map(Alliances::to_string),
            random_over: random.is_some().then_some(shapes),
            coalition,
            random,
            after: Vec::new(),
            method: method.into(),
            vertices: None,
            edges: None,
            warnings: Vec::new(),
        }
    }
}
