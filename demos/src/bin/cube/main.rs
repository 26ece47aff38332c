//! The coloured rotating cube, from a three.js `ShaderMaterial` pasted as it is.

use trefoil::prelude::*;

fn main() -> trefoil::Result<()> {
    let cube = Geometry::cube(1.3);
    let material = Material::shader(shader!("cube.vert", "cube.frag"));
    App::new("cube").framed_camera(Camera::default(), 1.0).orbit().run(move |frame| {
        let time = frame.time();
        frame.draw(&cube, &material, Quat::from_rotation_y(0.7 * time) * Quat::from_rotation_x(0.3 * time));
    })
}
