//! A gamepad, as it is in one frame.

use glam::Vec2;

/// A button, named after its place, since makers label them differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GamepadButton {
    /// A on an Xbox pad, and the cross on a PlayStation's.
    South,
    /// B, or the circle.
    East,
    /// X, or the square.
    West,
    /// Y, or the triangle.
    North,
    /// Up on the direction pad.
    Up,
    /// Down on it.
    Down,
    /// Left on it.
    Left,
    /// Right on it.
    Right,
    /// The button in front of the left trigger.
    LeftBumper,
    /// The button in front of the right trigger.
    RightBumper,
    /// The left trigger, pulled most of the way.
    LeftTrigger,
    /// The right trigger, pulled most of the way.
    RightTrigger,
    /// The left stick, pressed.
    LeftStick,
    /// The right stick, pressed.
    RightStick,
    /// The left one in the middle: Back, View or Share.
    Select,
    /// The right one in the middle: Menu or Options.
    Start,
}

/// One player's gamepad. With the cargo feature `gamepad` an [`App`](crate::App) fills it; otherwise it is at rest.
///
/// ```
/// use trefoil::{GamepadButton, Input};
///
/// let mut input = Input::default();
/// let pad = &mut input.gamepads_mut()[0];
/// pad.left_stick.y = 1.0;
/// pad.set(GamepadButton::South, true);
/// assert!(input.gamepad().pressed(GamepadButton::South));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Gamepad {
    /// Whether it is plugged in. A browser knows of one only after a button was pressed.
    pub connected: bool,
    /// From -1 to 1, rightwards and away from the player. At rest it is exactly 0.
    pub left_stick: Vec2,
    /// The same for the right stick.
    pub right_stick: Vec2,
    /// From 0 to 1.
    pub left_trigger: f32,
    /// From 0 to 1.
    pub right_trigger: f32,
    /// One bit for each button.
    held: u32,
    pressed: u32,
    released: u32,
}

impl Gamepad {
    /// Whether the button is down.
    pub fn held(&self, button: GamepadButton) -> bool {
        self.held & button.bit() != 0
    }

    /// Whether the button went down since the last frame.
    pub fn pressed(&self, button: GamepadButton) -> bool {
        self.pressed & button.bit() != 0
    }

    /// Whether the button came up since the last frame.
    pub fn released(&self, button: GamepadButton) -> bool {
        self.released & button.bit() != 0
    }

    /// Records that a button is down or up: for a test, or a program that has its own window.
    pub fn set(&mut self, button: GamepadButton, down: bool) {
        if down != self.held(button) {
            self.held ^= button.bit();
            *(if down { &mut self.pressed } else { &mut self.released }) |= button.bit();
        }
    }

    #[cfg(feature = "gamepad")]
    pub(crate) fn unplug(&mut self) {
        *self = Self { released: self.released | self.held, ..Self::default() };
    }

    pub(super) fn next_frame(&mut self) {
        (self.pressed, self.released) = (0, 0);
    }
}

impl GamepadButton {
    fn bit(self) -> u32 {
        1 << self as u32
    }
}
