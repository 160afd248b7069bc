#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = truel::verify(&text.into(), &truel_fuzz::budget());
});
