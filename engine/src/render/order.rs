//! The order in which a pass draws what is in view. Nothing is sorted again while nothing has changed.

use std::collections::BinaryHeap;
use std::ops::Range;

use foldhash::HashMap;

use super::cull::{Frustum, Selection, Window};
use super::prepare::Prepared;
use super::{Pass, Redraw};
use crate::assets::{State, fingerprint};
use crate::draws::{Batch, Order};
use crate::platform::Ability;

/// A batch, in one pass.
#[derive(Default)]
pub(super) struct Member {
    /// Its list's place in the pass, and its own place in that list.
    pub list: u32,
    pub index: u32,
    id: u64,
    pub state: State,
    pub selection: Selection,
    /// How many runs it is drawn in.
    pub runs: usize,
    /// Its one run is its whole selection, in any order.
    pub is_whole: bool,
    pub prepared: Prepared,
}

impl Member {
    pub fn batch<'a>(&self, pass: &'a Pass) -> Option<&'a Batch> {
        pass.lists[self.list as usize].batch(self.index)
    }

    /// Opaque, then transmissive, then transparent; and within each by the orders that the user gave.
    fn stop(&self, batch: &Batch, material: u64) -> Stop {
        let queue = if self.state.transmissive { 1 } else { 2 * u8::from(self.state.transparent) };
        (queue, batch.key.traits.group_order, batch.key.traits.render_order, material)
    }

    /// Whether it is opaque, and yet must keep its materials' places in three.js's order.
    fn is_barrier(&self) -> bool {
        !(self.state.transmissive || self.state.transparent || self.state.is_order_free())
    }
}

/// A place in three.js's order that no draw may cross: a queue, a group order, a render order and a material's id.
type Stop = (u8, Order, Order, u64);

/// Objects of one member that are drawn one after another.
pub(super) struct Run {
    pub member: usize,
    /// A span of [`Plan::sorted`], or `None` for the member's whole selection.
    pub slots: Option<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Item {
    /// In the upper half, twice the number of its stop, and one more unless it is free to come anywhere before that.
    /// In the lower, its depth, or for what is free its member's turn.
    rank: u64,
    member: u32,
    slot: Option<u32>,
}

#[derive(Default)]
pub(super) struct Plan {
    pub members: Vec<Member>,
    pub runs: Vec<Run>,
    pub sorted: Vec<u32>,
    /// Changes when the runs do.
    pub signature: u64,
    stops: Vec<Stop>,
    /// Each member's program, its first material, and its place.
    turns: Vec<(u64, u64, u32)>,
    items: Vec<Item>,
    scratch: Vec<u32>,
}

impl Plan {
    /// Culls and sorts. Objects that stay in their bounds are culled to `window`. Gives whether the runs changed.
    pub fn update(&mut self, pass: &Pass, window: Window) -> bool {
        self.gather(pass);
        let (eye, mut signature) = (pass.eye.key(), 0);
        let mut frustum: Option<((u32, Window), Frustum, u64)> = None;
        for member in &mut self.members {
            let Some(batch) = member.batch(pass) else { continue };
            let is_cut = Ability::Redrawing.is_enabled()
                && matches!(pass.redraw, Redraw::WhereChanged { stays_in_bounds } if window != Window::WHOLE && stays_in_bounds(&batch.look));
            let (list, window) = (member.list, if is_cut { window } else { Window::WHOLE });
            frustum.take_if(|(made_for, ..)| *made_for != (list, window));
            let (_, frustum, view) = frustum.get_or_insert_with(|| {
                let view =
                    fingerprint((eye, [window.low, window.high].map(|corner| corner.to_array().map(f32::to_bits))));
                ((list, window), Frustum::new(&pass.eye, pass.lists[list as usize].origin, window), view)
            });
            member.selection.update(batch, frustum, *view, &mut self.scratch);
            let depths = (!member.state.is_order_free()).then_some((eye, batch.revisions));
            let (stop, materials) = (member.stop(batch, 0), batch.rows.revisions.materials);
            signature = fingerprint((signature, list, member.selection.revision, materials, stop, depths));
        }
        let has_changed = std::mem::replace(&mut self.signature, signature) != signature;
        if has_changed {
            self.list_items(pass);
            self.sort_items(pass);
            self.find_runs();
        }
        has_changed
    }

    pub fn slots(&self, run: &Run) -> &[u32] {
        run.slots.clone().map_or(&self.members[run.member].selection.visible, |span| &self.sorted[span])
    }

    /// Lines the members up with the pass's batches, keeping what each has from the frame before.
    fn gather(&mut self, pass: &Pass) {
        let key = |member: &Member| fingerprint((member.list, member.id));
        // Where those that are yet to be lined up are, from when the first is out of line.
        let (mut count, mut places) = (0, HashMap::<u64, u32>::default());
        for (list, index, batch, state) in pass.batches() {
            if self.members.get(count).is_none_or(|member| (member.list, member.id) != (list, batch.id)) {
                for place in count..if places.is_empty() { self.members.len() } else { count } {
                    places.insert(key(&self.members[place]), place as u32);
                }
                let place =
                    places.get(&fingerprint((list, batch.id))).map_or(self.members.len(), |&place| place as usize);
                if place == self.members.len() {
                    self.members.push(Member { list, id: batch.id, ..Member::default() });
                }
                self.members.swap(count, place);
                places.insert(key(&self.members[place]), place as u32);
            }
            (self.members[count].index, self.members[count].state) = (index, state);
            count += 1;
        }
        self.members.truncate(count);
    }

    fn list_items(&mut self, pass: &Pass) {
        let Self { members, stops, turns, items, .. } = self;
        stops.clear();
        turns.clear();
        items.clear();
        for (place, member) in (0..).zip(&*members).filter(|(_, member)| !member.selection.visible.is_empty()) {
            let Some(batch) = member.batch(pass) else { continue };
            stops.push(member.stop(batch, u64::MAX));
            if member.is_barrier() {
                stops.extend(batch.rows.live().map(|(_, row)| member.stop(batch, row.material_id)));
            }
            turns.push((batch.program_key, batch.rows.material_ids.0, place));
        }
        sort_short(stops);
        stops.dedup();
        // What is free goes by material, as in three.js, except that those of one program follow the first of them.
        sort_short(turns);
        for same in turns.chunk_by_mut(|a, b| a.0 == b.0) {
            let first = same[0].1;
            same.iter_mut().for_each(|turn| turn.0 = first);
        }
        sort_short(turns);

        for (turn, &(.., place)) in (0..).zip(&*turns) {
            let member = &members[place as usize];
            let Some(batch) = member.batch(pass) else { continue };
            let stop = |material| stops.partition_point(|stop| *stop < member.stop(batch, material)) as u64;
            let stop_of = |slot| stop(batch.rows.rows[batch.link(slot).row as usize].material_id);
            let (visible, item) = (member.selection.visible.iter(), |rank, slot| Item { rank, member: place, slot });
            if !member.state.is_order_free() {
                // Under a slanted near plane z alone may fall along a ray, and z + w still grows.
                let (clip, is_slanted) = (pass.eye.clip(), pass.eye.slanted_near_plane().is_some());
                let depth_row = if is_slanted { clip.row(2) + clip.row(3) } else { clip.row(2) };
                let eye = pass.eye.position_from(pass.lists[member.list as usize].origin);
                let last = (!member.is_barrier()).then(|| stop(u64::MAX));
                items.extend(visible.map(|&slot| {
                    let depth = depth_row.dot((batch.sphere(slot as usize).center() - eye).extend(1.0));
                    let (stop, depth) = last.map_or_else(|| (stop_of(slot), depth), |last| (last, -depth));
                    item((2 * stop + 1) << 32 | Order::new(depth).rank(), Some(slot))
                }));
            } else if stop(batch.rows.material_ids.0) == stop(batch.rows.material_ids.1) {
                items.push(item((2 * stop(batch.rows.material_ids.0)) << 32 | turn, None));
            } else {
                Ability::Settings.assert_enabled();
                items.extend(visible.map(|&slot| item((2 * stop_of(slot)) << 32 | turn, Some(slot))));
            }
        }
    }

    /// Of those at one depth, the first to be added is the first to be drawn.
    fn sort_items(&mut self, pass: &Pass) {
        // Only a setting has objects listed one by one.
        if !Ability::Settings.is_enabled() {
            return sort_short(&mut self.items);
        }
        self.items.sort_unstable_by_key(|item| item.rank);
        for tied in self.items.chunk_by_mut(|a, b| a.rank == b.rank).filter(|tied| tied.len() > 1) {
            tied.sort_unstable_by_key(|item| {
                let member = &self.members[item.member as usize];
                let serial =
                    member.batch(pass).zip(item.slot).and_then(|(batch, slot)| batch.serials.get(slot as usize));
                (member.list, serial.copied().or(item.slot), item.member)
            });
        }
    }

    fn find_runs(&mut self) {
        self.runs.clear();
        self.sorted.clear();
        self.members.iter_mut().for_each(|member| member.runs = 0);
        for items in self.items.chunk_by(|a, b| a.member == b.member) {
            let (member, start) = (&mut self.members[items[0].member as usize], self.sorted.len());
            (member.runs, member.is_whole) = (member.runs + 1, items[0].slot.is_none());
            self.sorted.extend(items.iter().filter_map(|item| item.slot));
            let slots = (!member.is_whole).then_some(start..self.sorted.len());
            self.runs.push(Run { member: items[0].member as usize, slots });
        }
    }
}

/// For lists of batches, not of objects: a heap's code is a tenth of a quicksort's, for each type.
pub(super) fn sort_short<T: Ord>(list: &mut Vec<T>) {
    *list = BinaryHeap::from(std::mem::take(list)).into_sorted_vec();
}
