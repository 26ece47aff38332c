//! Derivatives: facets with no normals, and contour lines of one width at any distance.

use trefoil::prelude::*;
use trefoil::shapes::Polyhedron;

fn main() -> trefoil::Result<()> {
    let globe = Polyhedron { detail: 9, ..Polyhedron::default() }.build()?;
    let material = Material::shader(shader!("derivatives.vert", "derivatives.frag"));
    App::new("derivatives").framed_camera(Camera::default(), 1.0).orbit().run(move |frame| {
        frame.surroundings().background = Some(Color::hex(0x141a2e).into());
        frame.draw(&globe, &material, Quat::from_rotation_y(0.2 * frame.time()));
    })
}
