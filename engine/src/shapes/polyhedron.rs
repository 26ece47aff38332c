//! Solids whose faces are split and pushed out to a sphere.

use std::f64::consts::{PI, TAU};

use glam::{DVec3, Vec2, Vec3, vec2};

use super::solids::*;
use super::surface::{Surface, Vertex, check_size};
use crate::{Error, Geometry, Result};

const ROUNDING: f64 = 1e-9;

/// The solid that a [`Polyhedron`] starts from.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Solid {
    /// 4 triangles.
    Tetrahedron,
    /// 8 triangles.
    Octahedron,
    /// 12 pentagons.
    Dodecahedron,
    /// 20 triangles.
    #[default]
    Icosahedron,
    /// Any triangles about the origin.
    Custom {
        /// Only their directions matter.
        vertices: Vec<Vec3>,
        /// Indices into `vertices`, anticlockwise from outside.
        faces: Vec<[u32; 3]>,
    },
}

/// three.js's `PolyhedronGeometry`, and its four regular solids. With more `detail` it nears an even sphere.
#[derive(Clone, Debug, PartialEq)]
pub struct Polyhedron {
    /// Default the icosahedron.
    pub solid: Solid,
    /// Default 1.
    pub radius: f32,
    /// The cuts in each edge. With none the faces are shaded flat. Default 0.
    pub detail: u32,
}

impl Default for Polyhedron {
    fn default() -> Self {
        Self { solid: Solid::default(), radius: 1.0, detail: 0 }
    }
}

impl Polyhedron {
    /// Makes the geometry, unless it has too many vertices or a face names a vertex that is not there.
    pub fn build(&self) -> Result<Geometry> {
        let faces = self.solid.faces()?;
        check_size("polyhedron", 3.0 * faces.len() as f64 * (f64::from(self.detail) + 1.0).powi(2))?;
        let mut surface = Surface::default();
        for triangle in faces.into_iter().flat_map(|face| split(face, self.detail.saturating_add(1))) {
            let directions = triangle.map(DVec3::normalize_or_zero);
            let (normals, uvs) = (directions.map(|direction| direction.as_vec3()), map_to_globe(directions));
            if self.detail == 0 {
                surface.facet(normals.map(|normal| normal * self.radius), uvs);
            } else {
                for (normal, uv) in normals.into_iter().zip(uvs) {
                    surface.push(Vertex { position: normal * self.radius, normal, uv });
                }
            }
        }
        Ok(surface.into_geometry())
    }
}

impl Solid {
    fn faces(&self) -> Result<Vec<[DVec3; 3]>> {
        Ok(match self {
            Self::Tetrahedron => fans(&TETRAHEDRON_CORNERS, &TETRAHEDRON),
            Self::Octahedron => fans(&OCTAHEDRON_CORNERS, &OCTAHEDRON),
            Self::Dodecahedron => fans(&DODECAHEDRON_CORNERS, &DODECAHEDRON),
            Self::Icosahedron => fans(&ICOSAHEDRON_CORNERS, &ICOSAHEDRON),
            Self::Custom { vertices, faces } => {
                let vertex = |index: u32| {
                    vertices.get(index as usize).map(|vertex| vertex.as_dvec3()).ok_or_else(|| {
                        Error::Geometry(format!(
                            "a face names vertex {index} of a polyhedron that has {}",
                            vertices.len()
                        ))
                    })
                };
                return faces.iter().map(|&[a, b, c]| Ok([vertex(a)?, vertex(b)?, vertex(c)?])).collect();
            }
        })
    }
}

/// Each face as a fan of triangles from its first corner.
fn fans<const N: usize>(corners: &[[f64; 3]], faces: &[[usize; N]]) -> Vec<[DVec3; 3]> {
    let fan = |face: [usize; N]| (2..N).map(move |i| [0, i - 1, i].map(|corner| corners[face[corner]].into()));
    faces.iter().copied().flat_map(fan).collect()
}

/// Cuts a triangle into `pieces` squared like itself.
fn split([a, b, c]: [DVec3; 3], pieces: u32) -> impl Iterator<Item = [DVec3; 3]> {
    let at = move |row: u32, i: u32| a + ((b - a) * f64::from(i) + (c - a) * f64::from(row)) / f64::from(pieces);
    (0..pieces).flat_map(move |row| {
        (0..pieces - row).flat_map(move |i| {
            let upright = [at(row, i + 1), at(row + 1, i), at(row, i)];
            let inverted = (row + i + 1 < pieces).then(|| [at(row, i + 1), at(row + 1, i + 1), at(row + 1, i)]);
            std::iter::once(upright).chain(inverted)
        })
    })
}

/// Longitude and latitude as UVs, such that the triangle does not wrap round the whole texture.
fn map_to_globe(corners: [DVec3; 3]) -> [Vec2; 3] {
    let longitude = |point: DVec3| {
        let z = if point.z.abs() < ROUNDING { 0.0 } else { point.z };
        (z.atan2(-point.x) / TAU + 0.5) as f32
    };
    let middle = longitude(corners.iter().sum());
    let mut uvs = corners.map(|corner| {
        let u = match longitude(corner) {
            _ if corner.x.hypot(corner.z) < ROUNDING => middle,
            1.0 if middle < 0.5 => 0.0,
            u => u,
        };
        vec2(u, (corner.y.clamp(-1.0, 1.0).asin() / PI + 0.5) as f32)
    });
    if uvs.iter().any(|uv| uv.x > 0.9) && uvs.iter().any(|uv| uv.x < 0.1) {
        uvs.iter_mut().filter(|uv| uv.x < 0.2).for_each(|uv| uv.x += 1.0);
    }
    uvs
}
