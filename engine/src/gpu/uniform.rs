//! Getting numbers to a program's uniforms and blocks.

use bytemuck::cast_slice;
use glow::HasContext;

use super::program::Place;
use super::{Executable, Gpu, InputKind};
use crate::Result;
use crate::assets::{Scalar, Shape};
use crate::glsl::Member;
use crate::platform::Ability;

impl Gpu {
    /// Sets an input of the program in use. Numbers past its end are dropped, and those that are missing are zero.
    #[inline]
    pub fn set_numbers(&self, program: &mut Executable, input: usize, words: &[u32]) {
        let input = &mut program.inputs[input];
        let InputKind::Numbers { shape, .. } = input.kind else { return };
        let words = &words[..words.len().min(input.words.len())];
        let (given, rest) = input.words.split_at_mut(words.len());
        input.content = None;
        if given == words && rest.iter().all(|&word| word == 0) {
            return;
        }
        given.copy_from_slice(words);
        rest.fill(0);
        match &input.place {
            Place::Uniform(location) => self.upload(location, shape, &input.words),
            Place::Block(block, member) => {
                Ability::Blocks.assert_enabled();
                let block = &mut program.blocks[*block];
                block.changed = true;
                lay_out(&mut block.bytes, member, shape, &input.words);
            }
        }
    }

    pub(super) fn upload_blocks(&self, program: &mut Executable) -> Result<()> {
        for (binding, block) in (0..).zip(&mut program.blocks) {
            Ability::Blocks.assert_enabled();
            if std::mem::take(&mut block.changed) {
                block.buffer.fill(&self.device, glow::UNIFORM_BUFFER, &block.bytes)?;
                // SAFETY: the buffer is as large as the block.
                unsafe { self.device.gl.bind_buffer_base(glow::UNIFORM_BUFFER, binding, block.buffer.raw()) }
            }
        }
        Ok(())
    }

    fn upload(&self, location: &glow::UniformLocation, shape: Shape, words: &[u32]) {
        let (gl, at, floats, ints) = (&self.device.gl, Some(location), cast_slice(words), cast_slice(words));
        // SAFETY: glow takes the count from the slice, which holds whole values of this shape.
        unsafe {
            match (shape.scalar, shape.columns, shape.rows) {
                (_, 2, 2) => gl.uniform_matrix_2_f32_slice(at, false, floats),
                (_, 2, 3) => gl.uniform_matrix_2x3_f32_slice(at, false, floats),
                (_, 2, _) => gl.uniform_matrix_2x4_f32_slice(at, false, floats),
                (_, 3, 2) => gl.uniform_matrix_3x2_f32_slice(at, false, floats),
                (_, 3, 3) => gl.uniform_matrix_3_f32_slice(at, false, floats),
                (_, 3, _) => gl.uniform_matrix_3x4_f32_slice(at, false, floats),
                (_, 4, 2) => gl.uniform_matrix_4x2_f32_slice(at, false, floats),
                (_, 4, 3) => gl.uniform_matrix_4x3_f32_slice(at, false, floats),
                (_, 4, _) => gl.uniform_matrix_4_f32_slice(at, false, floats),
                (Scalar::Float, _, 1) => gl.uniform_1_f32_slice(at, floats),
                (Scalar::Float, _, 2) => gl.uniform_2_f32_slice(at, floats),
                (Scalar::Float, _, 3) => gl.uniform_3_f32_slice(at, floats),
                (Scalar::Float, _, _) => gl.uniform_4_f32_slice(at, floats),
                (Scalar::Uint, _, 1) => gl.uniform_1_u32_slice(at, words),
                (Scalar::Uint, _, 2) => gl.uniform_2_u32_slice(at, words),
                (Scalar::Uint, _, 3) => gl.uniform_3_u32_slice(at, words),
                (Scalar::Uint, _, _) => gl.uniform_4_u32_slice(at, words),
                (_, _, 1) => gl.uniform_1_i32_slice(at, ints),
                (_, _, 2) => gl.uniform_2_i32_slice(at, ints),
                (_, _, 3) => gl.uniform_3_i32_slice(at, ints),
                _ => gl.uniform_4_i32_slice(at, ints),
            }
        }
    }
}

/// Spreads tightly packed numbers out as std140 wants them.
fn lay_out(block: &mut [u8], member: &Member, shape: Shape, words: &[u32]) {
    let (column_step, row_step) = if member.row_major { (4, member.matrix_stride) } else { (member.matrix_stride, 4) };
    let row_step = if shape.columns == 1 { 4 } else { row_step };
    for (element, value) in words.chunks_exact(shape.components()).enumerate() {
        for (column, numbers) in value.chunks_exact(shape.rows.into()).enumerate() {
            for (row, word) in numbers.iter().enumerate() {
                let start = member.offset + element * member.array_stride + column * column_step + row * row_step;
                if let Some(bytes) = block.get_mut(start..start + 4) {
                    bytes.copy_from_slice(&word.to_ne_bytes());
                }
            }
        }
    }
}
