//! Cuts the passes of a picture into tiles.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec4};

use crate::assets::fingerprint;
use crate::gpu::Region;
use crate::render::{Inputs, Pass, Rewrite};

const LARGEST_TILE: u32 = 3072;
/// GL drops a point whose centre is outside the viewport, so that reaches past the tile by the largest point's radius.
const POINT_RADIUS: u32 = 1024;

/// How a picture is cut up.
pub(crate) struct Tiling {
    whole: UVec2,
    /// Of the targets that a tile is drawn to. It is odd, so that shaders can tell their textures from others.
    pub size: UVec2,
    /// What is drawn around the part of a tile that is kept, for the passes that look at neighbouring pixels.
    pub rim: u32,
    overhang: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Tile {
    /// Where its targets lie in the picture.
    pub corner: IVec2,
    pub kept: Region,
}

impl Tiling {
    /// For a driver whose targets and viewports may have `limit` pixels a side.
    pub fn new(whole: UVec2, limit: u32, has_rim: bool) -> Self {
        let side = (limit / 2).clamp(64, LARGEST_TILE) - 3;
        let rim = if has_rim { side / 16 * 2 } else { 0 };
        Self { whole, size: whole.min(UVec2::splat(side)), rim, overhang: (limit / 4).min(POINT_RADIUS) }
    }

    /// Each starts on an even pixel, so that derivatives are taken between the same pixels as in the whole.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        let (whole, rim) = (self.whole, UVec2::splat(self.rim));
        let step = UVec2::select(self.size.cmpeq(whole), whole, self.size.saturating_sub(2 * rim) / 2 * 2);
        let starts = move |axis: usize| (0..whole[axis]).step_by(step[axis] as usize);
        starts(1).flat_map(move |y| starts(0).map(move |x| UVec2::new(x, y))).map(move |start| Tile {
            corner: start.saturating_sub(rim).as_ivec2(),
            kept: Region { corner: start.as_ivec2(), size: step.min(whole - start) },
        })
    }

    /// The part of `pass` that is in the tile, if any is. Where it reads other targets of the tile, `unknown` is what
    /// its pixels become that look past their edge.
    pub fn cut(&self, pass: &Pass, tile: Tile, unknown: Option<f32>) -> Option<Pass> {
        let Region { corner, size } = pass.viewport;
        let low = corner.max(tile.corner - self.overhang.cast_signed());
        let high = corner.saturating_add_unsigned(size).min(tile.corner + (self.size + self.overhang).as_ivec2());
        let part = high.cmpgt(low).all().then(|| (high - low).as_uvec2())?;
        let scale = size.as_dvec2() / part.as_dvec2();
        let offset = 2.0 * (corner.as_dvec2() - low.as_dvec2()) / part.as_dvec2() + scale - 1.0;

        let part = Pass {
            viewport: Region { corner: low - tile.corner, size: part },
            resolution: Some(size),
            scissor: pass.scissor.map(|all| Region { corner: all.corner.saturating_sub(tile.corner), ..all }),
            ..pass.clone()
        };
        Some(self.rewritten(part, tile, Vec4::from((scale.as_vec2(), offset.as_vec2())), tile.corner, unknown))
    }

    /// For a `pass` that makes a copy of the picture in a target of another `size`: the part that the tile gives.
    pub fn share(&self, pass: &Pass, size: UVec2, tile: Tile, unknown: f32) -> Option<Pass> {
        let ends = |Region { corner, size }| [corner, corner.saturating_add_unsigned(size)];
        let scaled = |end: IVec2| (end.as_i64vec2() * size.as_i64vec2() / self.whole.as_i64vec2()).as_ivec2();
        let ([low, high], [least, most]) = (ends(tile.kept).map(scaled), ends(pass.scissor.unwrap_or(pass.viewport)));
        let (corner, high) = (low.max(least), high.min(most));
        let scissor = high.cmpgt(corner).all().then(|| Region { corner, size: (high - corner).as_uvec2() })?;
        let (part, uncropped) = (Pass { scissor: Some(scissor), ..pass.clone() }, Vec4::new(1.0, 1.0, 0.0, 0.0));
        Some(self.rewritten(part, tile, uncropped, IVec2::ZERO, Some(unknown)))
    }

    /// `crop` scales and then moves `gl_Position`, and `shift` moves `gl_FragCoord`.
    fn rewritten(&self, mut pass: Pass, tile: Tile, crop: Vec4, shift: IVec2, unknown: Option<f32>) -> Pass {
        let mut inputs = Inputs::default();
        inputs.set("trefoil_crop", crop);
        inputs.set("trefoil_shift", Vec4::from((shift.as_vec2(), 0.0, 0.0)));
        inputs.set("trefoil_layers_corner", shift.as_vec2());
        inputs.set("trefoil_tile_corner", tile.corner.as_vec2());
        inputs.set("trefoil_tile_size", self.size.as_vec2());
        inputs.set("trefoil_whole_size", self.whole.as_vec2());
        inputs.set("trefoil_unknown", unknown.unwrap_or_default());
        pass.inputs.push(Arc::new(inputs));
        let (own, reads_tiles) = (pass.rewrite.take(), unknown.is_some());
        pass.rewrite = Some(Rewrite {
            key: fingerprint(("tile", own.as_ref().map(|own| own.key), reads_tiles)),
            apply: Arc::new(move |program, state| {
                own.iter().try_for_each(|own| (own.apply)(program, state))?;
                program.draw_in_tile(reads_tiles)
            }),
        });
        pass
    }
}
