//! Images: found, measured against the limits, and decoded.

use std::borrow::Cow;
use std::io::Cursor;
use std::sync::Arc;

use glam::UVec3;
use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::accessors::Accessors;
use super::document::json;
use crate::assets::{Buffer, Image, KTX2, Shrink};
use crate::load::LoadError;
use crate::load::files::{Files, is_data};

/// RGBA pixels, top row first; or a KTX2 file.
#[derive(Clone)]
pub(super) struct Picture {
    pub size: UVec3,
    pub bytes: Arc<Buffer>,
    #[cfg(feature = "ktx2")]
    pub is_ktx2: bool,
    pub warning: Option<String>,
}

impl Picture {
    pub fn placeholder() -> Self {
        let image = Image::placeholder();
        Self::new(image.width(), image.height(), image.into_rgba())
    }

    pub fn read(index: usize, image: &json::Image, accessors: &Accessors) -> Result<Self, LoadError> {
        let part = match (image.uri.as_deref().filter(|uri| !is_data(uri)), &image.name) {
            (Some(name), _) => format!("image {index} (`{name}`)"),
            (None, Some(name)) => format!("image {index} (\"{name}\")"),
            (None, None) => format!("image {index}"),
        };
        let bytes = match (image.buffer_view, &image.uri) {
            (Some(view), _) => Cow::Borrowed(accessors.view(view.value())?),
            (None, Some(uri)) => Cow::Owned(accessors.files.read(uri)?),
            (None, None) => return Err(LoadError::invalid(part, "has neither a `uri` nor a `bufferView`")),
        };
        // The bytes tell the format, since a `mimeType` or a file's ending is often wrong.
        if bytes.starts_with(KTX2) {
            return Self::keep_ktx2(&bytes, accessors.files, &part);
        }
        // glTF says to ignore a photo's EXIF orientation.
        Self::decode(&bytes, accessors.files, &part)?.fitted(&part)
    }

    fn new(width: u32, height: u32, rgba: Vec<u8>) -> Self {
        Self {
            size: UVec3::new(width, height, 1),
            bytes: Buffer::new(rgba),
            #[cfg(feature = "ktx2")]
            is_ktx2: false,
            warning: None,
        }
    }

    /// Scaled down, if it is too large for any GPU.
    fn fitted(self, part: &str) -> Result<Self, LoadError> {
        let shrink = Shrink::of(self.size.x, self.size.y, 4).map_err(|error| undecodable(part, error))?;
        let Some(shrink) = shrink else { return Ok(self) };
        let small = Self::new(shrink.to[0], shrink.to[1], shrink.apply_to_rgba(&self.bytes.bytes));
        Ok(Self { warning: Some(format!("{part}: {shrink}")), ..small })
    }

    fn decode(bytes: &[u8], files: &Files, part: &str) -> Result<Self, LoadError> {
        let damaged = |error| undecodable(part, error);
        let format = image::guess_format(bytes).map_err(damaged)?;
        if format == ImageFormat::WebP && !format.reading_enabled() {
            return Err(LoadError::MissingFeature { needed_for: format!("{part}, a WebP,"), feature: "webp" });
        }
        if format == ImageFormat::Jpeg
            && let Some(picture) = Self::decode_color_jpeg(bytes, files, part)?
        {
            return Ok(picture);
        }
        let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        let pixels = reserve(width, height, files, part)?;
        let rgba = if decoder.color_type() == ColorType::Rgb8 {
            let mut rgba = vec![0; 4 * pixels];
            decoder.read_image(&mut rgba[pixels..]).map_err(damaged)?;
            spread_rgb(&mut rgba);
            rgba
        } else {
            let unconverted = if decoder.color_type() == ColorType::Rgba8 { 0 } else { decoder.total_bytes() };
            files.reserve(unconverted, part)?;
            let rgba = DynamicImage::from_decoder(decoder).map(DynamicImage::into_rgba8);
            files.release(unconverted);
            rgba.map_err(damaged)?.into_raw()
        };
        Ok(Self::new(width, height, rgba))
    }

    /// The usual kind of JPEG, straight to RGBA, which `image` has no way to ask its decoder for.
    fn decode_color_jpeg(bytes: &[u8], files: &Files, part: &str) -> Result<Option<Self>, LoadError> {
        let options = DecoderOptions::default().set_strict_mode(false).jpeg_set_out_colorspace(ColorSpace::RGBA);
        let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
        decoder.decode_headers().map_err(|error| undecodable(part, error))?;
        let Some(info) = decoder.info().filter(|_| decoder.input_colorspace() == Some(ColorSpace::YCbCr)) else {
            return Ok(None);
        };
        let (width, height) = (info.width.into(), info.height.into());
        let mut rgba = vec![0; 4 * reserve(width, height, files, part)?];
        decoder.decode_into(&mut rgba).map_err(|error| undecodable(part, error))?;
        Ok(Some(Self::new(width, height, rgba)))
    }

    /// The room that it reserves is what it takes on a GPU with no format for it.
    #[cfg(feature = "ktx2")]
    fn keep_ktx2(bytes: &[u8], files: &Files, part: &str) -> Result<Self, LoadError> {
        let damaged = |error| undecodable(part, error);
        let file = crate::assets::Ktx2::open(bytes).map_err(damaged)?;
        let UVec3 { x, y, .. } = file.size(0);
        reserve(x, y, files, part)?;
        file.check().map_err(damaged)?;
        Ok(Self { is_ktx2: true, ..Self::new(x, y, bytes.to_vec()) })
    }

    #[cfg(not(feature = "ktx2"))]
    fn keep_ktx2(_: &[u8], _: &Files, part: &str) -> Result<Self, LoadError> {
        Err(LoadError::MissingFeature { needed_for: format!("{part}, a KTX2,"), feature: "ktx2" })
    }
}

/// The number of pixels, if there is room for them.
fn reserve(width: u32, height: u32, files: &Files, part: &str) -> Result<usize, LoadError> {
    files.limits.check_image(width, height, part)?;
    let pixels = u64::from(width) * u64::from(height);
    if pixels == 0 {
        return Err(undecodable(part, "it has no pixels"));
    }
    files.reserve(pixels.saturating_mul(4), part)?;
    Ok(pixels as usize)
}

/// Turns the RGB in the last three quarters of `pixels` into RGBA over all of it, with no second copy.
fn spread_rgb(pixels: &mut [u8]) {
    const RUN: usize = 1024;
    let count = pixels.len() / 4;
    let mut rgb = [0; 3 * RUN + 1];
    for first in (0..count).step_by(RUN) {
        let run = RUN.min(count - first);
        rgb[..3 * run].copy_from_slice(&pixels[count + 3 * first..][..3 * run]);
        for (at, pixel) in pixels[4 * first..][..4 * run].as_chunks_mut().0.iter_mut().enumerate() {
            let word = u32::from_le_bytes([rgb[3 * at], rgb[3 * at + 1], rgb[3 * at + 2], rgb[3 * at + 3]]);
            *pixel = (word | 0xff00_0000).to_le_bytes();
        }
    }
}

fn undecodable(part: &str, reason: impl std::fmt::Display) -> LoadError {
    LoadError::invalid(part, format!("cannot be decoded: {reason}"))
}
