//! Files in, plain `Send` data out.

mod disk;
mod error;
mod files;
mod limits;
mod loader;

pub use error::LoadError;
pub use limits::Limits;
pub use loader::Loader;
