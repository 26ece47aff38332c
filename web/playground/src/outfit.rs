//! What the text in the editors is: a pair of shaders, hooks for a lit material, or a picture that fills the screen.

use trefoil::prelude::*;
use trefoil::{Loader, Result, Shadertoy, Source};

use super::controls::Control;
use super::messages::{DROPPED, FRAGMENT, VERTEX};
use super::shapes::Extra;

/// How often a pixel's or a vertex's loops may go round, all together. Mesa's software drivers stop at 65,535.
pub const MOST_ROUNDS: u32 = 50_000;
const LOOP_LIMIT: &str = "TREFOIL_LOOP_LIMIT";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Plain,
    Raw,
    Hooks,
    /// As on Shadertoy or in The Book of Shaders.
    Screen,
}

pub struct Shaders {
    /// `None` where the vertex editor is empty, or its text is of no use.
    pub vertex: Option<String>,
    pub fragment: String,
    pub form: Form,
    pub has_vertex_colors: bool,
}

pub enum Outfit {
    Shaders(Shaders),
    Toy { json: String, media: Vec<String> },
}

/// An outfit, with a control for each of its uniforms.
pub struct Fitted {
    pub outfit: Outfit,
    pub controls: Vec<Control>,
}

impl Shaders {
    /// Also says why the vertex shader is left out, if it is.
    pub fn new(vertex: String, fragment: String) -> (Self, Option<&'static str>) {
        let is_hooks = |text: &str| Shader::fragment(source(FRAGMENT, text)).is_hooks();
        let has = |word: &str| has_word(&fragment, word);
        let reads_a_mesh = has("varying") && !has("v_texcoord");
        let (form, unused) = if has("mainImage") && !has("main") || has("u_resolution") && !reads_a_mesh {
            (Form::Screen, Some("This shader fills the picture, so the shape and the vertex shader are not used."))
        } else if is_hooks(&vertex) {
            (Form::Hooks, None)
        } else if is_hooks(&fragment) {
            (Form::Hooks, Some("These are hooks for a lit material, which has a vertex shader of its own."))
        } else if [&vertex, &fragment].iter().all(|text| text.trim_start().starts_with("#version 300")) {
            (Form::Raw, None)
        } else {
            (Form::Plain, None)
        };
        let vertex = Some(vertex).filter(|text| !text.trim().is_empty());
        let note = unused.filter(|_| vertex.is_some() || form == Form::Screen);
        let mut shaders =
            Self { vertex: vertex.filter(|_| unused.is_none()), fragment, form, has_vertex_colors: false };
        shaders.has_vertex_colors = shaders.material("").needs_vertex_colors();
        (shaders, note)
    }

    /// With `ending` after each stage's text.
    pub fn shader(&self, ending: &str) -> Shader {
        let fragment = source(FRAGMENT, &format!("{}{ending}", self.fragment));
        let shader = match &self.vertex {
            Some(vertex) => Shader::new(source(VERTEX, &format!("{vertex}{ending}")), fragment),
            None => Shader::fragment(fragment),
        };
        if self.form == Form::Raw { shader.raw() } else { shader }
    }

    pub fn material(&self, ending: &str) -> Material {
        let material = match self.form {
            Form::Hooks => Material::physical().with("roughness", 0.4).with_hooks(self.shader(ending)),
            _ => Material::shader(self.shader(ending)).with_vertex_colors(self.has_vertex_colors),
        };
        material.with_side(Side::Double).with_transparent(true)
    }

    pub fn extras(&self) -> Vec<Extra> {
        let color = self.has_vertex_colors.then(|| Extra { name: "color".into(), size: 3 });
        Extra::declared_in(self.vertex.as_ref().unwrap_or(&self.fragment)).into_iter().chain(color).collect()
    }

    /// A shader that encodes its colour wants its pictures decoded.
    pub fn works_in_linear_light(&self) -> bool {
        self.form == Form::Hooks || has_word(&self.fragment, "colorspace_fragment")
    }
}

impl Outfit {
    /// What ends each stage, so that no loop is endless.
    pub fn loop_limit() -> String {
        format!("\n\n#define {LOOP_LIMIT} {MOST_ROUNDS}\n")
    }

    pub fn toy(json: &str, media: &[String]) -> Result<Shadertoy> {
        let loader = if media.is_empty() { Loader::new() } else { Loader::new().root(DROPPED) };
        let toy = loader.shadertoy_from_bytes(json.as_bytes())?;
        toy.tabs().iter().for_each(|(_, tab)| _ = tab.set_define(LOOP_LIMIT, MOST_ROUNDS));
        Ok(toy)
    }

    pub fn works_in_linear_light(&self) -> bool {
        matches!(self, Outfit::Shaders(shaders) if shaders.works_in_linear_light())
    }

    pub fn has_loops(&self) -> bool {
        let texts = match self {
            Outfit::Shaders(shaders) => [shaders.vertex.as_deref().unwrap_or_default(), &shaders.fragment],
            Outfit::Toy { json, .. } => [json, ""],
        };
        texts.iter().any(|text| text.contains("for") || text.contains("while"))
    }
}

impl Fitted {
    /// `materials` are those that `outfit` was made into.
    pub fn new(outfit: Outfit, materials: &[Material]) -> Self {
        let mut controls = Vec::<Control>::new();
        let is_linear = outfit.works_in_linear_light();
        for control in materials.iter().flat_map(Material::knobs).filter_map(|knob| Control::of(knob, is_linear)) {
            controls.extend(controls.iter().all(|known| known.name != control.name).then_some(control));
        }
        if let Outfit::Shaders(shaders) = &outfit {
            let channels = (0..4).map(|channel| format!("iChannel{channel}"));
            let is_new = |name: &String| controls.iter().all(|known| known.name != *name);
            let channels = Vec::from_iter(channels.filter(|name| has_word(&shaders.fragment, name) && is_new(name)));
            controls.extend(channels.into_iter().map(Control::picture));
        }
        Self { outfit, controls }
    }
}

/// A shader from a link may include chunks, but nothing from the server.
fn source(name: &str, text: &str) -> Source {
    Source::new(name, text).confined_to("no files")
}

/// Whether it stands outside the `//` comments.
fn has_word(text: &str, word: &str) -> bool {
    let code = text.lines().filter_map(|line| line.split("//").next());
    code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_')).any(|own| own == word)
}
