//! The demos, run as a user runs them.

mod no_display;
#[cfg(target_os = "linux")]
mod window;
