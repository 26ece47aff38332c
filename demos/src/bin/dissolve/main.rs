//! A hook burns a running model away. Its lighting stays, and its shadow gets the same holes.

use std::f32::consts::FRAC_PI_2;

use trefoil::prelude::*;

fn main() -> trefoil::Result<()> {
    let mut scene = Scene::new();
    let panda = scene.add(Model::load("assets/red_panda.glb")?);
    scene.play(panda, 0)?;
    let burning = scene.set_hooks(panda, trefoil::include_glsl!("dissolve.glsl"))?;
    scene.add(Light::directional(Color::hex(0xfff0e0), 2.6).with_shadow().at(vec3(-0.6, 3.2, 2.4)));
    scene.add(Light::hemisphere(Color::hex(0xc0d4ff), Color::hex(0x706060), 1.6));

    let slate = Color::hex(0x47577d);
    scene.surroundings.background = Some(slate.into());
    let floor = Material::lambert().with("color", slate);
    scene.add(Node::mesh(&Geometry::circle(100.0), &floor).rotated(Quat::from_rotation_x(-FRAC_PI_2)));

    let view = Camera::perspective(30.0).at(vec3(1.0, 0.6, 0.7)).looking_at(Vec3::ZERO);
    let camera = scene.framing(panda, view, 0.72)?;
    App::new("dissolve").framed_camera(camera, 1.0).orbit().run(move |frame| {
        burning.set("uBurnt", 0.5 - 0.45 * (0.6 * frame.time() + 0.8).cos());
        frame.draw_scene(&mut scene);
        frame.post(Bloom::default());
    })
}
