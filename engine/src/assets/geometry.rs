//! The handle that users hold for vertices.

use std::ops::Range;
use std::sync::{Arc, Once};

use super::{Attribute, Bounds, Element, GeometryData, Group, Indices, Life, Primitive, Shared, Watcher};
use crate::{Error, Result};

/// Vertices, as named attributes, and the triangles, lines or points that they make: three.js's `BufferGeometry`.
///
/// Clones share, and any part can be set again each frame. Each `with_` method has a `set_` twin for that.
///
/// ```
/// # use trefoil::prelude::*;
/// let triangle = Geometry::new()
///     .with_attribute("position", [Vec3::ZERO, Vec3::X, Vec3::Y])
///     .with_attribute("aHeat", [0.0, 0.5, 1.0]);
/// triangle.compute_normals();
/// assert!(triangle.validate().is_ok());
/// ```
#[doc(alias = "BufferGeometry")]
#[derive(Clone)]
pub struct Geometry(Shared<Arc<GeometryData>>);

impl Geometry {
    /// A geometry with no vertices yet.
    pub fn new() -> Self {
        Self::from_data(GeometryData::default())
    }

    /// `count` points with no attributes at all, for a shader that places them by `gl_VertexID`.
    pub fn points(count: u32) -> Self {
        Self::new().with_primitive(Primitive::Points).with_draw_range(0..count)
    }

    /// A copy that changes on its own. The vertex data is not copied.
    pub fn duplicate(&self) -> Self {
        Self::sharing(self.data())
    }

    /// Sets the data that the shader reads as the attribute `name`.
    pub fn set_attribute(&self, name: &str, attribute: impl Into<Attribute>) -> &Self {
        let attribute = attribute.into();
        if name == "position" && attribute.size == 1 {
            static SAID: Once = Once::new();
            let fix = "for a flat list of x, y and z, write `Attribute::flat(&numbers, 3)`";
            SAID.call_once(|| log::warn!("`position` was given one number for each vertex; {fix}"));
        }
        self.edit(|data| data.set_attribute(name, attribute))
    }

    /// Sets several attributes from one list, in which each vertex has them one after another.
    /// `layout` gives each one's name and how many numbers it has, such as `[("a_position", 3), ("a_color", 3)]`.
    pub fn set_interleaved<T: Element>(&self, numbers: &[T], layout: &[(&str, usize)]) -> &Self {
        let whole = Attribute::flat(numbers, layout.iter().fold(0, |sum, (_, size)| size.saturating_add(sum)));
        self.edit(|data| {
            let mut offset = 0;
            for &(name, size) in layout {
                let attribute = Attribute { size, offset, ..whole.clone() };
                offset = offset.saturating_add(attribute.item_bytes());
                data.set_attribute(name, attribute);
            }
        })
    }

    /// Draws vertices in this order, so that triangles can share them.
    pub fn set_indices(&self, indices: impl Into<Vec<u32>>) -> &Self {
        let indices = Indices::new(indices.into());
        self.edit(|data| data.indices = Some(indices))
    }

    /// Chooses between triangles (the default), lines and points.
    pub fn set_primitive(&self, primitive: Primitive) -> &Self {
        self.edit(|data| data.primitive = primitive)
    }

    /// Draws only these indices, or these vertices where there are no indices.
    pub fn set_draw_range(&self, range: Range<u32>) -> &Self {
        self.edit(|data| data.draw_range = Some(range))
    }

    /// Draws it `count` times in one call, with `gl_InstanceID` counting up. A [per-instance](Attribute::per_instance)
    /// attribute with fewer items lowers the count.
    pub fn set_instance_count(&self, count: u32) -> &Self {
        self.edit(|data| data.instance_count = Some(count))
    }

    /// Says which spans of indices wear which of a node's materials, by their place in its list.
    pub fn set_groups(&self, groups: &[(Range<u32>, usize)]) -> &Self {
        let groups = groups.iter().cloned().map(|(range, material)| Group { range, material }).collect();
        self.edit(|data| data.groups = groups)
    }

    /// Takes an attribute away.
    pub fn remove_attribute(&self, name: &str) -> &Self {
        self.edit(|data| data.attributes.retain(|(named, _)| **named != *name))
    }

    /// Sets `normal` from `position`: smooth where triangles share a vertex, flat where they do not.
    pub fn compute_normals(&self) -> &Self {
        match self.data().smooth_normals() {
            Some(normals) => self.set_attribute("normal", normals),
            None => self,
        }
    }

    /// Sets `lineDistance`, each vertex's distance along the line, which a [dashed line](crate::Material::dashed_line)
    /// needs. It follows the vertices in their order, whatever the indices.
    pub fn compute_line_distances(&self) -> &Self {
        let Some(positions) = self.attribute("position") else { return self };
        let has_gaps = self.data().primitive == Primitive::Lines;
        let (mut last, mut distance) = (None, 0.0);
        let measure = |(index, point): (usize, glam::Vec4)| {
            let before = last.replace(point.truncate()).filter(|_| !has_gaps || index % 2 == 1);
            distance += before.map_or(0.0, |before| point.truncate().distance(before));
            distance
        };
        self.set_attribute("lineDistance", positions.iter().enumerate().map(measure).collect::<Vec<f32>>())
    }

    /// The attribute called `name`.
    pub fn attribute(&self, name: &str) -> Option<Attribute> {
        self.0.lock().attribute(name).cloned()
    }

    /// The indices, if it has any.
    pub fn indices(&self) -> Option<Vec<u32>> {
        self.0.lock().indices.as_ref().map(|indices| indices.list.clone())
    }

    /// What its vertices make.
    pub fn primitive(&self) -> Primitive {
        self.0.lock().primitive
    }

    /// How many vertices its attributes hold.
    pub fn vertex_count(&self) -> usize {
        self.0.lock().vertex_count().unwrap_or(0)
    }

    /// The box around `position`, if it has any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.data().derived().bounds
    }

    /// Checks that the attributes are equally long and every index is in range.
    /// A geometry that fails is not drawn, and the renderer reports the same error.
    pub fn validate(&self) -> Result<()> {
        self.data().derived().fault.clone().map_or(Ok(()), |fault| Err(Error::Geometry(fault)))
    }

    pub(crate) fn from_data(data: GeometryData) -> Self {
        Self(Shared::new(Arc::new(data)))
    }

    /// A handle of its own to contents that others may have. They are copied when it is edited.
    pub(crate) fn sharing(data: Arc<GeometryData>) -> Self {
        Self(Shared::new(data))
    }

    pub(crate) fn has_data(&self, data: &Arc<GeometryData>) -> bool {
        Arc::ptr_eq(&self.0.lock(), data)
    }

    pub(super) fn is_shared(&self) -> bool {
        self.0.has_other_handles()
    }

    pub(crate) fn id(&self) -> u64 {
        self.0.id()
    }

    #[inline]
    pub(crate) fn address(&self) -> std::num::NonZeroUsize {
        self.0.address()
    }

    #[inline]
    pub(crate) fn stamp(&self) -> u64 {
        self.0.stamp()
    }

    pub(crate) fn life(&self) -> Life {
        self.0.life()
    }

    /// The contents as they are now. Later edits leave them alone.
    pub(crate) fn data(&self) -> Arc<GeometryData> {
        self.0.lock().clone()
    }

    pub(crate) fn stamped_data(&self) -> (u64, Arc<GeometryData>) {
        let data = self.0.lock();
        (self.stamp(), data.clone())
    }

    pub(crate) fn edit(&self, change: impl FnOnce(&mut GeometryData)) -> &Self {
        self.0.edit(|data| {
            let data = Arc::make_mut(data);
            data.derived.take();
            data.deformable.take();
            data.pickable.take();
            change(data);
        });
        self
    }

    pub(crate) fn watch(&self, watcher: &Watcher, index: usize, known: u64) {
        self.0.watch(watcher, index, known);
    }
}

builders! {
    Geometry;
    with_attribute => set_attribute(name: &str, attribute: impl Into<Attribute>);
    with_interleaved => set_interleaved(numbers: &[impl Element], layout: &[(&str, usize)]);
    with_indices => set_indices(indices: impl Into<Vec<u32>>);
    with_primitive => set_primitive(primitive: Primitive);
    with_draw_range => set_draw_range(range: Range<u32>);
    with_instance_count => set_instance_count(count: u32);
    with_groups => set_groups(groups: &[(Range<u32>, usize)]);
}

impl Default for Geometry {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for Geometry {
    /// Whether both are handles to the same geometry.
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl std::fmt::Debug for Geometry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Geometry({} vertices)", self.vertex_count())
    }
}
