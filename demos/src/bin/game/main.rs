//! A first-person game on a lake at night: set 30 of its 600 lanterns free before the panda does.

use trefoil::prelude::*;
use trefoil::shapes::{Circle, Cuboid, Lathe};
use trefoil::{Fly, Mirror, include_glsl};

const EYES: Vec3 = vec3(0.0, 0.95, 0.0);
/// The seconds from the water to the stars.
const FLIGHT: f32 = 70.0;
const HELP: &str = "Walk into 30 lanterns\nbefore the panda does.\nWASD, a gamepad or two fingers";

struct Lantern {
    home: Vec3,
    tint: Color,
    /// The seconds since it was set free.
    flown: Option<f32>,
}

fn main() -> trefoil::Result<()> {
    let mut scene = Scene::new();
    scene.surroundings.tone_mapping = ToneMapping::Aces;
    scene.surroundings.fog = Some(Fog::Linear { color: Color::hex(0x303c78), near: 8.0, far: 110.0 });
    scene.add(Light::hemisphere(Color::hex(0x7090ff), Color::hex(0xffb070), 0.55));
    scene.add(Light::directional(Color::hex(0xa0c0ff), 2.0).at(vec3(0.22, 0.33, -1.0)));
    let stars = Material::basic().with_side(Side::Back).with_fog(false).with_hooks(include_glsl!("sky.glsl"));
    let sky = scene.add(Node::mesh(&Geometry::sphere(900.0), &stars));
    // Drawn last, it is shaded only where it shows.
    scene.node_mut(sky)?.set_render_order(1);
    let water = Material::lambert().with_fog(false).with_hooks(include_glsl!("water.glsl"));
    let mut lake = Mirror::new(&Geometry::circle(900.0)).with_material(&water).with_resolution(0.5);
    let lying = Quat::from_rotation_arc(Vec3::Z, Vec3::Y);

    let lacquer = |color| Material::phong().with("color", Color::hex(color)).with_hooks(include_glsl!("beam.glsl"));
    let (red, black) = (lacquer(0xe04820), lacquer(0x383848));
    let beam = |width, height, depth| Cuboid { width, height, depth, width_segments: 16, ..Cuboid::default() }.build();
    let (mut pillars, mut lanterns) = (Vec::new(), Vec::new());
    for gate in (0..6).map(|gate| vec3(-2.2, 0.0, -12.0) - vec3(1.1, 0.0, 8.0) * gate as f32) {
        let mut build = |shape: Geometry, paint, x, y| scene.add(Node::mesh(&shape, paint).at(gate + vec3(x, y, 0.0)));
        build(beam(6.6, 0.17, 0.7)?, &black, 0.0, 4.72);
        build(beam(6.1, 0.3, 0.46)?, &red, 0.0, 4.5);
        build(beam(5.0, 0.27, 0.16)?, &red, 0.0, 3.6);
        build(beam(0.3, 0.8, 0.14)?, &red, 0.0, 4.05);
        for x in [-1.9, 1.9] {
            build(Geometry::cylinder(0.21, 4.5), &red, x, 2.25);
            build(Geometry::cylinder(0.27, 0.5), &black, x, 0.25);
            pillars.push(gate + Vec3::X * x);
        }
        let hung = [-1.3, -0.65, 0.0, 0.65, 1.3].map(|x| gate + vec3(x, 3.15, 0.1));
        lanterns.extend(hung.map(|home| Lantern { home, tint: Color::hex(0xffa040), flown: None }));
    }

    let pad = Circle { theta_length: 5.8, ..Circle::default() }.build()?;
    let (leaf, mut dice) = (Material::lambert().with("color", Color::hex(0x3c8050)), fastrand::Rng::with_seed(3));
    for index in 0..570 {
        let far = (index as f32).sqrt() + dice.f32();
        let home = Vec3::NEG_Z * 9.0 + Quat::from_rotation_y(2.4 * index as f32) * Vec3::X * far;
        let flown = (index % 2 == 0).then(|| FLIGHT * dice.f32());
        lanterns.push(Lantern { home, tint: Color::hsl(0.025 + 0.06 * dice.f32(), 1.0, 0.56), flown });
        for side in (0..3).filter(|_| flown.is_none()) {
            let (turn, size) = (Quat::from_rotation_y(2.1 * side as f32 + far), 0.12 + 0.16 * dice.f32());
            let place = home + turn * vec3(0.17 + size, 0.05 * size, 0.0);
            scene.add(Node::mesh(&pad, &leaf).at(place).rotated(turn * lying).scaled(Vec3::splat(size)));
        }
    }
    let rib = |ring| Vec2::from_angle(0.19 * ring as f32) * vec2(0.13, 0.17) + vec2(0.0, 0.16);
    let shell = Lathe { points: (-6..=6).map(rib).collect(), segments: 16, ..Lathe::default() }.build()?;
    let paper = Material::basic().with_side(Side::Double).with_hooks(include_glsl!("paper.glsl"));

    let panda = scene.add(Model::load("assets/red_panda.glb")?);
    scene.play(panda, "Wave")?.seek(0.3);
    let (mut rival, mut heading) = (vec3(1.35, 0.0, -3.9), Quat::from_rotation_y(-0.6));
    let (mut scores, mut applause, mut has_begun) = ([0; 2], 0.0, false);

    let camera = Camera::perspective(46.0).at(EYES).looking_at(vec3(0.0, 1.2, -10.0));
    App::new("game").size(1280, 720).framed_camera(camera, 1.15).run(move |frame| {
        if frame.input().mouse_pressed(MouseButton::Left) && frame.input().touches().is_empty() {
            frame.lock_pointer(true);
        }
        Fly::new(3.5).update(frame);
        let outside = |feet: Vec3, pillar: &Vec3| *pillar + (feet - *pillar).clamp_length_min(0.5);
        let player = pillars.iter().fold(frame.camera().position().with_y(0.0).clamp_length_max(60.0), outside);
        frame.set_camera(frame.camera().at(player + EYES));
        frame.light(Light::point(Color::hex(0xffe0c0), 32.0), player + vec3(-1.0, 2.0, 0.0));
        has_begun |= player.length() > 0.1;

        let (seconds, winner) = (frame.delta().min(0.1), scores.iter().position(|&score| score >= 30));
        applause = winner.map_or(0.0, |_| applause + seconds);
        scores = if applause > 4.0 { [0; 2] } else { scores };
        let is_racing = has_begun && winner.is_none();
        scene.cross_fade(panda, if is_racing { "Run" } else { "Wave" }, 0.3)?;
        let afloat = lanterns.iter().filter(|lantern| is_racing && lantern.flown.is_none() && lantern.home.y == 0.0);
        let nearest = afloat.map(|lantern| lantern.home - rival).min_by(|a, b| a.length().total_cmp(&b.length()));
        if let Some(way) = nearest {
            heading = heading.rotate_towards(Quat::from_rotation_y(way.x.atan2(way.z)), 6.0 * seconds);
            rival = pillars.iter().fold(rival + heading * Vec3::Z * 1.8 * seconds, outside);
        }
        scene.node_mut(panda)?.set_position(rival).set_rotation(heading);

        let hands = [(player + (frame.camera().rotation * Vec3::NEG_Z).with_y(0.0) * 1.4, 1.1), (rival, 0.6)];
        for (index, Lantern { home, tint, flown }) in lanterns.iter_mut().enumerate() {
            let finder = hands.iter().position(|(hand, reach)| hand.distance(*home) < *reach);
            if let Some(finder) = finder.filter(|_| is_racing && flown.is_none()) {
                (scores[finder], *flown) = (scores[finder] + 1, Some(0.0));
            }
            // Every other one sets out again by itself, so the sky is never empty.
            *flown = flown.filter(|&age| age < FLIGHT || index % 2 == 0).map(|age| age % FLIGHT + seconds);
            let (age, sway) = (flown.unwrap_or(0.0), (frame.time() + 7.0 * home.x).sin());
            let place = *home + vec3(0.1, 0.22, -0.3) * age + Vec3::Y * 1.25 * (3.0 * age).tanh();
            let size = (1.0 + 0.012 * age) * (0.2 * (FLIGHT - age)).clamp(0.01, 1.0);
            frame.draw(&shell, &paper, (place, Quat::from_rotation_z(0.07 * sway), size)).set("color", *tint);
            let mut flame = Light::point(tint.lerp(Color::WHITE, 0.1), 1.2 + 0.2 * sway);
            flame.distance = 3.0;
            frame.light(flame, place + Vec3::Y * 0.25);
        }
        frame.draw_scene(&mut scene);
        water.set("uFeet", [player, rival]);
        lake.draw(frame, lying);
        frame.post_linear(Bloom { strength: 0.8, radius: 0.6, threshold: 0.7 });

        let (bottom, em) = (frame.size().y as f32, frame.size().min_element() as f32 / 24.0);
        let verdict = winner.map_or("", |winner| ["You win!", "The panda wins."][winner]);
        let score = format!("You {}   Panda {}\n{verdict}", scores[0], scores[1]);
        let help = if has_begun { "" } else { HELP };
        for (words, y, size) in [(&*score, 0.7 * em, 1.1 * em), (help, bottom - 3.0 * em, 0.65 * em)] {
            frame.text(words, vec2(em, y) + 0.06 * size, size, Color::hex(0x101430));
            frame.text(words, vec2(em, y), size, Color::hex(0xfff0d8));
        }
        Ok(())
    })
}
