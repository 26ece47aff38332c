//! Draws the tabs in turn, and keeps what lasts from frame to frame.

use std::collections::BTreeSet;
use std::path::PathBuf;

use glam::Vec4;

use super::buffer::Buffer;
use super::keyboard::Keyboard;
use super::media::Feed;
use super::plan::{self, TabKind};
use super::read::{Loaded, Recipe};
use crate::assets::origins;
use crate::glsl::shadertoy::{BUFFER_TAB, CHANNEL_TIME, CHANNELS, CUBE_TAB, IMAGE_TAB, type_define};
use crate::{Frame, Geometry, Material, Result};

pub(crate) struct Player {
    pub(super) recipe: Recipe,
    pub(super) files: Vec<PathBuf>,
    pub(super) warnings: Vec<String>,
    pub(super) plane: Geometry,
    tabs: Vec<Tab>,
    /// It outlasts a reload, since a node may wear it.
    image: Material,
    keyboard: Keyboard,
    /// How many frames it has drawn since its start.
    steps: i32,
    said: BTreeSet<String>,
}

struct Tab {
    name: String,
    material: Material,
    feeds: [Option<Feed>; 4],
    buffer: Option<Buffer>,
}

impl Player {
    pub(super) fn new(recipe: Recipe) -> Result<Self> {
        let (loaded, files) = recipe.load();
        let loaded = loaded?;
        let mut player = Self {
            recipe,
            files,
            warnings: Vec::new(),
            plane: Geometry::plane(2.0, 2.0),
            tabs: Vec::new(),
            image: Material::shader(loaded.plan.tabs[loaded.plan.shown].shader.clone()),
            keyboard: Keyboard::new(),
            steps: 0,
            said: BTreeSet::new(),
        };
        player.adopt(loaded);
        Ok(player)
    }

    /// Starts anew from another recipe, or if that fails stays as it was.
    pub(super) fn follow(&mut self, recipe: Recipe) -> Result<()> {
        let (loaded, files) = recipe.load();
        let loaded = loaded?;
        (self.recipe, self.files) = (recipe, files);
        origins::files_changed();
        self.adopt(loaded);
        self.restart();
        Ok(())
    }

    /// As on the site, an edit leaves what is in the buffers. A JSON file may hold another shader altogether.
    pub(super) fn reload(&mut self) -> Result<()> {
        let loaded;
        (loaded, self.files) = self.recipe.load();
        self.adopt(loaded?);
        if !self.recipe.is_plain() {
            self.restart();
        }
        Ok(())
    }

    /// Each tab that is still there keeps its material and its buffer.
    fn adopt(&mut self, Loaded { plan, feeds }: Loaded) {
        let mut old = std::mem::take(&mut self.tabs);
        let mut has_new_buffer = false;
        for (index, (planned, feeds)) in plan.tabs.into_iter().zip(feeds).enumerate() {
            let plan::Tab { name, kind, shader, .. } = planned;
            let kept = old.iter().position(|tab| tab.name == name).map(|found| old.swap_remove(found));
            let mut tab = kept.unwrap_or_else(|| {
                let material = if index == plan.shown { self.image.clone() } else { Material::shader(shader.clone()) };
                Tab { name, material, feeds: Default::default(), buffer: None }
            });
            // A shader from a file reloads by itself, and so keeps its last good program.
            if !self.recipe.is_plain() {
                tab.material.edit(|data| data.look_mut().shader = shader);
            }
            has_new_buffer |= tab.become_a(kind);
            tab.rewire(feeds);
            self.tabs.push(tab);
        }
        self.note_readings();
        (0..self.tabs.len()).for_each(|index| self.bind_buffers(index));
        // It may count on frame 0 to set itself up.
        if has_new_buffer {
            self.restart();
        }
        self.warnings = plan.warnings;
    }

    fn note_readings(&mut self) {
        let feeds =
            self.feeds().filter_map(|feed| if let Feed::Buffer(tab, how) = *feed { Some((tab, how)) } else { None });
        let readings: Vec<_> = feeds.collect();
        for (index, buffer) in
            self.tabs.iter_mut().enumerate().filter_map(|(index, tab)| Some((index, tab.buffer.as_mut()?)))
        {
            buffer.readings = readings.iter().filter(|(tab, _)| *tab == index).map(|(_, how)| *how).collect();
        }
    }

    pub fn restart(&mut self) {
        (self.steps, self.keyboard) = (0, Keyboard::new());
        self.buffers().for_each(Buffer::empty);
    }

    /// Draws the next frame of each buffer, and readies the Image for its own.
    pub fn step(&mut self, frame: &mut Frame, time: f32) {
        if self.reads_keys() {
            self.keyboard.listen(frame.input());
        }
        self.draw(frame, time);
        if self.moves() {
            frame.request_redraw();
        }
    }

    /// Draws the last step once more, from the pictures that it read. An edit so shows while time stands still.
    pub fn hold(&mut self, frame: &mut Frame, time: f32) {
        if self.steps > 0 {
            self.steps -= 1;
            self.buffers().for_each(Buffer::swap);
        }
        self.draw(frame, time);
    }

    fn draw(&mut self, frame: &mut Frame, time: f32) {
        for warning in self.warnings.iter().filter(|&warning| self.said.insert(warning.clone())) {
            log::warn!("{warning}");
        }
        let (plane, has_buffers) = (self.plane.clone(), self.buffers().next().is_some());
        self.buffers().for_each(|buffer| buffer.fit(frame, &plane));
        for index in 0..self.tabs.len() {
            self.bind_buffers(index);
            let tab = &mut self.tabs[index];
            tab.play(&self.keyboard, time);
            if has_buffers {
                tab.material.offer("iFrame", self.steps);
            }
            if let Some(buffer) = &mut tab.buffer {
                buffer.draw(frame, &plane, &tab.material);
            }
        }
        self.steps = self.steps.saturating_add(1);
    }

    /// A tab reads this frame's picture of the tabs before it, and the last frame's of itself and those after it.
    fn bind_buffers(&self, index: usize) {
        let tab = &self.tabs[index];
        for (channel, feed) in CHANNELS.into_iter().zip(&tab.feeds) {
            if let Some(Feed::Buffer(source, sampling)) = feed
                && let Some(buffer) = &self.tabs[*source].buffer
            {
                tab.material.offer(channel, buffer.texture(*sampling));
            }
        }
    }

    pub fn image(&self) -> &Material {
        &self.image
    }

    pub fn tabs(&self) -> Vec<(String, Material)> {
        self.tabs.iter().map(|tab| (tab.name.clone(), tab.material.clone())).collect()
    }

    /// Whether its picture may change though its Image never reads the time.
    pub fn moves(&self) -> bool {
        self.feeds().any(|feed| matches!(feed, Feed::Buffer(..)) || feed.plays())
    }

    pub fn reads_keys(&self) -> bool {
        self.feeds().any(|feed| matches!(feed, Feed::Keyboard(_)))
    }

    fn feeds(&self) -> impl Iterator<Item = &Feed> {
        self.tabs.iter().flat_map(|tab| &tab.feeds).flatten()
    }

    fn buffers(&mut self) -> impl Iterator<Item = &mut Buffer> {
        self.tabs.iter_mut().filter_map(|tab| tab.buffer.as_mut())
    }
}

impl Tab {
    /// Says whether that took a new buffer.
    fn become_a(&mut self, kind: TabKind) -> bool {
        let (is_cube, is_image) = (kind == TabKind::Cube, kind == TabKind::Image);
        self.material.set_define(CUBE_TAB, is_cube).set_define(IMAGE_TAB, is_image);
        self.material.set_define(BUFFER_TAB, kind == TabKind::Buffer);
        self.buffer.take_if(|buffer| is_image || buffer.is_cube != is_cube);
        let needs_one = !is_image && self.buffer.is_none();
        if needs_one {
            self.buffer = Some(Buffer::new(is_cube));
        }
        needs_one
    }

    /// A channel that neither has filled is left as the user set it.
    fn rewire(&mut self, feeds: [Option<Feed>; 4]) {
        for ((channel, old), new) in CHANNELS.into_iter().zip(&self.feeds).zip(&feeds) {
            match new {
                Some(Feed::Picture(texture) | Feed::Keyboard(texture) | Feed::Sound(_, texture)) => {
                    self.material.offer(channel, texture);
                }
                None if old.is_some() => _ = self.material.unset(channel).set_define(&type_define(channel), false),
                _ => {}
            }
        }
        self.material.set_define(CHANNEL_TIME, feeds.iter().flatten().any(Feed::plays)).unset("iFrame");
        self.feeds = feeds;
    }

    fn play(&self, keyboard: &Keyboard, time: f32) {
        let mut times = Vec4::splat(time);
        for (channel, feed) in self.feeds.iter().enumerate() {
            // Each was made of pixels like these, so none can fail.
            match feed {
                Some(Feed::Keyboard(texture)) => _ = texture.set_data(keyboard.pixels()),
                Some(Feed::Sound(sound, texture)) => {
                    times[channel] = time.rem_euclid(sound.seconds());
                    _ = texture.set_data(&sound.pixels(time));
                    self.material.offer("tfChannelTime", times);
                }
                #[cfg(feature = "video")]
                Some(Feed::Picture(film)) if film.moves() => {
                    times[channel] = film.set_time(time).duration().map_or(0.0, |seconds| time.rem_euclid(seconds));
                    self.material.offer("tfChannelTime", times);
                }
                _ => {}
            }
        }
    }
}
