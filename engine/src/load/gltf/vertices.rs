//! One primitive's vertices, read and checked.

use std::collections::BTreeMap;

use super::accessors::{Accessors, Floats};
use super::document;
use crate::assets::Primitive;
use crate::load::LoadError;
use crate::load::files::Files;

/// Attributes under their glTF names.
pub(super) type Attributes = BTreeMap<String, Floats>;

/// Every attribute has as many elements as `POSITION`, and every index is below that.
pub(super) struct Vertices {
    pub primitive: Primitive,
    pub indices: Option<Vec<u32>>,
    pub attributes: Attributes,
    pub targets: Vec<Attributes>,
}

impl Vertices {
    /// `None` for a primitive without positions, which glTF says to skip.
    pub fn read(source: &document::Primitive, accessors: &Accessors, part: &str) -> Result<Option<Self>, LoadError> {
        let Some(&position) = source.attributes.get("POSITION") else { return Ok(None) };
        #[cfg(feature = "draco")]
        let compressed = super::draco::decode(source, accessors, part)?;
        #[cfg(not(feature = "draco"))]
        let compressed = None;
        let is_compressed = compressed.is_some();
        let (mut indices, mut attributes): (_, Attributes) = match compressed {
            Some((indices, attributes)) => (Some(indices), attributes),
            None => (source.indices.map(|indices| accessors.indices(indices)).transpose()?, Attributes::new()),
        };

        let mut count = attributes.get("POSITION").map_or(accessors.count(position)?, Floats::count);
        if let Some(&index) = indices.iter().flatten().max().filter(|&&index| index as usize >= count) {
            return Err(LoadError::invalid(part, format!("has the index {index}, but only {count} vertices")));
        }
        // Many primitives may share one long accessor, each using a little of it.
        let rows = indices.as_mut().filter(|indices| !is_compressed && indices.len() < count).map(|i| compact(i));
        count = rows.as_ref().map_or(count, Vec::len);

        let read_into = |attributes: &mut Attributes, named: &BTreeMap<String, usize>| {
            for (name, &accessor) in named {
                let mut floats = match attributes.remove(name) {
                    Some(decompressed) => decompressed,
                    None => accessors.floats(accessor, rows.as_deref())?,
                };
                let problem = match widths(name) {
                    _ if floats.count() < count => format!("has {} elements for {count} vertices", floats.count()),
                    widths if !widths.contains(&floats.width) => format!("has {} numbers a vertex", floats.width),
                    _ => {
                        floats.values.truncate(count * floats.width);
                        attributes.insert(name.clone(), floats);
                        continue;
                    }
                };
                return Err(LoadError::invalid(format_args!("accessor {accessor}, the {name} of {part},"), problem));
            }
            Ok(())
        };
        read_into(&mut attributes, &source.attributes)?;
        let mut targets = vec![Attributes::new(); source.targets.len()];
        targets.iter_mut().zip(&source.targets).try_for_each(|(target, named)| read_into(target, named))?;

        let mut vertices = Self { primitive: Primitive::Triangles, indices, attributes, targets };
        vertices.set_mode(source.mode.unwrap_or(4), accessors.files, part)?;
        vertices.settle_joints();
        Ok(Some(vertices))
    }

    pub fn positions(&self) -> &Floats {
        &self.attributes["POSITION"]
    }

    /// The number of indices, or of vertices where there are none.
    pub fn corner_count(&self) -> usize {
        self.indices.as_ref().map_or(self.positions().count(), Vec::len)
    }

    pub fn vertex_at(&self, corner: usize) -> u32 {
        self.indices.as_ref().map_or(corner as u32, |indices| indices[corner])
    }

    /// Replaces the vertices by copies of `rows`. The caller sets indices to match.
    pub fn gather(&mut self, rows: &[u32], files: &Files, part: &str) -> Result<(), LoadError> {
        for floats in self.targets.iter_mut().chain([&mut self.attributes]).flat_map(Attributes::values_mut) {
            let width = floats.width;
            files.reserve(rows.len().saturating_sub(floats.count()) as u64 * 4 * width as u64, part)?;
            let mut values = Vec::with_capacity(rows.len() * width);
            rows.iter().for_each(|&row| values.extend_from_slice(&floats.values[row as usize * width..][..width]));
            floats.values = values;
        }
        Ok(())
    }

    /// Strips and fans become plain triangles, so that nothing later has a case for them.
    fn set_mode(&mut self, mode: u32, files: &Files, part: &str) -> Result<(), LoadError> {
        let corners: fn(usize) -> [usize; 3] = match mode {
            0..=4 => {
                use Primitive::*;
                self.primitive = [Points, Lines, LineLoop, LineStrip, Triangles][mode as usize];
                return Ok(());
            }
            5 => |i| [i, i + 1 + i % 2, i + 2 - i % 2],
            6 => |i| [i + 1, i + 2, 0],
            _ => return Err(LoadError::invalid(part, format!("has the unknown mode {mode}"))),
        };
        let triangles = self.corner_count().saturating_sub(2);
        files.reserve(triangles as u64 * 12, part)?;
        self.indices = Some((0..triangles).flat_map(corners).map(|corner| self.vertex_at(corner)).collect());
        Ok(())
    }

    /// Keeps each vertex's four strongest joints, with weights that sum to one.
    fn settle_joints(&mut self) {
        let mut take = |set| {
            self.attributes.remove(&format!("JOINTS_{set}")).zip(self.attributes.remove(&format!("WEIGHTS_{set}")))
        };
        let Some((mut joints, mut weights)) = take(0) else { return };
        let further: Vec<_> = (1..).map_while(take).collect();
        let vertices = joints.values.as_chunks_mut::<4>().0.iter_mut().zip(weights.values.as_chunks_mut::<4>().0);
        for ((joints, weights), vertex) in vertices.zip(0..) {
            let others = further.iter().flat_map(|(j, w)| j.row::<4>(vertex).into_iter().zip(w.row::<4>(vertex)));
            for (joint, weight) in others {
                let weakest = (0..4).min_by(|&a, &b| weights[a].total_cmp(&weights[b])).unwrap_or(0);
                if weight > weights[weakest] {
                    (joints[weakest], weights[weakest]) = (joint, weight);
                }
            }
            let total: f32 = weights.iter().map(|weight| weight.abs()).sum();
            *weights =
                if total.is_normal() { weights.map(|weight| weight.abs() / total) } else { [1.0, 0.0, 0.0, 0.0] };
        }
        self.attributes.extend([("JOINTS_0".into(), joints), ("WEIGHTS_0".into(), weights)]);
    }
}

/// Renumbers `indices` without gaps, and returns the old number of each vertex that they use.
fn compact(indices: &mut [u32]) -> Vec<u32> {
    let mut used = indices.to_vec();
    used.sort_unstable();
    used.dedup();
    indices.iter_mut().for_each(|index| *index = used.partition_point(|used| used < index) as u32);
    used
}

/// How many numbers a vertex may have of an attribute.
fn widths(name: &str) -> &'static [usize] {
    match name.split('_').next() {
        Some("POSITION" | "NORMAL") => &[3],
        Some("TANGENT" | "COLOR") => &[3, 4],
        Some("TEXCOORD") => &[2, 3, 4],
        Some("JOINTS" | "WEIGHTS") => &[4],
        _ => &[1, 2, 3, 4, 9, 16],
    }
}
