//! Fly controls: look around, and move where the camera looks.

use glam::{Vec2, Vec3, vec2, vec3};

use crate::{Frame, GamepadButton, Key, MouseButton};

/// The radians a second that a stick turns by.
const STICK_TURN: f32 = 2.5;
const HURRY: f32 = 4.0;
/// After a rest or a stall, a frame moves no further than in so many seconds.
const LONGEST_STEP: f32 = 0.1;

/// [`App::fly`](crate::App::fly) with settings. [`update`](Self::update) it first in each frame.
///
/// | To | Mouse and keys | Touch | Gamepad |
/// |---|---|---|---|
/// | look | drag, or move a [locked](Frame::lock_pointer) pointer | one finger | right stick |
/// | move | W, A, S, D or the arrows | hold a second finger | left stick |
/// | rise and sink | E and Q | | the triggers |
/// | hurry | Shift | | press the left stick |
///
/// ```no_run
/// # use trefoil::prelude::*;
/// App::new("city").run(|frame| trefoil::Fly::new(20.0).update(frame))?;
/// # Ok::<(), trefoil::Error>(())
/// ```
#[doc(alias("FlyControls", "FirstPersonControls", "PointerLockControls"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fly {
    /// Units a second. With 0 it only looks around, and the program can do the walking.
    pub speed: f32,
    /// The radians that it turns for each point that the mouse moves. Default 0.003.
    pub sensitivity: f32,
}

impl Default for Fly {
    /// At 4 units a second.
    fn default() -> Self {
        Self::new(4.0)
    }
}

impl Fly {
    /// At this many units a second.
    pub fn new(speed: f32) -> Self {
        Self { speed, sensitivity: 0.003 }
    }

    /// Turns and moves the frame's camera as the input asks.
    pub fn update(&self, frame: &mut Frame) {
        let (input, seconds, mut camera) = (frame.input(), frame.delta().min(LONGEST_STEP), frame.camera());
        let pad = input.gamepad();
        let is_dragged = |button| input.mouse_held(button) || input.mouse_released(button);
        let moved = match input.is_pointer_locked() {
            true => input.mouse_delta(),
            false if is_dragged(MouseButton::Left) || is_dragged(MouseButton::Right) => {
                input.mouse_delta() / frame.pixel_ratio()
            }
            false => Vec2::ZERO,
        };
        let turn = moved * self.sensitivity + pad.right_stick * vec2(1.0, -1.0) * STICK_TURN * seconds;

        let held = |keys: &[Key]| f32::from(keys.iter().any(|&key| input.key_held(key)));
        let right = held(&[Key::D, Key::ArrowRight]) - held(&[Key::A, Key::ArrowLeft]) + pad.left_stick.x;
        let ahead = held(&[Key::W, Key::ArrowUp]) - held(&[Key::S, Key::ArrowDown]) + pad.left_stick.y;
        let ahead = ahead + f32::from(input.touches().len() > 1);
        let up = held(&[Key::E]) - held(&[Key::Q]) + pad.right_trigger - pad.left_trigger;
        let hurries = input.key_held(Key::Shift) || pad.held(GamepadButton::LeftStick);
        let way = (camera.rotation * vec3(right, 0.0, -ahead) + Vec3::Y * up).clamp_length_max(1.0);

        if turn != Vec2::ZERO || way != Vec3::ZERO {
            camera.rotation = super::turned(camera.rotation, turn);
            camera.position += (way * self.speed * seconds * if hurries { HURRY } else { 1.0 }).as_dvec3();
            frame.set_camera(camera);
            frame.request_redraw();
        }
    }
}
