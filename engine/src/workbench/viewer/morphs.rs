//! A slider for each morph target. One that has been moved holds its weight against the clip.

use std::collections::BTreeMap;

use egui::{Slider, SliderClamping, Ui};
use foldhash::HashSet;

use crate::Scene;
use crate::scene::Key;

const MOST_SHOWN: usize = 100;

/// Meshes that share their weights.
struct Group {
    /// The node that has the weights.
    owner: Key,
    mesh: Key,
    name: String,
    targets: Vec<String>,
}

#[derive(Default)]
pub(super) struct Morphs {
    groups: Vec<Group>,
    /// By group and target: the weight that it is held at, and the one that it had.
    held: BTreeMap<(usize, usize), (f32, f32)>,
}

impl Morphs {
    pub fn of(scene: &Scene) -> Self {
        let (mut groups, mut owners) = (Vec::new(), HashSet::default());
        for node in scene.nodes().flat_map(|id| scene.node(id)) {
            let targets = node.geometry().map(|geometry| geometry.morph_targets()).unwrap_or_default();
            let owner = scene.deforms.rig_of(node.key).unwrap_or(node.key);
            if !targets.is_empty() && owners.insert(owner) {
                let name = scene.members[owner].body.name.as_deref().unwrap_or("(mesh)").into();
                groups.push(Group { owner, mesh: node.key, name, targets });
            }
        }
        Self { groups, held: BTreeMap::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    fn weight(&self, scene: &Scene, (group, target): (usize, usize)) -> f32 {
        scene.rig_weights(self.groups[group].owner).and_then(|weights| weights.get(target).copied()).unwrap_or(0.0)
    }

    fn set_weight(&self, scene: &mut Scene, at: (usize, usize), weight: f32) {
        if self.weight(scene, at) != weight {
            let Group { mesh, targets, .. } = &self.groups[at.0];
            let owner = scene.rig_owner(*mesh);
            scene.morph_weights(owner, targets.len())[at.1] = weight;
        }
    }

    pub fn hold(&mut self, scene: &Scene, at: (usize, usize), weight: f32) {
        let before = self.weight(scene, at);
        self.held.entry(at).or_insert((weight, before)).0 = weight;
    }

    /// It comes after the clip has posed the scene.
    pub fn apply(&self, scene: &mut Scene) {
        self.held.iter().for_each(|(&at, &(weight, _))| self.set_weight(scene, at, weight));
    }

    /// Holds the targets that were held in an earlier version of the file.
    pub fn carry_over(&mut self, scene: &Scene, old: &Self) {
        for (&(group, target), &(weight, _)) in &old.held {
            let Group { name, targets, .. } = &old.groups[group];
            let is_same = |new: &Group| new.name == *name && new.targets.get(target) == targets.get(target);
            let found = self.groups.get(group).is_some_and(is_same).then_some(group);
            if let Some(group) = found.or_else(|| self.groups.iter().position(is_same)) {
                self.hold(scene, (group, target), weight);
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        for group in 0..self.groups.len().min(MOST_SHOWN) {
            if self.groups.len() == 1 {
                self.rows(ui, scene, group);
            } else {
                let header = egui::CollapsingHeader::new(&self.groups[group].name).id_salt(group);
                header.default_open(group == 0).show(ui, |ui| self.rows(ui, scene, group));
            }
        }
        if !self.held.is_empty()
            && ui.button("Reset").on_hover_text("Gives them back to the file and its clip").clicked()
        {
            std::mem::take(&mut self.held).into_iter().for_each(|(at, (_, before))| self.set_weight(scene, at, before));
        }
    }

    fn rows(&mut self, ui: &mut Ui, scene: &Scene, group: usize) {
        egui::Grid::new(("morphs", group)).num_columns(2).max_col_width(160.0).show(ui, |ui| {
            for target in 0..self.groups[group].targets.len().min(MOST_SHOWN) {
                let (at, name) = ((group, target), &self.groups[group].targets[target]);
                let short = if name.is_empty() { target.to_string() } else { name.chars().take(16).collect() };
                let color =
                    if self.held.contains_key(&at) { ui.visuals().hyperlink_color } else { ui.visuals().text_color() };
                ui.colored_label(color, short).on_hover_text(format!("{target}: {name}"));
                let mut weight = self.weight(scene, at);
                let slider = Slider::new(&mut weight, 0.0..=1.0).clamping(SliderClamping::Never).fixed_decimals(2);
                if ui.add(slider).changed() {
                    self.hold(scene, at, weight);
                }
                ui.end_row();
            }
        });
    }
}
