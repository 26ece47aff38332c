//! Curves in space, and the frames that carry a cross-section along them.

use std::fmt;
use std::sync::Arc;

use glam::{DQuat, DVec3, Vec3};

use crate::{Error, Result};

/// How many chords measure a curve's length.
const CHORDS: usize = 200;

/// How a Catmull-Rom spline paces itself between its points: three.js's `curveType`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Knots {
    /// By the root of their distance, which never loops or overshoots.
    #[default]
    Centripetal,
    /// By their distance.
    Chordal,
    /// Evenly, with this tension; 0.5 is usual.
    Uniform(f32),
}

/// A curve in space, for a [`Tube`](super::Tube), an [`Extrude`](super::Extrude) or a thing to move along.
///
/// ```
/// use trefoil::glam::vec3;
/// use trefoil::shapes::{Curve, Tube};
///
/// let helix = Curve::from_fn(|t| vec3((t * 20.0).cos(), t * 3.0, (t * 20.0).sin()));
/// let spring = Tube { path: helix, radius: 0.1, tubular_segments: 200, ..Tube::default() }.build()?;
/// # Ok::<(), trefoil::Error>(())
/// ```
#[derive(Clone)]
pub struct Curve {
    /// In double precision, since tangents are found from points very close together.
    point: Arc<dyn Fn(f64) -> DVec3 + Send + Sync>,
    closed: bool,
}

/// A point on a curve and two directions across it.
#[derive(Clone, Copy)]
pub(super) struct Section {
    pub center: Vec3,
    pub normal: Vec3,
    pub binormal: Vec3,
}

impl Curve {
    /// The curve that `point` traces as its argument goes from 0 to 1.
    pub fn from_fn(point: impl Fn(f32) -> Vec3 + Send + Sync + 'static) -> Self {
        Self::precise(move |t| point(t as f32).as_dvec3())
    }

    /// A straight line.
    pub fn line(from: Vec3, to: Vec3) -> Self {
        Self::bezier([from, to])
    }

    /// A Bézier curve with one control point.
    pub fn quadratic_bezier(from: Vec3, control: Vec3, to: Vec3) -> Self {
        Self::bezier([from, control, to])
    }

    /// A Bézier curve with two control points.
    pub fn cubic_bezier(from: Vec3, control1: Vec3, control2: Vec3, to: Vec3) -> Self {
        Self::bezier([from, control1, control2, to])
    }

    /// A smooth curve through two or more points: three.js's `CatmullRomCurve3`.
    pub fn catmull_rom(points: &[Vec3], closed: bool, knots: Knots) -> Result<Self> {
        check_points("spline", points.len())?;
        let inner: Vec<_> = points.iter().map(|point| point.as_dvec3()).collect();
        let (first, second, last, before_last) = (inner[0], inner[1], inner[inner.len() - 1], inner[inner.len() - 2]);
        let padded = if closed {
            [&[last], &inner[..], &[first, second]].concat()
        } else {
            [&[2.0 * first - second], &inner[..], &[2.0 * last - before_last]].concat()
        };
        Ok(Self { closed, ..Self::spline(padded, knots) })
    }

    /// The point at `t`, from 0 to 1. Equal steps of `t` are seldom equal distances: see [`Curve::spaced_points`].
    pub fn point(&self, t: f32) -> Vec3 {
        (self.point)(f64::from(t)).as_vec3()
    }

    /// The unit direction of travel at `t`.
    pub fn tangent(&self, t: f32) -> Vec3 {
        self.direction(f64::from(t)).as_vec3()
    }

    /// The length of the curve.
    pub fn length(&self) -> f32 {
        self.distances()[CHORDS] as f32
    }

    /// The ends of `pieces` parts of equal length.
    pub fn spaced_points(&self, pieces: u32) -> impl Iterator<Item = Vec3> {
        self.even_steps(pieces.max(1)).map(|t| (self.point)(t).as_vec3())
    }

    pub(super) fn precise(point: impl Fn(f64) -> DVec3 + Send + Sync + 'static) -> Self {
        Self { point: Arc::new(point), closed: false }
    }

    /// De Casteljau's construction.
    fn bezier<const N: usize>(controls: [Vec3; N]) -> Self {
        Self::precise(move |t| {
            let mut points = controls.map(|point| point.as_dvec3());
            for remaining in (1..N).rev() {
                for i in 0..remaining {
                    points[i] = points[i].lerp(points[i + 1], t);
                }
            }
            points[0]
        })
    }

    /// A spline through all of four or more points but the first and the last, which only steer its ends.
    pub(super) fn spline(padded: Vec<DVec3>, knots: Knots) -> Self {
        Self::precise(move |t| {
            let spans = padded.len() - 3;
            let along = t * spans as f64;
            let span = (along as usize).min(spans - 1);
            spline_span([0, 1, 2, 3].map(|i| padded[span + i]), knots, along - span as f64)
        })
    }

    pub(super) fn is_closed(&self) -> bool {
        self.closed
    }

    fn direction(&self, t: f64) -> DVec3 {
        const STEP: f64 = 1e-4;
        ((self.point)((t + STEP).min(1.0)) - (self.point)((t - STEP).max(0.0))).normalize_or_zero()
    }

    /// The distance travelled at the end of each chord, after a 0 for the start.
    fn distances(&self) -> [f64; CHORDS + 1] {
        let (mut previous, mut travelled) = ((self.point)(0.0), 0.0);
        std::array::from_fn(|chord| {
            let point = (self.point)(chord as f64 / CHORDS as f64);
            travelled += point.distance(std::mem::replace(&mut previous, point));
            travelled
        })
    }

    /// The values of `t` that cut the curve into pieces of equal length.
    fn even_steps(&self, pieces: u32) -> impl Iterator<Item = f64> + use<> {
        let distances = self.distances();
        (0..=pieces).map(move |piece| {
            let wanted = distances[CHORDS] * f64::from(piece) / f64::from(pieces);
            let chord = distances.partition_point(|&distance| distance < wanted).clamp(1, CHORDS) - 1;
            let length = distances[chord + 1] - distances[chord];
            let within = if length > 0.0 { (wanted - distances[chord]) / length } else { 0.0 };
            (chord as f64 + within) / CHORDS as f64
        })
    }

    /// Evenly spaced sections that twist as little as they can. When `closed`, the twist that is left between the
    /// last and the first is shared among them all.
    pub(super) fn sections(&self, pieces: u32, closed: bool) -> Vec<Section> {
        let mut heading = self.direction(0.0);
        let start = (heading, first_normal(heading));
        let mut normal = start.1;
        let carried: Vec<_> = (self.even_steps(pieces))
            .map(|t| {
                let next = self.direction(t);
                if let Some(axis) = heading.cross(next).try_normalize() {
                    normal = DQuat::from_axis_angle(axis, heading.dot(next).clamp(-1.0, 1.0).acos()) * normal;
                }
                heading = next;
                ((self.point)(t), heading, normal)
            })
            .collect();
        let gap = start.1.dot(normal).clamp(-1.0, 1.0).acos().copysign(-start.0.dot(start.1.cross(normal)));
        let twist = if closed { gap / f64::from(pieces) } else { 0.0 };
        (carried.into_iter().zip(0..))
            .map(|((center, heading, normal), step)| {
                let normal = DQuat::from_scaled_axis(heading * twist * f64::from(step)) * normal;
                Section {
                    center: center.as_vec3(),
                    normal: normal.as_vec3(),
                    binormal: heading.cross(normal).as_vec3(),
                }
            })
            .collect()
    }
}

impl fmt::Debug for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Curve({} to {})", self.point(0.0), self.point(1.0))
    }
}

/// Points against the axis that `heading` has least of, the later axis on a tie.
fn first_normal(heading: DVec3) -> DVec3 {
    let mut axis = DVec3::X;
    for other in [DVec3::Y, DVec3::Z] {
        if heading.dot(other).abs() <= heading.dot(axis).abs() {
            axis = other;
        }
    }
    heading.cross(heading.cross(axis).normalize_or_zero())
}

/// The cubic Hermite curve from the second point to the third.
fn spline_span([before, from, to, after]: [DVec3; 4], knots: Knots, t: f64) -> DVec3 {
    let paced = |exponent: f64| {
        let interval = |a: DVec3, b: DVec3| Some(a.distance(b).powf(exponent)).filter(|&length| length >= 1e-4);
        let middle = interval(from, to).unwrap_or(1.0);
        let slope = |a: DVec3, b: DVec3, c: DVec3, ab: f64, bc: f64| (b - a) / ab + (c - b) / bc - (c - a) / (ab + bc);
        let leaving = slope(before, from, to, interval(before, from).unwrap_or(middle), middle);
        let arriving = slope(from, to, after, middle, interval(to, after).unwrap_or(middle));
        (leaving * middle, arriving * middle)
    };
    let (leaving, arriving) = match knots {
        Knots::Centripetal => paced(0.5),
        Knots::Chordal => paced(1.0),
        Knots::Uniform(tension) => ((to - before) * f64::from(tension), (after - from) * f64::from(tension)),
    };
    let rest = 1.0 - t;
    from.lerp(to, t * t * (3.0 - 2.0 * t)) + (leaving * rest - arriving * t) * t * rest
}

pub(super) fn check_points(shape: &str, count: usize) -> Result<()> {
    match count {
        0 | 1 => Err(Error::Geometry(format!("a {shape} needs at least 2 points, and this one has {count}"))),
        _ => Ok(()),
    }
}
