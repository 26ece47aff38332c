//! Letting the user move the camera.

mod fly;
mod orbit;
mod steering;

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec2, Vec3};

pub use self::fly::Fly;
pub use self::orbit::Orbit;
pub(super) use self::steering::Steering;

/// Short of straight up and down, where turning left and right would have no meaning.
const STEEPEST: f32 = FRAC_PI_2 - 1e-3;

/// A camera's `rotation`, turned rightwards and downwards by these angles, with its horizon kept as it is.
fn turned(rotation: Quat, by: Vec2) -> Quat {
    let slope = (rotation * Vec3::NEG_Z).y.clamp(-1.0, 1.0).asin();
    // Not `clamp`, whose panic would bring the code that prints floats into every download.
    let tilt = (-by.y).max((-STEEPEST - slope).min(0.0)).min((STEEPEST - slope).max(0.0));
    let right = (rotation * Vec3::X).with_y(0.0).normalize_or(Vec3::X);
    (Quat::from_rotation_y(-by.x) * Quat::from_axis_angle(right, tilt) * rotation).normalize()
}
