//! Fast approximate anti-aliasing.

use std::sync::LazyLock;

use super::{Passes, Post, built_in};
use crate::Material;

/// Smooths jagged edges from the picture alone, those inside a shader's pattern too, which MSAA leaves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fxaa;

impl Passes for Fxaa {
    fn record(&self, post: &mut Post<'_>) {
        static SMOOTH: LazyLock<Material> = LazyLock::new(|| built_in("FXAA", include_str!("shaders/fxaa.frag")));
        post.filter(&SMOOTH, &[]);
    }
}
