//! Says each fault once, however many frames have it.

use foldhash::HashSet;

use crate::Error;
use crate::assets::fingerprint;

/// Past this many, a program that makes new faults every frame is no longer told.
const MOST: usize = 1000;

#[derive(Default)]
pub(crate) struct Reports {
    said: HashSet<u64>,
    pub errors: Vec<Error>,
    /// While a pass is drawn again to look into it, its faults have been said already.
    pub muted: bool,
}

impl Reports {
    pub fn say(&mut self, error: Error) {
        let message = error.to_string();
        if self.is_new(fingerprint(&message)) {
            log::log!(if error.is_warning() { log::Level::Warn } else { log::Level::Error }, "{message}");
            self.errors.push(error);
        }
    }

    /// Logs what is no fault, once for each `topic`.
    #[cfg(feature = "diagnostics")]
    pub fn tell(&mut self, topic: u64, message: impl std::fmt::Display) {
        if self.is_new(topic) {
            log::warn!("{message}");
        }
    }

    fn is_new(&mut self, topic: u64) -> bool {
        !self.muted && self.said.len() < MOST && self.said.insert(topic)
    }

    pub fn note<T>(&mut self, result: crate::Result<T>) -> Option<T> {
        result.map_err(|error| self.say(error)).ok()
    }

    /// Lets an error be said again, once its cause has been mended.
    pub fn forget(&mut self, message: &str) {
        self.said.remove(&fingerprint(message));
    }
}
