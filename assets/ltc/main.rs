//! Fits GGX with linearly transformed cosines (Heitz, Dupuy, Hill and Neubelt, 2016), for rectangular lights.
//!
//! `cargo run --release --example ltc` writes `engine/src/passes/lighting/ltc.bin`. `ltc.rs` beside it says what it holds.

use std::f64::consts::{PI, TAU};

const NODES: usize = 16;
const SAMPLES: usize = 1024;

type Vector = [f64; 3];

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn unit(vector: Vector) -> Vector {
    vector.map(|part| part / dot(vector, vector).sqrt())
}

/// Points that cover the unit disc evenly: the square of each one's radius, and its direction.
fn sunflower() -> impl Iterator<Item = (f64, (f64, f64))> {
    (0..SAMPLES).map(|index| ((index as f64 + 0.5) / SAMPLES as f64, (TAU * 0.381_966_011 * index as f64).sin_cos()))
}

/// A surface whose normal is +Z, seen from the side of +X.
struct Ggx {
    alpha: f64,
    eye: Vector,
}

impl Ggx {
    fn between(&self, light: Vector) -> Vector {
        unit([0, 1, 2].map(|axis| self.eye[axis] + light[axis]))
    }

    /// The BRDF times the cosine, and the density with which [`Self::lights`] draws this direction.
    fn at(&self, light: Vector) -> (f64, f64) {
        let (facet, square) = (self.between(light), self.alpha * self.alpha);
        let facets = square / (PI * (1.0 + (square - 1.0) * facet[2] * facet[2]).powi(2));
        let spread = |cosine: f64| (square + (1.0 - square) * cosine * cosine).sqrt();
        let (lamp, eye) = (light[2].max(0.0), self.eye[2]);
        let value = facets * lamp / (2.0 * (lamp * spread(eye) + eye * spread(lamp)));
        (value, facets * facet[2].abs() / (4.0 * dot(self.eye, facet)))
    }

    fn lights(&self) -> impl Iterator<Item = Vector> {
        sunflower().map(|(share, (y, x))| {
            let slope = self.alpha * (share / (1.0 - share)).sqrt();
            let facet = unit([slope * x, slope * y, 1.0]);
            [0, 1, 2].map(|axis| 2.0 * dot(self.eye, facet) * facet[axis] - self.eye[axis])
        })
    }
}

/// A cosine lobe that is scaled along x and y, skewed along x, and then tilted toward +X.
struct Lobe {
    along: f64,
    across: f64,
    skew: f64,
    /// Its sine and cosine.
    tilt: (f64, f64),
}

impl Lobe {
    fn density(&self, [x, y, z]: Vector) -> f64 {
        let (x, z) = (x * self.tilt.1 - z * self.tilt.0, x * self.tilt.0 + z * self.tilt.1);
        let plain = [(x - self.skew * z) / self.along, y / self.across, z];
        z.max(0.0) / (PI * self.along * self.across * dot(plain, plain).powi(2))
    }

    fn light(&self, [x, y, z]: Vector) -> Vector {
        let x = self.along * x + self.skew * z;
        unit([x * self.tilt.1 + z * self.tilt.0, self.across * y, z * self.tilt.1 - x * self.tilt.0])
    }
}

/// One node, with its search begun at `shape`.
fn fit(alpha: f64, cosine: f64, mut shape: Vector) -> [f64; 6] {
    let surface = Ggx { alpha, eye: [(1.0 - cosine * cosine).sqrt(), 0.0, cosine] };
    let drawn: Vec<_> = surface.lights().map(|light| (light, surface.at(light))).collect();
    let mean = |of: &dyn Fn(Vector) -> f64| {
        drawn.iter().map(|&(light, (value, density))| of(light) * value / density).sum::<f64>() / SAMPLES as f64
    };
    let (whole, grazing) = (mean(&|_| 1.0), mean(&|light| (1.0 - dot(light, surface.between(light))).powi(5)));
    let tilt = mean(&|light| light[0]).atan2(mean(&|light| light[2]));

    let cosines: Vec<_> =
        sunflower().map(|(share, (y, x))| [share.sqrt() * x, share.sqrt() * y, (1.0 - share).sqrt()]).collect();
    // The cubed difference over the sphere, from the samples of both.
    let error = |[along, across, skew]: Vector| {
        let lobe =
            Lobe { along: alpha * along.exp(), across: alpha * across.exp(), skew: alpha * skew, tilt: tilt.sin_cos() };
        let own = cosines.iter().map(|&plain| lobe.light(plain)).map(|light| (light, surface.at(light)));
        let errors = drawn.iter().copied().chain(own).map(|(light, (value, density))| {
            let fitted = lobe.density(light);
            (value - whole * fitted).abs().powi(3) / (density + fitted)
        });
        errors.sum::<f64>()
    };
    let (mut least, mut step) = (error(shape), 0.25);
    while step > 1e-3 {
        let before = least;
        for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let mut tried = shape;
            tried[axis] += sign * step;
            let error = error(tried);
            if error < least {
                (least, shape) = (error, tried);
            }
        }
        step /= if least < before { 1.0 } else { 2.0 };
    }
    [shape[0], shape[1], shape[2], (tilt + cosine.acos()) / alpha, whole, grazing]
}

fn main() -> std::io::Result<()> {
    let mut table = [[[0.0; 6]; NODES]; NODES];
    for (row, column) in (0..NODES).flat_map(|row| (0..NODES).map(move |column| (row, column))) {
        let [slant, roughness] = [row, column].map(|index| index as f64 / (NODES - 1) as f64);
        let [along, across, skew, ..] = table[row.saturating_sub(1)][column];
        table[row][column] = fit(roughness.max(0.03).powi(2), (1.0 - slant * slant).max(0.02), [along, across, skew]);
    }
    let numbers = table.as_flattened().as_flattened().iter();
    let bytes: Vec<_> = numbers.flat_map(|number| ((number * 2048.0).round() as i16).to_le_bytes()).collect();
    std::fs::write("engine/src/passes/lighting/ltc.bin", bytes)
}
