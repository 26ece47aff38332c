//! One red point, with no attributes at all: the least that can be drawn.

use trefoil::prelude::*;

fn main() -> trefoil::Result<()> {
    let point = Geometry::points(1);
    let material = Material::shader(shader!("point.vert", "point.frag"));
    App::new("point").run(move |frame| {
        frame.draw(&point, &material, Vec3::ZERO);
    })
}
