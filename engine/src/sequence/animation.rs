//! Animated PNG and GIF.

use std::fs::File;
use std::io::{BufWriter, Error, Result, Seek, Write};

use crate::Image;

/// From 1 to 30: how many pixels the GIF palette's search steps over.
const PALETTE_SPEED: i32 = 10;
/// The length of the chunk that a PNG's writer adds when it is dropped.
const PNG_END: usize = 12;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Png,
    Gif,
}

pub(super) struct Animation {
    encoder: Encoder,
    size: (u32, u32),
    fps: f64,
}

enum Encoder {
    Png(png::Writer<BufWriter<File>>),
    Gif(gif::Encoder<BufWriter<File>>),
}

impl Animation {
    pub fn start(format: Format, file: File, first: &Image, frames: u32, fps: f32) -> Result<Self> {
        let (file, width, height) = (BufWriter::new(file), first.width(), first.height());
        let encoder = match format {
            Format::Png => Encoder::Png(start_png(file, (width, height), frames)?),
            Format::Gif => {
                let mut encoder = gif::Encoder::new(file, width as u16, height as u16, &[]).map_err(Error::other)?;
                encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::other)?;
                Encoder::Gif(encoder)
            }
        };
        Ok(Self { encoder, size: (width, height), fps: fps.into() })
    }

    pub fn push(&mut self, image: Image, index: u32) -> Result<()> {
        super::check_size(&image, self.size, index)?;
        let (width, height) = self.size;
        // Delays are whole ticks. Rounding each frame's start, and not its length, keeps the animation on time.
        let start = |frame: u32, rate: f64| (f64::from(frame) * rate / self.fps).round();
        let ticks = |rate: f64| (start(index + 1, rate) - start(index, rate)) as u16;
        match &mut self.encoder {
            Encoder::Png(writer) => {
                writer.set_frame_delay(ticks(1000.0).max(1), 1000)?;
                Ok(writer.write_image_data(image.rgba())?)
            }
            Encoder::Gif(encoder) => {
                let mut rgba = image.into_rgba();
                // A GIF's pixel is either there or not.
                rgba.chunks_exact_mut(4).filter(|pixel| pixel[3] < 128).for_each(|pixel| pixel.fill(0));
                let mut frame = gif::Frame::from_rgba_speed(width as u16, height as u16, &mut rgba, PALETTE_SPEED);
                // Browsers show a delay under 2 as 10.
                frame.delay = ticks(100.0).max(2);
                frame.dispose = gif::DisposalMethod::Background;
                encoder.write_frame(&frame).map_err(Error::other)
            }
        }
    }

    /// `file` is the one that it was started with. It may have fewer `frames` than it was started for.
    pub fn finish(self, mut file: &File, frames: u32) -> Result<()> {
        match self.encoder {
            Encoder::Png(writer) => {
                writer.finish()?;
                let mut header = Vec::new();
                start_png(&mut header, self.size, frames)?;
                file.rewind()?;
                file.write_all(&header[..header.len() - PNG_END])
            }
            Encoder::Gif(encoder) => encoder.into_inner().map_err(Error::other)?.flush(),
        }
    }
}

fn start_png<W: Write>(file: W, (width, height): (u32, u32), frames: u32) -> Result<png::Writer<W>> {
    let mut encoder = png::Encoder::new(file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(frames, 0)?;
    Ok(encoder.write_header()?)
}
