//! A draw list that its owner edits in place, and lends to the frame that draws it.

use std::sync::Arc;

use super::DrawList;

#[derive(Default)]
pub(crate) struct Lent {
    /// Empty while it is out. Kept apart from `shared`, so that editing it takes no atomic operation.
    own: DrawList,
    shared: Arc<DrawList>,
    is_out: bool,
}

impl Lent {
    pub fn get(&self) -> &DrawList {
        if self.is_out { &self.shared } else { &self.own }
    }

    /// The list as it is now. Later edits leave it alone.
    pub fn lend(&mut self) -> Arc<DrawList> {
        if !std::mem::replace(&mut self.is_out, true) {
            std::mem::swap(&mut self.own, Arc::make_mut(&mut self.shared));
        }
        self.shared.clone()
    }

    /// For editing. If a frame still has it, this makes a copy.
    #[inline]
    pub fn own(&mut self) -> &mut DrawList {
        if self.is_out {
            self.take_back();
        }
        &mut self.own
    }

    /// For editing, unless that would take a copy.
    #[inline]
    pub fn own_if_free(&mut self) -> Option<&mut DrawList> {
        (!self.is_out || Arc::strong_count(&self.shared) == 1).then(|| self.own())
    }

    #[cold]
    fn take_back(&mut self) {
        self.is_out = false;
        std::mem::swap(&mut self.own, Arc::make_mut(&mut self.shared));
    }
}
