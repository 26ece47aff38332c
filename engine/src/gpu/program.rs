//! Compiling a program, and finding out what it reads.

use glow::HasContext;

use super::device::{GlProgram, Owned};
use super::{Buffer, Gpu, SamplerKind};
use crate::assets::{Dimension, Scalar, Shape, fingerprint};
use crate::glsl::{self, StageKind};
use crate::platform::Ability;

/// Why the driver refused a program.
pub(crate) struct Failure {
    /// `None` where both stages compiled, and did not link.
    pub stage: Option<StageKind>,
    pub log: String,
}

/// A program that the driver has been told to link.
pub(super) struct Linking {
    pub program: Owned<GlProgram>,
    shaders: Vec<(StageKind, glow::Shader)>,
}

/// A program as the driver has linked it.
pub(crate) struct Executable {
    pub(super) object: Owned<GlProgram>,
    /// The uniforms and block members that the driver kept.
    pub inputs: Vec<Input>,
    pub attributes: Vec<VertexInput>,
    pub(super) blocks: Vec<BlockData>,
    /// Names the pass whose values it holds, so that they are not looked up again.
    pub holds: Option<u64>,
}

pub(crate) struct Input {
    /// As the source spells it. An array of numbers has no `[0]`; each sampler of an array is an input.
    pub name: String,
    pub kind: InputKind,
    pub(super) place: Place,
    /// What it was last set to.
    pub(super) words: Vec<u32>,
    /// Stands for those words, where they came from a long array.
    pub content: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum InputKind {
    Numbers { shape: Shape, count: usize, is_array: bool },
    Sampler { kind: SamplerKind, unit: u32 },
}

impl InputKind {
    /// The texture unit of a sampler.
    pub fn unit(self) -> Option<u32> {
        if let Self::Sampler { unit, .. } = self { Some(unit) } else { None }
    }
}

pub(super) enum Place {
    Uniform(glow::UniformLocation),
    Block(usize, glsl::Member),
}

pub(super) struct BlockData {
    pub name: String,
    pub bytes: Vec<u8>,
    pub buffer: Buffer,
    pub changed: bool,
}

pub(crate) struct VertexInput {
    pub name: String,
    pub shape: Shape,
    pub(super) location: u32,
}

impl Input {
    fn new(name: String, kind: InputKind, place: Place) -> Self {
        let words = match kind {
            InputKind::Numbers { shape, count, .. } => shape.components() * count,
            InputKind::Sampler { .. } => 0,
        };
        Self { name, kind, place, words: vec![0; words], content: None }
    }
}

impl glsl::Program {
    pub fn fingerprint(&self) -> u64 {
        fingerprint((self.vertex.text(), self.fragment.text()))
    }
}

impl Executable {
    /// The name of the uniform block that holds `input`, if one does.
    pub fn block_of(&self, input: &Input) -> Option<&str> {
        match input.place {
            Place::Block(block, _) => Some(&self.blocks[block].name),
            Place::Uniform(_) => None,
        }
    }
}

impl Gpu {
    pub fn compile(&mut self, text: &glsl::Program) -> Result<Executable, Failure> {
        let linking = self.take_or_start(text)?;
        let object = self.finish_link(linking)?;
        let mut program =
            Executable { object, inputs: Vec::new(), attributes: Vec::new(), blocks: Vec::new(), holds: None };
        self.use_program(&program);
        self.find_uniforms(&mut program, text);
        self.find_blocks(&mut program, text);
        self.find_attributes(&mut program);
        Ok(program)
    }

    pub fn use_program(&mut self, program: &Executable) {
        if std::mem::replace(&mut self.bound.program, program.object.serial) == program.object.serial {
            return;
        }
        let gl = &self.device.gl;
        // SAFETY: no sizes are involved.
        unsafe {
            gl.use_program(Some(program.object.raw));
            for (binding, block) in (0..).zip(&program.blocks) {
                gl.bind_buffer_base(glow::UNIFORM_BUFFER, binding, block.buffer.raw());
            }
        }
    }

    pub(super) fn start_link(&self, text: &glsl::Program) -> Result<Linking, Failure> {
        let program: Owned<GlProgram> = self.device.create().map_err(|error| unlinked(error.to_string()))?;
        let gl = &self.device.gl;
        // SAFETY: glow passes each text with its length. The shaders live until the program is deleted.
        unsafe {
            let mut shaders = Vec::new();
            for (stage, kind) in
                [(StageKind::Vertex, glow::VERTEX_SHADER), (StageKind::Fragment, glow::FRAGMENT_SHADER)]
            {
                let shader = gl.create_shader(kind).map_err(unlinked)?;
                gl.shader_source(shader, &text.stage(stage).driver_text());
                gl.compile_shader(shader);
                gl.attach_shader(program.raw, shader);
                shaders.push((stage, shader));
            }
            // Desktop GL is slow, under WebGL, when attribute 0 is not an array.
            gl.bind_attrib_location(program.raw, 0, &glsl::driver_name("position"));
            gl.link_program(program.raw);
            Ok(Linking { program, shaders })
        }
    }

    pub(super) fn finish_link(&self, Linking { program, shaders }: Linking) -> Result<Owned<GlProgram>, Failure> {
        let gl = &self.device.gl;
        // SAFETY: no sizes are involved.
        unsafe {
            // Asking for a shader's status waits for it, so that is left for when the link has failed.
            let failure = (!gl.get_program_link_status(program.raw)).then(|| {
                match shaders.iter().find(|(_, shader)| !gl.get_shader_compile_status(*shader)) {
                    Some(&(stage, shader)) => Failure { stage: Some(stage), log: gl.get_shader_info_log(shader) },
                    None => unlinked(gl.get_program_info_log(program.raw)),
                }
            });
            shaders.into_iter().for_each(|(_, shader)| gl.delete_shader(shader));
            failure.map_or(Ok(program), Err)
        }
    }

    fn find_uniforms(&self, program: &mut Executable, text: &glsl::Program) {
        let (gl, raw) = (&self.device.gl, program.object.raw);
        let mut unit = 0;
        // SAFETY: the program is linked and in use, and each index is below its count.
        unsafe {
            for active in (0..gl.get_active_uniforms(raw)).filter_map(|index| gl.get_active_uniform(raw, index)) {
                let stem = active.name.strip_suffix("[0]");
                let (name, count) = (stem.unwrap_or(&active.name), active.size.max(1) as usize);
                // A block's members have no location.
                let Some(location) = gl.get_uniform_location(raw, &active.name) else { continue };
                if let Some(shape) = shape_of(active.utype) {
                    let kind = InputKind::Numbers { shape, count, is_array: stem.is_some() };
                    program.inputs.push(Input::new(glsl::source_name(name).into(), kind, Place::Uniform(location)));
                } else if let Some(kind) = sampler_of(active.utype) {
                    let kind = SamplerKind { is_bare: text.fragment.is_channel(&glsl::source_name(name)), ..kind };
                    for index in 0..count {
                        let name = if stem.is_some() { format!("{name}[{index}]") } else { name.into() };
                        let Some(location) = gl.get_uniform_location(raw, &name) else { continue };
                        gl.uniform_1_i32(Some(&location), unit as i32);
                        let (name, kind) = (glsl::source_name(&name).into(), InputKind::Sampler { kind, unit });
                        program.inputs.push(Input::new(name, kind, Place::Uniform(location)));
                        unit += 1;
                    }
                }
            }
        }
    }

    /// The layout comes from the source, since WebGL's own account is out of glow's reach.
    fn find_blocks(&self, program: &mut Executable, text: &glsl::Program) {
        let (gl, raw) = (&self.device.gl, program.object.raw);
        for block in text.uniform_blocks() {
            Ability::Blocks.assert_enabled();
            // SAFETY: the program is linked, and the index is its own.
            unsafe {
                let found = gl
                    .get_uniform_block_index(raw, &glsl::driver_name(&block.name))
                    .filter(|&index| index != glow::INVALID_INDEX);
                let Some(index) = found else { continue };
                gl.uniform_block_binding(raw, index, program.blocks.len() as u32);
            }
            for member in block.members {
                let Some(shape) = Shape::named(&member.ty) else { continue };
                let kind = InputKind::Numbers { shape, count: member.count, is_array: member.array_stride > 0 };
                let name = glsl::source_name(&member.name).into();
                program.inputs.push(Input::new(name, kind, Place::Block(program.blocks.len(), member)));
            }
            let (bytes, buffer) = (vec![0; block.size], Buffer::default());
            program.blocks.push(BlockData { name: block.name, bytes, buffer, changed: true });
        }
    }

    fn find_attributes(&self, program: &mut Executable) {
        let (gl, raw) = (&self.device.gl, program.object.raw);
        // SAFETY: the program is linked, and each index is below its count.
        unsafe {
            for active in (0..gl.get_active_attributes(raw)).filter_map(|index| gl.get_active_attribute(raw, index)) {
                let location = gl.get_attrib_location(raw, &active.name);
                if let Some((location, shape)) = location.zip(shape_of(active.atype)) {
                    program.attributes.push(VertexInput {
                        name: glsl::source_name(&active.name).into(),
                        shape,
                        location,
                    });
                }
            }
        }
    }
}

fn unlinked(log: String) -> Failure {
    Failure { stage: None, log }
}

fn shape_of(gl_type: u32) -> Option<Shape> {
    use glow::*;
    let families = [
        (Scalar::Float, 1, [FLOAT, FLOAT_VEC2, FLOAT_VEC3, FLOAT_VEC4]),
        (Scalar::Int, 1, [INT, INT_VEC2, INT_VEC3, INT_VEC4]),
        (Scalar::Uint, 1, [UNSIGNED_INT, UNSIGNED_INT_VEC2, UNSIGNED_INT_VEC3, UNSIGNED_INT_VEC4]),
        (Scalar::Bool, 1, [BOOL, BOOL_VEC2, BOOL_VEC3, BOOL_VEC4]),
        (Scalar::Float, 2, [NONE, FLOAT_MAT2, FLOAT_MAT2x3, FLOAT_MAT2x4]),
        (Scalar::Float, 3, [NONE, FLOAT_MAT3x2, FLOAT_MAT3, FLOAT_MAT3x4]),
        (Scalar::Float, 4, [NONE, FLOAT_MAT4x2, FLOAT_MAT4x3, FLOAT_MAT4]),
    ];
    families.into_iter().find_map(|(scalar, columns, by_rows)| {
        Some(Shape::new(scalar, by_rows.iter().position(|&known| known == gl_type)? as u8 + 1, columns))
    })
}

fn sampler_of(gl_type: u32) -> Option<SamplerKind> {
    use glow::*;
    let dimensions = [Dimension::Flat, Dimension::Cube, Dimension::Volume, Dimension::Array];
    let unsigned =
        [UNSIGNED_INT_SAMPLER_2D, UNSIGNED_INT_SAMPLER_CUBE, UNSIGNED_INT_SAMPLER_3D, UNSIGNED_INT_SAMPLER_2D_ARRAY];
    let families = [
        (Scalar::Float, false, [SAMPLER_2D, SAMPLER_CUBE, SAMPLER_3D, SAMPLER_2D_ARRAY]),
        (Scalar::Float, true, [SAMPLER_2D_SHADOW, SAMPLER_CUBE_SHADOW, NONE, SAMPLER_2D_ARRAY_SHADOW]),
        (Scalar::Int, false, [INT_SAMPLER_2D, INT_SAMPLER_CUBE, INT_SAMPLER_3D, INT_SAMPLER_2D_ARRAY]),
        (Scalar::Uint, false, unsigned),
    ];
    families.into_iter().find_map(|(scalar, shadow, types)| {
        Some(SamplerKind {
            dimension: dimensions[types.iter().position(|&known| known == gl_type)?],
            scalar,
            shadow,
            is_bare: false,
        })
    })
}
