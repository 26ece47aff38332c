//! Controls for a frame's lights.
//!
//! A light is a plain value that the program, or its scene, hands over in each frame. So a slider cannot set it, and
//! its value is laid over the light on its way to being drawn.

use std::collections::BTreeMap;

use egui::Ui;
use glam::{DVec3, Vec3};

use super::controls::Control;
use super::rust;
use crate::draws::PlacedLight;
use crate::{Aim, Color, LightKind};

/// Past this many, lights are a crowd that a loop has made.
const MOST_LIGHTS: usize = 16;

const FIELDS: [(&str, &str, &str); 10] = [
    ("vec3", "color", ""),
    ("vec3", "ground", "the colour from below"),
    ("float", "intensity", ""),
    ("vec3", "position", ""),
    ("float", "distance", "0..100, where 0 is without end"),
    ("float", "decay", "0..3"),
    ("float", "angle", "0..1.5708"),
    ("float", "penumbra", "0..1"),
    ("float", "width", ""),
    ("float", "height", ""),
];

#[derive(Default)]
pub(super) struct Lights {
    /// As the program last gave them.
    given: Vec<PlacedLight>,
    /// By the light's place among those, and the field.
    controls: BTreeMap<(usize, &'static str), Control>,
    moved: BTreeMap<(usize, &'static str), Moved>,
}

struct Moved {
    /// If the program gives another value than this, that wins.
    before: Vec<f64>,
    numbers: Vec<f64>,
}

impl Lights {
    pub fn count(&self) -> usize {
        self.given.len()
    }

    pub fn see(&mut self, lights: &[PlacedLight]) {
        self.given.clear();
        self.given.extend(lights.iter().take(MOST_LIGHTS).cloned());
    }

    pub fn apply(&self, lights: &mut [PlacedLight]) {
        for (&(index, field), Moved { before, numbers }) in &self.moved {
            if let Some(light) = lights.get_mut(index).filter(|light| get(light, field).as_ref() == Some(before)) {
                set(light, field, numbers);
            }
        }
    }

    pub fn has_any(&self) -> bool {
        !self.moved.is_empty()
    }

    pub fn reset(&mut self) {
        self.moved.clear();
    }

    fn shown(&self) -> Vec<PlacedLight> {
        let mut lights = self.given.clone();
        self.apply(&mut lights);
        lights
    }

    pub fn show(&mut self, ui: &mut Ui) {
        for (index, light) in self.shown().iter().enumerate() {
            egui::CollapsingHeader::new(title(light, index)).id_salt(("light", index)).show(ui, |ui| {
                egui::Grid::new(("light", index)).num_columns(2).show(ui, |ui| self.rows(ui, index, light));
            });
        }
    }

    fn rows(&mut self, ui: &mut Ui, index: usize, light: &PlacedLight) {
        for (ty, field, comment) in FIELDS {
            let Some((before, numbers)) = get(&self.given[index], field).zip(get(light, field)) else { continue };
            let control = self.controls.entry((index, field)).or_insert_with(|| Control::described(ty, field, comment));
            // There must be room to make it brighter, and to take it round to the other side.
            let reach = (2.0 * before.iter().fold(2.5, |most: f64, number| most.max(number.abs()))).ceil();
            match field {
                "intensity" | "width" | "height" => control.knob.range = Some((0.0, reach)),
                "position" => control.knob.range = Some((-reach, reach)),
                _ => {}
            }
            let is_moved = numbers != before;
            if let Some(numbers) = control.show(ui, numbers, is_moved) {
                self.moved.insert((index, field), Moved { before, numbers });
            }
        }
    }

    /// A paragraph for each light that was changed.
    pub fn as_rust(&self) -> Vec<String> {
        let is_changed = |(index, _): &(usize, PlacedLight)| self.moved.keys().any(|(own, _)| own == index);
        let changed = self.shown().into_iter().enumerate().filter(is_changed);
        changed.map(|(index, light)| format!("// {}\n{}", title(&light, index), as_rust(&light))).collect()
    }
}

fn kind(placed: &PlacedLight) -> &'static str {
    match placed.light.kind {
        LightKind::Ambient => "ambient",
        LightKind::Hemisphere { .. } => "hemisphere",
        LightKind::Directional => "directional",
        LightKind::Point => "point",
        LightKind::Spot { .. } => "spot",
        LightKind::Rect { .. } => "rect",
        LightKind::Probe => "probe",
    }
}

fn title(light: &PlacedLight, index: usize) -> String {
    format!("light {}, {}", index + 1, kind(light))
}

/// `None` where the field does nothing for this light.
fn get(PlacedLight { light, position, .. }: &PlacedLight, field: &str) -> Option<Vec<f64>> {
    let rgb = |color: Color| Vec3::from(color).as_dvec3().to_array().into();
    let is_bulb = matches!(light.kind, LightKind::Point | LightKind::Spot { .. });
    let is_aimed_sun = light.kind == LightKind::Directional && matches!(light.aim, Aim::At(_));
    Some(match (field, light.kind) {
        ("color", LightKind::Probe) => return None,
        ("color", _) => rgb(light.color),
        ("ground", LightKind::Hemisphere { ground }) => rgb(ground),
        ("intensity", _) => vec![light.intensity.into()],
        ("position", _) if is_bulb || is_aimed_sun => position.to_array().into(),
        ("position", LightKind::Rect { .. }) => position.to_array().into(),
        ("width", LightKind::Rect { width, .. }) => vec![width.into()],
        ("height", LightKind::Rect { height, .. }) => vec![height.into()],
        ("distance", _) if is_bulb => vec![light.distance.into()],
        ("decay", _) if is_bulb => vec![light.decay.into()],
        ("angle", LightKind::Spot { angle, .. }) => vec![angle.into()],
        ("penumbra", LightKind::Spot { penumbra, .. }) => vec![penumbra.into()],
        _ => return None,
    })
}

fn set(placed: &mut PlacedLight, field: &str, numbers: &[f64]) {
    let (light, number, vector) = (&mut placed.light, numbers[0] as f32, || DVec3::from_slice(numbers));
    match (field, &mut light.kind) {
        ("color", _) => light.color = vector().as_vec3().into(),
        ("ground", LightKind::Hemisphere { ground }) => *ground = vector().as_vec3().into(),
        ("intensity", _) => light.intensity = number,
        ("position", _) => {
            let moved = PlacedLight::new(*light, vector(), placed.toward, placed.layers);
            (placed.position, placed.toward) = (moved.position, moved.toward);
        }
        ("width", LightKind::Rect { width, .. }) => *width = number,
        ("height", LightKind::Rect { height, .. }) => *height = number,
        ("distance", _) => light.distance = number,
        ("decay", _) => light.decay = number,
        ("angle", LightKind::Spot { angle, .. }) => *angle = number,
        ("penumbra", LightKind::Spot { penumbra, .. }) => *penumbra = number,
        _ => {}
    }
}

fn as_rust(placed: &PlacedLight) -> String {
    let (light, float) = (placed.light, rust::float);
    let vector = |Vec3 { x, y, z }| format!("vec3({}, {}, {})", float(x), float(y), float(z));
    let (ground, cone) = match light.kind {
        LightKind::Hemisphere { ground } => (rust::color(ground) + ", ", String::new()),
        LightKind::Spot { angle, penumbra } => {
            (String::new(), format!(".with_cone({}, {})", float(angle), float(penumbra)))
        }
        _ => Default::default(),
    };
    let size = match light.kind {
        LightKind::Probe => return format!("probe.intensity = {};", float(light.intensity)),
        LightKind::Rect { width, height } => format!(", {}, {}", float(width), float(height)),
        _ => String::new(),
    };
    let aim = match light.aim {
        Aim::At(target) if target != Vec3::ZERO || !size.is_empty() => format!(".aimed_at({})", vector(target)),
        _ => String::new(),
    };
    let shadow = if light.shadow.is_some() { ".with_shadow()" } else { "" };
    let fields = [("distance", light.distance, 0.0), ("decay", light.decay, 2.0)].into_iter();
    let fields = fields.filter(|(_, value, default)| value != default);
    let fields: String = fields.map(|(name, value, _)| format!("\nlight.{name} = {};", float(value))).collect();
    let position = get(placed, "position").map(|_| format!("\nlet position = {};", vector(placed.position.as_vec3())));
    format!(
        "let {}light = Light::{}({}, {ground}{}{size}){cone}{aim}{shadow};{fields}{}",
        if fields.is_empty() { "" } else { "mut " },
        kind(placed),
        rust::color(light.color),
        float(light.intensity),
        position.unwrap_or_default()
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Light, LightProbe};

    #[test]
    fn a_rectangle_and_a_probe_have_their_own_fields() {
        let place = |light| PlacedLight::new(light, DVec3::Y, Vec3::Z, 1);
        let mut rect = place(Light::rect(Color::WHITE, 2.0, 1.0, 0.5).aimed_at(Vec3::ZERO));
        set(&mut rect, "width", &[3.0]);
        assert!(as_rust(&rect).contains(", 2.0, 3.0, 0.5).aimed_at(vec3(0.0, 0.0, 0.0));"), "{}", as_rust(&rect));
        let probe = place(LightProbe::new([Vec3::ONE; 9]).parts().0);
        let fields = FIELDS.into_iter().filter_map(|(_, field, _)| get(&probe, field).and(Some(field)));
        assert_eq!((Vec::from_iter(fields), &*as_rust(&probe)), (vec!["intensity"], "probe.intensity = 1.0;"));
    }
}
