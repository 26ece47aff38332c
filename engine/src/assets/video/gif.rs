//! An animated GIF, with all its pictures decoded.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, ImageDecoder};

use super::{Picture, Timeline};
use crate::assets::{Buffer, Image};
use crate::{Error, Result};

/// What a picture takes besides its pixels, roughly.
const PICTURE_BYTES: u64 = 128;

pub(super) struct Gif {
    pub timeline: Timeline,
    size: UVec2,
    pictures: Vec<Arc<Buffer>>,
}

impl Gif {
    pub fn decode(bytes: &[u8], most_bytes: u64, path: &Path) -> Result<Self> {
        let damaged = |error| Error::Image(format!("the GIF is damaged: {error}"));
        let mut decoder = GifDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
        let size = UVec2::from(decoder.dimensions());
        let most = most_bytes / (4 * Image::area(size.x, size.y)? as u64 + PICTURE_BYTES);
        let too_long = || {
            let (UVec2 { x, y }, limit) = (size, most_bytes >> 20);
            Error::TooLarge(format!(
                "the GIF has over {most} pictures of {x}x{y}, past the limit of {limit} MiB; make a video of it"
            ))
        };
        // A picture may claim to be larger than the GIF itself.
        let mut limits = image::Limits::no_limits();
        limits.max_alloc = Some(most_bytes);
        decoder.set_limits(limits).map_err(damaged)?;

        let (mut pictures, mut starts, mut time) = (Vec::new(), Vec::new(), Duration::ZERO);
        for frame in decoder.into_frames() {
            let frame = match frame {
                Err(image::ImageError::Limits(_)) => return Err(too_long()),
                Ok(_) if pictures.len() as u64 == most => return Err(too_long()),
                Ok(frame) => frame,
                Err(error) if pictures.is_empty() => return Err(damaged(error)),
                Err(error) => {
                    log::warn!(
                        "{}: {}; its first {} pictures are shown",
                        path.display(),
                        damaged(error),
                        pictures.len()
                    );
                    break;
                }
            };
            starts.push(time.as_secs_f64());
            // Browsers take a delay of 0 or 10 ms for 100 ms, and files count on it.
            let delay = Some(Duration::from(frame.delay())).filter(|delay| delay.as_millis() > 10);
            time += delay.unwrap_or(Duration::from_millis(100));
            pictures.push(Buffer::new(frame.into_buffer().into_raw()));
        }
        if pictures.is_empty() {
            return Err(Error::Image("the GIF has no picture".into()));
        }
        Ok(Self { timeline: Timeline { starts, seconds: time.as_secs_f64() }, size, pictures })
    }

    pub fn picture(&self, index: usize) -> Picture {
        (self.size, self.pictures[index].clone())
    }
}
