//! What is said when a value or an attribute does not fit its shader.

use trefoil::Source;
use trefoil::prelude::*;

use crate::support::*;

#[track_caller]
fn message_for(material: &Material) -> String {
    let mut canvas = Canvas::new();
    canvas.color_of(material);
    canvas.only_message()
}

#[test]
fn habits_from_three_js_are_answered() {
    for (material, says) in [
        (Material::standard().with("color", 0x888888), "`color` as `vec3`, but it was set to `int`; for a colour"),
        (Material::standard().with("roughness", 1), "write a float with a point"),
        (Material::basic().with("color", Vec4::ONE), "`color` as `vec3`, but it was set to `vec4`"),
        (Material::basic().with("colour", Color::RED), "did you mean `color`?"),
        (Material::basic().with("map", Color::RED), "a map takes a `Texture`"),
        (Material::basic().with("transparent", true), "call `with_transparent`"),
        (flat(Color::RED).with("depthWrite", false), "call `with_depth_write`"),
    ] {
        let message = message_for(&material);
        assert!(message.contains(says), "{message}");
    }
}

fn swelling(declaration: &str) -> Material {
    let vertex = format!("{declaration} float swell; void main() {{ gl_Position = vec4(position, 1.0 + swell); }}");
    let fragment = Source::new("own.frag", "void main() { gl_FragColor = vec4(1); }");
    Material::shader(Shader::new(Source::new("own.vert", vertex), fragment))
}

#[test]
fn the_stage_that_declares_a_uniform_is_named() {
    let message = message_for(&swelling("uniform").with("swell", 1));
    assert!(message.starts_with("own.vert declares `swell`"), "{message}");
}

#[test]
fn a_misspelt_attribute_is_named_and_a_merely_missing_one_is_not() {
    let messages = |name: &str| {
        let (mut canvas, square) = (Canvas::new(), Geometry::plane(2.0, 2.0).with_attribute(name, [0.0_f32; 4]));
        canvas.draw(|frame| _ = frame.draw(&square, &swelling("attribute"), Vec3::ZERO));
        canvas.messages()
    };
    assert_eq!(messages("swells"), ["own.vert reads the attribute `swell`, which the geometry lacks; it has `swells`"]);
    assert!(messages("swell").is_empty() && messages("heat").is_empty());
}
