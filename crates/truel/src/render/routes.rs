//! The course of each edge. One that ran through a vertex would read as two edges, so it is bent round, or else
//! swerves at each vertex. Only where a file's own positions leave no room for that is it drawn across the top of the vertex.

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

    /// The straight course, with a bump at each vertex that is in its way.
    fn swerving(&mut self, ends: [usize; 2]) -> Vec<Point> {
        const REACH: f32 = 0.75;
        let [a, b] = ends.map(|end| self.points[end]);
        let length = (b.0 - a.0).hypot(b.1 - a.1).max(1e-3);
        let (dx, dy, steps) = ((b.0 - a.0) / length, (b.1 - a.1) / length, (10.0 * length).ceil().min(1e4));
        // Its points also go into the file, which costs more than a look at a square.
        self.work += 100 * steps as usize;
        let at = |step: u32| {
            let (x, y) = between(a, b, step as f32 / steps);
            let bump = |&vertex: &usize| {
                let (right, down) = (self.points[vertex].0 - x, self.points[vertex].1 - y);
                let (along, across) = (right * dx + down * dy, down * dx - right * dy);
                let height = (CLEARANCE + 0.07 - across.abs()).max(0.0) * if across > 1e-3 { -1.0 } else { 1.0 };
                height * (1.0 - (along / REACH).powi(2)).max(0.0).powi(2)
            };
            let near = self.nearby.get(&square((x, y))).into_iter().flatten();
            let is_end = step == 0 || step as f32 == steps;
            let aside: f32 = near.filter(|vertex| !is_end && !ends.contains(vertex)).map(bump).sum();
            (x - aside * dy, y + aside * dx)
        };
        (0..=steps as u32).map(at).collect()
    }

    pub fn route(&mut self, a: usize, b: usize) -> Route {
        let (from, to, has_time) = (self.points[a], self.points[b], self.work < MOST_WORK);
        let mut arcs = BENDS.iter().filter(|_| has_time).map(|&bend| arc(from, to, bend));
        let clear = arcs
            .find(|course| self.is_clear(course, [a, b]))
            .or_else(|| has_time.then(|| self.swerving([a, b])).filter(|course| self.is_clear(course, [a, b])));
        Route { is_on_top: clear.is_none(), points: clear.unwrap_or(vec![from, to]) }
    }
}
