//! Levels of detail: nodes that show one of their children, by how far away the camera is.

use glam::DVec3;
use smallvec::SmallVec;

use super::{Addable, Key, NodeId, Scene, World};
use crate::Result;

/// So many views keep a level of their own. One more takes the place of the oldest.
const MOST_VIEWS: usize = 16;

struct Level {
    node: Key,
    distance: f64,
    hysteresis: f64,
}

#[derive(Default)]
pub(super) struct Levels {
    /// The nearest first.
    levels: Vec<Level>,
    /// The one that a view starts from.
    first: usize,
    /// The one that each view showed last, by the view's id.
    shown: SmallVec<[(u64, usize); 2]>,
}

impl Levels {
    fn choose(&mut self, view: u64, distance: f64) -> usize {
        let place = self.shown.iter().position(|(id, _)| *id == view).unwrap_or_else(|| {
            self.shown.drain(..self.shown.len().saturating_sub(MOST_VIEWS - 1));
            self.shown.push((view, self.first));
            self.shown.len() - 1
        });
        let before = self.shown[place].1;
        let is_reached = |(index, level): &(usize, &Level)| {
            distance >= level.distance * if *index <= before { 1.0 - level.hysteresis } else { 1.0 }
        };
        self.shown[place].1 = self.levels.iter().enumerate().skip(1).take_while(is_reached).count();
        self.shown[place].1
    }
}

impl Scene {
    /// Adds something below `parent` as a level of detail: of those, each view shows only the last whose `distance` its
    /// camera has reached. Coming back, the camera must be nearer by the share `hysteresis`, so that none flickers.
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// # let (fine, coarse, bark) = (Geometry::sphere(1.0), Geometry::cube(1.0), Material::lambert());
    /// let mut scene = Scene::new();
    /// let tree = scene.add(Node::new().at(vec3(4.0, 0.0, -9.0)));
    /// scene.add_level(tree, Node::mesh(&fine, &bark), 0.0, 0.0)?;
    /// scene.add_level(tree, Node::mesh(&coarse, &bark), 20.0, 0.1)?;
    /// scene.add_level(tree, Node::new(), 200.0, 0.1)?; // nothing at all
    /// # Ok::<(), trefoil::Error>(())
    /// ```
    #[doc(alias("LOD", "addLevel"))]
    pub fn add_level(&mut self, parent: NodeId, thing: impl Addable, distance: f32, hysteresis: f32) -> Result<NodeId> {
        let node = self.add_to(parent, thing)?;
        self.make_level(parent.key, node.key, distance.into(), hysteresis.into());
        Ok(node)
    }

    /// Until the scene is drawn, the nearest level shows.
    pub(crate) fn make_level(&mut self, parent: Key, node: Key, distance: f64, hysteresis: f64) {
        let levels = &mut self.levels.entry(parent).or_default().levels;
        let place = levels.partition_point(|level| level.distance <= distance.abs());
        levels.insert(place, Level { node, distance: distance.abs(), hysteresis: hysteresis.clamp(0.0, 1.0) });
        if let Some(hidden) = levels.get(place.max(1)).map(|level| level.node) {
            self.show_level(hidden, false);
        }
    }

    /// Shows the levels that a view needs, of a scene that is placed at `base`.
    pub(crate) fn choose_levels(&mut self, view: u64, base: World, eye: DVec3) {
        let mut all = std::mem::take(&mut self.levels);
        all.retain(|&parent, of_node| {
            of_node.levels.retain(|level| self.motions.get(level.node).is_some_and(|node| node.parent == Some(parent)));
            if !of_node.levels.is_empty() {
                let chosen = of_node.choose(view, eye.distance(base.point(self.world(parent).position)));
                of_node
                    .levels
                    .iter()
                    .enumerate()
                    .for_each(|(index, level)| self.show_level(level.node, index == chosen));
            }
            !of_node.levels.is_empty()
        });
        self.levels = all;
    }

    /// Starts every view at the levels that a camera at `eye` has when it comes from far away, as in three.js.
    #[cfg(feature = "three-json")]
    pub(crate) fn start_levels(&mut self, eye: DVec3) {
        self.levels.values_mut().for_each(|of_node| of_node.first = usize::MAX);
        self.choose_levels(0, World::IDENTITY, eye);
        self.levels.values_mut().for_each(|of_node| of_node.first = of_node.shown.pop().map_or(0, |(_, level)| level));
    }

    #[cfg(feature = "diagnostics")]
    pub(crate) fn is_level(&self, node: Key) -> bool {
        let siblings = self.motions[node].parent.and_then(|parent| self.levels.get(&parent));
        siblings.is_some_and(|siblings| siblings.levels.iter().any(|level| level.node == node))
    }

    fn show_level(&mut self, node: Key, visible: bool) {
        if self.members.get(node).is_some_and(|member| member.body.visible != visible) {
            self.restyle(node).visible = visible;
        }
    }
}
