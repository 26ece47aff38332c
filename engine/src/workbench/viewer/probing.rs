//! The probe: a click reads an expression at that pixel, and any expression can be shown as colour.

use egui::{Color32, Ui};
use glam::UVec2;

use super::exhibit::Exhibit;
use super::listing::{self, Place};
use crate::Frame;
use crate::inspect::{Answer, Probe, Reading, Tracer};

/// In points: how far from a line or a point a click may be.
const SLACK: f32 = 4.0;

#[derive(Default)]
pub(super) struct Probing {
    /// `None` until the user chooses one: the shader's last assignment stands in.
    chosen: Option<(Place, String)>,
    pub pixel: Option<UVec2>,
    vertex: u32,
    /// For the pixel or the vertex that is probed.
    pub tracer: Option<Tracer>,
    pub shows_color: bool,
    reading: Answer<Reading>,
    coloring: Answer<()>,
    pub result: Option<Result<Reading, String>>,
}

impl Probing {
    /// Watches what the line assigns to, if anything, and else the same expression as before.
    pub fn choose(&mut self, place: Place) {
        let (place, assigned) = watching(place);
        let kept = self.chosen.take().map(|(_, expression)| expression).filter(|_| assigned.is_empty());
        self.chosen = Some((place, kept.unwrap_or(assigned)));
    }

    fn watched(&self, frame: &mut Frame) -> Option<(Place, String)> {
        self.chosen.clone().or_else(|| listing::last_assignment(frame).map(watching))
    }

    /// Takes in a click on the picture and the last frame's answers, and asks this frame. True if there was a click.
    pub fn ask(&mut self, frame: &mut Frame, exhibit: &mut Exhibit) -> bool {
        let (context, ratio, size) = (frame.egui(), frame.pixel_ratio(), frame.size());
        let click = context.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_clicked()));
        let click = click.filter(|&click| !crate::workbench::widgets::covers(&context, click));
        if let Some(click) = click {
            let mouse = glam::vec2(click.x, click.y) * ratio;
            self.pixel = Some(mouse.as_uvec2().min(size - 1));
            let ray = frame.camera().ray(mouse, size).within(SLACK * ratio);
            exhibit.selected = exhibit.scene.pick(ray).map(|hit| hit.node);
            exhibit.reveals = true;
        }
        let fault = self.coloring.take().and_then(Result::err).map(Err);
        self.result = self.reading.take().or(fault).map(|result| result.map_err(|error| error.to_string()));

        let watched = self.watched(frame).filter(|_| exhibit.shows_own_shader());
        self.tracer = match &watched {
            Some((place, _)) if place.is_vertex => Some(Tracer::vertex(self.vertex)),
            _ => self.pixel.filter(|_| exhibit.shows_own_shader()).map(|pixel| Tracer::pixel(pixel.x, pixel.y)),
        };
        if let Some((place, expression)) = watched.filter(|(_, text)| !text.trim().is_empty()) {
            self.probe(frame, &place, expression);
        }
        click.is_some()
    }

    fn probe(&mut self, frame: &mut Frame, place: &Place, expression: String) {
        let probe = Probe::new(place.line, expression).file(&place.file);
        if place.is_vertex {
            self.reading = frame.probe(probe.vertex(self.vertex));
            return;
        }
        if let Some(UVec2 { x, y }) = self.pixel {
            self.reading = frame.probe(probe.clone().pixel(x, y));
            let center = egui::pos2(x as f32 + 0.5, y as f32 + 0.5) / frame.pixel_ratio();
            let painter = frame.egui().layer_painter(egui::LayerId::background());
            painter.circle_stroke(center, 5.0, (3.0, Color32::BLACK));
            painter.circle_stroke(center, 6.0, (1.0, Color32::WHITE));
        }
        if self.shows_color {
            self.coloring = frame.show(probe);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame) {
        let Some((mut place, mut expression)) = self.watched(frame) else {
            ui.weak("Nothing here has a shader of yours.");
            return;
        };
        let files = listing::users_files(frame);
        let mut file = files.iter().position(|(name, is_vertex)| (name, *is_vertex) == (&place.file, place.is_vertex));
        let before = (file, place.line, expression.clone());
        if files.len() > 1 {
            let names: Vec<_> = files.iter().map(|(name, is_vertex)| listing::title(name, *is_vertex)).collect();
            super::panel::choose(ui, "File", &names, &mut file, None);
        }
        ui.horizontal(|ui| {
            ui.add(egui::DragValue::new(&mut place.line).range(1..=u32::MAX).speed(0.1).prefix("after line "));
            ui.add(egui::TextEdit::singleline(&mut expression).code_editor().lock_focus(false).hint_text("expression"));
        });
        if let Some((name, is_vertex)) = file.map(|index| &files[index]) {
            (place.file, place.is_vertex) = (name.clone(), *is_vertex);
        }
        ui.add(
            egui::Label::new(egui::RichText::new(listing::source_line(frame, &place)).monospace().weak()).truncate(),
        );
        ui.horizontal(|ui| match self.pixel {
            _ if place.is_vertex => _ = ui.add(egui::DragValue::new(&mut self.vertex).prefix("vertex ")),
            pixel => {
                ui.checkbox(&mut self.shows_color, "Show as colour");
                ui.weak(pixel.map_or("Click the picture.".into(), |pixel| format!("at {}, {}", pixel.x, pixel.y)));
                self.pixel.take_if(|_| ui.small_button("Clear").clicked());
            }
        });
        if (file, place.line, expression.clone()) != before {
            self.chosen = Some((place, expression));
        }
        match &self.result {
            Some(Ok(reading)) => show_reading(ui, reading),
            Some(Err(error)) => _ = ui.label(egui::RichText::new(error).monospace().color(ui.visuals().warn_fg_color)),
            None => {}
        }
    }
}

fn show_reading(ui: &mut Ui, reading: &Reading) {
    ui.label(egui::RichText::new(reading.to_string()).monospace().strong());
    ui.weak(format!("on {}{}", reading.object, if reading.discarded { ", which is discarded here" } else { "" }));
    if reading.passes > 1 {
        ui.weak(format!("The line runs {} times:", reading.passes));
        ui.monospace(reading.history.join("\n"));
    }
}

fn watching(place: Place) -> (Place, String) {
    let expression = listing::assigned(&place.text).unwrap_or_default().to_owned();
    (place, expression)
}
