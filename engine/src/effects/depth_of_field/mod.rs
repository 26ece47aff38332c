//! Depth of field.

use std::sync::LazyLock;

use super::pass::{CAMERA, pass};
use crate::{Format, Material, Passes, Post, Value};

/// The taps of the blur, and of the smaller one that fills the gaps between those.
const TAPS: [u32; 2] = [96, 16];
/// The smaller blur's share of the radius.
const FILL: f32 = 0.2;

/// Blurs what is nearer or further than the focus, as a lens does. For [`Frame::post`](crate::Frame::post).
///
/// ```
/// # use trefoil::prelude::*;
/// # fn each_frame(frame: &mut Frame, subject: Vec3) {
/// let distance = frame.camera().position().distance(subject);
/// frame.post(&trefoil::DepthOfField::at(distance));
/// # }
/// ```
#[doc(alias("BokehPass", "bokeh"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DepthOfField {
    /// How far in front of the camera things are sharp.
    pub focus: f32,
    /// How quickly they blur: the radius that the horizon would get, as a share of the picture's height. In an
    /// orthographic view it is the radius at one view's height from the focus. Default 0.03.
    pub aperture: f32,
    /// The largest radius, as a share of the picture's height, up to 0.05. Default 0.015.
    pub max_blur: f32,
}

impl DepthOfField {
    /// Sharp at this distance in front of the camera.
    pub fn at(focus: f32) -> Self {
        Self { focus, aperture: 0.03, max_blur: 0.015 }
    }
}

impl Passes for DepthOfField {
    fn record(&self, post: &mut Post<'_>) {
        static MEASURE: LazyLock<Material> =
            LazyLock::new(|| pass("depth of field's circles", &[CAMERA, include_str!("measure.frag")]));
        static BLURS: LazyLock<[Material; 2]> = LazyLock::new(|| {
            let blur = pass("depth of field's blur", &[include_str!("blur.frag")]);
            TAPS.map(|taps| blur.duplicate().with_define("TAPS", taps))
        });
        if !(self.aperture > 0.0 && self.max_blur > 0.0) || self.focus.is_nan() {
            return;
        }
        let (size, height) = (post.size(), post.size().y as f32);
        let most = self.max_blur.min(0.05) * height;
        let focus = self.focus.clamp(-1e30, 1e30);
        let lens = [
            ("focus", focus),
            ("aperture", self.aperture.min(1e3) * height),
            ("most", most),
            ("pictureHeight", height),
        ];
        let circles = post.draw(&MEASURE, size, Format::R8, &lens.map(|(name, value)| (name, value.into())));
        for (blur, most) in BLURS.iter().zip([most, FILL * most]) {
            post.filter(blur, &[("circles", Value::from(&circles)), ("most", most.into())]);
        }
    }
}
