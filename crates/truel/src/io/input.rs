//! What a request is given: words that were typed, or the contents of a file.

use super::files::file_error;
use super::labels::is_row;
use super::text::{decode, extension, tidy};
use serde::{Deserialize, Serialize};
use std::io::Read;
use std::path::Path;
use truel_core::base::error::{Result, printable};
use truel_core::base::limits;
use truel_core::game::catalogue::CATALOGUE;

/// The path that stands for standard input.
const STANDARD_INPUT: &str = "-";
/// The name of the file that is read from there.
pub(crate) const STANDARD_INPUT_NAME: &str = "standard input";
/// The characters of heaps, trees and matrices, beside digits and spaces.
const NOTATION_CHARACTERS: &str = "BWGRLbwgrl.-+,;(){}[]";

/// A game, position, matrix, formula or certificate. The verbs never open a file that an input names, so
/// a server can pass requests on unchanged. In JSON it is a string, or an object with `name` and `text`.
///
/// ```
/// use truel::Input;
///
/// let rules = Input::File { name: "halve.rules".into(), text: "heaps x\nmove x / 2 if x > 0".into() };
/// let solution = truel::solve(&rules, &Input::from("8"), &Default::default(), &Default::default())?;
/// assert_eq!(solution.line.len(), 4);
/// # Ok::<(), truel::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a string, or a file as its `name` and `text`")]
#[non_exhaustive]
pub enum Input {
    /// A name, or inline notation.
    Text(String),
    /// The contents of a file.
    File {
        /// Shown in messages; its extension tells a graph's format.
        name: String,
        /// The file's text.
        text: String,
    },
}

impl From<&str> for Input {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl Input {
    /// Reads a file in UTF-8 or UTF-16, or standard input for `-`.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let name = if path == STANDARD_INPUT { STANDARD_INPUT_NAME.into() } else { path.display().to_string() };
        let check_size = |bytes: u64| limits::FILE_BYTES.check(bytes).map_err(|error| error.within(&name));
        let source: Box<dyn Read> = if path == STANDARD_INPUT {
            Box::new(std::io::stdin())
        } else {
            check_size(path.metadata().map_or(0, |file| file.len()))?;
            Box::new(std::fs::File::open(path).map_err(file_error("read", path))?)
        };
        // A pipe has no size beforehand, so it is read to one byte past the limit.
        let mut bytes = Vec::new();
        source.take(limits::FILE_BYTES.most + 1).read_to_end(&mut bytes).map_err(file_error("read", path))?;
        check_size(bytes.len() as u64)?;
        Self::from_bytes(&name, &bytes)
    }

    /// A file with these contents, in UTF-8 or UTF-16.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self> {
        let text = decode(bytes).map_err(|error| error.within(printable(name)))?;
        Ok(Self::File { name: name.into(), text })
    }

    /// Reads a command-line argument as a path if it looks like one, and otherwise keeps it as text.
    ///
    /// Notation and the names of games come first, so a stray file cannot change what they mean. Only a row like
    /// `BWWB` gives way to a file of that name.
    pub fn from_argument(argument: &str) -> Result<Self> {
        if is_path(argument) { Self::read(argument) } else { Ok(argument.into()) }
    }

    /// Runs a reader on the text, and names the file in any error.
    pub(crate) fn parse<T>(&self, reader: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        match self {
            Self::Text(text) => reader(&tidy(text)),
            Self::File { name, text } => reader(&tidy(text)).map_err(|error| error.within(printable(name))),
        }
    }
}

/// Whether an argument names a file. One that looks like a path does so even if there is no such file, so that the error
/// says that it is missing.
fn is_path(argument: &str) -> bool {
    if argument == STANDARD_INPUT {
        return true;
    }
    let is_file = Path::new(argument).is_file();
    // Rows and grids hold dots and slashes, as paths do.
    let is_row_or_grid = |part: &str| is_row(part) || part.starts_with("grid:");
    if argument.split(['+', '*']).map(str::trim).any(is_row_or_grid) {
        return is_file;
    }
    // In `np.array([[0, 1], [0, 1]])`, what follows the dot is no extension.
    let extension = extension(argument);
    if extension.starts_with(char::is_alphabetic) && !extension.contains(['(', '[', ')', ']']) {
        return true;
    }
    let is_notation =
        argument.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || NOTATION_CHARACTERS.contains(c));
    let is_name =
        matches!(argument, "standard" | "reversed" | "empty") || CATALOGUE.iter().any(|game| game.name == argument);
    !is_notation && !is_name && (is_file || argument.contains('/'))
}
