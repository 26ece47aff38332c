//! A small 3D engine: paste a three.js shader into Rust and get the same pixels, in a window, headless or in a
//! browser.
//!
//! ```no_run
//! use trefoil::prelude::*;
//!
//! fn main() -> trefoil::Result<()> {
//!     let cube = Geometry::cube(1.0);
//!     let shader = Shader::fragment("varying vec2 vUv; void main() { gl_FragColor = vec4(vUv, 1.0, 1.0); }");
//!     let material = Material::shader(shader);
//!     App::new("cube").orbit().run(move |frame| {
//!         frame.draw(&cube, &material, Quat::from_rotation_y(frame.time()));
//!     })
//! }
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | run | [`App`], [`Headless`]; inside another program, [`Renderer`] |
//! | draw | [`Frame`] for immediate draws, [`Scene`] for a scene graph |
//! | say what | [`Geometry`], [`shapes`], [`Material`], [`Shader`], [`Texture`], [`Light`] |
//! | move the camera | [`Camera`], [`Orbit`], [`Fly`]; keys, mouse and touch are in [`Input`] |
//! | work on the picture | [`Frame::post`], [`RenderTarget`] |
//!
//! # Cargo features
//!
//! | Feature | Adds |
//! |---|---|
//! | `window`, `wayland-title` (default) | a window for [`App`], and its title on Wayland |
//! | `diagnostics` (default) | shader errors with a cause and a fix; `Probe`, `Tracer` and `Frame::explain` |
//! | `reload` (default) | hot reload of shaders, textures and models |
//! | `gltf`, `obj`, `stl`, `ply` | `Model` in that format; `model` alone has no format |
//! | `draco`, `meshopt`, `ktx2` | compressed glTF, and KTX2 textures |
//! | `jpeg`, `webp`, `video` | those pictures; GIFs and videos as textures |
//! | `three-json` | `ThreeScene`: scenes from the three.js editor |
//! | `shadertoy` | `Shadertoy`: a whole shader from the site, with its buffers |
//! | `text` | `Text` and `Font`, on the screen and in the scene |
//! | `lines` | lines of any width, and drawings for debugging |
//! | `effects` | `Occlusion`, `DepthOfField`, `Outline`, `Grade`, `Mirror`, `ContactShadows` and `Sky` |
//! | `gamepad` | readings in [`Gamepad`] |
//! | `workbench` | `Frame::sliders`, egui and `Viewer` |
//! | `editor` | `Editor`: messages, hover and completion; a limit on a shader's loops |
//! | `sequence` | `Sequence`: animations and films; those and posters through `TREFOIL_OUT` |
//! | `web-advice` | on a page, the messages of `diagnostics` come unasked |
//!
//! The guide and the manual are in the repository's `docs` folder.

#![warn(missing_docs, missing_debug_implementations)]
// The lower layers serve every feature, so unused code is looked for in the whole desktop build.
#![cfg_attr(
    any(
        target_arch = "wasm32",
        not(all(
            feature = "window",
            feature = "reload",
            feature = "workbench",
            feature = "editor",
            feature = "three-json",
            feature = "shadertoy",
            feature = "draco",
            feature = "meshopt",
            feature = "ktx2",
            feature = "obj",
            feature = "stl",
            feature = "ply",
            feature = "video"
        ))
    ),
    allow(dead_code, unused_imports)
)]

/// `Debug` for public types whose insides would tell a user nothing.
macro_rules! debug_by_name {
    ($($type:ty),*) => {$(
        impl std::fmt::Debug for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.debug_struct(stringify!($type).trim_end_matches("<'_>")).finish_non_exhaustive()
            }
        }
    )*};
}

#[cfg_attr(
    not(all(feature = "diagnostics", any(feature = "web-advice", not(target_arch = "wasm32")))),
    path = "advice/silent.rs"
)]
mod advice;
mod app;
mod assets;
mod draws;
#[cfg(feature = "editor")]
mod editor;
#[cfg(feature = "effects")]
mod effects;
mod error;
mod extension;
mod frame;
mod glsl;
mod gpu;
mod input;
#[cfg(feature = "diagnostics")]
mod inspect;
#[cfg(feature = "lines")]
mod lines;
#[cfg(any(feature = "model", feature = "three-json", feature = "shadertoy"))]
mod load;
mod materials;
mod passes;
mod platform;
mod post;
#[cfg(all(feature = "reload", any(feature = "editor", not(target_arch = "wasm32"))))]
#[cfg_attr(target_arch = "wasm32", path = "reload/page.rs")]
mod reload;
mod render;
mod scene;
#[cfg(feature = "sequence")]
mod sequence;
#[cfg(feature = "shadertoy")]
mod shadertoy;
pub mod shapes;
#[cfg(feature = "text")]
mod text;
#[cfg(feature = "workbench")]
mod workbench;

pub use app::{App, Cursor, Fly, Headless, Orbit, Outcome};
pub use assets::{
    Attribute, Blend, BlendEquation, BlendFactor, Blending, Bounds, Color, Compare, Define, Element, Filter, Format,
    Geometry, Hooks, Image, Material, Primitive, RenderTarget, Shader, Side, Source, Stencil, StencilOp, Texture,
    Value, Wrap,
};
pub use draws::{
    Aim, Background, Camera, Fog, Light, LightKind, LightProbe, Projection, Shadow, Surroundings, ToneMapping,
    Transform,
};
#[cfg(feature = "editor")]
pub use editor::Editor;
#[cfg(feature = "effects")]
pub use effects::{ContactShadows, DepthOfField, Grade, Mirror, Occlusion, Outline, Sky};
#[cfg(feature = "workbench")]
pub use egui;
pub use error::{Error, Result};
pub use frame::{Again, Draw, Frame, Output, Rect, Renderer};
pub use glam;
pub use glow;
#[cfg(feature = "editor")]
pub use glsl::lookup::{Meaning, MeaningKind};
pub use glsl::{Diagnostic, Edit, Place};
pub use input::{Event, Gamepad, GamepadButton, Input, Key, MouseButton, Touch};
#[cfg(feature = "diagnostics")]
pub use inspect::{Answer, BadNumber, Cause, Ending, Finding, Probe, Reading, Step, Trace, Tracer};
#[cfg(feature = "lines")]
pub use lines::{LineCap, LineJoin, LinePoint};
#[cfg(feature = "model")]
pub use load::Loading;
#[cfg(feature = "three-json")]
pub use load::ThreeScene;
#[cfg(any(feature = "model", feature = "three-json", feature = "shadertoy"))]
pub use load::{Limits, LoadError, Loader};
pub use platform::read;
pub use post::{Bloom, Effect, Fxaa, Passes, Post};
pub use render::Stats;
#[cfg(feature = "model")]
pub use scene::Model;
pub use scene::{Addable, Clip, Hit, Interpolation, NameOrIndex, Node, NodeId, NodeMut, NodeRef, Playback, Ray, Scene};
#[cfg(feature = "sequence")]
pub use sequence::Sequence;
#[cfg(any(feature = "model", feature = "three-json", feature = "shadertoy"))]
pub use serde_json;
#[cfg(feature = "shadertoy")]
pub use shadertoy::Shadertoy;
#[cfg(feature = "text")]
pub use text::{Align, Font, Text};
#[cfg(feature = "workbench")]
pub use workbench::Knob;
#[cfg(all(feature = "workbench", feature = "reload", not(target_arch = "wasm32")))]
pub use workbench::Viewer;

#[cfg(fuzzing)]
#[doc(hidden)]
pub use glsl::fuzz::fuzz_glsl;

/// An argument that no other crate can name, so that none implements or calls a trait's hidden methods.
mod seal {
    #[derive(Debug)]
    pub struct Seal;
}

/// What most programs need: `use trefoil::prelude::*;`
pub mod prelude {
    pub use glam::{DVec3, Mat3, Mat4, Quat, UVec2, Vec2, Vec3, Vec4, vec2, vec3, vec4};

    #[cfg(feature = "model")]
    pub use crate::Model;
    pub use crate::{
        App, Attribute, Background, Blending, Bloom, Camera, Color, Filter, Fog, Format, Frame, Fxaa, Geometry,
        Headless, Image, Key, Light, Material, MouseButton, Node, NodeId, Primitive, RenderTarget, Scene, Shader, Side,
        Texture, ToneMapping, Transform, Value, Wrap, glsl, shader,
    };
}
