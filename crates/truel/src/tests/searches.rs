//! The search, the classification and the explanations, held to the reference solver.

use super::choices::for_all;
use super::random::{GRAPH_GAMES, Position, question, shuffled};
use super::{budget, classify, cutthroat_without, options, reference, solve, value, verdicts};
use crate::{Budget, Ending, ErrorKind, Method, Options};
use std::collections::HashSet;
use truel_core::base::players::{Player, PlayerSet};
use truel_core::game::board::{Board, Narrow, Pieces, Shapes};
use truel_solve::search::Techniques;
use truel_solve::search::probes::Event;

#[test]
fn combinations_of_techniques_agree_with_the_reference() {
    for_all(5000, |case, rng| {
        let (game, players) =
            (if case & 1 == 0 { "cutthroat" } else { rng.choice(GRAPH_GAMES) }, rng.pick::<usize>(2..=5));
        let size = rng.pick::<usize>(1..if game == "cutthroat" { 13 } else { 7 });
        let position = Position::new(rng, game, size, players).input();
        let without =
            Vec::from_iter(Techniques::NAMES.map(String::from).into_iter().filter(|_| rng.pick::<u8>(..3) == 2))
                .into_iter();
        let eager = (case & 2 == 0).then(|| "thresholds".into());
        let options = Options { without: without.chain(eager).collect(), ..question(rng, players) };
        let small = Budget::default().with_threads(rng.pick::<usize>(1..=3)).unwrap().with_memory(rng.choice([
            1,
            2000,
            1 << 20,
        ]));
        assert_eq!(
            crate::solve(&game.into(), &position, &options, &small).unwrap().valuation,
            reference(game, &position, &options)
        );
    });
    for event in [Event::Sampled, Event::ThreadAdded, Event::OptionsDivided, Event::PlanProved, Event::RetrogradeRun] {
        assert!(event.count() >= 10, "{event:?} was met only {} times", event.count());
    }
}

#[test]
fn deadlines_and_bounds_agree_with_the_reference_on_every_move() {
    for_all(1500, |case, rng| {
        let players = rng.pick::<usize>(3..=8);
        let position = if case % 3 > 0 {
            Position::stars(rng, players)
        } else {
            Position::new(rng, "cutthroat", 12, players.min(4))
        }
        .input();
        let options = Options { all_moves: true, ..question(rng, players) };
        let [fast, plain] = [Method::Auto, Method::Reference].map(|method| {
            let moves = crate::solve(&"cutthroat".into(), &position, &Options { method, ..options.clone() }, &budget())
                .unwrap()
                .moves;
            super::json(&moves)
        });
        assert_eq!(fast, plain);
    });
}

#[test]
fn threads_and_eviction_change_no_answer_in_long_searches() {
    for_all(12, |case, rng| {
        let game = ["cutthroat", "cutthroat", "cherries"][case as usize % 3];
        let players = rng.pick::<usize>(2..=4);
        let labels = truel_core::base::words::joined(shuffled(rng, 16).iter().map(|vertex| vertex % players + 1), ",");
        let options = Options { labels: Some(labels), all_moves: true, ending: None, ..question(rng, players) };
        let crowded = Budget::default().with_threads(4).unwrap().with_memory(20_000);
        let [fast, plain] = [(Method::Auto, &crowded), (Method::Reference, &budget())].map(|(method, budget)| {
            let without = vec!["bounds".into(), "ordering".into(), "symmetry".into(), "lockstep".into()];
            crate::solve(&game.into(), &"grid:4x4".into(), &Options { method, without, ..options.clone() }, budget)
                .unwrap()
        });
        assert_eq!(super::json(&fast.moves), super::json(&plain.moves));
    });
    // Each search that is long enough adds three threads.
    assert!(Event::ThreadAdded.count() >= 9, "only {} threads were added", Event::ThreadAdded.count());
}

#[test]
fn plans_and_sampling_change_no_answer_on_larger_boards() {
    for_all(64, |case, rng| {
        let players = rng.pick::<usize>(3..=4);
        let mut position = Position::new(rng, "cutthroat", 28, players);
        position.labels = shuffled(rng, 28).iter().map(|vertex| (vertex % players + 1).to_string()).collect();
        let options = Options { ending: None, all_moves: case % 2 == 0, ..question(rng, players) };
        let options = Options { coalition: Some(vec![rng.pick::<usize>(1..=players)]), alliances: None, ..options };
        let run = |without: &[&str]| {
            let threads = Budget::default().with_threads(1 + case as usize % 3).unwrap();
            let found = cutthroat_without(without, &position.input(), &options, &threads);
            assert!(!found.line_truncated);
            found
        };
        let helped = run(&["bounds", "lockstep"]);
        let plain = run(&["bounds", "lockstep", "plans", "sampling"]);
        assert_eq!(verdicts(&helped), verdicts(&plain));
    });
    assert!(Event::PlanProved.count() >= 5, "only {} plans were proved", Event::PlanProved.count());
}

#[test]
fn every_width_of_bit_set_gives_the_same_answer() {
    for_all(20, |case, rng| {
        let mut position = Position::new(rng, "cutthroat", 9, 3);
        let options = question(rng, 3);
        let expected = reference("cutthroat", &position.input(), &options);
        // Lone vertices are swept away at the start, but they push the others across words.
        position.labels.resize([70, 200, 400, 900, 1500][case as usize % 5], "1".into());
        let order = shuffled(rng, position.labels.len());
        assert_eq!(
            crate::solve(&"cutthroat".into(), &position.in_order(&order), &options, &budget()).unwrap().valuation,
            expected
        );
    });
}

#[test]
fn the_order_of_moves_changes_no_answer() {
    for_all(300, |_, rng| {
        // Hackenbush is left out, as the order of its vertices says where the ground is.
        let game = ["cutthroat", "toppling-dominoes", "cherries", "col", "snort"][rng.pick::<usize>(..5)];
        let players = rng.pick::<usize>(2..=4);
        let position = Position::new(rng, game, 6, players);
        let mut options = question(rng, players);
        if options.coalition.is_none() && rng.bool() {
            options.random = vec![rng.pick::<usize>(1..=players)];
        }
        let found = crate::solve(&game.into(), &position.in_order(&shuffled(rng, 6)), &options, &budget()).unwrap();
        assert_eq!(found.valuation, reference(game, &position.input(), &options));
    });
}

#[test]
fn classification_equals_trying_every_coalition_and_complements_disagree() {
    for_all(150, |_, rng| {
        let game = GRAPH_GAMES[rng.pick::<usize>(..6)];
        let players = rng.pick::<usize>(2..=5);
        let position = Position::new(rng, game, if game == "cutthroat" { 10 } else { 5 }, players).input();
        let options = Options { alliances: None, coalition: None, ..question(rng, players) };
        let everyone = (1usize << players) - 1;
        let members = |set: usize| (1..=players).filter(|player| set >> (player - 1) & 1 == 1).collect::<Vec<_>>();
        let wins = |set: usize, method| {
            let options = Options { coalition: Some(members(set)), method, ..options.clone() };
            set > 0 && crate::solve(&game.into(), &position, &options, &budget()).unwrap().valuation.wins.unwrap()
        };
        let winning: Vec<bool> = (0..=everyone).map(|set| wins(set, Method::Reference)).collect();
        assert!(
            (0..=everyone)
                .all(|set| winning[set] != winning[everyone ^ set] && winning[set] == wins(set, Method::Check))
        );
        let is_minimal =
            |&set: &usize| winning[set] && (0..players).all(|seat| set >> seat & 1 == 0 || !winning[set ^ 1 << seat]);
        let mut minimal: Vec<_> = (0..=everyone).filter(is_minimal).map(members).collect();
        minimal.sort_by_key(|members| (members.len(), members.clone()));
        assert_eq!(
            crate::classify(&game.into(), &position, &options, &budget()).unwrap().minimal_winning_coalitions,
            Some(minimal)
        );
    });
}

#[test]
fn classification_needs_far_fewer_solves_than_there_are_coalitions() {
    let mut solves = 0;
    let mut majority_of_three = |members: &PlayerSet| {
        solves += 1;
        Ok([1, 6, 10].into_iter().filter(|&seat| members.contains(Player::at(seat))).count() >= 2)
    };
    assert_eq!(truel_solve::forced_winner(12, &mut majority_of_three).unwrap(), None);
    let minimal = truel_solve::minimal_winning_coalitions(12, &mut majority_of_three).unwrap();
    assert_eq!(minimal.iter().map(PlayerSet::numbers).collect::<Vec<_>>(), [[2, 7], [2, 11], [7, 11]]);
    assert!(solves < 50, "{solves} solves");
    let crowded = classify("cutthroat", "1-2-3-1", &options!("players": 40));
    assert!(crowded.queer && crowded.minimal_winning_coalitions.is_none() && crowded.to_string().contains("left out"));
}

#[test]
fn a_line_of_best_play_is_legal_and_ends_with_the_winner() {
    for_all(200, |_, rng| {
        let game = GRAPH_GAMES[rng.pick::<usize>(..6)];
        let players = rng.pick::<usize>(2..=4);
        let position = Position::new(rng, game, 7, players).input();
        let options = question(rng, players);
        let solution = crate::solve(&game.into(), &position, &options, &budget()).unwrap();
        let after = solution.line.iter().map(|step| step.name.clone()).collect();
        let end = crate::view(&game.into(), &position, &Options { after, ..options.clone() }, &budget()).unwrap();
        let winner = end.winner.unwrap();
        assert_eq!(solution.valuation.winner.unwrap_or(winner), winner);
        assert_eq!(solution.valuation.wins, options.coalition.map(|members| members.contains(&winner)));
        let mut eliminated: Vec<usize> =
            solution.line.iter().flat_map(|step| step.eliminated.clone()).chain(solution.eliminated).collect();
        eliminated.sort_unstable();
        assert_eq!(eliminated, end.left);
    });
}

#[test]
fn canonical_forms_count_the_connected_graphs() {
    // OEIS A001349, which `nauty-geng -c` also gives.
    for (size, expected) in [(4u32, 6), (5, 21), (6, 112)] {
        let pairs: Vec<(u32, u32)> = (0..size).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
        let form = |chosen: u32| {
            let edges: Vec<_> =
                pairs.iter().zip(0..).filter(|(_, bit)| chosen >> bit & 1 == 1).map(|(pair, _)| *pair).collect();
            let graph = truel_core::game::graph::Graph::new(
                vec![String::new(); size as usize],
                vec![PlayerSet::single(Player::at(0)); size as usize],
                &edges,
            )
            .unwrap();
            let pieces = Pieces::of_vertices(&graph).unwrap();
            let board = Board::<Narrow<1>>::new(&pieces, 2);
            (graph.components().len() == 1).then(|| Shapes::new(&board, 0).of_position(&board, &board.all))
        };
        assert_eq!((0..1 << pairs.len()).filter_map(form).collect::<HashSet<_>>().len(), expected);
    }
}

#[test]
fn the_options_of_a_huge_position_count_against_the_memory() {
    let small = budget().with_memory(8 << 20);
    let options = options!("labels": "1,2,...");
    let error = crate::solve(&"clobber".into(), &"grid:61x61".into(), &options, &small).unwrap_err();
    assert!(error.is_unknown() && small.progress().nodes == 0, "{error}");
}

/// A change in this count is a change in the search. If that was meant, measure it and update the number.
#[test]
fn one_thread_searches_a_fixed_number_of_nodes() {
    let (counted, options) =
        (budget(), options!("labels": "1,2,3,4,...", "coalition": [1, 3], "without": ["lockstep"]));
    crate::solve(&"cutthroat".into(), &"grid:4x5".into(), &options, &counted).unwrap();
    assert_eq!(counted.progress().nodes, 3582);
}

#[test]
fn deep_games_do_not_overflow_the_stack() {
    for method in [Method::Reference, Method::Check] {
        let options = Options { method, ending: Some(Ending::Misere), ..options!("set": ["take=1"], "coalition": [2]) };
        assert_eq!(solve("subtraction", "100000", &options).valuation.wins, Some(true));
    }
    assert_eq!(value("heaps p, q, r, s, t\nmove p - 1, q, r, s, t\n", "100001,99,99,99,99", &options!()), 100_001 % 3);
}

#[test]
fn budgets_end_in_unknown() {
    let run = |budget: Budget, options| {
        crate::solve(&"cutthroat".into(), &"grid:11x11".into(), &options, &budget).unwrap_err().kind()
    };
    // With no table, this walks more lines of play than any machine can.
    let options = options!("labels": "1,2,3,4,...", "coalition": [1, 3], "method": "check");
    assert_eq!(run(Budget::default().with_time_limit(0.05).unwrap(), options.clone()), ErrorKind::OutOfTime);
    assert_eq!(
        run(budget().with_memory(1 << 16), Options { method: Method::Reference, ..options.clone() }),
        ErrorKind::OutOfMemory
    );
    let cancelled = budget();
    cancelled.cancel();
    assert_eq!(run(cancelled, options), ErrorKind::Cancelled);
}

/// Take one or two counters. Each position also remembers its past, which its key leaves out.
struct Forgetful;

impl crate::Ruleset for Forgetful {
    type Position = (u8, u64);
    type Move = u8;

    fn moves(&self, &(heap, _): &(u8, u64), mover: Player) -> crate::Result<Vec<u8>> {
        Ok((1..=heap.min(2)).filter(|_| usize::from(heap) != mover.number() + 30).collect())
    }

    fn play(&self, &(heap, past): &(u8, u64), _: Player, &taken: &u8) -> (u8, u64) {
        (heap - taken, 2 * past + u64::from(taken - 1))
    }

    fn key(&self, (heap, _): &(u8, u64), _: Player, _: usize) -> crate::Fingerprint {
        crate::Fingerprint::of(heap)
    }
}

impl crate::Notation for Forgetful {
    fn move_name(&self, taken: &u8) -> String {
        taken.to_string()
    }

    fn position_name(&self, (heap, _): &(u8, u64), _: &[u8]) -> String {
        heap.to_string()
    }
}

#[test]
fn a_users_key_merges_positions_even_where_stuck_players_can_come_free() {
    let run = |options| {
        let counted = budget();
        (
            crate::custom::solve("g", &Forgetful, (38, 1), &options, &counted).unwrap().valuation,
            counted.progress().nodes,
        )
    };
    let merged = run(options!());
    let apart = run(options!("without": ["symmetry"]));
    assert!(merged.0 == apart.0 && merged.1 < 1000 && apart.1 > 10_000, "{merged:?} {apart:?}");
}

#[test]
fn two_rule_files_of_one_name_do_not_share_what_is_learnt() {
    let identity = |text| truel_core::game::Game::from_rules("g.rules", text, &Default::default()).unwrap().identity;
    assert_ne!(identity("heaps x\nmove x - 1"), identity("heaps x\nmove x - 2"));
}
