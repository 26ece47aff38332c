//! One flat colour: the smallest fragment shader.

use trefoil::prelude::*;

fn main() -> trefoil::Result<()> {
    let plane = Geometry::plane(2.0, 2.0);
    let material = Material::shader(shader!("flat.frag"));
    App::new("flat").camera(Camera::screen()).run(move |frame| {
        frame.draw(&plane, &material, Vec3::ZERO);
    })
}
