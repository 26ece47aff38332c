//! Files on a desktop.

use std::io;
use std::path::{Path, PathBuf};

/// The length of a regular file. A pipe or a device is refused, since reading one may never end.
pub(crate) fn size(path: &Path) -> io::Result<u64> {
    #[cfg(feature = "reload")]
    super::history::note(path);
    let metadata = std::fs::metadata(path)?;
    if metadata.is_file() { Ok(metadata.len()) } else { Err(io::Error::other("it is not a regular file")) }
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    #[cfg(feature = "reload")]
    super::history::note(path);
    std::fs::read(path)
}

/// The path with `..` and symbolic links followed.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    Path::new(".").join(path).canonicalize()
}
