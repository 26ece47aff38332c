//! Picking: the shape under the mouse lights up, and a pin stands where the ray meets it.

use trefoil::prelude::*;

fn main() -> trefoil::Result<()> {
    let mut scene = Scene::new();
    scene.surroundings.background = Some(Color::hex(0x1a1f33).into());
    let shapes = [Geometry::sphere(0.42), Geometry::cube(0.6), Geometry::torus(0.3, 0.13), Geometry::cone(0.38, 0.75)];
    let clay = Material::standard().with("roughness", 0.4);
    for index in 0..35 {
        let place = 1.1 * vec3((index % 7) as f32 - 3.0, (index / 7) as f32 - 2.0, 0.0);
        let tilt = Quat::from_rotation_y(index as f32) * Quat::from_rotation_x(0.6);
        let id = scene.add(Node::mesh(&shapes[(index + 3) % 4], &clay).at(place).rotated(tilt));
        scene.node_mut(id)?.set("color", Color::hsl(0.6 + 0.025 * (place.x + place.y), 0.5, 0.55));
    }
    let (pin, white) = (Geometry::cone(0.07, 0.5), Material::basic());

    let (mut pointer, mut lit) = (vec2(0.515, 0.47), None);
    let camera = Camera::perspective(36.0).at(vec3(0.0, 0.0, 9.5)).looking_at(Vec3::ZERO);
    App::new("picking").framed_camera(camera, 1.5).orbit().on_demand().run(move |frame| {
        let size = frame.size().as_vec2();
        if frame.input().mouse_delta() != Vec2::ZERO || frame.input().mouse_pressed(MouseButton::Left) {
            pointer = frame.input().mouse_position() / size;
        }
        if let Some(node) = lit.take() {
            scene.node_mut(node)?.unset("emissive");
        }
        if let Some(hit) = scene.pick(frame.camera().ray(pointer * size, frame.size())) {
            scene.node_mut(hit.node)?.set("emissive", Color::hex(0xff6a00));
            frame.draw(&pin, &white, (hit.point + 0.25 * hit.normal, Quat::from_rotation_arc(Vec3::NEG_Y, hit.normal)));
            lit = Some(hit.node);
        }
        frame.draw_scene(&mut scene);
        Ok(())
    })
}
