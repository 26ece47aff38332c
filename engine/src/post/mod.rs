//! Effects on the finished picture: the user's own fragment shaders, bloom and FXAA.

mod bloom;
mod chain;

pub use bloom::Bloom;
use chain::{Chain, Recorder};

use crate::{Frame, Material, Shader, Source};

/// What [`Frame::post`] takes: a `&Material`, a [`Bloom`] or [`Fxaa`].
#[derive(Clone, Copy, Debug)]
pub struct Effect<'a>(Kind<'a>);

#[derive(Clone, Copy, Debug)]
enum Kind<'a> {
    Own(&'a Material),
    Bloom(Bloom),
    Fxaa,
}

/// Smooths jagged edges from the picture alone, those inside a shader's pattern too, which MSAA leaves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fxaa;

impl<'a> From<&'a Material> for Effect<'a> {
    fn from(material: &'a Material) -> Self {
        Self(Kind::Own(material))
    }
}

impl From<Bloom> for Effect<'_> {
    fn from(bloom: Bloom) -> Self {
        Self(Kind::Bloom(bloom))
    }
}

impl From<Fxaa> for Effect<'_> {
    fn from(Fxaa: Fxaa) -> Self {
        Self(Kind::Fxaa)
    }
}

impl Frame {
    /// Runs an effect over this frame's picture, after all that is drawn and after the effects before it.
    ///
    /// A material's fragment shader finds the picture in `tDiffuse` (or `iChannel0`), just as the screen would show
    /// it: tone mapped, and encoded as sRGB. So one that copies it changes no pixel. The depth is in `tDepth`, with
    /// `cameraNear` and `cameraFar`.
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
        self.with_addon(|chain: &mut Chain, frame| {
            let mut recorder = Recorder { chain, frame };
            match effect.into().0 {
                Kind::Own(material) => recorder.own(material),
                Kind::Bloom(bloom) => bloom.record(&mut recorder),
                Kind::Fxaa => {
                    let fxaa = recorder
                        .chain
                        .fxaa
                        .get_or_insert_with(|| built_in("FXAA", include_str!("shaders/fxaa.frag")))
                        .clone();
                    recorder.filter(&fxaa, []);
                }
            }
        });
        self
    }
}

fn built_in(name: &'static str, fragment: &'static str) -> Material {
    Material::shader(Shader::fragment(Source::builtin(name, fragment)))
}
