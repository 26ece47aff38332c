//! Gives a [`Clip`] to the nodes that it names.

use std::borrow::Borrow;
use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::clip::{NamedTrack, Property};
use super::names::Names;
use super::{Cast, Clip, Clips, Player, Target, light_numbers};
use crate::scene::{Key, NodeId, Scene};
use crate::{NodeRef, Result};

/// How many names a warning lists.
const MOST_NAMES: usize = 100;

impl Scene {
    /// Gives a model, or any other node, one more clip to [play](Self::play), and returns that clip's index.
    ///
    /// Each track moves the node of its name at or below `id`. Failing the very name, case, punctuation, namespaces
    /// and Mixamo's prefix are passed over, so `mixamorig:Hips` finds `mixamorigHips` and `hips`. One warning lists the
    /// tracks that find nothing.
    ///
    /// ```no_run
    /// # use trefoil::prelude::*;
    /// # #[cfg(feature = "gltf")]
    /// # fn dance(scene: &mut Scene, hero: NodeId) -> trefoil::Result<()> {
    /// scene.add_clip(hero, Model::load("samba.glb")?.clip(0)?.named("Samba"))?;
    /// scene.play(hero, "Samba")?;
    /// # Ok(()) }
    /// ```
    #[doc(alias("retarget", "Mixamo"))]
    pub fn add_clip(&mut self, id: NodeId, clip: impl Borrow<Clip>) -> Result<usize> {
        let (top, clip) = (self.key(id)?, clip.borrow());
        let player = self.animation.players.remove(&top);
        let mut player = player.unwrap_or_else(|| Player::new(Arc::default(), Cast::default()));
        let index = player.clips.list.len();
        if !clip.name.is_empty() && player.clips.names().any(|name| name == clip.name) {
            let fix = format!("play the new one by its index, {index}, or rename it with `Clip::named`");
            log::warn!("there is a clip named `{:.60}` already: {fix}", clip.name);
        }
        self.bind_clip(top, &mut player, clip.clone());
        self.animation.players.insert(top, player);
        Ok(index)
    }

    pub(super) fn bind_clip(&mut self, top: Key, player: &mut Player, clip: Clip) {
        let names = Names::below(self, top);
        let places = player.cast.nodes.iter().copied().zip(0..).collect();
        let (clips, nodes) = (Arc::make_mut(&mut player.clips), &mut player.cast.nodes);
        clips.start_clip(clip.name.clone());
        let mut binder = Binder { scene: self, clips, nodes, places, morphs: HashSet::default() };

        let mut tracks =
            Vec::from_iter(clip.tracks.iter().map(|track| (track, names.find(&track.node, track.namesakes))));
        // A morph target that lacks its node is looked for in every mesh that no other track has taken.
        tracks.sort_by_key(|(_, node)| node.is_none());
        let mut lost = BTreeSet::from_iter(clip.left_behind.iter().cloned());
        for (track, node) in tracks {
            match &track.property {
                Property::Morph(name, index) if !binder.bind_morph(track, name, *index, node, top) => {
                    lost.insert(format!("the morph target `{name:.60}` of `{:.60}`", track.node));
                }
                Property::Morph(..) => {}
                _ if node.and_then(|node| binder.bind(track, node)).is_some() => {}
                _ if node.is_some() => _ = lost.insert(format!("the light of `{:.60}`", track.node)),
                _ => _ = lost.insert(format!("`{:.60}`", track.node)),
            }
        }
        clips.list.last_mut().into_iter().for_each(|bound| bound.duration = clip.duration);
        if !lost.is_empty() {
            let more = lost.len().checked_sub(MOST_NAMES + 1).map(|more| format!("and {} more", more + 1));
            let list = Vec::from_iter(lost.into_iter().take(MOST_NAMES).chain(more)).join(", ");
            log::warn!("the clip `{:.60}` has tracks that find nothing to move, and are left out: {list}", clip.name);
        }
        player.added.push(clip);
    }
}

struct Binder<'a> {
    scene: &'a mut Scene,
    clips: &'a mut Clips,
    nodes: &'a mut Vec<Key>,
    /// Each node's place in `nodes`.
    places: HashMap<Key, usize>,
    /// The rigs' weights that have a track.
    morphs: HashSet<(Key, usize)>,
}

impl Binder<'_> {
    fn place(&mut self, key: Key) -> usize {
        *self.places.entry(key).or_insert_with(|| {
            self.nodes.push(key);
            self.nodes.len() - 1
        })
    }

    fn bind(&mut self, track: &NamedTrack, key: Key) -> Option<()> {
        let place = self.place(key);
        let node = NodeRef { scene: self.scene, key };
        let (target, rest): (_, Vec<f32>) = match track.property {
            Property::Position => {
                self.clips.add_positions(place, self.scene.motions[key].pose.position, track.keys.clone());
                return Some(());
            }
            Property::Rotation => (Target::Rotation(place), node.rotation().to_array().into()),
            Property::Scale => (Target::Scale(place), node.scale().to_array().into()),
            Property::Visible => (Target::Visible(place), vec![node.visible().into()]),
            Property::Light => (Target::Light(place), light_numbers(node.light()?).into()),
            Property::Morph(..) => return None,
        };
        self.clips.add_track(target, &rest, track.first, track.keys.clone());
        Some(())
    }

    /// Returns whether any mesh has the target.
    fn bind_morph(
        &mut self,
        track: &NamedTrack,
        name: &str,
        index: Option<usize>,
        node: Option<Key>,
        top: Key,
    ) -> bool {
        // A target that its file does not name is called by its number.
        let is_unnamed = |name: &str| name.parse().ok() == index;
        let meshes: Vec<Key> = match (node, index) {
            (Some(node), None) => self.scene.subtree(node).collect(),
            (Some(node), Some(_)) if self.scene.members[node].body.mesh.is_some() => vec![node],
            (Some(node), Some(_)) => self.scene.children(node).collect(),
            (None, Some(_)) if !is_unnamed(name) => self.scene.subtree(top).collect(),
            (None, _) => Vec::new(),
        };
        let mut found = false;
        for mesh in meshes {
            let Some(data) = self.scene.members[mesh].body.mesh.as_ref().map(|(geometry, _)| geometry.data()) else {
                continue;
            };
            let targets = &data.morph_targets;
            let goes_by_place = |&index: &usize| {
                node.is_some() && targets.get(index).is_some_and(|own| is_unnamed(name) || is_unnamed(&own.name))
            };
            let by_name = targets.iter().position(|target| target.name == name);
            let Some(first) = by_name.or(index.filter(goes_by_place)) else { continue };
            let owner = self.scene.rig_owner(mesh);
            if self.morphs.insert((owner, first)) {
                let target = Target::Weights(self.place(owner));
                let rest = self.scene.morph_weights(owner, targets.len());
                self.clips.add_track(target, rest, first, track.keys.clone());
            }
            found = true;
        }
        found
    }
}
