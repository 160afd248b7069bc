//! Pictures of tables, built row by row. Where cells must share a patch, the patch is the mean of their
//! colours and the picture says so; no cell is picked to stand for others.

use super::palette::INK;
use super::scene::{Point, Shape};
use super::{Colour, Scene};

const MOST_PATCHES: u64 = 400;
const SIDE_PIXELS: u64 = 640;

/// One grid, or for three heaps a grid for each size of the first.
pub(crate) struct TablePicture {
    grids: Vec<Grid>,
    /// The name of the heap that is sliced.
    sliced: Option<String>,
}

#[derive(Clone)]
struct Grid {
    side_pixels: u64,
    /// Rows and columns: of cells, of cells in a patch, and of patches.
    cells: [u64; 2],
    per_patch: [u64; 2],
    patches: [u64; 2],
    /// For each patch, the sums of red, green and blue, and the number of cells.
    sums: Vec<[u64; 4]>,
    /// Each cell's value, kept only if the cells are large enough to show it.
    digits: Vec<Option<usize>>,
}

impl Grid {
    fn new(cells: [u64; 2], side_pixels: u64) -> Self {
        let per_patch = cells.map(|count| count.div_ceil(MOST_PATCHES * side_pixels / SIDE_PIXELS));
        let patches = [0, 1].map(|axis| cells[axis].div_ceil(per_patch[axis]));
        let (count, legible) =
            ((patches[0] * patches[1]) as usize, cells.iter().all(|&count| count <= side_pixels / 13));
        Self {
            side_pixels,
            cells,
            per_patch,
            patches,
            sums: vec![[0; 4]; count],
            digits: vec![None; if legible { count } else { 0 }],
        }
    }

    fn add_row(&mut self, row: u64, cell: impl Fn(usize) -> (Colour, Option<usize>)) {
        let (first, width) = ((row / self.per_patch[0] * self.patches[1]) as usize, self.per_patch[1] as usize);
        for (patch, start) in (first..).zip((0..self.cells[1] as usize).step_by(width)) {
            let mut sum = self.sums[patch];
            for (Colour([red, green, blue]), _) in (start..(start + width).min(self.cells[1] as usize)).map(&cell) {
                sum = [sum[0] + u64::from(red), sum[1] + u64::from(green), sum[2] + u64::from(blue), sum[3] + 1];
            }
            self.sums[patch] = sum;
            self.digits.get_mut(patch).into_iter().for_each(|digit| *digit = cell(start).1);
        }
    }

    /// The grid with its axes, and the size of its cells together.
    fn scene(&self, axes: [&str; 2]) -> (Scene, Point) {
        let side = (self.side_pixels / self.patches[0].max(self.patches[1])).clamp(2, 28) as f32;
        let tall = if self.cells[0] == 1 { 28.0 } else { side };
        let mut scene = Scene::default();
        let colours: Vec<Colour> =
            self.sums.iter().map(|sum| Colour([0, 1, 2].map(|part| (sum[part] / sum[3].max(1)) as u8))).collect();
        for (row, colours) in colours.chunks(self.patches[1] as usize).enumerate() {
            let mut left = 0.0;
            for run in colours.chunk_by(PartialEq::eq) {
                scene.add(Shape::Block((left, row as f32 * tall), (side * run.len() as f32, tall), run[0]));
                left += side * run.len() as f32;
            }
        }
        for (index, digit) in self.digits.iter().enumerate().filter_map(|(index, digit)| Some((index, (*digit)?))) {
            let (row, column) = (index as u64 / self.patches[1], index as u64 % self.patches[1]);
            scene.text(
                ((column as f32 + 0.5) * side, (row as f32 + 0.5) * tall),
                &digit.to_string(),
                (0.6 * side).min(12.0),
                0.5,
                colours[index].text_on(),
            );
        }
        let (width, height) = (side * self.patches[1] as f32, tall * self.patches[0] as f32);
        for axis in usize::from(axes[0].is_empty())..2 {
            let pixels = [tall, side][axis] / self.per_patch[axis] as f32;
            let room = 14.0 + 7.0 * self.cells[axis].ilog10() as f32 + 7.0;
            let mut steps = (0..13).flat_map(|power| [1, 2, 5].map(|unit| unit * 10u64.pow(power)));
            let step = steps.find(|&step| step as f32 * pixels >= room).unwrap_or(1);
            for tick in (0..self.cells[axis]).step_by(step as usize) {
                let along = (tick as f32 + 0.5) * pixels;
                let (at, anchor) = if axis == 0 { ((-6.0, along), 1.0) } else { ((along, -10.0), 0.5) };
                scene.text(at, &tick.to_string(), 10.0, anchor, INK);
            }
        }
        scene.text((-24.0 - 7.0 * self.cells[0].ilog10() as f32, height / 2.0), axes[0], 13.0, 1.0, INK);
        scene.text((width / 2.0, -28.0), axes[1], 13.0, 0.5, INK);
        (scene, (width, height))
    }
}

fn columns(slices: usize) -> usize {
    (slices - 1).isqrt() + 1
}

impl TablePicture {
    pub fn new(cells: [u64; 2], slices: u64, sliced: Option<&str>) -> Self {
        let side_pixels = (2 * SIDE_PIXELS / (columns(slices as usize) as u64 + 1)).max(200);
        Self { grids: vec![Grid::new(cells, side_pixels); slices as usize], sliced: sliced.map(Into::into) }
    }

    pub fn add_row(&mut self, slice: u64, row: u64, cell: impl Fn(usize) -> (Colour, Option<usize>)) {
        self.grids[slice as usize].add_row(row, cell);
    }

    /// `axes` names the rows, if there are several, and the columns.
    pub fn scene(&self, title: &str, axes: [&str; 2], legend: &[(Colour, String)]) -> Scene {
        let (mut scene, mut height, columns) = (Scene::default(), 0.0, columns(self.grids.len()));
        for (index, grid) in self.grids.iter().enumerate() {
            let (mut own, size) = grid.scene(axes);
            if let Some(name) = &self.sliced {
                own.text((size.0 / 2.0, -48.0), &format!("{name} = {index}"), 13.0, 0.5, INK);
            }
            let corner = ((size.0 + 70.0) * (index % columns) as f32, (size.1 + 80.0) * (index / columns) as f32);
            scene.place(own, corner);
            height = corner.1 + size.1;
        }
        scene.text((0.0, if self.sliced.is_some() { -76.0 } else { -54.0 }), title, 13.0, 0.0, INK);
        for ((colour, text), index) in legend.iter().zip(0u16..) {
            let y = height + 22.0 + 20.0 * f32::from(index);
            scene.add(Shape::Block((0.0, y - 7.0), (14.0, 14.0), *colour));
            scene.text((22.0, y), text, 12.0, 0.0, INK);
        }
        if let [rows, columns] = self.grids[0].per_patch
            && rows * columns > 1
        {
            scene.caption(&[format!("Scaled down: each patch mixes the colours of {rows} by {columns} cells, so rare values can be hard to see.")]);
        }
        scene
    }
}
