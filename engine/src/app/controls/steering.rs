//! What every orbit does: turn round a point, move it, and come closer.

use std::f32::consts::TAU;

use glam::{DVec3, Quat, Vec2, Vec3};

use crate::input::{Event, Input, Key, MouseButton, Touch};
use crate::{Camera, Frame, Projection};

/// The share of the distance that one notch of the wheel leaves.
const ZOOM_PER_NOTCH: f32 = 0.9;
/// So that a long scroll can be undone, and never reaches zero or infinity.
const LENGTHS: (f64, f64) = (1e-6, 1e12);

/// Moves a camera only while the user does, and always from where it is, so the program may set it at any time.
#[derive(Clone, Debug)]
pub(crate) struct Steering {
    /// The seconds in which the camera does about two thirds of what it owes.
    pub damping: f32,
    pub pans: bool,
    /// What the user has asked for and the camera has yet to do.
    owed: Motion,
    pointer: Option<Vec2>,
    button: Option<MouseButton>,
    touches: Vec<Touch>,
}

/// Lengths are in heights of the picture, and `zoom` is the logarithm of a factor on the distance.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Motion {
    turn: Vec2,
    pan: Vec2,
    zoom: f32,
}

impl Default for Steering {
    fn default() -> Self {
        Self { damping: 0.04, pans: true, owed: Motion::default(), pointer: None, button: None, touches: Vec::new() }
    }
}

impl Steering {
    pub fn update(&mut self, frame: &mut Frame) {
        let mut camera = frame.camera();
        self.listen(frame.input(), frame.size().y as f32);
        frame.host.wants_frame |= self.steer(&mut camera, frame.delta());
        frame.set_camera(camera);
    }

    /// Takes in a frame's input, for a picture of this height.
    fn listen(&mut self, input: &Input, height: f32) {
        let pans = [Key::Shift, Key::Control, Key::Meta].into_iter().any(|key| input.key_held(key));
        for event in input.events() {
            match *event {
                Event::MouseDown(button) => self.button = Some(button),
                Event::MouseUp(_) | Event::Focused(false) => self.button = None,
                Event::MouseMoved(position) => {
                    let moved = (position - self.pointer.replace(position).unwrap_or(position)) / height;
                    match self.button {
                        Some(MouseButton::Left) if !pans => self.owed.turn += moved,
                        Some(_) => self.owed.pan += moved,
                        None => {}
                    }
                }
                Event::Wheel(notches) => self.owed.zoom += notches.y * ZOOM_PER_NOTCH.ln(),
                Event::Pinch(spread) if spread > 0.0 => self.owed.zoom -= spread.ln(),
                Event::TouchStarted(touch) => self.touches.push(touch),
                Event::TouchMoved(touch) => self.move_finger(touch, height),
                Event::TouchEnded(touch) => self.touches.retain(|other| other.id != touch.id),
                _ => {}
            }
        }
    }

    fn move_finger(&mut self, touch: Touch, height: f32) {
        let Some(known) = self.touches.iter_mut().find(|other| other.id == touch.id) else { return };
        let before = std::mem::replace(&mut known.position, touch.position);
        let moved = (touch.position - before) / height;
        match self.touches.iter().find(|other| other.id != touch.id) {
            None => self.owed.turn += moved,
            Some(other) => {
                let gap = |position: Vec2| position.distance(other.position).max(1.0);
                self.owed.zoom += (gap(before) / gap(touch.position)).ln();
                self.owed.pan += moved / self.touches.len() as f32;
            }
        }
    }

    /// Moves the camera by this frame's share. Returns whether there is more to come.
    fn steer(&mut self, camera: &mut Camera, seconds: f32) -> bool {
        let Motion { turn, pan, zoom } = self.owed;
        let pan = if self.pans { pan } else { Vec2::ZERO };
        if self.owed == Motion::default() {
            return false;
        }
        let is_last = turn.length() + pan.length() + zoom.abs() < 1e-3;
        let share = if is_last { 1.0 } else { 1.0 - (-seconds.clamp(1e-3, 0.1) / self.damping).exp() };
        let scaled = |by: f32| Motion { turn: turn * by, pan: pan * by, zoom: zoom * by };
        scaled(share).apply(camera);
        self.owed = scaled(1.0 - share);
        share < 1.0
    }
}

impl Motion {
    fn apply(self, camera: &mut Camera) {
        let forward = |rotation: Quat| (rotation * Vec3::NEG_Z).as_dvec3();
        let mut distance = focus(camera, forward(camera.rotation));
        let mut target = camera.position + forward(camera.rotation) * distance;

        let zoomed = |length: f64| (length * f64::from(self.zoom.exp())).clamp(LENGTHS.0, LENGTHS.1);
        // How much of the world the picture's height spans at the target, so that a pan follows the hand.
        let span = match &mut camera.projection {
            Projection::Orthographic { height, .. } => {
                *height = zoomed(f64::from(*height)) as f32;
                f64::from(*height)
            }
            other => {
                distance = zoomed(distance);
                2.0 * distance / f64::from(other.matrix(1.0).y_axis.y)
            }
        };
        target += (camera.rotation * Vec3::new(-self.pan.x, self.pan.y, 0.0)).as_dvec3() * span;

        camera.rotation = super::turned(camera.rotation, TAU * self.turn);
        camera.position = target - forward(camera.rotation) * distance;
        camera.focus = distance;
    }
}

/// How far ahead the centre of the orbit is: where the camera was told to look, or else abreast of the origin.
pub(super) fn focus(camera: &Camera, forward: DVec3) -> f64 {
    [camera.focus, -camera.position.dot(forward)].into_iter().find(|&distance| distance > 0.0).unwrap_or(1.0)
}

#[cfg(test)]
mod tests {
    use glam::{vec2, vec3};

    use super::*;

    const HEIGHT: f32 = 400.0;
    const TARGET: Vec3 = vec3(10.0, 0.0, 0.0);

    fn start() -> Camera {
        Camera::perspective(90.0).at(TARGET + Vec3::Z * 4.0).looking_at(TARGET)
    }

    fn settle(mut camera: Camera, events: impl IntoIterator<Item = Event>) -> Camera {
        let (mut orbit, mut input) = (Steering::default(), Input::default());
        events.into_iter().for_each(|event| input.push(event));
        orbit.listen(&input, HEIGHT);
        assert!((0..100).any(|_| !orbit.steer(&mut camera, 1.0 / 60.0)), "the camera never came to rest");
        camera
    }

    fn drag(button: MouseButton, by: Vec2) -> [Event; 4] {
        [Event::MouseMoved(Vec2::ZERO), Event::MouseDown(button), Event::MouseMoved(by), Event::MouseUp(button)]
    }

    #[track_caller]
    fn assert_at(camera: Camera, offset: Vec3) {
        assert!(camera.position().distance(TARGET + offset) < 1e-2, "it is at {}", camera.position() - TARGET);
    }

    #[test]
    fn a_drag_turns_round_what_the_camera_looks_at() {
        assert_at(settle(start(), drag(MouseButton::Left, vec2(HEIGHT / 4.0, 0.0))), vec3(-4.0, 0.0, 0.0));
    }

    #[test]
    fn it_stops_at_the_pole() {
        let camera = settle(start(), drag(MouseButton::Left, vec2(0.0, HEIGHT * 3.0)));
        assert_at(camera, vec3(0.0, 4.0, 0.0));
        assert_at(settle(camera, drag(MouseButton::Left, vec2(0.0, -HEIGHT / 4.0))), vec3(0.0, 0.0, 4.0));
    }

    #[test]
    fn a_pan_follows_the_hand() {
        assert_at(settle(start(), drag(MouseButton::Right, vec2(HEIGHT / 2.0, 0.0))), vec3(-4.0, 0.0, 4.0));
    }

    #[test]
    fn spreading_two_fingers_comes_closer() {
        let touch = |id, x| Touch { id, position: vec2(x, 0.0) };
        let landed = [touch(0, 150.0), touch(1, 250.0)].map(Event::TouchStarted);
        let spread = [touch(0, 100.0), touch(1, 300.0)].map(Event::TouchMoved);
        assert_at(settle(start(), landed.into_iter().chain(spread)), vec3(0.0, 0.0, 2.0));
    }

    #[test]
    fn the_wheel_scales_an_orthographic_view() {
        let camera = settle(Camera::orthographic(10.0), [Event::Wheel(Vec2::Y)]);
        assert!(matches!(camera.projection, Projection::Orthographic { height, .. } if (height - 9.0).abs() < 1e-4));
    }

    #[test]
    fn the_camera_is_left_alone_without_input() {
        assert_eq!(settle(start(), [Event::MouseMoved(Vec2::ONE)]), start());
    }
}
