//! The programs of `loading.test.ts`.

use trefoil::prelude::*;
use trefoil::{Answer, Probe, Result, Source};

use crate::scenes::set_title;

/// Reads one file in `main`, one as a shader is compiled, and one in a later frame.
pub fn files() -> Result<()> {
    let shader = Shader::fragment(Source::load("web/tests/programs/assets/tinted.frag")?);
    let (cube, material) = (Geometry::cube(1.0), Material::shader(shader));
    App::new("files").run(move |frame| {
        if frame.count() == 2 {
            set_title(&format!("{} bytes", trefoil::read("assets/red_panda.glb")?.len()));
        }
        frame.draw(&cube, &material, Vec3::ZERO);
        Ok(())
    })
}

/// Its first frame does all that is done only once. The key B covers the picture in blue, with a new shader.
pub fn once() -> Result<()> {
    let painter = |fragment: &str| {
        let vertex = "void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }";
        Material::shader(Shader::new(vertex, fragment))
    };
    let (target, sheet) = (RenderTarget::new(4, 4), Geometry::plane(2.0, 2.0));
    let green = painter("void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }");
    let blue = painter("void main() { gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0); }");
    let copy = painter("uniform sampler2D kept;\nvoid main() { gl_FragColor = texture(kept, vec2(0.5)); }")
        .with("kept", target.texture());
    let (mut answer, mut read, mut typed) = (Answer::default(), Vec::new(), String::new());
    App::new("once").on_demand().run(move |frame| {
        if frame.count() == 0 {
            frame.draw_to(&target, |frame| _ = frame.draw(&sheet, &green, Vec3::ZERO));
            answer = frame.probe(Probe::result());
            frame.screenshot("first.png");
        }
        typed += frame.input().text();
        frame.draw(&sheet, if typed.contains('b') { &blue } else { &copy }, Vec3::ZERO);
        if let Some(reading) = answer.take() {
            read = reading?.numbers;
        }
        set_title(&format!("frame {}, typed {typed}, read {read:?}", frame.count()));
        Ok(())
    })
}
