//! Files in, plain `Send` data out.

mod error;
mod files;
#[cfg(feature = "gltf")]
mod gltf;
mod kind;
mod limits;
mod loader;
#[cfg(any(feature = "obj", feature = "stl", feature = "ply"))]
mod meshes;
#[cfg(feature = "model")]
mod model;
#[cfg(feature = "model")]
mod parallel;
#[cfg(feature = "three-json")]
mod three;

pub use error::LoadError;
#[cfg(feature = "shadertoy")]
pub(crate) use files::Files;
#[cfg(feature = "shadertoy")]
pub(crate) use kind::is_json;
pub use limits::Limits;
pub use loader::Loader;
#[cfg(feature = "model")]
pub use model::Loading;
#[cfg(feature = "three-json")]
pub use three::ThreeScene;
