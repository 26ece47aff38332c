//! Which meshes a node's setters reach, and what is said when there are none.

use super::{Key, NodeMut, Scene};
use crate::draws::Traits;

impl NodeMut<'_> {
    /// Changes the node's own mesh or, if it has none, each mesh below it.
    #[inline]
    pub(super) fn each_mesh(&mut self, call: &'static str, mut change: impl FnMut(&mut Scene, Key)) -> &mut Self {
        if self.scene.has_mesh(self.key) {
            change(self.scene, self.key);
        } else if !self.scene.change_meshes(self.key, &mut change) {
            let is_shadow = call == "set_cast_shadow" && self.scene.members[self.key].body.is_lamp();
            let why = "has no mesh at or below it";
            self.warn(call, if is_shadow { "is a light: give that a shadow with `Light::with_shadow`" } else { why });
        }
        self
    }

    /// The node keeps the setting too, for a model that is reloaded.
    pub(super) fn set_traits(&mut self, call: &'static str, change: impl Fn(&mut Traits)) -> &mut Self {
        change(&mut self.scene.members[self.key].body.traits);
        self.each_mesh(call, |scene, key| change(&mut scene.restyle(key).traits))
    }

    /// For a call that makes sense on one mesh only. It warns if the node is none.
    pub(crate) fn is_mesh(&mut self, call: &'static str) -> bool {
        let is_mesh = self.scene.has_mesh(self.key);
        if !is_mesh {
            self.warn(call, "is no mesh; `Scene::parts` finds the meshes of a model");
        }
        is_mesh
    }

    /// Says why a call does nothing, once for each scene.
    #[cold]
    pub(super) fn warn(&mut self, call: &'static str, why: &str) {
        if !self.scene.warned.contains(&call) {
            self.scene.warned.push(call);
            let name = self.scene.members[self.key].body.name.as_deref().filter(|name| !name.is_empty());
            let node = name.map_or("its node".into(), |name| format!("the node `{name}`"));
            log::warn!("`{call}` has no effect: {node} {why}");
        }
    }
}

impl Scene {
    #[inline]
    pub(super) fn has_mesh(&self, key: Key) -> bool {
        self.members[key].body.mesh.is_some()
    }

    /// Returns whether there is any mesh at or below `top`.
    pub(super) fn change_meshes(&mut self, top: Key, change: &mut dyn FnMut(&mut Self, Key)) -> bool {
        let (mut next, mut found) = (Some(top), false);
        while let Some(key) = next {
            next = self.after(key, top);
            if self.has_mesh(key) {
                change(self, key);
                found = true;
            }
        }
        found
    }

    /// The top node of the nearest model at or above `key`.
    #[cfg_attr(not(feature = "model"), expect(unused_variables))]
    pub(super) fn model_top(&self, key: Key) -> Option<Key> {
        #[cfg(feature = "model")]
        return self.model_of(self.id(key)).ok().map(|(top, _)| top);
        #[cfg(not(feature = "model"))]
        None
    }
}
