//! Ambient occlusion, from the frame's depths and normals.

use std::sync::LazyLock;

use super::pass::{CAMERA, pass};
use crate::{Format, Material, Passes, Post, Value};

/// How far it looks, as a share of the picture's height: with no radius given, and at most.
const USUAL_REACH: f32 = 0.08;
const FURTHEST_REACH: f32 = 0.16;
/// No further than the tiles of a poster overlap.
const MOST_PIXELS: f32 = 360.0;

/// Ambient occlusion: creases, corners and the ground beside things are darkened. For [`Frame::post`](crate::Frame::post).
///
/// ```
/// # use trefoil::prelude::*;
/// # fn each_frame(frame: &mut Frame) {
/// frame.post(&trefoil::Occlusion::default());
/// # }
/// ```
#[doc(alias("SSAO", "SSAOPass", "GTAOPass", "AmbientOcclusion"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Occlusion {
    /// How dark it gets; 0 does nothing. Default 1.
    pub strength: f32,
    /// How far a thing shades its neighbours, in the world's units, up to 16% of the picture's height.
    /// The default, `None`, is 8% of the picture's height at every depth, which suits a scene of any size.
    /// Either way it is at most 360 pixels.
    pub radius: Option<f32>,
}

impl Default for Occlusion {
    fn default() -> Self {
        Self { strength: 1.0, radius: None }
    }
}

impl Passes for Occlusion {
    fn record(&self, post: &mut Post<'_>) {
        static MATERIALS: LazyLock<[Material; 3]> = LazyLock::new(|| {
            let surfaces = include_str!("surfaces.glsl");
            [
                pass("occlusion's search", &[CAMERA, surfaces, include_str!("search.frag")]),
                pass("occlusion's joining", &[CAMERA, surfaces, include_str!("join.frag")]),
                pass("occlusion's shading", &[CAMERA, include_str!("shade.frag")]).with_fog(true),
            ]
        });
        if !(self.strength > 0.0 && self.radius.is_none_or(|radius| radius > 0.0)) {
            return;
        }
        let ([search, join, shade], size, surfaces) = (&*MATERIALS, post.size(), post.normals());
        let pixels = size.y as f32 * if self.radius.is_some() { FURTHEST_REACH } else { USUAL_REACH };

        let (normals, depths) =
            (("normals", Value::from(&surfaces)), ("depths", Value::from(surfaces.depth_texture())));
        let (radius, pixels) =
            (("radius", self.radius.unwrap_or(0.0).into()), ("mostPixels", pixels.min(MOST_PIXELS).into()));
        let rough = post.draw(search, size, Format::R8, &[normals.clone(), depths.clone(), radius, pixels]);
        let smooth = post.draw(join, size, Format::R8, &[normals, depths.clone(), ("openness", rough.into())]);
        post.filter(shade, &[depths, ("openness", smooth.into()), ("strength", self.strength.min(1e3).into())]);
    }
}
