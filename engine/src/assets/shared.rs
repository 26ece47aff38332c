//! The handle behind every asset.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::watcher::{Audience, Watcher};

/// A number that no other call returns, and never 0. Later calls give larger ones.
pub(crate) fn fresh_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}

/// An asset takes this many stamps at a time, since counting with other threads costs as much as the rest of an edit.
const STAMPS: u64 = 1024;

/// Data that clones share and edit through `&self`.
pub(crate) struct Shared<T>(Arc<Cell<T>>);

#[repr(C)]
struct Cell<T> {
    stamp: AtomicU64,
    id: u64,
    data: Mutex<(T, Audience)>,
}

/// An asset's data, locked.
pub(crate) struct Guard<'a, T>(MutexGuard<'a, (T, Audience)>);

impl<T> std::ops::Deref for Guard<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0.0
    }
}

impl<T> std::ops::DerefMut for Guard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0.0
    }
}

impl<T> Shared<T> {
    pub fn new(data: T) -> Self {
        let id = fresh_id();
        Self(Arc::new(Cell { id, stamp: AtomicU64::new(id * STAMPS), data: Mutex::new((data, Audience::default())) }))
    }

    /// The same for all clones, for life. Ids are in order of creation.
    #[inline]
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// Tells apart the assets that are alive, without reading from them.
    #[inline]
    pub fn address(&self) -> std::num::NonZeroUsize {
        std::ptr::NonNull::from(&*self.0).addr()
    }

    /// Names this asset in its present state: no other asset, and no earlier state, has the same.
    #[inline]
    pub fn stamp(&self) -> u64 {
        self.0.stamp.load(Relaxed)
    }

    pub fn has_other_handles(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    /// For reading. The stamp holds still for as long as the guard lives.
    #[inline]
    pub fn lock(&self) -> Guard<'_, T> {
        Guard(self.0.data.lock().unwrap_or_else(PoisonError::into_inner))
    }

    #[inline]
    pub fn edit<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let mut data = self.lock();
        let next = self.stamp() + 1;
        self.0.stamp.store(if next.is_multiple_of(STAMPS) { fresh_id() * STAMPS } else { next }, Relaxed);
        data.0.1.tell();
        change(&mut data)
    }

    /// Tells `watcher`, which has it at `index` in its list, of each edit since it had the stamp `known`.
    pub fn watch(&self, watcher: &Watcher, index: usize, known: u64) {
        let mut data = self.lock();
        data.0.1.add(watcher, index, self.stamp() != known);
    }
}

impl<T: Send + 'static> Shared<T> {
    pub fn life(&self) -> Life {
        Life(Arc::downgrade(&self.0) as Weak<dyn Send + Sync>)
    }
}

/// A handle that does not keep its asset alive.
pub(crate) struct WeakShared<T>(Weak<Cell<T>>);

impl<T> WeakShared<T> {
    pub fn of(shared: &Shared<T>) -> Self {
        Self(Arc::downgrade(&shared.0))
    }

    pub fn upgrade(&self) -> Option<Shared<T>> {
        self.0.upgrade().map(Shared)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

/// Tells a cache when the last handle to an asset has gone.
pub(crate) struct Life(Weak<dyn Send + Sync>);

impl Life {
    pub fn is_over(&self) -> bool {
        self.0.strong_count() == 0
    }
}
