//! One material as a pass drew it, and what can be asked about it.

use smallvec::SmallVec;

use crate::assets::{Held, Look, Uniform};
use crate::glsl::UserUniform;
use crate::render::{Drawn, Pass};

/// What is read from a program's text, once.
#[derive(Default)]
pub(super) struct Declared {
    /// Those in the user's own text.
    pub uniforms: Vec<UserUniform>,
    /// Those of them that are named as an opacity, and are written out as alpha.
    pub alphas: Vec<String>,
    /// Those that the user's own text declares.
    pub attributes: Vec<String>,
    pub writes_point_size: bool,
    /// A driver may keep the `uv` of the default vertex shader, though nothing needs it.
    pub ignores_uv: bool,
    pub is_tone_mapped: bool,
    /// It may divide a colour by 255 itself.
    pub knows_bytes: bool,
}

impl Declared {
    pub fn of(drawn: &Drawn) -> Self {
        let (shader, text) = (&drawn.batch.look.shader, drawn.text);
        let is_tone_mapped = text.fragment.mentions("toneMapping");
        if shader.is_built_in() {
            return Self { is_tone_mapped, ..Self::default() };
        }
        let uniforms = text.user_uniforms();
        let is_alpha = |name: &&String| {
            let is_named_so = ["opacity", "alpha"].iter().any(|word| name.to_lowercase().contains(word));
            is_named_so && text.fragment.writes_as_alpha(name)
        };
        Self {
            alphas: uniforms.iter().map(|uniform| &uniform.name).filter(is_alpha).cloned().collect(),
            uniforms,
            attributes: drawn.attributes().filter(|name| text.vertex.user_declares(name)).map(Into::into).collect(),
            is_tone_mapped,
            knows_bytes: text.users_text_has(&["255", "256"]),
            writes_point_size: text.vertex.mentions("gl_PointSize"),
            ignores_uv: shader.has_built_in_vertex_stage() && !text.fragment.mentions("vUv"),
        }
    }
}

pub(super) struct Subject<'a> {
    pub drawn: &'a Drawn<'a>,
    pub declared: &'a Declared,
    pub pass: &'a Pass,
    pub row: u32,
    pub is_picture: bool,
}

impl Subject<'_> {
    pub fn look(&self) -> &Look {
        self.drawn.batch.look_of(self.row)
    }

    pub fn has_define(&self, name: &str) -> bool {
        self.look().define(name).is_some()
    }

    /// What messages call it.
    pub fn label(&self) -> String {
        self.look().shader.label()
    }

    /// None for a texture or a long array.
    pub fn numbers_of(&self, uniform: &Uniform) -> SmallVec<[f32; 4]> {
        let Held::Numbers { shape, start, len } = uniform.held else { return SmallVec::new() };
        let words = &self.drawn.batch.rows.numbers(self.row)[start..][..len];
        words.chunks_exact(shape.scalar.words()).map(|number| shape.scalar.decode(number) as f32).collect()
    }

    pub fn numbers(&self, name: &str) -> SmallVec<[f32; 4]> {
        self.look().find(name).map(|found| self.numbers_of(&self.look().uniforms[found])).unwrap_or_default()
    }

    pub fn number(&self, name: &str) -> Option<f32> {
        if let [number] = self.numbers(name)[..] { Some(number) } else { None }
    }

    /// Whether it is a shader of the user's on a model. That may serve many models, and read what only some have.
    pub fn is_on_model(&self) -> bool {
        let look = self.look();
        !look.is_built_in_material() && look.find("diffuse").is_some_and(|found| look.uniforms[found].offered)
    }

    /// Whether the program is to answer for this value, or for its lack. It is not for what a file that it loaded says.
    pub fn is_programs(&self, name: &str) -> bool {
        #[cfg(any(feature = "model", feature = "three-json"))]
        if let Some(material) = &self.drawn.batch.rows.rows[self.row as usize].material
            && let Some((_, loaded)) = material.data().as_loaded.as_deref()
        {
            let numbers = loaded.get(name).map(|value| value.to_numbers()).unwrap_or_default();
            let is_same = numbers.iter().map(|&number| number as f32).eq(self.numbers(name));
            return !is_same || loaded.look().texture(name) != self.look().texture(name);
        }
        _ = name;
        true
    }
}
