//! Sorts objects into batches, and keeps them there from frame to frame.

use std::ops::Range;

use foldhash::HashMap;
use glam::DVec3;

use super::batch::put;
use super::immediate::History;
use super::{Batch, Link, Placement, Traits};
use crate::assets::{Geometry, Material, MaterialData, Sphere, fingerprint};

/// One thing to draw.
pub(crate) struct Object<'a> {
    pub geometry: &'a Geometry,
    /// The span of the geometry that this material covers, if not all.
    pub group: Option<Range<u32>>,
    pub material: &'a Material,
    /// The material with this object's own values on top, and the stamp that the material had.
    pub own: Option<(&'a mut MaterialData, u64)>,
    pub traits: Traits,
    pub placement: Placement,
    /// Stands in for the geometry's.
    pub sphere: Option<Sphere>,
}

/// Where an object is in its list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub batch: u32,
    pub index: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct BatchKey {
    look: u64,
    layout: u64,
    traits: Traits,
    own_spheres: bool,
}

/// A scene [inserts](Self::insert) and removes objects as they change. Immediate draws are [pushed](Self::push) over
/// those of the frame before, so that there too only the differences cost anything.
#[derive(Clone, Default)]
pub(crate) struct DrawList {
    /// Placements are relative to this, so that they stay precise near a camera that has gone far.
    pub origin: DVec3,
    pub(super) batches: Vec<Option<Batch>>,
    by_key: HashMap<BatchKey, u32>,
    free: Vec<u32>,
    pub(super) history: History,
}

impl DrawList {
    pub fn batches(&self) -> impl Iterator<Item = (u32, &Batch)> {
        (0..).zip(&self.batches).filter_map(|(index, batch)| Some((index, batch.as_ref()?)))
    }

    #[inline]
    pub fn batch(&self, index: u32) -> Option<&Batch> {
        self.batches.get(index as usize)?.as_ref()
    }

    #[inline]
    pub fn batch_mut(&mut self, index: u32) -> Option<&mut Batch> {
        self.batches.get_mut(index as usize)?.as_mut()
    }

    /// Adds an object that stays until it is removed. `owner` names it in [`refresh`](Self::refresh).
    pub fn insert(&mut self, object: Object, owner: u64, serial: u32) -> Slot {
        self.add(object, serial, |batch| {
            let slot = batch.vacant_slot();
            put(&mut batch.owners, slot, owner);
            slot
        })
    }

    pub fn remove(&mut self, slot: Slot) {
        if let Some(batch) = self.batch_mut(slot.batch) {
            batch.remove(slot.index as usize);
        }
    }

    /// Takes in edits of materials' numbers, and calls `redo` with the owner of each object that changed further.
    pub fn refresh(&mut self, materials: bool, geometries: bool, mut redo: impl FnMut(u64)) {
        for batch in self.batches.iter_mut().flatten() {
            let mut stale = false;
            for row in 0..if materials { batch.rows.rows.len() } else { 0 } {
                let entry = &batch.rows.rows[row];
                if entry.is_stale()
                    && let Some(material) = entry.material.clone()
                {
                    let mut data = material.data();
                    if entry.is_own() || data.key() != batch.look_key {
                        stale = true;
                    } else {
                        batch.rows.refresh(row as u32, material.stamp(), &data.numbers);
                    }
                }
            }
            let is_edited = |index: u32| {
                batch
                    .pieces
                    .get(index)
                    .is_some_and(|piece| piece.geometry.stamp() != batch.pieces.stamps[index as usize])
            };
            if stale || (geometries && batch.pieces.live().any(|(index, _)| is_edited(index))) {
                for (link, &owner) in batch.links.iter().zip(&batch.owners) {
                    if !link.is_hole() && (batch.rows.rows[link.row as usize].is_stale() || is_edited(link.piece)) {
                        redo(owner);
                    }
                }
            }
        }
    }

    /// Makes the list ready to draw.
    pub fn finish(&mut self) {
        self.by_key.retain(|_, &mut index| {
            let batch = &mut self.batches[index as usize];
            batch.take_if(|batch| batch.count() == 0);
            match batch {
                Some(batch) => batch.finish(),
                None => self.free.push(index),
            }
            batch.is_some()
        });
    }

    pub(super) fn add(&mut self, object: Object, serial: u32, choose_slot: impl FnOnce(&mut Batch) -> usize) -> Slot {
        let (geometry_stamp, geometry) = object.geometry.stamped_data();
        let is_own = object.own.is_some();
        let mut guard;
        let (material, stamp) = match object.own {
            Some(own) => own,
            None => {
                guard = object.material.data();
                (&mut *guard, object.material.stamp())
            }
        };
        let (look, layout, traits) = (material.key(), geometry.derived().layout, object.traits);
        let key = BatchKey { look, layout, traits, own_spheres: object.sphere.is_some() };
        let index = *self.by_key.entry(key).or_insert_with(|| {
            self.free.pop().unwrap_or_else(|| {
                self.batches.push(None);
                self.batches.len() as u32 - 1
            })
        });
        let batch = self.batches[index as usize].get_or_insert_with(|| {
            let program_key = fingerprint((material.look().program_key(), layout));
            Batch::new(material.look().clone(), look, program_key, material.numbers.len(), traits)
        });

        let slot = choose_slot(batch);
        let range = geometry.range(object.group.as_ref());
        // The piece comes first, so that it outlives the old object; the row last, so that it takes the old one's place.
        let piece = batch.pieces.acquire(object.geometry, geometry_stamp, geometry, range);
        let old = batch.vacate(slot);
        let row = batch.rows.acquire(object.material, stamp, &material.numbers, is_own);
        batch.occupy(slot, old, Link { row, piece }, &object.placement);
        if !batch.look.state.is_order_free() {
            batch.set_serial(slot, serial);
        }
        if let Some(sphere) = object.sphere {
            batch.set_sphere(slot, sphere);
        }
        Slot { batch: index, index: slot as u32 }
    }
}
