//! What the guide says of GLSL, and the Rust of its chapter on debugging.

use std::f32::consts::PI;

use trefoil::prelude::*;
use trefoil::{Cause, Probe, Result};

/// The lines of a file of claims, without their comments.
fn claims(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter_map(|line| line.split("//").next()).map(str::trim).filter(|claim| !claim.is_empty())
}

fn draw(headless: &mut Headless, material: &Material) -> Result<[u8; 4]> {
    let picture = headless.frame(|frame| {
        frame.set_camera(Camera::screen());
        frame.draw(&Geometry::plane(2.0, 2.0), material, Vec3::ZERO);
    })?;
    Ok(picture.pixel(0, 0).unwrap())
}

#[test]
fn every_equation_is_true() -> Result<()> {
    let mut headless = Headless::new(2, 2)?;
    let mut holds = |claim: &str| {
        let shader = Shader::fragment(format!("void main() {{ gl_FragColor = vec4({claim} ? 1.0 : 0.0); }}"));
        draw(&mut headless, &Material::shader(shader)).unwrap()[..3] == [255; 3]
    };
    assert!(!holds("1 == 2"));
    claims(include_str!("glsl/true.glsl")).for_each(|claim| assert!(holds(claim), "{claim}"));
    Ok(())
}

#[test]
fn every_mistake_is_refused() {
    let compiles = |statement: &str| {
        let text = format!("varying vec2 vUv;\nvoid main() {{ {statement} gl_FragColor = vec4(1, 0.5, 0, 1); }}");
        Material::shader(Shader::fragment(text)).check().is_ok()
    };
    assert!(compiles("float x = 1.0; vec3 color = vec3(x); color.rg = vUv;"));
    claims(include_str!("glsl/refused.glsl")).for_each(|claim| assert!(!compiles(claim), "{claim}"));
}

#[test]
fn only_a_raw_shader_needs_a_precision_and_keeps_to_one_version() {
    let (old, new) =
        ("vec4 c = vec4(1); void main() { gl_FragColor = c; }", "out vec4 c; void main() { c = vec4(1); }");
    assert!([old, new].iter().all(|text| Material::shader(Shader::fragment(*text)).check().is_ok()));

    let mut headless = Headless::new(2, 2).unwrap();
    let mut compiles = |version: &str, fragment: String| {
        let vertex = format!("{version}void main() {{ gl_Position = vec4(1); }}");
        let shader = Shader::new(vertex, format!("{version}{fragment}")).raw();
        headless.renderer().check(&Material::shader(shader)).is_ok()
    };
    let precise = |text| format!("precision highp float;\n{text}");
    assert!(compiles("", precise(old)) && compiles("#version 300 es\n", precise(new)));
    assert!(!compiles("", precise(new)) && !compiles("#version 300 es\n", precise(old)));
    assert!(!compiles("", old.into()));
}

#[test]
fn the_members_of_a_block_arrive_by_name() -> Result<()> {
    let sums = "place.z + reach == 5.0 && power + tint.x == 9.0 && flicker[1] + turn[2].z + last == 20.0";
    let text = format!("{}void main() {{ gl_FragColor = vec4({sums}); }}", include_str!("glsl/block.glsl"));
    let material = Material::shader(Shader::fragment(text));
    material.set("place", vec3(0.0, 1.0, 2.0)).set("reach", 3.0).set("power", 4.0).set("tint", vec3(5.0, 6.0, 7.0));
    material.set("flicker", [8.0, 9.0]).set("turn", Mat3::IDENTITY).set("last", 10.0);
    assert_eq!(draw(&mut Headless::new(2, 2)?, &material)?, [255; 4]);
    Ok(())
}

#[test]
fn explain_finds_the_plane_that_faces_away() -> Result<()> {
    let mut answer = None;
    Headless::new(64, 64)?.render(|frame| {
        answer = Some(frame.explain());
        frame.draw(&Geometry::plane(1.0, 1.0), &Material::basic(), Quat::from_rotation_y(PI));
    })?;
    let findings = answer.and_then(|answer| answer.take()).expect("the frame has been drawn")?;
    assert_eq!(findings[0].cause, Cause::FacingAway);
    Ok(())
}

#[test]
fn a_probe_reads_the_gradient() -> Result<()> {
    let plane = Geometry::plane(2.0, 2.0);
    let gradient = Material::shader(shader!("../../demos/src/bin/gradient/gradient.frag"));
    let mut answer = None;
    Headless::new(4, 4)?.render(|frame| {
        answer = Some(frame.probe(Probe::new(4, "vUv").pixel(0, 0)));
        frame.set_camera(Camera::screen());
        frame.draw(&plane, &gradient, Vec3::ZERO);
    })?;
    let reading = answer.and_then(|answer| answer.take()).expect("the frame has been drawn")?;
    // The middle of the top left pixel.
    assert_eq!(reading.numbers, [0.125, 0.875]);
    Ok(())
}

#[test]
fn draws_that_differ_in_numbers_are_one_call() -> Result<()> {
    let (cube, material, mut headless) = (Geometry::cube(0.01), Material::basic(), Headless::new(64, 64)?);
    headless.render(|frame| {
        for share in (0..1000).map(|index| index as f32 / 1000.0) {
            frame.draw(&cube, &material, share * Vec3::X).set("color", Color::hsl(share, 1.0, 0.5));
        }
    })?;
    let stats = headless.renderer().stats();
    assert_eq!((stats.objects, stats.draw_calls), (1000, 1));
    Ok(())
}
