//! What the tests of the library and of the tool share.

pub mod cases;
pub mod desktop;
pub mod glslang;
pub mod gltf;
pub mod ktx2;
pub mod mesa;
pub mod metric;
#[cfg(target_os = "linux")]
pub mod weak_gl;
pub mod weston;
