//! The handle that steers a clip.

use std::sync::Once;

use super::layer::{Layer, Limit};
use super::{Clips, Player};
use crate::scene::{Key, NodeId, Scene};
use crate::{Error, Result};

/// What one model is playing. Its methods chain.
///
/// From [`Scene::play`] and [`Scene::playback`] it steers the clip that was last played, and pauses and stops the whole
/// model. From [`Scene::mix`] and [`Scene::layer`] it does all to that one clip.
#[doc(alias = "AnimationAction")]
pub struct Playback<'a> {
    pub(super) scene: &'a mut Scene,
    pub(super) key: Key,
    /// The one clip that it is for, if it is not for the model.
    pub(super) clip: Option<usize>,
}

debug_by_name!(Playback<'_>);

impl Playback<'_> {
    /// Holds the pose.
    pub fn pause(&mut self) -> &mut Self {
        self.set_paused(true)
    }

    /// Goes on after a [`pause`](Self::pause).
    pub fn resume(&mut self) -> &mut Self {
        self.set_paused(false)
    }

    /// Ends the clip, and puts what it moved back at rest.
    pub fn stop(&mut self) -> &mut Self {
        let clip = self.clip;
        self.change(|player| player.stop(clip))
    }

    /// Jumps to `seconds` from the clip's start.
    pub fn seek(&mut self, seconds: impl Into<f64>) -> &mut Self {
        self.steer(|layer, clips| layer.seek(seconds.into(), clips))
    }

    /// 1 by default; 2 is twice as fast, and below 0 is backwards.
    #[doc(alias = "timeScale")]
    pub fn set_speed(&mut self, speed: f32) -> &mut Self {
        self.steer(|layer, _| layer.speed = speed)
    }

    /// Whether the clip starts over at its end, as it does by default. If not, it holds its last pose.
    pub fn set_looping(&mut self, looping: bool) -> &mut Self {
        self.steer(|layer, _| layer.looping = looping)
    }

    /// How much the clip counts: 1 by default, and nothing at 0 or below.
    ///
    /// Clips that move the same thing are averaged by their weights. Where those sum to less than 1, the pose at rest
    /// makes up the difference.
    #[doc(alias = "setEffectiveWeight")]
    pub fn set_weight(&mut self, weight: f32) -> &mut Self {
        self.fade_to(weight, 0.0)
    }

    /// Takes the [weight](Self::set_weight) from what it is to `weight`, evenly, in `seconds`. Asking again on the way
    /// changes nothing.
    #[doc(alias("fadeIn", "fadeOut"))]
    pub fn fade_to(&mut self, weight: f32, seconds: f32) -> &mut Self {
        let weight = if weight.is_finite() { weight.max(0.0) } else { 0.0 };
        self.steer(|layer, _| layer.fade_to(weight, seconds))
    }

    /// Whether the clip's change since its first frame is added to the other clips' pose, as for a breath or a flinch.
    /// A clip of no length adds how it differs from the pose at rest.
    #[doc(alias("makeClipAdditive", "AdditiveAnimationBlendMode"))]
    pub fn set_additive(&mut self, additive: bool) -> &mut Self {
        self.steer(|layer, _| layer.additive = additive)
    }

    /// Keeps the clip to these nodes and all below them. None lifts the limit. It is an error if it moves nothing there.
    ///
    /// There it hides the other clips by its [weight](Self::set_weight), so at 1 it alone is seen.
    #[doc(alias = "mask")]
    pub fn limit_to(&mut self, roots: &[NodeId]) -> Result<&mut Self> {
        let roots = roots.iter().map(|&root| self.scene.key(root)).collect::<Result<Vec<_>>>()?;
        let Some(layer) = self.layer() else { return Ok(self.steer(|_, _| {})) };
        let (clip, Player { clips, cast, .. }) = (layer.clip, self.player());
        let limit = (!roots.is_empty()).then(|| Box::new(Limit::new(self.scene, &roots, clip, clips, cast)));
        if limit.as_deref().is_some_and(Limit::is_empty) {
            let name = &clips.list[clip].name;
            return Err(Error::NotFound(format!("the clip `{name}` moves nothing at or below these nodes")));
        }
        if limit != layer.limit {
            self.steer(|layer, _| layer.limit = limit).change(|player| player.leaving.push(clip));
        }
        Ok(self)
    }

    /// The index of the clip, unless it is not playing.
    pub fn clip(&self) -> Option<usize> {
        self.layer().map(|layer| layer.clip)
    }

    /// The names of all the model's clips, in order.
    pub fn clips(&self) -> impl Iterator<Item = &str> {
        self.player().clips.names()
    }

    /// The indices of all the clips that the model is playing, those that are fading out too.
    pub fn playing(&self) -> Vec<usize> {
        let clips = self.player().layers.iter().map(|layer| layer.clip);
        std::collections::BTreeSet::from_iter(clips).into_iter().collect()
    }

    /// The seconds from the clip's start.
    pub fn time(&self) -> f32 {
        self.layer().map_or(0.0, |layer| layer.time as f32)
    }

    /// The clip's length in seconds.
    pub fn duration(&self) -> f32 {
        self.clip.or(self.clip()).map_or(0.0, |clip| self.player().clips.list[clip].duration)
    }

    /// The clip's own [weight](Self::set_weight), whatever a cross-fade makes of it. 0 if it is not playing.
    pub fn weight(&self) -> f32 {
        self.layer().map_or(0.0, |layer| layer.weight)
    }

    /// Whether it is [paused](Self::pause).
    pub fn is_paused(&self) -> bool {
        self.player().paused || (self.clip.is_some() && self.layer().is_some_and(|layer| layer.paused))
    }

    /// Whether a clip that does not loop has reached its end.
    pub fn is_finished(&self) -> bool {
        self.layer().is_some_and(|layer| layer.is_finished(&self.player().clips))
    }

    /// Whether a clip that does not loop reached its end when the scene last moved on. So it is true for one frame.
    #[doc(alias = "finished")]
    pub fn just_ended(&self) -> bool {
        self.layer().is_some_and(|layer| layer.just_ended)
    }

    /// Whether the clip started over when the scene last moved on.
    #[doc(alias = "loop")]
    pub fn just_looped(&self) -> bool {
        self.layer().is_some_and(|layer| layer.just_looped)
    }

    /// [`seek`](Self::seek), for every clip that is playing.
    #[cfg(feature = "workbench")]
    pub(crate) fn seek_all(&mut self, seconds: f32) -> &mut Self {
        self.change(|player| player.layers.iter_mut().for_each(|layer| layer.seek(seconds.into(), &player.clips)))
    }

    pub(super) fn player(&self) -> &Player {
        &self.scene.animation.players[&self.key]
    }

    fn layer(&self) -> Option<&Layer> {
        Some(&self.player().layers[self.player().find(self.clip)?])
    }

    fn set_paused(&mut self, paused: bool) -> &mut Self {
        match self.clip {
            Some(_) => self.steer(|layer, _| layer.paused = paused),
            None => self.change(|player| player.paused = paused),
        }
    }

    fn steer(&mut self, change: impl FnOnce(&mut Layer, &Clips)) -> &mut Self {
        let Some(index) = self.player().find(self.clip) else {
            static SAID: Once = Once::new();
            SAID.call_once(|| log::warn!("a clip that is not playing cannot be steered: `play` or `mix` it first"));
            return self;
        };
        self.change(|player| change(&mut player.layers[index], &player.clips))
    }

    /// The pose follows at once, so that bounds and picking see it.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Player)) -> &mut Self {
        let mut animation = std::mem::take(&mut self.scene.animation);
        if let Some(player) = animation.players.get_mut(&self.key) {
            change(player);
            player.pose(self.scene, &mut animation.mixer);
        }
        self.scene.animation = animation;
        self
    }
}
