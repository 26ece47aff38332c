//! Files on a desktop.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The files that were asked for on any thread, while [`record`] runs.
static RECORDED: Mutex<Option<Vec<PathBuf>>> = Mutex::new(None);

fn recorded() -> MutexGuard<'static, Option<Vec<PathBuf>>> {
    RECORDED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn note(path: &Path) {
    recorded().iter_mut().for_each(|paths| paths.push(path.into()));
}

/// Runs `work`, and gives the files that it asked for, missing ones too.
#[cfg(all(feature = "workbench", feature = "reload"))]
pub(crate) fn record<T>(work: impl FnOnce() -> T) -> (T, Vec<PathBuf>) {
    *recorded() = Some(Vec::new());
    (work(), recorded().take().unwrap_or_default())
}

/// The length of a regular file. A pipe or a device is refused, since reading one may never end.
pub(crate) fn size(path: &Path) -> io::Result<u64> {
    note(path);
    let metadata = std::fs::metadata(path)?;
    if metadata.is_file() { Ok(metadata.len()) } else { Err(io::Error::other("it is not a regular file")) }
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    note(path);
    std::fs::read(path)
}

/// The path with `..` and symbolic links followed.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    Path::new(".").join(path).canonicalize()
}
