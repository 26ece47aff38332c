//! One clip as it plays: its time, and its part in the mixture.

use super::channel::{Cast, Target};
use super::clips::Clips;
use crate::NodeRef;
use crate::scene::{Key, Scene};

#[derive(Clone)]
pub(super) struct Layer {
    pub clip: usize,
    pub time: f64,
    pub speed: f32,
    pub looping: bool,
    pub paused: bool,
    pub weight: f32,
    /// Where `weight` is going.
    pub fade: Option<Fade>,
    /// If it takes over from the layers before it.
    pub takeover: Option<Takeover>,
    pub additive: bool,
    pub limit: Option<Box<Limit>>,
    pub just_looped: bool,
    pub just_ended: bool,
    pub was_finished: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Fade {
    pub to: f32,
    pub seconds_left: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Takeover {
    /// From 0 to 1.
    pub progress: f32,
    pub seconds: f32,
}

/// The part of a model that a layer moves.
#[derive(Clone, PartialEq)]
pub(super) struct Limit {
    /// With their names, by which they are found in a reloaded model.
    pub roots: Vec<(Key, String)>,
    /// For each channel, whether it is in that part and the clip has a track for it.
    channels: Vec<bool>,
}

impl Layer {
    pub fn new(clip: usize) -> Self {
        Self {
            clip,
            time: 0.0,
            speed: 1.0,
            looping: true,
            paused: false,
            weight: 1.0,
            fade: None,
            takeover: None,
            additive: false,
            limit: None,
            just_looped: false,
            just_ended: false,
            was_finished: false,
        }
    }

    /// The same clip at the same time, whole and alone.
    pub fn continued(&self) -> Self {
        Self { paused: false, weight: 1.0, fade: None, additive: false, limit: None, ..*self }
    }

    /// Goes to `time`, or to what that means within the clip.
    pub fn seek(&mut self, time: f64, clips: &Clips) {
        let duration = self.duration(clips);
        self.time = match self.looping {
            _ if duration <= 0.0 || !time.is_finite() => 0.0,
            true if (0.0..duration).contains(&time) => time,
            true => time.rem_euclid(duration),
            false => time.clamp(0.0, duration),
        };
        self.was_finished &= self.is_finished(clips);
    }

    /// Asking again for the weight that it is on its way to changes nothing.
    pub fn fade_to(&mut self, to: f32, seconds: f32) {
        if seconds > 0.0 && to != self.weight {
            self.fade = self.fade.filter(|fade| fade.to == to).or(Some(Fade { to, seconds_left: seconds }));
        } else {
            (self.weight, self.fade) = (to, None);
        }
    }

    /// Returns whether its part in the pose has changed.
    pub fn advance(&mut self, seconds: f64, clips: &Clips) -> bool {
        let (before, was_fading, step) = (self.time, self.is_fading(), seconds.abs() as f32);
        if !self.paused {
            let (time, duration) = (before + seconds * f64::from(self.speed), self.duration(clips));
            self.seek(time, clips);
            self.just_looped = self.looping && duration > 0.0 && (time < 0.0 || time >= duration);
            let is_finished = self.is_finished(clips);
            self.just_ended = !std::mem::replace(&mut self.was_finished, is_finished) && is_finished;
        }
        if let Some(takeover) = self.takeover.as_mut().filter(|takeover| takeover.progress < 1.0) {
            takeover.progress = (takeover.progress + step / takeover.seconds).min(1.0);
        }
        match self.fade.take() {
            Some(Fade { to, seconds_left }) if step < seconds_left => {
                self.weight += (to - self.weight) * step / seconds_left;
                self.fade = Some(Fade { to, seconds_left: seconds_left - step });
            }
            Some(Fade { to, .. }) => self.weight = to,
            None => {}
        }
        was_fading || self.time != before
    }

    pub fn duration(&self, clips: &Clips) -> f64 {
        clips.list[self.clip].duration.into()
    }

    pub fn is_finished(&self, clips: &Clips) -> bool {
        !self.looping && if self.speed < 0.0 { self.time <= 0.0 } else { self.time >= self.duration(clips) }
    }

    /// Whether the next frame would differ, or has something to learn of it.
    pub fn is_active(&self, clips: &Clips) -> bool {
        let runs = !self.paused && self.weight > 0.0 && !self.is_finished(clips);
        runs || self.is_fading() || self.just_ended
    }

    fn is_fading(&self) -> bool {
        self.fade.is_some() || self.arrival() < 1.0
    }

    /// How far it has taken over, or 1 if it does not.
    pub fn arrival(&self) -> f32 {
        self.takeover.map_or(1.0, |takeover| takeover.progress)
    }

    /// The share that it leaves to the layers before it.
    pub fn remainder(&self) -> f32 {
        self.takeover.map_or(1.0, |takeover| 1.0 - takeover.progress)
    }

    #[inline]
    pub fn may_move(&self, channel: usize) -> bool {
        self.limit.as_ref().is_none_or(|limit| limit.channels.get(channel) == Some(&true))
    }
}

impl Limit {
    /// What `clip` moves at and below `roots`.
    pub fn new(scene: &Scene, roots: &[Key], clip: usize, clips: &Clips, cast: &Cast) -> Self {
        let nodes: foldhash::HashSet<Key> = roots.iter().flat_map(|&root| scene.subtree(root)).collect();
        let node = |&key: &Key| NodeRef { scene, key };
        let mut channels = vec![false; clips.channels.len()];
        for track in &clips.list[clip].tracks {
            channels[track.channel] = match clips.channels[track.channel].target {
                Target::Material(index, ..) => {
                    nodes.iter().flat_map(|key| node(key).materials()).any(|worn| cast.materials[index].contains(worn))
                }
                ref target => target.node().is_some_and(|place| nodes.contains(&cast.nodes[place])),
            };
        }
        Self { roots: roots.iter().map(|root| (*root, node(root).name().into())).collect(), channels }
    }

    pub fn is_empty(&self) -> bool {
        !self.channels.contains(&true)
    }
}
