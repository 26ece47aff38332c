//! Small meshes, copied one after another into shared buffers, so that different ones draw in one call.

use std::ops::Range;

use super::promote::SLOT_ATTRIBUTE;
use crate::Result;
use crate::assets::{Attribute, Component, GeometryData, Indices, Primitive};
use crate::draws::{Batch, Piece};
use crate::gpu::{Gpu, Mesh};

/// How many neighbouring slots share a page.
pub(super) const PAGE: usize = 4096;
/// A mesh whose copies have more vertices than this is worth a draw call of its own.
const MOST_VERTICES: usize = 2048;

/// Whether copying the piece for each of its users is better than drawing it by itself.
pub(super) fn suits(piece: &Piece) -> bool {
    let is_list = matches!(piece.data.primitive, Primitive::Triangles | Primitive::Lines | Primitive::Points);
    let is_small = piece.data.vertex_count().is_some_and(|count| count * piece.users as usize <= MOST_VERTICES);
    is_list && is_small && piece.range.len() <= 6 * MOST_VERTICES && piece.data.derived().fault.is_none()
}

#[derive(Default)]
pub(super) struct Page {
    pub mesh: Mesh,
    pub index_count: u32,
    /// For each slot, the geometry's stamp and the range that were copied.
    held: Vec<(u64, Range<u32>)>,
    /// How many draws it has missed since it was built, by holding an old mesh or none.
    pub debt: usize,
}

impl Page {
    pub fn holds(&self, slot: usize, stamp: u64, piece: &Piece) -> bool {
        self.held.get(slot % PAGE).is_some_and(|(held, range)| *held == stamp && *range == piece.range)
    }

    /// Building costs about a draw call for each object, so it waits until as many have been spent going without.
    pub fn is_due(&self) -> bool {
        self.debt > 0 && self.debt >= self.held.len()
    }

    pub fn build(&mut self, gpu: &mut Gpu, batch: &Batch, number: usize) -> Result<()> {
        let slots = number * PAGE..batch.links.len().min((number + 1) * PAGE);
        let suited =
            |slot: usize| Some((slot, batch.pieces.get(batch.links[slot].piece).filter(|piece| suits(piece))?));
        let members: Vec<(usize, &Piece)> = slots.clone().filter_map(suited).collect();
        (self.held, self.debt, self.index_count) = (Vec::new(), 0, 0);
        let Some((_, first)) = members.first() else { return Ok(()) };

        let (mut indices, mut owners) = (Vec::new(), Vec::<u32>::new());
        let mut held = vec![(0, 0..0); slots.len()];
        for &(slot, piece) in &members {
            let corners = match piece.data.primitive {
                Primitive::Triangles => 3,
                Primitive::Lines => 2,
                _ => 1,
            };
            let (base, whole) = (owners.len() as u32, piece.range.len() - piece.range.len() % corners);
            indices.extend(piece.data.vertices(piece.range.clone()).take(whole).map(|vertex| base + vertex));
            owners.resize(owners.len() + piece.data.vertex_count().unwrap_or(0), slot as u32);
            held[slot % PAGE] = (batch.pieces.stamps[batch.links[slot].piece as usize], piece.range.clone());
        }

        let mut data = GeometryData::default();
        for (place, (name, like)) in first.data.attributes.iter().enumerate() {
            // GPUs want each vertex to start at a multiple of four bytes.
            let stride = like.item_bytes().next_multiple_of(4);
            let mut bytes = Vec::with_capacity(owners.len() * stride);
            for attribute in
                members.iter().filter_map(|(_, piece)| piece.data.attributes.get(place)).map(|(_, attribute)| attribute)
            {
                append(&mut bytes, attribute, stride);
            }
            let packed = Attribute::from_bytes(bytes, like.component, like.size);
            data.set_attribute(name, Attribute { stride, normalized: like.normalized, ..packed });
        }
        data.set_attribute(
            SLOT_ATTRIBUTE,
            Attribute::from_bytes(bytemuck::cast_slice(&owners).to_vec(), Component::U32, 1),
        );
        let index_count = indices.len() as u32;
        data.indices = Some(Indices::new(indices));
        gpu.fill_mesh(&mut self.mesh, &data)?;
        (self.held, self.index_count) = (held, index_count);
        Ok(())
    }
}

fn append(bytes: &mut Vec<u8>, attribute: &Attribute, stride: usize) {
    if attribute.stride == stride && attribute.offset == 0 {
        return bytes.extend_from_slice(&attribute.buffer.bytes);
    }
    for item in (0..attribute.len()).filter_map(|index| attribute.item(index)) {
        bytes.extend_from_slice(item);
        bytes.resize(bytes.len() + stride - item.len(), 0);
    }
}
