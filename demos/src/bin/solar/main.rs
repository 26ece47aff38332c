//! A solar system as a scene graph, with its orbits and stars as immediate draws beside it.

use std::f32::consts::TAU;

use trefoil::prelude::*;
use trefoil::shapes::Ring;

/// Each planet's distance, radius and colour.
const PLANETS: [(f32, f32, u32); 4] =
    [(1.7, 0.17, 0xd9875a), (2.7, 0.32, 0x3d8fe0), (3.8, 0.24, 0xe0503c), (5.2, 0.5, 0xe8c890)];

fn main() -> trefoil::Result<()> {
    let (ball, mut scene) = (Geometry::sphere(1.0), Scene::new());
    scene.add(Light::point(Color::hex(0xfff0d8), 45.0));
    scene.add(Light::hemisphere(Color::hex(0xb0c0ff), Color::hex(0x202040), 1.0));
    let fire = Material::basic().with("color", Color::linear(4.0, 1.5, 0.3));
    scene.add(Node::mesh(&ball, &fire).scaled(Vec3::splat(0.75)));

    // A child moves with its parent: to turn an arm is to swing its planet, and the moon that the planet holds.
    let (mut arms, mut planets) = (Vec::new(), Vec::new());
    for (distance, radius, color) in PLANETS {
        let rock = Material::standard().with("color", Color::hex(color)).with("roughness", 0.6);
        let arm = scene.add(Node::new());
        planets.push(scene.add_to(arm, Node::mesh(&ball, &rock).at(distance * Vec3::X).scaled(Vec3::splat(radius)))?);
        arms.push((arm, 2.0 / distance.powf(1.5)));
    }
    let moon = Node::mesh(&ball, &Material::standard()).at(vec3(1.8, 0.4, 0.0)).scaled(Vec3::splat(0.28));
    scene.add_to(planets[1], moon)?;
    arms.push((planets[1], 2.0));
    let ring = Ring { inner_radius: 1.35, outer_radius: 2.1, theta_segments: 64, ..Ring::default() }.build()?;
    let ice = Material::basic().with("color", Color::hex(0xa8906c)).with_side(Side::Double);
    scene.add_to(planets[3], Node::mesh(&ring, &ice).rotated(Quat::from_rotation_x(1.75)))?;

    let mut dice = fastrand::Rng::with_seed(1);
    let sky: Vec<Vec3> =
        (0..4000).map(|_| 90.0 * (vec3(dice.f32(), dice.f32(), dice.f32()) - 0.5).normalize()).collect();
    let stars = Geometry::new().with_attribute("position", sky).with_primitive(Primitive::Points);
    let starlight = Material::points().with("size", 0.4).with("color", Color::hex(0x8890b0));

    let camera = Camera::perspective(38.0).at(vec3(0.0, 4.6, 10.4)).looking_at(vec3(0.0, -0.6, 0.0));
    App::new("solar").framed_camera(camera, 1.5).orbit().run(move |frame| {
        for (index, &(arm, speed)) in arms.iter().enumerate() {
            scene.node_mut(arm)?.set_rotation(Quat::from_rotation_y(speed * frame.time() + 4.0 * index as f32 + 2.8));
        }
        frame.draw_scene(&mut scene);

        // These are in no scene. They are there because this frame draws them.
        frame.draw(&stars, &starlight, Vec3::ZERO);
        for (distance, _, color) in PLANETS {
            let point = |step: u32| Quat::from_rotation_y(TAU * step as f32 / 96.0) * (distance * Vec3::X);
            (0..96).for_each(|step| frame.line(point(step), point(step + 1), Color::hex(color) * 0.25));
        }
        frame.post(Bloom::default());
        Ok(())
    })
}
