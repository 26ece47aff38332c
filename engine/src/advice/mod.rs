//! Mistakes in the Rust program that would otherwise do nothing, in silence. Each gets one warning with its fix.
//!
//! Nothing here runs for a draw. Every fifteenth frame is reviewed once it has been drawn, and a review looks at a
//! bounded sample of it, so its cost does not grow with the scene. What a later frame may yet put right, such as a
//! uniform with no value, is said only if it lasts.

mod meshes;
mod subject;
mod turns;
mod uniforms;
mod values;
mod view;

use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use self::subject::{Declared, Subject};
use self::turns::Turns;
use crate::assets::fingerprint;
use crate::render::{Painter, Pass};

/// Frames from one review to the next.
const INTERVAL: u64 = 15;
/// Frames that a program has to put right what may be on its way.
const PATIENCE: u64 = 60;
/// How many batches of a pass one review looks at, and how many materials of a batch. The next takes others.
const MOST_BATCHES: usize = 256;
const MOST_ROWS: usize = 16;
/// A program that makes new mistakes without end has been told enough after this many.
const MOST_SAID: usize = 200;

#[derive(Default)]
pub(crate) struct Adviser {
    notes: Notes,
    /// By pipeline, each with the frame that last used it.
    declared: HashMap<u64, (Declared, u64)>,
    turns: Turns,
    has_seen_wide_view: bool,
    /// A uniform with no value is then only waiting for its slider.
    has_sliders: bool,
}

/// What has been found, by topic.
#[derive(Default)]
struct Notes {
    frame: u64,
    /// The first and the last frame in which each was found.
    waiting: HashMap<u64, (u64, u64)>,
    said: HashSet<u64>,
}

impl Notes {
    /// For what is wrong as soon as it is seen.
    fn now(&mut self, topic: impl Hash, words: impl FnOnce() -> String) {
        if self.said.len() < MOST_SAID && self.said.insert(fingerprint(topic)) {
            log::warn!("{}", words());
        }
    }

    /// For what is wrong only if it stays so.
    fn if_lasting(&mut self, topic: impl Hash, words: impl FnOnce() -> String) {
        let (first, last) = self.waiting.entry(fingerprint(&topic)).or_insert((self.frame, self.frame));
        *last = self.frame;
        if *last - *first >= PATIENCE {
            self.now(topic, words);
        }
    }

    /// At most `most` of the numbers below `count`, evenly spread. Each review starts from another.
    fn sample(&self, count: usize, most: usize) -> impl Iterator<Item = usize> + use<> {
        let step = count.div_ceil(most).max(1);
        ((self.frame / INTERVAL) as usize % step..count).step_by(step)
    }

    fn is_review(&self) -> bool {
        self.frame.is_multiple_of(INTERVAL)
    }
}

impl Adviser {
    pub fn see_sliders(&mut self) {
        self.has_sliders = true;
    }

    /// Call it once `pass` has been drawn. `is_picture` tells the finished picture from a target.
    pub fn see_pass(&mut self, painter: &Painter, pass: &Pass, is_picture: bool) {
        // A pass with a filter draws again what another one does, unless it is a part of the picture.
        if !self.notes.is_review() || (pass.filter.is_some() && !is_picture) {
            return;
        }
        let Self { notes, declared, turns, has_sliders, .. } = self;
        let mut batches = Vec::new();
        for index in notes.sample(painter.drawn_count(pass), MOST_BATCHES) {
            let Some(drawn) = painter.drawn(pass, index) else { continue };
            let (batch, look) = (drawn.batch, &drawn.batch.look);
            if !look.is_built_in_material() && look.shader.is_built_in() {
                continue;
            }
            let (declared, last_used) = declared.entry(drawn.pipeline).or_insert_with(|| (Declared::of(&drawn), 0));
            *last_used = notes.frame;
            let rows = notes.sample(batch.rows.rows.len(), MOST_ROWS).filter(|&row| batch.rows.rows[row].users > 0);
            for (count, row) in rows.enumerate() {
                let subject = Subject { drawn: &drawn, declared, pass, row: row as u32, is_picture };
                values::review(&subject, notes);
                if count == 0 {
                    uniforms::review(&subject, *has_sliders, notes);
                    meshes::review(&subject, notes);
                }
            }
            batches.push(batch);
        }
        turns.review(&batches, notes);
    }

    pub fn end_frame(&mut self) {
        let Self { notes, declared, turns, .. } = self;
        if notes.is_review() {
            let frame = notes.frame;
            notes.waiting.retain(|_, (_, last)| *last == frame);
            declared.retain(|_, (_, last)| *last + 16 * INTERVAL > frame);
            turns.sweep(frame);
        }
        notes.frame += 1;
    }
}
