//! The normals and tangents that a primitive lacks, made as section 3.7.2.1 of the glTF specification says.

use glam::{Mat3, Vec2, Vec3};

use super::accessors::Floats;
use super::vertices::Vertices;
use crate::load::LoadError;
use crate::load::files::Files;

/// What MikkTSpace's own tables take, roughly.
const MIKKTSPACE_BYTES_A_CORNER: u64 = 100;

impl Vertices {
    /// Gives each triangle its own vertices and one normal, in each morph target too.
    pub fn add_flat_normals(&mut self, files: &Files, part: &str) -> Result<(), LoadError> {
        self.attributes.remove("TANGENT");
        if let Some(indices) = self.indices.take() {
            self.gather(&indices, files, part)?;
        }
        let positions = &self.attributes["POSITION"];
        files.reserve(positions.values.len() as u64 * 4 * (1 + self.targets.len() as u64), part)?;
        let normals = flat_normals(positions.count(), |vertex| positions.row(vertex).into());
        for target in &mut self.targets {
            let Some(moves) = target.get("POSITION") else { continue };
            let moved = |vertex| Vec3::from(positions.row(vertex)) + Vec3::from(moves.row(vertex));
            let mut changes = flat_normals(positions.count(), moved);
            changes.values.iter_mut().zip(&normals.values).for_each(|(change, base)| *change -= base);
            target.insert("NORMAL".into(), changes);
        }
        self.attributes.insert("NORMAL".into(), normals);
        Ok(())
    }

    /// Adds MikkTSpace tangents for a map that reads UV set `set` through `transform`.
    /// A vertex on a mirror seam is split, since each side needs its own.
    pub fn add_tangents(&mut self, set: u8, transform: Mat3, files: &Files, part: &str) -> Result<(), LoadError> {
        let (Some(normals), Some(uvs)) =
            (self.attributes.get("NORMAL"), self.attributes.get(&format!("TEXCOORD_{set}")))
        else {
            return Ok(());
        };
        let corners = self.corner_count();
        files.reserve(corners as u64 * MIKKTSPACE_BYTES_A_CORNER, part)?;
        let tangents = vec![[1.0, 0.0, 0.0, 1.0]; corners];
        let mut surface = Surface { vertices: self, positions: self.positions(), normals, uvs, transform, tangents };
        // Its error type has no values.
        let _ = bevy_mikktspace::generate_tangents(&mut surface);
        let mut tangents = surface.tangents;

        if let Some(mut indices) = self.indices.take() {
            let mut welded = foldhash::HashMap::default();
            let (mut rows, mut kept) = (Vec::new(), Vec::new());
            for (index, tangent) in indices.iter_mut().zip(tangents) {
                *index = *welded.entry((*index, tangent.map(f32::to_bits))).or_insert_with(|| {
                    rows.push(*index);
                    kept.push(tangent);
                    rows.len() as u32 - 1
                });
            }
            self.gather(&rows, files, part)?;
            (self.indices, tangents) = (Some(indices), kept);
        }
        files.release(corners as u64 * MIKKTSPACE_BYTES_A_CORNER - size_of_val(&tangents[..]) as u64);
        self.attributes.insert("TANGENT".into(), Floats { width: 4, values: tangents.into_flattened() });
        Ok(())
    }
}

fn flat_normals(count: usize, position: impl Fn(u32) -> Vec3) -> Floats {
    let mut normals = vec![[0.0, 0.0, 1.0]; count];
    for (triangle, first) in normals.chunks_exact_mut(3).zip((0..).step_by(3)) {
        let [a, b, c] = [first, first + 1, first + 2].map(&position);
        triangle.fill((b - a).cross(c - a).normalize_or(Vec3::Z).into());
    }
    Floats { width: 3, values: normals.into_flattened() }
}

struct Surface<'a> {
    vertices: &'a Vertices,
    positions: &'a Floats,
    normals: &'a Floats,
    uvs: &'a Floats,
    transform: Mat3,
    tangents: Vec<[f32; 4]>,
}

impl bevy_mikktspace::Geometry for Surface<'_> {
    fn num_faces(&self) -> usize {
        self.tangents.len() / 3
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.positions.row(self.vertices.vertex_at(face * 3 + corner))
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.normals.row(self.vertices.vertex_at(face * 3 + corner))
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let uv = self.transform.transform_point2(Vec2::from(self.uvs.row(self.vertices.vertex_at(face * 3 + corner))));
        // glTF's v points down the picture, and a normal map's green points up.
        [uv.x, -uv.y]
    }

    fn set_tangent(&mut self, space: Option<bevy_mikktspace::TangentSpace>, face: usize, corner: usize) {
        if let Some(space) = space {
            self.tangents[face * 3 + corner] = space.tangent_encoded();
        }
    }
}
