//! The draw list: objects sorted into batches that can merge. Scenes and immediate draws both fill one.

mod batch;
mod camera;
mod extent;
mod flat;
mod immediate;
mod lent;
mod light;
mod list;
mod own;
mod pieces;
mod placement;
mod probe;
mod rows;
mod screen;
mod surroundings;
mod tidy;
mod transform;

pub(crate) use batch::{Batch, Link, Order, Revisions, Traits};
pub use camera::{Camera, Projection};
pub(crate) use extent::{CHUNK, Extent};
pub(crate) use flat::{is_flatter_than, thick_axes, thick_scale};
pub(crate) use lent::Lent;
pub use light::{Aim, Light, LightKind, Shadow};
pub(crate) use light::{Pattern, PlacedLight};
pub(crate) use list::{DrawList, Object, Slot, Stale};
pub(crate) use own::{Leader, Likeness};
pub(crate) use pieces::Piece;
pub(crate) use placement::Placement;
pub use probe::LightProbe;
pub(crate) use rows::RowRevisions;
pub use surroundings::{Background, Fog, Surroundings, ToneMapping};
pub use transform::Transform;
pub(crate) use transform::facing;
