//! The decision procedure, held to brute force, and proved formulas, held to large tables.

use super::choices::for_all;
use super::random::{expression, question, rules};
use super::rule_language::parse;
use super::{assert_refused, budget, game, options, solve, values};
use crate::game::heaps::positions_up_to;
use crate::prove::Compiler;
use crate::{Options, Proof, Status};
use dashu_int::UBig;

fn prove(name: &str, claim: Option<&str>, scope: Option<&str>, options: &Options) -> Proof {
    crate::prove(&game(name), claim, scope, options, &budget().with_time_limit(120.0).unwrap()).unwrap()
}

#[test]
fn automata_agree_with_evaluation() {
    for_all(300, |_, rng| {
        let expr = parse(&expression(rng, 3, true));
        let automaton = Compiler::new(2, None, &budget()).condition(&expr).unwrap();
        let far = (0..20).map(|_| [rng.pick::<u64>(..1 << 40), rng.pick::<u64>(..1 << 40)].into_iter().collect());
        for point in positions_up_to(&[25, 25]).chain(far) {
            let expected =
                expr.value(&[point[0].into(), point[1].into()]).map_or(Compiler::FAULT, |holds| holds as u32);
            assert_eq!(automaton.at(&[point[0].into(), point[1].into()]), expected, "at {point:?}");
        }
    });
}

#[test]
fn bounded_sentences_agree_with_brute_force() {
    for_all(200, |_, rng| {
        let (expr, budget) = (parse(&format!("not (x <= 20 and y <= 37 and {})", expression(rng, 3, true))), budget());
        let set = Compiler::new(2, None, &budget).condition(&expr).unwrap();
        let members: Vec<Vec<UBig>> = positions_up_to(&[20, 37])
            .filter(|p| expr.value(&[p[0].into(), p[1].into()]) == Ok(0))
            .map(|p| vec![p[0].into(), p[1].into()])
            .collect();
        assert_eq!(set.count(), Some(members.len().into()));
        assert_eq!(set.least_in_order(&budget).unwrap().as_ref(), members.first());
        assert_eq!(set.least_by_sum().as_ref(), members.iter().min_by_key(|member| &member[0] + &member[1]));
        let exists = set.least_over(1, &budget).unwrap();
        assert!(
            (0..24u8)
                .map(UBig::from)
                .all(|x| (exists.at(std::slice::from_ref(&x)) == 0) == members.iter().any(|member| member[0] == x))
        );
    });
}

fn assert_fits_table(name: &str, options: &Options, formula: &str) {
    let mover = options.first.unwrap_or(1);
    let (formula, mover) = (parse(formula).with_symbol(crate::lang::Symbol::Mover, mover), mover as i128);
    for (heaps, value) in positions_up_to(&[500, 800]).zip(values(name, "500,800", options)).step_by(7) {
        assert_eq!(formula.value(&[heaps[0].into(), heaps[1].into(), mover]), Ok(value as i128), "{name} at {heaps:?}");
    }
}

#[test]
fn proved_formulas_fit_much_larger_tables() {
    for name in
        ["", "-larger", "-smaller", "-floor", "-short-diagonal", "-emptying", "-multiples", "-even", "-odd-even"]
            .map(|end| format!("wythoff{end}"))
    {
        for options in [options!("players": 3), options!("players": 4)] {
            let proof = prove(&name, None, None, &options);
            assert_eq!(proof.status, Status::Proved, "{name}");
            assert_fits_table(&name, &options, &proof.formula.unwrap());
        }
    }
    let mut proved = 0;
    for_all(30, |_, rng| {
        let (text, options) = (rules(rng, 2), question(rng, 3));
        let proof = crate::prove(&game(&text), None, None, &options, &budget().with_time_limit(0.7).unwrap()).unwrap();
        if proof.status == Status::Proved && proof.assumed.method == "automata" {
            assert_fits_table(&text, &options, &proof.formula.unwrap());
            proved += 1;
        }
    });
    assert!(proved > 0);
}

#[test]
fn the_formula_for_three_players_is_no_longer_than_theorem_7() {
    let theorem = "if max(x, y) == 0 then 0 else if min(x, y) == 0 then 1 else if min(x, y) == 1 and max(x, y) == 2 then 2 else \
                   if min(x, y) == 1 and max(x, y) >= 3 or min(x, y) == 2 or min(x, y) >= 3 and max(x, y) == min(x, y) + 1 then 0 else 1";
    assert_eq!(prove("wythoff", Some(theorem), None, &options!()).status, Status::Proved);
    let found = prove("wythoff", None, None, &options!());
    assert!(found.formula.as_ref().unwrap().len() <= theorem.len(), "{found}");
    assert!(
        !found.holds_for_more_players && prove("wythoff", None, None, &options!("players": 4)).holds_for_more_players
    );
}

#[test]
fn claims_get_their_least_counterexample() {
    let claim = "if x == 0 and y == 0 then 0 else if x == y or x == 0 or y == 0 then 1 else 2";
    let late = "heaps x, y\nmove x - a, y\nmove x, y - a\nmove x - a, y - a if a < 7000001\n";
    let found = prove(late, Some(claim), None, &options!("players": 4));
    assert_eq!(
        (found.counterexample.unwrap().join(","), found.claimed_value, found.true_value),
        ("7000001,7000001".into(), Some(1), Some(2))
    );
    assert_eq!(prove("wythoff", Some("2"), Some("1 <= x < y"), &options!("players": 4)).status, Status::Proved);
    assert_eq!(
        prove("wythoff", Some("2"), Some("5 <= x <= y"), &options!("players": 4)).counterexample.unwrap(),
        ["5", "5"]
    );
    let by_mover = prove("subtraction", Some("x % 3 == 0"), None, &options!("set": ["take=1"], "coalition": [1]));
    assert_eq!((by_mover.status, by_mover.counterexample_mover), (Status::Refuted, Some(2)));
}

#[test]
fn nothing_is_overclaimed() {
    assert_eq!(prove("wythoff", None, None, &options!("players": 2)).status, Status::Unknown);
    assert_eq!(prove("wythoff-ratio", None, None, &options!("players": 4)).status, Status::Observed);
    // The tables all fit one pattern, which is false far beyond them.
    assert_eq!(
        prove(
            "heaps x\nmove x - 1\nmove x - 2 if x == 9000001\n",
            None,
            None,
            &options!("players": 2, "ending": "normal")
        )
        .status,
        Status::Proved
    );
    assert_eq!(
        prove(
            "heaps x\nmove x - 1\nmove x - 2 if x == 9000000\n",
            None,
            None,
            &options!("players": 2, "ending": "normal")
        )
        .status,
        Status::Unknown
    );
    for (rule, fault) in [
        ("x if x == 9000000", "shrinks no heap"),
        ("x + 1 if x == 9000000", "grows"),
        ("x - 1 if x != 9000000 or 1 / 0 == 0", "division by zero"),
    ] {
        let result =
            crate::prove(&game(&format!("heaps x\nmove x - 1\nmove {rule}\n")), None, None, &options!(), &budget());
        assert_refused(result, &format!("9000000, {}{fault}", if fault.starts_with('d') { "" } else { "the move " }));
    }
}

#[test]
fn one_heap_has_its_period_and_three_heaps_are_proved() {
    let found = prove("subtraction", None, None, &options!("set": ["take=2,5"]));
    assert_eq!((found.preperiod, found.period), (Some(4), Some(3)));
    assert_eq!(prove("nim", None, None, &options!("players": 5, "heaps": 3)).status, Status::Proved);
}

#[test]
fn huge_heaps_are_answered_with_a_best_move() {
    let heap = "7".repeat(60);
    let solution = solve("wythoff", &format!("{heap},{heap}"), &options!("players": 5));
    assert_eq!(
        (solution.valuation.value, solution.assumed.method.as_str(), solution.line[0].name.as_str()),
        (Some(1), "proved-formula", "0,0")
    );
    let error = super::try_solve("wythoff", &format!("{heap},{heap}"), &options!("players": 2)).unwrap_err();
    assert!(error.is_unknown() && error.to_string().contains("too large to tabulate"));
}
