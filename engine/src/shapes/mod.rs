//! three.js's shapes, with its parameters, defaults, UVs and groups.
//!
//! The common ones have a short form on [`Geometry`], such as [`Geometry::cube`]. For every parameter, fill in one
//! of the structs here and call `build`:
//!
//! ```
//! use trefoil::shapes::Sphere;
//!
//! let dome = Sphere { radius: 2.0, theta_length: 1.57, ..Sphere::default() }.build()?;
//! # Ok::<(), trefoil::Error>(())
//! ```
//!
//! Angles are in radians. A segment count too low to make the shape is raised; a shape of more than
//! [`MAX_VERTICES`] is refused.

mod curve;
mod edges;
mod extrude;
mod flat;
mod path;
mod polyhedron;
mod revolved;
mod shared;
mod short;
mod solids;
mod surface;
mod swept;

pub use curve::{Curve, Knots};
pub use extrude::{Bevel, Extrude};
pub use flat::{Circle, Cuboid, Plane, Ring};
#[cfg(any(feature = "obj", feature = "stl", feature = "ply"))]
pub(crate) use path::triangulate;
pub use path::{Ellipse, Fill, Path, Shape};
pub use polyhedron::{Polyhedron, Solid};
pub use revolved::{Capsule, Cylinder, Lathe, Sphere};
pub use surface::MAX_VERTICES;
pub use swept::{Torus, TorusKnot, Tube};

#[cfg(doc)]
use crate::Geometry;

#[cfg(test)]
mod tests;
