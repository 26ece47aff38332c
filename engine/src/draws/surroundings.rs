//! What is true of a whole picture: its background, environment, fog and tone mapping.

use glam::{Quat, Vec4};

use crate::assets::{Color, Texture};

/// All that a [`Scene`](crate::Scene) or a [`Frame`](crate::Frame) has besides objects and lights.
///
/// Where a scene changes a field from its default, the frame that draws it follows.
///
/// ```
/// # use trefoil::prelude::*;
/// let mut scene = Scene::new();
/// scene.surroundings.background = Some(Color::hex(0x203040).into());
/// scene.surroundings.fog = Some(Fog::Linear { color: Color::hex(0x203040), near: 5.0, far: 30.0 });
/// scene.surroundings.tone_mapping = ToneMapping::Neutral;
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surroundings {
    /// What shows where nothing is drawn.
    pub background: Option<Background>,
    /// Multiplies a background that is a picture or a panorama. 1 by default.
    pub background_intensity: f32,
    /// Turns a panorama about the scene.
    pub background_rotation: Quat,
    /// Blurs a panorama, from 0 to 1.
    pub background_blurriness: f32,
    /// A [cube](Texture::cube) or an equirectangular picture, such as [`Texture::load_hdr`] gives, that lights the
    /// Lambert, Phong, standard and physical materials.
    pub environment: Option<Texture>,
    /// Multiplies the environment's light. 1 by default.
    pub environment_intensity: f32,
    /// Turns the environment about the scene.
    pub environment_rotation: Quat,
    /// For materials whose [`fog`](crate::Material::fog) is on, as that of the built-in ones is.
    pub fog: Option<Fog>,
    /// How light brighter than white is fitted to the screen.
    pub tone_mapping: ToneMapping,
    /// Multiplies the light before it is tone mapped. 1 by default.
    pub exposure: f32,
    /// Whether a studio lights the picture while it has no light and no environment. On by default.
    pub studio: bool,
    /// Planes `(normal, constant)` in the world. Built-in materials are cut away on the negative side of each.
    pub clipping_planes: Vec<Vec4>,
}

impl Default for Surroundings {
    fn default() -> Self {
        Self {
            background: None,
            background_intensity: 1.0,
            background_rotation: Quat::IDENTITY,
            background_blurriness: 0.0,
            environment: None,
            environment_intensity: 1.0,
            environment_rotation: Quat::IDENTITY,
            fog: None,
            tone_mapping: ToneMapping::None,
            exposure: 1.0,
            studio: true,
            clipping_planes: Vec::new(),
        }
    }
}

impl Surroundings {
    /// Takes over whatever `other` has changed from the default.
    pub(crate) fn follow(&mut self, other: &Self) {
        let default = Self::default();
        macro_rules! follow {
            ($($field:ident),*) => {$(
                if other.$field != default.$field {
                    self.$field.clone_from(&other.$field);
                }
            )*};
        }
        follow!(background, background_intensity, background_rotation, background_blurriness);
        follow!(environment, environment_intensity, environment_rotation);
        follow!(fog, tone_mapping, exposure, studio, clipping_planes);
    }
}

/// What shows behind everything. Colours and sRGB textures are not tone mapped; textures of linear light are.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Background {
    /// One colour.
    Color(Color),
    /// A picture stretched over the view. Its transform applies.
    Picture(Texture),
    /// A cube or an equirectangular picture all around the scene.
    Panorama(Texture),
    /// Nothing: a saved picture has alpha, and a canvas shows the page behind it. A window shows black.
    ///
    /// An opaque material stays opaque, whatever alpha its shader writes. A target holds premultiplied colours, and a
    /// viewport shows what is around it.
    #[doc(alias("setClearAlpha", "alpha"))]
    Transparent,
}

impl From<Color> for Background {
    fn from(color: Color) -> Self {
        Self::Color(color)
    }
}

/// A colour that things fade into with their depth from the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fog {
    /// It sets in smoothly between two depths.
    Linear {
        /// Its colour.
        color: Color,
        /// Where it starts.
        near: f32,
        /// Where it hides everything.
        far: f32,
    },
    /// It lets `exp(-(density * depth)²)` of a thing show.
    #[doc(alias = "FogExp2")]
    Exponential {
        /// Its colour.
        color: Color,
        /// How thick it is.
        density: f32,
    },
}

/// A curve from the light in a scene to what a screen can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ToneMapping {
    /// Whatever is brighter than white is cut off, and the exposure does not apply.
    #[default]
    None,
    /// The exposure alone.
    Linear,
    /// Soft and dull.
    Reinhard,
    /// Like film, with deep blacks.
    Cineon,
    /// ACES Filmic: rich in contrast.
    Aces,
    /// AgX: bright colours fade to white without changing hue.
    Agx,
    /// Khronos PBR Neutral: colours stay as they were authored.
    Neutral,
}

impl ToneMapping {
    /// The GLSL function that applies it.
    pub(crate) fn function(self) -> Option<&'static str> {
        Some(match self {
            Self::None => return None,
            Self::Linear => "LinearToneMapping",
            Self::Reinhard => "ReinhardToneMapping",
            Self::Cineon => "CineonToneMapping",
            Self::Aces => "ACESFilmicToneMapping",
            Self::Agx => "AgXToneMapping",
            Self::Neutral => "NeutralToneMapping",
        })
    }
}
