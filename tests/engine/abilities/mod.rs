//! Each ability works in a process that has used no other. Shaders are compiled in, since a string enables them all.

use std::process::Command;

use trefoil::Rect;
use trefoil::prelude::*;

use crate::support::*;

const CASE: &str = "TREFOIL_TEST_ABILITY";

fn fill(frame: &mut Frame, material: &Material) {
    frame.draw(&Geometry::plane(2.0, 2.0), material, Vec3::ZERO);
}

fn fill_with(frame: &mut Frame, shader: Shader) {
    fill(frame, &Material::shader(shader));
}

fn green() -> Material {
    Material::shader(shader!("green.frag"))
}

/// A name, the colour in the middle of the picture, and its draws.
type Case = (&'static str, [u8; 3], fn(&mut Frame));

const CASES: &[Case] = &[
    ("merging", GREEN, |frame| {
        let material = green();
        for size in 1..40 {
            frame.draw(&Geometry::plane(size as f32, 1.0), &material, Vec3::ZERO);
        }
    }),
    ("a value", GREEN, |frame| fill(frame, &Material::shader(shader!("tinted.frag")).with("tint", Vec3::Y))),
    ("a draw's values", GREEN, |frame| {
        let (square, material) = (Geometry::plane(2.0, 2.0), Material::shader(shader!("tinted.frag")));
        frame.draw(&square, &material, -Vec3::Z).set("tint", Vec3::X);
        frame.draw(&square, &material, Vec3::ZERO).set("tint", Vec3::Y);
    }),
    ("an unset sampler", GREEN, |frame| fill_with(frame, shader!("sampled.frag"))),
    ("a texture", BLACK, |frame| {
        let white = Texture::data(1, 1, Format::Rgba8, &[255_u8; 4]).unwrap();
        fill(frame, &Material::shader(shader!("sampled.frag")).with("map", white));
    }),
    ("a block", GREEN, |frame| fill_with(frame, shader!("block.frag"))),
    ("a long array", GREEN, |frame| fill_with(frame, shader!("long.frag"))),
    ("an unrolled loop", GREEN, |frame| fill_with(frame, shader!("unrolled.frag"))),
    ("a macro", GREEN, |frame| fill_with(frame, shader!("macro.frag"))),
    ("a pasted dash", MAGENTA, |frame| fill_with(frame, shader!("dash.frag"))),
    ("a raw shader", GREEN, |frame| fill_with(frame, shader!("raw.vert", "green.frag").raw())),
    ("tone mapping", GREEN, |frame| {
        (frame.surroundings().tone_mapping, frame.surroundings().exposure) = (ToneMapping::Linear, 2.0);
        fill_with(frame, shader!("toned.frag"));
    }),
    ("a background", BLUE, |frame| frame.surroundings().background = Some(Color::BLUE.into())),
    ("blending", [0, 255, 255], |frame| {
        fill(frame, &Material::shader(shader!("tinted.frag")).with("tint", Vec3::Z));
        fill(frame, &green().with_transparent(true).with_blending(Blending::Additive));
    }),
    ("a shadow", GREEN, |frame| {
        frame.light(Light::directional(Color::WHITE, 1.0).with_shadow(), Vec3::ONE);
        fill(frame, &green());
    }),
    ("a line", RED, |frame| frame.line(vec3(-1.0, -1.0 / 32.0, 0.0), vec3(1.0, -1.0 / 32.0, 0.0), Color::RED)),
    ("a viewport", GREEN, |frame| frame.viewport(Rect::new(8, 8, 16, 16), |frame| fill(frame, &green()))),
    ("an explanation", GREEN, |frame| {
        _ = frame.explain();
        fill(frame, &green());
    }),
];

#[test]
#[ignore = "the other test here starts it"]
fn program() {
    let Ok(wanted) = std::env::var(CASE) else { return };
    let &(_, color, draw) = CASES.iter().find(|(name, ..)| *name == wanted).unwrap();
    let mut canvas = Canvas::new();
    for _ in 0..2 {
        assert_eq!(middle(&canvas.draw(draw)), color, "{:?}", canvas.messages());
    }
}

#[test]
fn each_is_enabled_by_the_call_that_needs_it() {
    for (name, ..) in CASES {
        let mut program = Command::new(std::env::current_exe().unwrap());
        let output = program.args(["--ignored", "--exact", "abilities::program"]).env(CASE, name).output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && said.contains("1 passed"), "{name}: {said}");
    }
}
