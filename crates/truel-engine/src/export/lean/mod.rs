//! A theorem as one Lean 4 file without imports: its rules, its statement, and a proof that Lean checks.
//!
//! The fixed text, in `text/`, has two checkers that are proved sound there: one for linear arithmetic and one for
//! automata. A file gives them data, so nothing in it depends on a tactic finding a proof. Truel runs the same checks
//! while it finds that data, and so knows beforehand that Lean will accept it.
//!
//! | Files | Job |
//! |---|---|
//! | `play`, `game`, `rules`, `definitions`, `formula`, `statement` | what a referee reads |
//! | `by_cases`, `counting`, `automata` | the step of the induction: for a linear formula, for any number of heaps, and for automata |
//! | `induction`, `moves` | from that step to the statement |
//! | `lemmas`, `syntax`, `layout`, `certificate` | lemmas of linear arithmetic |

mod assembly;
mod automata;
mod by_cases;
mod certificate;
mod counting;
mod definitions;
mod expressions;
mod formula;
mod game;
mod induction;
mod layout;
mod lemmas;
mod moves;
mod names;
mod play;
mod route;
mod rules;
mod statement;
mod syntax;

pub use assembly::LeanFile;

use assembly::Assembly;
use game::Game;
use statement::{Said, premise};
use truel_check::theorem::{Evidence, Scope, Theorem};
use truel_core::base::budget::Budget;
use truel_core::base::error::{Error, ErrorKind, Result};
use truel_core::base::message::message;
use truel_core::base::setting::Setting;

/// Fails if no theorem of this scope can be written for Lean, whatever is proved.
pub fn refusal(scope: &Scope) -> Result<()> {
    Game::new(scope).and_then(|game| premise(scope, &game)).map(|_| ()).map_err(refused)
}

/// The file for a theorem. `lemma` is the theorem about every value that it follows from, which may be itself.
///
/// A linear formula is proved by cases, which Lean's kernel always checks alone. Otherwise the automata are used.
pub fn file(theorem: &Theorem, lemma: &Theorem, budget: &Budget) -> Result<LeanFile> {
    let write = || {
        let game = Game::new(theorem.scope())?;
        let assembly = Assembly { theorem, said: Said::of(theorem, &game)?, game, budget };
        if let Evidence::Counts(values) = theorem.evidence() {
            return assembly.by_counting(values.guess());
        }
        match assembly.by_cases(lemma) {
            Err(error) if error.kind() == ErrorKind::Undecided && theorem.values().is_some() => assembly.by_automata(),
            written => written,
        }
    };
    write().map_err(refused)
}

/// The reason why a proof was not found, as the reason why there is no file.
fn refused(error: Error) -> Error {
    if error.kind() != ErrorKind::Undecided {
        return error;
    }
    Error::saying(ErrorKind::Input, message![Setting::Lean, format!(" cannot write this theorem: {error}")])
}
