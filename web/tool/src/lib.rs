//! Builds a trefoil program for the web as static files, and serves them.
//!
//! The `trefoil-web` command is the product. This library is for the project's own site, and may change.

mod assets;
mod bindgen;
mod cargo;
mod declaration;
mod page;
mod serve;
mod toolchain;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub use cargo::{Binary, Profile, Workspace};
pub use page::{escape, fill};
pub use serve::Server;

/// A program that has been built into a folder.
pub struct Program {
    /// What it was built from.
    pub binary: Binary,
    /// The files that a page should fetch before it starts the program.
    preloads: Vec<String>,
}

/// Builds `binaries` into `out` as `NAME.js` and `NAME_bg.wasm`, with their assets from `root`.
pub fn build(binaries: &[Binary], profile: Profile, root: &Path, out: &Path) -> Result<Vec<Program>> {
    let compiled = cargo::compile(binaries, profile)?;
    bindgen::run(&compiled.bindgen_version, &compiled.modules, out)?;
    write_minified(&out.join("trefoil.js"), page::LOADER)?;
    let program = |binary: &Binary| {
        let bindings = out.join(format!("{}.js", binary.name));
        write_minified(&bindings, &fs::read_to_string(&bindings).context("wasm-bindgen wrote no script")?)?;
        Ok(Program { binary: binary.clone(), preloads: assets::publish(binary, root, out)? })
    };
    binaries.iter().map(program).collect()
}

/// A script that the minifier cannot read is written as it is.
fn write_minified(path: &Path, script: &str) -> Result<()> {
    write(path, minifier::js::minify(script).map_or_else(|_| script.to_owned(), |small| small.to_string()))
}

/// Writes a file, and makes its folder.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, content));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Runs a command in view of the user, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let name = command.get_program().to_string_lossy().into_owned();
    let status = command.status().with_context(|| format!("cannot run `{name}`; is it installed?"))?;
    ensure!(status.success(), "`{name}` failed");
    Ok(())
}

/// What a command prints, if it is there and succeeds.
fn answer_of(command: &mut Command) -> Option<String> {
    let output = command.output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
