//! Makes a copy of a model in a scene.

use foldhash::HashMap;
use slotmap::Key as _;

use super::{Model, ModelData, ModelNode, Rest};
use crate::assets::Material;
use crate::scene::animation::{Cast, Player};
use crate::scene::deform::Skeleton;
use crate::scene::{Addable, Key, Node, NodeId, Scene, World};
use crate::seal::Seal;

impl Addable for Model {
    fn add_to(self, scene: &mut Scene, _: Seal) -> NodeId {
        (&self).add_to(scene, Seal)
    }
}

impl Addable for &Model {
    fn add_to(self, scene: &mut Scene, _: Seal) -> NodeId {
        let top = scene.insert(self.top(), None);
        let player = scene.fill(top.key, self);
        scene.animation.players.insert(top.key, player);
        top
    }
}

impl Scene {
    /// Adds the model's nodes below `top`, and returns what can animate them.
    pub(super) fn fill(&mut self, top: Key, source: &Model) -> Player {
        self.restyle(top).attach().model = Some(source.clone());
        let model = &*source.data;
        let nodes = vec![Key::null(); model.nodes.len()];
        let cast = Cast { nodes, materials: vec![Vec::new(); model.animated_materials.len()], wearers: Vec::new() };
        let rests = vec![World::IDENTITY; model.nodes.len()];
        let mut copy = Copy { model, scene: self, cast, rests, own_materials: HashMap::default() };
        model.scenes[source.scene].roots.iter().for_each(|&root| copy.add_tree(root, top, true));

        let skinned = |index: &usize| !copy.cast.nodes[*index].is_null() && model.nodes[*index].skin.is_some();
        for index in (0..model.nodes.len()).filter(skinned).collect::<Vec<_>>() {
            copy.bind(index, top);
        }
        (0..model.nodes.len()).for_each(|index| copy.note_rest(index));
        Player::new(model.clips.clone(), copy.cast)
    }
}

struct Copy<'a> {
    model: &'a ModelData,
    scene: &'a mut Scene,
    cast: Cast,
    /// Where each node is within the model.
    rests: Vec<World>,
    /// A material that a clip changes is not shared with other copies. These are by the id of the model's.
    own_materials: HashMap<u64, Material>,
}

impl Copy<'_> {
    fn add_tree(&mut self, root: usize, parent: Key, shown: bool) {
        let mut waiting = vec![(root, parent, World::IDENTITY)];
        while let Some((index, parent, above)) = waiting.pop() {
            if !self.cast.nodes[index].is_null() {
                continue;
            }
            let source = &self.model.nodes[index];
            let key = self.add_node(&source.node, parent, source, None);
            source.primitives.iter().for_each(|primitive| _ = self.add_node(primitive, key, source, Some(key)));
            if !source.weights.is_empty() {
                self.scene.morph_weights(key, source.weights.len()).copy_from_slice(&source.weights);
            }
            self.scene.members[key].body.visible &= shown;
            self.cast.nodes[index] = key;
            self.rests[index] = above * self.scene.local(key);
            waiting.extend(source.children.iter().rev().map(|&child| (child, key, self.rests[index])));
        }
    }

    /// Tells a node's meshes where they are within the model. A skin is where its joints put it.
    fn note_rest(&mut self, index: usize) {
        let (source, key) = (&self.model.nodes[index], self.cast.nodes[index]);
        if key.is_null() {
            return;
        }
        let skin = source.skin.map(|skin| &self.model.skins[skin]);
        let bound =
            skin.and_then(|skin| Some(self.rests[*skin.joints.first()?] * World::from(*skin.inverses.first()?)));
        let matrix = bound.unwrap_or(self.rests[index]).to_mat4();
        let own = self.scene.has_mesh(key).then_some(key);
        for mesh in self.scene.children(key).take(source.primitives.len()).chain(own).collect::<Vec<_>>() {
            self.scene.members[mesh].body.attach().rest = Some(Box::new(Rest { matrix, is_primitive: mesh != key }));
        }
    }

    fn add_node(&mut self, node: &Node, parent: Key, source: &ModelNode, owner: Option<Key>) -> Key {
        let mut node = node.clone();
        let is_animated = self.give_own_materials(&mut node);
        let is_mesh = node.body.mesh.is_some();
        let key = self.scene.insert(node, Some(parent)).key;
        if is_animated {
            self.cast.wearers.push(key);
        }
        if is_mesh && (source.skin.is_some() || !source.weights.is_empty()) {
            self.scene.follow_rig(key, owner.unwrap_or(key));
        }
        if let Some(instances) = source.instances.as_ref().filter(|_| is_mesh) {
            self.scene.set_instances(key, instances.matrices.clone());
            instances.colors.iter().for_each(|colors| self.scene.set_instance_colors(key, colors.clone()));
        }
        key
    }

    /// Returns whether any of the node's materials is animated.
    fn give_own_materials(&mut self, node: &mut Node) -> bool {
        let Some(part) = node.body.attached.as_mut().and_then(|attached| attached.part.as_mut()) else { return false };
        let mut any = false;
        for finish in &mut part.finishes {
            let Some(index) = finish.index.filter(|&index| self.model.animated_materials[index]) else { continue };
            let own = self.own_materials.entry(finish.material.id()).or_insert_with(|| {
                let own = finish.material.duplicate();
                self.cast.materials[index].push(own.clone());
                own
            });
            (finish.material, any) = (own.clone(), true);
        }
        let material = part.finish().material.clone();
        node.body.set_material(&material);
        any
    }

    fn bind(&mut self, index: usize, top: Key) {
        let Some(skin) = self.model.nodes[index].skin.map(|skin| &self.model.skins[skin]) else { return };
        for &joint in &skin.joints {
            // Some exporters leave the skeleton out of the scene. It must still move the skin, and show nothing itself.
            if self.cast.nodes[joint].is_null() {
                let root = std::iter::successors(Some(joint), |&node| self.model.nodes[node].parent).last();
                self.add_tree(root.unwrap_or(joint), top, false);
            }
        }
        let bones = skin.joints.iter().map(|&joint| self.cast.nodes[joint]).collect();
        self.scene.bind(self.cast.nodes[index], Skeleton { bones, inverses: skin.inverses.clone(), bound_at: None });
    }
}
