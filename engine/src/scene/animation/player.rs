//! Where one copy of a model is in its clips.

use std::sync::Arc;

use smallvec::SmallVec;

use super::channel::Cast;
use super::clip::Clips;
use crate::scene::Scene;

/// More fades than this at once push the oldest out.
const MOST_LAYERS: usize = 8;

pub(crate) struct Player {
    pub clips: Arc<Clips>,
    pub cast: Cast,
    /// Each fades in over those before it. The last is the clip that is playing.
    pub(super) layers: SmallVec<[Layer; 2]>,
    pub(super) paused: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Layer {
    /// `None` is the pose at rest.
    pub clip: Option<usize>,
    pub time: f64,
    pub speed: f32,
    pub looping: bool,
    /// From 0 to 1.
    weight: f32,
    fade_seconds: f32,
}

/// Room for two poses, kept so that a frame allocates nothing.
pub(super) type Scratch = [Vec<f32>; 2];

impl Layer {
    fn new(clip: Option<usize>, fade_seconds: f32) -> Self {
        let weight = if fade_seconds > 0.0 { 0.0 } else { 1.0 };
        Self { clip, time: 0.0, speed: 1.0, looping: true, weight, fade_seconds }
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
    }

    pub fn duration(&self, clips: &Clips) -> f64 {
        self.clip.map_or(0.0, |clip| clips.list[clip].duration.into())
    }

    pub fn is_finished(&self, clips: &Clips) -> bool {
        !self.looping && if self.speed < 0.0 { self.time <= 0.0 } else { self.time >= self.duration(clips) }
    }
}

impl Player {
    pub fn new(clips: Arc<Clips>, cast: Cast) -> Self {
        Self { clips, cast, layers: [Layer::new(None, 0.0)].into_iter().collect(), paused: false }
    }

    /// Goes on from where `old` is, if this has a clip of the same name.
    pub fn take_over(&mut self, old: &Self) {
        let Some(index) = old.top().clip else { return };
        let name = &old.clips.list[index].name;
        let is_same = |clip: &usize| self.clips.list.get(*clip).is_some_and(|clip| clip.name == *name);
        let clip = [index].into_iter().chain(0..self.clips.list.len()).find(is_same);
        (self.layers[0], self.paused) = (Layer { clip, weight: 1.0, ..*old.top() }, old.paused);
    }

    pub(super) fn top(&self) -> &Layer {
        &self.layers[self.layers.len() - 1]
    }

    pub(super) fn top_mut(&mut self) -> (&mut Layer, &Clips) {
        let last = self.layers.len() - 1;
        (&mut self.layers[last], &self.clips)
    }

    /// A clip that is playing already goes on, so that asking each frame is harmless.
    pub(super) fn start(&mut self, clip: Option<usize>, fade_seconds: f32) {
        self.paused = false;
        if self.top().clip != clip || self.top().is_finished(&self.clips) {
            self.layers.push(Layer::new(clip, fade_seconds));
            if let Some(crowded) = self.layers.len().checked_sub(MOST_LAYERS) {
                self.layers[crowded].weight = 1.0;
            }
        }
    }

    /// Returns whether the pose has changed.
    pub(super) fn advance(&mut self, seconds: f64) -> bool {
        let mut changed = self.layers.len() > 1;
        for layer in self.layers.iter_mut().filter(|_| !self.paused) {
            let before = layer.time;
            layer.seek(before + seconds * f64::from(layer.speed), &self.clips);
            changed |= layer.time != before;
            if layer.weight < 1.0 {
                layer.weight += seconds.abs() as f32 / layer.fade_seconds;
            }
        }
        changed && !self.paused
    }

    /// Puts the nodes in their pose, and drops the layers that no longer show.
    pub(super) fn pose(&mut self, scene: &mut Scene, [pose, other]: &mut Scratch) {
        let clips = &*self.clips;
        let sample = |layer: &Layer, pose: &mut Vec<f32>| {
            pose.clone_from(&clips.rest);
            layer.clip.inspect(|&clip| clips.list[clip].sample(layer.time as f32, pose));
        };
        let base = self.layers.iter().rposition(|layer| layer.weight >= 1.0).unwrap_or(0);
        sample(&self.layers[base], pose);
        for layer in &self.layers[base + 1..] {
            sample(layer, other);
            clips.blend(pose, other, layer.weight);
        }
        // Hidden layers count once more, so that what only they moved goes back to rest.
        for clip in self.layers.iter().filter_map(|layer| layer.clip) {
            for channel in clips.list[clip].channels().map(|channel| &clips.channels[channel]) {
                scene.apply(&channel.target, &pose[channel.numbers.clone()], &self.cast);
            }
        }
        if base > 0 {
            self.layers.drain(..base);
        }
        for &key in &self.cast.wearers {
            if scene.members.get(key).is_some_and(|member| member.body.is_dressed()) {
                scene.restyle(key);
            }
        }
    }
}
