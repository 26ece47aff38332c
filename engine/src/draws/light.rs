//! Lights and their shadows, as plain data.

use std::sync::Arc;

use glam::{DVec3, UVec2, Vec3};

use super::facing;
use crate::assets::{Color, Texture};

/// A source of light, for [`Scene::add`](crate::Scene::add) or [`Frame::light`](crate::Frame::light). Units and
/// defaults are three.js's.
///
/// ```
/// # use trefoil::prelude::*;
/// let mut scene = Scene::new();
/// scene.add(Light::hemisphere(Color::hex(0xb0d0ff), Color::hex(0x403020), 0.6));
/// scene.add(Light::directional(Color::WHITE, 3.0).with_shadow().at(vec3(2.0, 4.0, 3.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// How its light spreads.
    pub kind: LightKind,
    /// Its colour; for a hemisphere, the sky's.
    pub color: Color,
    /// Multiplies the colour. A white surface that faces a sun of intensity π is white.
    pub intensity: f32,
    /// How far a point or spot light reaches. 0 is without end.
    pub distance: f32,
    /// The power of the distance by which a point or spot light dims: 2, as in nature.
    pub decay: f32,
    /// Where a directional, spot or rectangular light shines.
    pub aim: Aim,
    /// The shadow of a directional, point or spot light. None by default.
    pub shadow: Option<Shadow>,
}

/// How a [`Light`] spreads.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LightKind {
    /// Evenly, from everywhere.
    Ambient,
    /// From a sky and from the ground. The sky lies in the direction of the light's position, or else up.
    Hemisphere {
        /// The colour from below.
        ground: Color,
    },
    /// In parallel rays, as from the sun.
    Directional,
    /// In all directions from one point.
    Point,
    /// In a cone from one point.
    Spot {
        /// From the cone's axis to its edge, in radians. At most a quarter turn.
        angle: f32,
        /// The share of that angle over which the light fades out, from 0 to 1.
        penumbra: f32,
    },
    /// From one face of a rectangle, as from a window or a softbox.
    Rect {
        /// Along its own x.
        width: f32,
        /// Along its own y.
        height: f32,
    },
    /// From all around, as the [`LightProbe`](crate::LightProbe) says that it was added as.
    Probe,
}

/// Where a [`Light`] shines.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Aim {
    /// At a point in the world. By default, the origin.
    At(Vec3),
    /// Along its own -Z, so that it turns with its node, as in glTF.
    Forward,
}

/// How a [`Light`]'s shadow is made. What is `None` is fitted to the scene anew in each frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shadow {
    /// The size of the depth picture; for a point light, of each of six.
    pub map_size: UVec2,
    /// From 0, which is no shadow, to 1.
    pub intensity: f32,
    /// How soft the edge is, in texels.
    pub radius: f32,
    /// Without it the edge is hard, as with three.js's `BasicShadowMap`.
    pub filtered: bool,
    /// Added to a point's depth, from 0 to 1, before it is compared. Small negative values cure speckles.
    pub bias: f32,
    /// How far a point is lifted along its normal before it is looked up. By default, each surface gets just the bias
    /// that keeps it from speckling.
    pub normal_bias: Option<f32>,
    /// The nearest and the furthest distance from the light at which there are shadows.
    pub range: Option<(f32, f32)>,
    /// The left, right, bottom and top of what a directional light's shadow covers, about its line of sight.
    pub area: Option<[f32; 4]>,
    /// The share of a spot light's angle that its shadow covers.
    pub focus: f32,
}

impl Shadow {
    /// A filtered shadow that fits the scene, from a picture of `map_size` texels a side.
    pub fn new(map_size: u32) -> Self {
        Self {
            map_size: UVec2::splat(map_size),
            intensity: 1.0,
            radius: 1.0,
            filtered: true,
            bias: 0.0,
            normal_bias: None,
            range: None,
            area: None,
            focus: 1.0,
        }
    }
}

impl Light {
    /// The same light on everything.
    #[doc(alias = "AmbientLight")]
    pub fn ambient(color: Color, intensity: f32) -> Self {
        Self::new(LightKind::Ambient, color, intensity)
    }

    /// One colour from above and another from below.
    #[doc(alias = "HemisphereLight")]
    pub fn hemisphere(sky: Color, ground: Color, intensity: f32) -> Self {
        Self::new(LightKind::Hemisphere { ground }, sky, intensity)
    }

    /// A sun, which shines from its position toward the origin, or else straight down.
    #[doc(alias = "DirectionalLight")]
    pub fn directional(color: Color, intensity: f32) -> Self {
        Self::new(LightKind::Directional, color, intensity)
    }

    /// A bulb of `intensity` candela.
    #[doc(alias = "PointLight")]
    pub fn point(color: Color, intensity: f32) -> Self {
        Self::new(LightKind::Point, color, intensity)
    }

    /// A bulb of `intensity` candela that shines toward the origin, in a hard cone 60 degrees to each side.
    #[doc(alias = "SpotLight")]
    pub fn spot(color: Color, intensity: f32) -> Self {
        Self::point(color, intensity).with_cone(std::f32::consts::FRAC_PI_3, 0.0)
    }

    /// A glowing rectangle of `intensity` nits, which shines along its own -Z unless it is [aimed](Self::aimed_at). It
    /// casts no shadow, and is not itself drawn.
    #[doc(alias = "RectAreaLight")]
    pub fn rect(color: Color, intensity: f32, width: f32, height: f32) -> Self {
        Self { aim: Aim::Forward, ..Self::new(LightKind::Rect { width, height }, color, intensity) }
    }

    /// Makes it a [spot light](LightKind::Spot) with this cone.
    #[must_use]
    pub fn with_cone(self, angle: f32, penumbra: f32) -> Self {
        Self { kind: LightKind::Spot { angle, penumbra }, ..self }
    }

    /// Sets its [`aim`](Self::aim) to a point in the world.
    #[must_use]
    pub fn aimed_at(self, target: Vec3) -> Self {
        Self { aim: Aim::At(target), ..self }
    }

    /// Gives it a [`Shadow`] that fits the scene.
    #[must_use]
    #[doc(alias = "castShadow")]
    pub fn with_shadow(self) -> Self {
        let map_size = match self.kind {
            LightKind::Directional => 2048,
            LightKind::Point => 512,
            _ => 1024,
        };
        Self { shadow: Some(Shadow::new(map_size)), ..self }
    }

    pub(super) fn new(kind: LightKind, color: Color, intensity: f32) -> Self {
        Self { kind, color, intensity, distance: 0.0, decay: 2.0, aim: Aim::At(Vec3::ZERO), shadow: None }
    }
}

/// How a light differs from one direction to the next. It goes beside a [`Light`], which is small and can be copied.
#[derive(Debug)]
pub(crate) enum Pattern {
    /// What a spot light projects.
    Map(Texture),
    Harmonics([Vec3; 9]),
}

/// A light in the world.
#[derive(Clone, Debug)]
pub(crate) struct PlacedLight {
    pub light: Light,
    pub position: DVec3,
    /// Of unit length, and against the flow of its light.
    pub toward: Vec3,
    /// Its own +X, or zero to keep it level.
    pub side: Vec3,
    pub layers: u32,
    pub pattern: Option<Arc<Pattern>>,
}

impl PlacedLight {
    /// `back` is the light's own +Z.
    pub fn new(light: Light, position: DVec3, back: Vec3, layers: u32) -> Self {
        let toward = match light.aim {
            Aim::At(target) => (position - target.as_dvec3()).as_vec3(),
            Aim::Forward => back,
        };
        Self { light, position, toward: toward.normalize_or(Vec3::Y), side: Vec3::ZERO, layers, pattern: None }
    }

    /// Of unit length: its right and its top, as it looks along its light.
    pub fn axes(&self) -> [Vec3; 2] {
        let own =
            self.side.reject_from_normalized(self.toward).try_normalize().filter(|_| self.light.aim == Aim::Forward);
        let right = own.unwrap_or_else(|| facing(self.toward) * Vec3::X);
        [right, self.toward.cross(right)]
    }

    pub fn map(&self) -> Option<&Texture> {
        match (self.light.kind, self.pattern.as_deref()?) {
            (LightKind::Spot { .. }, Pattern::Map(map)) => Some(map),
            _ => None,
        }
    }
}
