//! Bounds of runs of objects, so that most are culled, or kept, without being looked at.

use glam::{Mat3A, Vec3A};

use super::Placement;
use crate::assets::Sphere;

/// How many neighbouring slots share an extent.
pub(crate) const CHUNK: usize = 256;

/// A box around the centres of some spheres, and a radius that none of them exceeds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub min: Vec3A,
    pub max: Vec3A,
    pub radius: f32,
    /// How often it has only grown since it was last measured.
    pub slack: usize,
}

impl Extent {
    pub const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY, radius: 0.0, slack: 0 };

    /// Around `sphere` in each of these places. It is a little generous, and takes a third of the time of growing.
    pub fn around_copies(sphere: Sphere, placements: &[Placement]) -> Self {
        let [low, high] = Placement::range(placements);
        let largest = |axis: fn(Mat3A) -> Vec3A| axis(low.axes()).abs().max(axis(high.axes()).abs());
        let axes = [largest(|m| m.x_axis), largest(|m| m.y_axis), largest(|m| m.z_axis)];
        let reach = Mat3A::from_cols(axes[0], axes[1], axes[2]) * sphere.center().abs();
        let radius = sphere.radius() * axes.into_iter().map(Vec3A::length).fold(0.0, f32::max);
        Self { min: low.position() - reach, max: high.position() + reach, radius, slack: 0 }
    }

    #[inline]
    pub fn grow(&mut self, sphere: Sphere) {
        // In this order a NaN is passed over.
        self.min = sphere.center().min(self.min);
        self.max = sphere.center().max(self.max);
        if sphere.radius() > self.radius {
            self.radius = sphere.radius();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }
}
