//! GL's switches, and a note of what is bound so that nothing is set twice.

use glow::HasContext;

use super::Gpu;
use crate::assets::{BlendEquation, BlendFactor, Blending, Compare, Side, State, StencilOp};
use crate::glsl::Dialect;
use crate::platform::Ability;

#[derive(Default)]
pub(super) struct Bound {
    /// A material's state, and whether the winding is turned over.
    pub state: Option<(State, bool)>,
    pub program: u64,
    /// The serial of the texture on each unit.
    pub textures: Vec<u64>,
    /// The mesh's version, the program's serial, and whether the indices are the wireframe's.
    pub vertices: (u64, u64, bool),
    /// One bit for each attribute array that is on.
    pub arrays: u32,
    /// The textures that are being drawn to, and so cannot be read.
    pub drawn_to: Vec<u64>,
}

impl Gpu {
    /// Takes the context over from whoever used it last, assuming nothing.
    pub fn begin(&mut self) {
        let bound = &mut self.bound;
        (bound.state, bound.program, bound.vertices) = (None, 0, Default::default());
        bound.textures.clear();
        let gl = &self.device.gl;
        // SAFETY: no sizes are involved.
        unsafe {
            gl.bind_vertex_array(Some(self.vertex_array.raw));
            gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            for layout in [glow::UNPACK_ROW_LENGTH, glow::UNPACK_SKIP_ROWS, glow::UNPACK_SKIP_PIXELS] {
                gl.pixel_store_i32(layout, 0);
            }
            gl.cull_face(glow::BACK);
            if self.limits.dialect == Dialect::Core330 {
                gl.enable(glow::PROGRAM_POINT_SIZE);
                gl.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
            }
        }
    }

    /// Leaves the switches as a fresh context has them, for whoever draws next.
    pub fn end(&mut self) {
        self.set_state(
            &State { side: Side::Double, depth_test: false, depth_func: Compare::Less, ..State::default() },
            false,
        );
        let gl = &self.device.gl;
        // SAFETY: no sizes are involved.
        unsafe {
            gl.disable(glow::SCISSOR_TEST);
            gl.stencil_mask(u32::MAX);
            gl.bind_vertex_array(None);
            gl.use_program(None);
            gl.active_texture(glow::TEXTURE0);
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 4);
        }
    }

    pub fn set_state(&mut self, state: &State, mirrored: bool) {
        let before = self.bound.state.replace((*state, mirrored));
        if before == Some((*state, mirrored)) {
            return;
        }
        macro_rules! changed {
            ($($field:ident),*) => { before.is_none_or(|(old, _)| $(old.$field != state.$field)||*) };
        }
        let gl = &self.device.gl;
        // SAFETY: no sizes are involved.
        unsafe {
            let switch = |switch, on: bool| if on { gl.enable(switch) } else { gl.disable(switch) };
            if before.is_none_or(|(old, was_mirrored)| (old.side, was_mirrored) != (state.side, mirrored)) {
                // As in three.js, back faces are shown by calling them the front, which `gl_FrontFacing` sees.
                switch(glow::CULL_FACE, state.side != Side::Double);
                gl.front_face(if (state.side == Side::Back) != mirrored { glow::CW } else { glow::CCW });
            }
            if changed!(depth_test, depth_write, depth_func) {
                switch(glow::DEPTH_TEST, state.depth_test);
                gl.depth_mask(state.depth_write);
                gl.depth_func(compare(state.depth_func));
            }
            if changed!(color_write, alpha_to_coverage) {
                gl.color_mask(state.color_write, state.color_write, state.color_write, state.color_write);
                switch(glow::SAMPLE_ALPHA_TO_COVERAGE, state.alpha_to_coverage);
            }
            if changed!(blending, transparent, premultiplied_alpha) {
                switch(glow::BLEND, state.blend().is_some());
                if let Some(blend) = state.blend() {
                    let [color, alpha] = blend.map(|blend| (factor(blend.source), factor(blend.destination)));
                    gl.blend_equation_separate(equation(blend[0].equation), equation(blend[1].equation));
                    gl.blend_func_separate(color.0, color.1, alpha.0, alpha.1);
                }
                if let Blending::Custom { constant, .. } = state.blending {
                    Ability::Settings.assert_enabled();
                    let [r, g, b, a] = constant.map(|byte| f32::from(byte) / 255.0);
                    gl.blend_color(r, g, b, a);
                }
            }
            if changed!(polygon_offset) {
                switch(glow::POLYGON_OFFSET_FILL, state.polygon_offset.is_some());
                state.polygon_offset.inspect(|offset| gl.polygon_offset(offset.factor, offset.units));
            }
            if changed!(stencil) {
                switch(glow::STENCIL_TEST, state.stencil.is_some());
                let stencil = state.stencil.filter(|_| Ability::Settings.is_enabled()).unwrap_or_default();
                gl.stencil_mask(stencil.write_mask.into());
                gl.stencil_func(compare(stencil.func), stencil.reference.into(), stencil.func_mask.into());
                gl.stencil_op(operation(stencil.fail), operation(stencil.z_fail), operation(stencil.z_pass));
            }
        }
    }
}

fn compare(compare: Compare) -> u32 {
    match compare {
        Compare::Never => glow::NEVER,
        Compare::Less => glow::LESS,
        Compare::Equal => glow::EQUAL,
        Compare::LessEqual => glow::LEQUAL,
        Compare::Greater => glow::GREATER,
        Compare::NotEqual => glow::NOTEQUAL,
        Compare::GreaterEqual => glow::GEQUAL,
        Compare::Always => glow::ALWAYS,
    }
}

fn operation(operation: StencilOp) -> u32 {
    match operation {
        StencilOp::Keep => glow::KEEP,
        StencilOp::Zero => glow::ZERO,
        StencilOp::Replace => glow::REPLACE,
        StencilOp::Increment => glow::INCR,
        StencilOp::IncrementWrap => glow::INCR_WRAP,
        StencilOp::Decrement => glow::DECR,
        StencilOp::DecrementWrap => glow::DECR_WRAP,
        StencilOp::Invert => glow::INVERT,
    }
}

fn equation(equation: BlendEquation) -> u32 {
    match equation {
        BlendEquation::Add => glow::FUNC_ADD,
        BlendEquation::Subtract => glow::FUNC_SUBTRACT,
        BlendEquation::ReverseSubtract => glow::FUNC_REVERSE_SUBTRACT,
        BlendEquation::Min => glow::MIN,
        BlendEquation::Max => glow::MAX,
    }
}

fn factor(factor: BlendFactor) -> u32 {
    match factor {
        BlendFactor::Zero => glow::ZERO,
        BlendFactor::One => glow::ONE,
        BlendFactor::SrcColor => glow::SRC_COLOR,
        BlendFactor::OneMinusSrcColor => glow::ONE_MINUS_SRC_COLOR,
        BlendFactor::SrcAlpha => glow::SRC_ALPHA,
        BlendFactor::OneMinusSrcAlpha => glow::ONE_MINUS_SRC_ALPHA,
        BlendFactor::DstAlpha => glow::DST_ALPHA,
        BlendFactor::OneMinusDstAlpha => glow::ONE_MINUS_DST_ALPHA,
        BlendFactor::DstColor => glow::DST_COLOR,
        BlendFactor::OneMinusDstColor => glow::ONE_MINUS_DST_COLOR,
        BlendFactor::SrcAlphaSaturate => glow::SRC_ALPHA_SATURATE,
        BlendFactor::ConstantColor => glow::CONSTANT_COLOR,
        BlendFactor::OneMinusConstantColor => glow::ONE_MINUS_CONSTANT_COLOR,
        BlendFactor::ConstantAlpha => glow::CONSTANT_ALPHA,
        BlendFactor::OneMinusConstantAlpha => glow::ONE_MINUS_CONSTANT_ALPHA,
    }
}
