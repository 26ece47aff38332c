//! The scene graph: nodes in a slotmap, and the draw list that follows them. Nothing here knows GL.

mod access;
mod graph;
mod lights;
mod node;
mod pose;
mod sync;

pub use access::{NodeMut, NodeRef};
pub(crate) use graph::Key;
pub use graph::{Addable, NodeId, Scene};
pub use node::Node;
pub(crate) use pose::World;
