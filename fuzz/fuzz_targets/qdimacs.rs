#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = truel::solve_formula(&text.into(), false, &Default::default(), &truel_fuzz::budget());
    let _ = truel::reduce(&text.into(), true);
});
