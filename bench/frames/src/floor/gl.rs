//! The few lines of raw GL that every floor needs.

use bytemuck::Pod;
use trefoil::glam::Mat4;
use trefoil::glow::{self, HasContext};

use crate::stage::{Result, SIZE, Stage};
use crate::workload::Workload;

/// Texels in a row of a data texture.
pub const ROW: usize = 1024;

/// Compiles a program with `defines` on, and puts it in use. Its samplers get units in the order given.
pub fn program(
    gl: &glow::Context,
    defines: &[&str],
    [vertex, fragment]: [&str; 2],
    samplers: &[&str],
) -> Result<glow::Program> {
    let defines: String = defines.iter().map(|name| format!("#define {name}\n")).collect();
    // SAFETY: the context is current.
    unsafe {
        let program = gl.create_program()?;
        for (kind, text) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
            let shader = gl.create_shader(kind)?;
            gl.shader_source(shader, &format!("#version 300 es\nprecision highp float;\n{defines}{text}"));
            gl.compile_shader(shader);
            if !gl.get_shader_compile_status(shader) {
                return Err(gl.get_shader_info_log(shader).into());
            }
            gl.attach_shader(program, shader);
        }
        gl.link_program(program);
        if !gl.get_program_link_status(program) {
            return Err(gl.get_program_info_log(program).into());
        }
        gl.use_program(Some(program));
        (0..)
            .zip(samplers)
            .for_each(|(unit, name)| gl.uniform_1_i32(gl.get_uniform_location(program, name).as_ref(), unit));
        Ok(program)
    }
}

/// Makes a vertex array with these indices, and leaves it bound.
pub fn vertex_array<T: Pod>(gl: &glow::Context, indices: &[T]) -> Result<()> {
    // SAFETY: the size is the slice's own.
    unsafe {
        gl.bind_vertex_array(Some(gl.create_vertex_array()?));
        gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(gl.create_buffer()?));
        gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(indices), glow::STATIC_DRAW);
    }
    Ok(())
}

/// Feeds `location` from a new buffer of floats, and leaves that bound.
pub fn attribute<T: Pod>(gl: &glow::Context, location: u32, divisor: u32, items: &[T]) -> Result<glow::Buffer> {
    // SAFETY: the size is the slice's own.
    unsafe {
        let buffer = gl.create_buffer()?;
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(items), glow::STATIC_DRAW);
        gl.vertex_attrib_pointer_f32(location, size_of::<T>() as i32 / 4, glow::FLOAT, false, 0, 0);
        gl.vertex_attrib_divisor(location, divisor);
        gl.enable_vertex_attrib_array(location);
        Ok(buffer)
    }
}

/// Makes a texture of `rows` rows of four floats on `unit`.
pub fn table(gl: &glow::Context, unit: u32, width: usize, rows: usize) -> Result<glow::Texture> {
    // SAFETY: no data is passed.
    unsafe {
        let texture = gl.create_texture()?;
        gl.active_texture(glow::TEXTURE0 + unit);
        gl.bind_texture(glow::TEXTURE_2D, Some(texture));
        gl.tex_storage_2d(glow::TEXTURE_2D, 1, glow::RGBA32F, width as i32, rows as i32);
        gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
        gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
        Ok(texture)
    }
}

/// Fills whole rows of the active texture, from the first on.
pub fn fill_table<T: Pod>(gl: &glow::Context, width: usize, texels: &[T]) {
    let bytes: &[u8] = bytemuck::cast_slice(texels);
    let (rows, data) = (bytes.len() / 16 / width, glow::PixelUnpackData::Slice(Some(bytes)));
    // SAFETY: the rows are counted from the slice.
    unsafe { gl.tex_sub_image_2d(glow::TEXTURE_2D, 0, 0, 0, width as i32, rows as i32, glow::RGBA, glow::FLOAT, data) }
}

pub fn set_matrix(gl: &glow::Context, program: glow::Program, name: &str, matrix: Mat4) {
    // SAFETY: the program is in use.
    unsafe {
        gl.uniform_matrix_4_f32_slice(gl.get_uniform_location(program, name).as_ref(), false, &matrix.to_cols_array())
    }
}

/// Sends draws to the stage.
pub fn aim(stage: &Stage) {
    // SAFETY: the context is current.
    unsafe {
        stage.gl.bind_framebuffer(glow::FRAMEBUFFER, Some(stage.framebuffer));
        stage.gl.viewport(0, 0, SIZE.x as i32, SIZE.y as i32);
    }
}

pub fn clear(stage: &Stage) {
    aim(stage);
    // SAFETY: the context is current.
    unsafe {
        stage.gl.enable(glow::DEPTH_TEST);
        stage.gl.enable(glow::CULL_FACE);
        stage.gl.clear_color(0.0, 0.0, 0.0, 1.0);
        stage.gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
    }
}

/// Clears, and gives the program in use its camera.
pub fn begin(stage: &Stage, program: glow::Program, work: &Workload, time: f32) {
    let view = work.camera(time).view_matrix();
    clear(stage);
    set_matrix(&stage.gl, program, "view", view);
    set_matrix(&stage.gl, program, "clip", work.projection() * view);
}
