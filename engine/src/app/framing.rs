//! Keeping the subject whole in a narrow window.

use glam::{UVec2, Vec2};

use crate::{Camera, Projection};

#[derive(Debug)]
pub(super) struct Framing {
    /// The narrowest picture, as width over height, that the camera suits.
    aspect: f32,
    /// The camera's projection as the `App` left it. One that the program sets is left alone.
    pub projection: Projection,
    /// How much taller the view is than it was given.
    growth: f32,
}

impl Framing {
    pub fn new(projection: Projection, aspect: f32) -> Self {
        Self { aspect, projection, growth: 1.0 }
    }

    /// Whether the camera was still the `App`'s, and now suits a picture of this size.
    pub fn fit(&mut self, camera: &mut Camera, size: UVec2) -> bool {
        let Vec2 { x: width, y: height } = size.as_vec2();
        let (is_ours, growth) = (camera.projection == self.projection, (self.aspect * height / width).max(1.0));
        if is_ours && growth != self.growth {
            let step = growth / std::mem::replace(&mut self.growth, growth);
            match &mut camera.projection {
                Projection::Perspective { fov, aspect: None, .. } => {
                    let slope = f64::from(step) * (f64::from(*fov).to_radians() / 2.0).tan();
                    *fov = 2.0 * (slope as f32).atan().to_degrees();
                }
                Projection::Orthographic { height, aspect: None, .. } => *height *= step,
                _ => {}
            }
        }
        is_ours
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How far the camera sees to the side and upwards in a picture of each size in turn.
    fn reaches<const N: usize>(mut camera: Camera, sizes: [(u32, u32); N]) -> [(f32, f32); N] {
        let mut framing = Framing::new(camera.projection, 1.5);
        sizes.map(|(width, height)| {
            assert!(framing.fit(&mut camera, UVec2::new(width, height)));
            framing.projection = camera.projection;
            let matrix = camera.projection.matrix(width as f32 / height as f32);
            let rounded = |scale: f32| (1000.0 / scale).round() / 1000.0;
            (rounded(matrix.x_axis.x), rounded(matrix.y_axis.y))
        })
    }

    #[test]
    fn a_narrow_picture_sees_as_far_to_the_sides_and_a_wide_one_as_far_up() {
        for camera in [Camera::perspective(90.0), Camera::orthographic(2.0)] {
            let sizes = [(300, 200), (100, 200), (100, 1000), (1000, 100)];
            assert_eq!(reaches(camera, sizes), [(1.5, 1.0), (1.5, 3.0), (1.5, 15.0), (10.0, 1.0)]);
        }
        assert_eq!(reaches(Camera::screen(), [(100, 200)]), [(1.0, 1.0)]);
    }

    #[test]
    fn a_projection_that_the_program_set_is_left_alone() {
        let mut camera = Camera::perspective(30.0);
        assert!(!Framing::new(Camera::default().projection, 1.5).fit(&mut camera, UVec2::new(100, 200)));
        assert_eq!(camera, Camera::perspective(30.0));
    }
}
