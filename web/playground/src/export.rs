//! The sketch as a crate.

use std::collections::BTreeMap;
use std::path::Path;

use trefoil::{Error, Result};

use super::choices::{Choices, Dropped};
use super::controls::{Control, Kind};
use super::messages::DROPPED;
use super::outfit::{Fitted, Form, Outfit, Shaders};
use super::shapes;
use super::stage::Stage;

const MODEL_FEATURES: [&str; 7] = ["draco", "meshopt", "ktx2", "webp", "obj", "stl", "ply"];
const TEST_CARD: &str = "test_card.png";

#[derive(Default)]
struct Crate {
    files: BTreeMap<String, Vec<u8>>,
    features: Vec<&'static str>,
    /// The lines of `main`, and those of each frame.
    setup: Vec<String>,
    frame: Vec<String>,
    /// What follows `main`.
    helpers: &'static str,
}

/// By their paths. `dependency` says where trefoil is, such as `git = "..."`.
pub fn files(stage: &Stage, dependency: &str) -> Result<BTreeMap<String, Vec<u8>>> {
    let mut made = Crate::default();
    let fitted = stage.fitted.as_ref().ok_or_else(|| Error::other("no shader has worked yet"))?;
    let (choices, shape) = (&stage.choices, stage.choices.shape(&fitted.outfit));
    match &fitted.outfit {
        Outfit::Shaders(shaders) => made.add_shaders(shaders, fitted, choices)?,
        Outfit::Toy { json, media } => made.add_toy(json, media, fitted, choices)?,
    }
    made.features.sort_unstable();
    made.features.dedup();
    let indented =
        |lines: &[String], by: usize| String::from_iter(lines.iter().map(|line| format!("{:by$}{line}\n", "")));
    let (setup, frame, camera) = (indented(&made.setup, 4), indented(&made.frame, 8), shapes::rust(shape)[1]);
    let orbit = if shape == shapes::SCREEN { "" } else { ".orbit()" };
    let main = format!(
        "use trefoil::prelude::*;\n\nfn main() -> trefoil::Result<()> {{\n{setup}\n    \
         App::new(\"sketch\").camera({camera}){orbit}.run(move |frame| {{\n{frame}    }})\n}}\n{}",
        made.helpers
    );
    let manifest = include_str!("../crate/Cargo.toml.in").replace("FEATURES", &format!("{:?}", made.features));
    made.files.insert("Cargo.toml".into(), manifest.replace("DEPENDENCY", dependency).into());
    made.files.insert("src/main.rs".into(), main.into());
    Ok(made.files)
}

impl Crate {
    fn say(&mut self, line: impl Into<String>) {
        self.setup.push(line.into());
    }

    /// Takes a file of the visitor's along, and gives its path as Rust.
    fn add_asset(&mut self, name: &str) -> Result<String> {
        let path = format!("assets/{name}");
        self.files.insert(path.clone(), trefoil::read(Path::new(DROPPED).join(name))?);
        Ok(format!("{path:?}"))
    }

    fn add_toy(&mut self, json: &str, media: &[String], fitted: &Fitted, choices: &Choices) -> Result<()> {
        self.features.push("shadertoy");
        self.files.insert("assets/shader.json".into(), json.into());
        media.iter().try_for_each(|name| self.add_asset(name).map(drop))?;
        self.say(r#"let toy = trefoil::Shadertoy::load("assets/shader.json")?;"#);
        for (control, numbers) in choices.values(fitted) {
            let value = self.value(control, numbers, choices, false)?;
            self.say(format!("for (_, tab) in toy.tabs() {{ tab.offer({:?}, {value}); }}", control.name));
        }
        self.frame.push("toy.draw(frame);".into());
        Ok(())
    }

    fn add_shaders(&mut self, shaders: &Shaders, fitted: &Fitted, choices: &Choices) -> Result<()> {
        self.files.insert("src/sketch.frag".into(), shaders.fragment.clone().into());
        self.files.extend(shaders.vertex.clone().map(|text| ("src/sketch.vert".into(), text.into())));
        let vertex = if shaders.vertex.is_some() { r#""sketch.vert", "# } else { "" };
        let shader =
            format!(r#"shader!({vertex}"sketch.frag"){}"#, if shaders.form == Form::Raw { ".raw()" } else { "" });
        let colors = if shaders.has_vertex_colors { ".with_vertex_colors(true)" } else { "" };
        let material = match shaders.form {
            Form::Hooks => format!(r#"Material::physical().with("roughness", 0.4).with_hooks({shader})"#),
            _ => format!("Material::shader({shader}){colors}"),
        };
        let material = format!("let material = {material}.with_side(Side::Double).with_transparent(true);");

        self.say("let mut scene = Scene::new();");
        if let Some(Dropped { model, files }) = choices.model(&fitted.outfit) {
            self.add_model(files, model.clips().len() > 0)?;
            if shaders.form == Form::Hooks {
                self.say(format!("let material = scene.set_hooks(model, {shader})?;"));
            } else {
                self.say(material);
                self.say("scene.set_material(model, &material)?;");
            }
        } else {
            let shape = choices.shape(&fitted.outfit);
            let turn = if shape == shapes::GROUND { ".rotated(Quat::from_rotation_arc(Vec3::Z, Vec3::Y))" } else { "" };
            self.add_shape(shape, shaders);
            self.say(material);
            self.say(format!("scene.add(Node::mesh(&geometry, &material){turn});"));
        }
        for (control, numbers) in choices.values(fitted) {
            let value = self.value(control, numbers, choices, shaders.works_in_linear_light())?;
            let lines = if control.kind == Kind::Camera { &mut self.frame } else { &mut self.setup };
            lines.push(format!("material.set({:?}, {value});", control.name));
        }
        self.frame.push("frame.draw_scene(&mut scene);".into());
        Ok(())
    }

    fn add_model(&mut self, files: &[String], is_animated: bool) -> Result<()> {
        self.features.extend(MODEL_FEATURES);
        let paths = files.iter().map(|name| self.add_asset(name)).collect::<Result<Vec<_>>>()?;
        self.say(format!("let model = scene.add(Model::load({})?);", paths[0]));
        self.setup.extend(is_animated.then(|| "scene.play(model, 0)?;".into()));
        self.say("let bounds = scene.bounds(model)?;");
        self.say("let scale = 2.0 / bounds.size().max_element();");
        self.say("scene.node_mut(model)?.set_scale(Vec3::splat(scale)).set_position(-scale * bounds.center());");
        Ok(())
    }

    fn add_shape(&mut self, shape: &str, shaders: &Shaders) {
        self.say(format!("let geometry = {};", Vec::from_iter(shapes::rust(shape)[0].split_whitespace()).join(" ")));
        for extra in shaders.extras() {
            let (name, size) = (&extra.name, extra.size);
            let attribute = match extra.twin() {
                Some(twin) => format!("geometry.attribute({twin:?}).expect(\"every shape has it\")"),
                None => {
                    self.helpers = concat!("\n", include_str!("random.rs"));
                    format!("Attribute::flat(&random(geometry.vertex_count() * {size}), {size})")
                }
            };
            self.say(format!("geometry.set_attribute({name:?}, {attribute});"));
        }
    }

    fn value(&mut self, control: &Control, numbers: &[f64], choices: &Choices, is_linear: bool) -> Result<String> {
        let floats = || Vec::from_iter(numbers.iter().map(|&number| format!("{:?}", number as f32))).join(", ");
        Ok(match (control.kind, numbers) {
            (Kind::Switch, [number]) => (*number != 0.0).to_string(),
            (Kind::Whole, [number]) => number.to_string(),
            (Kind::Number, [_]) => floats(),
            (Kind::Number | Kind::Colour, _) => format!("vec{}({})", numbers.len(), floats()),
            (Kind::Whole | Kind::Switch, _) => format!("Value::numbers(&[{}])", floats()),
            (Kind::Camera, _) => {
                "frame.camera().projection.matrix(frame.size().x as f32 / frame.size().y as f32) * frame.camera().view_matrix()".into()
            }
            (Kind::Picture | Kind::Cube, _) => {
                let path = self.add_picture(choices.pictures.get(&control.name))?;
                let texture = if control.kind == Kind::Cube {
                    self.say(format!("let face = Image::load({path})?;"));
                    "Texture::cube([(); 6].map(|()| face.clone()))?".into()
                } else {
                    format!("Texture::load({path})?.with_wrap(Wrap::Repeat, Wrap::Repeat)")
                };
                if is_linear { texture + ".with_srgb(true)" } else { texture }
            }
        })
    }

    fn add_picture(&mut self, file: Option<&String>) -> Result<String> {
        let Some(file) = file else {
            let path = format!("assets/{TEST_CARD}");
            self.files.insert(path.clone(), shapes::test_card()?.to_png()?);
            return Ok(format!("{path:?}"));
        };
        if !file.to_lowercase().ends_with(".png") {
            self.features.extend(["jpeg", "webp"]);
        }
        self.add_asset(file)
    }
}
