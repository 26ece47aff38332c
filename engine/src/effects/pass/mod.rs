//! The material of a supplied pass.

use crate::{Material, Shader, Source};

pub(super) const CAMERA: &str = include_str!("camera.glsl");

/// Its fragment shader is `picture.glsl`, and then these texts.
pub(super) fn pass(name: &str, texts: &[&str]) -> Material {
    let text = [include_str!("picture.glsl"), &texts.concat()].concat();
    Material::shader(Shader::fragment(Source::new(name, text)))
}
