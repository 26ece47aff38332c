//! The movements, each a function of how far round its loop it is.

use std::f32::consts::TAU;

use glam::{EulerRot, Quat, Vec3};

use crate::skeleton::{JOINTS, joint};

#[derive(Default)]
pub struct Pose {
    pub turns: [Quat; JOINTS.len()],
    pub hips_shift: Vec3,
    pub blink: f32,
}

pub struct Clip {
    pub name: &'static str,
    pub seconds: f32,
    /// From an angle that goes round once a loop.
    pub pose: fn(f32) -> Pose,
}

pub const CLIPS: [Clip; 4] = [
    Clip { name: "Run", seconds: 0.8, pose: run },
    Clip { name: "Wave", seconds: 2.4, pose: wave },
    Clip { name: "Idle", seconds: 3.2, pose: idle },
    Clip { name: "Walk", seconds: 1.2, pose: walk },
];

impl Pose {
    fn turn(&mut self, name: &str, x: f32, y: f32, z: f32) {
        self.turns[joint(name)] = Quat::from_euler(EulerRot::YXZ, y, x, z);
    }

    /// A wave that travels to the tip.
    fn swish_tail(&mut self, phase: f32, reach: f32, lift: f32) {
        for link in 1..=5 {
            let swing = reach * (phase - 0.7 * link as f32).sin();
            self.turn(&format!("tail.{link}"), lift, swing, swing * 0.15 * link as f32);
        }
    }
}

fn run(phase: f32) -> Pose {
    let bounce = (2.0 * phase).cos();
    let mut pose = Pose { hips_shift: Vec3::Y * (0.02 - 0.03 * bounce), ..Pose::default() };
    pose.turn("hips", 0.14, -0.16 * phase.sin(), 0.0);
    pose.turn("chest", 0.04, 0.34 * phase.sin(), 0.0);
    pose.turn("head", -0.2 + 0.04 * bounce, -0.12 * phase.sin(), 0.05 * phase.cos());
    for (side, x) in [("L", 1.0), ("R", -1.0)] {
        let (stride, lifting) = (x * phase.sin(), x * (phase + 0.5).cos());
        pose.turn(&format!("thigh.{side}"), -0.3 - 0.85 * stride, 0.0, 0.0);
        pose.turn(&format!("shin.{side}"), 0.7 + 0.6 * lifting, 0.0, 0.0);
        pose.turn(&format!("foot.{side}"), -0.1 - 0.3 * stride, 0.0, 0.0);
        pose.turn(&format!("arm.{side}"), 0.9 * stride, 0.0, 0.15 * x);
        pose.turn(&format!("forearm.{side}"), -0.9, -0.3 * x, 0.0);
        pose.turn(&format!("ear.{side}"), -0.15 + 0.2 * (2.0 * phase - 1.0).cos(), 0.0, 0.0);
    }
    pose.swish_tail(phase, 0.2, -0.07 + 0.04 * bounce);
    pose
}

/// In step with [`run`], so that the two blend.
fn walk(phase: f32) -> Pose {
    let bounce = (2.0 * phase).cos();
    let hips_shift = Vec3::new(-0.012 * phase.cos(), -0.008 + 0.008 * bounce, 0.0);
    let mut pose = Pose { hips_shift, ..Pose::default() };
    pose.turn("hips", 0.02, -0.1 * phase.sin(), 0.04 * phase.cos());
    pose.turn("chest", 0.0, 0.18 * phase.sin(), -0.03 * phase.cos());
    pose.turn("head", -0.02 + 0.015 * bounce, -0.07 * phase.sin(), 0.02 * phase.cos());
    for (side, x) in [("L", 1.0), ("R", -1.0)] {
        let (stride, lifting) = (x * phase.sin(), (x * (phase + 0.3).cos()).max(0.0).powi(2));
        pose.turn(&format!("thigh.{side}"), -0.06 - 0.45 * stride - 0.3 * lifting, 0.0, 0.0);
        pose.turn(&format!("shin.{side}"), 0.08 + 0.8 * lifting, 0.0, 0.0);
        pose.turn(&format!("foot.{side}"), 0.25 * stride - 0.3 * lifting, 0.0, 0.0);
        pose.turn(&format!("arm.{side}"), 0.4 * stride, 0.0, -0.1 * x);
        pose.turn(&format!("forearm.{side}"), -0.25 + 0.1 * stride, 0.0, 0.0);
        pose.turn(&format!("ear.{side}"), 0.05 * (2.0 * phase - 1.0).cos(), 0.0, 0.0);
    }
    pose.swish_tail(phase, 0.16, 0.0);
    pose
}

fn wave(phase: f32) -> Pose {
    let mut pose = idle(phase);
    let swing = (4.0 * phase).sin();
    pose.turn("chest", 0.0, 0.1, -0.1);
    pose.turn("head", -0.05, 0.0, -0.16 + 0.03 * swing);
    pose.turn("arm.R", -0.3, 0.35, -1.2);
    pose.turn("forearm.R", 0.0, 0.0, -0.6 + 0.4 * swing);
    pose.swish_tail(2.0 * phase, 0.25, 0.0);
    pose
}

fn idle(phase: f32) -> Pose {
    let blink = (1.0 - (phase / TAU - 0.7).abs() / 0.04).max(0.0);
    let mut pose = Pose { hips_shift: Vec3::Y * 0.005 * (2.0 * phase).sin(), blink, ..Pose::default() };
    pose.turn("spine", 0.02 * (2.0 * phase).sin(), 0.0, 0.02 * phase.sin());
    pose.turn("head", 0.0, 0.25 * phase.sin(), 0.06 * phase.cos());
    pose.turn("ear.L", 0.0, 0.0, -0.3 * blink);
    pose.swish_tail(phase, 0.18, 0.0);
    pose
}
