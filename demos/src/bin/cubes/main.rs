//! 100,000 cubes from a plain loop. trefoil merges the draws, and the shader knows nothing of it.

use trefoil::prelude::*;

fn main() -> trefoil::Result<()> {
    let cube = Geometry::cube(0.85);
    let material = Material::shader(shader!("cubes.vert", "cubes.frag"));
    let camera = Camera::perspective(50.0).at(vec3(30.0, 26.0, 52.0)).looking_at(Vec3::ZERO);
    App::new("cubes").camera(camera).orbit().run(move |frame| {
        let time = frame.time();
        for index in 0..100_000 {
            let (x, z) = ((index % 400) as f32 - 199.5, (index / 400) as f32 - 124.5);
            let radius = x.hypot(z);
            let y = 11.0 * (0.2 * radius - 1.2 * time + 1.0).cos() / (1.0 + 0.04 * radius);
            frame.draw(&cube, &material, vec3(x, y, z));
        }
    })
}
