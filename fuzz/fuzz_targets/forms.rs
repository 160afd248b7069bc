#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut options = truel::Options::default();
    options.versus = Some(text.into());
    let _ = truel::value(&"cutthroat".into(), &"1-2".into(), &options, &truel_fuzz::budget());
});
