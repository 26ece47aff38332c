//! The things that a user can do, the same on every platform.

use std::path::PathBuf;

use glam::Vec2;

use super::Key;

/// One thing that the user did. Positions are in the frame's pixels, from its top left.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down, or repeated while it was held.
    KeyDown(Key),
    /// A key came up.
    KeyUp(Key),
    /// Printable text was typed.
    Text(String),
    /// The mouse moved to this position.
    MouseMoved(Vec2),
    /// The mouse moved this far while the pointer was locked.
    MouseMovedBy(Vec2),
    /// The pointer was [locked](crate::Frame::lock_pointer), or set free.
    PointerLocked(bool),
    /// A mouse button went down.
    MouseDown(MouseButton),
    /// A mouse button came up.
    MouseUp(MouseButton),
    /// The mouse left the window.
    MouseLeft,
    /// The wheel turned by this many notches. Positive `y` is away from the user.
    Wheel(Vec2),
    /// Two fingers on a trackpad spread by this factor.
    Pinch(f32),
    /// A finger landed on the screen.
    TouchStarted(Touch),
    /// A finger moved.
    TouchMoved(Touch),
    /// A finger lifted, or the system took it over.
    TouchEnded(Touch),
    /// A file was dropped on the window. The loaders can open this path, on the web too.
    FileDropped(PathBuf),
    /// The window gained or lost the keyboard.
    Focused(bool),
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MouseButton {
    /// The main button.
    Left,
    /// The button that usually opens a menu.
    Right,
    /// The wheel, pressed.
    Middle,
}

/// A finger on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The same from the moment that the finger lands until it lifts.
    pub id: u64,
    /// In the frame's pixels, from its top left.
    pub position: Vec2,
}

impl Touch {
    /// A finger, for a host that passes on its own events.
    pub fn new(id: u64, position: Vec2) -> Self {
        Self { id, position }
    }
}
