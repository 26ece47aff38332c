//! A product page: a camera on a transparent canvas, with contact shadows, occlusion and labels that follow its parts.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use trefoil::prelude::*;
use trefoil::{ContactShadows, Occlusion, Orbit, Text};

struct Label {
    part: &'static str,
    spot: Vec3,
    words: [&'static str; 2],
    /// From the spot to the words, in a wide picture and in a tall one. They go on to the side of its x.
    ways: [Vec2; 2],
}

const LABELS: [Label; 4] = [
    Label {
        part: "shutter",
        spot: vec3(-0.03, 0.11, 0.0),
        words: ["Silent shutter", "Cloth, up to 1/500 s"],
        ways: [vec2(-0.34, -0.1), vec2(0.001, -0.8)],
    },
    Label {
        part: "viewfinder",
        spot: vec3(0.075, 0.03, 0.01),
        words: ["Bright finder", "Life size, with frame lines"],
        ways: [vec2(0.48, -0.16), vec2(-0.001, -0.52)],
    },
    Label {
        part: "body",
        spot: vec3(-0.6, 0.27, 0.165),
        words: ["Real leather", "On solid brass, 480 g"],
        ways: [vec2(-0.36, 0.08), vec2(0.001, 0.58)],
    },
    Label {
        part: "front lens",
        spot: vec3(0.1, -0.05, 0.05),
        words: ["35 mm f/1.4", "Seven coated elements"],
        ways: [vec2(0.4, 0.06), vec2(-0.001, 0.86)],
    },
];

/// The parts that come away, and how far.
const LOOSE: [(&str, Vec3); 5] = [
    ("focus ring", vec3(0.0, 0.0, 0.1)),
    ("aperture ring", vec3(0.0, 0.0, 0.23)),
    ("front lens", vec3(0.0, 0.0, 0.42)),
    ("speed dial", vec3(0.0, 0.07, 0.0)),
    ("rewind knob", vec3(0.0, 0.07, 0.0)),
];

const DISTANCE: f32 = 5.0;
/// The panorama holds shares of this light, since some GPUs clip an environment at white.
const BRIGHTEST: f32 = 8.0;

/// The labels stand beside the product or, in a tall picture, above and below it. All lengths are in pixels.
struct Layout {
    is_tall: bool,
    /// What one unit of the scene takes.
    unit: f32,
    em: f32,
    /// The corners of what the labels keep within.
    stage: [Vec2; 2],
}

impl Layout {
    fn new(picture: Vec2) -> Self {
        let is_tall = picture.x < 1.05 * picture.y;
        let (room, em) = if is_tall { (vec2(1.9, 2.9), 0.092) } else { (vec2(2.84, 1.6), 0.062) };
        let unit = (picture / room).min_element();
        Self {
            is_tall,
            unit,
            em: em * unit,
            stage: [-0.5, 0.5].map(|side| 0.5 * picture + side * (room - 0.24) * unit),
        }
    }
}

fn main() -> trefoil::Result<()> {
    let mut scene = Scene::new();
    let product = scene.add(Model::load("assets/rangefinder.glb")?);
    scene.surroundings.background = Some(Background::Transparent);
    scene.surroundings.environment = Some(studio()?);
    scene.surroundings.environment_intensity = BRIGHTEST;
    scene.surroundings.tone_mapping = ToneMapping::Neutral;
    scene.add(Light::directional(Color::hex(0xfff4e6), 1.0).at(vec3(-1.5, 4.0, 2.5)));
    scene.add(Light::rect(Color::WHITE, 3.0, 0.5, 1.4).aimed_at(Vec3::Y * 0.5).at(vec3(1.8, 0.5, 0.7)));
    let mut loose = Vec::new();
    for (name, way) in LOOSE {
        let part = scene.find_in(product, name)?;
        loose.push((part, scene.node(part)?.position(), way));
    }

    let mut shadows = ContactShadows::new(2.3);
    (shadows.height, shadows.blur, shadows.opacity) = (0.7, 0.25, 0.9);
    let pool = Material::shader(shader!("pool.frag")).with_transparent(true).with_depth_write(false);
    let (ground, middle) = (Geometry::plane(2.2, 2.2), vec3(0.1, 0.0, 0.15));
    let pen = Material::wide_line().with_depth_test(false).with_depth_write(false).with_tone_mapped(false);
    let mut orbit = Orbit::new().with_pan(false).with_distance(DISTANCE..=DISTANCE).with_polar_angle(1.0..=1.5);

    let camera = Camera::default().at(vec3(0.12, 1.85, 4.9)).looking_at(vec3(0.12, 0.38, 0.1));
    App::new("product").size(1280, 720).camera(camera).run(move |frame| {
        let (layout, mut camera) = (Layout::new(frame.size().as_vec2()), frame.camera());
        let fov = 2.0 * (0.5 * frame.size().y as f32 / layout.unit / DISTANCE).atan().to_degrees();
        camera.projection = Camera::perspective(fov).with_range(1.0, 12.0).projection;
        frame.set_camera(camera);
        orbit.update(frame);

        let phase = TAU * (frame.time() - 1.0) / 9.0;
        let open = 0.5 - 0.5 * (PI * (0.6 + phase.cos()).clamp(0.0, 1.0)).cos();
        scene.node_mut(product)?.set_rotation(Quat::from_rotation_y(0.48 + 0.1 * (0.5 * phase).cos()));
        for &(part, rest, way) in &loose {
            let unscrewed = Quat::from_scaled_axis(2.0 * (1.0 - open) * way);
            scene.node_mut(part)?.set_position(rest + open * way).set_rotation(unscrewed);
        }

        frame.draw_scene(&mut scene);
        frame.draw(&ground, &pool, (middle, Quat::from_rotation_x(-FRAC_PI_2))).set_render_order(-2);
        shadows.draw(frame, middle);
        frame.post(&Occlusion { strength: 0.7, radius: Some(0.12) });
        for label in &LABELS {
            let part = scene.node(scene.find_in(product, label.part)?)?.world_matrix();
            label.draw(frame, &pen, part, &layout);
        }
        Ok(())
    })
}

impl Label {
    /// It fades as its part turns away.
    fn draw(&self, frame: &mut Frame, pen: &Material, part: Mat4, layout: &Layout) {
        let (camera, picture, spot) = (frame.camera(), frame.size(), part.transform_point3(self.spot));
        let facing = part.transform_vector3(Vec3::Z).dot((camera.position() - spot).normalize());
        let opacity = (5.0 * facing - 2.0).min(1.0);
        let Some(start) = camera.project(spot, picture).filter(|_| opacity > 0.0) else { return };

        // These colours read on a white page and on a black one.
        let (copper, gray, ratio) = (Color::hex(0xd26f35), Color::hex(0x7d828b), frame.pixel_ratio());
        let em = (layout.em / ratio).max(12.0);
        let text = |line: usize, size| Text::new(self.words[line], size).opacity(opacity).in_pixels().on_top();
        let (title, note) = (text(0, em).color(copper), Some(text(1, 0.68 * em).color(gray)).filter(|_| em > 13.0));

        let way = self.ways[usize::from(layout.is_tall)] * layout.unit;
        let (side, width) = (way.x.signum(), title.measure().x.max(note.as_ref().map_or(0.0, |note| note.measure().x)));
        let rule = Vec2::X * side * ratio * (width + if layout.is_tall { 0.6 * em } else { 0.0 });
        let end = (start + way + rule).clamp(layout.stage[0], layout.stage[1]);
        let [start, elbow, end] = [start, end - rule, end].map(|pixel| camera.ray(pixel, picture).at(3.0));

        let (leader, dot) = (Geometry::wide_line([start, elbow, end]), Geometry::wide_line([start, start]));
        let strokes = [(&leader, gray, 1.2), (&dot, Color::WHITE, 0.42 * em), (&dot, copper, 0.27 * em)];
        for (order, (line, color, width)) in (1..).zip(strokes) {
            let mut stroke = frame.draw(line, pen, Vec3::ZERO);
            stroke.set("color", color).set("opacity", opacity).set("linewidth", width).set_render_order(order);
        }
        let (edge, gap) = (0.5 + 0.5 * side, Vec2::Y * 0.25 * em);
        frame.draw_text(&title.anchor(vec2(edge, 1.0)).offset(-gap), end);
        if let Some(note) = note {
            frame.draw_text(&note.anchor(vec2(edge, 0.0)).offset(gap), end);
        }
    }
}

/// A photographer's studio as a panorama: a gray room, and softboxes for the metal to mirror.
fn studio() -> trefoil::Result<Texture> {
    // The middle and the half size of each, in radians, and its light.
    let softboxes = [
        (vec2(5.46, 2.12), vec2(0.42, 0.32), vec3(5.0, 4.8, 4.4)),
        (vec2(3.96, 2.19), vec2(0.3, 0.2), vec3(7.0, 7.2, 7.6)),
        (vec2(1.91, 2.07), vec2(0.5, 0.25), vec3(2.4, 2.5, 2.8)),
        (vec2(0.17, 1.57), vec2(0.16, 0.7), Vec3::splat(4.0)),
        (vec2(3.9, 1.27), vec2(0.6, 0.3), Vec3::splat(0.25)),
    ];
    let texels = (0..256 * 128).flat_map(|texel| {
        let place = (vec2((texel % 256) as f32, (texel / 256) as f32) + 0.5) * PI / 128.0;
        let inside = |middle: Vec2, half: Vec2| (8.0 * (half - (place - middle).abs())).clamp(Vec2::ZERO, Vec2::ONE);
        let lamps = softboxes.iter().map(|&(middle, half, light)| light * inside(middle, half).element_product());
        ((lamps.sum::<Vec3>() + 0.18 + 0.4 * place.y.cos().powi(2)) / BRIGHTEST).extend(1.0).to_array()
    });
    Ok(Texture::data(256, 128, Format::Rgba16Float, &Vec::from_iter(texels))?.with_filter(Filter::Linear))
}
