//! The point by which a skinned mesh that is seen through is ordered among others.

use glam::{Vec3, Vec3A};

use crate::assets::Material;

pub(crate) fn is_see_through(material: &Material) -> bool {
    let state = material.data().look().state;
    state.transparent || state.transmissive
}

/// three.js's choice: the middle of a sphere that grows just enough to take in each vertex in turn.
pub(super) fn middle(vertices: &[Vec3]) -> Option<Vec3A> {
    let mut points = vertices.iter().filter(|vertex| vertex.is_finite()).map(|vertex| vertex.as_dvec3());
    let (mut center, mut radius) = (points.next()?, 0.0);
    for point in points {
        let distance = point.distance(center);
        if distance > radius {
            radius = (radius + distance) / 2.0;
            center = point.lerp(center, radius / distance);
        }
    }
    Some(center.as_vec3a())
}
