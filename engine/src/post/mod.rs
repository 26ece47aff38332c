//! Effects on a frame's picture: the user's own passes, bloom and FXAA; and order-independent transparency.

mod bloom;
mod chain;
mod depth_order;
mod fxaa;
mod recorder;
mod tone_mapper;
mod track;
mod views;

use std::panic::RefUnwindSafe;

pub use bloom::Bloom;
use chain::Chain;
pub use fxaa::Fxaa;
pub use recorder::{Passes, Post};

use crate::{Frame, Material, Shader, Source};

/// What [`Frame::post`] takes: a `&Material`, a [`Bloom`], [`Fxaa`], or a reference to [`Passes`].
#[derive(Clone, Copy, Debug)]
pub struct Effect<'a>(Kind<'a>);

#[derive(Clone, Copy, Debug)]
enum Kind<'a> {
    Own(&'a Material),
    Passes(Several<'a>),
    Bloom(Bloom),
}

#[derive(Clone, Copy)]
struct Several<'a>(&'a (dyn Passes + Sync + RefUnwindSafe));

debug_by_name!(Several<'_>);

impl<'a> From<&'a Material> for Effect<'a> {
    fn from(material: &'a Material) -> Self {
        Self(Kind::Own(material))
    }
}

impl<'a, T: Passes + Sync + RefUnwindSafe> From<&'a T> for Effect<'a> {
    fn from(passes: &'a T) -> Self {
        Self(Kind::Passes(Several(passes)))
    }
}

impl From<Bloom> for Effect<'_> {
    fn from(bloom: Bloom) -> Self {
        Self(Kind::Bloom(bloom))
    }
}

impl From<Fxaa> for Effect<'_> {
    fn from(Fxaa: Fxaa) -> Self {
        Self::from(&Fxaa)
    }
}

impl Frame {
    /// Runs an effect over this frame's picture, after all that is drawn and after the effects before it.
    ///
    /// A material's fragment shader finds the picture in `tDiffuse` (or `iChannel0`), just as the screen would show
    /// it: tone mapped, and encoded as sRGB. So one that copies it changes no pixel. The depth is in `tDepth`, with
    /// `cameraNear`, `cameraFar`, `cameraProjectionMatrix` and `cameraInverseProjectionMatrix`. The normals, in view
    /// space and from 0 to 1, are in `tNormal`.
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// let negative = Material::shader(Shader::fragment(
    ///     "uniform sampler2D tDiffuse;
    ///      varying vec2 vUv;
    ///      void main() { gl_FragColor = 1.0 - texture2D(tDiffuse, vUv); }",
    /// ));
    /// let picture = Headless::new(8, 8)?.frame(|frame| {
    ///     frame.post(Bloom::default()).post(&negative).post(Fxaa);
    /// })?;
    /// assert_eq!(picture.pixel(0, 0), Some([255; 4]));
    /// # Ok::<(), trefoil::Error>(())
    /// ```
    #[doc(alias("EffectComposer", "ShaderPass"))]
    pub fn post<'a>(&mut self, effect: impl Into<Effect<'a>>) -> &mut Self {
        self.add_effect(effect.into(), false)
    }

    /// Runs an effect on linear light, before tone mapping and before every effect of [`post`](Self::post).
    ///
    /// The frame is then drawn as to a target of half floats. As by three.js's `OutputPass`, all of it is tone mapped
    /// and encoded afterwards: the background too, and shaders that would do neither.
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// # fn each_frame(frame: &mut Frame) {
    /// frame.surroundings().tone_mapping = ToneMapping::Aces;
    /// frame.post_linear(Bloom { threshold: 2.0, ..Bloom::default() }); // only the lamps
    /// # }
    /// ```
    #[doc(alias("OutputPass", "HDR"))]
    pub fn post_linear<'a>(&mut self, effect: impl Into<Effect<'a>>) -> &mut Self {
        self.add_effect(effect.into(), true)
    }

    fn add_effect(&mut self, effect: Effect, is_linear: bool) -> &mut Self {
        if self.view.target.is_some() || self.size() != self.full_size() {
            static SAID: std::sync::Once = std::sync::Once::new();
            SAID.call_once(|| {
                log::warn!("`post` inside `draw_to` or `viewport` runs over the whole frame's picture: call it outside")
            });
        }
        self.with_addon(|chain: &mut Chain, frame| {
            let mut post = Post::new(chain, frame, is_linear);
            match effect.0 {
                Kind::Own(material) => post.filter_as_step(material, &[]).has_sliders = true,
                Kind::Passes(Several(passes)) => passes.record(&mut post),
                Kind::Bloom(bloom) => bloom.record(&mut post),
            }
        });
        self
    }
}

fn built_in(name: &'static str, fragment: &'static str) -> Material {
    Material::shader(Shader::fragment(Source::builtin(name, fragment)))
}
