//! Supplied effects and objects. They use only the public API, as a user's could.

mod contact_shadows;
mod mirror;
mod sky;
mod turns;

pub use contact_shadows::ContactShadows;
pub use mirror::Mirror;
pub use sky::Sky;
