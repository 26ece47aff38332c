//! The joints, standing at rest and facing +Z. The unit is the metre.

use glam::{Vec3, vec3};

/// A name, its parent's name, and where it stands.
pub const JOINTS: [(&str, &str, Vec3); 25] = [
    ("root", "", Vec3::ZERO),
    ("hips", "root", vec3(0.0, 0.36, 0.0)),
    ("spine", "hips", vec3(0.0, 0.46, 0.0)),
    ("chest", "spine", vec3(0.0, 0.57, 0.0)),
    ("neck", "chest", vec3(0.0, 0.67, 0.0)),
    ("head", "neck", vec3(0.0, 0.74, 0.0)),
    ("ear.L", "head", vec3(0.17, 1.04, -0.01)),
    ("ear.R", "head", vec3(-0.17, 1.04, -0.01)),
    ("arm.L", "chest", vec3(0.13, 0.6, 0.0)),
    ("forearm.L", "arm.L", vec3(0.215, 0.5, 0.0)),
    ("hand.L", "forearm.L", vec3(0.27, 0.4, 0.0)),
    ("arm.R", "chest", vec3(-0.13, 0.6, 0.0)),
    ("forearm.R", "arm.R", vec3(-0.215, 0.5, 0.0)),
    ("hand.R", "forearm.R", vec3(-0.27, 0.4, 0.0)),
    ("thigh.L", "hips", vec3(0.09, 0.32, 0.0)),
    ("shin.L", "thigh.L", vec3(0.1, 0.19, 0.0)),
    ("foot.L", "shin.L", vec3(0.1, 0.07, 0.0)),
    ("thigh.R", "hips", vec3(-0.09, 0.32, 0.0)),
    ("shin.R", "thigh.R", vec3(-0.1, 0.19, 0.0)),
    ("foot.R", "shin.R", vec3(-0.1, 0.07, 0.0)),
    ("tail.1", "hips", vec3(0.0, 0.33, -0.12)),
    ("tail.2", "tail.1", vec3(0.0, 0.31, -0.27)),
    ("tail.3", "tail.2", vec3(0.0, 0.36, -0.42)),
    ("tail.4", "tail.3", vec3(0.0, 0.48, -0.53)),
    ("tail.5", "tail.4", vec3(0.0, 0.64, -0.57)),
];

pub fn joint(name: &str) -> usize {
    JOINTS.iter().position(|joint| joint.0 == name).unwrap_or_else(|| panic!("no joint is called {name}"))
}

pub fn place(name: &str) -> Vec3 {
    JOINTS[joint(name)].2
}
