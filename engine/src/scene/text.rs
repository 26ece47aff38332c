//! Nodes that show text.

use super::node::Body;
use super::{Node, NodeMut};
use crate::draws::Traits;
use crate::text::Text;

impl Node {
    /// A node that shows `text`: flat in its XY plane, or as a label that [faces the camera](Text::facing_camera).
    pub fn text(text: &Text) -> Self {
        let mut node = Self::new();
        node.body.show(text);
        node
    }
}

impl NodeMut<'_> {
    /// Has it show this text, in place of any text or mesh that it had.
    pub fn set_text(&mut self, text: &Text) -> &mut Self {
        self.scene.restyle(self.key).show(text);
        self
    }
}

impl Body {
    fn show(&mut self, text: &Text) {
        let key = text.geometry_key(text.placing);
        let old = self.attach().text.replace((key, text.traits()));
        let kept = self.mesh.take().filter(|_| old.is_some_and(|(known, _)| known == key));
        let geometry = kept.map_or_else(|| text.geometry(text.placing), |(geometry, _)| geometry);
        (self.mesh, self.is_group) = (Some((geometry, text.base().clone())), false);

        // What the user has set on the node stays, unless this text asks for something else than the last.
        let (before, now) = (old.map_or(Traits::DEFAULT, |(_, traits)| traits), text.traits());
        if before.cast_shadow != now.cast_shadow {
            self.traits.cast_shadow = now.cast_shadow;
        }
        if before.frustum_culled != now.frustum_culled {
            self.traits.frustum_culled = now.frustum_culled;
        }
        if before.render_order != now.render_order {
            self.traits.render_order = now.render_order;
        }

        let attached = self.attach();
        attached.materials = None;
        attached.overrides.values.retain(|(name, _, is_offered)| !(*is_offered && name == "color"));
        text.cut(text.placing, &mut attached.overrides);
        text.values().into_iter().flatten().for_each(|(name, value)| attached.overrides.set(name, value, true));
    }
}
