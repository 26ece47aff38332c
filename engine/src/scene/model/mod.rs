//! A loaded model, as plain data that scenes make copies of.

mod clips;
mod instantiate;
mod keep;
mod part;
mod placing;
mod queries;
mod replace;
mod rewrite;
mod uvs;

use std::sync::Arc;

use glam::Affine3A;

pub(crate) use self::part::{Finish, Part, Spares};
pub(crate) use self::replace::Origin;
pub(super) use self::rewrite::rewrite;
#[cfg(feature = "gltf")]
pub(crate) use self::uvs::MADE_TANGENTS;
#[cfg(feature = "workbench")]
pub(crate) use self::{part::ONLY_HOOKS, queries::holder_of};
use super::animation::Clips;
use super::{NameOrIndex, Node};
use crate::Result;
use crate::assets::Attribute;

/// A model from a file: its nodes, meshes, materials, skins, clips, cameras and lights. It knows no GL, so any thread can
/// load it.
///
/// Add it to a scene as often as you like. The copies share their vertices, pictures and clips, and move on their own.
///
/// ```no_run
/// # use trefoil::prelude::*;
/// let mut scene = Scene::new();
/// let fox = scene.add(Model::load("fox.glb")?);
/// scene.play(fox, "Run")?;
/// # Ok::<(), trefoil::Error>(())
/// ```
#[doc(alias("GLTFLoader", "OBJLoader", "STLLoader", "PLYLoader", "gltf", "glb", "obj", "stl", "ply"))]
#[derive(Clone)]
pub struct Model {
    pub(crate) data: Arc<ModelData>,
    pub(crate) scene: usize,
    /// `None` if it came from bytes.
    pub(crate) origin: Option<Arc<Origin>>,
    pub(crate) placing: placing::Placing,
}

/// Every index in it is in range, and its nodes form a forest.
pub(crate) struct ModelData {
    pub nodes: Vec<ModelNode>,
    /// At least one.
    pub scenes: Vec<ModelScene>,
    pub skins: Vec<Skin>,
    pub clips: Arc<Clips>,
    /// For each material of the file, whether a clip changes it.
    pub animated_materials: Vec<bool>,
    pub cameras: Vec<String>,
    pub variants: Vec<String>,
    pub warnings: Vec<String>,
}

pub(crate) struct ModelScene {
    pub top: Node,
    pub roots: Vec<usize>,
}

pub(crate) struct ModelNode {
    /// A mesh of one primitive is in the node itself.
    pub node: Node,
    /// A mesh of several is in these, which become its first children.
    pub primitives: Arc<[Node]>,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub skin: Option<usize>,
    pub weights: Vec<f32>,
    pub instances: Option<Box<Instances>>,
    pub camera: Option<usize>,
}

/// How a mesh lies in its model.
#[derive(Clone)]
pub(crate) struct Rest {
    /// From its own space to the model's, before any clip has moved it.
    pub matrix: glam::Mat4,
    /// Whether it is one of its parent's [primitives](ModelNode::primitives).
    pub is_primitive: bool,
}

pub(crate) struct Instances {
    pub matrices: Attribute,
    pub colors: Option<Attribute>,
}

pub(crate) struct Skin {
    pub joints: Vec<usize>,
    pub inverses: Arc<[Affine3A]>,
}

impl Model {
    /// The same model, showing another of its scenes than the one that the file chose.
    pub fn with_scene<'a>(&self, scene: impl Into<NameOrIndex<'a>>) -> Result<Self> {
        Ok(Self { scene: scene.into().find("scene", self.scenes())?, ..self.clone() })
    }

    /// The names of its scenes, in order. One without a name has `""`.
    pub fn scenes(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.data.scenes.iter().map(|scene| scene.top.body.name.as_deref().unwrap_or(""))
    }

    /// The names of its clips, for [`Scene::play`](crate::Scene::play).
    pub fn clips(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.data.clips.list.iter().map(|clip| clip.name.as_str())
    }

    /// The names of its cameras, for [`Scene::find_camera`](crate::Scene::find_camera).
    pub fn cameras(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.data.cameras.iter().map(String::as_str)
    }

    /// The names of its sets of materials, for [`Scene::set_variant`](crate::Scene::set_variant).
    pub fn variants(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.data.variants.iter().map(String::as_str)
    }

    /// What was wrong with the file but did not stop it, such as a lost picture. Each is also logged.
    pub fn warnings(&self) -> &[String] {
        &self.data.warnings
    }
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Model({} nodes, clips {:?})", self.data.nodes.len(), Vec::from_iter(self.clips()))
    }
}
