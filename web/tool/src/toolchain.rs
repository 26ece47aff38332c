//! Making sure that Rust can build for the web.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

pub const TARGET: &str = "wasm32-unknown-unknown";

pub fn add_target() -> Result<()> {
    if has_target() {
        return Ok(());
    }
    eprintln!("Adding Rust's {TARGET} target");
    // Where `rustc` is not rustup's, rustup can succeed and change nothing.
    ensure!(
        crate::run(Command::new("rustup").args(["target", "add", TARGET])).is_ok() && has_target(),
        "Rust's {TARGET} target is missing, and rustup could not add it\n\
         help: install it the way that you installed Rust, or get Rust from https://rustup.rs"
    );
    Ok(())
}

fn has_target() -> bool {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let folder = crate::answer_of(rustc.args(["--print", "target-libdir", "--target", TARGET]));
    folder.is_some_and(|folder| Path::new(&folder).is_dir())
}
