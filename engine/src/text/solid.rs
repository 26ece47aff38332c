//! Letters as outlines, and as solids.

use foldhash::HashMap;
use glam::{Vec2, Vec3, vec2};

use super::outline::Curve;
use super::union::{Point, union};
use super::{Placing, Text};
use crate::shapes::{Bevel, Extrude, Path, Shape};
use crate::{Error, Geometry, Result};

/// Steps of the grid in an em.
const GRID: f32 = 16384.0;
/// How far, in ems, a straight piece may stray from its curve.
const TOLERANCE: f32 = 5e-4;
/// The cosine of the widest angle between two faces of one smooth surface: 40 degrees.
const SMOOTH: f32 = 0.766;

impl Text {
    /// The outlines of its letters with their holes, for a [`Fill`](crate::shapes::Fill) or an [`Extrude`].
    /// Strokes and letters that overlap within a line are joined into one.
    #[doc(alias = "generateShapes")]
    pub fn shapes(&self) -> Vec<Shape> {
        let (layout, mut known, mut shapes) = (self.lay_out(Placing::Flat), HashMap::default(), Vec::new());
        for line in layout.lines.iter().filter(|line| self.size > 0.0 && !line.is_empty()) {
            let (start, mut edges) = (line[0].1, Vec::new());
            for &(glyph, origin) in line {
                let own =
                    known.entry(glyph).or_insert_with(|| flattened(&self.font.faces()[glyph.face].curves(glyph.id)));
                let (x, y) = on_grid((origin - start) / self.size);
                edges.extend(own.iter().map(|ends: &[Point; 2]| ends.map(|end| (end.0 + x, end.1 + y))));
            }
            let point = |&(x, y): &Point| start + vec2(x as f32, y as f32) * (self.size / GRID);
            for rings in union(edges) {
                let mut paths = rings.iter().map(|ring| Path::polygon(&Vec::from_iter(ring.iter().map(point))));
                shapes.extend(paths.next().map(|outline| Shape { outline, holes: paths.collect() }));
            }
        }
        shapes
    }

    /// Solid letters, from z = 0 to `depth`. A `bevel` above 0 rounds their edges, and adds that much on every side.
    ///
    /// The faces are drawn with material 0 and the walls with material 1. For other bevels, see [`shapes`](Self::shapes).
    ///
    /// ```
    /// let logo = trefoil::Text::new("trefoil", 1.0).extrude(0.2, 0.01)?;
    /// # Ok::<(), trefoil::Error>(())
    /// ```
    pub fn extrude(&self, depth: f32, bevel: f32) -> Result<Geometry> {
        if !(depth >= 0.0 && bevel >= 0.0 && self.size > 0.0 && (depth + bevel + self.size).is_finite()) {
            let given = format!("not {}, {depth} and {bevel}", self.size);
            return Err(Error::Geometry(format!("solid text takes a size above 0, a depth and a bevel, {given}")));
        }
        let bevel = (bevel > 0.0).then_some(Bevel { thickness: bevel, size: bevel, offset: 0.0, segments: 3 });
        let geometry = Extrude { shapes: self.shapes(), depth, bevel, ..Extrude::default() }.build()?;
        let positions = geometry.attribute("position").map(|all| Vec::from_iter(all.iter().map(|at| at.truncate())));
        Ok(geometry.with_attribute("normal", smooth_walls(&positions.unwrap_or_default())))
    }
}

fn on_grid(point: Vec2) -> Point {
    let steps = (point * GRID).round().clamp(Vec2::splat(-1e15), Vec2::splat(1e15));
    (steps.x as i64, steps.y as i64)
}

fn flattened(curves: &[Curve]) -> Vec<[Point; 2]> {
    let mut edges = Vec::new();
    for &curve in curves {
        let [start, control, end] = curve.0;
        let parts = ((start - 2.0 * control + end).length() / (4.0 * TOLERANCE)).sqrt().ceil().clamp(1.0, 32.0) as u32;
        let points = (1..parts).map(|part| curve.point(part as f32 / parts as f32)).chain([end]).map(on_grid);
        let mut from = on_grid(start);
        edges.extend(points.map(|to| [std::mem::replace(&mut from, to), to]));
    }
    edges
}

/// Normals for separate triangles, which keep curves round, corners sharp, and what faces along z flat.
fn smooth_walls(positions: &[Vec3]) -> Vec<Vec3> {
    let (triangles, key) = (positions.as_chunks::<3>().0, |point: Vec3| point.to_array().map(f32::to_bits));
    let scaled_normal = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a);
    // Each face counts by its area and its angle there, so a long flat wall stays flat.
    let mut around = HashMap::<_, Vec<Vec3>>::default();
    for &[a, b, c] in triangles {
        for [at, next, last] in [[a, b, c], [b, c, a], [c, a, b]] {
            let angle = (next - at).normalize_or_zero().dot((last - at).normalize_or_zero()).clamp(-1.0, 1.0).acos();
            around.entry(key(at)).or_default().push(angle * scaled_normal([a, b, c]));
        }
    }
    let normals = |&triangle: &[Vec3; 3]| {
        let own = scaled_normal(triangle).normalize_or(Vec3::Z);
        triangle.map(|at| {
            let alike = around[&key(at)].iter().filter(|other| other.normalize_or_zero().dot(own) > SMOOTH);
            if own.truncate() == Vec2::ZERO { own } else { alike.sum::<Vec3>().normalize_or(own) }
        })
    };
    triangles.iter().flat_map(normals).collect()
}
