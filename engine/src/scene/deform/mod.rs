//! Skeletons, morph weights and instances.
//!
//! A posed mesh gets defines, the scene's one pose texture, and an offset into it. So meshes in different poses differ
//! only in a number, and merge. The chunks in `deform.glsl` read these; `rewrite` adds them to a shader that has none.

#[cfg(feature = "lines")]
mod anatomy;
mod instances;
mod pool;
mod posed;
pub(crate) mod rewrite;
mod rig;
mod sorting;
mod update;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, Mat4, Vec3A};
use slotmap::SecondaryMap;
use smallvec::SmallVec;

use self::pool::Pool;
pub(crate) use self::posed::{Posed, first_weights};
use self::rig::Rig;
pub(crate) use self::rig::Skeleton;
pub(crate) use self::sorting::is_see_through;
use super::worlds::Worlds;
use super::{Key, NameOrIndex, NodeId, NodeMut, Scene};
use crate::assets::{Attribute, Color, Deformable, GeometryData, Watcher};
use crate::{Error, Result};

#[derive(Default)]
pub(crate) struct Deforms {
    /// By the node in whose space the joints are: a mesh, or the parent of a model's meshes that move as one.
    rigs: BTreeMap<Key, Rig>,
    meshes: BTreeMap<Key, Deformed>,
    /// For a node, the owners of the rigs whose pose depends on where it is.
    followers: Option<SecondaryMap<Key, SmallVec<[Key; 2]>>>,
    /// The owners of the rigs to pose again, and the meshes to look at again.
    stirred: Backlog,
    restyled: Backlog,
    /// Hears of edits to the meshes' geometries.
    watcher: Option<Watcher>,
    pool: Pool,
    /// Room for one rig's joints.
    joints: Vec<Affine3A>,
}

/// Nodes that wait for the next update.
#[derive(Default)]
struct Backlog(Vec<Key>);

impl Backlog {
    #[inline]
    fn push(&mut self, key: Key) {
        if self.0.last() != Some(&key) {
            // A scene that is edited but never drawn must not grow.
            if self.0.len() == self.0.capacity() {
                let distinct = self.distinct().len();
                self.0.reserve(distinct);
            }
            self.0.push(key);
        }
    }

    fn distinct(&mut self) -> &[Key] {
        self.0.sort_unstable();
        self.0.dedup();
        &self.0
    }
}

#[derive(Default)]
struct Deformed {
    rig: Option<Key>,
    instances: Option<Attribute>,
    instance_colors: Option<Attribute>,
    /// What its overrides were made for: the geometry's stamp, and the rig's `poseOffset` and end.
    made_for: Option<(u64, [usize; 3])>,
    shape: Option<Arc<Deformable>>,
    /// For a mesh that is seen through: the vertices by which it is ordered.
    sorted_as: Option<Arc<GeometryData>>,
    /// From the middle of their box to the point that orders it. As in three.js, the first pose settles that.
    sort_offset: Option<Vec3A>,
}

impl Scene {
    /// Lets the nodes `bones` bend a mesh, with the pose that they have now as its pose at rest.
    ///
    /// The geometry's `skinIndex` attribute gives each vertex four places in `bones`, and its `skinWeight` four
    /// weights that sum to 1. `skinIndex1` and `skinWeight1` add four more.
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// # let skin = Material::shader(Shader::fragment("void main() {}"));
    /// let flap = Geometry::new()
    ///     .with_attribute("position", [Vec3::ZERO, Vec3::X, Vec3::Y])
    ///     .with_attribute("skinIndex", [[0_u8, 1, 0, 0]; 3])
    ///     .with_attribute("skinWeight", [Vec4::X, Vec4::X, Vec4::Y]);
    /// let mut scene = Scene::new();
    /// let mesh = scene.add(Node::mesh(&flap, &skin));
    /// let base = scene.add_to(mesh, Node::new())?;
    /// let tip = scene.add_to(base, Node::new().at(Vec3::Y))?;
    /// scene.set_skeleton(mesh, &[base, tip])?;
    /// scene.node_mut(tip)?.translate(Vec3::Y);
    /// assert_eq!(scene.bounds(mesh)?.max.y, 2.0);
    /// # Ok::<(), trefoil::Error>(())
    /// ```
    #[doc(alias("SkinnedMesh", "Skeleton", "bind"))]
    pub fn set_skeleton(&mut self, mesh: NodeId, bones: &[NodeId]) -> Result<()> {
        let key = self.key(mesh)?;
        let bones: Box<[Key]> = bones.iter().map(|&bone| self.key(bone)).collect::<Result<_>>()?;
        let geometry = self.node(mesh)?.geometry().ok_or_else(|| Error::NotFound("this node is no mesh".into()))?;
        match geometry.data().deformable().joints.last() {
            None => return Err(Error::Geometry("a skeleton needs the attributes `skinIndex` and `skinWeight`".into())),
            Some((joint, _)) if *joint >= bones.len() => {
                return Err(Error::Geometry(format!("`skinIndex` names bone {joint}, but there are {}", bones.len())));
            }
            Some(_) => {}
        }
        let mut skeleton = Skeleton { inverses: vec![Affine3A::IDENTITY; bones.len()].into(), bones, bound_at: None };
        let owner = self.rig_owner(key);
        let worlds = Worlds::new(self);
        let at_rest = skeleton.joints(worlds.of(owner), |bone| Some(worlds.of(bone)));
        skeleton.inverses = at_rest.map(|joint| joint.inverse()).collect();
        self.bind(owner, skeleton);
        Ok(())
    }

    /// Blends in a [morph target](crate::Geometry::set_morph_target), in every mesh at or below `id` that has it.
    /// 0 is none of it, and 1 is all.
    #[doc(alias = "morphTargetInfluences")]
    pub fn set_morph_weight<'a>(&mut self, id: NodeId, target: impl Into<NameOrIndex<'a>>, weight: f32) -> Result<()> {
        let (top, target) = (self.key(id)?, target.into());
        let (mut next, mut found) = (Some(top), false);
        while let Some(key) = next {
            next = self.after(key, top);
            let Some(data) = self.members[key].body.mesh.as_ref().map(|(geometry, _)| geometry.data()) else {
                continue;
            };
            if let Some(index) = target.position(data.morph_targets.iter().map(|target| target.name.as_str())) {
                let owner = self.rig_owner(key);
                self.morph_weights(owner, data.morph_targets.len())[index] = weight;
                found = true;
            }
        }
        if found {
            return Ok(());
        }
        let meshes = self.subtree(top).filter_map(|key| self.members[key].body.mesh.as_ref());
        let names = meshes.map(|(geometry, _)| geometry.morph_targets()).max_by_key(Vec::len).unwrap_or_default();
        Err(target.missing("morph target", names.iter().map(String::as_str)))
    }

    /// Lets the rig of `owner` pose `mesh`.
    pub(crate) fn follow_rig(&mut self, mesh: Key, owner: Key) {
        self.deforms.rig_mut(owner).meshes.push(mesh);
        self.deformed(mesh).rig = Some(owner);
    }

    pub(crate) fn bind(&mut self, owner: Key, skeleton: Skeleton) {
        skeleton.bones.iter().for_each(|&bone| self.deforms.follow(bone, owner));
        self.deforms.rig_mut(owner).skeleton = skeleton;
        self.pose_mut(owner);
    }

    /// For changing the first `count` morph weights of the rig of `owner`.
    #[inline]
    pub(crate) fn morph_weights(&mut self, owner: Key, count: usize) -> &mut [f32] {
        self.pose_mut(owner);
        let weights = &mut self.deforms.rig_mut(owner).weights;
        if weights.len() < count {
            weights.resize(count, 0.0);
        }
        &mut weights[..count]
    }

    pub(crate) fn rig_weights(&self, owner: Key) -> Option<&[f32]> {
        Some(&self.deforms.rigs.get(&owner)?.weights)
    }

    /// The node whose rig poses `mesh`. If none does yet, the mesh gets its own.
    pub(crate) fn rig_owner(&mut self, mesh: Key) -> Key {
        let owner = self.deforms.meshes.get(&mesh).and_then(|deformed| deformed.rig);
        owner.filter(|owner| self.deforms.rigs.contains_key(owner)).unwrap_or_else(|| {
            self.follow_rig(mesh, mesh);
            mesh
        })
    }

    pub(crate) fn set_instances(&mut self, mesh: Key, matrices: Attribute) {
        self.deformed(mesh).instances = Some(instances::thickened(matrices).per_instance());
    }

    pub(crate) fn set_instance_colors(&mut self, mesh: Key, colors: Attribute) {
        self.deformed(mesh).instance_colors = Some(colors.per_instance());
    }

    fn deformed(&mut self, mesh: Key) -> &mut Deformed {
        self.restyle(mesh);
        self.deforms.restyled.push(mesh);
        let deformed = self.deforms.meshes.entry(mesh).or_default();
        deformed.made_for = None;
        deformed
    }
}

impl Deforms {
    #[inline(always)]
    pub fn note_move(&mut self, key: Key) {
        for &owner in self.followers.as_ref().and_then(|followers| followers.get(key)).into_iter().flatten() {
            self.stirred.push(owner);
        }
    }

    pub fn note_restyle(&mut self, key: Key) {
        if self.meshes.contains_key(&key) {
            self.restyled.push(key);
        }
    }

    /// Whether the next update has anything to do here.
    pub fn needs_care(&self) -> bool {
        !self.stirred.0.is_empty() || self.watcher.as_ref().is_some_and(Watcher::has_news)
    }

    fn follow(&mut self, key: Key, owner: Key) {
        let owners = self.followers.get_or_insert_default().entry(key).map(|entry| entry.or_default());
        owners.into_iter().filter(|owners| !owners.contains(&owner)).for_each(|owners| owners.push(owner));
    }

    /// For changing the rig of `owner`, which is made if there is none.
    fn rig_mut(&mut self, owner: Key) -> &mut Rig {
        self.follow(owner, owner);
        self.stirred.push(owner);
        self.rigs.entry(owner).or_default()
    }

    /// For a node that leaves the scene.
    #[inline]
    pub fn forget(&mut self, key: Key) {
        self.note_move(key);
        self.followers.as_mut().and_then(|followers| followers.remove(key));
        self.meshes.remove(&key);
        if let Some(rig) = self.rigs.remove(&key) {
            self.pool.release(rig.span);
        }
    }
}

impl NodeMut<'_> {
    /// Draws a mesh once for each matrix, in one call: three.js's `InstancedMesh`. Each is within the node's space.
    /// Those that mirror it take a second call.
    ///
    /// Separate nodes are batched anyway. This suits many copies that need no node each, such as grass.
    #[doc(alias("InstancedMesh", "setMatrixAt"))]
    pub fn set_instances(&mut self, matrices: &[Mat4]) -> &mut Self {
        if self.is_mesh("set_instances") {
            self.scene.set_instances(self.key, matrices.into());
        }
        self
    }

    /// Gives each [instance](Self::set_instances) a colour, which a shader reads as `instanceColor`.
    #[doc(alias = "setColorAt")]
    pub fn set_instance_colors(&mut self, colors: &[Color]) -> &mut Self {
        if self.is_mesh("set_instance_colors") {
            self.scene.set_instance_colors(self.key, colors.into());
        }
        self
    }
}
