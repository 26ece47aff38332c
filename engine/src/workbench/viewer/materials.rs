//! The built-in materials that the exhibit came in, by name: their values as sliders, and their textures.

use egui::{CollapsingHeader, Ui};
use foldhash::HashMap;

use super::exhibit::Exhibit;
use crate::assets::{Dimension, Scalar};
use crate::scene::Key;
use crate::workbench::sliders::{self, Sliders};
use crate::{Material, NodeRef, Scene, Side, Texture};

const MOST_SHOWN: usize = 100;
/// In points: a texture's side in the list, and under the pointer.
const THUMBNAIL: f32 = 48.0;
const ENLARGED: f32 = 320.0;
/// In points: what the longest name and a number leave of the panel.
const RAIL: f32 = 76.0;

/// One material of the file.
struct Entry {
    name: String,
    /// A model has a copy for each kind of mesh that wears it.
    copies: Vec<Material>,
    meshes: Vec<Key>,
    /// Of the first copy, when the meshes last took it in.
    stamp: u64,
}

#[derive(Default)]
pub(super) struct Materials {
    entries: Vec<Entry>,
    /// The one whose name the pointer is on.
    pointed_at: Option<usize>,
}

/// Each with its name, and with what it has in common with its copies.
fn own_materials(node: NodeRef) -> Vec<(Material, Option<String>, Result<usize, u64>)> {
    #[cfg(feature = "model")]
    if let Some(finish) = node.body().attached.as_ref().and_then(|attached| Some(attached.part.as_ref()?.finish())) {
        let name = Some(finish.name.to_string()).filter(|name| !name.is_empty());
        let name = name.or(finish.index.map(|index| format!("material {index}"))).unwrap_or("default".into());
        return vec![(finish.material.clone(), Some(name), finish.index.ok_or(finish.material.id()))];
    }
    let built_in = node.materials().iter().filter(|material| material.is_built_in());
    built_in.map(|material| (material.clone(), material.name_in_file(), Err(material.id()))).collect()
}

impl Materials {
    pub fn of(scene: &Scene) -> Self {
        let (mut entries, mut places) = (Vec::<Entry>::new(), HashMap::default());
        for node in scene.nodes().flat_map(|id| scene.node(id)) {
            for (material, name, identity) in own_materials(node) {
                let place = *places.entry((identity, name.clone())).or_insert(entries.len());
                if place == entries.len() {
                    let name = name.unwrap_or_else(|| format!("material {place}"));
                    entries.push(Entry { name, copies: Vec::new(), meshes: Vec::new(), stamp: material.stamp() });
                }
                let Entry { copies, meshes, .. } = &mut entries[place];
                copies.extend((!copies.contains(&material)).then_some(material));
                meshes.push(node.key);
            }
        }
        Self { entries, pointed_at: None }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn all(&self) -> Vec<Material> {
        self.entries.iter().flat_map(|entry| entry.copies.iter().cloned()).collect()
    }

    /// The meshes of the material whose name the pointer was on in this frame.
    pub fn take_pointed_at(&mut self) -> Option<Vec<Key>> {
        Some(self.entries[self.pointed_at.take()?].meshes.clone())
    }

    /// A mesh in a user's shader does not hear by itself that the values it is lent have changed.
    pub fn pass_on_edits(&mut self, scene: &mut Scene) {
        for entry in &mut self.entries {
            if std::mem::replace(&mut entry.stamp, entry.copies[0].stamp()) != entry.stamp {
                for &key in &entry.meshes {
                    if scene.members[key].body.is_dressed() {
                        scene.restyle(key);
                    }
                }
            }
        }
    }
}

/// Those of the selected meshes, or all.
pub(super) fn show(ui: &mut Ui, exhibit: &mut Exhibit, sliders: &mut Sliders) {
    let selected: foldhash::HashSet<_> = exhibit.selected_meshes().into_iter().collect();
    let is_shown = |entry: &Entry| selected.is_empty() || entry.meshes.iter().any(|key| selected.contains(key));
    let Materials { entries, pointed_at } = &mut exhibit.materials;
    let shown: Vec<_> = entries.iter().enumerate().filter(|(_, entry)| is_shown(entry)).collect();
    let is_alone = shown.len() == 1 && !exhibit.has_own_shader;
    for &(index, entry) in shown.iter().take(MOST_SHOWN) {
        let mut title = egui::text::LayoutJob::default();
        let (style, align) = (ui.style(), egui::Align::Center);
        let kind = sliders::model(entry.copies[0].data().look());
        let name: String = entry.name.chars().take(28).collect();
        egui::RichText::new(name + "  ").append_to(&mut title, style, egui::FontSelection::Default, align);
        egui::RichText::new(kind).weak().append_to(&mut title, style, Default::default(), align);
        let header = CollapsingHeader::new(title).id_salt((index, is_alone)).default_open(is_alone).show(ui, |ui| {
            ui.weak(summary(entry));
            textures(ui, &entry.copies[0]);
            ui.spacing_mut().slider_width = RAIL;
            sliders.show_materials(ui, &entry.copies);
        });
        if header.header_response.hovered() {
            *pointed_at = Some(index);
        }
    }
    if shown.len() > MOST_SHOWN {
        ui.weak(format!("and {} more: select a part to see its own", shown.len() - MOST_SHOWN));
    } else if shown.len() < entries.len() && ui.small_button(format!("Show all {}", entries.len())).clicked() {
        exhibit.selected = None;
    }
}

fn summary(Entry { copies, meshes, .. }: &Entry) -> String {
    let look = copies[0].data().look().clone();
    let traits = [
        (look.state.transparent, ", blended"),
        (look.define("USE_ALPHATEST").is_some(), ", cut out"),
        (look.state.side == Side::Double, ", two-sided"),
        (look.state.vertex_colors, ", vertex colours"),
    ];
    let traits: String = traits.into_iter().filter(|(has, _)| *has).map(|(_, words)| words).collect();
    format!("on {} mesh{}{traits}", meshes.len(), if meshes.len() == 1 { "" } else { "es" })
}

/// Each texture once, with the names by which a shader reads it.
fn textures(ui: &mut Ui, material: &Material) {
    let (look, mut all) = (material.data().look().clone(), Vec::<(&Texture, Vec<&str>)>::new());
    for (name, texture) in look.uniforms.iter().filter_map(|uniform| Some((&*uniform.name, uniform.held.texture()?))) {
        match all.iter_mut().find(|(known, _)| *known == texture) {
            Some((_, names)) => names.push(name),
            None => all.push((texture, vec![name])),
        }
    }
    all.sort_by_key(|(_, names)| !names.contains(&"map"));
    for (texture, names) in all {
        ui.horizontal(|ui| {
            if texture.sampling() == (Dimension::Flat, Scalar::Float) {
                let slot = ui.allocate_exact_size(egui::Vec2::splat(THUMBNAIL), egui::Sense::hover());
                let small = picture(ui, texture, THUMBNAIL);
                let size = small.size().unwrap_or_default();
                small.paint_at(ui, egui::Rect::from_center_size(slot.0.center(), size));
                slot.1.on_hover_ui(|ui| _ = ui.add(picture(ui, texture, ENLARGED)));
            }
            let data = texture.read();
            let (size, is_srgb, set) = (data.size, data.srgb, data.channel);
            let set = if set > 0 { format!(", uv{set}") } else { String::new() };
            ui.vertical(|ui| {
                ui.add(egui::Label::new(egui::RichText::new(names.join(", ")).monospace()).wrap());
                ui.weak(format!("{} × {}, {}{set}", size.x, size.y, if is_srgb { "sRGB" } else { "linear" }));
            });
        });
    }
}

fn picture(ui: &Ui, texture: &Texture, side: f32) -> egui::Image<'static> {
    let size = texture.size().truncate().as_vec2();
    let size = (size * side / size.max_element()).max(glam::Vec2::splat(4.0));
    let top = if texture.read().flip_y { 1.0 } else { 0.0 };
    let id = crate::workbench::paint::lend(ui.ctx(), texture);
    egui::Image::new((id, egui::vec2(size.x, size.y))).uv([egui::pos2(0.0, top), egui::pos2(1.0, 1.0 - top)])
}
