//! What this driver can do.

use glow::HasContext;

use crate::glsl::Dialect;
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub(crate) struct Limits {
    pub name: String,
    pub dialect: Dialect,
    pub texture_size: u32,
    pub cube_size: u32,
    pub volume_size: u32,
    pub array_layers: u32,
    pub texture_units: u32,
    /// How many `vec4` a fragment shader's uniforms may take.
    pub uniform_vectors: u32,
    pub samples: u32,
    pub color_attachments: u32,
    /// 0 where the driver has no anisotropic filter.
    pub anisotropy: f32,
    pub draws_to_half: bool,
    pub draws_to_float: bool,
    pub filters_float: bool,
    #[cfg(target_arch = "wasm32")]
    pub compiles_in_background: bool,
    #[cfg(feature = "ktx2")]
    pub blocks: super::compressed::Blocks,
}

impl Limits {
    pub(super) fn query(gl: &glow::Context) -> Result<Self> {
        let version = gl.version();
        let is_desktop = !version.is_embedded && cfg!(not(target_arch = "wasm32"));
        let needed = if cfg!(target_arch = "wasm32") { (2, 0) } else { (3, if is_desktop { 3 } else { 0 }) };
        if (version.major, version.minor) < needed {
            let (major, minor) = (version.major, version.minor);
            return Err(Error::Gl(format!(
                "trefoil needs OpenGL ES 3.0, GL 3.3 or WebGL2, and this is {major}.{minor}"
            )));
        }
        let has = |name: &str| gl.supported_extensions().iter().any(|known| known.trim_start_matches("GL_") == name);
        let draws_to_float = is_desktop || has("EXT_color_buffer_float");
        // SAFETY: each of these names is of a single number, or of a string.
        unsafe {
            let number = |name| gl.get_parameter_i32(name).max(0) as u32;
            let is_anisotropic = has("EXT_texture_filter_anisotropic");
            Ok(Self {
                name: gl.get_parameter_string(glow::RENDERER),
                dialect: if is_desktop { Dialect::Core330 } else { Dialect::Es300 },
                texture_size: number(glow::MAX_TEXTURE_SIZE).min(number(glow::MAX_RENDERBUFFER_SIZE)),
                cube_size: number(glow::MAX_CUBE_MAP_TEXTURE_SIZE),
                volume_size: number(glow::MAX_3D_TEXTURE_SIZE),
                array_layers: number(glow::MAX_ARRAY_TEXTURE_LAYERS),
                texture_units: number(glow::MAX_COMBINED_TEXTURE_IMAGE_UNITS),
                uniform_vectors: number(glow::MAX_FRAGMENT_UNIFORM_COMPONENTS) / 4,
                samples: number(glow::MAX_SAMPLES),
                color_attachments: number(glow::MAX_DRAW_BUFFERS).min(number(glow::MAX_COLOR_ATTACHMENTS)),
                anisotropy: if is_anisotropic { gl.get_parameter_f32(glow::MAX_TEXTURE_MAX_ANISOTROPY) } else { 0.0 },
                draws_to_half: draws_to_float || has("EXT_color_buffer_half_float"),
                draws_to_float,
                filters_float: is_desktop || has("OES_texture_float_linear"),
                #[cfg(target_arch = "wasm32")]
                compiles_in_background: has("KHR_parallel_shader_compile"),
                #[cfg(feature = "ktx2")]
                blocks: super::compressed::Blocks::query(has, is_desktop),
            })
        }
    }
}
