//! The files that one input names, and the memory that it has asked for so far.

use std::fmt::Display;
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use foldhash::HashSet;
use percent_encoding::percent_decode_str;

use super::{Limits, LoadError, Loader};
use crate::platform::files as disk;
use crate::{Geometry, Texture};

/// What a material takes, and a geometry besides its vertices, roughly.
pub(crate) const MATERIAL_BYTES: u64 = 4096;
pub(crate) const GEOMETRY_BYTES: u64 = 1024;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// One load's view of the outside. Threads may share it.
pub(crate) struct Files {
    input: Option<PathBuf>,
    /// Where relative names start; `None` for bytes that came with no folder.
    folder: Option<PathBuf>,
    root: Option<PathBuf>,
    pub limits: Limits,
    reserved: AtomicU64,
    /// The ids of the assets whose copy on the GPU has been allowed for.
    uploaded: Mutex<HashSet<u64>>,
    /// Every file that was asked for.
    paths: Mutex<Vec<PathBuf>>,
}

impl Files {
    /// Reads the input at `path`, which the user chose and the root therefore does not confine.
    pub fn open(loader: &Loader, path: &Path) -> Result<(Self, Vec<u8>), LoadError> {
        let files = Self::beside(loader, path);
        let bytes = files.read_path(path, &path.to_string_lossy())?;
        Ok((files, bytes))
    }

    /// For the input at `path`, without reading it.
    pub fn beside(loader: &Loader, path: &Path) -> Self {
        Self { input: Some(path.into()), folder: path.parent().map(Path::to_owned), ..Self::for_bytes(loader) }
    }

    /// For an input that is in memory already.
    pub fn for_bytes(loader: &Loader) -> Self {
        let root = loader.root.clone();
        Self {
            input: None,
            folder: root.clone(),
            root,
            limits: loader.limits,
            reserved: AtomicU64::new(0),
            uploaded: Mutex::default(),
            paths: Mutex::default(),
        }
    }

    /// Counts `bytes` against the limit. Call it before allocating anything whose size the input chose.
    pub fn reserve(&self, bytes: u64, part: impl Display) -> Result<(), LoadError> {
        let fits = |total: u64| total.checked_add(bytes).filter(|&total| total <= self.limits.decoded_bytes);
        match self.reserved.fetch_update(Ordering::Relaxed, Ordering::Relaxed, fits) {
            Ok(_) => Ok(()),
            Err(total) => self.limits.check_bytes(total.saturating_add(bytes), part),
        }
    }

    /// Refuses JSON whose lists and objects would take too much, as `[{},{},...]` takes a hundred times its length.
    pub fn check_json(&self, text: &[u8]) -> Result<(), LoadError> {
        const MOST_A_BYTE: u64 = 512;
        if (text.len() as u64).saturating_mul(MOST_A_BYTE) <= self.limits.decoded_bytes {
            return Ok(());
        }
        let cost = |byte: &u8| match byte {
            b'{' => MOST_A_BYTE,
            b'[' => 128,
            b',' => 8,
            _ => 0,
        };
        self.limits.check_bytes(text.iter().map(cost).sum(), "the JSON")
    }

    /// Textures that share their pixels here each have a copy on the GPU. This counts all but the first.
    pub fn reserve_texture(&self, texture: &Texture, part: impl Display) -> Result<(), LoadError> {
        let data = texture.read();
        // A compressed picture may have to be unpacked.
        let unpacked = data.size.element_product() as usize * data.format.pixel_bytes();
        data.levels
            .first()
            .map_or(Ok(()), |pixels| self.reserve_copy(pixels.id, pixels.bytes.len().max(unpacked), part))
    }

    /// The same for a geometry, of which each node with instances has a copy.
    pub fn reserve_instanced(&self, geometry: &Geometry, part: impl Display) -> Result<(), LoadError> {
        let data = geometry.data();
        let vertices: usize = data.attributes.iter().map(|(_, all)| all.len() * all.size * all.component.size()).sum();
        let indices = data.indices.as_ref().map_or(0, |indices| size_of_val(&indices.list[..]));
        self.reserve_copy(geometry.id(), vertices + indices, part)
    }

    fn reserve_copy(&self, id: u64, bytes: usize, part: impl Display) -> Result<(), LoadError> {
        let is_first = self.uploaded.lock().unwrap_or_else(PoisonError::into_inner).insert(id);
        self.reserve(if is_first { 0 } else { bytes as u64 }, part)
    }

    /// Gives back what was reserved for work that is over.
    pub fn release(&self, bytes: u64) {
        self.reserved.fetch_sub(bytes, Ordering::Relaxed);
    }

    /// How many bytes may still be reserved.
    #[cfg(feature = "draco")]
    pub fn room(&self) -> u64 {
        self.limits.decoded_bytes - self.reserved.load(Ordering::Relaxed)
    }

    /// The content of a data URI, or of a file named relative to the input.
    pub fn read(&self, uri: &str) -> Result<Vec<u8>, LoadError> {
        if is_data(uri) {
            self.reserve(uri.len() as u64 / 4 * 3, "a data URI")?;
            return decode_data(uri);
        }
        self.read_named(&percent_decode_str(uri).decode_utf8_lossy())
    }

    /// The content of a file named relative to the input, by a name with no escapes.
    pub fn read_named(&self, name: &str) -> Result<Vec<u8>, LoadError> {
        // Windows exporters write backslashes.
        let given = name.replace('\\', "/");
        let read = |spelling: &str| self.read_path(&self.locate(self.folder.as_deref(), spelling)?, name);
        read(&given).or_else(|fault| {
            let other = matches!(fault, LoadError::Unreadable { .. }).then(|| self.in_other_case(&given)).flatten();
            let (bytes, other) = other.and_then(|other| Some((read(&other).ok()?, other))).ok_or(fault)?;
            log::warn!("there is no `{name}`; `{other}` is taken for it, as on Windows and macOS");
            Ok(bytes)
        })
    }

    /// How the disk spells a relative name, if that is in other capitals.
    fn in_other_case(&self, name: &str) -> Option<String> {
        let (folder, mut steps) = (self.folder.as_ref()?, Vec::<String>::new());
        for step in name.split('/') {
            let (here, small) = (folder.join(steps.join("/")), step.to_lowercase());
            steps.push(match disk::is_at_hand(&here.join(step)) {
                true => step.into(),
                false => disk::names_in(&here).into_iter().filter(|own| own.to_lowercase() == small).min()?,
            });
        }
        Some(steps.join("/")).filter(|found| found != name)
    }

    /// The input's own name with another suffix, unless it came as bytes.
    #[cfg(feature = "obj")]
    pub fn namesake(&self, suffix: &str) -> Option<String> {
        Some(format!("{}.{suffix}", self.input.as_ref()?.file_stem()?.to_str()?))
    }

    /// Counts a file among those that were asked for.
    pub fn note(&self, path: &Path) {
        self.paths.lock().unwrap_or_else(PoisonError::into_inner).push(path.into());
    }

    #[cfg(feature = "shadertoy")]
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// A file that is named from `folder`, if it may be read. It is spelt as it was named, links and all.
    #[cfg(feature = "shadertoy")]
    pub fn admit(&self, folder: &Path, name: &str) -> Result<PathBuf, LoadError> {
        self.note(&folder.join(name));
        self.locate(Some(folder), name).map(|_| folder.join(name))
    }

    #[cfg(any(feature = "model", feature = "shadertoy"))]
    pub fn into_paths(self) -> Vec<PathBuf> {
        self.paths.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn locate(&self, folder: Option<&Path>, name: &str) -> Result<PathBuf, LoadError> {
        let forbidden = |reason: &str| LoadError::Forbidden { name: name.into(), reason: reason.into() };
        let scheme = name.split('/').next().and_then(|first| first.split_once(':'));
        if name.starts_with("//") || scheme.is_some_and(|(scheme, _)| scheme.len() > 1) {
            return Err(forbidden("it is a URL; put the file beside the input and give its relative path"));
        }
        if name.starts_with('/') || scheme.is_some() {
            return Err(forbidden("it is an absolute path; put the file beside the input and give its relative path"));
        }
        let Some(folder) = folder else {
            return Err(forbidden(
                "bytes have no folder to look in; load from a path, or give one with `Loader::root`",
            ));
        };
        let Some(root) = &self.root else { return Ok(folder.join(name)) };

        let outside = || forbidden(&format!("it is outside the root folder `{}`", Path::new(".").join(root).display()));
        let real_root = disk::real_path(root).map_err(unreadable(&root.to_string_lossy()))?;
        let path = disk::real_path(folder).map_err(unreadable(name))?.join(name);
        match disk::real_path(&path) {
            Ok(real) if real.starts_with(&real_root) => Ok(real),
            // Whether a file exists out there is not the input's to learn.
            Err(reason) if without_dots(&path).starts_with(&real_root) => Err(unreadable(name)(reason)),
            _ => Err(outside()),
        }
    }

    pub fn read_path(&self, path: &Path, name: &str) -> Result<Vec<u8>, LoadError> {
        self.note(path);
        disk::read_checked(path, |length| self.reserve(length, format_args!("`{name}`"))).map_err(unreadable(name))?
    }
}

/// Whether `uri` holds its content itself, and so is too long to quote in a message.
pub(crate) fn is_data(uri: &str) -> bool {
    uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

fn decode_data(uri: &str) -> Result<Vec<u8>, LoadError> {
    let (header, content) = uri.split_once(',').ok_or_else(|| LoadError::invalid("a data URI", "has no comma"))?;
    if header.ends_with(";base64") {
        BASE64.decode(content).map_err(|error| LoadError::invalid("a data URI", format!("is not base64: {error}")))
    } else {
        Ok(percent_decode_str(content).collect())
    }
}

fn unreadable(name: &str) -> impl Fn(std::io::Error) -> LoadError {
    move |reason| LoadError::Unreadable { name: name.into(), reason }
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A folder with `secret.bin`, and `inner/` with `model.gltf` and `süß 1.bin`.
    fn folder() -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("inner")).unwrap();
        for (name, content) in [("secret.bin", "secret"), ("inner/model.gltf", "{}"), ("inner/süß 1.bin", "sweet")] {
            std::fs::write(folder.path().join(name), content).unwrap();
        }
        folder
    }

    #[test]
    fn names_are_relative_to_the_input_however_they_are_spelled() {
        let temporary = folder();
        let folder = temporary.path();
        let (files, input) = Files::open(&Loader::new(), &folder.join("inner/model.gltf")).unwrap();
        assert_eq!(input, b"{}");
        for name in ["süß 1.bin", "s%C3%BC%C3%9F%201.bin", ".\\süß 1.bin", "../Inner/SÜß 1.BIN"] {
            assert_eq!(files.read(name).unwrap(), b"sweet");
        }
        assert_eq!(files.read("../secret.bin").unwrap(), b"secret");
        assert_eq!(files.read("data:;base64,aGk").unwrap(), b"hi");
        assert_eq!(files.read("data:text/plain,h%69").unwrap(), b"hi");
        let absolute = folder.join("secret.bin").display().to_string();
        for name in [&absolute, &absolute.replace('/', "%2F"), &format!("file://{absolute}"), "C:\\secret.bin"] {
            assert!(matches!(files.read(name), Err(LoadError::Forbidden { .. })), "{name}");
        }
    }

    #[test]
    #[cfg(unix)]
    fn the_root_confines_dots_and_links() {
        let temporary = folder();
        let folder = temporary.path();
        std::os::unix::fs::symlink("../secret.bin", folder.join("inner/link.bin")).unwrap();
        let files = Files::for_bytes(&Loader::new().root(folder.join("inner")));
        assert_eq!(files.read("../inner/süß 1.bin").unwrap(), b"sweet");
        for name in ["../secret.bin", "%2E%2E/secret.bin", "link.bin", "../absent.bin"] {
            assert!(files.read(name).unwrap_err().to_string().contains("outside"), "{name}");
        }
        assert!(matches!(files.read("absent.bin"), Err(LoadError::Unreadable { .. })));
        assert!(files.read("LINK.bin").is_err() && files.read("../SECRET.bin").is_err());
    }

    #[test]
    fn a_refused_reservation_leaves_room_for_others() {
        let files = Files::for_bytes(&Loader::new().limits(Limits { decoded_bytes: 100, ..Limits::default() }));
        files.reserve(60, "first").unwrap();
        assert!(files.reserve(u64::MAX, "second").unwrap_err().to_string().contains("Limits::decoded_bytes"));
        files.reserve(40, "third").unwrap();
        assert!(files.reserve(1, "fourth").is_err());
    }
}
