//! A product viewer: a vase in a glaze of our own, lit and shadowed by one call. Space or a click changes it.

use std::f32::consts::{FRAC_PI_2, TAU};

use trefoil::prelude::*;
use trefoil::shapes::Lathe;

const GLAZES: [u32; 4] = [0x0f5f78, 0x8c1424, 0xe8e2d4, 0x1c1c24];

fn main() -> trefoil::Result<()> {
    let outline = |share: f32| vec2(0.33 + 0.24 * (TAU * 0.95 * share - 0.55).sin() + 0.06 * share, 1.6 * share);
    let points = (0..=64).map(|step| outline(step as f32 / 64.0)).collect();
    let vase = Lathe { points, segments: 96, ..Lathe::default() }.build()?;
    let glaze = Material::shader(shader!("glaze.vert", "glaze.frag")).with_side(Side::Double);

    let (mut scene, wall) = (Scene::new(), Color::hex(0xd8cfc4));
    scene.surroundings.background = Some(wall.into());
    scene.surroundings.tone_mapping = ToneMapping::Neutral;
    scene.add(Light::directional(Color::hex(0xfff4e6), 2.4).with_shadow().at(vec3(-3.0, 4.0, 2.5)));
    scene.add(Light::directional(Color::hex(0xdce8ff), 1.2).at(vec3(4.0, 1.5, -1.0)));
    scene.add(Light::hemisphere(Color::WHITE, wall, 1.2));
    scene.add(Node::mesh(&Geometry::cylinder(0.85, 0.12), &Material::standard()).at(vec3(0.0, -0.06, 0.0)));
    let floor = Node::mesh(&Geometry::circle(10.0), &Material::shadow().with("opacity", 0.25));
    scene.add(floor.at(vec3(0.0, -0.12, 0.0)).rotated(Quat::from_rotation_x(-FRAC_PI_2)));
    let product = scene.add(Node::mesh(&vase, &glaze));

    let mut chosen = 0;
    let camera = Camera::perspective(30.0).at(vec3(0.0, 1.9, 4.2)).looking_at(vec3(0.0, 0.65, 0.0));
    App::new("showroom").framed_camera(camera, 1.0).orbit().run(move |frame| {
        if frame.input().key_pressed(Key::Space) || frame.input().mouse_clicked(MouseButton::Left) {
            chosen = (chosen + 1) % GLAZES.len();
        }
        glaze.set("uGlaze", Color::hex(GLAZES[chosen]));
        scene.node_mut(product)?.set_rotation(Quat::from_rotation_y(0.3 * frame.time()));
        frame.draw_scene(&mut scene);
        Ok(())
    })
}
