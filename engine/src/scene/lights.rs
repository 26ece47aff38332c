//! Lights as nodes of a scene.

use std::sync::Arc;

use glam::DVec3;

use super::{Addable, Key, Node, NodeId, NodeMut, NodeRef, Scene};
use crate::assets::Texture;
use crate::draws::{Aim, Light, LightKind, LightProbe, Pattern, PlacedLight};
use crate::seal::Seal;
use crate::{Error, Result};

/// A node's light.
#[derive(Clone)]
pub(crate) struct Lamp {
    pub light: Light,
    /// The node that it shines at, whatever its aim.
    pub target: Option<Key>,
    pub pattern: Option<Arc<Pattern>>,
}

/// The nodes that hold a light, in the order they were added.
#[derive(Default)]
pub(super) struct Lamps {
    /// Some may be gone: they are swept out together, since finding each would take a search.
    pub keys: Vec<Key>,
    gone: usize,
}

impl Lamps {
    pub fn remove_one(&mut self, exists: impl Fn(Key) -> bool) {
        self.gone += 1;
        if 2 * self.gone > self.keys.len() {
            self.keys.retain(|&key| exists(key));
            self.gone = 0;
        }
    }
}

impl Light {
    /// A node at `position` that holds this light.
    pub fn at(self, position: impl Into<DVec3>) -> Node {
        Node::from(self).at(position)
    }
}

impl Node {
    fn lamp(light: Light, pattern: Option<Arc<Pattern>>) -> Self {
        let mut node = Self::new();
        node.body.attach().lamp = Some(Box::new(Lamp { light, target: None, pattern }));
        node.body.is_group = false;
        node
    }
}

impl From<Light> for Node {
    fn from(light: Light) -> Self {
        Self::lamp(light, None)
    }
}

impl From<LightProbe> for Node {
    fn from(probe: LightProbe) -> Self {
        let (light, pattern) = probe.parts();
        Self::lamp(light, Some(pattern))
    }
}

impl Addable for LightProbe {
    fn add_to(self, scene: &mut Scene, _: Seal) -> NodeId {
        scene.insert(self.into(), None)
    }
}

impl Addable for Light {
    fn add_to(self, scene: &mut Scene, _: Seal) -> NodeId {
        scene.insert(self.into(), None)
    }
}

impl Scene {
    /// For changing the light that a node holds.
    pub fn light_mut(&mut self, id: NodeId) -> Result<&mut Light> {
        Ok(&mut self.lamp_mut(id)?.light)
    }

    /// Keeps a directional, spot or rectangular light shining at a node, wherever that goes. `None` goes back to its [`Aim`].
    pub fn set_light_target(&mut self, light: NodeId, target: Option<NodeId>) -> Result<()> {
        self.lamp_mut(light)?.target = target.map(|target| self.key(target)).transpose()?;
        Ok(())
    }

    /// Has a spot light project `map`, as a slide. The picture spans its cone, upright. `None` takes it away.
    pub fn set_light_map(&mut self, light: NodeId, map: Option<&Texture>) -> Result<()> {
        let lamp = self.lamp_mut(light)?;
        if !matches!(lamp.light.kind, LightKind::Spot { .. }) {
            return Err(Error::NotFound("this node holds no spot light, and only that projects a map".into()));
        }
        lamp.pattern = map.map(|map| Arc::new(Pattern::Map(map.clone())));
        Ok(())
    }

    fn lamp_mut(&mut self, id: NodeId) -> Result<&mut Lamp> {
        let key = self.key(id)?;
        let lamp = self.members[key].body.attached.as_mut().and_then(|attached| attached.lamp.as_deref_mut());
        lamp.ok_or_else(|| Error::NotFound("this node holds no light".into()))
    }

    /// Puts the lights that have a shadow now before the others, for good.
    pub(crate) fn sort_lights(&mut self) {
        let lamp = |key| self.members.get(key)?.body.attached.as_ref()?.lamp.as_deref();
        self.lamps.keys.sort_by_key(|&key| lamp(key).is_none_or(|lamp| lamp.light.shadow.is_none()));
    }

    pub(crate) fn has_lights(&self) -> bool {
        !self.lamps.keys.is_empty()
    }

    /// The lights that are shown, as of the last update.
    pub(crate) fn placed_lights(&self) -> impl Iterator<Item = PlacedLight> {
        self.lamps
            .keys
            .iter()
            .copied()
            .filter(|&key| self.inherited.get(key).is_some_and(|inherited| inherited.shown))
            .filter_map(|key| {
                let body = &self.members[key].body;
                let Lamp { mut light, target, ref pattern } = **body.attached.as_ref()?.lamp.as_ref()?;
                let world = self.updated_world(key);
                let position = world.point(DVec3::ZERO);
                let mut back = (world.point(DVec3::Z) - position).as_vec3();
                let mut side = world.axes.x_axis.into();
                if let Some(target) = target.filter(|&target| self.members.contains_key(target)) {
                    back = (position - self.updated_world(target).point(DVec3::ZERO)).as_vec3();
                    (light.aim, side) = (Aim::Forward, glam::Vec3::ZERO);
                }
                let placed = PlacedLight::new(light, position, back, body.traits.layers);
                Some(PlacedLight { side, pattern: pattern.clone(), ..placed })
            })
    }
}

impl<'a> NodeRef<'a> {
    /// The light that it holds.
    pub fn light(self) -> Option<&'a Light> {
        Some(&self.body().attached.as_ref()?.lamp.as_ref()?.light)
    }
}

impl NodeMut<'_> {
    /// Whether its mesh shadows others, under a light that has a shadow. On by default.
    pub fn set_cast_shadow(&mut self, cast: bool) -> &mut Self {
        self.set_traits("set_cast_shadow", |traits| traits.cast_shadow = cast)
    }

    /// Whether shadows fall on its mesh. On by default.
    pub fn set_receive_shadow(&mut self, receive: bool) -> &mut Self {
        self.set_traits("set_receive_shadow", |traits| traits.receive_shadow = receive)
    }
}
