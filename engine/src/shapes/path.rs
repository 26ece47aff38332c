//! Outlines in a plane, and filling them with triangles.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2, Vec3};

use super::surface::{Surface, Vertex, check_size};
use super::{Curve, Knots};
use crate::assets::slips::check_angles;
use crate::{Error, Geometry, Result};

/// Triangulation can take time in the square of this.
const MAX_OUTLINE_POINTS: u32 = 100_000;

/// An ellipse or a circle, or an arc of one: three.js's `EllipseCurve`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ellipse {
    /// Default the origin.
    pub center: Vec2,
    /// Along X and Y, before the rotation. Default 1 and 1.
    pub radii: Vec2,
    /// Anticlockwise from +X. Default 0.
    pub start_angle: f32,
    /// Default a full turn.
    pub end_angle: f32,
    /// Which way it goes from the start to the end. Default false.
    pub clockwise: bool,
    /// Turns the whole ellipse anticlockwise. Default 0.
    pub rotation: f32,
}

impl Default for Ellipse {
    fn default() -> Self {
        Self { center: Vec2::ZERO, radii: Vec2::ONE, start_angle: 0.0, end_angle: TAU, clockwise: false, rotation: 0.0 }
    }
}

impl Ellipse {
    /// The signed angle travelled. Ends that are whole turns apart make a full turn.
    fn sweep(&self) -> f64 {
        use std::f64::consts::TAU;
        const ROUNDING: f64 = 1e-5;
        let difference = f64::from(self.end_angle) - f64::from(self.start_angle);
        let direction = if self.clockwise { -1.0 } else { 1.0 };
        let travelled = (difference * direction).rem_euclid(TAU);
        match () {
            () if difference.abs() < ROUNDING => 0.0,
            () if !(ROUNDING..=TAU - ROUNDING).contains(&travelled) => TAU * direction,
            () => travelled * direction,
        }
    }
}

impl From<Ellipse> for Curve {
    fn from(ellipse: Ellipse) -> Self {
        let (sweep, turn) = (ellipse.sweep(), DVec2::from_angle(f64::from(ellipse.rotation)));
        Curve::precise(move |t| {
            let offset = DVec2::from_angle(f64::from(ellipse.start_angle) + t * sweep) * ellipse.radii.as_dvec2();
            (ellipse.center.as_dvec2() + turn.rotate(offset)).extend(0.0)
        })
    }
}

/// An outline drawn as with a pen, which starts at the origin. Its end is joined to its start.
///
/// ```
/// use trefoil::glam::vec2;
/// use trefoil::shapes::{Extrude, Path, Shape};
///
/// let arch = Path::new().move_to(vec2(-1.0, -1.0)).line_to(vec2(1.0, -1.0)).arc(vec2(0.0, 0.0), 1.0, 0.0, 3.14, false);
/// let window = Path::new().arc(vec2(0.0, 0.0), 0.4, 0.0, std::f32::consts::TAU, false);
/// let door = Extrude { shapes: vec![Shape::from(arch).with_hole(window)], ..Extrude::default() }.build()?;
/// # Ok::<(), trefoil::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Path {
    /// Each stroke, with how many times `curve_segments` it is cut into; 0 for a straight one.
    strokes: Vec<(Curve, u32)>,
    pen: Vec2,
}

impl Path {
    /// An empty path.
    pub fn new() -> Self {
        Self::default()
    }

    /// Straight lines through the points.
    pub fn polygon(points: &[Vec2]) -> Self {
        let start = Self::new().move_to(points.first().copied().unwrap_or_default());
        points.iter().skip(1).fold(start, |path, &point| path.line_to(point))
    }

    /// Sets where the next stroke starts.
    pub fn move_to(mut self, point: Vec2) -> Self {
        self.pen = point;
        self
    }

    /// Adds a straight line.
    pub fn line_to(self, end: Vec2) -> Self {
        let line = Curve::line(self.pen.extend(0.0), end.extend(0.0));
        self.stroke(line, 0)
    }

    /// Adds a Bézier curve with one control point.
    pub fn quadratic_curve_to(self, control: Vec2, end: Vec2) -> Self {
        let [from, control, to] = [self.pen, control, end].map(|point| point.extend(0.0));
        self.stroke(Curve::quadratic_bezier(from, control, to), 1)
    }

    /// Adds a Bézier curve with two control points.
    pub fn bezier_curve_to(self, control1: Vec2, control2: Vec2, end: Vec2) -> Self {
        let [from, control1, control2, to] = [self.pen, control1, control2, end].map(|point| point.extend(0.0));
        self.stroke(Curve::cubic_bezier(from, control1, control2, to), 1)
    }

    /// Adds a smooth curve through the points.
    pub fn spline_through(self, points: &[Vec2]) -> Self {
        let Some(last) = points.last() else { return self };
        let padded = [self.pen; 2].iter().chain(points).chain([last]).map(|p| p.as_dvec2().extend(0.0)).collect();
        let weight = u32::try_from(points.len() + 1).unwrap_or(u32::MAX);
        self.stroke(Curve::spline(padded, Knots::Uniform(0.5)), weight)
    }

    /// Adds an arc of a circle, and a line to its start if the path is not there: three.js's `absarc`.
    pub fn arc(self, center: Vec2, radius: f32, start_angle: f32, end_angle: f32, clockwise: bool) -> Self {
        self.ellipse(Ellipse { center, radii: Vec2::splat(radius), start_angle, end_angle, clockwise, rotation: 0.0 })
    }

    /// Adds an arc of an ellipse, and a line to its start if the path is not there: three.js's `absellipse`.
    pub fn ellipse(self, ellipse: Ellipse) -> Self {
        check_angles(&[("start_angle", ellipse.start_angle), ("end_angle", ellipse.end_angle)]);
        self.stroke(ellipse.into(), 2)
    }

    fn stroke(mut self, curve: Curve, weight: u32) -> Self {
        self.pen = curve.point(1.0).truncate();
        self.strokes.push((curve, weight));
        self
    }

    fn pieces(&self, curve_segments: u32) -> impl Iterator<Item = (&Curve, u32)> {
        self.strokes.iter().map(move |(curve, weight)| (curve, weight.saturating_mul(curve_segments).max(1)))
    }

    /// The corners of the outline, none repeated, wound the way that is asked for.
    fn corners(&self, curve_segments: u32, clockwise: bool, seam: Seam) -> Vec<Vec2> {
        let mut points: Vec<Vec2> = (self.pieces(curve_segments))
            .flat_map(|(curve, pieces)| (0..=pieces).map(move |i| curve.point(i as f32 / pieces as f32).truncate()))
            .collect();
        let rounding = 1e-6 * points.iter().fold(0.0, |reach, point| point.abs().max_element().max(reach));
        points.dedup_by(|a, b| a.abs_diff_eq(*b, rounding));
        let following = points.iter().cycle().skip(1);
        let area: f64 = points.iter().zip(following).map(|(a, b)| a.as_dvec2().perp_dot(b.as_dvec2())).sum();
        if (area < 0.0) != clockwise {
            points.reverse();
        }
        if matches!(points[..], [first, .., last] if first.abs_diff_eq(last, rounding)) {
            points.remove(if seam == Seam::First { points.len() - 1 } else { 0 });
        }
        points
    }
}

/// Where the corner goes at which a path both starts and ends. That decides how it is cut into triangles, which
/// shows in a wireframe, and three.js does it one way for a fill and the other for an extrusion.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Seam {
    First,
    Last,
}

/// An outline with holes in it.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    /// The outer edge, wound either way.
    pub outline: Path,
    /// Outlines inside it, which must not cross.
    pub holes: Vec<Path>,
}

impl From<Path> for Shape {
    fn from(outline: Path) -> Self {
        Self { outline, holes: Vec::new() }
    }
}

impl Shape {
    /// Cuts a hole.
    pub fn with_hole(mut self, hole: Path) -> Self {
        self.holes.push(hole);
        self
    }

    /// The outline, clockwise, and then the holes, anticlockwise: the outside is always on the left.
    /// Nothing if the outline encloses nothing.
    pub(super) fn loops(&self, curve_segments: u32, seam: Seam) -> Result<Vec<Vec<Vec2>>> {
        let paths = || std::iter::once(&self.outline).chain(&self.holes);
        let count: f64 = paths().flat_map(|path| path.pieces(curve_segments)).map(|(_, n)| f64::from(n)).sum();
        if count > f64::from(MAX_OUTLINE_POINTS) {
            return Err(Error::TooLarge(format!(
                "this outline would have {count} points, and the limit is {MAX_OUTLINE_POINTS}: give it fewer segments"
            )));
        }
        let mut loops: Vec<_> = paths().zip(0..).map(|(path, i)| path.corners(curve_segments, i == 0, seam)).collect();
        if loops[0].len() < 3 {
            loops.clear();
        }
        loops.retain(|corners| corners.len() >= 3);
        Ok(loops)
    }
}

/// Anticlockwise triangles that fill the first loop but for the others. Corners are numbered through all the loops.
pub(crate) fn triangulate(loops: &[Vec<Vec2>]) -> Result<Vec<[u32; 3]>> {
    let corners = || loops.iter().flatten();
    if !corners().all(|corner| corner.is_finite()) {
        return Err(Error::Geometry("an outline has a point that is infinite or not a number".into()));
    }
    let mut hole_starts = Vec::new();
    let mut start = 0;
    for corners in &loops[..loops.len().saturating_sub(1)] {
        start += corners.len() as u32;
        hole_starts.push(start);
    }
    let [low, high] = indexed_area(loops);
    let points = corners().map(|corner| corner.as_dvec2().clamp(low, high).to_array());
    let mut indices: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(points, &hole_starts, &mut indices);
    Ok(indices.as_chunks().0.to_vec())
}

/// Past 80 corners, `earcut` numbers them on a grid that starts at the outline's lowest, and panics at one off it.
fn indexed_area(loops: &[Vec<Vec2>]) -> [DVec2; 2] {
    let Some(outline) = loops.first().filter(|_| loops.iter().map(Vec::len).sum::<usize>() > 80) else {
        return [DVec2::MIN, DVec2::MAX];
    };
    let [low, high] = [Vec2::min, Vec2::max].map(|pick| outline.iter().copied().reduce(pick).unwrap_or_default());
    let (low, high) = (low.as_dvec2(), high.as_dvec2());
    [low, high + 65536.0 * (high - low).max_element()]
}

/// Flat shapes that face +Z: three.js's `ShapeGeometry`. Each is a group, and its UVs are its X and Y.
#[derive(Clone, Debug)]
pub struct Fill {
    /// Default none.
    pub shapes: Vec<Shape>,
    /// The straight pieces in each curve. Default 12.
    pub curve_segments: u32,
}

impl Default for Fill {
    fn default() -> Self {
        Self { shapes: Vec::new(), curve_segments: 12 }
    }
}

impl Fill {
    /// Makes the geometry, unless it has too many vertices.
    pub fn build(&self) -> Result<Geometry> {
        let mut surface = Surface::default();
        for (material, shape) in (0..).zip(&self.shapes) {
            let loops = shape.loops(self.curve_segments, Seam::First)?;
            let triangles = triangulate(&loops)?;
            if !triangles.is_empty() {
                let start = surface.len();
                for &uv in loops.iter().flatten() {
                    surface.push(Vertex { position: uv.extend(0.0), normal: Vec3::Z, uv });
                }
                check_size("shape", f64::from(surface.len()))?;
                surface.triangles(triangles.into_iter().map(|triangle| triangle.map(|corner| start + corner)));
            }
            surface.end_group(material);
        }
        Ok(surface.into_geometry())
    }
}
