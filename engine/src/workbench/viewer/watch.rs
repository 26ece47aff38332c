//! The viewer's two ways out of its frame code: to the files that it read, and to the renderer.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::silhouette::Silhouette;
use crate::assets::origins;
use crate::extension::Extension;
use crate::frame::Addon;
use crate::platform::history::{self, spellings};
use crate::reload::Watcher;
use crate::{Frame, Output, Renderer, Result, Stats, glsl};

/// The files that the exhibit was made from. The `App` has a clone, by which a viewer at rest is woken.
#[derive(Clone, Default)]
pub(super) struct Inputs(Rc<RefCell<Watcher>>);

impl Inputs {
    /// Watches `path` and what `open` reads, but for shaders and textures, which reload by themselves.
    pub fn record<T, E>(&self, path: &Path, open: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let (opened, read) = history::record(open);
        let mut read: BTreeSet<_> = read.iter().map(PathBuf::as_path).chain([path]).flat_map(spellings).collect();
        if opened.is_ok() {
            let reloaded = origins::if_changed(&mut 0).into_iter().flatten().flat_map(|origin| origin.files());
            reloaded.flat_map(|file| spellings(&file)).for_each(|file| _ = read.remove(&file));
        }
        self.0.borrow_mut().watch(read);
        opened
    }

    pub fn take_saved(&self) -> bool {
        !self.0.borrow_mut().take_saved().is_empty()
    }
}

impl Extension for Inputs {
    fn is_stale(&mut self) -> bool {
        self.0.borrow_mut().is_stale()
    }

    fn after(&mut self, frame: &mut Frame) {
        frame.host.wants_frame |= self.is_stale();
    }
}

/// Draws the picture at the viewer's own time, and keeps what the renderer knows of it for the next frame's panel.
#[derive(Default)]
pub(super) struct Lookout {
    pub time: f32,
    pub batching: bool,
    /// Where to save the next picture, without the panel.
    pub screenshot: Option<PathBuf>,
    /// What became of the last one.
    pub screenshot_note: String,
    pub stats: Stats,
    /// From the start of drawing until the driver had it all.
    pub took: Duration,
    pub gpu: String,
    pub programs: Vec<glsl::Program>,
    /// The name of the one fragment shader to list, where the others draw to targets.
    pub only: Option<String>,
    /// To be drawn before this frame's picture.
    pub silhouettes: Vec<Silhouette>,
}

impl Addon for Lookout {
    fn begin(&mut self) {}

    fn draw(&mut self, frame: &mut Frame, renderer: &mut Renderer, output: Output) -> Option<Result<()>> {
        renderer.set_batching(self.batching);
        let (start, real_time) = (Instant::now(), std::mem::replace(&mut frame.clock.time, self.time));
        self.silhouettes.drain(..).for_each(|silhouette| silhouette.compose(frame, renderer));
        let drawn = frame.render(renderer, output);
        (self.took, frame.clock.time) = (start.elapsed(), real_time);
        self.programs =
            renderer.painter.programs_drawn().filter(|program| is_for_the_picture(program)).cloned().collect();
        self.stats = renderer.stats().clone();
        self.stats.programs = self.programs.len();
        self.programs.retain(|program| self.only.as_ref().is_none_or(|only| program.fragment.name() == only));
        renderer.gpu_name().clone_into(&mut self.gpu);

        if let (Some(path), Output::Target(target)) = (self.screenshot.take(), output) {
            let picture = renderer.read_picture(target, frame.size());
            renderer.painter.gpu.begin();
            self.screenshot_note = match picture.map(frame.developer()).and_then(|picture| picture.save(&path)) {
                Ok(()) => format!("Saved {}", path.display()),
                Err(error) => format!("Not saved: {error}"),
            };
            log::info!("{}", self.screenshot_note);
        }
        Some(drawn)
    }
}

/// Shadows and silhouettes are drawn by the same text once more.
fn is_for_the_picture(program: &glsl::Program) -> bool {
    program.fragment.name() != super::floor::NAME
        && program.options().defines.iter().all(|(name, _)| name != "SHADOW_PASS")
}
