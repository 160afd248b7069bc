#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let game = truel_fuzz::file("g.rules", text);
    for position in ["70", "5,40", "2,3,4"] {
        truel_fuzz::solve(game.clone(), position.into(), |_| {});
    }
    let _ = truel::prove(&game, None, None, &Default::default(), &truel_fuzz::budget());
    let _ = truel::prove(&"subtraction".into(), Some(text), None, &Default::default(), &truel_fuzz::budget());
});
