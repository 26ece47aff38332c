//! Values over time, and how to read between them.

use std::sync::Arc;

use glam::{Quat, Vec3, Vec4};

/// The cosine of half of 16°. Between rotations closer than that, a straight line is within 0.01° of the arc.
const NEARLY_ALIKE: f32 = 0.99;

/// How a track of a [`Clip`](crate::Clip) goes from one key to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interpolation {
    /// Each key holds until the next.
    Step,
    /// At an even pace.
    Linear,
    /// Along a smooth curve. It starts and ends at rest, unless the last key is the first again.
    Cubic,
}

/// At least one key of `width` numbers. Each key of a cubic holds an incoming tangent, a value and an outgoing tangent.
#[derive(Clone, Debug)]
pub(crate) struct Keyframes {
    /// Tracks that share their times also share the search through them.
    pub times: Arc<[f32]>,
    values: Vec<f32>,
    width: usize,
    interpolation: Interpolation,
}

/// A moment between two keys.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moment {
    from: usize,
    to: usize,
    /// 0 at `from`, 1 at `to`.
    blend: f32,
    /// The seconds between them.
    span: f32,
}

impl Keyframes {
    /// `None` unless `values` holds `width` numbers for each of `times`, or three times that for a cubic.
    pub fn new(times: Arc<[f32]>, values: Vec<f32>, width: usize, interpolation: Interpolation) -> Option<Self> {
        let parts = if interpolation == Interpolation::Cubic { 3 } else { 1 };
        let needed = times.len().checked_mul(width)?.checked_mul(parts)?;
        (needed > 0 && values.len() >= needed).then_some(Self { times, values, width, interpolation })
    }

    /// A cubic in which each key has the slope between its neighbours. The ends are level, unless it `joins_up`.
    pub fn smooth(times: Arc<[f32]>, values: &[f32], width: usize, joins_up: bool) -> Option<Self> {
        let last = times.len().saturating_sub(1);
        let mut cubic = Vec::with_capacity(3 * values.len());
        for (key, value) in values.chunks_exact(width.max(1)).take(times.len()).enumerate() {
            let before = if key == 0 { last.saturating_sub(1) } else { key - 1 };
            let after = if key == last { last.min(1) } else { key + 1 };
            let span = times[last.min(before + 1)] - times[before] + times[after] - times[after.saturating_sub(1)];
            let span = if joins_up || (1..last).contains(&key) { span.max(f32::EPSILON) } else { f32::INFINITY };
            let slope = (0..width).map(|at| (values[after * width + at] - values[before * width + at]) / span);
            cubic.extend(slope.clone().chain(value.iter().copied()).chain(slope));
        }
        Self::new(times, cubic, width, Interpolation::Cubic)
    }

    /// One of each key's numbers alone.
    #[cfg(feature = "model")]
    pub fn column(&self, column: usize) -> Self {
        let values = self.values.iter().skip(column).step_by(self.width).copied().collect();
        Self { times: self.times.clone(), values, width: 1, interpolation: self.interpolation }
    }

    /// The same positions, with `step` added to each.
    pub fn moved(self: Arc<Self>, step: Vec3) -> Arc<Self> {
        if step == Vec3::ZERO {
            return self;
        }
        let mut moved = Arc::unwrap_or_clone(self);
        let parts = if moved.interpolation == Interpolation::Cubic { 3 } else { 1 };
        let positions = moved.values.as_chunks_mut().0.iter_mut().skip(parts / 2).step_by(parts);
        positions.for_each(|position| *position = (Vec3::from(*position) + step).into());
        Arc::new(moved)
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn end(&self) -> f32 {
        self.times.last().copied().unwrap_or(0.0)
    }

    /// Where `time` falls. Before the first key and after the last, that key holds.
    pub fn find(&self, time: f32) -> Moment {
        let next = self.times.partition_point(|&key| key <= time);
        let (from, to) = (next.saturating_sub(1), next.min(self.times.len() - 1));
        let span = self.times[to] - self.times[from];
        let blend = if span > 0.0 { ((time - self.times[from]) / span).clamp(0.0, 1.0) } else { 0.0 };
        Moment { from, to, blend, span }
    }

    #[inline]
    pub fn vector(&self, at: Moment) -> Vec3 {
        self.sample(at, |start| Vec3::from_slice(&self.values[start..]))
    }

    #[inline]
    pub fn rotation(&self, at: Moment) -> Quat {
        let read = |start: usize| Vec4::from_slice(&self.values[start..]);
        let rotation = match self.interpolation {
            Interpolation::Linear => {
                let (from, to) = (read(at.from * 4), read(at.to * 4));
                if from.dot(to) > NEARLY_ALIKE {
                    from.lerp(to, at.blend)
                } else {
                    Quat::from_vec4(from).slerp(Quat::from_vec4(to), at.blend).into()
                }
            }
            _ => self.sample(at, read),
        };
        Quat::from_vec4(rotation.normalize_or(Vec4::W))
    }

    pub fn numbers(&self, at: Moment, into: &mut [f32]) {
        for (column, number) in into.iter_mut().enumerate().take(self.width) {
            *number = self.sample(at, |start| self.values[start + column]);
        }
    }

    #[inline]
    fn sample<T>(&self, at: Moment, read: impl Fn(usize) -> T) -> T
    where
        T: std::ops::Add<Output = T> + std::ops::Mul<f32, Output = T>,
    {
        let element = |index: usize| read(index * self.width);
        let (t, rest) = (at.blend, 1.0 - at.blend);
        match self.interpolation {
            Interpolation::Step => element(at.from),
            Interpolation::Linear => element(at.from) * rest + element(at.to) * t,
            // A Hermite spline: appendix C.5 of the glTF specification.
            Interpolation::Cubic => {
                let arrived = t * t * (3.0 - 2.0 * t);
                element(3 * at.from + 1) * (1.0 - arrived)
                    + element(3 * at.to + 1) * arrived
                    + element(3 * at.from + 2) * (at.span * t * rest * rest)
                    + element(3 * at.to) * (-at.span * t * t * rest)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(interpolation: Interpolation, values: &[f32], time: f32) -> f32 {
        let keys = Keyframes::new([1.0, 3.0].into(), values.to_vec(), 1, interpolation).unwrap();
        let mut number = [0.0];
        keys.numbers(keys.find(time), &mut number);
        number[0]
    }

    #[test]
    fn each_interpolation_holds_its_ends_and_fills_between() {
        let times = [0.0, 1.0, 1.5, 3.0, 9.0];
        assert_eq!(times.map(|time| at(Interpolation::Step, &[2.0, 6.0], time)), [2.0, 2.0, 2.0, 6.0, 6.0]);
        assert_eq!(times.map(|time| at(Interpolation::Linear, &[2.0, 6.0], time)), [2.0, 2.0, 3.0, 6.0, 6.0]);
        // The values and slopes of x³ give x³ back.
        let cube = [0.0, 1.0, 3.0, 27.0, 27.0, 0.0];
        assert_eq!(times.map(|time| at(Interpolation::Cubic, &cube, time)), [1.0, 1.0, 3.375, 27.0, 27.0]);
    }

    #[test]
    fn rotations_take_the_short_way_at_an_even_pace() {
        let values = [Quat::IDENTITY.to_array(), (-Quat::from_rotation_y(2.0)).to_array()].concat();
        let keys = Keyframes::new([0.0, 1.0].into(), values, 4, Interpolation::Linear).unwrap();
        assert!(keys.rotation(keys.find(0.25)).angle_between(Quat::from_rotation_y(0.5)) < 1e-3);
    }

    #[test]
    fn too_few_values_are_refused() {
        assert!(Keyframes::new([0.0, 1.0].into(), vec![0.0; 5], 1, Interpolation::Cubic).is_none());
        assert!(Keyframes::new([].into(), vec![], 1, Interpolation::Step).is_none());
    }
}
