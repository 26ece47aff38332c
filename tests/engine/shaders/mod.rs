//! Where shaders come from, and looking into them.

mod inspect;
mod loops;
mod mutations;

use trefoil::prelude::*;
use trefoil::{glsl, shader};

#[test]
fn an_included_file_is_embedded_or_found_beside_the_rust_file() {
    let mut headless = Headless::new(8, 8).unwrap();
    for shader in [shader!("tinted.frag"), shader!("plain.vert", "tinted.frag", "lib/tint.glsl")] {
        let (cube, material) = (Geometry::cube(2.0), Material::shader(shader));
        let picture = headless.frame(|frame| _ = frame.draw(&cube, &material, Vec3::ZERO)).unwrap();
        assert_eq!(picture.pixel(4, 4), Some([51, 102, 255, 255]));
    }
}

#[test]
#[rustfmt::skip]
fn a_fault_in_inline_glsl_is_placed_in_the_rust_file() {
    let line = line!();
    let on_a_later_line = glsl!(
        r#"void main() {
            gl_FragColor = vec3(1.0);
        }"#
    );
    let on_the_first = glsl!("void main() { nope; }");
    for (source, place) in [(on_a_later_line, (line + 3, 28)), (on_the_first, (line + 6, 45))] {
        let fault = Material::shader(Shader::fragment(source)).check().unwrap_err();
        let found = &fault.places()[0];
        assert_eq!((&*found.file, (found.line, found.column)), (file!(), place));
    }
}

#[test]
fn a_precision_that_three_js_could_not_link_is_harmless() {
    let vertex = "uniform float t; void main() { gl_Position = vec4(position, t); }";
    let fragment = "precision mediump float; uniform float t; void main() { gl_FragColor = vec4(t); }";
    assert_eq!(
        Headless::new(1, 1).unwrap().renderer().check(&Material::shader(Shader::new(vertex, fragment))),
        Ok(vec![])
    );
}

#[test]
fn a_models_map_written_out_unencoded_gets_a_hint() {
    let map = Texture::new(Image::new(1, 1, vec![128; 4]).unwrap());
    map.set_srgb(true);
    for (ending, hints) in [("", 1), ("#include <colorspace_fragment>", 0)] {
        let text = format!("uniform sampler2D map; void main() {{ gl_FragColor = texture(map, vec2(0));\n{ending}\n}}");
        let (cube, material) = (Geometry::cube(1.0), Material::shader(Shader::fragment(text)));
        material.offer("map", map.clone());
        let mut headless = Headless::new(8, 8).unwrap();
        headless.render(|frame| _ = frame.draw(&cube, &material, Vec3::ZERO)).unwrap();
        let said = headless.renderer().take_errors();
        assert_eq!(said.len(), hints);
        assert!(said.iter().all(|hint| hint.is_warning() && hint.to_string().contains("<colorspace_fragment>")));
    }
}
