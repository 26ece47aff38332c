//! Where an object is, as users say it and as the GPU reads it.

use glam::{Affine3A, Mat3, Mat3A, Mat4, Quat, Vec3, Vec3A, Vec4};

use crate::assets::Sphere;

/// Where to draw something. These turn into it by themselves:
///
/// | Type | Meaning |
/// |---|---|
/// | `Vec3` | a position |
/// | `Quat` | a rotation |
/// | `(Vec3, Quat)` | a position and a rotation |
/// | `(Vec3, Quat, Vec3)`, `(Vec3, Quat, f32)` | those and a scale |
/// | `Mat4`, `Affine3A` | any matrix without perspective |
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Transform(pub(crate) Affine3A);

impl Transform {
    /// At the origin, as it was made.
    pub const IDENTITY: Self = Self(Affine3A::IDENTITY);
}

macro_rules! transforms {
    ($(|$pattern:pat_param| $type:ty => $affine:expr;)*) => {$(
        impl From<$type> for Transform {
            #[inline]
            fn from($pattern: $type) -> Self {
                Self($affine)
            }
        }
    )*};
}

transforms! {
    |position| Vec3 => Affine3A::from_translation(position);
    |rotation| Quat => Affine3A::from_quat(rotation);
    |(position, rotation)| (Vec3, Quat) => Affine3A::from_rotation_translation(rotation, position);
    |(position, rotation, scale)| (Vec3, Quat, Vec3) => Affine3A::from_scale_rotation_translation(scale, rotation, position);
    |(position, rotation, scale)| (Vec3, Quat, f32) => Self::from((position, rotation, Vec3::splat(scale))).0;
    |matrix| Mat4 => Affine3A::from_mat4(matrix);
    |affine| Affine3A => affine;
}

/// A model matrix in three texels: each is an axis, with one coordinate of the position as its `w`.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Placement([Vec4; 3]);

impl Placement {
    #[inline]
    pub fn new(axes: Mat3A, position: Vec3A) -> Self {
        Self([axes.x_axis.extend(position.x), axes.y_axis.extend(position.y), axes.z_axis.extend(position.z)])
    }

    #[inline]
    pub fn axes(&self) -> Mat3A {
        let [x, y, z] = self.0.map(Vec3A::from_vec4);
        Mat3A::from_cols(x, y, z)
    }

    #[inline]
    pub fn position(&self) -> Vec3A {
        Vec3A::new(self.0[0].w, self.0[1].w, self.0[2].w)
    }

    #[inline]
    pub fn is_mirrored(&self) -> bool {
        self.axes().determinant() < 0.0
    }

    /// The least and the greatest of each of their numbers.
    pub fn range(placements: &[Self]) -> [Self; 2] {
        let (mut low, mut high) = ([Vec4::INFINITY; 3], [Vec4::NEG_INFINITY; 3]);
        for Self(texels) in placements {
            for (index, texel) in texels.iter().enumerate() {
                (low[index], high[index]) = (texel.min(low[index]), texel.max(high[index]));
            }
        }
        [Self(low), Self(high)]
    }

    /// Moves `sphere` into place, and grows it by the largest scale.
    #[inline]
    pub fn place(&self, sphere: Sphere) -> Sphere {
        let axes = self.axes();
        let rows = axes.transpose();
        let squares = rows.x_axis * rows.x_axis + rows.y_axis * rows.y_axis + rows.z_axis * rows.z_axis;
        Sphere((axes * sphere.center() + self.position()).extend(sphere.radius() * squares.max_element().sqrt()))
    }
}

/// The rotation that turns +Z along `forward`, and +Y as near to up as it can be.
pub(crate) fn facing(forward: Vec3) -> Quat {
    let z = forward.try_normalize().unwrap_or(Vec3::Z);
    let x = Vec3::Y.cross(z).try_normalize().unwrap_or(Vec3::X);
    Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)).normalize()
}
