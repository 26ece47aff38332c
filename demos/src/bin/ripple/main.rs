//! A picture that ripples under the mouse.

use trefoil::prelude::*;

fn main() -> trefoil::Result<()> {
    let plane = Geometry::plane(2.0, 2.0);
    let picture = Texture::load("assets/dusk.png")?.with_srgb(true);
    let material = Material::shader(shader!("ripple.frag")).with("uPicture", picture);
    let mut centre = vec2(0.5, 0.45);
    App::new("ripple").camera(Camera::screen()).run(move |frame| {
        if frame.input().mouse_delta() != Vec2::ZERO || frame.input().mouse_pressed(MouseButton::Left) {
            // The mouse counts down from the top, and UVs count up from the bottom.
            let mouse = frame.input().mouse_position() / frame.size().as_vec2();
            centre = vec2(mouse.x, 1.0 - mouse.y);
        }
        frame.draw(&plane, &material, Vec3::ZERO).set("uCentre", centre);
    })
}
