//! What it takes for a picture's alpha to say how much of each pixel is covered.
//!
//! On the GPU such a picture is premultiplied, so that MSAA, blending and filtering leave no fringe.

use std::sync::Arc;

use super::{Frame, View};
use crate::assets::{Blending, Image, State, fingerprint};
use crate::draws::Background;
use crate::glsl::Program;
use crate::render::Rewrite;

/// Held as a value, so that a program that has no surroundings is linked without it.
pub(super) struct Transparency {
    pub rewrite: Rewrite,
    straighten: fn(Image) -> Image,
}

impl Transparency {
    pub fn new() -> Self {
        Self { rewrite: Rewrite { key: fingerprint("coverage"), apply: Arc::new(write_coverage) }, straighten }
    }
}

impl View {
    pub(super) fn transparency(&self) -> Option<&Transparency> {
        let backdrop = self.backdrop.as_ref()?;
        matches!(self.surroundings.background, Some(Background::Transparent)).then_some(&backdrop.transparency)
    }
}

impl Frame {
    /// Whether the view that is being recorded, or the finished frame's own, has a transparent background.
    pub(crate) fn is_transparent(&self) -> bool {
        self.view.transparency().is_some()
    }

    /// Makes what was read back of this frame into what a file holds: opaque, or with alpha that is not premultiplied.
    pub(crate) fn developer(&self) -> fn(Image) -> Image {
        self.view.transparency().map_or(Image::opaque, |transparency| transparency.straighten)
    }
}

fn write_coverage(program: &mut Program, state: &State) -> Result<(), String> {
    let Some(color) = program.fragment.color_output() else { return Ok(()) };
    let after = match state.blending {
        Blending::Additive if state.premultiplied_alpha => format!("{color}.a = trefoil_glow({color}.rgb);"),
        Blending::Additive => format!("{color} = trefoil_added({color});"),
        // Glass lets the page through, and alpha to coverage needs its alpha.
        _ if state.blend().is_some() || state.transmissive || state.alpha_to_coverage => return Ok(()),
        _ => format!("{color}.a = 1.0;"),
    };
    program.fragment.wrap_main(None, include_str!("transparency.glsl"), "", &after)
}

/// Light that is brighter than its pixel is covered, such as a glow, gets the least alpha that can carry it.
fn straighten(mut picture: Image) -> Image {
    for pixel in picture.pixels_mut().iter_mut().filter(|pixel| pixel[3] < u8::MAX && **pixel != [0; 4]) {
        let [r, g, b, a] = pixel.map(u32::from);
        let alpha = a.max(r).max(g).max(b);
        let divided = |channel: u32| ((255 * channel + alpha / 2) / alpha) as u8;
        *pixel = [divided(r), divided(g), divided(b), alpha as u8];
    }
    picture
}
