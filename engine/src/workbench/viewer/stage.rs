//! What the exhibit stands in: light, exposure, background and floor. The choices outlast the file.

use std::path::Path;

use egui::{Slider, Ui};
use glam::Quat;

use super::environments::{Environment, OVERHEAD};
use super::exhibit::Exhibit;
use super::floor::{self, Floor};
use super::panel::choose;
use crate::{Background, Color, Frame, Result, Surroundings, ToneMapping};

const CURVES: [(ToneMapping, &str); 7] = [
    (ToneMapping::None, "None"),
    (ToneMapping::Linear, "Linear"),
    (ToneMapping::Neutral, "Neutral"),
    (ToneMapping::Agx, "AgX"),
    (ToneMapping::Aces, "ACES"),
    (ToneMapping::Reinhard, "Reinhard"),
    (ToneMapping::Cineon, "Cineon"),
];

/// What is `None` is as the exhibit was opened.
pub(super) struct Stage {
    environments: Vec<Environment>,
    pub environment: Option<usize>,
    degrees: f32,
    shows_environment: bool,
    background: Option<Color>,
    tone_mapping: Option<ToneMapping>,
    /// Each doubles the light.
    pub stops: f32,
    pub has_floor: Option<bool>,
    floor: Floor,
}

impl Default for Stage {
    fn default() -> Self {
        let (environment, degrees, shows_environment, background, tone_mapping, stops, has_floor, floor) =
            Default::default();
        let environments = Environment::built_in();
        Self {
            environments,
            environment,
            degrees,
            shows_environment,
            background,
            tone_mapping,
            stops,
            has_floor,
            floor,
        }
    }
}

impl Stage {
    /// Adds an `.hdr` file to the environments, and chooses it.
    pub fn load(&mut self, path: &Path) -> Result<()> {
        let loaded = Environment::load(path)?;
        self.environments.retain(|known| known.name != loaded.name);
        self.environment = Some(self.environments.len());
        self.environments.push(loaded);
        Ok(())
    }

    fn surroundings(&mut self, opened: &Surroundings) -> Surroundings {
        let (mut chosen, turn) = (opened.clone(), Quat::from_rotation_y(self.degrees.to_radians()));
        if let Some(index) = self.environment {
            (chosen.environment, chosen.environment_intensity) = (self.environments[index].lit().panorama, 1.0);
            (chosen.environment_rotation, chosen.studio) = (Quat::IDENTITY, false);
        }
        chosen.environment_rotation = turn * chosen.environment_rotation;
        chosen.background = self.background.map(Background::Color).or(chosen.background);
        if let Some(panorama) = chosen.environment.clone().filter(|_| self.shows_environment) {
            chosen.background = Some(Background::Panorama(panorama));
            chosen.background_rotation = chosen.environment_rotation;
        }
        chosen.tone_mapping = self.tone_mapping.unwrap_or(chosen.tone_mapping);
        // Without a curve the exposure would not apply.
        if self.stops != 0.0 && chosen.tone_mapping == ToneMapping::None {
            (chosen.tone_mapping, chosen.exposure) = (ToneMapping::Linear, 1.0);
        }
        chosen.exposure *= self.stops.exp2();
        chosen
    }

    /// It comes before the exhibit is drawn.
    pub fn set(&mut self, frame: &mut Frame, exhibit: &mut Exhibit) {
        exhibit.scene.surroundings = self.surroundings(&exhibit.surroundings);
        let chosen = self.environment.map(|index| &mut self.environments[index]);
        let (toward, sun) = chosen.map_or((OVERHEAD, None), |chosen| (chosen.toward_light, chosen.lit().sun));
        let toward = Quat::from_rotation_y(self.degrees.to_radians()) * toward;
        sun.into_iter().for_each(|sun| frame.light(sun, toward));
        // It is no object that the user could miss.
        let has_floor = self.has_floor.unwrap_or(exhibit.is_model()) && exhibit.explaining.is_none();
        exhibit.bounds.filter(|_| has_floor).into_iter().for_each(|bounds| self.floor.draw(frame, bounds, toward));
    }

    pub fn show(&mut self, ui: &mut Ui, exhibit: &Exhibit) {
        let (opened, now) = (&exhibit.surroundings, &exhibit.scene.surroundings);
        let is_studio = opened.studio && opened.environment.is_none() && !exhibit.scene.has_lights();
        let names: Vec<_> = self.environments.iter().map(|environment| environment.name.clone()).collect();
        choose(ui, "Light", &names, &mut self.environment, Some(if is_studio { "Studio" } else { "As opened" }))
            .on_hover_text("Drop an .hdr file on the window to add it");

        let shown = CURVES.iter().position(|(curve, _)| *curve == now.tone_mapping);
        let mut choice = shown;
        choose(ui, "Tone mapping", &CURVES.map(|(_, name)| name.into()), &mut choice, None);
        if let Some((curve, _)) = choice.filter(|_| choice != shown).map(|index| CURVES[index]) {
            self.tone_mapping = Some(curve);
            self.stops = if curve == ToneMapping::None { 0.0 } else { self.stops };
        }
        egui::Grid::new("stage").num_columns(2).show(ui, |ui| {
            ui.label("Exposure");
            let slider = Slider::new(&mut self.stops, -4.0..=4.0).step_by(0.1).fixed_decimals(1).suffix(" stops");
            ui.add(slider).on_hover_text("A shader of your own needs #include <tonemapping_fragment>");
            ui.end_row();
            ui.label("Turn light");
            ui.add(Slider::new(&mut self.degrees, -180.0..=180.0).integer().suffix("°"));
            ui.end_row();
        });
        let mut has_floor = self.has_floor.unwrap_or(exhibit.is_model());
        let cell = exhibit.bounds.map(|bounds| format!("A square is {} units wide", floor::cell(bounds)));
        if ui.checkbox(&mut has_floor, "Floor").on_hover_text(cell.unwrap_or_default()).changed() {
            self.has_floor = Some(has_floor);
        }
        ui.horizontal(|ui| {
            ui.label("Background");
            let mut linear = match now.background {
                Some(Background::Color(Color { r, g, b })) => [r, g, b],
                _ => [0.0; 3],
            };
            if ui.color_edit_button_rgb(&mut linear).changed() {
                (self.background, self.shows_environment) = (Some(glam::Vec3::from(linear).into()), false);
            }
            let behind = egui::Checkbox::new(&mut self.shows_environment, "Show environment");
            ui.add_enabled(now.environment.is_some(), behind).on_disabled_hover_text("This light has no picture");
        });
    }
}
