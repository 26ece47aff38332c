//! Buffers, and the views into them.

use std::borrow::Cow;

use super::document::{Document, View, find};
use crate::load::LoadError;
use crate::load::files::Files;

pub(super) const MESHOPT: [&str; 2] = ["KHR_meshopt_compression", "EXT_meshopt_compression"];

/// The bytes of each buffer. One that only stands in for compressed data is empty.
pub(super) fn read_buffers<'a>(
    document: &Document,
    binary: Option<&'a [u8]>,
    files: &Files,
) -> Result<Vec<Cow<'a, [u8]>>, LoadError> {
    let buffers = document.buffers.iter().enumerate().map(|(index, buffer)| {
        let extensions =
            buffer.extensions.iter().flat_map(|extensions| MESHOPT.map(|name| extensions.others.get(name)));
        let is_fallback = extensions.flatten().any(|meshopt| meshopt["fallback"] == true);
        match (&buffer.uri, binary) {
            _ if is_fallback && cfg!(feature = "meshopt") => Ok(Cow::Borrowed(&[][..])),
            (Some(uri), _) => files.read(uri).map(Cow::Owned),
            (None, Some(binary)) if index == 0 => Ok(Cow::Borrowed(binary)),
            (None, _) => Ok(Cow::Borrowed(&[][..])),
        }
    });
    buffers.collect()
}

/// The bytes of each view, checked against its buffer and decompressed.
pub(super) fn read_views<'a>(
    document: &Document,
    buffers: &'a [Cow<[u8]>],
    files: &Files,
) -> Result<Vec<Cow<'a, [u8]>>, LoadError> {
    let views = document.buffer_views.iter().enumerate().map(|(index, view)| {
        #[cfg(feature = "meshopt")]
        if let Some(bytes) = super::meshopt::decode(index, view, buffers, files)? {
            return Ok(Cow::Owned(bytes));
        }
        let _ = files;
        slice(index, view, buffers).map(Cow::Borrowed)
    });
    views.collect()
}

pub(super) fn slice<'a>(index: usize, view: &View, buffers: &'a [Cow<[u8]>]) -> Result<&'a [u8], LoadError> {
    let buffer = find(buffers, view.buffer, "buffer")?;
    let end = view.byte_offset.saturating_add(view.byte_length);
    // A view may count padding that the buffer lacks. An accessor that reads that far is still refused.
    if end > buffer.len().next_multiple_of(4) as u64 || view.byte_offset > buffer.len() as u64 {
        let problem = format!("ends at byte {end}, past the {} bytes of buffer {}", buffer.len(), view.buffer);
        return Err(LoadError::invalid(format_args!("buffer view {index}"), problem));
    }
    Ok(&buffer[view.byte_offset as usize..buffer.len().min(end as usize)])
}
