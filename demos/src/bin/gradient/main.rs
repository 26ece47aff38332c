//! The UV gradient: a varying gives each pixel its own place.

use trefoil::prelude::*;

fn main() -> trefoil::Result<()> {
    let plane = Geometry::plane(2.0, 2.0);
    let material = Material::shader(shader!("gradient.frag"));
    App::new("gradient").camera(Camera::screen()).run(move |frame| {
        frame.draw(&plane, &material, Vec3::ZERO);
    })
}
