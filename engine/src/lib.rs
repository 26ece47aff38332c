//! A small 3D engine.

#[cfg(any(feature = "gltf", feature = "three-json"))]
mod load;
#[cfg(any(feature = "gltf", feature = "three-json"))]
pub use load::{Limits, LoadError, Loader};
mod input;

pub use input::{Event, Input, Key, MouseButton, Touch};
