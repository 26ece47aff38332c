//! A picture that is too large for the GPU, drawn in tiles.
//!
//! The frame is composed once. Its targets of the picture's size then shrink to a tile, and their passes run for each.

use glam::UVec2;

use super::{Frame, Output, Renderer};
use crate::assets::{Dimension, Image, RenderTarget, Texture};
use crate::gpu::{Destination, Region};
use crate::passes::{Purpose, Tile, Tiling};
use crate::render::Pass;
use crate::{Error, Result};

/// With depth and MSAA, more pixels than this take over 2 GiB.
const MOST_AT_ONCE: u64 = 1 << 26;

impl Renderer {
    /// As [`Self::render`], but a picture that is drawn in tiles is given back, and is not left in `target`.
    pub(crate) fn render_any_size(&mut self, frame: &mut Frame, target: &RenderTarget) -> Result<Option<Image>> {
        let (size, limit) = (target.size(), self.painter.gpu.limits.texture_size.min(Image::MAX_SIDE));
        let fits = size.max_element() <= limit;
        if fits && size.as_u64vec2().element_product() <= MOST_AT_ONCE {
            return self.render(frame, Output::Target(target)).map(|()| None);
        }
        self.in_frame(frame, |renderer, frame| {
            renderer.holds_passes = true;
            let composed = frame.render_with_addons(renderer, Output::Target(target));
            renderer.holds_passes = false;
            let poster = Poster::new(std::mem::take(&mut renderer.composer.passes), target, limit);
            composed?;
            let obstacle = poster.obstacle(frame);
            if fits && (obstacle.is_some() || poster.is_read) {
                renderer.composer.passes = poster.passes;
                return renderer.run_passes().map(|()| None);
            }
            obstacle.map_or_else(|| poster.draw(renderer).map(Some), |why| Err(poster.refusal(why)))
        })
    }
}

struct Poster {
    passes: Vec<(Purpose, Pass)>,
    /// Those that are cut into tiles: the picture's own, and then the others of its size.
    targets: Vec<RenderTarget>,
    /// Whether shaders may read some of those anywhere. The layers of transparency are read only at their own pixel.
    is_read: bool,
    tiling: Tiling,
    size: UVec2,
    limit: u32,
}

impl Poster {
    fn new(passes: Vec<(Purpose, Pass)>, picture: &RenderTarget, limit: u32) -> Self {
        let (size, mut targets) = (picture.size(), vec![picture.clone()]);
        for target in passes.iter().filter_map(|(_, pass)| target_of(pass)) {
            if target.size() == size && targets.iter().all(|known| known.id() != target.id()) {
                targets.push(target.clone());
            }
        }
        let is_read = targets[1..].iter().any(|target| target.texture().sampling().0 != Dimension::Array);
        Self { tiling: Tiling::new(size, limit, is_read), passes, targets, is_read, size, limit }
    }

    fn is_tiled(&self, target: Option<&RenderTarget>) -> bool {
        self.targets.iter().any(|tiled| Some(tiled.id()) == target.map(RenderTarget::id))
    }

    /// Why tiles could not give the picture that is asked for.
    fn obstacle(&self, frame: &Frame) -> Option<&'static str> {
        let mut nested = frame.nested.iter().take(frame.nested_count);
        if !frame.view.clears || nested.any(|view| !view.clears && self.is_tiled(view.target.as_ref())) {
            return Some("`keep_picture` needs all of the picture before");
        }
        let textures = |target: &RenderTarget| target.read().textures().map(Texture::id).collect::<Vec<_>>();
        let tiled: Vec<u64> = self.targets.iter().flat_map(textures).collect();
        let reads_tiles = |pass: &Pass| {
            let uniforms = pass.batches().flat_map(|(_, _, batch, _)| batch.look.uniforms.iter());
            uniforms.filter_map(|uniform| uniform.held.texture()).any(|texture| tiled.contains(&texture.id()))
        };
        let mut others = self.passes.iter().filter(|(_, pass)| !self.is_tiled(target_of(pass)));
        others
            .any(|(_, pass)| reads_tiles(pass))
            .then_some("an effect that works on a smaller copy of it, as bloom does, needs all of it at once")
    }

    fn refusal(&self, why: &str) -> Error {
        let (UVec2 { x, y }, limit) = (self.size, self.limit);
        Error::TooLarge(format!(
            "a picture of {x}x{y} is drawn in tiles, and {why}\nhelp: leave that out, or keep to {limit} pixels a side"
        ))
    }

    fn draw(&self, renderer: &mut Renderer) -> Result<Image> {
        let mut picture = Image::poster(self.size)?;
        let inspectors = std::mem::take(&mut renderer.inspectors);
        self.targets.iter().for_each(|target| target.set_size(self.tiling.size));
        let drawn = self.tiling.tiles().enumerate().try_for_each(|(index, tile)| {
            let pixels = self.draw_tile(renderer, tile, index == 0, 0.0)?;
            // What cannot be known is drawn black and then white, which shows whether it matters.
            if self.is_read && pixels != self.draw_tile(renderer, tile, false, 1.0)? {
                let rim = self.tiling.rim;
                return Err(self.refusal(&format!("a shader reads it more than {rim} pixels away from its own")));
            }
            let Region { corner, size } = tile.kept;
            for (y, row) in (corner.y as u32..).zip(pixels.chunks_exact(4 * size.x as usize)) {
                let start = (self.size.y - 1 - y) as usize * self.size.x as usize + corner.x as usize;
                picture.pixels_mut()[start..][..size.x as usize].copy_from_slice(row.as_chunks().0);
            }
            Ok(())
        });
        self.targets.iter().for_each(|target| target.set_size(self.size));
        for (id, inspector) in inspectors {
            if let Some((_, pass)) = self.passes.iter().find(|(_, pass)| pass.id == id) {
                inspector.inspect(&mut renderer.painter, pass);
            }
        }
        drawn.map(|()| picture)
    }

    /// Gives the pixels that are kept of it. Shadows and other targets are drawn once, along with the first.
    fn draw_tile(&self, renderer: &mut Renderer, tile: Tile, is_first: bool, unknown: f32) -> Result<Vec<u8>> {
        let unknown = self.is_read.then_some(unknown);
        for (purpose, pass) in &self.passes {
            let part = match self.is_tiled(target_of(pass)) {
                true => self.tiling.cut(pass, tile, unknown),
                false => is_first.then(|| pass.clone()),
            };
            renderer.composer.passes.extend(part.map(|part| (*purpose, part)));
        }
        renderer.run_passes()?;
        let kept = Region { corner: tile.kept.corner - tile.corner, ..tile.kept };
        renderer.painter.gpu.read_pixels(&Destination::Target(self.targets[0].clone()), 0, kept)
    }
}

fn target_of(pass: &Pass) -> Option<&RenderTarget> {
    match &pass.destination {
        Destination::Target(target) => Some(target),
        Destination::Framebuffer(_) => None,
    }
}
