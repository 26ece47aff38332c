//! The mesh: tubes along chains of joints, and ellipsoids fixed to one.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3, Vec4, vec2, vec3};

use crate::skeleton::{joint, place};

const RUST: u32 = 0xe8672a;
const GINGER: u32 = 0xf8b066;
const CREAM: u32 = 0xfff3e0;
const COCOA: u32 = 0x5a3029;
const INK: u32 = 0x21161b;
const TEAL: u32 = 0x1fb5a5;

/// Each paint is a column of the palette: bands of colour from one end of a part to the other.
const PAINTS: [&[u32]; 6] = [
    &[RUST],
    &[CREAM],
    &[COCOA],
    &[INK],
    &[TEAL],
    &[RUST, RUST, RUST, GINGER, RUST, GINGER, RUST, GINGER, RUST, COCOA, COCOA],
];
const COLUMN_WIDTH: u32 = 32;

#[derive(Clone, Copy)]
enum Paint {
    Rust,
    Cream,
    Cocoa,
    Ink,
    Teal,
    Rings,
}

#[derive(Default)]
pub struct Body {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub joints: Vec<[u8; 4]>,
    pub weights: Vec<Vec4>,
    /// How each vertex moves when the eyes close.
    pub blink: Vec<Vec3>,
    pub indices: Vec<u16>,
}

/// A circle of vertices around `frame`'s Z axis, carried by a blend of two joints.
struct Ring {
    frame: Affine3A,
    joints: [usize; 2],
    blend: f32,
}

pub fn build() -> Body {
    let mut body = Body::default();
    body.tube(Paint::Rust, &[("hips", 0.185), ("spine", 0.185), ("chest", 0.15), ("neck", 0.09)]);
    body.blob(Paint::Cream, "spine", vec3(0.0, 0.43, 0.085), vec3(0.13, 0.16, 0.12), Vec3::ZERO);
    let tail = [("tail.1", 0.05), ("tail.2", 0.095), ("tail.3", 0.125), ("tail.4", 0.13), ("tail.5", 0.1)];
    body.tube(Paint::Rings, &tail);
    body.blob(Paint::Teal, "neck", vec3(0.0, 0.665, 0.005), vec3(0.175, 0.06, 0.165), vec3(0.12, 0.0, 0.0));
    body.blob(Paint::Teal, "chest", vec3(0.06, 0.575, 0.165), vec3(0.042, 0.085, 0.02), vec3(-0.3, 0.3, 0.25));
    body.blob(Paint::Rust, "head", vec3(0.0, 0.89, 0.01), vec3(0.275, 0.225, 0.235), Vec3::ZERO);
    body.blob(Paint::Cream, "head", vec3(0.0, 0.815, 0.2), vec3(0.098, 0.072, 0.09), Vec3::ZERO);
    body.blob(Paint::Ink, "head", vec3(0.0, 0.845, 0.28), vec3(0.032, 0.021, 0.02), Vec3::ZERO);
    body.blob(Paint::Cocoa, "head", vec3(0.0, 0.787, 0.272), vec3(0.024, 0.015, 0.012), vec3(0.5, 0.0, 0.0));

    for (side, x) in [("L", 1.0), ("R", -1.0)] {
        let named = |name: &str| format!("{name}.{side}");
        let (mirror, turn) = (vec3(x, 1.0, 1.0), vec3(1.0, x, x));
        body.tube(Paint::Cocoa, &[(&named("arm"), 0.055), (&named("forearm"), 0.052), (&named("hand"), 0.058)]);
        body.tube(Paint::Cocoa, &[(&named("thigh"), 0.088), (&named("shin"), 0.068), (&named("foot"), 0.056)]);
        let mut pair = |paint, joint: &str, centre: Vec3, radii, tilt: Vec3| {
            body.blob(paint, joint, centre * mirror, radii, tilt * turn)
        };
        pair(Paint::Cocoa, &named("foot"), vec3(0.1, 0.048, 0.035), vec3(0.066, 0.048, 0.1), Vec3::ZERO);
        pair(Paint::Cream, &named("ear"), vec3(0.205, 1.085, -0.01), vec3(0.088, 0.115, 0.04), vec3(0.0, 0.2, -0.6));
        pair(Paint::Cocoa, &named("ear"), vec3(0.204, 1.078, 0.012), vec3(0.055, 0.08, 0.028), vec3(0.0, 0.2, -0.6));
        pair(Paint::Cream, "head", vec3(0.195, 0.815, 0.085), vec3(0.115, 0.072, 0.1), vec3(0.0, 0.5, -0.15));
        pair(Paint::Cream, "head", vec3(0.088, 0.995, 0.192), vec3(0.036, 0.022, 0.016), vec3(-0.5, 0.35, -0.25));

        let first = body.positions.len();
        let eye = vec3(0.108, 0.905, 0.217) * mirror;
        body.blob(Paint::Ink, "head", eye, vec3(0.036, 0.048, 0.02), vec3(-0.05, 0.36, 0.0) * turn);
        body.blob(Paint::Cream, "head", eye + vec3(0.01, 0.018, 0.016 - 0.004 * x), Vec3::splat(0.011), Vec3::ZERO);
        for (blink, position) in body.blink.iter_mut().zip(&body.positions).skip(first) {
            blink.y = (eye.y - position.y) * 0.88;
        }
    }
    body.smooth_normals();
    body
}

/// The palette as a PNG.
pub fn palette() -> image::ImageResult<Vec<u8>> {
    let picture = image::RgbImage::from_fn(COLUMN_WIDTH * PAINTS.len() as u32, 256, |x, y| {
        let bands = PAINTS[(x / COLUMN_WIDTH) as usize];
        let [_, red, green, blue] = bands[y as usize * bands.len() / 256].to_be_bytes();
        image::Rgb([red, green, blue])
    });
    let mut png = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png)?;
    Ok(png.into_inner())
}

impl Body {
    fn blob(&mut self, paint: Paint, name: &str, centre: Vec3, radii: Vec3, tilt: Vec3) {
        let tilt = Quat::from_euler(EulerRot::YXZ, tilt.y, tilt.x, tilt.z);
        let shape = Affine3A::from_scale_rotation_translation(radii, tilt, centre);
        let steps = (6.0 + 60.0 * radii.max_element()) as usize;
        let rings = (0..=steps).map(|step| {
            let frame = shape * latitude(PI * step as f32 / steps as f32 - FRAC_PI_2);
            Ring { frame, joints: [joint(name); 2], blend: 0.0 }
        });
        self.loft(paint, &rings.collect::<Vec<_>>(), steps * 3 / 2 + 2);
    }

    /// A smooth tube with round ends through `chain`, which gives joints and radii.
    fn tube(&mut self, paint: Paint, chain: &[(&str, f32)]) {
        const STEPS: usize = 4;
        let last = chain.len() - 1;
        let knots: Vec<Vec4> = chain.iter().map(|&(name, radius)| place(name).extend(radius)).collect();
        let ring = |along: f32, cap: f32| {
            let [behind, here, ahead] = [-0.01, 0.0, 0.01].map(|step| spline(&knots, along + step));
            let facing = Quat::from_rotation_arc(Vec3::NEG_Y, (ahead - behind).truncate().normalize());
            let facing = facing * Quat::from_rotation_x(FRAC_PI_2);
            let frame = Affine3A::from_scale_rotation_translation(Vec3::splat(here.w), facing, here.truncate());
            // Each joint takes over from its parent around its own knot.
            let nearest = along.round() as usize;
            let joints = [nearest.saturating_sub(1), nearest].map(|knot| joint(chain[knot].0));
            Ring { frame: frame * latitude(cap), joints, blend: along - nearest as f32 + 0.5 }
        };
        let cap = |step: usize| FRAC_PI_2 * step as f32 / STEPS as f32;
        let start = (1..=STEPS).rev().map(|step| ring(0.0, -cap(step)));
        let middle = (0..=last * STEPS).map(|step| ring(step as f32 / STEPS as f32, 0.0));
        let end = (1..=STEPS).map(|step| ring(last as f32, cap(step)));
        let widest = chain.iter().map(|link| link.1).fold(0.0, f32::max);
        self.loft(paint, &start.chain(middle).chain(end).collect::<Vec<_>>(), (8.0 + 90.0 * widest) as usize);
    }

    fn loft(&mut self, paint: Paint, rings: &[Ring], sides: usize) {
        let u = (paint as usize as f32 + 0.5) / PAINTS.len() as f32;
        for (row, ring) in rings.iter().enumerate() {
            let first = self.positions.len();
            for side in 0..sides {
                let around = Vec2::from_angle(TAU * side as f32 / sides as f32);
                self.positions.push(ring.frame.transform_point3(around.extend(0.0)));
                self.uvs.push(vec2(u, row as f32 / (rings.len() - 1) as f32));
                let blend = if ring.joints[0] == ring.joints[1] { 1.0 } else { ring.blend };
                let used = |joint: usize, weight: f32| if weight > 0.0 { joint as u8 } else { 0 };
                self.joints.push([used(ring.joints[1], blend), used(ring.joints[0], 1.0 - blend), 0, 0]);
                self.weights.push(Vec4::new(blend, 1.0 - blend, 0.0, 0.0));
                self.blink.push(Vec3::ZERO);
                // The two end rings are single points, which their first vertex stands for.
                if row > 0 {
                    let below = |side| first - sides + if row == 1 { 0 } else { side % sides };
                    let above = |side| first + if row + 1 == rings.len() { 0 } else { side % sides };
                    let halves =
                        [[below(side), below(side + 1), above(side)], [above(side), below(side + 1), above(side + 1)]];
                    let triangles = halves.into_iter().filter(|[a, b, c]| a != b && a != c);
                    self.indices.extend(triangles.flatten().map(|index| index as u16));
                }
            }
        }
    }

    fn smooth_normals(&mut self) {
        self.normals = vec![Vec3::ZERO; self.positions.len()];
        for triangle in self.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| self.positions[usize::from(index)]);
            triangle.iter().for_each(|&index| self.normals[usize::from(index)] += (b - a).cross(c - a));
        }
        self.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Y));
    }
}

/// Takes the unit circle to that latitude of the unit sphere.
fn latitude(angle: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::Z * angle.sin()) * Affine3A::from_scale(Vec3::splat(angle.cos()))
}

/// A Catmull-Rom spline, which passes knot `n` at `along = n`.
fn spline(knots: &[Vec4], along: f32) -> Vec4 {
    let last = knots.len() - 1;
    let from = (along as usize).min(last - 1);
    let slope = |at: usize| {
        let (before, after) = (at.saturating_sub(1), (at + 1).min(last));
        (knots[after] - knots[before]) / (after - before) as f32
    };
    let t = along - from as f32;
    knots[from].lerp(knots[from + 1], t * t * (3.0 - 2.0 * t))
        + (slope(from) * (1.0 - t) - slope(from + 1) * t) * t * (1.0 - t)
}
