//! The library, seen from outside.

mod batching;
mod data;
mod lighting;
mod models;
mod post;
mod random_edits;
mod scene;
mod support;
mod targets;
#[cfg(target_os = "linux")]
mod reload;
mod three_json;
mod uniforms;
#[cfg(target_os = "linux")]
mod window;
mod workbench;
