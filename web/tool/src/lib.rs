//! Builds a trefoil program for the web as static files, and serves them.
//!
//! The `trefoil-web` command is the product. This library is for the project's own site, and may change.

mod assets;
mod bindgen;
mod cargo;
mod page;
mod serve;
mod toolchain;

use std::fs;
use std::path::{Path, PathBuf};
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

/// Builds `binaries` into `out` as `NAME.js` and `NAME_bg.wasm`, with the files that they load from `root`.
pub fn build(binaries: &[Binary], profile: Profile, root: &Path, out: &Path) -> Result<Vec<Program>> {
    let compiled = cargo::compile(binaries, profile)?;
    write(&out.join("trefoil.js"), bindgen::layout::stripped(page::LOADER))?;
    bindgen::run(&compiled.bindgen_version, &compiled.modules, out)?;
    let candidates = assets::Candidates::find(root, out);
    let program = |binary: &Binary| {
        let paths = [".js", "_bg.wasm"].map(|end| out.join(format!("{}{end}", binary.name)));
        let read = |path: &Path| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
        let (mut script, mut module) = (read(&paths[0])?, read(&paths[1])?);
        if let Profile::Release = profile {
            bindgen::hashes::replace(&mut script, &mut module);
            write(&paths[0], bindgen::layout::stripped(str::from_utf8(&script)?))?;
            write(&paths[1], &module)?;
        }
        Ok(Program { binary: binary.clone(), preloads: candidates.copy_for(&module, out)? })
    };
    binaries.iter().map(program).collect()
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

/// Where tools that were fetched or built are kept between runs.
fn cache() -> Result<PathBuf> {
    let base = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let base = base.or_else(|| Some(std::env::home_dir()?.join(".cache"))).context("there is no home folder")?;
    Ok(base.join("trefoil"))
}
