//! Hot reload in a user's own program, which asks for nothing. The test starts this binary again to run [`program`].

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use image::RgbImage;
use serde_json::json;
use tempfile::TempDir;
use trefoil::prelude::*;
use trefoil::{Model, Source};
use trefoil_tests::desktop::Desktop;

const SHADER: &str = "#include \"lib/blue.glsl\"
uniform sampler2D map;
void main() { gl_FragColor = vec4(RED, texture2D(map, vec2(0.5)).g, blue(), 1.0); }";

/// The shader fills the picture, and the model covers its right half.
#[test]
#[ignore = "the other test here starts it"]
fn program() -> trefoil::Result<()> {
    if std::env::var_os("TREFOIL_TEST_RELOAD").is_none() {
        return Ok(());
    }
    let material =
        Material::shader(Shader::fragment(Source::load("main.frag")?)).with("map", Texture::load("map.png")?);
    let plane = Geometry::plane(9.0, 9.0);
    let mut scene = Scene::new();
    scene.add(Model::load("model.gltf")?);
    App::new("reloading").size(400, 200).on_demand().run(move |frame| {
        frame.set_camera(Camera::orthographic(2.0));
        frame.draw(&plane, &material, Vec3::NEG_Z);
        frame.draw_scene(&mut scene);
    })
}

/// One unlit triangle, whose corners are in `corners.bin`.
fn model(color: [u8; 4]) -> String {
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": color}, "extensions": {"KHR_materials_unlit": {}}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "corners.bin", "byteLength": 36}],
    })
    .to_string()
}

fn corners(left: f32) -> Vec<u8> {
    [left, -9.0, 0.0, 20.0, 0.0, 0.0, left, 9.0, 0.0].map(f32::to_le_bytes).concat()
}

fn green(level: u8) -> Vec<u8> {
    Image::from_fn(1 + u32::from(level), 1, |_, _| [0, level, 0, 255]).unwrap().to_png().unwrap()
}

/// As vim does: the old file is moved away, and a new one takes its name.
fn save(folder: &Path, name: &str, content: impl AsRef<[u8]>) {
    let (path, draft) = (folder.join(name), folder.join("draft"));
    fs::write(&draft, content).unwrap();
    _ = fs::rename(&path, path.with_added_extension("old"));
    fs::rename(draft, path).unwrap();
}

#[test]
fn shaders_includes_textures_and_models_follow_their_files() {
    let folder = TempDir::new().unwrap();
    let save = |name: &str, content: &[u8]| save(folder.path(), name, content);
    fs::create_dir(folder.path().join("lib")).unwrap();
    save("main.frag", SHADER.replace("RED", "0.0").as_bytes());
    save("lib/blue.glsl", b"float blue() { return 0.2; }");
    save("map.png", &green(0));
    save("model.gltf", model([1, 1, 0, 1]).as_bytes());
    save("corners.bin", &corners(0.0));

    let desktop = Desktop::start(400, 200);
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["reload::program", "--exact", "--ignored"]).env("TREFOIL_TEST_RELOAD", "1").current_dir(&folder);
    let window = desktop.open(command.stdout(Stdio::null()).stderr(Stdio::null()), "reloading");
    let has_message = |picture: &RgbImage| picture[(10, 10)] != picture[(10, 190)];
    let sees = |what: &str, left: [u8; 3], right: [u8; 3], message: bool| {
        window.until(what, |seen| (seen[(50, 190)].0, seen[(250, 190)].0, has_message(seen)) == (left, right, message));
    };
    let (yellow, cyan) = ([255, 255, 0], [0, 255, 255]);
    sees("the first picture", [0, 0, 51], yellow, false);

    fs::write(folder.path().join("main.frag"), SHADER.replace("RED", "1.0")).unwrap();
    sees("a shader saved in place", [255, 0, 51], yellow, false);
    save("lib/blue.glsl", b"float blue() { return 0.6; }");
    sees("an include saved by rename", [255, 0, 153], yellow, false);
    save("lib/blue.glsl", b"float blue() { return 1; }");
    sees("the old picture under the shader's error", [255, 0, 153], yellow, true);
    save("lib/blue.glsl", b"#include \"new.glsl\"");
    sees("the error of a missing include", [255, 0, 153], yellow, true);
    save("lib/new.glsl", b"float blue() { return 0.0; }");
    sees("an include that was made after it was named", [255, 0, 0], yellow, false);
    save("lib/new.glsl", b"#include \"more/last.glsl\"");
    sees("the error of a missing folder", [255, 0, 0], yellow, true);
    fs::create_dir(folder.path().join("lib/more")).unwrap();
    save("lib/more/last.glsl", b"float blue() { return 0.0; }");
    sees("an include in a folder that was made after it was named", [255, 0, 0], yellow, false);

    save("map.png", b"not a picture");
    sees("the old texture under its error", [255, 0, 0], yellow, true);
    save("map.png", &green(40));
    sees("a texture of another size", [255, 40, 0], yellow, false);

    save("model.gltf", b"{");
    sees("the old model under its error", [255, 40, 0], yellow, true);
    save("model.gltf", model([0, 1, 1, 1]).as_bytes());
    sees("the new model", [255, 40, 0], cyan, false);
    save("corners.bin", &corners(1.0));
    sees("the model's new buffer", [255, 40, 0], [255, 40, 0], false);
}
