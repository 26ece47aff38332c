//! The floor of `crowd`: one instanced draw, with every character's joints in a texture.

use gltf::animation::util::ReadOutputs;
use trefoil::glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use trefoil::glow::{self, HasContext};

use super::gl;
use crate::measure::{Contestant, Report};
use crate::stage::{Result, Stage};
use crate::workload::{Workload, character};

/// Its keys are evenly spaced, and its joints come parents first, as the character's generator writes them.
struct Joint {
    parent: Option<usize>,
    inverse: Affine3A,
    /// One key, or as many as the clip has.
    positions: Vec<Vec3>,
    rotations: Vec<Quat>,
}

struct Rig {
    joints: Vec<Joint>,
    blinks: Vec<f32>,
    duration: f32,
}

impl Rig {
    fn read(file: &gltf::Gltf) -> Option<Self> {
        let (bytes, skin) = (|_: gltf::Buffer| file.blob.as_deref(), file.skins().next()?);
        let joint = |(node, inverse): (gltf::Node, [[f32; 4]; 4])| {
            let (position, rotation, _) = node.transform().decomposed();
            let parent = skin.joints().position(|other| other.children().any(|child| child.index() == node.index()));
            let inverse = Affine3A::from_mat4(Mat4::from_cols_array_2d(&inverse));
            Joint { parent, inverse, positions: vec![position.into()], rotations: vec![Quat::from_array(rotation)] }
        };
        let joints = skin.joints().zip(skin.reader(bytes).read_inverse_bind_matrices()?).map(joint).collect();
        let mut rig = Self { joints, blinks: Vec::new(), duration: 0.0 };
        for channel in file.animations().find(|clip| clip.name() == Some(character::CLIP))?.channels() {
            let reader = channel.reader(bytes);
            let joint = skin.joints().position(|node| node.index() == channel.target().node().index());
            rig.duration = reader.read_inputs()?.last()?;
            match reader.read_outputs()? {
                ReadOutputs::Translations(keys) => rig.joints[joint?].positions = keys.map(Vec3::from).collect(),
                ReadOutputs::Rotations(keys) => {
                    rig.joints[joint?].rotations = keys.into_f32().map(Quat::from_array).collect()
                }
                ReadOutputs::MorphTargetWeights(keys) => rig.blinks = keys.into_f32().collect(),
                ReadOutputs::Scales(_) => return None,
            }
        }
        Some(rig)
    }

    fn pose(&self, time: f32, place: Affine3A, worlds: &mut [Affine3A], texels: &mut [Vec4]) {
        let moment = (time / self.duration).fract() * (self.blinks.len() - 1) as f32;
        let (key, share) = (moment as usize, moment.fract());
        for (index, joint) in self.joints.iter().enumerate() {
            let position =
                joint.positions.get(key..key + 2).map_or(joint.positions[0], |keys| keys[0].lerp(keys[1], share));
            let rotation =
                joint.rotations.get(key..key + 2).map_or(joint.rotations[0], |keys| keys[0].lerp(keys[1], share));
            worlds[index] = joint.parent.map_or(place, |parent| worlds[parent])
                * Affine3A::from_rotation_translation(rotation, position);
            let rows = Mat4::from(worlds[index] * joint.inverse).transpose();
            texels[3 * index..][..3].copy_from_slice(&[rows.x_axis, rows.y_axis, rows.z_axis]);
        }
        texels[3 * self.joints.len()].x = self.blinks[key] + (self.blinks[key + 1] - self.blinks[key]) * share;
    }
}

/// Gives the number of indices.
fn upload_mesh(gl: &glow::Context, file: &gltf::Gltf) -> Option<i32> {
    let primitive = file.meshes().next()?.primitives().next()?;
    let reader = primitive.reader(|_| file.blob.as_deref());
    let indices: Vec<u16> = reader.read_indices()?.into_u32().map(|index| index as u16).collect();
    gl::vertex_array(gl, &indices).ok()?;
    gl::attribute(gl, 0, 0, &reader.read_positions()?.collect::<Vec<_>>()).ok()?;
    gl::attribute(gl, 1, 0, &reader.read_normals()?.collect::<Vec<_>>()).ok()?;
    gl::attribute(gl, 2, 0, &reader.read_joints(0)?.into_u16().map(|joints| joints.map(f32::from)).collect::<Vec<_>>())
        .ok()?;
    gl::attribute(gl, 3, 0, &reader.read_weights(0)?.into_f32().collect::<Vec<_>>()).ok()?;
    gl::attribute(gl, 4, 0, &reader.read_morph_targets().next()?.0?.collect::<Vec<_>>()).ok()?;
    Some(indices.len() as i32)
}

pub fn characters<'a>(stage: &'a Stage, work: &'a Workload) -> Result<Contestant<'a>> {
    let (gl, file) = (&*stage.gl, gltf::Gltf::from_slice(character::FILE)?);
    let (rig, indices) =
        Rig::read(&file).zip(upload_mesh(gl, &file)).ok_or("the character is not as this floor expects")?;
    let shaders = [include_str!("shaders/crowd.vert"), include_str!("shaders/normal.frag")];
    let program = gl::program(gl, &[&format!("JOINTS {}", rig.joints.len())], shaders, &["poses"])?;
    let width = 3 * rig.joints.len() + 1;
    gl::table(gl, 0, width, work.count())?;
    let (mut worlds, mut texels) = (vec![Affine3A::IDENTITY; rig.joints.len()], vec![Vec4::ZERO; width * work.count()]);
    Ok(Box::new(move |time| {
        gl::begin(stage, program, work, time);
        for (index, row) in texels.chunks_exact_mut(width).enumerate() {
            rig.pose(
                character::start(index) + time,
                Affine3A::from_translation(work.positions[index]),
                &mut worlds,
                row,
            );
        }
        gl::fill_table(gl, width, &texels);
        // SAFETY: every index is of a vertex that was uploaded.
        unsafe { gl.draw_elements_instanced(glow::TRIANGLES, indices, glow::UNSIGNED_SHORT, 0, work.count() as i32) };
        Report::calls(1)
    }))
}
