//! Reading and changing one node of a scene.

use glam::{DVec3, Mat4, Quat, Vec3};

use super::node::Body;
use super::pose::Pose;
use super::{Key, Node, NodeId, Scene};
use crate::assets::{Geometry, Material, Value};
use crate::draws::{Order, Transform};

/// A node of a scene, for reading. [`Scene::node`] gives it.
#[derive(Clone, Copy)]
pub struct NodeRef<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) key: Key,
}

debug_by_name!(NodeRef<'_>);

impl<'a> NodeRef<'a> {
    /// Its name, or `""`.
    pub fn name(self) -> &'a str {
        self.body().name.as_deref().unwrap_or("")
    }

    /// The node above it, unless it is at the top.
    pub fn parent(self) -> Option<NodeId> {
        self.scene.motions[self.key].parent.map(|key| self.scene.id(key))
    }

    /// The nodes just below it, in the order in which they came.
    pub fn children(self) -> impl Iterator<Item = NodeId> + 'a {
        self.scene.children(self.key).map(|key| self.scene.id(key))
    }

    /// Itself and all below it, each before its children.
    #[doc(alias = "traverse")]
    pub fn subtree(self) -> impl Iterator<Item = NodeId> + 'a {
        self.scene.subtree(self.key).map(|key| self.scene.id(key))
    }

    /// Its position within its parent.
    #[inline]
    pub fn position(self) -> Vec3 {
        self.scene.motions[self.key].pose.position.as_vec3()
    }

    /// Its rotation within its parent.
    #[inline]
    pub fn rotation(self) -> Quat {
        self.scene.motions[self.key].pose.turn()
    }

    /// Its scale along its own axes.
    pub fn scale(self) -> Vec3 {
        self.scene.motions[self.key].pose.scale
    }

    /// Its position within the scene.
    pub fn world_position(self) -> Vec3 {
        self.scene.world(self.key).position.as_vec3()
    }

    /// The matrix from its own space to the scene's.
    pub fn world_matrix(self) -> Mat4 {
        self.scene.world(self.key).to_mat4()
    }

    /// Whether it is switched on. It shows only if all nodes above it are too.
    pub fn visible(self) -> bool {
        self.body().visible
    }

    /// One bit for each layer that it is on.
    pub fn layers(self) -> u32 {
        self.body().traits.layers
    }

    /// Its geometry, if it is a mesh.
    pub fn geometry(self) -> Option<&'a Geometry> {
        self.body().mesh.as_ref().map(|(geometry, _)| geometry)
    }

    /// Its materials: one for most meshes, and none for a node that is no mesh.
    pub fn materials(self) -> &'a [Material] {
        let several = self.body().attached.as_ref().and_then(|attached| attached.materials.as_deref());
        self.body().mesh.as_ref().map_or(&[], |(_, material)| several.unwrap_or(std::slice::from_ref(material)))
    }

    /// What its file says of it for programs to read: glTF's `extras`, with its mesh's, or three.js's `userData`.
    #[cfg(any(feature = "model", feature = "three-json"))]
    #[doc(alias = "userData")]
    pub fn extras(self) -> Option<&'a serde_json::Value> {
        self.body().attached.as_ref()?.extras.as_deref()
    }

    pub(crate) fn body(self) -> &'a Body {
        &self.scene.members[self.key].body
    }
}

/// A node of a scene, for changing. [`Scene::node_mut`] gives it, and its methods chain.
///
/// On a node that is no mesh, such as the top of a model, what is set for a mesh goes to each mesh that is below it
/// now: its material, uniforms, shadows and culling. A call that can have no effect warns once.
pub struct NodeMut<'a> {
    pub(crate) scene: &'a mut Scene,
    pub(crate) key: Key,
}

debug_by_name!(NodeMut<'_>);

impl NodeMut<'_> {
    /// Places it within its parent: a `Vec3`, or a `DVec3` for places far from the origin.
    #[inline(always)]
    pub fn set_position(&mut self, position: impl Into<DVec3>) -> &mut Self {
        self.scene.pose_mut(self.key).position = position.into();
        self
    }

    /// Turns it within its parent.
    #[inline(always)]
    pub fn set_rotation(&mut self, rotation: Quat) -> &mut Self {
        self.scene.pose_mut(self.key).rotation = rotation.into();
        self
    }

    /// Scales it along its own axes. A negative scale mirrors it.
    #[inline(always)]
    pub fn set_scale(&mut self, scale: Vec3) -> &mut Self {
        self.scene.pose_mut(self.key).scale = scale;
        self
    }

    /// Sets position, rotation and scale at once.
    pub fn set_transform(&mut self, transform: impl Into<Transform>) -> &mut Self {
        let (pose, shear) = Pose::split(Mat4::from(transform.into().affine()).as_dmat4());
        *self.scene.pose_mut(self.key) = pose;
        if shear.is_some() {
            self.scene.motions[self.key].simple = false;
        }
        self.scene.members[self.key].body.set_shear(shear);
        self
    }

    /// Moves it by `step`, along its parent's axes.
    #[inline(always)]
    pub fn translate(&mut self, step: impl Into<DVec3>) -> &mut Self {
        self.scene.pose_mut(self.key).position += step.into();
        self
    }

    /// Turns it further, about its own axes.
    #[inline(always)]
    pub fn rotate(&mut self, turn: Quat) -> &mut Self {
        let pose = self.scene.pose_mut(self.key);
        pose.rotation = (pose.turn() * turn).normalize().into();
        self
    }

    /// Turns its +Z, or a camera's view, towards a point of the scene.
    pub fn look_at(&mut self, target: impl Into<DVec3>) -> &mut Self {
        let direction = (target.into() - self.scene.world(self.key).position).as_vec3();
        let parent = self.scene.motions[self.key].parent;
        let above = parent.map_or(Quat::IDENTITY, |parent| self.scene.world(parent).rotation());
        self.set_rotation(above.inverse() * Node::facing(&self.scene.members[self.key].body, direction))
    }

    /// Gives it a name for [`Scene::find`].
    pub fn set_name(&mut self, name: &str) -> &mut Self {
        self.scene.members[self.key].body.name = Some(name.into());
        self
    }

    /// Shows or hides it, with all below it.
    pub fn set_visible(&mut self, visible: bool) -> &mut Self {
        if self.scene.members[self.key].body.visible != visible {
            self.scene.restyle(self.key).visible = visible;
        }
        self
    }

    /// Puts it on these layers, one bit for each. A camera sees it if they share one. Its children keep their own,
    /// but a node of a model that only holds others takes them along.
    pub fn set_layers(&mut self, layers: u32) -> &mut Self {
        let body = self.scene.restyle(self.key);
        body.traits.layers = layers;
        if body.mesh.is_some() || body.is_lamp() {
            return self;
        }
        if self.scene.model_top(self.key).is_none() {
            self.warn("set_layers", "is no mesh and no light, and its children keep their own layers");
            return self;
        }
        for key in self.scene.subtree(self.key).collect::<Vec<_>>() {
            self.scene.restyle(key).traits.layers = layers;
        }
        self
    }

    /// Lower orders are drawn first, among the opaque and among the transparent. On an empty node it applies to all
    /// below, ahead of their own; on one within a model, in place of their own.
    pub fn set_render_order(&mut self, order: impl Into<f64>) -> &mut Self {
        let order = Order::new(order.into() as f32);
        if !self.scene.members[self.key].body.is_group {
            return self.set_traits("set_render_order", |traits| traits.render_order = order);
        }
        self.scene.restyle(self.key).traits.render_order = order;
        self
    }

    /// Whether it is left out when its geometry is outside the view. Turn it off if a shader moves vertices far.
    pub fn set_frustum_culled(&mut self, culled: bool) -> &mut Self {
        self.set_traits("set_frustum_culled", |traits| traits.frustum_culled = culled)
    }

    /// Gives a mesh another geometry.
    pub fn set_geometry(&mut self, geometry: &Geometry) -> &mut Self {
        if self.is_mesh("set_geometry")
            && let Some((shown, _)) = &mut self.scene.restyle(self.key).mesh
        {
            *shown = geometry.clone();
        }
        self
    }

    /// Gives a mesh, or a model, another material. [`Scene::set_material`] also reaches the meshes below a mesh.
    pub fn set_material(&mut self, material: &Material) -> &mut Self {
        self.each_mesh("set_material", |scene, key| scene.restyle(key).set_material(material))
    }

    /// Gives each of the geometry's [groups](Geometry::set_groups) the material at its place in this list.
    pub fn set_materials(&mut self, materials: &[Material]) -> &mut Self {
        if self.is_mesh("set_materials") {
            self.scene.restyle(self.key).set_materials(materials);
        }
        self
    }

    /// Sets a uniform for this mesh or this model alone, over its material's value.
    #[inline]
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> &mut Self {
        let value = value.into();
        if self.scene.has_mesh(self.key) {
            self.scene.set_own_value(self.key, name, value);
            return self;
        }
        self.set_below(name, value)
    }

    fn set_below(&mut self, name: &str, value: Value) -> &mut Self {
        // The top of a model keeps it, for the meshes that a reload brings.
        if let Some(attached) = &mut self.scene.members[self.key].body.attached {
            attached.overrides.set(name, value.clone(), false);
        }
        self.each_mesh("set", |scene, key| scene.set_own_value(key, name, value.clone()))
    }

    /// Takes back a [`set`](Self::set), so that the material's own value applies again.
    pub fn unset(&mut self, name: &str) -> &mut Self {
        let unset = |scene: &mut Scene, key| {
            if let Some(attached) = &mut scene.restyle(key).attached {
                attached.overrides.values.retain(|(set, ..)| set != name);
            }
        };
        unset(self.scene, self.key);
        self.each_mesh("unset", unset)
    }
}
