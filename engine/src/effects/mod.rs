//! Supplied effects and objects. They use only the public API, as a user's could.

mod contact_shadows;
mod depth_of_field;
mod grade;
mod mirror;
mod occlusion;
mod outline;
mod pass;
mod sky;
mod turns;

pub use contact_shadows::ContactShadows;
pub use depth_of_field::DepthOfField;
pub use grade::Grade;
pub use mirror::Mirror;
pub use occlusion::Occlusion;
pub use outline::Outline;
pub use sky::Sky;
