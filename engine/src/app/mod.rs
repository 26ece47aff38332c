//! Running a program: in a window, on a web page, or headless.

#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod context;
#[cfg(not(target_arch = "wasm32"))]
mod headless;
mod orbit;

#[cfg(not(target_arch = "wasm32"))]
pub use headless::Headless;
