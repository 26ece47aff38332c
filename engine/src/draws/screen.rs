//! A draw that covers the whole picture, whatever the camera.

use std::sync::LazyLock;

use glam::{Mat3A, Vec3A, vec3};

use super::{DrawList, Object, Order, Placement, Traits};
use crate::assets::{Geometry, Material};

impl super::Batch {
    /// Whether it came from [`DrawList::push_screen`].
    pub fn is_screen(&self) -> bool {
        self.key.traits.group_order == Order::new(f32::NEG_INFINITY)
    }
}

impl DrawList {
    /// Pushes one triangle, whose `position` is in clip space, to be drawn before all else.
    pub fn push_screen(&mut self, material: &Material) {
        static TRIANGLE: LazyLock<Geometry> = LazyLock::new(|| {
            let corners = [vec3(-1.0, -1.0, 0.0), vec3(3.0, -1.0, 0.0), vec3(-1.0, 3.0, 0.0)];
            Geometry::new().with_attribute("position", &corners[..])
        });
        let traits = Traits {
            group_order: Order::new(f32::NEG_INFINITY),
            layers: u32::MAX,
            frustum_culled: false,
            cast_shadow: false,
            receive_shadow: false,
            ..Traits::DEFAULT
        };
        let placement = Placement::new(Mat3A::IDENTITY, Vec3A::ZERO);
        self.push(Object { geometry: &TRIANGLE, group: None, material, own: None, traits, placement, sphere: None });
    }
}
