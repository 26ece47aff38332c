//! Pixels in memory, and the files that hold them.

use std::io::Cursor;
use std::path::Path;

use glam::UVec2;
use image::ImageEncoder;

use crate::platform::output::Draft;
use crate::{Error, Result};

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

    /// Reads a PNG or, with the `jpeg` feature, a JPEG.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_bytes(&crate::read(path)?).map_err(|error| match error {
            Error::Image(cause) => Error::Image(format!("{}: {cause}", path.display())),
            Error::TooLarge(cause) => Error::TooLarge(format!("{}: {cause}", path.display())),
            other => other,
        })
    }

    /// Decodes the bytes of a file that [`load`](Self::load) would read.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let bad = |error: image::ImageError| Error::Image(error.to_string());
        let format = image::guess_format(bytes).map_err(bad)?;
        if format == image::ImageFormat::Jpeg && !format.reading_enabled() {
            return Err(Error::Image("it is a JPEG, which needs trefoil's cargo feature `jpeg`".into()));
        }
        let reader = || image::ImageReader::with_format(Cursor::new(bytes), format);
        let (width, height) = reader().into_dimensions().map_err(bad)?;
        Self::area(width, height)?;
        let mut reader = reader();
        reader.no_limits();
        Self::new(width, height, reader.decode().map_err(bad)?.into_rgba8().into_raw())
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

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}
