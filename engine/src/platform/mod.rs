//! What differs between a desktop and a browser, below everything else. All files are read through [`files`].

#[cfg(target_arch = "wasm32")]
pub(crate) mod browser;
#[cfg(not(target_arch = "wasm32"))]
#[path = "disk.rs"]
pub(crate) mod files;
#[cfg(all(feature = "reload", not(target_arch = "wasm32")))]
pub(crate) mod history;

use std::path::Path;

#[cfg(target_arch = "wasm32")]
pub(crate) use browser::files;

use crate::{Error, Result};

/// Set by `trefoil-web --release`. What only advises the author is then left out of the download.
pub(crate) const IS_SMALL: bool = option_env!("TREFOIL_SMALL").is_some();

/// Reads a file of your own as the loaders read theirs: from disk, or on the web from the page's server.
///
/// ```no_run
/// let heights: Vec<u8> = trefoil::read("assets/heights.bin")?;
/// # Ok::<(), trefoil::Error>(())
/// ```
pub fn read(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    files::read(path.as_ref()).map_err(Error::file(path.as_ref()))
}
