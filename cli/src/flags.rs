//! The flags that say what to draw, which `render`, `view`, `probe` and `explain` share.

use std::path::PathBuf;

use clap::Args;
use trefoil::glam::{DVec3, UVec2};
use trefoil::{Background, ToneMapping};

use crate::kind::Kind;
use crate::shaders::DialectFlags;
use crate::values;

#[derive(Args, Clone)]
pub struct SceneFlags {
    /// A fragment shader, a model (glTF, GLB, OBJ, STL, PLY) or JSON from the three.js editor or Shadertoy
    pub input: PathBuf,

    /// The picture's size in pixels [default: 512x512]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub size: Option<UVec2>,

    /// Samples a pixel, to smooth edges; 1 turns that off
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..))]
    pub samples: u32,

    /// The time in seconds, for `uTime` and for animations
    #[arg(long, value_name = "S", value_parser = values::number, allow_hyphen_values = true)]
    pub time: Option<f32>,

    /// How many frames to draw, from --time on; a question is about the last
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pub frames: u32,

    /// Frames a second
    #[arg(long, value_name = "F", default_value_t = Self::FPS, value_parser = values::positive)]
    pub fps: f32,

    /// Refuse any file that the input names outside this folder
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,

    /// Make one draw call for each object; the picture is the same
    #[arg(long)]
    pub no_batch: bool,

    #[command(flatten)]
    pub model: ModelFlags,

    #[command(flatten)]
    pub camera: CameraFlags,

    #[command(flatten)]
    pub shader: ShaderFlags,

    #[command(flatten)]
    pub toy: ShadertoyFlags,

    #[command(flatten)]
    pub light: LightFlags,
}

impl SceneFlags {
    pub const FPS: f32 = 30.0;

    pub fn kind(&self) -> Kind {
        Kind::of(&self.input)
    }

    pub fn is_model(&self) -> bool {
        self.kind() == Kind::Model
    }

    pub fn size(&self) -> UVec2 {
        self.size.unwrap_or(UVec2::splat(512))
    }
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Model")]
pub struct ModelFlags {
    /// A clip to play: an index, a name, `all`, or another model's file, for its first. May be repeated
    /// [default: the first, if time is given or runs]
    #[arg(long = "animation", value_name = "CLIP")]
    pub animations: Vec<String>,

    /// One of the model's sets of materials (KHR_materials_variants)
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Camera")]
pub struct CameraFlags {
    /// One of a glTF model's own cameras, by index or name
    #[arg(long = "camera", value_name = "CAMERA")]
    pub own: Option<String>,

    /// Where the camera is [default: the file's camera, or one that frames the model]
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    pub eye: Option<DVec3>,

    /// What it looks at [default: 0,0,0]
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    pub target: Option<DVec3>,

    /// The vertical field of view [default: 45]
    #[arg(long, value_name = "DEGREES", value_parser = values::field_of_view)]
    pub fov: Option<f32>,

    /// Nothing nearer is drawn [default: 0.1]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    pub near: Option<f32>,

    /// Nothing further is drawn [default: 1000]
    #[arg(long, value_name = "F", value_parser = values::positive)]
    pub far: Option<f32>,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Shaders")]
pub struct ShaderFlags {
    /// Draw every mesh of a model with this fragment shader; its base colour texture is `map`
    #[arg(long, value_name = "FILE")]
    pub frag: Option<PathBuf>,

    /// The vertex shader for --frag or for a .frag input [default: one that passes `vUv`]
    #[arg(long, value_name = "FILE")]
    pub vert: Option<PathBuf>,

    #[command(flatten)]
    pub dialect: DialectFlags,

    /// Set a uniform in every shader; may be repeated
    #[arg(long = "uniform", value_name = "NAME=V[,V..]", value_parser = values::uniform)]
    pub uniforms: Vec<(String, Vec<f64>)>,

    /// Set a sampler to a picture, which is not decoded from sRGB, or a Shadertoy channel to a WAV file; may be repeated
    #[arg(long = "texture", value_name = "NAME=FILE", value_parser = values::texture)]
    pub textures: Vec<(String, PathBuf)>,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Shadertoy")]
pub struct ShadertoyFlags {
    /// One of the shaders in an export, by name, id or index [default: the first]
    #[arg(long = "shader", value_name = "SHADER")]
    pub choice: Option<String>,

    /// Show this tab, such as "Buffer A", in place of the Image
    #[arg(long, value_name = "NAME")]
    pub tab: Option<String>,

    /// The file that a question is about. If it is a tab, that is shown.
    #[arg(skip)]
    pub inspected: Option<String>,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Light")]
pub struct LightFlags {
    /// The background; `transparent` gives the picture alpha [default: the file's, or black]
    #[arg(long, value_name = "#RRGGBB|transparent", value_parser = values::background)]
    pub background: Option<Background>,

    /// Light the scene with a panorama (.hdr), which is not shown [default: the file's, or a studio for a model with
    /// no light]
    #[arg(long, value_name = "FILE|none")]
    pub env: Option<PathBuf>,

    /// Add a white sun that shines from there to the origin; may be repeated
    #[arg(long = "light", value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    pub lights: Vec<DVec3>,

    /// Add white light from all sides
    #[arg(long, value_name = "INTENSITY", value_parser = values::number)]
    pub ambient: Option<f32>,

    /// How bright light is fitted to the screen [default: the file's, or none]
    #[arg(long, value_name = "CURVE", value_parser = values::tone_mapping())]
    pub tone_mapping: Option<ToneMapping>,

    /// Scales the light before it is tone mapped [default: the file's, or 1]
    #[arg(long, value_name = "E", value_parser = values::number)]
    pub exposure: Option<f32>,
}
