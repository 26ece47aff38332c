//! What a ray meets. `index` finds the meshes near it, `shape` the items of a mesh near it, and `mesh` tries those.

mod index;
mod mesh;
mod pulls;
mod ray;
mod shape;
mod tree;

use std::cell::Cell;

use glam::{Mat3, Vec2, Vec3};

pub(crate) use self::index::Picking;
use self::index::{Index, Notes};
use self::mesh::{Found, Search};
use self::ray::LocalRay;
pub use self::ray::Ray;
use super::deform::rewrite::{UV_SOURCE, UV_TRANSFORM};
use super::node::Fitted;
use super::worlds::Worlds;
use super::{NodeId, NodeRef, Scene, World};

/// Where a ray met a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The mesh.
    pub node: NodeId,
    /// The node that its file knows the mesh by: itself or, where a mesh of several materials has become one node for
    /// each, the node that holds those.
    pub part: NodeId,
    /// The top node of the model that it belongs to or hangs from, which is what [`Scene::add`] gave.
    pub model: Option<NodeId>,
    /// How far along the ray.
    pub distance: f32,
    /// Where in the scene. On a line or a point, the place on it that is nearest to the ray.
    pub point: Vec3,
    /// The triangle's normal in the scene, on the side that the ray came from. A line or a point faces the ray.
    pub normal: Vec3,
    /// The `uv` that its shader has there, if the mesh has any.
    pub uv: Option<Vec2>,
    /// Which of the geometry's triangles, lines or points.
    pub triangle: usize,
    /// Which [instance](crate::NodeMut::set_instances), if the mesh has any.
    pub instance: Option<usize>,
}

impl Scene {
    /// The nearest visible thing that `ray` meets, with skins, morphs and instances as they are now. A face that
    /// its material's `side` leaves undrawn is passed through.
    ///
    /// A [camera's ray](crate::Camera::ray) meets sprites, points and lines where they are drawn, or
    /// [near that](Ray::within).
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// # let wood = Material::shader(Shader::fragment("void main() {}"));
    /// let mut scene = Scene::new();
    /// let chest = scene.add(Node::mesh(&Geometry::cube(2.0), &wood));
    /// let hit = scene.pick(trefoil::Ray::new(Vec3::Z * 5.0, Vec3::NEG_Z)).unwrap();
    /// assert_eq!((hit.node, hit.distance), (chest, 4.0));
    /// ```
    #[doc(alias = "Raycaster")]
    pub fn pick(&self, ray: Ray) -> Option<Hit> {
        self.search(ray, false).first().map(|found| self.complete(found, &mut Fitted::default()))
    }

    /// All that [`pick`](Self::pick) could find along `ray`, from near to far.
    #[doc(alias = "intersectObjects")]
    pub fn pick_all(&self, ray: Ray) -> Vec<Hit> {
        let (mut found, mut fitted) = (self.search(ray, true), Fitted::default());
        // A ray through an edge meets both its triangles.
        let mut last = foldhash::HashMap::default();
        found.retain(|Found { hit, corners: (_, shares), .. }| {
            let before = last.insert((hit.node, hit.instance), hit.point);
            let is_same = |before: Vec3| before.distance(hit.point) <= 1e-5 * hit.distance;
            !(shares.min_element() < 1e-3 && before.is_some_and(is_same))
        });
        found.iter().map(|found| self.complete(found, &mut fitted)).collect()
    }

    fn search(&self, ray: Ray, wants_all: bool) -> Vec<Found> {
        let (worlds, limit) = (&Worlds::new(self), Cell::new(f32::INFINITY));
        let search = Search { scene: self, worlds, ray, wants_all, limit, found: Default::default() };
        let mut index = self.picking.lock();
        let index = index.get_or_insert_with(|| Box::new(Index::new(self, worlds, Notes::default())));
        index.update(self, worlds);
        let in_scene = LocalRay::new(&ray, &World::IDENTITY, search.line_leeway());
        index.walk(self, &in_scene, &search.limit, |key, notes| _ = search.try_mesh(key, notes));

        let mut found = search.found.into_inner();
        let rank = |hit: &Hit| (self.members[hit.node.key].serial, hit.instance, hit.triangle);
        found.sort_by(|a, b| a.hit.distance.total_cmp(&b.hit.distance).then_with(|| rank(&a.hit).cmp(&rank(&b.hit))));
        found
    }

    fn complete(&self, found: &Found, fitted: &mut Fitted) -> Hit {
        let node = NodeRef { scene: self, key: found.hit.node.key };
        let model = self.model_top(node.key).map(|top| self.id(top));
        #[cfg(feature = "model")]
        let part = self.id(self.named_part(node.key));
        #[cfg(not(feature = "model"))]
        let part = found.hit.node;
        Hit { part, model, uv: uv(node, found, fitted), ..found.hit }
    }
}

/// A model changes what a material reads as `uv`, so the material as it is worn says where that comes from.
fn uv(node: NodeRef, Found { corners: (corners, shares), material, .. }: &Found, fitted: &mut Fitted) -> Option<Vec2> {
    let worn =
        node.body().attached.as_ref().and_then(|attached| attached.fit(node.materials().get(*material)?, fitted));
    let changed = worn.as_ref().and_then(|(worn, _)| {
        let numbers: [f64; 9] = worn.get(UV_TRANSFORM)?.to_numbers().try_into().ok()?;
        Some((worn.look().define(UV_SOURCE)?, Mat3::from_cols_array(&numbers.map(|number| number as f32))))
    });
    let (source, transform) = changed.unwrap_or(("uv", Mat3::IDENTITY));
    let uvs = node.geometry()?.attribute(source)?;
    let uv: Option<Vec2> = (0..3).map(|at| Some(shares[at] * uvs.get(corners[at])?.truncate().truncate())).sum();
    Some(transform.transform_point2(uv?))
}
