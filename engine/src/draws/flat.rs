//! What is pressed flat keeps a trace of thickness, so that it still has normals, a front, and an inverse.

use glam::{BVec3, Mat3A, Vec3};

/// Of the width. It is too little to see, and a hundred times what rounding adds to a turned matrix.
const THICKNESS: f32 = 1e-5;

/// A scale that is 0 along two or three axes leaves no surface, and stays as it is.
#[inline(always)]
pub(crate) fn thick_scale(scale: Vec3) -> Vec3 {
    #[cold]
    fn thickened(scale: Vec3, flat: BVec3) -> Vec3 {
        let width = Vec3::select(flat, Vec3::INFINITY, scale.abs()).min_element();
        if flat.bitmask().is_power_of_two() { Vec3::select(flat, Vec3::splat(THICKNESS * width), scale) } else { scale }
    }
    if scale.element_product() == 0.0 { thickened(scale, scale.cmpeq(Vec3::ZERO)) } else { scale }
}

/// The same for axes that lie in one plane.
#[inline]
pub(crate) fn thick_axes(axes: Mat3A) -> Mat3A {
    #[cold]
    fn thickened(axes: Mat3A) -> Mat3A {
        // The cofactors of a flat matrix take the direction that it loses to the normal of its plane.
        let Mat3A { x_axis: x, y_axis: y, z_axis: z } = axes;
        let cofactors = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y));
        let thick = axes + cofactors * (THICKNESS / squares(axes).element_sum().sqrt());
        if thick.is_finite() { thick } else { axes }
    }
    if is_flatter_than(axes, 0.1 * THICKNESS) { thickened(axes) } else { axes }
}

/// Whether the axes span at most this share of the volume that they would if they were square to each other.
#[inline]
pub(crate) fn is_flatter_than(axes: Mat3A, share: f32) -> bool {
    axes.determinant().powi(2) <= share * share * squares(axes).element_product()
}

#[inline]
fn squares(axes: Mat3A) -> Vec3 {
    Vec3::new(axes.x_axis.length_squared(), axes.y_axis.length_squared(), axes.z_axis.length_squared())
}
