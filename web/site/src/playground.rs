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
/// The nearest shape to what each demo draws. Any other gets the knot.
const SHAPES: [(&str, &str); 6] = [
    ("screen", "flat gradient pulse patterns noise ripple still shadertoy post"),
    ("cube", "cube cube_raw cube_block cubes"),
    ("sphere", "derivatives spikes visualiser game"),
    ("ground", "waves product"),
    ("points", "point galaxy particles"),
    (PANDA, "toon gait dissolve"),
];
/// The model that the playground can fetch by itself, as `files.ts` knows.
const PANDA: &str = "red_panda.glb";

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
    site.copy(&format!("assets/{PANDA}"), &format!("assets/{PANDA}"))?;
    write(&site.out.join("examples.json"), Value::Object(examples).to_string())
}

/// As `link.ts` has it.
fn sketch(vertex: &str, fragment: &str, shape: &str) -> Value {
    json!({ "vertex": vertex, "fragment": fragment, "shape": shape, "uniforms": [] })
}

/// Its first pair of shaders, or else its first file.
fn sketch_of(demo: &Demo) -> Value {
    let (vertex, fragment) = match demo.shaders.iter().position(|(name, _)| name.ends_with(".vert")) {
        Some(at) => (&*demo.shaders[at].1, demo.shaders.get(at + 1)),
        None => ("", demo.shaders.first()),
    };
    let shape = SHAPES.iter().find(|(_, demos)| demos.split(' ').any(|name| name == demo.name));
    let shape = shape.map_or("knot", |(shape, _)| shape);
    let mut sketch = sketch(vertex, fragment.map_or("", |(_, text)| text), shape);
    if shape == PANDA {
        (sketch["shape"], sketch["model"]) = (json!("knot"), json!([PANDA]));
    }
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
