//! The library, seen from outside.

mod abilities;
mod batching;
mod controls;
mod data;
mod editor;
mod effects;
mod endurance;
mod formats;
mod layers;
mod levels;
mod lighting;
mod limits;
mod lines;
mod misfits;
mod models;
mod order_independent;
mod post;
mod post_inputs;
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

// What `crate::` means to the engine's supplied effects, which `effects` compiles as a part of this crate.
use trefoil::*;
