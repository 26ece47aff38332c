//! The shaders that last worked, and what wears them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use trefoil::prelude::*;
use trefoil::shapes::{Plane, Sphere, Torus, TorusKnot};
use trefoil::{Answer, Loader, Probe, Reading, Result, Shadertoy, Source, Trace, Tracer};

use crate::messages::{Command, Control, FRAGMENT, Mistake, Report, VERTEX, report, take_commands};

/// The folder that a page's dropped files seem to lie in.
const DROPPED: &str = "dropped";

#[derive(Default)]
pub struct Sketch {
    scene: Scene,
    subject: Option<NodeId>,
    material: Option<Material>,
    /// While there is one, it is the subject.
    toy: Option<Shadertoy>,
    shown_tab: String,
    /// Whether files came with it. Otherwise none is looked for, since each miss is a request to the server.
    has_media: bool,
    /// Kept across edits, so that a new material never draws a frame without them.
    uniforms: BTreeMap<String, Vec<f64>>,
    /// For each file, the line where its `main` is taken to end.
    last_lines: BTreeMap<String, u32>,
    /// Tries each edit out of sight, so that a mistake leaves the last picture.
    tester: Option<Headless>,
    probe: Answer<Reading>,
    trace: Answer<Trace>,
}

impl Sketch {
    pub fn draw(&mut self, frame: &mut Frame) -> Result<()> {
        if let Some(reading) = self.probe.take() {
            report(Report::Probed {
                text: reading.map_or_else(|error| error.to_string(), |reading| describe(&reading)),
            });
        }
        if let Some(trace) = self.trace.take() {
            report(trace.into());
        }
        for command in take_commands() {
            self.obey(command, frame)?;
        }
        self.open_dropped(frame);
        self.toy.iter().for_each(|_| frame.set_camera(Camera::screen()));
        frame.draw_scene(&mut self.scene);
        Ok(())
    }

    fn obey(&mut self, command: Command, frame: &mut Frame) -> Result<()> {
        match command {
            Command::Shaders { vertex, fragment } => self.compile(vertex, fragment)?,
            Command::Shadertoy { json } => self.compile_toy(&json)?,
            Command::Tab { name } => {
                self.shown_tab = name;
                self.dress()?;
            }
            Command::Shape { name } => {
                let node = self.scene.add(Node::mesh(&shape(&name)?, &Material::normal()));
                let flat_on = Camera::default().at(Vec3::Z * 3.0).looking_at(Vec3::ZERO);
                frame.set_camera(if name == "plane" { flat_on } else { Camera::default() });
                self.show(node, None)?;
            }
            Command::Uniform { name, value } => {
                let tabs = self.toy.iter().flat_map(Shadertoy::tabs).map(|(_, material)| material);
                tabs.chain(self.material.clone())
                    .for_each(|material| _ = material.offer(&name, Value::numbers(&value)));
                self.uniforms.insert(name, value);
            }
            Command::Probe { x, y, file, line, expression } => {
                let line = if line == 0 { self.last_lines.get(&file).copied().unwrap_or(1) } else { line };
                self.probe = frame.probe(Probe::new(line, expression).file(file).pixel(x, y));
            }
            Command::Trace { x, y } => self.trace = frame.trace(Tracer::pixel(x, y)),
        }
        Ok(())
    }

    fn compile(&mut self, vertex: String, fragment: String) -> Result<()> {
        let last_line = last_line(&fragment);
        // A shader from a link may include chunks, but nothing from the server.
        let source = |name, text| Source::new(name, text).confined_to("no files");
        let material = Material::shader(Shader::new(source(VERTEX, vertex), source(FRAGMENT, fragment)));
        let material = material.with_side(Side::Double);
        if self.accepts(std::slice::from_ref(&material))? {
            self.material = Some(material);
            self.last_lines.insert(FRAGMENT.into(), last_line);
        }
        self.dress()
    }

    fn compile_toy(&mut self, json: &str) -> Result<()> {
        let loader = if self.has_media { Loader::new().root(DROPPED) } else { Loader::new() };
        let toy = match loader.shadertoy_from_bytes(json.as_bytes()) {
            Ok(toy) => toy,
            Err(error) => {
                report(Report::Compiled { mistakes: vec![error.into()], controls: None });
                return Ok(());
            }
        };
        report(Report::Lacks { warnings: toy.warnings() });
        if self.accepts(&Vec::from_iter(toy.tabs().into_iter().map(|(_, material)| material)))? {
            let json: serde_json::Value = serde_json::from_str(json).unwrap_or_default();
            let passes = json["renderpass"].as_array().into_iter().flatten();
            let ends =
                passes.filter_map(|pass| Some((pass["name"].as_str()?.into(), last_line(pass["code"].as_str()?))));
            self.last_lines.extend(ends);
            let node = self.scene.add(toy.clone());
            self.show(node, Some(toy))?;
        }
        Ok(())
    }

    /// Tells the page of their mistakes. If they work, it is told their controls, and they are given their values.
    fn accepts(&mut self, materials: &[Material]) -> Result<bool> {
        let (mut mistakes, mut is_sound) = (Vec::new(), true);
        for material in materials {
            let checked = self.tester()?.renderer().check(material);
            is_sound &= checked.is_ok();
            let found = checked.unwrap_or_else(|first| [std::slice::from_ref(&first), first.others()].concat());
            // One in Common is found in each tab.
            let found: Vec<_> = found.iter().map(Mistake::from).filter(|new| !mistakes.contains(new)).collect();
            mistakes.extend(found);
        }
        if !is_sound {
            report(Report::Compiled { mistakes, controls: None });
            return Ok(false);
        }
        let mut names = BTreeSet::new();
        let knobs = materials.iter().flat_map(Material::knobs).filter(|knob| names.insert(knob.name.clone()));
        let controls = Some(knobs.filter_map(Control::of).collect());
        self.uniforms.retain(|name, _| names.contains(name));
        for (name, value) in &self.uniforms {
            materials.iter().for_each(|material| _ = material.offer(name, Value::numbers(value)));
        }
        report(Report::Compiled { mistakes, controls });
        Ok(true)
    }

    /// A new one if the browser has taken the last one's context away.
    fn tester(&mut self) -> Result<&mut Headless> {
        let working = self.tester.take().and_then(|mut tester| tester.render(|_| ()).is_ok().then_some(tester));
        Ok(self.tester.insert(working.map_or_else(|| Headless::new(1, 1), Ok)?))
    }

    /// The other files of a drop are the model's buffers, materials and pictures, or the media of a shader from Shadertoy.
    fn open_dropped(&mut self, frame: &mut Frame) {
        let is = |path: &Path, kind: &str| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(kind));
        let is_model = |path: &Path| Model::recognizes(path) || is(path, "glb") || is(path, "gltf");
        let dropped: Vec<_> = frame.input().dropped_files().map(Path::to_owned).collect();
        let Some(path) = dropped.iter().max_by_key(|path| (is_model(path), is(path, "json"))) else { return };
        if is(path, "json") && !is_model(path) {
            self.has_media = dropped.len() > 1;
            report(Report::Json { text: String::from_utf8_lossy(&trefoil::read(path).unwrap_or_default()).into() });
        } else if self.toy.is_some() && !is_model(path) {
            self.has_media = true;
            report(Report::Media);
        } else {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let error = self.open(path, frame).err().map(|error| error.to_string());
            report(Report::Dropped { name, error });
        }
    }

    fn open(&mut self, path: &Path, frame: &mut Frame) -> Result<()> {
        let model = Model::load(path)?;
        let is_animated = model.clips().len() > 0;
        let node = self.scene.add(model);
        self.show(node, None)?;
        if is_animated {
            self.scene.play(node, 0)?;
        }
        let size = frame.size().as_vec2();
        frame.set_camera(self.scene.framing(node, Camera::default(), size.x / size.y)?);
        Ok(())
    }

    fn show(&mut self, node: NodeId, toy: Option<Shadertoy>) -> Result<()> {
        self.toy = toy;
        if let Some(last) = self.subject.replace(node) {
            self.scene.remove(last)?;
        }
        self.dress()
    }

    fn dress(&mut self) -> Result<()> {
        let tab = |toy: &Shadertoy| Some(toy.tabs().into_iter().find(|(name, _)| *name == self.shown_tab)?.1);
        let material = self.toy.as_ref().map_or(self.material.clone(), tab);
        self.subject.zip(material).map_or(Ok(()), |(node, material)| self.scene.set_material(node, material))
    }
}

fn last_line(code: &str) -> u32 {
    code.rfind(';').map_or(1, |end| code[..=end].lines().count() as u32)
}

/// Finely divided, so that a vertex shader has something to bend.
fn shape(name: &str) -> Result<Geometry> {
    match name {
        "sphere" => Sphere { width_segments: 128, height_segments: 64, ..Sphere::default() }.build(),
        "cube" => Ok(Geometry::cube(1.3)),
        "torus" => {
            Torus { radius: 0.8, tube: 0.3, radial_segments: 48, tubular_segments: 128, ..Torus::default() }.build()
        }
        "plane" => Plane { width: 2.0, height: 2.0, width_segments: 64, height_segments: 64 }.build(),
        _ => TorusKnot { radius: 0.65, tube: 0.2, tubular_segments: 256, radial_segments: 32, p: 2.0, q: 3.0 }.build(),
    }
}

fn describe(reading: &Reading) -> String {
    let mut text = reading.to_string();
    if reading.passes > 1 {
        text += &format!("\nthe line runs {} times: {}", reading.passes, reading.history.join(", "));
    }
    if reading.discarded {
        text += "\nthis pixel is discarded";
    }
    text
}
