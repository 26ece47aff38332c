//! `EXT_meshopt_compression` and `KHR_meshopt_compression`.

use std::borrow::Cow;

use meshoptimizer_rs::codec::{self, Filter, Mode};
use meshoptimizer_rs::{Limits, Workspace};
use serde::Deserialize;

use super::document::{View, extension};
use super::views::{MESHOPT, slice};
use crate::load::LoadError;
use crate::load::files::Files;

#[derive(Deserialize)]
struct Compressed {
    #[serde(flatten)]
    source: View,
    count: usize,
    mode: String,
    filter: Option<String>,
}

/// The content of `view`, if it is compressed.
pub(super) fn decode(
    index: usize,
    view: &View,
    buffers: &[Cow<[u8]>],
    files: &Files,
) -> Result<Option<Vec<u8>>, LoadError> {
    let Some(compressed) = MESHOPT.iter().find_map(|name| extension(&view.extensions, name).transpose()) else {
        return Ok(None);
    };
    let Compressed { source, count, mode, filter } = compressed?;
    let part = format!("buffer view {index}");
    let mode = match mode.as_str() {
        "ATTRIBUTES" => Mode::Attributes,
        "TRIANGLES" => Mode::Triangles,
        "INDICES" => Mode::Indices,
        other => return Err(LoadError::invalid(part, format!("has the unknown meshopt mode {other}"))),
    };
    let is_color = filter.as_deref() == Some("COLOR");
    let filter = match filter.as_deref() {
        None | Some("NONE" | "COLOR") => Filter::None,
        Some("OCTAHEDRAL") => Filter::Octahedral,
        Some("QUATERNION") => Filter::Quaternion,
        Some("EXPONENTIAL") => Filter::Exponential,
        Some(other) => return Err(LoadError::invalid(part, format!("has the unknown meshopt filter {other}"))),
    };
    files.reserve(source.byte_stride.saturating_mul(count as u64), &part)?;

    let (bytes, stride) = (slice(index, &source, buffers)?, source.byte_stride as usize);
    let workspace = &mut Workspace::new(Limits { max_bytes: usize::MAX, max_work: u64::MAX });
    let damaged = |error| LoadError::invalid(&part, format!("holds damaged meshopt data: {error}"));
    let mut decoded = match mode {
        // The decoder of whole views takes only the older of the two vertex encodings.
        Mode::Attributes => codec::decode_vertex_buffer(count, stride, bytes, workspace),
        _ => codec::decode_buffer_view(mode, Filter::None, count, stride, bytes, workspace),
    }
    .map_err(damaged)?;
    match filter {
        Filter::Octahedral => codec::decode_filter_oct(&mut decoded, count, stride, workspace),
        Filter::Quaternion => codec::decode_filter_quat(&mut decoded, count, stride, workspace),
        Filter::Exponential => codec::decode_filter_exp(&mut decoded, count, stride, workspace),
        _ if is_color => codec::decode_filter_color(&mut decoded, count, stride, workspace),
        _ => Ok(()),
    }
    .map_err(damaged)?;
    Ok(Some(decoded))
}
