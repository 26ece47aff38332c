//! What a frame knows of the window or page around it, and what it asks of it.

use std::path::PathBuf;

use super::Frame;
use crate::platform::Ability;

#[derive(Default)]
pub(crate) struct Host {
    pub pixel_ratio: f32,
    /// A program that never reads its input leaves the wheel, the keys and swipes to the page.
    #[cfg(target_arch = "wasm32")]
    pub has_read_input: std::sync::atomic::AtomicBool,
    /// Whether an `App` shows it in a window or a canvas, where a user can unfold what is folded.
    #[cfg(feature = "workbench")]
    pub is_on_screen: bool,
    pub wants_frame: bool,
    /// Whether the last frame showed a GIF or a video that goes by its time.
    #[cfg(feature = "video")]
    pub shows_film: bool,
    pub wants_exit: bool,
    pub screenshots: Vec<PathBuf>,
}

impl Host {
    pub fn new(pixel_ratio: f32) -> Self {
        Self { pixel_ratio, ..Self::default() }
    }
}

impl Frame {
    /// The frame's pixels for each point of the screen: 2 on most phones and dense screens, and 1 headless.
    pub fn pixel_ratio(&self) -> f32 {
        self.host.pixel_ratio
    }

    /// Asks an [`App`](crate::App) that draws [on demand](crate::App::on_demand) for one more frame.
    pub fn request_redraw(&mut self) {
        self.host.wants_frame = true;
    }

    /// A film that plays needs the next frame, unless time stands still; so does one whose picture is late.
    #[cfg(feature = "video")]
    pub(super) fn note_films(&mut self, are_playing: bool, are_late: bool) {
        let has_begun = !std::mem::replace(&mut self.host.shows_film, are_playing);
        self.host.wants_frame |= are_late || (are_playing && (has_begun || self.delta() > 0.0));
    }

    /// Has the [`App`](crate::App) save this frame as a PNG once it is drawn. A browser downloads it.
    pub fn screenshot(&mut self, path: impl Into<PathBuf>) {
        Ability::Files.enable();
        self.host.screenshots.push(path.into());
    }

    /// Makes this frame the [`App`](crate::App)'s last.
    pub fn exit(&mut self) {
        self.host.wants_exit = true;
    }
}
