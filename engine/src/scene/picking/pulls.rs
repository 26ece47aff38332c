//! Bounds some skinned vertices in any pose, without visiting them.

use glam::{Affine3A, Vec2, Vec3};
use smallvec::SmallVec;

use super::tree::{NOTHING, dot, moved};
use crate::assets::Bounds;

/// The least and the most weight that each joint has among some vertices, and the same for the sum of their weights.
#[derive(Clone, Default)]
pub(super) struct Pulls {
    joints: SmallVec<[(u32, Vec2); 3]>,
    sum: Vec2,
}

impl Pulls {
    /// For one vertex.
    pub fn of(influences: impl Iterator<Item = (usize, f32)>) -> Self {
        let mut pulls = Self::default();
        for (joint, weight) in influences {
            pulls.sum += weight;
            match pulls.joints.iter_mut().find(|(known, _)| *known == joint as u32) {
                Some((_, weights)) => *weights += weight,
                None => pulls.joints.push((joint as u32, Vec2::splat(weight))),
            }
        }
        pulls
    }

    pub fn join(&self, other: &Self) -> Self {
        let span = |a: Vec2, b: Vec2| Vec2::new(a.x.min(b.x), a.y.max(b.y));
        let shared =
            self.joints.iter().map(|&(joint, own)| (joint, span(own, other.weights(joint).unwrap_or_default())));
        let added = other.joints.iter().filter(|(joint, _)| self.weights(*joint).is_none());
        let added = added.map(|&(joint, weights)| (joint, span(weights, Vec2::ZERO)));
        Self { joints: shared.chain(added).collect(), sum: span(self.sum, other.sum) }
    }

    fn weights(&self, joint: u32) -> Option<Vec2> {
        self.joints.iter().find(|(known, _)| *known == joint).map(|(_, weights)| *weights)
    }

    /// A box that holds the vertices, which `rest` holds before they are skinned.
    pub fn bend(&self, rest: Bounds, joints: &[Affine3A]) -> Bounds {
        let place = |joint: u32| joints.get(joint as usize).map_or(dot(Vec3::ZERO), |joint| moved(rest, joint));
        let places: SmallVec<[_; 8]> = self.joints.iter().map(|&(joint, weights)| (place(joint), weights)).collect();
        if places.is_empty() {
            return dot(Vec3::ZERO);
        }
        // A vertex is the sum of `weight * (place - middle)`, and `sum * middle`. That is tight where weights vary little.
        let hull = places.iter().fold(NOTHING, |hull, (place, _)| hull.union(*place));
        let middle = hull.center();
        let summed = places.iter().fold(times(dot(middle), self.sum), |sum, (place, weights)| {
            let term = times(Bounds { min: place.min - middle, max: place.max - middle }, *weights);
            Bounds { min: sum.min + term.min, max: sum.max + term.max }
        });
        if places.iter().any(|(_, weights)| weights.x < 0.0) {
            return summed;
        }
        // Where they vary much, it is better to know that it lies between its joints' places.
        let hull = times(hull, self.sum);
        Bounds { min: summed.min.max(hull.min), max: summed.max.min(hull.max) }
    }
}

/// The box around each point of `bounds` times each number from `factors.x` to `factors.y`.
fn times(bounds: Bounds, factors: Vec2) -> Bounds {
    let by = |factor: f32| dot(bounds.min * factor).union(dot(bounds.max * factor));
    by(factors.x).union(by(factors.y))
}
