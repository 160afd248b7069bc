//! Pictures of the solved game graph, one row for each number of moves made.

use super::palette::{FAINT, INK, PAPER};
use super::scene::{Shape, text_width};
use super::{Colour, Scene};
use crate::io::dot;

#[derive(Clone, Debug)]
pub(crate) struct GameState {
    pub depth: usize,
    /// The position, and who moves and wins.
    pub lines: [String; 2],
    pub colour: Colour,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct GameGraph {
    /// In order of depth.
    pub states: Vec<GameState>,
    /// From, to, the move's name, and whether it is a best move.
    pub moves: Vec<(usize, usize, String, bool)>,
    pub caption: Vec<String>,
}

impl GameGraph {
    pub fn scene(&self) -> Scene {
        const HALF_HEIGHT: f32 = 19.0;
        let width = |state: &GameState| {
            14.0 + text_width(&state.lines[0], 12.0).max(text_width(&state.lines[1], 10.0)).min(930.0)
        };
        let mut centres = Vec::new();
        for row in self.states.chunk_by(|a, b| a.depth == b.depth) {
            let mut left = -row.iter().map(|state| width(state) + 14.0).sum::<f32>() / 2.0;
            for state in row {
                centres.push((left + width(state) / 2.0, 130.0 * state.depth as f32));
                left += width(state) + 14.0;
            }
        }
        let mut scene = Scene::default();
        let ends = |from: usize, to: usize| {
            ((centres[from].0, centres[from].1 + HALF_HEIGHT), (centres[to].0, centres[to].1 - HALF_HEIGHT))
        };
        for &(from, to, _, best) in &self.moves {
            let (a, b) = ends(from, to);
            scene.add(Shape::Line(a, b, if best { 2.6 } else { 0.8 }, if best { INK } else { FAINT }));
        }
        for (from, to, name, _) in self.moves.iter().filter(|(_, to, name, _)| *name != self.states[*to].lines[0]) {
            let (a, b) = ends(*from, *to);
            let (x, y, half) = (0.3 * a.0 + 0.7 * b.0, 0.3 * a.1 + 0.7 * b.1, text_width(name, 10.0) / 2.0 + 2.0);
            scene.add(Shape::Block((x - half, y - 7.0), (2.0 * half, 14.0), PAPER));
            scene.text((x, y), name, 10.0, 0.5, INK);
        }
        for (state, (x, y)) in self.states.iter().zip(centres.iter().copied()) {
            scene.add(Shape::Block(
                (x - width(state) / 2.0, y - HALF_HEIGHT),
                (width(state), 2.0 * HALF_HEIGHT),
                state.colour,
            ));
            scene.text((x, y - 7.0), &state.lines[0], 12.0, 0.5, state.colour.text_on());
            scene.text((x, y + 9.0), &state.lines[1], 10.0, 0.5, state.colour.text_on());
        }
        scene.caption(&self.caption);
        scene
    }

    pub fn dot(&self) -> String {
        let label = |text: &str| dot::string(&text.replace('&', "&amp;"));
        let mut text = "digraph {\n  node [shape=box, style=filled]\n".to_string();
        for (index, GameState { lines, colour, .. }) in self.states.iter().enumerate() {
            let (first, second) = (label(&lines[0]), label(&lines[1]));
            text += &format!(
                "  s{index} [label={first} + \"\\n\" + {second}, fillcolor=\"{colour}\", fontcolor=\"{}\"]\n",
                colour.text_on()
            );
        }
        for (from, to, name, best) in &self.moves {
            text += &format!("  s{from} -> s{to} [label={}, penwidth={}]\n", label(name), if *best { 3 } else { 1 });
        }
        text + "}\n"
    }
}
