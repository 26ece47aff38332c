//! The panel of controls for each material and light that a frame draws.

mod built_ins;
mod controls;
mod family;
mod lights;
mod memory;
mod rust;

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::Ui;

pub(super) use self::built_ins::model;
use self::family::{Family, Member};
use self::lights::Lights;
use self::memory::Memory;
use crate::assets::Look;
use crate::frame::Addon;
use crate::{Frame, Material};

#[derive(Default)]
pub(super) struct Sliders {
    /// By shader. Widgets come before the draws are known, so these are of the frame before.
    families: BTreeMap<u64, Family>,
    /// The id of the newest material that there has been.
    newest: u64,
    memory: Memory,
    lights: Lights,
    /// Set it in each frame, even while the controls are folded away.
    pub is_wanted: bool,
    /// The materials that are drawn are stand-ins, and not the user's.
    pub is_paused: bool,
    /// Built-in materials that are followed though they may not be drawn, and are shown one by one and not in the list.
    pub apart: Vec<Material>,
}

impl Sliders {
    /// The user's own shaders first.
    fn in_order(&self) -> Vec<u64> {
        let mut shown: Vec<_> = self.families.iter().filter(|(_, family)| family.has_controls()).collect();
        shown.sort_by_key(|(_, family)| (!family.has_own_glsl(), family.members[0].material.id()));
        shown.into_iter().map(|(id, _)| *id).collect()
    }

    /// The families that the list has.
    fn listed(&self) -> Vec<u64> {
        let mut order = self.in_order();
        order.retain(|id| self.apart.is_empty() || self.families[id].has_own_glsl());
        order
    }

    pub fn is_empty(&self) -> bool {
        self.listed().is_empty() && self.lights.count() == 0
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if self.is_empty() {
            ui.weak("Declare a uniform, such as\nuniform float speed; // 0..5 = 1");
            return;
        }
        let order = self.listed();
        for (ordinal, id) in order.iter().enumerate() {
            let Some(family) = self.families.get_mut(id) else { continue };
            let is_alone = order.len() == 1 && family.members.len() == 1;
            family.show(ui, ordinal, is_alone, &mut self.memory);
        }
        self.lights.show(ui);
        self.show_buttons(ui);
    }

    /// The controls of the first of some built-in materials. An edit goes to them all.
    pub fn show_materials(&mut self, ui: &mut Ui, materials: &[Material]) {
        let members: Vec<_> = materials.iter().map(Member::of).collect();
        let shader = materials[0].data().look().shader.id();
        if let Some(family) = self.families.get_mut(&shader) {
            egui::Grid::new("values").num_columns(2).show(ui, |ui| family.rows(ui, &members, &mut self.memory));
        }
    }

    pub fn show_buttons(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if ui.button("Copy as Rust").on_hover_text("Puts these values on the clipboard").clicked() {
                ui.ctx().copy_text(self.as_rust());
            }
            let is_moved = self.memory.has_any() || self.lights.has_any();
            if ui.add_enabled(is_moved, egui::Button::new("Reset")).on_hover_text("Undoes every change").clicked() {
                self.memory.reset();
                self.lights.reset();
            }
        });
    }

    fn as_rust(&self) -> String {
        let materials = self.in_order().into_iter().flat_map(|id| self.families[&id].as_rust(&self.memory));
        let paragraphs: Vec<_> = materials.chain(self.lights.as_rust()).collect();
        if paragraphs.is_empty() { "// No slider has been moved.\n".into() } else { paragraphs.join("\n\n") + "\n" }
    }

    /// Learns of a scene's materials before they are drawn, so that no frame shows them without their values.
    #[cfg(all(feature = "reload", not(target_arch = "wasm32")))]
    pub fn expect(&mut self, scene: &crate::Scene) {
        let materials = scene.nodes().flat_map(|id| scene.node(id)).flat_map(|node| node.materials());
        self.follow(materials.map(|material| (material.data().look().clone(), Member::of(material))));
    }

    /// Takes these for all the materials that there are. One that has replaced another, as a reload has them do, gets
    /// the values that the sliders gave to that.
    fn follow(&mut self, drawn: impl IntoIterator<Item = (Arc<Look>, Member)>) {
        let take = |family: &mut Family| (family.name.clone(), std::mem::take(&mut family.members));
        let before: Vec<_> = self.families.values_mut().map(take).collect();
        let apart = self.apart.iter().map(|material| (material.data().look().clone(), Member::of(material)));
        for (look, member) in drawn.into_iter().chain(apart) {
            if look.is_built_in_material() || !look.shader.is_built_in() {
                self.families.entry(look.shader.id()).or_insert_with(|| Family::new(look)).members.push(member);
            }
        }
        self.families.retain(|_, family| !family.members.is_empty());
        for family in self.families.values_mut() {
            family.members.sort_by_key(|member| member.material.id());
            family.members.dedup_by_key(|member| member.material.id());
        }
        if self.memory.has_any() {
            self.hand_down(&before);
        }
        self.families.values_mut().for_each(|family| family.refresh(self.newest, &mut self.memory));
        let last = self.families.values().filter_map(|family| family.members.last());
        self.newest = last.map(|member| member.material.id()).fold(self.newest, u64::max);
        drop(before);
        self.memory.sweep();
    }

    /// Pairs the materials that have gone with the new ones of the same names, in the order in which they were made.
    fn hand_down(&mut self, before: &[(String, Vec<Member>)]) {
        let is_drawn = |material: &Material| {
            let has = |family: &Family| family.members.binary_search_by_key(&material.id(), |own| own.material.id());
            self.families.values().any(|family| has(family).is_ok())
        };
        let mut gone: BTreeMap<_, Vec<&Material>> = BTreeMap::new();
        for (name, members) in before {
            for Member { material, .. } in members.iter().rev().filter(|member| !is_drawn(&member.material)) {
                gone.entry((name, material.name_in_file())).or_default().push(material);
            }
        }
        for family in self.families.values() {
            for Member { material, .. } in family.members.iter().filter(|member| member.material.id() > self.newest) {
                if let Some(old) = gone.get_mut(&(&family.name, material.name_in_file())).and_then(Vec::pop) {
                    self.memory.inherit(old, material);
                }
            }
        }
    }
}

impl Addon for Sliders {
    fn begin(&mut self) {
        if !std::mem::take(&mut self.is_wanted) {
            self.families.clear();
        }
    }

    fn has_sliders(&self) -> bool {
        self.is_wanted
    }

    fn finish(&mut self, frame: &mut Frame) {
        let (before, nested) = (self.lights.count(), frame.nested.iter_mut().take(frame.nested_count));
        let mut lit: Vec<_> = std::iter::once(&mut frame.view).chain(nested).map(|view| &mut view.lights).collect();
        self.lights.see(lit.iter().find(|lights| !lights.is_empty()).map_or(&[], |lights| lights));
        lit.iter_mut().for_each(|lights| self.lights.apply(lights));
        frame.host.wants_frame |= self.is_wanted && self.lights.count() != before;
    }

    fn drawn(&mut self, frame: &mut Frame, _: &crate::Renderer) {
        if !self.is_wanted || self.is_paused {
            return;
        }
        let outline = |families: &BTreeMap<u64, Family>| -> Vec<_> {
            families.iter().map(|(id, family)| (*id, family.version, family.members.len())).collect()
        };
        let before = (outline(&self.families), self.memory.edits);
        let frames = std::iter::once(&*frame).chain(frame.addons.list.iter().flat_map(|addon| addon.frames()));
        let views = frames.flat_map(|frame| std::iter::once(&frame.view).chain(&frame.nested[..frame.nested_count]));
        let batches = views.flat_map(|view| &view.lists).flat_map(|list| list.batches());
        self.follow(batches.flat_map(|(_, batch)| {
            batch.rows.rows.iter().filter_map(|row| {
                let overridden = row.is_own.then(|| batch.look.clone());
                Some((batch.look.clone(), Member { material: row.material.clone()?, overridden }))
            })
        }));
        let is_restless = self.families.values().any(Family::is_restless);
        frame.host.wants_frame |=
            outline(&self.families) != before.0 || (self.memory.edits != before.1 && !is_restless);
    }
}

#[cfg(test)]
mod tests;
