//! A small 3D engine: paste a three.js shader into Rust and get the same pixels.

#![warn(missing_docs)]
// The lower layers serve every feature, so unused code is looked for in the whole desktop build.
#![cfg_attr(
    any(
        target_arch = "wasm32",
        not(all(
            feature = "window",
            feature = "reload",
            feature = "workbench",
            feature = "three-json",
            feature = "draco",
            feature = "meshopt",
            feature = "ktx2"
        ))
    ),
    allow(dead_code, unused_imports)
)]

mod app;
mod assets;
mod draws;
mod error;
mod frame;
mod glsl;
mod gpu;
mod input;
#[cfg(feature = "diagnostics")]
mod inspect;
#[cfg(any(feature = "gltf", feature = "three-json"))]
mod load;
mod materials;
mod platform;
mod post;
#[cfg(all(feature = "reload", not(target_arch = "wasm32")))]
mod reload;
mod render;
mod scene;
#[cfg(feature = "sequence")]
mod sequence;
pub mod shapes;
#[cfg(feature = "workbench")]
mod workbench;

pub use app::{App, Headless, Outcome};
pub use assets::{
    Attribute, Blend, BlendEquation, BlendFactor, Blending, Bounds, Color, Compare, Define, Element, Filter, Format,
    Geometry, Image, Material, Primitive, RenderTarget, Shader, Side, Source, Stencil, StencilOp, Texture, Value, Wrap,
};
pub use draws::{
    Aim, Background, Camera, Fog, Light, LightKind, Projection, Shadow, Surroundings, ToneMapping, Transform,
};
#[cfg(feature = "workbench")]
pub use egui;
pub use error::{Error, Result};
pub use frame::{Draw, Frame, Rect};
pub use glam;
pub use glow;
pub use glsl::{Diagnostic, Place};
pub use input::{Event, Input, Key, MouseButton, Touch};
#[cfg(feature = "diagnostics")]
pub use inspect::{Answer, Cause, Finding, Probe, Reading};
#[cfg(feature = "gltf")]
pub use load::Loading;
#[cfg(feature = "three-json")]
pub use load::ThreeScene;
#[cfg(any(feature = "gltf", feature = "three-json"))]
pub use load::{Limits, LoadError, Loader};
pub use platform::read;
pub use post::{Bloom, Effect, Fxaa};
pub use render::{Output, Renderer, Stats};
#[cfg(feature = "gltf")]
pub use scene::Model;
pub use scene::{Addable, Hit, NameOrIndex, Node, NodeId, NodeMut, NodeRef, Playback, Ray, Scene};
#[cfg(feature = "sequence")]
pub use sequence::Sequence;
#[cfg(feature = "workbench")]
pub use workbench::Knob;
#[cfg(all(feature = "workbench", feature = "reload", not(target_arch = "wasm32")))]
pub use workbench::Viewer;

/// What most programs need: `use trefoil::prelude::*;`
pub mod prelude {
    pub use glam::{DVec3, Mat3, Mat4, Quat, UVec2, Vec2, Vec3, Vec4, vec2, vec3, vec4};

    #[cfg(feature = "gltf")]
    pub use crate::Model;
    pub use crate::{
        App, Attribute, Background, Blending, Bloom, Camera, Color, Filter, Fog, Format, Frame, Fxaa, Geometry,
        Headless, Image, Key, Light, Material, MouseButton, Node, NodeId, Primitive, RenderTarget, Scene, Shader, Side,
        Texture, ToneMapping, Transform, Value, Wrap, glsl, shader,
    };
}
