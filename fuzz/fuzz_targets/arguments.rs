#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    for game in ["hackenbush", "toppling-dominoes", "snort", "clobber", "chomp"] {
        truel_fuzz::solve(game.into(), text.into(), |_| {});
    }
    truel_fuzz::solve("cherries".into(), "path:3".into(), |options| options.labels = Some(text.into()));
    truel_fuzz::solve("nim".into(), "2".into(), |options| options.alliances = Some(text.into()));
    truel_fuzz::solve("subtraction".into(), "9".into(), |options| options.set = vec![text.into()]);
    truel_fuzz::solve(format!("octal:{text}").as_str().into(), "9".into(), |_| {});
    truel_fuzz::ask("summary", serde_json::json!({"game": "cutthroat", "family": text, "to": "2,2"}));
});
