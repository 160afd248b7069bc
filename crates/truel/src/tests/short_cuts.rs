//! Speed-ups that only some games, questions or shapes of rule meet, each held to the plain solver.

use super::choices::for_all;
use super::random::{Position, question, shuffled};
use super::{budget, cutthroat_without, game, options, solve, value, verdicts};
use crate::{Budget, Ending, Input, Method, Options};
use truel_core::base::players::{Player, PlayerSet};
use truel_core::base::words::joined;
use truel_solve::search::probes::Event;

/// Holds every move's value to the reference solver's, and gives the method that was used.
fn assert_agrees(name: &str, position: &Input, options: &Options, budget: &Budget) -> String {
    let [fast, plain] = [Method::Auto, Method::Reference].map(|method| {
        crate::solve(&game(name), position, &Options { method, all_moves: true, ..options.clone() }, budget).unwrap()
    });
    assert_eq!(verdicts(&fast), verdicts(&plain), "{name}");
    fast.assumed.method
}

#[test]
fn retrograde_analysis_agrees_with_the_search_on_every_move() {
    for_all(120, |case, rng| {
        let players = rng.pick::<usize>(2..=8);
        let size = if case % 12 == 0 { 23 } else { rng.pick::<usize>(3..=18) };
        let mut position = Position::new(rng, "cutthroat", size, players);
        let is_even = case % 3 == 0;
        let label = |vertex: usize| 1 + if is_even { vertex % players } else { rng.pick::<usize>(..players) };
        position.labels = (0..size).map(label).map(|owner| owner.to_string()).collect();
        let options = Options { ending: None, all_moves: true, ..question(rng, players) };
        let threads = || Budget::default().with_threads(3).unwrap();
        let table = cutthroat_without(&["thresholds", "plans", "sums"], &position.input(), &options, &threads());
        let search = cutthroat_without(&["lockstep", "sets", "sums"], &position.input(), &options, &threads());
        assert_eq!(verdicts(&table), verdicts(&search));
    });
    assert!(Event::RetrogradeRun.count() > 100, "only {} were run", Event::RetrogradeRun.count());
}

#[test]
fn a_win_with_repertoires_is_a_real_win() {
    for_all(300, |_, rng| {
        let players = rng.pick::<usize>(3..=6);
        let size = rng.pick::<usize>(8..=18);
        let labels = shuffled(rng, size).iter().map(|vertex| (vertex % players + 1).to_string()).collect();
        let edges = (0..rng.pick(2 * size..3 * size)).map(|_| (rng.pick(..size), rng.pick(..size))).collect();
        let position = Position { labels, edges }.input();
        let coalition = Some(shuffled(rng, players)[..players / 2].iter().map(|seat| seat + 1).collect());
        let options = Options { ending: None, all_moves: true, coalition, alliances: None, ..question(rng, players) };
        let narrow = cutthroat_without(&["thresholds", "plans", "bounds"], &position, &options, &budget());
        let search = cutthroat_without(&["lockstep", "plans", "bounds"], &position, &options, &budget());
        assert_eq!(verdicts(&narrow), verdicts(&search));
    });
    assert!(Event::RepertoiresWon.count() > 100, "only {} won", Event::RepertoiresWon.count());
}

#[test]
fn cherries_on_forests_agrees_with_the_reference() {
    for_all(150, |_, rng| {
        let players = rng.pick::<usize>(2..=4);
        let size = rng.pick::<usize>(2..=11);
        // Positions of Hackenbush are forests.
        let forest = Position::new(rng, "hackenbush", size, players);
        assert_agrees("cherries", &forest.input(), &question(rng, players), &budget());
    });
}

#[test]
fn sets_of_winners_agree_with_the_reference_for_any_matrix() {
    for_all(400, |case, rng| {
        let (name, players) =
            (["cutthroat", "cherries", "col", "clobber"][case as usize % 4], rng.pick::<usize>(3..=9));
        let size = if name == "col" { 4 } else { 11 };
        let mut position = Position::new(rng, name, size, players);
        position.labels.iter_mut().filter(|_| name != "cutthroat").for_each(|label| label.truncate(1));
        let options = Options { coalition: None, without: vec!["lockstep".into()], ..question(rng, players) };
        assert_agrees(name, &position.input(), &options, &budget());
    });
}

#[test]
fn counts_of_moves_rule_out_no_true_winner() {
    let mut shortened = 0;
    for_all(150, |case, rng| {
        let name = ["col", "snort", "node-kayles"][case as usize % 3];
        let players = rng.pick::<usize>(3..=4);
        let mut position = Position::new(rng, name, if name == "node-kayles" { 14 } else { 5 }, players);
        position.labels.iter_mut().for_each(|label| label.truncate(1));
        let options = Options { coalition: None, ending: Some(Ending::Elimination), ..question(rng, players) };
        assert_agrees(name, &position.input(), &options, &budget());
        let [with_bounds, without_bounds] = [vec![], vec!["bounds".into()]].map(|without| {
            let counted = budget();
            crate::solve(&name.into(), &position.input(), &Options { without, ..options.clone() }, &counted).unwrap();
            counted.progress().nodes
        });
        shortened += u32::from(with_bounds < without_bounds);
    });
    assert!(shortened >= 10, "the counts shortened only {shortened} searches");
}

#[test]
fn pruning_between_two_players_changes_no_value() {
    for_all(600, |case, rng| {
        let name = ["col", "snort", "node-kayles"][case as usize % 3];
        let size = rng.pick::<usize>(2..if name == "node-kayles" { 17 } else { 10 });
        let mut position = Position::new(rng, name, size, 2);
        position.labels.iter_mut().for_each(|label| label.truncate(1));
        let without = Vec::from_iter(rng.bool().then(|| "symmetry".into()));
        let options =
            Options { ending: Some(rng.choice([Ending::Normal, Ending::Elimination])), without, ..question(rng, 2) };
        assert_agrees(name, &position.input(), &options, &budget());
    });
}

#[test]
fn the_order_of_the_vertices_hardly_changes_the_work() {
    let edges =
        (0..30).flat_map(|cell| [(cell % 6 > 0).then(|| (cell - 1, cell)), (cell >= 6).then(|| (cell - 6, cell))]);
    let labels = (0..30).map(|cell| ((cell / 6 + cell % 6) % 4 + 1).to_string()).collect();
    let grid = Position { labels, edges: edges.flatten().collect() };
    let mut nodes = Vec::new();
    for_all(4, |_, rng| {
        let counted = budget();
        let options = options!("coalition": [1, 3], "without": ["lockstep"]);
        crate::solve(&"cutthroat".into(), &grid.in_order(&shuffled(rng, 30)), &options, &counted).unwrap();
        nodes.push(counted.progress().nodes);
    });
    assert!(*nodes.iter().max().unwrap() < 3 * nodes.iter().min().unwrap(), "{nodes:?}");
}

#[test]
fn handovers_are_the_forced_winners_after_each_move() {
    let mut queer = 0;
    for_all(300, |_, rng| {
        let players = rng.pick::<usize>(3..=5);
        let position = Position::new(rng, "cutthroat", 9, players).input();
        let options = options!("players": players);
        let classify = |options: &Options| crate::classify(&"cutthroat".into(), &position, options, &budget()).unwrap();
        let found = classify(&options);
        if found.queer && found.handovers_complete {
            let after = |name: String| {
                Some((classify(&Options { after: vec![name.clone()], ..options.clone() }).forced_winner?, name))
            };
            let moves = crate::view(&"cutthroat".into(), &position, &options, &budget()).unwrap().moves;
            assert!(found.handovers.into_iter().map(|own| (own.to, own.name)).eq(moves.into_iter().filter_map(after)));
            queer += 1;
        }
    });
    assert!(queer >= 10, "{queer}");
    let never = &mut |_: &PlayerSet| panic!("no pair with the mover wins");
    assert_eq!(truel_solve::handed_to(4, Player::at(0), Some(&[vec![2, 3], vec![1, 3, 4]]), never).unwrap(), None);
}

#[test]
fn cones_and_probed_lines_agree_with_the_reference() {
    const MOVES: [&str; 9] = [
        "x - a, y - b",
        "x - a - 1, y - 2 * b - a",
        "x - a - b, y - b - c",
        "x - a, y - a if 2 * a <= x",
        "x, y - a if 3 * a >= y + x",
        "x - 2 * a, y - a if (a * x + y) % 3 == 1",
        "x - a, y if a < y and x % (y - a) != 1",
        "x - a, y - a if a < min(x, y) and (max(x, y) - a) / (min(x, y) - a) == max(x, y) / min(x, y)",
        "x - a, y if a * a <= x + y",
    ];
    for_all(150, |_, rng| {
        let others = rng.choice(["", "move x - a, y\n", "move x, y - a\nmove x - 1, y\n"]);
        let text = format!("heaps x, y\n{others}move {}\nmove {}\n", rng.choice(MOVES), rng.choice(&MOVES[3..]));
        let (position, players) =
            (format!("{},{}", rng.pick::<u8>(4..10), rng.pick::<u8>(4..10)), rng.pick::<usize>(2..=4));
        assert_eq!(
            assert_agrees(&text, &position.as_str().into(), &question(rng, players), &budget()),
            "cell-table",
            "{text}"
        );
    });
    let hidden = "heaps x, y\nmove x - a, y\nmove x, y - a if x / (y - a) > 0\n";
    super::assert_refused(super::try_solve(hidden, "5,5", &options!()), "division by zero");
}

#[test]
fn chomp_on_stairs_agrees_with_the_reference() {
    for_all(80, |_, rng| {
        let mut rows = Vec::from_iter((0..rng.pick::<usize>(1..=5)).map(|_| rng.pick::<u8>(..7)));
        rows.sort_by(|a, b| b.cmp(a));
        let players = rng.pick::<usize>(2..=5);
        assert_eq!(
            assert_agrees("chomp", &joined(rows, ",").as_str().into(), &question(rng, players), &budget()),
            "stair-table"
        );
    });
}

#[test]
fn random_players_along_rays_agree_with_the_reference() {
    for_all(60, |_, rng| {
        let name = rng.choice(["wythoff", "nim", "heaps x, y\nmove x - 2 * a, y - a\nmove x, y - 2 * a\n"]);
        let (position, players) =
            (format!("{},{}", rng.pick::<u8>(8..11), rng.pick::<u8>(8..11)), rng.pick::<usize>(2..=4));
        let random = shuffled(rng, players).iter().take(rng.pick::<usize>(1..=2)).map(|seat| seat + 1).collect();
        let options = Options { coalition: None, random, ..question(rng, players) };
        assert_eq!(assert_agrees(name, &position.as_str().into(), &options, &budget()), "ray-table");
    });
    let overlapping = "heaps x\nmove x - a\nmove x - 2 * a\n";
    assert_eq!(solve(overlapping, "12", &options!("random": [1])).assumed.method, "exhaustive");
}

#[test]
fn rows_of_chomp_that_grow_are_refused_however_long() {
    for rows in ["2,8", "2,88888888888888888888", "88888888888888888888,88888888888888888889"] {
        super::assert_refused(super::try_solve("chomp", rows, &options!()), "must not get longer");
    }
    // Two rows are lost for the mover exactly if the first is longer by one square.
    assert_eq!(value("chomp", "88888888888888888889,88888888888888888888", &options!("players": 2)), 1);
}
