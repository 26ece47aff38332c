//! Where the picture is taken from.

use glam::{DVec3, Mat4, Quat, UVec2, Vec2, Vec3, Vec4};

use super::facing;

/// How a camera flattens the world. Where `aspect` (width over height) is `None`, the picture's own is used.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Projection {
    /// Far things are smaller.
    Perspective {
        /// The angle from the bottom of the picture to its top, in degrees.
        fov: f32,
        /// Width over height.
        aspect: Option<f32>,
        /// Nothing nearer is drawn.
        near: f32,
        /// Nothing further is drawn. It may be infinite.
        far: f32,
    },
    /// Far things are as large as near ones.
    Orthographic {
        /// How much of the world fits from the bottom of the picture to its top.
        height: f32,
        /// Width over height.
        aspect: Option<f32>,
        /// Nothing nearer is drawn. It may be negative.
        near: f32,
        /// Nothing further is drawn.
        far: f32,
    },
    /// A matrix of your own, with GL's depth of -1 to 1.
    Matrix(Mat4),
}

impl Projection {
    /// The matrix for a picture whose width over height is `picture_aspect`.
    pub fn matrix(&self, picture_aspect: f32) -> Mat4 {
        let scale = |y: f32, aspect: Option<f32>| (Vec4::X * (y / aspect.unwrap_or(picture_aspect)), Vec4::Y * y);
        match *self {
            Self::Perspective { fov, aspect, near, far } => {
                let (x, y) = scale((f64::from(fov).to_radians() / 2.0).tan().recip() as f32, aspect);
                let (near, ratio) = (f64::from(near), f64::from(near) / f64::from(far));
                let (slope, shift) = ((ratio + 1.0) / (ratio - 1.0), 2.0 * near / (ratio - 1.0));
                Mat4::from_cols(x, y, Vec4::new(0.0, 0.0, slope as f32, -1.0), Vec4::Z * shift as f32)
            }
            Self::Orthographic { height, aspect, near, far } => {
                let (x, y) = scale(2.0 / height, aspect);
                Mat4::from_cols(
                    x,
                    y,
                    Vec4::Z * (2.0 / (near - far)),
                    Vec4::new(0.0, 0.0, (far + near) / (near - far), 1.0),
                )
            }
            Self::Matrix(matrix) => matrix,
        }
    }
}

/// A point of view. It looks along its own -Z, with +Y up.
///
/// ```
/// # use trefoil::prelude::*;
/// let camera = Camera::perspective(50.0).at(Vec3::new(3.0, 2.0, 5.0)).looking_at(Vec3::ZERO);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// In doubles, so that a camera far from the origin still moves smoothly.
    pub(crate) position: DVec3,
    /// Which way it is turned.
    pub rotation: Quat,
    /// How it flattens the world.
    pub projection: Projection,
    /// One bit for each layer that it sees. Objects and cameras start on layer 0 alone.
    pub layers: u32,
    /// How far away the point is that it was turned towards, and that an orbit goes round; 0 if there was none.
    pub(crate) focus: f64,
}

impl Camera {
    /// At the origin, with this projection.
    pub fn new(projection: Projection) -> Self {
        Self { position: DVec3::ZERO, rotation: Quat::IDENTITY, projection, layers: 1, focus: 0.0 }
    }

    /// At the origin, seeing `fov` degrees from bottom to top, from 0.1 to 2000 away.
    #[doc(alias = "PerspectiveCamera")]
    pub fn perspective(fov: f32) -> Self {
        Self::new(Projection::Perspective { fov, aspect: None, near: 0.1, far: 2000.0 })
    }

    /// At the origin, seeing `height` units from bottom to top, from 1000 behind it to 1000 in front.
    #[doc(alias = "OrthographicCamera")]
    pub fn orthographic(height: f32) -> Self {
        Self::new(Projection::Orthographic { height, aspect: None, near: -1000.0, far: 1000.0 })
    }

    /// Sees x and y from -1 to 1, whatever the picture's shape, so that `Geometry::plane(2.0, 2.0)` fills it.
    #[doc(alias("fullscreen", "FullScreenQuad"))]
    pub fn screen() -> Self {
        Self::new(Projection::Orthographic { height: 2.0, aspect: Some(1.0), near: -1.0, far: 1.0 })
    }

    /// The same camera, drawing only what is between these distances.
    #[must_use]
    pub fn with_range(mut self, nearest: f32, furthest: f32) -> Self {
        if let Projection::Perspective { near, far, .. } | Projection::Orthographic { near, far, .. } =
            &mut self.projection
        {
            (*near, *far) = (nearest, furthest);
        }
        self
    }

    /// The same camera at `position`: a `Vec3`, or a `DVec3` for places far from the origin.
    #[must_use]
    pub fn at(self, position: impl Into<DVec3>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// The same camera, turned towards `target`. Orbit controls go round that point.
    ///
    /// As with three.js's `lookAt`, it turns from where it is now: call [`at`](Self::at) first.
    #[must_use]
    pub fn looking_at(self, target: impl Into<DVec3>) -> Self {
        let back = self.position - target.into();
        Self { rotation: facing(back.as_vec3()), focus: back.length(), ..self }
    }

    /// Where it is.
    pub fn position(&self) -> Vec3 {
        self.position.as_vec3()
    }

    /// The pixel on which `point` lands, counted from the top left of a picture of `size`: the reverse of
    /// [`ray`](Self::ray). It may lie outside the picture. `None` for a point behind the near plane.
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// let (camera, size) = (Camera::orthographic(2.0), UVec2::new(200, 100));
    /// assert_eq!(camera.project(vec3(1.0, 0.5, 0.0), size), Some(vec2(150.0, 25.0)));
    /// ```
    #[doc(alias("world_to_screen", "GetWorldToScreen"))]
    pub fn project(&self, point: impl Into<DVec3>, size: UVec2) -> Option<Vec2> {
        let (seen, size) = (self.rotation.inverse().as_dquat() * (point.into() - self.position), size.as_vec2());
        let clip = self.projection.matrix(size.x / size.y).as_dmat4() * seen.extend(1.0);
        let pixel = (Vec2::new((clip.x / clip.w) as f32, (-clip.y / clip.w) as f32) + 1.0) * size / 2.0;
        (clip.w > 0.0 && clip.z >= -clip.w && pixel.is_finite()).then_some(pixel)
    }

    /// The matrix from the world to the camera's own space.
    pub fn view_matrix(&self) -> Mat4 {
        let turn = self.rotation.inverse();
        Mat4::from_rotation_translation(turn, (turn.as_dquat() * -self.position).as_vec3())
    }
}

impl Default for Camera {
    /// A little above the origin and in front of it, near enough for a unit cube to fill half the picture.
    fn default() -> Self {
        Self::perspective(45.0).at(Vec3::new(0.0, 1.4, 3.2)).looking_at(Vec3::ZERO)
    }
}
