//! Places the vertices of a graph, with edges about one unit long.

use super::scene::Point;
use crate::game::graph::Graph;
use std::f32::consts::TAU;

/// Larger components with cycles go on a circle.
const LARGEST_RELAXED: usize = 300;

/// Trees hang from their first vertex, or grow from it if `grounded`; then paths stand upright too.
pub(crate) fn layout(graph: &Graph, grounded: bool) -> Vec<Point> {
    let mut points = vec![(0.0, 0.0); graph.len()];
    let row_width = if grounded { f32::MAX } else { (3.0 * (graph.len() as f32).sqrt()).max(12.0) };
    let (mut left, mut top, mut row_height) = (0.0, 0.0, 0.0f32);
    for component in graph.components() {
        let end = component.iter().find(|&&vertex| graph.neighbours[vertex].len() < 2);
        let is_path = component.iter().all(|&vertex| graph.neighbours[vertex].len() <= 2);
        match end {
            Some(&end) if is_path && !grounded && graph.neighbours[component[0]].len() < 2 => {
                graph
                    .reach(end, &mut vec![false; graph.len()])
                    .into_iter()
                    .zip(0u16..)
                    .for_each(|(vertex, x)| points[vertex] = (x.into(), 0.0));
            }
            _ if graph.is_tree(&component) => tree(graph, &component, &mut points),
            _ => relaxed(graph, &component, &mut points),
        }
        let extent = |part: fn(&Point) -> f32| {
            component
                .iter()
                .map(|&vertex| part(&points[vertex]))
                .fold((f32::MAX, f32::MIN), |(low, high), at| (low.min(at), high.max(at)))
        };
        let ((x0, x1), (y0, y1)) = (extent(|point| point.0), extent(|point| point.1));
        if left > 0.0 && left + x1 - x0 > row_width {
            (left, top, row_height) = (0.0, top + row_height + 1.3, 0.0);
        }
        for &vertex in &component {
            let (x, y) = points[vertex];
            points[vertex] = (left + x - x0, if grounded { y0 - y } else { top + y - y0 });
        }
        (left, row_height) = (left + x1 - x0 + 1.3, row_height.max(y1 - y0));
    }
    points
}

/// Gives each leaf a column, and centres each parent over its subtree. `order` is breadth first.
fn tree(graph: &Graph, order: &[usize], points: &mut [Point]) {
    let place: foldhash::HashMap<usize, usize> = order.iter().copied().zip(0..).collect();
    let children =
        |index: usize| graph.around(order[index]).map(|other| place[&other]).filter(move |&other| other > index);
    let mut widths = vec![1.0f32; order.len()];
    (0..order.len())
        .rev()
        .for_each(|index| widths[index] = children(index).map(|child| widths[child]).sum::<f32>().max(1.0));
    points[order[0]] = (0.0, 0.0);
    for (index, &vertex) in order.iter().enumerate() {
        let (mut left, depth) = (points[vertex].0 - widths[index] / 2.0, points[vertex].1);
        for child in children(index) {
            points[order[child]] = (left + widths[child] / 2.0, depth + 1.0);
            left += widths[child];
        }
    }
}

/// Moves pairs of vertices towards their distance in the graph, in ever smaller steps, and then turns the
/// picture so that its edges are as level and upright as they can be.
fn relaxed(graph: &Graph, component: &[usize], points: &mut [Point]) {
    let size = component.len() as f32;
    for (&vertex, index) in component.iter().zip(0u16..) {
        let (sin, cos) = (TAU * f32::from(index) / size).sin_cos();
        points[vertex] = (size / TAU * cos, size / TAU * sin);
    }
    if component.len() > LARGEST_RELAXED {
        return;
    }
    let mut pairs = Vec::new();
    for &start in component {
        let mut distance = vec![f32::MAX; graph.len()];
        distance[start] = 0.0;
        for vertex in graph.reach(start, &mut vec![false; graph.len()]).into_iter().skip(1) {
            distance[vertex] = 1.0 + graph.around(vertex).map(|other| distance[other]).fold(f32::MAX, f32::min);
            pairs.push((start, vertex, distance[vertex]));
        }
    }
    pairs.sort_by_key(|&(a, b, _)| crate::base::fingerprint::Fingerprint::of(&(a, b)));
    for round in 0..60 {
        let eagerness = size * size * (0.01 / (size * size)).powf(round as f32 / 59.0);
        for &(a, b, wanted) in &pairs {
            let (dx, dy) = (points[a].0 - points[b].0, points[a].1 - points[b].1);
            let length = dx.hypot(dy).max(1e-3);
            let pull = (eagerness / (wanted * wanted)).min(1.0) * (length - wanted) / (2.0 * length);
            points[a] = (points[a].0 - pull * dx, points[a].1 - pull * dy);
            points[b] = (points[b].0 + pull * dx, points[b].1 + pull * dy);
        }
    }
    let apart = |&(a, b, _): &(usize, usize, f32)| (points[a].0 - points[b].0, points[a].1 - points[b].1);
    let angles = pairs.iter().filter(|pair| pair.2 == 1.0).map(apart).map(|(dx, dy)| (4.0 * dy.atan2(dx)).sin_cos());
    let (sin, cos) = angles.fold((0.0, 0.0), |sum, (sin, cos)| (sum.0 + sin, sum.1 + cos));
    let (sin, cos) = (-f32::atan2(sin, cos) / 4.0).sin_cos();
    let closest = pairs.iter().map(apart).map(|(dx, dy)| dx.hypot(dy)).fold(f32::MAX, f32::min);
    let scale = (0.95 / closest).clamp(1.0, 4.0);
    for &vertex in component {
        let (x, y) = points[vertex];
        points[vertex] = (scale * (x * cos - y * sin), scale * (x * sin + y * cos));
    }
    // Mirror the picture so that it reads from its first vertex rightwards and down.
    let (first, second, last) = (points[component[0]], points[component[1]], points[component[component.len() - 1]]);
    let swap = (second.0 - first.0).abs() < (second.1 - first.1).abs();
    for &vertex in component {
        let (x, y) = (points[vertex].0 * (last.0 - first.0).signum(), points[vertex].1 * (last.1 - first.1).signum());
        points[vertex] = if swap { (y, x) } else { (x, y) };
    }
}
