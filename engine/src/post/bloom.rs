//! Bloom: what is bright is halved again and again, and the halves are grown back and mixed.

use super::{Passes, Post, built_in};
use crate::{Format, Material, RenderTarget};

/// The last level is the first that is no higher than this, so the glow covers the same share of any picture.
const SMALLEST: u32 = 12;

/// A glow around what is bright, for [`Frame::post`](crate::Frame::post).
///
/// ```
/// # use trefoil::prelude::*;
/// # fn each_frame(frame: &mut Frame) {
/// frame.post(Bloom { threshold: 1.0, ..Bloom::default() }); // only what is brighter than white
/// # }
/// ```
#[doc(alias = "UnrealBloomPass")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bloom {
    /// How much of the bright light is added again as glow. Default 0.6.
    pub strength: f32,
    /// From 0, a tight halo, to 1, a haze over the whole picture. Default 0.6.
    pub radius: f32,
    /// The linear light above which a colour starts to glow; white is 1. Default 0.7.
    ///
    /// Tone mapping leaves nothing above white, so under it use [`Frame::post_linear`](crate::Frame::post_linear).
    pub threshold: f32,
}

impl Default for Bloom {
    fn default() -> Self {
        Self { strength: 0.6, radius: 0.6, threshold: 0.7 }
    }
}

pub(super) struct Pyramid {
    levels: Vec<RenderTarget>,
    pick: Material,
    shrink: Material,
    grow: Material,
    add: Material,
}

impl Pyramid {
    fn new() -> Self {
        let shrink = || built_in("bloom's shrinking", include_str!("shaders/bloom_shrink.frag"));
        let grow = || built_in("bloom's growing", include_str!("shaders/bloom_grow.frag"));
        Self {
            levels: Vec::new(),
            pick: shrink().with_define("FIRST", true),
            shrink: shrink(),
            grow: grow().with_transparent(true),
            add: grow().with_define("LAST", true),
        }
    }

    fn resize(&mut self, picture: glam::UVec2) {
        let halve = |size: glam::UVec2| size.map(|side| side.div_ceil(2).max(1));
        let sizes = std::iter::successors(Some(halve(picture)), |&size| (size.y > SMALLEST).then(|| halve(size)));
        let level = || {
            let level = RenderTarget::new(1, 1).without_depth().with_format(Format::Rgba16Float);
            // Where bytes stand in for half floats, this keeps a faint glow from showing bands.
            level.texture().set_srgb(true);
            level
        };
        self.levels.resize_with(sizes.clone().count(), level);
        self.levels.iter().zip(sizes).for_each(|(level, size)| level.set_size(size));
    }
}

impl Passes for Bloom {
    fn record(&self, post: &mut Post<'_>) {
        if self.strength <= 0.0 || self.strength.is_nan() {
            return;
        }
        let mut pyramid = post.chain.pyramid.take().unwrap_or_else(Pyramid::new);
        pyramid.resize(post.size());
        let Pyramid { levels, pick, shrink, grow, add } = &pyramid;
        let pairs = levels.iter().zip(&levels[1..]);

        let picture = post.picture();
        post.step(pick, &levels[0], &[("source", (&picture).into()), ("threshold", self.threshold.into())]);
        for (larger, smaller) in pairs.clone() {
            post.step(shrink, smaller, &[("source", larger.into())]);
        }
        // Neither end of the range gives all to one level, which would show its pixels.
        let spread = 0.3 + 0.65 * self.radius.clamp(0.0, 1.0);
        for (larger, smaller) in pairs.rev() {
            post.step(grow, larger, &[("source", smaller.into()), ("amount", spread.into())]).frame.keep_picture();
        }
        post.track().blooms += 1;
        post.filter(add, &[("source", (&levels[0]).into()), ("amount", self.strength.into())]);
        post.chain.pyramid = Some(pyramid);
    }
}
