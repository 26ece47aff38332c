//! Scales down a picture that is too large for any GPU.

use super::Image;
use crate::{Error, Result};

/// The most that a picture may take before it is scaled down.
const MOST_BYTES: u64 = 2 << 30;

/// What a picture is scaled down from and to.
#[derive(Clone, Copy)]
pub(crate) struct Shrink {
    from: [u32; 2],
    pub to: [u32; 2],
}

impl Shrink {
    /// `None` for a size that fits.
    pub fn of(width: u32, height: u32, pixel_bytes: u64) -> Result<Option<Self>> {
        if width.max(height) <= Image::MAX_SIDE || width.min(height) == 0 {
            return Image::area(width, height).map(|_| None);
        }
        if (u64::from(width) * u64::from(height)).saturating_mul(pixel_bytes) > MOST_BYTES {
            let limit = Image::MAX_SIDE;
            return Err(Error::TooLarge(format!(
                "a picture of {width}x{height} is too large: past {limit} a side, the limit is 2 GiB of pixels"
            )));
        }
        // UVs do not mind its shape, so a side that fits keeps its detail.
        Ok(Some(Self { from: [width, height], to: [width, height].map(|side| side.min(Image::MAX_SIDE)) }))
    }

    /// Each new pixel is the mean of the area that it covers. `store` turns a mean back into a channel.
    pub fn apply<T: Copy + Into<f32>>(self, pixels: &[T], channels: usize, store: impl Fn(f32) -> T) -> Vec<T> {
        let ([width, height], [new_width, new_height]) = (self.from, self.to);
        let stride = width as usize * channels;
        let mut small = Vec::with_capacity(new_width as usize * new_height as usize * channels);
        let mut row = vec![0.0; stride];
        for y in 0..new_height {
            row.fill(0.0);
            for (old, weight) in covered(y, height, new_height) {
                row.iter_mut().zip(&pixels[old * stride..]).for_each(|(sum, &one)| *sum += weight * one.into());
            }
            for x in 0..new_width {
                let mut sums = [0.0; 4];
                for (old, weight) in covered(x, width, new_width) {
                    sums.iter_mut().zip(&row[old * channels..][..channels]).for_each(|(sum, one)| *sum += weight * one);
                }
                small.extend(sums[..channels].iter().map(|&sum| store(sum)));
            }
        }
        small
    }

    pub fn apply_to_rgba(self, rgba: &[u8]) -> Vec<u8> {
        self.apply(rgba, 4, |mean| (mean + 0.5) as u8)
    }
}

/// The old pixels under a new one along one side, each with its share.
fn covered(new: u32, old_side: u32, new_side: u32) -> impl Iterator<Item = (usize, f32)> {
    let (old_side, new_side) = (u64::from(old_side), u64::from(new_side));
    let (start, end) = (u64::from(new) * old_side, (u64::from(new) + 1) * old_side);
    (start / new_side..end.div_ceil(new_side)).map(move |old| {
        let overlap = end.min((old + 1) * new_side) - start.max(old * new_side);
        (old as usize, overlap as f32 / old_side as f32)
    })
}

impl std::fmt::Display for Shrink {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let ([width, height], [new_width, new_height]) = (self.from, self.to);
        write!(
            f,
            "a picture of {width}x{height} is too large for a GPU, and is scaled down to {new_width}x{new_height}"
        )
    }
}
