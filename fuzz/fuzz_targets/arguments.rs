#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    for game in ["hackenbush", "toppling-dominoes", "snort", "chomp"] {
        truel_fuzz::solve(game.into(), text.into(), |_| {});
    }
    truel_fuzz::solve("cherries".into(), "path:3".into(), |options| options.labels = Some(text.into()));
    truel_fuzz::solve("nim".into(), "2".into(), |options| options.alliances = Some(text.into()));
    truel_fuzz::solve("subtraction".into(), "9".into(), |options| options.set = vec![text.into()]);
});
