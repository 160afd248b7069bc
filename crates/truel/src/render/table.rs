//! Pictures of tables, built row by row. Every cell keeps its own colour, as a block or as a pixel of an image.

use super::palette::INK;
use super::scene::{Image, Point, Shape};
use super::{Colour, Scene};
use std::ops::Range;

const SIDE_PIXELS: u64 = 640;
/// A grid with a longer side than this is an image.
const MOST_BLOCKS: u64 = 100;
/// Cells share pixels only where all grids together would be longer than this.
const MOST_IMAGE_SIDE: u64 = 5000;
/// For a pixel whose cells differ. No value has it.
const MIXED: [u8; 3] = [0, 0, 0];

/// How one cell looks.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Cell {
    pub colour: Colour,
    pub digit: Option<usize>,
}

/// One grid, or for three heaps a grid for each size of the first.
pub(crate) struct TablePicture {
    grids: Vec<Grid>,
    /// What the rows and columns are numbered, and by how much the number grows from row to row.
    numbers: [Range<u64>; 2],
    stride: u64,
    side_pixels: u64,
    /// The rows, and columns, of cells in a pixel.
    shared: u64,
}

#[derive(Clone)]
struct Grid {
    image: Image,
    /// Kept only if the cells are large enough to show them.
    digits: Vec<Option<usize>>,
}

fn columns(slices: usize) -> usize {
    (slices - 1).isqrt() + 1
}

fn length(range: &Range<u64>) -> u64 {
    range.end - range.start
}

impl TablePicture {
    pub fn new(numbers: [Range<u64>; 2], stride: u64, slices: usize) -> Self {
        let (across, cells) = (columns(slices) as u64, numbers.each_ref().map(length));
        let (side_pixels, longest) = ((2 * SIDE_PIXELS / (across + 1)).max(200), cells[0].max(cells[1]));
        let shared = longest.div_ceil(MOST_IMAGE_SIDE / across);
        let [rows, columns] = cells.map(|count| count.div_ceil(shared) as usize);
        let digits = vec![None; if longest <= side_pixels / 13 { rows * columns } else { 0 }];
        let grid = Grid { image: Image { columns, colours: vec![super::PAPER.0; rows * columns] }, digits };
        Self { grids: vec![grid; slices], numbers, stride, side_pixels, shared }
    }

    /// Rows come in order. Both they and the slices count from 0.
    pub fn add_row(&mut self, slice: usize, row: u64, cells: impl Iterator<Item = Cell>) {
        let (grid, shared) = (&mut self.grids[slice], self.shared as usize);
        let (mut pixel, mut within) = ((row / self.shared) as usize * grid.image.columns, 0);
        for Cell { colour, digit } in cells {
            let (own, is_first) = (&mut grid.image.colours[pixel], within == 0 && row.is_multiple_of(self.shared));
            *own = if is_first || *own == colour.0 { colour.0 } else { MIXED };
            grid.digits.get_mut(pixel).into_iter().for_each(|own| *own = digit);
            (pixel, within) = if within + 1 == shared { (pixel + 1, 0) } else { (pixel, within + 1) };
        }
    }

    /// A grid with its axes, and the size of its cells together.
    fn grid(&self, Grid { image, digits }: Grid, axes: [&str; 2]) -> (Scene, Point) {
        let (mut scene, longest) = (Scene::default(), image.columns.max(image.rows()) as u64);
        let side = match self.side_pixels / longest {
            0 => 1.0 / longest.div_ceil(self.side_pixels) as f32,
            whole => whole.min(28) as f32,
        };
        let (width, height) = image.size(side);
        for (row, colours) in image.colours.chunks(image.columns).enumerate().filter(|_| longest <= MOST_BLOCKS) {
            let mut left = 0.0;
            for run in colours.chunk_by(PartialEq::eq) {
                scene.add(Shape::Block((left, row as f32 * side), (side * run.len() as f32, side), Colour(run[0])));
                left += side * run.len() as f32;
            }
        }
        for (index, digit) in
            digits.iter().enumerate().filter_map(|(index, digit)| Some((index, (*digit)?.to_string())))
        {
            let at = (((index % image.columns) as f32 + 0.5) * side, ((index / image.columns) as f32 + 0.5) * side);
            let size = (0.6 * side).min(12.0).min(1.4 * side / digit.len() as f32);
            scene.text(at, &digit, size, 0.5, Colour(image.colours[index]).text_on());
        }
        if longest > MOST_BLOCKS {
            scene.add(Shape::Image((0.0, 0.0), side, image));
        }
        let (pixels, digits) = (side / self.shared as f32, |number: u64| 7.0 * (number.max(1).ilog10() + 1) as f32);
        for (axis, numbers) in self.numbers.iter().enumerate().filter(|(axis, _)| !axes[*axis].is_empty()) {
            let room = 14.0 + if axis == 0 { 4.0 } else { digits(numbers.end) };
            let mut steps = (0..13).flat_map(|power| [1, 2, 5].map(|unit| unit * 10u64.pow(power)));
            let step = steps.find(|&step| step as f32 * pixels >= room).unwrap_or(1);
            for tick in (numbers.start.next_multiple_of(step)..numbers.end).step_by(step as usize) {
                let along = ((tick - numbers.start) as f32 + 0.5) * pixels;
                match axis {
                    0 => scene.text((-6.0, along), &(tick * self.stride).to_string(), 10.0, 1.0, INK),
                    _ => scene.text((along, -10.0), &tick.to_string(), 10.0, 0.5, INK),
                }
            }
        }
        scene.text((-17.0 - digits(self.numbers[0].end * self.stride), height / 2.0), axes[0], 13.0, 1.0, INK);
        scene.text((width / 2.0, -28.0), axes[1], 13.0, 0.5, INK);
        (scene, (width, height))
    }

    /// `axes` names the rows, if there are several, and the columns.
    pub fn scene(
        mut self,
        axes: [&str; 2],
        titles: &[String],
        mut legend: Vec<(Colour, String)>,
        caption: &[String],
    ) -> Scene {
        let (mut scene, mut height, columns) = (Scene::default(), 0.0, columns(self.grids.len()));
        for (index, grid) in std::mem::take(&mut self.grids).into_iter().enumerate() {
            let (mut own, size) = self.grid(grid, axes);
            titles.get(index).into_iter().for_each(|title| own.text((size.0 / 2.0, -48.0), title, 13.0, 0.5, INK));
            let corner =
                ((size.0.ceil() + 70.0) * (index % columns) as f32, (size.1.ceil() + 80.0) * (index / columns) as f32);
            scene.place(own, corner);
            height = corner.1 + size.1;
        }
        let shared = self.shared;
        legend.extend(
            (shared > 1)
                .then(|| (Colour(MIXED), format!("several values among the {shared} by {shared} cells of a pixel"))),
        );
        for ((colour, text), index) in legend.iter().zip(0u16..) {
            let y = height + 22.0 + 20.0 * f32::from(index);
            scene.add(Shape::Block((0.0, y - 7.0), (14.0, 14.0), *colour));
            scene.text((22.0, y), text, 12.0, 0.0, INK);
        }
        scene.caption(caption);
        scene
    }
}
