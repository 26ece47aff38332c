//! The scene that the viewer shows, and what the user has chosen in it.

use std::path::PathBuf;

use super::shading::{Disguise, Shading};
use crate::inspect::{Answer, Finding};
use crate::{Camera, Frame, NodeId, Projection, Scene};

pub(super) struct Exhibit {
    pub path: PathBuf,
    pub scene: Scene,
    /// The one that it was opened with.
    pub camera: Camera,
    pub selected: Option<NodeId>,
    /// The tree opens down to the selected node, once.
    pub reveals: bool,
    pub explaining: Option<Answer<Vec<Finding>>>,
    pub findings: Option<Vec<String>>,
    pub disguise: Disguise,
    has_own_shader: bool,
}

impl Exhibit {
    pub fn new(path: PathBuf, scene: Scene, camera: Camera) -> Self {
        let has_own_shader = scene
            .nodes()
            .flat_map(|id| scene.node(id))
            .flat_map(|node| node.materials())
            .any(|material| !material.is_built_in());
        let (selected, explaining, findings, disguise) = Default::default();
        let mut exhibit =
            Self { path, scene, camera, selected, reveals: false, explaining, findings, disguise, has_own_shader };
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
        let Some(model) = self.top().and_then(|top| attached(top)?.model.as_ref()) else { return Default::default() };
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
        }
        self.set_shading(shading);
    }

    pub fn set_shading(&mut self, shading: Shading) {
        self.disguise.change(&mut self.scene, shading);
    }

    /// Takes over what the user chose in an earlier version of the same file.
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
        self.set_shading(old.disguise.shading);
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        if let Some(findings) = self.explaining.as_ref().and_then(Answer::take) {
            let lines = |findings: Vec<Finding>| findings.iter().map(Finding::to_string).collect();
            (self.explaining, self.findings) =
                (None, Some(findings.map_or_else(|error| vec![error.to_string()], lines)));
        }
        if self.is_flat() {
            frame.set_camera(self.camera);
        }
        frame.draw_scene(&mut self.scene);
    }
}
