//! A ray-marched scene, written as it would be on Shadertoy.

use trefoil::prelude::*;

fn main() -> trefoil::Result<()> {
    let plane = Geometry::plane(2.0, 2.0);
    let material = Material::shader(shader!("shadertoy.frag"));
    App::new("shadertoy").camera(Camera::screen()).samples(1).run(move |frame| {
        frame.draw(&plane, &material, Vec3::ZERO);
    })
}
