//! Strips of points, as the one list that the vertex shader reads four at a time.

use glam::{Vec3, Vec4};

use crate::assets::{Bounds, Color};

/// A strip is closed if its ends are nearer than this share of its size.
const CLOSED: f32 = 1e-5;

/// A point of a [wide line](crate::Geometry::wide_line). A `Vec3` turns into it by itself, and so does one in a pair
/// with a [`Color`], or with a `Vec4` of linear colour and alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinePoint {
    pub(crate) position: Vec3,
    color: Vec4,
}

impl From<Vec3> for LinePoint {
    fn from(position: Vec3) -> Self {
        Self { position, color: Vec4::ONE }
    }
}

impl From<(Vec3, Color)> for LinePoint {
    fn from((position, color): (Vec3, Color)) -> Self {
        Self { position, color: Vec3::from(color).extend(1.0) }
    }
}

impl From<(Vec3, Vec4)> for LinePoint {
    fn from((position, color): (Vec3, Vec4)) -> Self {
        Self { position, color }
    }
}

impl<T: Copy + Into<LinePoint>> From<&T> for LinePoint {
    fn from(point: &T) -> Self {
        (*point).into()
    }
}

/// What lies between a point and the next. `line.glsl` has the same numbers.
#[derive(Clone, Copy)]
enum Link {
    Gap,
    /// A segment that is drawn elsewhere, and is here only to be joined to.
    Neighbor,
    /// The pixels that a segment fills.
    Core,
    /// Those that it covers more than half.
    Edge,
    Fringe,
}

/// A position and its [`Link`]; a colour; the distance from the strip's start, and that as a share of the whole.
pub(super) type Record = [f32; 10];

#[derive(Default)]
pub(super) struct Path {
    records: Vec<Record>,
    strip: Vec<LinePoint>,
    pub bounds: Option<Bounds>,
}

impl Path {
    /// Adds lines through `points`, with a break at each that is not finite.
    pub fn add(&mut self, points: impl IntoIterator<Item = LinePoint>) {
        for point in points {
            if !point.position.is_finite() {
                self.end_strip();
            } else if self.strip.last() != Some(&point) {
                self.strip.push(point);
            }
        }
        self.end_strip();
    }

    fn end_strip(&mut self) {
        let Self { records, strip, bounds } = self;
        let Some(own) = Bounds::around(strip.iter().map(|point| point.position)) else { return };
        *bounds = Some(bounds.map_or(own, |bounds| bounds.union(own)));
        if let [dot] = strip[..] {
            strip.push(dot);
        }
        let last = strip.len() - 1;
        let is_closed = last > 2 && strip[0].position.distance(strip[last].position) <= CLOSED * own.size().length();
        if is_closed {
            strip[last].position = strip[0].position;
            records.push(record(strip[last - 1], Link::Neighbor, 0.0, 0.0));
        }
        let step = |at: usize| f64::from(strip[at].position.distance(strip[at.saturating_sub(1)].position));
        let (length, mut distance) = ((0..=last).map(step).sum::<f64>().max(f64::MIN_POSITIVE), 0.0);
        for (at, &point) in strip.iter().enumerate() {
            distance += step(at);
            let link = match (at < last, is_closed) {
                (true, _) => Link::Core,
                (false, true) => Link::Neighbor,
                (false, false) => Link::Gap,
            };
            records.push(record(point, link, distance as f32, (distance / length) as f32));
        }
        records.extend(is_closed.then(|| record(strip[1], Link::Gap, 0.0, 0.0)));
        strip.clear();
    }

    /// Every segment comes three times, for ever fainter pixels. A faint pixel that was drawn first would hide, by its
    /// depth, a line that crosses behind it.
    pub fn into_records(self) -> Vec<Record> {
        let mut records = Vec::with_capacity(3 * self.records.len() + 2);
        records.push(Record::default());
        for link in [Link::Core, Link::Edge, Link::Fringe] {
            records.extend(self.records.iter().copied().map(|mut record| {
                if record[3] == f32::from(Link::Core as u8) {
                    record[3] = f32::from(link as u8);
                }
                record
            }));
        }
        records.push(Record::default());
        records
    }
}

fn record(LinePoint { position, color }: LinePoint, link: Link, distance: f32, share: f32) -> Record {
    let [r, g, b, a] = color.to_array();
    [position.x, position.y, position.z, f32::from(link as u8), r, g, b, a, distance, share]
}
