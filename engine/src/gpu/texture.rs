//! Textures on the GPU, and binding them to samplers.

use std::borrow::Cow;

use glam::UVec3;
use glow::{HasContext, PixelUnpackData};

use super::device::{GlTexture, Owned};
use super::{Gpu, Limits};
use crate::assets::{Buffer, Component, Dimension, Filter, Format, Scalar, Texture, TextureData, Wrap, fingerprint};
use crate::platform::Ability;
use crate::{Error, Result};

/// A GLSL sampler type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SamplerKind {
    pub dimension: Dimension,
    pub scalar: Scalar,
    pub shadow: bool,
    /// It has WebGL's own defaults, and not three.js's: it repeats, and with no texture its alpha is 1.
    pub is_bare: bool,
}

impl std::fmt::Display for SamplerKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let prefix = match self.scalar {
            Scalar::Int => "i",
            Scalar::Uint => "u",
            _ => "",
        };
        let dimension = match self.dimension {
            Dimension::Flat => "2D",
            Dimension::Cube => "Cube",
            Dimension::Volume => "3D",
            Dimension::Array => "2DArray",
        };
        write!(f, "{prefix}sampler{dimension}{}", if self.shadow { "Shadow" } else { "" })
    }
}

pub(super) struct Stored {
    pub object: Owned<GlTexture>,
    pub binding: u32,
    pub has_mipmaps: bool,
    /// The texture's stamp, and the sampler that its parameters were set for.
    applied: Option<(u64, SamplerKind)>,
    /// Fingerprints of how its memory is laid out, and of what is in it.
    storage: u64,
    pixels: Option<u64>,
}

impl Gpu {
    /// Gives the sampler on `unit` a texture, or zeros. On an error it gets zeros too.
    pub fn bind_texture(&mut self, unit: u32, kind: SamplerKind, texture: Option<&Texture>) -> Result<()> {
        let result = texture.map(|texture| {
            if self.bound.drawn_to.contains(&texture.id()) {
                let help = "draw to one target while reading another, and swap them each frame";
                return Err(Error::Target(format!("the shader reads the target that it is drawing to; {help}")));
            }
            self.prepare_texture(unit, Some(kind), texture).map(|_| ())
        });
        if !matches!(result, Some(Ok(()))) {
            let blank = self.blanks.entry(kind).or_insert_with(|| blank(kind)).clone();
            self.prepare_texture(unit, Some(kind), &blank)?;
        }
        result.unwrap_or(Ok(()))
    }

    /// Binds a texture, bringing the GPU's copy up to date. `wanted` is the sampler that will read it, if any.
    pub(super) fn prepare_texture(
        &mut self,
        unit: u32,
        wanted: Option<SamplerKind>,
        texture: &Texture,
    ) -> Result<&Stored> {
        let is_current = |stored: &Stored| {
            stored
                .applied
                .is_some_and(|(stamp, kind)| stamp == texture.stamp() && wanted.is_none_or(|wanted| wanted == kind))
        };
        if !self.textures.get(&texture.id()).is_some_and(|(_, stored)| is_current(stored)) {
            self.update_texture(unit, wanted, texture)?;
        }
        let stored = &self.textures[&texture.id()].1;
        self.bound.bind_texture(&self.device.gl, unit, stored.binding, &stored.object, false);
        Ok(stored)
    }

    fn update_texture(&mut self, unit: u32, wanted: Option<SamplerKind>, texture: &Texture) -> Result<()> {
        #[cfg(feature = "video")]
        self.films.show(texture, &mut self.warnings);
        let data = texture.read();
        let shadow = data.format.is_depth() && wanted.is_some_and(|wanted| wanted.shadow);
        let is_bare = wanted.is_some_and(|wanted| wanted.is_bare);
        let kind = SamplerKind { dimension: data.dimension, scalar: data.format.parts().2, shadow, is_bare };
        if let Some(wanted) = wanted.filter(|&wanted| wanted != kind) {
            Ability::Textures.assert_enabled();
            return Err(Error::Uniform(format!("the shader declares a `{wanted}`, and the texture needs a `{kind}`")));
        }
        let (format, halvings) = (self.limits.format_of(&data), self.limits.halvings(&data));
        let (binding, is_smooth) = (check_size(&data, halvings, &self.limits)?, can_filter(format, &self.limits));
        let can_shrink = is_smooth && can_draw_to(format, &self.limits);
        let has_mipmaps =
            Ability::Textures.is_enabled() && data.sampler.mipmaps.is_some() && (data.levels.len() > 1 || can_shrink);
        let storage = fingerprint((binding, data.size, format, data.srgb, data.levels.len()));
        // What was drawn to a target is nowhere else, so no change of its sampler may upload it again.
        let given = data.levels.first().map(|level| (level.id, data.flip_y, data.premultiply_alpha, has_mipmaps));
        let pixels = Some(fingerprint(given));

        if self.textures.get(&texture.id()).is_none_or(|(_, stored)| stored.storage != storage) {
            let stored =
                Stored { object: self.device.create()?, binding, has_mipmaps, applied: None, storage, pixels: None };
            self.textures.insert(texture.id(), (texture.life(), stored));
        }
        let Some((_, stored)) = self.textures.get_mut(&texture.id()) else { return Ok(()) };
        let gl = &self.device.gl;
        self.bound.bind_texture(gl, unit, binding, &stored.object, true);
        if stored.pixels != pixels {
            fill(gl, &self.limits, binding, &data, has_mipmaps, &mut self.warnings)?;
        } else if has_mipmaps && !stored.has_mipmaps {
            // SAFETY: no sizes are involved.
            unsafe {
                gl.tex_parameter_i32(binding, glow::TEXTURE_MAX_LEVEL, 1000);
                gl.generate_mipmap(binding);
            }
        }
        (stored.pixels, stored.has_mipmaps) = (pixels, has_mipmaps);
        set_parameters(gl, stored, &data, kind, is_smooth || shadow, self.limits.anisotropy);
        stored.applied = Some((texture.stamp(), kind));
        Ok(())
    }
}

impl super::state::Bound {
    /// With `for_editing`, the unit also becomes the active one.
    pub fn bind_texture(
        &mut self,
        gl: &glow::Context,
        unit: u32,
        binding: u32,
        texture: &Owned<GlTexture>,
        for_editing: bool,
    ) {
        if self.textures.len() <= unit as usize {
            self.textures.resize(unit as usize + 1, 0);
        }
        if std::mem::replace(&mut self.textures[unit as usize], texture.serial) != texture.serial || for_editing {
            // SAFETY: no sizes are involved.
            unsafe {
                gl.active_texture(glow::TEXTURE0 + unit);
                gl.bind_texture(binding, Some(texture.raw));
            }
        }
    }
}

/// One pixel of zeros, of black, or of the greatest depth.
fn blank(kind: SamplerKind) -> Texture {
    let format = match kind.scalar {
        _ if kind.shadow => Format::Depth,
        Scalar::Int => Format::Rgba32Int,
        Scalar::Uint => Format::Rgba8Uint,
        _ => Format::Rgba8,
    };
    let faces = if kind.dimension == Dimension::Cube { 6 } else { 1 };
    let mut pixel = vec![if kind.shadow { u8::MAX } else { 0 }; format.pixel_bytes()];
    if kind.is_bare && format == Format::Rgba8 {
        pixel[3] = u8::MAX;
    }
    let levels = vec![Buffer::new(pixel.repeat(faces))];
    Texture::internal(TextureData {
        levels,
        ..TextureData::blank(kind.dimension, UVec3::new(1, 1, faces as u32), format)
    })
}

/// Gives the binding point, if the driver takes a texture of this size, halved so many times.
fn check_size(data: &TextureData, halvings: u32, limits: &Limits) -> Result<u32> {
    let (binding, side, depth) = match data.dimension {
        Dimension::Flat => (glow::TEXTURE_2D, limits.texture_size, 1),
        Dimension::Cube => (glow::TEXTURE_CUBE_MAP, limits.cube_size, 6),
        Dimension::Volume => (glow::TEXTURE_3D, limits.volume_size, limits.volume_size),
        Dimension::Array => (glow::TEXTURE_2D_ARRAY, limits.texture_size, limits.array_layers),
    };
    let UVec3 { x, y, z } = data.size;
    if data.size.min_element() == 0 {
        Err(Error::Image(format!("a size of {x}x{y} has no pixels")))
    } else if x.max(y) >> halvings > side {
        Err(Error::TooLarge(format!("a picture of {x}x{y} is too large: this driver's limit is {side} a side")))
    } else if z > depth {
        Err(Error::TooLarge(format!("a texture of {z} layers is too large: this driver's limit is {depth}")))
    } else {
        Ok(binding)
    }
}

fn can_filter(format: Format, limits: &Limits) -> bool {
    let (_, component, scalar) = format.parts();
    scalar == Scalar::Float && !format.is_depth() && (component != Component::F32 || limits.filters_float)
}

pub(super) fn can_draw_to(format: Format, limits: &Limits) -> bool {
    match format.parts().1 {
        Component::F16 => limits.draws_to_half,
        Component::F32 => limits.draws_to_float,
        _ => true,
    }
}

/// GL's names for how it is stored, for its channels, and for the type of one.
pub(super) fn gl_format(format: Format, srgb: bool) -> (u32, u32, u32) {
    use glow::*;
    match format {
        Format::R8 => (R8, RED, UNSIGNED_BYTE),
        Format::Rg8 => (RG8, RG, UNSIGNED_BYTE),
        Format::Rgba8 => (if srgb { SRGB8_ALPHA8 } else { RGBA8 }, RGBA, UNSIGNED_BYTE),
        Format::R16Float => (R16F, RED, HALF_FLOAT),
        Format::Rg16Float => (RG16F, RG, HALF_FLOAT),
        Format::Rgba16Float => (RGBA16F, RGBA, HALF_FLOAT),
        Format::R32Float => (R32F, RED, FLOAT),
        Format::Rg32Float => (RG32F, RG, FLOAT),
        Format::Rgba32Float => (RGBA32F, RGBA, FLOAT),
        Format::R8Uint => (R8UI, RED_INTEGER, UNSIGNED_BYTE),
        Format::Rgba8Uint => (RGBA8UI, RGBA_INTEGER, UNSIGNED_BYTE),
        Format::R32Uint => (R32UI, RED_INTEGER, UNSIGNED_INT),
        Format::Rg32Uint => (RG32UI, RG_INTEGER, UNSIGNED_INT),
        Format::Rgba32Uint => (RGBA32UI, RGBA_INTEGER, UNSIGNED_INT),
        Format::R32Int => (R32I, RED_INTEGER, INT),
        Format::Rg32Int => (RG32I, RG_INTEGER, INT),
        Format::Rgba32Int => (RGBA32I, RGBA_INTEGER, INT),
        Format::DepthStencil => (DEPTH24_STENCIL8, DEPTH_STENCIL, UNSIGNED_INT_24_8),
        Format::Depth => (DEPTH_COMPONENT24, DEPTH_COMPONENT, UNSIGNED_INT),
    }
}

/// Gives the bound texture its pixels, in whichever form they are.
fn fill(
    gl: &glow::Context,
    limits: &Limits,
    binding: u32,
    data: &TextureData,
    has_mipmaps: bool,
    warnings: &mut Vec<Error>,
) -> Result<()> {
    #[cfg(feature = "ktx2")]
    if data.is_ktx2 {
        let plain = super::compressed::upload(gl, limits, data, has_mipmaps, warnings)?;
        return plain.map_or(Ok(()), |plain| fill(gl, limits, binding, &plain, has_mipmaps, warnings));
    }
    #[cfg(all(feature = "video", target_arch = "wasm32"))]
    if let Some(video) = data.film.as_ref().and_then(|film| film.element()) {
        return check_size(data, 0, limits).map(|_| super::films::upload(gl, data, &video, has_mipmaps));
    }
    let (reduced, warning) = limits.reduced(data).unzip();
    warnings.extend(warning);
    upload(gl, binding, reduced.as_ref().unwrap_or(data), has_mipmaps)
}

fn upload(gl: &glow::Context, binding: u32, data: &TextureData, has_mipmaps: bool) -> Result<()> {
    let shrinking = if data.dimension == Dimension::Volume { UVec3::ONE } else { UVec3::new(1, 1, 0) };
    let full_chain = (data.size * shrinking).max_element().ilog2() as usize + 1;
    let given = data.levels.len().min(full_chain);
    let level_count = if !has_mipmaps {
        1
    } else if given > 1 {
        given
    } else {
        full_chain
    };
    let (internal, channels, stored_type) = gl_format(data.format, data.srgb);
    // Mesa loses the mipmaps that are made for a tiny array if they had memory before.
    let driver_adds_levels = given == 1 || (given == 0 && data.dimension == Dimension::Array);
    for level in 0..if driver_adds_levels { 1 } else { level_count } {
        let size = (data.size >> (shrinking * level as u32)).max(UVec3::ONE);
        let needed = size.as_u64vec3().element_product() * data.format.pixel_bytes() as u64;
        let bytes = data.levels.get(level).filter(|_| Ability::Textures.is_enabled()).map(|level| &level.bytes[..]);
        let kind = match bytes.map(|bytes| bytes.len() as u64) {
            Some(len) if len == 2 * needed && stored_type == glow::HALF_FLOAT => glow::FLOAT,
            Some(len) if len != needed => {
                return Err(Error::Image(format!("level {level} has {len} bytes, not {needed}")));
            }
            _ => stored_type,
        };
        let bytes = bytes.map(|bytes| arranged(bytes, size, data));
        let ([width, height, depth], level, internal) = (size.as_ivec3().to_array(), level as i32, internal as i32);
        // SAFETY: the bytes have just been checked against the size and the format, and rows are packed tightly.
        unsafe {
            let flat = |face, bytes| {
                gl.tex_image_2d(face, level, internal, width, height, 0, channels, kind, PixelUnpackData::Slice(bytes))
            };
            match data.dimension {
                _ if !Ability::Textures.is_enabled() => flat(binding, None),
                Dimension::Flat => flat(binding, bytes.as_deref()),
                Dimension::Cube => (0..6).for_each(|face| {
                    let bytes = bytes.as_deref().and_then(|bytes| bytes.chunks_exact(bytes.len() / 6).nth(face));
                    flat(glow::TEXTURE_CUBE_MAP_POSITIVE_X + face as u32, bytes);
                }),
                Dimension::Volume | Dimension::Array => {
                    let bytes = PixelUnpackData::Slice(bytes.as_deref());
                    gl.tex_image_3d(binding, level, internal, width, height, depth, 0, channels, kind, bytes);
                }
            }
        }
    }
    // SAFETY: no sizes are involved.
    unsafe {
        gl.tex_parameter_i32(binding, glow::TEXTURE_MAX_LEVEL, level_count as i32 - 1);
        if given == 1 && level_count > 1 {
            gl.generate_mipmap(binding);
        }
    }
    Ok(())
}

/// Flips and premultiplies on the CPU, since only WebGL has switches for those.
pub(super) fn arranged<'a>(bytes: &'a [u8], size: UVec3, data: &TextureData) -> Cow<'a, [u8]> {
    let mut bytes = Cow::Borrowed(bytes);
    if data.flip_y {
        let layer = bytes.len() / size.z as usize;
        let rows = bytes.chunks_exact(layer).flat_map(|layer| layer.rchunks_exact(layer.len() / size.y as usize));
        bytes = rows.collect::<Vec<_>>().concat().into();
    }
    if data.premultiply_alpha && data.format == Format::Rgba8 {
        for [color @ .., alpha] in bytes.to_mut().as_chunks_mut::<4>().0 {
            *color = color.map(|channel| ((u16::from(channel) * u16::from(*alpha) + 127) / 255) as u8);
        }
    }
    bytes
}

fn set_parameters(
    gl: &glow::Context,
    stored: &Stored,
    data: &TextureData,
    kind: SamplerKind,
    is_smooth: bool,
    anisotropy: f32,
) {
    let sampler = data.sampler;
    let smooth = |filter| is_smooth && filter == Filter::Linear;
    let min = match (smooth(sampler.min), sampler.mipmaps.filter(|_| stored.has_mipmaps).map(smooth)) {
        (false, None) => glow::NEAREST,
        (true, None) => glow::LINEAR,
        (false, Some(false)) => glow::NEAREST_MIPMAP_NEAREST,
        (false, Some(true)) => glow::NEAREST_MIPMAP_LINEAR,
        (true, Some(false)) => glow::LINEAR_MIPMAP_NEAREST,
        (true, Some(true)) => glow::LINEAR_MIPMAP_LINEAR,
    };
    let [across, up, deep] = sampler.wrap.map(|wrap| match wrap {
        _ if kind.is_bare && sampler.wraps_by_default => glow::REPEAT,
        Wrap::Clamp => glow::CLAMP_TO_EDGE,
        Wrap::Repeat => glow::REPEAT,
        Wrap::Mirror => glow::MIRRORED_REPEAT,
    });
    let parameters = [
        (glow::TEXTURE_MIN_FILTER, min),
        (glow::TEXTURE_MAG_FILTER, if smooth(sampler.mag) { glow::LINEAR } else { glow::NEAREST }),
        (glow::TEXTURE_WRAP_S, across),
        (glow::TEXTURE_WRAP_T, up),
        (glow::TEXTURE_WRAP_R, deep),
        (glow::TEXTURE_COMPARE_MODE, if kind.shadow { glow::COMPARE_REF_TO_TEXTURE } else { glow::NONE }),
    ];
    // SAFETY: no sizes are involved.
    unsafe {
        parameters.into_iter().for_each(|(name, value)| gl.tex_parameter_i32(stored.binding, name, value as i32));
        if anisotropy >= 1.0 {
            // As in three.js, it would undo a choice of hard pixels.
            let applies =
                smooth(sampler.mag) && matches!(min, glow::NEAREST_MIPMAP_LINEAR | glow::LINEAR_MIPMAP_LINEAR);
            let samples = if applies { f32::from(sampler.anisotropy.max(1)).min(anisotropy) } else { 1.0 };
            gl.tex_parameter_f32(stored.binding, glow::TEXTURE_MAX_ANISOTROPY, samples);
        }
    }
}
