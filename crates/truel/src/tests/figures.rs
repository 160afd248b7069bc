//! What pictures show, read back from their SVG and PNG.

use super::choices::for_all;
use super::random::Position;
use super::{assert_refused, budget, file};
use crate::Format;
use crate::front::{Arguments, Caller, Verb, Vocabulary};
use crate::render::{Arrangement, Figure};
use crate::{Budget, Result, Setting};
use serde_json::{Value, json};
use truel_core::game::graph::{Graph, Look};

struct Names;

impl Vocabulary for Names {
    fn setting(&self, setting: Setting) -> String {
        setting.name().into()
    }

    fn verb(&self, name: &str) -> String {
        name.into()
    }
}

fn made(verb: &str, request: Value, budget: &Budget) -> Result<Vec<u8>> {
    let arguments = Arguments::from_json(request.to_string().as_bytes())?;
    Verb::at(verb)?.ask(arguments, &mut Caller::new(budget, &Names))?.document.unwrap().bytes()
}

fn svg(verb: &str, mut request: Value) -> String {
    request["format"] = "svg".into();
    String::from_utf8(made(verb, request, &budget()).unwrap()).unwrap()
}

/// The numbers in some attributes of each element of one kind.
fn shapes(svg: &str, tag: &str, attributes: &[&str]) -> Vec<Vec<f32>> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let numbers = |node: roxmltree::Node| {
        attributes
            .iter()
            .flat_map(|name| node.attribute(*name).unwrap().split([' ', ',']))
            .map(|number| number.parse().unwrap())
            .collect()
    };
    document.descendants().filter(|node| node.has_tag_name(tag)).map(numbers).collect()
}

fn assert_edges_pass_no_vertex(svg: &str, edges: usize) {
    let discs = Vec::from_iter(shapes(svg, "circle", &["cx", "cy", "r"]).into_iter().filter(|disc| disc[2] == 16.0));
    let courses = [shapes(svg, "line", &["x1", "y1", "x2", "y2"]), shapes(svg, "polyline", &["points"])].concat();
    assert_eq!(courses.len(), edges);
    for course in courses {
        let points = Vec::from_iter(course.chunks(2));
        let along =
            |pair: &[&[f32]], share: f32| [0, 1].map(|axis| pair[0][axis] + share * (pair[1][axis] - pair[0][axis]));
        let samples = Vec::from_iter(
            points.windows(2).flat_map(|pair| (0..=100u8).map(move |step| along(pair, f32::from(step) / 100.0))),
        );
        let touched =
            discs.iter().filter(|disc| samples.iter().any(|at| (at[0] - disc[0]).hypot(at[1] - disc[1]) < 20.0));
        assert_eq!(touched.count(), 2, "{svg}");
    }
}

#[test]
fn no_edge_runs_under_a_vertex_in_any_layout() {
    let layouts = ["auto", "circle", "tree", "grid", "spring"];
    for layout in layouts {
        let petersen = svg(
            "draw",
            json!({"game": "cherries", "position": file("g.g6", "IheA@GUAo"), "labels": "1,2,...", "layout": layout, "plain": true}),
        );
        assert_edges_pass_no_vertex(&petersen, 15);
    }
    for_all(100, |case, rng| {
        let position = Position::new(rng, "cherries", 14, 3);
        let edges = std::collections::HashSet::<_>::from_iter(
            position.edges.iter().filter(|(a, b)| a != b).map(|&(a, b)| (a.min(b), a.max(b))),
        );
        let request = json!({"game": "cherries", "position": position.input(), "layout": layouts[case as usize % 5], "plain": true});
        assert_edges_pass_no_vertex(&svg("draw", request), edges.len());
    });
}

#[test]
fn a_large_graph_is_spread_out_by_springs_and_one_too_dense_for_a_png_is_refused() {
    let grid =
        json!({"game": "cherries", "position": "grid:20x20", "labels": "1,...", "layout": "spring", "plain": true});
    let lines = shapes(&svg("draw", grid), "line", &["x1", "y1", "x2", "y2"]);
    assert!(lines.len() > 740 && lines.iter().all(|line| (line[0] - line[2]).hypot(line[1] - line[3]) < 320.0));
    let clique =
        json!({"game": "cherries", "position": "complete:320", "labels": "1,...", "plain": true, "format": "png"});
    assert_refused(made("draw", clique, &budget()), "edges in a PNG");
}

#[test]
fn a_files_own_positions_are_used() {
    let graphml = r#"<graphml><key id="x" attr.name="x"/><key id="y" attr.name="y"/><graph><node id="a"><data key="x">0</data><data key="y">0</data></node>
        <node id="b"><data key="x">3</data><data key="y">4</data></node><edge source="a" target="b"/></graph></graphml>"#;
    let json = r#"{"nodes": [{"id": "a", "pos": [1, 1]}, {"id": "b", "x": 1.3, "y": 1.4}], "edges": [{"source": "a", "target": "b"}]}"#;
    for (name, text) in
        [("g.dot", "graph { a [pos=\"0,0!\"]; b [pos=\"30,40\"]; a -- b }"), ("g.graphml", graphml), ("g.json", json)]
    {
        let picture =
            svg("draw", json!({"game": "cutthroat", "position": file(name, text), "labels": "1,2", "plain": true}));
        assert_eq!(shapes(&picture, "line", &["x2", "y2"]), [[38.4, -51.2]], "{name}");
    }
}

#[test]
fn each_game_looks_like_itself() {
    let drawn = |game: &str, position: &str| svg("draw", json!({"game": game, "position": position, "plain": true}));
    let tiles = Vec::from_iter(
        shapes(&drawn("toppling-dominoes", "1-2-2"), "rect", &["x", "width", "height"])
            .into_iter()
            .filter(|tile| tile[1..] == [22.0, 64.0]),
    );
    assert!(tiles.len() == 3 && tiles.is_sorted_by(|a, b| a[0] < b[0]));
    assert_eq!(shapes(&drawn("hackenbush", "1-2"), "line", &["y1", "y2"]), [[64.0, 0.0], [0.0, -64.0]]);
    assert_eq!(
        shapes(&drawn("chomp", "4,2,1"), "rect", &["width"]).iter().filter(|square| square[0] == 26.0).count(),
        7
    );
    let board = drawn("clobber", "grid:BW./WBW");
    assert!(!board.contains("<line") && board.matches("#f0e2c4").count() == 6 && !board.contains("players"));
}

#[test]
fn what_is_known_is_drawn_when_time_runs_out() {
    let brief = || budget().with_time_limit(0.05).unwrap();
    let hard = json!({"game": "cutthroat", "position": "grid:11x11", "labels": "1,2,3,4,...", "method": "check", "coalition": [1, 3]});
    let huge = json!({"game": "wythoff-ratio", "position": format!("{0},{0}", "9".repeat(30))});
    for request in [hard, huge] {
        assert!(String::from_utf8(made("draw", request, &brief()).unwrap()).unwrap().contains("Not solved"));
    }
}

#[test]
fn a_large_table_keeps_a_pixel_for_each_cell() {
    let request = json!({"game": super::game("heaps x, y\nmove x - 1, y\nmove x, y - 1"), "to": "1499,1499", "plain": true, "format": "png"});
    let mut reader = png::Decoder::new(std::io::Cursor::new(made("table", request.clone(), &budget()).unwrap()))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().line_size;
    let middle = Vec::from_iter(pixels[pixels.len() / width / 2 * width + width / 2 / 4 * 4..][..24].chunks(4));
    assert!(
        middle[..3] == middle[3..]
            && middle[0] != middle[1]
            && middle[1] != middle[2]
            && middle.contains(&&[0, 114, 178, 255][..])
    );
    assert!(svg("table", request).len() < 200_000);
}

#[test]
fn a_figure_shows_a_window_one_value_a_period_or_a_comparison() {
    let odd_diagonal = "heaps x, y\nmove x - a, y\nmove x, y - a\nmove x - a, y - a if a % 2 == 1";
    let window = svg("table", json!({"game": "wythoff", "from": "100,100", "to": "109,109", "value": 0}));
    assert!(window.contains("0: player 1 wins (18 cells)") && window.contains(">105<") && !window.contains("player 2"));
    assert!(
        svg("table", json!({"game": "subtraction", "to": "500", "set": ["take=1,2,3"], "players": 2}))
            .contains("the period 4")
    );
    assert!(
        svg("compare", json!({"game": "wythoff", "other": super::game(odd_diagonal), "to": "50,50", "players": 4}))
            .contains("25 cells where")
    );
    assert_refused(made("table", json!({"game": "wythoff", "from": "1,1", "to": "9,9"}), &budget()), "crops a picture");
    assert_refused(
        made("table", json!({"game": "wythoff", "from": "10,1", "to": "9,9", "format": "pdf"}), &budget()),
        "none greater",
    );
}

#[test]
fn the_likeliest_winner_is_exact_and_ties_are_shown() {
    let request = json!({"game": "wythoff", "to": "27,27", "random": [1, 2]});
    let [map, table] = ["heatmap", "table"]
        .map(|verb| serde_json::from_slice::<Value>(&made(verb, request.clone(), &budget()).unwrap()).unwrap());
    let mut ties = 0;
    for (x, y) in (0..28).flat_map(|x| (0..28).map(move |y| (x, y))) {
        let chances = Vec::from_iter(
            (0..3).map(|seat| table["values"][x][y][seat].as_str().unwrap().parse::<dashu_ratio::RBig>().unwrap()),
        );
        let likeliest = Vec::from_iter(
            (1..=3)
                .filter(|player| chances.iter().all(|other| *other <= chances[player - 1]))
                .map(|player| player.to_string()),
        );
        assert_eq!(
            map["styles"][map["cells"][x][y].as_u64().unwrap() as usize]["text"],
            format!("P{}", likeliest.join("="))
        );
        ties += usize::from(likeliest.len() > 1);
    }
    assert!(ties > 0);
}

#[test]
fn a_plain_picture_of_a_table_has_no_cell_counts() {
    let plain = svg("table", json!({"game": "wythoff", "to": "9,9", "plain": true}));
    assert!(plain.contains("0: player 1 wins") && !plain.contains("cell"));
}

#[test]
fn accents_and_signs_survive_in_a_caption() {
    let drawn = |caption: &str, format: &str| {
        let request = json!({"game": "nim", "position": "1", "plain": true, "caption": caption, "format": format});
        made("draw", request, &budget()).unwrap()
    };
    let svg = String::from_utf8(drawn("Erdős: x ≥ é", "svg")).unwrap();
    assert!(svg.contains(">Erdős: x ≥ é<"));
    for format in ["svg", "png", "pdf", "tex"] {
        assert_eq!(drawn("e\u{301}", format), drawn("é", format), "{format}");
        // The font lacks the last of these, so a letter that got lost would look like it or like a plain one.
        let pictures = ["o", "ő", "ł", "≥", "≤", "漢"].map(|caption| drawn(caption, format));
        assert_eq!(std::collections::HashSet::<_>::from_iter(&pictures).len(), pictures.len(), "{format}");
    }
}

#[test]
fn a_long_caption_is_broken_into_lines_and_not_cut() {
    let caption = format!("{} the end", "word ".repeat(60).trim());
    let picture = svg("draw", json!({"game": "nim", "position": "1", "plain": true, "caption": caption}));
    assert!(picture.matches("word").count() == 60 && picture.contains("the end"));
}

#[test]
fn each_slow_step_of_drawing_looks_at_the_budget() {
    let cycle: Vec<(u32, u32)> = (0..5).map(|vertex| (vertex, (vertex + 1) % 5)).collect();
    let names = (1..=5).map(|number| format!("v{number}")).collect();
    let graph = Graph::new(names, vec![Default::default(); 5], &cycle).unwrap();
    let lay_out = |budget| Figure::new(graph.clone(), vec![true; 5], Look::Discs, Arrangement::Spring, budget);
    let open = budget();
    let spent = budget();
    spent.cancel();
    assert!(lay_out(&spent).is_err());
    let figure = lay_out(&open).unwrap();
    assert!(figure.scene(&spent).is_err());
    let scene = figure.scene(&open).unwrap();
    for format in [Format::Png, Format::Pdf] {
        assert!(scene.render(format, &open).is_ok());
        assert!(scene.render(format, &spent).is_err());
    }
}

#[test]
fn a_page_is_told_when_a_proof_lacks_memory() {
    let lacks_memory = |request: &Value, budget: &Budget| {
        let arguments = Arguments::from_json(request.to_string().as_bytes()).unwrap();
        let mut reply = Verb::at("prove").unwrap().ask(arguments, &mut Caller::new(budget, &Names)).unwrap();
        reply.json()["exhibits"]["lacks_memory"].clone()
    };
    let values = json!({"game": "wythoff", "options": {"players": 3}});
    let chances = json!({"game": "wythoff", "options": {"players": 4, "random": [1]}});
    assert_eq!(lacks_memory(&values, &budget()), false);
    for request in [values, chances] {
        assert_eq!(lacks_memory(&request, &budget().with_memory(10_000)), true, "{request}");
    }
}
