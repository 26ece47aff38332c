//! The control that fits each type of value.

use egui::{DragValue, Slider, SliderClamping, Ui};

use super::rust::to_hex;
use crate::assets::{Scalar, Shape};
use crate::glsl::UserUniform;
use crate::{Color, Knob};

/// Longer arrays show only their start.
const SHOWN_ELEMENTS: usize = 16;
/// Past this, an array is data and not a set of knobs.
const LONGEST_ARRAY: usize = 1024;

pub(super) struct Control {
    /// With no range from its comment, it gets a guess from the value that it first has.
    pub knob: Knob,
    /// `None` for a sampler, and for an array that is too long to edit.
    pub shape: Option<Shape>,
    comment: String,
}

impl Control {
    pub fn new(uniform: UserUniform) -> Self {
        let knob = Knob::of(&uniform);
        Self {
            shape: Shape::named(&uniform.ty).filter(|_| knob.count <= LONGEST_ARRAY),
            knob,
            comment: uniform.comment,
        }
    }

    /// As for the uniform `ty name; // comment`.
    pub fn described(ty: &str, name: &str, comment: &str) -> Self {
        Self::new(UserUniform { name: name.into(), ty: ty.into(), length: None, comment: comment.into() })
    }

    /// How many numbers its value has.
    pub fn size(&self) -> usize {
        self.shape.map_or(0, |shape| self.knob.count * shape.components())
    }

    /// One row of a grid of two columns, with words in place of a control.
    pub fn show_words(&self, ui: &mut Ui, words: impl Into<String>) {
        self.label(ui, false);
        ui.weak(words.into());
        ui.end_row();
    }

    /// One row of a grid of two columns. Gives the numbers, if they were edited.
    pub fn show(&mut self, ui: &mut Ui, mut numbers: Vec<f64>, is_moved: bool) -> Option<Vec<f64>> {
        let shape = self.shape?;
        self.label(ui, is_moved);
        numbers.resize(self.size(), 0.0);
        let before = numbers.clone();
        let range = *self.knob.range.get_or_insert_with(|| guess_range(&numbers, shape.scalar));
        ui.vertical(|ui| {
            for element in numbers.chunks_mut(shape.components()).take(SHOWN_ELEMENTS) {
                if self.knob.is_color {
                    color(ui, element);
                } else {
                    element.chunks_mut(shape.rows.into()).for_each(|column| vector(ui, column, shape, range));
                }
            }
        });
        ui.end_row();
        numbers.iter().zip(&before).any(|(new, old)| new.to_bits() != old.to_bits()).then_some(numbers)
    }

    fn label(&self, ui: &mut Ui, is_moved: bool) {
        let Knob { name, ty, .. } = &self.knob;
        let text = egui::RichText::new(folded(name));
        let text = if is_moved { text.color(ui.visuals().hyperlink_color) } else { text };
        ui.label(text).on_hover_text(format!("{ty} {name}\n{}", self.comment).trim_end());
    }
}

/// A long name takes two lines, so that it does not push its slider out of a panel.
fn folded(name: &str) -> String {
    const LINE: usize = 19;
    let starts_word = |&at: &usize| name.as_bytes()[at].is_ascii_uppercase() || b"._".contains(&name.as_bytes()[at]);
    let fold = (name.len() > LINE).then(|| (2..=LINE).rfind(starts_word)).flatten();
    fold.map_or(name.into(), |at| format!("{}\n{}", &name[..at], &name[at..]))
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
            // It is then exactly the colour that the text names.
            let Color { r, g, b } = Color::hex(to_hex(glam::Vec3::from(linear).into()));
            numbers[..3].copy_from_slice(&[r, g, b].map(f64::from));
        }
        ui.monospace(format!("#{:06x}", to_hex(glam::Vec3::from(linear).into())));
        if let Some(alpha) = numbers.get_mut(3) {
            ui.add(DragValue::new(alpha).speed(0.005).max_decimals(3).prefix("alpha "));
        }
    });
}
