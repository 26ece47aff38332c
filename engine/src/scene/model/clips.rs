//! Takes a clip out of a model, with names in place of its nodes.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Model, ModelData, ModelNode};
use crate::Result;
use crate::scene::NameOrIndex;
use crate::scene::animation::{Clip, NamedTrack, Property, Target};

impl Model {
    /// One of its clips, for [`Scene::add_clip`](crate::Scene::add_clip) to give to another model. The file need have no
    /// mesh. Tracks for materials and cameras' lenses stay behind.
    pub fn clip<'a>(&self, clip: impl Into<NameOrIndex<'a>>) -> Result<Clip> {
        let ModelData { nodes, clips, .. } = &*self.data;
        let bound = &clips.list[clip.into().find("clip", self.clips())?];
        let (mut clip, namesakes) = (Clip::new(&bound.name), self.namesakes());
        clip.duration = bound.duration;
        for track in &bound.tracks {
            let channel = &clips.channels[track.channel];
            let first = track.numbers().start - channel.numbers.start;
            let name = |at: usize| nodes[at].node.body.name.as_deref().map_or(format!("node {at}"), Into::into);
            let mut add = |at: usize, property, first, keys| {
                clip.tracks.push(NamedTrack { node: name(at), namesakes: namesakes[at], property, first, keys });
            };
            match channel.target {
                Target::Position(at) => add(at, Property::Position, first, track.keys.clone().moved(channel.origin)),
                Target::Rotation(at) => add(at, Property::Rotation, first, track.keys.clone()),
                Target::Scale(at) => add(at, Property::Scale, first, track.keys.clone()),
                Target::Visible(at) => add(at, Property::Visible, first, track.keys.clone()),
                Target::Light(at) => add(at, Property::Light, first, track.keys.clone()),
                Target::Weights(at) => {
                    let names = morph_targets(&nodes[at]);
                    for (column, index) in (0..track.keys.width()).zip(first..) {
                        let name = names.get(index).cloned().unwrap_or_else(|| index.to_string());
                        add(at, Property::Morph(name, Some(index)), 0, Arc::new(track.keys.column(column)));
                    }
                }
                Target::Lens(at) => clip.left_behind.push(format!("the lens of `{:.60}`", name(at))),
                Target::Material(at, ref value, _) => clip.left_behind.push(format!("`{value}` of material {at}")),
            }
        }
        Ok(clip)
    }

    /// For each node, how many of its name come before it in the tree.
    fn namesakes(&self) -> Vec<usize> {
        let nodes = &self.data.nodes;
        let (mut namesakes, mut seen) = (vec![0; nodes.len()], HashMap::<&str, usize>::default());
        let mut waiting = Vec::from_iter(self.data.scenes[self.scene].roots.iter().rev());
        while let Some(&at) = waiting.pop() {
            if let Some(name) = nodes[at].node.body.name.as_deref() {
                let count = seen.entry(name).or_default();
                (namesakes[at], *count) = (*count, *count + 1);
            }
            waiting.extend(nodes[at].children.iter().rev());
        }
        namesakes
    }
}

fn morph_targets(node: &ModelNode) -> Vec<String> {
    let meshes = [&node.node].into_iter().chain(&*node.primitives).filter_map(|node| node.body.mesh.as_ref());
    meshes.map(|(geometry, _)| geometry.morph_targets()).max_by_key(Vec::len).unwrap_or_default()
}
