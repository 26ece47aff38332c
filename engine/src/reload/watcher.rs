//! Tells when any of some files has been saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

/// An editor saves in several steps, such as emptying a file and then filling it. This long a pause ends a save.
const QUIET: Duration = Duration::from_millis(15);

/// It watches the folders that the files are in, since many editors save by renaming a new file over the old one.
#[derive(Default)]
pub(crate) struct Watcher {
    /// Started by the first folder, so that a program with no files has no thread.
    system: Option<notify::Result<RecommendedWatcher>>,
    folders: BTreeSet<PathBuf>,
    shared: Arc<Mutex<Shared>>,
}

#[derive(Default)]
struct Shared {
    wanted: BTreeSet<PathBuf>,
    written: BTreeSet<PathBuf>,
    /// `None` while nothing is written.
    last_write: Option<Instant>,
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watcher {
    /// Watches just these, which are [spellings].
    pub fn watch(&mut self, files: BTreeSet<PathBuf>) {
        let folders: BTreeSet<PathBuf> = files.iter().filter_map(|file| Some(file.parent()?.into())).collect();
        lock(&self.shared).wanted = files;
        if folders == self.folders {
            return;
        }
        let Ok(system) = self.system.get_or_insert_with(|| start(self.shared.clone())) else { return };
        self.folders.difference(&folders).for_each(|folder| _ = system.unwatch(folder));
        for folder in folders.difference(&self.folders) {
            if let Err(error) = system.watch(folder, RecursiveMode::NonRecursive) {
                log::warn!("edits in {} will not be seen: {error}", folder.display());
            }
        }
        self.folders = folders;
    }

    /// Whether a file has been written, even if the save is not over.
    pub fn is_stale(&self) -> bool {
        lock(&self.shared).last_write.is_some()
    }

    /// The files that were saved since this last gave any.
    pub fn take_saved(&mut self) -> BTreeSet<PathBuf> {
        let mut shared = lock(&self.shared);
        let is_over = shared.last_write.take_if(|last| last.elapsed() >= QUIET).is_some();
        if is_over { std::mem::take(&mut shared.written) } else { BTreeSet::new() }
    }
}

fn start(shared: Arc<Mutex<Shared>>) -> notify::Result<RecommendedWatcher> {
    let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let Some(event) = event.ok().filter(|event| !matches!(event.kind, EventKind::Access(_))) else { return };
        let Shared { wanted, written, last_write } = &mut *lock(&shared);
        for path in event.paths.into_iter().filter(|path| wanted.contains(path)) {
            written.insert(path);
            *last_write = Some(Instant::now());
        }
    });
    watcher.inspect_err(|error| log::warn!("edits to files will not be seen: {error}"))
}

/// The names under which the system may report a change to `path`: its own, and that of what it links to.
/// The file need not exist yet.
pub(crate) fn spellings(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let folder = Path::new(".").join(path).parent().and_then(|folder| folder.canonicalize().ok());
    let own = folder.zip(path.file_name()).map(|(folder, name)| folder.join(name));
    own.into_iter().chain(path.canonicalize())
}
