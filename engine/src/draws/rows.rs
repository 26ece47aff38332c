//! The values of the materials in a batch, one row for each.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use crate::assets::{Field, Look, Material, MaterialData, Value, Watcher, fresh_id};
use crate::platform::Ability;

/// A material as one object wears it.
pub(crate) struct Worn<'a> {
    pub material: &'a Material,
    /// The stamp that the material had when `data` was read.
    pub stamp: u64,
    pub data: &'a MaterialData,
    /// Whether `data` has that object's own values on top, so that no other can share it.
    pub is_own: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Row {
    /// The state of the material that the values were copied from.
    pub stamp: u64,
    pub material_id: u64,
    /// `None` while the row is free.
    pub material: Option<Material>,
    /// For its textures, if it has any.
    look: Option<Arc<Look>>,
    pub users: u32,
    /// No slot before this one uses it.
    pub first_slot: u32,
    pub is_own: bool,
    /// Equal for own rows that set the same names, where that is known.
    pub form: Option<u64>,
    is_watched: bool,
}

impl Row {
    pub fn is_stale(&self) -> bool {
        self.material.as_ref().is_some_and(|material| material.stamp() != self.stamp)
    }
}

/// Each changes when its part of the rows does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct RowRevisions {
    /// Which material each stands for.
    pub materials: u64,
    pub numbers: u64,
    pub textures: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Rows {
    width: usize,
    words: Vec<u32>,
    pub rows: Vec<Row>,
    free: Vec<u32>,
    /// The latest row of each material.
    by_material: HashMap<u64, u32>,
    pub is_textured: bool,

    pub revisions: RowRevisions,
    /// The lowest and the highest id among the materials.
    pub material_ids: (u64, u64),
    /// For each word of a row, the bits that may differ between rows.
    differences: Vec<u32>,
    /// The revision of the numbers before this one, and the rows that have been written since.
    last_written: Option<(u64, Range<usize>)>,
    written: Option<Range<usize>>,
    materials_changed: bool,
    textures_changed: bool,
}

impl Rows {
    pub fn new(width: usize, is_textured: bool) -> Self {
        Self { width, is_textured, differences: vec![0; width], ..Self::default() }
    }

    #[inline]
    pub fn numbers(&self, row: u32) -> &[u32] {
        &self.words[row as usize * self.width..][..self.width]
    }

    /// The row counts as written, whatever is done with these.
    #[inline(always)]
    pub fn numbers_mut(&mut self, row: u32) -> &mut [u32] {
        let (row, written) = (row as usize, self.written.get_or_insert(row as usize..row as usize));
        *written = written.start.min(row)..written.end.max(row + 1);
        &mut self.words[row * self.width..][..self.width]
    }

    /// The look that has the row's textures.
    pub fn look(&self, row: u32) -> Option<&Arc<Look>> {
        self.rows[row as usize].look.as_ref()
    }

    /// The rows in use.
    pub fn live(&self) -> impl Iterator<Item = (u32, &Row)> + Clone {
        (0..).zip(&self.rows).filter(|(_, row)| row.users > 0)
    }

    /// Whether the rows may differ in these words.
    pub fn differ(&self, words: Range<usize>) -> bool {
        self.differences[words].iter().any(|&bits| bits != 0)
    }

    /// The rows whose numbers changed since the revision `known`, or `None` if any may have.
    pub fn written_since(&self, known: u64) -> Option<Range<usize>> {
        self.last_written.clone().filter(|(since, _)| *since == known).map(|(_, rows)| rows)
    }

    /// The row for `worn`, which `slot` is about to [share](Self::share).
    pub fn find_or_add(&mut self, worn: &Worn, slot: usize) -> u32 {
        let known = self.by_material.get(&worn.material.id()).copied();
        known.filter(|&row| !worn.is_own && self.rows[row as usize].stamp == worn.stamp).unwrap_or_else(|| {
            let row = self.free.pop().unwrap_or_else(|| self.grow());
            self.rows[row as usize].first_slot = slot as u32;
            self.overwrite(row, worn);
            row
        })
    }

    /// Whether one object alone uses the row, and wears `material` in this way.
    #[inline(always)]
    pub fn is_sole_row_of(&self, row: u32, material: &Material, is_own: bool) -> bool {
        let row = &self.rows[row as usize];
        row.users == 1 && row.is_own == is_own && row.material_id == material.id()
    }

    /// Gives all the users of a row other values.
    pub fn overwrite(&mut self, row: u32, worn: &Worn) {
        let entry = &self.rows[row as usize];
        if entry.material.is_none() || (entry.material_id, entry.is_own) != (worn.material.id(), worn.is_own) {
            self.stand_for(row, worn);
            self.numbers_mut(row);
        }
        self.refresh(row, worn);
    }

    /// The same, for a row that stands for that material already.
    #[inline(always)]
    pub fn refresh(&mut self, row: u32, worn: &Worn) {
        self.rows[row as usize].stamp = worn.stamp;
        if self.is_textured && Ability::Textures.is_enabled() {
            self.take_textures(row, worn.data.look());
        }
        // A row is a few words, for which a call to compare or to copy them would cost more than they do.
        let words = self.words[row as usize * self.width..].iter_mut().zip(&worn.data.numbers);
        if words.fold(0, |changed, (old, &new)| changed | (std::mem::replace(old, new) ^ new)) != 0 {
            self.numbers_mut(row);
        }
    }

    fn take_textures(&mut self, row: u32, look: &Arc<Look>) {
        let own = &mut self.rows[row as usize].look;
        if !own.as_ref().is_some_and(|own| Arc::ptr_eq(own, look) || own.textures().eq(look.textures())) {
            (*own, self.textures_changed) = (Some(look.clone()), true);
        }
    }

    /// Makes an own `row` that was like `model` a copy of it, with `value` in `field`. False if it cannot.
    #[inline(always)]
    pub fn write_like(&mut self, row: u32, model: u32, field: &Field, value: &Value) -> bool {
        let (entry, like) = (&self.rows[row as usize], &self.rows[model as usize]);
        let is_alike = entry.is_own && like.is_own && entry.material_id == like.material_id;
        let has_same_textures =
            || entry.look.iter().zip(&like.look).all(|(own, like)| own.textures().eq(like.textures()));
        let Some(words) = field.words(value, self.numbers(model)).filter(|_| is_alike && has_same_textures()) else {
            return false;
        };
        self.rows[row as usize].stamp = like.stamp;
        let (own, like, mut has_changed) = (row as usize * self.width, model as usize * self.width, false);
        let mut write = |all: &mut [u32], index: usize, word: u32| {
            has_changed |= std::mem::replace(&mut all[own + index], word) != word
        };
        (field.span.start..).zip(words).for_each(|(index, &word)| write(&mut self.words, index, word));
        for index in (0..field.span.start).chain(field.span.end..self.width) {
            let word = self.words[like + index];
            write(&mut self.words, index, word);
        }
        if has_changed {
            self.numbers_mut(row);
        }
        true
    }

    /// Copies the numbers and the stamp of `model` to `row`, but for the words in `own`.
    #[inline]
    pub fn copy_but(&mut self, row: u32, model: u32, own: &[Range<usize>]) {
        self.rows[row as usize].stamp = self.rows[model as usize].stamp;
        let (to, from, mut has_changed) = (row as usize * self.width, model as usize * self.width, false);
        for index in (0..self.width).filter(|index| !own.iter().any(|span| span.contains(index))) {
            let word = self.words[from + index];
            has_changed |= std::mem::replace(&mut self.words[to + index], word) != word;
        }
        if has_changed {
            self.numbers_mut(row);
        }
    }

    /// Whether a row has been given another texture since the last [`finish`](Self::finish).
    pub fn has_new_textures(&self) -> bool {
        self.textures_changed
    }

    /// Has the row's material tell `watcher` of its edits. That takes its lock.
    #[inline]
    pub fn watch(&mut self, row: u32, watcher: &Watcher) {
        let Row { material: Some(material), is_watched: is_watched @ false, stamp, .. } = &mut self.rows[row as usize]
        else {
            return;
        };
        material.watch(watcher, row as usize, *stamp);
        *is_watched = true;
    }

    #[inline]
    pub fn share(&mut self, row: u32, slot: usize) {
        let entry = &mut self.rows[row as usize];
        (entry.users, entry.first_slot) = (entry.users + 1, entry.first_slot.min(slot as u32));
    }

    #[inline]
    pub fn release(&mut self, row: u32) {
        self.rows[row as usize].users -= 1;
        if self.rows[row as usize].users == 0 {
            self.forget(row);
            self.textures_changed |= std::mem::take(&mut self.rows[row as usize]).look.is_some();
            self.free.push(row);
        }
    }

    /// Adds a copy of a row of `other`, with no users yet.
    pub fn adopt(&mut self, other: &Self, from: u32, slot: usize) -> u32 {
        let (row, entry) = (self.grow(), other.rows[from as usize].clone());
        if !entry.is_own {
            self.by_material.insert(entry.material_id, row);
        }
        self.rows[row as usize] = Row { users: 0, first_slot: slot as u32, is_watched: false, ..entry };
        self.numbers_mut(row).copy_from_slice(other.numbers(from));
        (self.materials_changed, self.textures_changed) = (true, self.is_textured);
        row
    }

    /// None, of the same form.
    pub fn emptied(&self) -> Self {
        Self::new(self.width, self.is_textured)
    }

    /// Brings the revisions, and what follows from all rows, up to date.
    pub fn finish(&mut self) {
        if std::mem::take(&mut self.materials_changed) {
            self.revisions.materials = fresh_id();
            let ids = self.live().map(|(_, row)| row.material_id);
            self.material_ids = ids.fold((u64::MAX, 0), |(low, high), id| (low.min(id), high.max(id)));
        }
        if std::mem::take(&mut self.textures_changed) {
            self.revisions.textures = fresh_id();
        }
        if let Some(written) = self.written.take() {
            self.find_differences(written.clone());
            self.last_written = Some((std::mem::replace(&mut self.revisions.numbers, fresh_id()), written));
        }
    }

    /// Compares the rows that were written with one that was not, or else with each other.
    fn find_differences(&mut self, written: Range<usize>) {
        if !Ability::Values.is_enabled() {
            return;
        }
        let mut differences = std::mem::take(&mut self.differences);
        let live =
            |rows: Range<usize>| rows.filter(|&row| self.rows[row].users > 0).map(|row| self.numbers(row as u32));
        let untouched = live(0..written.start).chain(live(written.end..self.rows.len())).next();
        if untouched.is_none() {
            differences.fill(0);
        }
        if let Some(first) = untouched.or_else(|| live(written.clone()).next()) {
            for (count, numbers) in live(written).enumerate() {
                if count % 16 == 15 && !differences.contains(&0) {
                    break;
                }
                differences.iter_mut().zip(numbers.iter().zip(first)).for_each(|(bits, (a, b))| *bits |= a ^ b);
            }
        }
        self.differences = differences;
    }

    fn grow(&mut self) -> u32 {
        self.rows.push(Row::default());
        self.words.resize(self.rows.len() * self.width, 0);
        self.rows.len() as u32 - 1
    }

    fn stand_for(&mut self, row: u32, worn: &Worn) {
        self.forget(row);
        let entry = &mut self.rows[row as usize];
        (entry.material, entry.material_id) = (Some(worn.material.clone()), worn.material.id());
        (entry.is_own, entry.form, entry.is_watched) = (worn.is_own, None, false);
        if !worn.is_own {
            self.by_material.insert(entry.material_id, row);
        }
    }

    fn forget(&mut self, row: u32) {
        self.materials_changed = true;
        let entry = &self.rows[row as usize];
        if !entry.is_own && self.by_material.get(&entry.material_id) == Some(&row) {
            self.by_material.remove(&entry.material_id);
        }
    }
}
