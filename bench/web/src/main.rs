//! trefoil's two contestants, chosen by what follows the `#`. `three.ts` draws the same picture.

use trefoil::prelude::*;

const COUNT: usize = 10_000;
const SIDE: usize = 22;
const SPACING: f32 = 2.5;

fn position(index: usize) -> Vec3 {
    let cell = vec3((index % SIDE) as f32, (index / SIDE % SIDE) as f32, (index / SIDE / SIDE) as f32);
    (cell - (SIDE - 1) as f32 / 2.0) * SPACING
}

fn rotation(index: usize, frame: u64) -> Quat {
    Quat::from_axis_angle(vec3(0.6, 0.8, 0.0), frame as f32 / 60.0 + index as f32 * 0.001)
}

fn main() -> trefoil::Result<()> {
    let (cube, material) = (Geometry::cube(1.0), Material::shader(shader!("normal.vert", "normal.frag")));
    let camera = Camera::perspective(60.0).at(Vec3::Z * 80.0);
    let positions: Vec<Vec3> = (0..COUNT).map(position).collect();
    let app = App::new("moving").samples(1);

    if web_sys::window().and_then(|window| window.location().hash().ok()).is_some_and(|hash| hash == "#immediate") {
        return app.run(move |frame| {
            frame.set_camera(camera);
            for (index, &position) in positions.iter().enumerate() {
                frame.draw(&cube, &material, (position, rotation(index, frame.count())));
            }
        });
    }
    let mut scene = Scene::new();
    let nodes: Vec<NodeId> = positions.iter().map(|&at| scene.add(Node::mesh(&cube, &material).at(at))).collect();
    app.run(move |frame| {
        frame.set_camera(camera);
        for (index, &node) in nodes.iter().enumerate() {
            scene.node_mut(node)?.set_rotation(rotation(index, frame.count()));
        }
        frame.draw_scene(&mut scene);
        Ok(())
    })
}
