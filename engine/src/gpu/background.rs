//! Programs that the driver compiles while a page goes on responding.

use glow::HasContext;

use super::program::Linking;
use super::{Failure, Gpu};
use crate::glsl;

#[derive(Default)]
pub(crate) struct Background {
    /// Whether what is being drawn can be drawn again later, and the driver can say when.
    pub is_allowed: bool,
    /// Whether a program that was asked for is not ready.
    pub is_waiting: bool,
    /// By the fingerprint of their text.
    started: Vec<(u64, Linking)>,
}

impl Gpu {
    /// Whether [`Self::compile`] would block. If so, the driver is at work on the text from now on.
    pub fn must_wait_for(&mut self, text: &glsl::Program) -> bool {
        if !self.background.is_allowed {
            return false;
        }
        let Ok(linking) = self.take_or_start(text) else { return false };
        let is_late = !self.has_linked(&linking);
        self.background.started.push((text.fingerprint(), linking));
        self.background.is_waiting |= is_late;
        is_late
    }

    /// Ends the wait if the driver is done with all that it was given.
    #[cfg(target_arch = "wasm32")]
    pub fn poll_programs(&mut self) {
        self.background.is_waiting = !self.background.started.iter().all(|(_, linking)| self.has_linked(linking));
    }

    pub(super) fn take_or_start(&mut self, text: &glsl::Program) -> Result<Linking, Failure> {
        let (started, key) = (&mut self.background.started, text.fingerprint());
        match started.iter().position(|(known, _)| *known == key) {
            Some(place) => Ok(started.swap_remove(place).1),
            None => self.start_link(text),
        }
    }

    /// Frees those whose shader was edited while they compiled.
    pub(super) fn drop_started(&mut self) {
        while let Some((_, linking)) = self.background.started.pop() {
            _ = self.finish_link(linking);
        }
    }

    fn has_linked(&self, linking: &Linking) -> bool {
        // SAFETY: no sizes are involved, and a program is only started where the driver has the extension.
        unsafe { self.device.gl.get_program_completion_status(linking.program.raw) }
    }
}
