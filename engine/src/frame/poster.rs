//! A picture that is too large for the GPU, drawn in tiles.
//!
//! The frame is composed once. Its targets of the picture's size then shrink to a tile, and their passes run for each.
//! A smaller copy of the picture, such as bloom starts from, is gathered from all tiles in a round of its own.

use std::ops::Range;

use glam::UVec2;

use super::{Frame, Output, Renderer};
use crate::assets::{Dimension, Image, RenderTarget};
use crate::gpu::{Destination, Region};
use crate::passes::again::reads;
use crate::passes::{Purpose, Tile, Tiling};
use crate::render::{Clear, Pass};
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

    /// The target of a pass that reads the tiles, and is not cut into tiles itself.
    fn copy_made_by<'a>(&self, pass: &'a Pass) -> Option<&'a RenderTarget> {
        let is_copy = |own: &_| !self.is_tiled(Some(own)) && self.targets.iter().any(|tiled| pass_reads(pass, tiled));
        target_of(pass).filter(|own| is_copy(own))
    }

    /// Why tiles could not give the picture that is asked for.
    fn obstacle(&self, frame: &Frame) -> Option<&'static str> {
        let mut nested = frame.nested.iter().take(frame.nested_count);
        if !frame.view.clears || nested.any(|view| !view.clears && self.is_tiled(view.target.as_ref())) {
            return Some("`keep_picture` needs all of the picture before");
        }
        self.passes.iter().enumerate().find_map(|(index, (_, pass))| {
            let own = target_of(pass).filter(|own| !self.is_tiled(Some(own)))?;
            let mut tiled_before = self.passes[..index].iter().filter(|(_, pass)| self.is_tiled(target_of(pass)));
            if tiled_before.any(|(_, before)| pass_reads(before, own)) {
                return Some("a smaller target changes after the picture has read it, as with two blooms");
            }
            let copy = self.copy_made_by(pass)?;
            if copy.size().max_element() > self.limit {
                return Some("an effect's smaller copy of it, such as bloom's half, is still too large for the GPU");
            }
            let is_fresh = matches!(pass.clear, Clear::Color(_)) && copy.attachment(0).is_some();
            (!is_fresh).then_some("a shadow or a target that keeps its picture needs all of it at once")
        })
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
        let drawn = self.draw_rounds(renderer, &mut picture);
        self.targets.iter().for_each(|target| target.set_size(self.size));
        for (id, inspector) in inspectors {
            if let Some((_, pass)) = self.passes.iter().find(|(_, pass)| pass.id == id) {
                inspector.inspect(&mut renderer.painter, pass);
            }
        }
        drawn.map(|()| picture)
    }

    fn draw_rounds(&self, renderer: &mut Renderer, picture: &mut Image) -> Result<()> {
        let mut start = 0;
        for (index, _) in self.passes.iter().enumerate().filter(|(_, (_, pass))| self.copy_made_by(pass).is_some()) {
            self.draw_round(renderer, start..index + 1, &mut |_, _| {})?;
            start = index + 1;
        }
        self.draw_round(renderer, start..self.passes.len(), &mut |Region { corner, size }, pixels| {
            for (y, row) in (corner.y as u32..).zip(pixels.chunks_exact(4 * size.x as usize)) {
                let start = (self.size.y - 1 - y) as usize * self.size.x as usize + corner.x as usize;
                picture.pixels_mut()[start..][..size.x as usize].copy_from_slice(row.as_chunks().0);
            }
        })
    }

    /// Takes each tile as far as the end of the `new` passes, and hands on what comes of it.
    fn draw_round(
        &self,
        renderer: &mut Renderer,
        new: Range<usize>,
        keep: &mut dyn FnMut(Region, &[u8]),
    ) -> Result<()> {
        for (index, tile) in self.tiling.tiles().enumerate() {
            let again = new.end..new.end;
            let pixels = self.draw_tile(renderer, tile, if index == 0 { &new } else { &again }, 0.0)?;
            // What cannot be known is drawn black and then white, which shows whether it matters.
            if self.is_read && pixels != self.draw_tile(renderer, tile, &again, 1.0)? {
                let rim = self.tiling.rim;
                return Err(self.refusal(&format!("a shader reads it more than {rim} pixels away from its own")));
            }
            keep(tile.kept, &pixels);
        }
        Ok(())
    }

    /// Gives the pixels that are kept of it, or its share of the copy with which the passes end. Shadows and other
    /// targets are drawn only if they are among the `new`.
    fn draw_tile(&self, renderer: &mut Renderer, tile: Tile, new: &Range<usize>, unknown: f32) -> Result<Vec<u8>> {
        let mut result = Some((&self.targets[0], Region { corner: tile.kept.corner - tile.corner, ..tile.kept }));
        for (index, (purpose, pass)) in self.passes[..new.end].iter().enumerate() {
            let part = if self.is_tiled(target_of(pass)) {
                self.tiling.cut(pass, tile, self.is_read.then_some(unknown))
            } else if let Some(copy) = self.copy_made_by(pass).filter(|_| index + 1 == new.end) {
                let part = self.tiling.share(pass, copy.size(), tile, unknown);
                result = part.as_ref().and_then(|part| Some((copy, part.scissor?)));
                part
            } else {
                new.contains(&index).then(|| pass.clone())
            };
            renderer.composer.passes.extend(part.map(|part| (*purpose, part)));
        }
        renderer.run_passes()?;
        let Some((target, region)) = result else { return Ok(Vec::new()) };
        renderer.painter.gpu.read_pixels(&Destination::Target(target.clone()), 0, region)
    }
}

fn pass_reads(pass: &Pass, target: &RenderTarget) -> bool {
    pass.batches().any(|(_, _, batch, _)| reads(batch, target))
}

fn target_of(pass: &Pass) -> Option<&RenderTarget> {
    match &pass.destination {
        Destination::Target(target) => Some(target),
        Destination::Framebuffer(_) => None,
    }
}
