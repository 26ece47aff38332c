//! Sunlight in the air of a round Earth. Lengths are in kilometres, and the coefficients for red, green and blue are those
//! of Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique" (2020).

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use crate::glam::{Vec3, vec3};

pub(super) const WIDTH: u32 = 512;
pub(super) const HEIGHT: u32 = 256;

const RADIUS: f32 = 6360.0;
const TOP: f32 = 60.0;
const EYE_HEIGHT: f32 = 0.2;
/// What the gases scatter at sea level, and the height over which they thin by a factor of e.
const GAS: (Vec3, f32) = (vec3(5.8e-3, 13.56e-3, 33.1e-3), 8.0);
const DUST_HEIGHT: f32 = 1.2;
/// All that the ozone layer absorbs, straight up. It keeps the dusk blue.
const OZONE: Vec3 = vec3(0.0098, 0.0282, 0.0013);
/// Above the air. A white wall that faces the noon sun is then just about white.
const SUNLIGHT: f32 = 3.4;
const STEPS: u32 = 20;

pub(super) struct Air {
    /// Of unit length.
    pub sun: Vec3,
    pub haze: f32,
}

/// What is scattered toward the eye along one ray, before the phase functions.
#[derive(Clone, Copy, Default)]
struct Scattered {
    by_gas: Vec3,
    by_dust: Vec3,
    /// More than once, and so evenly in all directions.
    again: Vec3,
}

impl Air {
    /// What arrives on the ground. It fades as the disc sets.
    pub fn sunlight(&self) -> Vec3 {
        SUNLIGHT * self.surviving(EYE_HEIGHT, self.sun.y.max(0.0)) * (0.5 + 50.0 * self.sun.y).clamp(0.0, 1.0)
    }

    /// Red, green, blue and alpha for each texel, from the bottom row up.
    pub fn panorama(&self, ground: Vec3) -> Vec<f32> {
        let middle = |index: u32, count: u32| (index as f32 + 0.5) / count as f32 - 0.5;
        let level = self.sun.with_y(0.0).normalize_or(Vec3::X);
        let ways: Vec<_> =
            (0..WIDTH).map(|x| (TAU * middle(x, WIDTH)).sin_cos()).map(|(z, x)| vec3(x, 0.0, z)).collect();
        let mut sky = Vec::new();
        let mut irradiance = self.sunlight() * self.sun.y.max(0.0);
        for y in HEIGHT / 2..HEIGHT {
            let (up, out) = (PI * middle(y, HEIGHT)).sin_cos();
            // Only the phase functions change quickly round the horizon, so two rays do for a whole row.
            let [toward, away] = [out, -out].map(|out| self.along(level * out + Vec3::Y * up));
            for &way in &ways {
                let (cosine, share) = (self.sun.dot((way * out).with_y(up)), 0.5 + 0.5 * way.dot(level));
                let light = away.by_gas.lerp(toward.by_gas, share) * gas_phase(cosine)
                    + away.by_dust.lerp(toward.by_dust, share) * dust_phase(cosine)
                    + away.again.lerp(toward.again, share);
                irradiance += light * (up * out * 2.0 * PI * PI / (WIDTH * HEIGHT) as f32);
                sky.push(light);
            }
        }
        let land = (0..HEIGHT / 2).flat_map(|y| {
            let veil = ((PI * middle(y, HEIGHT)).sin() / (0.03 + 0.1 * self.haze)).exp();
            sky[..WIDTH as usize].iter().map(move |&horizon| (ground * irradiance / PI).lerp(horizon, veil))
        });
        land.chain(sky.iter().copied()).flat_map(|light| light.extend(1.0).to_array()).collect()
    }

    /// The sky is brighter than in nature, and more so at dusk, as it is to an eye that has adapted. The glare is not.
    fn lift(&self) -> f32 {
        2.6 * (1.0 + 3.0 * (-12.0 * (self.sun.y + 0.06).max(0.0)).exp())
    }

    fn dust(&self) -> f32 {
        0.004 + 0.25 * self.haze * self.haze
    }

    fn along(&self, ray: Vec3) -> Scattered {
        let eye = Vec3::Y * (RADIUS + EYE_HEIGHT);
        let rise = eye.dot(ray);
        let length = (rise * rise + (TOP - EYE_HEIGHT) * (2.0 * RADIUS + TOP + EYE_HEIGHT)).sqrt() - rise;
        let (mut sum, mut clear) = (Scattered::default(), Vec3::splat(SUNLIGHT * self.lift()));
        for step in 0..STEPS {
            // The steps are short where the air is thick.
            let [from, to] = [step, step + 1].map(|step| length * (step as f32 / STEPS as f32).powi(3));
            let point = eye + ray * (0.5 * (from + to));
            let (height, sun_cosine) = (point.length() - RADIUS, point.normalize().dot(self.sun));
            let (gas, dust) = (GAS.0 * (-height / GAS.1).exp(), self.dust() * (-height / DUST_HEIGHT).exp());
            let passed = (-(gas + 1.1 * dust) * (to - from)).exp();
            let seen = clear * (1.0 - passed) / (gas + 1.1 * dust);
            let sunlit = seen * self.surviving(height, sun_cosine);
            sum.by_gas += sunlit * gas;
            sum.by_dust += sunlit * dust / self.lift();
            // The light of the sky itself, which comes from high up and so outlasts the sun.
            let skylight = self.surviving(height + 2.0 * GAS.1, sun_cosine) * vec3(0.4, 0.62, 1.0);
            sum.again += seen * (gas + dust) * skylight * 0.075 * (0.15 + sun_cosine).clamp(0.0, 1.0).sqrt();
            clear *= passed;
        }
        sum
    }

    /// The share of sunlight that gets to this height, where the sun is at this cosine from straight up.
    fn surviving(&self, height: f32, cosine: f32) -> Vec3 {
        let ozone = OZONE / (cosine.max(0.0).powi(2) + 0.008).sqrt() * (1.0 - 12.0 * cosine.clamp(-0.1, 0.0));
        (-(GAS.0 * column(GAS.1, height, cosine) + 1.1 * self.dust() * column(DUST_HEIGHT, height, cosine) + ozone))
            .exp()
    }
}

/// How long a column at sea level holds as much as a ray meets on its way out: Chapman's function, as Schüler fitted it
/// (GPU Pro 3). A ray that meets the Earth gets a vast one.
fn column(scale: f32, height: f32, cosine: f32) -> f32 {
    let radius = RADIUS + height;
    let level = (FRAC_PI_2 * radius / scale).sqrt();
    let rising = scale * (-height / scale).exp() * level / ((level - 1.0) * cosine.abs() + 1.0);
    if cosine >= 0.0 {
        return rising;
    }
    let lowest = radius * (1.0 - cosine * cosine).max(0.0).sqrt() - RADIUS;
    2.0 * scale * level * (-lowest / scale).min(20.0).exp() - rising
}

/// Rayleigh's.
fn gas_phase(cosine: f32) -> f32 {
    3.0 / (16.0 * PI) * (1.0 + cosine * cosine)
}

/// Henyey and Greenstein's.
fn dust_phase(cosine: f32) -> f32 {
    const FORWARD: f32 = 0.72;
    let spread = 1.0 + FORWARD * FORWARD - 2.0 * FORWARD * cosine;
    (1.0 - FORWARD * FORWARD) / (4.0 * PI * spread * spread.sqrt())
}
