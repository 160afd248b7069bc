//! The course of each edge. One that ran through a vertex would read as two edges, so it is bent round, and where there is
//! no room for that it is drawn across the top of the vertex.

use super::scene::Point;
use foldhash::HashMap;

/// How far an edge stays from the middle of a vertex that is not one of its ends, in units.
pub(super) const CLEARANCE: f32 = 0.36;
/// How far the middle of an edge is moved aside, in the order tried.
const BENDS: [f32; 13] = [0.0, 0.25, -0.25, 0.5, -0.5, 0.7, -0.7, 1.0, -1.0, 1.5, -1.5, 2.5, -2.5];
const PARTS: u16 = 16;
/// After this many squares have been looked at, the remaining edges are drawn on top.
const MOST_WORK: usize = 20_000_000;

pub(super) struct Route {
    pub points: Vec<Point>,
    pub is_on_top: bool,
}

/// From the nearest point of a segment to a point.
pub(super) fn away_from(point: Point, a: Point, b: Point) -> Point {
    let (dx, dy) = (b.0 - a.0, b.1 - a.1);
    let share = (((point.0 - a.0) * dx + (point.1 - a.1) * dy) / (dx * dx + dy * dy).max(1e-9)).clamp(0.0, 1.0);
    (point.0 - a.0 - share * dx, point.1 - a.1 - share * dy)
}

pub(super) fn between(a: Point, b: Point, share: f32) -> Point {
    (a.0 + share * (b.0 - a.0), a.1 + share * (b.1 - a.1))
}

fn arc(a: Point, b: Point, bend: f32) -> Vec<Point> {
    let (length, parts) = ((b.0 - a.0).hypot(b.1 - a.1).max(1e-3), if bend == 0.0 { 1 } else { PARTS });
    let at = |share: f32| {
        let (point, aside) = (between(a, b, share), 4.0 * share * (1.0 - share) * bend / length);
        (point.0 - aside * (b.1 - a.1), point.1 + aside * (b.0 - a.0))
    };
    (0..=parts).map(|part| at(f32::from(part) / f32::from(parts))).collect()
}

pub(super) struct Router<'a> {
    points: &'a [Point],
    /// For each unit square, the vertices in it and in the eight around it.
    nearby: HashMap<(i32, i32), Vec<usize>>,
    work: usize,
}

fn square((x, y): Point) -> (i32, i32) {
    (x.floor() as i32, y.floor() as i32)
}

impl<'a> Router<'a> {
    pub fn new(points: &'a [Point]) -> Self {
        let mut nearby: HashMap<_, Vec<usize>> = HashMap::default();
        for (vertex, (x, y)) in points.iter().copied().map(square).enumerate() {
            (0..9).for_each(|around| nearby.entry((x + around % 3 - 1, y + around / 3 - 1)).or_default().push(vertex));
        }
        Self { points, nearby, work: 0 }
    }

    fn is_clear(&mut self, course: &[Point], ends: [usize; 2]) -> bool {
        course.array_windows().all(|&[a, b]| {
            let steps = (b.0 - a.0).hypot(b.1 - a.1).ceil().max(1.0);
            self.work += steps as usize;
            let squares = (0..=steps as u32).map(|step| square(between(a, b, step as f32 / steps)));
            let mut gaps = squares
                .flat_map(|square| self.nearby.get(&square))
                .flatten()
                .filter(|vertex| !ends.contains(vertex))
                .map(|&vertex| away_from(self.points[vertex], a, b));
            self.work < MOST_WORK && gaps.all(|(dx, dy)| dx.hypot(dy) >= CLEARANCE)
        })
    }

    pub fn route(&mut self, a: usize, b: usize) -> Route {
        let (from, to, tries) = (self.points[a], self.points[b], if self.work < MOST_WORK { BENDS.len() } else { 0 });
        let clear = BENDS[..tries].iter().map(|&bend| arc(from, to, bend)).find(|course| self.is_clear(course, [a, b]));
        Route { is_on_top: clear.is_none(), points: clear.unwrap_or(vec![from, to]) }
    }
}
