//! The camera's controls, gamepads and widgets, worked by the events that a window would send.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use trefoil::prelude::*;
use trefoil::{Event, Fly, GamepadButton, Orbit, Touch, egui};

const SIDE: f32 = 400.0;
const LEFT: MouseButton = MouseButton::Left;

/// A frame that is never drawn, whose camera is 4 in front of the origin.
struct Player(Frame);

impl Player {
    fn new() -> Self {
        let mut frame = Frame::new();
        frame.begin(UVec2::splat(SIDE as u32), 0.0);
        frame.set_camera(Camera::perspective(90.0).at(Vec3::Z * 4.0).looking_at(Vec3::ZERO));
        Self(frame)
    }

    /// Gives where the camera is after so many frames of a fiftieth of a second.
    fn play(&mut self, events: &[Event], frames: u32, mut code: impl FnMut(&mut Frame)) -> Vec3 {
        events.iter().for_each(|event| self.0.input_mut().push(event.clone()));
        for _ in 0..frames {
            self.0.begin(self.0.size(), self.0.time() + 0.02);
            code(&mut self.0);
            self.0.input_mut().next_frame();
        }
        self.0.camera().position()
    }
}

fn drag(button: MouseButton, by: Vec2) -> [Event; 4] {
    [Event::MouseMoved(Vec2::ZERO), Event::MouseDown(button), Event::MouseMoved(by * SIDE), Event::MouseUp(button)]
}

#[track_caller]
fn assert_near(got: Vec3, expected: Vec3) {
    assert!(got.distance(expected) < 0.02, "{got}, not {expected}");
}

#[test]
fn the_orbit_stays_within_its_limits() {
    let settle = |mut orbit: Orbit, events: &[Event]| Player::new().play(events, 40, |frame| orbit.update(frame));
    let near_and_far = || Orbit::new().with_distance(3.0..=5.0);
    assert_near(settle(near_and_far(), &[Event::Wheel(Vec2::Y * 50.0)]), Vec3::Z * 3.0);
    assert_near(settle(near_and_far(), &[Event::Wheel(Vec2::Y * -50.0)]), Vec3::Z * 5.0);
    let (above, half) = (|| Orbit::new().with_polar_angle(FRAC_PI_4..=FRAC_PI_2), 8.0_f32.sqrt());
    assert_near(settle(above(), &drag(LEFT, Vec2::Y * 0.2)), vec3(0.0, half, half));
    assert_near(settle(above(), &drag(LEFT, Vec2::Y * -0.2)), Vec3::Z * 4.0);
    let in_front = || Orbit::new().with_azimuth_angle(-FRAC_PI_4..=FRAC_PI_2);
    assert_near(settle(in_front(), &drag(LEFT, Vec2::X * 0.4)), vec3(-half, 0.0, half));
    assert_near(settle(in_front(), &drag(LEFT, Vec2::X * -0.4)), Vec3::X * 4.0);
    assert_near(settle(Orbit::new().with_pan(false), &drag(MouseButton::Right, Vec2::ONE)), Vec3::Z * 4.0);
    let odd = Orbit::new().with_distance(5.0..=f32::NAN).with_polar_angle(2.0..=1.0).with_damping(f32::NAN);
    assert_near(settle(odd, &drag(LEFT, Vec2::X * 0.25)), Vec3::NEG_X * 4.0);
}

#[test]
fn a_damped_orbit_glides_to_the_same_place() {
    let (mut player, mut orbit) = (Player::new(), Orbit::new().with_damping(0.2));
    let angle = FRAC_PI_2 * (1.0 - (-1.0_f32).exp());
    let on_its_way = player.play(&drag(LEFT, Vec2::X * -0.25), 10, |frame| orbit.update(frame));
    assert_near(on_its_way, 4.0 * vec3(angle.sin(), 0.0, angle.cos()));
    assert_near(player.play(&[], 100, |frame| orbit.update(frame)), Vec3::X * 4.0);
}

#[test]
fn flying_goes_where_a_locked_pointer_looks() {
    let (mut player, fly) = (Player::new(), |frame: &mut Frame| Fly::new(2.0).update(frame));
    let unheld = [Event::MouseMoved(Vec2::ZERO), Event::MouseMoved(Vec2::splat(90.0)), Event::KeyDown(Key::W)];
    assert_near(player.play(&unheld, 50, fly), Vec3::Z * 2.0);
    let right = [Event::PointerLocked(true), Event::MouseMovedBy(Vec2::X * FRAC_PI_2 / 0.003), Event::KeyUp(Key::W)];
    player.play(&right, 1, fly);
    assert_near(player.play(&[Event::KeyDown(Key::W), Event::KeyDown(Key::Shift)], 25, fly), vec3(4.0, 0.0, 2.0));
    player.play(&[Event::Focused(false), Event::MouseMovedBy(Vec2::Y * -1e6)], 1, fly);
    assert_near(player.0.camera().rotation * Vec3::NEG_Z, Vec3::Y);
}

#[test]
fn a_gamepad_can_be_fed_and_flies() {
    let (mut player, mut presses) = (Player::new(), 0);
    let pad = &mut player.0.input_mut().gamepads_mut()[1];
    (pad.connected, pad.left_stick, pad.right_trigger) = (true, vec2(0.5, 0.0), 0.25);
    pad.set(GamepadButton::South, true);
    let place = player.play(&[], 50, |frame| {
        presses += u32::from(frame.input().gamepad().pressed(GamepadButton::South));
        Fly::new(2.0).update(frame);
    });
    assert_near(place, vec3(1.0, 0.5, 4.0));
    assert!(presses == 1 && player.0.input().gamepad().held(GamepadButton::South));
}

#[test]
fn a_press_on_a_widget_does_not_reach_the_scene() {
    let (mut headless, mut checked, mut checkbox) = (Headless::new(300, 100).unwrap(), false, egui::Rect::NOTHING);
    // Gives where the checkbox is, whether it is checked, and whether the scene learned of a press or the wheel.
    let mut play = |events: &[Event]| {
        let mut reached = false;
        for events in events.chunks(1).chain([&[][..]; 3]) {
            let frame = |frame: &mut Frame| {
                events.iter().for_each(|event| frame.input_mut().push(event.clone()));
                frame.sliders_with(|ui| checkbox = ui.checkbox(&mut checked, "mine").rect);
                let input = frame.input();
                reached |= input.mouse_pressed(LEFT) || input.mouse_held(LEFT) || input.mouse_released(LEFT);
                reached |= input.wheel() != Vec2::ZERO || !input.touches().is_empty();
                reached |= input.events().iter().any(|event| !matches!(event, Event::MouseMoved(_)));
            };
            headless.render(frame).unwrap();
        }
        (vec2(checkbox.center().x, checkbox.center().y), (checked, reached))
    };
    let (on, off) = (play(&[]).0, vec2(10.0, 90.0));
    let (down, up, at) = (Event::MouseDown(LEFT), Event::MouseUp(LEFT), Event::MouseMoved);
    assert_eq!(play(&[at(on), down.clone(), up.clone(), Event::Wheel(Vec2::Y)]).1, (true, false));
    assert_eq!(play(&[at(on), down.clone(), at(off), up.clone()]).1, (true, false));
    assert_eq!(play(&[Event::TouchStarted(Touch::new(1, on)), Event::TouchEnded(Touch::new(1, on))]).1, (false, false));
    assert_eq!(play(&[at(off), down, at(on), up]).1, (false, true));
}

#[test]
fn what_is_typed_into_a_widget_does_not_reach_the_scene() {
    let (mut headless, mut name, mut field) = (Headless::new(300, 100).unwrap(), String::new(), egui::Rect::NOTHING);
    // Gives where the field is, its text, and whether the scene learned of a key.
    let mut play = |events: &[Event]| {
        let mut reached = false;
        for events in events.chunks(1).chain([&[][..]; 3]) {
            let frame = |frame: &mut Frame| {
                events.iter().for_each(|event| frame.input_mut().push(event.clone()));
                frame.sliders_with(|ui| field = ui.text_edit_singleline(&mut name).rect);
                let input = frame.input();
                reached |= [Key::W, Key::Escape].iter().any(|&key| input.key_held(key) || input.key_released(key));
                reached |= !input.text().is_empty();
            };
            headless.render(frame).unwrap();
        }
        (vec2(field.center().x, field.center().y), (name.clone(), reached))
    };
    let w = [Event::KeyDown(Key::W), Event::Text("w".into()), Event::KeyUp(Key::W)];
    let (field, before) = play(&w);
    assert_eq!(before, ("".into(), true));
    play(&[Event::MouseMoved(field), Event::MouseDown(LEFT), Event::MouseUp(LEFT)]);
    assert_eq!(play(&w).1, ("w".into(), false));
    assert_eq!(play(&[Event::KeyDown(Key::Escape), Event::KeyUp(Key::Escape)]).1, ("w".into(), false));
    assert_eq!(play(&w).1, ("w".into(), true));
}
