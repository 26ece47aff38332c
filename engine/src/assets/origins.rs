//! The assets that came from files, for hot reload. It keeps none of them alive.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::Result;

/// Whether this build can reload at all. If not, nothing is noted.
pub(crate) const IS_KEPT: bool = cfg!(all(feature = "reload", any(feature = "editor", not(target_arch = "wasm32"))));

/// A weak handle to an asset, which knows how to read it again.
pub(crate) trait Origin: Send + Sync {
    fn is_alive(&self) -> bool;

    fn files(&self) -> Vec<PathBuf>;

    /// Changes the asset in place, or if that fails leaves it as it was.
    fn reload(&self) -> Result<()>;
}

static ORIGINS: Mutex<Vec<Arc<dyn Origin>>> = Mutex::new(Vec::new());
static REVISION: AtomicU64 = AtomicU64::new(0);

pub(crate) fn note(origin: impl Origin + 'static) {
    if IS_KEPT {
        let mut origins = ORIGINS.lock().unwrap_or_else(PoisonError::into_inner);
        if origins.len() == origins.capacity() {
            origins.retain(|origin| origin.is_alive());
            let alive = origins.len();
            origins.reserve(alive);
        }
        origins.push(Arc::new(origin));
        files_changed();
    }
}

/// Says that some asset's [`Origin::files`] are others now.
pub(crate) fn files_changed() {
    REVISION.fetch_add(1, Ordering::Release);
}

/// Those that are alive, if there is anything new to them since `seen`.
#[cfg(all(feature = "reload", not(target_arch = "wasm32")))]
pub(crate) fn if_changed(seen: &mut u64) -> Option<Vec<Arc<dyn Origin>>> {
    let revision = REVISION.load(Ordering::Acquire);
    (std::mem::replace(seen, revision) != revision).then(alive)
}

pub(crate) fn alive() -> Vec<Arc<dyn Origin>> {
    let origins = ORIGINS.lock().unwrap_or_else(PoisonError::into_inner);
    origins.iter().filter(|origin| origin.is_alive()).cloned().collect()
}
