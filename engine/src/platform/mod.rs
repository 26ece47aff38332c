//! What differs between a desktop and a browser, below everything else. All files are read through [`files`].

mod ability;
#[cfg(target_arch = "wasm32")]
pub(crate) mod browser;
#[cfg(feature = "workbench")]
mod clipboard;
#[cfg(not(target_arch = "wasm32"))]
#[path = "disk.rs"]
pub(crate) mod files;
#[cfg(all(feature = "reload", not(target_arch = "wasm32")))]
pub(crate) mod history;
pub(crate) mod output;

use std::path::Path;

#[cfg(target_arch = "wasm32")]
pub(crate) use browser::files;

pub(crate) use self::ability::Ability;
#[cfg(feature = "workbench")]
pub(crate) use self::clipboard::Clipboard;
use crate::{Error, Result};

/// Whether advice for the program's author is given unasked. Without it, the linker leaves it out of a download.
pub(crate) const GIVES_ADVICE: bool = cfg!(any(feature = "web-advice", not(target_arch = "wasm32")));

/// Reads a file of your own as the loaders read theirs: from disk, or on the web from the page's server.
///
/// ```no_run
/// let heights: Vec<u8> = trefoil::read("assets/heights.bin")?;
/// # Ok::<(), trefoil::Error>(())
/// ```
pub fn read(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    files::read(path.as_ref()).map_err(Error::file(path.as_ref()))
}
