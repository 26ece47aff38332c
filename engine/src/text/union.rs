//! The boundary of what contours enclose by the non-zero rule, however they cross and overlap.
//!
//! Points lie on a grid, so every test is exact. Edges are cut where they meet, those with the inside on one side only
//! are kept, and these are joined into loops.

use std::collections::BTreeMap;

pub(super) type Point = (i64, i64);
/// From the lesser end to the greater, and how many more times the contours run that way than back.
type Edge = ([Point; 2], i32);

/// Edges are compared only with those that share a column of this width.
const COLUMN: i64 = 1 << 11;
/// Rounding a crossing to the grid may make another, though hardly ever twice.
const MOST_ROUNDS: usize = 16;

/// Each outline, followed by its holes. `edges` must make up closed contours.
pub(super) fn union(edges: impl IntoIterator<Item = [Point; 2]>) -> Vec<Vec<Vec<Point>>> {
    let mut edges = merged(edges.into_iter().map(|ends| (ends, 1)));
    for _ in 0..MOST_ROUNDS {
        let cut = cut_where_they_meet(&edges);
        if std::mem::replace(&mut edges, cut) == edges {
            break;
        }
    }
    let (mut outlines, holes): (Vec<_>, Vec<_>) = loops(boundary(&edges)).into_iter().partition(|ring| area(ring) > 0);
    outlines.sort_by_cached_key(|ring| area(ring));
    let mut shapes: Vec<_> = outlines.into_iter().map(|outline| vec![outline]).collect();
    for hole in holes {
        // The smallest outline around it is its own.
        if let Some(shape) = shapes.iter_mut().find(|shape| surrounds(&shape[0], [hole[0], hole[1]])) {
            shape.push(hole);
        }
    }
    shapes.sort();
    shapes
}

/// Positive if `point` is on the left of the line from `a` to `b`.
fn side(a: Point, b: Point, point: Point) -> i128 {
    i128::from(b.0 - a.0) * i128::from(point.1 - a.1) - i128::from(b.1 - a.1) * i128::from(point.0 - a.0)
}

fn sides(ring: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

fn area(ring: &[Point]) -> i128 {
    sides(ring).map(|[a, b]| side(ring[0], a, b)).sum()
}

/// Whether an edge, lesser end first, passes over the middle of another. Its right end does not count.
fn passes_over([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let [a, b, middle] = [(2 * a.0, 2 * a.1), (2 * b.0, 2 * b.1), (c.0 + d.0, c.1 + d.1)];
    (a.0..b.0).contains(&middle.0) && side(a, b, middle) < 0
}

fn surrounds(ring: &[Point], edge: [Point; 2]) -> bool {
    sides(ring).filter(|&[a, b]| passes_over([a.min(b), a.max(b)], edge)).count() % 2 == 1
}

fn merged(edges: impl IntoIterator<Item = Edge>) -> Vec<Edge> {
    let mut counts = BTreeMap::new();
    for ([a, b], count) in edges.into_iter().filter(|([a, b], _)| a != b) {
        *counts.entry([a.min(b), a.max(b)]).or_insert(0) += if a < b { count } else { -count };
    }
    counts.into_iter().filter(|&(_, count)| count != 0).collect()
}

fn columns(edges: &[Edge]) -> BTreeMap<i64, Vec<usize>> {
    let mut columns = BTreeMap::<_, Vec<_>>::new();
    for (index, ([a, b], _)) in edges.iter().enumerate() {
        (a.0.div_euclid(COLUMN)..=b.0.div_euclid(COLUMN)).for_each(|at| columns.entry(at).or_default().push(index));
    }
    columns
}

fn cut_where_they_meet(edges: &[Edge]) -> Vec<Edge> {
    let mut cuts: Vec<Vec<Point>> = vec![Vec::new(); edges.len()];
    for column in columns(edges).values() {
        for (place, &one) in column.iter().enumerate() {
            // They are sorted by their left ends.
            for &other in column[place + 1..].iter().take_while(|&&other| edges[other].0[0].0 <= edges[one].0[1].0) {
                let ([a, b], [c, d]) = (edges[one].0, edges[other].0);
                let (of_c, of_d, of_a, of_b) = (side(a, b, c), side(a, b, d), side(c, d, a), side(c, d, b));
                if of_c.signum() * of_d.signum() < 0 && of_a.signum() * of_b.signum() < 0 {
                    let t = of_a as f64 / (of_a - of_b) as f64;
                    let along = |from: i64, to: i64| from + (t * (to - from) as f64).round() as i64;
                    [one, other].into_iter().for_each(|edge| cuts[edge].push((along(a.0, b.0), along(a.1, b.1))));
                }
                for (edge, point, side) in [(one, c, of_c), (one, d, of_d), (other, a, of_a), (other, b, of_b)] {
                    let [start, end] = edges[edge].0;
                    cuts[edge].extend((side == 0 && start < point && point < end).then_some(point));
                }
            }
        }
    }
    let mut parts = Vec::with_capacity(edges.len());
    for (&([a, b], count), mut points) in edges.iter().zip(cuts) {
        points.sort_by_key(|&point| (point.0, if a.1 < b.1 { point.1 } else { -point.1 }));
        let mut from = a;
        parts.extend(points.into_iter().chain([b]).map(|to| ([std::mem::replace(&mut from, to), to], count)));
    }
    merged(parts)
}

/// For each point, where edges go from it that have the inside on their left alone.
fn boundary(edges: &[Edge]) -> BTreeMap<Point, Vec<Point>> {
    let (columns, mut kept) = (columns(edges), BTreeMap::<_, Vec<_>>::new());
    for &([a, b], count) in edges {
        let near = columns[&(a.0 + b.0).div_euclid(2 * COLUMN)].iter().map(|&other| edges[other]);
        let winding: i32 = near.filter(|(other, _)| passes_over(*other, [a, b])).map(|(_, count)| -count).sum();
        // That is the winding above it, which is its left; but for an upright edge it is that on its right.
        let left = if a.0 == b.0 { winding + count } else { winding };
        match (left != 0, left != count) {
            (true, false) => kept.entry(a).or_default().push(b),
            (false, true) => kept.entry(b).or_default().push(a),
            _ => {}
        }
    }
    kept
}

/// Loops with no corner that is straight.
fn loops(mut ways: BTreeMap<Point, Vec<Point>>) -> Vec<Vec<Point>> {
    let mut loops = Vec::new();
    while let Some(&start) = ways.keys().next() {
        let (mut ring, mut from, mut at) = (Vec::new(), (start.0 - 1, start.1), start);
        while let Some(exits) = ways.get_mut(&at) {
            // Where parts touch at a point, the sharpest turn to the left keeps them apart.
            let turn = |to: &Point| {
                let ahead =
                    (at.0 - from.0) as f64 * (to.0 - at.0) as f64 + (at.1 - from.1) as f64 * (to.1 - at.1) as f64;
                (side(from, at, *to) as f64).atan2(ahead)
            };
            exits.sort_by(|a, b| turn(a).total_cmp(&turn(b)));
            let next = exits.pop().unwrap_or(start);
            if exits.is_empty() {
                ways.remove(&at);
            }
            ring.push(at);
            (from, at) = (at, next);
            if at == start {
                break;
            }
        }
        let count = ring.len();
        let bends = |&at: &usize| side(ring[(at + count - 1) % count], ring[at], ring[(at + 1) % count]) != 0;
        loops.push(Vec::from_iter((0..count).filter(bends).map(|at| ring[at])));
    }
    loops.retain(|ring| ring.len() >= 3);
    loops
}
