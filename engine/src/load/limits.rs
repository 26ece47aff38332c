//! How much one file may ask for.

use std::fmt::Display;

use super::LoadError;

/// How much one model or scene may ask for. A file past a limit is refused before the memory is allocated.
///
/// ```
/// let mut limits = trefoil::Limits::default();
/// limits.decoded_bytes = 8 << 30;
/// let loader = trefoil::Loader::new().limits(limits);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The bytes of all files, nodes, vertices, keyframes, pixels and shadow maps together. 2 GiB by default.
    pub decoded_bytes: u64,
    /// The width or height of a picture, in pixels. 65,536 by default. Past 16,384, a picture is scaled down.
    pub image_side: u32,
    /// The elements of a glTF accessor that has no buffer view, and so costs its file nothing. 4,000,000 by default.
    pub sparse_elements: usize,
    /// The number of nodes. 2,000,000 by default.
    pub nodes: usize,
    /// How deeply nodes nest. 1,024 by default.
    pub depth: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { decoded_bytes: 2 << 30, image_side: 65_536, sparse_elements: 4_000_000, nodes: 2_000_000, depth: 1024 }
    }
}

impl Limits {
    pub(crate) fn check_bytes(&self, bytes: u64, part: impl Display) -> Result<(), LoadError> {
        check(part, bytes, "bytes in all", self.decoded_bytes, "decoded_bytes")
    }

    pub(crate) fn check_image(&self, width: u32, height: u32, part: impl Display) -> Result<(), LoadError> {
        check(part, width.max(height).into(), "pixels a side", self.image_side.into(), "image_side")
    }

    #[cfg(feature = "gltf")]
    pub(crate) fn check_sparse(&self, count: usize, part: impl Display) -> Result<(), LoadError> {
        check(part, count as u64, "elements without data", self.sparse_elements as u64, "sparse_elements")
    }

    pub(crate) fn check_nodes(&self, count: usize) -> Result<(), LoadError> {
        check("the scene", count as u64, "nodes", self.nodes as u64, "nodes")
    }

    pub(crate) fn check_depth(&self, depth: usize, part: impl Display) -> Result<(), LoadError> {
        check(part, depth as u64, "levels of nesting", self.depth as u64, "depth")
    }
}

fn check(
    part: impl Display,
    needed: u64,
    unit: &'static str,
    limit: u64,
    field: &'static str,
) -> Result<(), LoadError> {
    if needed > limit {
        return Err(LoadError::OverLimit { part: part.to_string(), needed, unit, limit, field });
    }
    Ok(())
}
