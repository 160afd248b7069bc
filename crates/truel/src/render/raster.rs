//! Scenes as PNG, with a font that is built in so that the picture is the same on every machine.

use super::scene::{Point, Shape};
use super::{Colour, Scene};
use crate::base::budget::out_of_memory;
use crate::base::error::{Error, ErrorKind, Result};
use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};
use ttf_parser::{Face, OutlineBuilder};

const MOST_PIXELS: f32 = 16e6;

impl Scene {
    pub fn png(&self) -> Result<Vec<u8>> {
        let failed = |error: &dyn std::fmt::Display| {
            Error::new(ErrorKind::Io, format!("the picture could not be made: {error}"))
        };
        let ((left, top), (width, height)) = self.frame();
        let scale = (MOST_PIXELS / (width * height)).sqrt().min(2.0);
        let mut pixmap = Pixmap::new((width * scale).ceil() as u32, (height * scale).ceil() as u32)
            .ok_or_else(|| out_of_memory("the picture"))?;
        pixmap.fill(tiny_skia::Color::WHITE);
        let view = Transform::from_scale(scale, scale).pre_translate(-left, -top);
        let font = Face::parse(dejavu::sans::regular(), 0).map_err(|error| failed(&error))?;
        for shape in &self.shapes {
            let Some((path, Colour([red, green, blue]))) = outline(shape, &font) else { continue };
            let mut paint = Paint { anti_alias: !matches!(shape, Shape::Block(..)), ..Paint::default() };
            paint.set_color_rgba8(red, green, blue, 255);
            pixmap.fill_path(&path, &paint, FillRule::Winding, view, None);
        }
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(pixmap.data()))
            .map_err(|error| failed(&error))?;
        Ok(bytes)
    }
}

fn through(points: &[Point]) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(points.first()?.0, points[0].1);
    points[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
    path.finish()
}

fn outline(shape: &Shape, font: &Face) -> Option<(Path, Colour)> {
    Some(match shape {
        Shape::Block((x, y), (width, height), fill) => {
            (PathBuilder::from_rect(Rect::from_xywh(*x, *y, *width, *height)?), *fill)
        }
        Shape::Polygon(points, fill) => (through(points)?, *fill),
        Shape::Disc((x, y), radius, fill) => (PathBuilder::from_circle(*x, *y, *radius)?, *fill),
        Shape::Line(a, b, width, colour) => {
            (through(&[*a, *b])?.stroke(&Stroke { width: *width, ..Stroke::default() }, 2.0)?, *colour)
        }
        Shape::Text { at: (x, y), text, size, anchor, colour } => {
            let mut pen = Pen { path: PathBuilder::new(), advance: 0.0 };
            for glyph in text.chars().map(|c| font.glyph_index(c).unwrap_or_default()) {
                font.outline_glyph(glyph, &mut pen);
                pen.advance += f32::from(font.glyph_hor_advance(glyph).unwrap_or(0));
            }
            let unit = size / f32::from(font.units_per_em());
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
