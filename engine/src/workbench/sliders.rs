//! A control for each of the user's uniforms, in each material that a frame draws.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::Ui;

use super::controls::Control;
use crate::assets::Look;
use crate::frame::Addon;
use crate::{Frame, Material, glsl};

/// More materials of one shader than this share their controls.
const MOST_APART: usize = 6;

/// The materials of one shader.
struct Family {
    look: Arc<Look>,
    materials: Vec<Material>,
    /// The shader's version that the controls are for.
    version: Option<u64>,
    controls: Vec<Control>,
}

#[derive(Default)]
pub(super) struct Sliders {
    /// By shader. Widgets come before the draws are known, so these are of the frame before.
    families: BTreeMap<u64, Family>,
    is_wanted: bool,
}

impl Sliders {
    pub fn show(&mut self, ui: &mut Ui) {
        self.is_wanted = true;
        let mut families: Vec<_> = self.families.iter_mut().collect();
        families.retain(|(_, family)| family.controls.iter().any(|control| control.is_shown(&family.materials)));
        families.sort_by_key(|(_, family)| family.materials.first().map(Material::id));
        if families.is_empty() {
            ui.weak("Declare a uniform, such as\nuniform float speed; // 0..5");
        }
        let is_alone = matches!(&families[..], [(_, family)] if family.materials.len() == 1);
        for (id, Family { look, materials, controls, .. }) in families {
            let (label, count) = (look.shader.label(), materials.len());
            let name = label.rsplit(['/', '\\', '#']).next().unwrap_or_default();
            for (index, materials) in materials.chunks(if count > MOST_APART { count } else { 1 }).enumerate() {
                let mut grid = |ui: &mut Ui| {
                    egui::Grid::new((id, index)).num_columns(2).show(ui, |ui| {
                        controls.iter_mut().for_each(|control| control.show(ui, materials, look));
                    });
                };
                let title = match count {
                    _ if is_alone => return grid(ui),
                    1 => name.to_owned(),
                    _ if count > MOST_APART => format!("{name}, all {count} materials"),
                    _ => format!("{name}, material {}", index + 1),
                };
                egui::CollapsingHeader::new(title).id_salt((id, index)).default_open(index == 0).show(ui, grid);
            }
        }
    }

    fn gather(&mut self, frame: &Frame) {
        let views = std::iter::once(&frame.view).chain(frame.nested.iter().take(frame.nested_count));
        for (_, batch) in views.flat_map(|view| &view.lists).flat_map(|list| list.batches()) {
            if !batch.look.shader.is_built_in() {
                let new =
                    || Family { look: batch.look.clone(), materials: Vec::new(), version: None, controls: Vec::new() };
                let family = self.families.entry(batch.look.shader.id()).or_insert_with(new);
                family.look = batch.look.clone();
                family.materials.extend(batch.rows.rows.iter().filter_map(|row| row.material.clone()));
            }
        }
    }
}

impl Family {
    /// A shader that does not assemble keeps the controls that it had, as it keeps its picture.
    fn refresh(&mut self) {
        self.materials.sort_unstable_by_key(Material::id);
        self.materials.dedup();
        let version = Some(self.look.shader.version());
        if std::mem::replace(&mut self.version, version) != version
            && let Ok(program) =
                self.look.shader.assemble(&glsl::Options { defines: self.look.defines.clone(), ..Default::default() })
        {
            self.controls = program.user_uniforms().into_iter().map(Control::new).collect();
        }
    }
}

impl Addon for Sliders {
    fn begin(&mut self) {
        if !std::mem::take(&mut self.is_wanted) {
            self.families.clear();
        }
    }

    fn drawn(&mut self, frame: &mut Frame, _: &crate::Renderer) {
        if !self.is_wanted {
            return;
        }
        let outline = |families: &BTreeMap<u64, Family>| -> Vec<_> {
            families.iter().map(|(id, family)| (*id, family.version, family.materials.len())).collect()
        };
        let before = outline(&self.families);
        self.families.values_mut().for_each(|family| family.materials.clear());
        self.gather(frame);
        frame.addons.list.iter().flat_map(|addon| addon.frames()).for_each(|frame| self.gather(frame));
        self.families.retain(|_, family| !family.materials.is_empty());
        self.families.values_mut().for_each(Family::refresh);
        frame.host.wants_frame |= outline(&self.families) != before;
    }
}
