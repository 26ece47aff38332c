//! The playground's page, and the sketches to start from: its own, and each demo's shaders.

use anyhow::Result;
use serde_json::{Map, Value, json};
use trefoil_web::{escape, fill, write};

use crate::demo::Demo;
use crate::site::{Site, read};

const FOLDER: &str = "web/playground/examples";
/// Each one's title, its file of fragment code, and its shape. A `.vert` of the same name goes with it.
const EXAMPLES: [[&str; 3]; 5] = [
    ["A rippling knot", "starter.frag", "knot"],
    ["Hooks on a lit material", "moss.glsl", "knot"],
    ["A picture", "picture.frag", "cube"],
    ["Alpha", "bubble.frag", "sphere"],
    ["As on Shadertoy", "lamp.frag", "screen"],
];
/// What a demo's Rust has in it, and the nearest shape to what it then draws.
const SHAPES: [(&str, &str); 9] = [
    ("Primitive::Points", "points"),
    ("Geometry::points", "points"),
    ("Camera::screen", "screen"),
    (".post(&", "screen"),
    ("Plane {", "plane"),
    ("Sphere {", "sphere"),
    ("Polyhedron {", "sphere"),
    ("cube", "cube"),
    ("", "knot"),
];

pub fn write_page(site: &Site) -> Result<()> {
    let (mut examples, mut menu) = (Map::new(), String::new());
    let option = |name: &str, title: &str| format!("<option value=\"{}\">{}</option>", escape(name), escape(title));
    for [title, file, shape] in EXAMPLES {
        let (name, path) = (file.split('.').next().unwrap_or(file), site.root.join(FOLDER).join(file));
        let vertex = read(&path.with_extension("vert")).unwrap_or_default();
        examples.insert(name.into(), sketch(&vertex, &read(&path)?, shape));
        menu += &option(name, title);
    }
    menu += "<optgroup label=\"From the gallery\">";
    for demo in site.demos.iter().filter(|demo| !demo.shaders.is_empty()) {
        examples.insert(demo.name.clone(), sketch_of(demo));
        menu += &option(&demo.name, &demo.name);
    }
    menu += "</optgroup>";

    let starter = |stage: &str| escape(examples["starter"][stage].as_str().unwrap_or_default());
    let dependency = match &site.repository {
        Some(url) => format!("git = {}", json!(url)),
        None => format!("path = {}", json!(site.root.join("engine"))),
    };
    let values = [
        ("vertex", &*starter("vertex")),
        ("fragment", &starter("fragment")),
        ("examples", &menu),
        ("dependency", &escape(&dependency)),
    ];
    let main = fill(include_str!("../../playground/page/playground.html"), &values);
    site.write_page("playground.html", "Playground", &main, "editor")?;
    write(&site.out.join("examples.json"), Value::Object(examples).to_string())
}

/// As `link.ts` has it.
fn sketch(vertex: &str, fragment: &str, shape: &str) -> Value {
    json!({ "vertex": vertex, "fragment": fragment, "shape": shape, "uniforms": [] })
}

/// Its last pair of shaders, or else its last file.
fn sketch_of(demo: &Demo) -> Value {
    let vertex = demo.shaders.iter().rfind(|(name, _)| name.ends_with(".vert"));
    let partner = vertex.and_then(|(name, _)| demo.file(&name.replace(".vert", ".frag")));
    let fragment = partner.or(demo.shaders.last().map(|(_, text)| &**text)).unwrap_or_default();
    let shape = SHAPES.iter().find(|(sign, _)| demo.rust.contains(sign)).map_or("", |(_, shape)| shape);
    let mut sketch = sketch(vertex.map_or("", |(_, text)| text), fragment, shape);
    if demo.rust.contains("Shadertoy::new") {
        let passes = Vec::from_iter(demo.shaders.iter().map(|(name, text)| pass(name, text)));
        sketch["shadertoy"] = json!({ "renderpass": passes }).to_string().into();
    }
    sketch
}

/// A tab in a plain file, as Shadertoy's JSON has it.
fn pass(file: &str, text: &str) -> Value {
    let buffer = |file: &str| Some(file.strip_prefix("buffer_")?.chars().next()?.to_ascii_uppercase());
    let (mut code, mut inputs) = (String::new(), Vec::new());
    for line in text.lines().filter(|line| *line != "#include \"common.glsl\"") {
        let Some((channel, input)) = line.strip_prefix("#pragma iChannel").and_then(|rest| rest.split_once(' ')) else {
            code += &format!("{line}\n");
            continue;
        };
        let channel = channel.parse::<u32>().unwrap_or_default();
        inputs.push(match buffer(input.trim_matches('"')) {
            Some(letter) => json!({ "channel": channel, "type": "buffer", "id": 257 + (letter as u32 - 'A' as u32) }),
            None => json!({ "channel": channel, "type": "texture", "filepath": "/media/a/noise.png" }),
        });
    }
    match buffer(file) {
        Some(letter) => json!({ "type": "buffer", "name": format!("Buffer {letter}"), "code": code, "inputs": inputs }),
        None => json!({ "type": file.split('.').next(), "code": code, "inputs": inputs }),
    }
}
