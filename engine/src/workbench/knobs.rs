//! What a shader says about the controls that its uniforms should have.

use super::range;
use crate::Material;
use crate::glsl::{Options, UserUniform};

const COLOR_WORDS: [&str; 7] = ["color", "colour", "tint", "albedo", "diffuse", "emissive", "rgb"];

/// A uniform of yours, as [`Material::knobs`] lists it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Knob {
    /// As it is set: a struct's member is `light.color`.
    pub name: String,
    /// Its GLSL type, such as `vec3`.
    pub ty: String,
    /// An array's length, or 1.
    pub count: usize,
    /// The range that the comment on its line gives.
    pub range: Option<(f64, f64)>,
    /// Whether its name or its comment says that it is a colour.
    pub is_color: bool,
}

impl Knob {
    pub(super) fn of(uniform: &UserUniform) -> Self {
        let range = range::in_comment(&uniform.comment);
        let words = format!("{} {}", uniform.name, uniform.comment).to_lowercase();
        let is_color = matches!(&*uniform.ty, "vec3" | "vec4")
            && range.is_none_or(|range| range == (0.0, 1.0))
            && COLOR_WORDS.iter().any(|word| words.contains(word));
        Self { name: uniform.name.clone(), ty: uniform.ty.clone(), count: uniform.length.unwrap_or(1), range, is_color }
    }
}

impl Material {
    /// The uniforms that its shader declares and the engine does not fill, for making controls of your own.
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// let shader = Shader::fragment("uniform float uTime, speed; // 0..5\nvoid main() {}");
    /// let knobs = Material::shader(shader).knobs();
    /// assert_eq!((knobs.len(), &*knobs[0].name, knobs[0].range), (1, "speed", Some((0.0, 5.0))));
    /// ```
    pub fn knobs(&self) -> Vec<Knob> {
        let look = self.data().look().clone();
        let program = look.shader.assemble(&Options { defines: look.defines.clone(), ..Options::default() });
        let uniforms = program.map(|program| program.user_uniforms()).unwrap_or_default();
        uniforms.iter().filter(|uniform| !crate::render::fills(&uniform.name)).map(Knob::of).collect()
    }
}
