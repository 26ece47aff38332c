//! Shapes as the points of one line with breaks.

use std::f32::consts::TAU;

use glam::{Affine3A, BVec3, Vec2, Vec3};

use crate::assets::{Bounds, Color};
use crate::lines::LinePoint;

const CIRCLE_SIDES: u8 = 48;
/// The share of an arrow that is its head.
const HEAD: f32 = 0.18;

pub(super) struct Pen<'a> {
    pub points: &'a mut Vec<LinePoint>,
    pub transform: Affine3A,
}

impl Pen<'_> {
    pub fn strip(&mut self, points: impl IntoIterator<Item = (Vec3, Color)>) {
        let placed = points.into_iter().map(|(point, color)| (self.transform.transform_point3(point), color));
        self.points.extend(placed.map(LinePoint::from));
        // Unlike NaN, this break is equal to itself in the next frame.
        self.points.push(Vec3::INFINITY.into());
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Vec3>, color: Color) {
        self.strip(points.into_iter().map(|point| (point, color)));
    }

    pub fn circle(&mut self, center: Vec3, axis: Vec3, radius: f32, color: Color) {
        self.line(ring(center, axis, radius, CIRCLE_SIDES), color);
    }

    pub fn sphere(&mut self, center: Vec3, radius: f32, color: Color) {
        Vec3::AXES.into_iter().for_each(|axis| self.circle(center, axis, radius, color));
    }

    pub fn cone(&mut self, tip: Vec3, base: Vec3, radius: f32, color: Color) {
        self.circle(base, tip - base, radius, color);
        ring(base, tip - base, radius, 4).skip(1).for_each(|rim| self.line([tip, rim], color));
    }

    pub fn arrow(&mut self, from: Vec3, to: Vec3, color: Color) {
        let head = HEAD * (to - from);
        self.line([from, to], color);
        ring(to - head, head, 0.35 * head.length(), 4).skip(1).for_each(|barb| self.line([barb, to], color));
    }

    pub fn edges(&mut self, bounds: Bounds, color: Color) {
        let corner = |at: u8| Vec3::select(BVec3::new(at & 1 > 0, at & 2 > 0, at & 4 > 0), bounds.max, bounds.min);
        self.line([0, 1, 3, 2, 0].map(corner), color);
        self.line([4, 5, 7, 6, 4].map(corner), color);
        (0..4).for_each(|at| self.line([at, at + 4].map(corner), color));
    }
}

/// The corners of a polygon about `axis`, and the first again.
fn ring(center: Vec3, axis: Vec3, radius: f32, sides: u8) -> impl Iterator<Item = Vec3> {
    let (x, y) = axis.normalize_or(Vec3::Y).any_orthonormal_pair();
    (0..=sides).map(move |side| {
        let at = radius * Vec2::from_angle(TAU * f32::from(side % sides) / f32::from(sides));
        center + at.x * x + at.y * y
    })
}
