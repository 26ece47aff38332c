//! Where an object is, as users say it.

use glam::{Affine3A, Mat3, Mat4, Quat, Vec3, Vec3A, Vec4};

use super::{Placement, thick_axes, thick_scale};

/// Where to draw something. These turn into it by themselves:
///
/// | Type | Meaning |
/// |---|---|
/// | `Vec3` | a position |
/// | `Quat` | a rotation |
/// | `(Vec3, Quat)` | a position and a rotation |
/// | `(Vec3, Quat, Vec3)`, `(Vec3, Quat, f32)` | those and a scale |
/// | `Mat4`, `Affine3A` | any matrix without perspective |
#[derive(Clone, Copy, Debug)]
pub struct Transform(pub(crate) Placement);

impl Transform {
    /// At the origin, as it was made.
    pub const IDENTITY: Self = Self(Placement::Rigid([Vec4::W, Vec4::W]));

    /// For a matrix that is made of transforms, and so is not flat.
    #[inline(always)]
    pub(crate) fn of(affine: Affine3A) -> Self {
        Self(Placement::new(affine.matrix3, affine.translation))
    }

    #[inline]
    pub(crate) fn affine(self) -> Affine3A {
        Affine3A { matrix3: self.0.axes(), translation: self.0.position() }
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

macro_rules! transforms {
    ($(|$pattern:pat_param| $type:ty => $placement:expr;)*) => {$(
        impl From<$type> for Transform {
            #[inline(always)]
            fn from($pattern: $type) -> Self {
                Self($placement)
            }
        }
    )*};
}

transforms! {
    |position| Vec3 => Placement::rigid(Quat::IDENTITY, position.into(), 1.0);
    |rotation| Quat => Placement::rigid(rotation, Vec3A::ZERO, 1.0);
    |(position, rotation)| (Vec3, Quat) => Placement::rigid(rotation, position.into(), 1.0);
    |(position, rotation, scale)| (Vec3, Quat, f32) => Placement::rigid(rotation, position.into(), scale);
    |(at, turn, scale)| (Vec3, Quat, Vec3) => Self::of(Affine3A::from_scale_rotation_translation(thick_scale(scale), turn, at)).0;
    |matrix| Mat4 => Self::from(Affine3A::from_mat4(matrix)).0;
    |affine| Affine3A => Placement::new(thick_axes(affine.matrix3), affine.translation);
}

/// The rotation that turns +Z along `forward`, and +Y as near to up as it can be.
pub(crate) fn facing(forward: Vec3) -> Quat {
    let z = forward.try_normalize().unwrap_or(Vec3::Z);
    let x = Vec3::Y.cross(z).try_normalize().unwrap_or(Vec3::X);
    Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)).normalize()
}
