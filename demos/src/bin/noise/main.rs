//! Four kinds of noise: value, simplex, cellular and layered.

use trefoil::prelude::*;

fn main() -> trefoil::Result<()> {
    let plane = Geometry::plane(2.0, 2.0);
    let material = Material::shader(shader!("noise.frag"));
    App::new("noise").camera(Camera::screen()).run(move |frame| {
        frame.draw(&plane, &material, Vec3::ZERO);
    })
}
