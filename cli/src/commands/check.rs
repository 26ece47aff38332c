//! `trefoil check`

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use trefoil::{Diagnostic, Headless, Loader, Material, Shadertoy};

use crate::kind::Kind;
use crate::setup::Setup;
use crate::shaders::DialectFlags;
use crate::{Failure, Outcome, messages, shadertoy};

const EXAMPLES: &str = "\
Examples:
  trefoil check waves.frag
  trefoil check toon.frag --vert toon.vert -D BANDS=4
  trefoil check scene.json --json";

/// Find the mistakes in a shader, with no window
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// A fragment shader, a vertex shader alone (.vert), or JSON from three.js or Shadertoy with all its shaders
    input: PathBuf,

    /// The vertex shader [default: one that passes `vUv`]
    #[arg(long, value_name = "FILE")]
    vert: Option<PathBuf>,

    #[command(flatten)]
    dialect: DialectFlags,

    /// Define a macro, as a material does; may be repeated
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]")]
    defines: Vec<String>,

    /// One of the shaders in an export from Shadertoy, by name, id or index [default: the first]
    #[arg(long = "shader", value_name = "SHADER")]
    choice: Option<String>,

    /// Refuse any included file outside this folder
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,

    /// Print each message on stdout as one line of JSON, for editors
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> Outcome {
        let materials = self.materials()?;
        let mut driver =
            Headless::new(1, 1).inspect_err(|_| log::warn!("there is no GL here, so no driver has had its say")).ok();
        let mut found: Vec<Diagnostic> = Vec::new();
        for material in &materials {
            for define in &self.defines {
                let (name, value) = define.split_once('=').unwrap_or((define, "1"));
                material.set_define(name, value);
            }
            let checked = driver.as_mut().map_or_else(|| material.check(), |driver| driver.renderer().check(material));
            for diagnostic in checked.unwrap_or_else(|first| [std::slice::from_ref(&first), first.others()].concat()) {
                if !found.contains(&diagnostic) {
                    self.report(&diagnostic)?;
                    found.push(diagnostic);
                }
            }
        }
        if found.iter().all(Diagnostic::is_warning) { Ok(()) } else { Err(Failure::Reported) }
    }

    fn materials(&self) -> Outcome<Vec<Material>> {
        let read = |path: &Path| self.dialect.read(path, self.root.as_deref());
        let kind = Kind::of(&self.input);
        if kind == Kind::Model && trefoil::Model::recognizes(&self.input) {
            return Err(Failure::Input(format!("{} is a model, and has no shaders of its own", self.input.display())));
        }
        let loader = self.root.iter().fold(Loader::new(), Loader::root);
        if self.vert.is_none()
            && !self.dialect.name_a_kind()
            && kind != Kind::Vertex
            && Shadertoy::recognizes(&self.input)
        {
            let toy = shadertoy::open(&self.input, &loader, self.choice.as_deref(), read)?;
            toy.warnings().iter().for_each(|warning| log::warn!("{warning}"));
            return Ok(toy.tabs().into_iter().map(|(_, material)| material).collect());
        }
        if self.choice.is_some() {
            return Err(Failure::Usage("--shader is for an export from Shadertoy".into()));
        }
        let shader = match (kind, &self.vert) {
            (Kind::Json | Kind::Vertex, Some(_)) => {
                return Err(Failure::Usage("--vert goes with a fragment shader".into()));
            }
            (Kind::Json, None) if self.dialect.are_given() => {
                return Err(Failure::Usage("--raw, --include and --base are for shader files".into()));
            }
            (Kind::Json, None) => {
                let loaded = loader.three_scene(&self.input)?;
                let setup = Setup { scene: loaded.scene, camera: loaded.camera.unwrap_or_default(), toy: None };
                return Ok(setup.materials().into_iter().filter(|material| !material.is_built_in()).collect());
            }
            (Kind::Vertex, None) => {
                let nothing = "void main() { gl_FragDepth = 0.0; }";
                self.dialect.shader(Some(read(&self.input)?), nothing.into())
            }
            (_, vertex) => self.dialect.shader(vertex.as_deref().map(read).transpose()?, read(&self.input)?),
        };
        Ok(vec![self.dialect.material(shader)])
    }

    fn report(&self, diagnostic: &Diagnostic) -> Outcome {
        let level = if diagnostic.is_warning() { log::Level::Warn } else { log::Level::Error };
        if !self.json {
            log::log!(level, "{diagnostic}");
            return Ok(());
        }
        let places = diagnostic.places().iter().map(|place| {
            json!({"file": place.file, "line": place.line, "column": place.column, "length": place.length, "label": place.label})
        });
        let fix = diagnostic
            .fix()
            .iter()
            .map(|edit| json!({"file": edit.file, "start": edit.start, "end": edit.end, "text": edit.text}));
        messages::print(json!({
            "level": if diagnostic.is_warning() { "warning" } else { "error" },
            "message": diagnostic.message(),
            "places": places.collect::<Vec<_>>(),
            "help": diagnostic.help(),
            "fix": fix.collect::<Vec<_>>(),
            "notes": diagnostic.notes(),
            "rendered": diagnostic.to_string(),
        }))
    }
}
