//! A frame's objects as the user knows them: by node and by name.

use std::sync::Arc;

use foldhash::HashMap;
use slotmap::Key as _;

use crate::draws::DrawList;
use crate::render::{Address, Pass};
use crate::scene::Key;
use crate::{NodeId, Scene};

/// A mesh node, or one immediate draw.
#[derive(Clone, Default)]
pub(super) struct Subject {
    pub name: String,
    pub node: Option<NodeId>,
    /// Why its node is not drawn at all.
    pub switched_off: Option<String>,
    /// The smallest scale among it and its ancestors, where that is tiny, as a clause.
    pub shrunk: Option<String>,
    /// One for each of its materials.
    pub parts: Vec<Address>,
}

/// The nearest hidden node at or above a node, and the most shrunk with its scale.
type Inherited = (Option<Key>, Option<(f32, Key)>);

/// Each list of the user's, with its scene's mesh nodes where that scene was seen.
#[derive(Default)]
pub(super) struct Roster(Vec<(Arc<DrawList>, Vec<Subject>)>);

impl Roster {
    pub fn add(&mut self, list: &Arc<DrawList>, scene: Option<&Scene>) {
        self.0.push((list.clone(), scene.map(Self::meshes).unwrap_or_default()));
    }

    fn meshes(scene: &Scene) -> Vec<Subject> {
        let name = |key: Key| match scene.members[key].body.name.as_deref().filter(|name| !name.is_empty()) {
            Some(name) => name.replace(char::is_control, " "),
            None => format!("node {}", scene.members[key].serial),
        };
        let whose = |key: Key, own: Key| match scene.motions[own].parent {
            _ if key == own => "it".into(),
            parent if parent == Some(key) => format!("its parent, {},", name(key)),
            _ => format!("its ancestor {}", name(key)),
        };
        let absence = |key| if scene.is_level(key) { "a level of detail for another distance" } else { "not visible" };
        // Nodes come parents first, so each can inherit from its parent.
        let mut inherited: HashMap<Key, Inherited> = HashMap::default();
        let mut subjects = Vec::new();
        for id in scene.nodes() {
            let (key, body) = (id.key, &scene.members[id.key].body);
            let above =
                scene.motions[key].parent.and_then(|parent| inherited.get(&parent).copied()).unwrap_or_default();
            let scale = scene.node(id).map_or(1.0, |node| node.scale().abs().min_element());
            let hidden = Some(key).filter(|_| !body.visible).or(above.0);
            let shrunk = Some((scale, key)).filter(|_| scale < above.1.map_or(0.05, |(least, _)| least)).or(above.1);
            inherited.insert(key, (hidden, shrunk));
            subjects.extend(body.mesh.is_some().then(|| Subject {
                name: name(key),
                node: Some(id),
                switched_off: hidden.map(|hidden| format!("{} is {}", whose(hidden, key), absence(hidden))),
                shrunk: shrunk.map(|(scale, shrunk)| format!("{} has a scale of {scale}", whose(shrunk, key))),
                parts: Vec::new(),
            }));
        }
        subjects
    }

    /// All that the user drew in the pass, or meant to. A background is not among it.
    pub fn subjects(&self, pass: &Pass) -> Vec<Subject> {
        let mut all = Vec::new();
        for (list, draws) in (0..).zip(&pass.lists) {
            let start = all.len();
            let Some((_, meshes)) = self.0.iter().find(|(own, _)| Arc::ptr_eq(own, draws)) else { continue };
            all.extend_from_slice(meshes);
            let owner = |subject: &Subject| subject.node.map(|node| node.key.data().as_ffi());
            let mut by_owner: HashMap<_, _> =
                (start..).zip(&all[start..]).map(|(index, one)| (owner(one), index)).collect();
            for (index, batch) in draws.batches().filter(|(_, batch)| !batch.is_screen()) {
                for (slot, _) in batch.objects() {
                    let owner = batch.owners.get(slot as usize).copied();
                    let place = by_owner.get(&owner).copied().filter(|_| owner.is_some()).unwrap_or_else(|| {
                        let name = format!("object {} ({})", all.len() - start + 1, batch.look.shader.label());
                        all.push(Subject { name, ..Subject::default() });
                        by_owner.insert(owner, all.len() - 1);
                        all.len() - 1
                    });
                    all[place].parts.push(Address { list, batch: index, slot });
                }
            }
        }
        all
    }
}
