//! The geometries in a batch, each held once however many objects use it.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use crate::assets::{Geometry, GeometryData, Sphere};

/// The part of a geometry that one material covers, as it was when drawn.
#[derive(Clone)]
pub(crate) struct Piece {
    pub geometry: Geometry,
    pub data: Arc<GeometryData>,
    /// The indices, or vertices, that are drawn.
    pub range: Range<u32>,
    pub users: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Pieces {
    pieces: Vec<Option<Piece>>,
    /// Apart from the rest, like `spheres`, since they are read for each object.
    pub stamps: Vec<u64>,
    pub spheres: Vec<Sphere>,
    free: Vec<u32>,
    by_stamp: HashMap<(u64, Range<u32>), u32>,
}

impl Pieces {
    #[inline]
    pub fn get(&self, index: u32) -> Option<&Piece> {
        self.pieces.get(index as usize)?.as_ref()
    }

    pub fn live(&self) -> impl Iterator<Item = (u32, &Piece)> {
        (0..).zip(&self.pieces).filter_map(|(index, piece)| Some((index, piece.as_ref()?)))
    }

    /// How many are in use.
    pub fn count(&self) -> usize {
        self.by_stamp.len()
    }

    /// Finds or makes the piece, and counts one more user of it.
    pub fn acquire(&mut self, geometry: &Geometry, stamp: u64, data: Arc<GeometryData>, range: Range<u32>) -> u32 {
        if let Some(&index) = self.by_stamp.get(&(stamp, range.clone())) {
            self.share(index);
            return index;
        }
        let index = self.free.pop().unwrap_or_else(|| {
            self.pieces.push(None);
            self.stamps.push(0);
            self.spheres.push(Sphere::EVERYWHERE);
            self.pieces.len() as u32 - 1
        });
        self.by_stamp.insert((stamp, range.clone()), index);
        self.stamps[index as usize] = stamp;
        self.spheres[index as usize] = data.derived().sphere;
        self.pieces[index as usize] = Some(Piece { geometry: geometry.clone(), data, range, users: 1 });
        index
    }

    #[inline]
    pub fn share(&mut self, index: u32) {
        if let Some(piece) = &mut self.pieces[index as usize] {
            piece.users += 1;
        }
    }

    #[inline]
    pub fn release(&mut self, index: u32) {
        let last_use = |piece: &mut Piece| {
            piece.users -= 1;
            piece.users == 0
        };
        if let Some(piece) = self.pieces[index as usize].take_if(last_use) {
            self.by_stamp.remove(&(std::mem::take(&mut self.stamps[index as usize]), piece.range));
            self.free.push(index);
        }
    }
}
