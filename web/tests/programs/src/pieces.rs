//! The scenes of `pieces.test.ts` and `formats.test.ts`. In a picture of 320 by 240, a unit is 100 pixels.

use std::f32::consts::FRAC_PI_2;

use trefoil::prelude::*;
use trefoil::{
    ContactShadows, DepthOfField, Grade, LightProbe, LineCap, Mirror, Occlusion, Outline, Result, Sky, Text,
};

const CHOSEN: u32 = 1 << 1;
const INVERTING: &[u8] = b"LUT_3D_SIZE 2\n1 1 1\n0 1 1\n1 0 1\n0 0 1\n1 1 0\n0 1 0\n1 0 0\n0 0 0\n";

pub fn run(name: &str) -> Result<()> {
    match name {
        "transparent" => transparent(),
        "text" => text(),
        "lines" => lines(),
        "crossing" => crossing(),
        "occlusion" => occlusion(),
        "focus" => focus(),
        "passes" => passes(),
        "mirror" => mirror(),
        "contact" => contact(),
        "sky" => sky(),
        "lights" => lights(),
        "together" => together(),
        "picture" => picture(),
        "model" => model(),
        _ => Ok(()),
    }
}

/// What follows the `?` in the address.
pub fn query() -> String {
    web_sys::window().unwrap().location().search().unwrap().trim_start_matches('?').into()
}

fn show(camera: Camera, draw: impl FnMut(&mut Frame) + 'static) -> Result<()> {
    App::new("piece").camera(camera).on_demand().run(draw)
}

fn flat() -> Camera {
    Camera::orthographic(2.4).with_range(0.1, 20.0).at(Vec3::Z * 5.0)
}

fn from_above() -> Camera {
    Camera::perspective(40.0).at(vec3(0.0, 2.5, 2.5)).looking_at(Vec3::ZERO)
}

fn paint(color: Color) -> Material {
    Material::basic().with("color", color)
}

fn veil(color: Color) -> Material {
    paint(color).with("opacity", 0.5).with_transparent(true)
}

fn lying() -> Quat {
    Quat::from_rotation_x(-FRAC_PI_2)
}

/// White things with slanting edges above, and a red veil below.
fn transparent() -> Result<()> {
    let (disc, white, red) = (Geometry::circle(0.4), paint(Color::WHITE), veil(Color::RED));
    let (square, line) = (Geometry::plane(0.6, 0.6), Geometry::wide_line([vec3(-0.3, 0.2, 0.0), vec3(0.3, 1.0, 0.0)]));
    let (pen, has_passes) = (Material::wide_line().with("linewidth", 9.0), query() == "passes");
    show(flat(), move |frame| {
        frame.surroundings().background = Some(Background::Transparent);
        frame.draw(&disc, &white, vec3(-1.0, 0.6, 0.0));
        frame.draw(&line, &pen, Vec3::ZERO);
        frame.text("Ox", vec2(215.0, 20.0), 72.0, Color::WHITE);
        frame.draw(&square, &red, Vec3::NEG_Y * 0.6);
        if has_passes {
            frame.order_independent_transparency();
            frame.post(&Occlusion::default()).post(Fxaa);
        }
    })
}

/// The same letter on the screen, flat in the scene, and solid.
fn text() -> Result<()> {
    let letter = |size, color| Text::new("H", size).color(color).anchor(Vec2::splat(0.5));
    let (solid, blue) = (letter(1.4, Color::WHITE).extrude(0.1, 0.0)?, paint(Color::BLUE));
    show(flat(), move |frame| {
        frame.screen_text(&letter(140.0, Color::RED), vec2(60.0, 120.0));
        frame.draw_text(&letter(1.4, Color::GREEN), Vec3::ZERO);
        frame.draw(&solid, &blue, Vec3::X);
    })
}

fn lines() -> Result<()> {
    let pen = || Material::wide_line().with("linewidth", 20.0);
    let (round, dashed) = (pen(), pen().with("linecap", LineCap::Butt).with("dashSize", 0.5).with("gapSize", 0.5));
    let in_world = Material::wide_line().with("worldUnits", true).with("linewidth", 0.4);
    let line = Geometry::wide_line([(Vec3::NEG_X, Color::RED), (Vec3::X, Color::RED)]);
    show(flat(), move |frame| {
        for (pen, y) in [(&round, 0.8), (&dashed, 0.0), (&in_world, -0.8)] {
            frame.draw(&line, pen, Vec3::Y * y);
        }
    })
}

/// The red veil is in front on the left, and the blue one on the right.
fn crossing() -> Result<()> {
    let (sheet, veils) = (Geometry::plane(2.0, 2.0), [(veil(Color::RED), 0.5), (veil(Color::BLUE), -0.5)]);
    show(flat(), move |frame| {
        frame.order_independent_transparency();
        veils.iter().for_each(|(veil, turn)| _ = frame.draw(&sheet, veil, Quat::from_rotation_y(*turn)));
    })
}

/// A white floor meets a white wall, across the middle.
fn occlusion() -> Result<()> {
    let (sheet, white) = (Geometry::plane(20.0, 20.0), paint(Color::WHITE));
    show(from_above(), move |frame| {
        frame.draw(&sheet, &white, Vec3::ZERO);
        frame.draw(&sheet, &white, lying());
        frame.post(&Occlusion::default());
    })
}

/// The left square is in focus, and the right one far behind it.
fn focus() -> Result<()> {
    let (square, white, mut lens) = (Geometry::plane(1.0, 1.0), paint(Color::WHITE), DepthOfField::at(5.0));
    (lens.aperture, lens.max_blur) = (0.05, 0.05);
    show(flat(), move |frame| {
        frame.draw(&square, &white, vec3(-0.8, 0.0, 0.0));
        frame.draw(&square, &white, vec3(0.8, 0.0, -10.0));
        frame.post_linear(&lens);
    })
}

/// On the left a lamp that blooms, in the middle a white square that does not, and on the right one with an outline.
/// Then all is inverted.
fn passes() -> Result<()> {
    let (square, white, lamp) = (Geometry::plane(0.4, 0.4), paint(Color::WHITE), paint(Color::RED * 8.0));
    let (grade, mut outline) = (Grade::from_bytes(INVERTING)?, Outline::around(CHOSEN));
    (outline.color, outline.width) = (Color::GREEN, 8.0);
    show(flat(), move |frame| {
        frame.draw(&square, &lamp, Vec3::NEG_X);
        frame.draw(&square, &white, Vec3::ZERO);
        frame.draw(&square, &white, Vec3::X).set_layers(1 | CHOSEN);
        frame.post_linear(Bloom { threshold: 1.2, ..Bloom::default() }).post(&outline).post(&grade);
    })
}

/// Both cubes are behind the camera.
fn mirror() -> Result<()> {
    let (cube, red, green) = (Geometry::cube(1.0), paint(Color::RED), paint(Color::GREEN));
    let mut mirror = Mirror::new(&Geometry::plane(2.0, 2.0));
    show(Camera::perspective(45.0).at(Vec3::Z * 3.0), move |frame| {
        mirror.draw(frame, Vec3::ZERO);
        frame.draw(&cube, &red, vec3(-1.0, 0.0, 4.0));
        frame.draw(&cube, &green, vec3(1.0, 0.0, 4.0));
    })
}

/// A slab that hovers, so that its shadow shows below it.
fn contact() -> Result<()> {
    let (slab, red, mut shadows) = (Geometry::cuboid(0.8, 0.05, 0.8), paint(Color::RED), ContactShadows::new(3.0));
    show(from_above(), move |frame| {
        frame.surroundings().background = Some(Background::Transparent);
        shadows.draw(frame, Vec3::ZERO);
        frame.draw(&slab, &red, Vec3::Y * 0.3);
    })
}

fn sky() -> Result<()> {
    let (ball, clay, mut sky) = (Geometry::sphere(0.5), Material::standard(), Sky::new(vec3(1.0, 0.6, 0.2)));
    show(Camera::perspective(60.0).at(Vec3::Z * 2.0), move |frame| {
        frame.surroundings().tone_mapping = ToneMapping::Aces;
        sky.draw(frame);
        frame.draw(&ball, &clay, Vec3::ZERO);
    })
}

/// A wall with a red softbox on its left, a green slide on its right, and a probe of blue light.
fn lights() -> Result<()> {
    let (wall, plaster) = (Geometry::plane(4.0, 4.0), Material::standard());
    let slide = Texture::new(Image::from_fn(2, 2, |_, _| [0, 255, 0, 255])?);
    let blue = LightProbe::capture(Vec3::ZERO, |frame| frame.surroundings().background = Some(Color::BLUE.into()))?;
    show(flat(), move |frame| {
        frame.light(Light::rect(Color::RED, 0.5, 0.8, 0.8), vec3(-0.8, 0.0, 0.05));
        let spot = Light::spot(Color::WHITE, 10.0).with_cone(0.4, 0.0).aimed_at(Vec3::X * 0.8);
        frame.light_with_map(spot, &slide, vec3(0.8, 0.0, 1.0));
        frame.light_probe(&blue);
        frame.draw(&wall, &plaster, Vec3::ZERO);
    })
}

/// Each piece's targets and samplers meet all the others' here.
fn together() -> Result<()> {
    let (ball, sheet, clay) = (Geometry::sphere(0.3), Geometry::plane(0.8, 0.8), Material::standard());
    let glass = Material::physical().with("transmission", 1.0).with("roughness", 0.2).with("thickness", 0.3);
    let film = Material::standard().with("color", Color::GREEN).with("opacity", 0.5).with_transparent(true);
    let (mut sky, mut shadows) = (Sky::new(vec3(1.0, 0.6, 0.2)), ContactShadows::new(3.0));
    let (mut mirror, grade) = (Mirror::new(&Geometry::plane(3.0, 1.5)), Grade::from_bytes(INVERTING)?);
    show(Camera::default(), move |frame| {
        frame.order_independent_transparency();
        sky.draw(frame);
        mirror.draw(frame, vec3(0.0, 0.4, -1.0));
        shadows.draw(frame, Vec3::NEG_Y * 0.4);
        frame.light(Light::rect(Color::WHITE, 2.0, 1.0, 1.0), Vec3::Z * 2.0);
        frame.draw(&ball, &clay, Vec3::NEG_X).set_layers(1 | CHOSEN);
        frame.draw(&ball, &glass, Vec3::X);
        for turn in [0.5, -0.5] {
            frame.draw(&sheet, &film, Quat::from_rotation_y(turn));
        }
        frame.draw_arrow(Vec3::NEG_X, Vec3::Y, Color::RED);
        frame.draw_text(&Text::new("label", 20.0).in_pixels(), Vec3::Y * 0.7);
        frame.post(&Occlusion::default()).post_linear(&DepthOfField::at(3.5)).post_linear(Bloom::default());
        frame.post(&Outline::around(CHOSEN)).post(Fxaa).post(&grade);
    })
}

/// The file that the query names: as it is on the left, and as sRGB with mipmaps on the right. A digit holds it at so
/// many quarters of a second.
fn picture() -> Result<()> {
    let textures = [
        Texture::load(query())?.with_srgb(false),
        Texture::load(query())?.with_srgb(true).with_mipmaps(Some(Filter::Linear)),
    ];
    let plain = "uniform sampler2D map; varying vec2 vUv; void main() { gl_FragColor = texture2D(map, vUv); }";
    let (sheet, materials) =
        (Geometry::plane(1.6, 2.4), [Material::shader(Shader::fragment(plain)), Material::basic()]);
    show(flat(), move |frame| {
        for ((texture, material), x) in textures.iter().zip(&materials).zip([-0.8, 0.8]) {
            if let Ok(quarters) = frame.input().text().parse::<f32>() {
                texture.set_time(quarters / 4.0);
            }
            frame.draw(&sheet, material, Vec3::X * x).set("map", texture);
        }
        frame.set_title(format!(r#"{{"seconds": {}}}"#, textures[0].duration().unwrap_or_default()));
    })
}

/// The file that the query names, in a light that leaves its colours as they are.
fn model() -> Result<()> {
    let mut scene = Scene::new();
    scene.add(Model::load(query())?);
    scene.add(Light::ambient(Color::WHITE, std::f32::consts::PI));
    show(flat(), move |frame| frame.draw_scene(&mut scene))
}
