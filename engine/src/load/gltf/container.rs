//! Tells `.glb` from `.gltf`, and finds the JSON and the binary chunk.

use crate::load::LoadError;

const JSON_CHUNK: u32 = u32::from_le_bytes(*b"JSON");
const BINARY_CHUNK: u32 = u32::from_le_bytes(*b"BIN\0");

pub(super) struct Container<'a> {
    pub json: &'a [u8],
    pub binary: Option<&'a [u8]>,
    /// The file's length, if that is less than it says. What is missing may be only padding.
    pub ends_early: Option<usize>,
}

impl<'a> Container<'a> {
    pub fn split(bytes: &'a [u8]) -> Result<Self, LoadError> {
        if !bytes.starts_with(b"glTF") {
            return Ok(Self { json: bytes, binary: None, ends_early: None });
        }
        let truncated = || truncated(bytes.len());
        let word = |at: usize| bytes.get(at..).and_then(<[u8]>::first_chunk).map(|word| u32::from_le_bytes(*word));
        let (version, length) = word(4).zip(word(8)).ok_or_else(truncated)?;
        if version != 2 {
            return Err(wrong_version(version));
        }

        let (mut json, mut binary) = (None, None);
        let (mut at, mut is_cut) = (12, bytes.len() < length as usize);
        // Some exporters miscount the total, so the chunks' own lengths lead.
        while let Some((size, kind)) = word(at).zip(word(at + 4)).filter(|_| json.is_none() || binary.is_none()) {
            let rest = &bytes[at + 8..];
            let chunk = rest.get(..size as usize).unwrap_or(rest);
            is_cut |= chunk.len() < size as usize;
            match kind {
                JSON_CHUNK if json.is_none() && chunk.len() + 3 < size as usize => return Err(truncated()),
                JSON_CHUNK => json = json.or(Some(chunk)),
                BINARY_CHUNK => binary = binary.or(Some(chunk)),
                _ => {}
            }
            at += 8 + chunk.len();
            // Others pad a chunk, and do not count that.
            if word(at.next_multiple_of(4) + 4) == Some(BINARY_CHUNK) {
                at = at.next_multiple_of(4);
            }
        }
        let missing = || if is_cut { truncated() } else { LoadError::invalid("the file", "has no JSON chunk") };
        let mut json = json.ok_or_else(missing)?;
        // The padding should be spaces, but is zeros in some files.
        while let [text @ .., 0] = json {
            json = text;
        }
        Ok(Self { json, binary, ends_early: is_cut.then_some(bytes.len()) })
    }
}

pub(super) fn truncated(length: usize) -> LoadError {
    LoadError::invalid("the file", format!("is truncated: it ends after {length} bytes"))
}

pub(super) fn wrong_version(version: impl std::fmt::Display) -> LoadError {
    LoadError::invalid("the file", format!("is glTF version {version}, and only version 2 is read; export it again"))
}
