//! Vertices on the GPU, and the calls that draw them.

use std::ops::Range;
use std::sync::Arc;

use glow::HasContext;

use super::device::Device;
use super::program::VertexInput;
use super::state::Bound;
use super::{Buffer, Executable, Gpu};
use crate::assets::{Component, GeometryData, Primitive, Scalar, fresh_id};
use crate::draws::Piece;
use crate::platform::Ability;
use crate::{Error, Result};

/// The attribute through which the instances of a merged draw learn which object each is.
const OBJECT_ATTRIBUTE: &str = "trefoil_object";

/// A geometry's buffers. It keeps none of the data on the CPU.
#[derive(Default)]
pub(crate) struct Mesh {
    /// The stamp of the geometry that it holds.
    version: u64,
    /// Each with the id of the bytes that it holds.
    buffers: Vec<(u64, Buffer)>,
    pointers: Vec<Pointer>,
    indices: IndexBuffer,
    edges: IndexBuffer,
}

struct Pointer {
    name: Arc<str>,
    buffer: usize,
    component: Component,
    size: usize,
    normalized: bool,
    stride: usize,
    offset: usize,
    divisor: u32,
}

#[derive(Default)]
struct IndexBuffer {
    /// The id of what it was made from, or 0 while it is not in use.
    source: u64,
    buffer: Buffer,
    is_short: bool,
}

/// One draw call.
#[derive(Clone)]
pub(crate) struct DrawCall<'a> {
    pub primitive: Primitive,
    pub range: Range<u32>,
    pub instances: Option<u32>,
    /// For a merged draw: pairs of numbers, one or two for each instance, and which pair is the first instance's.
    pub objects: Option<(&'a Buffer, usize)>,
}

impl IndexBuffer {
    fn fill(&mut self, device: &Arc<Device>, source: u64, indices: &[u32]) -> Result<()> {
        // 65535 would cut the primitive: WebGL always has primitive restart on.
        self.is_short = indices.iter().all(|&index| index < 0xffff);
        let shorts: Vec<u16> =
            if self.is_short { indices.iter().map(|&index| index as u16).collect() } else { Vec::new() };
        let bytes = if self.is_short { bytemuck::cast_slice(&shorts) } else { bytemuck::cast_slice(indices) };
        self.buffer.fill(device, glow::ELEMENT_ARRAY_BUFFER, bytes)?;
        self.source = source;
        Ok(())
    }
}

impl Mesh {
    /// Uploads the parts of `data` that it does not hold yet, into the buffers of the parts that have gone.
    fn update(&mut self, device: &Arc<Device>, bound: &mut Bound, version: u64, data: &GeometryData) -> Result<()> {
        if let Some(fault) = &data.derived().fault {
            return Err(Error::Geometry(fault.clone()));
        }
        (self.version, self.edges.source, bound.vertices) = (0, 0, Default::default());
        self.pointers.clear();
        let is_wanted = |id: u64| data.attributes.iter().any(|(_, attribute)| attribute.buffer.id == id);
        for (name, attribute) in &data.attributes {
            let held = self.buffers.iter().position(|(id, _)| *id == attribute.buffer.id);
            let buffer =
                held.or_else(|| self.buffers.iter().position(|(id, _)| !is_wanted(*id))).unwrap_or_else(|| {
                    self.buffers.push((0, Buffer::default()));
                    self.buffers.len() - 1
                });
            if held.is_none() {
                self.buffers[buffer].1.fill(device, glow::ARRAY_BUFFER, &attribute.buffer.bytes)?;
                self.buffers[buffer].0 = attribute.buffer.id;
            }
            let crate::Attribute { component, size, normalized, stride, offset, divisor, .. } = *attribute;
            self.pointers.push(Pointer {
                name: name.clone(),
                buffer,
                component,
                size,
                normalized,
                stride,
                offset,
                divisor,
            });
        }
        match &data.indices {
            Some(indices) if indices.id != self.indices.source => {
                self.indices.fill(device, indices.id, &indices.list)?
            }
            Some(_) => {}
            None => self.indices.source = 0,
        }
        self.version = version;
        Ok(())
    }

    /// Makes the indices of a wireframe: for each corner of each triangle, that corner and the next.
    fn trace_edges(&mut self, device: &Arc<Device>, bound: &mut Bound, data: &GeometryData) -> Result<()> {
        let count = data.indices.as_ref().map(|indices| indices.list.len()).or(data.vertex_count());
        let corners: Vec<u32> =
            data.vertices(0..count.map_or(data.range(None).end.min(1 << 26), |count| count as u32)).collect();
        let edges: Vec<u32> = corners.as_chunks().0.iter().flat_map(|&[a, b, c]| [a, b, b, c, c, a]).collect();
        bound.vertices = Default::default();
        self.edges.fill(device, self.version, &edges)
    }

    fn draw(
        &self,
        device: &Device,
        bound: &mut Bound,
        program: &Executable,
        call: &DrawCall,
        wireframe: bool,
    ) -> Result<()> {
        let (gl, indices) = (&device.gl, if wireframe { &self.edges } else { &self.indices });
        let wanted = (self.version, program.object.serial, wireframe);
        if bound.vertices != wanted {
            bound.vertices = Default::default();
            self.point_attributes(gl, bound, program)?;
            // SAFETY: no sizes are involved.
            unsafe { gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, indices.buffer.raw()) };
            bound.vertices = wanted;
        }
        let (mode, range) = match call.primitive {
            _ if wireframe => (glow::LINES, call.range.start * 2..(call.range.end - call.range.end % 3) * 2),
            Primitive::Triangles => (glow::TRIANGLES, call.range.clone()),
            Primitive::Lines => (glow::LINES, call.range.clone()),
            Primitive::LineStrip => (glow::LINE_STRIP, call.range.clone()),
            Primitive::LineLoop => (glow::LINE_LOOP, call.range.clone()),
            Primitive::Points => (glow::POINTS, call.range.clone()),
        };
        let (first, count) = (range.start as i32, range.len() as i32);
        let (index_type, offset) = if indices.is_short { (glow::UNSIGNED_SHORT, 2) } else { (glow::UNSIGNED_INT, 4) };
        let offset = first.saturating_mul(offset);
        // SAFETY: `update` refused indices past the vertices, and attributes of unequal length. The range and the
        // number of instances come from the same geometry, or from the length of `objects`.
        unsafe {
            if let Some((buffer, first)) = call.objects
                && let Some(input) = program.attributes.iter().find(|input| input.name == OBJECT_ATTRIBUTE)
            {
                gl.bind_buffer(glow::ARRAY_BUFFER, buffer.raw());
                let size = i32::from(input.shape.rows);
                gl.vertex_attrib_pointer_i32(input.location, size, glow::UNSIGNED_INT, 4 * size, first as i32 * 8);
                gl.vertex_attrib_divisor(input.location, 1);
            }
            match (indices.source != 0, call.instances.map(|instances| instances.min(i32::MAX as u32) as i32)) {
                (true, None) => gl.draw_elements(mode, count, index_type, offset),
                (true, Some(instances)) => gl.draw_elements_instanced(mode, count, index_type, offset, instances),
                (false, None) => gl.draw_arrays(mode, first, count),
                (false, Some(instances)) => gl.draw_arrays_instanced(mode, first, count, instances),
            }
        }
        Ok(())
    }

    fn point_attributes(&self, gl: &glow::Context, bound: &mut Bound, program: &Executable) -> Result<()> {
        let mut arrays = 0_u32;
        for input in &program.attributes {
            let pointer = self.pointers.iter().find(|pointer| *pointer.name == input.name);
            let columns = usize::from(input.shape.columns);
            for (column, location) in (input.location..32).take(columns).enumerate() {
                // SAFETY: `update` refused attributes that reach past their stride, and buffers of part of a vertex.
                unsafe {
                    let Some(pointer) = pointer else {
                        let fill = if input.name == "color" { 1.0 } else { 0.0 };
                        match input.shape.scalar {
                            _ if input.name == OBJECT_ATTRIBUTE => arrays |= 1 << location,
                            Scalar::Int => gl.vertex_attrib_4_i32(location, 0, 0, 0, 1),
                            Scalar::Uint => gl.vertex_attrib_4_u32(location, 0, 0, 0, 1),
                            _ => gl.vertex_attrib_4_f32(location, fill, fill, fill, 1.0),
                        }
                        continue;
                    };
                    let (kind, size) = (pointer.type_for(input)?, pointer.size / columns);
                    let (stride, offset) =
                        (pointer.stride as i32, (pointer.offset + column * size * pointer.component.size()) as i32);
                    gl.bind_buffer(glow::ARRAY_BUFFER, self.buffers[pointer.buffer].1.raw());
                    if input.shape.scalar == Scalar::Float {
                        gl.vertex_attrib_pointer_f32(location, size as i32, kind, pointer.normalized, stride, offset);
                    } else {
                        gl.vertex_attrib_pointer_i32(location, size as i32, kind, stride, offset);
                    }
                    gl.vertex_attrib_divisor(location, pointer.divisor);
                    arrays |= 1 << location;
                }
            }
        }
        let flipped = std::mem::replace(&mut bound.arrays, arrays) ^ arrays;
        for location in (0..32 - flipped.leading_zeros()).filter(|location| flipped >> location & 1 == 1) {
            // SAFETY: each array that is turned on has just been pointed at a buffer, or is before it is drawn.
            unsafe {
                if arrays >> location & 1 == 1 {
                    gl.enable_vertex_attrib_array(location);
                } else {
                    gl.disable_vertex_attrib_array(location);
                }
            }
        }
        Ok(())
    }
}

impl Pointer {
    /// GL's name for the numbers, if `input` can read them.
    fn type_for(&self, input: &VertexInput) -> Result<u32> {
        use Component::*;
        let columns = usize::from(input.shape.columns);
        let kind = match (input.shape.scalar, self.component) {
            _ if !self.size.is_multiple_of(columns) || self.size > 4 * columns => None,
            (Scalar::Int, I32 | U32) | (Scalar::Float, I32) => Some(glow::INT),
            (Scalar::Uint, I32 | U32) | (Scalar::Float, U32) => Some(glow::UNSIGNED_INT),
            (Scalar::Int | Scalar::Float, I8) => Some(glow::BYTE),
            (Scalar::Int | Scalar::Float, I16) => Some(glow::SHORT),
            (Scalar::Uint | Scalar::Float, U8) => Some(glow::UNSIGNED_BYTE),
            (Scalar::Uint | Scalar::Float, U16) => Some(glow::UNSIGNED_SHORT),
            (Scalar::Float, F16) => Some(glow::HALF_FLOAT),
            (Scalar::Float, F32) => Some(glow::FLOAT),
            _ => None,
        };
        kind.ok_or_else(|| {
            let (name, size, held) = (&self.name, self.size, format!("{:?}", self.component).to_ascii_lowercase());
            Error::Geometry(format!(
                "the attribute `{name}` holds {size} x {held}, and the shader reads `{}`",
                input.shape
            ))
        })
    }
}

impl Gpu {
    /// Draws a piece of a geometry with the program in use.
    pub fn draw(
        &mut self,
        program: &mut Executable,
        piece: &Piece,
        stamp: u64,
        call: &DrawCall,
        wireframe: bool,
    ) -> Result<()> {
        self.upload_blocks(program)?;
        let Self { device, bound, meshes, .. } = self;
        let (_, mesh) = meshes.entry(piece.geometry.id()).or_insert_with(|| (piece.geometry.life(), Mesh::default()));
        if mesh.version != stamp {
            mesh.update(device, bound, stamp, &piece.data)?;
        }
        let wireframe = wireframe && Ability::Settings.is_enabled() && call.primitive == Primitive::Triangles;
        if wireframe && mesh.edges.source == 0 {
            mesh.trace_edges(device, bound, &piece.data)?;
        }
        mesh.draw(device, bound, program, call, wireframe)
    }

    /// Fills a mesh that stands for no one geometry.
    pub fn fill_mesh(&mut self, mesh: &mut Mesh, data: &GeometryData) -> Result<()> {
        mesh.update(&self.device, &mut self.bound, fresh_id(), data)
    }

    /// Draws such a mesh with the program in use.
    pub fn draw_mesh(&mut self, program: &mut Executable, mesh: &Mesh, call: &DrawCall) -> Result<()> {
        self.upload_blocks(program)?;
        mesh.draw(&self.device, &mut self.bound, program, call, false)
    }
}
