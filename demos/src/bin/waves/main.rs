//! A flat plane that the vertex shader turns into a sea.

use std::f32::consts::FRAC_PI_2;

use trefoil::prelude::*;
use trefoil::shapes::Plane;

fn main() -> trefoil::Result<()> {
    let haze = Color::hex(0xffd9b8);
    // A vertex shader can only move the vertices that there are.
    let plane = Plane { width: 24.0, height: 24.0, width_segments: 240, height_segments: 240 }.build()?;
    let water = Material::shader(shader!("waves.vert", "waves.frag"))
        .with("uDeep", Color::hex(0x06305a))
        .with("uShallow", Color::hex(0x22c2c0))
        .with("uHaze", haze);
    let camera = Camera::perspective(45.0).at(vec3(0.0, 1.7, 4.5)).looking_at(Vec3::ZERO);
    App::new("waves").camera(camera).orbit().run(move |frame| {
        frame.surroundings().background = Some(haze.into());
        frame.draw(&plane, &water, Quat::from_rotation_x(-FRAC_PI_2));
    })
}
