//! Pictures of heaps.

use super::palette::{FAINT, INK};
use super::scene::Shape;
use super::{Colour, Scene};

const MOST_SHOWN: u64 = 20;

/// How much of a heap is drawn, and whether that is all of it.
fn shown(digits: &str) -> (u16, bool) {
    let heap = digits.parse().unwrap_or(u64::MAX);
    (heap.min(MOST_SHOWN) as u16, heap <= MOST_SHOWN)
}

impl Scene {
    /// Heaps as columns of counters, or as the rows of a bar whose first square is poisoned.
    pub fn of_heaps(heaps: &[String], is_bar: bool, caption: &[String]) -> Self {
        let mut scene = Self::default();
        // Long numbers each get a line, so that they do not overlap.
        let are_long = heaps.iter().any(|digits| digits.len() > 7);
        for (digits, index) in heaps.iter().zip((0u16..).map(f32::from)) {
            if is_bar { scene.add_row(digits, index) } else { scene.add_column(digits, index, are_long) }
        }
        scene.caption(caption);
        scene
    }

    fn add_column(&mut self, digits: &str, index: f32, has_own_line: bool) {
        let ((counters, is_whole), x) = (shown(digits), 64.0 * index);
        let height = |level: u16| -20.0 * f32::from(level) - 12.0;
        (0..counters).for_each(|level| self.add(Shape::Disc((x, height(level)), 9.0, FAINT)));
        if !is_whole {
            self.text((x, height(counters)), "...", 13.0, 0.5, INK);
        }
        self.add(Shape::Line((x - 20.0, 0.0), (x + 20.0, 0.0), 2.0, INK));
        self.text((x, 14.0 + if has_own_line { 16.0 * index } else { 0.0 }), digits, 13.0, 0.5, INK);
    }

    fn add_row(&mut self, digits: &str, index: f32) {
        const CHOCOLATE: Colour = Colour([140, 94, 60]);
        let ((squares, is_whole), y) = (shown(digits), 28.0 * index);
        (0..squares).for_each(|column| self.add(Shape::Block((28.0 * f32::from(column), y), (26.0, 26.0), CHOCOLATE)));
        if index == 0.0 && squares > 0 {
            self.text((13.0, 13.0), "X", 16.0, 0.5, CHOCOLATE.text_on());
        }
        if !is_whole {
            self.text((28.0 * f32::from(squares) + 4.0, y + 13.0), "...", 13.0, 0.0, INK);
        }
        self.text((-8.0, y + 13.0), digits, 13.0, 1.0, INK);
    }
}
