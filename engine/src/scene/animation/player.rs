//! What one copy of a model is playing.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Clip;
use super::channel::Cast;
use super::clips::Clips;
use super::layer::{Layer, Takeover};
use super::mixer::Mixer;
use crate::scene::Scene;

/// More cross-fades than this at once push the oldest out.
const MOST_TAKEOVERS: usize = 8;

pub(crate) struct Player {
    pub clips: Arc<Clips>,
    pub cast: Cast,
    /// The last of `clips`, as the user gave them.
    pub(super) added: Vec<Clip>,
    /// In the order in which they came. With none, the model is at rest.
    pub(super) layers: SmallVec<[Layer; 1]>,
    pub(super) paused: bool,
    /// The clips whose channels count once more, so that what only they moved goes back to rest.
    pub(super) leaving: Vec<usize>,
    /// The layers that a clip has replaced in this frame. [`mix`](Self::mix) can still bring them back.
    displaced: Vec<Layer>,
}

impl Player {
    pub fn new(clips: Arc<Clips>, cast: Cast) -> Self {
        let (added, layers, leaving, displaced) = Default::default();
        Self { clips, cast, added, layers, paused: false, leaving, displaced }
    }

    /// The newest layer of `clip`; or with `None`, the one that the present mixture began with.
    pub(super) fn find(&self, clip: Option<usize>) -> Option<usize> {
        match clip {
            Some(clip) => self.layers.iter().rposition(|layer| layer.clip == clip),
            None => (!self.layers.is_empty()).then(|| self.present()),
        }
    }

    /// Where the layers begin that nothing is taking over from.
    fn present(&self) -> usize {
        self.layers.iter().rposition(|layer| layer.takeover.is_some()).unwrap_or(0)
    }

    /// Lets `clip` take over from all that plays. If it is among those it goes on, so asking each frame is harmless.
    pub(super) fn start(&mut self, clip: usize, seconds: f32) {
        self.paused = false;
        let present = &self.layers[self.present()..];
        let playing = present.iter().find(|layer| layer.clip == clip && !layer.is_finished(&self.clips));
        if present.len() == 1 && playing.is_some_and(|layer| layer.takeover.is_some()) {
            return;
        }
        let mut layer = playing.map_or_else(|| Layer::new(clip), Layer::continued);
        layer.takeover = Some(Takeover { progress: if seconds > 0.0 { 0.0 } else { 1.0 }, seconds });
        if layer.arrival() >= 1.0 {
            let others = self.layers[self.present()..].iter().filter(|other| other.clip != clip);
            self.displaced = others.cloned().collect();
        }
        self.layers.push(layer);
        let mut takeovers = self.layers.iter_mut().filter_map(|layer| layer.takeover.as_mut());
        if let Some(crowded) = takeovers.nth_back(MOST_TAKEOVERS - 1) {
            crowded.progress = 1.0;
        }
    }

    /// Makes `clip` a part of the present mixture. One that is on its way out comes back as it was.
    pub(super) fn mix(&mut self, clip: usize) {
        let layer = match self.find(Some(clip)) {
            Some(index) if index >= self.present() => return,
            Some(index) => {
                let seconds = self.layers[self.present()].takeover.map_or(0.0, |takeover| takeover.seconds);
                let left: f32 = self.layers[index + 1..].iter().map(Layer::remainder).product();
                let mut layer = self.layers.remove(index);
                let (to, shown) = (layer.fade.map_or(layer.weight, |fade| fade.to), left * layer.arrival());
                if shown < 1.0 {
                    layer.weight *= shown;
                    layer.fade_to(to, seconds * (1.0 - shown));
                }
                layer
            }
            None => match self.displaced.iter().position(|layer| layer.clip == clip) {
                Some(index) => self.displaced.remove(index),
                None => Layer::new(clip),
            },
        };
        self.layers.push(Layer { takeover: None, ..layer });
    }

    /// Ends one clip, or all.
    pub(super) fn stop(&mut self, clip: Option<usize>) {
        let ends = |layer: &Layer| clip.is_none_or(|clip| layer.clip == clip);
        self.leaving.extend(self.layers.iter().filter(|layer| ends(layer)).map(|layer| layer.clip));
        self.layers.retain(|layer| !ends(layer));
        self.displaced.retain(|layer| !ends(layer));
        self.paused &= clip.is_some();
    }

    /// Returns whether the pose has changed.
    pub(super) fn advance(&mut self, seconds: f64) -> bool {
        self.displaced.clear();
        self.drop_idle_takeover();
        let mut changed = false;
        for layer in &mut self.layers {
            (layer.just_looped, layer.just_ended) = (false, false);
            changed |= !self.paused && layer.advance(seconds, &self.clips);
        }
        changed
    }

    /// A program that asks for the same mixture in each frame leaves a clip about to take over from itself.
    fn drop_idle_takeover(&mut self) {
        let present = self.present();
        if let Some([old, new]) = self.layers.get_mut(present.wrapping_sub(1)..=present)
            && (old.takeover.is_some() && new.arrival() == 0.0)
            && (old.clip, old.time, old.weight, old.additive) == (new.clip, new.time, new.weight, new.additive)
            && old.limit == new.limit
        {
            new.takeover = old.takeover;
            self.layers.remove(present - 1);
        }
    }

    /// Puts the nodes in their pose, and drops the layers that no longer show.
    pub(super) fn pose(&mut self, scene: &mut Scene, mixer: &mut Mixer) {
        if let Some(base @ 1..) = self.layers.iter().rposition(|layer| layer.remainder() <= 0.0) {
            self.leaving.extend(self.layers.drain(..base).map(|layer| layer.clip));
        }
        let (clips, cast) = (&*self.clips, &self.cast);
        let pose = mixer.mix(clips, &self.layers);
        let mut apply = |clip: usize, layer: Option<&Layer>| {
            let channels = clips.list[clip].tracks.iter().map(|track| track.channel);
            for channel in channels.filter(|&channel| layer.is_none_or(|layer| layer.may_move(channel))) {
                let channel = &clips.channels[channel];
                scene.apply(channel, &pose[channel.numbers.clone()], cast);
            }
        };
        self.leaving.drain(..).for_each(|clip| apply(clip, None));
        self.layers.iter().for_each(|layer| apply(layer.clip, Some(layer)));
        for &key in &cast.wearers {
            if scene.members.get(key).is_some_and(|member| member.body.is_dressed()) {
                scene.restyle(key);
            }
        }
    }
}
