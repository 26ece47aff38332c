//! How a frame lets others look into its picture.

use std::sync::Arc;

use crate::draws::DrawList;
use crate::render::{Painter, Pass};
use crate::scene::Scene;

pub(crate) trait Inspector: Send + Sync {
    /// Is shown each list of the user's, and again without its scene when the frame ends.
    fn see(&mut self, list: &Arc<DrawList>, scene: Option<&Scene>);

    /// Runs when `pass` has been drawn.
    fn inspect(self: Box<Self>, painter: &mut Painter, pass: &Pass);
}

/// Looks into a pass as it was composed, though it was drawn in parts.
struct OfWhole(Box<dyn Inspector>, Pass);

impl Inspector for OfWhole {
    fn see(&mut self, list: &Arc<DrawList>, scene: Option<&Scene>) {
        self.0.see(list, scene);
    }

    fn inspect(self: Box<Self>, painter: &mut Painter, _: &Pass) {
        self.0.inspect(painter, &self.1);
    }
}

impl super::Renderer {
    /// Shows `whole` to those that are to look into the pass with its id.
    pub(crate) fn inspect_as(&mut self, whole: &Pass) {
        let own: Vec<_> = self.inspectors.extract_if(.., |(id, _)| *id == whole.id).collect();
        for (id, inspector) in own {
            self.inspectors.push((id, Box::new(OfWhole(inspector, whole.clone()))));
        }
    }
}
