//! A shader through every step of this layer, most of which the public API reaches only with GL.

use super::instrument::Watch;
use super::instrument::trace::Scrutiny;
use super::*;

/// Any `#include "..."` is the shader itself, so that cycles arise.
struct Itself;

impl Includes for Itself {
    fn find(&self, name: &str, from: &File) -> Result<File, (String, Option<String>)> {
        Ok(File::new(
            name,
            if name.len().is_multiple_of(2) { &from.text } else { "float f(float x) { return x; }" },
            Role::User,
        ))
    }
}

/// The text chooses how it is compiled and what is asked of it, but mostly it is a ShaderMaterial.
pub fn fuzz_glsl(text: &str) {
    let variant = text.bytes().fold(0_usize, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    exercise(text, (variant >> 2) & !usize::from(!variant.is_multiple_of(4)));
}

/// Returns whether the checker takes it.
fn exercise(text: &str, variant: usize) -> bool {
    let file = |name: &str, text| Input {
        file: File::new(name, text, Role::User),
        raw: variant & 1 == 1,
        glsl3: variant & 2 == 2,
        includer: Some(super::Includer::new(&Itself)),
    };
    let dialect = if variant & 4 == 4 { Dialect::Core330 } else { Dialect::Es300 };
    let vertex = if text.contains("gl_Position") { text } else { DEFAULT_VERTEX };
    let fragment = if text.contains("gl_Position") { "void main() {}" } else { text };
    let options = Options { dialect, defines: vec![("N".into(), "2".into())] };
    let reviewed = review(&|edit| {
        let editing = |input: Input<'static>| Input {
            includer: input.includer.map(|includer| includer.editing(Some(edit))),
            ..input
        };
        assemble(&editing(file("a.vert", vertex)), &editing(file("a.frag", fragment)), &options)
    });
    let _ = reviewed.map_err(|first| first.others().iter().chain([&first]).map(ToString::to_string).count());
    let mut program = match assemble(&file("a.vert", vertex), &file("a.frag", fragment), &options) {
        Ok(program) => program,
        Err(fault) => return fault.to_string().is_empty(),
    };
    let valid = program.check().is_ok();
    let _ = (program.browser_refusal(|| None), program.with_long_arrays_in_textures());
    let _ = program.diagnose(Some(StageKind::Fragment), text).to_string();
    let _ = (program.uniform_blocks(), program.user_uniforms(), program.lacks_color(), program.leaves_linear("map"));
    let stage = if text.contains("gl_Position") { StageKind::Vertex } else { StageKind::Fragment };
    let line = (variant % (text.lines().count() + 2)) as u32;
    let expression = text.split_whitespace().nth(variant % 40).filter(|_| variant & 8 == 8).unwrap_or("1.0").into();
    let watch = Watch { stage, file: None, line, expression, is_result: false };
    let instruments: [&dyn Fn(&mut Program) -> bool; 6] = [
        &|program| program.report_value(&watch).is_ok(),
        &|program| program.show_value(&watch).is_ok(),
        &|program| program.report_fragments().is_ok(),
        &|program| program.report_positions().is_ok(),
        &|program| program.report_inputs(stage).is_ok(),
        &|program| program.report_steps(stage, Scrutiny::Risky).is_ok(),
    ];
    let mut instrumented = program.clone();
    if instruments[variant / 16 % instruments.len()](&mut instrumented) {
        assert!(
            instrumented.vertex.text().starts_with("#version") && instrumented.fragment.text().starts_with("#version")
        );
    }
    #[cfg(feature = "editor")]
    {
        let file = File::new(if stage == StageKind::Vertex { "a.vert" } else { "a.frag" }, text, Role::User);
        let cursor = lookup::Cursor::new(&program, &file, line, variant as u32 % 40);
        let _ = (cursor.meaning(), cursor.completions());
    }

    let uniforms = program.declared_uniforms();
    program.to_modern().unwrap();
    for stage in [&mut program.vertex, &mut program.fragment] {
        for name in uniforms.iter().map(String::as_str).chain(["position", "vUv"]).take(24) {
            let _ = stage.globalize(name);
        }
        stage.rename("gl_InstanceID", "0");
        let _ = stage.wrap_main(None, "float trefoil_x;", "trefoil_x = 1.0;", "");
        assert_eq!(stage.driver_text().lines().count(), stage.text().lines().count());
        assert!(stage.origin(stage.text().lines().count() + 1).is_none());
    }
    valid
}

#[test]
fn the_fuzzers_seeds_go_through_every_step() {
    let seeds = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../fuzz/seeds/glsl")).unwrap();
    for path in seeds.map(|entry| entry.unwrap().path()) {
        let text = std::fs::read_to_string(&path).unwrap();
        fuzz_glsl(&text);
        let valid = (0..96).step_by(16).flat_map(|watch| watch..watch + 2).filter(|&variant| exercise(&text, variant));
        assert!(valid.count() > 0, "{}", path.display());
    }
}
