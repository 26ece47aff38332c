//! Running a program: in a window, on a web page, or headless.
//!
//! An [`App`] becomes a `Runner`, which knows no platform. One of `window`, `canvas` and `offline` then makes a
//! `context` and a `Screen` on it, feeds the program its input, and asks it for frames.

mod builder;
#[cfg(target_arch = "wasm32")]
mod canvas;
mod capture;
#[cfg_attr(target_arch = "wasm32", path = "context/webgl.rs")]
mod context;
mod controls;
mod framing;
#[cfg(feature = "gamepad")]
mod gamepads;
mod headless;
#[cfg(not(target_arch = "wasm32"))]
mod offline;
mod runner;
mod screen;
mod shell;
#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
mod window;

pub use self::builder::{App, Outcome};
pub use self::controls::{Fly, Orbit};
pub use self::headless::Headless;
pub use self::shell::Cursor;
#[cfg(target_arch = "wasm32")]
use {self::canvas::run, crate::platform::browser::notice::install_logger};

#[cfg(not(target_arch = "wasm32"))]
fn run(runner: runner::Runner) -> crate::Result<()> {
    #[cfg(feature = "window")]
    if offline::requested_path().is_none() {
        return window::run(runner);
    }
    offline::run(runner)
}

/// Shows warnings and errors as rustc does, and more if `RUST_LOG` asks. A logger that is already set stays.
#[cfg(not(target_arch = "wasm32"))]
fn install_logger() {
    use std::io::Write;

    // winit's warnings are about the desktop, and nothing that a user of this library can act on.
    let filter = env_logger::Env::default().default_filter_or("warn,winit=error");
    let mut logger = env_logger::Builder::from_env(filter);
    logger.format(|out, record| {
        let (level, text) = (record.level(), record.args().to_string());
        let label = if level == log::Level::Warn { "warning".into() } else { level.as_str().to_lowercase() };
        // A shader's diagnostic brings its own label.
        let text = text.strip_prefix(&format!("{label}: ")).unwrap_or(&text);
        let style = out.default_level_style(level);
        writeln!(out, "{style}{label}{style:#}: {text}")
    });
    let _ = logger.try_init();
}
