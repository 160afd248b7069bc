//! Canonical forms and Grundy values, held to the books, to their laws, and to the plain solver.

use super::choices::{Choices, for_all};
use super::random::{GRAPH_GAMES, Position, shuffled};
use super::{ample_budget, assert_refused, budget, classify, game, options, reference, solve, values};
use crate::{CanonicalForm, Options};
use std::cmp::Ordering;
use truel_core::base::words::joined;
use truel_solve::values::Forms;

fn value(name: &str, position: &str) -> CanonicalForm {
    crate::value(&game(name), &position.into(), &options!(), &budget()).unwrap()
}

#[test]
fn grundy_values_are_those_of_the_oeis() {
    // A002187 and A316632.
    assert_eq!(
        values("node-kayles", "16", &options!("family": "path:a", "grundy": true))[1..],
        [1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 0, 5, 2]
    );
    assert_eq!(
        [1, 2, 3, 4, 5, 6].map(|columns| value("node-kayles", &format!("grid:3x{columns}")).nimber.unwrap()),
        [2, 1, 1, 0, 3, 3]
    );
    assert_eq!(value("greedy-nim", "1,2").form.unwrap(), "*2");
}

#[test]
fn octal_periods_are_those_of_guy_and_smith() {
    for (name, expected) in
        [("kayles", (12, 71)), ("octal:0.07", (34, 53)), ("octal:0.137", (34, 52)), ("octal:.156", (349, 3479))]
    {
        let proof = crate::prove(&name.into(), None, None, &options!("grundy": true), &ample_budget()).unwrap();
        assert_eq!(proof.period.zip(proof.preperiod), Some(expected), "{name}");
        let formula = super::rule_language::parse(&proof.formula.unwrap());
        assert!(
            (0..)
                .zip(values(name, "4000", &options!("grundy": true)))
                .all(|(heap, value)| formula.value(&[heap]) == Ok(value as i128))
        );
    }
    let late = "each heap x\nmove x - 1\nmove x - 2 if x == 9000000\n";
    assert!(
        crate::prove(&game(late), None, None, &options!("grundy": true), &ample_budget())
            .unwrap()
            .reason
            .unwrap()
            .contains("9000000")
    );
    assert_eq!(value("kayles", "1000000000000,5").nimber, Some(5));
}

#[test]
fn rare_values_change_no_grundy_value() {
    for_all(25, |_, rng| {
        let digits = [(); 3].map(|()| rng.pick::<usize>(1..8));
        let mut expected = vec![0];
        for heap in 1..=400usize {
            let mut options = std::collections::BTreeSet::new();
            for (digit, rest) in
                digits.iter().zip(1..).filter_map(|(digit, removed)| Some((digit, heap.checked_sub(removed)?)))
            {
                options.extend((digit & if rest == 0 { 1 } else { 2 } > 0).then(|| expected[rest]));
                options
                    .extend((1..rest).filter(|_| digit & 4 > 0).map(|first| expected[first] ^ expected[rest - first]));
            }
            expected.push((0..).find(|value| !options.contains(value)).unwrap());
        }
        assert_eq!(values(&format!("octal:0.{}", joined(digits, "")), "400", &options!("grundy": true)), expected);
    });
}

#[test]
fn moves_to_all_first_heaps_change_no_grundy_value() {
    const GREATEST: usize = 120;
    for_all(60, |_, rng| {
        // A move takes at least `least`, and leaves at least `kept`, from any heap but `barred`.
        let [least, kept, barred]: [usize; 3] = [rng.pick(1..=9), rng.pick(0..=1), rng.pick(1..=40)];
        let result = rng.choice(["x - a", "a - 1"]);
        let guard = format!("{kept} <= {result} <= x - {least} and x != {barred}");
        let mut rules = format!("each heap x\nending normal\nmove {result} if {guard}\nmove x - 2\n");
        let taken_by_split = rng.bool().then(|| rng.pick::<usize>(1..=3));
        if let Some(taken) = taken_by_split {
            rules += &format!("move a, x - a - {taken} if a <= 4\n");
        }
        let mut expected = vec![0];
        for heap in 1..=GREATEST {
            let mut options = std::collections::BTreeSet::from_iter(heap.checked_sub(2).map(|rest| expected[rest]));
            if let Some(last) = heap.checked_sub(least).filter(|_| heap != barred) {
                options.extend((kept..=last).map(|rest| expected[rest]));
            }
            if let Some(rest) = taken_by_split.and_then(|taken| heap.checked_sub(taken)) {
                options.extend((1..=rest.min(4)).map(|first| expected[first] ^ expected[rest - first]));
            }
            expected.push((0..).find(|value| !options.contains(value)).unwrap());
        }
        assert_eq!(values(&rules, &GREATEST.to_string(), &options!("grundy": true)), expected, "{rules}");
    });
}

#[test]
fn nim_on_many_large_heaps_is_won_by_boutons_rule() {
    let normal = options!("players": 2, "ending": "normal");
    let heaps = [100_000, 70_000, 5, 9, 1000, 77];
    let nim_sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
    for (last, winner) in [(nim_sum, 2), (nim_sum + 1, 1)] {
        let solution = solve("nim", &format!("{},{last}", joined(heaps, ",")), &normal);
        assert_eq!(solution.valuation.winner, Some(winner));
    }
}

#[test]
fn hackenbush_strings_are_their_sign_expansions() {
    // Conway, On Numbers and Games: each edge counts 1 until the colour first changes, and then half of the one before.
    for signs in 0..256 {
        let is_blue = |edge: usize| signs >> edge & 1 == 1;
        let mut step = 256;
        let mut sum = 0;
        for edge in 0..8 {
            step /= if step < 256 || is_blue(edge) != is_blue(0) { 2 } else { 1 };
            sum += if is_blue(edge) { step } else { -step };
        }
        let found = value("hackenbush", &String::from_iter((0..8).map(|edge| if is_blue(edge) { 'B' } else { 'W' })));
        assert_eq!(
            (found.form.unwrap(), found.birthday),
            (dashu_ratio::RBig::from_parts(sum.into(), 256u16.into()).to_string(), "8".into())
        );
    }
}

#[test]
fn forms_are_written_as_the_books_do() {
    let budget = budget();
    let mut forms = Forms::new(&budget);
    for (typed, written, mean, temperature) in [
        ("{0|*}", "^", "0", "0"),
        ("{0,*|0}", "^*", "0", "0"),
        ("{0|^*}", "^2", "0", "0"),
        ("{{1*|1}|1}", "1v2*", "1", "0"),
        ("{0|*2}", "^*3", "0", "0"),
        ("{1/4|1/2}", "3/8", "3/8", "-1/8"),
        ("{*|*}", "0", "0", "-1"),
        ("{ 1 | -1 }", "{1|-1}", "0", "1"),
        ("{{3|1}|-1}", "{{3|1}|-1}", "1/2", "3/2"),
        ("{0|{0|-2}}", "{0|{0|-2}}", "0", "0"),
        ("{2|{1|-3}}", "{2|{1|-3}}", "1", "1"),
    ] {
        let form = forms.read(typed).unwrap();
        let heat = forms.heat(form).unwrap();
        assert_eq!([forms.text(form).unwrap(), heat.0.to_string(), heat.1.to_string()], [written, mean, temperature]);
    }
    for (typed, mention) in [
        ("{0|", "expected a form"),
        ("1/3", "power of two"),
        ("{0 0|}", "`,` or `|`"),
        ("*99999", "limit"),
        (&"{".repeat(500), "nesting"),
    ] {
        assert_refused(forms.read(typed), mention);
    }
}

fn form(rng: &mut Choices, depth: usize) -> [String; 2] {
    if depth == 0 || rng.pick::<u8>(..4) == 0 {
        return [["0", "0"], ["1", "-1"], ["-3/2", "3/2"], ["*", "*"], ["*2", "*2"], ["^", "v"], ["-1*", "1*"]]
            [rng.pick(..7)]
        .map(String::from);
    }
    let sides = [(); 2].map(|()| Vec::from_iter((0..rng.pick::<usize>(..3)).map(|_| form(rng, depth - 1))));
    [0, 1].map(|sign| {
        format!(
            "{{{}|{}}}",
            joined(sides[sign].iter().map(|own| &own[sign]), ","),
            joined(sides[1 - sign].iter().map(|own| &own[sign]), ",")
        )
    })
}

#[test]
fn sums_and_order_obey_their_laws() {
    let budget = budget();
    for_all(300, |_, rng| {
        let mut forms = Forms::new(&budget);
        let [[a, minus_a], [b, _], [c, _]] = [(); 3].map(|()| form(rng, 3).map(|text| forms.read(&text).unwrap()));
        let mut sum = |a, b| forms.sum(a, b).unwrap();
        let ab = sum(a, b);
        let bc = sum(b, c);
        let ac = sum(a, c);
        let b_minus_a = sum(b, minus_a);
        assert_eq!((sum(a, minus_a), sum(ab, c)), (Forms::ZERO, sum(a, bc)));
        let order = forms.compared(a, b).unwrap();
        assert_eq!((forms.compared(ac, bc).unwrap(), forms.compared(Forms::ZERO, b_minus_a).unwrap()), (order, order));
        assert_eq!(order == Some(Ordering::Equal), a == b);
        assert_eq!(forms.read(&forms.text(ab).unwrap()).unwrap(), ab);
        let [own, other, both] = [a, b, ab].map(|form| forms.heat(form).unwrap());
        assert!(both.0 == own.0 + other.0 && both.1 <= own.1.max(other.1));
    });
}

#[test]
fn outcomes_agree_with_the_plain_solver() {
    for_all(200, |_, rng| {
        let name = GRAPH_GAMES.into_iter().chain(["clobber"]).nth(rng.pick(..=GRAPH_GAMES.len())).unwrap();
        let position = Position::new(rng, name, 7, 2).in_order(&shuffled(rng, 7));
        let winners =
            [1, 2].map(|first| reference(name, &position, &options!("players": 2, "first": first)).winner.unwrap());
        let outcome = crate::value(&name.into(), &position, &options!(), &budget()).unwrap().outcome;
        assert_eq!(outcome, [['L', 'N'], ['P', 'R']][winners[0] - 1][winners[1] - 1], "{name}");
    });
}

#[test]
fn the_planner_adds_values_only_where_that_is_sound() {
    for_all(40, |_, rng| {
        let heaps = joined((0..4).map(|_| rng.pick::<u8>(..5)), ",");
        let options = super::random::question(rng, 2);
        assert_eq!(solve("kayles", &heaps, &options).valuation, reference("kayles", &heaps.as_str().into(), &options));
    });
    let rows = "BWWB + WBBW + BWBW + WBWW + WWBB + BBWB";
    let options = options!("first": 2, "ending": "normal");
    let added = solve("hackenbush", rows, &options);
    assert_eq!(added.assumed.method, "values");
    assert_eq!(
        added.valuation,
        solve("hackenbush", rows, &Options { method: crate::Method::Reference, ..options }).valuation
    );
}

#[test]
fn rows_and_grids_carry_their_labels() {
    assert_eq!(value("clobber", "BW.WB + .B").position, "1-2-.-2-1 + .-1");
    assert_eq!(value("clobber", "grid:BW./WBW").form, value("clobber", "grid:12./212").form);
    assert_refused(crate::value(&"clobber".into(), &"grid:BW/W".into(), &options!(), &budget()), "row 2");
    assert_eq!(
        classify("cutthroat", "1-2", &options!("every_first": true)).forced_winners,
        Some(vec![Some(1), Some(2)])
    );
}
