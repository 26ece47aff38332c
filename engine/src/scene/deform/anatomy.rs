//! Where the bones and the normals are in the present pose, for drawing them.

use std::sync::Arc;

use foldhash::HashSet;
use glam::{Vec3, Vec4};

use crate::assets::Attribute;
use crate::scene::worlds::Worlds;
use crate::scene::{Key, Scene};

impl Scene {
    /// The parent's place and the child's, for each bone at or below `top` or of a skin there.
    pub(crate) fn bones(&self, top: Key) -> Vec<[Vec3; 2]> {
        let rigs = self.subtree(top).filter_map(|key| self.deforms.rigs.get(&key));
        let mut bones = Vec::from_iter(rigs.flat_map(|rig| rig.skeleton.bones.iter().copied()));
        if bones.is_empty() {
            bones.extend(self.subtree(top));
        }
        bones.sort_unstable();
        bones.dedup();
        let (known, worlds) = (HashSet::from_iter(&bones), Worlds::new(self));
        let ends = |&bone: &Key| {
            let parent = self.motions.get(bone)?.parent.filter(|parent| known.contains(parent))?;
            Some([parent, bone].map(|key| worlds.of(key).position.as_vec3()))
        };
        bones.iter().filter_map(ends).collect()
    }

    /// The place and the normal of each vertex that shows at and below `top`.
    pub(crate) fn normals(&self, top: Key) -> Vec<[Vec3; 2]> {
        let (worlds, mut all) = (Worlds::new(self), Vec::new());
        for mut posed in self.shown(top).filter_map(|key| self.posed(key, &worlds)) {
            let Some(normals) = posed.data.attribute("normal").cloned() else { continue };
            let points = posed.vertices();
            // Posing is linear but for a shift, so a posed normal is the posed vector less the posed zero.
            let mut pose = |vectors: Attribute, morphs: bool| {
                let data = Arc::make_mut(&mut posed.data);
                data.set_attribute("position", vectors);
                for target in &mut data.morph_targets {
                    target.changes[0] = target.changes[1].clone().filter(|_| morphs);
                }
                posed.vertices()
            };
            let zeroes = vec![Vec4::ZERO; normals.len()];
            let (tips, roots) = (pose(normals, true), pose(zeroes.into(), false));
            for place in &posed.places {
                let turn = place.axes.inverse_or_zero().transpose();
                all.extend(points.iter().zip(tips.iter().zip(&roots)).map(|(point, (tip, root))| {
                    [place.point(point.as_dvec3()).as_vec3(), (turn * (tip - root)).normalize_or_zero()]
                }));
            }
        }
        all
    }
}
