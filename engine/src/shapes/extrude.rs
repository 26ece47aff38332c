//! Outlines given depth.

use std::f32::consts::{FRAC_PI_2, SQRT_2};

use glam::{Vec2, Vec3, vec2};

use super::curve::Section;
use super::path::{Seam, triangulate};
use super::surface::{Surface, check_size, fraction};
use super::{Curve, Shape};
use crate::{Geometry, Result};

/// The rounded edge of an [`Extrude`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bevel {
    /// How much depth it adds at each end. Default 0.2.
    pub thickness: f32,
    /// How far the walls stand out from the lids. Default 0.1.
    pub size: f32,
    /// How far the lids stand out from the outline. Default 0.
    pub offset: f32,
    /// The strips that round it. Default 3.
    pub segments: u32,
}

impl Default for Bevel {
    fn default() -> Self {
        Self { thickness: 0.2, size: 0.1, offset: 0.0, segments: 3 }
    }
}

/// Shapes pushed along +Z or along a curve: three.js's `ExtrudeGeometry`.
/// The lids are drawn with material 0 and the walls with material 1.
#[derive(Clone, Debug)]
pub struct Extrude {
    /// Default none.
    pub shapes: Vec<Shape>,
    /// The straight pieces in each curve of an outline. Default 12.
    pub curve_segments: u32,
    /// Cells along the walls. Default 1.
    pub steps: u32,
    /// The length of the walls. Default 1.
    pub depth: f32,
    /// Default [`Bevel::default`].
    pub bevel: Option<Bevel>,
    /// A curve to follow instead of Z, with no depth or bevel. Default none.
    pub path: Option<Curve>,
}

impl Default for Extrude {
    fn default() -> Self {
        Self { shapes: Vec::new(), curve_segments: 12, steps: 1, depth: 1.0, bevel: Some(Bevel::default()), path: None }
    }
}

/// One copy of the outline: where it lies, and how far it is grown.
struct Layer {
    section: Section,
    growth: f32,
}

impl Layer {
    fn level(z: f32, growth: f32) -> Self {
        Self { section: Section { center: Vec3::Z * z, normal: Vec3::X, binormal: Vec3::Y }, growth }
    }

    fn place(&self, corner: Corner) -> Vec3 {
        let Vec2 { x, y } = corner.grown(self.growth);
        self.section.center + self.section.normal * x + self.section.binormal * y
    }
}

#[derive(Clone, Copy)]
struct Corner {
    point: Vec2,
    /// Where it moves when both its edges move out by 1.
    mitre: Vec2,
}

impl Corner {
    fn new(before: Vec2, point: Vec2, after: Vec2) -> Self {
        let (arriving, leaving) = ((point - before).normalize_or_zero(), (after - point).normalize_or_zero());
        // A sharp corner would grow a spike, so no corner moves further than a square one.
        let reach = (2.0 / (1.0 + arriving.dot(leaving)).max(1.0)).sqrt().min(SQRT_2);
        Self { point, mitre: (arriving + leaving).perp().normalize_or(arriving) * reach }
    }

    fn grown(self, growth: f32) -> Vec2 {
        self.point + self.mitre * growth
    }
}

impl Extrude {
    /// Makes the geometry, unless it has too many vertices.
    pub fn build(&self) -> Result<Geometry> {
        let bands = f64::from(self.steps) + 2.0 * f64::from(self.bevel.map_or(0, |bevel| bevel.segments));
        check_size("extrusion", 18.0 * bands)?;
        let layers = self.layers();
        let mut surface = Surface::default();
        for shape in &self.shapes {
            let loops: Vec<_> =
                shape.loops(self.curve_segments, Seam::Last)?.iter().map(|points| mitred(points)).collect();
            let corners: usize = loops.iter().map(Vec::len).sum();
            check_size("extrusion", f64::from(surface.len()) + 6.0 * corners as f64 * layers.len() as f64)?;
            add_lids(&mut surface, &loops, &layers)?;
            surface.end_group(0);
            for corners in &loops {
                add_walls(&mut surface, corners, &layers);
            }
            surface.end_group(1);
        }
        Ok(surface.into_geometry())
    }

    /// Two or more, from the back lid to the front one.
    fn layers(&self) -> Vec<Layer> {
        let steps = self.steps.max(1);
        if let Some(path) = &self.path {
            let sections = path.sections(steps, path.is_closed());
            return sections.into_iter().map(|section| Layer { section, growth: 0.0 }).collect();
        }
        let bevel = self.bevel.unwrap_or(Bevel { thickness: 0.0, size: 0.0, offset: 0.0, segments: 0 });
        let rounding = (0..bevel.segments).map(|strip| {
            let (sin, cos) = (fraction(strip, bevel.segments) * FRAC_PI_2).sin_cos();
            (bevel.thickness * cos, bevel.size * sin + bevel.offset)
        });
        let back = rounding.clone().map(|(overhang, growth)| Layer::level(-overhang, growth));
        let walls = (0..=steps).map(|step| Layer::level(self.depth * fraction(step, steps), bevel.size + bevel.offset));
        let front = rounding.rev().map(|(overhang, growth)| Layer::level(self.depth + overhang, growth));
        back.chain(walls).chain(front).collect()
    }
}

fn mitred(points: &[Vec2]) -> Vec<Corner> {
    let n = points.len();
    (0..n).map(|i| Corner::new(points[(i + n - 1) % n], points[i], points[(i + 1) % n])).collect()
}

fn add_lids(surface: &mut Surface, loops: &[Vec<Corner>], layers: &[Layer]) -> Result<()> {
    let [back, .., front] = layers else { return Ok(()) };
    let grown = |corners: &Vec<Corner>| corners.iter().map(|corner| corner.grown(back.growth)).collect();
    let triangles = triangulate(&loops.iter().map(grown).collect::<Vec<_>>())?;
    let corners = loops.concat();
    for (layer, order) in [(back, [2, 1, 0]), (front, [0, 1, 2])] {
        for triangle in &triangles {
            let points = order.map(|i| layer.place(corners[triangle[i] as usize]));
            surface.facet(points, points.map(Vec3::truncate));
        }
    }
    Ok(())
}

fn add_walls(surface: &mut Surface, corners: &[Corner], layers: &[Layer]) {
    for i in (0..corners.len()).rev() {
        let edge = [corners[i], corners[(i + corners.len() - 1) % corners.len()]];
        for (near, far) in layers.iter().zip(&layers[1..]) {
            let ([a, b], [d, c]) = (edge.map(|corner| near.place(corner)), edge.map(|corner| far.place(corner)));
            // The texture is projected along whichever axis the wall faces more.
            let span = (b - a).abs();
            let uv = |point: Vec3| vec2(if span.y < span.x { point.x } else { point.y }, 1.0 - point.z);
            for triangle in [[a, b, d], [b, c, d]] {
                surface.facet(triangle, triangle.map(uv));
            }
        }
    }
}
