//! Files in, plain `Send` data out.

mod error;
mod files;
mod limits;
mod loader;
#[cfg(feature = "three-json")]
mod three;

pub use error::LoadError;
pub use limits::Limits;
pub use loader::Loader;
#[cfg(feature = "three-json")]
pub use three::ThreeScene;
