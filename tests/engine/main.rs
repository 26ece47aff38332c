//! The library, seen from outside.

mod batching;
mod controls;
mod data;
mod editor;
mod endurance;
mod layers;
mod levels;
mod lighting;
mod limits;
mod lines;
mod misfits;
mod models;
mod post;
mod posters;
mod random_edits;
mod recording;
#[cfg(target_os = "linux")]
mod reload;
mod scene;
mod shaders;
mod shadertoy;
mod stress;
mod supplied_objects;
mod support;
mod targets;
mod text;
mod three_json;
mod transparent;
mod uniforms;
#[cfg(target_os = "linux")]
mod window;
mod workbench;
