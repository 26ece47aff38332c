//! What is drawn. Every contestant takes its places, its motion, its meshes and its camera from here.

use trefoil::prelude::*;

use crate::stage::SIZE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    Moving,
    Static,
    Materials,
    Unique,
    Lit,
    Crowd,
}

impl Kind {
    pub fn counts(self) -> &'static [usize] {
        match self {
            Self::Lit => &[10_000],
            Self::Crowd => &[1000],
            _ => &[10_000, 100_000],
        }
    }
}

pub struct Workload {
    pub kind: Kind,
    pub positions: Vec<Vec3>,
    /// The axis that each turns about, and its angle at the start.
    spins: Vec<(Vec3, f32)>,
    /// Of the sphere around all objects.
    pub radius: f32,
}

pub struct Shape {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub indices: Vec<u32>,
}

/// A number of 0 to 1 that looks random, and is the same on every run.
pub fn chance(index: usize, salt: u64) -> f32 {
    let mixed = (index as u64 * 8 + salt + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) as f32 / (1 << 24) as f32
}

fn chances(index: usize, salt: u64) -> Vec3 {
    vec3(chance(index, salt), chance(index, salt + 1), chance(index, salt + 2))
}

impl Workload {
    pub fn new(kind: Kind, count: usize) -> Self {
        let side = (1..).find(|side| side * side * side >= count).unwrap_or(1);
        let half = (side - 1) as f32 / 2.0;
        let cell = |i: usize| vec3((i % side) as f32, (i / side % side) as f32, (i / side / side) as f32);
        let spin = |i| ((chances(i, 0) - 0.5).normalize_or(Vec3::Y), chance(i, 3) * 6.0);
        let positions = (0..count).map(|i| (cell(i) - half) * 2.5).collect();
        Self { kind, positions, spins: (0..count).map(spin).collect(), radius: half * 2.5 * 3f32.sqrt() + 1.5 }
    }

    pub fn count(&self) -> usize {
        self.positions.len()
    }

    pub fn objects_move(&self) -> bool {
        !matches!(self.kind, Kind::Static | Kind::Unique)
    }

    #[inline]
    pub fn rotation(&self, index: usize, time: f32) -> Quat {
        let (axis, start) = self.spins[index];
        Quat::from_axis_angle(axis, start + time)
    }

    pub fn tint(&self, index: usize) -> Vec3 {
        if self.kind == Kind::Materials { 0.3 + 0.7 * chances(index, 4) } else { Vec3::ONE }
    }

    /// It circles what is still, and stands still before what moves.
    pub fn camera(&self, time: f32) -> Camera {
        let turn = Quat::from_rotation_y(if self.objects_move() { 0.0 } else { time * 0.3 });
        let (near, far) = self.range();
        Camera::perspective(60.0)
            .with_range(near, far)
            .at(turn * vec3(0.5, 0.4, 1.0).normalize() * self.radius * 2.0)
            .looking_at(Vec3::ZERO)
    }

    pub fn range(&self) -> (f32, f32) {
        (self.radius * 0.9, self.radius * 3.1)
    }

    pub fn projection(&self) -> Mat4 {
        self.camera(0.0).projection.matrix(SIZE.x as f32 / SIZE.y as f32)
    }
}

impl Shape {
    pub fn cube() -> Self {
        let cube = Geometry::cube(1.0);
        let read = |name| cube.attribute(name).iter().flat_map(Attribute::iter).map(Vec4::truncate).collect();
        Self { positions: read("position"), normals: read("normal"), indices: cube.indices().unwrap_or_default() }
    }

    /// A lumpy prism of 12 to 100 triangles, different for each `index`.
    pub fn unique(index: usize) -> Self {
        let sides = 4 + (chance(index, 7) * 23.0) as u32;
        let corner = |corner: u32| {
            let (angle, height) =
                ((corner / 2) as f32 / sides as f32 * std::f32::consts::TAU, 0.5 - (corner % 2) as f32);
            let reach = 0.4 + 0.2 * chance(index * 64 + corner as usize, 0);
            vec3(angle.sin() * reach, height, angle.cos() * reach)
        };
        let positions: Vec<Vec3> = (0..2 * sides).map(corner).collect();
        let walls = (0..sides)
            .map(|side| (2 * side, 2 * ((side + 1) % sides)))
            .flat_map(|(a, b)| [a, a + 1, b, b, a + 1, b + 1]);
        let caps = (1..sides - 1).map(|side| 2 * side).flat_map(|a| [0, a, a + 2, 1, a + 3, a + 1]);
        Self {
            normals: positions.iter().map(|point| point.normalize()).collect(),
            positions,
            indices: walls.chain(caps).collect(),
        }
    }

    pub fn geometry(&self) -> Geometry {
        let geometry =
            Geometry::new().with_attribute("position", &self.positions).with_attribute("normal", &self.normals);
        geometry.with_indices(self.indices.clone())
    }
}

/// The light and the material of `lit`.
pub mod sun {
    use super::*;

    pub const ALBEDO: Color = Color::linear(0.8, 0.5, 0.3);
    pub const ROUGHNESS: f32 = 0.6;
    pub const INTENSITY: f32 = 3.0;
    pub const AMBIENT: f32 = 0.4;
    pub const MAP_SIZE: u32 = 2048;
    pub const NORMAL_BIAS: f32 = 0.05;

    pub fn position(work: &Workload) -> Vec3 {
        vec3(0.3, 1.0, 0.7).normalize() * work.radius * 2.0
    }
}

/// The character of `crowd`: 25 joints, one morph target and 11,652 triangles.
pub mod character {
    pub const FILE: &[u8] = include_bytes!("../../../assets/red_panda.glb");
    pub const CLIP: &str = "Run";

    /// How far into the clip each begins.
    pub fn start(index: usize) -> f32 {
        super::chance(index, 5) * 0.5
    }
}
