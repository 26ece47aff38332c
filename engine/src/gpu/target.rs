//! What is drawn to: framebuffers, with their MSAA, and reading them back.

use glam::{IVec2, UVec2};
use glow::{HasContext, PixelPackData};

use super::Gpu;
use super::device::{GlFramebuffer, GlRenderbuffer, Owned};
use super::texture::{can_draw_to, gl_format};
use crate::assets::{Dimension, Format, RenderTarget, Scalar, State, TargetData, Texture, fingerprint};
use crate::glsl::Dialect;
use crate::platform::Ability;
use crate::{Error, Result};

#[derive(Clone)]
pub(crate) enum Destination {
    /// Someone else's framebuffer; `None` is the window's.
    Framebuffer(Option<glow::Framebuffer>),
    Target(RenderTarget),
}

/// Pixels, counted from the bottom left as GL does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Region {
    pub corner: IVec2,
    pub size: UVec2,
}

impl Region {
    pub fn whole(size: UVec2) -> Self {
        Self { corner: IVec2::ZERO, size }
    }

    fn to_gl(self) -> [i32; 4] {
        let size = self.size.min(UVec2::splat(1 << 30)).as_ivec2();
        [self.corner.x, self.corner.y, size.x, size.y]
    }
}

pub(super) struct Stored {
    /// A fingerprint of what is attached.
    parts: u64,
    framebuffer: Owned<GlFramebuffer>,
    /// What is drawn to, where the textures only get the resolved picture.
    multisampled: Option<Owned<GlFramebuffer>>,
    _buffers: Vec<Owned<GlRenderbuffer>>,
}

impl Gpu {
    /// Sends the draws that follow to `viewport` of the destination, and within that only to `scissor`.
    pub fn begin_pass(&mut self, destination: &Destination, viewport: Region, scissor: Option<Region>) -> Result<()> {
        self.bound.drawn_to.clear();
        let (framebuffer, is_srgb) = match destination {
            Destination::Framebuffer(framebuffer) => (*framebuffer, false),
            Destination::Target(target) => {
                let stored = self.prepare_target(target)?;
                let framebuffer = stored.multisampled.as_ref().unwrap_or(&stored.framebuffer).raw;
                let data = target.read();
                self.bound.drawn_to.extend(data.textures().map(Texture::id));
                (Some(framebuffer), data.colors.iter().any(|texture| texture.read().srgb))
            }
        };
        let gl = &self.device.gl;
        // SAFETY: GL clips these regions to the framebuffer.
        unsafe {
            let switch = |switch, on: bool| if on { gl.enable(switch) } else { gl.disable(switch) };
            gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            let [x, y, width, height] = viewport.to_gl();
            gl.viewport(x, y, width, height);
            switch(glow::SCISSOR_TEST, scissor.is_some());
            scissor.map(Region::to_gl).inspect(|&[x, y, width, height]| gl.scissor(x, y, width, height));
            if self.limits.dialect == Dialect::Core330 {
                switch(glow::FRAMEBUFFER_SRGB, is_srgb);
            }
        }
        Ok(())
    }

    /// The samples that each pixel of someone else's framebuffer has.
    pub fn samples_of(&self, framebuffer: Option<glow::Framebuffer>) -> u32 {
        let gl = &self.device.gl;
        // SAFETY: a plain query; each pass binds its own framebuffer.
        let samples = unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            gl.get_parameter_i32(glow::SAMPLES)
        };
        samples.max(1).cast_unsigned()
    }

    /// Clears depth and stencil and, if one is given, fills with a colour. Whole-number textures get zeros.
    pub fn clear(&mut self, destination: &Destination, color: Option<[f32; 4]>) {
        self.set_state(&State::default(), false);
        let gl = &self.device.gl;
        // SAFETY: each clear value has the four numbers that GL reads.
        unsafe {
            gl.clear_buffer_depth_stencil(glow::DEPTH_STENCIL, 0, 1.0, 0);
            match (color, destination) {
                (None, _) => {}
                (Some(color), Destination::Framebuffer(_)) => gl.clear_buffer_f32_slice(glow::COLOR, 0, &color),
                (Some(color), Destination::Target(target)) => {
                    for (index, texture) in (0..).zip(&target.read().colors) {
                        match texture.sampling().1 {
                            _ if !Ability::Textures.is_enabled() => {
                                gl.clear_buffer_f32_slice(glow::COLOR, index, &color)
                            }
                            Scalar::Int => gl.clear_buffer_i32_slice(glow::COLOR, index, &[0; 4]),
                            Scalar::Uint => gl.clear_buffer_u32_slice(glow::COLOR, index, &[0; 4]),
                            _ => gl.clear_buffer_f32_slice(glow::COLOR, index, &color),
                        }
                    }
                }
            }
        }
    }

    /// Makes what was drawn to a target readable: resolves its samples and makes its mipmaps.
    pub fn end_pass(&mut self, destination: &Destination) {
        self.bound.drawn_to.clear();
        let Destination::Target(target) = destination else { return };
        let Some((_, stored)) = self.targets.get(&target.id()) else { return };
        let (gl, data) = (&self.device.gl, target.read());
        let [_, _, width, height] = Region::whole(data.size()).to_gl();
        // SAFETY: both framebuffers are of this size.
        unsafe {
            if let Some(multisampled) = &stored.multisampled {
                gl.disable(glow::SCISSOR_TEST);
                gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(multisampled.raw));
                gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(stored.framebuffer.raw));
                let blit = |mask| gl.blit_framebuffer(0, 0, width, height, 0, 0, width, height, mask, glow::NEAREST);
                for index in 0..data.colors.len() {
                    let mut buffers = [glow::NONE; COLORS.len()];
                    buffers[index] = COLORS[index];
                    gl.read_buffer(COLORS[index]);
                    gl.draw_buffers(&buffers[..=index]);
                    blit(glow::COLOR_BUFFER_BIT);
                }
                if data.depth_texture.is_some() {
                    blit(glow::DEPTH_BUFFER_BIT);
                }
            }
            for texture in data.colors.iter().filter(|_| data.makes_mipmaps && Ability::Textures.is_enabled()) {
                if let Some((_, stored)) = self.textures.get(&texture.id()).filter(|(_, stored)| stored.has_mipmaps) {
                    self.bound.bind_texture(gl, 0, stored.binding, &stored.object, true);
                    // Mesa may move the texture now, and a framebuffer that stays bound would draw to where it was.
                    gl.bind_framebuffer(glow::FRAMEBUFFER, None);
                    gl.generate_mipmap(stored.binding);
                }
            }
        }
    }

    /// The pixels of a region, bottom row first, each with four channels: bytes where the texture holds fractions in
    /// bytes, and otherwise 32-bit numbers of its kind. Someone else's framebuffer is taken to hold bytes.
    pub fn read_pixels(&mut self, source: &Destination, attachment: usize, region: Region) -> Result<Vec<u8>> {
        let (framebuffer, format) = match source {
            Destination::Framebuffer(framebuffer) => (*framebuffer, Format::Rgba8),
            Destination::Target(target) => {
                let missing = || Error::Target(format!("it has no texture number {attachment}"));
                let format = self.limits.format_of(&target.attachment(attachment).ok_or_else(missing)?.read());
                (Some(self.prepare_target(target)?.framebuffer.raw), format)
            }
        };
        let (channels, kind, pixel_bytes) = match format.parts() {
            (_, _, Scalar::Int) => (glow::RGBA_INTEGER, glow::INT, 16),
            (_, _, Scalar::Uint) => (glow::RGBA_INTEGER, glow::UNSIGNED_INT, 16),
            (_, component, _) if component.size() > 1 => (glow::RGBA, glow::FLOAT, 16),
            _ => (glow::RGBA, glow::UNSIGNED_BYTE, 4),
        };
        let mut pixels = vec![0; crate::Image::area(region.size.x, region.size.y)? * pixel_bytes];
        let (gl, [x, y, width, height]) = (&self.device.gl, region.to_gl());
        // SAFETY: `pixels` has room for the region, with the packing that is set here.
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, framebuffer);
            if let Destination::Target(_) = source {
                gl.read_buffer(COLORS[attachment]);
            }
            gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
            gl.pixel_store_i32(glow::PACK_ALIGNMENT, 4);
            for layout in [glow::PACK_ROW_LENGTH, glow::PACK_SKIP_ROWS, glow::PACK_SKIP_PIXELS] {
                gl.pixel_store_i32(layout, 0);
            }
            gl.read_pixels(x, y, width, height, channels, kind, PixelPackData::Slice(Some(&mut pixels)));
        }
        Ok(pixels)
    }

    /// Copies a target's picture over a framebuffer of `size` that has no MSAA, scaling it to fit.
    pub fn copy_to(
        &mut self,
        target: &RenderTarget,
        framebuffer: Option<glow::Framebuffer>,
        size: UVec2,
    ) -> Result<()> {
        let source = self.prepare_target(target)?.framebuffer.raw;
        let (gl, from, to) = (&self.device.gl, target.size().as_ivec2(), size.as_ivec2());
        // SAFETY: GL clips both regions to their framebuffers.
        unsafe {
            gl.disable(glow::SCISSOR_TEST);
            gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(source));
            gl.blit_framebuffer(0, 0, from.x, from.y, 0, 0, to.x, to.y, glow::COLOR_BUFFER_BIT, glow::LINEAR);
            // Chromium loses a canvas that is resized while another framebuffer is bound for reading.
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, framebuffer);
        }
        Ok(())
    }

    fn prepare_target(&mut self, target: &RenderTarget) -> Result<&Stored> {
        let data = target.read();
        let mut parts = target.stamp();
        for texture in data.textures() {
            parts = fingerprint((parts, self.prepare_texture(0, None, texture)?.object.serial));
        }
        if self.targets.get(&target.id()).is_none_or(|(_, stored)| stored.parts != parts) {
            let stored = self.build_target(&data, parts)?;
            self.targets.insert(target.id(), (target.life(), stored));
        }
        Ok(&self.targets[&target.id()].1)
    }

    fn build_target(&mut self, data: &TargetData, parts: u64) -> Result<Stored> {
        let most = COLORS.len().min(self.limits.color_attachments as usize);
        if data.colors.len() > most {
            return Err(Error::Target(format!("it has {} textures, and the limit is {most}", data.colors.len())));
        }
        let mut samples = data.samples.min(self.limits.samples);
        for format in data.colors.iter().map(|texture| self.limits.format_of(&texture.read())) {
            if format.is_depth() || !can_draw_to(format, &self.limits) {
                return Err(Error::Target(format!("this driver cannot draw colours to {format:?}")));
            }
            // ES 3.0 has no MSAA for whole numbers.
            samples = if format.parts().2 == Scalar::Float { samples } else { 1 };
        }

        let (gl, size) = (&self.device.gl, data.size().as_ivec2());
        let mut buffers = Vec::new();
        let build = |samples: u32, buffers: &mut Vec<_>| -> Result<Owned<GlFramebuffer>> {
            let framebuffer: Owned<GlFramebuffer> = self.device.create()?;
            let own_depth = data.has_depth && data.depth_texture.is_none() && buffers.is_empty();
            let textures = data.textures().map(|texture| (Some(texture), texture.read().clone()));
            let depth = own_depth.then(|| {
                (None, crate::assets::TextureData::blank(Dimension::Flat, glam::UVec3::ONE, Format::DepthStencil))
            });
            // SAFETY: no data is passed.
            unsafe {
                gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer.raw));
                for (index, (texture, layout)) in textures.chain(depth).enumerate() {
                    let point = match layout.format {
                        Format::Depth => glow::DEPTH_ATTACHMENT,
                        Format::DepthStencil => glow::DEPTH_STENCIL_ATTACHMENT,
                        _ => COLORS[index],
                    };
                    let stored = texture.filter(|_| samples <= 1).and_then(|texture| self.textures.get(&texture.id()));
                    let (raw, level) = (stored.map(|(_, stored)| stored.object.raw), data.level as i32);
                    match layout.dimension {
                        _ if raw.is_none() => {
                            let buffer: Owned<GlRenderbuffer> = self.device.create()?;
                            let (internal, samples) = (
                                gl_format(self.limits.format_of(&layout), layout.srgb).0,
                                if samples > 1 { samples } else { 0 },
                            );
                            gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer.raw));
                            gl.renderbuffer_storage_multisample(
                                glow::RENDERBUFFER,
                                samples as i32,
                                internal,
                                size.x,
                                size.y,
                            );
                            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, point, glow::RENDERBUFFER, Some(buffer.raw));
                            buffers.push(buffer);
                        }
                        Dimension::Flat => {
                            gl.framebuffer_texture_2d(glow::FRAMEBUFFER, point, glow::TEXTURE_2D, raw, level)
                        }
                        Dimension::Cube => {
                            Ability::Textures.assert_enabled();
                            let face = glow::TEXTURE_CUBE_MAP_POSITIVE_X + data.layer;
                            gl.framebuffer_texture_2d(glow::FRAMEBUFFER, point, face, raw, level);
                        }
                        _ => {
                            Ability::Textures.assert_enabled();
                            gl.framebuffer_texture_layer(glow::FRAMEBUFFER, point, raw, level, data.layer as i32);
                        }
                    }
                }
                gl.draw_buffers(if data.colors.is_empty() { &[glow::NONE] } else { &COLORS[..data.colors.len()] });
                gl.read_buffer(if data.colors.is_empty() { glow::NONE } else { COLORS[0] });
                match gl.check_framebuffer_status(glow::FRAMEBUFFER) {
                    glow::FRAMEBUFFER_COMPLETE => Ok(framebuffer),
                    status => Err(Error::Target(format!(
                        "this driver cannot draw to these formats at {}x{} with {samples} samples (status {status:#06x})",
                        size.x, size.y
                    ))),
                }
            }
        };
        // Many drivers have no MSAA for floats, and WebGL says so only by refusing.
        let multisampled = (samples > 1).then(|| build(samples, &mut buffers).ok()).flatten();
        let is_refused = samples > 1 && multisampled.is_none();
        if is_refused {
            _ = self.check();
            buffers.clear();
        }
        let framebuffer = build(1, &mut buffers)?;
        if is_refused {
            self.warnings
                .push(Error::Reduced("this driver has no MSAA for a target's format, so its edges are hard".into()));
        }
        Ok(Stored { parts, multisampled, framebuffer, _buffers: buffers })
    }
}

const COLORS: [u32; 8] = {
    use glow::*;
    [
        COLOR_ATTACHMENT0,
        COLOR_ATTACHMENT1,
        COLOR_ATTACHMENT2,
        COLOR_ATTACHMENT3,
        COLOR_ATTACHMENT4,
        COLOR_ATTACHMENT5,
        COLOR_ATTACHMENT6,
        COLOR_ATTACHMENT7,
    ]
};
