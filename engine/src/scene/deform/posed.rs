//! A mesh's vertices as the GPU would place them, for bounds and picking.

use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec3A};

use super::Deforms;
use super::rig::posed_reach;
use super::update::instances;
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
        let positions = self.data.attribute("position").into_iter().flat_map(|positions| positions.iter());
        let mut vertices: Vec<Vec3> = positions.map(|position| position.truncate()).collect();
        for (target, &weight) in self.data.morph_targets.iter().zip(self.weights).filter(|(_, weight)| **weight != 0.0)
        {
            let changes = target.changes[0].iter().flat_map(|changes| changes.iter());
            vertices.iter_mut().zip(changes).for_each(|(vertex, change)| *vertex += weight * change.truncate());
        }
        if let Some((joints, weights)) = self.data.attribute("skinIndex").zip(self.data.attribute("skinWeight"))
            && !self.joints.is_empty()
        {
            for (vertex, (joints, weights)) in vertices.iter_mut().zip(joints.iter().zip(weights.iter())) {
                let pull = |slot: usize| {
                    let joint = self.joints.get(joints[slot] as usize)?;
                    Some(weights[slot] * joint.transform_point3a((*vertex).into()))
                };
                *vertex = (0..4).filter_map(pull).sum::<Vec3A>().into();
            }
        }
        vertices
    }
}
