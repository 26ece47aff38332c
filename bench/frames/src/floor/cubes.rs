//! The floors of `moving`, `static`, `materials` and `unique`.

use trefoil::glam::{Quat, Vec3, Vec4};
use trefoil::glow::{self, HasContext};

use super::gl::{self, ROW};
use crate::measure::{Contestant, Report};
use crate::stage::{Result, Stage};
use crate::workload::{Kind, Shape, Workload};

const SHADERS: [&str; 2] = [include_str!("shaders/cubes.vert"), include_str!("shaders/normal.frag")];
/// How many copies of the cube make one instance. GPUs are slow to start many tiny instances.
const BUNDLE: usize = 64;

fn defines<'a>(work: &Workload, way: &[&'a str]) -> Vec<&'a str> {
    way.iter().copied().chain((work.kind == Kind::Materials).then_some("TINTED")).collect()
}

/// Everything still, moved into place once and put in one buffer.
pub fn merged<'a>(stage: &'a Stage, work: &'a Workload) -> Result<Contestant<'a>> {
    let (mut positions, mut normals, mut indices, cube) = (Vec::new(), Vec::new(), Vec::new(), Shape::cube());
    for (index, &place) in work.positions.iter().enumerate() {
        let own = (work.kind == Kind::Unique).then(|| Shape::unique(index));
        let (shape, rotation, base) =
            (own.as_ref().unwrap_or(&cube), work.rotation(index, 0.0), positions.len() as u32);
        positions.extend(shape.positions.iter().map(|&point| rotation * point + place));
        normals.extend(shape.normals.iter().map(|&normal| rotation * normal));
        indices.extend(shape.indices.iter().map(|vertex| base + vertex));
    }
    let program = gl::program(&stage.gl, &["MERGED"], SHADERS, &[])?;
    gl::vertex_array(&stage.gl, &indices)?;
    gl::attribute(&stage.gl, 0, 0, &positions)?;
    gl::attribute(&stage.gl, 1, 0, &normals)?;
    let count = indices.len() as i32;
    Ok(Box::new(move |time| {
        gl::begin(stage, program, work, time);
        // SAFETY: every index is of a vertex that was uploaded.
        unsafe { stage.gl.draw_elements(glow::TRIANGLES, count, glow::UNSIGNED_INT, 0) };
        Report::calls(1)
    }))
}

/// A quaternion for each object, uploaded each frame, with positions and colours uploaded once.
pub struct Cubes {
    bundled: bool,
    pub defines: [&'static str; 2],
    /// The indices of one instance.
    indices: i32,
    slices: Vec<Slice>,
    rotations: Vec<Quat>,
}

/// Some of the objects, with buffers of their own, so that the GPU can draw them while the CPU turns the next.
struct Slice {
    objects: std::ops::Range<usize>,
    vertex_array: Option<glow::VertexArray>,
    rotation_buffer: Option<glow::Buffer>,
    tables: Vec<glow::Texture>,
}

impl Cubes {
    pub const SAMPLERS: [&'static str; 3] = ["rotations", "places", "tints"];

    pub fn new(gl: &glow::Context, work: &Workload, bundled: bool, slice_count: usize) -> Result<Self> {
        let (cube, copies) = (Shape::cube(), if bundled { BUNDLE } else { 1 });
        let indices =
            (0..copies).flat_map(|copy| cube.indices.iter().map(move |&index| (copy * 24) as u16 + index as u16));
        let indices: Vec<u16> = indices.collect();
        let slice_size = work.count().div_ceil(slice_count).next_multiple_of(ROW);
        let mut slices = Vec::new();
        for start in (0..work.count()).step_by(slice_size) {
            let objects = start..work.count().min(start + slice_size);
            let column = |value: &dyn Fn(usize) -> Vec4| {
                let mut column: Vec<Vec4> = objects.clone().map(value).collect();
                // A `w` of 0 shrinks the cubes that only fill up a bundle to nothing.
                column.resize(slice_size, Vec4::ZERO);
                column
            };
            let rotations = column(&|index| work.rotation(index, 0.0).into());
            let columns = [
                rotations,
                column(&|index| work.positions[index].extend(1.0)),
                column(&|index| work.tint(index).extend(1.0)),
            ];
            gl::vertex_array(gl, &indices)?;
            gl::attribute::<Vec3>(gl, 0, 0, &cube.positions.repeat(copies))?;
            gl::attribute::<Vec3>(gl, 1, 0, &cube.normals.repeat(copies))?;
            // SAFETY: the context is current.
            let vertex_array = unsafe { gl.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING) };
            let mut slice = Slice { objects, vertex_array, rotation_buffer: None, tables: Vec::new() };
            for (index, column) in (0..).zip(&columns) {
                if bundled {
                    slice.tables.push(gl::table(gl, index, ROW, slice_size / ROW)?);
                    gl::fill_table(gl, ROW, column);
                } else {
                    let buffer = gl::attribute(gl, 2 + index, 1, column)?;
                    slice.rotation_buffer.get_or_insert(buffer);
                }
            }
            if bundled {
                gl::attribute(gl, 2, 0, &(0..copies * 24).map(|vertex| (vertex / 24) as f32).collect::<Vec<_>>())?;
            }
            slices.push(slice);
        }
        let defines = [if bundled { "BUNDLED" } else { "INSTANCED" }, "BUNDLE 64"];
        Ok(Self {
            bundled,
            defines,
            indices: indices.len() as i32,
            slices,
            rotations: vec![Quat::IDENTITY; slice_size],
        })
    }

    /// Draws them all, turning them first if a time is given. Gives the draw calls.
    pub fn draw(&mut self, gl: &glow::Context, work: &Workload, time: Option<f32>) -> usize {
        for slice in &self.slices {
            // SAFETY: the sizes are those of the slices, which the buffers and textures were made for.
            unsafe {
                gl.bind_vertex_array(slice.vertex_array);
                for (unit, &table) in slice.tables.iter().enumerate().rev() {
                    gl.active_texture(glow::TEXTURE0 + unit as u32);
                    gl.bind_texture(glow::TEXTURE_2D, Some(table));
                }
                if let Some(time) = time {
                    self.rotations
                        .iter_mut()
                        .zip(slice.objects.clone())
                        .for_each(|(rotation, index)| *rotation = work.rotation(index, time));
                    if self.bundled {
                        gl::fill_table(gl, ROW, &self.rotations);
                    } else {
                        gl.bind_buffer(glow::ARRAY_BUFFER, slice.rotation_buffer);
                        gl.buffer_sub_data_u8_slice(glow::ARRAY_BUFFER, 0, bytemuck::cast_slice(&self.rotations));
                    }
                }
                let instances = slice.objects.len().div_ceil(if self.bundled { BUNDLE } else { 1 });
                gl.draw_elements_instanced(glow::TRIANGLES, self.indices, glow::UNSIGNED_SHORT, 0, instances as i32);
                gl.flush();
            }
        }
        self.slices.len()
    }
}

pub fn instanced<'a>(stage: &'a Stage, work: &'a Workload, bundled: bool, slices: usize) -> Result<Contestant<'a>> {
    let mut cubes = Cubes::new(&stage.gl, work, bundled, slices)?;
    let program = gl::program(&stage.gl, &defines(work, &cubes.defines), SHADERS, &Cubes::SAMPLERS)?;
    Ok(Box::new(move |time| {
        gl::begin(stage, program, work, time);
        Report::calls(cubes.draw(&stage.gl, work, work.objects_move().then_some(time)))
    }))
}
