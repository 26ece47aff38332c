//! How much room a part of a scene takes, and a camera that shows it all.

use glam::{BVec3, DVec3, Vec3};

use super::worlds::Worlds;
use super::{Key, NodeId, Scene};
use crate::assets::Bounds;
use crate::draws::{Camera, Projection};
use crate::{Error, Result};

/// How much of the picture's width or height a framed thing spans.
const FILL: f32 = 0.92;
/// Past this many vertices in all, each instance counts as the corners of its box.
const MOST_INSTANCED_VERTICES: usize = 1 << 20;

impl Scene {
    /// The box around the visible meshes at and below `id`, as they are posed now. With none, it is an error.
    #[doc(alias("Box3", "setFromObject"))]
    pub fn bounds(&self, id: NodeId) -> Result<Bounds> {
        self.bounds_from(id, DVec3::ZERO)
    }

    fn bounds_from(&self, id: NodeId, origin: DVec3) -> Result<Bounds> {
        let points = self.points(self.key(id)?).map(|point| (point - origin).as_vec3());
        Bounds::around(points).ok_or_else(|| Error::NotFound("there is no visible mesh at or below this node".into()))
    }

    /// `camera`, still looking the same way, but moved so that what is at and below `id` just fits a picture whose
    /// width over height is `aspect`. Its near and far distances suit that size, be it a ring's or a city's.
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// # let gold = Material::shader(Shader::fragment("void main() {}"));
    /// let mut scene = Scene::new();
    /// let ring = scene.add(Node::mesh(&Geometry::cube(0.02), &gold));
    /// let camera = scene.framing(ring, Camera::default(), 16.0 / 9.0)?;
    /// assert!(camera.position().length() < 0.1);
    /// # Ok::<(), trefoil::Error>(())
    /// ```
    pub fn framing(&self, id: NodeId, camera: Camera, aspect: f32) -> Result<Camera> {
        let origin = self.some_point(id)?;
        Ok(self.framing_within(self.bounds_from(id, origin)?, origin, id, camera, aspect))
    }

    /// As [`framing`](Self::framing), for one still camera that holds the present pose, and those that the playing
    /// clips will have reached after each of `seconds`. The scene is left as it was.
    pub fn framing_over(&mut self, id: NodeId, camera: Camera, aspect: f32, seconds: &[f32]) -> Result<Camera> {
        let seconds = if self.is_animating() { seconds } else { &[] };
        let origin = self.some_point(id)?;
        let present = self.bounds_from(id, origin);
        let ahead =
            seconds.iter().filter_map(|&ahead| self.look_ahead(ahead, |scene| scene.bounds_from(id, origin).ok()));
        let bounds = match ahead.chain(present.as_ref().ok().copied()).reduce(Bounds::union) {
            Some(bounds) => bounds,
            None => present?,
        };
        let frame = |scene: &Self| scene.framing_within(bounds, origin, id, camera, aspect);
        let reach = |camera: &Camera| match camera.projection {
            Projection::Orthographic { height, .. } => height.into(),
            _ => camera.focus,
        };
        let present = frame(self);
        let ahead = seconds.iter().map(|&ahead| self.look_ahead(ahead, frame));
        Ok(ahead.fold(present, |widest, camera| if reach(&camera) > reach(&widest) { camera } else { widest }))
    }

    /// Measured from one of its points, a small thing far from the origin keeps its size.
    fn some_point(&self, id: NodeId) -> Result<DVec3> {
        Ok(self.points(self.key(id)?).find(|point| point.is_finite()).unwrap_or_default())
    }

    /// A camera that looks at the middle of `bounds`, from where the present pose just fits.
    fn framing_within(&self, bounds: Bounds, origin: DVec3, id: NodeId, mut camera: Camera, aspect: f32) -> Camera {
        let center = origin + bounds.center().as_dvec3();
        // A lone point has no size to go by.
        let radius =
            Some(bounds.size().as_dvec3().length() as f32 / 2.0).filter(|radius| radius.is_normal()).unwrap_or(1.0);
        let turn = camera.rotation.inverse();
        let seen = self.points(id.key).map(|point| turn * (point - center).as_vec3()).filter(|point| point.is_finite());
        let height_for =
            |point: Vec3, own: Option<f32>| (point.x.abs() / own.unwrap_or(aspect)).max(point.y.abs()) / FILL;

        let distance = match &mut camera.projection {
            Projection::Perspective { fov, aspect, .. } => {
                let slope = (fov.to_radians() / 2.0).tan();
                seen.map(|point| point.z + (height_for(point, *aspect) / slope).max(0.1 * radius)).fold(0.0, f32::max)
            }
            Projection::Orthographic { height, aspect, .. } => {
                *height = 2.0 * seen.map(|point| height_for(point, *aspect)).fold(0.01 * radius, f32::max);
                2.0 * radius
            }
            Projection::Matrix(_) => 3.0 * radius,
        };
        // The range leaves room to orbit and zoom, and still lets 24 bits of depth tell surfaces apart.
        let back = (camera.rotation * Vec3::Z * distance).as_dvec3();
        camera.focus = distance.into();
        camera.at(center + back).with_range(0.05 * radius, distance + 50.0 * radius)
    }

    /// The nodes at and below `top` that are switched on, with all above them as far as `top`.
    pub(super) fn shown(&self, top: Key) -> impl Iterator<Item = Key> {
        let mut waiting = vec![top];
        std::iter::from_fn(move || {
            let key = std::iter::from_fn(|| waiting.pop()).find(|&key| self.members[key].body.visible)?;
            waiting.extend(self.children(key));
            Some(key)
        })
    }

    fn points(&self, top: Key) -> impl Iterator<Item = DVec3> {
        let worlds = Worlds::new(self);
        self.shown(top).filter_map(move |key| self.posed(key, &worlds)).flat_map(|posed| {
            let mut vertices = posed.vertices();
            if posed.is_instanced && vertices.len().saturating_mul(posed.places.len()) > MOST_INSTANCED_VERTICES {
                vertices = Bounds::around(vertices).into_iter().flat_map(corners).collect();
            }
            let pairs = 0..vertices.len() as u64 * posed.places.len() as u64;
            pairs.map(move |pair| {
                let count = vertices.len() as u64;
                posed.places[(pair / count) as usize].point(vertices[(pair % count) as usize].as_dvec3())
            })
        })
    }
}

fn corners(bounds: Bounds) -> [Vec3; 8] {
    std::array::from_fn(|i| Vec3::select(BVec3::new(i & 1 > 0, i & 2 > 0, i & 4 > 0), bounds.max, bounds.min))
}
