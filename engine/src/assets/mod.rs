//! What is drawn, as plain data behind cheap shared handles. Nothing here knows GL.

/// Gives each `set_` method of a handle its `with_` twin.
macro_rules! builders {
    ($handle:ty; $($with:ident => $set:ident($($name:ident: $type:ty),*);)*) => {
        impl $handle {$(
            #[doc = concat!("[`", stringify!($set), "`](Self::", stringify!($set), "), while building. On a clone, it gives a copy.")]
            #[must_use]
            pub fn $with(self, $($name: $type),*) -> Self {
                let own = if self.is_shared() { self.duplicate() } else { self };
                own.$set($($name),*);
                own
            }
        )*}
    };
}

mod attribute;
mod bounds;
mod color;
mod deformable;
mod fingerprint;
mod format;
mod geometry;
mod geometry_data;
mod hdr;
mod image;
#[cfg(feature = "ktx2")]
mod ktx2;
mod look;
mod material;
pub(crate) mod origins;
mod shader;
mod shared;
mod shrink;
pub(crate) mod slips;
mod state;
mod target;
mod texture;
mod value;
#[cfg(feature = "video")]
mod video;
mod watcher;

pub use attribute::{Attribute, Element};
pub(crate) use attribute::{Buffer, Component};
pub use bounds::Bounds;
pub(crate) use bounds::Sphere;
pub use color::Color;
pub(crate) use deformable::{Deformable, MorphTarget, Reach};
pub(crate) use fingerprint::fingerprint;
pub use format::Format;
pub use geometry::Geometry;
pub use geometry_data::Primitive;
pub(crate) use geometry_data::{GeometryData, Group, Indices};
pub use image::Image;
#[cfg(feature = "gltf")]
pub(crate) use image::KTX2;
#[cfg(feature = "ktx2")]
pub(crate) use ktx2::Ktx2;
pub(crate) use look::{Field, Held, Look, MaterialData, Overrides, Uniform};
pub(crate) use material::SETTINGS;
pub use material::{Define, Material};
#[cfg(feature = "editor")]
pub(crate) use shader::beside;
pub use shader::{Hooks, Shader, Source};
pub(crate) use shared::{Guard, Life, Shared, fresh_id};
#[cfg(feature = "gltf")]
pub(crate) use shrink::Shrink;
pub use state::{Blend, BlendEquation, BlendFactor, Blending, Compare, Side, Stencil, StencilOp};
pub(crate) use state::{PolygonOffset, State};
pub use target::RenderTarget;
pub(crate) use target::TargetData;
pub(crate) use texture::{Dimension, Sampler, TextureData};
pub use texture::{Filter, Texture, Wrap};
pub use value::Value;
pub(crate) use value::{Content, Scalar, Shape};
pub(crate) use watcher::Watcher;
#[cfg(feature = "video")]
pub(crate) use {texture::WeakTexture, video::Moment};
