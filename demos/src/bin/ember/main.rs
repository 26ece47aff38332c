//! A lit, shadowed scene with bloom, around a standard material that two hooks turn into cooling lava.

use std::f32::consts::{FRAC_PI_2, TAU};

use trefoil::prelude::*;

fn main() -> trefoil::Result<()> {
    let night = Color::hex(0x0c101c);
    let mut scene = Scene::new();
    scene.surroundings.background = Some(night.into());
    scene.surroundings.fog = Some(Fog::Linear { color: night, near: 6.0, far: 15.0 });
    scene.surroundings.tone_mapping = ToneMapping::Aces;
    scene.add(Light::hemisphere(Color::hex(0x7890d0), Color::hex(0x402010), 0.9));
    scene.add(Light::spot(Color::hex(0xd0e0ff), 260.0).with_cone(0.55, 0.7).with_shadow().at(vec3(-4.0, 6.0, 2.5)));
    scene.add(Light::point(Color::hex(0xff5a14), 9.0));

    let stone = Material::standard().with("color", Color::hex(0x646a78)).with("roughness", 0.65);
    let floor = Node::mesh(&Geometry::circle(20.0), &stone);
    scene.add(floor.rotated(Quat::from_rotation_x(-FRAC_PI_2)).at(vec3(0.0, -1.5, 0.0)));
    let (ball, glaze) = (Geometry::sphere(0.26), Material::physical().with("roughness", 0.35).with("clearcoat", 1.0));
    for turn in (0..12).map(|index| index as f32 / 12.0) {
        let place = Quat::from_rotation_y(TAU * turn) * vec3(2.3, -1.24, 0.0);
        let id = scene.add(Node::mesh(&ball, &glaze).at(place));
        scene.node_mut(id)?.set("color", Color::hsl(0.58 + 0.06 * (TAU * turn).cos(), 0.55, 0.55));
    }
    let lava = Material::standard().with("color", Color::hex(0x3a3536)).with_hooks(trefoil::include_glsl!("lava.glsl"));
    let knot = scene.add(Node::mesh(&Geometry::torus_knot(0.75, 0.26), &lava));

    let camera = Camera::perspective(40.0).at(vec3(0.0, 1.5, 6.8)).looking_at(vec3(0.0, -0.5, 0.0));
    App::new("ember").framed_camera(camera, 1.2).orbit().run(move |frame| {
        scene.node_mut(knot)?.set_rotation(Quat::from_rotation_y(0.25 * frame.time()));
        frame.draw_scene(&mut scene);
        frame.post(Bloom { strength: 1.3, threshold: 0.45, ..Bloom::default() });
        Ok(())
    })
}
