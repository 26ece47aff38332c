//! Immediate draws, written over those of the frame before so that only the differences cost anything.

use super::batch::put;
use super::{Batch, DrawList, Link, Object, Placement, Traits};
use crate::assets::{Geometry, Material};

/// Which handles a draw had, and the batch that it went to. That batch keeps the handles alive.
#[derive(Clone, Copy, Default)]
struct Drawn {
    geometry: usize,
    /// 0 where the draw had values of its own.
    material: usize,
    batch: u32,
}

#[derive(Clone, Default)]
pub(super) struct History {
    /// This frame's draws and, past `count`, those of the frame before.
    draws: Vec<Drawn>,
    count: usize,
    /// Each draw so far went to the same batch as a frame ago, so the next has the same slot too.
    in_step: bool,
    /// How many edits of any asset there had been when the frame before began, and when this one did.
    edits: [u64; 2],
}

#[inline]
fn edits() -> u64 {
    Material::edits() + Geometry::edits()
}

impl History {
    #[inline]
    fn record(&mut self, drawn: Drawn) {
        self.in_step &= self.draws.get(self.count).is_some_and(|before| before.batch == drawn.batch);
        put(&mut self.draws, self.count, drawn);
        self.count += 1;
    }
}

impl DrawList {
    /// Starts a frame.
    pub fn rewind(&mut self) {
        let history = &mut self.history;
        // Draws of a frame that was never finished may have been written over.
        history.in_step = history.draws.len() == history.count;
        (history.count, history.edits) = (0, [history.edits[1], edits()]);
        self.batches.iter_mut().flatten().for_each(|batch| batch.cursor = 0);
    }

    /// The quickest way to [`push`](Self::push), which does not even look into the handles: for the same draw as a
    /// frame ago, if no asset has been edited since.
    #[inline(always)]
    pub fn push_unchanged(
        &mut self,
        geometry: &Geometry,
        material: &Material,
        traits: &Traits,
        placement: &Placement,
    ) -> bool {
        let history = &mut self.history;
        if let Some(before) = history.draws.get(history.count)
            && (before.geometry, before.material) == (geometry.address(), material.address())
            && (history.in_step && history.edits[0] == edits())
            && let Some(Some(batch)) = self.batches.get_mut(before.batch as usize)
            && batch.traits == *traits
        {
            batch.place(batch.cursor, placement);
            batch.cursor += 1;
            history.count += 1;
            return true;
        }
        false
    }

    /// The next quickest, for a draw whose assets are as they were in this slot a frame ago, or in the slot before.
    #[inline]
    pub fn push_again(
        &mut self,
        geometry: &Geometry,
        material: &Material,
        traits: &Traits,
        placement: &Placement,
    ) -> bool {
        let History { draws, count, .. } = &self.history;
        let guess = draws.get(*count).or(draws.last()).map_or(0, |drawn| drawn.batch);
        let Some(Some(batch)) = self.batches.get_mut(guess as usize) else { return false };
        let matches = |link: &&Link| {
            batch.rows.rows[link.row as usize].stamp == material.stamp()
                && batch.pieces.stamps[link.piece as usize] == geometry.stamp()
        };
        let slot = batch.cursor;
        if batch.traits != *traits {
            return false;
        } else if batch.links.get(slot).filter(matches).is_some() {
            batch.place(slot, placement);
        } else if let Some(&link) = batch.links.get(slot.wrapping_sub(1)).filter(matches) {
            batch.rows.share(link.row);
            batch.pieces.share(link.piece);
            let old = batch.vacate(slot);
            batch.occupy(slot, old, link, placement);
        } else {
            return false;
        }
        if !batch.serials.is_empty() {
            batch.set_serial(slot, *count as u32);
        }
        batch.cursor += 1;
        self.history.record(Drawn { geometry: geometry.address(), material: material.address(), batch: guess });
        true
    }

    /// Adds an object for this frame only.
    pub fn push(&mut self, object: Object) {
        let geometry = object.geometry.address();
        let material = if object.own.is_some() { 0 } else { object.material.address() };
        let slot = self.add(object, self.history.count as u32, |batch| {
            batch.cursor += 1;
            batch.cursor - 1
        });
        self.history.record(Drawn { geometry, material, batch: slot.batch });
    }

    /// Ends a frame.
    pub fn finish_frame(&mut self) {
        self.history.draws.truncate(self.history.count);
        self.batches.iter_mut().flatten().for_each(Batch::truncate_to_cursor);
        self.finish();
    }
}
