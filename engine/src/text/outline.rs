//! A glyph's contours, as quadratic curves.

use glam::{Vec2, vec2};
use skrifa::OutlineGlyph;
use skrifa::instance::{LocationRef, NormalizedCoord, Size};
use skrifa::outline::{DrawSettings, OutlinePen};

/// How far, in ems, a quadratic may stray from the cubic that it stands for.
const TOLERANCE: f32 = 1e-4;
/// A glyph of more is taken to be damaged. Each pixel of it would visit them all.
const MOST_CURVES: usize = 8192;

/// A quadratic Bézier curve: its start, its control point and its end.
#[derive(Clone, Copy)]
pub(super) struct Curve(pub [Vec2; 3]);

impl Curve {
    pub fn point(self, t: f32) -> Vec2 {
        let [start, control, end] = self.0;
        start.lerp(control, t).lerp(control.lerp(end, t), t)
    }

    /// The curve in one or two parts, each of which only rises or only falls.
    pub fn monotonic(self) -> impl Iterator<Item = Self> {
        let [start, control, end] = self.0;
        let t = (start.y - control.y) / (start.y - 2.0 * control.y + end.y);
        let halves = (t > 0.0 && t < 1.0).then(|| {
            let turn = self.point(t);
            let [before, after] = [start.lerp(control, t), control.lerp(end, t)].map(|point| point.with_y(turn.y));
            [Self([start, before, turn]), Self([turn, after, end])]
        });
        halves.into_iter().flatten().chain(halves.is_none().then_some(self))
    }
}

/// Closed contours, in lengths of `unit` for each of the file's.
pub(super) fn read(glyph: &OutlineGlyph, location: &[NormalizedCoord], unit: f32) -> Option<Vec<Curve>> {
    let mut pen = Pen { curves: Vec::new(), start: Vec2::ZERO, at: Vec2::ZERO, unit };
    glyph.draw(DrawSettings::unhinted(Size::unscaled(), LocationRef::new(location)), &mut pen).ok()?;
    pen.close();
    (pen.curves.len() <= MOST_CURVES).then_some(pen.curves)
}

struct Pen {
    curves: Vec<Curve>,
    start: Vec2,
    at: Vec2,
    unit: f32,
}

impl Pen {
    fn curve(&mut self, control: Vec2, end: Vec2) {
        self.curves.push(Curve([std::mem::replace(&mut self.at, end), control, end]));
    }

    fn line(&mut self, end: Vec2) {
        if end != self.at {
            self.curve(self.at.midpoint(end), end);
        }
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        self.start = self.unit * vec2(x, y);
        self.at = self.start;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.line(self.unit * vec2(x, y));
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.curve(self.unit * vec2(control_x, control_y), self.unit * vec2(x, y));
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        let [b, c, d] = [vec2(first_x, first_y), vec2(second_x, second_y), vec2(x, y)].map(|point| self.unit * point);
        let a = self.at;
        let (linear, square, cubic) = (3.0 * (b - a), 3.0 * (a - 2.0 * b + c), d - a + 3.0 * (b - c));
        let point = |t: f32| a + t * (linear + t * (square + t * cubic));
        // One quadratic strays by √3/36 of the cubic term, and that falls with the cube of a part's length.
        let parts = (0.0482 * cubic.length() / TOLERANCE).cbrt().ceil().clamp(1.0, 16.0) as u32;
        for part in 1..=parts {
            let [middle, end] = [part as f32 - 0.5, part as f32].map(|step| point(step / parts as f32));
            let end = if part == parts { d } else { end };
            self.curve(2.0 * middle - self.at.midpoint(end), end);
        }
    }

    fn close(&mut self) {
        self.line(self.start);
    }
}
