#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    for name in ["g.dot", "g.graphml", "g.json", "g.g6", "g.csv", "unnamed"] {
        truel_fuzz::solve("cutthroat".into(), truel_fuzz::file(name, text), |_| {});
        truel_fuzz::solve("cutthroat".into(), truel_fuzz::file(name, text), |options| {
            options.labels = Some("1,...".into())
        });
    }
    let position = truel_fuzz::file("unnamed", text);
    truel_fuzz::ask(
        "draw",
        serde_json::json!({"game": "cherries", "position": position, "labels": "1,...", "plain": true}),
    );
});
