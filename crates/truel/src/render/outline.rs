//! Shapes as outlines to fill. Text is set in a font that is built in, so that a picture is the same on every machine.

use super::Colour;
use super::scene::{Point, Shape};
use std::sync::LazyLock;
use tiny_skia::{Path, PathBuilder, Rect, Stroke, Transform};
use ttf_parser::{Face, OutlineBuilder};

static FONT: LazyLock<Face> = LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the font is built in"));

fn through(points: &[Point]) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(points.first()?.0, points[0].1);
    points[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
    path.finish()
}

/// `None` for an image, and for a shape that covers nothing.
pub(super) fn outline(shape: &Shape) -> Option<(Path, Colour)> {
    Some(match shape {
        Shape::Block((x, y), (width, height), fill) => {
            (PathBuilder::from_rect(Rect::from_xywh(*x, *y, *width, *height)?), *fill)
        }
        Shape::Polygon(points, fill) => (through(points)?, *fill),
        Shape::Disc((x, y), radius, fill) => (PathBuilder::from_circle(*x, *y, *radius)?, *fill),
        Shape::Line(a, b, width, colour) => {
            (through(&[*a, *b])?.stroke(&Stroke { width: *width, ..Stroke::default() }, 2.0)?, *colour)
        }
        Shape::Curve(points, width, colour) => {
            (through(points)?.stroke(&Stroke { width: *width, ..Stroke::default() }, 2.0)?, *colour)
        }
        Shape::Image(..) => return None,
        Shape::Text { at: (x, y), text, size, anchor, colour } => {
            let mut pen = Pen { path: PathBuilder::new(), advance: 0.0 };
            for glyph in text.chars().map(|c| FONT.glyph_index(c).unwrap_or_default()) {
                FONT.outline_glyph(glyph, &mut pen);
                pen.advance += f32::from(FONT.glyph_hor_advance(glyph).unwrap_or(0));
            }
            let unit = size / f32::from(FONT.units_per_em());
            let placed = Transform::from_row(unit, 0.0, 0.0, -unit, x - anchor * pen.advance * unit, y + 0.36 * size);
            (pen.path.finish()?.transform(placed)?, *colour)
        }
    })
}

struct Pen {
    path: PathBuilder,
    advance: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.advance + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.advance + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.advance + x1, y1, self.advance + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.advance + x1, y1, self.advance + x2, y2, self.advance + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
