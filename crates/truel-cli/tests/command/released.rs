//! What Truel 0.1 answered to each verb. Fields may be added; these must stay. Never regenerate the snapshots.

use serde_json::Value;

/// The manual lets the values of these change, but not their types.
const REWORDED: [&str; 6] = ["version", "method", "reason", "statement", "formula", "latex"];

fn assert_kept(old: &Value, new: &Value, place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (field, old) in old {
                let new = new.get(field).unwrap_or_else(|| panic!("{place}: {field} is gone"));
                if !(REWORDED.contains(&field.as_str()) && old.is_string() && new.is_string()) {
                    assert_kept(old, new, &format!("{place}: {field}"));
                }
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_kept(old, new, place));
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

#[test]
fn every_verb_keeps_its_released_fields_and_status() {
    let folder = super::copy_of("released");
    for line in std::fs::read_to_string(folder.path().join("answers-0.1.jsonl")).unwrap().lines() {
        let snapshot: Value = serde_json::from_str(line).unwrap();
        let command = snapshot["command"].as_str().unwrap();
        let output = super::truel(folder.path(), &format!("{command} --json --threads 1")).output().unwrap();
        assert_eq!(snapshot["status"], output.status.code().unwrap(), "{command}");
        assert_kept(&snapshot["answer"], &serde_json::from_slice(&output.stdout).unwrap(), command);
    }
}
