//! Geometries with an instance for each segment.

use glam::{Vec3, Vec4};

use super::LinePoint;
use super::path::{Path, Record};
use crate::assets::{Attribute, Geometry, GeometryData, Indices, Primitive, Sphere};

/// Each attribute's name, which of four points in a row it reads, and which numbers of that point's record.
const ATTRIBUTES: [(&str, usize, usize, usize); 8] = [
    ("lineBefore", 0, 0, 4),
    ("lineStart", 1, 0, 4),
    ("lineEnd", 2, 0, 4),
    ("lineAfter", 3, 0, 4),
    ("lineStartColor", 1, 4, 4),
    ("lineEndColor", 2, 4, 4),
    ("lineStartAlong", 1, 8, 2),
    ("lineEndAlong", 2, 8, 2),
];

/// Three quads in a row: for the start's cap or join, the body, and the end's.
const QUADS: [u32; 18] = [0, 2, 1, 1, 2, 3, 2, 4, 3, 3, 4, 5, 4, 6, 5, 5, 6, 7];

impl Geometry {
    /// One line through all `points`, for [`Material::wide_line`](crate::Material::wide_line). It takes one draw call.
    ///
    /// A point that is not finite, such as `Vec3::NAN`, breaks it in two. If it ends where it starts, it is closed.
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// let spiral = (0..200).map(|i| i as f32 / 10.0).map(|t| (vec3(t.cos(), t / 10.0, t.sin()), Color::hsl(t, 1.0, 0.5)));
    /// let (spiral, pen) = (Geometry::wide_line(spiral), Material::wide_line().with("linewidth", 6.0));
    /// Headless::new(64, 64)?.frame(|frame| _ = frame.draw(&spiral, &pen, Vec3::ZERO))?;
    /// # Ok::<(), trefoil::Error>(())
    /// ```
    #[doc(alias("Line2", "LineGeometry", "polyline"))]
    pub fn wide_line(points: impl IntoIterator<Item = impl Into<LinePoint>>) -> Self {
        let mut path = Path::default();
        path.add(points.into_iter().map(Into::into));
        instanced(path)
    }

    /// A [wide line](Self::wide_line) between each two `points`.
    #[doc(alias("LineSegments2", "LineSegmentsGeometry"))]
    pub fn wide_segments(points: impl IntoIterator<Item = impl Into<LinePoint>>) -> Self {
        let (mut path, mut points) = (Path::default(), points.into_iter().map(Into::into));
        while let Some(start) = points.next() {
            match points.next() {
                Some(end) if start.position.is_finite() && end.position.is_finite() => path.add([start, end]),
                Some(_) => {}
                None => log::warn!("`wide_segments` takes two points for each segment, and leaves the last one out"),
            }
        }
        instanced(path)
    }

    /// Its lines, its triangles' edges or its points, as [wide lines](Self::wide_line) in the colours of its `color`.
    #[doc(alias = "WireframeGeometry2")]
    #[must_use]
    pub fn widened(&self) -> Self {
        let data = self.data();
        if data.attribute("lineStart").is_some() {
            return self.duplicate();
        }
        let (positions, colors) = (data.attribute("position"), data.attribute("color"));
        match self.validate() {
            Err(error) => log::warn!("a geometry was only partly widened: {error}"),
            Ok(()) if positions.is_none() => log::warn!("a geometry with no `position` has no lines to widen"),
            Ok(()) => {}
        }
        let point = |vertex: u32| {
            let read = |attribute: Option<&Attribute>| attribute?.get(vertex as usize);
            LinePoint::from((read(positions).map_or(Vec3::NAN, Vec4::truncate), read(colors).unwrap_or(Vec4::ONE)))
        };
        let points = Vec::from_iter(data.vertices(data.range(None)).map(point));
        match data.primitive {
            Primitive::LineStrip => Self::wide_line(&points),
            Primitive::LineLoop => Self::wide_line(points.iter().chain(points.first())),
            Primitive::Lines => Self::wide_segments(&points),
            Primitive::Points => Self::wide_segments(points.iter().flat_map(|point| [point; 2])),
            Primitive::Triangles => {
                let mut seen = foldhash::HashSet::default();
                let edges = points.as_chunks().0.iter().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
                let is_new = |edge: &[&LinePoint; 2]| {
                    // Adding zero makes -0 the same as 0.
                    let [a, b] = edge.map(|point| (point.position + 0.0).to_array().map(f32::to_bits));
                    a != b && seen.insert((a.min(b), a.max(b)))
                };
                Self::wide_segments(edges.filter(is_new).flatten())
            }
        }
    }
}

fn instanced(path: Path) -> Geometry {
    let mut data = GeometryData::default();
    let (min, max) = path.bounds.map_or((Vec3::NAN, Vec3::NAN), |bounds| (bounds.min, bounds.max));
    let center = path.bounds.map_or(Vec3::ZERO, |bounds| bounds.center());
    // The shader reads no `position`. It makes the triangles empty to a ray, and its last eight give the line its box.
    let corner = |at: u32| Vec3::select(glam::BVec3::new(at & 1 > 0, at & 2 > 0, at & 4 > 0), max, min);
    let positions = Vec::from_iter([(min + max) / 2.0; 8].into_iter().chain((0..8).map(corner)));
    data.set_attribute("position", positions.into());
    data.set_attribute("lineCorner", Vec::from_iter((0..16_u8).map(f32::from)).into());
    data.indices = Some(Indices::new(QUADS.into()));
    // Only the material knows the width, and so how far it reaches.
    data.given_sphere = Some(Sphere::new(center, Sphere::EVERYWHERE.radius()));

    let records = Attribute::from(path.into_records()).per_instance();
    for (name, point, first, size) in ATTRIBUTES {
        let offset = point * size_of::<Record>() + first * size_of::<f32>();
        data.set_attribute(name, Attribute { size, offset, ..records.clone() });
    }
    Geometry::from_data(data)
}
