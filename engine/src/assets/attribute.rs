//! One value for each vertex, or for each instance.

use std::sync::Arc;

use glam::*;

use super::{Color, fresh_id};

/// Bytes that never change, so that their id tells whether the GPU has them.
#[derive(Debug)]
pub(crate) struct Buffer {
    pub id: u64,
    pub bytes: Vec<u8>,
}

impl Buffer {
    pub fn new(bytes: Vec<u8>) -> Arc<Self> {
        Arc::new(Self { id: fresh_id(), bytes })
    }
}

/// How one number is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Component {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    F16,
    F32,
}

impl Component {
    pub(crate) fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 | Self::F16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
        }
    }

    /// The number at the start of `bytes`, and the one that stands for 1 when normalised.
    pub(crate) fn read(self, bytes: &[u8]) -> (f32, f32) {
        let bytes = &bytes[..self.size()];
        match self {
            Self::I8 => ((bytes[0] as i8).into(), 127.0),
            Self::U8 => (bytes[0].into(), 255.0),
            Self::I16 => (bytemuck::pod_read_unaligned::<i16>(bytes).into(), 32767.0),
            Self::U16 => (bytemuck::pod_read_unaligned::<u16>(bytes).into(), 65535.0),
            Self::I32 => (bytemuck::pod_read_unaligned::<i32>(bytes) as f32, i32::MAX as f32),
            Self::U32 => (bytemuck::pod_read_unaligned::<u32>(bytes) as f32, u32::MAX as f32),
            Self::F32 => (bytemuck::pod_read_unaligned(bytes), 1.0),
            Self::F16 => {
                let half = u32::from(bytemuck::pod_read_unaligned::<u16>(bytes));
                // A half's bits in a float's places are its value over 2 to the 112th.
                (f32::from_bits((half & 0x8000) << 16 | (half & 0x7fff) << 13) * 2f32.powi(112), 1.0)
            }
        }
    }
}

/// A type that an [`Attribute`] can be made of: a number, a glam vector or matrix, a [`Color`], or an array of numbers.
pub trait Element: Copy {
    #[doc(hidden)]
    const COMPONENT: Component;
    #[doc(hidden)]
    const SIZE: usize;
    #[doc(hidden)]
    fn bytes(items: &[Self]) -> Vec<u8>;
}

macro_rules! elements {
    ($($component:ident: $($type:ty = $size:literal),*;)*) => {$($(
        impl Element for $type {
            const COMPONENT: Component = Component::$component;
            const SIZE: usize = $size;
            fn bytes(items: &[Self]) -> Vec<u8> {
                bytemuck::cast_slice(items).to_vec()
            }
        }
    )*)*};
}

elements! {
    I8: i8 = 1;
    U8: u8 = 1;
    I16: i16 = 1;
    U16: u16 = 1;
    I32: i32 = 1, IVec2 = 2, IVec3 = 3, IVec4 = 4;
    U32: u32 = 1, UVec2 = 2, UVec3 = 3, UVec4 = 4;
    F32: f32 = 1, Vec2 = 2, Vec3 = 3, Vec4 = 4, Quat = 4, Mat2 = 4, Mat3 = 9, Mat4 = 16;
}

/// Rust takes a bare `0.5` for an `f64`.
impl Element for f64 {
    const COMPONENT: Component = Component::F32;
    const SIZE: usize = 1;
    fn bytes(items: &[Self]) -> Vec<u8> {
        items.iter().flat_map(|&number| (number as f32).to_ne_bytes()).collect()
    }
}

impl Element for Color {
    const COMPONENT: Component = Component::F32;
    const SIZE: usize = 3;
    fn bytes(items: &[Self]) -> Vec<u8> {
        items.iter().flat_map(|color| [color.r, color.g, color.b]).flat_map(f32::to_ne_bytes).collect()
    }
}

impl<T: Element, const N: usize> Element for [T; N] {
    const COMPONENT: Component = T::COMPONENT;
    const SIZE: usize = T::SIZE * N;
    fn bytes(items: &[Self]) -> Vec<u8> {
        T::bytes(items.as_flattened())
    }
}

/// The data behind one `attribute` of a vertex shader. A slice or `Vec` of any [`Element`] turns into it by itself.
///
/// ```
/// # use trefoil::prelude::*;
/// let tints = Attribute::from(&[[255_u8, 0, 0], [0, 255, 0]]).normalized().per_instance();
/// assert_eq!(tints.get(1), Some(Vec4::new(0.0, 1.0, 0.0, 1.0)));
/// ```
#[derive(Clone, Debug)]
pub struct Attribute {
    pub(crate) buffer: Arc<Buffer>,
    pub(crate) component: Component,
    /// Numbers in one item.
    pub(crate) size: usize,
    pub(crate) normalized: bool,
    /// In bytes, like `offset`.
    pub(crate) stride: usize,
    pub(crate) offset: usize,
    /// How many instances share an item; 0 where each vertex has its own.
    pub(crate) divisor: u32,
}

impl Attribute {
    /// From plain numbers, `size` of them to each vertex: three.js's `BufferAttribute`.
    pub fn flat<T: Element>(numbers: &[T], size: usize) -> Self {
        Self::from_bytes(T::bytes(numbers), T::COMPONENT, size)
    }

    /// Whole numbers reach the shader as fractions: of 0 to 1, or of -1 to 1 if they are signed.
    #[must_use]
    pub fn normalized(self) -> Self {
        Self { normalized: true, ..self }
    }

    /// One item for each instance, and not for each vertex. The geometry is then drawn once for each item.
    #[must_use]
    pub fn per_instance(self) -> Self {
        Self { divisor: 1, ..self }
    }

    /// How many items there are.
    pub fn len(&self) -> usize {
        let after_first = self.buffer.bytes.len().checked_sub(self.offset.saturating_add(self.item_bytes()));
        after_first.and_then(|rest| rest.checked_div(self.stride)).map_or(0, |more| more + 1)
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// An item as a `vec4` attribute would read it: missing components are 0, 0, 0 and 1.
    pub fn get(&self, index: usize) -> Option<Vec4> {
        let mut item = Vec4::W;
        for (i, bytes) in self.item(index)?.chunks_exact(self.component.size()).take(4).enumerate() {
            let (number, one) = self.component.read(bytes);
            item[i] = if self.normalized && one != 1.0 { (number / one).max(-1.0) } else { number };
        }
        Some(item)
    }

    /// Every item, as [`get`](Self::get) gives it.
    pub fn iter(&self) -> impl Iterator<Item = Vec4> + Clone {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    pub(crate) fn from_bytes(bytes: Vec<u8>, component: Component, size: usize) -> Self {
        let stride = size.saturating_mul(component.size());
        Self { buffer: Buffer::new(bytes), component, size, normalized: false, stride, offset: 0, divisor: 0 }
    }

    pub(crate) fn item_bytes(&self) -> usize {
        self.size.saturating_mul(self.component.size())
    }

    pub(crate) fn item(&self, index: usize) -> Option<&[u8]> {
        let start = index.checked_mul(self.stride)?.checked_add(self.offset)?;
        self.buffer.bytes.get(start..)?.get(..self.item_bytes())
    }

    /// Why GL could not read this attribute, if it could not.
    pub(crate) fn fault(&self) -> Option<String> {
        let (unit, total) = (self.component.size(), self.buffer.bytes.len());
        if !matches!(self.size, 1..=4 | 6 | 8 | 9 | 12 | 16) {
            Some(format!("has {} numbers an item, which no GLSL type has", self.size))
        } else if self.stride > 255 {
            Some(format!("has a stride of {} bytes, and the limit is 255", self.stride))
        } else if self.divisor == 0 && self.offset.saturating_add(self.item_bytes()) > self.stride {
            // An instance may read its neighbours' items.
            Some(format!("reaches past its stride of {} numbers", self.stride / unit))
        } else if !total.is_multiple_of(self.stride) {
            Some(format!("has {} numbers, which is no multiple of {}", total / unit, self.stride / unit))
        } else {
            None
        }
    }
}

impl<T: Element> From<&[T]> for Attribute {
    fn from(items: &[T]) -> Self {
        Self::flat(items, T::SIZE)
    }
}

impl<T: Element> From<&Vec<T>> for Attribute {
    fn from(items: &Vec<T>) -> Self {
        items.as_slice().into()
    }
}

impl<T: Element> From<Vec<T>> for Attribute {
    fn from(items: Vec<T>) -> Self {
        items.as_slice().into()
    }
}

impl<T: Element, const N: usize> From<&[T; N]> for Attribute {
    fn from(items: &[T; N]) -> Self {
        items.as_slice().into()
    }
}

impl<T: Element, const N: usize> From<[T; N]> for Attribute {
    fn from(items: [T; N]) -> Self {
        items.as_slice().into()
    }
}
