//! Keys, mouse, touch and gamepads as plain data, which a window or a canvas fills and a frame reads.

mod event;
mod gamepad;
mod key;

use std::path::Path;

use glam::Vec2;

pub use event::{Event, MouseButton, Touch};
pub use gamepad::{Gamepad, GamepadButton};
pub use key::Key;

/// The pixels that the pointer may stray in a click.
const CLICK_REACH: f32 = 12.0;

/// What the user holds now, and what they did since the last frame.
///
/// Positions are in the frame's pixels, from its top left. The first finger on a touch screen also acts as the mouse
/// and its left button, so a program written for a mouse works on a phone.
///
/// ```
/// use trefoil::{Event, Input, Key};
///
/// let mut input = Input::default();
/// input.push(Event::KeyDown(Key::Space));
/// assert!(input.key_pressed(Key::Space));
/// input.next_frame();
/// assert!(input.key_held(Key::Space) && !input.key_pressed(Key::Space));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Input {
    keys: Switches<Key>,
    buttons: Switches<MouseButton>,
    mouse_position: Vec2,
    /// False until the pointer has a position, so that its arrival is not taken for a move.
    mouse_placed: bool,
    mouse_delta: Vec2,
    /// Where the last press began, unless it has become a drag.
    click: Option<Vec2>,
    is_locked: bool,
    wheel: Vec2,
    touches: Vec<Touch>,
    mouse_finger: Option<u64>,
    gamepads: [Gamepad; 4],
    text: String,
    events: Vec<Event>,
}

impl Input {
    /// Whether the key is down.
    pub fn key_held(&self, key: Key) -> bool {
        self.keys.held.contains(&key)
    }

    /// Whether the key went down since the last frame. Repeats do not count.
    pub fn key_pressed(&self, key: Key) -> bool {
        self.keys.pressed.contains(&key)
    }

    /// Whether the key came up since the last frame.
    pub fn key_released(&self, key: Key) -> bool {
        self.keys.released.contains(&key)
    }

    /// Whether the button is down.
    pub fn mouse_held(&self, button: MouseButton) -> bool {
        self.buttons.held.contains(&button)
    }

    /// Whether the button went down since the last frame.
    pub fn mouse_pressed(&self, button: MouseButton) -> bool {
        self.buttons.pressed.contains(&button)
    }

    /// Whether the button came up since the last frame.
    pub fn mouse_released(&self, button: MouseButton) -> bool {
        self.buttons.released.contains(&button)
    }

    /// Whether the button came up since the last frame, with the pointer still where it went down: a click or a tap,
    /// and not the end of a drag or a pinch.
    pub fn mouse_clicked(&self, button: MouseButton) -> bool {
        self.mouse_released(button) && self.click.is_some()
    }

    /// Where the mouse was last seen.
    pub fn mouse_position(&self) -> Vec2 {
        self.mouse_position
    }

    /// Where the mouse was last seen, unless it never was.
    pub(crate) fn mouse_if_seen(&self) -> Option<Vec2> {
        Some(self.mouse_position).filter(|&position| self.mouse_placed || position != Vec2::ZERO)
    }

    /// Whether the pointer is [locked](crate::Frame::lock_pointer). Its position then stays where it was.
    pub fn is_pointer_locked(&self) -> bool {
        self.is_locked
    }

    /// How far the mouse moved since the last frame. While the pointer is locked this is in the mouse's own steps, each
    /// about a point, and no edge stops it.
    pub fn mouse_delta(&self) -> Vec2 {
        self.mouse_delta
    }

    /// How many notches the wheel turned since the last frame. Positive `y` is away from the user.
    pub fn wheel(&self) -> Vec2 {
        self.wheel
    }

    /// The fingers on the screen, in the order that they landed.
    pub fn touches(&self) -> &[Touch] {
        &self.touches
    }

    /// The first gamepad that is connected. If none is, it is at rest, so it can be read without asking.
    pub fn gamepad(&self) -> &Gamepad {
        self.gamepads.iter().find(|pad| pad.connected).unwrap_or(&self.gamepads[0])
    }

    /// The places of four players. A gamepad keeps its place while it is connected.
    pub fn gamepads(&self) -> &[Gamepad] {
        &self.gamepads
    }

    /// For a test, or a program that has its own window.
    pub fn gamepads_mut(&mut self) -> &mut [Gamepad] {
        &mut self.gamepads
    }

    /// The text typed since the last frame.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The files dropped on the window since the last frame. The loaders can open these paths, on the web too.
    pub fn dropped_files(&self) -> impl Iterator<Item = &Path> {
        self.events.iter().filter_map(|event| match event {
            Event::FileDropped(path) => Some(path.as_path()),
            _ => None,
        })
    }

    /// All that happened since the last frame, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Records an event. `App` does this for you; it is for a program that has its own window.
    pub fn push(&mut self, event: Event) {
        match &event {
            Event::KeyDown(key) => self.keys.press(*key),
            Event::KeyUp(key) => self.keys.release(*key),
            Event::Text(text) => self.text.push_str(text),
            Event::MouseMoved(_) if self.is_locked => return,
            Event::MouseMoved(position) => self.move_mouse(*position),
            Event::MouseMovedBy(delta) => self.mouse_delta += *delta,
            Event::PointerLocked(is_locked) => (self.is_locked, self.mouse_placed) = (*is_locked, false),
            Event::MouseDown(button) => self.press(*button),
            Event::MouseUp(button) => self.buttons.release(*button),
            Event::MouseLeft => self.mouse_placed = false,
            Event::Wheel(notches) => self.wheel += *notches,
            Event::TouchStarted(touch) => self.start_touch(*touch),
            Event::TouchMoved(touch) => self.move_touch(*touch),
            Event::TouchEnded(touch) => self.end_touch(*touch),
            // The releases will go to another window.
            Event::Focused(false) => {
                self.keys.release_all();
                self.buttons.release_all();
                self.click = None;
            }
            Event::Focused(true) | Event::Pinch(_) | Event::FileDropped(_) => {}
        }
        self.events.push(event);
    }

    /// Forgets what happened and keeps what is held. `App` does this after each frame.
    pub fn next_frame(&mut self) {
        self.keys.next_frame();
        self.buttons.next_frame();
        self.gamepads.iter_mut().for_each(Gamepad::next_frame);
        self.mouse_delta = Vec2::ZERO;
        self.wheel = Vec2::ZERO;
        self.text.clear();
        self.events.clear();
    }

    /// Records what a key typed, unless it was a command. Windows reports AltGr, which types, as Control and Alt.
    #[cfg(any(feature = "window", target_arch = "wasm32"))]
    pub(crate) fn push_typed(&mut self, text: &str) {
        let is_shortcut = self.key_held(Key::Meta) || (self.key_held(Key::Control) && !self.key_held(Key::Alt));
        if !is_shortcut && !text.chars().any(char::is_control) {
            self.push(Event::Text(text.to_owned()));
        }
    }

    /// Takes back the event at this place, as if its key, button, finger or wheel had not been touched.
    #[cfg(feature = "workbench")]
    pub(crate) fn withhold(&mut self, index: usize) {
        match self.events.remove(index) {
            Event::KeyDown(key) => self.keys.forget(key),
            Event::Text(text) => self.text = self.text.replacen(&text, "", 1),
            Event::MouseDown(button) => self.buttons.forget(button),
            Event::Wheel(notches) => self.wheel -= notches,
            Event::TouchStarted(touch) => {
                self.touches.retain(|other| other.id != touch.id);
                if self.mouse_finger.is_none_or(|id| id == touch.id) {
                    self.mouse_finger = None;
                    self.buttons.forget(MouseButton::Left);
                }
            }
            _ => {}
        }
    }

    fn press(&mut self, button: MouseButton) {
        self.click = self.buttons.held.is_empty().then_some(self.mouse_position);
        self.buttons.press(button);
    }

    fn move_mouse(&mut self, position: Vec2) {
        self.click.take_if(|start| !self.buttons.held.is_empty() && start.distance(position) > CLICK_REACH);
        if self.mouse_placed {
            self.mouse_delta += position - self.mouse_position;
        }
        self.mouse_position = position;
        self.mouse_placed = true;
    }

    fn start_touch(&mut self, touch: Touch) {
        self.touches.retain(|other| other.id != touch.id);
        if self.touches.is_empty() {
            self.mouse_finger = Some(touch.id);
            self.mouse_placed = false;
            self.move_mouse(touch.position);
            self.press(MouseButton::Left);
        } else {
            self.click = None;
        }
        self.touches.push(touch);
    }

    fn move_touch(&mut self, touch: Touch) {
        if let Some(known) = self.touches.iter_mut().find(|other| other.id == touch.id) {
            *known = touch;
        }
        if self.mouse_finger == Some(touch.id) {
            self.move_mouse(touch.position);
        }
    }

    fn end_touch(&mut self, touch: Touch) {
        self.touches.retain(|other| other.id != touch.id);
        if self.mouse_finger.take_if(|id| *id == touch.id).is_some() {
            self.buttons.release(MouseButton::Left);
            self.mouse_placed = false;
        }
    }
}

/// Keys or buttons: which are down, and which changed in this frame.
#[derive(Clone, Debug)]
struct Switches<T> {
    held: Vec<T>,
    pressed: Vec<T>,
    released: Vec<T>,
}

impl<T> Default for Switches<T> {
    fn default() -> Self {
        Self { held: Vec::new(), pressed: Vec::new(), released: Vec::new() }
    }
}

impl<T: Copy + PartialEq> Switches<T> {
    fn press(&mut self, switch: T) {
        if !self.held.contains(&switch) {
            self.held.push(switch);
            self.pressed.push(switch);
        }
    }

    fn release(&mut self, switch: T) {
        if let Some(index) = self.held.iter().position(|held| *held == switch) {
            self.released.push(self.held.swap_remove(index));
        }
    }

    #[cfg(feature = "workbench")]
    fn forget(&mut self, switch: T) {
        for list in [&mut self.held, &mut self.pressed, &mut self.released] {
            list.retain(|other| *other != switch);
        }
    }

    fn release_all(&mut self) {
        self.released.append(&mut self.held);
    }

    fn next_frame(&mut self) {
        self.pressed.clear();
        self.released.clear();
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    fn after(events: impl IntoIterator<Item = Event>) -> Input {
        let mut input = Input::default();
        events.into_iter().for_each(|event| input.push(event));
        input
    }

    #[test]
    fn a_tap_between_two_frames_is_seen() {
        let input = after([Event::KeyDown(Key::A), Event::KeyUp(Key::A)]);
        assert!(input.key_pressed(Key::A) && input.key_released(Key::A) && !input.key_held(Key::A));
    }

    #[test]
    fn a_repeat_is_not_a_press() {
        let mut input = after([Event::KeyDown(Key::A)]);
        input.next_frame();
        input.push(Event::KeyDown(Key::A));
        assert!(input.key_held(Key::A) && !input.key_pressed(Key::A));
    }

    #[test]
    fn losing_the_keyboard_releases_everything() {
        let input = after([Event::KeyDown(Key::Alt), Event::MouseDown(MouseButton::Left), Event::Focused(false)]);
        assert!(!input.key_held(Key::Alt) && input.mouse_released(MouseButton::Left));
    }

    #[test]
    fn entering_the_window_is_not_a_move() {
        let moved = |x, y| Event::MouseMoved(vec2(x, y));
        let input = after([moved(100.0, 100.0), moved(103.0, 104.0), Event::MouseLeft, moved(0.0, 0.0)]);
        assert_eq!(input.mouse_delta(), vec2(3.0, 4.0));
    }

    #[test]
    fn only_the_first_finger_is_the_mouse() {
        let touch = |id, x| Touch { id, position: vec2(x, 0.0) };
        let mut input = after([
            Event::TouchStarted(touch(7, 10.0)),
            Event::TouchStarted(touch(8, 50.0)),
            Event::TouchMoved(touch(7, 12.0)),
            Event::TouchMoved(touch(8, 90.0)),
        ]);
        assert_eq!((input.mouse_position().x, input.mouse_delta().x), (12.0, 2.0));
        assert!(input.mouse_held(MouseButton::Left));
        input.push(Event::TouchEnded(touch(7, 12.0)));
        assert_eq!(input.touches(), [touch(8, 90.0)]);
        assert!(!input.mouse_held(MouseButton::Left));
    }

    #[test]
    fn a_click_is_a_press_that_goes_nowhere() {
        let clicks = |events: &[Event]| after(events.iter().cloned()).mouse_clicked(MouseButton::Left);
        let (to, finger) = (|x| Event::MouseMoved(vec2(x, 0.0)), |id| Touch { id, position: vec2(50.0, 0.0) });
        let (down, up) = (|| Event::MouseDown(MouseButton::Left), || Event::MouseUp(MouseButton::Left));
        assert!(clicks(&[to(50.0), down(), to(53.0), up(), to(90.0)]));
        assert!(clicks(&[Event::TouchStarted(finger(1)), Event::TouchEnded(finger(1))]));
        assert!(!clicks(&[to(50.0), down()]));
        assert!(!clicks(&[to(50.0), down(), to(90.0), to(50.0), up()]));
        assert!(!clicks(&[to(50.0), down(), Event::Focused(false)]));
        assert!(!clicks(&[
            Event::TouchStarted(finger(1)),
            Event::TouchStarted(finger(2)),
            Event::TouchEnded(finger(1))
        ]));
    }

    #[test]
    fn both_keys_of_a_pair_are_one() {
        assert_eq!([Key::from_code("ShiftLeft"), Key::from_code("ShiftRight")], [Some(Key::Shift); 2]);
        assert_eq!((Key::from_code("KeyW"), Key::from_code("Eject")), (Some(Key::W), None));
    }
}
