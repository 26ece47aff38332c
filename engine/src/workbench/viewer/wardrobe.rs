//! The user's shader on a model, and which of the parts wear it.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::exhibit::Exhibit;
use super::shading::Shading;
use crate::scene::Key;
use crate::{Material, NodeId, Primitive, Result, Scene, Shader, Source};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wearer {
    Whole,
    Part(NodeId),
    Nothing,
}

#[derive(Clone)]
pub(super) struct Wardrobe {
    material: Material,
    /// `None` for the shader that the exhibit was opened with.
    dropped: Option<PathBuf>,
    pub wearer: Wearer,
    keeps_alpha: bool,
}

impl Wardrobe {
    /// The one shader that a model was opened in, if there is just one.
    pub fn of(scene: &Scene) -> Option<Self> {
        let nodes = scene.nodes().flat_map(|id| scene.node(id)).filter(|node| node.body().is_dressed());
        let mut worn = nodes.flat_map(|node| node.materials());
        let material = worn.next().filter(|first| !first.is_built_in() && worn.all(|other| other == *first))?.clone();
        Some(Self { material, dropped: None, wearer: Wearer::Whole, keeps_alpha: false })
    }

    /// Hooks leave each part in its own material.
    fn is_hooks(&self) -> bool {
        self.material.data().look().define(crate::scene::model::ONLY_HOOKS).is_some()
    }
}

/// `a.frag` with the `a.vert` beside it, whichever of the two is named. `None` if `path` is no shader's.
pub(super) fn read_shader(path: &Path, read: &mut dyn FnMut(&Path) -> Result<Source>) -> Option<Result<Shader>> {
    let beside = |suffix| Some(path.with_extension(suffix)).filter(|path| path.is_file());
    let (vertex, fragment) = match &*path.extension()?.to_string_lossy().to_lowercase() {
        "frag" => (beside("vert"), path.into()),
        "fs" => (beside("vs"), path.into()),
        "glsl" => (None, path.into()),
        "vert" => (Some(path.into()), path.with_extension("frag")),
        "vs" => (Some(path.into()), path.with_extension("fs")),
        _ => return None,
    };
    Some(read(&fragment).and_then(|fragment| match vertex {
        Some(vertex) => Ok(Shader::new(read(&vertex)?, fragment)),
        None => Ok(Shader::fragment(fragment)),
    }))
}

impl Exhibit {
    /// Puts a shader on the selected part or, with none, on the whole model.
    pub fn wear(&mut self, shader: Shader, path: &Path) {
        let material =
            if shader.is_hooks() { crate::scene::model::holder_of(shader.into()) } else { Material::shader(shader) };
        if material.needs_vertex_colors() {
            material.set_vertex_colors(true);
        }
        let part = self.selected.filter(|_| !self.selected_meshes().is_empty());
        let wearer = part.map_or(Wearer::Whole, Wearer::Part);
        self.wardrobe = Some(Wardrobe { material, dropped: Some(path.into()), wearer, keeps_alpha: true });
        self.dress();
    }

    /// Takes over the dropped shader, and the choice of parts, from an earlier version of the file.
    pub fn carry_wardrobe(&mut self, old: &Self) {
        let Some(before) = old.wardrobe.clone() else { return };
        let Some(material) = before.dropped.as_ref().map(|_| &before).or(self.wardrobe.as_ref()) else { return };
        let wearer = match before.wearer {
            Wearer::Part(part) => self.counterpart(old, part).map_or(Wearer::Whole, Wearer::Part),
            other => other,
        };
        self.wardrobe = Some(Wardrobe { material: material.material.clone(), wearer, ..before });
        self.dress();
    }

    pub fn dress(&mut self) {
        let (Some(wardrobe), Some(top)) = (self.wardrobe.clone(), self.top()) else { return };
        let shading = self.disguise.shading;
        self.set_shading(Shading::Shaded);
        _ = self.scene.restore_materials(top);
        let meshes = match wardrobe.wearer {
            Wearer::Whole => self.meshes_of(top),
            Wearer::Part(part) => self.meshes_of(part),
            Wearer::Nothing => Vec::new(),
        };
        // A shader for surfaces would give points no size.
        let fits = |key: &Key| {
            let mesh = self.scene.members[*key].body.mesh.as_ref();
            wardrobe.is_hooks() || mesh.is_some_and(|(geometry, _)| geometry.primitive() == Primitive::Triangles)
        };
        let meshes: Vec<_> = meshes.into_iter().filter(fits).collect();
        wardrobe.material.set_model_alpha(wardrobe.keeps_alpha && !wardrobe.is_hooks());
        meshes.iter().for_each(|&key| self.scene.restyle(key).set_material(&wardrobe.material));
        self.has_own_shader = !meshes.is_empty();
        self.set_shading(shading);
    }

    /// Gives the dropped file, if the user asks to see it by itself.
    pub fn show_wardrobe(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let part = self.selected.filter(|_| !self.selected_meshes().is_empty());
        let Some(wardrobe) = &mut self.wardrobe else {
            ui.weak(format!(
                "Drop a shader here to put it on the {}.",
                if part.is_some() { "selected part" } else { "model" }
            ));
            return None;
        };
        let (before, mut alone) = ((wardrobe.wearer, wardrobe.keeps_alpha), None);
        ui.horizontal(|ui| {
            let label = wardrobe.material.data().look().shader.label();
            ui.monospace(super::listing::title(&label, false).chars().take(22).collect::<String>());
            if let Wearer::Part(part) = wardrobe.wearer {
                let name = self.scene.node(part).map(super::tree::title).unwrap_or_default();
                ui.add(egui::Label::new(egui::RichText::new(format!("on {name}")).weak()).truncate());
            }
        });
        ui.horizontal(|ui| {
            ui.selectable_value(&mut wardrobe.wearer, Wearer::Whole, "Whole model");
            let is_on_part = part.is_some_and(|part| wardrobe.wearer == Wearer::Part(part));
            let button = ui.add_enabled(part.is_some(), egui::Button::selectable(is_on_part, "Selected part"));
            if let Some(part) = part.filter(|_| button.on_disabled_hover_text("Click a part first").clicked()) {
                wardrobe.wearer = Wearer::Part(part);
            }
            ui.selectable_value(&mut wardrobe.wearer, Wearer::Nothing, "Off");
        });
        ui.horizontal(|ui| {
            if !wardrobe.is_hooks() {
                ui.checkbox(&mut wardrobe.keeps_alpha, "Keep the parts' alpha").on_hover_text("with_model_alpha(true)");
            }
            alone = wardrobe.dropped.clone().filter(|_| ui.small_button("Open alone").clicked());
        });
        if (wardrobe.wearer, wardrobe.keeps_alpha) != before {
            self.dress();
        }
        alone
    }
}
