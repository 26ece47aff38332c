//! 65,536 particles that live on the GPU: each frame, a shader makes their next places from their last.

use trefoil::prelude::*;

const SIDE: u32 = 256;

fn main() -> trefoil::Result<()> {
    // One texel for each particle. A shader cannot read what it is writing, so there are two.
    // They hold the bits of floats as whole numbers, which every phone can draw to.
    let mut state = [(); 2].map(|()| RenderTarget::new(SIDE, SIDE).with_format(Format::Rgba32Uint).without_depth());
    let (plane, step) = (Geometry::plane(2.0, 2.0), Material::shader(shader!("step.frag")));
    let points = Geometry::points(SIDE * SIDE);
    let sparks = Material::shader(shader!("sparks.vert", "sparks.frag"))
        .with_blending(Blending::Additive)
        .with_depth_write(false);

    let camera = Camera::perspective(42.0).at(vec3(0.0, 0.0, 2.9)).looking_at(Vec3::ZERO);
    App::new("particles").framed_camera(camera, 1.2).samples(1).orbit().run(move |frame| {
        state.swap(0, 1);
        step.set("uBefore", &state[0]).set("uSeconds", frame.delta().min(0.05)).set("uIsFirst", frame.count() == 0);
        frame.draw_to(&state[1], |frame| {
            frame.set_camera(Camera::screen());
            frame.draw(&plane, &step, Vec3::ZERO);
        });
        frame.draw(&points, &sparks, Quat::from_rotation_y(0.15 * frame.time())).set("uState", &state[1]);
    })
}
