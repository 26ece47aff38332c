//! Objects that differ only in where they are, in their materials' numbers, and in their vertices.

use std::sync::Arc;

use super::pieces::Pieces;
use super::placement::Placements;
use super::rows::Rows;
use super::{CHUNK, Extent, Placement};
use crate::assets::{Look, Sphere, fingerprint, fresh_id};

/// A render order: a number that can be compared and hashed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Order(i32);

impl Order {
    #[inline]
    pub fn new(order: f32) -> Self {
        let size = (order.to_bits() & 0x7fff_ffff) as i32;
        Self(if order < 0.0 { -size } else { size })
    }
}

impl From<Order> for i64 {
    fn from(order: Order) -> Self {
        order.0.into()
    }
}

/// What is said of an object, and not of its material, that decides when and whether it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Traits {
    pub group_order: Order,
    pub render_order: Order,
    pub layers: u32,
    pub frustum_culled: bool,
    pub cast_shadow: bool,
    pub receive_shadow: bool,
    /// Its matrix turns it inside out, so its front faces wind the other way.
    pub mirrored: bool,
}

impl Traits {
    pub const DEFAULT: Self = Self {
        group_order: Order(0),
        render_order: Order(0),
        layers: 1,
        frustum_culled: true,
        cast_shadow: true,
        receive_shadow: true,
        mirrored: false,
    };
}

/// Which numbers and which vertices the object in a slot has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub row: u32,
    pub piece: u32,
}

impl Link {
    const HOLE: Self = Self { row: u32::MAX, piece: u32::MAX };

    #[inline]
    pub fn is_hole(self) -> bool {
        self.row == u32::MAX
    }
}

/// Each changes when its part of a batch does, so that nothing is worked out or uploaded twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Revisions {
    pub links: u64,
    pub rows: u64,
    pub placements: u64,
}

#[derive(Clone)]
pub(crate) struct Batch {
    pub id: u64,
    pub look: Arc<Look>,
    pub look_key: u64,
    /// Equal for batches that one program draws, from the same attributes.
    pub program_key: u64,
    pub traits: Traits,
    pub rows: Rows,
    pub pieces: Pieces,

    // One of each for every slot.
    pub links: Vec<Link>,
    pub placements: Placements,
    /// Breaks ties in depth: lower is drawn first. Empty where the order makes no difference.
    pub serials: Vec<u32>,
    /// The node that each stands for. Empty for immediate draws.
    pub owners: Vec<u64>,
    /// Empty unless objects bring their own, as posed ones do.
    pub spheres: Vec<Sphere>,

    pub extents: Vec<Extent>,
    pub revisions: Revisions,
    /// The lowest and the highest id among its materials.
    pub material_ids: (u64, u64),
    /// Changes when a row comes to stand for another material.
    pub materials_key: u64,
    /// Since the placements' revision `moved_since`, only the slots in `moved` have changed, unless `all_moved`.
    moved: Vec<u32>,
    moved_since: u64,
    all_moved: bool,
    links_changed: bool,
    placements_changed: bool,
    holes: Vec<u32>,
    /// The slot that the next immediate draw takes.
    pub cursor: usize,
}

impl Batch {
    pub fn new(look: Arc<Look>, look_key: u64, program_key: u64, numbers: usize, traits: Traits) -> Self {
        Self {
            id: fresh_id(),
            look,
            look_key,
            program_key,
            traits,
            rows: Rows::new(numbers),
            pieces: Pieces::default(),
            links: Vec::new(),
            placements: Placements::Rigid(Vec::new()),
            serials: Vec::new(),
            owners: Vec::new(),
            spheres: Vec::new(),
            extents: Vec::new(),
            revisions: Revisions::default(),
            material_ids: (0, 0),
            materials_key: 0,
            moved: Vec::new(),
            moved_since: 0,
            all_moved: true,
            links_changed: false,
            placements_changed: false,
            holes: Vec::new(),
            cursor: 0,
        }
    }

    /// How many objects it holds.
    pub fn count(&self) -> usize {
        self.links.len() - self.holes.len()
    }

    /// The object's bounding sphere, relative to its list's origin.
    #[inline]
    pub fn sphere(&self, slot: usize) -> Sphere {
        let own = self.spheres.get(slot).copied();
        self.placements.get(slot).place(own.unwrap_or_else(|| self.pieces.spheres[self.links[slot].piece as usize]))
    }

    /// The slots that changed since the placements' revision `known`, or `None` if any may have.
    pub fn moved_since(&self, known: u64) -> Option<&[u32]> {
        (known == self.moved_since && !self.all_moved).then_some(&self.moved)
    }

    pub fn vacant_slot(&mut self) -> usize {
        self.holes.pop().map_or(self.links.len(), |hole| hole as usize)
    }

    /// Empties `slot`, which may be one past the last, for [`occupy`](Self::occupy).
    #[inline]
    pub fn vacate(&mut self, slot: usize) -> Link {
        if slot == self.links.len() {
            self.links.push(Link::HOLE);
            self.placements.resize(slot + 1);
        }
        let old = std::mem::replace(&mut self.links[slot], Link::HOLE);
        if !old.is_hole() {
            self.rows.release(old.row);
            self.pieces.release(old.piece);
        }
        old
    }

    /// Puts an object, whose row and piece already count it, where `old` was.
    #[inline]
    pub fn occupy(&mut self, slot: usize, old: Link, link: Link, placement: &Placement) {
        self.links[slot] = link;
        self.links_changed |= old != link;
        if old.piece != link.piece {
            self.note_move(slot);
        }
        self.place(slot, placement);
    }

    pub fn remove(&mut self, slot: usize) {
        self.vacate(slot);
        self.holes.push(slot as u32);
        self.links_changed = true;
    }

    /// Drops the objects of the last frame that were not drawn again.
    pub fn truncate_to_cursor(&mut self) {
        for slot in self.cursor..self.links.len() {
            self.vacate(slot);
            self.links_changed = true;
        }
        self.links.truncate(self.cursor);
        self.placements.resize(self.cursor);
        self.serials.truncate(self.cursor);
    }

    #[inline(always)]
    pub fn place(&mut self, slot: usize, placement: &Placement) {
        if self.all_moved && self.placements_changed {
            self.placements.set(slot, *placement);
            self.note_move_among_many(slot);
        } else if self.placements.set(slot, *placement) {
            self.note_move(slot);
        }
    }

    pub fn set_serial(&mut self, slot: usize, serial: u32) {
        self.links_changed |= self.serials.get(slot) != Some(&serial);
        put(&mut self.serials, slot, serial);
    }

    pub fn set_sphere(&mut self, slot: usize, sphere: Sphere) {
        put(&mut self.spheres, slot, sphere);
        self.note_move(slot);
    }

    fn note_move(&mut self, slot: usize) {
        if !self.placements_changed {
            self.placements_changed = true;
            self.all_moved = false;
            self.moved.clear();
        }
        if self.all_moved {
            self.note_move_among_many(slot);
        } else {
            self.moved.push(slot as u32);
            // Past this, doing them all in order is quicker than one by one.
            self.all_moved = self.moved.len() > self.links.len() / 8;
            if self.all_moved {
                self.moved.iter().for_each(|&slot| Extent::outdate(&mut self.extents, slot as usize));
            }
        }
    }

    /// Objects tend to move in order, so a chunk is measured as its last one does, while it is in the cache.
    #[inline(always)]
    fn note_move_among_many(&mut self, slot: usize) {
        if slot % CHUNK == CHUNK - 1 && slot / CHUNK < self.extents.len() {
            self.measure(slot / CHUNK);
        } else {
            Extent::outdate(&mut self.extents, slot);
        }
    }

    /// Brings the revisions and the extents up to date, after which the batch can be drawn.
    pub fn finish(&mut self) {
        if std::mem::take(&mut self.links_changed) {
            self.revisions.links = fresh_id();
        }
        if std::mem::take(&mut self.rows.changed) {
            self.revisions.rows = fresh_id();
            let ids = self.rows.live().map(|(_, row)| row.material_id);
            self.materials_key =
                self.rows.live().fold(0, |key, (row, entry)| fingerprint((key, row, entry.material_id)));
            self.material_ids = ids.fold((u64::MAX, 0), |(low, high), id| (low.min(id), high.max(id)));
        }
        self.extents.resize(self.links.len().div_ceil(CHUNK), Extent { slack: CHUNK + 1, ..Extent::EMPTY });
        if std::mem::take(&mut self.placements_changed) {
            self.moved_since = std::mem::replace(&mut self.revisions.placements, fresh_id());
            self.moved.retain(|&slot| (slot as usize) < self.links.len());
            self.update_extents();
        }
    }

    fn update_extents(&mut self) {
        if self.all_moved {
            for chunk in 0..self.extents.len() {
                if self.extents[chunk].slack > CHUNK {
                    self.measure(chunk);
                }
            }
            return;
        }
        for index in 0..self.moved.len() {
            let slot = self.moved[index] as usize;
            if !self.links[slot].is_hole() {
                let sphere = self.sphere(slot);
                let extent = &mut self.extents[slot / CHUNK];
                extent.grow(sphere);
                extent.slack += 1;
                if extent.slack > CHUNK {
                    self.measure(slot / CHUNK);
                }
            }
        }
    }

    fn measure(&mut self, chunk: usize) {
        let slots = chunk * CHUNK..self.links.len().min((chunk + 1) * CHUNK);
        let extent = match self.pieces.spheres[..] {
            // A hole keeps the place of what was in it, which only makes the extent a little larger.
            [sphere] if self.spheres.is_empty() && slots.len() == CHUNK && self.holes.len() < self.links.len() / 8 => {
                self.placements.extent(slots, sphere)
            }
            _ => slots.filter(|&slot| !self.links[slot].is_hole()).fold(Extent::EMPTY, |mut extent, slot| {
                extent.grow(self.sphere(slot));
                extent
            }),
        };
        // Chunks start with different slack, so that they do not all fall due in one frame.
        self.extents[chunk] = Extent { slack: chunk * 97 % CHUNK, ..extent };
    }
}

/// Sets `list[index]`, growing the list as needed.
pub(super) fn put<T: Clone>(list: &mut Vec<T>, index: usize, item: T) {
    if index >= list.len() {
        list.resize(index + 1, item.clone());
    }
    list[index] = item;
}
