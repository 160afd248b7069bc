//! Files that a released Truel wrote must open for ever. Never regenerate these samples; add new ones.

use super::{answer, run};

#[test]
fn version_1_of_every_format_still_opens() {
    let folder = super::copy_of("stored");
    let path = folder.path();
    let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    for certificate in ["cherries", "col", "dominoes", "rules", "theorem", "periodic-theorem"] {
        assert_eq!(answer(path, &format!("verify {certificate}-v1.json"))["valid"], true, "{certificate}");
    }
    for extension in ["npy", "csv"] {
        assert_eq!(run(path, &format!("table game-v1.rules --to 4,9 -o again.{extension}")).0, 0);
        assert_eq!(read(&format!("again.{extension}")), read(&format!("table-v1.{extension}")));
    }
    // The sample stops in the middle of a line.
    let resumed = answer(path, "survey cutthroat --graphs graphs.g6 -n 2 -o survey-v1.jsonl");
    assert_eq!(resumed, answer(path, "survey cutthroat --graphs graphs.g6 -n 2"));
}

#[test]
fn theorem_files_of_version_2_and_on_chances_still_verify() {
    let folder = super::copy_of("stored");
    let samples = [
        "theorem-v2",
        "automaton-theorem-v2",
        "claim-theorem-v2",
        "distances-theorem-v2",
        "elimination-theorem-v2",
        "family-theorem-v2",
        "grundy-theorem-v2",
        "grundy-automaton-theorem-v2",
        "heaps-theorem-v2",
        "parts-theorem-v2",
        "passes-theorem-v2",
        "players-theorem-v2",
        "threshold-theorem-v2",
        "chances-v1",
        "chance-claim-v1",
    ];
    for name in samples {
        assert_eq!(answer(folder.path(), &format!("verify {name}.json"))["valid"], true, "{name}");
    }
}

#[test]
fn certificates_of_version_2_still_verify() {
    let folder = super::copy_of("stored");
    for game in ["cherries", "clobber", "cutthroat", "dominoes", "passes"] {
        assert_eq!(answer(folder.path(), &format!("verify {game}-v2.json"))["valid"], true, "{game}");
    }
}

#[test]
fn a_field_of_the_wrong_kind_is_refused_with_what_belongs_there() {
    let folder = super::copy_of("stored");
    let damages = [
        ("cherries-v2", "/game", "expected the name of a game"),
        ("theorem-v2", "/game", "expected a string, or a file"),
        ("theorem-v2", "/heaps", "expected a number of heaps"),
        ("theorem-v2", "/cases/lines/0/value", "expected an expression"),
    ];
    for (sample, field, message) in damages {
        let text = std::fs::read(folder.path().join(format!("{sample}.json"))).unwrap();
        let mut file: serde_json::Value = serde_json::from_slice(&text).unwrap();
        *file.pointer_mut(field).unwrap() = true.into();
        std::fs::write(folder.path().join("damaged.json"), file.to_string()).unwrap();
        let (status, output) = run(folder.path(), "verify damaged.json");
        assert_ne!(status, 0, "{sample}{field}");
        assert!(output.contains(message) && output.contains("line 1"), "{sample}{field}: {output}");
    }
}
