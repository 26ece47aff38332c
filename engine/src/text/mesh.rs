//! A quad around each glyph.

use glam::{Vec2, Vec3, vec2};

use super::atlas::SIDE;
use super::{Placing, Text};
use crate::assets::{Geometry, Sphere, fingerprint};

/// The length of a pixel in a label's `position`. So bounds, framing and picking take the label for a point.
pub(super) const PIXEL: f32 = 1.0 / 65536.0;

impl Text {
    /// Equal for texts that have the same geometry.
    pub(crate) fn geometry_key(&self, placing: Placing) -> u64 {
        let anchor = self.anchor.unwrap_or(Vec2::NAN);
        let line_height = self.line_height.unwrap_or(f32::NAN);
        let numbers = [self.size, self.wrap, line_height, anchor.x, anchor.y, self.offset.x, self.offset.y];
        fingerprint((&self.string, self.font.id(), self.align, placing, numbers.map(f32::to_bits)))
    }

    pub(crate) fn geometry(&self, placing: Placing) -> Geometry {
        let (layout, mut atlas) = (self.lay_out(placing), self.font.atlas());
        let unit = if placing == Placing::FacingInPixels { PIXEL } else { 1.0 };
        let count = layout.lines.iter().map(Vec::len).sum::<usize>();
        let mut vertices = Vec::<[f32; 12]>::with_capacity(4 * count);
        let (mut indices, mut reach) = (Vec::with_capacity(6 * count), 0.0_f32);
        for &(glyph, origin) in layout.lines.iter().flatten().filter(|_| self.size > 0.0) {
            let Some(entry) = atlas.entry(glyph, &self.font.faces()[glyph.face]) else { continue };
            let (low, size) = (origin + self.size * entry.low, self.size * entry.size);
            let texel = vec2((entry.start % SIDE) as f32, (entry.start / SIDE) as f32);
            indices.extend([0, 1, 2, 2, 1, 3].map(|corner| vertices.len() as u32 + corner));
            for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
                let point = low + corner * size;
                let uv = (point - layout.top_left) / layout.size.max(Vec2::splat(1e-3 * self.size)) + Vec2::Y;
                // The signs of the size say which corner it is.
                let (at, outward) = (unit * point, (2.0 * corner - 1.0) * size);
                vertices.push([at.x, at.y, 0.0, 0.0, 0.0, 1.0, uv.x, uv.y, outward.x, outward.y, texel.x, texel.y]);
                reach = reach.max(at.length());
            }
        }
        let geometry = Geometry::new().with_indices(indices);
        geometry.set_interleaved(&vertices, &[("position", 3), ("normal", 3), ("uv", 2), ("tfGlyph", 4)]);
        if matches!(placing, Placing::Facing | Placing::FacingInPixels) {
            // It swings about its origin.
            geometry.edit(|data| data.given_sphere = Some(Sphere::new(Vec3::ZERO, reach)));
        }
        geometry
    }
}
