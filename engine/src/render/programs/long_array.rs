//! Feeds the texture that stands in for a uniform array too long for the driver.

use std::sync::{Arc, Mutex, PoisonError};

use crate::assets::{Component, Dimension, Format, Held, Shape, Texture, TextureData};
use crate::glsl::long_arrays::ROW;

#[derive(Clone)]
pub(crate) struct LongArray {
    /// Which of the look's uniforms it is.
    pub uniform: usize,
    shape: Shape,
    /// The texture, and the fingerprint of the numbers in it.
    latest: Arc<Mutex<Option<(u64, Texture)>>>,
}

impl LongArray {
    pub fn new(uniform: usize, shape: Shape) -> Self {
        Self { uniform, shape, latest: Arc::default() }
    }

    pub fn texture(&self, held: &Held) -> Option<Texture> {
        let Held::Array { shape: given, words, content } = held else { return None };
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if latest.as_ref().is_none_or(|(held, _)| held != content) {
            let mut numbers = Vec::new();
            super::binding::convert(given.scalar, words, self.shape.scalar, &mut numbers);
            let texel = |column: &[u32]| std::array::from_fn(|row| column.get(row).copied().unwrap_or(0));
            let mut texels: Vec<[u32; 4]> = numbers.chunks(self.shape.rows.into()).map(texel).collect();
            texels.resize(texels.len().next_multiple_of(ROW), [0; 4]);
            let size = glam::uvec3(ROW as u32, (texels.len() / ROW) as u32, 1);
            let mut data = TextureData::blank(Dimension::Flat, size, Format::Rgba32Uint);
            let filled = data.fill(bytemuck::cast_slice(&texels).to_vec(), Component::U32);
            *latest = filled.ok().map(|()| (*content, Texture::internal(data)));
        }
        latest.as_ref().map(|(_, texture)| texture.clone())
    }
}
