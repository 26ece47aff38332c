//! An orbit with damping and limits.

use std::f32::consts::{PI, TAU};
use std::ops::RangeInclusive;

use glam::{Vec3, vec2};

use super::steering::{Steering, focus};
use crate::{Camera, Frame, Projection};

/// [`App::orbit`](crate::App::orbit) with settings. Keep it, and [`update`](Self::update) it first in each frame.
///
/// ```no_run
/// # use trefoil::prelude::*;
/// let mut orbit = trefoil::Orbit::new().with_damping(0.2).with_distance(2.0..=9.0).with_polar_angle(0.0..=1.5);
/// App::new("vase").run(move |frame| orbit.update(frame))?;
/// # Ok::<(), trefoil::Error>(())
/// ```
#[doc(alias = "OrbitControls")]
#[derive(Clone, Debug, Default)]
pub struct Orbit {
    steering: Steering,
    distance: Option<Limit>,
    polar_angle: Option<Limit>,
    azimuth_angle: Option<Limit>,
}

#[derive(Clone, Copy, Debug)]
struct Limit(f32, f32);

impl Limit {
    fn new(what: &str, range: RangeInclusive<f32>) -> Option<Self> {
        let limit = (!range.is_empty()).then(|| Self(*range.start(), *range.end()));
        limit.or_else(|| {
            log::warn!("the orbit's range for its {what} is empty, so it limits nothing; put the smaller end first");
            None
        })
    }

    fn hold(self, value: f32) -> f32 {
        value.max(self.0).min(self.1)
    }

    /// Goes to the nearer end, whichever way round that is.
    fn hold_angle(self, angle: f32) -> f32 {
        let middle = 0.5 * (self.0 + self.1);
        if self.1 - self.0 < TAU { self.hold(middle + (angle - middle + PI).rem_euclid(TAU) - PI) } else { angle }
    }
}

impl Orbit {
    /// With no limits, and as little damping as `App::orbit` has.
    pub fn new() -> Self {
        Self::default()
    }

    /// The camera glides: in so many seconds it goes two thirds of the way to where the hand sent it. 0 is at once.
    #[doc(alias("enableDamping", "dampingFactor"))]
    #[must_use]
    pub fn with_damping(mut self, seconds: f32) -> Self {
        self.steering.damping = seconds.max(1e-6);
        self
    }

    /// How near and how far the camera may be; for an orthographic one, the least and the most height that it sees.
    #[doc(alias("minDistance", "maxDistance"))]
    #[must_use]
    pub fn with_distance(self, range: RangeInclusive<f32>) -> Self {
        Self { distance: Limit::new("distance", range), ..self }
    }

    /// How far down from straight above it may be, in radians: π/2 is level with what it looks at.
    #[doc(alias("minPolarAngle", "maxPolarAngle"))]
    #[must_use]
    pub fn with_polar_angle(self, range: RangeInclusive<f32>) -> Self {
        Self { polar_angle: Limit::new("polar angle", range), ..self }
    }

    /// How far round it may be, in radians from +Z towards +X.
    #[doc(alias("minAzimuthAngle", "maxAzimuthAngle"))]
    #[must_use]
    pub fn with_azimuth_angle(self, range: RangeInclusive<f32>) -> Self {
        Self { azimuth_angle: Limit::new("azimuth angle", range), ..self }
    }

    /// Whether the user may move the point that it goes round, as they may unless told not to.
    #[doc(alias = "enablePan")]
    #[must_use]
    pub fn with_pan(mut self, pans: bool) -> Self {
        self.steering.pans = pans;
        self
    }

    /// Moves the frame's camera as the input asks, and brings it within the limits.
    pub fn update(&mut self, frame: &mut Frame) {
        self.steering.update(frame);
        frame.set_camera(self.limited(frame.camera()));
    }

    fn limited(&self, mut camera: Camera) -> Camera {
        let (back, right) = (camera.rotation * Vec3::Z, camera.rotation * Vec3::X);
        let distance = focus(&camera, -back.as_dvec3());
        let target = camera.position - back.as_dvec3() * distance;
        let held_distance = match (self.distance, &mut camera.projection) {
            (Some(limit), Projection::Orthographic { height, .. }) => {
                *height = limit.hold(*height);
                distance
            }
            (Some(Limit(least, most)), _) => distance.max(least.into()).min(most.into()),
            (None, _) => distance,
        };
        let (azimuth, polar) = ((-right.z).atan2(right.x), back.with_y(0.0).length().atan2(back.y));
        let excess = vec2(
            self.azimuth_angle.map_or(0.0, |limit| azimuth - limit.hold_angle(azimuth)),
            self.polar_angle.map_or(0.0, |limit| polar - limit.hold(polar)),
        );
        // A camera that is within the limits stays exactly as it is.
        if excess.length() > 1e-5 || held_distance != distance {
            camera.rotation = super::turned(camera.rotation, excess);
            camera.position = target + (camera.rotation * Vec3::Z).as_dvec3() * held_distance;
            camera.focus = held_distance;
        }
        camera
    }
}
