//! A still picture that is drawn only on demand: drag for another Julia set, and let go to cost nothing.

use trefoil::prelude::*;

fn main() -> trefoil::Result<()> {
    let plane = Geometry::plane(2.0, 2.0);
    let julia = Material::shader(shader!("still.frag"));
    let mut seed = vec2(-0.765, 0.16);
    App::new("still").camera(Camera::screen()).on_demand().run(move |frame| {
        if frame.input().mouse_held(MouseButton::Left) {
            seed += 0.3 * frame.input().mouse_delta() / frame.size().as_vec2();
        }
        frame.draw(&plane, &julia, Vec3::ZERO).set("uSeed", seed);
    })
}
