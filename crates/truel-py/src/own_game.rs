//! A game that is written in Python. Its positions are numbers, which `truel._game.Numbered` hands out.

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use std::sync::{Mutex, PoisonError};
use truel::{Budget, Error, ErrorKind, Fingerprint, Notation, Player, Result, Ruleset};

pub struct OwnGame<'a> {
    pub numbered: &'a Py<PyAny>,
    pub budget: &'a Budget,
    /// The first exception in the user's code, which ends the work.
    pub raised: &'a Mutex<Option<PyErr>>,
}

impl OwnGame<'_> {
    fn call<T: for<'py> FromPyObjectOwned<'py>>(
        &self,
        method: &str,
        arguments: impl for<'py> PyCallArgs<'py>,
    ) -> Result<T> {
        self.budget.check()?;
        Python::attach(|py| self.numbered.bind(py).call_method1(method, arguments)?.extract().map_err(Into::into))
            .map_err(|raised: PyErr| {
                self.raised.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(raised);
                self.budget.cancel();
                Error::new(ErrorKind::Cancelled, "the game raised an exception")
            })
    }
}

// A hook that cannot report a failure falls back on its default, and the next check of the budget ends the work.
impl Ruleset for OwnGame<'_> {
    type Position = u64;
    /// The position that it leads to, and its name if it has one of its own.
    type Move = (u64, Option<String>);

    fn moves(&self, &position: &u64, mover: Player) -> Result<Vec<Self::Move>> {
        self.call("moves", (position, mover.number()))
    }

    fn play(&self, _: &u64, _: Player, choice: &Self::Move) -> u64 {
        choice.0
    }

    fn key(&self, &position: &u64, _: Player, _: usize) -> Fingerprint {
        Fingerprint::of(&self.call::<u64>("key", (position,)).map_err(|_| position))
    }

    fn split(&self, &position: &u64) -> Option<Vec<u64>> {
        self.call("split", (position,)).ok()
    }
}

impl Notation for OwnGame<'_> {
    fn move_name(&self, (result, name): &Self::Move) -> String {
        name.clone().unwrap_or_else(|| self.position_name(result, &[]))
    }

    fn position_name(&self, &position: &u64, _: &[Self::Move]) -> String {
        self.call("name", (position,)).unwrap_or_default()
    }
}
