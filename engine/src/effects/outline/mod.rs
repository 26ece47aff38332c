//! A line around chosen objects.

use std::sync::LazyLock;

use super::pass::pass;
use crate::{Color, Format, Material, Passes, Post, Value};

/// A distance in pixels must fit a byte.
const WIDEST: f32 = 250.0;

/// A line around the objects that are on some layers. For [`Frame::post`](crate::Frame::post).
///
/// They are drawn by their own shaders, so the line follows their pose, their displacement and their `discard`.
///
/// ```
/// # use trefoil::prelude::*;
/// # fn each_frame(frame: &mut Frame, ball: &Geometry, paint: &Material) {
/// const CHOSEN: u32 = 1 << 1;
/// frame.draw(ball, paint, Vec3::ZERO).set_layers(1 | CHOSEN);
/// frame.post(&trefoil::Outline::around(CHOSEN));
/// # }
/// ```
#[doc(alias = "OutlinePass")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    /// One bit for each layer whose objects get the line.
    pub layers: u32,
    /// Default orange.
    pub color: Color,
    /// In pixels, times the pixel ratio, up to 250 in all. Default 3.
    pub width: f32,
    /// The line's opacity where something else hides the object. Default 0.3.
    pub hidden_opacity: f32,
}

impl Outline {
    /// Around the objects that are on any of these layers.
    pub fn around(layers: u32) -> Self {
        Self { layers, color: Color::ORANGE, width: 3.0, hidden_opacity: 0.3 }
    }
}

impl Passes for Outline {
    fn record(&self, post: &mut Post<'_>) {
        static ACROSS: LazyLock<Material> =
            LazyLock::new(|| pass("the outline's search", &[include_str!("across.frag")]));
        static DRAW: LazyLock<Material> = LazyLock::new(|| pass("the outline", &[include_str!("draw.frag")]));
        if self.layers == 0 || self.width <= 0.0 || self.width.is_nan() {
            return;
        }
        let (objects, width) = (post.mask(self.layers), (self.width * post.pixel_ratio()).min(WIDEST));
        let (mask, reach) = (("mask", Value::from(&objects)), ("reach", Value::from(width.ceil() as i32)));
        let depths = ("maskDepths", objects.depth_texture().into());
        let rows = post.draw(&ACROSS, post.size(), Format::Rgba8, &[mask.clone(), reach.clone(), depths]);
        let (color, hidden) = (("color", self.color.into()), ("hidden", self.hidden_opacity.clamp(0.0, 1.0).into()));
        post.filter(&DRAW, &[mask, reach, ("rows", rows.into()), ("width", width.into()), color, hidden]);
    }
}
