//! Finding a Rust toolchain that can build for the web.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, bail};

pub const TARGET: &str = "wasm32-unknown-unknown";

/// The release taken from conda-forge. Its compiler and its target come as a pair.
const CONDA_RUST: &str = "1.96.0";

/// A `cargo` that has the target: the user's own if rustup can add it, otherwise conda-forge's.
pub fn cargo() -> Result<Command> {
    let conda = crate::cache()?.join("rust");
    let conda_rustc = conda.join("bin/rustc");
    if has_target(Path::new("rustc")) {
        return Ok(Command::new("cargo"));
    }
    if !has_target(&conda_rustc) {
        eprintln!("Adding Rust's {TARGET} target");
        if crate::run(Command::new("rustup").args(["target", "add", TARGET])).is_ok() {
            return Ok(Command::new("cargo"));
        }
        if install_from_conda(&conda).is_err() {
            bail!(
                "Rust's {TARGET} target is missing, and neither rustup nor micromamba could fetch it\n\
                 help: install it the way that you installed Rust, such as `rustup target add {TARGET}`"
            );
        }
    }
    let mut cargo = Command::new(conda.join("bin/cargo"));
    cargo.env("RUSTC", conda_rustc);
    Ok(cargo)
}

fn has_target(rustc: &Path) -> bool {
    print(rustc, &["target-libdir", "--target", TARGET]).is_some_and(|folder| Path::new(&folder).is_dir())
}

fn install_from_conda(prefix: &Path) -> Result<()> {
    eprintln!("Fetching Rust {CONDA_RUST} from conda-forge into {} instead", prefix.display());
    let host = print(Path::new("rustc"), &["host-tuple"]).unwrap_or_default();
    let packages = ["rust".to_owned(), format!("rust-std-{TARGET}"), format!("rust-std-{host}")];
    crate::run(
        Command::new("micromamba")
            .args(["create", "--yes", "--quiet", "--no-deps", "--channel", "conda-forge", "--prefix"])
            .arg(prefix)
            .args(packages.map(|package| format!("{package}={CONDA_RUST}"))),
    )
}

fn print(rustc: &Path, what: &[&str]) -> Option<String> {
    let output = Command::new(rustc).arg("--print").args(what).stderr(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
