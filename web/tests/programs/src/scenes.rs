//! One `App` for each test in `canvas.test.ts`, chosen by what follows the `#` in the address.

use trefoil::prelude::*;
use trefoil::{Result, Source};

use crate::{controls, pieces};

pub fn main() -> Result<()> {
    let app = || App::new("test");
    match web_sys::window().unwrap().location().hash().unwrap().as_str() {
        "#input" => echo_input(),
        "#lit" => lit(),
        "#fetched" => {
            assert_eq!(trefoil::read("bytes ü.bin")?, Vec::from_iter(0..=255));
            cube_in(Shader::fragment(Source::load("marked.frag")?))
        }
        "#files" => crate::loading::files(),
        "#once" => crate::loading::once(),
        "#missing-file" => Image::load("nowhere.png").map(drop),
        "#handled-error" => {
            set_title(&format!("{:?}", Image::new(0, 0, Vec::new())));
            cube_in(Shader::fragment("void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }"))
        }
        "#broken-shader" => {
            cube_in(Shader::fragment("uniform vec4 tint;\nvoid main() {\n  gl_FragColor = tnit; // <b>\n}"))
        }
        "#sliders" => sliders(),
        "#failing-frame" => app().run(|_| {
            let mut scene = Scene::new();
            let node = scene.add(Node::new());
            scene.remove(node)?;
            scene.remove(node).map(drop)
        }),
        "#panic" => app().run(|frame| assert!(frame.count() < 2, "out of luck")),
        "#deaf" => cube_in(Shader::fragment("void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }")),
        "#pointer" => controls::pointer(),
        "#framed" => controls::framed(),
        "#widget" => controls::widget(),
        "#shell" => controls::shell(),
        "#gamepad" => controls::gamepad(),
        other => pieces::run(other.trim_start_matches('#')),
    }
}

/// The way that a scene tells its test something.
pub fn set_title(title: &str) {
    web_sys::window().unwrap().document().unwrap().set_title(title);
}

fn cube_in(shader: Shader) -> Result<()> {
    let (cube, material) = (Geometry::cube(1.0), Material::shader(shader));
    App::new("cube").run(move |frame| _ = frame.draw(&cube, &material, Vec3::ZERO))
}

fn echo_input() -> Result<()> {
    let vertex = "void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }";
    let blue = Material::shader(Shader::new(vertex, "void main() { gl_FragColor = vec4(0.2, 0.4, 0.6, 1.0); }"));
    let (sky, mut typed) = (Geometry::plane(2.0, 2.0), String::new());
    App::new("input").orbit().on_demand().run(move |frame| {
        if frame.count() == 0 {
            frame.set_camera(Camera::perspective(45.0).at(Vec3::Z * 4.0).looking_at(Vec3::ZERO));
        }
        frame.draw(&sky, &blue, Vec3::ZERO);
        if frame.input().key_pressed(Key::F2) {
            frame.screenshot("shot.png");
        }
        let (input, UVec2 { x: width, y: height }) = (frame.input(), frame.size());
        typed += input.text();
        let Vec2 { x, y } = input.mouse_position();
        let button = if input.mouse_held(MouseButton::Left) { "held" } else { "free" };
        let eye = frame.camera().position().to_array().map(|at| format!("{:.1}", (at * 10.0).round() / 10.0 + 0.0));
        let title = format!("size {width}x{height}, mouse {x},{y} {button}, typed {typed}, camera {}", eye.join(","));
        set_title(&title);
    })
}

/// Skinning, shadows, an environment, a texture and merged draws: all that the GPU keeps between frames.
fn lit() -> Result<()> {
    let mut scene = Scene::new();
    let panda = scene.add(Model::load("assets/red_panda.glb")?);
    scene.play(panda, "Run")?;
    let sky = Image::from_fn(64, 32, |x, y| [4 * x as u8, 160, 255 - 8 * y as u8, 255])?;
    scene.surroundings.environment = Some(Texture::new(sky.clone()));
    scene.add(Light::directional(Color::WHITE, 3.0).with_shadow().at(vec3(2.0, 4.0, 1.0)));
    let ground = Material::standard().with("map", Texture::new(sky));
    scene.add(Node::mesh(&Geometry::cuboid(4.0, 0.01, 4.0), &ground));
    let (ball, metal) = (Geometry::sphere(0.15), Material::standard().with("metalness", 1.0).with("roughness", 0.3));
    for x in [-1.0, -0.6, 0.6, 1.0] {
        scene.add(Node::mesh(&ball, &metal).at(vec3(x, 0.3, 0.5)));
    }

    let mut step = 0;
    App::new("lit").on_demand().run(move |frame| {
        step = (step + u8::from(frame.input().key_pressed(Key::Space))) % 4;
        scene.playback(panda)?.pause().seek(0.1 * f32::from(step));
        frame.draw_scene(&mut scene);
        Ok(())
    })
}

fn sliders() -> Result<()> {
    let shader = Shader::fragment("uniform bool lit;\nvoid main() { gl_FragColor = vec4(0.0, lit, 1.0, 1.0); }");
    let (cube, material) = (Geometry::cube(1.0), Material::shader(shader));
    let mut lit = false;
    App::new("sliders").run(move |frame| {
        frame.sliders_with(|ui| {
            let at = ui.checkbox(&mut lit, "light it").rect.center();
            set_title(&format!(r#"{{"x": {}, "y": {}}}"#, at.x, at.y));
        });
        frame.draw(&cube, material.set("lit", lit), Vec3::ZERO);
    })
}
