//! Carries what a model plays over to a newer version of it.

use super::layer::Limit;
use super::{Mixer, Player};
use crate::scene::{Key, Scene};

impl Player {
    /// Puts its nodes at rest, since those that outlive it are bound again, and keeps its layers.
    pub(crate) fn let_go(&mut self, scene: &mut Scene) {
        let layers = self.layers.clone();
        self.leaving.extend(self.layers.drain(..).map(|layer| layer.clip));
        self.pose(scene, &mut Mixer::default());
        self.layers = layers;
    }
}

impl Scene {
    /// Gives the model at `top` the clips that were added to `old`, and each layer whose clip it still has by name.
    pub(crate) fn carry_on(&mut self, top: Key, mut new: Player, old: Player) {
        let (own, old_own) = (new.clips.list.len(), old.clips.list.len() - old.added.len());
        old.added.into_iter().for_each(|clip| self.bind_clip(top, &mut new, clip));
        for mut layer in old.layers {
            let is_same = |&clip: &usize| clip < own && new.clips.list[clip].name == old.clips.list[layer.clip].name;
            let added = layer.clip.checked_sub(old_own).map(|added| own + added);
            let Some(clip) = added.or_else(|| [layer.clip].into_iter().chain(0..own).find(is_same)) else { continue };
            layer.clip = clip;
            if let Some(limit) = &mut layer.limit {
                let find = |(key, name): &(Key, String)| {
                    let named = || self.find_in(self.id(top), name).ok().map(|id| id.key);
                    Some(*key).filter(|&key| self.motions.contains_key(key)).or_else(named)
                };
                let roots = Vec::from_iter(limit.roots.iter().filter_map(find));
                **limit = Limit::new(self, &roots, clip, &new.clips, &new.cast);
            }
            new.layers.push(layer);
        }
        new.paused = old.paused;
        new.pose(self, &mut Mixer::default());
        self.animation.players.insert(top, new);
    }
}
