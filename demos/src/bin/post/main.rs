//! Post effects: bloom, then a pass of your own that makes an old television, then FXAA.

use trefoil::prelude::*;
use trefoil::shapes::Torus;

fn main() -> trefoil::Result<()> {
    let hexagon = Torus { radius: 1.5, tube: 0.03, tubular_segments: 6, ..Torus::default() }.build()?;
    let (neon, television) = (Material::basic(), Material::shader(shader!("television.frag")));
    App::new("post").samples(1).run(move |frame| {
        let time = frame.time();
        frame.set_camera(Camera::perspective(65.0));
        for index in 0..28 {
            let depth = (index as f32 * 0.7 - 1.5 * time).rem_euclid(28.0 * 0.7);
            let bend = 0.012 * depth * depth * vec2((0.4 * time).cos(), (0.5 * time).sin());
            let glow = Color::hsl(0.72 + 0.22 * (0.45 * index as f32).sin(), 1.0, 0.58) * (5.0 * (-0.2 * depth).exp());
            frame.draw(&hexagon, &neon, (bend.extend(-depth), Quat::from_rotation_z(0.12 * depth))).set("color", glow);
        }
        frame.post(Bloom::default()).post(&television).post(Fxaa);
    })
}
