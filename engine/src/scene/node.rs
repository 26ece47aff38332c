//! What a node is, before and after it joins a scene.

use std::borrow::Cow;

use glam::{DMat4, DVec3, Mat3, Quat, Vec3};

use super::lights::Lamp;
use super::pose::Pose;
use crate::assets::{Content, Geometry, Material, MaterialData, Overrides, Side, Sphere, Value, fingerprint};
use crate::draws::{Camera, Order, Slot, Traits, facing};

/// A node's contents, apart from its pose.
#[derive(Clone)]
pub(crate) struct Body {
    pub name: Option<Box<str>>,
    pub mesh: Option<(Geometry, Material)>,
    pub visible: bool,
    /// Its render order is the group order of what is below it, as with three.js's `Group`.
    pub is_group: bool,
    pub traits: Traits,
    pub attached: Option<Box<Attachments>>,
}

/// What most nodes do without.
#[derive(Clone, Default)]
pub(crate) struct Attachments {
    /// One for each of the geometry's groups to choose from.
    pub materials: Option<Vec<Material>>,
    pub overrides: Overrides,
    /// Stands in for the geometry's.
    pub sphere: Option<Sphere>,
    pub camera: Option<Camera>,
    pub lamp: Option<Box<Lamp>>,
    /// Applied before the pose, for a matrix that is more than a position, a rotation and a scale.
    pub shear: Option<Mat3>,
    /// The geometry with its instances' attributes, which is drawn in its place.
    pub instanced: Option<Geometry>,
    /// The same for those that are mirrored, if any are.
    pub mirrored: Option<Geometry>,
    /// The vertices by which it is ordered if it is seen through, where those are not its own.
    pub sorted_as: Option<Geometry>,
    /// For a mesh of a model.
    #[cfg(feature = "model")]
    pub part: Option<Box<super::model::Part>>,
    /// For the same, once it is in a scene.
    #[cfg(feature = "model")]
    pub rest: Option<Box<super::model::Rest>>,
    /// For the top node of a model.
    #[cfg(feature = "model")]
    pub model: Option<super::Model>,
    #[cfg(any(feature = "model", feature = "three-json"))]
    pub extras: Option<std::sync::Arc<serde_json::Value>>,
    /// For a text, the key of its geometry and the traits that it asked for.
    #[cfg(feature = "text")]
    pub text: Option<(u64, Traits)>,
    /// Where its second and later groups, and its mirrored instances, are in the draw list.
    pub more_slots: Vec<Slot>,
}

/// What [`Attachments::fit`] has made in this update. The copies of a model differ only in numbers, which are quick to set.
pub(crate) type Fitted = foldhash::HashMap<[u64; 2], Option<MaterialData>>;

impl Attachments {
    /// `material` as this node alone wears it, if that differs; and the stamp that the material had.
    pub fn fit(&self, material: &Material, fitted: &mut Fitted) -> Option<(MaterialData, u64)> {
        if self.lender().is_none() && self.overrides.is_empty() {
            return None;
        }
        let (form, stamp) = (self.form(), material.stamp());
        if let Some(known) = form.and_then(|form| fitted.get(&[stamp, form])) {
            let mut own = known.clone()?;
            self.overrides.apply(&mut own);
            return Some((own, stamp));
        }
        let (plain, stamp) = {
            let shared = material.data();
            (shared.clone(), material.stamp())
        };
        let (mut plain, mut overrides) = (plain, Cow::Borrowed(&self.overrides));
        // A model fits the node's own pictures to its UVs, as it does the material's.
        if self.has_pictures_to_fit() {
            let pictures = self.overrides.values.iter().filter(|own| is_picture(own));
            pictures.for_each(|(name, picture, _)| plain.set(name, picture, false));
            overrides.to_mut().values.retain(|own| !is_picture(own));
        }
        let own = (!self.overrides.is_empty()).then(|| plain.clone());
        #[cfg(feature = "model")]
        let own = self.part.as_ref().and_then(|part| part.lend(material, plain)).or(own);
        let own = own.map(|mut own| {
            overrides.apply(&mut own);
            own.key();
            own
        });
        fitted.extend(form.map(|form| ([stamp, form], own.clone())));
        Some((own?, stamp))
    }

    /// Equal for nodes that change the same things in a material. `None` with a struct or a list, which could leave
    /// members behind that the next node does not set.
    pub fn form(&self) -> Option<u64> {
        let is_whole = self.overrides.values.iter().all(|(_, value, _)| value.is_whole());
        (is_whole && !self.has_pictures_to_fit()).then(|| fingerprint((self.lender(), self.overrides.form())))
    }

    fn has_pictures_to_fit(&self) -> bool {
        self.overrides.values.iter().any(is_picture) && self.lender().is_some()
    }

    /// The stamp of the material that it came in, if it is a mesh of a model.
    fn lender(&self) -> Option<u64> {
        #[cfg(feature = "model")]
        if let Some(part) = &self.part {
            return Some(part.finish().material.stamp());
        }
        None
    }

    /// The side that shows of `material`.
    pub fn side(&self, material: &Material) -> Side {
        #[cfg(feature = "model")]
        if let Some(part) = &self.part {
            return part.side_under(material.side());
        }
        material.side()
    }
}

/// Whether one of a node's own values is a texture of the user's.
fn is_picture((_, value, offered): &(String, Value, bool)) -> bool {
    !offered && matches!(value.0, Content::Texture(_))
}

impl Body {
    pub fn attach(&mut self) -> &mut Attachments {
        self.attached.get_or_insert_default()
    }

    pub fn is_lamp(&self) -> bool {
        self.attached.as_ref().is_some_and(|attached| attached.lamp.is_some())
    }

    /// Whether it is a mesh of a model, in another material than the one that it came in.
    pub fn is_dressed(&self) -> bool {
        #[cfg(feature = "model")]
        if let Some(((_, worn), part)) =
            self.mesh.as_ref().zip(self.attached.as_ref().and_then(|attached| attached.part.as_ref()))
        {
            return *worn != part.finish().material;
        }
        false
    }

    pub fn set_shear(&mut self, shear: Option<Mat3>) {
        if shear.is_some() || self.attached.is_some() {
            self.attach().shear = shear;
        }
    }

    pub fn set_material(&mut self, material: &Material) {
        if let Some((_, worn)) = &mut self.mesh {
            *worn = material.clone();
        }
        if let Some(attached) = &mut self.attached {
            attached.materials = None;
        }
    }

    pub fn set_materials(&mut self, materials: &[Material]) {
        materials.first().inspect(|first| self.set_material(first));
        self.attach().materials = Some(materials.to_vec());
    }
}

/// A node that is yet to be [added](crate::Scene::add) to a scene: a mesh, a camera, or an empty holder of others.
///
/// ```
/// # use trefoil::prelude::*;
/// # let (ball, rock) = (Geometry::new(), Material::shader(Shader::fragment("void main() {}")));
/// let moon = Node::mesh(&ball, &rock).named("moon").at(Vec3::X * 2.0).scaled(Vec3::splat(0.3));
/// ```
#[doc(alias("Object3D", "Group", "Mesh"))]
#[derive(Clone)]
#[must_use]
pub struct Node {
    pub(crate) pose: Pose,
    pub(crate) body: Body,
}

debug_by_name!(Node);

impl Node {
    /// A node that shows nothing, and holds others.
    pub fn new() -> Self {
        let body =
            Body { name: None, mesh: None, visible: true, is_group: true, traits: Traits::DEFAULT, attached: None };
        Self { pose: Pose::IDENTITY, body }
    }

    /// A node that shows `geometry` in `material`.
    pub fn mesh(geometry: &Geometry, material: &Material) -> Self {
        let mut node = Self::new();
        node.body.mesh = Some((geometry.clone(), material.clone()));
        node.body.is_group = false;
        node
    }

    /// Gives each of the geometry's [groups](Geometry::set_groups) the material at its place in this list.
    pub fn with_materials(mut self, materials: &[Material]) -> Self {
        self.body.set_materials(materials);
        self
    }

    /// Gives it a name for [`Scene::find`](crate::Scene::find).
    pub fn named(mut self, name: &str) -> Self {
        self.body.name = Some(name.into());
        self
    }

    /// Places it within its parent: a `Vec3`, or a `DVec3` for places far from the origin.
    pub fn at(mut self, position: impl Into<DVec3>) -> Self {
        self.pose.position = position.into();
        self
    }

    /// Turns it within its parent.
    pub fn rotated(mut self, rotation: Quat) -> Self {
        self.pose.rotation = rotation.into();
        self
    }

    /// Scales it along its own axes.
    pub fn scaled(mut self, scale: Vec3) -> Self {
        self.pose.scale = scale;
        self
    }

    /// Sets its [render order](crate::NodeMut::set_render_order).
    pub fn with_render_order(mut self, order: impl Into<f64>) -> Self {
        self.body.traits.render_order = Order::new(order.into() as f32);
        self
    }

    pub(crate) fn with_matrix(mut self, matrix: DMat4) -> Self {
        let (pose, shear) = Pose::split(matrix);
        self.pose = pose;
        self.body.set_shear(shear);
        self
    }

    /// The rotation with which `body` faces along `direction`: cameras and lights look along -Z, all else along +Z.
    pub(super) fn facing(body: &Body, direction: Vec3) -> Quat {
        let is_camera =
            body.attached.as_ref().is_some_and(|attached| attached.camera.is_some() || attached.lamp.is_some());
        facing(if is_camera { -direction } else { direction })
    }
}

impl Default for Node {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Camera> for Node {
    fn from(camera: Camera) -> Self {
        let mut node = Self::new().at(camera.position).rotated(camera.rotation);
        node.body.attach().camera = Some(camera);
        node.body.is_group = false;
        node
    }
}
