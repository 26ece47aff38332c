//! The scene that the viewer shows, and what the user has chosen in it.

use std::path::PathBuf;

use super::mark::Marked;
use super::materials::Materials;
use super::morphs::Morphs;
use super::shading::{Disguise, Shading};
#[cfg(feature = "model")]
use super::wardrobe::Wardrobe;
use crate::inspect::{Answer, Finding};
use crate::scene::Key;
use crate::{Bounds, Camera, Frame, NodeId, Projection, Scene, Surroundings};

pub(super) struct Exhibit {
    pub path: PathBuf,
    pub scene: Scene,
    /// The camera, the surroundings and the bounds that it was opened with.
    pub camera: Camera,
    pub surroundings: Surroundings,
    pub bounds: Option<Bounds>,
    pub materials: Materials,
    pub morphs: Morphs,
    #[cfg(feature = "model")]
    pub wardrobe: Option<Wardrobe>,
    pub marked: Marked,
    pub selected: Option<NodeId>,
    /// The tree opens down to the selected node, once.
    pub reveals: bool,
    pub explaining: Option<Answer<Vec<Finding>>>,
    pub findings: Option<Vec<String>>,
    pub disguise: Disguise,
    pub has_own_shader: bool,
}

impl Exhibit {
    pub fn new(path: PathBuf, scene: Scene, camera: Camera) -> Self {
        let has_own_shader = scene
            .nodes()
            .flat_map(|id| scene.node(id))
            .flat_map(|node| node.materials())
            .any(|material| !material.is_built_in());
        let mut exhibit = Self {
            path,
            camera,
            surroundings: scene.surroundings.clone(),
            bounds: scene.roots().filter_map(|root| scene.bounds(root).ok()).reduce(Bounds::union),
            materials: Materials::of(&scene),
            morphs: Morphs::of(&scene),
            #[cfg(feature = "model")]
            wardrobe: Wardrobe::of(&scene),
            marked: Marked::default(),
            selected: None,
            reveals: false,
            explaining: None,
            findings: None,
            disguise: Disguise::default(),
            has_own_shader,
            scene,
        };
        // A window has any shape, and the aspect that a file stores would stretch the picture.
        if !exhibit.is_flat()
            && let Projection::Perspective { aspect, .. } | Projection::Orthographic { aspect, .. } =
                &mut exhibit.camera.projection
        {
            *aspect = None;
        }
        exhibit
    }

    pub fn top(&self) -> Option<NodeId> {
        self.scene.roots().next()
    }

    #[cfg(feature = "model")]
    fn model(&self) -> Option<&crate::Model> {
        self.scene.members[self.top()?.key].body.attached.as_ref()?.model.as_ref()
    }

    pub fn is_model(&self) -> bool {
        #[cfg(feature = "model")]
        return self.model().is_some();
        #[cfg(not(feature = "model"))]
        false
    }

    /// What was wrong with its file.
    pub fn warnings(&self) -> &[String] {
        #[cfg(feature = "model")]
        if let Some(model) = self.model() {
            return model.warnings();
        }
        &[]
    }

    /// A mesh by itself, or those below a node that is none.
    pub fn meshes_of(&self, id: NodeId) -> Vec<Key> {
        let is_mesh = |key: &Key| self.scene.members[*key].body.mesh.is_some();
        if is_mesh(&id.key) { vec![id.key] } else { self.scene.subtree(id.key).filter(is_mesh).collect() }
    }

    pub fn selected_meshes(&self) -> Vec<Key> {
        self.selected.map(|id| self.meshes_of(id)).unwrap_or_default()
    }

    /// The node that stands for one of an earlier version of the file: as many of its title come before it.
    pub fn counterpart(&self, old: &Self, id: NodeId) -> Option<NodeId> {
        let title = |exhibit: &Self, id| exhibit.scene.node(id).map(super::tree::title).ok();
        let wanted = title(old, id);
        let ordinal = old.scene.nodes().filter(|&other| title(old, other) == wanted).position(|other| other == id)?;
        self.scene.nodes().filter(|&other| title(self, other) == wanted).nth(ordinal)
    }

    pub fn shows_own_shader(&self) -> bool {
        self.has_own_shader && matches!(self.disguise.shading, Shading::Shaded | Shading::Wireframe)
    }

    /// A shader that fills the picture has no sides to orbit, and may want the mouse for itself.
    pub fn is_flat(&self) -> bool {
        self.camera.position == glam::DVec3::ZERO && matches!(self.camera.projection, Projection::Orthographic { .. })
    }

    /// The names of the clips, and which of them is chosen.
    pub fn clips(&mut self) -> (Vec<String>, Option<usize>) {
        let playback = self.top().and_then(|top| self.scene.playback(top).ok());
        playback.map(|playback| (playback.clips().map(String::from).collect(), playback.clip())).unwrap_or_default()
    }

    pub fn choose_clip(&mut self, clip: Option<usize>) {
        let Some(top) = self.top() else { return };
        match clip {
            Some(clip) => _ = self.scene.play(top, clip),
            None => _ = self.scene.playback(top).map(|mut playback| _ = playback.stop()),
        }
    }

    /// The names of the variants, and which of them is worn.
    #[cfg(feature = "model")]
    pub fn variants(&self) -> (Vec<String>, Option<usize>) {
        let attached = |id: NodeId| self.scene.members[id.key].body.attached.as_ref();
        let Some(model) = self.model() else { return Default::default() };
        let names: Vec<_> = model.variants().map(String::from).collect();
        let worn = || self.scene.nodes().find_map(|id| attached(id)?.part.as_ref()?.finish().variant);
        let worn = if names.is_empty() { None } else { worn() };
        (names, worn)
    }

    #[cfg(feature = "model")]
    pub fn choose_variant(&mut self, variant: usize) {
        let shading = self.disguise.shading;
        self.set_shading(Shading::Shaded);
        if let Some(top) = self.top() {
            _ = self.scene.set_variant(top, variant);
            self.materials = Materials::of(&self.scene);
        }
        self.set_shading(shading);
    }

    pub fn set_shading(&mut self, shading: Shading) {
        self.disguise.change(&mut self.scene, shading);
    }

    /// Takes over what the user chose in an earlier version of the same file, but for the shading.
    pub fn carry_over(&mut self, mut old: Self) {
        let same = |(old_names, chosen): (Vec<String>, Option<usize>), names: Vec<String>| {
            let chosen = chosen?;
            let by_name = || names.iter().position(|name| *name == old_names[chosen]);
            (names.get(chosen) == old_names.get(chosen)).then_some(chosen).or_else(by_name)
        };
        let had_clips = !old.clips().0.is_empty();
        // Only the flags make a mixture, and they have made it again.
        let playing = old.top().and_then(|top| Some(old.scene.playback(top).ok()?.playing().len()));
        if had_clips && playing < Some(2) {
            let clip = same(old.clips(), self.clips().0);
            self.choose_clip(clip);
        }
        #[cfg(feature = "model")]
        if let Some(variant) = same(old.variants(), self.variants().0) {
            self.choose_variant(variant);
        }
        #[cfg(feature = "model")]
        self.carry_wardrobe(&old);
        self.morphs.carry_over(&self.scene, &old.morphs);
        self.selected = old.selected.and_then(|id| self.counterpart(&old, id));
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        if let Some(findings) = self.explaining.as_ref().and_then(Answer::take) {
            let lines = |findings: Vec<Finding>| findings.iter().map(Finding::to_string).collect();
            (self.explaining, self.findings) =
                (None, Some(findings.map_or_else(|error| vec![error.to_string()], lines)));
        }
        if self.is_flat() {
            frame.set_camera(self.camera);
        } else {
            let meshes = self.materials.take_pointed_at().unwrap_or_else(|| self.selected_meshes());
            self.marked.change(&mut self.scene, meshes);
        }
        self.materials.pass_on_edits(&mut self.scene);
        self.morphs.apply(&mut self.scene);
        frame.draw_scene(&mut self.scene);
    }
}
