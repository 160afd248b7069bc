//! Certificates verify, and no falsified one does.

use super::choices::for_all;
use super::random::{GRAPH_GAMES, Position, question};
use super::{assert_refused, budget, file, game, options};
use crate::{Input, Options, Verification};
use serde_json::{Value, json};

fn certify(game: &Input, position: &Input, options: &Options) -> (crate::Solution, Value) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.json");
    let solution = crate::solve_with_certificate(game, position, options, &budget(), &path).unwrap();
    (solution, serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap())
}

fn verify(certificate: &Value) -> Verification {
    crate::verify(&file("proof.json", &certificate.to_string()), &budget()).unwrap()
}

#[test]
fn certificates_verify_and_every_falsified_part_is_rejected() {
    for_all(60, |case, rng| {
        let (name, position) = match GRAPH_GAMES.get(case as usize % 8) {
            Some(name) => (*name, Position::new(rng, name, 5, 3).input()),
            None => {
                (["wythoff-odd", "heaps x, y\nmove x - a, y\nmove x - 1, y - a\n"][case as usize % 2], "3,4".into())
            }
        };
        let (solution, honest) = certify(&game(name), &position, &question(rng, 3));
        assert_eq!((verify(&honest).valid, verify(&honest).valuation), (true, solution.valuation));
        let rejects = |what: &str, falsify: &dyn Fn(&mut Value)| {
            let mut forged = honest.clone();
            falsify(&mut forged);
            assert!(!verify(&forged).valid, "{what} was accepted");
        };
        let other = |value: &Value| {
            json!(if honest["coalition"].is_null() {
                value.as_u64().unwrap() % 3 + 1
            } else {
                1 - value.as_u64().unwrap()
            })
        };
        rejects("a false claim", &|forged| forged["claim"] = other(&forged["claim"]));
        for field in ["game", "position", "players", "first", "ending", "claim", "steps"] {
            rejects(field, &|forged| _ = forged.as_object_mut().unwrap().remove(field));
        }
        for step in 0..honest["steps"].as_array().unwrap().len().min(25) {
            rejects("a false value", &|forged| forged["steps"][step]["value"] = other(&forged["steps"][step]["value"]));
            rejects("a false move", &|forged| forged["steps"][step]["move"] = json!("9,9"));
            rejects("a false position", &|forged| {
                forged["steps"][step]["position"][0] = json!(forged["steps"][step]["position"][0].as_u64().unwrap() ^ 1)
            });
            rejects("a false mover", &|forged| {
                forged["steps"][step]["mover"] = json!(forged["steps"][step]["mover"].as_u64().unwrap() % 3 + 1)
            });
            rejects("a missing step", &|forged| _ = forged["steps"].as_array_mut().unwrap().remove(step));
        }
    });
}

#[test]
fn a_legal_but_losing_move_or_another_start_is_rejected() {
    let (_, honest) = certify(&"nim".into(), &"1,2".into(), &options!("players": 2, "ending": "normal"));
    for (pointer, value) in [
        ("/steps/0/move", json!("0,2")),
        ("/position", json!("2,2")),
        ("/ending", json!("misere")),
        ("/first", json!(2)),
    ] {
        let mut forged = honest.clone();
        *forged.pointer_mut(pointer).unwrap() = value;
        assert!(!verify(&forged).valid, "{pointer}");
    }
}

#[test]
fn other_files_and_versions_are_refused() {
    assert_refused(crate::verify(&file("c.json", "{\"nodes\": []}"), &budget()), "not a whole certificate");
    assert_refused(
        crate::verify(&file("c.json", "{\"format\": \"truel-certificate\", \"version\": 3}"), &budget()),
        "version 3",
    );
}

#[test]
fn a_certificate_past_the_limit_is_refused_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let (options, path) = (options!("set": ["take=1"]), folder.path().join("proof.json"));
    assert_refused(
        crate::solve_with_certificate(
            &"subtraction".into(),
            &"1000005".into(),
            &Options { method: crate::Method::Reference, ..options },
            &budget(),
            &path,
        ),
        "states in a certificate",
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
