//! Draws a position as its game looks: dominoes as tiles, Hackenbush as stalks, and any other as discs.

use super::discs::RADIUS;
use super::figure::{Figure, UNIT};
use super::geometry::{Point, point};
use super::layout::TILE_STEP;
use super::palette::{FAINT, INK, NEUTRAL, PAPER};
use super::scene::{Anchor, LARGE_TEXT, MEDIUM_TEXT, SMALL_LINE, SMALL_TEXT, Scene, size_to_fit};
use truel_core::base::budget::Budget;
use truel_core::base::error::Result;
use truel_core::game::board::Way;
use truel_core::game::graph::Look;

/// A tile, the floor under it, and its rim: plain, and round a best move.
const TILE: Point = point(22.0, 64.0);
const FLOOR: Point = point(TILE_STEP * UNIT, 2.0);
const TILE_RIM: f32 = 1.0;
const MARKED_TILE_RIM: f32 = 3.5;
/// The white disc on a tile, and the width that the owners' numbers may take in it.
const TILE_DISC: f32 = 9.5;
const TILE_LABEL_WIDTH: f32 = 17.0;
const NAME_ABOVE_TILE: f32 = 12.0;
const NOTE_BELOW_TILE: f32 = 13.0;

const GROUND_HEIGHT: f32 = 4.0;
const STALK_WIDTH: f32 = 6.0;
const CUT_STALK_WIDTH: f32 = 1.0;
const JOINT_RADIUS: f32 = 4.5;
/// The white disc on a stalk, its rim (plain, and round a best move), and the width for the owners' numbers.
const STALK_DISC: f32 = 9.0;
const STALK_RIM: f32 = 10.0;
const MARKED_STALK_RIM: f32 = 12.5;
const STALK_LABEL_WIDTH: f32 = 16.0;
const NAME_BESIDE_STALK: f32 = 15.0;

/// How far from the middle of a vertex a move to another vertex is shown.
const MOVE_DISTANCE: f32 = RADIUS + 4.0;

impl Figure {
    pub fn scene(&self, budget: &Budget) -> Result<Scene> {
        let mut scene = Scene::default();
        match self.look {
            Look::Tiles => (0..self.graph.len()).for_each(|vertex| self.draw_tile(&mut scene, vertex)),
            Look::Stalks => self.draw_stalks(&mut scene),
            Look::Discs | Look::Stones => self.draw_discs(&mut scene, budget)?,
        }
        scene.caption(&self.caption);
        Ok(scene)
    }

    /// The middle of what a vertex is drawn as.
    fn middle(&self, vertex: usize) -> Point {
        if self.look == Look::Stalks { self.foot(vertex).part_way(self.at(vertex), 0.5) } else { self.at(vertex) }
    }

    /// Where a move is shown: on its vertex, or to the side of it that the move goes to.
    pub fn spot(&self, vertex: usize, way: Way, target: Option<usize>) -> Point {
        let middle = self.middle(vertex);
        match (target, way) {
            (Some(target), _) => {
                let distance = (self.at(target) - middle).length().max(1.0);
                middle.part_way(self.at(target), MOVE_DISTANCE / distance)
            }
            // A tile is pushed near its top.
            (None, Way::Left) => middle + point(-TILE.x / 2.0, -TILE.y / 3.0),
            (None, Way::Right) => middle + point(TILE.x / 2.0, -TILE.y / 3.0),
            (None, Way::Only) => middle,
        }
    }

    fn draw_tile(&self, scene: &mut Scene, vertex: usize) {
        let centre = self.at(vertex);
        let top = centre - point(0.0, TILE.y / 2.0);
        let bottom = centre + point(0.0, TILE.y / 2.0);
        scene.block(bottom - point(FLOOR.x / 2.0, 0.0), FLOOR, FAINT);
        if !self.present[vertex] {
            return;
        }
        let rim = if self.marks[vertex].is_some() { MARKED_TILE_RIM } else { TILE_RIM };
        scene.centred_block(centre, TILE + point(rim, rim) * 2.0, INK);
        let fills = self.fills(vertex);
        let band = point(TILE.x, TILE.y / fills.len() as f32);
        for (index, fill) in fills.into_iter().enumerate() {
            scene.block(top + point(-TILE.x / 2.0, band.y * index as f32), band, fill);
        }
        let label = self.label(vertex);
        scene.disc(centre, TILE_DISC, PAPER);
        scene.text(centre, &label, size_to_fit(&label, TILE_LABEL_WIDTH, LARGE_TEXT), Anchor::Middle, INK);
        if self.named[vertex] {
            scene.text(top - point(0.0, NAME_ABOVE_TILE), &self.graph.names[vertex], SMALL_TEXT, Anchor::Middle, INK);
        }
        if let Some(note) = &self.marks[vertex] {
            // Tiles stand close, so each word has a line.
            for (line, word) in note.split(' ').enumerate() {
                let at = bottom + point(0.0, NOTE_BELOW_TILE + SMALL_LINE * line as f32);
                scene.text(at, word, SMALL_TEXT, Anchor::Middle, INK);
            }
        }
    }

    /// The lower end of a stalk: the top of the one that it grows from, or the ground. A vertex's place is its top.
    fn foot(&self, vertex: usize) -> Point {
        let top = self.at(vertex);
        let below = self.graph.around(vertex).map(|other| self.at(other)).find(|other| other.y > top.y);
        below.unwrap_or(top + point(0.0, UNIT))
    }

    fn draw_stalks(&self, scene: &mut Scene) {
        let vertices = 0..self.graph.len();
        let right = vertices.clone().map(|vertex| self.at(vertex).x).fold(0.0, f32::max);
        scene.block(point(-UNIT / 2.0, UNIT), point(right + UNIT, GROUND_HEIGHT), INK);
        for vertex in vertices.clone() {
            let foot = self.foot(vertex);
            if !self.present[vertex] {
                scene.line([foot, self.at(vertex)], CUT_STALK_WIDTH, NEUTRAL);
                continue;
            }
            let fills = self.fills(vertex);
            let after_parts = |parts: usize| foot.part_way(self.at(vertex), parts as f32 / fills.len() as f32);
            for (part, &fill) in fills.iter().enumerate() {
                scene.line([after_parts(part), after_parts(part + 1)], STALK_WIDTH, fill);
            }
        }
        // The joints and labels come after all stalks, so that none is covered.
        for vertex in vertices.filter(|&vertex| self.present[vertex]) {
            self.label_stalk(scene, vertex);
        }
    }

    fn label_stalk(&self, scene: &mut Scene, vertex: usize) {
        let middle = self.middle(vertex);
        let label = self.label(vertex);
        scene.disc(self.at(vertex), JOINT_RADIUS, INK);
        scene.disc(middle, if self.marks[vertex].is_some() { MARKED_STALK_RIM } else { STALK_RIM }, INK);
        scene.disc(middle, STALK_DISC, PAPER);
        scene.text(middle, &label, size_to_fit(&label, STALK_LABEL_WIDTH, MEDIUM_TEXT), Anchor::Middle, INK);
        // The name is on the side to which the stalk leans.
        let leans_left = middle.x < self.foot(vertex).x;
        let anchor = if leans_left { Anchor::Right } else { Anchor::Left };
        let at = middle + point(if leans_left { -NAME_BESIDE_STALK } else { NAME_BESIDE_STALK }, 0.0);
        if self.named[vertex] {
            scene.text(at, &self.graph.names[vertex], SMALL_TEXT, anchor, INK);
        }
        if let Some(note) = &self.marks[vertex] {
            scene.text(at + point(0.0, SMALL_LINE), note, SMALL_TEXT, anchor, INK);
        }
    }
}
