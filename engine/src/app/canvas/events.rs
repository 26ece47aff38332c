//! The browser's events as the engine's.

use glam::{Vec2, vec2};
use js_sys::Uint8Array;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DragEvent, HtmlCanvasElement, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use super::element::Canvas;
use crate::app::shell::Surface;
use crate::input::{Event, Input, Key, MouseButton, Touch};
use crate::platform::Ability;
use crate::platform::browser::files;

/// The events that [`Listener::record`] understands.
pub(super) const NAMES: &[&str] = &[
    "pointerdown",
    "pointermove",
    "pointerup",
    "pointercancel",
    "pointerleave",
    "wheel",
    "keydown",
    "keyup",
    "focus",
    "blur",
    "fullscreenchange",
    "contextmenu",
    "dragover",
];

/// One notch of the wheel zooms as much as a pinch by `e` to this power.
const PINCH_PER_NOTCH: f32 = 0.105;

#[derive(Default)]
pub(super) struct Listener {
    /// Until the program reads its input, the wheel, the keys and the right button are the page's.
    pub takes_input: bool,
    /// One bit for each button that is down, on a widget too.
    buttons: u16,
}

impl Listener {
    pub fn record(&mut self, input: &mut Input, canvas: &Canvas, name: &str, event: &web_sys::Event) {
        match name {
            "wheel" | "keydown" | "keyup" | "contextmenu" if !self.takes_input => {}
            // It only has to wake a program that draws on demand.
            "fullscreenchange" => {}
            "wheel" => record_wheel(input, event.unchecked_ref()),
            "keydown" | "keyup" => record_key(input, event.unchecked_ref(), name == "keydown"),
            "focus" | "blur" => input.push(Event::Focused(name == "focus")),
            // The right button belongs to the program, and a drop is allowed only by refusing the default.
            "contextmenu" | "dragover" => event.prevent_default(),
            _ => record_pointer(input, &mut self.buttons, canvas, name, event.unchecked_ref()),
        }
    }
}

fn record_pointer(input: &mut Input, buttons: &mut u16, canvas: &Canvas, name: &str, event: &PointerEvent) {
    let position = position(&canvas.element, event);
    if name == "pointerdown" {
        // A drag goes on when it leaves the canvas.
        let _ = canvas.element.set_pointer_capture(event.pointer_id());
        canvas.focus();
        // They may have gone down while the keys were elsewhere.
        for (key, is_down) in [(Key::Shift, event.shift_key()), (Key::Control, event.ctrl_key())] {
            if is_down && !input.key_held(key) {
                input.push(Event::KeyDown(key));
            }
        }
    }
    if event.pointer_type() == "touch" {
        let touch = Touch { id: u64::from(event.pointer_id().cast_unsigned()), position };
        match name {
            "pointerdown" => input.push(Event::TouchStarted(touch)),
            "pointermove" => input.push(Event::TouchMoved(touch)),
            "pointerup" | "pointercancel" => input.push(Event::TouchEnded(touch)),
            _ => {}
        }
        return;
    }
    match name {
        "pointerleave" => input.push(Event::MouseLeft),
        "pointercancel" => {}
        _ if input.is_pointer_locked() => {
            input.push(Event::MouseMovedBy(vec2(event.movement_x() as f32, event.movement_y() as f32)));
        }
        // The lock has come since the last frame. WebKit moves the pointer then, and that is not the user's doing.
        _ if Ability::Addons.is_enabled() && canvas.element.is_locked() == Some(true) => {}
        _ => input.push(Event::MouseMoved(position)),
    }
    // Only the first button down and the last one up have events of their own.
    for (bit, button) in [(1, MouseButton::Left), (2, MouseButton::Right), (4, MouseButton::Middle)] {
        match (event.buttons() & bit != 0, *buttons & bit != 0) {
            (true, false) if event.button() >= 0 && name != "pointerleave" => input.push(Event::MouseDown(button)),
            (false, true) => input.push(Event::MouseUp(button)),
            _ => continue,
        }
        *buttons ^= bit;
    }
}

fn position(canvas: &HtmlCanvasElement, event: &MouseEvent) -> Vec2 {
    let css_size = vec2(canvas.client_width() as f32, canvas.client_height() as f32).max(Vec2::ONE);
    vec2(event.offset_x() as f32, event.offset_y() as f32) * vec2(canvas.width() as f32, canvas.height() as f32)
        / css_size
}

fn record_wheel(input: &mut Input, event: &WheelEvent) {
    event.prevent_default();
    let per_notch = match event.delta_mode() {
        WheelEvent::DOM_DELTA_PIXEL => 100.0,
        WheelEvent::DOM_DELTA_LINE => 3.0,
        _ => 1.0,
    };
    let notches = -vec2(event.delta_x() as f32, event.delta_y() as f32) / per_notch;
    // Browsers report a pinch on a trackpad as the wheel with Control, though no key is down. The key may also have
    // gone down while the keys were elsewhere, so no pinch is larger than a notch.
    let is_pinch = event.ctrl_key() && !input.key_held(Key::Control);
    input.push(if is_pinch {
        Event::Pinch(notches.y.clamp(-PINCH_PER_NOTCH, PINCH_PER_NOTCH).exp())
    } else {
        Event::Wheel(notches)
    });
}

fn record_key(input: &mut Input, event: &KeyboardEvent, down: bool) {
    use Key::*;
    if let Some(key) = Key::from_code(&event.code()) {
        input.push(if down { Event::KeyDown(key) } else { Event::KeyUp(key) });
        let scrolls =
            matches!(key, Space | ArrowLeft | ArrowRight | ArrowUp | ArrowDown | PageUp | PageDown | Home | End);
        if scrolls && !event.alt_key() && !event.meta_key() {
            event.prevent_default();
        }
    }
    // A key that types nothing has a name of several letters.
    let text = event.key();
    if down && text.chars().count() == 1 {
        input.push_typed(&text);
    }
}

/// Reads the dropped files, and then calls `arrived` with all their names, since a model may need the others.
pub(super) fn read_dropped(event: &DragEvent, arrived: impl FnOnce(Vec<String>) + 'static) {
    event.prevent_default();
    let Some(list) = event.data_transfer().and_then(|transfer| transfer.files()) else { return };
    let dropped: Vec<_> = (0..list.length()).filter_map(|index| list.get(index)).collect();
    let contents: js_sys::Array = dropped.iter().map(|file| file.array_buffer()).collect();
    let done = Closure::once(move |contents: JsValue| {
        let names: Vec<String> = dropped.iter().map(|file| format!("dropped/{}", file.name())).collect();
        for (name, content) in names.iter().zip(contents.unchecked_into::<js_sys::Array>()) {
            files::store(name, &Uint8Array::new(&content));
        }
        arrived(names);
    });
    let failed = Closure::once(|_: JsValue| log::warn!("what was dropped could not be read; drop files, not folders"));
    let _ = js_sys::Promise::all(&contents).then2(&done, &failed);
    done.forget();
    failed.forget();
}
