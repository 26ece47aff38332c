//! Accessors: strided, sparse and normalised numbers in, packed ones out.

use std::borrow::Cow;
use std::fmt::Display;

use gltf::json::accessor::ComponentType;
use gltf::json::validation::Checked;

use super::document::{Document, find, json};
use crate::load::LoadError;
use crate::load::files::Files;

/// Packed elements of `width` numbers each.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Floats {
    pub width: usize,
    pub values: Vec<f32>,
}

impl Floats {
    pub fn count(&self) -> usize {
        self.values.len() / self.width
    }

    /// The first `N` numbers of an element, padded with zeros.
    pub fn row<const N: usize>(&self, row: u32) -> [f32; N] {
        let row = &self.values[row as usize * self.width..][..self.width];
        std::array::from_fn(|column| row.get(column).copied().unwrap_or(0.0))
    }
}

/// Reads the accessors of one document. Threads may share it.
pub(super) struct Accessors<'a> {
    pub document: &'a Document,
    pub views: &'a [Cow<'a, [u8]>],
    pub files: &'a Files,
}

/// An accessor whose every part is known to lie inside its views.
struct Located<'a> {
    component: ComponentType,
    width: usize,
    count: usize,
    normalized: bool,
    dense: Option<Strided<'a>>,
    sparse: Option<Sparse<'a>>,
}

struct Sparse<'a> {
    index_type: ComponentType,
    indices: Strided<'a>,
    values: Strided<'a>,
}

/// Elements of `size` bytes, `stride` apart; `bytes` ends with the last of them.
#[derive(Clone, Copy)]
struct Strided<'a> {
    bytes: &'a [u8],
    size: usize,
    stride: usize,
    /// The elements to read, if not all.
    rows: Option<&'a [u32]>,
}

impl<'a> Accessors<'a> {
    /// For a model that has loaded, and so does without each accessor that leaves its view.
    pub fn unused_faults(&self) -> impl Iterator<Item = String> {
        let faults = (0..self.document.accessors.len()).filter_map(|index| self.locate(index).err());
        faults.map(|fault| format!("{fault}; it is left out"))
    }

    /// The largest number that it can hold, if it holds whole ones.
    pub fn largest(&self, index: usize) -> Option<u32> {
        let component = self.locate(index).ok()?.component;
        (component != ComponentType::F32).then(|| u32::MAX >> (32 - 8 * component.size()))
    }

    pub fn view(&self, index: usize) -> Result<&'a [u8], LoadError> {
        Ok(find(self.views, index, "buffer view")?)
    }

    pub fn count(&self, index: usize) -> Result<usize, LoadError> {
        Ok(self.locate(index)?.count)
    }

    /// The accessor as floats, with normalised integers scaled: all of it, or only `rows`, which ascend.
    pub fn floats(&self, index: usize, rows: Option<&[u32]>) -> Result<Floats, LoadError> {
        let accessor = self.locate(index)?;
        let mut values = self.read(index, &accessor, rows, |strided| strided.floats(accessor.component))?;
        if accessor.normalized {
            normalize(&mut values, accessor.component);
        }
        Ok(Floats { width: accessor.width, values })
    }

    /// Like [`floats`](Self::floats), for a `role` that takes elements of one width only.
    pub fn of_width(&self, index: usize, width: usize, role: impl Display) -> Result<Vec<f32>, LoadError> {
        let floats = self.floats(index, None)?;
        if floats.width != width {
            let problem = format!("has {} numbers an element, but {role} needs {width}", floats.width);
            return Err(invalid(index, problem));
        }
        Ok(floats.values)
    }

    pub fn indices(&self, index: usize) -> Result<Vec<u32>, LoadError> {
        let accessor = self.locate(index)?;
        if accessor.width != 1 || accessor.component == ComponentType::F32 {
            return Err(invalid(index, "is used for indices, but does not hold single whole numbers"));
        }
        self.read(index, &accessor, None, |strided| strided.integers(accessor.component))
    }

    fn read<T: Copy + Default>(
        &self,
        index: usize,
        accessor: &Located,
        rows: Option<&[u32]>,
        unpack: impl Fn(Strided) -> Vec<T>,
    ) -> Result<Vec<T>, LoadError> {
        let Located { width, count, .. } = *accessor;
        if let Some(&last) = rows.and_then(<[u32]>::last).filter(|&&last| last as usize >= count) {
            return Err(invalid(index, format!("has {count} elements, but vertex {last} is used")));
        }
        let wanted = rows.map_or(count, <[u32]>::len);
        let part = format_args!("accessor {index}");
        if accessor.dense.is_none() {
            self.files.limits.check_sparse(count, part)?;
        }
        let replacements = accessor.sparse.as_ref().map_or(0, |sparse| sparse.values.bytes.len() as u64);
        self.files.reserve((wanted as u64).saturating_mul(4 * width as u64).saturating_add(replacements), part)?;
        let mut values = match accessor.dense {
            Some(dense) => unpack(Strided { rows, ..dense }),
            None => vec![T::default(); wanted * width],
        };
        if let Some(sparse) = &accessor.sparse {
            let replacements = unpack(sparse.values);
            for (at, new) in sparse.indices.integers(sparse.index_type).into_iter().zip(replacements.chunks(width)) {
                if at as usize >= count {
                    return Err(invalid(index, format!("has the sparse index {at}, but only {count} elements")));
                }
                if let Ok(row) = rows.map_or(Ok(at as usize), |rows| rows.binary_search(&at)) {
                    values[row * width..][..width].copy_from_slice(new);
                }
            }
        }
        Ok(values)
    }

    fn locate(&self, index: usize) -> Result<Located<'a>, LoadError> {
        let accessor = find(&self.document.accessors, index, "accessor")?;
        let (Checked::Valid(component), Checked::Valid(shape)) = (accessor.component_type, accessor.type_) else {
            return Err(invalid(index, "has an unknown `type` or `componentType`"));
        };
        let (component, width) = (component.0, shape.multiplicity());
        let size = component.size() * width;
        let strided = |view: json::Index<_>, offset: u64, count: u64, size: usize| {
            let view = view.value();
            let bytes = self.view(view)?;
            let stride = self.document.buffer_views[view].byte_stride.max(size as u64);
            let length = count.checked_sub(1).map_or(0, |gaps| gaps.saturating_mul(stride).saturating_add(size as u64));
            let end = offset.saturating_add(length);
            if end > bytes.len() as u64 {
                let problem = format!("ends at byte {end}, past the {} bytes of buffer view {view}", bytes.len());
                return Err(invalid(index, problem));
            }
            let stride = usize::try_from(stride).unwrap_or(usize::MAX);
            Ok(Strided { bytes: &bytes[offset as usize..end as usize], size, stride, rows: None })
        };
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        let dense = accessor.buffer_view.map(|view| strided(view, offset, accessor.count.0, size)).transpose()?;
        let sparse = accessor.sparse.as_ref().filter(|sparse| sparse.count.0 > 0).map(|sparse| {
            let (indices, values, count) = (&sparse.indices, &sparse.values, sparse.count.0);
            let Checked::Valid(json::accessor::IndexComponentType(index_type)) = indices.component_type else {
                return Err(invalid(index, "has sparse indices of an unknown `componentType`"));
            };
            Ok(Sparse {
                index_type,
                indices: strided(indices.buffer_view, indices.byte_offset.0, count, index_type.size())?,
                values: strided(values.buffer_view, values.byte_offset.0, count, size)?,
            })
        });
        let count = usize::try_from(accessor.count.0).unwrap_or(usize::MAX);
        Ok(Located { component, width, count, normalized: accessor.normalized, dense, sparse: sparse.transpose()? })
    }
}

impl Strided<'_> {
    fn floats(self, component: ComponentType) -> Vec<f32> {
        match component {
            ComponentType::I8 => self.unpack(|bytes| i8::from_le_bytes(bytes).into()),
            ComponentType::U8 => self.unpack(|bytes| u8::from_le_bytes(bytes).into()),
            ComponentType::I16 => self.unpack(|bytes| i16::from_le_bytes(bytes).into()),
            ComponentType::U16 => self.unpack(|bytes| u16::from_le_bytes(bytes).into()),
            ComponentType::U32 => self.unpack(|bytes| u32::from_le_bytes(bytes) as f32),
            ComponentType::F32 => self.unpack(f32::from_le_bytes),
        }
    }

    fn integers(self, component: ComponentType) -> Vec<u32> {
        match component.size() {
            1 => self.unpack(|bytes| u8::from_le_bytes(bytes).into()),
            2 => self.unpack(|bytes| u16::from_le_bytes(bytes).into()),
            _ => self.unpack(u32::from_le_bytes),
        }
    }

    fn unpack<const N: usize, T>(self, convert: impl Fn([u8; N]) -> T) -> Vec<T> {
        let count = self.rows.map_or(self.bytes.len().div_ceil(self.stride), <[u32]>::len);
        let mut values = Vec::with_capacity(count * (self.size / N));
        let mut append = |bytes: &[u8]| values.extend(bytes.as_chunks().0.iter().map(|&number| convert(number)));
        if let Some(rows) = self.rows {
            rows.iter().for_each(|&row| append(&self.bytes[row as usize * self.stride..][..self.size]));
        } else if self.stride == self.size {
            append(self.bytes);
        } else {
            self.bytes.chunks(self.stride).for_each(|element| append(&element[..self.size]));
        }
        values
    }
}

/// Maps whole numbers onto 0..=1, or onto -1..=1 if they are signed.
pub(super) fn normalize(values: &mut [f32], component: ComponentType) {
    let largest = match component {
        ComponentType::I8 => 127.0,
        ComponentType::U8 => 255.0,
        ComponentType::I16 => 32_767.0,
        ComponentType::U16 => 65_535.0,
        ComponentType::U32 | ComponentType::F32 => return,
    };
    values.iter_mut().for_each(|value| *value = (*value / largest).max(-1.0));
}

fn invalid(index: usize, problem: impl Display) -> LoadError {
    LoadError::invalid(format_args!("accessor {index}"), problem)
}
