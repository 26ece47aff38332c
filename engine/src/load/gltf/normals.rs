//! The normals that a primitive lacks, made as section 3.7.2.1 of the glTF specification says.

use glam::Vec3;

use super::accessors::Floats;
use super::vertices::Vertices;
use crate::load::LoadError;
use crate::load::files::Files;

impl Vertices {
    /// Gives each triangle its own vertices and one normal, in each morph target too.
    pub fn add_flat_normals(&mut self, files: &Files, part: &str) -> Result<(), LoadError> {
        self.forget("TANGENT");
        if let Some(indices) = self.indices.take() {
            self.gather(&indices, files, part)?;
            self.is_rearranged = true;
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
}

fn flat_normals(count: usize, position: impl Fn(u32) -> Vec3) -> Floats {
    let mut normals = vec![[0.0, 0.0, 1.0]; count];
    for (triangle, first) in normals.chunks_exact_mut(3).zip((0..).step_by(3)) {
        let [a, b, c] = [first, first + 1, first + 2].map(&position);
        triangle.fill((b - a).cross(c - a).normalize_or(Vec3::Z).into());
    }
    Floats { width: 3, values: normals.into_flattened() }
}
