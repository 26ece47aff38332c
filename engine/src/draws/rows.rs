//! The numbers of the materials in a batch, one row for each.

use foldhash::HashMap;

use crate::assets::Material;

/// Marks the stamp of a row that holds one object's own values, and so is never shared.
const OWN: u64 = 1 << 63;

#[derive(Clone)]
pub(crate) struct Row {
    /// The state of the material that the numbers were copied from.
    pub stamp: u64,
    pub material_id: u64,
    /// `None` while the row is free.
    pub material: Option<Material>,
    users: u32,
}

impl Row {
    pub fn is_own(&self) -> bool {
        self.stamp & OWN != 0
    }

    pub fn is_stale(&self) -> bool {
        self.material.as_ref().is_some_and(|material| material.stamp() != self.stamp & !OWN)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Rows {
    width: usize,
    words: Vec<u32>,
    pub rows: Vec<Row>,
    free: Vec<u32>,
    by_stamp: HashMap<u64, u32>,
    pub changed: bool,
}

impl Rows {
    pub fn new(width: usize) -> Self {
        Self { width, ..Self::default() }
    }

    #[inline]
    pub fn numbers(&self, row: u32) -> &[u32] {
        &self.words[row as usize * self.width..][..self.width]
    }

    /// The rows in use.
    pub fn live(&self) -> impl Iterator<Item = (u32, &Row)> + Clone {
        (0..).zip(&self.rows).filter(|(_, row)| row.users > 0)
    }

    /// Finds or makes the row for `numbers`, and counts one more user of it.
    pub fn acquire(&mut self, material: &Material, stamp: u64, numbers: &[u32], own: bool) -> u32 {
        if !own && let Some(&row) = self.by_stamp.get(&stamp) {
            self.share(row);
            return row;
        }
        let stamp = if own { stamp | OWN } else { stamp };
        let entry = Row { stamp, material_id: material.id(), material: Some(material.clone()), users: 1 };
        let row = match self.free.pop() {
            Some(row) => {
                self.rows[row as usize] = entry;
                row
            }
            None => {
                self.rows.push(entry);
                self.words.resize(self.rows.len() * self.width, 0);
                self.rows.len() as u32 - 1
            }
        };
        self.write(row, stamp, numbers);
        row
    }

    #[inline]
    pub fn share(&mut self, row: u32) {
        self.rows[row as usize].users += 1;
    }

    #[inline]
    pub fn release(&mut self, row: u32) {
        let entry = &mut self.rows[row as usize];
        entry.users -= 1;
        if entry.users == 0 {
            entry.material = None;
            self.forget(row);
            self.free.push(row);
            self.changed = true;
        }
    }

    /// Takes in an edit that changed only the material's numbers.
    pub fn refresh(&mut self, row: u32, stamp: u64, numbers: &[u32]) {
        self.forget(row);
        self.write(row, stamp, numbers);
    }

    fn forget(&mut self, row: u32) {
        let stamp = std::mem::take(&mut self.rows[row as usize].stamp);
        if stamp & OWN == 0 {
            self.by_stamp.remove(&stamp);
        }
    }

    fn write(&mut self, row: u32, stamp: u64, numbers: &[u32]) {
        self.rows[row as usize].stamp = stamp;
        if stamp & OWN == 0 {
            self.by_stamp.insert(stamp, row);
        }
        self.words[row as usize * self.width..][..self.width].copy_from_slice(numbers);
        self.changed = true;
    }
}
