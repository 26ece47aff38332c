//! Radiance `.hdr` pictures.

use std::path::Path;

use image::ImageDecoder;
use image::codecs::hdr::HdrDecoder;

use super::image::in_file;
use super::shrink::Shrink;
use super::{Filter, Format, Texture, Wrap};
use crate::{Error, Result};

/// The largest half-precision float. A sun in a photograph can be brighter, and would become infinite.
const BRIGHTEST: f32 = 65504.0;

/// A run-length code, of two bytes, stands for at most this many of a pixel's four bytes.
const LONGEST_RUN: usize = 127;

impl Texture {
    /// A Radiance `.hdr` file, as linear light, for an [environment](crate::Surroundings::environment).
    #[doc(alias("HDRLoader", "RGBELoader"))]
    pub fn load_hdr(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_file(path.as_ref(), Self::read_hdr)
    }

    fn read_hdr(path: &Path) -> Result<Self> {
        Self::from_hdr_bytes(&crate::read(path)?).map_err(in_file(path))
    }

    /// Decodes the bytes of a file that [`load_hdr`](Self::load_hdr) would read.
    pub fn from_hdr_bytes(bytes: &[u8]) -> Result<Self> {
        if !bytes.starts_with(b"#?") {
            return Err(Error::Image("it is not a Radiance .hdr file, which starts with `#?RADIANCE`".into()));
        }
        let broken = |error| Error::Image(format!("the .hdr file is broken or cut short: {error}"));
        let decoder = HdrDecoder::new_nonstrict(bytes).map_err(broken)?;
        let (mut width, mut height) = decoder.dimensions();
        let shrink = Shrink::of(width, height, 12)?;
        let pixels = width as usize * height as usize;
        if pixels / LONGEST_RUN > bytes.len() / 8 {
            let size = bytes.len();
            return Err(Error::Image(format!("the .hdr file is cut short: {size} bytes cannot hold {width}x{height}")));
        }
        let mut rgb = vec![[0.0_f32; 3]; pixels];
        decoder.read_image(bytemuck::cast_slice_mut(&mut rgb)).map_err(broken)?;
        if let Some(shrink) = shrink {
            log::warn!("{shrink}");
            rgb = shrink.apply(rgb.as_flattened(), 3, |mean| mean).as_chunks().0.to_vec();
            [width, height] = shrink.to;
        }

        let bottom_up = rgb.chunks_exact(width as usize).rev().flatten();
        let halves: Vec<u16> = bottom_up.flat_map(|&[r, g, b]| [half(r), half(g), half(b), half(1.0)]).collect();
        let texture = Self::data(width, height, Format::Rgba16Float, &halves)?;
        Ok(texture.with_filter(Filter::Linear).with_wrap(Wrap::Repeat, Wrap::Clamp))
    }
}

/// The bits of a half-precision float, for a number that is not negative.
fn half(number: f32) -> u16 {
    // The factor, 2^-112, moves the exponent to a half's bias, and makes subnormal what is subnormal there.
    ((number.min(BRIGHTEST) * f32::from_bits(15 << 23)).to_bits() >> 13) as u16
}
