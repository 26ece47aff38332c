//! Models, in whichever format.

mod loading;

use std::path::Path;
use std::sync::Arc;

pub use self::loading::Loading;
pub(super) use self::loading::Progress;
use super::files::Files;
use super::{LoadError, Loader};
use crate::Result;
use crate::scene::model::{Model, Origin};

impl Model {
    /// Reads a `.gltf` or a `.glb`, and the files that it names. A [`Loader`] has more settings.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().model(path)
    }

    /// Reads a `.glb`, or a `.gltf` with all its data inside, from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Loader::new().model_from_bytes(bytes)
    }
}

impl Loader {
    /// Reads a `.gltf` or a `.glb`, and the files that it names.
    pub fn model(&self, path: impl AsRef<Path>) -> Result<Model> {
        self.model_with_progress(path.as_ref(), &Progress::default())
    }

    /// Reads a `.gltf` or a `.glb` from memory. Files that it names are looked for in the [root](Self::root).
    pub fn model_from_bytes(&self, bytes: &[u8]) -> Result<Model> {
        report("the model", read(bytes, &Files::for_bytes(self), &Progress::default()))
    }

    fn model_with_progress(&self, path: &Path, progress: &Progress) -> Result<Model> {
        let model = Files::open(self, path).and_then(|(files, bytes)| {
            let model = read(&bytes, &files, progress)?;
            let (loader, path) = (self.clone(), path.to_owned());
            let reload = Box::new(move || loader.model(&path));
            let origin = Arc::new(Origin { files: files.into_paths(), reload, newer: Default::default() });
            crate::assets::origins::note(Arc::downgrade(&origin));
            Ok(Model { origin: Some(origin), ..model })
        });
        report(&path.to_string_lossy(), model)
    }
}

fn report(name: &str, model: Result<Model, LoadError>) -> Result<Model> {
    let model = model.map_err(|reason| reason.within(name))?;
    model.warnings().iter().for_each(|warning| log::warn!("{name}: {warning}"));
    Ok(model)
}

fn read(bytes: &[u8], files: &Files, progress: &Progress) -> Result<Model, LoadError> {
    #[cfg(feature = "gltf")]
    return super::gltf::read(bytes, files, progress);
    #[cfg(not(feature = "gltf"))]
    Err(LoadError::MissingFeature { needed_for: "a glTF model".into(), feature: "gltf" })
}
