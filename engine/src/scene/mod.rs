//! The scene graph: nodes in a slotmap, and the draw list that follows them. Nothing here knows GL.

mod access;
pub(crate) mod animation;
pub(crate) mod deform;
mod framing;
mod graph;
mod levels;
mod lights;
#[cfg(feature = "model")]
pub(crate) mod model;
mod name_or_index;
mod node;
mod own_values;
mod picking;
mod pose;
mod reach;
mod sync;
#[cfg(feature = "text")]
mod text;
mod worlds;

pub use access::{NodeMut, NodeRef};
pub use animation::{Clip, Interpolation, Playback};
pub(crate) use graph::Key;
pub use graph::{Addable, NodeId, Scene};
#[cfg(feature = "model")]
pub use model::Model;
pub use name_or_index::NameOrIndex;
pub use node::Node;
pub use picking::{Hit, Ray};
pub(crate) use pose::{FAR, World};
