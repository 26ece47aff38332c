//! The panel beside the picture, and the keys that do what its buttons do.

use std::path::{Path, PathBuf};

use egui::{CollapsingHeader, Ui};

use super::shading::Shading;
use super::watch::Lookout;
use super::{PANEL_WIDTH, Viewer, materials, tree};
use crate::workbench::sliders::Sliders;
use crate::{Frame, Key};

const MARGIN: f32 = 10.0;

impl Viewer {
    pub(super) fn take_keys(&mut self, frame: &mut Frame) {
        if frame.egui().egui_wants_keyboard_input() {
            return;
        }
        #[cfg(feature = "shadertoy")]
        if self.exhibit.toy().is_some_and(|(_, toy)| toy.player().reads_keys()) && !frame.input().key_held(Key::Alt) {
            return;
        }
        let [panel, pause, glsl, home, screenshot] =
            [Key::H, Key::Space, Key::G, Key::R, Key::S].map(|key| frame.input().key_pressed(key));
        self.shows_panel ^= panel;
        self.timeline.is_playing ^= pause;
        self.listing.is_open ^= glsl;
        self.exhibit.selected.take_if(|_| frame.input().key_pressed(Key::Escape));
        if home {
            frame.set_camera(self.exhibit.camera);
        }
        if screenshot {
            self.screenshot(frame);
        }
    }

    pub(super) fn panel(&mut self, frame: &mut Frame) {
        let context = frame.egui();
        let screen = context.content_rect();
        let area =
            egui::Area::new(egui::Id::unique("panel")).fixed_pos([screen.right() - PANEL_WIDTH, 0.0]).constrain(false);
        area.fade_in(false).show(&context, |ui| {
            egui::Frame::NONE.fill(ui.visuals().panel_fill).inner_margin(MARGIN).show(ui, |ui| {
                ui.set_width(PANEL_WIDTH - 2.0 * MARGIN);
                ui.set_height((screen.height() - 2.0 * MARGIN).max(0.0));
                self.header(ui, frame);
                ui.separator();
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.sections(ui, frame));
            });
        });
    }

    fn header(&mut self, ui: &mut Ui, frame: &mut Frame) {
        let name = self.exhibit.path.file_name().map_or("Drop a file here".into(), |name| name.to_string_lossy());
        ui.add(egui::Label::new(egui::RichText::new(name).heading().strong()).truncate());
        ui.horizontal(|ui| {
            if ui.button("Screenshot").on_hover_text("S").clicked() {
                self.screenshot(frame);
            }
            if ui.button("Reset camera").on_hover_text("R").clicked() {
                frame.set_camera(self.exhibit.camera);
            }
            self.listing.is_open ^= ui.button("GLSL").on_hover_text("G shows the final GLSL").clicked();
            self.shows_panel ^= ui.button("Hide").on_hover_text("H hides the panel, and shows it again").clicked();
        });
        ui.horizontal(|ui| {
            for (shading, name) in Shading::ALL {
                if ui.selectable_label(self.exhibit.disguise.shading == shading, name).clicked() {
                    self.exhibit.set_shading(shading);
                }
            }
        });
        self.timeline.show(ui, &mut self.exhibit);
        #[cfg(feature = "shadertoy")]
        self.show_tabs(ui);
        #[cfg(feature = "model")]
        if let (variants, worn) = self.exhibit.variants()
            && !variants.is_empty()
        {
            let mut choice = worn;
            choose(ui, "Variant", &variants, &mut choice, None);
            choice.filter(|_| choice != worn).into_iter().for_each(|variant| self.exhibit.choose_variant(variant));
        }
        let note = frame.with_addon(|lookout: &mut Lookout, _| lookout.screenshot_note.clone());
        if !note.is_empty() {
            ui.weak(note);
        }
    }

    fn sections(&mut self, ui: &mut Ui, frame: &mut Frame) {
        let section = |title: &str| CollapsingHeader::new(egui::RichText::new(title).strong()).default_open(true);
        warnings(ui, self.exhibit.warnings());
        #[cfg(feature = "model")]
        if self.exhibit.is_model() {
            self.asked = section("Shader").show(ui, |ui| self.exhibit.show_wardrobe(ui)).body_returned.flatten();
            frame.host.wants_frame |= self.asked.is_some();
        }
        let has_materials = self.exhibit.materials.len() > 0;
        let has_sliders = !frame.with_addon(|sliders: &mut Sliders, _| sliders.is_empty());
        if self.exhibit.shows_own_shader() || (self.exhibit.disguise.shading == Shading::Shaded && has_sliders) {
            section("Sliders").show(ui, |ui| frame.with_addon(|sliders: &mut Sliders, _| sliders.show(ui)));
        }
        if self.exhibit.shows_own_shader() {
            section("Probe").show(ui, |ui| self.probing.show(ui, frame));
        }
        if !self.exhibit.is_flat() {
            section("Stage").show(ui, |ui| self.stage.show(ui, &self.exhibit));
        }
        if has_materials {
            section("Materials").show(ui, |ui| {
                frame.with_addon(|sliders: &mut Sliders, _| {
                    materials::show(ui, &mut self.exhibit, sliders);
                    if !has_sliders {
                        sliders.show_buttons(ui);
                    }
                });
            });
        }
        if !self.exhibit.morphs.is_empty() {
            section("Morph targets").show(ui, |ui| self.exhibit.morphs.show(ui, &mut self.exhibit.scene));
        }
        section("Scene").show(ui, |ui| tree::show(ui, &mut self.exhibit, frame));
        section("Statistics").show(ui, |ui| {
            let interval = frame.delta();
            frame.with_addon(|lookout: &mut Lookout, _| {
                statistics(ui, lookout, self.timeline.is_moving().then_some(interval))
            });
            ui.checkbox(&mut self.batching, "Merge draw calls");
        });
    }

    fn screenshot(&self, frame: &mut Frame) {
        let path = unused_name(&self.exhibit.path);
        frame.with_addon(|lookout: &mut Lookout, _| lookout.screenshot = path);
    }
}

/// A list to choose from. `none` names the choice of nothing, if that is allowed.
pub(super) fn choose(
    ui: &mut Ui,
    label: &str,
    names: &[String],
    chosen: &mut Option<usize>,
    none: Option<&str>,
) -> egui::Response {
    let name = |index: usize| names.get(index).filter(|name| !name.is_empty()).cloned().unwrap_or(index.to_string());
    ui.horizontal(|ui| {
        ui.label(label);
        let shown = chosen.map_or(none.unwrap_or("as saved").into(), name);
        egui::ComboBox::from_id_salt(label)
            .width(190_f32.min(ui.available_width()))
            .truncate()
            .selected_text(shown)
            .show_ui(ui, |ui| {
                none.into_iter().for_each(|none| _ = ui.selectable_value(chosen, None, none));
                (0..names.len()).for_each(|index| _ = ui.selectable_value(chosen, Some(index), name(index)));
            })
            .response
    })
    .inner
}

fn warnings(ui: &mut Ui, warnings: &[String]) {
    const MOST: usize = 100;
    let title = match warnings.len() {
        0 => return,
        1 => "1 warning".into(),
        count => format!("{count} warnings"),
    };
    let title = egui::RichText::new(title).strong().color(ui.visuals().warn_fg_color);
    CollapsingHeader::new(title).id_salt("warnings").default_open(true).show(ui, |ui| {
        egui::ScrollArea::vertical().max_height(120.0).show(ui, |ui| {
            warnings.iter().take(MOST).for_each(|warning| _ = ui.colored_label(ui.visuals().warn_fg_color, warning));
        });
    });
}

/// `interval` is the seconds between frames, while they follow each other.
fn statistics(ui: &mut Ui, Lookout { stats, took, gpu, .. }: &Lookout, interval: Option<f32>) {
    let pace = interval.map_or("at rest".into(), |seconds| format!("{:.1} ms", seconds * 1e3));
    let rows = [
        [("objects", stats.objects.to_string()), ("draw calls", stats.draw_calls.to_string())],
        [("triangles", stats.triangles.to_string()), ("programs", stats.programs.to_string())],
        [("frame", pace), ("CPU", format!("{:.1} ms", took.as_secs_f64() * 1e3))],
    ];
    egui::Grid::new("statistics").min_col_width(60.0).show(ui, |ui| {
        for row in rows {
            row.into_iter().for_each(|(name, value)| _ = (ui.weak(name), ui.monospace(value)));
            ui.end_row();
        }
    });
    stats.unmerged().into_iter().for_each(|reason| _ = ui.weak(reason));
    ui.weak(gpu);
}

/// `NAME-1.png` in the working folder, or the first such name that no file has.
fn unused_name(input: &Path) -> Option<PathBuf> {
    let stem = input.file_stem().map_or("trefoil".into(), |stem| stem.to_string_lossy());
    (1..100_000).map(|number| PathBuf::from(format!("{stem}-{number}.png"))).find(|path| !path.exists())
}
