//! Which objects are in view.

use glam::{DVec3, Mat4, Vec3A, Vec4};

use super::Eye;
use crate::assets::Sphere;
use crate::draws::{Batch, CHUNK, Extent};

/// Six planes, four to a register, facing inwards. Two of the eight places are filled twice.
pub(super) struct Frustum {
    planes: [Mat4; 2],
    eye: Vec3A,
}

#[derive(PartialEq)]
enum Overlap {
    None,
    Some,
    All,
}

impl Frustum {
    /// For the placements of a list with this origin.
    pub fn new(eye: &Eye, origin: DVec3) -> Self {
        let Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = eye.clip().transpose();
        // An infinite far plane has no normal, and keeps everything.
        let unit =
            |plane: Vec4| Some(plane / plane.truncate().length()).filter(|plane| plane.is_finite()).unwrap_or(Vec4::W);
        let four =
            |planes: [Vec4; 4]| Mat4::from_cols_array_2d(&planes.map(|plane| unit(plane).to_array())).transpose();
        Self {
            planes: [four([w + x, w - x, w + y, w - y]), four([w + z, w - z, w + z, w - z])],
            eye: eye.position_from(origin),
        }
    }

    /// How far inside each plane a point is.
    #[inline]
    fn depths(&self, point: Vec3A) -> [Vec4; 2] {
        let point = (point - self.eye).extend(1.0);
        [self.planes[0] * point, self.planes[1] * point]
    }

    #[inline]
    fn touches(&self, sphere: Sphere) -> bool {
        let [sides, ends] = self.depths(sphere.center());
        !sides.min(ends).cmplt(Vec4::splat(-sphere.radius())).any()
    }

    fn overlap(&self, extent: &Extent) -> Overlap {
        let half = ((extent.max - extent.min) / 2.0).extend(0.0);
        let [sides, ends] = self.depths((extent.min + extent.max) / 2.0);
        let [side_reach, end_reach] = self.planes.map(|planes| planes.abs() * half);
        if (sides - side_reach).min(ends - end_reach).cmpge(Vec4::ZERO).all() {
            Overlap::All
        } else if (sides + side_reach).min(ends + end_reach).cmplt(Vec4::splat(-extent.radius)).any() {
            Overlap::None
        } else {
            Overlap::Some
        }
    }

    /// Whether every object of the batch is sure to be drawn. It looks at no object.
    pub fn holds(&self, batch: &Batch) -> bool {
        let is_inside = |extent: &Extent| extent.is_empty() || self.overlap(extent) == Overlap::All;
        !batch.traits.frustum_culled || batch.extents.iter().all(is_inside)
    }

    /// Fills `visible` with the slots whose bounding spheres touch the view, in order.
    pub fn cull(&self, batch: &Batch, visible: &mut Vec<u32>) {
        visible.clear();
        for (chunk, (extent, links)) in batch.extents.iter().zip(batch.links.chunks(CHUNK)).enumerate() {
            let slots = ((chunk * CHUNK) as u32..).zip(links).filter(|(_, link)| !link.is_hole()).map(|(slot, _)| slot);
            match if batch.traits.frustum_culled { self.overlap(extent) } else { Overlap::All } {
                Overlap::None => {}
                Overlap::Some => visible.extend(slots.filter(|&slot| self.touches(batch.sphere(slot as usize)))),
                Overlap::All => visible.extend(slots),
            }
        }
    }
}
