//! KTX2 pictures, kept in blocks where the GPU has a format for them.

use basisu::{SourceFormat, TargetFormat};
use glam::UVec3;
use glow::HasContext;

use super::Limits;
use crate::assets::{Buffer, Ktx2, TextureData};
use crate::{Error, Result};

/// The families of blocks that a driver reads.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Blocks {
    bc7: bool,
    astc: bool,
    etc2: bool,
    /// Plain, and sRGB.
    s3tc: [bool; 2],
}

impl Blocks {
    /// Desktop GL has ETC2 too, but its drivers unpack that.
    pub fn query(has: impl Fn(&str) -> bool, is_desktop: bool) -> Self {
        let any = |names: &[&str]| names.iter().any(|name| has(name));
        let s3tc = any(&["EXT_texture_compression_s3tc", "WEBGL_compressed_texture_s3tc"]);
        let srgb = ["EXT_texture_sRGB", "EXT_texture_compression_s3tc_srgb", "WEBGL_compressed_texture_s3tc_srgb"];
        Self {
            bc7: any(&["ARB_texture_compression_bptc", "EXT_texture_compression_bptc"]),
            astc: any(&["KHR_texture_compression_astc_ldr", "WEBGL_compressed_texture_astc"]),
            etc2: if cfg!(target_arch = "wasm32") { has("WEBGL_compressed_texture_etc") } else { !is_desktop },
            s3tc: [s3tc, s3tc && any(&srgb)],
        }
    }

    /// Those that a picture with levels of these sizes can have, best first, each with GL's name for it.
    fn choices(self, is_etc1s: bool, has_alpha: bool, srgb: bool, sizes: &[UVec3]) -> Vec<(TargetFormat, u32)> {
        use TargetFormat::*;
        use glow::*;
        // WebGL and Direct3D take BC7 and S3TC only in whole blocks, but for the last mipmaps.
        let is_whole = |side: u32, level: usize| side.is_multiple_of(4) || (level > 0 && side <= 2);
        let whole = sizes.iter().enumerate().all(|(level, size)| is_whole(size.x, level) && is_whole(size.y, level));
        let bc7 = (self.bc7 && whole, Bc7Rgba, [COMPRESSED_RGBA_BPTC_UNORM, COMPRESSED_SRGB_ALPHA_BPTC_UNORM]);
        let astc = (self.astc, Astc4x4Rgba, [COMPRESSED_RGBA_ASTC_4x4_KHR, COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR]);
        let has_s3tc = self.s3tc[usize::from(srgb)] && whole;
        let [etc2, s3tc] = if has_alpha {
            [
                (self.etc2, Etc2Rgba, [COMPRESSED_RGBA8_ETC2_EAC, COMPRESSED_SRGB8_ALPHA8_ETC2_EAC]),
                (has_s3tc, Bc3Rgba, [COMPRESSED_RGBA_S3TC_DXT5_EXT, COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT]),
            ]
        } else {
            [
                (self.etc2, Etc1Rgb, [COMPRESSED_RGB8_ETC2, COMPRESSED_SRGB8_ETC2]),
                (has_s3tc, Bc1Rgb, [COMPRESSED_RGB_S3TC_DXT1_EXT, COMPRESSED_SRGB_S3TC_DXT1_EXT]),
            ]
        };
        // BC7 goes first, since a GPU that has it often only pretends to have the phones' formats.
        let all = if is_etc1s { [bc7, etc2, astc, s3tc] } else { [bc7, astc, etc2, s3tc] };
        all.into_iter().filter(|(has, ..)| *has).map(|(_, format, names)| (format, names[usize::from(srgb)])).collect()
    }
}

/// Fills the bound texture with blocks, or else gives the same picture as RGBA.
pub(super) fn upload(
    gl: &glow::Context,
    limits: &Limits,
    data: &TextureData,
    has_mipmaps: bool,
    warnings: &mut Vec<Error>,
) -> Result<Option<TextureData>> {
    let file = Ktx2::open(&data.levels[0].bytes)?;
    let (count, halvings) = (file.level_count(), limits.halvings(data));
    let first = halvings.min(count - 1);
    let levels = first..if has_mipmaps { count } else { first + 1 };
    let sizes = Vec::from_iter(levels.clone().map(|level| file.size(level)));
    if first > 0 {
        warnings.push(super::reduce::scaled_down(data.size, sizes[0]));
    }

    // Blocks cannot be flipped, multiplied or halved, and no driver makes mipmaps of them.
    let needs_pixels = data.flip_y || data.premultiply_alpha || first < halvings || (has_mipmaps && sizes.len() == 1);
    let is_etc1s = file.0.source_format() == SourceFormat::Etc1s;
    let mut choices = limits.blocks.choices(is_etc1s, file.0.has_alpha(), data.srgb, &sizes).into_iter();
    let choice = choices.find(|(format, _)| !needs_pixels && file.0.supports(*format));
    let format = choice.map_or(TargetFormat::Rgba32, |(format, _)| format);
    log::debug!("a KTX2 picture of {}x{} is kept as {format:?}", data.size.x, data.size.y);
    let Some((_, name)) = choice else {
        let levels = levels.map(|level| file.level(level, format).map(Buffer::new)).collect::<Result<_>>()?;
        return Ok(Some(TextureData { size: sizes[0], levels, is_ktx2: false, ..data.clone() }));
    };
    for (level, size) in levels.zip(&sizes) {
        let (blocks, [width, height, _]) = (file.level(level, format)?, size.as_ivec3().to_array());
        let (place, length) = ((level - first) as i32, blocks.len() as i32);
        // SAFETY: the length is the slice's own, and GL checks it against the size.
        unsafe { gl.compressed_tex_image_2d(glow::TEXTURE_2D, place, name as i32, width, height, 0, length, &blocks) };
    }
    // SAFETY: no sizes are involved.
    unsafe { gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MAX_LEVEL, sizes.len() as i32 - 1) };
    Ok(None)
}
