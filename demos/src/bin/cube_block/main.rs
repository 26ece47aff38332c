//! The cube a third time, turned by a uniform block whose speed and axis are on sliders.

use trefoil::prelude::*;

fn main() -> trefoil::Result<()> {
    let cube = Geometry::cube(1.3);
    let material = Material::shader(shader!("cube_block.vert", "cube_block.frag"))
        .with("axis", vec3(0.4, 1.0, 0.2))
        .with("speed", 0.8);
    App::new("cube_block").framed_camera(Camera::default(), 1.0).orbit().run(move |frame| {
        frame.draw(&cube, &material, Vec3::ZERO);
        frame.sliders();
    })
}
