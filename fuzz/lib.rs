//! What the fuzz targets share. Any answer or error is fine; a panic, a hang or runaway memory is a find.

use truel::{Budget, Input, Options};

pub fn budget() -> Budget {
    Budget::limited(Some(1), Some("32M"), Some(0.02)).expect("valid limits")
}

pub fn file(name: &str, text: &str) -> Input {
    Input::File { name: name.into(), text: text.into() }
}

pub fn solve(game: Input, position: Input, change: impl FnOnce(&mut Options)) {
    let mut options = Options::default();
    change(&mut options);
    let _ = truel::solve(&game, &position, &options, &budget()).map(|solution| solution.to_string());
}
