//! Boxes and spheres around points.

use glam::{Vec3, Vec3A, Vec4};

/// A box whose sides follow the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner with the least x, y and z.
    pub min: Vec3,
    /// The opposite corner.
    pub max: Vec3,
}

impl Bounds {
    /// The smallest box around the finite ones of `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let corners = points.into_iter().filter(|point| point.is_finite());
        corners.map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The smallest box around both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The point in the middle.
    pub fn center(&self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    /// Width, height and depth.
    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }
}

/// A centre and a radius in one register, since culling reads these by the hundred thousand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sphere(pub Vec4);

impl Sphere {
    /// For what cannot be culled. Its radius is finite so that scaling it by zero gives no NaN.
    pub const EVERYWHERE: Self = Self(Vec4::new(0.0, 0.0, 0.0, 1e30));

    pub fn new(center: Vec3, radius: f32) -> Self {
        Self(center.extend(radius))
    }

    #[inline]
    pub fn center(self) -> Vec3A {
        Vec3A::from_vec4(self.0)
    }

    #[inline]
    pub fn radius(self) -> f32 {
        self.0.w
    }
}
