//! What an object needs anew each time that it is drawn in one frame, as in a split screen.

use crate::Frame;

#[derive(Debug)]
pub(super) struct Turns<T> {
    all: Vec<T>,
    /// The last frame, and how many it has taken.
    taken: (u64, usize),
}

impl<T> Turns<T> {
    pub fn new() -> Self {
        Self { all: Vec::new(), taken: (0, 0) }
    }

    /// One that this frame has not had yet.
    pub fn next(&mut self, frame: &Frame, make: impl FnOnce() -> T) -> &T {
        if self.taken.0 != frame.count() {
            self.all.truncate(self.taken.1);
            self.taken = (frame.count(), 0);
        }
        if self.taken.1 == self.all.len() {
            self.all.push(make());
        }
        self.taken.1 += 1;
        &self.all[self.taken.1 - 1]
    }
}
