//! The programs of `input.test.ts` and `shell.test.ts`. Each tells what it has read in the page's title, as JSON.

use trefoil::prelude::*;
use trefoil::serde_json::json;
use trefoil::{Cursor, GamepadButton, Result};

fn tenths<const N: usize>(numbers: impl Into<[f32; N]>) -> Vec<f64> {
    numbers.into().map(|number| (f64::from(number) * 10.0).round() / 10.0 + 0.0).into()
}

fn ahead() -> Camera {
    Camera::perspective(90.0).at(Vec3::Z * 4.0).looking_at(Vec3::ZERO)
}

/// An orbit, with a white spot where shaders are told that the mouse is.
pub fn pointer() -> Result<()> {
    let spot = Material::shader(Shader::new(
        "void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }",
        "uniform vec2 uMouse;
         void main() { gl_FragColor = vec4(vec3(distance(uMouse, gl_FragCoord.xy) < 20.0), 1.0); }",
    ));
    let (sky, mut clicks, mut right_clicks, mut spaces) = (Geometry::plane(2.0, 2.0), 0, 0, 0);
    App::new("pointer").camera(ahead()).orbit().on_demand().run(move |frame| {
        frame.draw(&sky, &spot, Vec3::ZERO).set_frustum_culled(false);
        let input = frame.input();
        clicks += u32::from(input.mouse_clicked(MouseButton::Left));
        right_clicks += u32::from(input.mouse_clicked(MouseButton::Right));
        spaces += u32::from(input.key_pressed(Key::Space));
        let (mouse, camera) = (tenths(input.mouse_position()), tenths(frame.camera().position()));
        let told = json!({ "mouse": mouse, "camera": camera, "clicks": [clicks, right_clicks], "spaces": spaces });
        frame.set_title(told.to_string());
    })
}

/// A white sheet that fills nine tenths of a picture of 3 by 2.
pub fn framed() -> Result<()> {
    let (sheet, white) = (Geometry::plane(0.9 * 12.0, 0.9 * 8.0), Material::basic());
    App::new("framed").framed_camera(ahead(), 1.5).orbit().on_demand().run(move |frame| {
        frame.draw(&sheet, &white, Vec3::ZERO);
    })
}

pub fn widget() -> Result<()> {
    let (cube, material, mut checked, mut presses) = (Geometry::cube(1.0), Material::normal(), false, 0);
    App::new("widget").camera(ahead()).orbit().on_demand().run(move |frame| {
        presses += u32::from(frame.input().mouse_pressed(MouseButton::Left));
        let window = trefoil::egui::Window::new("widget").fixed_pos([10.0, 10.0]);
        let shown = window.show(&frame.egui(), |ui| ui.checkbox(&mut checked, "check").rect.center());
        let at = shown.and_then(|shown| shown.inner).map(|at| json!({ "x": at.x, "y": at.y }));
        frame.draw(&cube, &material, Vec3::ZERO);
        let camera = tenths(frame.camera().position());
        frame.set_title(json!({ "at": at, "checked": checked, "presses": presses, "camera": camera }).to_string());
    })
}

/// It asks for the pointer from the start if the address says so. L and U lock and unlock it, F switches the full
/// screen, and G and H choose cursors.
pub fn shell() -> Result<()> {
    let (mut moved, locks_at_once) = (Vec2::ZERO, crate::pieces::query() == "lock");
    let (sheet, paint) = (Geometry::plane(2.0, 2.0), Material::basic());
    App::new("shell").on_demand().run(move |frame| {
        let input = frame.input().clone();
        if input.key_pressed(Key::L) || input.key_pressed(Key::U) || (locks_at_once && frame.count() == 0) {
            frame.lock_pointer(!input.key_pressed(Key::U));
        }
        if input.key_pressed(Key::F) {
            frame.set_fullscreen(!frame.is_fullscreen());
        }
        for (key, cursor) in [(Key::G, Cursor::Grab), (Key::H, Cursor::Hidden)] {
            if input.key_pressed(key) {
                frame.set_cursor(cursor);
            }
        }
        let (is_locked, is_full) = (input.is_pointer_locked(), frame.is_fullscreen());
        moved = if is_locked { moved + input.mouse_delta() } else { Vec2::ZERO };
        let mouse = tenths(input.mouse_position());
        let told = json!({ "isLocked": is_locked, "isFull": is_full, "moved": tenths(moved), "mouse": mouse });
        frame.draw(&sheet, &paint, Vec3::ZERO).set("color", if is_full { Color::GREEN } else { Color::BLUE });
        frame.set_title(told.to_string());
    })
}

pub fn gamepad() -> Result<()> {
    let (cube, material, mut presses) = (Geometry::cube(1.0), Material::normal(), 0);
    App::new("gamepad").on_demand().run(move |frame| {
        frame.draw(&cube, &material, Vec3::ZERO);
        let pad = frame.input().gamepad();
        presses += u32::from(pad.pressed(GamepadButton::South));
        let told = json!({
            "connected": pad.connected,
            "sticks": [tenths(pad.left_stick), tenths(pad.right_stick)],
            "triggers": tenths([pad.left_trigger, pad.right_trigger]),
            "held": [pad.held(GamepadButton::South), pad.held(GamepadButton::Left)],
            "presses": presses,
        });
        frame.set_title(told.to_string());
    })
}
