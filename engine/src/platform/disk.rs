//! Files on a desktop.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The length of a regular file. A pipe or a device is refused, since reading one may never end.
fn size(path: &Path) -> io::Result<u64> {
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

/// The content of a regular file, unless `check` refuses its length.
pub(crate) fn read_checked<E>(path: &Path, check: impl FnOnce(u64) -> Result<(), E>) -> io::Result<Result<Vec<u8>, E>> {
    match check(size(path)?) {
        Ok(()) => std::fs::read(path).map(Ok),
        Err(refusal) => Ok(Err(refusal)),
    }
}

/// The first `most` bytes of a regular file, and its length.
pub(crate) fn head(path: &Path, most: usize) -> io::Result<(Vec<u8>, u64)> {
    let (length, mut head) = (size(path)?, Vec::new());
    std::fs::File::open(path)?.take(most as u64).read_to_end(&mut head)?;
    Ok((head, length))
}

/// The names of what a folder holds.
pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

pub(crate) fn is_at_hand(path: &Path) -> bool {
    path.exists()
}

/// The path with `..` and symbolic links followed.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    Path::new(".").join(path).canonicalize()
}
