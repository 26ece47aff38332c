//! A bounding volume hierarchy over anything that has a number and a box.

use std::cell::Cell;
use std::ops::Range;

use glam::{Affine3A, Vec3, Vec3A};

use crate::assets::Bounds;

/// The most items in a leaf.
const LEAF: usize = 8;

pub(super) const NOTHING: Bounds = Bounds { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

/// A full binary tree: node 1 is the root, and the children of `n` are `2n` and `2n + 1`. Each halves its items.
pub(super) struct Tree {
    items: Vec<u32>,
    leaves: usize,
    /// For each node.
    pub boxes: Vec<Bounds>,
}

impl Tree {
    /// It leaves out the items that are nowhere.
    pub fn new(count: u32, bounds: impl Fn(u32) -> Bounds) -> Self {
        let centers = (0..count).map(|item| (bounds(item).center(), item));
        let mut centers: Vec<_> = centers.filter(|(center, _)| center.is_finite()).collect();
        let leaves = centers.len().div_ceil(LEAF).next_power_of_two();
        split(&mut centers, 0..leaves, leaves);
        let mut tree = Self { items: centers.into_iter().map(|(_, item)| item).collect(), leaves, boxes: Vec::new() };
        tree.boxes = tree.fold(NOTHING, bounds, |a, b| a.union(*b));
        tree
    }

    /// For each node, the values of all the items below it, joined. Every leaf has some, unless the tree has none.
    pub fn fold<T: Clone>(&self, none: T, value: impl Fn(u32) -> T, join: impl Fn(&T, &T) -> T) -> Vec<T> {
        let mut all = vec![none; 2 * self.leaves];
        for node in (1..all.len()).rev() {
            let joined = match self.items_of(node) {
                Some(items) => items.iter().map(|&item| value(item)).reduce(|a, b| join(&a, &b)),
                None => Some(join(&all[2 * node], &all[2 * node + 1])),
            };
            if let Some(joined) = joined {
                all[node] = joined;
            }
        }
        all
    }

    /// Visits the items of each leaf that a ray `enters` within `limit`, nearer ones first. A visit may lower that.
    pub fn walk(&self, enters: impl Fn(usize) -> Option<f32>, limit: &Cell<f32>, mut visit: impl FnMut(u32)) {
        let entered = |node| Some((node, enters(node)?));
        let mut waiting = smallvec::SmallVec::<[_; 32]>::new();
        waiting.extend(entered(1).filter(|_| !self.items.is_empty()));
        while let Some((node, entry)) = waiting.pop() {
            if entry > limit.get() {
                continue;
            }
            if let Some(items) = self.items_of(node) {
                items.iter().for_each(|&item| visit(item));
                continue;
            }
            match [entered(2 * node), entered(2 * node + 1)] {
                [Some(first), Some(second)] if first.1 < second.1 => waiting.extend([second, first]),
                both => waiting.extend(both.into_iter().flatten()),
            }
        }
    }

    /// `None` if it is no leaf.
    fn items_of(&self, node: usize) -> Option<&[u32]> {
        let leaf = node.checked_sub(self.leaves)?;
        let [start, end] = [leaf, leaf + 1].map(|leaf| first_item(leaf, self.leaves, self.items.len()));
        Some(&self.items[start..end])
    }
}

fn first_item(leaf: usize, leaves: usize, items: usize) -> usize {
    (items as u64 * leaf as u64 / leaves as u64) as usize
}

/// Parts the items of these leaves across the axis along which they are most spread, and then each half.
fn split(all: &mut [(Vec3, u32)], own: Range<usize>, leaves: usize) {
    if own.len() < 2 {
        return;
    }
    let half = own.start + own.len() / 2;
    let [start, middle, end] = [own.start, half, own.end].map(|leaf| first_item(leaf, leaves, all.len()));
    let items = &mut all[start..end];
    let axis = items.iter().fold(NOTHING, |spread, (center, _)| spread.union(dot(*center))).size().max_position();
    items.select_nth_unstable_by(middle - start, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    split(all, own.start..half, leaves);
    split(all, half..own.end, leaves);
}

#[inline]
pub(super) fn dot(point: Vec3) -> Bounds {
    Bounds { min: point, max: point }
}

/// The box around one that is moved by a matrix.
#[inline]
pub(super) fn moved(bounds: Bounds, matrix: &Affine3A) -> Bounds {
    let center = matrix.transform_point3a(bounds.center().into());
    let half = matrix.matrix3.abs() * Vec3A::from(bounds.size() / 2.0);
    Bounds { min: (center - half).into(), max: (center + half).into() }
}
