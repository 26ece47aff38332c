//! The `trefoil` command, run as a user runs it.

mod bad_input;
mod check;
mod clips;
mod dialects;
mod explain;
#[cfg(unix)]
mod films;
mod formats;
#[cfg(target_os = "linux")]
mod glslang;
mod lsp;
mod models;
#[cfg(target_os = "linux")]
mod one_glsl;
#[cfg(unix)]
mod outputs;
mod platforms;
mod probe;
mod render;
mod shadertoy;
mod support;
mod trace;
#[cfg(target_os = "linux")]
mod view;
#[cfg(target_os = "linux")]
mod weak_gl;
