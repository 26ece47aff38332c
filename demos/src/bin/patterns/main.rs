//! A sheet of eight patterns, each a line or two of arithmetic.

use trefoil::prelude::*;

fn main() -> trefoil::Result<()> {
    let plane = Geometry::plane(2.0, 2.0);
    let material = Material::shader(shader!("patterns.frag"));
    App::new("patterns").camera(Camera::screen()).run(move |frame| {
        frame.draw(&plane, &material, Vec3::ZERO);
    })
}
