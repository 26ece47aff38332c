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
    /// Whether the file has more vertices for it than these, or has them in another order.
    pub is_rearranged: bool,
    /// What was guessed or left out, each as the rest of a sentence about the primitive.
    pub faults: Vec<String>,
}

impl Vertices {
    /// `None` for a primitive without positions, which glTF says to skip.
    pub fn read(source: &document::Primitive, accessors: &Accessors, part: &str) -> Result<Option<Self>, LoadError> {
        let Some(&position) = source.attributes.get("POSITION") else { return Ok(None) };
        #[cfg(feature = "draco")]
        let compressed = super::draco::decode(source, accessors, part)?;
        #[cfg(not(feature = "draco"))]
        let compressed: Option<(Vec<u32>, Attributes)> = None;
        let is_compressed = compressed.is_some();
        let has_no_data = accessors.document.accessors.get(position).is_some_and(|it| it.buffer_view.is_none());
        if !is_compressed && has_no_data && source.extensions.contains_key("KHR_draco_mesh_compression") {
            return Err(LoadError::MissingFeature { needed_for: part.into(), feature: "draco" });
        }
        let mut mode = source.mode.unwrap_or(4);
        let (mut indices, mut attributes) = match compressed {
            Some((indices, attributes)) if mode == 0 || indices.is_empty() => {
                // Without faces, all that is left to show is points.
                mode = if mode < 4 { mode } else { 0 };
                (None, attributes)
            }
            Some((indices, attributes)) => {
                // Draco gives a strip back as triangles.
                mode = mode.min(4);
                (Some(indices), attributes)
            }
            None => (source.indices.map(|indices| accessors.indices(indices)).transpose()?, Attributes::new()),
        };

        let mut count = attributes.get("POSITION").map_or(accessors.count(position)?, Floats::count);
        let restart = source.indices.and_then(|indices| accessors.largest(indices)).filter(|&i| i as usize >= count);
        if let Some(restart) = restart.filter(|_| matches!(mode, 2 | 3 | 5 | 6))
            && let Some(indices) = indices.as_mut().filter(|indices| indices.contains(&restart))
        {
            accessors.files.reserve(indices.len() as u64 * 12, part)?;
            *indices = indices.split(|&index| index == restart).flat_map(|run| unchained(mode, run)).collect();
            mode = if mode < 4 { 1 } else { 4 };
        }
        if let Some(&index) = indices.iter().flatten().max().filter(|&&index| index as usize >= count) {
            return Err(LoadError::invalid(part, format!("has the index {index}, but only {count} vertices")));
        }
        // Many primitives may share one long accessor, each using a little of it.
        let rows = indices.as_mut().filter(|indices| !is_compressed && indices.len() < count).map(|i| compact(i));
        count = rows.as_ref().map_or(count, Vec::len);

        let mut faults = Vec::new();
        let mut read_into = |attributes: &mut Attributes, named: &BTreeMap<String, usize>| {
            for (name, &accessor) in named {
                let mut floats = match attributes.remove(name) {
                    Some(decompressed) => decompressed,
                    None => accessors.floats(accessor, rows.as_deref())?,
                };
                if name == "COLOR_0"
                    && let Some(largest) = accessors.largest(accessor)
                    && !accessors.document.accessors[accessor].normalized
                    && floats.values.iter().any(|&value| value > 1.0)
                {
                    faults.push(format!("has whole numbers for colours, not `normalized`; {largest} counts as 1"));
                    floats.values.iter_mut().for_each(|value| *value /= largest as f32);
                }
                let problem = match widths(name) {
                    _ if floats.count() < count => format!("has {} elements for {count} vertices", floats.count()),
                    widths if !widths.contains(&floats.width) => format!("has {} numbers a vertex", floats.width),
                    _ => {
                        floats.values.truncate(count * floats.width);
                        attributes.insert(name.clone(), floats);
                        continue;
                    }
                };
                if is_essential(name) {
                    return Err(LoadError::invalid(
                        format_args!("accessor {accessor}, the {name} of {part},"),
                        problem,
                    ));
                }
                faults.push(format!("goes without its {name:.60}, as accessor {accessor} {problem}"));
            }
            Ok(())
        };
        read_into(&mut attributes, &source.attributes)?;
        let mut targets = vec![Attributes::new(); source.targets.len()];
        targets.iter_mut().zip(&source.targets).try_for_each(|(target, named)| read_into(target, named))?;

        let is_rearranged = rows.is_some();
        let mut vertices =
            Self { primitive: Primitive::Triangles, indices, attributes, targets, is_rearranged, faults };
        vertices.set_mode(mode, accessors.files, part)?;
        vertices.mend_numbers();
        vertices.settle_joints();
        Ok(Some(vertices))
    }

    /// Notes a fault that `count` vertices have, if any do.
    pub fn note(&mut self, count: usize, fault: &str) {
        let noun = if count == 1 { "vertex" } else { "vertices" };
        self.faults.extend((count > 0).then(|| format!("has {count} {noun} {fault}")));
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
        use Primitive::*;
        let count = self.corner_count();
        match mode {
            0..=4 => self.primitive = [Points, Lines, LineLoop, LineStrip, Triangles][mode as usize],
            5 | 6 => {
                files.reserve(count as u64 * 16, part)?;
                let run = self.indices.take().unwrap_or_else(|| (0..count as u32).collect());
                self.indices = Some(unchained(mode, &run));
            }
            _ => return Err(LoadError::invalid(part, format!("has the unknown mode {mode}"))),
        }
        if mode == 4 && !count.is_multiple_of(3) {
            self.faults.push(format!("has {count} corners, which do not make whole triangles; the rest is left out"));
            self.indices.iter_mut().for_each(|indices| indices.truncate(count / 3 * 3));
        }
        Ok(())
    }
}

/// A loop or a strip of lines as pairs; a strip or a fan of triangles as threes.
fn unchained(mode: u32, run: &[u32]) -> Vec<u32> {
    let triangles = 0..run.len().saturating_sub(2);
    match mode {
        2 => (0..run.len()).flat_map(|i| [run[i], run[(i + 1) % run.len()]]).collect(),
        3 => run.windows(2).flatten().copied().collect(),
        5 => triangles.flat_map(|i| [run[i], run[i + 1 + i % 2], run[i + 2 - i % 2]]).collect(),
        _ => triangles.flat_map(|i| [run[i + 1], run[i + 2], run[0]]).collect(),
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

/// Without a further set of UVs or colours, or an attribute of the author's own, the mesh is still sound.
fn is_essential(name: &str) -> bool {
    !(name.starts_with('_') || matches!(name.split_once('_'), Some(("TEXCOORD" | "COLOR", set)) if set != "0"))
}

/// How many numbers a vertex may have of an attribute.
fn widths(name: &str) -> &'static [usize] {
    match name.split('_').next() {
        Some("POSITION" | "NORMAL") => &[3],
        Some("TANGENT" | "COLOR") => &[3, 4],
        Some("TEXCOORD") => &[2, 3, 4],
        Some("JOINTS" | "WEIGHTS") => &[1, 2, 3, 4],
        _ => &[1, 2, 3, 4, 9, 16],
    }
}
