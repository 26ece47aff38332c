//! The textures that a batch's rows give one sampler. Small ones become layers of arrays, so that a texture is a number.

use foldhash::HashMap;
use glam::Mat3;

use crate::Result;
use crate::assets::{Dimension, Texture, TextureData, Watcher, fresh_id};
use crate::draws::Batch;
use crate::gpu::Gpu;

/// An array's mipmaps are all made again when one layer changes, so none grows past this.
const MOST_BYTES: usize = 16 << 20;

/// By the uniform's place in the look.
#[derive(Default)]
pub(crate) struct Textures(Vec<Option<Column>>);

impl Textures {
    /// The column of a uniform that holds a texture, brought up to date.
    pub fn update(&mut self, batch: &Batch, uniform: usize) -> &mut Column {
        self.0.resize_with(batch.look.uniforms.len(), || None);
        let column = self.0[uniform].get_or_insert_default();
        column.update(batch, uniform);
        column
    }

    pub fn get(&self, uniform: usize) -> Option<&Column> {
        self.0.get(uniform)?.as_ref()
    }
}

#[derive(Default)]
pub(crate) struct Column {
    /// Changes when a row's texture is another, or is edited.
    pub revision: u64,
    pub all_are_small: bool,
    pub transforms_differ: bool,
    /// Whether one is drawn to, which is no edit.
    pub has_target: bool,
    /// The revision of the rows' textures that it was made from.
    made_from: Option<u64>,
    entries: Vec<Option<Entry>>,
    free: Vec<usize>,
    by_id: HashMap<u64, usize>,
    of_row: Vec<usize>,
    watcher: Watcher,
    arrays: Vec<Array>,
    /// The revision that the arrays hold.
    stacked: u64,
}

struct Entry {
    texture: Texture,
    stamp: u64,
    family: Option<u64>,
    transform: Mat3,
    is_target: bool,
    is_used: bool,
    /// Its array and its layer.
    place: Option<(usize, u32)>,
}

struct Array {
    texture: Texture,
    family: u64,
    free: Vec<u32>,
    layers: u32,
    is_written: bool,
}

impl Entry {
    fn read(texture: &Texture) -> Self {
        let data = texture.read();
        let (family, transform, is_target) = (data.family(), data.transform, data.levels.is_empty());
        Self {
            texture: texture.clone(),
            stamp: texture.stamp(),
            family,
            transform,
            is_target,
            is_used: true,
            place: None,
        }
    }
}

impl Column {
    /// How many different textures there are.
    pub fn count(&self) -> usize {
        self.by_id.len()
    }

    pub fn array_count(&self) -> usize {
        self.arrays.iter().filter(|array| array.free.len() < array.layers as usize).count()
    }

    /// A number that the rows with one texture share.
    pub fn texture_number(&self, row: u32) -> usize {
        self.of_row[row as usize]
    }

    pub fn transform(&self, row: u32) -> Mat3 {
        self.entry(row).map_or(Mat3::IDENTITY, |entry| entry.transform)
    }

    /// The array that holds a row's texture, and its layer, once they have been [stacked](Self::stack).
    pub fn layer(&self, row: u32) -> Option<(&Texture, u32)> {
        self.entry(row)?.place.map(|(array, layer)| (&self.arrays[array].texture, layer))
    }

    fn entry(&self, row: u32) -> Option<&Entry> {
        self.entries.get(*self.of_row.get(row as usize)?)?.as_ref()
    }

    fn update(&mut self, batch: &Batch, uniform: usize) {
        let mut has_changed = self.made_from.replace(batch.rows.revisions.textures) != self.made_from;
        if has_changed {
            self.follow_rows(batch, uniform);
        }
        for index in self.watcher.take_news().indices(self.entries.len()) {
            if let Some(old) = self.entries[index].take_if(|entry| entry.texture.stamp() != entry.stamp) {
                old.place.inspect(|&(array, layer)| self.arrays[array].free.push(layer));
                (self.entries[index], has_changed) = (Some(Entry::read(&old.texture)), true);
            }
        }
        if has_changed {
            let entries = || self.entries.iter().flatten();
            let first = entries().next().map(|entry| entry.transform);
            self.all_are_small = entries().all(|entry| entry.family.is_some());
            self.transforms_differ = entries().any(|entry| Some(entry.transform) != first);
            self.has_target = entries().any(|entry| entry.is_target);
            self.revision = fresh_id();
        }
    }

    fn follow_rows(&mut self, batch: &Batch, uniform: usize) {
        self.entries.iter_mut().flatten().for_each(|entry| entry.is_used = false);
        self.of_row.resize(batch.rows.rows.len(), 0);
        for (row, _) in batch.rows.live() {
            let Some(texture) = batch.look_of(row).uniforms[uniform].held.texture() else { continue };
            let index = *self.by_id.entry(texture.id()).or_insert_with(|| {
                let (entry, index) = (Entry::read(texture), self.free.pop().unwrap_or(self.entries.len()));
                texture.watch(&self.watcher, index, entry.stamp);
                self.entries.resize_with(self.entries.len().max(index + 1), || None);
                self.entries[index] = Some(entry);
                index
            });
            self.entries[index].iter_mut().for_each(|entry| entry.is_used = true);
            self.of_row[row as usize] = index;
        }
        for (index, entry) in self.entries.iter_mut().enumerate() {
            if let Some(gone) = entry.take_if(|entry| !entry.is_used) {
                gone.place.inspect(|&(array, layer)| self.arrays[array].free.push(layer));
                self.by_id.remove(&gone.texture.id());
                self.free.push(index);
            }
        }
    }

    /// Copies to a layer each small texture that has none.
    pub fn stack(&mut self, gpu: &mut Gpu) -> Result<()> {
        if self.stacked == self.revision {
            return Ok(());
        }
        let count = self.count();
        for entry in self.entries.iter_mut().flatten().filter(|entry| entry.place.is_none()) {
            let picture = entry.texture.read().clone();
            let Some(family) = picture.family() else { continue };
            let roomy = self.arrays.iter().position(|array| array.family == family && !array.free.is_empty());
            let index = roomy.unwrap_or_else(|| {
                self.arrays.push(Array::new(&picture, family, count, gpu.limits.array_layers));
                self.arrays.len() - 1
            });
            let array = &mut self.arrays[index];
            let Some(layer) = array.free.pop() else { continue };
            (entry.place, array.is_written) = (Some((index, layer)), true);
            gpu.write_layer(&array.texture, layer, &picture)?;
        }
        for array in self.arrays.iter_mut().filter(|array| array.is_written) {
            array.is_written = false;
            gpu.finish_layers(&array.texture)?;
        }
        self.stacked = self.revision;
        Ok(())
    }
}

impl Array {
    /// With room for `wanted` like `picture`, as far as the limits go.
    fn new(picture: &TextureData, family: u64, wanted: usize, most: u32) -> Self {
        let bytes = picture.size.element_product() as usize * picture.format.pixel_bytes();
        let layers = (wanted.next_power_of_two().min(MOST_BYTES / bytes.max(1)) as u32).min(most);
        let blank = TextureData::blank(Dimension::Array, picture.size.with_z(layers), picture.format);
        let texture = Texture::internal(TextureData { sampler: picture.sampler, srgb: picture.srgb, ..blank });
        Self { texture, family, free: (0..layers).rev().collect(), layers, is_written: false }
    }
}
