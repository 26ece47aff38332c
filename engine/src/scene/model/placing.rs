//! Where a model's copies start out, and what they are called.

use glam::{DVec3, Quat, Vec3};

use super::Model;
use crate::scene::Node;

/// What the user has chosen for the top node.
#[derive(Clone, Default)]
pub(crate) struct Placing {
    position: Option<DVec3>,
    rotation: Option<Quat>,
    scale: Option<Vec3>,
    name: Option<Box<str>>,
    render_order: Option<f64>,
}

impl Model {
    /// The same model, placed as by [`Node::at`].
    ///
    /// ```no_run
    /// # use trefoil::prelude::*;
    /// let (mut scene, fox) = (Scene::new(), Model::load("fox.glb")?);
    /// scene.add(fox.at(Vec3::X * 2.0));
    /// scene.add(fox.named("cub").scaled(Vec3::splat(0.5)));
    /// # Ok::<(), trefoil::Error>(())
    /// ```
    #[must_use]
    pub fn at(&self, position: impl Into<DVec3>) -> Self {
        self.placed(|placing| placing.position = Some(position.into()))
    }

    /// The same model, turned as by [`Node::rotated`].
    #[must_use]
    pub fn rotated(&self, rotation: Quat) -> Self {
        self.placed(|placing| placing.rotation = Some(rotation))
    }

    /// The same model, scaled as by [`Node::scaled`].
    #[must_use]
    pub fn scaled(&self, scale: Vec3) -> Self {
        self.placed(|placing| placing.scale = Some(scale))
    }

    /// The same model, with a name for [`Scene::find`](crate::Scene::find).
    #[must_use]
    pub fn named(&self, name: &str) -> Self {
        self.placed(|placing| placing.name = Some(name.into()))
    }

    /// The same model, with a [render order](crate::NodeMut::set_render_order) for all its meshes.
    #[must_use]
    pub fn with_render_order(&self, order: impl Into<f64>) -> Self {
        self.placed(|placing| placing.render_order = Some(order.into()))
    }

    fn placed(&self, change: impl FnOnce(&mut Placing)) -> Self {
        let mut model = self.clone();
        change(&mut model.placing);
        model
    }

    /// The node that holds a copy.
    pub(super) fn top(&self) -> Node {
        let Placing { position, rotation, scale, name, render_order } = &self.placing;
        let top = self.data.scenes[self.scene].top.clone();
        let top = position.iter().copied().fold(top, Node::at);
        let top = rotation.iter().copied().fold(top, Node::rotated);
        let top = scale.iter().copied().fold(top, Node::scaled);
        let top = name.as_deref().into_iter().fold(top, Node::named);
        render_order.iter().copied().fold(top, Node::with_render_order)
    }
}
