//! The planner and the kernel, held to plain enumeration.

use super::choices::for_all;
use super::random::{question, rules};
use super::{budget, cells, game, options, reference, solve, values};
use crate::{Format, Options, Table};
use truel_core::base::words::joined;
use truel_core::game::heaps::{Heaps, cells_up_to, positions_up_to};
use truel_core::lang::Rules;
use truel_core::play::State;
use truel_solve::table::Tabulation;
use truel_solve::{Exhaustive, Oracle};

/// The table's values from the kernel with no plan at all.
fn enumerated(text: &str, to: &[u64], options: &Options) -> Vec<usize> {
    let rules = Rules::parse(text, &Default::default()).unwrap();
    let setup = super::set_up(options);
    let job =
        Tabulation { game: &rules, rules: None, turns: setup.turns, goal: setup.goal().unwrap(), budget: &budget() };
    job.all_layers(to)
        .unwrap()
        .into_iter()
        .skip(setup.first.index() % job.layers())
        .step_by(job.layers())
        .map(usize::from)
        .collect()
}

#[test]
fn plain_enumeration_equals_the_reference_solver() {
    for_all(100, |_, rng| {
        let text = rules(rng, 2);
        let players = rng.pick::<usize>(2..=4);
        let options = question(rng, players);
        let budget = budget();
        let parsed = Rules::parse(&text, &Default::default()).unwrap();
        let setup = super::set_up(&options);
        let play = truel_core::game::heaps::HeapPlay::new(&parsed, &budget);
        let mut solver = Exhaustive::reference(&play, setup.turns, setup.question().unwrap().clone(), &budget);
        let value = |heaps: Heaps| {
            setup
                .goal()
                .unwrap()
                .game_value(solver.value(&State::new(heaps, setup.first)).unwrap().outcome().unwrap(), setup.first)
        };
        assert_eq!(enumerated(&text, &[7, 9], &options), positions_up_to(&[7, 9]).map(value).collect::<Vec<_>>());
    });
}

#[test]
fn the_planner_equals_plain_enumeration_on_random_rules() {
    let mut planned = 0;
    for_all(450, |_, rng| {
        // Only rows of 128 cells or more are searched for a period.
        let to = rng.choice([&[500][..], &[12, 140], &[9, 260], &[70, 8], &[7, 8, 24], &[2, 3, 135]]);
        let text = rules(rng, to.len());
        let players = rng.pick::<usize>(2..=5);
        let options = question(rng, players);
        let expected = |options| enumerated(&text, to, options);
        let expected = expected(&options);
        assert_eq!(values(&text, &joined(to, ","), &options), expected, "{text}");
        let summary = Table::new(&game(&text), &joined(to, ","), &options, &budget()).unwrap().summary().unwrap();
        assert!(
            summary.counts.unwrap().iter().enumerate().all(|(value, &count)| expected
                .iter()
                .filter(|&&cell| cell == value)
                .count() as u64
                == count)
        );
        planned += u32::from(summary.assumed.method == "vector-table");
    });
    assert!(planned > 200, "only {planned} rule files took the fast path");
}

#[test]
fn patterns_carry_across_blocks_and_beyond_a_byte_of_players() {
    let text =
        "heaps x, y\nmove x - a, y - a\nmove x, y - a if 3 <= a <= 9\nmove x - a, y if y % 5 != 2\nmove x, y - 14\n";
    for players in [2, 3, 255, 256, 300] {
        let options = options!("players": players);
        assert_eq!(values(text, "5,20000", &options), enumerated(text, &[5, 20_000], &options), "{players} players");
    }
    let options = options!("players": 40, "coalition": [1, 7, 8, 30], "first": 5);
    assert_eq!(values(text, "5,900", &options), enumerated(text, &[5, 900], &options));
}

#[test]
fn shipped_restrictions_take_the_vector_path_under_any_question() {
    for shipped in crate::games().iter().filter(|game| game.name.starts_with("wythoff")) {
        let options = options!("alliances": "0 1 2; 0 2 1; 1 0 2", "ending": "normal");
        let summary = Table::new(&shipped.name.into(), "40,130", &options, &budget()).unwrap().summary().unwrap();
        assert_eq!(summary.assumed.method == "vector-table", shipped.name != "wythoff-ratio", "{:?}", summary.plan);
        assert_eq!(
            values(shipped.name, "40,130", &options),
            enumerated(shipped.rules.unwrap(), &[40, 130], &options),
            "{}",
            shipped.name
        );
    }
}

#[test]
fn one_large_position_is_solved_without_keeping_the_table() {
    let options = options!("coalition": [2, 3], "players": 4, "first": 2);
    let small = budget().with_memory(4 << 20);
    let solution = crate::solve(&"wythoff-odd".into(), &"1500,2100".into(), &options, &small).unwrap();
    let expected = *values("wythoff-odd", "1500,2100", &options).last().unwrap();
    assert_eq!(solution.valuation.wins, Some(expected == 1));
    let next = Options { first: Some(3), ..options };
    assert_eq!(*values("wythoff-odd", &solution.best_moves[0].name, &next).last().unwrap(), expected);
}

#[test]
fn heap_games_equal_the_reference_solver() {
    for_all(300, |_, rng| {
        let name = rng.choice(["nim", "moore-nim", "last-nim", "chomp"]);
        let players = rng.pick::<usize>(2..=4);
        let mut heaps: Vec<u8> = (0..rng.pick::<usize>(1..=5)).map(|_| rng.pick::<u8>(..4)).collect();
        if name == "chomp" {
            heaps.sort_by(|a, b| b.cmp(a));
        }
        let position = joined(heaps, ",");
        let mut options = question(rng, players);
        options.random.extend((options.coalition.is_none() && rng.bool()).then_some(1));
        assert_eq!(solve(name, &position, &options).valuation, reference(name, &position.as_str().into(), &options));
    });
}

#[test]
fn tables_are_written_cell_for_cell() {
    let written = |name: &str, to, format| {
        let mut bytes = Vec::new();
        Table::new(&name.into(), to, &options!(), &budget()).unwrap().write(format, &mut bytes).unwrap();
        bytes
    };
    for (name, to) in [("subtraction", "9"), ("wythoff", "3,5"), ("nim", "1,0,2"), ("nim", "2,1,1,2")] {
        let expected = values(name, to, &options!());
        let object: serde_json::Value = serde_json::from_slice(&written(name, to, Format::Json)).unwrap();
        let leading = to.matches(',').count();
        assert_eq!(object["values"].to_string().replace(['[', ']'], ""), joined(&expected, ","));
        assert!(object["values"].to_string().starts_with(&format!("{}0", "[".repeat(leading + 1))));
        let csv = String::from_utf8(written(name, to, Format::Csv)).unwrap();
        assert_eq!(
            joined(csv.lines().skip(1).flat_map(|row| row.split(',').skip(leading)), ","),
            joined(&expected, ",")
        );
        assert_eq!(joined(&written(name, to, Format::Npy)[128..], ","), joined(&expected, ","));
    }
    assert!(written("chomp", "1,1", Format::Json).windows(8).any(|cells| cells == b",null],["));
    assert_ne!(
        cells("wythoff", "2,2", &options!("random": [1])),
        cells("wythoff", "2,2", &options!("random": [1], "random_over": "shapes"))
    );
}

#[test]
fn long_strides_and_slow_guards_obey_the_budget() {
    let kind =
        |text, budget| Table::new(&game(text), "40000000", &options!(), &budget).unwrap().summary().unwrap_err().kind();
    assert_eq!(
        kind("heaps x\nmove x - 5000000 * a if a <= 5", budget().with_memory(50 << 20)),
        crate::ErrorKind::OutOfMemory
    );
    assert_eq!(
        kind("heaps x\nmove x - 1 if x * x % 10007 < 5000", budget().with_time_limit(0.01).unwrap()),
        crate::ErrorKind::OutOfTime
    );
}

#[test]
fn a_table_answers_where_the_short_cut_by_proof_fails() {
    let faulty_far_away = "heaps x, y\nmove x - 1, y\nmove x, y if x == 100000\n";
    assert_eq!(super::value(faulty_far_away, "1100,1100", &options!()), 1100 % 3);
}

#[test]
fn the_planner_obeys_the_budget() {
    let lines = |rule: &dyn Fn(usize) -> String| format!("heaps x, y\n{}", joined((0..2000).map(rule), "\n"));
    let kind =
        |text: String, budget| Table::new(&game(&text), "1000000,10", &options!(), &budget).err().unwrap().kind();
    let slow = lines(&|line| format!("move x - a, y if a * a % 1000003 == {line}"));
    assert_eq!(kind(slow, budget().with_time_limit(0.05).unwrap()), crate::ErrorKind::OutOfTime);
    let large = lines(&|line| format!("move x - a - {line}, y if a % 4000 != 1"));
    assert_eq!(kind(large, budget().with_memory(8 << 20)), crate::ErrorKind::OutOfMemory);
}

/// The share of cells, in percent, that a table of a shipped game fills one at a time.
fn percent_of_single_cells(name: &str, most: &[u64]) -> u64 {
    let text = crate::games().iter().find(|game| game.name == name).unwrap().rules.unwrap();
    let setup = super::set_up(&options!());
    let rules = Rules::parse(text, &Default::default()).unwrap().for_players(setup.turns.players);
    let job = Tabulation {
        game: &rules,
        rules: Some(&rules),
        turns: setup.turns,
        goal: setup.goal().unwrap(),
        budget: &budget(),
    };
    let mut kernel = job.kernel::<u8>(most, setup.first, false).unwrap();
    while kernel.advance().unwrap() {}
    100 * kernel.single_cells() / cells_up_to(most)
}

#[test]
fn rows_with_long_periods_or_with_none_are_filled_by_vectors() {
    for name in ["wythoff-odd", "wythoff-bounded"] {
        let percent = percent_of_single_cells(name, &[5000, 12_000]);
        assert!(percent < 8, "{name} fills {percent}% of its cells singly");
    }
}

/// Slanting rays with gaps make rows without a period, which is where saturated rays take over.
#[test]
fn saturated_rays_equal_plain_enumeration() {
    for_all(30, |case, rng| {
        let mut text = "heaps x, y\nmove x - a, y - a\nmove x - a, y if a % 2 == 1\n".to_string();
        for _ in 0..rng.pick::<usize>(0..=2) {
            let stride = rng.choice([2, 2, 3, 4]);
            text += &format!("move x, y - a if a % {stride} == 1 and a > {}\n", rng.choice([0, 0, 5]));
        }
        let players = rng.pick::<usize>(2..=4);
        let options = if case % 2 == 0 { options!() } else { question(rng, players) };
        assert_eq!(values(&text, "150,330", &options), by_cells(&text, &[150, 330], &options), "{text}");
    });
    let text = crate::games().iter().find(|game| game.name == "wythoff-bounded").unwrap().rules.unwrap();
    assert_eq!(values(text, "200,4500", &options!()), by_cells(text, &[200, 4500], &options!()));
}

/// A row is filled in several runs, and the ray's least score must pass from each to the next.
#[test]
fn a_ray_to_all_earlier_cells_equals_plain_enumeration() {
    let other_moves = ["x - a, y - a", "x, y - 1", "x, y - 3", "x, y - a if a % 2 == 1", "x, y - a if a > 2"];
    for_all(40, |_, rng| {
        let mut text = "heaps x, y\nmove x, y - a\nmove x - a, y\n".to_string();
        for other in other_moves.into_iter().filter(|_| rng.bool()) {
            text += &format!("move {other}\n");
        }
        let options = options!("players": rng.pick::<usize>(2..=5), "ending": rng.choice(["normal", "misere"]));
        let to = rng.choice([[30, 40], [20, 140]]);
        assert_eq!(values(&text, &joined(to, ","), &options), enumerated(&text, &to, &options), "{text}");
    });
}

/// The table's values with no short cut along the rows, which a rule that must be enumerated turns off. It has no move.
fn by_cells(text: &str, to: &[u64], options: &Options) -> Vec<usize> {
    let text = format!("{text}\nmove x / 2, y if x < 0\n");
    let table = Table::new(&game(&text), "3,3", options, &budget()).unwrap();
    assert_eq!(table.summary().unwrap().assumed.method, "enumerated-table");
    values(&text, &joined(to, ","), options)
}

#[test]
fn handovers_stop_at_the_same_move_in_every_run() {
    let run = || super::classify("wythoff", "2000,3000", &options!("ending": "normal"));
    let found = run();
    assert!(found.queer && !found.handovers_complete);
    assert_eq!(super::json(&found), super::json(&run()));
}

#[test]
fn a_limit_on_steps_stops_a_table() {
    let limited = budget().with_step_limit(1 << 10);
    let solved = crate::solve(&"wythoff".into(), &"2000,3000".into(), &options!(), &limited);
    assert!(solved.is_err_and(|error| error.is_unknown()));
}
