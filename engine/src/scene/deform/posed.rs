//! A mesh's vertices as the GPU would place them, for bounds and picking.

use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec3A, Vec4};

use super::Deforms;
use super::instances::instances;
use super::rig::posed_reach;
use crate::assets::{Attribute, GeometryData, Reach};
use crate::scene::worlds::Worlds;
use crate::scene::{Key, Scene, World};

pub(crate) struct Posed<'a> {
    pub data: Arc<GeometryData>,
    /// Where each instance is in the scene, or where the mesh is if it has none.
    pub places: Vec<World>,
    pub is_instanced: bool,
    pub joints: Vec<Affine3A>,
    pub weights: &'a [f32],
}

impl Scene {
    /// The node's mesh as it is now, whether or not it has been drawn so.
    pub(in crate::scene) fn posed(&self, key: Key, worlds: &Worlds) -> Option<Posed<'_>> {
        let mut posed = self.posed_once(key, worlds)?;
        if let Some(matrices) = self.deforms.instances_of(key) {
            let world = posed.places[0];
            posed.places = instances(matrices).map(|instance| world * instance.into()).collect();
            posed.is_instanced = true;
        }
        Some(posed)
    }

    /// The same, without its instances.
    pub(in crate::scene) fn posed_once(&self, key: Key, worlds: &Worlds) -> Option<Posed<'_>> {
        let data = self.members[key].body.mesh.as_ref()?.0.data();
        let world = worlds.of(key);
        let mut posed = Posed { data, places: vec![world], is_instanced: false, joints: Vec::new(), weights: &[] };
        let Some(deformed) = self.deforms.meshes.get(&key) else { return Some(posed) };
        if let Some((&owner, rig)) = deformed.rig.and_then(|owner| self.deforms.rigs.get_key_value(&owner)) {
            let bone = |key| self.motions.contains_key(key).then(|| worlds.of(key));
            posed.joints = rig.skeleton.joints(worlds.of(owner), bone).collect();
            posed.weights = &rig.weights;
        }
        Some(posed)
    }
}

impl Deforms {
    /// The node whose rig poses `mesh`.
    pub(crate) fn rig_of(&self, mesh: Key) -> Option<Key> {
        self.meshes.get(&mesh)?.rig
    }

    pub(in crate::scene) fn instances_of(&self, mesh: Key) -> Option<&Attribute> {
        self.meshes.get(&mesh)?.instances.as_ref()
    }

    /// The meshes whose pose depends on this node.
    pub(in crate::scene) fn posed_by(&self, key: Key) -> impl Iterator<Item = Key> {
        let owners = self.followers.as_ref().and_then(|followers| followers.get(key)).into_iter().flatten();
        owners.filter_map(|owner| self.rigs.get(owner)).flat_map(|rig| rig.meshes.iter().copied())
    }
}

impl Posed<'_> {
    /// A box around the vertices, found without visiting them.
    pub fn reach(&self) -> Option<Reach> {
        if self.joints.is_empty() && self.weights.is_empty() {
            return self.data.derived().bounds.map(Reach::from);
        }
        posed_reach(self.data.deformable(), &self.joints, self.weights)
    }

    /// Every vertex, in the mesh's own space.
    pub fn vertices(&self) -> Vec<Vec3> {
        Self::vertices_of(&self.data, &self.joints, self.weights)
    }

    pub(super) fn vertices_of(data: &GeometryData, joints: &[Affine3A], weights: &[f32]) -> Vec<Vec3> {
        let positions = data.attribute("position").into_iter().flat_map(|positions| positions.iter());
        let mut vertices: Vec<Vec3> = positions.map(|position| position.truncate()).collect();
        for (target, &weight) in data.morph_targets.iter().zip(weights).filter(|(_, weight)| **weight != 0.0) {
            let changes = target.changes[0].iter().flat_map(|changes| changes.iter());
            vertices.iter_mut().zip(changes).for_each(|(vertex, change)| *vertex += weight * change.truncate());
        }
        let mut sets = data.joint_sets().map(|(places, shares)| places.iter().zip(shares.iter()));
        let Some(first) = sets.next().filter(|_| !joints.is_empty()) else { return vertices };
        let mut second = sets.next();
        for (vertex, first) in vertices.iter_mut().zip(first) {
            let pull = |(places, shares): (Vec4, Vec4)| {
                let one = |slot: usize| {
                    Some(shares[slot] * joints.get(places[slot] as usize)?.transform_point3a((*vertex).into()))
                };
                (0..4).filter_map(one).sum::<Vec3A>()
            };
            let moved = match second.as_mut().and_then(Iterator::next) {
                Some(more) => pull((first.0, first_weights(first.1, more.1))) + pull(more),
                None => pull(first),
            };
            *vertex = moved.into();
        }
        vertices
    }
}

/// What the first four of eight joints weigh: they divide what the others leave, as in `tfWithFurtherJoints`.
pub(crate) fn first_weights(first: Vec4, further: Vec4) -> Vec4 {
    first * (1.0 - further.element_sum()) / first.element_sum().max(1e-6)
}
