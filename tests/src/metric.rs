//! How far one picture is from another. `parity/README.md` defines the metric.

use std::collections::BTreeMap;
use std::fmt;

use image::{Rgb, RgbImage};

/// What a picture may differ by.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    /// How far a pixel may be from its best match, out of 255.
    pub levels: u8,
    /// The share of pixels that may have no match.
    pub bad: f64,
    /// The mean error that is allowed, in levels.
    pub mean: f64,
}

impl Tolerance {
    /// For user shaders, geometry and unlit materials.
    pub const EXACT: Self = Self { levels: 4, bad: 0.01, mean: 1.5 };
    /// For built-in lighting, environments and shadows.
    pub const LIT: Self = Self { levels: 12, bad: 0.02, mean: 4.0 };
}

/// The measured difference between two pictures of one size.
#[derive(Debug)]
pub struct Difference {
    /// Pixels with no match, over the pixels of the subject.
    pub bad: f64,
    /// The mean error over the subject.
    pub mean: f64,
    tolerance: Tolerance,
}

impl Difference {
    /// Measures `ours` against `reference`.
    pub fn measure(reference: &RgbImage, ours: &RgbImage, tolerance: Tolerance) -> Self {
        assert_eq!(reference.dimensions(), ours.dimensions(), "the pictures differ in size");
        let background = background(reference);
        let blank = reference.pixels().all(|pixel| *pixel == background);
        let (mut subject, mut bad, mut error) = (0u64, 0u64, 0u64);
        for ((x, y, expected), found) in reference.enumerate_pixels().zip(ours.pixels()) {
            let distance = if expected == found { 0 } else { distance(expected, found) };
            bad += u64::from(distance > tolerance.levels && is_bad(reference, ours, x, y, tolerance));
            if blank || *expected != background {
                subject += 1;
                error += u64::from(distance).min(2 * u64::from(tolerance.levels));
            }
        }
        Self { bad: bad as f64 / subject as f64, mean: error as f64 / subject as f64, tolerance }
    }

    /// Whether it is within the tolerance.
    pub fn passes(&self) -> bool {
        self.bad <= self.tolerance.bad && self.mean <= self.tolerance.mean
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bad, limit) = (self.bad * 100.0, self.tolerance.bad * 100.0);
        write!(f, "{bad:.2}% bad (limit {limit:.2}%), mean error {:.2} (limit {:.2})", self.mean, self.tolerance.mean)
    }
}

/// The reference, ours and their difference side by side, with bad pixels in red.
pub fn strip(reference: &RgbImage, ours: &RgbImage, tolerance: Tolerance) -> RgbImage {
    let width = reference.width();
    RgbImage::from_fn(3 * width, reference.height(), |x, y| match (x / width, x % width) {
        (0, x) => reference[(x, y)],
        (1, x) => ours[(x, y)],
        (_, x) if is_bad(reference, ours, x, y, tolerance) => Rgb([255, 0, 0]),
        (_, x) => Rgb([distance(&reference[(x, y)], &ours[(x, y)]).saturating_mul(4); 3]),
    })
}

fn distance(Rgb(a): &Rgb<u8>, Rgb(b): &Rgb<u8>) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

fn is_bad(reference: &RgbImage, ours: &RgbImage, x: u32, y: u32, tolerance: Tolerance) -> bool {
    let around = |at: u32, size: u32| at.saturating_sub(1)..=(at + 1).min(size - 1);
    let has_match = |from: &RgbImage, within: &RgbImage| {
        let near = |nx, ny| distance(&from[(x, y)], &within[(nx, ny)]) <= tolerance.levels;
        around(y, within.height()).any(|ny| around(x, within.width()).any(|nx| near(nx, ny)))
    };
    !(has_match(reference, ours) && has_match(ours, reference))
}

/// The commonest colour along the border; on a tie, the lowest.
fn background(picture: &RgbImage) -> Rgb<u8> {
    let (width, height) = picture.dimensions();
    let rows = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
    let columns = (0..height).flat_map(|y| [(0, y), (width - 1, y)]);
    let mut counts = BTreeMap::new();
    for at in rows.chain(columns) {
        *counts.entry(picture[at].0).or_insert(0) += 1;
    }
    Rgb(counts.into_iter().rev().max_by_key(|&(_, count)| count).map_or([0; 3], |(colour, _)| colour))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square(left: u32, colour: [u8; 3]) -> RgbImage {
        let inside = |x, y| (left..left + 20).contains(&x) && (10..30).contains(&y);
        RgbImage::from_fn(40, 40, |x, y| Rgb(if inside(x, y) { colour } else { [0; 3] }))
    }

    fn against_square(ours: &RgbImage) -> Difference {
        Difference::measure(&square(10, [200, 100, 0]), ours, Tolerance::EXACT)
    }

    #[test]
    fn an_edge_may_move_by_one_pixel_but_not_by_two() {
        let near = against_square(&square(11, [200, 100, 0]));
        assert_eq!((near.bad, near.mean, near.passes()), (0.0, 0.4, true));
        let far = against_square(&square(12, [200, 100, 0]));
        // Two columns of 20 at each side, less the corners of the inner ones, which touch the background.
        assert_eq!((far.bad, far.passes()), (76.0 / 400.0, false));
    }

    #[test]
    fn a_blank_or_darker_picture_fails() {
        assert!(!against_square(&RgbImage::new(40, 40)).passes());
        assert!(!against_square(&square(10, [180, 90, 0])).passes());
    }

    #[test]
    fn a_small_error_everywhere_fails_on_the_mean() {
        let tinted = against_square(&square(10, [198, 100, 0]));
        assert_eq!((tinted.bad, tinted.mean, tinted.passes()), (0.0, 2.0, false));
    }
}
