//! The control that fits each type of uniform.

use egui::{DragValue, Slider, SliderClamping, Ui};

use super::Knob;
use crate::assets::{Look, Scalar, Shape};
use crate::glsl::UserUniform;
use crate::{Color, Material, Texture, Value};

/// Longer arrays show only their start.
const SHOWN_ELEMENTS: usize = 16;
/// Past this, an array is data and not a set of knobs.
const LONGEST_ARRAY: usize = 1024;

pub(super) struct Control {
    uniform: UserUniform,
    /// `None` for a sampler.
    shape: Option<Shape>,
    /// From the comment; or else a guess from the value that it first had.
    range: Option<(f64, f64)>,
    is_color: bool,
}

impl Control {
    pub fn new(uniform: UserUniform) -> Self {
        let (shape, Knob { range, is_color, .. }) = (Shape::named(&uniform.ty), Knob::of(&uniform));
        Self { uniform, shape, range, is_color }
    }

    /// Not if the engine fills it, as it does `uTime`.
    pub fn is_shown(&self, materials: &[Material]) -> bool {
        let name = &self.uniform.name;
        !crate::render::fills(name) || materials.first().is_some_and(|material| material.get(name).is_some())
    }

    /// One row of a grid of two columns. It shows the first material's value, and an edit goes to them all.
    pub fn show(&mut self, ui: &mut Ui, materials: &[Material], drawn_with: &Look) {
        let UserUniform { name, ty, length, comment } = &self.uniform;
        let count = &length.unwrap_or(1);
        let value = materials.first().and_then(|material| material.get(name));
        if !self.is_shown(materials) {
            return;
        }
        ui.label(name).on_hover_text(format!("{ty} {name}\n{comment}").trim_end());
        let Some(shape) = self.shape.filter(|_| *count <= LONGEST_ARRAY) else {
            let size = drawn_with.texture(name).map(Texture::size);
            ui.weak(match size {
                Some(size) => format!("{} × {}", size.x, size.y),
                None if self.shape.is_some() => format!("{count} of {ty}"),
                None => "no texture".into(),
            });
            return ui.end_row();
        };
        if value.is_none() && drawn_with.find(name).is_some() {
            ui.weak("set for each object");
            return ui.end_row();
        }
        let mut numbers = value.map_or_else(Vec::new, |value| value.to_numbers());
        numbers.resize(count * shape.components(), 0.0);
        let (before, range) = (numbers.clone(), *self.range.get_or_insert_with(|| guess_range(&numbers, shape.scalar)));
        ui.vertical(|ui| {
            for element in numbers.chunks_mut(shape.components()).take(SHOWN_ELEMENTS) {
                if self.is_color {
                    color(ui, element);
                } else {
                    element.chunks_mut(shape.rows.into()).for_each(|column| vector(ui, column, shape, range));
                }
            }
        });
        if numbers.iter().zip(&before).any(|(new, old)| new.to_bits() != old.to_bits()) {
            materials.iter().for_each(|material| _ = material.set(name, Value::numbers(&numbers)));
        }
        ui.end_row();
    }
}

/// The least power of ten that holds the numbers with room to spare.
fn guess_range(numbers: &[f64], scalar: Scalar) -> (f64, f64) {
    let least = if scalar == Scalar::Float { 1.0 } else { 10.0 };
    let largest = numbers.iter().fold(least, |largest: f64, number| largest.max(number.abs().min(1e30)));
    let high = 10_f64.powf(largest.log10().ceil());
    (if numbers.iter().any(|&number| number < 0.0) { -high } else { 0.0 }, high)
}

fn vector(ui: &mut Ui, numbers: &mut [f64], shape: Shape, (low, high): (f64, f64)) {
    let is_whole = matches!(shape.scalar, Scalar::Int | Scalar::Uint);
    let low = if shape.scalar == Scalar::Uint { low.max(0.0) } else { low };
    let side_by_side = shape.scalar == Scalar::Bool || shape.columns > 1;
    let layout = if side_by_side { egui::Layout::left_to_right(egui::Align::Min) } else { *ui.layout() };
    ui.with_layout(layout, |ui| {
        for number in numbers {
            // A widget rounds what it is given, which must not count as an edit.
            let (mut edited, mut on) = (*number, *number != 0.0);
            let response = if shape.scalar == Scalar::Bool {
                let response = ui.checkbox(&mut on, "");
                edited = on.into();
                response
            } else if shape.columns > 1 {
                ui.add(DragValue::new(&mut edited).speed(0.01).max_decimals(3))
            } else {
                // A number that is typed may lie outside the range.
                let slider = Slider::new(&mut edited, low..=high).clamping(SliderClamping::Never);
                ui.add(if is_whole { slider.integer() } else { slider.max_decimals(4) })
            };
            if response.changed() {
                *number = edited;
            }
        }
    });
}

/// The uniform is linear, and the picker and its text are in sRGB, as designers know colours.
fn color(ui: &mut Ui, numbers: &mut [f64]) {
    ui.horizontal(|ui| {
        let mut linear = [0, 1, 2].map(|channel| numbers[channel] as f32);
        if ui.color_edit_button_rgb(&mut linear).changed() {
            numbers[..3].copy_from_slice(&linear.map(f64::from));
        }
        let [r, g, b] = Color::linear(linear[0], linear[1], linear[2]).to_srgb().map(|c| (c * 255.0).round() as u8);
        ui.monospace(format!("#{r:02x}{g:02x}{b:02x}"));
        if let Some(alpha) = numbers.get_mut(3) {
            ui.add(DragValue::new(alpha).speed(0.005).max_decimals(3).prefix("alpha "));
        }
    });
}
