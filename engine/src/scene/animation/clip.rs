//! A clip that belongs to no model: its tracks name their nodes.

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::keyframes::{Interpolation, Keyframes};

/// Keys for nodes that go by name. Build one, or take it from a model; [`Scene::add_clip`](crate::Scene::add_clip)
/// then gives it to any nodes of those names.
///
/// Each key is a time in seconds and a value. The name `""` stands for the node that the clip is added to.
///
/// ```
/// # use trefoil::prelude::*;
/// use trefoil::Clip;
///
/// let hop = Clip::new("Hop").with_positions("", [(0.0, Vec3::ZERO), (0.5, Vec3::Y), (1.0, Vec3::ZERO)]);
/// let mut scene = Scene::new();
/// let ball = scene.add(Node::new());
/// scene.add_clip(ball, &hop)?;
/// scene.play(ball, "Hop")?.seek(0.25);
/// assert_eq!(scene.node(ball)?.position().y, 0.5);
/// # Ok::<(), trefoil::Error>(())
/// ```
#[doc(alias("AnimationClip", "KeyframeTrack"))]
#[derive(Clone)]
#[must_use]
pub struct Clip {
    pub(crate) name: String,
    pub(crate) duration: f32,
    pub(crate) tracks: Vec<NamedTrack>,
    /// What it changed in its own model that no node's name stands for.
    pub(crate) left_behind: Vec<String>,
    interpolation: Interpolation,
}

#[derive(Clone)]
pub(crate) struct NamedTrack {
    pub node: String,
    /// How many nodes of that name come before it.
    pub namesakes: usize,
    pub property: Property,
    /// The first of the property's numbers that it drives.
    pub first: usize,
    pub keys: Arc<Keyframes>,
}

#[derive(Clone)]
pub(crate) enum Property {
    Position,
    Rotation,
    Scale,
    Visible,
    Light,
    /// A morph target's name and, if it came from a mesh, its place there.
    Morph(String, Option<usize>),
}

impl Clip {
    /// A clip with no tracks yet.
    pub fn new(name: &str) -> Self {
        let (tracks, left_behind) = Default::default();
        Self { name: name.into(), duration: 0.0, tracks, left_behind, interpolation: Interpolation::Linear }
    }

    /// Gives it another name to be played by.
    pub fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The name that it is played by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The time of its last key.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// How the tracks that are added from here on go from key to key. Linear at first.
    pub fn with_interpolation(self, interpolation: Interpolation) -> Self {
        Self { interpolation, ..self }
    }

    /// Moves a node within its parent.
    pub fn with_positions(self, node: &str, keys: impl IntoIterator<Item = (f32, Vec3)>) -> Self {
        self.with_track(node, Property::Position, keys.into_iter().map(|(time, key)| (time, key.to_array())).collect())
    }

    /// Turns a node. It takes the short way between keys, so a whole turn needs four.
    pub fn with_rotations(self, node: &str, keys: impl IntoIterator<Item = (f32, Quat)>) -> Self {
        let keys = keys.into_iter().map(|(time, key)| (time, (key / key.length()).to_array()));
        self.with_track(node, Property::Rotation, keys.collect())
    }

    /// Scales a node.
    pub fn with_scales(self, node: &str, keys: impl IntoIterator<Item = (f32, Vec3)>) -> Self {
        self.with_track(node, Property::Scale, keys.into_iter().map(|(time, key)| (time, key.to_array())).collect())
    }

    /// Shows and hides a node, at each key's very time.
    pub fn with_visibility(self, node: &str, keys: impl IntoIterator<Item = (f32, bool)>) -> Self {
        self.with_track(node, Property::Visible, keys.into_iter().map(|(time, key)| (time, [key.into()])).collect())
    }

    /// Blends in a morph target, in every mesh at or below a node that has it.
    pub fn with_morph_weights(self, node: &str, target: &str, keys: impl IntoIterator<Item = (f32, f32)>) -> Self {
        let keys = keys.into_iter().map(|(time, key)| (time, [key]));
        self.with_track(node, Property::Morph(target.into(), None), keys.collect())
    }

    fn with_track<const N: usize>(mut self, node: &str, property: Property, mut keys: Vec<(f32, [f32; N])>) -> Self {
        let is_sound = keys.iter().all(|(time, key)| time.is_finite() && key.iter().all(|number| number.is_finite()));
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        if matches!(property, Property::Rotation) {
            // A rotation has two signs, and a curve through its numbers needs the nearer.
            for next in 1..keys.len() {
                if keys[next - 1].1.iter().zip(keys[next].1).map(|(a, b)| a * b).sum::<f32>() < 0.0 {
                    keys[next].1 = keys[next].1.map(|number| -number);
                }
            }
        }
        let times = keys.iter().map(|(time, _)| *time).collect();
        let values: Vec<f32> = keys.iter().flat_map(|(_, key)| *key).collect();
        let joins_up = keys.first().map(|(_, key)| key) == keys.last().map(|(_, key)| key);
        let keys = match self.interpolation {
            _ if matches!(property, Property::Visible) => Keyframes::new(times, values, N, Interpolation::Step),
            Interpolation::Cubic => Keyframes::smooth(times, &values, N, joins_up),
            plain => Keyframes::new(times, values, N, plain),
        };
        let Some(keys) = keys.filter(|_| is_sound) else {
            let fault = if is_sound { "no keys" } else { "a key that is not finite" };
            log::warn!("the clip `{}` leaves out a track for `{node}`, which has {fault}", self.name);
            return self;
        };
        self.duration = self.duration.max(keys.end());
        self.tracks.push(NamedTrack { node: node.into(), namesakes: 0, property, first: 0, keys: keys.into() });
        self
    }
}

impl std::fmt::Debug for Clip {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Clip({:?}, {} s, {} tracks)", self.name, self.duration, self.tracks.len())
    }
}
