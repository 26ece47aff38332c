//! Playing clips, and mixing them.

mod binding;
mod channel;
mod clip;
mod clips;
mod keyframes;
mod layer;
mod mixer;
mod names;
mod playback;
mod player;
#[cfg(feature = "model")]
mod reload;

use std::collections::BTreeMap;

pub(crate) use self::channel::{Cast, Form, Target, light_numbers, set_lens, set_light, uv_matrix};
pub use self::clip::Clip;
pub(crate) use self::clip::{NamedTrack, Property};
pub(crate) use self::clips::Clips;
pub use self::keyframes::Interpolation;
pub(crate) use self::keyframes::Keyframes;
use self::mixer::Mixer;
pub use self::playback::Playback;
pub(crate) use self::player::Player;
use super::{Key, NameOrIndex, NodeId, Scene};
use crate::{Error, Result};

#[derive(Default)]
pub(crate) struct Animation {
    /// By the top node of each model, and each other node that was given a clip.
    pub players: BTreeMap<Key, Player>,
    /// The time last given to [`Scene::animate`].
    clock: Option<f64>,
    /// Whether a frame gave it, and not the user.
    is_frames_clock: bool,
    mixer: Mixer,
}

impl Scene {
    /// Plays one of a model's clips, by name or index, over and over, in place of all that it plays.
    /// `id` is the model or any node of it.
    ///
    /// A clip that is playing already goes on as it was. Each copy of a model plays on its own.
    ///
    /// ```no_run
    /// # use trefoil::prelude::*;
    /// # fn play(scene: &mut Scene, fox: NodeId) -> trefoil::Result<()> {
    /// scene.play(fox, "Run")?.set_speed(1.5);
    /// scene.cross_fade(fox, "Sit", 0.3)?.set_looping(false);
    /// # Ok(()) }
    /// ```
    #[doc(alias("AnimationMixer", "clipAction"))]
    pub fn play<'a>(&mut self, id: NodeId, clip: impl Into<NameOrIndex<'a>>) -> Result<Playback<'_>> {
        self.cross_fade(id, clip, 0.0)
    }

    /// Like [`play`](Self::play), but the clip takes over from what is playing little by little, in `seconds`.
    pub fn cross_fade<'a>(
        &mut self,
        id: NodeId,
        clip: impl Into<NameOrIndex<'a>>,
        seconds: f32,
    ) -> Result<Playback<'_>> {
        let mut playback = self.playback(id)?;
        let clip = clip.into().find("clip", playback.player().clips.names())?;
        playback.change(|player| player.start(clip, seconds));
        Ok(playback)
    }

    /// Plays a clip beside those that a model is playing, as a layer with its own weight, speed and time.
    ///
    /// A clip that is playing already goes on as it was. So does one that [`play`](Self::play) or
    /// [`cross_fade`](Self::cross_fade) has just begun to replace.
    ///
    /// ```no_run
    /// # use trefoil::prelude::*;
    /// # fn mix(scene: &mut Scene, hero: NodeId, chest: NodeId) -> trefoil::Result<()> {
    /// scene.mix(hero, "Walk")?.set_weight(0.3);
    /// scene.mix(hero, "Run")?.set_weight(0.7);
    /// scene.mix(hero, "Wave")?.limit_to(&[chest])?;
    /// scene.mix(hero, "Pant")?.set_additive(true);
    /// # Ok(()) }
    /// ```
    #[doc(alias = "blend")]
    pub fn mix<'a>(&mut self, id: NodeId, clip: impl Into<NameOrIndex<'a>>) -> Result<Playback<'_>> {
        let mut layer = self.layer(id, clip)?;
        let clip = layer.clip;
        layer.change(|player| clip.into_iter().for_each(|clip| player.mix(clip)));
        Ok(layer)
    }

    /// For reading and steering one of the clips that a model is playing. Unlike [`mix`](Self::mix), it starts nothing.
    pub fn layer<'a>(&mut self, id: NodeId, clip: impl Into<NameOrIndex<'a>>) -> Result<Playback<'_>> {
        let playback = self.playback(id)?;
        let clip = clip.into().find("clip", playback.player().clips.names())?;
        Ok(Playback { clip: Some(clip), ..playback })
    }

    /// For reading and steering what a model is playing.
    pub fn playback(&mut self, id: NodeId) -> Result<Playback<'_>> {
        let key = self.lineage(self.key(id)?).find(|key| self.animation.players.contains_key(key));
        let fault = "this node is no part of a loaded model, so it has no clips; `add_clip` gives it one";
        let key = key.ok_or_else(|| Error::NotFound(fault.into()))?;
        Ok(Playback { scene: self, key, clip: None })
    }

    /// Moves every playing clip on by the seconds that `time` has gained since the last call.
    ///
    /// Drawing a scene does this with the frame's time. Call it yourself, with that same time, to read or change the
    /// pose before it is drawn.
    pub fn animate(&mut self, time: impl Into<f64>) {
        self.move_clock(time.into(), false);
    }

    pub(crate) fn animate_with_frame(&mut self, time: f64) {
        self.move_clock(time, true);
    }

    fn move_clock(&mut self, time: f64, is_frames_clock: bool) {
        // The user has the frame's time as an `f32`. To step by the rounding would undo what they did to the pose.
        let is_same_moment = self.animation.clock.is_some_and(|clock| clock as f32 == time as f32);
        if is_same_moment && is_frames_clock != self.animation.is_frames_clock {
            return;
        }
        self.animation.is_frames_clock = is_frames_clock;
        let seconds = time - self.animation.clock.replace(time).unwrap_or(time);
        if seconds.is_normal() {
            let mut animation = std::mem::take(&mut self.animation);
            for player in animation.players.values_mut() {
                if player.advance(seconds) {
                    player.pose(self, &mut animation.mixer);
                }
            }
            self.animation = animation;
        }
    }

    /// Whether any clip would move if time passed.
    pub(crate) fn is_animating(&self) -> bool {
        let moves = |player: &Player| player.layers.iter().any(|layer| layer.is_active(&player.clips));
        self.animation.players.values().any(|player| !player.paused && moves(player))
    }

    /// Shows `visit` the pose that is `seconds` ahead, and then goes back to the present one.
    pub(super) fn look_ahead<R>(&mut self, seconds: f32, visit: impl FnOnce(&Self) -> R) -> R {
        let mut animation = std::mem::take(&mut self.animation);
        let mut moved = Vec::new();
        for player in animation.players.values_mut() {
            let present = player.layers.clone();
            let has_moved = player.advance(seconds.into());
            if has_moved {
                player.pose(self, &mut animation.mixer);
            }
            player.layers = present;
            moved.extend(has_moved.then_some(player));
        }
        let seen = visit(self);
        moved.into_iter().for_each(|player| player.pose(self, &mut animation.mixer));
        self.animation = animation;
        seen
    }
}
