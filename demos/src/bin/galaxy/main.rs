//! A galaxy of points, the classic three.js exercise, with the JavaScript for each step beside it.

use std::f32::consts::TAU;

use trefoil::prelude::*;

fn main() -> trefoil::Result<()> {
    let mut dice = fastrand::Rng::with_seed(3);
    let (mut positions, mut colors) = (Vec::new(), Vec::new());
    for star in 0..60_000 {
        let radius = 4.0 * dice.f32().powf(1.4);
        let arm = Quat::from_rotation_y(TAU * (star % 3) as f32 / 3.0 - 1.3 * radius);
        let scatter = (vec3(dice.f32(), dice.f32(), dice.f32()) - 0.5).normalize() * dice.f32().powf(0.8);
        positions.push(arm * (radius * Vec3::X) + scatter * vec3(1.0, 0.4, 1.0) * (0.4 + 0.16 * radius));
        colors.push(Color::hex(0xffa868).lerp(Color::hex(0x4878ff), (radius / 2.4).min(1.0)));
    }

    // geometry.setAttribute("position", new THREE.BufferAttribute(positions, 3))
    let geometry = Geometry::new()
        .with_attribute("position", positions)
        .with_attribute("color", colors)
        .with_primitive(Primitive::Points); // new THREE.Points(geometry, material)

    // new THREE.ShaderMaterial({ vertexShader, fragmentShader, uniforms: { uSize: { value: 0.07 } }, ... })
    let material = Material::shader(shader!("galaxy.vert", "galaxy.frag"))
        .with("uSize", 0.07)
        .with_vertex_colors(true)
        .with_depth_write(false)
        .with_blending(Blending::Additive);

    let mut scene = Scene::new();
    scene.add(Node::mesh(&geometry, &material));

    // new THREE.PerspectiveCamera(45), new OrbitControls(camera, canvas), renderer.setAnimationLoop(...)
    let camera = Camera::perspective(45.0).at(vec3(0.0, 4.0, 6.0)).looking_at(vec3(0.0, -0.4, 0.0));
    App::new("galaxy").framed_camera(camera, 1.5).orbit().run(move |frame| frame.draw_scene(&mut scene))
}
