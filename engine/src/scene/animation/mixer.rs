//! From layers to one pose, by the rules of three.js's `AnimationMixer`.
//!
//! Each number is the weighted mean of the tracks that drive it. Weights that sum to less than 1 are filled up with the
//! pose at rest. Additive layers come on top.

use glam::{Quat, Vec4};

use super::channel::Target;
use super::clips::{Clips, Kind};
use super::layer::Layer;

/// Kept so that a frame allocates nothing.
#[derive(Default)]
pub(super) struct Mixer {
    pose: Vec<f32>,
    /// For each number of the pose, the weight that has gone into it.
    totals: Vec<f32>,
    sample: Vec<f32>,
    reference: Vec<f32>,
    /// For each layer, its weight after all takeovers, and how many of those come after it.
    shares: Vec<(f32, usize)>,
    /// The layers that hide others within their limits.
    covers: Vec<usize>,
}

impl Mixer {
    pub fn mix(&mut self, clips: &Clips, layers: &[Layer]) -> &[f32] {
        self.pose.clone_from(&clips.rest);
        match layers {
            [only] if only.weight * only.arrival() >= 1.0 && !only.additive && only.limit.is_none() => {
                clips.list[only.clip].sample(only.time as f32, &mut self.pose);
            }
            _ => {
                self.sample.clone_from(&clips.rest);
                self.share_out(layers);
                self.average(clips, layers);
                self.add(clips, layers);
            }
        }
        &self.pose
    }

    fn share_out(&mut self, layers: &[Layer]) {
        let (mut left, mut takeovers) = (1.0, 0);
        self.shares.clear();
        for layer in layers.iter().rev() {
            self.shares.push((layer.weight * layer.arrival() * left, takeovers));
            (left, takeovers) = (left * layer.remainder(), takeovers + usize::from(layer.takeover.is_some()));
        }
        self.shares.reverse();
        self.covers.clear();
        self.covers.extend((0..layers.len()).filter(|&at| layers[at].limit.is_some() && !layers[at].additive));
    }

    fn average(&mut self, clips: &Clips, layers: &[Layer]) {
        let Self { pose, totals, sample, shares, covers, .. } = self;
        totals.clear();
        totals.resize(pose.len(), 0.0);
        for (index, layer) in layers.iter().enumerate().filter(|(at, layer)| shares[*at].0 > 0.0 && !layer.additive) {
            // A limited layer hides what came before it, and the whole layers that play beside it.
            let is_over = |&&cover: &&usize| match cover > index {
                true => layers[cover].takeover.is_none(),
                false => layer.limit.is_none() && shares[cover].1 == shares[index].1,
            };
            let clip = &clips.list[layer.clip];
            clip.sample(layer.time as f32, sample);
            for track in clip.tracks.iter().filter(|track| layer.may_move(track.channel)) {
                let over = covers.iter().filter(is_over).map(|&cover| &layers[cover]);
                let gaps = over.filter(|cover| cover.may_move(track.channel)).map(|cover| 1.0 - cover.weight);
                let weight = shares[index].0 * gaps.map(|gap| gap.max(0.0)).product::<f32>();
                let step = if track.kind == Kind::Rotation { 4 } else { 1 };
                for at in track.numbers().step_by(step).filter(|_| weight > 0.0) {
                    totals[at] += weight;
                    blend(&mut pose[at..at + step], &sample[at..], weight / totals[at]);
                }
            }
        }
        for channel in &clips.channels {
            let step = if matches!(channel.target, Target::Rotation(_)) { 4 } else { 1 };
            for at in channel.numbers.clone().step_by(step).filter(|&at| totals[at] > 0.0 && totals[at] < 1.0) {
                blend(&mut pose[at..at + step], &clips.rest[at..], 1.0 - totals[at]);
            }
        }
    }

    fn add(&mut self, clips: &Clips, layers: &[Layer]) {
        let Self { pose, sample, reference, shares, .. } = self;
        for (layer, &(weight, _)) in
            layers.iter().zip(&*shares).filter(|(layer, share)| layer.additive && share.0 > 0.0)
        {
            let clip = &clips.list[layer.clip];
            clip.sample(layer.time as f32, sample);
            reference.clone_from(&clips.rest);
            if clip.duration > 0.0 {
                clip.sample(0.0, reference);
            }
            for track in clip.tracks.iter().filter(|track| layer.may_move(track.channel)) {
                let at = track.numbers().start;
                if track.kind == Kind::Rotation {
                    let [base, from, to] = [&*pose, &*reference, &*sample].map(|pose| Quat::from_slice(&pose[at..]));
                    blend(&mut pose[at..at + 4], &(base * from.conjugate() * to).to_array(), weight);
                } else {
                    track.numbers().for_each(|at| pose[at] += weight * (sample[at] - reference[at]));
                }
            }
        }
    }
}

/// Moves one number, or the four of a rotation, the share `amount` of the way to `to`.
fn blend(from: &mut [f32], to: &[f32], amount: f32) {
    match from {
        _ if amount == 1.0 => from.copy_from_slice(&to[..from.len()]),
        // A far plane may be infinite.
        [number] if *number == to[0] => {}
        [number] => *number += (to[0] - *number) * amount,
        _ => {
            let turn = Quat::from_slice(from).slerp(Quat::from_slice(to), amount);
            Vec4::from(turn).normalize_or(Vec4::W).write_to_slice(from);
        }
    }
}
