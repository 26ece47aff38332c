//! One picture within a frame: the frame's own, a target's or a viewport's.

use std::sync::Arc;

use super::background::Backdrop;
use super::lines::Lines;
use crate::assets::{RenderTarget, fresh_id};
use crate::draws::{Camera, DrawList, PlacedLight, Surroundings};
use crate::gpu::Region;
use crate::passes::{Compose, Composer, Lighting};

pub(crate) struct View {
    /// Names its pass from frame to frame.
    pub id: u64,
    /// `None` where it draws to the same place as the view that it is in.
    pub target: Option<RenderTarget>,
    pub viewport: Region,
    pub scissor: Option<Region>,
    pub clears: bool,
    #[cfg(feature = "text")]
    pub clears_depth: bool,
    /// It lies on top of the view that it is in.
    pub(super) is_viewport: bool,
    pub camera: Camera,
    pub lights: Vec<PlacedLight>,
    pub surroundings: Surroundings,
    pub(super) lighting: Option<Lighting>,
    pub(super) backdrop: Option<Backdrop>,
    pub(super) compose: Compose,
    /// The views that were recorded inside it, by their places in the frame.
    pub children: Vec<usize>,
    /// The scenes' lists and, once it is finished, the immediate draws.
    pub lists: Vec<Arc<DrawList>>,
    pub(super) immediate: DrawList,
    pub(super) lines: Lines,
    /// Where the immediate draws are while they are in `lists`.
    finished: Arc<DrawList>,
    is_finished: bool,
}

impl Default for View {
    fn default() -> Self {
        Self {
            id: fresh_id(),
            target: None,
            viewport: Region::default(),
            scissor: None,
            clears: true,
            #[cfg(feature = "text")]
            clears_depth: true,
            is_viewport: false,
            camera: Camera::default(),
            lights: Vec::new(),
            surroundings: Surroundings::default(),
            lighting: None,
            backdrop: None,
            compose: Composer::add_view,
            children: Vec::new(),
            lists: Vec::new(),
            immediate: DrawList::default(),
            lines: Lines::default(),
            finished: Arc::default(),
            is_finished: false,
        }
    }
}

impl View {
    pub(super) fn begin(&mut self, target: Option<RenderTarget>, viewport: Region, scissor: Option<Region>) {
        self.release();
        self.is_viewport = scissor.is_some();
        (self.target, self.viewport, self.scissor, self.clears) = (target, viewport, scissor, true);
        self.compose = Composer::add_view;
        #[cfg(feature = "text")]
        {
            self.clears_depth = true;
        }
        self.children.clear();
        self.lines.clear();
        self.lights.clear();
        self.surroundings = Surroundings::default();
        self.immediate.rewind();
    }

    /// Lets go of the scenes' lists, so that the scenes can edit them in place.
    pub(super) fn release(&mut self) {
        self.lists.clear();
        if std::mem::take(&mut self.is_finished) {
            self.swap_lists();
        }
    }

    /// A finished list that something still holds is left to it, and the next frame's draws are recorded anew.
    fn swap_lists(&mut self) {
        match Arc::get_mut(&mut self.finished) {
            Some(finished) => std::mem::swap(&mut self.immediate, finished),
            None => self.finished = Arc::new(std::mem::take(&mut self.immediate)),
        }
    }

    /// Ends the recording. It may then be drawn any number of times.
    pub fn finish(&mut self) {
        if !std::mem::replace(&mut self.is_finished, true) {
            self.lines.draw(&mut self.immediate);
            if let Some(backdrop) = &self.backdrop {
                (backdrop.draw)(backdrop, &self.surroundings, &mut self.immediate);
            }
            self.immediate.finish_frame();
            self.swap_lists();
            self.lists.push(self.finished.clone());
        }
    }
}
