//! Loading a model while frames go on.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

use crate::{Loader, Model, Result};

/// How many pictures and primitives are decoded, of how many.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
}

impl Progress {
    /// One more step than there are jobs is left for putting them together.
    pub fn expect(&self, jobs: usize) {
        self.total.store(jobs + 1, Relaxed);
    }

    pub fn step(&self) {
        self.done.fetch_add(1, Relaxed);
    }
}

/// A model that another thread is loading. [`Loader::start_model`] gives it.
///
/// ```no_run
/// # use trefoil::prelude::*;
/// # let mut scene = Scene::new();
/// let loading = trefoil::Loader::new().start_model("city.glb");
/// // In each frame:
/// match loading.take() {
///     Some(model) => _ = scene.add(model?),
///     None => println!("{:.0}%", 100.0 * loading.progress()),
/// }
/// # Ok::<(), trefoil::Error>(())
/// ```
#[derive(Debug)]
pub struct Loading {
    progress: Arc<Progress>,
    result: mpsc::Receiver<Result<Model>>,
}

impl Loader {
    /// Starts to read a model on another thread. On the web, which has none, it is read before this returns.
    pub fn start_model(&self, path: impl Into<PathBuf>) -> Loading {
        let (sender, result) = mpsc::channel();
        let loading = Loading { progress: Arc::default(), result };
        let (loader, path, progress) = (self.clone(), path.into(), loading.progress.clone());
        let load = move || {
            let model = loader.model_with_progress(&path, &progress);
            progress.done.store(usize::MAX, Relaxed);
            _ = sender.send(model);
        };
        if std::thread::Builder::new().spawn(load.clone()).is_err() {
            load();
        }
        loading
    }
}

impl Loading {
    /// From 0 to 1. It never goes back, and is 1 when the load has ended.
    pub fn progress(&self) -> f32 {
        (self.progress.done.load(Relaxed) as f32 / self.progress.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    /// The model, or why there is none, once the load has ended. It is given once, and never waited for.
    pub fn take(&self) -> Option<Result<Model>> {
        self.result.try_recv().ok()
    }
}
