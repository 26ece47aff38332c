//! A gradient that time moves.

use trefoil::prelude::*;

fn main() -> trefoil::Result<()> {
    let plane = Geometry::plane(2.0, 2.0);
    let material = Material::shader(shader!("pulse.frag"));
    App::new("pulse").camera(Camera::screen()).run(move |frame| {
        frame.draw(&plane, &material, Vec3::ZERO);
    })
}
