//! The curves of the glyphs that a font has drawn so far, in a texture for `coverage.frag`.
//!
//! A glyph's box is cut into level bands. It has a texel for each band, with the place and the number of the curves
//! that reach into that. A curve is one texel: three points, each as two 16-bit fractions of the box.

use std::sync::{Arc, Once};

use foldhash::HashMap;
use glam::{UVec2, UVec3, Vec2};

use super::font::Face;
use super::outline::Curve;
use super::shaping::Glyph;
use crate::assets::{Dimension, Format, Texture, TextureData, fresh_id};

/// Texels in a row, and the most rows. Every driver takes as many.
pub(super) const SIDE: u32 = 2048;
pub(super) const BANDS: u32 = 8;
const STEPS: u32 = u16::MAX as u32;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// Its box, in ems.
    pub low: Vec2,
    pub size: Vec2,
    /// Its first texel.
    pub start: u32,
}

pub(super) struct Atlas {
    pub texture: Texture,
    /// `None` for a glyph with nothing to draw.
    entries: HashMap<Glyph, Option<Entry>>,
    texels: u32,
}

impl Default for Atlas {
    fn default() -> Self {
        let mut data = TextureData::blank(Dimension::Flat, UVec3::ONE, Format::Rgba32Uint);
        data.refill(UVec3::new(SIDE, 1, 1), &[]);
        Self { texture: Texture::from_data(data), entries: HashMap::default(), texels: 0 }
    }
}

impl Atlas {
    pub fn entry(&mut self, glyph: Glyph, face: &Face) -> Option<Entry> {
        if let Some(&known) = self.entries.get(&glyph) {
            return known;
        }
        let entry = self.add(face.curves(glyph.id).into_iter().flat_map(Curve::monotonic).collect());
        self.entries.insert(glyph, entry);
        entry
    }

    fn add(&mut self, curves: Vec<Curve>) -> Option<Entry> {
        let points = || curves.iter().flat_map(|curve| curve.0);
        let low = points().reduce(Vec2::min)?;
        let size = Some(points().reduce(Vec2::max)? - low).filter(|size| size.min_element() > 0.0)?;
        let fraction = |point: Vec2| ((point - low) / size * STEPS as f32).round().as_uvec2();
        // A level curve bounds no area that the shader counts.
        let curves = Vec::from_iter(curves.iter().map(|curve| curve.0.map(fraction)).filter(|[a, _, c]| a.y != c.y));

        let (start, mut texels) = (self.texels, vec![[0; 4]; BANDS as usize]);
        for band in 0..BANDS {
            let reaches = |[a, _, c]: &&[UVec2; 3]| {
                a.y.max(c.y) * BANDS > band * STEPS && a.y.min(c.y) * BANDS < (band + 1) * STEPS
            };
            let first = texels.len();
            let packed = curves.iter().filter(reaches).map(|curve| curve.map(|point| point.x | point.y << 16));
            texels.extend(packed.map(|[a, b, c]| [a, b, c, 0]));
            texels[band as usize] = [start + first as u32, (texels.len() - first) as u32, 0, 0];
        }
        self.append(&texels).then_some(Entry { low, size, start })
    }

    fn append(&mut self, texels: &[[u32; 4]]) -> bool {
        let (start, end) = (self.texels, self.texels + texels.len() as u32);
        if end > SIDE * SIDE {
            static SAID: Once = Once::new();
            SAID.call_once(|| log::warn!("a font has drawn 64 MiB of different glyphs, and leaves out any new ones"));
            return false;
        }
        self.texels = end;
        self.texture.edit(|data| {
            let size = UVec3::new(SIDE, end.div_ceil(SIDE).next_power_of_two(), 1);
            if size != data.size || Arc::get_mut(&mut data.levels[0]).is_none() {
                let old = data.levels[0].clone();
                data.refill(size, &[&old.bytes]);
            }
            if let Some(buffer) = Arc::get_mut(&mut data.levels[0]) {
                buffer.bytes[16 * start as usize..16 * end as usize].copy_from_slice(bytemuck::cast_slice(texels));
                buffer.id = fresh_id();
            }
        });
        true
    }
}
