//! KTX2 pictures in Basis Universal. A texture keeps the file, since the format to turn it into depends on the GPU.

use basisu::{DecodeFlags, TargetFormat, Transcoder};
use glam::UVec3;

use super::shrink::Shrink;
use super::{Buffer, Dimension, Filter, Format, Texture, TextureData};
use crate::{Error, Result};

pub(crate) struct Ktx2<'a>(pub Transcoder<'a>);

fn damaged(error: basisu::Error) -> Error {
    Error::Image(format!("it is not Basis Universal KTX2 ({error:?})"))
}

impl<'a> Ktx2<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let file = Self(Transcoder::new(bytes).map_err(damaged)?);
        Shrink::of(file.size(0).x, file.size(0).y, 4).map(|_| file)
    }

    pub fn size(&self, level: u32) -> UVec3 {
        let (width, height) = self.0.base_dimensions();
        (UVec3::new(width, height, 1) >> level).max(UVec3::ONE)
    }

    /// As many as GL takes for its size.
    pub fn level_count(&self) -> u32 {
        self.0.level_count().min(self.size(0).max_element().ilog2() + 1)
    }

    pub fn level(&self, level: u32, format: TargetFormat) -> Result<Vec<u8>> {
        self.0.transcode(level, format, DecodeFlags::NONE).map_err(damaged)
    }

    /// Reads every level, so that damage shows as it loads and not as it is drawn.
    pub fn check(&self) -> Result<()> {
        let quickest = Some(TargetFormat::Astc4x4Rgba).filter(|&format| self.0.supports(format));
        (0..self.level_count())
            .try_for_each(|level| self.level(level, quickest.unwrap_or(TargetFormat::Rgba32)).map(drop))
    }
}

impl Texture {
    /// With the defaults of three.js's `KTX2Loader`: not flipped, and sRGB if the file says so.
    pub(super) fn from_ktx2(bytes: Vec<u8>) -> Result<Self> {
        let file = Ktx2::open(&bytes)?;
        if file.0.face_count() > 1 || file.0.layer_count() > 1 {
            return Err(Error::Image("it is a cube or an array, and only a flat KTX2 picture is read".into()));
        }
        file.check()?;
        let (size, mipmaps) = (file.size(0), (file.level_count() > 1).then_some(Filter::Linear));
        // The transfer function in its data format descriptor.
        let descriptor = bytes.get(48..).and_then(<[u8]>::first_chunk).map(|word| u32::from_le_bytes(*word) as usize);
        let srgb = descriptor.and_then(|at| bytes.get(at..)?.get(14)) == Some(&2);
        let blank = TextureData::blank(Dimension::Flat, size, Format::Rgba8);
        let data = TextureData { levels: vec![Buffer::new(bytes)], is_ktx2: true, srgb, ..blank };
        Ok(Self::from_data(data).with_filter(Filter::Linear).with_mipmaps(mipmaps))
    }
}
