//! Expressions, the listing of moves, and errors in rule files.

use super::choices::for_all;
use super::random::expression;
use super::{assert_refused, budget, options, try_solve};
use std::collections::BTreeSet;
use truel_core::base::budget::Ticker;
use truel_core::game::heaps::{HeapGame, positions_up_to};
use truel_core::lang::{Expr, Rules};

pub fn parse(text: &str) -> Expr {
    Rules::parse("heaps x, y\nmove x - a, y", &Default::default()).unwrap().formula(text, None).unwrap()
}

#[test]
fn expressions_mean_what_they_do_in_python() {
    let cases = [
        ("-7 / 2", -4),
        ("-7 % 3", 2),
        ("7 % -3", -2),
        ("2 + 3 * 4 - 1 - 1", 12),
        ("1 <= x <= y", 1),
        ("1 <= y <= x", 0),
        ("not x == 2 or y == 5 and x > 9", 0),
        ("x == 2 or 1 / 0 == 1", 1),
        ("y not in {x, 5}", 0),
        ("if x > y then 1 else if x == 2 then min(y, 9, 4) else 3", 4),
        ("abs(x - y) * -x", -6),
        ("xor(x, y, 1)", 6),
        ("xor_mod(3, 3, 5, 7, 4)", 2),
        ("floor(7 / 2 * 2)", 7),
        ("floor(-y * phi)", -9),
        ("floor(y / sqrt(8) + sqrt(9))", 4),
        ("floor(phi * phi - phi)", 1),
        ("floor(min(phi, x) * 10 + y % 3)", 18),
        // F(150) times phi is a hair under F(151).
        ("floor(9969216677189303386214405760200 * phi)", 16130531424904581415797907386348),
    ];
    for (text, expected) in cases {
        assert_eq!(parse(text).value(&[2, 5]), Ok(expected), "{text}");
    }
    assert!(parse("99999999999999999999 * 99999999999999999999").value(&[]).is_err());
}

#[test]
fn expressions_print_as_they_parse() {
    for_all(500, |case, rng| {
        let expr = parse(&expression(rng, 4, case % 2 == 0));
        let names = ["x".into(), "y".into()];
        // Printing drops brackets that change nothing, as in `a and (b and c)`, so the tree may come back flatter.
        let again = parse(&expr.text(&names));
        assert_eq!(again.text(&names), expr.text(&names));
        for heaps in positions_up_to(&[9, 9]) {
            let slots = [heaps[0].into(), heaps[1].into()];
            assert_eq!(again.value(&slots), expr.value(&slots), "{}", expr.text(&names));
        }
    });
}

#[test]
fn skipping_amounts_finds_the_same_moves_as_trying_each() {
    for_all(400, |_, rng| {
        let guard = expression(rng, 3, true).replace('y', "a");
        let rules =
            Rules::parse(&format!("heaps x, y\nmove x - a, y - a / 3 if {guard}"), &Default::default()).unwrap();
        for heaps in positions_up_to(&[40, 9]).step_by(13) {
            let [x, y] = heaps[..] else { unreachable!("there are two heaps") };
            let allowed = (1..=x).filter(|a| a / 3 <= y).map(|a| {
                rules.moves[0]
                    .guard
                    .value(&[x.into(), y.into(), a.into()])
                    .map(|holds| (holds == 1).then(|| vec![x - a, y - a / 3]))
            });
            let expected = allowed.filter_map(Result::transpose).collect::<Result<BTreeSet<_>, _>>().ok();
            let mut found = BTreeSet::new();
            let listed = rules.for_each_move(
                &heaps,
                crate::Player::new(1).unwrap(),
                &mut Ticker::new(&budget()),
                &mut |result| {
                    found.insert(result.to_vec());
                    Ok(())
                },
            );
            assert_eq!(listed.ok().map(|()| found), expected, "at {heaps:?}");
        }
    });
}

#[test]
fn faults_in_rules_name_their_place() {
    let deep = format!("heaps x\nmove {}x - 1", "(".repeat(100_000));
    let long = format!("heaps x\nmove x{}", " - 1".repeat(100_000));
    let cases = [
        (
            "heaps x\nparam stride = 2\nmove x - strde",
            "line 3: `strde` is neither a heap nor a parameter; did you mean `stride`?\n  move x - strde\n           ^",
        ),
        ("heaps x\nmove x + a", "line 2: at the position 5, the move to 6 grows a heap"),
        ("heaps x\nmove x - 1\nmove x if x == 3", "line 3: at the position 3, the move shrinks no heap"),
        ("heaps x\nmove x - a if a / (x - 2) >= 0", "at the position 2, division by zero"),
        ("heaps x\nmove x - 1 if b > 2", "must appear in the new heaps"),
        ("heaps x\nmove x - 1 if x", "expected a condition"),
        ("heaps x\nmove x - 2a", "2 * a"),
        ("version 2\nheaps x\nmove x - 1", "only version"),
        ("heaps x, x\nmove x - 1, x", "already taken"),
        ("heaps x\nmove x + 1", "needs a `measure` line"),
        (
            "heaps x\nmeasure x\nmove x - 1\nmove x + a - 3 if x == 5",
            "line 4: at the position 5, the move to 5 does not lower the measure",
        ),
        ("heaps x\nmeasure x - 3\nmove x - 1", "at the position 3, the move to 2 makes the measure negative"),
        ("each heap x\nmove 1, x", "line 2: at the position 5, the move to 1,5 leaves a heap that is not smaller"),
        ("heaps x\nmove x - 1 if x * phi > 2", "line 2: `phi` is not a whole number"),
        ("heaps x\nmove floor(x / sqrt(2) / phi)", "one square root"),
        ("heaps x\nmove floor(sqrt(x))", "whole constant"),
        ("heaps x\nmove x - 1 if floor(x / 2 % 2) == 0", "need whole numbers"),
        ("heaps x\nmove x - count", "`each heap`"),
        ("heaps x\nending last\nmove x - 1", "line 2: `last` is not an ending"),
        (&deep, "nesting"),
        (&long, "nesting"),
    ];
    for (rules, mention) in cases {
        assert_refused(try_solve(rules, "5", &options!()), mention);
    }
    let nested = format!("heaps x\nmove {}x - 1{}", "min(x, (".repeat(200), "))".repeat(200));
    assert_eq!(super::value(&nested, "5", &options!()), 2);
}

#[test]
fn statistics_describe_the_non_empty_heaps() {
    let names = truel_core::lang::heap_names(3);
    let rules = Rules::without_moves(names.clone());
    let cases = [
        ("count", [5, 0, 2], 2),
        ("total", [5, 0, 2], 7),
        ("smallest", [5, 0, 2], 2),
        ("largest", [2, 0, 5], 5),
        ("count + total + smallest + largest", [0, 0, 0], 0),
        ("count(x == largest)", [4, 1, 4], 2),
        ("count(x == largest)", [0, 0, 0], 0),
        ("count(6 % x == 0) + x", [4, 0, 3], 5),
        ("count(x > count(x == 1))", [1, 1, 3], 1),
        ("count(x < z)", [1, 0, 3], 1),
    ];
    for (text, heaps, expected) in cases {
        let formula = rules.formula(text, None).unwrap();
        assert!(formula.uses_statistics());
        assert_eq!(formula.text(&names), text);
        assert_eq!(formula.on_heaps(3).value(&heaps), Ok(expected), "{text}");
    }
    let hiding = Rules::without_moves(vec!["total".into()]);
    assert_eq!(hiding.formula("total", None).unwrap(), Expr::Slot(0));
}

#[test]
fn signs_are_read_as_people_write_them() {
    let cases = [
        ("x = y", "x == y"),
        ("0 ≤ x − 1 ≠ 2·y", "0 <= x - 1 != 2 * y"),
        ("¬ x ≥ 3 ∧ y ∈ {1, 2} ∨ y ∉ {4}", "not x >= 3 and y in {1, 2} or y not in {4}"),
        ("min(x, y) = ⌊|x − y| × φ⌋", "min(x, y) == floor(abs(x - y) * phi)"),
        ("floor(x * √2)", "floor(x * sqrt(2))"),
        ("x ⊕ y + 1 = 0", "xor(x, y + 1) == 0"),
        ("x mod 2 = 1", "x % 2 == 1"),
        ("2 * x mod 3 + 1", "2 * x % 3 + 1"),
        ("x mod 2 + y mod 2", "x % 2 + y % 2"),
        ("x mod 3 = y mod 3", "x % 3 == y % 3"),
        ("(x + y) mod (y + 1)", "(x + y) % (y + 1)"),
        ("x = (y mod 3)", "x == y % 3"),
        ("x + y = 1 mod 3", "(x + y) % 3 == 1"),
        ("x ≠ -1 mod 3", "x % 3 != 2"),
        ("x = y + 1 (mod 3) and y > 0", "x % 3 == (y + 1) % 3 and y > 0"),
        ("x ≡ y + 1 mod 3", "x % 3 == (y + 1) % 3"),
        ("x ≢ 0 (mod y + 1)", "x % (y + 1) != 0 % (y + 1)"),
    ];
    for (written, plain) in cases {
        assert_eq!(parse(written), parse(plain), "{written}");
    }
}

#[test]
fn a_mod_with_two_readings_is_refused() {
    let rules = Rules::without_moves(vec!["x".into(), "y".into()]);
    for text in ["x + y mod 2", "x mod y + 1", "x mod 2 * y", "x ⊕ y mod 2"] {
        assert_refused(rules.formula(text, None), "how far `mod` reaches");
    }
    assert_refused(rules.formula("x = y mod 3", None), "a congruence or a remainder");
    assert_refused(rules.formula("x ≡ y", None), "expected `mod`");
    assert_refused(rules.formula("x = y = 1 mod 3", None), "do not chain");
}

#[test]
fn names_that_differ_only_in_case_are_pointed_out() {
    let warnings = |rules| try_solve(rules, "3,4", &options!()).unwrap().assumed.warnings;
    assert!(warnings("heaps x, y\nmove x - a, y - A")[0].contains("line 2: `A` is read as a variable of its own"));
    assert!(warnings("heaps x, y\nparam k = 2\nmove x - K, y")[0].contains("not as the parameter `k`"));
    assert!(warnings("heaps x, y\nmove x - a, y\nmove x, y - A").is_empty());
}

#[test]
fn an_amount_that_is_only_added_is_said_to_stop_at_the_largest_heap() {
    let warnings = |moves: &str| {
        let rules = format!("heaps x, y\nmeasure 99 * x + y\nmove {moves}");
        try_solve(&rules, "1,0", &options!()).unwrap().assumed.warnings
    };
    assert!(warnings("x - 1, y + a if a <= 3")[0].contains("line 3: `a` stops at the largest heap"));
    for sound in ["x - a, y + a", "x - 1, y + a if a <= x", "x - a, y + b if b < a", "x - 1, y + 3"] {
        assert!(warnings(sound).is_empty(), "{sound}");
    }
}

/// The rule file of a built-in game is derived from the description that also lists its moves.
#[test]
fn a_described_game_and_its_rule_file_have_the_same_moves() {
    for (name, k) in [("nim", 1), ("moore-nim", 2), ("moore-nim", 3), ("last-nim", 1), ("chomp", 1)] {
        let entry = truel_core::game::catalogue::entry(name).unwrap();
        let game = truel_core::game::Game::from_catalogue(entry, &[("k".into(), vec![k])].into()).unwrap();
        for count in 1..=4 {
            let on_heaps = game.on_heaps(count, 3).unwrap();
            let (rules, domain) = on_heaps.for_proof(count, 3).unwrap().unwrap();
            for heaps in positions_up_to(&vec![3; count]) {
                let slots: Vec<i128> = heaps.iter().map(|&heap| heap.into()).collect();
                let is_position = on_heaps.game.why_no_position(&heaps).is_none();
                assert_eq!(domain.value(&slots), Ok(is_position.into()), "{name} at {heaps:?}");
                if is_position {
                    assert_eq!(results(&*on_heaps.game, &heaps, 1), results(&*rules, &heaps, 1), "{name} at {heaps:?}");
                }
            }
        }
    }
}

/// The positions that the player with this number can move to.
pub fn results(game: &dyn HeapGame, heaps: &[u64], mover: usize) -> BTreeSet<Vec<u64>> {
    let mut results = BTreeSet::new();
    let mut visit = |result: &[u64]| {
        results.insert(result.to_vec());
        Ok(())
    };
    game.for_each_move(heaps, crate::Player::new(mover).unwrap(), &mut Ticker::new(&budget()), &mut visit).unwrap();
    results
}
