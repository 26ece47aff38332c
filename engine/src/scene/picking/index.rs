//! Which meshes a ray may meet. A tree holds those that have stood still, and the others are tried one by one.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::{HashMap, HashSet};
use glam::{Affine3A, Mat4};

use super::ray::LocalRay;
use super::tree::{NOTHING, Tree, moved};
use crate::assets::{Attribute, Bounds, Primitive, Watcher};
use crate::scene::deform::Posed;
use crate::scene::worlds::Worlds;
use crate::scene::{Key, Scene};

/// A tree costs about as much to build as trying all its items this many times.
const BUILD_COST: usize = 6;
/// A geometry that has been edited between this many picks running is taken to change in each frame.
const RESTLESS: u32 = 3;

#[derive(Default)]
pub(crate) struct Picking {
    /// `None` in a scene that is not picked, which then pays nothing.
    index: Mutex<Option<Box<Index>>>,
    /// That of the frame that last drew the scene.
    pub pixel_ratio: Option<f32>,
}

impl Picking {
    /// For any change to a node, in a scene of so many.
    #[inline(always)]
    pub fn note_change(&mut self, key: Key, nodes: usize) {
        if let Ok(index @ Some(_)) = self.index.get_mut() {
            note(index, key, nodes);
        }
    }

    /// For a node that leaves the scene, and has posed these meshes.
    pub fn note_removal(&mut self, posed: impl Iterator<Item = Key>, nodes: usize) {
        posed.for_each(|key| self.note_change(key, nodes));
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Option<Box<Index>>> {
        self.index.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[inline(never)]
fn note(index: &mut Option<Box<Index>>, key: Key, nodes: usize) {
    let Some(Index { changed, .. }) = index.as_deref_mut() else { return };
    if changed.last() != Some(&key) {
        changed.push(key);
    }
    // A scene that is edited but no longer picked must not grow.
    if changed.len() > 4 * nodes + 1024 {
        changed.sort_unstable();
        changed.dedup();
        index.take_if(|index| index.changed.len() > nodes / 2 + 512);
    }
}

pub(super) struct Index {
    /// The items of the tree, each with the stamp that its geometry had.
    still: Vec<(Key, u64)>,
    tree: Tree,
    watcher: Watcher,
    /// Sprites and points, whose extent depends on the camera and on their material.
    unbounded: Vec<Key>,
    /// The meshes that have changed since the tree was built.
    loose: HashSet<Key>,
    /// How many of those have been tried in all.
    tried: usize,
    /// The nodes that have changed since the last pick.
    changed: Vec<Key>,
    pub notes: Notes,
}

/// What is known of single meshes. It outlasts the tree.
#[derive(Default)]
pub(super) struct Notes {
    /// A tree over a mesh's instances, with the id of their matrices and the box of one.
    instances: HashMap<Key, (u64, Bounds, Tree)>,
    habits: HashMap<Key, Habit>,
}

#[derive(Default)]
struct Habit {
    stamp: u64,
    edits: u32,
    /// Since the last edit.
    picks: usize,
}

impl Index {
    pub fn new(scene: &Scene, worlds: &Worlds, mut notes: Notes) -> Self {
        notes.instances.retain(|&key, _| scene.members.contains_key(key));
        notes.habits.retain(|&key, _| scene.members.contains_key(key));
        let (mut still, mut boxes, mut unbounded, watcher) = (Vec::new(), Vec::new(), Vec::new(), Watcher::default());
        for key in scene.roots().flat_map(|root| scene.shown(root.key)) {
            let Some((geometry, material)) = &scene.members[key].body.mesh else { continue };
            let stamp = geometry.stamp();
            if geometry.primitive() == Primitive::Points || super::mesh::is_sprite(material) {
                unbounded.push(key);
            } else if let Some(posed) = scene.posed_once(key, worlds) {
                let place = &posed.places[0];
                let place = Affine3A { matrix3: place.axes, translation: place.position.as_vec3a() };
                let own = match scene.deforms.instances_of(key) {
                    Some(matrices) => notes.instances(key, matrices, &posed).boxes[1],
                    None => bounds(&posed),
                };
                geometry.watch(&watcher, still.len(), stamp);
                still.push((key, stamp));
                boxes.push(moved(own, &place));
            }
        }
        let tree = Tree::new(boxes.len() as u32, |item| boxes[item as usize]);
        Self { still, tree, watcher, unbounded, loose: HashSet::default(), tried: 0, changed: Vec::new(), notes }
    }

    /// Takes in what has changed. The tree is built again once going without has cost as much.
    pub fn update(&mut self, scene: &Scene, worlds: &Worlds) {
        for (key, stamp) in self.watcher.take_news().indices(self.still.len()).map(|item| self.still[item]) {
            let mesh = scene.members.get(key).and_then(|member| member.body.mesh.as_ref());
            self.loose.extend(mesh.filter(|(geometry, _)| geometry.stamp() != stamp).map(|_| key));
        }
        let mut walked = HashSet::default();
        for top in self.changed.drain(..).filter(|&key| scene.members.contains_key(key)) {
            let mut next = Some(top);
            while let Some(key) = next {
                if scene.first_child(key).is_some() && !walked.insert(key) {
                    next = scene.past(key, top);
                    continue;
                }
                self.loose.extend(scene.deforms.posed_by(key).chain(scene.has_mesh(key).then_some(key)));
                next = scene.after(key, top);
            }
        }
        self.tried += self.loose.len();
        if self.tried > BUILD_COST * (self.still.len() + self.unbounded.len()) {
            *self = Self::new(scene, worlds, std::mem::take(&mut self.notes));
        }
    }

    /// Visits each shown mesh that `ray`, in the scene's space, may meet within `limit`.
    pub fn walk(&mut self, scene: &Scene, ray: &LocalRay, limit: &Cell<f32>, mut visit: impl FnMut(Key, &mut Notes)) {
        let Self { still, tree, unbounded, loose, notes, .. } = self;
        let is_known = |key: &Key| !loose.contains(key) && scene.members.contains_key(*key);
        tree.walk(
            |node| ray.enters(tree.boxes[node]),
            limit,
            |item| Some(still[item as usize].0).filter(is_known).into_iter().for_each(|key| visit(key, notes)),
        );
        let is_shown = |key: &Key| {
            scene.members.contains_key(*key) && scene.lineage(*key).all(|key| scene.members[key].body.visible)
        };
        let others = unbounded.iter().copied().filter(is_known).chain(loose.iter().copied().filter(is_shown));
        others.for_each(|key| visit(key, notes));
    }
}

impl Notes {
    pub fn instances(&mut self, key: Key, matrices: &Attribute, posed: &Posed) -> &Tree {
        let (id, one) = (matrices.buffer.id, bounds(posed));
        if self.instances.get(&key).is_some_and(|known| (known.0, known.1) != (id, one)) {
            self.instances.remove(&key);
        }
        let build = || Tree::new(matrices.len() as u32, |item| moved(one, &instance(matrices, item)));
        &self.instances.entry(key).or_insert_with(|| (id, one, build())).2
    }

    /// Whether a tree over the mesh's geometry, which has this stamp, is likely to be dropped before it has paid off.
    pub fn is_restless(&mut self, key: Key, stamp: u64) -> bool {
        let habit = self.habits.entry(key).or_default();
        if std::mem::replace(&mut habit.stamp, stamp) != stamp {
            (habit.edits, habit.picks) = (habit.edits.saturating_add(1), 0);
        }
        habit.picks += 1;
        if habit.picks > BUILD_COST {
            habit.edits = 0;
        }
        habit.edits > RESTLESS
    }
}

/// Around one instance of it, in its own space.
pub(super) fn bounds(posed: &Posed) -> Bounds {
    let corners = posed.reach().map(|reach| [reach.center - reach.half, reach.center + reach.half]);
    corners.map_or(NOTHING, |[min, max]| Bounds { min: min.into(), max: max.into() })
}

pub(super) fn instance(matrices: &Attribute, index: u32) -> Affine3A {
    let matrix = matrices.item(index as usize).and_then(|bytes| bytemuck::try_pod_read_unaligned::<Mat4>(bytes).ok());
    matrix.map_or(Affine3A::NAN, Affine3A::from_mat4)
}
