//! Vertices on their way to a geometry: polygons are cut up, what is broken is dropped, and normals are made.

use foldhash::HashMap;
use glam::{Vec2, Vec3};

use super::Warnings;
use crate::assets::{Attribute, Color, Geometry, GeometryData, Indices, Primitive};

/// The time to cut up a concave polygon can grow with the square of its corners, or worse.
const MOST_CONCAVE_CORNERS: usize = 4096;
/// The cosine of 30°. A face that leans further from the mean at one of its corners has a hard edge there.
const CREASE: f32 = 0.866;

/// Each list is empty, or has an entry for each position.
#[derive(Default)]
pub(super) struct Shape {
    pub primitive: Primitive,
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    /// In linear light.
    pub colors: Vec<Vec3>,
    /// Further attributes, by name.
    pub scalars: Vec<(String, Vec<f32>)>,
    /// All are in range.
    pub indices: Vec<u32>,
}

/// How the normals that a file lacks are made.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shading {
    Flat,
    Smooth,
    /// Smooth but for sharp edges, which suits both a scan and a box.
    Creased,
}

pub(super) fn linear(srgb: Vec3) -> Vec3 {
    let Color { r, g, b } = Color::srgb(srgb.x, srgb.y, srgb.z);
    Some(Vec3::new(r, g, b)).filter(|color| color.is_finite()).unwrap_or(Vec3::ONE)
}

pub(super) fn corners_of(primitive: Primitive) -> usize {
    match primitive {
        Primitive::Points => 1,
        Primitive::Lines => 2,
        _ => 3,
    }
}

impl Shape {
    /// Adds triangles that cover a polygon, and face as it does.
    pub fn add_polygon(&mut self, corners: &[u32], warnings: &mut Warnings, part: &str) {
        let cut = self.outline_if_concave(corners).and_then(|outline| {
            if corners.len() > MOST_CONCAVE_CORNERS {
                warnings.count(part, "has a concave face of over 4096 corners, which is filled as if it were convex");
                return None;
            }
            crate::shapes::triangulate(&[outline]).ok().filter(|triangles| !triangles.is_empty())
        });
        match cut {
            Some(triangles) => self.indices.extend(triangles.as_flattened().iter().map(|&at| corners[at as usize])),
            None => self.indices.extend(corners.windows(2).skip(1).flat_map(|pair| [corners[0], pair[0], pair[1]])),
        }
    }

    /// The polygon in its own plane, anticlockwise.
    fn outline_if_concave(&self, corners: &[u32]) -> Option<Vec<Vec2>> {
        let count = Some(corners.len()).filter(|&count| count > 3)?;
        let at = |corner: usize| self.positions[corners[corner % count] as usize] - self.positions[corners[0] as usize];
        let normal = (0..count).map(|corner| at(corner).cross(at(corner + 1))).sum::<Vec3>().try_normalize()?;
        let turn = |corner| (at(corner + 1) - at(corner)).cross(at(corner + 2) - at(corner + 1)).dot(normal);
        // A corner that is given twice hides the turn there.
        let is_doubled = |corner| at(corner) == at(corner + 1);
        let across = normal.any_orthonormal_vector();
        let flat = |corner| Vec2::new(at(corner).dot(across), at(corner).dot(normal.cross(across)));
        (0..count).any(|corner| turn(corner) < 0.0 || is_doubled(corner)).then(|| (0..count).map(flat).collect())
    }

    /// Drops what cannot be drawn, and gives triangles the normals that they lack.
    pub fn mended(mut self, shading: Shading, warnings: &mut Warnings, part: &str) -> Self {
        let corners = corners_of(self.primitive);
        if !self.positions.iter().all(|position| position.is_finite()) {
            let is_sound = |one: &&[u32]| one.iter().all(|&vertex| self.positions[vertex as usize].is_finite());
            let sound: Vec<u32> = self.indices.chunks_exact(corners).filter(is_sound).flatten().copied().collect();
            if sound.len() < self.indices.len() {
                warnings.count(part, "has positions that are not finite; what uses them is left out");
            }
            self = self.subset(&sound);
        }
        self.uvs.iter_mut().filter(|uv| !uv.is_finite()).for_each(|uv| *uv = Vec2::ZERO);
        self.normals.iter_mut().filter(|normal| !normal.is_finite()).for_each(|normal| *normal = Vec3::ZERO);
        let is_given = |normal: &Vec3| normal.length_squared() > 0.0;
        if self.primitive != Primitive::Triangles {
            return self;
        }
        if !self.normals.iter().all(is_given) {
            warnings.count(part, "has normals of no length; others are made from its faces");
        }
        if !self.normals.iter().any(is_given) {
            return self.shaded(shading);
        }
        if !self.normals.iter().all(is_given) {
            let made = self.smooth_normals();
            self.normals.iter_mut().zip(made).filter(|(own, _)| !is_given(own)).for_each(|(own, made)| *own = made);
        }
        self
    }

    fn shaded(mut self, shading: Shading) -> Self {
        if shading == Shading::Flat {
            let normals = self.faces().flat_map(|(_, area)| [area.normalize_or(Vec3::Z); 3]).collect();
            return Self { normals, indices: (0..self.indices.len() as u32).collect(), ..self.gather(&self.indices) };
        }
        self.normals = self.smooth_normals();
        if shading == Shading::Smooth {
            return self;
        }
        let (mut copies, mut normals) = (Vec::from_iter(0..self.positions.len() as u32), self.normals.clone());
        let mut indices = Vec::with_capacity(self.indices.len());
        for (corners, area) in self.faces() {
            indices.extend(corners.map(|vertex| match area.try_normalize() {
                Some(own) if own.dot(self.normals[vertex as usize]) < CREASE => {
                    copies.push(vertex);
                    normals.push(own);
                    copies.len() as u32 - 1
                }
                _ => vertex,
            }));
        }
        Self { normals, ..self.gather(&copies) }.subset(&indices)
    }

    /// Each triangle, with its normal times twice its area.
    fn faces(&self) -> impl Iterator<Item = ([u32; 3], Vec3)> {
        self.indices.as_chunks().0.iter().map(|&corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|vertex| self.positions[vertex as usize]);
            (corners, (b - a).cross(c - a))
        })
    }

    /// Vertices at one place count as one, so that a seam in the UVs does not show.
    fn smooth_normals(&self) -> Vec<Vec3> {
        let mut firsts = HashMap::default();
        let first = |(position, vertex): (&Vec3, u32)| {
            *firsts.entry((*position + 0.0).to_array().map(f32::to_bits)).or_insert(vertex)
        };
        let welded: Vec<u32> = self.positions.iter().zip(0..).map(first).collect();
        let mut sums = vec![Vec3::ZERO; welded.len()];
        for (corners, area) in self.faces() {
            corners.into_iter().for_each(|vertex| sums[welded[vertex as usize] as usize] += area);
        }
        welded.into_iter().map(|first| sums[first as usize].normalize_or(Vec3::Z)).collect()
    }

    /// These vertices in this order, with no indices.
    pub fn gather(&self, vertices: &[u32]) -> Self {
        fn pick<T: Copy>(all: &[T], vertices: &[u32]) -> Vec<T> {
            if all.is_empty() { Vec::new() } else { vertices.iter().map(|&vertex| all[vertex as usize]).collect() }
        }
        Self {
            primitive: self.primitive,
            positions: pick(&self.positions, vertices),
            normals: pick(&self.normals, vertices),
            uvs: pick(&self.uvs, vertices),
            colors: pick(&self.colors, vertices),
            scalars: self.scalars.iter().map(|(name, all)| (name.clone(), pick(all, vertices))).collect(),
            indices: Vec::new(),
        }
    }

    /// With these indices, and only the vertices that they use.
    pub fn subset(&self, indices: &[u32]) -> Self {
        let (mut places, mut used) = (vec![u32::MAX; self.positions.len()], Vec::new());
        let renumber = |&vertex: &u32| {
            if places[vertex as usize] == u32::MAX {
                places[vertex as usize] = used.len() as u32;
                used.push(vertex);
            }
            places[vertex as usize]
        };
        let indices = indices.iter().map(renumber).collect();
        Self { indices, ..self.gather(&used) }
    }

    /// What only one of the two has is zero in the other.
    pub fn append(&mut self, other: Self) {
        fn join<T: Default + Clone>(own: &mut Vec<T>, other: Vec<T>, before: usize, after: usize) {
            if !(own.is_empty() && other.is_empty()) {
                own.resize(before, T::default());
                own.extend(other);
                own.resize(after, T::default());
            }
        }
        let (before, after) = (self.positions.len(), self.positions.len() + other.positions.len());
        self.positions.extend(other.positions);
        join(&mut self.normals, other.normals, before, after);
        join(&mut self.uvs, other.uvs, before, after);
        join(&mut self.colors, other.colors, before, after);
        self.indices.extend(other.indices.into_iter().map(|vertex| vertex + before as u32));
    }

    pub fn into_geometry(self) -> Geometry {
        let mut data = GeometryData::default();
        let is_in_order = self.indices.iter().copied().eq(0..self.positions.len() as u32);
        (data.primitive, data.indices) = (self.primitive, (!is_in_order).then(|| Indices::new(self.indices)));
        let usual: [(&str, &[f32], usize); 4] = [
            ("position", bytemuck::cast_slice(&self.positions), 3),
            ("normal", bytemuck::cast_slice(&self.normals), 3),
            ("uv", bytemuck::cast_slice(&self.uvs), 2),
            ("color", bytemuck::cast_slice(&self.colors), 3),
        ];
        let further = self.scalars.iter().map(|(name, numbers)| (name.as_str(), &numbers[..], 1));
        for (name, numbers, size) in further.chain(usual).filter(|(_, numbers, _)| !numbers.is_empty()) {
            data.set_attribute(name, Attribute::flat(numbers, size));
        }
        Geometry::from_data(data)
    }
}
