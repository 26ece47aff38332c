//! Tells `.glb` from `.gltf`, and finds the JSON and the binary chunk.

use crate::load::LoadError;

const JSON_CHUNK: u32 = u32::from_le_bytes(*b"JSON");
const BINARY_CHUNK: u32 = u32::from_le_bytes(*b"BIN\0");

pub(super) struct Container<'a> {
    pub json: &'a [u8],
    pub binary: Option<&'a [u8]>,
}

impl<'a> Container<'a> {
    pub fn split(bytes: &'a [u8]) -> Result<Self, LoadError> {
        if bytes.is_empty() {
            return Err(LoadError::invalid("the file", "is empty"));
        }
        if bytes.starts_with(b"version https://git-lfs") {
            return Err(LoadError::invalid("the file", "is a Git LFS pointer, not a model; run `git lfs pull`"));
        }
        if !bytes.starts_with(b"glTF") {
            return Ok(Self { json: bytes, binary: None });
        }
        let truncated = || LoadError::invalid("the file", format!("is truncated: it ends after {} bytes", bytes.len()));
        let word = |at: usize| bytes.get(at..).and_then(<[u8]>::first_chunk).map(|word| u32::from_le_bytes(*word));
        let (version, length) = word(4).zip(word(8)).ok_or_else(truncated)?;
        if version != 2 {
            return Err(wrong_version(version));
        }

        let (mut json, mut binary) = (None, None);
        let mut at = 12;
        // Some exporters miscount the total, so only the chunks' own lengths must hold.
        while at + 8 <= bytes.len().min(length as usize) {
            let (size, kind) = word(at).zip(word(at + 4)).ok_or_else(truncated)?;
            let chunk = bytes[at + 8..].get(..size as usize).ok_or_else(truncated)?;
            match kind {
                JSON_CHUNK => json = json.or(Some(chunk)),
                BINARY_CHUNK => binary = binary.or(Some(chunk)),
                _ => {}
            }
            at += 8 + chunk.len();
        }
        if binary.is_none() && bytes.len() + 8 <= length as usize {
            return Err(truncated());
        }
        let mut json = json.ok_or_else(|| LoadError::invalid("the file", "has no JSON chunk"))?;
        // The padding should be spaces, but is zeros in some files.
        while let [text @ .., 0] = json {
            json = text;
        }
        Ok(Self { json, binary })
    }
}

pub(super) fn wrong_version(version: impl std::fmt::Display) -> LoadError {
    LoadError::invalid("the file", format!("is glTF version {version}, and only version 2 is read; export it again"))
}
