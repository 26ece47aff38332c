//! A geometry's contents, and what follows from them.

use std::any::Any;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, OnceLock};

use glam::Vec3;

use super::{Attribute, Bounds, Deformable, MorphTarget, Sphere, fingerprint, fresh_id};

/// What a geometry's vertices make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Primitive {
    /// Each three are a triangle.
    #[default]
    Triangles,
    /// Each two are a line: three.js's `LineSegments`.
    Lines,
    /// One line through all: three.js's `Line`.
    LineStrip,
    /// One line through all, and back to the first.
    LineLoop,
    /// Each is a square, `gl_PointSize` pixels wide.
    Points,
}

#[derive(Debug)]
pub(crate) struct Indices {
    pub id: u64,
    pub list: Vec<u32>,
}

impl Indices {
    pub fn new(list: Vec<u32>) -> Arc<Self> {
        Arc::new(Self { id: fresh_id(), list })
    }
}

/// A span of indices, or of vertices where there are none, that wears one of a mesh's materials.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub range: Range<u32>,
    pub material: usize,
}

#[derive(Clone, Default)]
pub(crate) struct GeometryData {
    /// Sorted by name.
    pub attributes: Vec<(Arc<str>, Attribute)>,
    pub indices: Option<Arc<Indices>>,
    pub primitive: Primitive,
    pub draw_range: Option<Range<u32>>,
    pub groups: Vec<Group>,
    pub instance_count: Option<u32>,
    /// Stands in for the sphere around `position`.
    pub given_sphere: Option<Sphere>,
    pub morph_targets: Vec<MorphTarget>,
    pub(super) deformable: OnceLock<Arc<Deformable>>,
    pub(super) derived: OnceLock<Derived>,
    /// What picking has worked out since the last edit. Only the layer that picks knows the type.
    pub pickable: OnceLock<Arc<dyn Any + Send + Sync + RefUnwindSafe>>,
}

/// Worked out once after each edit.
#[derive(Clone)]
pub(crate) struct Derived {
    pub bounds: Option<Bounds>,
    pub sphere: Sphere,
    /// Equal for geometries whose vertices are stored alike.
    pub layout: u64,
    pub fault: Option<String>,
}

impl GeometryData {
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|(named, _)| **named == *name).map(|(_, attribute)| attribute)
    }

    pub fn set_attribute(&mut self, name: &str, attribute: Attribute) {
        match self.attributes.binary_search_by(|(named, _)| (**named).cmp(name)) {
            Ok(found) => self.attributes[found].1 = attribute,
            Err(place) => self.attributes.insert(place, (name.into(), attribute)),
        }
    }

    fn per_vertex(&self) -> impl Iterator<Item = &(Arc<str>, Attribute)> {
        self.attributes.iter().filter(|(_, attribute)| attribute.divisor == 0)
    }

    /// `None` where there are no attributes, and the shader makes its vertices up.
    pub fn vertex_count(&self) -> Option<usize> {
        self.per_vertex().map(|(_, attribute)| attribute.len()).min()
    }

    /// The indices, or vertices, that are drawn of `group`.
    pub fn range(&self, group: Option<&Range<u32>>) -> Range<u32> {
        let count = self.indices.as_ref().map(|indices| indices.list.len()).or(self.vertex_count());
        let count = count.map(|count| count.min(i32::MAX as usize) as u32);
        let asked = self.draw_range.as_ref().map(|range| range.end).filter(|&end| end <= i32::MAX as u32);
        let all = 0..count.or(asked).unwrap_or(0);
        let limits = [self.draw_range.as_ref(), group].into_iter().flatten();
        let range = limits.fold(all, |range, limit| range.start.max(limit.start)..range.end.min(limit.end));
        range.start.min(range.end)..range.end
    }

    /// The vertex at each place of `range`.
    pub fn vertices(&self, range: Range<u32>) -> impl Iterator<Item = u32> + Clone {
        range.map(|place| self.indices.as_ref().map_or(place, |indices| indices.list[place as usize]))
    }

    /// How many times it is drawn, if it is instanced.
    pub fn instances(&self) -> Option<u32> {
        let instanced = self.attributes.iter().filter(|(_, attribute)| attribute.divisor > 0);
        let served = instanced.map(|(_, attribute)| (attribute.len() as u32).saturating_mul(attribute.divisor));
        served.chain(self.instance_count).min()
    }

    pub fn derived(&self) -> &Derived {
        self.derived.get_or_init(|| {
            let points = self.attribute("position").into_iter().flat_map(Attribute::iter).map(|point| point.truncate());
            let bounds = Bounds::around(points.clone());
            let around = |center: Vec3| {
                Sphere::new(center, points.map(|point| point.distance_squared(center)).fold(0.0, f32::max).sqrt())
            };
            let sphere = self.given_sphere.or_else(|| bounds.map(|bounds| around(bounds.center())));
            let start = fingerprint((self.primitive, self.instances().is_some()));
            let layout = self.attributes.iter().fold(start, |key, (name, attribute)| {
                fingerprint((key, name, attribute.component, attribute.size, attribute.normalized, attribute.divisor))
            });
            Derived { bounds, sphere: sphere.unwrap_or(Sphere::EVERYWHERE), layout, fault: self.fault() }
        })
    }

    fn fault(&self) -> Option<String> {
        for (name, attribute) in &self.attributes {
            if let Some(fault) = attribute.fault() {
                return Some(format!("the attribute `{name}` {fault}"));
            }
        }
        let (first, count) = self.per_vertex().next().map(|(name, attribute)| (name, attribute.len()))?;
        if let Some((name, other)) = self.per_vertex().find(|(_, attribute)| attribute.len() != count) {
            let other = other.len();
            return Some(format!(
                "attributes of unequal length: `{first}` has {count} vertices and `{name}` has {other}"
            ));
        }
        let (place, index) = self.indices.as_ref()?.list.iter().enumerate().find(|(_, i)| **i as usize >= count)?;
        Some(format!("index {index} (number {place} in the list) is out of range: there are {count} vertices"))
    }

    /// For each vertex, the mean of the normals of the triangles that share it, weighted by their area.
    pub fn smooth_normals(&self) -> Option<Vec<Vec3>> {
        let positions: Vec<Vec3> = self.attribute("position")?.iter().map(|point| point.truncate()).collect();
        let mut normals = vec![Vec3::ZERO; positions.len()];
        let count = self.indices.as_ref().map_or(positions.len(), |indices| indices.list.len());
        let mut corners = self.vertices(0..count as u32).map(|vertex| vertex as usize);
        while let (Some(a), Some(b), Some(c)) = (corners.next(), corners.next(), corners.next()) {
            if a.max(b).max(c) < positions.len() {
                let normal = (positions[b] - positions[a]).cross(positions[c] - positions[a]);
                [a, b, c].into_iter().for_each(|corner| normals[corner] += normal);
            }
        }
        Some(normals.into_iter().map(Vec3::normalize_or_zero).collect())
    }
}
