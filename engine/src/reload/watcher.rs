//! Tells when any of some files has been saved.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::platform::history;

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

impl Shared {
    fn note_write(&mut self, path: PathBuf) {
        if self.wanted.contains(&path) {
            self.written.insert(path);
            self.last_write = Some(Instant::now());
        }
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watcher {
    /// Watches just these, which are [`history::spellings`].
    pub fn watch(&mut self, files: BTreeSet<PathBuf>) {
        let before = std::mem::replace(&mut lock(&self.shared).wanted, files.clone());
        self.watch_folders(files.iter().filter_map(|file| Some(file.parent()?.into())).collect());
        // The system tells nothing of a save that came between the reading of a file and now.
        for file in files.difference(&before).filter(|file| history::has_changed_since_read(file)) {
            lock(&self.shared).note_write(file.clone());
        }
    }

    fn watch_folders(&mut self, folders: BTreeSet<PathBuf>) {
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
        event.paths.into_iter().for_each(|path| lock(&shared).note_write(path));
    });
    watcher.inspect_err(|error| log::warn!("edits to files will not be seen: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_between_reading_and_watching_is_seen() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        let [kept, edited, made, nested] = ["kept", "edited", "made", "new/nested"].map(|name| root.join(name));
        [&kept, &edited].into_iter().for_each(|path| std::fs::write(path, "old").unwrap());
        let all = [&kept, &edited, &made, &nested];
        all.into_iter().for_each(|path| _ = crate::read(path));
        [&edited, &made].into_iter().for_each(|path| std::fs::write(path, "newer").unwrap());
        std::fs::create_dir(root.join("new")).unwrap();
        std::fs::write(&nested, "newer").unwrap();

        let mut watcher = Watcher::default();
        watcher.watch(all.into_iter().flat_map(|path| history::spellings(path)).collect());
        std::thread::sleep(QUIET);
        assert_eq!(watcher.take_saved(), BTreeSet::from([edited, made, nested]));
    }
}
