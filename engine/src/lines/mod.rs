//! Lines of any width: a geometry with an instance for each segment, and an ordinary shader that spreads it out.

mod geometry;
mod material;
mod path;

pub use self::material::{LineCap, LineJoin};
pub use self::path::LinePoint;
