//! The library, seen from outside.

mod lighting;
mod models;
mod post;
mod three_json;
#[cfg(target_os = "linux")]
mod window;
