//! Light from all around, as spherical harmonics.

use std::sync::Arc;

use glam::Vec3;

use super::{Light, LightKind, Pattern};
use crate::assets::Color;

/// Soft light that differs with direction, for [`Scene::add`](crate::Scene::add) or
/// [`Frame::light_probe`](crate::Frame::light_probe). It lights everything alike, wherever it is placed.
///
/// ```
/// # use trefoil::prelude::*;
/// # let mut scene = Scene::new();
/// let probe = trefoil::LightProbe::capture(Vec3::Y, |frame| frame.draw_scene(&mut scene))?;
/// scene.add(probe);
/// # Ok::<(), trefoil::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LightProbe {
    /// The light that comes from each direction of the world, as the first nine spherical harmonics of linear red,
    /// green and blue. Their order and signs are those of three.js's `SphericalHarmonics3`.
    pub coefficients: [Vec3; 9],
    /// Multiplies them.
    pub intensity: f32,
}

impl LightProbe {
    /// With these [coefficients](Self::coefficients), and an intensity of 1.
    pub fn new(coefficients: [Vec3; 9]) -> Self {
        Self { coefficients, intensity: 1.0 }
    }

    /// Takes in light from a direction of unit length, times the solid angle that it comes from.
    pub(crate) fn gather(&mut self, Vec3 { x, y, z }: Vec3, light: Vec3) {
        let (first, second) = (0.488_602_5, 1.092_548_4);
        let harmonics = [
            0.282_094_8,
            first * y,
            first * z,
            first * x,
            second * x * y,
            second * y * z,
            0.315_391_6 * (3.0 * z * z - 1.0),
            second * x * z,
            0.5 * second * (x * x - y * y),
        ];
        self.coefficients.iter_mut().zip(harmonics).for_each(|(sum, harmonic)| *sum += light * harmonic);
    }

    pub(crate) fn parts(self) -> (Light, Arc<Pattern>) {
        (Light::new(LightKind::Probe, Color::WHITE, self.intensity), Arc::new(Pattern::Harmonics(self.coefficients)))
    }
}
