//! Tells a program whose first frames are empty, once, how to ask why.

use crate::draws::Background;
use crate::{Color, Frame, Image};

/// How many pictures, or seconds, a program is given to load or to fade in.
const PATIENCE: (u32, f32) = (30, 1.0);

#[derive(Default)]
pub(crate) struct EmptyStart {
    is_settled: bool,
    /// How many pictures have been empty, and the time of the first.
    empty: Option<(u32, f32)>,
}

impl EmptyStart {
    /// Whether pictures are still of interest.
    pub fn is_watching(&self) -> bool {
        !self.is_settled
    }

    pub fn see(&mut self, frame: &Frame, picture: &Image) {
        let background =
            if let Some(Background::Color(color)) = frame.view.surroundings.background { color } else { Color::BLACK };
        let background = background.to_srgb().map(|channel| (channel * 255.0).round() as u8);
        let is_background = |pixel: &[u8]| pixel.iter().zip(background).all(|(&own, other)| own.abs_diff(other) <= 1);
        // A black thing shows on a transparent background.
        let is_background = |pixel: &[u8]| is_background(pixel) && (pixel[3] == 0 || !frame.is_transparent());
        if self.is_settled || !picture.rgba().chunks_exact(4).all(is_background) {
            return self.dismiss();
        }
        let (count, since) = self.empty.get_or_insert((0, frame.time()));
        *count += 1;
        if *count >= PATIENCE.0 || frame.time() - *since >= PATIENCE.1 {
            self.say();
        }
    }

    fn dismiss(&mut self) {
        (self.is_settled, self.empty) = (true, None);
    }

    fn say(&mut self) {
        if self.empty.is_some() {
            log::warn!(
                "the picture is empty; to learn why, call `frame.explain()` first in the frame, or run `trefoil explain`"
            );
        }
        self.dismiss();
    }
}

/// A program that ends sooner has had nothing but empty frames.
impl Drop for EmptyStart {
    fn drop(&mut self) {
        self.say();
    }
}
