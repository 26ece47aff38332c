//! An attribute of your own: a random number for each vertex.

use std::f32::consts::FRAC_PI_2;

use trefoil::prelude::*;
use trefoil::shapes::Plane;

fn main() -> trefoil::Result<()> {
    let field = Plane { width: 4.0, height: 4.0, width_segments: 32, height_segments: 32 }.build()?;
    let mut dice = fastrand::Rng::with_seed(7);
    let random: Vec<f32> = (0..field.vertex_count()).map(|_| dice.f32()).collect();
    field.set_attribute("aRandom", random);

    let material = Material::shader(shader!("spikes.vert", "spikes.frag"));
    let camera = Camera::perspective(36.0).at(vec3(2.4, 2.0, 2.9)).looking_at(vec3(0.0, 0.2, 0.0));
    App::new("spikes").framed_camera(camera, 1.5).orbit().run(move |frame| {
        frame.draw(&field, &material, Quat::from_rotation_x(-FRAC_PI_2));
    })
}
