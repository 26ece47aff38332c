//! A result that arrives when the frame is drawn.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::Result;

type Slot<T> = Mutex<Option<Result<T>>>;

/// What a frame was asked, once it has been drawn: in an [`App`](crate::App), by the next frame.
///
/// If it is dropped before then, the result is logged instead.
#[derive(Debug)]
pub struct Answer<T>(Arc<Slot<T>>);

pub(super) struct Reply<T>(Weak<Slot<T>>);

impl<T> Answer<T> {
    /// The result, if it has arrived and has not been taken.
    pub fn take(&self) -> Option<Result<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    pub(super) fn reply(&self) -> Reply<T> {
        Reply(Arc::downgrade(&self.0))
    }
}

/// An answer to no question, which never arrives.
impl<T> Default for Answer<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T> Reply<T> {
    /// Gives the result back if nobody waits for it.
    pub fn send(self, result: Result<T>) -> Option<Result<T>> {
        let Some(slot) = self.0.upgrade() else { return Some(result) };
        *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
        None
    }
}
