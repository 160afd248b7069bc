//! What the fuzz targets share. Any answer or error is fine; a panic, a hang or runaway memory is a find.

use truel::front::{Arguments, Caller, Verb, Vocabulary};
use truel::{Budget, Input, Options, Setting};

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

struct Names;

impl Vocabulary for Names {
    fn setting(&self, setting: Setting) -> String {
        setting.name().into()
    }

    fn verb(&self, name: &str) -> String {
        name.into()
    }
}

pub fn ask(verb: &str, request: serde_json::Value) {
    let arguments = Arguments::from_json(request.to_string().as_bytes()).expect("a well-formed request");
    let _ = Verb::at(verb).expect("a verb").ask(arguments, &mut Caller::new(&budget(), &Names));
}
