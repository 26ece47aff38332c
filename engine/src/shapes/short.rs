//! The common shapes in one call, with three.js's default segment counts.

use super::{Circle, Cuboid, Cylinder, Plane, Sphere, Torus, TorusKnot};
use crate::Geometry;

/// Shapes about the origin. [`shapes`](crate::shapes) has more of them, and every parameter.
impl Geometry {
    /// A cube with sides of length `size`.
    pub fn cube(size: f32) -> Self {
        Self::cuboid(size, size, size)
    }

    /// A box.
    pub fn cuboid(width: f32, height: f32, depth: f32) -> Self {
        Cuboid { width, height, depth, ..Cuboid::default() }.geometry()
    }

    /// A rectangle that faces +Z.
    pub fn plane(width: f32, height: f32) -> Self {
        Plane { width, height, ..Plane::default() }.geometry()
    }

    /// A disc that faces +Z.
    pub fn circle(radius: f32) -> Self {
        Circle { radius, ..Circle::default() }.geometry()
    }

    /// A sphere.
    pub fn sphere(radius: f32) -> Self {
        Sphere { radius, ..Sphere::default() }.geometry()
    }

    /// A cylinder along Y.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Cylinder { radius_top: radius, radius_bottom: radius, height, ..Cylinder::default() }.geometry()
    }

    /// A cone that points along +Y.
    pub fn cone(radius: f32, height: f32) -> Self {
        Cylinder { radius_top: 0.0, radius_bottom: radius, height, ..Cylinder::default() }.geometry()
    }

    /// A doughnut about Z, made of a tube of radius `tube`.
    pub fn torus(radius: f32, tube: f32) -> Self {
        Torus { radius, tube, ..Torus::default() }.geometry()
    }

    /// A trefoil knot, made of a tube of radius `tube`. It is smoother than three.js's default: 192 by 24 cells.
    pub fn torus_knot(radius: f32, tube: f32) -> Self {
        TorusKnot { radius, tube, tubular_segments: 192, radial_segments: 24, ..TorusKnot::default() }.geometry()
    }
}
