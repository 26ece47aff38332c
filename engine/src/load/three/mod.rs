//! Scenes in three.js's JSON: what its editor publishes, and what `toJSON` writes.

mod arrays;
mod built_in;
mod cameras;
mod clips;
mod curves;
mod deforms;
mod geometries;
mod images;
mod lighting;
mod materials;
mod objects;
mod part;
mod shapes;
mod state;
mod textures;
mod tree;
mod uniforms;

use std::path::Path;

use serde::de::IgnoredAny;

use self::geometries::Vertices;
use self::materials::Shaders;
use self::objects::Objects;
use self::part::{Library, Part, Read};
use super::files::{Files, MATERIAL_BYTES};
use crate::{Camera, LoadError, Loader, Material, Result, Scene, Texture};

/// A scene read from three.js's JSON: an editor app (`project`, `camera` and `scene`), or any object's `toJSON()`.
///
/// It is drawn as three.js would draw it, so it gets no studio light, and a shader is skinned, morphed or instanced
/// only if it does that itself.
///
/// ```no_run
/// let trefoil::ThreeScene { mut scene, camera, .. } = trefoil::ThreeScene::load("app.json")?;
/// let wheel = scene.find("wheel")?;
/// # Ok::<(), trefoil::Error>(())
/// ```
#[doc(alias = "ObjectLoader")]
#[derive(Debug)]
#[non_exhaustive]
pub struct ThreeScene {
    /// The objects, under one node for the file's top object.
    pub scene: Scene,
    /// The app's camera, with the aspect that it stores; or else the first camera in the scene.
    pub camera: Option<Camera>,
}

impl ThreeScene {
    /// Reads a file, with the default [`Loader`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().three_scene(path)
    }
}

impl Loader {
    /// Reads a scene in three.js's JSON.
    pub fn three_scene(&self, path: impl AsRef<Path>) -> Result<ThreeScene> {
        let path = path.as_ref();
        let scene = Files::open(self, path)
            .and_then(|(files, bytes)| read(&bytes, &files, Shaders::new(path, self.root.as_deref())));
        scene.map_err(|reason| reason.within(&path.to_string_lossy()))
    }

    /// Reads a scene in three.js's JSON from memory. Pictures that it names are looked for in the [root](Self::root).
    pub fn three_scene_from_bytes(&self, bytes: &[u8]) -> Result<ThreeScene> {
        let name = self.root.clone().unwrap_or_default().join("scene");
        // With no root, no folder is the scene's own, so it may include no file at all.
        let shaders = Shaders::new(&name, Some(self.root.as_ref().unwrap_or(&name)));
        read(bytes, &Files::for_bytes(self), shaders).map_err(|reason| reason.within("the scene"))
    }
}

/// What objects name by UUID.
struct Assets<'a> {
    files: &'a Files,
    geometries: Library<Vertices>,
    materials: Library<Material>,
    textures: Library<Texture>,
}

fn read(bytes: &[u8], files: &Files, shaders: Shaders) -> Read<ThreeScene> {
    super::kind::Kind::of(bytes, bytes.len() as u64).refuse_foreign()?;
    let text = str::from_utf8(bytes).map_err(|error| LoadError::Json(format!("{error}; save the file as UTF-8")))?;
    files.check_json(bytes)?;
    let app = Part::root(text.trim_start_matches('\u{feff}'))?;
    let published = app.part("scene")?.map(|scene| scene.renamed("the scene"));
    let file = published.as_ref().unwrap_or(&app);
    if !file.has("object") {
        return Err(file.invalid("has no `object`, so it is neither a three.js editor app nor an object's toJSON()"));
    }

    let textures = textures::read(file, files)?;
    let mappings = Library::read(file, "textures", "texture", |part| part.or("mapping", 300))?;
    files
        .reserve(file.or::<Vec<IgnoredAny>>("materials", Vec::new())?.len() as u64 * MATERIAL_BYTES, "the materials")?;
    let materials = materials::read(file, &textures, &mappings, shaders)?;
    let assets = Assets { files, geometries: geometries::read(file, files)?, materials, textures };
    let mut scene = Scene::new();
    let objects = Objects::read(tree::branches(file, files)?, &assets, &mut scene)?;

    deforms::read(file, &objects, &mut scene, files)?;
    lighting::read(app.part("project")?, &objects, (&assets.textures, &mappings), &mut scene)?;
    lighting::reserve_shadow_maps(&scene, files)?;
    clips::read(file, &objects, &mut scene, files)?;

    let camera = match app.part("camera")? {
        Some(camera) => Some(app_camera(&camera.renamed("the camera"), &assets)?),
        None => first_camera(&scene),
    };
    objects.read_levels(&mut scene, camera.map(|camera| camera.position))?;
    Ok(ThreeScene { scene, camera })
}

/// An app keeps its camera outside the scene.
fn app_camera(file: &Part, assets: &Assets) -> Read<Camera> {
    let mut holder = Scene::new();
    let part = file.need_part("object")?.without("children");
    Objects::read(vec![tree::Branch { part, parent: None, depth: 1 }], assets, &mut holder)?;
    first_camera(&holder).ok_or_else(|| file.invalid("is neither a PerspectiveCamera nor an OrthographicCamera"))
}

fn first_camera(scene: &Scene) -> Option<Camera> {
    scene.nodes().find_map(|id| scene.camera(id).ok())
}
