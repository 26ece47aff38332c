//! A geometry's triangles, lines or points, and a tree over them that serves every pose.

use std::any::Any;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Vec3, Vec3A};

use super::pulls::Pulls;
use super::tree::{NOTHING, Tree, dot};
use crate::assets::{Attribute, Bounds, GeometryData, Primitive};
use crate::scene::deform::{Posed, first_weights};

/// Kept with the geometry until that is edited. A pose changes no box here: it is applied to those that a ray visits.
struct Pickable {
    tree: Tree,
    /// For each morph target and each node, the box around the changes of its vertices.
    morphs: Vec<OnceLock<Vec<Bounds>>>,
    /// For each node.
    pulls: OnceLock<Vec<Pulls>>,
}

/// A mesh in its pose, in its own space. An *item* is one of its triangles, lines or points.
pub(super) struct Shape<'a> {
    pub data: &'a GeometryData,
    range: Range<u32>,
    positions: &'a Attribute,
    /// The number, the changes and the weight of each target that is blended in.
    morphs: Vec<(usize, &'a Attribute, f32)>,
    /// Empty if it is not skinned.
    skin: Vec<(&'a Attribute, &'a Attribute)>,
    joints: &'a [Affine3A],
}

impl<'a> Shape<'a> {
    /// `None` if it is not drawn.
    pub fn new(posed: &'a Posed) -> Option<Self> {
        let data = &*posed.data;
        let positions = data.attribute("position").filter(|_| data.derived().fault.is_none())?;
        let targets = data.morph_targets.iter().zip(posed.weights).enumerate().filter(|(_, (_, w))| **w != 0.0);
        let morphs = targets.filter_map(|(index, (target, &w))| Some((index, target.changes[0].as_ref()?, w)));
        let skin = data.joint_sets().filter(|_| !posed.joints.is_empty()).collect();
        Some(Self { data, range: data.range(None), positions, morphs: morphs.collect(), skin, joints: &posed.joints })
    }

    pub fn len(&self) -> u32 {
        let corners = self.range.len() as u32;
        corners.saturating_sub((self.data.primitive == Primitive::LineStrip).into()) / self.stride()
    }

    /// How many indices lie between the first corners of two items.
    pub fn stride(&self) -> u32 {
        match self.data.primitive {
            Primitive::Triangles => 3,
            Primitive::Lines => 2,
            _ => 1,
        }
    }

    /// Where an item's first corner is among the indices.
    pub fn start(&self, item: u32) -> u32 {
        self.range.start + item * self.stride()
    }

    /// The vertices of an item. A line or a point repeats its last.
    #[inline]
    pub fn corners(&self, item: u32) -> [usize; 3] {
        let first = self.start(item);
        let places = match self.data.primitive {
            Primitive::Triangles => [first, first + 1, first + 2],
            Primitive::Points => [first; 3],
            _ if first + 1 == self.range.end => [first, self.range.start, self.range.start],
            _ => [first, first + 1, first + 1],
        };
        places.map(|place| self.data.indices.as_ref().map_or(place, |indices| indices.list[place as usize]) as usize)
    }

    #[inline]
    pub fn vertex(&self, index: usize) -> Vec3A {
        let changes = self.morphs.iter().map(|&(_, changes, weight)| weight * read(changes, index));
        let vertex = Vec3A::from(changes.fold(read(self.positions, index), |sum, change| sum + change));
        if self.skin.is_empty() {
            return vertex;
        }
        let pull = |(joint, weight): (usize, f32)| Some(weight * self.joints.get(joint)?.transform_point3a(vertex));
        self.influences(index).filter_map(pull).sum()
    }

    /// The joints that move a vertex, with their weights.
    fn influences(&self, index: usize) -> impl Iterator<Item = (usize, f32)> {
        let sets = self.skin.iter().filter_map(move |(joints, weights)| joints.get(index).zip(weights.get(index)));
        let more = sets.clone().nth(1);
        let sets = sets.enumerate().map(move |(set, (joints, weights))| match more {
            Some((_, more)) if set == 0 => (joints, first_weights(weights, more)),
            _ => (joints, weights),
        });
        let all = sets.flat_map(|(joints, weights)| (0..4).map(move |slot| (joints[slot] as usize, weights[slot])));
        all.filter(|(_, weight)| *weight != 0.0)
    }

    /// Its tree, and what gives a node's box in this pose.
    pub fn tree(&self) -> Option<(&'a Tree, impl Fn(usize) -> Bounds)> {
        let known: &dyn Any = &**self.data.pickable.get_or_init(|| Arc::new(self.build()));
        let Pickable { tree, morphs, pulls } = known.downcast_ref()?;
        let changes = |&(index, changes, weight): &(usize, &Attribute, f32)| {
            let fit = || tree.fold(NOTHING, |item| self.around(item, |at| read(changes, at)), |a, b| a.union(*b));
            (morphs[index].get_or_init(fit), weight)
        };
        let changes: Vec<_> = self.morphs.iter().map(changes).collect();
        let of_item = |item| {
            let [a, b, c] = self.corners(item).map(|vertex| Pulls::of(self.influences(vertex)));
            a.join(&b).join(&c)
        };
        let pulls =
            (!self.skin.is_empty()).then(|| pulls.get_or_init(|| tree.fold(Pulls::default(), of_item, Pulls::join)));
        let joints = self.joints;
        Some((tree, move |node: usize| {
            let morphed = changes.iter().fold(tree.boxes[node], |Bounds { min, max }, (changes, weight)| {
                let (a, b) = (changes[node].min * weight, changes[node].max * weight);
                Bounds { min: min + a.min(b), max: max + a.max(b) }
            });
            pulls.map_or(morphed, |pulls| pulls[node].bend(morphed, joints))
        }))
    }

    fn build(&self) -> Pickable {
        let positions: Vec<Vec3> = self.positions.iter().map(|position| position.truncate()).collect();
        let position = |at: usize| positions.get(at).copied().unwrap_or_default();
        let morphs = self.data.morph_targets.iter().map(|_| OnceLock::new()).collect();
        Pickable { tree: Tree::new(self.len(), |item| self.around(item, position)), morphs, pulls: OnceLock::new() }
    }

    #[inline]
    fn around(&self, item: u32, point: impl Fn(usize) -> Vec3) -> Bounds {
        let [a, b, c] = self.corners(item).map(|vertex| dot(point(vertex)));
        a.union(b).union(c)
    }
}

#[inline]
fn read(attribute: &Attribute, index: usize) -> Vec3 {
    attribute.get(index).unwrap_or_default().truncate()
}
