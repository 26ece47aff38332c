//! Models, in whichever format.

mod loading;

use std::path::Path;
use std::sync::Arc;

pub use self::loading::Loading;
pub(super) use self::loading::Progress;
use super::files::Files;
use super::kind::{HEAD, Kind};
use super::{LoadError, Loader};
use crate::Result;
use crate::scene::model::{Model, Origin};

impl Model {
    /// Reads a glTF, GLB, OBJ, STL or PLY file, and the files that it names. Its content tells the format, each of
    /// which has a cargo feature. A [`Loader`] has more settings.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().model(path)
    }

    /// Reads a model that names no other file from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Loader::new().model_from_bytes(bytes)
    }

    /// Whether the file at `path` is glTF, GLB, OBJ, STL or PLY, whatever its name. It may still be damaged.
    pub fn recognizes(path: impl AsRef<Path>) -> bool {
        #[derive(serde::Deserialize)]
        struct Gltf {
            #[serde(rename = "asset")]
            _asset: serde::de::IgnoredAny,
        }
        let is_gltf = |bytes: &[u8]| {
            let text = super::kind::text(bytes);
            text.contains("\"asset\"") && serde_json::from_str::<Gltf>(&text).is_ok()
        };
        match crate::platform::files::head(path.as_ref(), HEAD).map(|(head, length)| Kind::of(&head, length)) {
            Ok(Kind::Json) => Files::open(&Loader::new(), path.as_ref()).is_ok_and(|(_, bytes)| is_gltf(&bytes)),
            Ok(Kind::Foreign(..) | Kind::Unknown) | Err(_) => false,
            Ok(_) => true,
        }
    }
}

impl Loader {
    /// Reads a model as [`Model::load`] does.
    pub fn model(&self, path: impl AsRef<Path>) -> Result<Model> {
        self.model_with_progress(path.as_ref(), &Progress::default())
    }

    /// Reads a model from memory. Files that it names are looked for in the [root](Self::root).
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

#[cfg_attr(not(feature = "gltf"), allow(unused_variables))]
fn read(bytes: &[u8], files: &Files, progress: &Progress) -> Result<Model, LoadError> {
    let kind = Kind::of(bytes, bytes.len() as u64);
    kind.refuse_foreign()?;
    let lacking = |what: &str, feature| Err(LoadError::MissingFeature { needed_for: what.into(), feature });
    #[allow(unreachable_patterns, reason = "each format's second arm is for a build without its feature")]
    match kind {
        #[cfg(feature = "gltf")]
        Kind::Glb | Kind::Json => super::gltf::read(bytes, files, progress),
        Kind::Glb | Kind::Json => lacking("a glTF model", "gltf"),
        #[cfg(feature = "obj")]
        Kind::Obj => super::meshes::obj::read(bytes, files),
        Kind::Obj => lacking("an OBJ model", "obj"),
        #[cfg(feature = "stl")]
        Kind::BinaryStl => super::meshes::stl::read_binary(bytes, files),
        #[cfg(feature = "stl")]
        Kind::TextStl => super::meshes::stl::read_text(bytes, files),
        Kind::BinaryStl | Kind::TextStl => lacking("an STL model", "stl"),
        #[cfg(feature = "ply")]
        Kind::Ply => super::meshes::ply::read(bytes, files),
        Kind::Ply => lacking("a PLY model", "ply"),
        _ if bytes.trim_ascii().is_empty() => Err(LoadError::invalid("the file", "is empty")),
        _ => Err(LoadError::invalid(
            "the file",
            "is in no format that trefoil knows: it is not GLB, glTF's JSON, OBJ, STL or PLY; export it as one of those",
        )),
    }
}
