//! From draw lists to pixels.
//!
//! A [`Pass`] is culled and sorted by `plan`, and drawn by `submit`. For each batch, `pipeline` has the programs,
//! `binding` says what feeds their uniforms, and `merge` draws many objects in one call.

mod binding;
mod builtin;
#[cfg(feature = "diagnostics")]
mod check;
mod cull;
pub(crate) mod lighting;
mod long_array;
mod merge;
mod misfits;
mod pages;
mod pass;
mod pipeline;
mod placements;
mod plan;
mod promote;
mod renderer;
#[cfg(feature = "diagnostics")]
mod replay;
mod reports;
mod scenery;
mod submit;

#[cfg(feature = "workbench")]
pub(crate) use builtin::fills;
pub(crate) use pass::{Clear, Clock, Eye, Inspector, Pass, Setting};
pub use renderer::{Output, Renderer, Stats};
#[cfg(feature = "diagnostics")]
pub(crate) use replay::{Address, Built};
pub(crate) use scenery::{Scenery, Stage};
