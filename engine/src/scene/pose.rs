//! A node's place within its parent, and within the world.

use glam::{Affine3A, DMat4, DVec3, Mat3, Mat3A, Mat4, Quat, Vec3};

use crate::draws::{Placement, thick_axes, thick_scale};

/// From this far on, the steps between 32-bit floats are over a thousandth.
pub(crate) const FAR: f64 = 16_384.0;

/// Positions are doubles here and in [`World`], so that small things far from the origin keep their shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    /// A `Quat`'s alignment would add a sixth to what is read for each node that moves.
    pub rotation: [f32; 4],
    pub position: DVec3,
    pub scale: Vec3,
}

impl Pose {
    pub const IDENTITY: Self = Self { rotation: Quat::IDENTITY.to_array(), position: DVec3::ZERO, scale: Vec3::ONE };

    /// Splits `matrix` into a pose and, where no pose can say it all, the shear to apply before that pose.
    pub fn split(matrix: DMat4) -> (Self, Option<Mat3>) {
        let (position, axes) = (matrix.w_axis.truncate(), Mat3::from(thick_axes(Mat3A::from_mat4(matrix.as_mat4()))));
        let lengths = Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
        let scale = lengths * Vec3::new(1f32.copysign(axes.determinant()), 1.0, 1.0);
        let turn = axes * Mat3::from_diagonal(scale.recip());
        if (turn.transpose() * turn).abs_diff_eq(Mat3::IDENTITY, 1e-4) {
            (Self { rotation: Quat::from_mat3(&turn).normalize().into(), position, scale }, None)
        } else {
            (Self { position, ..Self::IDENTITY }, Some(axes))
        }
    }

    #[inline(always)]
    pub fn turn(&self) -> Quat {
        Quat::from_array(self.rotation)
    }

    /// As a placement relative to `origin`, if its scale is the same along all axes.
    #[inline(always)]
    pub fn rigid(&self, origin: DVec3) -> Option<Placement> {
        let is_even = self.scale.x == self.scale.y && self.scale.x == self.scale.z;
        is_even.then(|| Placement::rigid(self.turn(), (self.position - origin).as_vec3a(), self.scale.x))
    }

    #[inline]
    pub fn to_world(self) -> World {
        let (turn, scale) = (Mat3A::from_quat(self.turn()), thick_scale(self.scale));
        let axes = Mat3A::from_cols(turn.x_axis * scale.x, turn.y_axis * scale.y, turn.z_axis * scale.z);
        World { axes, position: self.position }
    }
}

/// An affine transform with a precise position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct World {
    pub axes: Mat3A,
    pub position: DVec3,
}

impl World {
    pub const IDENTITY: Self = Self { axes: Mat3A::IDENTITY, position: DVec3::ZERO };

    #[inline]
    pub fn point(&self, point: DVec3) -> DVec3 {
        let Mat3A { x_axis, y_axis, z_axis } = self.axes;
        self.position + x_axis.as_dvec3() * point.x + y_axis.as_dvec3() * point.y + z_axis.as_dvec3() * point.z
    }

    #[inline]
    pub fn placement(&self, origin: DVec3) -> Placement {
        Placement::new(self.axes, (self.position - origin).as_vec3a())
    }

    pub fn to_mat4(self) -> Mat4 {
        Affine3A { matrix3: self.axes, translation: self.position.as_vec3a() }.into()
    }

    /// Which way it is turned, whatever its scale.
    pub fn rotation(&self) -> Quat {
        let z = self.axes.z_axis.normalize_or(glam::Vec3A::Z);
        let x = self.axes.y_axis.cross(z).try_normalize().unwrap_or_else(|| z.any_orthonormal_vector());
        Quat::from_mat3a(&Mat3A::from_cols(x, z.cross(x), z)).normalize()
    }
}

impl From<Affine3A> for World {
    fn from(affine: Affine3A) -> Self {
        Self { axes: affine.matrix3, position: affine.translation.as_dvec3() }
    }
}

impl std::ops::Mul for World {
    type Output = Self;

    #[inline]
    fn mul(self, inner: Self) -> Self {
        Self { axes: self.axes * inner.axes, position: self.point(inner.position) }
    }
}
