//! Bounds of runs of objects, so that most are culled, or kept, without being looked at.

use glam::Vec3A;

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

    #[inline]
    pub fn grow(&mut self, sphere: Sphere) {
        // In this order a NaN is passed over.
        self.min = sphere.center().min(self.min);
        self.max = sphere.center().max(self.max);
        if sphere.radius() > self.radius {
            self.radius = sphere.radius();
        }
    }

    /// Has the extent that covers `slot` measured again. One that is yet to be made will be anyway.
    #[inline(always)]
    pub fn outdate(extents: &mut [Self], slot: usize) {
        if let Some(extent) = extents.get_mut(slot / CHUNK) {
            extent.slack = CHUNK + 1;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }
}
