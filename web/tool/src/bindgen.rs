//! Running wasm-bindgen, which writes the JavaScript between a module and the browser.
//!
//! Its version must be exactly the one in the program's `Cargo.lock`, so it cannot be linked into this tool.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

const PROGRAM: &str = "wasm-bindgen";
const FLAGS: &[&str] = &[
    "--target=web",
    "--no-typescript",
    "--no-demangle",
    "--remove-name-section",
    "--remove-producers-section",
    "--encode-into=always",
];
/// Where it spends its time. Optimising the rest would add minutes to the first run, and save nothing.
const BUSY_CRATES: &[&str] = &["walrus", "wasm-bindgen-cli-support", "wasm-encoder", "wasmparser"];

pub fn run(version: &str, modules: &[PathBuf], out: &Path) -> Result<()> {
    let program = find(version)?;
    let bind = |module| crate::run(Command::new(&program).args(FLAGS).arg("--out-dir").arg(out).arg(module));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let share = |core: usize| modules.iter().skip(core).step_by(cores).try_for_each(bind);
    std::thread::scope(|scope| {
        let shares: Vec<_> = (0..cores).map(|core| scope.spawn(move || share(core))).collect();
        shares.into_iter().try_for_each(|share| share.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// The one on the `PATH` if it has this version, or else one in the cache.
fn find(version: &str) -> Result<PathBuf> {
    let said = crate::answer_of(Command::new(PROGRAM).arg("--version"));
    if said.is_some_and(|said| said.split(' ').nth(1) == Some(version)) {
        return Ok(PROGRAM.into());
    }
    let root = cache()?.join(format!("wasm-bindgen-cli-{version}"));
    let program = root.join(format!("bin/{PROGRAM}{EXE_SUFFIX}"));
    if !program.exists() {
        install(version, &root)?;
    }
    Ok(program)
}

fn install(version: &str, root: &Path) -> Result<()> {
    eprintln!("Installing wasm-bindgen {version} into {}, once", root.display());
    let mut cargo = Command::new("cargo");
    // Its default feature is TLS, for a test runner that is not installed.
    cargo.args(["install", "wasm-bindgen-cli", "--no-default-features", "--bin", PROGRAM]);
    cargo.args(["--version", version, "--config=profile.release.opt-level=0", "--root"]).arg(root);
    cargo.args(BUSY_CRATES.iter().map(|name| format!("--config=profile.release.package.{name}.opt-level=1")));
    crate::run(&mut cargo).with_context(|| format!("cannot install wasm-bindgen {version}; one on the PATH would do"))
}

fn cache() -> Result<PathBuf> {
    let base = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let base = base.or_else(|| Some(std::env::home_dir()?.join(".cache"))).context("there is no home folder")?;
    Ok(base.join("trefoil"))
}
