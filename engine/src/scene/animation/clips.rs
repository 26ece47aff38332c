//! A model's clips, which all its copies share.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use glam::{DVec3, Vec3};

use super::channel::{Channel, Target};
use super::keyframes::{Keyframes, Moment};
use crate::scene::FAR;

#[derive(Clone, Default)]
pub(crate) struct Clips {
    pub list: Vec<BoundClip>,
    pub channels: Vec<Channel>,
    /// The pose that no clip has touched.
    pub rest: Vec<f32>,
    by_target: HashMap<Target, usize>,
}

/// A clip whose tracks know their channels.
#[derive(Clone, Default)]
pub(crate) struct BoundClip {
    pub name: String,
    pub duration: f32,
    pub tracks: Vec<Track>,
}

#[derive(Clone)]
pub(crate) struct Track {
    pub keys: Arc<Keyframes>,
    pub channel: usize,
    /// Where its numbers go in a pose. They may be only a part of the channel's.
    start: usize,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Vector,
    Rotation,
    Numbers,
}

impl Clips {
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.list.iter().map(|clip| clip.name.as_str())
    }

    pub fn start_clip(&mut self, name: String) {
        self.list.push(BoundClip { name, ..BoundClip::default() });
    }

    /// [`add_track`](Self::add_track), for the position of a node that rests at `rest`.
    pub fn add_positions(&mut self, node: usize, rest: DVec3, keys: Arc<Keyframes>) {
        let target = Target::Position(node);
        let known = self.by_target.get(&target).map(|&channel| self.channels[channel].origin);
        let start = || Some(keys.vector(Moment::default())).filter(|start| f64::from(start.length()) > FAR);
        let origin = known.or_else(start).unwrap_or_default();
        self.add_track(target.clone(), &(rest - origin.as_dvec3()).as_vec3().to_array(), 0, keys.moved(-origin));
        self.channels[self.by_target[&target]].origin = origin;
    }

    /// Adds a track to the last clip. It drives `target`'s numbers from `first` on; at rest they are `rest`.
    /// Keys that do not fit the target are left out.
    pub fn add_track(&mut self, target: Target, rest: &[f32], first: usize, keys: Arc<Keyframes>) {
        let kind = match (&target, first, keys.width()) {
            (Target::Position(_) | Target::Scale(_), 0, 3) => Kind::Vector,
            (Target::Rotation(_), 0, 4) => Kind::Rotation,
            _ => Kind::Numbers,
        };
        let channel = *self.by_target.entry(target.clone()).or_insert_with(|| {
            let numbers = self.rest.len()..self.rest.len() + rest.len();
            self.channels.push(Channel { target, numbers, origin: Vec3::ZERO });
            self.rest.extend(rest);
            self.channels.len() - 1
        });
        let numbers = &self.channels[channel].numbers;
        if let Some(clip) = self.list.last_mut().filter(|_| first + keys.width() <= numbers.len()) {
            clip.duration = clip.duration.max(keys.end());
            clip.tracks.push(Track { keys, channel, start: numbers.start + first, kind });
        }
    }
}

impl Track {
    /// Where its values go in a pose.
    pub fn numbers(&self) -> Range<usize> {
        self.start..self.start + self.keys.width()
    }
}

impl BoundClip {
    /// Writes its tracks' values at `time` into `pose`.
    pub(super) fn sample(&self, time: f32, pose: &mut [f32]) {
        let (mut searched, mut moment) = (std::ptr::null(), Moment::default());
        for Track { keys, start, kind, .. } in &self.tracks {
            if searched != keys.times.as_ptr() {
                (searched, moment) = (keys.times.as_ptr(), keys.find(time));
            }
            let numbers = &mut pose[*start..];
            match kind {
                Kind::Vector => keys.vector(moment).write_to_slice(numbers),
                Kind::Rotation => keys.rotation(moment).write_to_slice(numbers),
                Kind::Numbers => keys.numbers(moment, numbers),
            }
        }
    }
}
