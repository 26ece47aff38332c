//! One egui pass for each frame that asks for one.

use egui::{Context, RawInput, ViewportId};

use super::events::Translator;
use super::paint::Painter;
use crate::frame::Addon;
use crate::platform::Clipboard;
use crate::{Event, Frame, Input, Key, MouseButton};

/// What every GL driver and browser takes.
const LARGEST_TEXTURE: usize = 2048;

pub(super) struct Widgets {
    context: Context,
    translator: Translator,
    painter: Painter,
    clipboard: Clipboard,
    /// Events that egui has yet to be given.
    waiting: Vec<egui::Event>,
    /// How many of this frame's events have been looked at, and left for the program.
    seen: usize,
    /// The presses that began on a widget, and have not ended.
    presses: Vec<Press>,
    is_open: bool,
    /// Whether the frame before had any.
    was_shown: bool,
    is_shown: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Press {
    Button(MouseButton),
    Finger(u64),
    Key(Key),
}

impl Default for Widgets {
    fn default() -> Self {
        let context = Context::default();
        context.set_theme(egui::Theme::Dark);
        context.options_mut(|options| options.zoom_with_keyboard = false);
        context.all_styles_mut(|style| {
            style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(200);
            style.visuals.slider_trailing_fill = true;
            // No key copies a selection.
            style.interaction.selectable_labels = false;
        });
        let (translator, painter, clipboard, waiting, presses) = Default::default();
        Self {
            context,
            translator,
            painter,
            clipboard,
            waiting,
            seen: 0,
            presses,
            is_open: false,
            was_shown: false,
            is_shown: false,
        }
    }
}

impl Widgets {
    /// Starts this frame's pass, unless it has started.
    pub fn open(&mut self, frame: &mut Frame) -> Context {
        if !std::mem::replace(&mut self.is_open, true) {
            let ratio = frame.pixel_ratio();
            let points = (frame.full_size().as_vec2() / ratio).to_array().into();
            let mut input = RawInput {
                screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points)),
                time: Some(frame.seconds),
                max_texture_side: Some(LARGEST_TEXTURE),
                ..RawInput::default()
            };
            input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(ratio);
            if self.seen < frame.input().events().len() {
                self.take_events(frame.input_mut(), ratio);
            }
            input.events = self.next_events();
            self.context.begin_pass(input);
        }
        self.context.clone()
    }

    /// Passes new events on to egui, and keeps those from the program that are meant for a widget.
    fn take_events(&mut self, input: &mut Input, pixel_ratio: f32) {
        while let Some(event) = input.events().get(self.seen) {
            // A locked pointer is on nothing.
            let is_press = matches!(event, Event::MouseDown(_) | Event::Wheel(_));
            let is_ours = !(is_press && input.is_pointer_locked()) && {
                self.translator.translate(event, pixel_ratio, &mut self.waiting);
                self.claims(event, pixel_ratio)
            };
            if is_ours { input.withhold(self.seen) } else { self.seen += 1 }
        }
    }

    fn claims(&mut self, event: &Event, pixel_ratio: f32) -> bool {
        let is_on_widget = |point| self.was_shown && covers(&self.context, point);
        let is_typing = || self.was_shown && self.context.text_edit_focused();
        // Where a press begins: whether that is on a widget.
        let (press, begins) = match *event {
            Event::KeyDown(Key::Shift | Key::Control | Key::Alt | Key::Meta) => return false,
            Event::Text(_) => return is_typing(),
            Event::KeyDown(key) => (Press::Key(key), Some(is_typing())),
            Event::KeyUp(key) => (Press::Key(key), None),
            Event::Wheel(_) | Event::Pinch(_) => return is_on_widget(self.translator.pointer),
            Event::TouchMoved(touch) => return self.presses.contains(&Press::Finger(touch.id)),
            Event::MouseDown(button) => (Press::Button(button), Some(is_on_widget(self.translator.pointer))),
            Event::MouseUp(button) => (Press::Button(button), None),
            Event::TouchStarted(touch) => {
                (Press::Finger(touch.id), Some(is_on_widget((touch.position / pixel_ratio).to_array().into())))
            }
            Event::TouchEnded(touch) => (Press::Finger(touch.id), None),
            _ => return false,
        };
        let is_ours = begins.unwrap_or(self.presses.contains(&press));
        self.presses.retain(|other| *other != press);
        self.presses.extend((begins == Some(true)).then_some(press));
        is_ours
    }

    /// egui takes a press to be where the pointer ends up, so a drag within one slow frame would be lost. What
    /// follows a press therefore waits for the next frame.
    fn next_events(&mut self) -> Vec<egui::Event> {
        let press =
            self.waiting.iter().position(|event| matches!(event, egui::Event::PointerButton { pressed: true, .. }));
        self.waiting.drain(..press.map_or(self.waiting.len(), |press| press + 1)).collect()
    }
}

/// Whether a window or a panel is at `point`. Plain text is on the background, and lets the pointer through.
pub(super) fn covers(context: &Context, point: egui::Pos2) -> bool {
    context.layer_id_at(point).is_some_and(|layer| layer.order != egui::Order::Background)
}

impl Addon for Widgets {
    fn begin(&mut self) {
        (self.was_shown, self.seen) = (std::mem::take(&mut self.is_shown), 0);
    }

    fn listen(&mut self, input: &mut Input, pixel_ratio: f32) {
        if self.was_shown {
            self.take_events(input, pixel_ratio);
        }
    }

    fn finish(&mut self, frame: &mut Frame) {
        if std::mem::take(&mut self.is_open) {
            self.is_shown = true;
            let output = self.context.end_pass();
            frame.host.wants_frame |= output.viewport_output.values().any(|view| view.repaint_delay.as_secs() < 2);
            frame.host.wants_frame |= !self.waiting.is_empty();
            for command in &output.platform_output.commands {
                if let egui::OutputCommand::CopyText(text) = command {
                    self.clipboard.put(text);
                }
            }
            let parts = self.context.tessellate(output.shapes, output.pixels_per_point);
            self.painter.borrow(&self.context);
            self.painter.paint(frame.overlay(), parts, output.textures_delta, output.pixels_per_point);
        }
    }
}
