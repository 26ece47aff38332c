//! trefoil's input in egui's words, so that widgets work wherever frames do.

use egui::{Modifiers, PointerButton, Pos2};

use crate::{Event, Key, MouseButton};

/// What the events so far have left.
#[derive(Default)]
pub(super) struct Translator {
    pub pointer: Pos2,
    modifiers: Modifiers,
    /// The touch that acts as the mouse.
    finger: Option<u64>,
}

impl Translator {
    pub fn translate(&mut self, event: &Event, pixel_ratio: f32, out: &mut Vec<egui::Event>) {
        let point = |pixel: glam::Vec2| Pos2::from((pixel / pixel_ratio).to_array());
        match event {
            Event::KeyDown(key) => out.extend(self.key(*key, true)),
            Event::KeyUp(key) => out.extend(self.key(*key, false)),
            Event::Text(text) if !self.modifiers.command || self.modifiers.alt => {
                out.push(egui::Event::Text(text.clone()))
            }
            Event::MouseMoved(position) => out.push(self.move_to(point(*position))),
            Event::MouseDown(button) => out.push(self.button(*button, true)),
            Event::MouseUp(button) => out.push(self.button(*button, false)),
            Event::MouseLeft => out.push(egui::Event::PointerGone),
            Event::Wheel(notches) => out.push(egui::Event::MouseWheel {
                unit: egui::MouseWheelUnit::Line,
                delta: notches.to_array().into(),
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Unknown,
                modifiers: self.modifiers,
            }),
            Event::TouchStarted(touch) if self.finger.is_none() => {
                self.finger = Some(touch.id);
                out.extend([self.move_to(point(touch.position)), self.button(MouseButton::Left, true)]);
            }
            Event::TouchMoved(touch) if self.finger == Some(touch.id) => out.push(self.move_to(point(touch.position))),
            Event::TouchEnded(touch) if self.finger == Some(touch.id) => {
                self.finger = None;
                out.extend([self.button(MouseButton::Left, false), egui::Event::PointerGone]);
            }
            Event::Focused(focused) => {
                self.modifiers = Modifiers::NONE;
                out.extend([egui::Event::ModifiersChanged(self.modifiers), egui::Event::WindowFocused(*focused)]);
            }
            _ => {}
        }
    }

    fn move_to(&mut self, position: Pos2) -> egui::Event {
        self.pointer = position;
        egui::Event::PointerMoved(position)
    }

    fn button(&self, button: MouseButton, pressed: bool) -> egui::Event {
        let button = match button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
        };
        egui::Event::PointerButton { pos: self.pointer, button, pressed, modifiers: self.modifiers }
    }

    fn key(&mut self, key: Key, pressed: bool) -> Option<egui::Event> {
        let modifiers = &mut self.modifiers;
        match key {
            Key::Shift => modifiers.shift = pressed,
            Key::Alt => modifiers.alt = pressed,
            Key::Control => (modifiers.ctrl, modifiers.command) = (pressed, pressed),
            Key::Meta => (modifiers.mac_cmd, modifiers.command) = (pressed, pressed),
            _ => {
                // Both take their names from the web's.
                let key = egui::Key::from_name(&format!("{key:?}"))?;
                let modifiers = *modifiers;
                return Some(egui::Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers });
            }
        }
        Some(egui::Event::ModifiersChanged(*modifiers))
    }
}
