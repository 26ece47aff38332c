//! Turned, knurled and engraved shapes. Each stands on the XZ plane, around the Y axis.

use std::f32::consts::{FRAC_PI_2, TAU};

use trefoil::Text;
use trefoil::glam::Vec3Swizzles;
use trefoil::prelude::*;

#[derive(Clone, Default)]
pub struct Mesh {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// In units of length.
    pub uvs: Vec<Vec2>,
    pub indices: Vec<u32>,
}

impl Mesh {
    /// A profile of radii and heights, from the bottom up, with its corners rounded by `fillet`.
    pub fn turned(profile: &[(f32, f32)], fillet: f32) -> Self {
        Self::stretched(Vec2::ZERO, profile, fillet)
    }

    /// The same, with its quarters pulled apart by `core` each way in x and z.
    pub fn stretched(core: Vec2, profile: &[(f32, f32)], fillet: f32) -> Self {
        let widest = profile.iter().fold(0.0, |widest: f32, point| widest.max(point.0));
        let (steps, outline) = ((30.0 * widest.sqrt()).ceil() as u32, rounded(profile, fillet));
        let mut mesh = Self::default();
        let (mut along, mut last) = (0.0, None);
        for index in 0..=4 * (steps + 1) {
            let (quarter, step) = (index / (steps + 1) % 4, index % (steps + 1));
            let way = Vec2::from_angle(FRAC_PI_2 * (quarter as f32 + step as f32 / steps as f32));
            let corner = core * Vec2::from_angle(FRAC_PI_2 * (quarter as f32 + 0.5)).signum();
            along += last.replace(corner + widest * way).map_or(0.0, |last: Vec2| last.distance(corner + widest * way));
            for &(point, normal) in &outline {
                let (place, facing) = (corner + point.x * way, normal.x * way);
                mesh.push(vec3(place.x, point.y, place.y), vec3(facing.x, normal.y, facing.y), vec2(along, point.y));
            }
        }
        mesh.join(outline.len() as u32);
        // A profile that reaches the axis leaves the core open.
        for (&(radius, height), up) in [(&profile[0], -1.0), (&profile[profile.len() - 1], 1.0)] {
            if radius == 0.0 && core.min_element() > 0.0 {
                let mut lid = Self::default();
                for (x, z) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
                    lid.push(vec3(up * x * core.x, height, z * core.y), Vec3::Y * up, Vec2::ZERO);
                }
                lid.join(2);
                mesh.add(&lid);
            }
        }
        mesh
    }

    /// A block with round corners and softened edges.
    pub fn block(size: Vec3, corner: f32, fillet: f32) -> Self {
        let profile = [(0.0, 0.0), (corner, 0.0), (corner, size.y), (0.0, size.y)];
        Self::stretched((size.xz() / 2.0 - corner).max(Vec2::ZERO), &profile, fillet)
    }

    pub fn disc(radius: f32, height: f32, fillet: f32) -> Self {
        Self::block(vec3(2.0 * radius, height, 2.0 * radius), radius, fillet)
    }

    /// A cap of a sphere, which rises by `rise` over a circle.
    pub fn dome(radius: f32, rise: f32) -> Self {
        let point = |share: f32| (radius * share, rise * (1.0 - share * share));
        Self::turned(&[1.0, 0.75, 0.45, 0.15, 0.0].map(point), 1.0)
    }

    /// A band of upright ribs that stand on a cylinder.
    pub fn knurl(radius: f32, (bottom, top): (f32, f32), ribs: u32) -> Self {
        let (mut mesh, depth) = (Self::default(), 0.4 * TAU * radius / ribs as f32);
        for index in 0..=3 * ribs {
            let (out, lean) = [(0.0, 0.0), (1.0, -0.6), (1.0, 0.6)][index as usize % 3];
            let angle = TAU * index as f32 / (3 * ribs) as f32;
            let [way, facing] = [angle, angle + lean].map(|angle| vec3(angle.cos(), 0.0, angle.sin()));
            for (height, out, up) in
                [(bottom, 0.0, -1.0), (bottom + depth, out, 0.0), (top - depth, out, 0.0), (top, 0.0, 1.0)]
            {
                mesh.push((way * (radius + depth * out)).with_y(height), facing.with_y(up).normalize(), Vec2::ZERO);
            }
        }
        mesh.join(4);
        mesh
    }

    /// Flat letters about the origin of the XY plane, which `place` takes to a point and its normal.
    pub fn letters(text: &str, size: f32, place: impl Fn(Vec2) -> (Vec3, Vec3)) -> trefoil::Result<Self> {
        let (mut mesh, solid) = (Self::default(), Text::new(text, size).extrude(1.0, 0.0)?);
        let positions = solid.attribute("position").expect("letters have positions");
        let indices = solid.indices().unwrap_or_else(|| (0..solid.vertex_count() as u32).collect());
        let triangles = indices.as_chunks::<3>().0.iter();
        let triangles = triangles.map(|corners| corners.map(|index| positions.get(index as usize).unwrap_or_default()));
        let mut known = std::collections::HashMap::new();
        for corner in triangles.filter(|corners| corners.iter().all(|corner| corner.z > 0.5)).flatten() {
            let index = *known.entry([corner.x, corner.y].map(f32::to_bits)).or_insert_with(|| {
                let (position, normal) = place(vec2(corner.x, corner.y));
                mesh.push(position, normal, Vec2::ZERO);
                mesh.positions.len() as u32 - 1
            });
            mesh.indices.push(index);
        }
        Ok(mesh)
    }

    pub fn at(mut self, x: f32, y: f32, z: f32) -> Self {
        self.positions.iter_mut().for_each(|position| *position += vec3(x, y, z));
        self
    }

    pub fn rotated(mut self, turn: Quat) -> Self {
        self.positions.iter_mut().chain(&mut self.normals).for_each(|vector| *vector = turn * *vector);
        self
    }

    /// With its top toward +Z.
    pub fn forward(self) -> Self {
        self.rotated(Quat::from_rotation_x(FRAC_PI_2))
    }

    pub fn add(&mut self, other: &Self) {
        self.indices.extend(other.indices.iter().map(|index| index + self.positions.len() as u32));
        self.positions.extend(&other.positions);
        self.normals.extend(&other.normals);
        self.uvs.extend(&other.uvs);
    }

    fn push(&mut self, position: Vec3, normal: Vec3, uv: Vec2) {
        self.positions.push(position);
        self.normals.push(normal);
        self.uvs.push(uv);
    }

    /// Makes triangles between each column of `rows` vertices and the next.
    fn join(&mut self, rows: u32) {
        let corners = (0..self.positions.len() as u32 - rows).filter(|corner| corner % rows != rows - 1);
        let triangles = corners.flat_map(|at| [[at, at + 1, at + rows], [at + rows, at + 1, at + rows + 1]]);
        let has_area = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| self.positions[index as usize]);
            (b - a).cross(c - a).length() > 1e-8
        };
        self.indices = triangles.filter(has_area).flatten().collect();
    }
}

/// The points and normals of a profile whose corners are parabolas.
fn rounded(profile: &[(f32, f32)], fillet: f32) -> Vec<(Vec2, Vec2)> {
    let points: Vec<Vec2> = profile.iter().map(|&point| point.into()).collect();
    let normal = |way: Vec2| -way.normalize().perp();
    let mut outline = vec![(points[0], normal(points[1] - points[0]))];
    for [before, corner, after] in points.windows(3).map(|three| [three[0], three[1], three[2]]) {
        let [from, to] = [before, after].map(|end| corner.move_towards(end, fillet.min(0.5 * corner.distance(end))));
        let shares: &[f32] = if fillet > 0.009 { &[0.0, 0.33, 0.67, 1.0] } else { &[0.0, 1.0] };
        outline.extend(shares.iter().map(|&share| {
            let (first, second) = (from.lerp(corner, share), corner.lerp(to, share));
            (first.lerp(second, share), normal(second - first))
        }));
    }
    let last = points.len() - 1;
    outline.push((points[last], normal(points[last] - points[last - 1])));
    outline
}
