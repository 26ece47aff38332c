//! Walk blends into run and back, while the upper body waves, under a shader of our own.

use std::f32::consts::FRAC_PI_2;

use trefoil::prelude::*;

struct Runner {
    panda: NodeId,
    belt: NodeId,
    distance: f32,
}

fn main() -> trefoil::Result<()> {
    let model = Model::load("assets/red_panda.glb")?;
    let fur = Material::shader(shader!("lit.vert", "fur.frag"));
    let rubber = Material::shader(shader!("lit.vert", "belt.frag"));
    let (dusk, lying) = (Color::hex(0x27304f), Quat::from_rotation_x(-FRAC_PI_2));
    let mut scene = Scene::new();
    scene.surroundings.background = Some(dusk.into());
    scene.add(Light::directional(Color::hex(0xfff0e0), 2.6).with_shadow().at(vec3(-2.0, 3.5, 2.5)));
    scene.add(Light::hemisphere(Color::hex(0xc0d4ff), Color::hex(0x706060), 1.5));

    let mut runners = Vec::new();
    for lane in [-1.0, 0.0, 1.0] {
        let stand = scene.add(Node::new().at(Vec3::X * 1.3 * lane).rotated(Quat::from_rotation_y(-0.62 - 0.12 * lane)));
        let panda = scene.add_to(stand, model.clone())?;
        scene.set_material(panda, &fur)?;
        // Both gaits start a quarter of the way into a stride.
        scene.mix(panda, "Walk")?.seek(0.3);
        scene.mix(panda, "Run")?.seek(0.2);
        let chest = scene.find_in(panda, "chest")?;
        scene.mix(panda, "Wave")?.seek(0.84 + 0.6 * lane).limit_to(&[chest])?;
        let belt = scene.add_to(stand, Node::mesh(&Geometry::circle(0.62), &rubber).rotated(lying))?;
        runners.push(Runner { panda, belt, distance: 0.0 });
    }

    let camera = Camera::perspective(24.0).at(vec3(0.0, 1.7, 6.5)).looking_at(Vec3::Y * 0.5);
    App::new("gait").framed_camera(camera, 1.5).orbit().run(move |frame| {
        for (place, runner) in runners.iter_mut().enumerate() {
            let pace = 0.5 + 0.5 * (0.6 * (frame.time() - 1.0) + FRAC_PI_2 * (2 - place) as f32).cos();
            // With one length of stride for both clips, the feet stay in step.
            let stride = 1.2 - 0.55 * pace;
            for (clip, weight) in [("Walk", 1.0 - pace), ("Run", pace)] {
                let mut layer = scene.layer(runner.panda, clip)?;
                let speed = layer.duration() / stride;
                layer.set_weight(weight).set_speed(speed);
            }
            runner.distance += frame.delta() * (0.5 + 0.45 * pace) / stride;
            let glow = Color::hsl(0.53 + 0.52 * pace, 0.9, 0.6);
            scene.node_mut(runner.panda)?.set("uGlow", glow);
            scene.node_mut(runner.belt)?.set("uGlow", glow).set("uDistance", runner.distance);
        }
        frame.draw_scene(&mut scene);
        Ok(())
    })
}
