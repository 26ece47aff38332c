//! The tree of nodes: adding, finding, reparenting and removing.

use slotmap::{SecondaryMap, SlotMap};
use std::borrow::Borrow;

use super::animation::Animation;
use super::deform::Deforms;
use super::levels::Levels;
use super::lights::Lamps;
use super::node::Body;
use super::picking::Picking;
use super::pose::Pose;
use super::sync::{Inherited, Pending};
use super::{Node, NodeMut, NodeRef, World};
use crate::assets::{Material, fresh_id};
use crate::draws::{Camera, Lent, Slot, Surroundings};
use crate::seal::Seal;
use crate::{Error, Result};

slotmap::new_key_type! {
    pub(crate) struct Key;
}

/// Names a node of one scene. Once the node is removed, or in another scene, using it is an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId {
    pub(crate) key: Key,
    scene: u32,
}

/// What moving a node touches, packed apart from the rest.
pub(crate) struct Motion {
    pub pose: Pose,
    pub parent: Option<Key>,
    /// Its next sibling.
    pub next: Option<Key>,
    /// Where it is in the draw list, if it is drawn.
    pub slot: Option<Slot>,
    pub moved: bool,
    pub restyled: bool,
    /// It has no children, and nothing [attached](super::node::Attachments).
    pub simple: bool,
}

pub(crate) struct Member {
    pub body: Body,
    /// Counts up as nodes are added.
    pub serial: u32,
    children: Ends,
    previous: Option<Key>,
}

/// The ends of a chain of siblings.
#[derive(Default)]
struct Ends {
    first: Option<Key>,
    last: Option<Key>,
}

/// A tree of nodes that stays from frame to frame. What does not change in it costs nothing to keep drawing.
///
/// ```
/// # use trefoil::prelude::*;
/// # let (ball, rock) = (Geometry::new(), Material::shader(Shader::fragment("void main() {}")));
/// let mut scene = Scene::new();
/// let earth = scene.add(Node::mesh(&ball, &rock).at(Vec3::X * 10.0));
/// let moon = scene.add_to(earth, Node::mesh(&ball, &rock).named("moon").at(Vec3::X * 2.0))?;
/// scene.node_mut(earth)?.set_rotation(Quat::from_rotation_y(std::f32::consts::PI));
/// assert!(scene.node(moon)?.world_position().abs_diff_eq(Vec3::X * 8.0, 1e-5));
/// # Ok::<(), trefoil::Error>(())
/// ```
pub struct Scene {
    /// Its background, environment, fog and tone mapping.
    pub surroundings: Surroundings,
    pub(super) lamps: Lamps,
    /// By the node whose children they are.
    pub(super) levels: std::collections::BTreeMap<Key, Levels>,
    id: u32,
    pub(crate) motions: SlotMap<Key, Motion>,
    pub(crate) members: SecondaryMap<Key, Member>,
    /// As of the last update, for nodes that are not [simple](Motion::simple).
    pub(super) inherited: SecondaryMap<Key, Inherited>,
    pub(crate) deforms: Deforms,
    pub(crate) animation: Animation,
    roots: Ends,
    added: u32,
    pub(super) pending: Pending,
    pub(super) list: Lent,
    pub(crate) picking: Picking,
    /// The calls that have been said to have no effect.
    pub(super) warned: Vec<&'static str>,
    /// What comes with a node, and is drawn before it. Only the layer that records frames knows the type.
    #[cfg(feature = "shadertoy")]
    pub(crate) companions: Vec<(NodeId, std::sync::Arc<dyn std::any::Any + Send + Sync + std::panic::RefUnwindSafe>)>,
}

/// What [`Scene::add`] takes.
pub trait Addable {
    /// Adds itself at the top of `scene`.
    #[doc(hidden)]
    fn add_to(self, scene: &mut Scene, _: Seal) -> NodeId;
}

impl Addable for Node {
    fn add_to(self, scene: &mut Scene, _: Seal) -> NodeId {
        scene.insert(self, None)
    }
}

impl Addable for Camera {
    fn add_to(self, scene: &mut Scene, _: Seal) -> NodeId {
        scene.insert(self.into(), None)
    }
}

impl Scene {
    /// A scene with no nodes.
    pub fn new() -> Self {
        Self {
            surroundings: Surroundings::default(),
            lamps: Lamps::default(),
            levels: Default::default(),
            id: fresh_id() as u32,
            motions: SlotMap::with_key(),
            members: SecondaryMap::new(),
            inherited: SecondaryMap::new(),
            deforms: Deforms::default(),
            animation: Animation::default(),
            roots: Ends::default(),
            added: 0,
            pending: Pending::default(),
            list: Lent::default(),
            picking: Picking::default(),
            warned: Vec::new(),
            #[cfg(feature = "shadertoy")]
            companions: Vec::new(),
        }
    }

    /// Adds something at the top of the tree.
    pub fn add(&mut self, thing: impl Addable) -> NodeId {
        thing.add_to(self, Seal)
    }

    /// Adds something as the last child of `parent`.
    pub fn add_to(&mut self, parent: NodeId, thing: impl Addable) -> Result<NodeId> {
        self.key(parent)?;
        let child = self.add(thing);
        self.set_parent(child, Some(parent))?;
        Ok(child)
    }

    /// Removes a node and all below it.
    pub fn remove(&mut self, id: NodeId) -> Result<()> {
        let top = self.key(id)?;
        let mut key = top;
        loop {
            while let Some(child) = self.members[key].children.first {
                key = child;
            }
            let parent = self.motions[key].parent;
            self.unlink(key);
            self.withdraw(key);
            self.motions.remove(key);
            if self.members.remove(key).is_some_and(|member| member.body.is_lamp()) {
                self.lamps.remove_one(|lamp| self.members.contains_key(lamp));
            }
            self.inherited.remove(key);
            self.picking.note_removal(self.deforms.posed_by(key), self.motions.len());
            self.deforms.forget(key);
            self.animation.players.remove(&key);
            match parent {
                Some(parent) if key != top => key = parent,
                _ => return Ok(()),
            }
        }
    }

    /// Makes a node the last child of `parent`, or with `None` a node at the top. It keeps its own position, rotation
    /// and scale, which now count from the new parent.
    pub fn set_parent(&mut self, id: NodeId, parent: Option<NodeId>) -> Result<()> {
        let (key, parent) = (self.key(id)?, parent.map(|parent| self.key(parent)).transpose()?);
        let can_be_above = |parent: &Key| *parent == key || self.members[key].children.first.is_some();
        if parent.filter(can_be_above).is_some_and(|parent| self.lineage(parent).any(|above| above == key)) {
            let name = self.members[key].body.name.as_ref();
            return Err(Error::ParentCycle(name.map_or("a node".into(), |name| format!("`{name}`"))));
        }
        self.unlink(key);
        self.link(key, parent);
        Ok(())
    }

    /// For reading a node.
    #[inline]
    pub fn node(&self, id: NodeId) -> Result<NodeRef<'_>> {
        Ok(NodeRef { key: self.key(id)?, scene: self })
    }

    /// For changing a node.
    #[inline]
    pub fn node_mut(&mut self, id: NodeId) -> Result<NodeMut<'_>> {
        Ok(NodeMut { key: self.key(id)?, scene: self })
    }

    /// Whether `id` names a node that is in this scene.
    pub fn contains(&self, id: NodeId) -> bool {
        self.key(id).is_ok()
    }

    /// The first node of this name. Where there is none, the error gives the nearest name.
    pub fn find(&self, name: &str) -> Result<NodeId> {
        self.find_among(|| self.nodes(), name)
    }

    /// The first node of this name at or below `id`, such as a bone of one copy of a model.
    pub fn find_in(&self, id: NodeId, name: &str) -> Result<NodeId> {
        let top = self.node(id)?;
        self.find_among(|| top.subtree(), name)
    }

    fn find_among<I: Iterator<Item = NodeId>>(&self, nodes: impl Fn() -> I, name: &str) -> Result<NodeId> {
        let named = || nodes().filter_map(|id| Some((id, self.members[id.key].body.name.as_deref()?)));
        named().find(|(_, other)| *other == name).map(|(id, _)| id).ok_or_else(|| {
            let hint = crate::error::did_you_mean(name, named().map(|(_, name)| name));
            Error::NotFound(format!("the scene has no node named `{name}`{hint}"))
        })
    }

    /// The nodes at the top of the tree.
    pub fn roots(&self) -> impl Iterator<Item = NodeId> {
        self.siblings(self.roots.first).map(|key| self.id(key))
    }

    /// Every node, each before its children.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.siblings(self.roots.first).flat_map(|root| self.subtree(root)).map(|key| self.id(key))
    }

    /// How many nodes there are.
    pub fn len(&self) -> usize {
        self.motions.len()
    }

    /// Whether there are no nodes.
    pub fn is_empty(&self) -> bool {
        self.motions.is_empty()
    }

    /// Puts `material` on a node and on every mesh below it.
    ///
    /// The meshes of a model keep moving, and keep their `side` unless the material has another than the default.
    /// A shader of your own finds their textures and factors under three.js's names, such as `map` and `diffuse`.
    /// A built-in material keeps them if it is made `with_model_maps`.
    pub fn set_material(&mut self, id: NodeId, material: impl Borrow<Material>) -> Result<()> {
        let top = self.key(id)?;
        if !self.change_meshes(top, &mut |scene, key| scene.restyle(key).set_material(material.borrow())) {
            self.node_mut(id)?.warn("set_material", "has no mesh at or below it");
        }
        Ok(())
    }

    /// The camera that a node holds, where that node now is in the world.
    pub fn camera(&self, id: NodeId) -> Result<Camera> {
        let key = self.key(id)?;
        let camera = self.members[key].body.attached.as_ref().and_then(|attached| attached.camera);
        let (camera, world) =
            (camera.ok_or_else(|| Error::NotFound("this node is no camera".into()))?, self.world(key));
        Ok(Camera { position: world.position, rotation: world.rotation(), ..camera })
    }

    #[inline]
    pub(crate) fn key(&self, id: NodeId) -> Result<Key> {
        if id.scene != self.id {
            Err(Error::ForeignNode)
        } else if self.motions.contains_key(id.key) {
            Ok(id.key)
        } else {
            Err(Error::StaleNode)
        }
    }

    pub(crate) fn id(&self, key: Key) -> NodeId {
        NodeId { key, scene: self.id }
    }

    pub(crate) fn insert(&mut self, node: Node, parent: Option<Key>) -> NodeId {
        let motion = Motion {
            pose: node.pose,
            parent: None,
            next: None,
            slot: None,
            moved: false,
            restyled: false,
            simple: false,
        };
        let key = self.motions.insert(motion);
        if node.body.is_lamp() {
            self.lamps.keys.push(key);
        }
        let serial = self.added;
        self.added = serial.wrapping_add(1);
        self.members.insert(key, Member { body: node.body, serial, children: Ends::default(), previous: None });
        self.link(key, parent);
        self.id(key)
    }

    pub(crate) fn first_child(&self, key: Key) -> Option<Key> {
        self.members[key].children.first
    }

    pub(crate) fn children(&self, key: Key) -> impl Iterator<Item = Key> {
        self.siblings(self.first_child(key))
    }

    /// `key`, its parent, and so on to the top.
    pub(crate) fn lineage(&self, key: Key) -> impl Iterator<Item = Key> {
        std::iter::successors(Some(key), |&key| self.motions[key].parent)
    }

    /// `top` and all below it, each before its children.
    pub(crate) fn subtree(&self, top: Key) -> impl Iterator<Item = Key> {
        std::iter::successors(Some(top), move |&key| self.after(key, top))
    }

    /// The node that follows `key` in the [subtree](Self::subtree) of `top`.
    pub(super) fn after(&self, key: Key, top: Key) -> Option<Key> {
        self.first_child(key).or_else(|| self.past(key, top))
    }

    /// The same, leaving out what is below `key`.
    #[inline(always)]
    pub(super) fn past(&self, mut key: Key, top: Key) -> Option<Key> {
        while key != top {
            let motion = &self.motions[key];
            if motion.next.is_some() {
                return motion.next;
            }
            key = motion.parent?;
        }
        None
    }

    /// The node's transform within its parent.
    pub(crate) fn local(&self, key: Key) -> World {
        let mut local = self.motions[key].pose.to_world();
        if let Some(shear) = self.members[key].body.attached.as_ref().and_then(|attached| attached.shear) {
            local.axes *= glam::Mat3A::from(shear);
        }
        local
    }

    /// The node's transform within the scene, worked out afresh.
    pub(crate) fn world(&self, key: Key) -> World {
        self.lineage(key).fold(World::IDENTITY, |below, key| self.local(key) * below)
    }

    fn siblings(&self, first: Option<Key>) -> impl Iterator<Item = Key> {
        std::iter::successors(first, |&key| self.motions[key].next)
    }

    fn ends(&mut self, parent: Option<Key>) -> &mut Ends {
        match parent {
            Some(parent) => &mut self.members[parent].children,
            None => &mut self.roots,
        }
    }

    fn link(&mut self, key: Key, parent: Option<Key>) {
        let ends = self.ends(parent);
        ends.first.get_or_insert(key);
        let previous = ends.last.replace(key);
        if let Some(previous) = previous {
            self.motions[previous].next = Some(key);
        }
        self.members[key].previous = previous;
        self.motions[key].parent = parent;
        if let Some(parent) = parent.filter(|&parent| self.motions[parent].simple) {
            self.restyle(parent);
        }
        self.restyle(key);
    }

    fn unlink(&mut self, key: Key) {
        let motion = &mut self.motions[key];
        let (previous, next, parent) = (self.members[key].previous.take(), motion.next.take(), motion.parent);
        match previous {
            Some(previous) => self.motions[previous].next = next,
            None => self.ends(parent).first = next,
        }
        match next {
            Some(next) => self.members[next].previous = previous,
            None => self.ends(parent).last = previous,
        }
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Scene({} nodes)", self.len())
    }
}
