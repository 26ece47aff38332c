//! Rays, and the picture that a camera's ray was cast through.

use std::sync::Once;

use glam::{DVec3, Mat3A, Mat4, Quat, UVec2, Vec2, Vec3, Vec3A, Vec4};

use crate::assets::Bounds;
use crate::draws::Camera;
use crate::scene::World;

/// A straight line from a point, in one direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub(super) origin: DVec3,
    pub(super) direction: Vec3,
    pub(super) layers: u32,
    pub(super) lens: Option<Lens>,
}

/// The camera and the pixel of a ray, for what is drawn by the pixel or turned to the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lens {
    pub eye: DVec3,
    pub rotation: Quat,
    pub projection: Mat4,
    pub size: Vec2,
    /// From -1 to 1.
    aim: Vec2,
    /// In pixels.
    pub within: f32,
}

impl Ray {
    /// A ray that meets meshes on any layer. `direction` may have any length.
    pub fn new(origin: impl Into<DVec3>, direction: Vec3) -> Self {
        Self { origin: origin.into(), direction: direction.normalize_or_zero(), layers: u32::MAX, lens: None }
    }

    /// The same ray, meeting also the sprites, points and lines that it misses by up to this many pixels.
    /// It must come from [`Camera::ray`], since no other has pixels.
    #[must_use]
    #[doc(alias = "threshold")]
    pub fn within(mut self, pixels: f32) -> Self {
        static SAID: Once = Once::new();
        match &mut self.lens {
            Some(lens) => lens.within = pixels.max(0.0),
            None => SAID.call_once(|| log::warn!("`Ray::within` has no effect: only `Camera::ray` gives a ray pixels")),
        }
        self
    }

    /// The point `distance` along it.
    pub fn at(&self, distance: f32) -> Vec3 {
        (self.origin + (self.direction * distance).as_dvec3()).as_vec3()
    }

    /// Which way it goes, with a length of 1.
    pub fn direction(&self) -> Vec3 {
        self.direction
    }
}

impl Camera {
    /// The ray through `pixel`, counted from the top left of a picture of `size`. It starts at the near plane, and
    /// meets only the layers that this camera sees.
    #[doc(alias = "setFromCamera")]
    pub fn ray(&self, pixel: Vec2, size: UVec2) -> Ray {
        let size = size.as_vec2();
        let aim = (2.0 * pixel / size - 1.0) * Vec2::new(1.0, -1.0);
        let projection = self.projection.matrix(size.x / size.y);
        let unproject = projection.as_dmat4().inverse();
        let [near, further] = [-1.0, 0.0].map(|depth| unproject.project_point3(aim.as_dvec2().extend(depth)));
        let direction = self.rotation * (further - near).normalize().as_vec3();
        let lens = Some(Lens { eye: self.position, rotation: self.rotation, projection, size, aim, within: 0.0 });
        Ray { layers: self.layers, lens, ..Ray::new(self.position + self.rotation.as_dquat() * near, direction) }
    }
}

impl Lens {
    pub fn is_perspective(&self) -> bool {
        self.projection.z_axis.w == -1.0
    }

    /// As `gl_Position` has it.
    pub fn clip(&self, point: DVec3) -> Vec4 {
        self.projection * (self.rotation.inverse() * (point - self.eye).as_vec3()).extend(1.0)
    }

    /// In pixels, from the ray's.
    pub fn offset(&self, clip: Vec4) -> Vec2 {
        (clip.truncate().truncate() / clip.w - self.aim) * self.size / 2.0
    }

    /// How wide a pixel is in the scene, where `gl_Position.w` is 1.
    pub fn pixel(&self) -> f32 {
        2.0 / (Vec2::new(self.projection.x_axis.x, self.projection.y_axis.y).abs() * self.size).min_element()
    }
}

/// How far from a thing the ray may pass, in pixels: `fixed`, and `shrinking` over its depth.
#[derive(Clone, Copy, Default)]
pub(super) struct Leeway {
    pub fixed: f32,
    pub shrinking: f32,
}

/// A ray in the space of a mesh. Its direction is not made unit again, so distances stay the scene's.
pub(super) struct LocalRay {
    pub origin: Vec3A,
    pub direction: Vec3A,
    pub into_mesh: Mat3A,
    /// A point's depth, as `gl_Position.w` has it, is its product with this.
    depth: Vec4,
    /// What a box grows by: so much, and so much more for each unit of depth.
    growth: [Vec3A; 2],
}

impl LocalRay {
    pub fn new(ray: &Ray, place: &World, leeway: Leeway) -> Self {
        let into_mesh = place.axes.inverse_or_zero();
        let origin = into_mesh * (ray.origin - place.position).as_vec3a();
        let direction = into_mesh * Vec3A::from(ray.direction);
        let mut local = Self { origin, direction, into_mesh, depth: Vec4::ZERO, growth: [Vec3A::ZERO; 2] };
        if let Some(lens) = ray.lens.as_ref().filter(|_| leeway.fixed > 0.0) {
            let away = lens.rotation * lens.projection.row(3).truncate();
            local.depth = (place.axes.transpose() * away).extend(lens.clip(place.position).w);
            // The corner of a square is further off than its side.
            let pixel = into_mesh.abs() * Vec3A::splat(1.5 * lens.pixel());
            local.growth = [pixel * leeway.shrinking, pixel * leeway.fixed];
        }
        local
    }

    /// The distance at which it comes within its leeway of a box, if it does.
    #[inline]
    pub fn enters(&self, bounds: Bounds) -> Option<f32> {
        let (center, half) = (Vec3A::from(bounds.center()), Vec3A::from(bounds.size() / 2.0));
        let deepest = self.depth.dot(center.extend(1.0)) + Vec3A::from_vec4(self.depth).abs().dot(half);
        // This covers rounding, and keeps a flat box, and a ray along one of its sides, from dividing zero by zero.
        let margin = 1e-4 * half.max_element() + 1e-6 * (center.abs() + self.origin.abs()).max_element();
        let half = half + margin + self.growth[0] + self.growth[1] * deepest.max(0.0);
        let offset = center - self.origin;
        let (low, high) = ((offset - half) / self.direction, (offset + half) / self.direction);
        let entry = low.min(high).max_element().max(0.0);
        (entry <= low.max(high).min_element()).then_some(entry)
    }

    /// The distance, and each corner's share of the point (after Möller and Trumbore, 1997).
    #[inline]
    pub fn meets(&self, [a, b, c]: [Vec3A; 3]) -> Option<(f32, Vec3)> {
        let (to_b, to_c, from_a) = (b - a, c - a, self.origin - a);
        let (across, along) = (self.direction.cross(to_c), from_a.cross(to_b));
        let solved = Vec3::new(to_c.dot(along), from_a.dot(across), self.direction.dot(along)) / to_b.dot(across);
        let shares = Vec3::new(1.0 - solved.y - solved.z, solved.y, solved.z);
        // The slack closes the cracks that rounding opens along shared edges.
        (solved.x >= 0.0 && shares.cmpge(Vec3::splat(-1e-6)).all()).then_some((solved.x, shares))
    }
}
