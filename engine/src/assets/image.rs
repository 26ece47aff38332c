//! Pixels in memory, and the files that hold them.

use std::io::Cursor;
use std::path::Path;

use glam::UVec2;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageFormat};

use super::shrink::Shrink;
use crate::platform::output::Draft;
use crate::{Error, Result};

pub(crate) const KTX2: &[u8] = b"\xabKTX 20\xbb";

/// A picture of 8-bit red, green, blue and alpha, with the top row first.
///
/// ```
/// let ramp = trefoil::Image::from_fn(256, 1, |x, _| [x as u8, 0, 0, 255])?;
/// assert_eq!(ramp.pixel(7, 0), Some([7, 0, 0, 255]));
/// # Ok::<(), trefoil::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
}

impl Image {
    /// The most pixels that a picture may have along a side. Only one that [`Headless`](crate::Headless) draws may have more.
    pub const MAX_SIDE: u32 = 16384;

    /// From four bytes a pixel.
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self> {
        let needed = 4 * Self::area(width, height)?;
        if rgba.len() != needed {
            return Err(Error::Image(format!("{width}x{height} pixels need {needed} bytes, not {}", rgba.len())));
        }
        Ok(Self { width, height, rgba })
    }

    /// From a function of x and y, counted from the top left.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Result<Self> {
        let mut rgba = Vec::with_capacity(4 * Self::area(width, height)?);
        (0..height).for_each(|y| (0..width).for_each(|x| rgba.extend(pixel(x, y))));
        Ok(Self { width, height, rgba })
    }

    /// Reads a PNG or, with their cargo features, a JPEG, a WebP, a BMP or a TGA.
    ///
    /// A photo is turned upright by its EXIF orientation. A side past [`MAX_SIDE`](Self::MAX_SIDE) is scaled down to that,
    /// with a warning.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_file(&crate::read(path)?, path)
    }

    pub(super) fn from_file(bytes: &[u8], path: &Path) -> Result<Self> {
        let (image, scaled) = Self::decode(bytes).map_err(in_file(path))?;
        scaled.inspect(|scaled| log::warn!("{}: {scaled}", path.display()));
        Ok(image)
    }

    /// Decodes the bytes of a file that [`load`](Self::load) would read.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (image, scaled) = Self::decode(bytes)?;
        scaled.inspect(|scaled| log::warn!("{scaled}"));
        Ok(image)
    }

    /// Reads the header alone, which tells how much memory the pixels will take.
    pub(crate) fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder> {
        let unknown = || {
            Error::Image(String::from(match video_container(bytes) {
                Some(_) => "it is a video, which only `Texture::load` reads, with trefoil's cargo feature `video`",
                None if bytes.starts_with(KTX2) => {
                    "it is KTX2, which only `Texture::load` reads, with trefoil's cargo feature `ktx2`"
                }
                None => "it is no PNG, JPEG or WebP picture; save it as one of those",
            }))
        };
        let format =
            image::guess_format(bytes).ok().or(is_tga(bytes).then_some(ImageFormat::Tga)).ok_or_else(unknown)?;
        if !format.reading_enabled() {
            return Err(Error::Image(match format {
                ImageFormat::Jpeg => "it is a JPEG, which needs trefoil's cargo feature `jpeg`".into(),
                ImageFormat::WebP => "it is a WebP, which needs trefoil's cargo feature `webp`".into(),
                ImageFormat::Gif => "it is a GIF, which needs trefoil's cargo feature `video`".into(),
                ImageFormat::Bmp | ImageFormat::Tga => {
                    "it is a BMP or a TGA, which needs trefoil's cargo feature `obj`; or save it as PNG".into()
                }
                other => format!("it is a .{} picture, which is not read; save it as PNG", other.extensions_str()[0]),
            }));
        }
        let mut reader = image::ImageReader::with_format(Cursor::new(bytes), format);
        reader.no_limits();
        reader.into_decoder().map_err(bad)
    }

    /// The picture, and how it was scaled down.
    pub(crate) fn decode(bytes: &[u8]) -> Result<(Self, Option<Shrink>)> {
        let mut decoder = Self::decoder(bytes)?;
        let (width, height) = decoder.dimensions();
        Shrink::of(width, height, decoder.color_type().bytes_per_pixel().max(4).into())?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut picture = DynamicImage::from(DynamicImage::from_decoder(decoder).map_err(bad)?.into_rgba8());
        picture.apply_orientation(orientation);
        let (width, height, rgba) = (picture.width(), picture.height(), picture.into_bytes());
        Ok(match Shrink::of(width, height, 4)? {
            Some(shrink) => (Self::new(shrink.to[0], shrink.to[1], shrink.apply_to_rgba(&rgba))?, Some(shrink)),
            None => (Self::new(width, height, rgba)?, None),
        })
    }

    /// Grey squares, which say that a picture is lost and still show the shape.
    #[cfg(feature = "model")]
    pub(crate) fn placeholder() -> Self {
        let shade = |pixel: usize| if (pixel / 8 + pixel / 512).is_multiple_of(2) { 200 } else { 150 };
        Self { width: 64, height: 64, rgba: (0..64 * 64).map(shade).flat_map(|grey| [grey, grey, grey, 255]).collect() }
    }

    /// The bytes of a PNG file. It has an alpha channel only if some pixel is not opaque.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut png = Vec::new();
        let encoder = image::codecs::png::PngEncoder::new(&mut png);
        let pixels = self.rgba.as_chunks::<4>().0;
        let written = if pixels.iter().all(|pixel| pixel[3] == u8::MAX) {
            let rgb: Vec<u8> = pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
            encoder.write_image(&rgb, self.width, self.height, image::ExtendedColorType::Rgb8)
        } else {
            encoder.write_image(&self.rgba, self.width, self.height, image::ExtendedColorType::Rgba8)
        };
        written.map_err(|error| Error::Image(error.to_string()))?;
        Ok(png)
    }

    /// Writes a PNG. If that fails, a file that was there is unharmed. A link is followed, and a file keeps its mode.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let (path, png) = (path.as_ref(), self.to_png()?);
        Draft::write(path, &png[..]).and_then(Draft::keep).map_err(Error::file(path))
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Four bytes a pixel, row by row from the top.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The pixel at x and y from the top left, if that is inside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        (x < self.width && y < self.height).then(|| self.rgba.as_chunks().0[(y * self.width + x) as usize])
    }

    pub(crate) fn opaque(mut self) -> Self {
        self.pixels_mut().iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
        self
    }

    pub(crate) fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.rgba.as_chunks_mut().0
    }

    pub(crate) fn into_rgba(self) -> Vec<u8> {
        self.rgba
    }

    /// An empty picture, for tiles to be copied into.
    pub(crate) fn poster(size: UVec2) -> Result<Self> {
        let UVec2 { x: width, y: height } = size;
        let no_room = |()| Error::TooLarge(format!("there is no room in memory for a picture of {width}x{height}"));
        let rgba = bytemuck::try_zeroed_vec(Self::poster_area(size)?.saturating_mul(4)).map_err(no_room)?;
        Ok(Self { width, height, rgba })
    }

    /// The number of pixels, if a picture of this size may be drawn.
    pub(crate) fn poster_area(size: UVec2) -> Result<usize> {
        let (UVec2 { x: width, y: height }, area) = (size, size.as_u64vec2().element_product());
        match area {
            0 => Err(Error::Image(format!("a size of {width}x{height} has no pixels"))),
            ..=0x4000_0000 if size.max_element() <= u16::MAX.into() => Ok(area as usize),
            _ => Err(Error::TooLarge(format!(
                "a picture of {width}x{height} is too large: the limit is 65535 a side, and as many pixels as 32768x32768"
            ))),
        }
    }

    /// The number of pixels, if the size is allowed.
    pub(crate) fn area(width: u32, height: u32) -> Result<usize> {
        if width == 0 || height == 0 {
            return Err(Error::Image(format!("a size of {width}x{height} has no pixels")));
        }
        if width.max(height) > Self::MAX_SIDE {
            let limit = Self::MAX_SIDE;
            return Err(Error::TooLarge(format!(
                "a picture of {width}x{height} is too large: the limit is {limit} a side"
            )));
        }
        Ok(width as usize * height as usize)
    }
}

fn bad(error: image::ImageError) -> Error {
    Error::Image(error.to_string())
}

/// It has no signature, but few other files start with its kinds of palette and picture, and have its bits a pixel.
fn is_tga(bytes: &[u8]) -> bool {
    matches!(bytes, [_, 0, 2 | 3 | 10 | 11, ..] | [_, 1, 1 | 9, ..])
        && matches!(bytes.get(16), Some(8 | 15 | 16 | 24 | 32))
}

/// ffmpeg's name for the container of a video that starts so.
pub(super) fn video_container(head: &[u8]) -> Option<&'static str> {
    let has = |at: usize, signatures: &[&[u8]]| signatures.iter().any(|own| head.get(at..at + own.len()) == Some(own));
    Some(match head {
        _ if has(4, &[b"ftypavif", b"ftypheic", b"ftypheix", b"ftypmif1"]) => return None,
        _ if has(4, &[b"ftyp", b"moov", b"mdat", b"wide"]) => "mov",
        [0x1a, 0x45, 0xdf, 0xa3, ..] => "matroska",
        [b'R', b'I', b'F', b'F', ..] if has(8, &[b"AVI "]) => "avi",
        [b'O', b'g', b'g', b'S', ..] => "ogg",
        [b'F', b'L', b'V', 1, ..] => "flv",
        [0x30, 0x26, 0xb2, 0x75, ..] => "asf",
        [0, 0, 1, 0xba, ..] => "mpeg",
        [b'G', ..] if has(188, &[b"G"]) && has(376, &[b"G"]) => "mpegts",
        _ => return None,
    })
}

/// Puts the file's name before what is wrong with its picture.
pub(super) fn in_file(path: &Path) -> impl Fn(Error) -> Error {
    move |error| match error {
        Error::Image(cause) => Error::Image(format!("{}: {cause}", path.display())),
        Error::TooLarge(cause) => Error::TooLarge(format!("{}: {cause}", path.display())),
        other => other,
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}
